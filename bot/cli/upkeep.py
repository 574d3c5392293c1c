"""The commands for whoever runs the bot."""

import asyncio
import logging
from datetime import UTC, datetime
from pathlib import Path

import click

from bot.cli.hosting import db_option, read_settings
from engines.core import Refusal


@click.command()
@db_option
def doctor(db: Path | None) -> None:
    """Check the token, the permissions, the database and the clock."""
    from bot.cli.doctor import examine
    from bot.cli.logs import start_logging

    async def report() -> list[str]:
        faults = []
        async for diagnosis in examine(read_settings(db)):
            click.echo(f"{diagnosis.verdict:<6}{diagnosis.subject}: {diagnosis.detail}")
            faults += [diagnosis.subject] * (diagnosis.verdict == "FAULT")
        return faults

    start_logging(logging.ERROR)
    if faults := asyncio.run(report()):
        raise Refusal(f"Mend the faults above: {', '.join(dict.fromkeys(faults))}.")


@click.command()
@db_option
def health(db: Path | None) -> None:
    """Exit 0 if the bot is running, hears Discord and can save. It makes no request to Discord."""
    from bot.cli.service import is_healthy

    if not is_healthy(read_settings(db).dealer_db):
        raise Refusal("Dealer is not hosting: it is stopped or starting, cannot hear Discord, or cannot save.")
    click.echo("Dealer is hosting.")


@click.command()
@click.argument("file", type=click.Path(path_type=Path), default=".")
@db_option
def backup(file: Path, db: Path | None) -> None:
    """Copy the database to FILE, or into a folder. It is safe while the bot runs."""
    from bot.store.upkeep import back_up

    target = file / f"dealer-{datetime.now(UTC):%Y%m%d-%H%M%S}.db" if file.is_dir() else file
    back_up(read_settings(db).dealer_db, target)
    click.echo(target)


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@db_option
def restore(file: Path, db: Path | None) -> None:
    """Put a backup in the database's place. Stop the bot first; the database that was there is kept."""
    from bot.store import upkeep

    database = read_settings(db).dealer_db
    aside = upkeep.restore(file, database)
    click.echo(f"Restored {database}." + (f" The database that was there is now {aside}." if aside else ""))


@click.command()
@click.argument("kind", type=click.Choice(["server", "person"]))
@click.argument("id", type=click.IntRange(1, 2**63 - 1))
@click.confirmation_option("--yes", prompt="This cannot be undone. Erase?")
@db_option
def erase(kind: str, id: int, db: Path | None) -> None:
    """Erase the data of the server or person with this Discord ID. It is safe while the bot runs."""
    from bot.cli import erasure
    from bot.store import upkeep

    database = read_settings(db).dealer_db
    copies = "".join(f"\n  {copy}" for copy in upkeep.copies(database))
    remains = "Backups and replicas made earlier still hold it." + (
        f" Dealer deletes its daily backups after {upkeep.BACKUP_DAYS} days; any other copy is yours to delete. "
        f"These are beside the database:{copies}"
        if copies
        else ""
    )
    try:
        count = (erasure.erase_server if kind == "server" else erasure.erase_person)(database, id)
    except upkeep.NotOverwritten as unfinished:
        raise Refusal(f"{unfinished}\n{remains}") from None
    click.echo(f"Erased {kind} {id}, found in {count} match{'es' * (count != 1)}. {remains}")


COMMANDS = (doctor, health, backup, restore, erase)
