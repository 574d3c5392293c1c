"""Loses the database twice in a match, and plays on from Litestream's replica, by the recipe in the manual."""

import asyncio
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tests.platforms.match import play_through
from tests.standin import BotProcess, StandIn, until
from tests.standin.playing import stored
from tests.standin.process import ROOT


class Litestream:
    def __init__(self, bot, elsewhere):
        self.bot, self.replica, self.probe = bot, elsewhere / "replica", elsewhere / "probe.db"
        page = (ROOT / "docs" / "always-on.md").read_text(encoding="utf-8")
        page = page.replace("/var/lib/dealer", str(bot.folder)).replace("/mnt/other-disk/dealer", str(self.replica))
        settings, self.recipe = re.findall(r"(?s)```(?:yaml|sh)\n(.*?)```", page)
        (config := elsewhere / "litestream.yml").write_text(settings, encoding="utf-8")
        self.environment = os.environ | bot.environment({"LITESTREAM_CONFIG": str(config)})

    def start(self):
        self.process = subprocess.Popen(["litestream", "replicate"], env=self.environment, stdout=subprocess.DEVNULL)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def has_caught_up(self):
        for file in self.probe.parent.glob("probe.db*"):
            file.unlink()
        command = ["litestream", "restore", "-o", self.probe, self.bot.database]
        if subprocess.run(command, env=self.environment, capture_output=True, check=False).returncode:
            return False
        with stored(self.probe) as copy, stored(self.bot.database) as live:
            return list(copy.history.sql.iterdump()) == list(live.history.sql.iterdump())

    def restore(self):
        script = f'dealer() {{ "{sys.executable}" -m bot "$@"; }}\n{self.recipe}'
        subprocess.run(["sh", "-ec", script], env=self.environment, check=True)


async def trial(bot, litestream):
    def caught_up():
        return until(litestream.has_caught_up, "the replica", pause=0.5)

    async def lose_the_disk(seating):
        await caught_up()
        litestream.kill()
        await bot.kill()
        shutil.rmtree(bot.folder)
        bot.folder.mkdir()
        litestream.restore()
        await bot.start()
        litestream.start()

    def on_disk(*files):
        return any(seed in file.read_bytes() for file in files)

    seating = await play_through(bot, lose_the_disk)
    seed = seating.look(lambda match: match.row.seed).encode()
    await caught_up()
    assert on_disk(litestream.probe)
    erase = ("erase", "server", str(bot.discord.server), "--yes")
    code, output = await bot.command(*erase)
    assert code == 1 and "still in the files" in output and ".dealer.db-litestream" in output, output
    assert on_disk(*bot.folder.glob("dealer.db*"))
    litestream.kill()
    code, output = await bot.command(*erase)
    assert code == 0, output
    shutil.rmtree(litestream.replica)
    shutil.rmtree(bot.folder / ".dealer.db-litestream")
    litestream.start()
    await caught_up()
    assert not on_disk(litestream.probe, *bot.folder.glob("dealer.db*"))
    click.echo("ok: erase said that Litestream was in its way, and the manual's steps then left no trace")


async def main(folder):
    (folder / "data").mkdir()
    async with StandIn() as discord, BotProcess(discord, folder / "data") as bot:
        litestream = Litestream(bot, folder)
        litestream.start()
        try:
            await trial(bot, litestream)
        finally:
            litestream.kill()


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder)))
