"""Cards, a pentagram, and the round's two sets."""

from math import cos, radians, sin

from bot.kit import Picture, ink, listing
from bot.kit.canvas import BODY, HEADER, LARGE, MARGIN, SMALL, WIDTH, Canvas, Point
from bot.kit.table import Name
from engines.whims_of_a_goddess.boards import Board, Sets, Slot
from engines.whims_of_a_goddess.cards import SUITS, Card
from engines.whims_of_a_goddess.pentagram import CENTRE, CORNERS, EDGES, FACES, SIDES

GREY, STAR_FILL = ink.FAINT, ink.RAISED
SUIT_INK = {"♣": ink.FOREST, "♦": ink.BLUE, "♥": ink.CRIMSON, "♠": ink.NIGHT, "★": ink.BROWN}
RADIUS = 476
INNER = RADIUS * cos(radians(72)) / cos(radians(36))
"""Where the star's lines cross."""
MIDDLE = (WIDTH / 2, HEADER + 44 + RADIUS)


def spoken(card: Card) -> str:
    return f"{card.value} of {SUITS[card.suit]}" if card.suit in SUITS else "the zero star"


def spoken_slot(slot: Slot) -> str:
    return f"{spoken(slot.card)}{' (secret)' * slot.secret}" if slot.card else "a secret card"


def draw_card(canvas: Canvas, centre: Point, card: Card | None, size: int, *, secret: bool = False) -> None:
    """`size` is that of its lettering. A secret card is grey, and shows its value only if one is given."""
    (x, y), across, down = centre, size * 1.2, size * 0.76
    canvas.box((x - across, y - down, x + across, y + down), GREY if secret else ink.WHITE, size / 4)
    colour = ink.NIGHT if secret or card is None else SUIT_INK[card.suit]
    canvas.text((x, y - size * 0.05), card.printed if card else "?", size, colour, fit=2.1 * size)


def draw_seat(canvas: Canvas, centre: Point, seat: int, radius: float) -> None:
    canvas.disc(centre, radius, ink.SEATS[seat], ink.NIGHT, radius / 9)
    canvas.text((centre[0], centre[1] - radius * 0.07), str(seat + 1), round(radius * 1.3), ink.NIGHT)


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
        canvas = Canvas(VERTICES[2][1] + 100)
        canvas.heading(self.title, self.note)
        for index, corners in enumerate(CORNERS.values()):
            canvas.polygon([VERTICES[corner] for corner in corners], ink.PANEL if index % 2 else STAR_FILL)
        for one, other in sorted(map(sorted, EDGES), key=lambda edge: edge[1] >= SIDES):
            canvas.line([VERTICES[one], VERTICES[other]], *((ink.YELLOW, 5) if other >= SIDES else (ink.MUTED, 4)))
        for face in FACES:
            self._face(canvas, face)
        for vertex, seat in enumerate(self.board.pentagram.owners):
            draw_seat(canvas, VERTICES[vertex], seat, 31)
        self._names(canvas)
        return canvas

    def _face(self, canvas: Canvas, face: str) -> None:
        ((x, y), letter), slot = _spots(face), self.board.slot(face)
        if slot is None:
            canvas.text((x, y - 4), face, 60, ink.MUTED)
            return
        if face in self.fresh:
            canvas.box((x - 63, y - 44, x + 63, y + 44), None, 19, ink.ORANGE, 5)
        draw_card(canvas, (x, y), slot.card, 44, secret=slot.secret)
        canvas.text((letter[0], letter[1] - 2), face, BODY + 4, ink.MUTED)

    def _names(self, canvas: Canvas) -> None:
        """Everybody has one outer vertex, so naming those is the key to the numbers."""
        (top_x, top_y), (_, side_y), (right_x, low_y), (left_x, _) = VERTICES[:4]
        spots = (
            ((top_x + 56, top_y - 12), "lm", 420),
            ((WIDTH - MARGIN + 8, side_y - 148), "rm", 205),
            ((right_x, low_y + 58), "mm", 420),
            ((left_x, low_y + 58), "mm", 420),
            ((MARGIN - 8, side_y - 148), "lm", 205),
        )
        for vertex, (at, anchor, room) in enumerate(spots):
            seat = self.board.pentagram.owners[vertex]
            canvas.text(at, self.names[seat], BODY + 6, ink.SEATS[seat], anchor=anchor, fit=room)
            if vertex in (1, 4):
                x = VERTICES[vertex][0]
                canvas.line([(x, side_y - 114), (x, side_y - 38)], ink.SEATS[seat], 3)


class SetsPicture(Picture):
    title: str
    note: str = ""
    sets: Sets

    @property
    def alt(self) -> str:
        first, second = (listing(map(spoken, cards)) for cards in self.sets)
        return f"{self.title}. First set: {first}. Second set: {second}."

    def draw(self) -> Canvas:
        canvas = Canvas(HEADER + 210)
        canvas.heading(self.title, self.note)
        for index, (name, cards) in enumerate(zip(("FIRST SET", "SECOND SET"), self.sets, strict=True)):
            left = MARGIN + index * 498
            canvas.box((left, HEADER + 6, left + 478, HEADER + 186), ink.PANEL, 16)
            canvas.text((left + 239, HEADER + 40), name, SMALL + 2, ink.MUTED)
            for place, card in enumerate(cards):
                draw_card(canvas, (left + 89 + place * 150, HEADER + 118), card, LARGE + 10)
        return canvas
