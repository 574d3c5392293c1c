"""Cards, a pentagram, and the round's two sets."""

from math import cos, radians, sin

from bot.kit import Picture, ink, listing, parts
from bot.kit.canvas import BODY, HEADER, HUGE, LARGE, LEFT, RIGHT, WIDTH, Box, Canvas, Point
from bot.kit.grid import Grid, around, inset
from bot.kit.parts import PAD, Frame
from bot.kit.table import Name
from engines.whims_of_a_goddess.boards import Board, Sets, Slot
from engines.whims_of_a_goddess.cards import SUITS, Card
from engines.whims_of_a_goddess.game import GAME
from engines.whims_of_a_goddess.pentagram import CENTRE, FACES, SIDES

FRAME = Frame(GAME.info.title, ink.PINK)
SUIT_INK = {"♣": ink.FOREST, "♦": ink.BLUE, "♥": ink.CRIMSON, "♠": ink.NIGHT, "★": ink.BROWN}
RADIUS = 468
INNER = RADIUS * cos(radians(72)) / cos(radians(36))
"""Where the star's lines cross."""
MIDDLE = (WIDTH / 2, HEADER + 80 + RADIUS)


def spoken(card: Card) -> str:
    return f"{card.value} of {SUITS[card.suit]}" if card.suit in SUITS else "the zero star"


def spoken_slot(slot: Slot) -> str:
    return f"{spoken(slot.card)}{' (secret)' * slot.secret}" if slot.card else "a secret card"


def draw_card(canvas: Canvas, box: Box, card: Card | None, size: int = LARGE, *, secret: bool = False) -> None:
    """A secret card is grey, and shows its value only if one is given."""
    face = parts.SECRET if secret or card is None else parts.FACE_UP._replace(figure=SUIT_INK[card.suit])
    parts.tile(canvas, box, card.printed if card else "?", size, face)


def draw_seat(canvas: Canvas, centre: Point, seat: int, radius: float) -> None:
    parts.token(canvas, centre, str(seat + 1), ink.of_seat(seat), radius)


def _at(degrees: float, radius: float) -> Point:
    """Clockwise from the top."""
    return MIDDLE[0] + radius * sin(radians(degrees)), MIDDLE[1] - radius * cos(radians(degrees))


VERTICES = (*(_at(72 * side, RADIUS) for side in range(SIDES)), *(_at(72 * side + 36, INNER) for side in range(SIDES)))


def _spots(face: str) -> tuple[Point, Point]:
    """Where a face's card goes, and its letter once it has a card."""
    index = FACES.index(face)
    if face == CENTRE:
        return (MIDDLE[0], MIDDLE[1] + 14), (MIDDLE[0], MIDDLE[1] - 60)
    if index % 2 == 0:
        return _at(36 * index, RADIUS * 0.46), _at(36 * index, RADIUS * 0.66)
    # In a flat triangle the letter goes beside the card, along the pentagon's side.
    return _at(36 * index, RADIUS * 0.645), _at(36 * index + (16 if index < SIDES else -16), RADIUS * 0.735)


class PentagramPicture(Picture):
    title: Name | str
    note: str
    board: Board
    names: dict[int, Name]
    fresh: str = ""
    """The faces whose cards are new."""

    @property
    def alt(self) -> str:
        owners = self.board.pentagram.owners
        outer, inner = (listing(self.names[seat].text for seat in ring) for ring in (owners[:SIDES], owners[SIDES:]))
        cards = [f"{face} {spoken_slot(slot)}" for face in FACES if (slot := self.board.slot(face))]
        empty = f" Empty: {', '.join(self.board.empty_faces)}." if self.board.empty_faces else ""
        return (
            f"{self.names[self.board.owner].text}'s pentagram, {self.note}. "
            f"{'Faces: ' + ', '.join(cards) + '.' if cards else 'No cards yet.'}{empty if cards else ''} "
            f"Outer vertices clockwise from the top: {outer}. Inner ones from the upper right: {inner}."
        )

    def draw(self) -> Canvas:
        canvas = FRAME.canvas(VERTICES[2][1] + 80, self.title, self.note)
        canvas.polygon(VERTICES[:SIDES], ink.PANEL)
        canvas.polygon([VERTICES[side + ring] for side in range(SIDES) for ring in (0, SIDES)], ink.RAISED)
        canvas.line([VERTICES[side % SIDES] for side in range(SIDES + 1)], ink.FAINT, 4)
        canvas.line([VERTICES[2 * side % SIDES] for side in range(SIDES + 1)], ink.VIOLET, 5)
        for face in FACES:
            self._face(canvas, face)
        for vertex, seat in enumerate(self.board.pentagram.owners):
            draw_seat(canvas, VERTICES[vertex], seat, 31)
        self._names(canvas)
        return canvas

    def _face(self, canvas: Canvas, face: str) -> None:
        ((x, y), letter), slot = _spots(face), self.board.slot(face)
        if slot is None:
            canvas.text((x, y), face, HUGE, ink.FAINT)
            return
        box = around((x, y), 112, 76)
        draw_card(canvas, box, slot.card, secret=slot.secret)
        if face in self.fresh:
            parts.ring(canvas, box)
        canvas.text(letter, face, BODY, ink.MUTED)

    def _names(self, canvas: Canvas) -> None:
        """Everybody has one outer vertex, so naming those is the key to the numbers."""
        (top_x, top_y), (_, side_y), (right_x, low_y), (left_x, _) = VERTICES[:4]
        spots = (
            ((top_x, top_y - 60), "mm", 700),
            ((RIGHT, top_y + 84), "rm", 320),
            ((right_x, low_y + 60), "mm", 420),
            ((left_x, low_y + 60), "mm", 420),
            ((LEFT, top_y + 84), "lm", 320),
        )
        for vertex, (at, anchor, room) in enumerate(spots):
            seat = self.board.pentagram.owners[vertex]
            canvas.text(at, self.names[seat], BODY, ink.of_seat(seat), anchor=anchor, fit=room)
            if vertex in (1, 4):
                x = VERTICES[vertex][0]
                canvas.line([(x, top_y + 116), (x, side_y - 40)], ink.of_seat(seat), 3)


class SetsPicture(Picture):
    title: str
    note: str = ""
    sets: Sets

    @property
    def alt(self) -> str:
        first, second = (listing(map(spoken, cards)) for cards in self.sets)
        return f"{self.title}. First set: {first}. Second set: {second}."

    def draw(self) -> Canvas:
        grid = Grid.across(2, HEADER, 180)
        canvas = FRAME.canvas(grid.bottom(2), self.title, self.note)
        for index, (name, cards) in enumerate(zip(("first set", "second set"), self.sets, strict=True)):
            parts.plate(canvas, grid.nth(index))
            left, top, right, bottom = inset(grid.nth(index), PAD)
            canvas.caps((left, top + 12), name, anchor="lm")
            places = Grid.across(len(cards), bottom - 100, 100, left=left, right=right)
            for place, card in enumerate(cards):
                draw_card(canvas, places.nth(place), card, HUGE)
        return canvas
