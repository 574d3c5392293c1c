"""The review in words, and its picture of the pencil marks."""

from collections.abc import Sequence

from bot.kit import Picture, Post, Table, escape, listing, ordinal, plural
from bot.kit import canvas as ink
from bot.kit.canvas import BODY, HEADER, MARGIN, SMALL, WIDTH, Canvas
from cogs.endless_horse_race.board import draw_cloth
from cogs.endless_horse_race.reports import letter
from engines.endless_horse_race.model import PostedClue
from engines.endless_horse_race.review import Chain, Exposure, NoRace, Step

QUOTED_CLUES = 7
"""Any more of a clash are given by their letters alone."""
_ROW, _LABELS = 60, 84


def explain(finding: Chain | Exposure | NoRace, table: Table) -> Post:
    if isinstance(finding, NoRace):
        return Post("The match ended before any clues were posted, so there is no puzzle to go through.")
    return _chain(finding) if isinstance(finding, Chain) else _exposure(finding, table)


def _chain(chain: Chain) -> Post:
    end, finish = len(chain.steps), ", ".join(map(str, chain.order))
    lines = [f"{number}. {_step(step)}" for number, step in enumerate(chain.steps[chain.start :], chain.start + 1)]
    if end == chain.total:
        stuck = (
            "Dealer can read no more from the host's own words."
            if chain.own_words
            else "The rest takes trial and error."
        )
        lines.append(f"{'' if chain.proved else f'{stuck} '}The finish, from first to last: {finish}.")
    if not chain.steps:
        return Post(f"### Round {chain.round}").with_lines(*lines)
    marks = PencilMarks(
        round=chain.round,
        size=len(chain.order),
        struck=tuple(step.struck for step in chain.steps),
        settled=tuple(cell for step in chain.steps for cell in step.settled),
        start=chain.start,
    )
    steps = f"step {end}" if end == chain.start + 1 else f"steps {chain.start + 1} to {end}"
    return Post(f"### Round {chain.round}: {steps} of {chain.total}", [marks]).with_lines(*lines)


def _step(step: Step) -> str:
    horses, places = listing(map(str, step.horses)), listing(map(ordinal, step.places))
    if step.clue:
        reason = _clue(step.clue)
    elif step.way == "grouping":
        reason = f"Horses {horses} fill {places} between them."
    else:
        reason = f"Suppose Horse {horses} is {places}: the clues then clash."
    settled = ", ".join(f"{horse} is {ordinal(place)}" for horse, place in step.settled)
    return f"{reason} → {f'**{settled}**' if settled else f'{len(step.struck)} crossed off'}"


def _clue(clue: PostedClue) -> str:
    return f"**{letter(clue.index)}.** {escape(clue.text)}"


def _letters(clues: Sequence[PostedClue], last: str = "and") -> str:
    return listing((letter(clue.index) for clue in clues), last)


def _exposure(found: Exposure, table: Table) -> Post:
    post = Post(f"### Round {found.round}: {table.name(found.seat)}'s fake\n> {_clue(found.fake)}")
    if found.verdict == "unread":
        return post.with_lines("It is in words that Dealer cannot read, so Dealer cannot say what exposed it.")
    if found.verdict == "true":
        return post.with_lines("It happened to be true, so it could only help, and nothing exposed it.")
    if not found.clash:
        return post.with_lines("It is false of the finish.")
    quoted, rest = found.clash[:QUOTED_CLUES], found.clash[QUOTED_CLUES:]
    return post.with_lines(
        f"It cannot hold together with {'this real clue' if len(found.clash) == 1 else 'these real clues'}:",
        *(f"- {_clue(clue)}" for clue in quoted),
        f"- and {_letters(rest)}" if rest else "",
        f"In the chain of deductions, it breaks after step {found.step}." if found.step else "",
        f"Leaving out {_letters(found.suspects, 'or')} instead also gives exactly one order, so the clues alone could "
        "not show which was the fake."
        if found.suspects
        else "No other clue, left out, gives exactly one order: that gave it away." * bool(found.proved),
    )


class PencilMarks(Picture):
    """A row for each horse and a column for each place. A cell has the number of the step that crossed it off."""

    round: int
    size: int
    struck: tuple[tuple[tuple[int, int], ...], ...]
    settled: tuple[tuple[int, int], ...]
    start: int
    """The steps before this index are dimmed."""

    @property
    def alt(self) -> str:
        known = "; ".join(f"horse {horse} is {ordinal(place)}" for horse, place in sorted(self.settled))
        after = f"A grid of horses and places for round {self.round}, after {plural(len(self.struck), 'step')}"
        return f"{after}: {known or 'no horse has its place yet'}."

    def draw(self) -> Canvas:
        top, left = HEADER + 50, MARGIN + _LABELS
        width, numbers = (WIDTH - MARGIN - left) / self.size, range(1, self.size + 1)
        canvas = Canvas(top + self.size * _ROW + 64)
        canvas.heading(f"Round {self.round}: pencil marks", f"after step {len(self.struck)}")
        steps = {cell: number for number, cells in enumerate(self.struck, 1) for cell in cells}
        for place in numbers:
            label = ordinal(place) if self.size <= 12 else str(place)
            canvas.text((left + (place - 0.5) * width, top - 26), label, SMALL, ink.MUTED)
        for horse in numbers:
            y = top + (horse - 0.5) * _ROW
            draw_cloth(canvas, (MARGIN + 34, y), horse)
            for place in numbers:
                x, step = left + (place - 0.5) * width, steps.get((horse, place))
                if step:
                    fill, text, colour = ink.PANEL, str(step), ink.WHITE if step > self.start else "#6d76a8"
                elif (horse, place) in self.settled:
                    fill, text, colour = ink.YELLOW, "★", ink.NIGHT
                else:
                    fill, text, colour = ink.BLUE, "?", ink.WHITE
                canvas.box((x - width / 2 + 2, y - _ROW / 2 + 2, x + width / 2 - 2, y + _ROW / 2 - 2), fill, 8)
                canvas.text((x, y - 2), text, BODY - 2, colour)
        key = "★ its place · ? still open · a number: the step that crossed it off"
        canvas.text((WIDTH / 2, canvas.height - 32), key, SMALL + 2, ink.MUTED)
        return canvas
