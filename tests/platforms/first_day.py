"""A new host's day on this platform: `dealer setup`, two matches through two kills each, a backup and a restore."""

import asyncio
from tempfile import TemporaryDirectory

import click

from tests.platforms.match import SCRIPTED, play_through
from tests.standin import BotProcess, StandIn, until
from tests.standin.server import TOKEN


async def first_day(folder):
    async def restart(seating):
        await bot.kill()
        await bot.start()

    async with StandIn() as discord:
        bot = BotProcess(discord, folder, DISCORD_TOKEN="")
        try:
            await bot.start(command="setup", typed=f"n\nwrong.token\n{TOKEN}\nn\ny\n")
            assert "does not accept" in bot.log and "client_id=" in bot.log and TOKEN not in bot.log, bot.log
            click.echo("ok: setup refused a wrong token, stored the right one and started the bot")
            await play_through(bot, restart)
            seating = await play_through(bot, restart, SCRIPTED)
            await until(lambda: list(bot.folder.glob("backups/*.db")), "the daily backup")
            for command in ("health", "doctor", "backup 민수.db"):
                code, output = await bot.command(*command.split())
                assert code == 0, output
            assert output == "민수.db\n", output
        finally:
            await bot.kill()
        lines = seating.lines
        code, output = await bot.command("restore", "민수.db")
        assert code == 0 and seating.lines == lines, output
        click.echo("ok: the daily backup, health, doctor, backup, restore, and UTF-8 in a pipe")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        asyncio.run(first_day(folder))
