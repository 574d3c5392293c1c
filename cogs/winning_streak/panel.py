"""Winning Streak in words and buttons."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never, cast

from bot.kit import Button, Panel, Post, Scene, Table, listing, ordinal, phrases, plural
from cogs.winning_streak.board import ChartPicture
from engines.core import Deadline, Event, Outcome, Refusal
from engines.core.options import format_duration
from engines.winning_streak import model
from engines.winning_streak.game import GAME
from engines.winning_streak.model import Bout, Happening, Run, View
from engines.winning_streak.throws import Throw

SHOWN: dict[Throw, str] = {"rock": "✊ Rock", "paper": "✋ Paper", "scissors": "✌️ Scissors"}
THROW = [Button.move(label, throw, "primary") for throw, label in SHOWN.items()]


def _chart(runs: Sequence[Run], note: str, table: Table) -> ChartPicture:
    seats = sorted({seat for run in runs for seat in (run.candidate, *run.order)})
    return ChartPicture(note=note, runs=tuple(runs), names={seat: table.label(seat) for seat in seats})


def _streaks(run: Run, table: Table) -> str:
    lengths = listing(map(str, run.streaks))
    has = f"streaks of {lengths}" if run.streaks[1:] else f"a streak of {lengths}" if run.streaks else "no wins"
    return f"**{table.name(run.candidate)}** has {has}."


def _throws_shown(event: model.ThrowsShown, table: Table) -> Post:
    bout, seats = event.bout, (event.bout.candidate, event.bout.opponent)
    candidate, opponent = (
        f"{table.name(seat)} {SHOWN[throw]}{phrases.BY_DICE * (seat in event.by_dice)}"
        for seat, throw in zip(seats, event.throws, strict=True)
    )
    throws = f"{candidate} against {opponent}."
    if event.won is None:
        return Post(f"{throws} **A draw**: throw again.")
    verdict = f" After {plural(bout.draws + 1, 'draw')}, the dice decide." * (event.throws[0] == event.throws[1])
    result = f"wins**: {event.run.streak} in a row." if event.won else "loses.**"
    return Post(f"{throws}{verdict} **{table.name(bout.candidate)} {result}")


def _result(runs: Sequence[Run], outcome: Outcome, table: Table) -> Post:
    chart = _chart(runs, "the result", table).but(winner=outcome.winners[0])
    post = phrases.verdict(table, outcome.winners, outcome.reason, [chart])
    return post.with_lines(*(_streaks(run, table) for run in runs))


class WinningStreakPanel(Panel[View]):
    game = GAME
    picture_type = ChartPicture

    def announce(self, event: Event, table: Table) -> Post:
        match happening := cast(Happening, event):
            case model.ThrowTaken(throw=throw, against=against):
                return phrases.receipt("Your throw", f"{SHOWN[throw]} against {table.name(against)}.", "both are in")
            case model.ThrowsShown():
                return _throws_shown(happening, table)
            case model.RunFinished(runs=runs):
                text = f"{_streaks(runs[0], table)} Now {table.name(runs[1].candidate)} plays."
                return Post(text, [_chart(runs, "half-way", table)])
            case model.Tied(runs=runs):
                text = "**Every streak is level**, so the order is drawn again for a replay."
                return Post(text, [_chart(runs, "a tie", table)])
            case model.Resigned(seat=seat):
                return phrases.resigned(table, seat)
            case model.Ended(runs=runs, outcome=outcome):
                return _result(runs, outcome, table)
            case _:
                assert_never(happening)

    def prompt(self, scene: Scene[View], deadline: Deadline) -> Post:
        return self._call(scene, scene.view.bout) if scene.view.bout else self._order(scene)

    def private_prompt(self, scene: Scene[View], deadline: Deadline) -> Post | None:
        """At live pace both are watching the channel."""
        return None if deadline.short else self.prompt(scene, deadline)

    @staticmethod
    def _order(scene: Scene[View]) -> Post:
        view, table = scene.view, scene.table
        orders = (
            f"- **{table.name(run.candidate)}** goes {place}, against {table.names(run.order)}"
            for place, run in zip(("first", "second"), view.runs, strict=True)
        )
        heading = f"## {f'Replay {view.replay}: time' if view.replay else 'Time'} to talk"
        return Post(heading, [_chart(view.runs, "the order", table)]).with_lines(
            "Each candidate plays rock-paper-scissors against every opponent, in this order. "
            "The longest run of wins takes the match.",
            *orders,
            "There is nothing to send yet. Make your deals now: nobody has to keep one.",
        )

    @staticmethod
    def _call(scene: Scene[View], bout: Bout) -> Post:
        view, table = scene.view, scene.table
        run = next(run for run in view.runs if run.candidate == bout.candidate)
        facts = [
            f"Bout {bout.number} of {2 * len(run.order)}",
            *[f"{ordinal(bout.draws + 1)} throw"] * bool(bout.draws),
            *[f"{table.name(bout.candidate)} has won {run.streak} in a row"] * bool(run.streak),
        ]
        if len(set(view.allowed.values())) > 1:
            facts += [f"{table.name(seat)} has {format_duration(time)}" for seat, time in view.allowed.items()]
        text = f"## {table.name(bout.candidate)} against {table.name(bout.opponent)}\n{' · '.join(facts)}"
        return Post(f"{text}\nEach throw is secret until both are in.", rows=[THROW], how=phrases.how_to("rock"))

    def status(self, scene: Scene[View]) -> Post:
        view, table, bout = scene.view, scene.table, scene.view.bout
        if view.outcome:
            return _result(view.runs, view.outcome, table)
        if bout is None:
            return self._order(scene)
        chart = _chart(view.runs, f"bout {bout.number}", table).but(throwing=bout.candidate)
        post = replace(self._call(scene, bout), pictures=[chart])
        thrown = (
            phrases.submitted(SHOWN[throw]) if seat == view.seat else f"{table.name(seat)} has thrown {SHOWN[throw]}."
            for seat, throw in view.throws.items()
        )
        return (post if view.seat in view.allowed else post.without_controls()).with_lines(*thrown)

    def refused(self, scene: Scene[View], refusal: Refusal, text: str) -> Post:
        view = scene.view
        if view.seat is None or view.seat not in view.allowed:
            return Post(str(refusal))
        throw = view.throws.get(view.seat)
        stands = phrases.still_counts("throw", throw and SHOWN[throw])
        return Post(f"{refusal}\n{stands}", rows=[THROW])


PANEL = WinningStreakPanel()
