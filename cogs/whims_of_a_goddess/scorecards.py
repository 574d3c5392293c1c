"""A player's seven hands with their working, and the final standings."""

from bot.kit import Picture, ink, listing, ordinal
from bot.kit.canvas import BODY, HEADER, LARGE, MARGIN, SMALL, WIDTH, Canvas
from bot.kit.table import Name
from cogs.whims_of_a_goddess.board import draw_card, draw_seat
from engines.core import Fact
from engines.whims_of_a_goddess.boards import Hand, Sheet
from engines.whims_of_a_goddess.cards import HAND, Score, score

ROW = 172
LEFT, RIGHT = MARGIN + 22, WIDTH - MARGIN - 22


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
        bottom = HEADER + 6 + len(self.sheet.hands) * ROW
        canvas = Canvas(bottom + 96)
        canvas.heading(self.names[self.sheet.seat], self.note)
        for index, hand in enumerate(self.sheet.hands):
            top = HEADER + 6 + index * ROW
            canvas.box((MARGIN, top, WIDTH - MARGIN, top + ROW - 10), ink.PANEL, 16)
            self._cards(canvas, hand, top)
            self._caption(canvas, hand, top)
        canvas.text((LEFT, bottom + 42), "(numbers + type) × multipliers", SMALL + 2, ink.MUTED, anchor="lm")
        if self.sheet.whole:
            canvas.text((RIGHT, bottom + 38), f"Total {spread(self.sheet.span)}", 54, ink.YELLOW, anchor="rm", fit=480)
        return canvas

    @staticmethod
    def _cards(canvas: Canvas, hand: Hand, top: float) -> None:
        for place, slot in enumerate(sorted(hand.slots, key=lambda slot: (slot.card is None, slot.card))):
            x = LEFT + 50 + place * 110
            draw_card(canvas, (x, top + 94), slot.card, 42, secret=slot.secret)
            canvas.text((x, top + 142), slot.face, SMALL, ink.MUTED)
        for place in range(len(hand.slots), HAND):
            x = LEFT + 50 + place * 110
            canvas.box((x - 50, top + 62, x + 50, top + 126), None, 10, ink.LINE, 3)

    def _caption(self, canvas: Canvas, hand: Hand, top: float) -> None:
        if isinstance(hand.source, int):
            draw_seat(canvas, (LEFT + 20, top + 32), hand.source, 22)
            used = 52 + canvas.text((LEFT + 52, top + 30), self.names[hand.source], BODY, anchor="lm", fit=260)
        else:
            used = canvas.text((LEFT, top + 30), hand.source.title(), BODY, anchor="lm")
        if hand.weight > 1:
            used += 16 + canvas.text((LEFT + used + 16, top + 32), "counts twice", SMALL, ink.YELLOW, anchor="lm")
        remark = "send two to alpha and beta" if len(hand.slots) > HAND + 1 else ""
        if hand.whole:
            counted = "–".join(f"{points * hand.weight:,}" for points in dict.fromkeys(hand.span))
            colour = ink.YELLOW if hand.weight > 1 else ink.WHITE
            canvas.text((RIGHT, top + 126), counted, LARGE, colour, anchor="rm", fit=360)
            remark = kind(score(hand.cards)) if hand.cards else "depends on a secret"
        if hand.cards:
            reckoning = f"{working(score(hand.cards))} = {spread(hand.span)}"
            canvas.text((RIGHT, top + 78), reckoning, SMALL + 4, ink.MUTED, anchor="rm", fit=385)
        canvas.text((RIGHT, top + 32), remark, SMALL + 4, anchor="rm", fit=RIGHT - LEFT - used - 24)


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
        bottom = HEADER + 6 + len(self.places) * 128
        canvas = Canvas(bottom + 124)
        canvas.heading("Final scores", "The Whims of a Goddess")
        best, start = max(place.total for place in self.places), LEFT + 112
        for index, place in enumerate(self.places):
            top, colour = HEADER + 6 + index * 128, ink.WHITE if index else ink.YELLOW
            canvas.box((MARGIN, top, WIDTH - MARGIN, top + 118), ink.PANEL, 16)
            canvas.text((LEFT + 40, top + 56), ordinal(index + 1), LARGE, colour)
            used = canvas.text((RIGHT, top + 40), f"{place.total:,}", LARGE, colour, anchor="rm")
            used += canvas.text((RIGHT - used - 20, top + 44), place.remark, SMALL + 2, ink.MUTED, anchor="rm")
            canvas.text((start, top + 40), place.name, LARGE, colour, anchor="lm", fit=RIGHT - start - used - 44)
            end = start + (RIGHT - start) * place.total / best
            canvas.box((start, top + 84, end, top + 100), ink.SEATS[place.seat], 6)
            canvas.line([((start + RIGHT) / 2, top + 76), ((start + RIGHT) / 2, top + 108)], ink.WHITE, 5)
        canvas.text((WIDTH / 2, bottom + 28), "The white mark is half the highest total", SMALL + 2, ink.MUTED)
        canvas.text((WIDTH / 2, bottom + 78), self._blessing, BODY + 4, ink.YELLOW if self.blessed else ink.WHITE)
        return canvas
