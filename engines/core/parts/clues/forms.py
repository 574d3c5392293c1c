"""The notation that the grammar is written in, and the graph that it is compiled to.

A form is a row of parts: a `word`, `(a choice|of rows)`, an `[optional|choice]`, or a `{phrase}` of another
kind, which is passed to the form's meaning under that name, or under another with `{name:phrase}`. A word fits what
is spelled so, and all its synonyms if it heads them in `words.py`.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

Meaning = Callable[..., object]
"""Takes the lineup and the form's phrases. Returns a value, a list if the words could mean several things, or None."""

_PART = re.compile(r"\{[\w:]+\}|[()\[\]|]|[^\s()\[\]|{]+")


@dataclass
class Node:
    """A point within some forms: what may come next, and the meanings of those that may end here."""

    words: dict[str, list["Node"]] = field(default_factory=dict)
    phrases: dict[str, list[tuple[str, "Node"]]] = field(default_factory=dict)
    meanings: list[Meaning] = field(default_factory=list)

    def absorb(self, other: "Node") -> None:
        for word, nodes in other.words.items():
            self.words.setdefault(word, []).extend(nodes)
        for phrase, steps in other.phrases.items():
            self.phrases.setdefault(phrase, []).extend(steps)
        self.meanings += other.meanings


PHRASES: dict[str, Node] = {}
"""Where each kind of phrase begins."""
KEYWORDS: set[str] = set()


def form(phrase: str, text: str, meaning: Meaning) -> None:
    """Adds a way to say a kind of phrase. It must not begin with a phrase that begins with this kind."""
    PHRASES.setdefault(phrase, Node()).absorb(_row(_PART.findall(f"({text})"), Node(meanings=[meaning])))


def _row(parts: list[str], after: Node) -> Node:
    """Compiles from the end backwards, using up `parts` as far as an opening bracket or a bar."""
    while parts and parts[-1] not in "([|":
        part, node = parts.pop(), Node()
        if part in ")]":
            node.absorb(_row(parts, after))
            while parts.pop() == "|":
                node.absorb(_row(parts, after))
            if part == "]":
                node.absorb(after)
        elif part.startswith("{"):
            name, _, phrase = part.strip("{}").partition(":")
            node.phrases[phrase or name] = [(name, after)]
        else:
            KEYWORDS.add(part)
            node.words[part] = [after]
        after = node
    return after
