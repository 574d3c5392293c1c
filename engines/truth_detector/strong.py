"""A player that halves the passwords with every question, since a lie to a yes-or-no question hides nothing.

A decision goes through the 10,000 passwords at most once for each entry in the log, and three times more.
"""

import re

from engines.core import Dice, Refusal
from engines.core.parts.items import AIMED, best_item_move
from engines.core.players import Decision, Level, Player, Sight
from engines.truth_detector.grammar import printed_question
from engines.truth_detector.judge import check_worth_asking
from engines.truth_detector.model import DOUBLE_TURN, EXEMPTION, STARTING_PLAYER, View
from engines.truth_detector.notebook import listed, safest_lies, still_open
from engines.truth_detector.questions import Term, format_question, number

FEW = 4
"""With no more passwords than this, guessing them in turn is as quick as asking."""
CLOSE = 16
"""Double Turn is kept, perhaps for a later game, until either player is down to so many."""
PARTS: dict[Level, int] = {"easy": 5, "normal": 2, "hard": 2}
"""It asks whether the password is in the lowest of so many equal parts."""
BEST_ITEMS = (DOUBLE_TURN, STARTING_PLAYER, *AIMED, EXEMPTION)

_WANTS_A_NUMBER = re.compile(r"\W*(what|which|how|name|give|tell)", re.IGNORECASE)


class Detective(Player[View]):
    def decide(self, sight: Sight[View], dice: Dice) -> Decision | None:
        view, seat = sight.view, sight.seat
        text: str | None
        match view.stage:
            case "passwords" if seat not in view.passwords:
                text = f"password {_password(dice)}"
            case "turn" if seat == view.mover:
                text = _take_turn(view, sight.level, dice)
            case "answer" if view.exchange and seat != view.mover:
                possible = still_open(view.log, view.mover)
                text = f"answer {_lie(view.exchange.question.text, view.passwords[seat], possible, dice)}"
            case "exemption" if seat != view.mover:
                text = f"use {EXEMPTION}"
            case _:
                text = best_item_move(view.items, seat, BEST_ITEMS)
        return Decision(text) if text else None


def _password(dice: Dice) -> str:
    """Four different digits: a repeat is rare, so a question that finds one rules out a great deal."""
    return "".join(dice.sample("0123456789", 4))


def _take_turn(view: View, level: Level, dice: Dice) -> str:
    seat = view.mover
    possible, theirs = listed(still_open(view.log, seat)), still_open(view.log, 1 - seat).bit_count()
    if DOUBLE_TURN in view.items.held[seat] and min(len(possible), theirs) <= CLOSE:
        return f"use {DOUBLE_TURN}"
    last_chance = theirs == 1 and not view.extra_turns and len(possible) <= CLOSE
    if len(possible) <= FEW or last_chance:
        return f"guess {dice.choice(possible):04}"
    cut = possible[len(possible) // PARTS[level]]
    return "ask " + format_question(Term("is less than", (Term("password"), number(cut))))


def _lie(text: str, password: str, possible: int, dice: Dice) -> str:
    try:
        question = printed_question(text)
        check_worth_asking(question)
    except Refusal:
        return _blind_lie(text, password, dice)
    lie = dice.choice(safest_lies(question, password, possible)[0])
    return str(lie) if question.kind == "number" else "yes" if lie else "no"


def _blind_lie(text: str, password: str, dice: Dice) -> str:
    """For a free question that it cannot read. Little that is asked ("is it a year?") is true of a random password."""
    if _WANTS_A_NUMBER.match(text):
        return dice.choice([digit for digit in "01234" if digit not in password])
    return "yes"


PLAYER = Detective()
