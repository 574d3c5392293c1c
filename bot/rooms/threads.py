"""Keeps a private thread for each room that a game asks for.

A hidden channel would give away its members, since Discord sends everybody its permissions.
"""

import logging
from contextlib import suppress
from typing import Final

import discord

from bot.base.network import NETWORK_ERRORS, describe
from bot.base.tasks import Loops, Tasks
from bot.kit.post import Post
from bot.kit.words import escape
from bot.matches.match import Match
from bot.matches.service import MatchService
from bot.rooms.routing import tell
from bot.store import StoreUnavailable, Transaction
from bot.store.game_rooms import GameRoom
from engines.core import Refusal
from engines.core.text.english import listing

A_WEEK: Final = 10080
"""The minutes of silence after which Discord archives a thread."""
logger = logging.getLogger(__name__)


class GameThreads:
    def __init__(self, client: discord.Client, service: MatchService, tasks: Tasks) -> None:
        self._client, self._service, self._database = client, service, service.database
        self.wake = Loops(tasks, self._tend).wake

    async def wake_all(self) -> None:
        for match in await self._database.read(lambda store: store.game_rooms.unsettled()):
            self.wake(match)

    async def _tend(self, match: int) -> bool:
        try:
            rooms = await self._database.read(lambda store: store.game_rooms.of(match))
            for room in (room for room in rooms if room.stage == "closing"):
                await self._close(room)
            for room in (room for room in rooms if room.stage == "wanted"):
                await self._open(match, room)
        except (StoreUnavailable, Refusal, *NETWORK_ERRORS) as error:
            logger.warning("Match %s: its rooms will be tried again: %s", match, describe(error))
            return False
        return True

    async def _open(self, match: int, room: GameRoom) -> None:
        try:
            thread = room.thread or await self._make(match, room)
            for user in room.users:
                # They may have left the server.
                with suppress(discord.NotFound):
                    await self._client.http.add_user_to_thread(thread, user)
        except discord.HTTPException as error:
            if error.status not in (400, 403, 404):
                raise
            await self._service.change(match, None, lambda found: _do_without(found, room))
            return

        def welcome(store: Transaction) -> None:
            text = f"{listing(f'<@{user}>' for user in room.users)}: you can talk here until the game closes this room."
            tell(store, match, thread, text, *room.users)
            store.game_rooms.set_open(room.id)

        await self._database.write(welcome)

    async def _make(self, match: int, room: GameRoom) -> int:
        place = await self._client.fetch_channel(await self._service.look(match, None, lambda found: found.row.channel))
        made = await self._client.http.start_thread_without_message(
            place.parent_id if isinstance(place, discord.Thread) else place.id,
            name=f"{room.name} (match {match})",
            auto_archive_duration=A_WEEK,
            type=discord.ChannelType.private_thread.value,
            invitable=False,
        )
        await self._database.write(lambda store: store.game_rooms.set_thread(room.id, int(made["id"])))
        return int(made["id"])

    async def _close(self, room: GameRoom) -> None:
        """Empties and archives it. Deleting a thread would need Manage Threads."""
        if room.thread:
            with suppress(discord.NotFound, discord.Forbidden):
                # Nobody can be taken out of a thread that Discord has archived.
                await self._client.http.edit_channel(room.thread, archived=False)
                for user in room.users:
                    with suppress(discord.NotFound):
                        await self._client.http.remove_user_from_thread(room.thread, user)
                await self._client.http.edit_channel(room.thread, archived=True)
        await self._database.write(lambda store: store.game_rooms.forget(room.id))


def _do_without(match: Match, room: GameRoom) -> None:
    match.store.game_rooms.set_open(room.id)
    seats = [seat for user in room.users if (seat := match.setup.seat_of(user)) is not None]
    post = Post(
        f"⚠ Discord did not let Dealer make the room **{escape(room.name)}** for {match.table.names(seats)}, so talk "
        "by DM. Dealer needs Create Private Threads in a text channel that all of you can see."
    )
    for seat in seats:
        match.mail.private(seat, post)
