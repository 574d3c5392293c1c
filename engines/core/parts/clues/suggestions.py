"""For words that cannot be read: what is wrong, and the nearest sentences that can."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engines.core.errors import Unreadable, excerpt
from engines.core.parts.clues.clue import Clue
from engines.core.parts.clues.lineup import Lineup
from engines.core.parts.clues.reader import VOCABULARY, Budget, Reader, TooInvolved, is_known
from engines.core.parts.clues.words import FILLERS, Word, as_typed, split_words
from engines.core.text.english import listing, ordinal

MOST_OFFERS = 3
_SPELLINGS = sorted(VOCABULARY)
_NEVER_DROPPED = frozenset({"not", "no", "none", "neither", "nor", "nobody"})
_PATTERNS = (
    *("Horse {a} beats Horse {b}", "Horse {a} finishes behind Horse {b}", "Horse {a} finishes next to Horse {b}"),
    *("Horse {a} finishes {place}", "Horse {a} does not finish {place}", "Horse {a} places better than {place}"),
    *("Horse {a} finishes in the top {count}", "Horse {a} finishes in the bottom {count}"),
    *("Horse {a} finishes in an odd place", "Horse {a} finishes in an even place"),
    *("Horse {a} beats Horse {b} by {count} places", "Horses {a} and {b} finish within {count} places of each other"),
    *("Horse {a} finishes between Horses {b} and {c}", "Horses {a}, {b} and {c} finish in that order"),
    *("The places of Horses {a} and {b} add up to {total}", "The numbers of the top {count} add up to {total}"),
    *("The winner has an odd number", "Every horse in the top {count} has an even number"),
    *("Exactly {count} horses match their place", "If Horse {a} wins, then Horse {b} finishes last"),
    *("The names of the top {count} are in alphabetical order", "The horse in {place} has a two-word name"),
)


def explain(words: list[Word], lineup: Lineup, reader: Reader, budget: Budget) -> Unreadable:
    """The refusal. It blames a word only if it is neither Dealer's nor part of a name."""
    horses: dict[int, int] = {}
    in_names: set[int] = set()
    with suppress(TooInvolved):
        for at in range(len(words)):
            for horse, end in reader.names(at) if at not in in_names and not is_known(words[at]) else ():
                in_names.update(range(at, end))
                horses |= {at: horse} if isinstance(horse, int) else {}
    strange = [at for at, word in enumerate(words) if not is_known(word) and at not in in_names]
    if strange:
        at = strange[0]
        where = f"after {excerpt(as_typed(words[max(0, at - 5) : at]), 60)}" if at else "at the start"
        problem = f"{excerpt(words[at].typed)} does not fit {where}: it is neither a word of a clue nor a horse."
    else:
        problem = f"Dealer cannot read {excerpt(as_typed(words), 80)} as a clue."
    offers: dict[str, None] = {}
    with suppress(TooInvolved):
        for mended in _mendings(words, strange, in_names):
            clues = Reader(mended, lineup, budget).whole("clue")
            offers |= {str(clue): None for clue in clues if isinstance(clue, Clue)}
            if len(offers) >= (1 if strange else MOST_OFFERS):
                break
    nearest = islice(offers or _patterns(words, horses, lineup), MOST_OFFERS)
    return Unreadable(f"{problem} The nearest that would be read: {listing((f'`{text}`' for text in nearest), 'or')}")


def _mendings(words: list[Word], strange: list[int], in_names: set[int]) -> Iterator[list[Word]]:
    """The words with their spelling mended, then without the strange ones, then without one other."""
    if strange:
        spellings = {at: _respellings(words[at].spelling) for at in strange[:3]}
        for choice in range(max(map(len, spellings.values()))):
            respelled = {at: split_words(found[choice % len(found)]) for at, found in spellings.items() if found}
            yield [new for at, word in enumerate(words) for new in respelled.get(at, [word] * (at not in strange))]
    kept = [at for at in range(len(words)) if at not in strange]
    if strange:
        yield [words[at] for at in kept]
    for dropped in reversed(kept):
        word = words[dropped]
        if word.meaning not in _NEVER_DROPPED | FILLERS and dropped not in in_names and word.cardinal is None:
            yield [words[at] for at in kept if at != dropped]


def _respellings(spelling: str) -> list[str]:
    typos = 0 if len(spelling) < 3 else 1 if len(spelling) < 6 else 2
    near = process.extract(spelling, _SPELLINGS, scorer=OSA.distance, score_cutoff=typos, limit=3)
    return [word for word, *_ in near]


def _patterns(words: list[Word], named: dict[int, int], lineup: Lineup) -> list[str]:
    """Plain sentences about the horses and numbers that were typed, the most alike first."""
    horses, numbers = dict(named), []
    for at, word in enumerate(words):
        if (value := word.cardinal) is not None:
            counts = at and words[at - 1].meaning in ("top", "bottom", "by", "to", "within", "sum", "least", "most")
            if value in lineup.horses and word.spelling.isdecimal() and not counts:
                horses[at] = value
            else:
                numbers.append(value)
    mentioned = [horse for _, horse in sorted(horses.items())]
    a, b, c, *_ = *dict.fromkeys([*mentioned, *lineup.horses]), 1, 2
    fields = {
        "a": a,
        "b": b,
        "c": c,
        "place": ordinal(next((word.ordinal for word in words if word.ordinal in lineup.horses[1:]), 0) or 2),
        "count": next((number for number in numbers if 1 < number < lineup.size), 3),
        "total": min(max(numbers, default=lineup.size + 1), 99),
    }
    meant = _gist(words)

    def likeness(pattern: str) -> tuple[int, float]:
        own = _gist(split_words(pattern.format(**fields)))
        spare = abs(sum(f"{{{horse}}}" in pattern for horse in "abc") - len(set(mentioned)))
        return spare, -len(meant & own) / len(meant | own)

    usable = (pattern for pattern in _PATTERNS if lineup.names or "name" not in pattern)
    return [f"{pattern.format(**fields)}." for pattern in sorted(usable, key=likeness)]


def _gist(words: list[Word]) -> set[str]:
    return {word.meaning for word in words if is_known(word) and word.cardinal is None} - FILLERS - {"horse"}
