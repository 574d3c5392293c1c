"""A run beside the best path for the same seconds."""

from bot.kit import Post, Table, plural
from cogs.championship_edition.board import MazePicture
from cogs.championship_edition.reports import legend, run_result
from engines.championship_edition.notation import format_path
from engines.championship_edition.review import RUNS_SHOWN, Comparison, NoRuns
from engines.championship_edition.runs import Run

LONGEST_SHOWN = 900


def explain(finding: Comparison | NoRuns, table: Table) -> Post:
    if isinstance(finding, NoRuns):
        return Post("The match ended before any path was played, so there is no run to look back on.")
    played, best = finding.played, finding.best
    lines = [f"**Round {finding.round}: {table.name(finding.player)}'s run**", f"- Played: {_summary(played)}"]
    pictures = [_picture(finding, played, "played", table)]
    if best == played:
        lines.append(f"No path was found that scores more in {played.seconds} s against the same ghosts.")
    else:
        path = format_path(best.moves)
        lines += [
            f"- Best: {_summary(best)}",
            f"That is **{plural(best.points - played.points, 'point')} more** in no more Time, "
            "knowing where the ghosts would go.",
            f"`{path}`" if len(path) <= LONGEST_SHOWN else "",
        ]
        pictures.append(_picture(finding, best, "best", table))
    shown = f"-# Each player's {RUNS_SHOWN} costliest runs are shown."
    lines.append(shown if played.caught else f"{shown} A path that gets caught is not counted as better.")
    return Post("\n".join(filter(None, lines)), pictures)


def _summary(run: Run) -> str:
    eaten = sum(meeting.eaten_for is not None for meeting in run.meetings)
    ate = f" It eats {plural(eaten, 'ghost')}." if eaten else ""
    return run_result(run) + ate + " It is caught." * run.caught + " Time runs out on the way." * run.out_of_time


def _picture(finding: Comparison, run: Run, which: str, table: Table) -> MazePicture:
    return MazePicture(
        title=f"Round {finding.round}, {which}",
        note=f"{plural(run.points, 'point')} in {run.seconds} s",
        maze=finding.maze,
        moves=run.moves,
        ghosts=legend(run, finding.ghosts, table),
    )
