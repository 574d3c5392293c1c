"""Finding the seats that a host's words name."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field

from engines.core import Unreadable
from engines.core.errors import excerpt
from engines.custom.plan import Seats

_GROUPS = {
    "all": ("all", "everyone", "everybody", "@everyone", "all players"),
    "none": ("none", "nobody", "no one", "-"),
    "rest": ("rest", "the rest", "others", "everyone else"),
}
_PLACE = re.compile(r"\s*(\d{1,2})(?:(?:st|nd|rd|th)\b[.):]?|[.):])\s*|\s*[-*•]\s+", re.IGNORECASE)


@dataclass(frozen=True)
class Roster:
    """What the seats are called. `find` gives the seat that a name means, or refuses."""

    names: Collection[str]
    find: Callable[[str], int]
    teams: Mapping[str, Seats] = field(default_factory=dict)
    """By their names in small letters, such as `team red`."""

    def who(self, text: str) -> Seats | str:
        """Some seats, or the word for a group: "all", "none" or "rest"."""
        return _together([token for token in self._tokens(text) if token != ">"], text)

    def seats(self, text: str) -> Seats:
        """Empty for a whole group."""
        return () if isinstance(who := self.who(text), str) else who

    def ranking(self, text: str) -> tuple[Seats, ...]:
        """A place on each line, or with ">" between. Lines that bear the same number tie."""
        places: list[list[int | str]] = []
        last = None
        for line in filter(str.strip, text.splitlines()):
            numbered = _PLACE.match(line)
            number = int(numbered[1]) if numbered and numbered[1] else None
            if number and last and number < last:
                raise Unreadable(f"Place {number} comes after place {last}. List the best first.")
            if number is None or number != last:
                places.append([])
            last = number
            for token in self._tokens(line[numbered.end() :] if numbered else line):
                if token == ">":
                    places.append([])
                else:
                    places[-1].append(token)
        return tuple(() if isinstance(who := _together(place, text), str) else who for place in places if place)

    def _tokens(self, text: str) -> Iterator[int | str]:
        """Seats, the words for groups, and ">". A whole name is taken first, whatever signs it holds."""
        whole = "|".join(map(re.escape, sorted([*self.names, *self.teams], key=len, reverse=True)))
        known = rf"<@!?\d+>|@?(?:{whole})(?![^\s,;&>=<])"
        word = r"[^\s,;&>=]+"
        pattern = rf"({known})|(>)|and\b|({word}(?:\s+(?!and\b|{known}){word})*)"
        for name, better, other in re.findall(pattern, text, re.IGNORECASE):
            group = next((group for group, words in _GROUPS.items() if other.lower() in words), "")
            if name.lower() in self.teams:
                yield from self.teams[name.lower()]
            elif better or name or other:
                yield better or group or self.find(name.replace("<@!", "<@") or other)


def _together(tokens: list[int | str], text: str) -> Seats | str:
    if text.strip() and not tokens:
        raise Unreadable(f"{excerpt(text)} names nobody.")
    if len(tokens) > 1 and set(tokens) & set(_GROUPS):
        raise Unreadable(f"{excerpt(text)} mixes names with a word for a whole group. Use one or the other.")
    return tokens[0] if tokens and isinstance(tokens[0], str) else tuple(map(int, tokens))
