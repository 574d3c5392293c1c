"""Files that come with a move. Their bytes are stored in the move's own transaction, as Discord's links expire."""

import asyncio
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field

import discord

from bot.base.limits import MEGABYTE, MOST_FILES
from bot.base.network import NETWORK_ERRORS
from bot.base.shares import FairQueue
from bot.matches import quota
from bot.matches.match import Match
from bot.store.files import HOSTS
from engines.core import Attachment, Illegal, Unreadable
from engines.core.errors import excerpt
from engines.core.running import log
from engines.core.running.referee import Result

LARGEST_MOVE = 8 * MEGABYTE
"""Under the 10 MiB that Discord lets a bot send, so that a move's files fit in one message."""
ALLOWANCE = 64 * MEGABYTE
"""For each seat over a whole match. Files that were replaced count, because an undo can bring them back."""
PATIENCE = 60
MEGABYTES_A_SECOND = 4
"""How fast one person's files are taken. Every match waits while one is committed, so they must not come in a row."""
_downloads = FairQueue(8)
"""Files are held in memory until their move is stored."""


@dataclass(frozen=True)
class File:
    label: Attachment
    data: bytes = field(repr=False)


def require_taken(sent: Sequence[discord.Attachment], match: Match) -> None:
    """Admits files before they are fetched."""
    if not match.game.info.takes_files:
        raise Illegal(f"{match.game.info.title} takes no files, so that did not count. Send the move without one.")
    if not match.rights.is_host:
        match.rights.require_seat()
    quota.require_room(match, min(LARGEST_MOVE, sum(file.size for file in sent)))


async def fetch(sent: Sequence[discord.Attachment], *, paced: bool = False) -> list[File]:
    if len(sent) > MOST_FILES:
        raise Illegal(f"That is {len(sent)} files, and the most is {MOST_FILES}, so none of it counted.")
    if (size := sum(file.size for file in sent)) > LARGEST_MOVE:
        raise Illegal(
            f"That is {size:,} bytes of files, and the most is {LARGEST_MOVE // MEGABYTE} MB "
            f"({LARGEST_MOVE:,} bytes), so none of it counted."
        )
    if not sent:
        return []
    async with _downloads.turn():
        await asyncio.sleep(size // MEGABYTE / MEGABYTES_A_SECOND if paced else 0)
        return [await _fetch(file) for file in sent]


async def _fetch(file: discord.Attachment) -> File:
    try:
        async with asyncio.timeout(PATIENCE):
            data = await file.read()
    except NETWORK_ERRORS:
        raise Unreadable(
            f"Discord would not hand over {excerpt(file.filename)}, so none of that counted. Send it again."
        ) from None
    if not data:
        raise Unreadable(f"{excerpt(file.filename)} is empty, so none of that counted.")
    hashed = await asyncio.to_thread(hashlib.sha256, data)
    return File(Attachment(name=file.filename[-100:], sha256=hashed.hexdigest(), size=len(data)), data)


def _require_room(match: Match, sender: int, files: Sequence[File]) -> int:
    """Returns the bytes that the match does not have yet."""
    held = match.store.files.sizes(match.id, sender)
    total = sum((held | {file.label.sha256: file.label.size for file in files}).values())
    if total > ALLOWANCE:
        raise Illegal(f"That would pass the {ALLOWANCE // MEGABYTE} MB of files that you can send in one match.")
    quota.require_room(match, added := total - sum(held.values()))
    return added


def _store(match: Match, sender: int, files: Sequence[File], added: int) -> None:
    quota.charge(match, added)
    for file in files:
        match.store.files.add(match.id, sender, file.label.sha256, file.data)


def keep(match: Match, sender: int, files: Sequence[File]) -> None:
    """Stores files that a later move will name."""
    if files:
        _store(match, sender, files, _require_room(match, sender, files))


def apply(match: Match, move: log.Play, files: Sequence[File]) -> Result:
    """Plays a move with these files, and keeps them only if it is accepted."""
    if not files:
        return match.apply(move)
    game, sender, labels = match.game, HOSTS if move.seat is None else move.seat, tuple(file.label for file in files)
    added = _require_room(match, sender, files)
    result = match.apply(move.but(action=game.actions.dump(game.attach(game.actions.load(move.action), labels))))
    _store(match, sender, files, added)
    return result
