"""The track with its odds, the payouts, and a whole race for its host."""

from fractions import Fraction

from bot.kit import Picture, decimal, ink, listing, ordinal, plural
from bot.kit.canvas import BODY, HEADER, LARGE, MARGIN, SMALL, WIDTH, Canvas, Point
from bot.kit.table import Name
from engines.core import Fact
from engines.scamming_horse_race.model import Chips, Track
from engines.scamming_horse_race.race import HORSES, ROUNDS, TRACK, Race

SILKS = (ink.RED, ink.SKY, ink.YELLOW, ink.GREEN, ink.PINK, ink.ORANGE, ink.WHITE, ink.VIOLET)
LANE, RULER, START, SPACE = 100, 48, 56, 34
CHIPS_AT, PAYS_AT = 856, WIDTH - MARGIN - 12
TURF, ZONE = ink.TURF, ink.WINE


def draw_token(canvas: Canvas, centre: Point, horse: int, radius: float = 27) -> None:
    canvas.disc(centre, radius, SILKS[horse - 1], ink.NIGHT, 3)
    canvas.text((centre[0], centre[1] - 2), str(horse), BODY + 4, ink.NIGHT)


def along(space: float) -> float:
    return START + min(space, TRACK) * SPACE


def draw_turf(canvas: Canvas, y: float, zone_start: int) -> None:
    canvas.box((START - 18, y - 18, along(TRACK), y + 18), TURF, 6)
    if zone_start < TRACK:
        canvas.box((along(zone_start - 0.5), y - 18, along(TRACK), y + 18), ZONE)
    for mark in range(TRACK):
        if mark >= zone_start:
            canvas.line([(along(mark) - 10, y + 16), (along(mark) + 10, y - 16)], ink.RED, 3)
        else:
            canvas.disc((along(mark), y), 3 if mark % 5 else 6, ink.MUTED)
    for square in range(9):
        row, column = divmod(square, 3)
        left, upper = along(TRACK) - 12 + column * 12, y - 18 + row * 12
        canvas.box((left, upper, left + 12, upper + 12), ink.NIGHT if square % 2 else ink.WHITE)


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
        track, top = self.track, HEADER + RULER
        canvas = Canvas(top + LANE * len(HORSES) + 16)
        canvas.heading(self.title, f"{plural(sum(track.totals), 'chip')} bet")
        for space in (0, 5, 10):
            if space < track.zone_start - 1:
                canvas.text((along(space), top - 22), str(space), SMALL, ink.MUTED)
        if track.zone_start < TRACK:
            zone = f"no bets: {track.zone_start}+"
            canvas.text((along(TRACK) + 26, top - 22), zone, SMALL, ink.ORANGE, anchor="rm")
        canvas.text((CHIPS_AT, top - 22), "chips", SMALL, ink.MUTED, anchor="rm")
        canvas.text((PAYS_AT, top - 22), "pays", SMALL, ink.MUTED, anchor="rm")
        for horse in HORSES:
            self._lane(canvas, horse, top + (horse - 1) * LANE)
        return canvas

    def _lane(self, canvas: Canvas, horse: int, top: float) -> None:
        track, y, won = self.track, top + 64, horse in self.order[:2]
        space, odds, colour = track.spaces[horse - 1], self._odds(horse), ink.YELLOW if won else ink.WHITE
        canvas.box((MARGIN, top, WIDTH - MARGIN, top + LANE - 6), ink.PANEL, 12, ink.YELLOW if won else None, 3)
        draw_turf(canvas, y, track.zone_start)
        if moved := track.moved[horse - 1]:
            canvas.line([(along(space - moved), y), (along(space), y)], SILKS[horse - 1], 10)
        draw_token(canvas, (along(space), y), horse)
        name = Name(text=track.names[horse - 1], fallback=f"Horse {horse}")
        canvas.text((START - 18, top + 20), name, SMALL + 4, colour, anchor="lm", fit=440)
        canvas.text(
            (along(TRACK) + 26, top + 20),
            self._remark(horse),
            SMALL + 2,
            colour if self.order else ink.MUTED,
            anchor="rm",
        )
        canvas.text((CHIPS_AT, top + 46), str(track.totals[horse - 1]), BODY, ink.MUTED, anchor="rm", fit=84)
        canvas.text((PAYS_AT, top + 46), f"{float(odds):.2f}" if odds else "–", BODY + 4, colour, anchor="rm", fit=122)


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
        pitch, columns = 80, (640, 730)
        canvas = Canvas(HEADER + 10 + pitch * len(self.lines) + 12)
        canvas.heading("Payouts")
        canvas.text((columns[0] - 40, HEADER / 2 + 8), "chips on", SMALL + 2, ink.MUTED, anchor="rm")
        canvas.text((PAYS_AT, HEADER / 2 + 8), "chips won", SMALL + 2, ink.MUTED, anchor="rm")
        for x, horse in zip(columns, self.winners, strict=True):
            draw_token(canvas, (x, HEADER / 2 + 8), horse)
        for index, line in enumerate(self.lines):
            top, colour = HEADER + 10 + index * pitch, ink.YELLOW if line.place == 1 else ink.WHITE
            y = top + pitch / 2 - 6
            canvas.box((MARGIN, top, WIDTH - MARGIN, top + pitch - 8), ink.PANEL, 12)
            canvas.text((MARGIN + 14, y), ordinal(line.place), BODY + 4, colour, anchor="lm")
            canvas.text((146, y), line.name, BODY + 4, colour, anchor="lm", fit=440)
            for x, horse in zip(columns, self.winners, strict=True):
                canvas.text((x, y), str(line.staked.count(horse)), BODY + 4, ink.MUTED)
            payout = "resigned" if line.resigned else f"{float(line.payout):.2f}"
            canvas.text((PAYS_AT, y), payout, LARGE, colour, anchor="rm", fit=200)
        return canvas


class RacePicture(Picture):
    """Every move, as in the host's file."""

    race: Race

    @property
    def alt(self) -> str:
        rows = (f"horse {horse} moves {' '.join(map(str, self.race.moves[horse - 1]))}" for horse in self.race.order)
        return f"The whole race, winner first: {'; '.join(rows)}."

    def draw(self) -> Canvas:
        pitch, top, race = 72, HEADER + RULER, self.race
        columns = [136 + index * 60 for index in range(ROUNDS)]
        canvas = Canvas(top + pitch * len(HORSES) + 12)
        canvas.heading("The whole race", "spaces moved in each round")
        for round, x in enumerate(columns, start=1):
            canvas.text((x, top - 22), str(round), SMALL, ink.MUTED)
        canvas.text((870, top - 22), "total", SMALL, ink.MUTED)
        for horse, moves in zip(HORSES, race.moves, strict=True):
            y, place = top + (horse - 0.5) * pitch - 3, race.order.index(horse) + 1
            colour = ink.YELLOW if place <= 2 else ink.WHITE
            canvas.box((MARGIN, y - 33, WIDTH - MARGIN, y + 33), ink.PANEL, 12)
            draw_token(canvas, (MARGIN + 38, y), horse)
            for round, x in enumerate(columns):
                canvas.text((x, y - 2), str(moves[round]) if sum(moves[:round]) < TRACK else "–")
            canvas.text((870, y - 2), str(sum(moves)), BODY, ink.MUTED)
            canvas.text((PAYS_AT, y - 2), ordinal(place), BODY + 4, colour, anchor="rm")
        return canvas
