"""What the load benchmarks measure: waits, the outbox's lag, memory and CPU. Linux only."""

import asyncio
import gc
import statistics
import time
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path

import click
import psutil

from tests.standin.playing import stored
from tests.standin.world import stamp_of


def p99(values):
    return statistics.quantiles(values, n=100, method="inclusive")[98]


def percentiles(values):
    return f"median {statistics.median(values):,.0f} ms, p99 {p99(values):,.0f} ms, worst {max(values):,.0f} ms"


def waits(presses):
    """A press that was never answered counts as Discord's 3 s."""
    return [(press.first_response - press.sent) * 1000 if press.first_response else 3000 for press in presses]


def said(press):
    return press.answered.result()["content"] if press.answered.done() else ""


def judge(what, figure, most):
    click.echo(f"{what}: {figure:,.2f}, against at most {most:,.3g}: {'met' if figure <= most else 'MISSED'}")


def counted(answers):
    """How many of the stand-in's answers were to requests that count against Discord's allowance."""
    return sum("{token}" not in route and status != 429 for _, route, status, _ in answers)


def outbox_lags(bot, since, until, matches):
    """From each input between those times to Discord's stamp on the messages that it caused.

    One that is still waiting counts as sent now. Edits, and messages that wait on purpose, are left out.
    """
    select = (
        "SELECT DISTINCT match, message, json_extract(log.line, '$.stamp.handled') AS handled "
        "FROM outbox JOIN log USING (match) WHERE number = outbox.line AND handled BETWEEN ? AND ? "
        "AND state IN ('sent', 'waiting') AND NOT not_before AND tag IS NULL"
    )
    now = bot.discord.world.now()
    with stored(bot.database) as store:
        rows = store.letters.sql.execute(select, (since, until))
        return [(stamp_of(message) if message else now) - handled for id, message, handled in rows if id in matches]


@contextmanager
def without_collections():
    """The stand-in keeps every message, and a collection over them would be timed as the bot's delay."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


class Gauge:
    """The bot's memory with its workers, and the cores that each keeps busy, over an `async with` block."""

    def __init__(self, bot):
        self.process, self.peak, self.samples, self.thinking = psutil.Process(bot.process.pid), 0, 0, 0

    async def __aenter__(self):
        self._began, self._used, self._own = time.perf_counter(), self._cpu(), self._harness_cpu()
        self._process_cpu = self._own_cpu()
        self.shared_once = float("nan")
        """The megabytes at the end, with the pages that processes share counted once."""
        self._watching = asyncio.create_task(self._watch())
        return self

    async def __aexit__(self, *_):
        self._watching.cancel()
        self.seconds = time.perf_counter() - self._began
        self.process_cpu = self._own_cpu() - self._process_cpu
        """The seconds that the bot's own process took, without its workers."""
        busy = self._cpu() - self._used
        threads = ", ".join(f"{name} {used / self.seconds:.2f}" for name, used in busy.most_common(6))
        self.cores = f"{busy.total() / self.seconds:.2f} ({threads})"
        with suppress(psutil.NoSuchProcess):
            self.shared_once = (
                sum(each.memory_full_info().pss for each in (self.process, *self.process.children(True))) / 1e6
            )
        self.harness_cores = (self._harness_cpu() - self._own) / self.seconds

    def _harness_cpu(self):
        others = (child for child in psutil.Process().children() if child != self.process)
        return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in others)

    def _cpu(self):
        used = Counter()
        for thread in self.process.threads():
            with suppress(OSError):
                name = Path(f"/proc/{self.process.pid}/task/{thread.id}/comm").read_text().strip()
                used[name] += thread.user_time + thread.system_time
        for worker in self.process.children(True):
            with suppress(psutil.NoSuchProcess):
                used[self._job_of(worker)] += sum(worker.cpu_times()[:2])
        return used

    def _job_of(self, worker):
        return (
            "scripts" if "monty" in worker.name() else "thinking" if worker.nice() > self.process.nice() else "drawing"
        )

    def _own_cpu(self):
        return sum(self.process.cpu_times()[:2])

    async def _watch(self):
        while True:
            with suppress(psutil.NoSuchProcess):
                workers = self.process.children(True)
                # Resident sizes count shared libraries once for each process, so the sum errs high.
                self.peak = max(self.peak, sum(each.memory_info().rss for each in (self.process, *workers)) / 1e6)
                self.thinking += any(
                    worker.status() == psutil.STATUS_RUNNING and self._job_of(worker) == "thinking"
                    for worker in workers
                )
                self.samples += 1
            await asyncio.sleep(0.25)
