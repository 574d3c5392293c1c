"""The review in words."""

from collections.abc import Sequence

from bot.kit import Post, Table, escape, listing, ordinal
from cogs.endless_horse_race.chart import PencilMarks
from cogs.endless_horse_race.reports import letter
from engines.endless_horse_race.model import PostedClue
from engines.endless_horse_race.review import Chain, Exposure, NoRace, Step

QUOTED_CLUES = 7
"""Any more of a clash are given by their letters alone."""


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
