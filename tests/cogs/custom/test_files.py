import asyncio
import hashlib
import json
import sqlite3
from contextlib import closing

import discord
import pytest

from bot.cli.erasure import erase_server

MB = 2**20
DRAWING = ("ann_cat.png", b"\x89PNG\x00\xffa cat")


async def dm(member, text, *files):
    user = member.actor.user
    sent = await user.send_dm(text, attachments=member.table.env.backend.store_attachments(user.dm_channel.id, files))
    return "\n".join(message.content for message in member.dms.messages if message.id > sent.id)


def stored(table):
    with closing(sqlite3.connect(table.database)) as sql:
        return sorted(data for (data,) in sql.execute("SELECT data FROM files"))


def names(seen):
    return [file.filename for message in seen.messages for file in message.attachments]


@pytest.fixture
async def drawing(table):
    await table.start("custom", 3)
    await table.host.slash("custom round", prompt="Draw.")
    return table


async def test_files_come_by_form_command_and_dm_and_outlive_discords_links(drawing):
    table = drawing
    assert "ann\\_cat.png (11 bytes)" in await table.ann.fill(await table.ann.press("Submit"), "", [DRAWING])
    assert "✅" in await table.bob.slash("submit", move="My dog", file=("dog.txt", b"a dog"))
    assert "✅" in await dm(table.cho, "me", ("a.bin", b"one"), ("b.bin", b"two"))
    table.env.backend.cdn._blobs.clear()
    await table.restart()
    everything = [DRAWING[1], b"a dog", b"one", b"two"]
    assert (await table.host.slash("custom read")).files == everything
    await table.host.slash("custom close")
    assert table.host.dms.files == everything and table.posts.files == []
    await table.host.slash("custom reveal")
    assert table.posts.files == everything
    assert [message.content.split("**")[1] for message in table.posts.messages[-3:]] == ["Ann", "Bob", "Cho"]

    await table.host.slash("custom finish", ranking="rest")
    await table.host.press("Yes, end the match")
    export = json.dumps(await table.export())
    assert hashlib.sha256(DRAWING[1]).hexdigest() in export and "a cat" not in export
    assert stored(table) == sorted(everything)
    erase_server(table.database, table.server.id)
    assert stored(table) == []


async def test_an_anonymous_file_loses_its_name(drawing):
    await dm(drawing.ann, "", DRAWING)
    await drawing.host.slash("custom close")
    await drawing.host.slash("custom reveal", anonymous=True)
    assert names(drawing.posts) == ["entry-1-1.png"] and "cat" not in drawing.posts


async def test_a_file_sent_while_dealer_was_away_counts(drawing):
    await drawing.restart(hours=1, meanwhile=lambda: dm(drawing.ann, "", DRAWING))
    assert "Round 1: submitted" in drawing.ann.dms and stored(drawing) == [DRAWING[1]]


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ([("big", bytes(4 * MB)), ("bigger", bytes(4 * MB + 1))], "the most is 8 MB"),
        ([(f"{number}.txt", b"x") for number in range(5)], "the most is 4"),
        ([DRAWING, ("blank.txt", b"")], "`blank.txt` is empty"),
    ],
    ids=["large", "many", "empty"],
)
async def test_files_beyond_the_limits_change_nothing(drawing, files, reason):
    await drawing.ann.submit("first")
    assert reason in await dm(drawing.ann, "second", *files)
    assert "> first" in await drawing.ann.me() and stored(drawing) == []


async def test_each_seat_has_its_own_allowance(drawing, monkeypatch):
    monkeypatch.setattr("bot.matches.attachments.ALLOWANCE", 10)
    assert "✅" in await dm(drawing.ann, "", ("a", b"123456"))
    assert "✅" in await dm(drawing.ann, "the same again", ("b", b"123456"))
    assert "files that you can send in one match. Your earlier" in await dm(drawing.ann, "", ("c", b"78901"))
    assert "✅" in await dm(drawing.bob, "", ("c", b"78901"))


async def test_a_file_that_discord_has_lost_is_refused(drawing):
    async with drawing.env.delayed():
        await dm(drawing.ann, "", DRAWING)
        drawing.env.backend.cdn._blobs.clear()
    assert "would not hand over `ann_cat.png`" in drawing.ann.dms


async def test_a_round_waits_for_a_file_that_was_sent_in_time(table, monkeypatch):
    async def slowly(attachment):
        await asyncio.sleep(20)
        return await read(attachment)

    read = discord.Attachment.read
    monkeypatch.setattr(discord.Attachment, "read", slowly)
    await table.start("custom", 3)
    await table.host.slash("custom round", prompt="Draw.", deadline="1 min")
    await table.wait(seconds=55)
    await dm(table.ann, "", DRAWING)
    await table.wait(seconds=15)
    await dm(table.bob, "", ("late.txt", b"late"))
    await table.wait(seconds=7)
    assert "✅" in table.ann.dms and table.host.dms.files == [DRAWING[1]]
    await table.wait(seconds=20)
    assert "❌" in table.bob.dms and stored(table) == [DRAWING[1]]


async def test_a_refused_move_keeps_no_file(table):
    await table.start("custom", 2)
    assert "No round is open" in await table.ann.slash("submit", move="Early", file=DRAWING)
    assert "no seat" in await table.cho.slash("submit", move="Hello", file=DRAWING)
    assert stored(table) == []


async def test_a_host_sends_files_with_a_prompt_and_in_private(table):
    await table.start("custom", 2)
    table.bob.close_dms()
    await table.host.slash("custom tell", players="everyone", message="Your map.", file=("map.txt", b"map"))
    assert table.ann.dms.files == [b"map"]
    assert (await table.bob.press("Earlier messages", on=await table.bob.me())).files == [b"map"]
    opened = await table.host.press("Sealed round", on=await table.host.slash("custom console"))
    await table.host.fill(opened, "", "", "", "Solve this.", [("puzzle.txt", b"puzzle")])
    assert table.prompt.files == table.posts.files == [b"puzzle"]


async def test_other_games_take_no_files(table):
    await table.start("duel")
    assert "takes no files" in await table.ann.slash("submit", move="2", file=DRAWING)
    assert "makes it 2" in await dm(table.ann, "2", DRAWING)
    await table.start("custom", 2, where=(other := table.server.create_text_channel("other")))
    await table.host.slash("custom round", prompt="Draw.", where=other)
    assert "did not count. Send a file with `/submit`" in await dm(table.ann, "2", DRAWING)
    assert stored(table) == []
