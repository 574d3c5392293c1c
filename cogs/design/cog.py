"""Uploading, listing, fetching, removing and mending scripts."""

from collections.abc import Callable
from dataclasses import replace

import discord
from discord import app_commands

from bot.base.workers import aside
from bot.catalogue import find_panel, scripted_panel, scripted_trial
from bot.client import Dealer, DealerCog
from bot.inputs import suggest
from bot.inputs.interactions import NUMBER, Answer, Press, naming
from bot.kit import Button, Form, Post, escape
from bot.kit.files import read_file, require_small
from bot.matches import attachments, designs
from bot.matches.caller import Caller
from bot.matches.match import Match
from bot.store import Transaction
from bot.store.designs import Design
from engines.core import Illegal, Unreadable
from engines.core.names import pick
from engines.core.running import log
from engines.core.scripts import ScriptFault

LARGEST_PICTURE = 2 * 2**20
PICTURE = "Shown with its rules"
GAME = "One of this server's own games"


def _find(store: Transaction, caller: Caller, name: str) -> Design:
    own = store.designs.of(caller.server).values()
    return pick(name, {each: (each.game, scripted_panel(each.source).game.info.title) for each in own}, "game")


async def _source(file: discord.Attachment) -> str:
    require_small(file.size)
    return (await read_file("script", await file.read()))[0].replace("\r\n", "\n")


async def _pictures(*sent: discord.Attachment | None) -> list[attachments.File]:
    files = [file for file in sent if file]
    for file in files:
        if file.size > LARGEST_PICTURE or not file.filename.lower().endswith(
            (".png", ".jpg", ".jpeg", ".gif", ".webp")
        ):
            raise Unreadable(f"A picture must be a PNG, JPEG, GIF or WebP of up to {LARGEST_PICTURE // 2**20} MB.")
    return await attachments.fetch(files)


class Designs(DealerCog):
    design = app_commands.Group(
        name="design",
        description="This server's own games",
        allowed_contexts=app_commands.AppCommandContext(guild=True),
    )

    def __init__(self, bot: Dealer) -> None:
        super().__init__(bot)
        self.responder.verbs |= {"script?": self._ask_for_script, "script": self._upload_from_form}

    async def _admit(self, interaction: discord.Interaction) -> None:
        allowed = self.bot.limits.script_servers.replace(",", " ").split()
        if not ("all" in allowed or str(interaction.guild_id) in allowed or await self.bot.is_owner(interaction.user)):
            raise Illegal(
                "Whoever runs this Dealer has not allowed scripts from this server. "
                f"They can add `{interaction.guild_id}` to the setting `DEALER_SCRIPT_SERVERS`."
            )

    async def _in_store(self, interaction: discord.Interaction, work: Callable[[Transaction, Caller], Post]) -> None:
        write = self.bot.database.write
        await self.responder.answer(interaction, lambda caller: write(lambda store: work(store, caller)))

    @design.command(description="Add a game from its script, or replace the one with that title")
    @app_commands.describe(
        file="A Python file; /design download gives examples", picture=PICTURE, picture_2=PICTURE, picture_3=PICTURE
    )
    async def upload(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment,
        picture: discord.Attachment | None = None,
        picture_2: discord.Attachment | None = None,
        picture_3: discord.Attachment | None = None,
    ) -> None:
        await self.responder.answer(
            interaction, lambda caller: self._upload(interaction, caller, file, picture, picture_2, picture_3)
        )

    async def _ask_for_script(self, press: Press) -> Form:
        assert press.interaction is not None
        await self.bot.database.read(lambda store: designs.require_designer(store, press.caller))
        await self._admit(press.interaction)
        return Form(title="Upload a game", verb="script", blanks=(), files="Its script, a .py file", timeless=True)

    async def _upload_from_form(self, press: Press) -> Post:
        assert press.interaction is not None
        if len(press.files) != 1:
            raise Illegal("Attach one file, the game's script. `/design upload` also takes pictures.")
        return await self._upload(press.interaction, press.caller, press.files[0])

    async def _upload(
        self,
        interaction: discord.Interaction,
        caller: Caller,
        file: discord.Attachment,
        *pictures: discord.Attachment | None,
    ) -> Post:
        server = await self.bot.database.read(lambda store: designs.require_designer(store, caller))
        if file.filename.lower().endswith(".json"):
            raise Illegal("That is a custom game, which needs no script. Add it with `/custom design file:`.")
        await self._admit(interaction)
        source, shown = await _source(file), await _pictures(*pictures)
        passed, post = await aside(scripted_trial, source)
        if not passed:
            return post
        info = scripted_panel(source).game.info
        if info.id in self.bot.panels:
            raise Illegal(
                f"Dealer already has a game with the id `{info.id}`. "
                'Give yours another title, or an id of its own, as in `game(..., id="my-game")`.'
            )

        def save(store: Transaction) -> None:
            designs.require_room(store, caller, info.id)
            contents = {file.label.sha256: file.data for file in shown}
            store.designs.save(server, Design(info.id, source, caller.user, False, tuple(file.label for file in shown)))
            store.designs.keep_files(server, info.id, contents, contents)

        await self.bot.database.write(save)
        head = f"✅ **{escape(info.title)}** is saved, and hidden from players. {escape(info.summary)}"
        row = [
            Button(label="Try it against computers", verb="practise", arg=info.id, style="primary"),
            Button(label="Host it here", verb="host", arg=info.id),
        ]
        return replace(post, text=head, rows=[row]).with_lines(
            post.text, f"-# `/match create game:{info.id}` hosts it in any channel."
        )

    @design.command(name="list", description="The games that this server's hosts have uploaded")
    async def list_(self, interaction: discord.Interaction) -> None:
        def listed(store: Transaction, caller: Caller) -> Post:
            seen, own = designs.games_for(store, {}, caller), store.designs.of(caller.server)
            lines = [
                f"- **{escape(panel.game.info.title)}** · `{id}` · {'open' if own[id].open else 'hidden from players'}"
                for id, panel in seen.items()
            ]
            return Post("\n".join(lines) or "There is none to show. A host adds one with `/design upload`.")

        await self._in_store(interaction, listed)

    @design.command(description="A game's script, to read or to change")
    @app_commands.describe(game="One of this server's games, or of Dealer's own scripts")
    @app_commands.autocomplete(game=suggest.games)
    async def download(self, interaction: discord.Interaction, game: str) -> None:
        def script(store: Transaction, caller: Caller) -> Post:
            readable = designs.games_for(store, self.bot.panels, caller, reading=True)
            found = find_panel(game, {id: panel for id, panel in readable.items() if panel.game.script}).game
            assert found.script is not None
            store.designs.add_reader(caller.server, found.info.id, caller.user)
            file = designs.as_file(store, caller.server, found.info.id, found.script.text)
            return Post(f"The {'script' if found.info.listed else 'file'} of {escape(found.info.title)}.", file=file)

        await self._in_store(interaction, script)

    @design.command(description="Let everybody in the server read, practise and host a game, or hide it again")
    @app_commands.describe(game=GAME, open="False hides it")
    @app_commands.autocomplete(game=suggest.games)
    async def open(self, interaction: discord.Interaction, game: str, open: bool = True) -> None:
        def change(store: Transaction, caller: Caller) -> Post:
            server, design = designs.require_designer(store, caller), _find(store, caller, game)
            if not designs.may_read(store, caller, design):
                raise Illegal("A host who may yet play this game cannot open it. Another host can.")
            store.designs.save(server, replace(design, open=open))
            return Post(f"✅ `{design.game}` is {'open to everybody' if open else 'hidden from players'}.")

        await self._in_store(interaction, change)

    @design.command(description="Remove a game. Its matches keep their own copy")
    @app_commands.describe(game=GAME)
    @app_commands.autocomplete(game=suggest.games)
    async def remove(self, interaction: discord.Interaction, game: str) -> None:
        def remove(store: Transaction, caller: Caller) -> Post:
            server, design = designs.require_designer(store, caller), _find(store, caller, game)
            if not designs.may_read(store, caller, design):
                raise Illegal("A host who may yet play this game cannot remove it. Another host can.")
            file = designs.as_file(store, server, design.game, design.source)
            store.designs.erase(server, design.game)
            return Post(f"✅ `{design.game}` is removed. This file has it.", file=file)

        await self._in_store(interaction, remove)

    @design.command(description="Put a mended script into a running match, if it retells the past exactly")
    @app_commands.describe(file="The whole script, mended", match=NUMBER)
    async def mend(self, interaction: discord.Interaction, file: discord.Attachment, match: int | None = None) -> None:
        def admit(match: Match) -> None:
            match.rights.require_referee("mend its script")
            if match.game.script is None or not match.game.info.listed:
                raise Illegal(f"The game of {match.name} is not a script.")

        async def mend(caller: Caller) -> Answer:
            id = await self.responder.find(caller, match)
            await self.responder.service.look(id, caller, admit)
            await self._admit(interaction)
            source = await _source(file)

            def apply(match: Match) -> str:
                admit(match)
                try:
                    match.apply(log.Play(seat=None, action={"$": "Mend", "source": source}, by_host=True))
                except ScriptFault as fault:
                    raise Illegal(f"The script is not mended. {escape(str(fault))}") from None
                return "✅ The script is mended for this match. If it is paused, `/host resume` goes on."

            return await self.responder.change(id, caller, naming(apply))

        await self.responder.answer(interaction, mend)


COG = Designs
