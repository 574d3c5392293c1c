"""How many passwords each answer left, and where another lie would have left more."""

from collections.abc import Iterator, Sequence

from engines.core import Fact
from engines.core.running.reviews import Finding, Moment
from engines.truth_detector.grammar import printed_question
from engines.truth_detector.judge import EVERY_PASSWORD, PASSWORDS
from engines.truth_detector.model import SEATS, Entry, Exchange, Guessed, Match, Miss
from engines.truth_detector.notebook import narrowed, safest_lies

PAGE = 1600
"""The characters that one finding's entries may take, counting `LINE` for the words around each."""
LINE = 70


class BetterLie(Fact):
    answer: str
    left: int


class Narrowing(Fact):
    entry: Entry
    left: int
    better: BetterLie | None = None


class Overview(Finding):
    left: tuple[tuple[int, ...], ...]
    """By seat, the passwords that it had yet to try: at the start, and after each of its turns."""
    guesser: int | None
    """Who guessed right."""


class Hunt(Finding):
    """A run of one player's turns."""

    asker: int
    password: str
    before: int
    steps: tuple[Narrowing, ...]


def review(moments: Sequence[Moment[Match]]) -> Sequence[Finding]:
    match = moments[-1].after
    hunts = [list(_narrowings(match, seat)) for seat in SEATS]
    guesses = (told.event for moment in moments for told in moment.events if isinstance(told.event, Guessed))
    overview = Overview(
        proved=all(map(_counted, match.log)),
        left=tuple((PASSWORDS, *(step.left for step in hunt)) for hunt in hunts),
        guesser=next((guess.seat for guess in guesses if guess.right), None),
    )
    return [overview, *(page for seat in SEATS for page in _pages(match, seat, hunts[seat]))]


def _counted(entry: Entry) -> bool:
    """A free question's answer is not, so after one the true count may be lower."""
    return isinstance(entry, Miss) or entry.question.form != "free"


def _narrowings(match: Match, asker: int) -> Iterator[Narrowing]:
    possible = EVERY_PASSWORD
    for entry in (entry for entry in match.log if entry.asker == asker):
        before, possible, better = possible, narrowed(possible, entry), None
        if isinstance(entry, Exchange) and _counted(entry):
            question = printed_question(entry.question.text)
            (lie, *_), left = safest_lies(question, match.passwords.entries[1 - asker], before)
            if left > possible.bit_count():
                better = BetterLie(answer=str(lie) if question.kind == "number" else "yes" if lie else "no", left=left)
        yield Narrowing(entry=entry, left=possible.bit_count(), better=better)


def _pages(match: Match, asker: int, steps: Sequence[Narrowing]) -> Iterator[Hunt]:
    start = 0
    while start < len(steps):
        end = start + 1
        while end < len(steps) and sum(map(_length, steps[start : end + 1])) <= PAGE:
            end += 1
        yield Hunt(
            proved=all(_counted(step.entry) for step in steps[:end]),
            asker=asker,
            password=match.passwords.entries[1 - asker],
            before=steps[start - 1].left if start else PASSWORDS,
            steps=tuple(steps[start:end]),
        )
        start = end


def _length(step: Narrowing) -> int:
    """What a player typed counts twice, as it may all need escaping."""
    if isinstance(entry := step.entry, Miss):
        return LINE
    question = len(entry.question.text) * (1 if _counted(entry) else 2)
    return question + 2 * len(entry.answer or "") + LINE * (2 if step.better else 1)
