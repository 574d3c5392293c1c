"""A player with a person's memory and speed. When it cannot make the target, it turns up tiles that it does not know.

A decision goes once through the answers so far, and through the rows of tiles that make the target: there are 528
rows of three in all, and 15,840 of five.
"""

from collections.abc import Collection, Mapping

from engines.core import Dice
from engines.core.parts.items import AIMED, best_item_move
from engines.core.players import Decision, Level, Player, Sight
from engines.same_number_hunt.memory import recall
from engines.same_number_hunt.model import (
    DOUBLE_CHANCE,
    PEEK,
    PRIORITY,
    Answered,
    AttemptView,
    BacksShown,
    Peeked,
    View,
)
from engines.same_number_hunt.tiles import LETTERS, ROOT, ways

THINKING: dict[Level, tuple[int, int]] = {"easy": (7000, 12000), "normal": (4000, 7000), "hard": (2000, 3500)}
"""The least and most milliseconds that it takes to find an answer."""
TAPPING: dict[Level, float] = {"easy": 2.5, "normal": 2, "hard": 1.2}
HESITATION = 3
"""With no answer in mind it waits so many times as long, and then buzzes to see some tiles."""
BEST_ITEMS = (DOUBLE_CHANCE, PRIORITY, *AIMED, PEEK)


class Hunter(Player[View]):
    remembers = (BacksShown, Answered, Peeked)

    def decide(self, sight: Sight[View], dice: Dice) -> Decision | None:
        view, seat = sight.view, sight.seat
        known = recall(sight.events, seat, sight.level)
        thinking = dice.between(*THINKING[sight.level]) / 1000
        match view.stage:
            case "ready" if seat not in view.ready:
                return Decision("ready")
            case "items" | "priority" if text := best_item_move(view.items, seat, BEST_ITEMS):
                too_soon = view.stage == "priority" and not _knows_most_targets(view, known.values())
                return Decision(f"keep {PRIORITY}" if too_soon else text)
            case "buzz" if not view.buzzed:
                sure = _can_make(view, 3, known.values())
                return Decision("buzz", sight.in_time(thinking if sure else thinking * HESITATION))
            case "answer" if view.attempt and view.attempt.seat == seat:
                pause = TAPPING[sight.level] if view.attempt.buzzed else thinking
                return Decision(_take_turn(view, view.attempt, known, dice), sight.in_time(pause))
        return None


def _rows(view: View, length: int) -> list[tuple[str, ...]]:
    assert view.target is not None
    return list(ways(length, root=view.variant == "season4")[view.target])


def _can_make(view: View, length: int, backs: Collection[str]) -> bool:
    return any(map(set(backs).issuperset, _rows(view, length)))


def _knows_most_targets(view: View, backs: Collection[str]) -> bool:
    every = ways(3, root=view.variant == "season4").values()
    return 2 * sum(any(map(set(backs).issuperset, rows)) for rows in every) > len(every)


def _take_turn(view: View, attempt: AttemptView, known: Mapping[str, str], dice: Dice) -> str:
    held, unknown = view.items.held[attempt.seat], dice.shuffled(letter for letter in LETTERS if letter not in known)
    if attempt.peeking or (PEEK in held and not _can_make(view, attempt.length, known.values())):
        return f"peek {(unknown or LETTERS)[0]}"
    if DOUBLE_CHANCE in held and attempt.length == 3 and _can_make(view, 5, known.values()):
        return f"use {DOUBLE_CHANCE}"
    letters = {back: letter for letter, back in known.items()}
    rows = dice.shuffled(_rows(view, attempt.length))
    nearest = min(rows, key=lambda row: (sum(back not in letters for back in row), ROOT not in row))
    return " ".join(letters.get(back) or unknown.pop() for back in nearest)


PLAYER = Hunter()
