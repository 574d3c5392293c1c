"""A player's seven hands with their working, and the final standings."""

from bot.kit import Picture, ink, listing, ordinal, parts, scoreboard
from bot.kit.canvas import BODY, HEADER, HUGE, LARGE, LEFT, RIGHT, SMALL, WIDTH, Canvas, Point
from bot.kit.grid import Grid, around, middle
from bot.kit.parts import LEGEND, PAD
from bot.kit.scoreboard import Rank
from bot.kit.table import Name
from cogs.whims_of_a_goddess.board import FRAME, draw_card, draw_seat
from engines.core import Fact
from engines.whims_of_a_goddess.boards import Hand, Sheet
from engines.whims_of_a_goddess.cards import HAND, Score, score

HANDS = Grid.across(1, HEADER, 156, gap=8)
START, END = LEFT + PAD, RIGHT - PAD


def working(scored: Score) -> str:
    total = f"{scored.numbers} + {scored.type.worth}"
    return (
        " × ".join([f"({total})", *(str(term.worth) for term in scored.multipliers)]) if scored.multipliers else total
    )


def kind(scored: Score) -> str:
    return ", ".join(term.name for term in (scored.type, *scored.multipliers))


def spread(span: tuple[int, int]) -> str:
    return " to ".join(f"{points:,}" for points in dict.fromkeys(span))


class SheetPicture(Picture):
    note: str
    sheet: Sheet
    names: dict[int, Name]

    @property
    def alt(self) -> str:
        total = f" Total {spread(self.sheet.span)}." if self.sheet.whole else ""
        hands = " ".join(map(self._spoken, self.sheet.hands))
        return f"{self.names[self.sheet.seat].text}'s hands, {self.note}.{total} {hands}"

    def _spoken(self, hand: Hand) -> str:
        source = f"Pentagram {hand.source + 1}" if isinstance(hand.source, int) else hand.source.title()
        cards = " ".join(slot.card.printed if slot.card else "secret" for slot in hand.slots) or "no cards"
        if not hand.whole:
            return f"{source}: {cards}, unfinished."
        how = f"{kind(score(hand.cards))}, {working(score(hand.cards))} = " if hand.cards else ""
        return f"{source}: {cards}, {how}{spread(hand.span)}{', counted twice' * (hand.weight > 1)}."

    def draw(self) -> Canvas:
        bottom = HANDS.bottom(len(self.sheet.hands))
        canvas = FRAME.canvas(bottom + 68, self.names[self.sheet.seat], self.note)
        for index, hand in enumerate(self.sheet.hands):
            parts.plate(canvas, box := HANDS.nth(index))
            self._cards(canvas, hand, box[1])
            self._caption(canvas, hand, box[1])
        canvas.text((START, bottom + 44), "(numbers + type) × multipliers", SMALL, ink.MUTED, anchor="lm")
        if self.sheet.whole:
            canvas.text((END, bottom + 44), f"Total {spread(self.sheet.span)}", HUGE, ink.YELLOW, anchor="rm", fit=480)
        return canvas

    @staticmethod
    def _cards(canvas: Canvas, hand: Hand, top: float) -> None:
        places = Grid(START, top + 58, len(hand.slots) + HAND, 100, 64, 8)
        for place, slot in enumerate(sorted(hand.slots, key=lambda slot: (slot.card is None, slot.card))):
            draw_card(canvas, places.nth(place), slot.card, BODY, secret=slot.secret)
            canvas.text((places.centre(place, 0)[0], top + 138), slot.face, SMALL, ink.FAINT)
        for place in range(len(hand.slots), HAND):
            parts.slot(canvas, places.nth(place))

    def _caption(self, canvas: Canvas, hand: Hand, top: float) -> None:
        if isinstance(hand.source, int):
            draw_seat(canvas, (START + 20, top + 30), hand.source, 20)
            used = 52 + canvas.text((START + 52, top + 30), self.names[hand.source], BODY, anchor="lm", fit=260)
        else:
            used = canvas.text((START, top + 30), hand.source.title(), BODY, anchor="lm")
        if hand.weight > 1:
            used += 16 + parts.chip(canvas, (START + used + 16, top + 30), "counts twice", ink.VIOLET, "l")
        remark = "send two to alpha and beta" if len(hand.slots) > HAND + 1 else ""
        if hand.whole:
            counted = "–".join(f"{points * hand.weight:,}" for points in dict.fromkeys(hand.span))
            canvas.text((END, top + 122), counted, LARGE, anchor="rm", fit=360)
            remark = kind(score(hand.cards)) if hand.cards else "depends on a secret"
        if hand.cards:
            reckoning = f"{working(score(hand.cards))} = {spread(hand.span)}"
            canvas.text((END, top + 72), reckoning, SMALL, ink.MUTED, anchor="rm", fit=385)
        canvas.text((END, top + 30), remark, SMALL, anchor="rm", fit=END - START - used - 24)


class Place(Fact):
    seat: int
    name: Name
    total: int
    remark: str


class StandingsPicture(Picture):
    places: tuple[Place, ...]
    blessed: bool

    @property
    def _blessing(self) -> str:
        return "The goddess earns the Archangel's Blessing" if self.blessed else "The goddess earns no Blessing"

    @property
    def alt(self) -> str:
        places = (
            f"{ordinal(number)} {place.name.text} with {place.total:,}{f' ({place.remark})' if place.remark else ''}"
            for number, place in enumerate(self.places, start=1)
        )
        return f"Final scores: {listing(places)}. {self._blessing}."

    def draw(self) -> Canvas:
        grid, best = scoreboard.rows(height=108), max(1, *(place.total for place in self.places))
        bottom = grid.bottom(len(self.places))
        canvas = FRAME.canvas(bottom + LEGEND + 56, "Final scores")
        lines = [
            Rank(number, place.name, f"{place.total:,}", place.remark, won=number == 1)
            for number, place in enumerate(self.places, start=1)
        ]
        scoreboard.ranking(canvas, grid, lines)

        def half(at: Point) -> None:
            canvas.box(around(at, 4, 26), ink.WHITE)

        for index, place in enumerate(self.places):
            half(middle(scoreboard.bar(canvas, grid.nth(index), place.total / best, ink.of_seat(place.seat))))
        parts.legend(canvas, bottom, {"half the highest total": half}, 8)
        canvas.text((WIDTH / 2, bottom + LEGEND + 34), self._blessing, BODY, ink.YELLOW if self.blessed else ink.WHITE)
        return canvas
