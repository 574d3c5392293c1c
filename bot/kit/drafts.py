"""The controls that follow from a move's fields: a tap where there are few choices, and otherwise a draft."""

import re
from collections.abc import Sequence

from bot.kit import buttons
from bot.kit.post import MOVE, QUOTED, Blank, Button, Choice, Form, Menu, Post, Row, chunks
from bot.kit.table import Table
from bot.kit.words import escape
from engines.core import Dice, Refusal
from engines.core.parts.field_reader import add_names, is_exact, read_move, split_names
from engines.core.parts.fields import TOKEN, Filled, Value, Way, ahead, key

DRAFT, WRITE = "draft", "write"
"""The screens that a panel must have for these controls."""
MOST_BUTTONS, MOST_CHOICES, LONGEST_ARG = 15, 75, 50


def in_plain(text: str, table: Table) -> str:
    """The text with a name for each seat's token, for a label."""
    return TOKEN.sub(lambda found: table.plain(seat) if (seat := int(found[1])) < len(table.sitters) else "?", text)


def in_words(text: str, table: Table) -> str:
    """Somebody's text for a message: it shows as written, with a name in bold for each seat's token."""
    return TOKEN.sub(
        lambda found: f"**{table.name(seat)}**" if (seat := int(found[1])) < len(table.sitters) else "?",
        escape(text, mentions=False),
    )


def refusal_in_words(refusal: Refusal, table: Table) -> str:
    """A refusal by the fields' reader. The sender's own words come in code marks, as `excerpt` leaves them."""
    return "".join(
        in_plain(piece, table).replace("`", "'").join("``") if at % 2 else in_words(piece, table)
        for at, piece in enumerate(re.split("`([^`]*)`", str(refusal)))
    )


def with_seat_names(text: str, table: Table) -> str:
    """What a panel's `translate` gives, so that a field can take a player's name."""
    return add_names(text, ((table.plain(seat), who.name, who.handle) for seat, who in enumerate(table.sitters)))


def read_loosely(text: str, asked: Sequence[Way], optional: Sequence[Way], table: Table) -> Filled | None:
    """The move that a message makes only if something in it is forgiven or taken as free text."""
    typed, names = split_names(table.with_names(with_seat_names(text, table)))
    try:
        move = read_move(typed, asked, optional, names)[1]
    except Refusal:
        return None
    return None if is_exact(typed, (*asked, *optional), move, names) else move


def examples(ways: Sequence[Way], table: Table) -> list[str]:
    """A short move of each kind."""
    brief = (way.but(slots=tuple(slot.but(most=max(1, slot.least)) for slot in way.slots)) for way in reversed(ways))
    firsts = {way.slots[0].name: way for way in brief}
    return [in_plain(way.at_random(Dice("example")), table) for way in reversed(firsts.values())][:3]


def _next(ways: Sequence[Way], draft: list[str]) -> tuple[bool, dict[str, Value], list[str], bool]:
    """Whether the draft is whole, what can be tapped next by its key, what that is called, and if it must be typed."""
    whole, nexts = ahead(ways, draft)
    few = [(slot, values) for slot, values in nexts if slot.kind != "text" and len(values) <= MOST_CHOICES]
    names = [*dict.fromkeys(slot.name for slot, _ in nexts if slot.kind != "word")]
    return whole, {key(value): value for _, values in few for value in values}, names, len(few) < len(nexts)


def completions(ways: Sequence[Way], table: Table, typed: str, draft: Sequence[str] = ()) -> list[str]:
    """What somebody has typed so far, carried on to the end of each value that can come next."""
    labels = {word: in_plain(str(value), table) for word, value in _next(ways, [*draft])[1].items()}
    if (number := typed.partition(" ")[0]).isdecimal() and ahead(ways, [*draft, number]) != (False, []):
        labels[number] = number
    found = [label for label in labels.values() if label.lower().startswith(typed.lower())]
    if passed := [word for word, label in labels.items() if f"{typed} ".lower().startswith(f"{label} ".lower())]:
        label = labels[word := max(passed, key=lambda word: len(labels[word]))]
        found += [f"{label} {more}" for more in completions(ways, table, typed[len(label) + 1 :], [*draft, word])]
    return found


def advanced(ways: Sequence[Way], draft: list[str]) -> list[str]:
    """The draft with any fixed words that must come next. A move of one word is left to be its own button."""
    whole, nexts = ahead(ways, draft)
    forced = not whole and len({slot.name for slot, _ in nexts}) == 1 and all(s.kind == "word" for s, _ in nexts)
    if not forced or (not draft and ahead(ways, [key(nexts[0][0].name)])[0]):
        return draft
    return advanced(ways, [*draft, key(nexts[0][0].name)])


def controls(ways: Sequence[Way], table: Table, draft: Sequence[str] = (), verb: str = MOVE) -> list[Row]:
    """Four rows at most. `verb` is what takes the finished move."""
    keys, fresh = advanced(ways, list(draft)), len(draft) <= len(advanced(ways, []))
    whole, options, names, typed = _next(ways, keys)
    so_far = QUOTED if needs_quote(keys) else " ".join(keys)
    labels = {
        word: in_plain(f"{value:,}" if isinstance(value, int) else value, table) for word, value in options.items()
    }
    final = {word for word in options if fresh and ahead(ways, [*keys, word]) == (True, [])}
    rows: list[Row]
    if len(options) <= MOST_BUTTONS or (len(final) == len(options) == 16 and not typed and not whole):
        taps = [
            Button(label=label, verb=verb if word in final else f".{DRAFT}", arg=f"{so_far} {word}".strip())
            for word, label in labels.items()
        ]
        rows = [*chunks((tap.but(style="primary") for tap in taps), {9: 3, 16: 4}.get(len(taps), 5))]
    else:
        choices = [Choice(label=label, value=word) for word, label in labels.items()][:MOST_CHOICES]
        about, sends = f"Choose the {' or '.join(names) or 'move'}"[:80], verb if final == {*options} else f".{DRAFT}"
        rows = [Menu(placeholder=about, choices=tuple(page), verb=sends, arg=so_far) for page in Menu.pages(choices)]
    last = [buttons.confirm(so_far if whole else None).but(verb=verb)] if not fresh or whole else []
    last += [] if fresh else [buttons.take_back(DRAFT, f"{so_far} <")]
    if typed or final != {*options}:
        last.append(buttons.type_it(WRITE, so_far).but(style="primary" if typed and not options else "secondary"))
    return [*rows, last] if last else rows


def needs_quote(keys: Sequence[str]) -> bool:
    return len(" ".join(keys)) > LONGEST_ARG - 20 and len(keys) > 1


def page(ways: Sequence[Way], table: Table, text: str) -> Post:
    """A draft as it stands. A last `<` takes back the latest choice."""
    keys = text.split()
    if keys[-1:] == ["<"]:
        keys = keys[:-1]
        keys = next(
            (keys[:end] for end in reversed(range(len(keys))) if len(advanced(ways, keys[:end])) < len(keys)), []
        )
    if ahead(ways, keys) == (False, []):
        keys = []
    keys = advanced(ways, keys)
    whole, _, names, _ = _next(ways, keys)
    ask = f"Choose the {escape(' or '.join(names))}." if names else "" if whole else "Choose a move."
    labels = {key(label): label for way in ways for slot in way.slots for label in slot.labels}
    so_far = " ".join(labels.get(word, word) for word in keys)
    lines = [f"Your move so far: {in_words(so_far, table)}" * bool(keys), ask, "Confirm to send it." * whole]
    quote = " ".join(keys) * needs_quote(keys)
    return Post("", rows=controls(ways, table, keys), quote=quote, in_place=True).with_lines(*lines)


def form(ways: Sequence[Way], table: Table, text: str, verb: str = MOVE) -> Form:
    typed, example = in_plain(text, table), next(iter(examples(ways, table)), "")
    label = next((way.usage for way in ways if len(ways) == 1 and len(way.usage) <= 45), "Your move")
    return Form(title="Your move", verb=verb, blanks=(Blank(label=label, text=typed, example=example[:100]),))
