"""The whole race as an animation."""

from collections.abc import Iterator, Sequence

from bot.kit import Post, Table, ink, listing, ordinal
from bot.kit.canvas import LARGE, Canvas
from bot.kit.film import Film
from cogs.scamming_horse_race.board import FRAME, LANES, PAYS_AT, draw_lane, draw_ruler, draw_runner
from cogs.scamming_horse_race.reports import results
from engines.scamming_horse_race.model import Happening, Revealed
from engines.scamming_horse_race.race import HORSES, ROUNDS, Race, finishing_round

STRIDES = 5
"""The frames in a round."""


def animate(event: Happening, table: Table) -> Sequence[Post] | None:
    if not isinstance(event, Revealed) or event.finish is None:
        return None
    film = RaceFilm(race=event.finish.race, zone_start=event.finish.track.zone_start)
    return [Post(results(event, table).text, [film])]


class RaceFilm(Film):
    race: Race
    zone_start: int

    @property
    def alt(self) -> str:
        horses = (f"{horse} {self.race.names[horse - 1]}" for horse in self.race.order)
        return f"An animation of the race. The horses finish in the order {listing(horses)}."

    @property
    def frame_time(self) -> int:
        return 160

    def frames(self) -> Iterator[Canvas]:
        backdrop = FRAME.canvas(LANES.bottom(len(HORSES)), "The race")
        draw_ruler(backdrop, self.zone_start)
        for horse in HORSES:
            draw_lane(backdrop, horse, self.race.names, self.zone_start)
        yield self._frame(backdrop, 0, STRIDES)
        for round in range(1, ROUNDS + 1):
            yield from (self._frame(backdrop, round, stride) for stride in range(1, STRIDES + 1))

    def _frame(self, backdrop: Canvas, round: int, stride: int) -> Canvas:
        canvas, race = backdrop.copy(), self.race
        run, order = round - (stride < STRIDES), race.order
        canvas.note("the finish" if run == ROUNDS else f"round {round}" if round else "the start")
        for horse, before, after in zip(HORSES, race.spaces(max(0, round - 1)), race.spaces(round), strict=True):
            y, space = LANES.centre(0, horse - 1)[1], before + (after - before) * stride / STRIDES
            home, place = (finishing_round(race.moves[horse - 1]) or ROUNDS) <= run, order.index(horse) + 1
            colour = ink.WHITE if home else ink.MUTED
            if home and place <= 2:
                colour = draw_lane(canvas, horse, race.names, self.zone_start, won=True)
            draw_runner(canvas, horse, before, space, gathered=not home and after > before and stride % 2 == 0)
            canvas.text((PAYS_AT, y), ordinal(place) if home else f"on {int(space)}", LARGE, colour, anchor="rm")
        return canvas
