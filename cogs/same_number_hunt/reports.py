"""Events in words. These posts last, so none but a Peek's holds a tile's back."""

from collections.abc import Sequence

from bot.kit import Post, Table, phrases, plural
from bot.kit.buzzer import announce_buzz
from bot.kit.items import announce_item
from cogs.same_number_hunt.board import ScorePicture
from engines.core import Outcome
from engines.core.parts.buzzer import Buzzed
from engines.same_number_hunt.model import (
    SEATS,
    Answered,
    BacksShown,
    Ended,
    Happening,
    ItemsSetAside,
    Peeked,
    Replaced,
    TimedOut,
)


def report(event: Happening, table: Table) -> Post | None:
    match event:
        case ItemsSetAside():
            return Post(f"The `{event.variant}` variant has no items, so those that were dealt are set aside.")
        case BacksShown():
            return None
        case Buzzed():
            return announce_buzz(event, table)
        case Answered():
            said = f"{table.name(event.seat)} says **{' '.join(event.letters)}** for {event.target}"
            if not event.points:
                return Post(f"🚫 {said}: wrong.")
            return Post(f"✅ {said}: right, for {plural(event.points, 'point')}! {phrases.score(table, event.scores)}")
        case TimedOut():
            return phrases.out_of_time(table, event.seat)
        case Peeked():
            return Post(peeked(event.letter, event.back))
        case Replaced():
            why = f"After {plural(event.wrong, 'wrong answer')}" if event.wrong else "With no buzz"
            warning = f" The match ends if that happens to the next {event.left}." if event.left else ""
            return Post(f"{why}, the target {event.target} is dropped.{warning}")
        case Ended():
            return result(event.outcome, event.scores, table)
    return announce_item(event, table)


def peeked(letter: str, back: str) -> str:
    return f"👁 Your Peek: **{letter}** is **{back}**."


def result(outcome: Outcome, scores: Sequence[int], table: Table) -> Post:
    (winner,) = outcome.winners
    picture = ScorePicture(names=tuple(map(table.label, SEATS)), scores=tuple(scores), winner=winner)
    return phrases.verdict(table, [winner], outcome.reason, [picture]).with_lines(phrases.score(table, scores))
