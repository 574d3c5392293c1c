"""A computer player that asks at random, sometimes slips, and guesses what its log still allows."""

from engines.core import Dice
from engines.core.parts.items import random_item_move
from engines.truth_detector.grammar import printed_question
from engines.truth_detector.judge import PASSWORDS, truths
from engines.truth_detector.model import DOUBLE_TURN, EXEMPTION, Question, View
from engines.truth_detector.notebook import listed, still_open
from engines.truth_detector.questions import FIGURES

FEW = 3
"""With so few passwords left, a guess is better than a question."""


def random_move(view: View, dice: Dice) -> str | None:
    seat = view.seat
    if seat is None:
        return None
    match view.stage:
        case "passwords" if seat not in view.passwords:
            return f"password {dice.below(PASSWORDS):04}"
        case "turn" if seat == view.mover:
            return _take_turn(view, seat, dice)
        case "answer" if view.exchange and seat != view.mover:
            return f"answer {_answer(view.exchange.question, view.passwords[seat], dice)}"
        case "exemption" if seat != view.mover:
            return f"{dice.choice(('use', 'keep'))} {EXEMPTION}"
    return random_item_move(view.items, seat, dice)


def _take_turn(view: View, seat: int, dice: Dice) -> str:
    if view.draft:
        return "confirm"
    if DOUBLE_TURN in view.items.held[seat] and dice.chance(1, 4):
        return f"use {DOUBLE_TURN}"
    possible = listed(still_open(view.log, seat)) or [0]
    if len(possible) <= FEW or dice.chance(1, 12):
        return f"guess {dice.choice(possible):04}"
    if dice.chance(1, 2):
        return f"ask is the password less than {possible[len(possible) // 2]}"
    figure = dice.choice([words for words, _ in FIGURES.values()])
    return f"ask {figure}{dice.choice(('', ' is odd', ' is prime', ' is at most 2'))}"


def _answer(question: Question, password: str, dice: Dice) -> str:
    if question.form == "free" or dice.chance(1, 12):
        return dice.choice(("yes", "no", "0", "5", "no idea"))
    answers = truths(printed_question(question.text))
    lie = dice.choice(sorted(set(answers) - {answers[int(password)]}))
    return str(lie) if question.form == "number" else "yes" if lie else "no"
