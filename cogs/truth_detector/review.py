"""The review in words."""

from bot.kit import Post, Table, plural
from cogs.truth_detector.chart import NarrowingChart
from cogs.truth_detector.reports import logged
from engines.truth_detector.model import SEATS
from engines.truth_detector.review import Hunt, Narrowing, Overview

_UNCOUNTED = "Of a free question only the penalty is counted, so there may have been fewer."


def explain(finding: Overview | Hunt, table: Table) -> Post:
    post = _overview(finding, table) if isinstance(finding, Overview) else _hunt(finding, table)
    return post if finding.proved else post.with_lines(_UNCOUNTED)


def _overview(finding: Overview, table: Table) -> Post:
    lines = [
        f"{table.name(seat)} had {plural(left[-1], 'password')} left to try after {plural(len(left) - 1, 'turn')}"
        + (", and then guessed right." if seat == finding.guesser else ".")
        for seat, left in enumerate(finding.left)
    ]
    chart = NarrowingChart(players=tuple(map(table.label, SEATS)), left=finding.left, guesser=finding.guesser)
    return Post("### The passwords left", [chart]).with_lines(*lines)


def _hunt(finding: Hunt, table: Table) -> Post:
    title = f"### {table.name(finding.asker)}'s hunt for {finding.password}"
    return Post(f"{title}\nFrom {plural(finding.before, 'password')}:").with_lines(*map(_step, finding.steps))


def _step(step: Narrowing) -> str:
    better = f" The best lie, {step.better.answer}, leaves {step.better.left:,}." if step.better else ""
    return f"{logged(step.entry)} → **{step.left:,}** left.{better}"
