"""`dealer setup`: from no token to a bot on a server, one question at a time."""

import asyncio
import sys

import click
from pydantic import SecretStr

from bot.base import permissions
from bot.cli.connecting import logged_in
from bot.cli.settings import DISCORD, PORTAL, Settings
from engines.core import Refusal

MAKING = f"""\
Step 1 of 3: make your bot at {PORTAL}
  - Choose New Application, and give it a name, such as Dealer.
  - Choose Bot on the left, then Reset Token, then Copy. Leave the switches as they are."""
PASTING = """
Step 2 of 3: paste the token, with a right-click if Ctrl+V does nothing, and press Enter.
  It stays hidden. It is your bot's password, so show it to nobody."""
AFTERWARDS = """
Once Dealer is running, type these in your server:
  /checkup       tries everything that a season needs (docs/checkup.md)
  /match create  opens a lobby
  /privacy       says what Dealer keeps (docs/privacy.md)
Dealer runs until you close this window or press Ctrl+C. `dealer` starts it again."""


def walk_through(settings: Settings) -> None:
    click.echo(MAKING)
    _offer(PORTAL, settings)
    click.echo(PASTING)
    token, name, application = _ask_for_token(settings)
    settings.store_token(token)
    click.echo(f"Discord knows it as {name}. It is stored in {settings.dealer_token_file}.")
    if settings.discord_token:
        click.echo("But DISCORD_TOKEN is set, in the environment or in .env. Dealer uses that until you remove it.")
    link = permissions.invite_link(application)
    click.echo(f"\nStep 3 of 3: add the bot to a server that you manage, at\n  {link}")
    _offer(link, settings)
    click.echo(AFTERWARDS)


def _offer(link: str, settings: Settings) -> None:
    if click.confirm("Open that page in your browser?", default=True):
        click.launch(link.replace(DISCORD, settings.dealer_discord_url or DISCORD))


def _ask_for_token(settings: Settings) -> tuple[str, str, int]:
    """Asks until Discord accepts one. Returns it, with the bot's name and its application's id."""

    async def log_in(trial: Settings) -> tuple[str, str, int]:
        async with logged_in(trial) as client:
            return trial.token, str(client.user), client.application_id or 0

    while True:
        # A hidden prompt reads the keyboard, even when the answers come from a pipe.
        typed = click.prompt("Token", hide_input=sys.stdin.isatty())
        try:
            return asyncio.run(log_in(settings.model_copy(update={"discord_token": SecretStr(typed)})))
        except Refusal as refusal:
            click.echo(f"{refusal}\nNothing is stored yet. Try again, or press Ctrl+C to leave.", err=True)
