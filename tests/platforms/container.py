"""Builds the Containerfile with buildah, and plays a script through a stop and a kill, in a new container each time.

Run it as root. BUILD_OPTIONS go to `buildah build`, such as --build-arg BASE=IMAGE.
"""

import asyncio
import json
import os
import signal
import subprocess
from contextlib import suppress
from tempfile import TemporaryDirectory

import click
import psutil

from bot.cli.service import is_healthy
from tests.platforms.match import SCRIPTED, play_through
from tests.standin import BotProcess, StandIn, until
from tests.standin.process import KILL, PIPES, ROOT

IMAGE = "localhost/dealer-trial"
GAP = "20"
"""Seconds between starts, in place of the image's 100."""


def buildah(*arguments):
    return subprocess.run(["buildah", *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


class Container(BotProcess):
    """Its folder is the volume. It shares this machine's network, where the stand-in is."""

    def __init__(self, discord, folder, image):
        super().__init__(discord, folder)
        self.image, self.name = image, None
        self.variables = {"DISCORD_TOKEN": self.variables["DISCORD_TOKEN"], "DEALER_RESTART_GAP": GAP}
        os.chown(folder, *map(int, image["User"].split(":")))

    def renew(self):
        if self.name:
            buildah("rm", self.name)
        self.name = buildah("from", "--pull-never", IMAGE)
        # Otherwise buildah mounts an empty volume of its own in place of the folder.
        buildah("config", *(f"--volume={volume}-" for volume in self.image["Volumes"]), self.name)

    def spawn(self, *arguments, variables=None):
        options = [f"--env={name}={value}" for name, value in self.environment(variables or {}).items()]
        options += ["--network=host", *(f"--volume={self.folder}:{volume}" for volume in self.image["Volumes"])]
        command = [*self.image["Entrypoint"], *arguments]
        return asyncio.create_subprocess_exec("buildah", "run", *options, self.name, "--", *command, **PIPES)

    def dealer(self):
        return next(child for child in psutil.Process(self.process.pid).children(True) if child.name() == "dealer")

    def send(self, number=KILL):
        with suppress(StopIteration, psutil.NoSuchProcess):
            self.dealer().send_signal(number)


async def trial(bot):
    stops = [signal.SIGKILL, signal.SIGTERM]
    (start,), (_, program, check) = bot.image["Cmd"], bot.image["Healthcheck"]["Test"]
    assert [program] == bot.image["Entrypoint"]

    async def restart(seating):
        code = await bot.kill(number := stops.pop())
        assert (code == 0) == (number == signal.SIGTERM), bot.log
        await asyncio.to_thread(bot.renew)
        await bot.start(command=start)

    code, output = await bot.command(start, DISCORD_TOKEN="")
    assert code == 1 and "set DISCORD_TOKEN in its environment" in output and ".env" not in output, output
    assert (await bot.command(check))[0] == 1
    click.echo("ok: with no token it says what to set, and a stopped bot is unhealthy")
    await bot.start(command=start)
    try:
        await until(lambda: is_healthy(bot.database))
        assert (await bot.command(check))[0] == 0 and 0 not in bot.dealer().uids()
        click.echo(f"ok: it is healthy, as user {bot.dealer().uids().real}")
        await play_through(bot, restart, SCRIPTED)
        assert list(bot.folder.glob("backups/*.db")), "no daily backup is in the volume"
    finally:
        await bot.kill()


@click.command(help=__doc__, context_settings={"ignore_unknown_options": True})
@click.argument("build_options", nargs=-1)
def main(build_options):
    async def run(folder):
        async with StandIn() as discord:
            bot = Container(discord, folder, image)
            bot.renew()
            try:
                await trial(bot)
            finally:
                buildah("rm", bot.name)

    # The OCI format has no place for a health check.
    buildah("build", "--format=docker", f"--tag={IMAGE}", *build_options, str(ROOT))
    image = json.loads(buildah("inspect", "--type=image", IMAGE))["Docker"]["config"]
    with TemporaryDirectory() as folder:
        asyncio.run(run(folder))


if __name__ == "__main__":
    main()
