import socket

import aiohttp
import psutil
from prometheus_client.parser import text_string_to_metric_families

from tests.standin import BotProcess, until
from tests.standin.playing import Seating, latest


def listening(bot):
    connections = psutil.Process(bot.process.pid).net_connections()
    return [tuple(each.laddr) for each in connections if each.status == psutil.CONN_LISTEN]


async def test_nothing_listens_unless_asked_to(bot):
    assert listening(bot) == []


async def test_health_and_metrics_are_served_on_loopback(discord, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        bot = BotProcess(discord, tmp_path, DEALER_METRICS_PORT=str(port))
        code, said = await bot.command("run")
        assert code == 1 and f"DEALER_METRICS_PORT is {port}, and Dealer cannot listen there" in said
    async with bot, aiohttp.ClientSession(f"http://127.0.0.1:{port}") as client:

        async def readings():
            families = text_string_to_metric_families(await (await client.get("/metrics")).text())
            return {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}

        seating = await Seating(bot, "tactical-yutnori").start()
        await until(lambda: latest(seating.channel, "Up"))
        await until(lambda: (tmp_path / "dealer.db.alive").exists())
        assert listening(bot) == [("127.0.0.1", port)] and await (await client.get("/health")).text() == "ok\n"
        discord.before = lambda call: (503, {}, {}) if call.route.endswith("/messages") else None
        await seating.hosts("host amend", ruling="This cannot be posted")
        stuck = await readings()
        assert stuck["dealer_queue_length", "outbox"] >= 1 and stuck["dealer_outbox_lag_seconds",] > 0
        assert 0 < stuck["dealer_allowance_used_ratio",] <= stuck["dealer_requests_total",] / 500
        discord.gateway.blocked = True
        discord.gateway.drop(resumable=True)
        await until(lambda: not (tmp_path / "dealer.db.alive").exists())
        assert (await client.get("/health")).status == 503 and (await readings())["dealer_up",] == 0
