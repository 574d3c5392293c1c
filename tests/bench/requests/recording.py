"""Makes the real bot send each kind of request, and records them."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import discord

from bot.delivery.reply import PATIENCE
from tests.standin import BotProcess, StandIn
from tests.standin.playing import Seating
from tests.support import mazes
from tests.support.rooms import Server
from tests.support.table import Table
from tests.walk.tours import GAMES, walking


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    query: dict
    body: object


async def on_simcord(database, use):
    table = Table(database)
    await table.open()
    try:
        await use(table)
    finally:
        await table.close()
    return [Request(sent.method, sent.path, sent.params, sent.json) for sent in table.env.backend.http_requests]


def touring(name):
    """The walk uses every command, button, menu and form."""

    async def tour(table):
        async with walking(table) as tour:
            await (tour.game(name) if name in GAMES else tour.common())

    return tour


async def mishaps(table):
    """What the walk does not lead to, such as what is sent when something is slow, fails or ends."""
    env, server = table.env, Server(table)
    await mazes.round_one(table)
    # A slow answer is deferred, and then followed up.
    with closing(sqlite3.connect(table.database)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        async with env.at_once():
            await table.ann.actor.slash(table.channel, "submit", move=mazes.SHORT)
            await env.pass_while_busy(PATIENCE + 0.1)
            rival.rollback()
    # A page with a picture takes the place of another.
    await table.ann.submit(mazes.LONG)
    await table.ann.press("Older", on=await table.ann.press("Earlier messages", on=await table.ann.me()))
    # A send that may have got through is looked for in the channel's history, and a restart reads the DMs.
    env.inject_error("POST", f"/channels/{table.channel.id}/messages", status=500, times=1)
    await table.host.slash("host amend", ruling="No talking.")
    await table.wait(seconds=10)
    await table.restart()
    table.channel = table.server.create_text_channel("hunt")
    await table.start("same-number-hunt")
    for member in table.seats:
        await member.submit("ready")
    await table.wait(seconds=30)
    thread = env.backend.create_thread(
        table.channel.id, "room", table.host.id, type=discord.ChannelType.private_thread.value
    )
    for user in (table.host.id, table.ann.id, table.bot.user.id):
        env.backend.add_thread_member(thread.id, user)
    await env.settle()
    await table.host.slash("host link", channel=table.channel.threads[-1], player=table.ann)
    table.channel = table.server.create_text_channel("season")
    await server.furnish(3)
    await table.dev.slash("room watch")
    await table.dev.slash("room watch", stop=True)
    question = await table.host.slash("season cancel")
    await table.host.press(question.buttons[0], on=question)
    question = await table.host.slash("room delete")
    await table.host.press(question.buttons[0], on=question)


async def on_the_stand_in(folder):
    """Logging in, and the commands that run without the bot."""
    requests = []

    def record(call):
        requests.append(Request(call.method, call.route.format(**call.path), dict(call.query), call.body))

    async with StandIn() as stand_in:
        stand_in.before = record
        async with BotProcess(stand_in, folder) as bot:
            await Seating(bot, "winning-streak").start()
            for command in ("invite", "doctor"):
                code, output = await bot.command(command)
                assert code == 0, output
    return requests


async def record(folder: Path, games):
    requests = await on_the_stand_in(folder)
    for number, use in enumerate([mishaps, *map(touring, ["common", *games])]):
        requests += await on_simcord(folder / f"{number}.db", use)
    return requests
