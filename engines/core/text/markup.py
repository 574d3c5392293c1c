"""Takes Discord's markup, and quotation marks, off a typed move."""

import re

_QUOTES = ('""', "''", "“”", "‘’", "„“", "«»", "「」")
_PAIRS = (*((mark, mark) for mark in ("```", "``", "`", "||", "***", "**", "__")), *map(tuple, _QUOTES))
_SIGNS = re.compile(
    r"(?s)>>> +(.+)|> +([^\n]+(?:\n> +[^\n]*)*)|\*([^*\s](?:[^*]*[^*\s])?)\*|_([^_\s](?:[^_]*[^_\s])?)_"
)
_INSIDE = re.compile(
    r"""(?<![^\s(])(?:(\|\||\*{1,3}|_{1,2}|`+|")(?=\S)(.{1,200}?)(?<=\S)\1|[“‘](.{1,200}?)[”’])(?![^\s).,!?])"""
)


def unwrapped(text: str) -> str:
    """The text without the spoilers, bold, code marks and quotes round all of it, and with keycaps as digits."""
    text, was = re.sub("\ufe0f?\u20e3", "", text).replace("🔟", "10").strip(), None
    while text != was:
        was = text
        for opening, closing in _PAIRS:
            inside = text[len(opening) : -len(closing)]
            if text.startswith(opening) and text.endswith(closing) and inside.strip() and closing not in inside:
                text = inside.strip()
    return text


def without_signs(text: str) -> str:
    """The text without a quote mark or italics round it. Some games use `>`, `*` and `_` in their moves."""
    found = _SIGNS.fullmatch(text)
    return unwrapped(re.sub(r"\n> +", "\n", found[found.lastindex or 0])) if found else text


def unmarked(text: str) -> str:
    """The text without the markup round any of its words."""
    return _INSIDE.sub(lambda found: unwrapped(found[2] or found[3]), text)
