"""The shop, a player's cards, a deck in play and the finished expressions."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise

from bot.kit import Picture, decimal, exact, ink, ordinal, parts, plural, scoreboard
from bot.kit.canvas import BODY, GAP, HEADER, HUGE, LARGE, LEFT, RIGHT, SMALL, Box, Canvas
from bot.kit.grid import Grid, middle
from bot.kit.parts import LEGEND, PAD, Frame
from bot.kit.scoreboard import Rank
from bot.kit.table import Name
from engines.core import Fact
from engines.open_pass.cards import DECK, PASSES, SLOTS, Back, Card, Cards, CardTable, format_cards
from engines.open_pass.expression import work_out
from engines.open_pass.game import GAME
from engines.open_pass.model import RunView

FRAME = Frame(GAME.info.title, ink.RED)
ACROSS, TALL, SHORT = 10, 124, 80
SECTION = LEGEND + 20
"""From the cards above a caption to those below it."""
PAINT = {
    "black": (ink.CHARCOAL, ink.WHITE),
    "red": (ink.CRIMSON, ink.WHITE),
    "blue": (ink.BLUE, ink.WHITE),
    "green": (ink.GREEN, ink.NIGHT),
    "yellow": (ink.YELLOW, ink.NIGHT),
    "white": (ink.MUTED, ink.NIGHT),
}
"""Each back's colour, and the colour that is legible on it. Its name is written on every card too."""


def _cards(top: float, height: float = TALL) -> Grid:
    return Grid.across(ACROSS, top, height, gap=8)


def _face(canvas: Canvas, box: Box, card: Card, *, named: bool = True) -> None:
    left, top, right, bottom = box
    (paint, legible), band = PAINT[card.colour], 40 if named else 12
    canvas.box(box, paint, 10)
    canvas.box(face := (left, top, right, bottom - band), ink.WHITE, 10)
    canvas.text(middle(face), card.face, HUGE, ink.NIGHT, fit=right - left - 12)
    canvas.text((middle(face)[0], bottom - 22), card.colour * named, SMALL, legible)
    if card.marked:
        canvas.polygon([(left + 5, top + 7), (left + 25, top + 7), (left + 15, top + 25)], ink.CRIMSON)


def _back(canvas: Canvas, box: Box, back: Back) -> None:
    (paint, legible), x, y = PAINT[back.colour], round(middle(box)[0]), box[1] + 46
    canvas.box(box, paint, 10)
    if back.marked:
        canvas.polygon([(x - 30, y - 26), (x + 30, y - 26), (x, y + 30)], legible)
    else:
        canvas.polygon([(x, y - 26), (x + 19, y), (x, y + 26), (x - 19, y)], None, legible, 3)
    canvas.text((x, box[3] - 22), back.colour, SMALL, legible)


def name_back(back: Back) -> str:
    return back.colour + " upside down" * back.marked


class ShopPicture(Picture):
    table: CardTable

    @property
    def alt(self) -> str:
        sets = (f"{each.name}, {plural(each.price, 'garnet')}: {format_cards(each.cards)}" for each in self.table.sets)
        return f"The sets. {'. '.join(sets)}."

    def draw(self) -> Canvas:
        grids, bottom = [], HEADER - 20.0
        for each in self.table.sets:
            grids.append(_cards(bottom + SECTION, SHORT))
            bottom = grids[-1].bottom(len(each.cards))
        canvas = FRAME.canvas(bottom, "The shop")
        for each, grid in zip(self.table.sets, grids, strict=True):
            price = plural(each.price, "garnet") if each.price else "free to all"
            parts.caption(
                canvas,
                grid.top - LEGEND - 4,
                f"{each.name.capitalize()} set",
                f"{each.cards[0].colour} backs · {price}",
            )
            for index, card in enumerate(each.cards):
                _face(canvas, grid.nth(index), card, named=False)
        return canvas


class DeckPicture(Picture):
    """The 20 places of a deck, and the other cards that its player owns."""

    title: str
    deck: Cards | None
    spare: Cards = ()

    @property
    def alt(self) -> str:
        if self.deck is None:
            return f"{self.title}: {format_cards(self.spare)}."
        spare = f" Left out: {format_cards(self.spare)}." if self.spare else ""
        return f"{self.title}: {format_cards(self.deck) or 'no cards yet'}.{spare}"

    def draw(self) -> Canvas:
        piles, deck = Counter(self.spare), _cards(HEADER)
        spare = _cards(HEADER if self.deck is None else deck.bottom(DECK) + SECTION, TALL + 36)
        note = plural(len(self.spare), "card") if self.deck is None else f"{len(self.deck)} of {DECK}"
        canvas = FRAME.canvas(spare.bottom(len(piles)) if piles else deck.bottom(DECK), self.title, note)
        if self.deck is not None:
            for index, card in enumerate(self.deck):
                _face(canvas, deck.nth(index), card)
            for index in range(len(self.deck), DECK):
                parts.slot(canvas, deck.nth(index), str(index + 1))
            if piles:
                parts.caption(canvas, spare.top - LEGEND - 4, "Left out", plural(len(self.spare), "card"))
        for index, (card, count) in enumerate(piles.items()):
            left, top, right, bottom = spare.nth(index)
            _face(canvas, (left, top, right, top + TALL), card)
            canvas.text(((left + right) / 2, bottom - 17), f"({count})" * (count > 1), SMALL, ink.MUTED)
        return canvas


class RunPicture(Picture):
    run: RunView

    @property
    def alt(self) -> str:
        run = self.run
        coming = ", ".join(map(name_back, run.backs[len(run.opened) :]))
        slots = " ".join(["_"] * (SLOTS - len(run.slots)) + [card.face for card in run.slots])
        return f"The backs still to come, next first: {coming}. The slots, from the left: {slots}."

    def draw(self) -> Canvas:
        run, dealt, deck = self.run, len(self.run.opened), _cards(HEADER + 4)
        slots, empty = _cards(deck.bottom(DECK) + SECTION + 4), SLOTS - len(run.slots)
        passes = plural(PASSES - run.opened.count(False), "pass", "passes")
        canvas = FRAME.canvas(slots.bottom(SLOTS), f"Card {dealt + 1}", f"{passes} left")
        for index, back in enumerate(run.backs):
            if index < dealt:
                parts.slot(canvas, deck.nth(index), "open" if run.opened[index] else "pass")
            else:
                _back(canvas, deck.nth(index), back)
        parts.ring(canvas, deck.nth(dealt))
        parts.caption(canvas, slots.top - LEGEND - 8, "Your slots", "← filled from the right")
        for index in range(empty):
            parts.slot(canvas, slots.nth(index), "?" * (index == empty - 1), HUGE)
        for index, card in enumerate(run.slots, start=empty):
            _face(canvas, slots.nth(index), card)
        parts.ring(canvas, slots.nth(empty - 1))
        return canvas


class Expression(Fact):
    name: Name
    slots: Cards
    place: int | None = None
    remark: str = ""
    """Stands for the value where there are no cards."""

    @property
    def faces(self) -> Sequence[str]:
        return [card.face for card in self.slots]


class ExpressionsPicture(Picture):
    title: str
    lines: tuple[Expression, ...]

    @property
    def alt(self) -> str:
        def describe(line: Expression) -> str:
            result = f"{' '.join(line.faces)} makes {exact(work_out(line.faces).value)}" if line.slots else line.remark
            return f"{f'{ordinal(line.place)} ' if line.place else ''}{line.name.text}: {result}."

        return " ".join([f"{self.title}.", *map(describe, self.lines)])

    def draw(self) -> Canvas:
        tops = list(accumulate(((226 if line.slots else 80) + GAP for line in self.lines), initial=HEADER))
        canvas = FRAME.canvas(tops[-1] - GAP, self.title, "struck-out cards do not count" * bool(self.lines[0].slots))
        for line, (top, below) in zip(self.lines, pairwise(tops), strict=True):
            _expression(canvas, (LEFT, top, RIGHT, below - GAP), line)
        return canvas


def _expression(canvas: Canvas, row: Box, line: Expression) -> None:
    working, cards = (
        work_out(line.faces),
        Grid.across(SLOTS, row[1] + 80, SHORT, gap=8, left=LEFT + PAD, right=RIGHT - PAD),
    )
    value = decimal(working.value) if line.slots else line.remark
    scoreboard.rank(canvas, row, Rank(line.place, line.name, value, won=line.place == 1))
    for index, card in enumerate(line.slots):
        left, top, right, bottom = box = cards.nth(index)
        if index in working.kept:
            _face(canvas, box, card.upright, named=False)
        else:
            parts.slot(canvas, box)
            canvas.line([(left + 14, bottom - 12), (right - 14, top + 12)], ink.CRIMSON, 3)
            canvas.text(middle(box), card.face, LARGE, ink.MUTED)
    if line.slots:
        total = str(working.value).replace("-", "−")
        written = f"{' '.join(working.expression) or 'nothing left'} = {total}"
        canvas.text((LEFT + PAD, row[3] - 34), written, BODY, ink.MUTED, anchor="lm", fit=RIGHT - LEFT - 2 * PAD)
