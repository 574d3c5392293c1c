"""Reads a typed move against its fields. It forgives what it safely can, and asks about what has two readings."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from engines.core.errors import Ambiguous, Refusal, Unreadable, excerpt
from engines.core.names import pick
from engines.core.parts.fields import Filled, Slot, Value, Way, key, reading, token
from engines.core.text.english import NUMBER_WORDS, listing
from engines.core.text.typed import normalised

_SIGNED = r"⟦\d+⟧|(?<![\w⟧])-"
_CUTS = [
    re.compile(rf"⟦\d+⟧|(?:{_SIGNED})?\d+(?:,\d{{3}}\b)*(?:\.\d+)?k?\b|[^\W_]+|\S", re.IGNORECASE),
    re.compile(rf"\d+\.\d+|{_SIGNED}\d+|[^\W\d_]\d+|[^\W\d_]+|\d+|\S"),
    re.compile(r"\d+\.\d+|⟦\d+⟧|[^\W\d_]+|\S"),
]
"""Ever finer ways to cut text into words: `B2 B3`, then `B2B3`, then `179`."""
_BETWEEN = frozenset([*",;:@.!/>→=&+()-", "and", "to", "for", "with", "on", "at", "please", "pls"])
"""What may be passed over. A question mark may not, so a question is never a move."""
_NAMES, _NEXT_SEAT, _NEXT_NAME = "\x1f", "\x1e", "\x1d"
_SEPARATORS = re.compile(f"[{_NAMES}{_NEXT_SEAT}{_NEXT_NAME}]")
_LONGEST_LABEL, _LONGEST_GAP, _EFFORT = 6, 12, 20_000


@dataclass
class _Reader:
    text: str
    names: Mapping[str, Sequence[str]]
    words: Sequence[re.Match[str]] = ()
    rough: bool = False
    """Whether the start of a label, or one with a typo, will do."""
    effort: int = _EFFORT
    problem: tuple[int, str] = field(default=(-1, ""))

    def fail(self, at: int, why: str, *, vague: bool = False) -> None:
        place = self.words[at].start() if at < len(self.words) else len(self.text)
        if (rank := 2 * place + (not vague)) > self.problem[0]:
            self.problem = rank, why

    def spend(self, effort: int) -> None:
        """Reading holds up every match, so it is given up if it goes on."""
        self.effort -= effort
        if self.effort < 0:
            raise Unreadable("That can be read in too many ways. Try the buttons.")

    def starts(self, first: int) -> Iterator[int]:
        """Where the next value may begin: here, or after some words that can be passed over."""
        for at in range(first, min(len(self.words), first + _LONGEST_GAP)):
            self.spend(at > first)
            yield at
            if self.words[at][0].lower() not in _BETWEEN:
                return

    def values(self, slot: Slot, taken: Sequence[Value], at: int) -> Iterator[tuple[Value, int]]:
        typed, left = self.words[at][0].lower(), slot.left(taken)
        if slot.kind == "text":
            if len(rest := " ".join(re.sub("[⟦⟧]", "", self.text[self.words[at].start() :]).split())) <= slot.high:
                yield from [(rest, len(self.words))] * bool(rest)
        elif slot.kind == "number":
            typed = str(NUMBER_WORDS.index(typed)) if typed in NUMBER_WORDS else typed.replace(",", "")
            if re.fullmatch(r"-?[0-9]{1,13}k?", typed) and (number := int(typed.replace("k", "000"))) in left:
                yield number, at + 1
        else:
            known = {label: [str(label), *self.names.get(str(label), ())] for label in slot.labels}
            keys = {label: {*map(key, known[str(label)])} for label in left}
            for end in range(at + 1, min(len(self.words), at + _LONGEST_LABEL) + 1):
                text = self.text[self.words[at].start() : self.words[end - 1].end()]
                if end > at + 1 and key(text).isdigit():
                    break
                found = [label for label in left if key(text) in keys[label]]
                if self.rough and not found and end == at + 1 and text.isalpha() and text.lower() not in _BETWEEN:
                    with suppress(Refusal):
                        found = [label for label in [pick(text, known, slot.name)] if label in left]
                yield from ((label, end) for label in found)

    def fill(
        self, slots: Sequence[Slot], taken: tuple[Value, ...], at: int, terse: bool
    ) -> Iterator[tuple[tuple[Value, ...], ...]]:
        """Each way to fill the slots with the words from `at` on. If `terse`, fixed words may be left out."""
        self.spend(1 + len(self.words) // 100)
        if not slots:
            if rest := [word for word in self.words[at:] if word[0].lower() not in _BETWEEN]:
                self.fail(at, f"{excerpt(self.text[rest[0].start() :])} is more than the move takes.", vague=True)
            else:
                yield ()
            return
        slot, word = slots[0], slots[0].kind == "word"
        if len(taken) >= slot.least or (word and terse):
            yield from (rest if word else (taken, *rest) for rest in self.fill(slots[1:], (), at, terse))
        if len(taken) < slot.most:
            starts = [*self.starts(at)]
            if slot.kind == "text":
                starts = starts[1:2] if at and starts and self.words[at][0] == ":" else starts[:1]
            found = [each for start in starts for each in self.values(slot, taken, start)]
            for value, end in found:
                yield from self.fill(slots, (*taken, value), end, terse)
            if not found and not word and starts:
                wrong = excerpt(self.text if slot.kind == "text" else self.words[starts[-1]][0])
                again = any(True for _ in self.values(slot, (), starts[-1]))
                why = "is there once too often" if again else f"will not do as the {slot.name}: give {slot.wants}"
                self.fail(starts[-1], f"{wrong} {why}.")
            elif not found and not word and len(taken) < slot.least:
                more = f"Another {slot.name} is needed: give {slot.least} in all, each"
                self.fail(at, f"{more} {slot.wants}." if taken else f"The {slot.name} is missing: give {slot.wants}.")


def add_names(text: str, names: Iterable[Iterable[str]]) -> str:
    """A typed move followed by what each seat is called, which the rules need for parsing and know in no other way."""
    known = _NEXT_SEAT.join(_NEXT_NAME.join(_SEPARATORS.sub("", name) for name in own) for own in names)
    return f"{_SEPARATORS.sub(' ', text)}{_NAMES}{known}"


def split_names(text: str) -> tuple[str, dict[str, list[str]]]:
    """The move, and what each seat's token may be called."""
    move, _, names = text.rpartition(_NAMES) if _NAMES in text else (text, "", "")
    return move, {token(seat): own.split(_NEXT_NAME) for seat, own in enumerate(names.split(_NEXT_SEAT)) if own}


def is_exact(text: str, ways: Sequence[Way], move: Filled, names: Mapping[str, Sequence[str]]) -> bool:
    """Whether the text is this move and nothing more: no free text, no typo, no half of a word and no stray sign."""
    way, values, pattern = next(way for way in ways if way.pattern == move.pattern), iter(move.values), ""
    for slot in way.slots:
        given = () if slot.kind == "word" else next(values)
        if slot.kind == "text" and given:
            return False
        pattern += f"(?:{re.escape(key(slot.name))}:?)?"
        for value in given:
            forms = "|".join(re.escape(key(form)) for form in (value, *names.get(str(value), ())))
            pattern += f"(?:and|on|for)?@?(?:{forms}),?"
    return bool(re.fullmatch(rf"{pattern}\.?", key(re.sub(r"(?<=\d),(?=\d{3}\b)", "", text))))


def _with_field_names(way: Way) -> Way:
    """The way as in `bid 5 lot A`. Only the first name is needed."""
    slots: list[Slot] = []
    for slot in way.slots:
        name = Slot(kind="word", name=slot.name, labels=(slot.name,), least=0 if slots else 1)
        slots += [name, slot] if slot.kind in ("number", "choice") else [slot]
    return way.but(slots=tuple(slots))


def _with_least_text(moves: dict[Filled, None], ways: Sequence[Way]) -> dict[Filled, None]:
    """Where a list of any length comes before free text, it takes all the values that it can."""
    endings = {way.slots[-1].kind for way in ways if any(move.pattern == way.pattern for move in moves)}
    if endings != {"text"} or len({move.pattern for move in moves}) > 1:
        return moves
    lengths = {move: sum(len(str(text)) for text in move.values[-1]) for move in moves}
    return {move: None for move in moves if lengths[move] == min(lengths.values())}


def _may_be_terse(way: Way) -> bool:
    """Whether its values say enough without its words. Any remark would do for text."""
    return all(slot.kind != "text" for slot in way.slots)


def _has_long_numbers(slot: Slot) -> bool:
    return slot.high > 9 or any(label.isdigit() and len(label) > 1 for label in slot.labels)


def _cuts(ways: Sequence[Way]) -> list[re.Pattern[str]]:
    """The usual cuts, and one for `URR` where there is a list of single letters."""
    lists = [
        "".join(slot.labels) for way in ways for slot in way.slots if slot.most > 1 and {*map(len, slot.labels)} == {1}
    ]
    letters = "".join(filter(str.isalpha, lists))
    return [*_CUTS, re.compile(rf"(?i)⟦\d+⟧|\d+|\b(?![{letters}]+\b)[^\W\d_]+|\S")] if letters else _CUTS


def read_move(
    text: str, asked: Sequence[Way], optional: Sequence[Way] = (), names: Mapping[str, Sequence[str]] | None = None
) -> tuple[bool, Filled]:
    """The move, and whether it is one of those `asked` for. An `optional` one must begin with its own word.

    `names` has what each seat's token may be called.
    """
    reader = _Reader(normalised(text).replace("−", "-").strip(), names or {})
    first = key(next(iter(_CUTS[0].findall(reader.text)), ""))
    chosen = [way for way in optional if key(way.slots[0].name) == first]
    ways = chosen or [way for way in asked if way.pattern and key(way.slots[0].name) == first] or asked
    named = [_with_field_names(way) for way in ways if way.slots[0].kind in ("number", "choice")]
    problem = reader.problem
    for reader.rough, terse in ((False, False), (False, True), (True, False), (True, True)):
        for cut in _cuts(ways):
            reader.words = [*cut.finditer(reader.text)]
            moves = {
                Filled(pattern=way.pattern, values=values): None
                for way in (*ways, *named)
                # Digits that run together are several values only where none could have two.
                if cut is not _CUTS[-1] or not any(map(_has_long_numbers, way.slots))
                for values in reader.fill(way.slots, (), 0, terse and _may_be_terse(way))
                if not terse or any(values)
            }
            # The cut into digits would blame half of a word.
            problem = reader.problem = problem if cut is _CUTS[-1] else reader.problem
            moves = _with_least_text(moves, ways)
            if len(moves) == 1:
                return not chosen, next(iter(moves))
            if moves:
                either = listing((f"`{reading(ways, move)}`" for move in [*moves][:4]), "or")
                raise Ambiguous(f"{excerpt(text)} could be {either}. Send the one that you mean.")
    usages = [*dict.fromkeys(f"`{way.usage}`" for way in (ways if ways is not asked else (*asked, *optional)))]
    if not usages:
        raise Unreadable("Nothing is asked of you now.")
    why = problem[1] or f"Dealer cannot read {excerpt(text)} as a move."
    if first.isalpha() and problem[0] <= 1 and all(way.pattern for way in ways):
        why = f"{excerpt(text)} is not a move that is open to you now."
    raise Unreadable(f"{why} The move is {listing(usages[:8], 'or')}.")
