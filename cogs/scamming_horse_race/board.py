"""The track with its odds, the payouts, and a whole race for its host."""

from fractions import Fraction

from bot.kit import Picture, decimal, horses, ink, listing, ordinal, parts, plural, scoreboard
from bot.kit.canvas import BODY, HEADER, LARGE, LEFT, RIGHT, SMALL, Canvas
from bot.kit.grid import Grid
from bot.kit.horses import horse_name
from bot.kit.parts import PAD, Frame
from bot.kit.scoreboard import Rank
from bot.kit.table import Name
from engines.core import Fact
from engines.scamming_horse_race.game import GAME
from engines.scamming_horse_race.model import Chips, Track
from engines.scamming_horse_race.race import HORSES, ROUNDS, TRACK, Race

FRAME = Frame(GAME.info.title, ink.ORANGE)
RULER = 40
LANES = Grid.across(1, HEADER + RULER, 108, gap=6)
START, SPACE = 194, 27
CHIPS_AT, PAYS_AT = 852, RIGHT - PAD
HORSE = 0.72
"""The scale that a horse is drawn at. Its nose is on its space."""


def along(space: float) -> float:
    return START + min(space, TRACK) * SPACE


def draw_ruler(canvas: Canvas, zone_start: int) -> None:
    y = LANES.top - 22
    for space in range(0, min(TRACK, zone_start - 4) + 1, 5):
        canvas.text((along(space), y), str(space), SMALL, ink.MUTED)
    if zone_start < TRACK:
        canvas.text((along(TRACK) + horses.POST, y), f"no bets: {zone_start}+", SMALL, ink.RED, anchor="rm")


def draw_lane(canvas: Canvas, horse: int, names: tuple[str, ...], zone_start: int, *, won: bool = False) -> str:
    """All but the horse. Returns the colour for its lettering."""
    _, top, _, bottom = box = LANES.nth(horse - 1)
    colour, upper, lower = parts.plate(canvas, box, parts.state(won=won)), bottom - 58, bottom - 10
    horses.cloth(canvas, (LEFT + 42, (top + bottom) / 2), horse)
    canvas.text((LEFT + 82, top + 26), horse_name(names, horse), BODY, colour, anchor="lm", fit=390)
    canvas.box((LEFT + 82, upper, along(TRACK), lower), ink.TURF)
    if zone_start < TRACK:
        canvas.box((along(zone_start - 0.5), upper, along(TRACK), lower), ink.WINE)
    for space in range(TRACK):
        x = along(space)
        if space >= zone_start:
            canvas.line([(x - 8, lower - 6), (x + 8, upper + 6)], ink.RED, 2)
        else:
            canvas.box((x - 1, lower - 12 if space % 5 else upper, x + 1, lower), ink.FOREST)
    horses.post(canvas, along(TRACK), upper, lower)
    return colour


def draw_runner(canvas: Canvas, horse: int, before: float, space: float, *, gathered: bool = False) -> None:
    """With a line under it from where it stood before."""
    bottom = LANES.nth(horse - 1)[3]
    canvas.box((along(before), bottom - 16, along(space) + 1, bottom - 10), horses.silk(horse))
    horses.horse(canvas, (along(space) - horses.NOSE * HORSE, bottom - 36), horse, HORSE, gathered=gathered)


class TrackPicture(Picture):
    track: Track
    order: tuple[int, ...] = ()
    """Once the race is over."""

    @property
    def title(self) -> str:
        return "The finish" if self.order else f"Round {self.track.round}" if self.track.round else "The paddock"

    def _odds(self, horse: int) -> Fraction | None:
        return None if horse in self.order[2:] else self.track.odds(horse)

    def _remark(self, horse: int) -> str:
        track = self.track
        if self.order:
            return ordinal(self.order.index(horse) + 1)
        if track.spaces[horse - 1] >= TRACK:
            return "finished"
        moved = f"on {track.spaces[horse - 1]} (+{track.moved[horse - 1]})" if track.round else ""
        return moved + ", no bets" * (horse not in track.open_horses)

    @property
    def alt(self) -> str:
        def describe(horse: int) -> str:
            odds = self._odds(horse)
            backing = f"{plural(self.track.totals[horse - 1], 'chip')}, pays {decimal(odds)}" if odds else ""
            return ", ".join(filter(None, (f"{horse} {self.track.names[horse - 1]}", self._remark(horse), backing)))

        return f"{self.title}. {'. '.join(map(describe, self.order or HORSES))}."

    def draw(self) -> Canvas:
        canvas = FRAME.canvas(LANES.bottom(len(HORSES)), self.title, f"{plural(sum(self.track.totals), 'chip')} bet")
        draw_ruler(canvas, self.track.zone_start)
        canvas.text((CHIPS_AT, LANES.top - 22), "chips", SMALL, ink.MUTED, anchor="rm")
        canvas.text((PAYS_AT, LANES.top - 22), "pays", SMALL, ink.MUTED, anchor="rm")
        for horse in HORSES:
            self._lane(canvas, horse)
        return canvas

    def _lane(self, canvas: Canvas, horse: int) -> None:
        track, y, odds = self.track, LANES.centre(0, horse - 1)[1], self._odds(horse)
        colour = draw_lane(canvas, horse, track.names, track.zone_start, won=horse in self.order[:2])
        space = track.spaces[horse - 1]
        draw_runner(canvas, horse, space - track.moved[horse - 1], space)
        at = along(TRACK) + horses.POST, y - 28
        canvas.text(at, self._remark(horse), SMALL, colour if self.order else ink.MUTED, anchor="rm")
        canvas.text((CHIPS_AT, y), str(track.totals[horse - 1]), BODY, ink.MUTED, anchor="rm", fit=84)
        canvas.text((PAYS_AT, y), f"{float(odds):.2f}" if odds else "–", LARGE, colour, anchor="rm", fit=116)


class Winnings(Fact):
    name: Name
    place: int
    staked: Chips
    payout: Fraction
    resigned: bool


class PayoutsPicture(Picture):
    winners: tuple[int, ...]
    lines: tuple[Winnings, ...]

    @property
    def alt(self) -> str:
        places = (f"{ordinal(line.place)} {line.name.text} with {decimal(line.payout)}" for line in self.lines)
        return f"Payouts: {listing(places)}."

    def draw(self) -> Canvas:
        grid, columns = scoreboard.rows(HEADER + 60), (660, 736)
        canvas, y = FRAME.canvas(grid.bottom(len(self.lines)), "Payouts"), HEADER + 24
        canvas.text((columns[0] - 44, y), "chips on", SMALL, ink.MUTED, anchor="rm")
        canvas.text((PAYS_AT, y), "chips won", SMALL, ink.MUTED, anchor="rm")
        for x, horse in zip(columns, self.winners, strict=True):
            horses.cloth(canvas, (x, y), horse)
        for index, line in enumerate(self.lines):
            payout = "resigned" if line.resigned else f"{float(line.payout):.2f}"
            rank = Rank(line.place, line.name, payout, won=line.place == 1)
            scoreboard.rank(canvas, grid.nth(index), rank, PAYS_AT - columns[0] + 40)
            for x, horse in zip(columns, self.winners, strict=True):
                canvas.text((x, grid.centre(0, index)[1]), str(line.staked.count(horse)), BODY, ink.MUTED)
        return canvas


class RacePicture(Picture):
    """Every move, as in the host's file."""

    race: Race

    @property
    def alt(self) -> str:
        rows = (f"horse {horse} moves {' '.join(map(str, self.race.moves[horse - 1]))}" for horse in self.race.order)
        return f"The whole race, winner first: {'; '.join(rows)}."

    def draw(self) -> Canvas:
        rows, race = scoreboard.rows(HEADER + RULER), self.race
        cells = Grid.across(ROUNDS, rows.top, rows.height, gap=rows.gap, left=LEFT + 88, right=812)
        canvas = FRAME.canvas(rows.bottom(len(HORSES)), "The whole race", "spaces moved in each round")
        cells.label_columns(canvas, range(1, ROUNDS + 1))
        canvas.text((860, rows.top - 22), "total", SMALL, ink.MUTED)
        for row, (horse, moves) in enumerate(zip(HORSES, race.moves, strict=True)):
            y, place = rows.centre(0, row)[1], race.order.index(horse) + 1
            colour = parts.plate(canvas, rows.nth(row), parts.state(won=place <= 2))
            horses.cloth(canvas, (LEFT + 40, y), horse)
            for round in range(ROUNDS):
                running = sum(moves[:round]) < TRACK
                canvas.text(
                    cells.centre(round, row),
                    str(moves[round]) if running else "–",
                    BODY,
                    ink.WHITE if running else ink.DIM,
                )
            canvas.text((860, y), str(sum(moves)), BODY, ink.MUTED)
            canvas.text((PAYS_AT, y), ordinal(place), BODY, colour, anchor="rm")
        return canvas
