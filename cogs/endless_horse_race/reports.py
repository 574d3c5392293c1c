"""Events in words."""

from collections.abc import Collection, Iterable, Sequence
from string import ascii_uppercase
from typing import assert_never

from bot.kit import QUOTED, Button, Post, Table, buttons, escape, ordinal, phrases, plural
from bot.kit.buzzer import announce_buzz, buzz_button
from bot.kit.post import RULE
from cogs.endless_horse_race.board import FinishPicture, RaceCard
from engines.core.parts.buzzer import Buzzed
from engines.endless_horse_race.model import (
    SEATS,
    CluesShown,
    DraftLapsed,
    FakeDrafted,
    FakesMarked,
    FakesToReword,
    Happening,
    HorsesShown,
    IsReady,
    MatchOver,
    Missed,
    Placed,
    PostedClue,
    Result,
    RoundOver,
    SabotageTaken,
    Stolen,
)


def report(event: Happening, table: Table) -> Post | None:
    match event:
        case IsReady():
            return Post(f"✅ {table.name(event.seat)} is ready.")
        case HorsesShown():
            real = plural(event.real_clues, "real clue")
            text = f"## Round {event.round}: {len(event.names)} horses, {real}\n{roster(event.names)}"
            return Post(text, [RaceCard(round=event.round, names=event.names, note=real)])
        case SabotageTaken():
            reading = f"{sabotage(event.clue)} That leaves you {plural(event.left, 'sabotage')}."
            return phrases.receipt("Sabotage", reading, "the window closes")
        case FakeDrafted():
            odd = "The puzzles that Dealer makes have no clue of this kind, so it may stand out."
            return draft(event.clue).with_lines(odd * event.unusual, what_stands(event.submitted))
        case DraftLapsed():
            return Post(f"⌛ The window closed before you confirmed this fake, so it is left out: {escape(event.clue)}")
        case FakesToReword():
            return rewording(event.fakes)
        case CluesShown():
            return None  # The prompt that follows has them, with the buzzer.
        case FakesMarked():
            lead = "🔎 Nobody has buzzed, so the fakes are marked."
            return Post(
                f"{lead}\n{_fakes(event.fakes, 'There are none: every clue is real.')}",
                rows=[[buzz_button(event.race)]],
            )
        case Buzzed():
            return announce_buzz(event, table)
        case Placed():
            text = f"🏇 Right so far, for **{table.name(event.seat)}**: {placings(event.names, event.placed)}"
            return Post(text, tag=f"round {event.round} run {event.steals}")
        case Missed(horse=None):
            return phrases.out_of_time(table, event.seat, f"and misses {ordinal(event.place)} place")
        case Missed():
            named = f"{event.horse} {escape(event.name)}"
            return Post(f"🚫 **{table.name(event.seat)}** is wrong: {named} is not {ordinal(event.place)}.")
        case Stolen():
            return Post(f"🦹 **{table.name(event.seat)}** steals from {ordinal(event.place)} place, for 2 points.")
        case RoundOver():
            return _round_over(event, table)
        case MatchOver():
            return result(event.result, table)
        case _:
            assert_never(event)


def letter(index: int) -> str:
    """Clues are lettered, because numbers are for horses and places."""
    return (letter(index // 26 - 1) if index >= 26 else "") + ascii_uppercase[index % 26]


def clue_lines(clues: Sequence[str], fakes: Collection[int] = ()) -> list[str]:
    return [
        f"**{letter(index)}.** {f'~~{escape(clue)}~~ (fake)' if index in fakes else escape(clue)}"
        for index, clue in enumerate(clues)
    ]


def horse(names: Sequence[str], number: int) -> str:
    return f"**{number}** {escape(names[number - 1])}"


def roster(names: Sequence[str]) -> str:
    return " · ".join(horse(names, number) for number in range(1, len(names) + 1))


def placings(names: Sequence[str], from_last: Iterable[int]) -> str:
    return " · ".join(f"{ordinal(len(names) - index)} {horse(names, each)}" for index, each in enumerate(from_last))


def sabotage(clue: str) -> str:
    return f"Your fake reads: {escape(clue)}" if clue else "You pass."


def what_stands(submitted: str | None) -> str:
    return phrases.still_counts("choice", None if submitted is None else escape(submitted.rstrip(".")) or "a pass")


def draft(clue: str) -> Post:
    """Confirm sends the sentence that is shown, so an older message never confirms a newer draft."""
    text = "Dealer read your fake as below. **It does not count until you confirm it**, here or by sending `confirm`."
    return Post(text, rows=[[buttons.confirm(QUOTED), buttons.edit("write")]], quote=clue)


def rewording(fakes: Sequence[str]) -> Post:
    row = [
        Button.screen("Reword", "reword", QUOTED, "primary"),
        Button(label="Post as written", verb=RULE, arg="post"),
    ]
    text = "Before the shuffle, you may reword each fake below so that it sounds like your own clues."
    return Post(text, rows=[row], quote="\n".join(fakes))


def result(result: Result, table: Table) -> Post:
    why = {
        "points": "",
        "tiebreak": "the tiebreak settled it",
        "priority": "nobody buzzed in the tiebreak, so priority decides",
        "resignation": f"{table.name(1 - result.winner)} resigned",
    }[result.how]
    return phrases.verdict(table, [result.winner], why).with_lines(phrases.score(table, result.scores))


def _fakes(fakes: Sequence[PostedClue], otherwise: str) -> str:
    return "\n".join(f"Fake **{letter(fake.index)}.** ~~{escape(fake.text)}~~" for fake in fakes) or otherwise


def _round_over(event: RoundOver, table: Table) -> Post:
    who, points = table.names(event.scorers), plural(event.points, "point")
    how = {
        "solved": f"**{who}** got all the way to 1st, and scores {points}.",
        "stopped": f"**{who}** stops and scores {points}.",
        "stopped by default": f"**{who}** made no choice, which is a stop, and scores {points}.",
        "no buzz": f"Nobody buzzed, so both score {points}.",
    }[event.ending]
    picture = FinishPicture(
        title=f"Round {event.round}: the finish",
        names=event.names,
        order=event.order,
        players=tuple(map(table.label, SEATS)),
        scores=event.scores,
    )
    finish = f"The finish, from first to last: {', '.join(map(str, event.order))}."
    return Post(
        f"🏁 {how} {phrases.score(table, event.scores)}\n{finish}\n{_fakes(event.fakes, 'No clue was fake.')}",
        [picture],
    )
