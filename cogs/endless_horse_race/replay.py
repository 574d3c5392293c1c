"""A round's finish, run as a race."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import pi, sin

from bot.kit import Post, Table, ink, ordinal
from bot.kit.canvas import BODY, HEADER, MARGIN, WIDTH, Canvas
from bot.kit.film import Film
from cogs.endless_horse_race.board import LANE, TURF, draw_cloth, draw_horse, draw_post, horse_name
from cogs.endless_horse_race.reports import report
from engines.core import Dice, Event
from engines.endless_horse_race.model import RoundOver

WINNING_TIME = 24
"""In frames. Each later horse takes one more."""
_TRACK, _POST = 380, WIDTH - MARGIN - 124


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
        course = self._course()
        for frame in range(WINNING_TIME + len(self.order)):
            canvas = course.copy()
            for index, horse in enumerate(self.order):
                y, home = HEADER + (horse - 0.5) * LANE, frame >= WINNING_TIME + index
                x = _TRACK + 64 + (_POST - _TRACK - 122) * self.progress(horse, frame)
                draw_horse(canvas, (x, y + (3 if home or (frame + horse) % 2 else -1)), horse)
                if home:
                    colour = ink.WHITE if index else ink.YELLOW
                    canvas.text((WIDTH - MARGIN, y - 2), ordinal(index + 1), BODY + 4, colour, anchor="rm")
            yield canvas

    def _course(self) -> Canvas:
        canvas = Canvas(HEADER + len(self.order) * LANE + MARGIN)
        canvas.heading(f"Round {self.round}: the race")
        for horse in range(1, len(self.order) + 1):
            top = HEADER + (horse - 1) * LANE
            middle = top + LANE / 2
            canvas.box((MARGIN, top, _TRACK, top + LANE), ink.PANEL if horse % 2 else ink.NIGHT)
            canvas.box((_TRACK, top, _POST, top + LANE), TURF[horse % 2])
            draw_cloth(canvas, (MARGIN + 40, middle), horse)
            name = horse_name(self.names, horse)
            canvas.text((MARGIN + 84, middle - 2), name, anchor="lm", fit=_TRACK - MARGIN - 92)
        draw_post(canvas, _POST, len(self.order))
        return canvas
