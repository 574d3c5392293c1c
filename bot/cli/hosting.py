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

db_option = click.option(
    "--db", type=click.Path(path_type=Path), help="The database file. [default: DEALER_DB, or your data directory]"
)


def welcome(context: click.Context) -> None:
    from bot.cli.settings import TOKEN_STEPS, Settings

    if Settings.read().discord_token:
        context.invoke(run)
        return
    click.echo(f"Dealer has no Discord token yet. To host games on your server:\n{TOKEN_STEPS}\n")
    if sys.stdin.isatty() and sys.stdout.isatty():
        click.echo("Until then, here is a rehearsal.")
        context.invoke(rehearse)
    else:
        click.echo("`dealer rehearse` shows it in your browser with no token, and `dealer --help` lists the rest.")


def read_settings(db: Path | None) -> "Settings":
    from bot.cli.settings import Settings

    settings = Settings.read()
    settings.dealer_db = (db or settings.dealer_db).expanduser()
    return settings


@click.command()
@db_option
def run(db: Path | None) -> None:
    """Host games on Discord, with DISCORD_TOKEN from the environment or .env."""
    from bot.cli import connecting
    from bot.cli.logs import start_logging

    settings = read_settings(db)
    start_logging(logging.INFO, settings.token)
    run_until_stopped(connecting.run(settings))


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

    It opens with a lobby of GAME, ready to start. Nothing is kept afterwards.
    """
    from bot.cli.logs import start_logging
    from bot.rehearsal.stage import rehearse

    def ready(url: str) -> None:
        click.echo(f"Rehearsal: {url}\nSwitch between members with 'Viewing as'. Ctrl+C ends it.")
        if browser and sys.stdout.isatty():
            click.launch(url)

    start_logging(logging.WARNING)
    run_until_stopped(rehearse(game, port, ready))


COMMANDS = (run, invite, rehearse)
