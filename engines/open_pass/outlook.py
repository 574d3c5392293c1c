"""What a row of backs is worth, to a player who knows which cards lie behind each kind of back.

High values are products, so worth is measured in logarithms: each card that counts adds its own. That is exact for
numbers joined by ×. Any other operator is charged a rough price, in units of the cards' typical number.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import log
from statistics import fmean

from engines.open_pass.cards import MINUS, OPERATORS, OVER, PLUS, SLOTS, TIMES, Back, Card, Cards

PRICES = {TIMES: 0, PLUS: 0.8, OVER: 2, MINUS: 2.5}
RUIN = 3
"""The price of a 0, or of an operator at the left end that puts one there."""
NOTHING = ""
"""In place of the leftmost face, until a number has been opened: any operator so far will be dropped."""
IMPOSSIBLE = float("-inf")


class Scale:
    """The worth of each face among these cards."""

    def __init__(self, cards: Iterable[Card]) -> None:
        logs = {card.face: log(int(card.face)) for card in cards if card.is_number and card.face != "0"}
        self.typical = max(1, fmean(logs.values() or [1]))
        self.worth = logs | {face: -price * self.typical for face, price in (PRICES | {"0": RUIN}).items()}

    def ending(self, face: str) -> float:
        """What is added if this face ends up leftmost."""
        if face == PLUS:
            return -self.worth[PLUS]
        return -RUIN * self.typical if face == NOTHING or face in OPERATORS else 0


class Outlook:
    """Opening and passing as a dynamic programme over the empty slots, the passes left and the leftmost face.

    Each back is taken to be an independent draw from the `unseen` cards that have it.
    """

    def __init__(self, unseen: Cards, scale: Scale, slots: Cards = ()) -> None:
        self._scale, self._empty = scale, SLOTS - len(slots)
        self._leftmost = slots[0].face if any(card.is_number for card in slots) else NOTHING
        self._faces = {NOTHING, self._leftmost, *(card.face for card in unseen)}
        backs = Counter(card.back for card in unseen)
        self._odds: dict[Back, list[tuple[str, float]]] = {back: [] for back in backs}
        for card, copies in Counter(unseen).items():
            self._odds[card.back].append((card.face, copies / backs[card.back]))

    def choices(self, backs: Sequence[Back]) -> tuple[float, float]:
        """What is still to be gained by opening the first of these, and by passing it."""
        passes = len(backs) - self._empty
        ahead = [{face: self._scale.ending(face) for face in self._faces}] * (passes + 1)
        for empty in range(1, self._empty + 1):
            best = dict.fromkeys(self._faces, IMPOSSIBLE)
            for left in range(passes + 1):
                opening, passing = self._opening(backs[-empty - left], ahead[left]), best
                best = ahead[left] = {
                    face: worth if worth > passing[face] else passing[face] for face, worth in opening.items()
                }
        return opening[self._leftmost], passing[self._leftmost]

    def of(self, backs: Sequence[Back]) -> float:
        return max(self.choices(backs))

    def _opening(self, back: Back, ahead: dict[str, float]) -> dict[str, float]:
        """By the leftmost face, which stops counting if the card that is opened is of its kind."""
        worth, from_numbers, from_operators, operator_odds = self._scale.worth, 0.0, 0.0, 0.0
        for face, odds in self._odds[back]:
            if face in PRICES:
                from_operators += odds * (worth[face] + ahead[face])
                operator_odds += odds
            else:
                from_numbers += odds * (worth[face] + ahead[face])
        gain, number_odds = from_numbers + from_operators, 1 - operator_odds
        opening = {
            face: gain - worth[face] * (operator_odds if face in PRICES else number_odds) for face in ahead if face
        }
        opening[NOTHING] = from_numbers + operator_odds * ahead[NOTHING]
        return opening


def worth_of_reshuffling(shuffles: Sequence[float], reshuffles: int) -> float:
    """To a player who stops as soon as a row is better than going on. `shuffles` samples what a row is worth."""
    worth = IMPOSSIBLE
    for _ in range(reshuffles):
        worth = fmean([max(shuffle, worth) for shuffle in shuffles])
    return worth
