"""The whole race as an animation."""

from collections.abc import Iterator, Sequence

from bot.kit import Post, Table, ink, listing, ordinal
from bot.kit.canvas import BODY, HEADER, MARGIN, SMALL, WIDTH, Canvas
from bot.kit.film import Film
from bot.kit.table import Name
from cogs.scamming_horse_race.board import LANE, PAYS_AT, SILKS, START, along, draw_token, draw_turf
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
        backdrop = Canvas(HEADER + 10 + LANE * len(HORSES) + 12)
        for horse, name in zip(HORSES, self.race.names, strict=True):
            top = _top(horse)
            backdrop.box((MARGIN, top, WIDTH - MARGIN, top + LANE - 6), ink.PANEL, 12)
            draw_turf(backdrop, top + 64, self.zone_start)
            label = Name(text=name, fallback=f"Horse {horse}")
            backdrop.text((START - 18, top + 20), label, SMALL + 4, anchor="lm", fit=640)
        yield self._frame(backdrop, 0, 1)
        for round in range(1, ROUNDS + 1):
            yield from (self._frame(backdrop, round, stride / STRIDES) for stride in range(1, STRIDES + 1))

    def _frame(self, backdrop: Canvas, round: int, part: float) -> Canvas:
        """So much of the way through a round."""
        canvas, race = backdrop.copy(), self.race
        run, order = round - (part < 1), race.order
        canvas.heading("The finish" if run == ROUNDS else f"Round {round}" if round else "The start", "the whole race")
        for horse, before, after in zip(HORSES, race.spaces(max(0, round - 1)), race.spaces(round), strict=True):
            top, space = _top(horse), before + (after - before) * part
            if space > before:
                canvas.line([(along(before), top + 64), (along(space), top + 64)], SILKS[horse - 1], 10)
            draw_token(canvas, (along(space), top + 64), horse)
            if (finishing_round(race.moves[horse - 1]) or ROUNDS) > run:
                canvas.text((PAYS_AT, top + 46), f"on {int(space)}", BODY, ink.MUTED, anchor="rm")
                continue
            place = order.index(horse) + 1
            canvas.text(
                (PAYS_AT, top + 46), ordinal(place), BODY + 4, ink.YELLOW if place <= 2 else ink.WHITE, anchor="rm"
            )
            if place <= 2:
                canvas.box((MARGIN, top, WIDTH - MARGIN, top + LANE - 6), None, 12, ink.YELLOW, 3)
        return canvas


def _top(horse: int) -> float:
    return HEADER + 10 + (horse - 1) * LANE
