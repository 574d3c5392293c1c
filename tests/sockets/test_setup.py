"""`dealer setup`, and `dealer` with no token, through pipes and at a terminal."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager, suppress

import pytest

from tests.standin import BotProcess, until
from tests.standin.playing import Seating
from tests.standin.server import TOKEN

STORE_ONLY = f"n\n{TOKEN}\nn\nn\n"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs a pseudo-terminal and xdg-open")


@pytest.fixture
async def newcomer(discord, tmp_path):
    bot = BotProcess(discord, tmp_path, DISCORD_TOKEN="")
    yield bot
    if bot.process:
        await bot.kill()


async def test_a_token_is_asked_for_until_one_works_and_the_bot_starts(discord, newcomer):
    await newcomer.start(command="setup", typed=f'n\nwrong.token\n\x16\n "Bot {TOKEN}" \nn\n\n')
    assert "✅" in await (await Seating(newcomer, "monorail").open()).hosts("match start")
    await newcomer.kill()
    assert newcomer.log.count("Discord does not accept this token") == 2
    assert f"client_id={discord.world.bot['id']}" in newcomer.log and "The database is" in newcomer.log
    assert TOKEN not in newcomer.log and "wrong.token" not in newcomer.log
    await newcomer.start()
    assert discord.gateway.identifies == 2


async def test_a_refused_token_leaves_the_stored_one_which_the_environment_and_dotenv_beat(newcomer):
    code, output = await newcomer.command("setup", typed=STORE_ONLY, DISCORD_TOKEN="wrong.token")
    assert code == 0 and "Dealer uses that until you remove it" in output and not newcomer.database.exists()
    assert (await newcomer.command("setup", typed="n\nwrong.token\n"))[0] == 1
    runs = await asyncio.gather(newcomer.command("invite"), newcomer.command("invite", DISCORD_TOKEN="wrong.token"))
    assert [code for code, _ in runs] == [0, 1]
    (newcomer.folder / ".env").write_text("DISCORD_TOKEN=wrong.token")
    assert "does not accept this token" in (await newcomer.command("invite"))[1]


async def test_a_folder_that_cannot_be_made_is_named(newcomer):
    (newcomer.folder / "config").touch()
    code, output = await newcomer.command("setup", typed=STORE_ONLY)
    assert code == 1 and "The token cannot be stored in" in output and "Traceback" not in output


@asynccontextmanager
async def terminal(bot, **variables):
    """Runs a bare `dealer`. Gives a function that waits for a question and answers it, and all that was shown."""
    ours, theirs = os.openpty()
    shown = bytearray()

    def read():
        with suppress(OSError):
            shown.extend(os.read(ours, 65536))

    async def answer(question, text):
        await until(lambda: question.encode() in shown.rpartition(b"\n")[2], question)
        os.write(ours, f"{text}\n".encode())

    asyncio.get_running_loop().add_reader(ours, read)
    # In a session of its own, a hidden prompt cannot reach the terminal of whoever runs the tests.
    process = await bot.spawn(variables=variables, stdin=theirs, stdout=theirs, start_new_session=True)
    try:
        yield answer, shown
    finally:
        with suppress(ProcessLookupError):
            process.terminate()
        await process.wait()
        asyncio.get_running_loop().remove_reader(ours)
        os.close(ours)
        os.close(theirs)


@pytest.fixture
def opened(tmp_path, monkeypatch):
    """Puts a program that only takes notes in the browser's place, and gives the addresses sent to it."""
    (opener := tmp_path / "xdg-open").write_text(f'#!/bin/sh\necho "$1" >> "{tmp_path}/opened"\n')
    opener.chmod(0o700)
    (tmp_path / "opened").touch()
    monkeypatch.setenv("PATH", str(tmp_path))
    return lambda: (tmp_path / "opened").read_text().split()


@on_linux
async def test_at_a_terminal_the_token_is_unseen_and_kept_private(discord, newcomer, opened):
    (file := newcomer.folder / "home" / "dealer" / "token").parent.mkdir(parents=True)
    async with terminal(newcomer, DEALER_TOKEN_FILE="", XDG_CONFIG_HOME=str(file.parents[1])) as (answer, shown):
        await answer("Type 1 or 2", "1")
        file.touch(mode=0o644)
        await answer("browser?", "")
        await answer("Token:", TOKEN)
        await answer("browser?", "yes")
        await answer("Start Dealer now?", "")
        await until(lambda: discord.gateway.connected)
    assert b"yes" in shown and TOKEN.encode() not in shown
    assert file.read_text().strip() == TOKEN and file.stat().st_mode & 0o777 == 0o600
    portal, invite = opened()
    assert portal == f"{discord.url}/developers/applications"
    assert invite.startswith(f"{discord.url}/oauth2/authorize?client_id={discord.world.bot['id']}")


@on_linux
async def test_at_a_terminal_enter_opens_the_rehearsal(newcomer, opened):
    async with terminal(newcomer) as (answer, shown):
        await answer("Type 1 or 2", "")
        (page,) = await until(opened)
    assert page.startswith("http://127.0.0.1:") and f"Rehearsal: {page}".encode() in shown
