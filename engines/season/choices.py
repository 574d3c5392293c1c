"""Decisions between matches: taking picks, and counting them."""

from collections import Counter

from engines.core import Illegal, Turn, Unreadable
from engines.core.errors import excerpt
from engines.core.names import pick as find
from engines.season.events import Picked
from engines.season.model import Answer, Choice, Pick, Season
from engines.season.options import Rules


def read(season: Season, move: Pick | Answer) -> tuple[Choice, int | None]:
    """The open choice, and the option that a move means."""
    choice = season.choice
    if choice is None:
        raise Illegal("There is nothing to choose just now.")
    if isinstance(move, Answer):
        if not choice.answers:
            raise Unreadable(
                f"There is no player called {excerpt(move.text)}. The prompt lists those who can be chosen."
            )
        named = {place: [text, f"#{place}"] for place, text in enumerate(choice.answers)}
        return choice, find(move.text, named, "answer")
    if choice.answers:
        raise Illegal("This choice is not among players. The prompt lists its answers.")
    if choice.kind == "shop" and move.seat is not None:
        raise Illegal("The shop is open: `buy` an item, or send `done`.")
    if choice.kind != "shop" and move.seat not in choice.options:
        raise Illegal("That player cannot be chosen. The prompt lists those who can.")
    return choice, move.seat


def pick(season: Season, seat: int, move: Pick | Answer, turn: Turn[Rules]) -> Choice:
    choice, picked = read(season, move)
    if seat not in choice.choosers:
        raise Illegal("This choice is not yours.")
    choice.picks.put(seat, seat if picked is None else picked, turn.at)
    if len(choice.choosers) > 1:
        turn.tell(seat, Picked(seat=picked, answer=choice.answers[picked or 0] if choice.answers else ""))
    return choice


def count(season: Season, choice: Choice, turn: Turn[Rules]) -> int:
    """The most picked; on a tie, the pick of the chooser with the highest priority; with no picks, the dice's."""
    picks = choice.picks.entries
    if not picks:
        return turn.dice("choice", season.episode.number, choice.kind).choice(choice.options)
    votes = Counter(picks.values())
    by_priority = sorted(picks, key=lambda seat: season.players[seat].priority)
    return max((picks[seat] for seat in by_priority), key=votes.__getitem__)
