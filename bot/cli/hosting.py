"""The commands that run the bot."""

import asyncio
import logging
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.cli.stopping import run_until_stopped

if TYPE_CHECKING:
    from bot.cli.settings import Settings

WAYS_IN = """\
Dealer has no Discord token yet. You can:
  1. Set it up for your own server.
  2. Try a rehearsal in your browser, on a simulated server."""

db_option = click.option(
    "--db", type=click.Path(path_type=Path), help="The database file. [default: DEALER_DB, or your data directory]"
)


def welcome(context: click.Context) -> None:
    from bot.cli.settings import NO_TOKEN, Settings

    if Settings.read().has_token:
        context.invoke(run)
    elif sys.stdin.isatty() and sys.stdout.isatty():
        click.echo(WAYS_IN)
        context.invoke(setup if click.prompt("Type 1 or 2", type=click.IntRange(1, 2), default=2) == 1 else rehearse)
    else:
        click.echo(f"{NO_TOKEN}\n`dealer rehearse` needs no token, and `dealer --help` lists the rest.")


def read_settings(db: Path | None) -> "Settings":
    from bot.cli.settings import Settings

    settings = Settings.read()
    settings.dealer_db = (db or settings.dealer_db).expanduser()
    return settings


@click.command()
@db_option
def run(db: Path | None) -> None:
    """Host games on Discord, with DISCORD_TOKEN or the token that `dealer setup` stored."""
    from bot.cli import connecting, service
    from bot.cli.logs import start_logging

    async def host() -> None:
        await service.space_starts(settings.dealer_db, settings.dealer_restart_gap)
        await connecting.run(settings)

    settings = read_settings(db)
    start_logging(logging.INFO, settings.token)
    run_until_stopped(host())


@click.command()
@click.pass_context
def setup(context: click.Context) -> None:
    """Make your bot on Discord, store its token, and add it to your server."""
    from bot.cli.setup import walk_through

    walk_through(read_settings(None))
    if click.confirm("Start Dealer now?", default=True):
        context.invoke(run)


@click.command()
def invite() -> None:
    """Print the link that adds the bot to a server."""
    from bot.base import permissions
    from bot.cli import connecting
    from bot.cli.logs import start_logging

    async def application() -> int:
        async with connecting.logged_in(read_settings(None)) as client:
            return client.application_id or 0

    start_logging(logging.WARNING)
    click.echo(permissions.invite_link(asyncio.run(application())))


@click.command()
@click.argument("game", required=False)
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="The port on 127.0.0.1. [default: any free one]")
@click.option("--browser/--no-browser", default=True, help="Open the page in your browser, or only print its address.")
def rehearse(game: str | None, port: int, browser: bool) -> None:
    """Try the real bot on a simulated server in your browser, with no token.

    It opens on a choice: play a game, host a season, or try your own script. Given a GAME or a script's file,
    it opens on that game's lobby. Nothing is kept afterwards.
    """
    from bot.cli.logs import start_logging
    from bot.rehearsal.stage import rehearse

    def ready(url: str) -> None:
        click.echo(f"Rehearsal: {url}\nSwitch between members with 'Viewing as'. Ctrl+C ends it.")
        if browser and sys.stdout.isatty():
            click.launch(url)

    start_logging(logging.WARNING)
    run_until_stopped(rehearse(game, port, ready))


COMMANDS = (setup, run, invite, rehearse)
