"""Decisions between matches: opening one, taking picks, and counting them."""

from collections import Counter
from collections.abc import Iterable

from engines.core import Illegal, Turn
from engines.season.model import Choice, ChoiceKind, Picked, Rules, Season


def ask(season: Season, kind: ChoiceKind, choosers: Iterable[int], options: Iterable[int]) -> None:
    season.fixture = None
    season.choice = Choice(kind=kind, choosers=tuple(choosers), options=tuple(options))


def open_choice(season: Season, picked: int | None) -> Choice:
    choice = season.choice
    if choice is None:
        raise Illegal("There is nothing to choose just now.")
    if choice.kind == "shop" and picked is not None:
        raise Illegal("The shop is open: `buy` an item, or send `done`.")
    if choice.kind != "shop" and picked not in choice.options:
        raise Illegal("That player cannot be chosen. The prompt lists those who can.")
    return choice


def pick(season: Season, seat: int, picked: int | None, turn: Turn[Rules]) -> None:
    choice = open_choice(season, picked)
    if seat not in choice.choosers:
        raise Illegal("This choice is not yours.")
    choice.picks.put(seat, seat if picked is None else picked, turn.at)
    if len(choice.choosers) > 1:
        turn.tell(seat, Picked(seat=picked))


def count(season: Season, choice: Choice, turn: Turn[Rules]) -> int:
    """The most picked; on a tie, the pick of the chooser with the highest priority; with no picks, the dice's."""
    picks = choice.picks.entries
    if not picks:
        return turn.dice("choice", season.episode.number, choice.kind).choice(choice.options)
    votes = Counter(picks.values())
    by_priority = sorted(picks, key=lambda seat: season.players[seat].priority)
    return max((picks[seat] for seat in by_priority), key=votes.__getitem__)
