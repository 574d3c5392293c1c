"""Tries each kind of request that a season needs, by the code that a season uses."""

import asyncio
import logging
import random
import secrets
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Final, TypeVar

import discord

from bot.base import permissions
from bot.base.clock import stamp_of
from bot.base.limits import MEGABYTE
from bot.base.network import NETWORK_ERRORS
from bot.client import Dealer
from bot.delivery import wire
from bot.kit import Button, Choice, Menu, Post, plural
from bot.matches.attachments import LARGEST_MOVE
from bot.matches.caller import Caller
from bot.rooms.channels import SPEAKING, THREADS, Channels, Overwrites, Thing
from bot.rooms.names import signed
from bot.rooms.plan import Access, AccessList
from bot.store import StoreUnavailable, Transaction
from bot.store.checkups import Sample, SampleKind
from cogs.checkup.findings import IN_THE_SERVER, IN_THIS_CHANNEL, ROLE_ORDER, Failed, Finding, explain, lacking
from cogs.checkup.picture import SamplePicture
from cogs.checkup.sweeping import PATIENCE, as_room, forget, sweep

Made = TypeVar("Made", discord.Message, Thing)
NAME = "dealer-checkup"
NOTICE = "Dealer is checking what it can do here. This will be gone in a moment."
MENU = Menu.command("Try a menu", "checkup-menu", [Choice(label="Choose this", value="chosen")])
FORM = Button.command("Try a form", "checkup-form?")
PRIVATE_THREAD: Final = 12
UPLOAD_PATIENCE = 180
CLOCK_TOLERANCE = 2000
logger = logging.getLogger(__name__)


class Trial:
    def __init__(self, bot: Dealer, guild: discord.Guild, interaction: discord.Interaction, caller: Caller) -> None:
        self._bot, self._guild, self._caller = bot, guild, caller
        self._channel = bot.get_partial_messageable(caller.channel)
        self._in_thread = isinstance(interaction.channel, discord.Thread)
        self._here, self._held = interaction.app_permissions, guild.me.guild_permissions
        self._findings: list[Finding] = []
        self._roles: dict[str, int] = {}

    async def run(self) -> list[Finding]:
        await self._check("Permissions in the server", self._server_permissions)
        await self._check("Permissions in this channel", self._channel_permissions)
        await self._check("Read-only rooms", self._denials)
        await self._try_messages()
        await self._check("A DM to you", self._dm)
        await self._try_rooms()
        await self._check("The machine's clock", self._clock)
        await self._check("Clearing up", self._clear_up, patience=None)
        return self._findings

    async def _check(
        self, subject: str, work: Callable[[], Awaitable[str | None]], cure: str = "", patience: int | None = PATIENCE
    ) -> bool:
        """Runs one check, which may return a remark. `cure` is for when Discord says that access is lacking."""
        try:
            async with asyncio.timeout(patience):
                self._findings.append(Finding(subject, "passed", await work() or ""))
            return True
        except Failed as failure:
            detail = str(failure)
        except NETWORK_ERRORS as error:
            detail = explain(error, cure)
        except StoreUnavailable:
            raise
        except Exception:
            logger.exception("A check-up failed at: %s", subject)
            detail = "Dealer hit a fault of its own. The bot's log has the details."
        self._findings.append(Finding(subject, "failed", detail))
        return False

    def _skip(self, subject: str, needs: str) -> None:
        self._findings.append(Finding(subject, "skipped", f"not tried, for want of {needs}."))

    def _cure_here(self, *wanted: str) -> str:
        return (names := lacking(self._here, *wanted)) and IN_THIS_CHANNEL.format(names)

    def _cure_in_server(self, *wanted: str) -> str:
        return (names := lacking(self._held, *wanted)) and IN_THE_SERVER.format(names)

    async def _make(self, kind: SampleKind, make: Callable[[Sample], Awaitable[Made]], channel: int | None) -> Made:
        """Makes something that the sweep will find, wherever Dealer is stopped."""
        database = self._bot.database
        sample = Sample(f"{secrets.randbits(48):012x}", self._guild.id, kind, channel, self._caller.event)
        await database.write(lambda store: store.samples.save(sample))
        try:
            made = await make(sample)
        except discord.Forbidden:
            await database.write(partial(forget, sample))
            raise
        sample.snowflake = made.id
        await database.write(lambda store: store.samples.save(sample))
        return made

    # Permissions

    async def _server_permissions(self) -> None:
        if self._guild.me.is_timed_out():
            raise Failed("Dealer is timed out. Remove its time-out in the member list.")
        if cure := self._cure_in_server(*permissions.INVITED):
            raise Failed(cure)

    async def _channel_permissions(self) -> None:
        unused = {"send_messages", *permissions.FOR_PRACTICE} if self._in_thread else set()
        wanted = (name for name in permissions.NEEDED | permissions.FOR_PRACTICE if name not in unused)
        if cure := self._cure_here(*wanted):
            raise Failed(cure)

    async def _denials(self) -> None:
        """A denial matters only if some role grants the permission."""
        denied = [name for name, on in discord.Permissions(SPEAKING | THREADS) if on]
        roles = [role.permissions for role in self._guild.roles if not (role.managed or role.permissions.administrator)]
        granted = [name for name in denied if any(getattr(role, name) for role in roles)]
        if names := lacking(self._held, *granted):
            raise Failed(
                f"members would keep {names} there, as Dealer can deny only what it holds. "
                + IN_THE_SERVER.format(names)
            )

    # Messages

    async def _try_messages(self) -> None:
        if not self._here.read_message_history:
            # A post whose making was cut short could never be found again.
            return self._skip("Posts, pictures, edits, history and uploads", "Read Message History")
        speaking = "send_messages_in_threads" if self._in_thread else "send_messages"
        if not await self._check("Posts", self._post, self._cure_here("view_channel", speaking)):
            return self._skip("Pictures, edits, history and uploads", "a post")
        await self._check("Edits", self._edit)
        await self._check("History", self._history)
        await self._check("Pictures", self._picture, self._cure_here("attach_files"))
        await self._check("A large upload", self._upload, self._cure_here("attach_files"), UPLOAD_PATIENCE)
        return None

    async def _send(self, channel: discord.PartialMessageable, post: Post) -> discord.Message:
        files, clock = await wire.attachments(post), self._bot.clock

        async def send(sample: Sample) -> discord.Message:
            asked = clock.local()
            text = signed(post.text, sample.mark)
            message = await channel.send(text, files=files, view=wire.view(post), nonce=sample.mark)
            clock.answered(stamp_of(message.id), asked)
            return message

        return await self._make("message", send, channel.id)

    async def _post(self) -> None:
        self._message = await self._send(self._channel, Post(NOTICE, rows=[MENU.but(least=0), [FORM]]))

    async def _edit(self) -> None:
        await self._message.edit(content=f"⏳ {self._message.content}", view=wire.view(Post("")))

    async def _history(self) -> None:
        latest = self._channel.history(limit=100, after=discord.Object(self._message.id - 1))
        if self._message.id not in [message.id async for message in latest]:
            raise Failed("Dealer's post is not in the channel's history. Another bot may be deleting its messages.")

    async def _picture(self) -> None:
        if not (await self._send(self._channel, Post(NOTICE, [SamplePicture()]))).attachments:
            raise Failed(f"Discord dropped the picture. {self._cure_here('attach_files')}")

    async def _upload(self) -> str:
        data, began = random.randbytes(LARGEST_MOVE), self._bot.clock.local()
        message = await self._send(self._channel, Post(NOTICE, file=(f"{NAME}.bin", data)))
        seconds = (self._bot.clock.local() - began) / 1000
        if [await file.read() for file in message.attachments] != [data]:
            raise Failed(f"the file did not come back as it was sent. {self._cure_here('attach_files')}")
        return f"{LARGEST_MOVE // MEGABYTE} MB went up in {seconds:.1f} s, and came back whole."

    async def _dm(self) -> None:
        await self._send(await self._bot.outbox.channel_of(self._caller.user, direct=True), Post(NOTICE))

    # Roles and rooms

    async def _try_rooms(self) -> None:
        await self._check("Roles", self._role, self._cure_in_server("manage_roles") or ROLE_ORDER)
        await self._check("Role order", self._role_order)
        if not self._held.view_channel:
            # Dealer could not see a room to delete it.
            return self._skip("Rooms, their permissions and threads", "View Channel")
        if not await self._check("Rooms", self._room, self._cure_in_server(*permissions.FOR_ROOMS)):
            return self._skip("A room's permissions, and threads", "a room")
        await self._check("A room's permissions", self._access, self._cure_in_server(*permissions.FOR_ROOMS))
        cure = self._cure_in_server("send_messages_in_threads", *permissions.FOR_PRACTICE)
        await self._check("Threads", self._thread, cure)
        return None

    async def _build(self, kind: SampleKind, overwrites: Overwrites, category: int | None = None) -> int:
        def build(sample: Sample) -> Awaitable[Thing]:
            return self._channels.make(as_room(sample), NAME, overwrites, category)

        return (await self._make(kind, build, None)).id

    async def _role(self) -> None:
        self._channels, user = await Channels.survey(self._bot, self._guild), self._caller.user
        role = self._roles[NAME] = await self._build("role", frozenset())
        for holds in (True, False):
            await self._channels.set_role(user, role, holds=holds)
            member = await self._bot.http.get_member(self._guild.id, user)
            if (role in map(int, member["roles"])) != holds:
                raise Failed("a change to your roles did not last. Another bot may be undoing it.")

    async def _role_order(self) -> None:
        def kept(store: Transaction) -> set[int | None]:
            return {room.snowflake for id in store.rooms.unsettled(self._guild.id) for room in store.rooms.of(id)}

        ours, top = await self._bot.database.read(kept), self._guild.me.top_role
        if above := sum(role.id in ours and role >= top for role in self._guild.roles):
            raise Failed(f"Dealer cannot hand out {plural(above, 'role')} of a season. {ROLE_ORDER}")

    def _overwrites(self, access: Access) -> Overwrites:
        entry = AccessList(roles={NAME: Access.READ}, people={self._caller.user: access})
        return self._channels.overwrites(entry, self._roles, None)

    async def _room(self) -> None:
        self._channels = await Channels.survey(self._bot, self._guild)
        category = await self._build("category", self._channels.overwrites(AccessList(), {}, None))
        self._room_id = await self._build("room", self._overwrites(Access.WRITE), category)
        await self._channels.rename(self._room_id, f"{NAME}-renamed")

    async def _access(self) -> None:
        """Reads back what the room was made with, and then a change such as an elimination makes."""
        for overwrites in map(self._overwrites, (Access.WRITE, Access.READ)):
            await self._channels.admit(self._room_id, overwrites)
            if Thing.read(await self._bot.http.get_channel(self._room_id)).overwrites != overwrites:
                raise Failed(
                    "they are not as Dealer set them, so a private room might not be private. "
                    "Another bot may be changing new channels."
                )

    async def _thread(self) -> None:
        """In the check-up's own room, since without Manage Threads a thread can be deleted only with its channel."""
        http = self._bot.http
        thread = await http.start_thread_without_message(
            self._room_id, name=NAME, auto_archive_duration=60, type=PRIVATE_THREAD
        )
        await http.add_user_to_thread(thread["id"], self._caller.user)
        await self._bot.get_partial_messageable(int(thread["id"])).send(NOTICE)

    # The machine

    async def _clock(self) -> None:
        if abs(offset := self._bot.clock.offset) > CLOCK_TOLERANCE:
            raise Failed(
                f"it is {abs(offset) / 1000:,.0f} s {'behind' if offset > 0 else 'ahead of'} Discord's. Dealer goes by "
                "Discord's, but whoever runs it should have the machine set its time automatically."
            )

    async def _clear_up(self) -> None:
        if errors := await sweep(self._bot, self._guild, self._caller.event):
            cure = self._cure_in_server("view_channel", *permissions.FOR_ROOMS) or self._cure_here("view_channel")
            raise Failed(
                f"{plural(len(errors), 'thing')} could not be removed. {explain(errors[0], cure or ROLE_ORDER)} "
                "Dealer tries again every six hours, and at the next `/checkup`."
            )
