"""The race card, and the picture of the finish."""

from bot.kit import Picture, horses, ink, ordinal, parts, scoreboard
from bot.kit.canvas import BODY, GAP, HEADER, LEFT, RIGHT, SMALL, Box, Canvas
from bot.kit.grid import Grid, middle
from bot.kit.horses import horse_name
from bot.kit.parts import PAD, Frame
from bot.kit.table import Name
from engines.endless_horse_race.game import GAME

FRAME = Frame(GAME.info.title, ink.GREEN)
TALLY = 88


def lanes() -> Grid:
    return Grid.across(1, HEADER, 66, gap=4)


def draw_lane(canvas: Canvas, box: Box, start: float, post: float, *, won: bool = False) -> str:
    """A plate with turf from `start` to the post. Returns the colour for its lettering."""
    colour = parts.plate(canvas, box, parts.state(won=won))
    canvas.box((start, box[1] + 3, post, box[3] - 3), ink.TURF)
    horses.post(canvas, post, box[1] + 3, box[3] - 3)
    return colour


class RaceCard(Picture):
    round: int
    names: tuple[str, ...]
    note: str

    @property
    def alt(self) -> str:
        horses = "; ".join(f"{number} {name}" for number, name in enumerate(self.names, 1))
        return f"The race card for round {self.round}, with {self.note}: {horses}."

    def draw(self) -> Canvas:
        rows, grid = (len(self.names) + 1) // 2, Grid.across(2, HEADER, 76, gap=8)
        canvas = FRAME.canvas(grid.bottom(len(self.names)), f"Round {self.round}: race card", self.note)
        for index in range(len(self.names)):
            left, _, right, _ = box = grid.box(*divmod(index, rows))
            y, name = middle(box)[1], horse_name(self.names, index + 1)
            parts.plate(canvas, box)
            horses.cloth(canvas, (left + 42, y), index + 1)
            canvas.text((left + 84, y), name, anchor="lm", fit=grid.width - 184)
            horses.horse(canvas, (right - 52, y + 2), index + 1, 0.68)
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
        grid, start, post = lanes(), 530, RIGHT - PAD - horses.POST
        bottom, stride = grid.bottom(len(self.order)), (post - start - 128) / (len(self.order) - 1)
        canvas = FRAME.canvas(bottom + (GAP + TALLY) * bool(self.scores), self.title)
        for index, horse in enumerate(self.order):
            y, colour = grid.centre(0, index)[1], draw_lane(canvas, grid.nth(index), start, post, won=not index)
            canvas.text((LEFT + 80, y), ordinal(index + 1), SMALL, ink.MUTED if index else colour, anchor="rm")
            horses.cloth(canvas, (LEFT + 122, y), horse)
            canvas.text(
                (LEFT + 164, y), horse_name(self.names, horse), BODY, colour, anchor="lm", fit=start - LEFT - 174
            )
            horses.horse(canvas, (post - 54 - index * stride, y + 2), horse, 0.9)
        if self.scores:
            scoreboard.tally(canvas, (LEFT, bottom + GAP, RIGHT, bottom + GAP + TALLY), self.players, self.scores)
        return canvas
