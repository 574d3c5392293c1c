"""Events in words and pictures."""

from collections.abc import Mapping
from dataclasses import replace
from typing import assert_never

from bot.kit import QUOTED, Post, Table, buttons, phrases, plural
from cogs.championship_edition.board import MazePicture, ScoreLine, ScoresPicture
from cogs.championship_edition.pieces import Ghost
from engines.championship_edition import model
from engines.championship_edition.maze import Maze, square_name
from engines.championship_edition.model import Figures, Happening, Peek
from engines.championship_edition.notation import format_path
from engines.championship_edition.runs import CAUGHT_PENALTY, Run, play_run

CHANGE = buttons.change("write", QUOTED)


def report(event: Happening, table: Table) -> Post | None:
    match event:
        case model.PathAccepted():
            post = reading(f"Round {event.round}", "submitted", event.maze, event.moves, event.figures)
            said = phrases.receipt(f"Round {event.round}", post.text, "the round closes", change=CHANGE)
            return replace(said, pictures=post.pictures, quote=post.quote)
        case model.RunPlayed():
            ghosts = legend(event.run, dict.fromkeys(meeting.guest for meeting in event.run.meetings), table)
            picture = MazePicture(
                title=f"Round {event.round}",
                note="your run",
                maze=event.maze,
                moves=event.run.moves,
                ghosts=ghosts,
                figures=event.figures,
            )
            return Post(f"**Round {event.round}: your run.** {run_result(event.run)}", [picture]).with_lines(
                *_meetings(event.run, table)
            )
        case model.RoundMissed():
            return Post(
                f"⌛ **Round {event.round}:** no path from you, which cost {event.penalty} s. {event.time} s left."
            )
        case model.GhostScored():
            did = "was absent" if event.absent else f"met {plural(event.points, 'player')}"
            return Post(f"**Round {event.round}:** your ghost {did}. You have {plural(event.total, 'ghost point')}.")
        case model.RoundClosed():
            out = (
                f"**{table.name(player)}** is out of Time, and leaves with {table.name(guest)}."
                for player, guest in event.out
            )
            return Post(
                f"**Round {event.round} has closed.** Each result is sent in private, and kept under `/me`."
            ).with_lines(*out)
        case model.MazeShown():
            return None
        case model.RoundRecord():
            return _record(event, table)
        case model.PeekAsked():
            return peek_request(event.player, event.round, event.cost, table)
        case model.PeekSent():
            cost = plural(event.cost, "ghost point")
            return Post(f"{table.name(event.guest)} has been asked to pay {cost} to see round {event.round}.")
        case model.PeekDeclined():
            return Post(f"The request to see round {event.round} is off. No ghost points were paid.")
        case model.PeekPaid():
            return Post(f"✅ Paid {_price(event.peek)} to see round {event.peek.round}.")
        case model.PeekShown():
            return peeked(event.round, event.maze)
        case model.PeekRefunded():
            return Post(f"The host has replaced round {event.peek.round}'s maze. Refunded: {_price(event.peek)}.")
        case model.Resigned():
            return phrases.resigned(table, event.seat)
        case model.Revealed():
            return scores(event, table)
    assert_never(event)


def reading(title: str, note: str, maze: Maze, moves: str, figures: Figures | None) -> Post:
    """A legal path as it was read, with what it would do if it met no ghost. A guest has no figures."""
    picture = MazePicture(title=title, note=note, maze=maze, moves=moves, as_ghost=figures is None, figures=figures)
    if figures is None:
        return Post(f"A loop of {plural(len(moves), 'move')}.", [picture], quote=format_path(moves))
    run = play_run(maze, moves, time=figures.time, overflow=figures.overflow)
    text = f"If no ghost stops it: {run_result(run)}"
    if run.out_of_time:
        text += f"\n⚠ You have only {figures.time} s, so it stops after move {len(run.moves)} of {len(moves)}."
    elif run.seconds == figures.time:
        text += "\n⚠ That uses the last of your Time."
    return Post(text, [picture], quote=format_path(moves))


def peeked(round: int, maze: Maze) -> Post:
    return Post(f"**Your peek at round {round}.**", [MazePicture(title=f"Round {round}", note="a peek", maze=maze)])


def peek_request(player: int, round: int, cost: int, table: Table) -> Post:
    text = (
        f"{table.name(player)} asks you to pay {plural(cost, 'ghost point')} so that you both see round {round}'s maze."
    )
    return Post(text, rows=[buttons.accept_or_decline(f"agree {round}", f"decline {round}")])


def _price(peek: Peek) -> str:
    return plural(peek.garnets, "garnet") if peek.garnets else plural(peek.points, "ghost point")


def run_result(run: Run) -> str:
    return f"{run.seconds} s, {plural(run.points, 'point')}, Overflow {run.overflow:,}."


def _meetings(run: Run, table: Table) -> list[str]:
    lines = []
    for meeting in run.meetings:
        ghost = f"{table.name(meeting.guest)}'s ghost at {square_name(meeting.square)}"
        did = f"met {ghost}" if meeting.eaten_for is None else f"ate {ghost} for {plural(meeting.eaten_for, 'point')}"
        lines.append(f"- Move {meeting.move}: {did}.")
    if run.caught:
        lines.append(
            f"**Caught!** That was every ghost, so your path ended there, with {CAUGHT_PENALTY} off your Overflow."
        )
    if run.out_of_time:
        lines.append(f"Your Time ran out after move {len(run.moves)}.")
    return lines or ["You met no ghost."]


def legend(run: Run | None, loops: Mapping[int, str | None], table: Table) -> tuple[Ghost, ...]:
    ghosts = []
    for number, (guest, loop) in enumerate(loops.items(), start=1):
        meetings = [meeting for meeting in (run.meetings if run else ()) if meeting.guest == guest]
        notes = (
            f"{'met' if meeting.eaten_for is None else 'eaten'} on move {meeting.move}" for meeting in meetings[-1:]
        )
        note = next(notes, "not met" if loop else "absent")
        met_at = tuple(meeting.square for meeting in meetings)
        ghosts.append(Ghost(name=table.label(guest), number=number, loop=loop or "", met_at=met_at, note=note))
    return tuple(ghosts)


def _record(record: model.RoundRecord, table: Table) -> Post | None:
    """A round's runs. One in which nobody ran has nothing to reveal."""
    lines, pictures = [f"**Round {record.round}, revealed**"], []
    for player, run in record.runs.items():
        lines.append(f"- {table.name(player)}: {run_result(run) + ' Caught.' * run.caught if run else 'no path.'}")
        if run:
            pictures.append(
                MazePicture(
                    title=f"Round {record.round}",
                    note=table.label(player),
                    maze=record.maze,
                    moves=run.moves,
                    ghosts=legend(run, record.ghosts, table),
                    figures=record.figures[player],
                )
            )
    return Post("\n".join(lines), pictures) if pictures else None


def scores(result: model.Revealed, table: Table) -> Post:
    lines, rows = [], []
    for place, line in enumerate(result.standings, start=1):
        guest = f"{table.name(line.guest)} has {plural(line.ghost_points, 'ghost point')}"
        lines.append(phrases.standing(table, place, line.player, f"{plural(line.score, 'point')}; {guest}"))
        remark = "losing guest" * (line.guest == result.losing_guest)
        names = {"player": table.label(line.player), "guest": table.label(line.guest)}
        rows.append(ScoreLine(**names, score=line.score, ghost_points=line.ghost_points, remark=remark))
    if result.losing_guest is not None:
        barred = "" if result.barred is None else f" So {table.name(result.barred)} cannot win, and ranks second."
        lines.append(f"{table.name(result.losing_guest)} is the losing guest.{barred}")
    picture = ScoresPicture(lines=tuple(rows))
    return phrases.verdict(table, [result.standings[0].player], result.reason, [picture]).with_lines(*lines)
