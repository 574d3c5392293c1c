"""`dealer`, on a machine whose clock is put a day ahead when the process gets SIGUSR1."""

import signal
from datetime import UTC, datetime, timedelta

import discord

from bot.cli import main


def jump(*_):
    discord.utils.utcnow = lambda: datetime.now(UTC) + timedelta(days=1)


if __name__ == "__main__":
    signal.signal(signal.SIGUSR1, jump)
    main()
