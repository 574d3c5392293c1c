"""The race card, and the picture of the finish."""

from bot.kit import Picture, ink, ordinal
from bot.kit.canvas import BODY, HEADER, LARGE, MARGIN, WIDTH, Canvas, Point
from bot.kit.table import Name

CARD_ROW, LANE, SCORE_STRIP = 84, 70, 96
SILKS = (ink.RED, ink.WHITE, ink.SKY, ink.YELLOW, ink.GREEN, ink.PINK, ink.ORANGE)
COATS = (ink.TAN, ink.IVORY, ink.BROWN, ink.ORANGE, ink.MUTED)
TURF = (ink.TURF, ink.TURF)

# A galloping horse that faces right, about 120 units long, around its saddle.
_BODY = (
    *((-34, -8), (-24, -13), (-4, -10), (14, -13), (24, -22), (35, -28), (36, -34), (41, -28), (47, -24), (58, -13)),
    *((56, -8), (51, -8), (41, -14), (35, -6), (30, 6), (22, 12), (0, 13), (-16, 10), (-28, 11), (-36, 2)),
)
_LEGS = (
    ((24, 6), (42, 12), (56, 20)),
    ((20, 8), (32, 20), (24, 27)),
    ((-28, 5), (-40, 16), (-56, 22)),
    ((-22, 6), (-22, 18), (-36, 27)),
)
_TAIL = ((-33, -9), (-44, -16), (-60, -11), (-52, -8), (-58, -2), (-43, -6), (-35, -3))


def draw_horse(canvas: Canvas, at: Point, number: int, scale: float = 1) -> None:
    def moved(points: tuple[Point, ...]) -> list[Point]:
        return [(at[0] + x * scale, at[1] + y * scale) for x, y in points]

    coat = COATS[number % len(COATS)]
    for leg in _LEGS:
        canvas.line(moved(leg), coat, 6 * scale)
    canvas.polygon(moved(_TAIL), coat)
    canvas.polygon(moved(_BODY), coat)
    canvas.disc(moved(((45, -20),))[0], 1.8 * scale, ink.NIGHT)
    (left, top), (right, bottom) = moved(((-15, -13), (11, 7)))
    canvas.box((left, top, right, bottom), _silk(number), 4 * scale, ink.NIGHT, 1.5)


def _silk(number: int) -> str:
    return SILKS[(number - 1) % len(SILKS)]


def draw_cloth(canvas: Canvas, at: Point, number: int) -> None:
    x, y = at
    canvas.box((x - 32, y - 27, x + 32, y + 27), _silk(number), 10)
    canvas.text((x, y - 2), str(number), BODY + 4, ink.NIGHT)


def draw_post(canvas: Canvas, x: float, lanes: int) -> None:
    for square in range(lanes * LANE // 14):
        for side in (0, 1):
            left, top = x + 14 * side, HEADER + 14 * square
            canvas.box((left, top, left + 14, top + 14), ink.WHITE if (square + side) % 2 else ink.NIGHT)


def horse_name(names: tuple[str, ...], number: int) -> Name:
    return Name(text=names[number - 1], fallback=f"Horse {number}")


class RaceCard(Picture):
    round: int
    names: tuple[str, ...]
    note: str

    @property
    def alt(self) -> str:
        horses = "; ".join(f"{number} {name}" for number, name in enumerate(self.names, 1))
        return f"The race card for round {self.round}, with {self.note}: {horses}."

    def draw(self) -> Canvas:
        rows, gap = (len(self.names) + 1) // 2, 12
        width = (WIDTH - 2 * MARGIN - gap) / 2
        canvas = Canvas(HEADER + rows * CARD_ROW + MARGIN)
        canvas.heading(f"Round {self.round}: race card", self.note)
        for index in range(len(self.names)):
            left, top = MARGIN + index // rows * (width + gap), HEADER + index % rows * CARD_ROW + 6
            middle = top + (CARD_ROW - 10) / 2
            canvas.box((left, top, left + width, top + CARD_ROW - 10), ink.PANEL, 14)
            draw_cloth(canvas, (left + 42, middle), index + 1)
            canvas.text((left + 88, middle - 2), horse_name(self.names, index + 1), anchor="lm", fit=width - 184)
            draw_horse(canvas, (left + width - 50, middle + 2), index + 1, 0.68)
        return canvas


class FinishPicture(Picture):
    title: str
    names: tuple[str, ...]
    order: tuple[int, ...]
    players: tuple[Name, ...] = ()
    scores: tuple[int, ...] = ()

    @property
    def alt(self) -> str:
        places = (f"{ordinal(place)}, {horse} {self.names[horse - 1]}" for place, horse in enumerate(self.order, 1))
        return f"{self.title}: {'; '.join(places)}."

    def draw(self) -> Canvas:
        bottom = HEADER + len(self.order) * LANE
        canvas = Canvas(bottom + (SCORE_STRIP if self.scores else MARGIN))
        canvas.heading(self.title)
        track, post = 530, WIDTH - MARGIN - 28
        stride = (post - track - 134) / (len(self.order) - 1)
        for index, horse in enumerate(self.order):
            top = HEADER + index * LANE
            middle = top + LANE / 2
            canvas.box((MARGIN, top, track, top + LANE), ink.NIGHT if index % 2 else ink.PANEL)
            canvas.box((track, top, post, top + LANE), TURF[index % 2])
            canvas.text(
                (MARGIN + 88, middle - 2), ordinal(index + 1), BODY, ink.MUTED if index else ink.YELLOW, anchor="rm"
            )
            draw_cloth(canvas, (MARGIN + 134, middle), horse)
            canvas.text(
                (MARGIN + 180, middle - 2), horse_name(self.names, horse), anchor="lm", fit=track - MARGIN - 188
            )
            draw_horse(canvas, (post - 60 - index * stride, middle + 3), horse)
        draw_post(canvas, post, len(self.order))
        if self.scores:
            self._draw_scores(canvas, bottom + SCORE_STRIP / 2 - 2)
        return canvas

    def _draw_scores(self, canvas: Canvas, y: float) -> None:
        used = canvas.text((WIDTH / 2, y), f"{self.scores[0]} – {self.scores[1]}", LARGE, ink.YELLOW)
        room = (WIDTH - used) / 2 - 2 * MARGIN
        canvas.text((MARGIN + room, y + 2), self.players[0], anchor="rm", fit=room)
        canvas.text((WIDTH - MARGIN - room, y + 2), self.players[1], anchor="lm", fit=room)
