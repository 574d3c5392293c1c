"""A pentagram with its cards, and the seven hands that a player makes from five of them."""

from collections.abc import Sequence
from itertools import product
from typing import Literal, NamedTuple, Self

from pydantic import Field

from engines.core import Fact, Viewer, Watcher
from engines.whims_of_a_goddess.cards import HAND, Card, score
from engines.whims_of_a_goddess.pentagram import FACES, Pentagram

CardSet = tuple[Card, ...]
Sets = tuple[CardSet, CardSet]

DOUBLE = 2
"""The weight of alpha, of beta, and of the hand from a player's own pentagram."""


class Placed(NamedTuple):
    card: Card
    face: str


class Placement(Fact):
    """A player's move in a round."""

    cards: tuple[Placed, Placed]
    secret: str | None = None
    """The face of the one that is made secret."""


class Secret(Fact):
    """What everybody knows of a secret card."""

    face: str
    among: CardSet
    """The set that it was taken from, which the round's other card gives away."""


class Slot(Fact):
    """A filled face, as one viewer sees it."""

    face: str
    could_be: CardSet
    """One card, unless it is somebody else's secret."""
    secret: bool = False

    @property
    def card(self) -> Card | None:
        return self.could_be[0] if len(self.could_be) == 1 else None


class Board(Fact):
    owner: int
    pentagram: Pentagram
    cards: dict[str, Card] = Field(default_factory=dict)
    """By face. A secret card is left out for those who may not know it."""
    secret: Secret | None = None

    def slot(self, face: str) -> Slot | None:
        card = self.cards.get(face)
        if self.secret and self.secret.face == face:
            return Slot(face=face, could_be=(card,) if card else self.secret.among, secret=True)
        return Slot(face=face, could_be=(card,)) if card else None

    def slots_of(self, seat: int) -> list[Slot]:
        return [slot for face in self.pentagram.faces_of(seat) if (slot := self.slot(face))]

    @property
    def empty_faces(self) -> str:
        return "".join(face for face in FACES if face not in self.cards and self.slot(face) is None)

    def with_card(self, face: str, card: Card) -> Self:
        return self.but(cards={**self.cards, face: card})

    def after(self, placement: Placement, sets: Sets) -> Self:
        board = self
        for card, face in placement.cards:
            board = board.with_card(face, card)
            if face == placement.secret:
                board = board.but(secret=Secret(face=face, among=next(cards for cards in sets if card in cards)))
        return board

    def seen_by(self, viewer: Viewer) -> Self:
        if self.secret is None or viewer in (self.owner, Watcher.HOST):
            return self
        return self.but(cards={face: card for face, card in self.cards.items() if face != self.secret.face})


class Sent(NamedTuple):
    """The faces of one pentagram whose cards go to alpha and beta. A draft leaves one empty."""

    alpha: str = ""
    beta: str = ""


class Hand(Fact):
    source: int | Literal["alpha", "beta"]
    """A seat, for the hand from that player's pentagram."""
    slots: tuple[Slot, ...]
    weight: int

    @property
    def whole(self) -> bool:
        return len(self.slots) == HAND

    @property
    def cards(self) -> CardSet | None:
        """None while the hand is unfinished or holds a card that the viewer does not know."""
        known = tuple(slot.card for slot in self.slots if slot.card)
        return known if self.whole and len(known) == HAND else None

    @property
    def span(self) -> tuple[int, int]:
        """The least and the most that a whole hand can score, whatever its unknown cards are."""
        points = [score(cards).points for cards in product(*(slot.could_be for slot in self.slots))]
        return min(points), max(points)


class Sheet(Fact):
    """One player's seven hands."""

    seat: int
    hands: tuple[Hand, ...]

    @classmethod
    def of(cls, seat: int, boards: Sequence[Board], split: Sequence[Sent]) -> Self:
        hands, alpha, beta = [], [], []
        for board, sent in zip(boards, split, strict=True):
            slots = board.slots_of(seat)
            alpha += [slot for slot in slots if slot.face == sent.alpha]
            beta += [slot for slot in slots if slot.face == sent.beta]
            kept = tuple(slot for slot in slots if slot.face not in sent)
            hands.append(Hand(source=board.owner, slots=kept, weight=DOUBLE if board.owner == seat else 1))
        hands += [
            Hand(source="alpha", slots=tuple(alpha), weight=DOUBLE),
            Hand(source="beta", slots=tuple(beta), weight=DOUBLE),
        ]
        return cls(seat=seat, hands=tuple(hands))

    @property
    def whole(self) -> bool:
        return all(hand.whole for hand in self.hands)

    @property
    def span(self) -> tuple[int, int]:
        """The least and the most that a whole sheet can total. Both can happen, as no two hands share a secret."""
        spans = [(hand.weight, *hand.span) for hand in self.hands]
        return sum(weight * least for weight, least, _ in spans), sum(weight * most for weight, _, most in spans)
