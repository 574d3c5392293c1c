"""Plays on the real bot, and saves what it has written as this version's folder.

python -m tests.saved.make
"""

import asyncio
import logging
import shutil
import sqlite3
import tomllib
from contextlib import closing
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import discord

from bot.delivery.wire import Origin
from bot.kit.post import MOVE, QUOTED, TAP
from tests.saved.folder import HERE, Folder, describe
from tests.support import custom, mazes, scripts, seasons
from tests.support.autoplay import next_move, skip_to
from tests.support.table import Table
from tests.walk.attempts import Control, Visit

PICTURE = ("dot.gif", bytes.fromhex("47494638396101000100800000000000ffffff2c00000000010001000002024401003b"))
FOR_GARNETS = "scamming-horse-race"
SHORTER = {
    "championship-edition": {"max_rounds": 3},
    "endless-horse-race": {"points_to_win": 2},
    "genius-board": {"hand_size": 3},
    "same-number-hunt": {"points": 2, "max_replacements": 2, "max_wrong": 4},
    "tactical-yutnori": {"max_throws": 12},
    "truth-detector": {"max_turns": 16},
    "mystery-sign": {"max_hints": 4},
    "twelve-janggi": {"max_turns": 20},
}
"""Every release plays these matches to their end."""
PRESSED_ONCE = {"me", "rules", "earlier", "more-time", "options", "tools", "export", "start"}
"""Besides each game's moves and screens, the verbs that are pressed again. The others could spoil a match."""


async def do(member, command, **options):
    answer = await member.slash(command, **options)
    assert "❌" not in answer, answer
    return answer


async def open_in_channel(table):
    return (await table.bot.database.read(lambda store: store.matches.open_in(table.channel.id))).id


async def step(table, id, *, by_host=False):
    """One move, or else the end of a phase. Hardly any time passes, so the other matches' clocks do not run out."""
    seat, move = await table.look(next_move, id)
    if await table.look(lambda match: any(c.deadline.kind == "window" for c in match.referee.clocks.open), id):
        await table.wait(seconds=1.5)
    elif move is None:
        await do(table.host, "host advance")
    elif by_host:
        await do(table.host, "host submit-for", player=table.seats[seat], move=move)
    else:
        await do(table.seats[seat], "submit", move=move)


async def begin(table, game, name):
    table.channel = table.server.create_text_channel(name)
    role = table.bot.panels[game].game.info.roles[0]
    await table.start(game, max(role.least, 2), **SHORTER.get(game, {}))
    id = await open_in_channel(table)
    if game == "custom":
        await do(table.host, "custom tell", players="Ann", message="You are the spy.", file=PICTURE)
        await do(table.host, "custom round", prompt="Draw a horse.", deadline="24h", file=PICTURE)
        await do(table.ann, "submit", move="Here it is.", file=PICTURE)
    return id


async def play_a_little(table, id, steps, **how):
    """It stops short of the end, which random play can reach in a few moves."""
    for _ in range(steps):
        await step(table, id, **how)
        if await table.look(lambda match: match.referee.over, id):
            await table.host.press("Undo", on=await do(table.host, "host undo"))
            return


async def finished_match(table, game):
    """Its log has a line of each kind that a host can add."""
    id, host = await begin(table, game, f"{game}-over"), table.host
    await do(host, "host amend", option="allow_practice", value="on", ruling="Take your time.")
    await host.press("Undo", on=await do(host, "host undo"))
    await do(host, "host view")
    await do(host, "host pause", reason="a break")
    await do(host, "host resume")
    await do(host, "host replace", player=table.ann, substitute=table.pam)
    await skip_to(table, id, lambda *_: False)
    return (await do(host, "match export")).files[0]


async def finished_season(table):
    """One match is played, and the host enters the rest."""
    table.channel = table.server.create_text_channel("season-over")
    await seasons.start_season(table, 4, main_games=f"1 {FOR_GARNETS}", starting_garnets=5)
    await do(table.ann, "garnets give", player=table.bob, amount=2)
    await do(table.host, "match start")
    await skip_to(table, await seasons.open_match(table), lambda *_: False)
    while not (view := await seasons.standing(table)).outcome:
        if view.fixture:
            await seasons.enter(table, *(table.players[seat] for seat in view.fixture.ranked))
        else:
            await do(table.host, "host advance")
    return (await do(table.host, "season export", what="everything")).files[0]


async def season_in_play(table):
    table.channel = table.server.create_text_channel("season")
    staff = table.server.create_role("Staff", permissions=discord.Permissions(manage_channels=True))
    table.env.backend.add_member_role(table.server.id, table.host.id, staff.id)
    await seasons.start_season(table, 5, main_games=f"1 custom, 2 {FOR_GARNETS}", starting_garnets=5)
    await do(table.host, "room setup")
    await do(table.ann, "room alliance", name="den", members="Bob, Cho")
    await do(table.pam, "room watch")
    await do(table.ann, "garnets give", player=table.bob, amount=2)
    await seasons.eliminate(table, table.eve)
    await do(table.host, "episode immunity", players="Cho")
    table.channel, table.seats = table.server.channels["stage"], table.players[:4]
    await do(table.host, "match start")
    id = await open_in_channel(table)
    users = await table.look(lambda match: [sitter.user for sitter in match.table.sitters], id)
    table.seats = sorted(table.seats, key=lambda member: users.index(member.id))
    return id


async def lobby_with_an_upload(table):
    table.channel = table.server.create_text_channel("lobby")
    await table.lobby(mazes.GAME, 2, max_rounds=1)
    await mazes.upload(table, 1)
    await do(table.host, "match fill", players=3, level="random")


async def servers_own_games(table):
    """An uploaded script, and a saved custom game with a checked field."""
    await do(table.host, "design upload", file=("bids.py", scripts.EXAMPLE.encode()), picture=PICTURE)
    editor = await custom.Editor.of(table.host, "Auction")
    await editor.add("Add a sealed round", ["Bid.", "24h", "3"], ("A number in a range", "bid", "1 to 10", "", "", "0"))
    for game in ("highest-unique-bid", "auction"):
        table.channel = table.server.create_text_channel(game)
        await custom.begin(table, game, 3)
        if game == "auction":
            await do(table.host, "custom next")
        await do(table.ann, "submit", move="7")


async def matches_in_play(table, games):
    """Discord fails during the last moves of each, so what those led to is still unsent."""
    playing = []
    for game in [None, *games]:
        id = await (begin(table, game, game) if game else season_in_play(table))
        await play_a_little(table, id, 1 if game == "custom" else 6)
        playing.append((id, table.channel, table.seats, game))
    await lobby_with_an_upload(table)
    await servers_own_games(table)
    table.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    for id, table.channel, table.seats, game in playing:
        if game == "custom":
            await do(table.host, "custom score", changes="Ann +3")
            await do(table.host, "custom tell", players="Bob", message="Look at this.", file=PICTURE)
        else:
            await play_a_little(table, id, 4, by_host=True)
        # Replies still get through, with the buttons of the phase that is open.
        seat, _ = await table.look(next_move, id)
        await do(table.seats[seat or 0], "me")


def posted_controls(table):
    """Newest first, and without the messages' ids, since the messages are not saved."""
    backend = table.env.backend
    messages = sorted((each for channel in backend.messages.values() for each in channel.values()), key=lambda m: -m.id)
    return [control.data for message in messages for control in Control.all_on(backend, message)]


async def working_presses(table, controls):
    """Presses that the reopened bot takes, with who made each."""
    presses, done = [], set()
    for data in controls:
        origin = Origin.read(data["custom_id"])
        own = (origin.verb in (MOVE, TAP) or origin.verb.startswith(".")) and QUOTED not in origin.arg
        if (sort := (own and origin.match, origin.verb)) in done or not (own or origin.verb in PRESSED_ONCE):
            continue
        row, users = await table.look(lambda match: (match.row, list(match.setup.rooms())), origin.match)
        for user in [*users, table.host.id] if row.open or origin.verb == "export" else ():
            if not (await Control(data).send(Visit(table.members[user], table.channels[row.channel]))).refused:
                presses.append({"user": user, "channel": row.channel, "data": data})
                done.add(sort)
                break
    return presses


async def make(folder, scratch):
    table = Table(scratch / "dealer.db")
    await table.open()
    games = sorted(table.bot.panels.keys() - {"season"})
    for game in games:
        folder.write(f"exports/{game}.json", await finished_match(table, game))
    folder.write("exports/season.json", await finished_season(table))
    await matches_in_play(table, games)
    with closing(sqlite3.connect(table.database)) as database:
        database.execute("VACUUM INTO ?", (str(scratch / "saved.db"),))
    folder.write("dealer.db", (scratch / "saved.db").read_bytes())
    folder.write("server.json", describe(table))
    controls = posted_controls(table)
    await table.close()
    table = await folder.reopen(scratch / "reopened.db")
    ids = sorted({control["custom_id"] for control in controls})
    folder.write("controls.json", {"posted": ids, "presses": await working_presses(table, controls)})
    await table.close()


def main():
    version = tomllib.loads((HERE.parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    logging.disable(logging.WARNING)
    # The same seeds each time, so that no match ends early by luck.
    seeds = (f"{number:064x}" for number in count())
    with TemporaryDirectory() as name, patch("secrets.token_hex", lambda size: next(seeds)[-2 * size :]):
        asyncio.run(make(Folder(made := Path(name) / version), Path(name)))
        shutil.rmtree(HERE / version, ignore_errors=True)
        shutil.copytree(made, HERE / version)
    print(f"tests/saved/{version}: {sum(file.stat().st_size for file in (HERE / version).rglob('*.xz')):,} bytes")


if __name__ == "__main__":
    main()
