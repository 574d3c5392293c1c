"""Nothing here may depend on wording, or on which move a random player picks: a later release may change both."""

import json
import logging
import sqlite3
from contextlib import closing

import discord
import pytest

from bot.delivery.wire import Origin
from bot.matches.service import tape_of
from bot.sandbox import sandbox
from engines.core.registry import installed_games
from engines.core.running.export import read_export
from engines.core.running.series import verify_all
from tests.saved.folder import Folder
from tests.support.autoplay import next_move, skip_to
from tests.walk.attempts import Control, Visit

every_release = pytest.mark.parametrize("folder", Folder.all(), ids=lambda folder: folder.path.name)


def test_there_is_saved_data():
    assert Folder.all(), "python -m tests.saved.make writes it"


def check_export(data):
    export = read_export(data.decode())
    verify_all(export, installed_games())
    assert export.outcome


@pytest.mark.slow
@every_release
def test_saved_exports_verify(folder):
    assert len(folder.exports) >= 13
    for name in folder.exports:
        check_export(folder.read(name))


@pytest.fixture
async def simcord_env(folder, tmp_path, caplog):
    table = await folder.reopen(tmp_path / "dealer.db")
    table.env.table = table
    assert [record.getMessage() for record in caplog.get_records("setup") if record.levelno >= logging.ERROR] == []
    yield table.env
    await table.close()
    table.env.raise_errors()


@pytest.fixture
def saved(folder, tmp_path):
    """Asks the database as it was saved, in the schema that it had then."""
    (file := tmp_path / "as-saved.db").write_bytes(folder.read("dealer.db"))
    with closing(sqlite3.connect(file)) as database:
        yield lambda query, *values: database.execute(query, values).fetchall()


async def do(member, command, where, **options):
    answer = await member.slash(command, where=where, **options)
    assert "❌" not in answer, (command, where, answer)
    return answer


async def check_unsent_letters(table, saved):
    """Prompts are left out, since a restart replaces them."""
    await table.wait(seconds=4)
    pictures = 0
    for id, letter in saved("SELECT id, letter FROM outbox WHERE state = 'waiting' AND prompt IS NULL AND tag IS NULL"):
        envelope, letter = await table.bot.database.read(lambda store, id=id: store.letters.get(id)), json.loads(letter)
        if envelope.removes is None:
            channel = table.env.backend.dm_channels[envelope.target] if envelope.direct else envelope.target
            sent = table.env.backend.get_message(channel, envelope.message)
            # Plain words may share the message of a letter that has pictures.
            attached = len(letter.get("pictures", ())) + len(letter.get("files", ()))
            assert letter["text"].splitlines()[-1] in sent.content and attached in (0, len(sent.attachments))
            pictures += len(letter.get("pictures", ()))
    assert pictures


def check_rooms(table, folder, saved):
    """The saved rooms are kept, and each submissions room is shut to all players but one."""
    backend = table.env.backend
    assert backend.get_guild(table.server.id).channel_ids == [channel["id"] for channel in folder.server["channels"]]
    rooms = saved("SELECT user, room FROM seats JOIN matches ON id = match WHERE game = 'season' AND open AND room")
    for owner, room in rooms:
        granted = {user: backend.compute_permissions(table.server.id, user, room) for user, _ in rooms}
        assert [user for user, value in granted.items() if discord.Permissions(value).view_channel] == [owner]
    assert rooms


async def check_buttons(table, controls):
    for origin in map(Origin.read, controls["posted"]):
        if origin.verb not in table.bot.responder.verbs:
            screens = await table.look(lambda match: {f".{name}" for name in match.panel.screens}, origin.match)
            assert origin.verb in screens, origin
    for press in controls["presses"]:
        visit = Visit(table.members[press["user"]], table.channels[press["channel"]])
        assert not (answer := await Control(press["data"]).send(visit)).refused, (press, answer)


async def check_views(table, id, channel):
    users = await table.look(lambda match: list(match.setup.rooms()), id)
    seen = [await do(table.host, "match status", channel, match=id), await do(table.members[users[0]], "me", channel)]
    for image in (image for answer in seen for image in answer.images):
        image.load()


async def undo_a_saved_step(table, id, channel, saved_lines):
    while True:
        line, _ = await table.look(lambda match: match.past.last_step(), id)
        question = await do(table.host, "host undo", channel, match=id)
        assert "❌" not in await table.host.press(question.buttons[0], on=question)
        assert await table.look(lambda match, line=line: (match.past.last_step() or [-1])[0] < line, id)
        if line < saved_lines:
            return


def learn_tape(match):
    """The bot would do this at a script's next step, but `skip_to` tries moves before that."""
    if match.started and match.game.script:
        sandbox().learn(tape_of(match.store, match.id))


async def move(table, id, channel):
    def choose(match):
        seat, text = next_move(match)
        return match.referee.position.lines, text and match.setup.occupant(seat).user, text

    lines, user, text = await table.look(choose, id)
    if user in table.members:
        await do(table.members[user], "submit", channel, move=text)
        assert await table.look(lambda match: match.referee.position.lines, id) > lines


@every_release
@pytest.mark.slow
async def test_the_saved_database_opens_and_every_match_plays_on(table, folder, saved):
    await check_unsent_letters(table, saved)
    check_rooms(table, folder, saved)
    matches = saved(
        "SELECT id, channel, game, season, (SELECT count(*) FROM steps WHERE match = id), "
        "(SELECT count(*) FROM log WHERE match = id) FROM matches WHERE status IN ('lobby', 'running') ORDER BY id DESC"
    )
    assert len({game for _, _, game, *_ in matches}) >= 13
    for id, channel, *_ in matches:
        await check_views(table, id, table.channels[channel])
    await check_buttons(table, json.loads(folder.read("controls.json")))
    for id, channel, game, season, steps, lines in matches:
        channel = table.channels[channel]
        if game != "season":
            if steps:
                await undo_a_saved_step(table, id, channel, lines)
            await table.look(learn_tape, id)
            for _ in range(2):
                await skip_to(table, id, lambda _, input: input.kind == "play")
                await move(table, id, channel)
        await skip_to(table, id, lambda *_: False)
        # A season's export holds its matches.
        if season is None:
            check_export((await do(table.host, "match export", channel, match=id)).files[0])
