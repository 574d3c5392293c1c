"""A health check and Prometheus's metrics, on this machine's loopback address alone."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CollectorRegistry, Histogram, Metric, ProcessCollector
from prometheus_client.aiohttp import make_aiohttp_handler
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from bot.base.workers import FOR_PLAY, FOR_READERS
from bot.client import Dealer
from bot.delivery import drawing
from engines.core import Refusal

LOOPBACK = "127.0.0.1"
TICK = 0.1


class _Readings(Collector):
    def __init__(self, bot: Dealer) -> None:
        self._bot = bot

    def collect(self) -> Iterator[Metric]:
        bot, pace, traffic = self._bot, self._bot.pace, self._bot.traffic
        yield GaugeMetricFamily("dealer_up", "Whether Dealer hears Discord and can save", bot.is_hosting())
        if not bot.is_ready():
            return
        due = bot.outbox.waiting_since
        lengths = {
            "inputs": traffic.inputs,
            "writer": bot.database.waiting,
            "long_reads": bot.database.long_reads.waiting,
            "computers": FOR_PLAY.queue.waiting,
            "reviews": FOR_READERS.queue.waiting,
            "scripts": bot.matches.scripts.waiting,
            "drawing": drawing.WORKERS.queue.waiting + bot.outbox.drawing.waiting,
            "outbox": len(due),
            "requests": pace.queue.waiting,
        }
        queues = GaugeMetricFamily("dealer_queue_length", "What is waiting in each queue", labels=["queue"])
        for name, length in lengths.items():
            queues.add_metric([name], length)
        yield queues
        lag = time.monotonic() - min(due.values()) if due else 0
        yield GaugeMetricFamily("dealer_outbox_lag_seconds", "The longest that a place has had messages waiting", lag)
        yield GaugeMetricFamily("dealer_allowance_used_ratio", "The share of Discord's allowance in use", pace.in_use)
        yield GaugeMetricFamily("dealer_strained", "Whether new lobbies and practice are refused", traffic.strained)
        yield GaugeMetricFamily("dealer_busy", "Whether inputs are turned away and clocks held", traffic.busy)
        yield CounterMetricFamily("dealer_requests", "Requests that count against the allowance", pace.requests)
        yield CounterMetricFamily("dealer_rate_limited", "Requests refused for passing the allowance", pace.refusals)
        yield CounterMetricFamily("dealer_turned_away", "Inputs refused because Dealer was busy", traffic.refusals)


async def _watch_loop(lags: Histogram) -> None:
    while True:
        due = time.monotonic() + TICK
        await asyncio.sleep(TICK)
        lags.observe(max(0, time.monotonic() - due))


@asynccontextmanager
async def serving(bot: Dealer, port: int) -> AsyncIterator[None]:
    async def health(_: web.Request) -> web.Response:
        if not bot.is_hosting():
            return web.Response(status=503, text="Dealer cannot hear Discord or cannot save\n")
        return web.Response(text="busy\n" if bot.traffic.strained else "ok\n")

    registry, app = CollectorRegistry(), web.Application()
    registry.register(_Readings(bot))
    ProcessCollector(registry=registry)
    lags = Histogram("dealer_loop_lag_seconds", "How late the event loop comes to a timer", registry=registry)
    app.router.add_get("/health", health)
    app.router.add_get("/metrics", make_aiohttp_handler(registry))
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    watching = asyncio.create_task(_watch_loop(lags))
    try:
        try:
            await web.TCPSite(runner, LOOPBACK, port).start()
        except OSError as error:
            raise Refusal(f"DEALER_METRICS_PORT is {port}, and Dealer cannot listen there: {error.strerror}.") from None
        yield
    finally:
        watching.cancel()
        await runner.cleanup()
