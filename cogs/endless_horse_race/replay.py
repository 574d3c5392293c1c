"""A round's finish, run as a race."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import pi, sin

from bot.kit import Post, Table, horses, ink, ordinal
from bot.kit.canvas import BODY, LEFT, RIGHT, Canvas
from bot.kit.film import Film
from bot.kit.grid import middle
from bot.kit.horses import horse_name
from cogs.endless_horse_race.board import FRAME, draw_lane, lanes
from cogs.endless_horse_race.reports import report
from engines.core import Dice, Event
from engines.endless_horse_race.model import RoundOver

WINNING_TIME = 24
"""In frames. Each later horse takes one more."""
_TRACK, _POST = 400, RIGHT - 132


def animate(event: Event, table: Table) -> Sequence[Post] | None:
    if not isinstance(event, RoundOver) or (post := report(event, table)) is None:
        return None
    return [replace(post, pictures=[RaceFilm(round=event.round, names=event.names, order=event.order)])]


class RaceFilm(Film):
    """Only the finish is real: the changes of lead on the way are for show."""

    round: int
    names: tuple[str, ...]
    order: tuple[int, ...]

    @property
    def frame_time(self) -> int:
        return 160

    @property
    def alt(self) -> str:
        places = (f"{ordinal(place)}, {horse} {self.names[horse - 1]}" for place, horse in enumerate(self.order, 1))
        return f"Round {self.round}'s horses race to the post, and finish: {'; '.join(places)}."

    def progress(self, horse: int, frame: int) -> float:
        """From 0 at the start to 1 at the post. A surge is too small ever to send a horse backwards."""
        run = min(1, frame / (WINNING_TIME + self.order.index(horse)))
        dice = Dice(str(self.order), "surge", horse)
        early, midway = dice.between(-14, 14) / 100, dice.between(-7, 7) / 100
        return run + early * sin(pi * run) + midway * sin(2 * pi * run)

    def frames(self) -> Iterator[Canvas]:
        course, grid = self._course(), lanes()
        for frame in range(WINNING_TIME + len(self.order)):
            canvas = course.copy()
            for index, horse in enumerate(self.order):
                y, home = grid.centre(0, horse - 1)[1], frame >= WINNING_TIME + index
                x = _TRACK + 60 + (_POST - _TRACK - 112) * self.progress(horse, frame)
                if home and not index:
                    self._lane(canvas, horse, won=True)
                horses.horse(canvas, (x, y + 2), horse, 0.9, gathered=not home and (frame + horse) % 2 == 0)
                if home:
                    canvas.text(
                        (RIGHT - 16, y), ordinal(index + 1), BODY, ink.WHITE if index else ink.YELLOW, anchor="rm"
                    )
            yield canvas

    def _course(self) -> Canvas:
        canvas = FRAME.canvas(lanes().bottom(len(self.order)), f"Round {self.round}: the race")
        for horse in self.order:
            self._lane(canvas, horse)
        return canvas

    def _lane(self, canvas: Canvas, horse: int, *, won: bool = False) -> None:
        box = lanes().nth(horse - 1)
        y, colour = middle(box)[1], draw_lane(canvas, box, _TRACK, _POST, won=won)
        horses.cloth(canvas, (LEFT + 40, y), horse)
        canvas.text((LEFT + 82, y), horse_name(self.names, horse), BODY, colour, anchor="lm", fit=_TRACK - LEFT - 92)
