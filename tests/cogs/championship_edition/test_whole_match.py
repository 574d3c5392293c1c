import copy
import json

import pytest
from click.testing import CliRunner

from bot.cli import dealer
from engines.core import Dice
from engines.core.running.log import Line

GAME = "championship-edition"


def verify(export, tmp_path):
    (tmp_path / "export.json").write_text(json.dumps(export, indent=1, sort_keys=True))
    result = CliRunner().invoke(dealer, ["verify", str(tmp_path / "export.json"), "--json"])
    assert json.loads(result.stdout)["verified"] == (result.exit_code == 0)
    return result


def rehashed(export):
    previous = export["seed_hash"]
    for line in export["log"]:
        previous = line["hash"] = Line.model_validate(line).chained(previous).hash
    return export | {"last_hash": previous}


async def path_for(table, member):
    view = await table.view(member)
    moves = (table.bot.panels[GAME].game.random_move(view, 0, dice) for dice in map(Dice, map(str, range(99))))
    return next(move for move in moves if not move.startswith("peek"))


async def everyone_submits(table, players, guests):
    for player in players:
        assert "submitted" in await player.submit(await path_for(table, player))
    for guest in guests:
        receipt = await guest.dm(await path_for(table, guest))
        assert "submitted" in receipt and len(receipt.images) == 1


@pytest.mark.slow
async def test_four_pairs_play_from_the_lobby_to_the_reveal(table, tmp_path):
    host, players = table.host, [table.ann, table.bob, table.cho, table.dev]
    guests = [table.eve, table.fay, table.gus, table.hal]
    ann, bob, cho, dev = players
    await host.slash("match create", game="Championship Edition 2")
    await host.slash("match options", name="time", value="170")
    await host.slash("match options", name="power_rounds", value="3")
    for player, guest, name in zip(players, guests, ["Ann", "Bob", "Cho", "Dev"], strict=True):
        await player.press("Join")
        assert f"{name}'s guest" in await guest.choose(f"{name}'s guest")
    cho.close_dms()
    await host.press("Host: start")
    assert "Pregame" in table.prompt and "No maze is up yet" in await ann.submit("R")

    # Round 1: closed DMs, and a restart with half of the paths in.
    await table.wait(hours=24, seconds=1)
    assert "## Round 1" in table.prompt and len(ann.dms.images) == 1
    assert f"<@{cho.id}>, Dealer cannot DM you" in table.posts
    assert "Time **170 s**" in await cho.press("My view")
    await everyone_submits(table, players[:2], guests[:2])
    await table.restart(hours=1)
    assert "Submitted" in await ann.me()
    await everyone_submits(table, players[2:], guests[2:])
    assert "## Round 1" in table.prompt, "a daily round waits for its deadline"
    await table.wait(hours=23, seconds=1)
    assert "Round 1: your run" in ann.dms and "Round 1:** your ghost met" in table.eve.dms

    # Round 2: Dev sends nothing, and Ivy takes over from Bob after he has submitted.
    await everyone_submits(table, [ann, bob, cho], guests)
    before = {player: (await table.view(player)).me for player in (bob, dev)}
    await host.slash("host replace", player=bob, substitute=table.ivy)
    assert (await table.view(table.ivy)).me == before[bob]
    assert "no seat" in await bob.submit("R") and "Submitted" not in await bob.me()
    players[1] = table.ivy
    await table.wait(hours=24, seconds=1)
    assert "nothing from you yet for Round 2" in dev.dms and "cost 60 s" in dev.dms
    assert (await table.view(dev)).me.figures.time == before[dev].figures.time - 60
    assert "Round 2: your run" in table.ivy.dms and "Round 2: your run" not in bob.dms

    # The host takes that close back, and Dev submits after all.
    third_maze = (await table.view(ann)).maze
    question = await host.slash("host undo")
    assert "to Round 2 with a full clock" in question and "Already out" in question
    await host.press("Undo", on=question)
    assert "Correction" in table.posts and "Correction" in dev.dms and "## Round 2" in table.prompt
    assert (await table.view(dev)).me.figures == before[dev].figures
    await everyone_submits(table, [dev], [])
    await host.slash("host advance")
    assert (await table.view(ann)).maze == third_maze, "an undo does not reroll the dice"
    assert "power pellet" in table.prompt

    while "## Closing round" not in table.prompt:
        active = [member for member in players + guests if (await table.view(member)).me.active]
        await everyone_submits(table, [m for m in players if m in active], [m for m in guests if m in active])
        await table.wait(hours=24, seconds=1)
    assert table.posts.text.count("is out of Time") == 4
    assert "revealed**" not in table.posts and "❌" in await ann.slash("match export")
    await table.wait(hours=24, seconds=1)

    export = await table.export()
    events = [logged["event"] for line in export["log"] for logged in line["events"]]
    winner = export["seats"][export["outcome"]["winners"][0]]
    assert f"## 🏆 {winner} wins" in table.posts
    assert export["seed"] in table.posts and export["seed_hash"] in table.posts and export["last_hash"] in table.posts
    undone_runs = 3
    runs = sum(event["$"] == "RunPlayed" for event in events) - undone_runs
    assert sum(len(post.attachments) for post in table.posts.messages if "revealed**" in post.content) == runs
    assert verify(export, tmp_path).exit_code == 0
    assert verify(rehashed(copy.deepcopy(export)), tmp_path).exit_code == 0

    moved = copy.deepcopy(export)
    action = next(line["input"]["action"] for line in moved["log"] if line["input"]["kind"] == "play")
    action["moves"] += {"U": "DU", "D": "UD", "L": "RL", "R": "LR"}[action["moves"][-1]]
    assert verify(moved, tmp_path).exit_code == 1

    scored = copy.deepcopy(export)
    scored["log"][-1]["events"][0]["event"]["standings"][0]["score"] += 1
    refused = verify(rehashed(scored), tmp_path)
    assert refused.exit_code == 1 and "does not agree with the replay in its events" in refused.stderr
