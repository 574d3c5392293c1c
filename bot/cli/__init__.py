"""The `dealer` command. Each command imports what it needs when it runs, so that the quick ones start quickly."""

import io
import sys
from typing import Any

import click

from bot.cli import hosting, offline, upkeep
from engines.core import Refusal
from engines.core.scripts import ScriptFault


class DealerGroup(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except (Refusal, ScriptFault) as refusal:
            click.echo(refusal, err=True)
            context.exit(1)


@click.group(cls=DealerGroup, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="genius-dealer", prog_name="Dealer")
@click.pass_context
def dealer(context: click.Context) -> None:
    """Hosts the games of The Genius on Discord.

    With no command, it runs the bot if it has a token, and otherwise offers to set it up or to rehearse.
    """
    if context.invoked_subcommand is None:
        hosting.welcome(context)


for command in (*hosting.COMMANDS, *upkeep.COMMANDS, *offline.COMMANDS):
    dealer.add_command(command)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    dealer(prog_name="dealer")
