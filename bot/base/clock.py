"""Discord's time, whatever this machine's clock says."""

from datetime import datetime

import discord

_DISCORD_EPOCH = 1420070400000


def stamp_of(snowflake: int) -> int:
    return (snowflake >> 22) + _DISCORD_EPOCH


def snowflake_at(stamp: int) -> int:
    return max(0, stamp - _DISCORD_EPOCH) << 22


def milliseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)


class DiscordClock:
    """The local clock plus an offset, which moves only when one of Discord's stamps proves it wrong.

    A correction goes to the earliest time that the evidence allows, so that a deadline fires late and never early.
    """

    def __init__(self) -> None:
        self.offset = 0
        self.has_stamps = False

    @staticmethod
    def local() -> int:
        return milliseconds(discord.utils.utcnow())

    def now(self) -> int:
        return self.local() + self.offset

    def heard(self, stamp: int) -> None:
        """Takes a stamp that Discord has already made, so that it is at least that late there."""
        self.offset = max(self.offset, stamp - self.local())

    def answered(self, stamp: int, asked: int) -> None:
        """Takes a stamp that Discord made between the local time `asked` and now."""
        self.has_stamps = True
        self._bound(stamp, stamp + 1, asked)

    def dated(self, second: int, asked: int) -> None:
        """Takes an HTTP `Date`. It is only good to a second, but arrives at login, before any deadline can fire."""
        self._bound(second, second + 1000, asked)

    def _bound(self, earliest: int, latest: int, asked: int) -> None:
        least = earliest - self.local()
        if not least <= self.offset <= latest - asked:
            self.offset = least
