"""The shop, a player's cards, a deck in play and the finished expressions."""

from collections import Counter
from collections.abc import Sequence
from math import ceil

from bot.kit import Picture, decimal, exact, ink, ordinal, plural
from bot.kit.canvas import BODY, HEADER, LARGE, MARGIN, SMALL, WIDTH, Box, Canvas
from bot.kit.table import Name
from engines.core import Fact
from engines.open_pass.cards import DECK, PASSES, SLOTS, Back, Card, Cards, CardTable, format_cards
from engines.open_pass.expression import work_out
from engines.open_pass.model import RunView

ACROSS, GAP, TALL, SHORT, CAPTION = 10, 8, 122, 76, 56
PITCH = (WIDTH - 2 * MARGIN + GAP) / ACROSS
PAINT = {
    "black": (ink.WELL, ink.WHITE),
    "red": (ink.CRIMSON, ink.WHITE),
    "blue": (ink.BLUE, ink.WHITE),
    "green": (ink.GREEN, ink.NIGHT),
    "yellow": (ink.YELLOW, ink.NIGHT),
    "white": (ink.MUTED, ink.NIGHT),
}
"""Each back's colour, and the colour that is legible on it. Its name is written on every card too."""


def _place(index: int, top: float, height: int = TALL) -> Box:
    row, column = divmod(index, ACROSS)
    left, top = MARGIN + column * PITCH, top + row * (height + GAP + 4)
    return left, top, left + PITCH - GAP, top + height


def _height(cards: int, height: int = TALL) -> int:
    return ceil(cards / ACROSS) * (height + GAP + 4)


def _caption(canvas: Canvas, top: float, words: str, note: str = "") -> float:
    canvas.text((MARGIN, top + 26), words, BODY, anchor="lm", fit=460)
    canvas.text((WIDTH - MARGIN, top + 28), note, SMALL + 4, ink.MUTED, anchor="rm")
    return top + CAPTION


def _face(canvas: Canvas, box: Box, card: Card, label: str | None = None) -> None:
    left, top, right, bottom = box
    (paint, legible), middle = PAINT[card.colour], (left + right) / 2
    band = 12 if label == "" else 36
    canvas.box(box, paint, 10, ink.MUTED)
    canvas.box((left + 3, top + 3, right - 3, bottom - band), ink.WHITE, 8)
    canvas.text((middle, (top + bottom - band) / 2 - 2), card.face, 58, ink.NIGHT)
    canvas.text((middle, bottom - 21), card.colour if label is None else label, SMALL, legible)
    if card.marked:
        canvas.polygon([(left + 6, top + 7), (left + 28, top + 7), (left + 17, top + 27)], ink.RED)


def _back(canvas: Canvas, box: Box, back: Back) -> None:
    left, top, right, bottom = box
    (paint, legible), x, y = PAINT[back.colour], (left + right) / 2, top + 46
    canvas.box(box, paint, 10, ink.MUTED)
    if back.marked:
        canvas.polygon([(x - 30, y - 26), (x + 30, y - 26), (x, y + 30)], legible)
    else:
        canvas.polygon([(x, y - 26), (x + 19, y), (x, y + 26), (x - 19, y)], None, legible, 3)
    canvas.text((x, bottom - 21), back.colour, SMALL, legible)


def _blank(canvas: Canvas, box: Box, words: str = "", size: int = SMALL) -> None:
    canvas.box(box, ink.PANEL, 10, ink.LINE)
    canvas.text(((box[0] + box[2]) / 2, (box[1] + box[3]) / 2 - 2), words, size, ink.MUTED)


def _ring(canvas: Canvas, box: Box) -> None:
    canvas.box((box[0] - 6, box[1] - 6, box[2] + 6, box[3] + 6), None, 15, ink.YELLOW, 6)


def name_back(back: Back) -> str:
    return back.colour + " upside down" * back.marked


class ShopPicture(Picture):
    table: CardTable

    @property
    def alt(self) -> str:
        sets = (f"{each.name}, {plural(each.price, 'garnet')}: {format_cards(each.cards)}" for each in self.table.sets)
        return f"The sets. {'. '.join(sets)}."

    def draw(self) -> Canvas:
        sets = self.table.sets
        canvas = Canvas(HEADER + sum(CAPTION + _height(len(each.cards), SHORT) + 8 for each in sets) + 8)
        canvas.heading("The shop", "Open, Pass")
        top: float = HEADER
        for each in sets:
            price = plural(each.price, "garnet") if each.price else "free to all"
            top = _caption(canvas, top, f"{each.name.capitalize()} set", f"{each.cards[0].colour} backs · {price}")
            for index, card in enumerate(each.cards):
                _face(canvas, _place(index, top, SHORT), card, "")
            top += _height(len(each.cards), SHORT) + 8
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
        piles, pile_height = Counter(self.spare), TALL + 30
        deck_height = 0 if self.deck is None else _height(DECK) + CAPTION * bool(piles)
        canvas = Canvas(HEADER + 4 + deck_height + _height(len(piles), pile_height) + 12)
        top: float = HEADER + 4
        if self.deck is None:
            canvas.heading(self.title, plural(len(self.spare), "card"))
        else:
            canvas.heading(self.title, f"{len(self.deck)} of {DECK}")
            for index in range(DECK):
                if index < len(self.deck):
                    _face(canvas, _place(index, top), self.deck[index])
                else:
                    _blank(canvas, _place(index, top))
            top += _height(DECK)
            if piles:
                top = _caption(canvas, top, "Left out", plural(len(self.spare), "card"))
        for index, (card, count) in enumerate(piles.items()):
            left, upper, right, lower = _place(index, top, pile_height)
            _face(canvas, (left, upper, right, upper + TALL), card)
            canvas.text(((left + right) / 2, lower - 14), f"({count})" if count > 1 else "", SMALL + 2, ink.YELLOW)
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
        run, dealt = self.run, len(self.run.opened)
        canvas = Canvas(HEADER + 10 + _height(DECK) + 10 + CAPTION + 6 + TALL + MARGIN)
        canvas.heading(f"Card {dealt + 1}", f"{plural(PASSES - run.opened.count(False), 'pass', 'passes')} left")
        for index, back in enumerate(run.backs):
            box = _place(index, HEADER + 10)
            if index < dealt:
                _blank(canvas, box, "open" if run.opened[index] else "pass")
            else:
                _back(canvas, box, back)
        _ring(canvas, _place(dealt, HEADER + 10))
        top = _caption(canvas, HEADER + 20 + _height(DECK), "Your slots", "← filled from the right") + 6
        empty = SLOTS - len(run.slots)
        for index in range(empty):
            _blank(canvas, _place(index, top), "?" * (index == empty - 1), 58)
        for index, card in enumerate(run.slots, start=empty):
            _face(canvas, _place(index, top), card)
        _ring(canvas, _place(empty - 1, top))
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
        heights = [218 if line.slots else 84 for line in self.lines]
        canvas = Canvas(HEADER + sum(heights) + 4)
        canvas.heading(self.title, "struck-out cards do not count" if self.lines[0].slots else "")
        for index, line in enumerate(self.lines):
            _expression(canvas, HEADER + sum(heights[:index]), line)
        return canvas


def _expression(canvas: Canvas, top: float, line: Expression) -> None:
    working, colour = work_out(line.faces), ink.YELLOW if line.place == 1 else ink.WHITE
    canvas.line([(MARGIN, top), (WIDTH - MARGIN, top)], ink.LINE)
    if line.place:
        canvas.text((MARGIN, top + 36), ordinal(line.place), LARGE, colour, anchor="lm")
    canvas.text((MARGIN + 120 * bool(line.place), top + 36), line.name, LARGE, colour, anchor="lm", fit=540)
    value = decimal(working.value) if line.slots else line.remark
    canvas.text((WIDTH - MARGIN, top + 36), value, LARGE, colour, anchor="rm", fit=300)
    for index, card in enumerate(line.slots):
        left, upper, right, lower = box = _place(index, top + 74, SHORT)
        if index in working.kept:
            _face(canvas, box, card.upright, "")
        else:
            _blank(canvas, box, card.face, LARGE)
            canvas.line([(left + 8, lower - 8), (right - 8, upper + 8)], ink.RED, 3)
    if line.slots:
        total = str(working.value).replace("-", "−")
        written = f"{' '.join(working.expression) or 'nothing left'} = {total}"
        canvas.text((MARGIN, top + 180), written, BODY + 4, anchor="lm", fit=WIDTH - 2 * MARGIN)
