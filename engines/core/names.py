"""Finding what somebody meant among things that have names."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from rapidfuzz.distance import OSA

from engines.core.errors import Ambiguous, Unreadable, excerpt

T = TypeVar("T")


@lru_cache(maxsize=2048)
def fold(text: str) -> str:
    """Text without its case, width, accents, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", text).casefold()) or text.strip()


def id_of(title: str) -> str:
    """The id of a game with this title, as `low-bid` is for "Low Bid!"."""
    return "-".join(map(fold, re.findall(r"[^\W_]+", title)))[:32]


def pick(text: str, things: Mapping[T, Sequence[str]], noun: str) -> T:
    """Finds the thing that has this name, or a name that starts so, or one a small typo away."""
    typed = fold(text)
    typos = 0 if len(typed) < 4 else 1 if len(typed) < 9 else 2
    folded = [(thing, fold(name)) for thing, names in things.items() for name in names]
    for fits in (
        [thing for thing, names in things.items() if text.strip() in names],
        [thing for thing, name in folded if name == typed],
        [thing for thing, name in folded if typed and name.startswith(typed)],
        [thing for thing, name in folded if OSA.distance(name, typed, score_cutoff=typos) <= typos],
    ):
        found = list(dict.fromkeys(fits))
        if len(found) == 1:
            return found[0]
        if found:
            raise Ambiguous(f"{excerpt(text)} could be {' or '.join(excerpt(things[thing][0]) for thing in found)}.")
    known = ", ".join(excerpt(names[0]) for names in things.values())
    raise Unreadable(f"There is no {noun} called {excerpt(text)}." + (f" Choose from {known}." if known else ""))
