"""Where an edited plan is kept: among the server's games, or in one match."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import replace

import discord
from pydantic import Base64Bytes, ValidationError

from bot.base.limits import MEGABYTE
from bot.inputs.interactions import Answer, Press, Responder
from bot.kit import Button, Choice, Form, Menu, Post, escape
from bot.matches import attachments, designs
from bot.matches.caller import Caller
from bot.matches.match import Match
from bot.matches.service import claim
from bot.store import Transaction
from bot.store.designs import Design
from bot.store.files import HOSTS
from cogs.custom import edits, hosting
from cogs.custom.console import DESIGN, EDIT, THIS_MATCH, line
from cogs.custom.editor import HOME, Editor, stamp_of
from engines.core import Illegal, Unreadable, Watcher
from engines.core.errors import Late, excerpt
from engines.core.registry import adapter_of, installed_games
from engines.core.running import log
from engines.core.text.sheets import decode
from engines.custom.game import Saved
from engines.custom.model import Prepare
from engines.custom.plan import Plan, explained, read_plan

NEW = "new"
LARGEST_FILES = 5 * MEGABYTE
"""A saved game's pictures together, so that its file can be uploaded again."""


class Packed(Plan):
    """A game as it is passed on."""

    contents: dict[str, Base64Bytes] = {}  # noqa: RUF012


def _saved_plan(store: Transaction, caller: Caller, game: str) -> Plan | None:
    design = store.designs.of(designs.require_designer(store, caller)).get(game)
    if design and not designs.may_read(store, caller, design):
        raise Illegal("A host who may yet play this game cannot read or change it. Another host can.")
    if design and adapter_of(design.source) != "custom":
        raise Illegal(f"`{game}` is a script. Change it with `/design upload`, or choose another name.")
    return read_plan(design.source) if design else None


def _save(store: Transaction, caller: Caller, plan: Plan, new: Mapping[str, bytes]) -> None:
    server = designs.require_designer(store, caller)
    if plan.id in installed_games():
        raise Illegal(f"Dealer already has a game called {escape(plan.title)}. Give yours another name.")
    designs.require_room(store, caller, plan.id)
    sizes = {file.sha256: file.size for file in plan.attachments()}
    if sum(sizes.values()) > LARGEST_FILES:
        raise Illegal(f"A game's pictures can have {LARGEST_FILES // MEGABYTE} MB in all.")
    design = store.designs.of(server).get(plan.id) or Design(plan.id, "", caller.user, open=False)
    store.designs.save(server, replace(design, source=plan.source))
    store.designs.keep_files(server, plan.id, sizes, new)


def _unpack(data: bytes, title: str | None) -> tuple[Plan, dict[str, bytes]]:
    try:
        packed = Packed.model_validate_json(decode(data)[0])
    except ValidationError as error:
        raise Unreadable(f"This is not a custom game as Dealer saves one. {explained(error)}") from None
    for file in packed.attachments():
        held = packed.contents.get(file.sha256, b"")
        if (hashlib.sha256(held).hexdigest(), len(held)) != (file.sha256, file.size):
            raise Unreadable(f"The picture {excerpt(file.name)} is missing from this file, or damaged.")
    source = packed.but(title=title or packed.title).model_dump_json(exclude={"contents"})
    return read_plan(source), packed.contents


def _choose_game(store: Transaction, caller: Caller) -> Post:
    """Offers a new game, and those of the server's that the caller may change."""
    designs.require_designer(store, caller)
    games = (panel.game for panel in designs.games_for(store, {}, caller, reading=True).values())
    choices = [
        Choice(label=game.info.title, value=f"{game.info.id} {THIS_MATCH} {HOME} show")
        for game in games
        if isinstance(game, Saved)
    ]
    menus = [Menu.command("Change a saved game", EDIT, page) for page in Menu.pages(choices)[:4]]
    return Post(
        "## Custom games\nYou prepare the rounds and judge them. Dealer checks the moves, and keeps time and secrets.",
        rows=[[Button.command("New game", DESIGN, NEW, "primary")], *menus],
    ).with_lines("-# `/custom design file:` adds a game that somebody has passed on.")


async def design_by_control(responder: Responder, press: Press) -> Answer:
    if press.text == NEW and not press.fields:
        await responder.service.database.read(lambda store: designs.require_designer(store, press.caller))
        name = line("Its name", "Unique Bids", limit=60, required=True)
        return Form(title="A new game", verb=DESIGN, blanks=(name,), timeless=True)
    return replace(await design(responder, press.caller, "".join(press.fields), None), in_place=bool(press.fields))


async def design(responder: Responder, caller: Caller, name: str, file: discord.Attachment | None) -> Post:
    """Opens a saved game, which is made first if it is new or comes as a file."""
    database, title = responder.service.database, " ".join(name.split())
    if not (title or file):
        return await database.read(lambda store: _choose_game(store, caller))
    await database.read(lambda store: designs.require_designer(store, caller))
    if file:
        plan, contents = _unpack((await attachments.fetch([file]))[0].data, title)
    else:
        plan, contents = read_plan(Plan().but(title=title).model_dump_json()), {}

    def open_(store: Transaction) -> Post:
        claim(store, caller)
        if (earlier := _saved_plan(store, caller, plan.id)) and file:
            raise Illegal(f"This server has a game called {plan.title}. Give this one a `name`, or remove that one.")
        if earlier is None:
            _save(store, caller, plan, contents)
        return Editor(earlier or plan, plan.id).page(HOME)

    return await database.write(open_)


def _match_plan(match: Match) -> Plan:
    hosting.admit(match)
    match.rights.require_open()
    if (plan := match.referee.view(Watcher.SPECTATOR).plan) is None:
        match.rights.require_referee("read or change the rounds to come")
        plan = match.referee.view(Watcher.HOST).plan
    assert isinstance(plan, Plan)
    return plan


def _look_at_plan(match: Match) -> Plan:
    """The console's way in, which is logged if the plan is secret."""
    plan = _match_plan(match)
    if match.referee.view(Watcher.SPECTATOR).plan is None:
        match.apply(log.Look(at="the rounds to come"))
    return plan


async def edit(responder: Responder, press: Press) -> Answer:
    """Answers any control of the editor. It is for a match's own plan if it names a match."""
    key, stamp, place, deed = press.text.split(maxsplit=4)[:4]
    caller, database = press.caller, responder.service.database

    def saved(store: Transaction) -> Plan:
        if (plan := _saved_plan(store, caller, key)) is None:
            raise Late("That game has been removed.")
        return plan

    if not press.match:
        plan = await database.read(saved)
    elif stamp == THIS_MATCH:
        plan = await responder.service.change(press.match, caller, _look_at_plan)
    else:
        plan = await responder.service.look(press.match, caller, _match_plan)
    if deed == "download":
        file = await database.read(lambda store: designs.as_file(store, caller.server, key, plan.source), long=True)
        return Post(f"**{plan.title}**. Any server's host can add it with `/custom design file:`.", file=file)
    if deed == "show":
        return replace(Editor(plan, key).page(place), in_place=True).bound(press.match, 0)
    _require_current(plan, stamp)
    if deed.startswith("?"):
        return Editor(plan, key).form(place, deed[1:]).bound(press.match, 0)
    files = await attachments.fetch(press.files)

    def changed(plan: Plan, keep: Callable[[Plan], object]) -> Post:
        _require_current(plan, stamp)
        plan, page = edits.change(plan, place, deed, press.fields, tuple(file.label for file in files))
        keep(plan)
        return replace(Editor(plan, key).page(page), in_place=True)

    def in_store(store: Transaction) -> Post:
        claim(store, caller)
        new = {file.label.sha256: file.data for file in files}
        return changed(saved(store), lambda plan: _save(store, caller, plan, new))

    def in_match(match: Match) -> Post:
        secret = not match.rights.has_stake(caller.user)
        attachments.keep(match, HOSTS, files)
        return changed(
            _match_plan(match), lambda plan: match.apply(hosting.as_input(Prepare(plan=plan, secret=secret)))
        )

    return await (responder.change(press.match, caller, in_match) if press.match else database.write(in_store))


def _require_current(plan: Plan, stamp: str) -> None:
    if stamp != stamp_of(plan):
        raise Late("The game has changed since that page was shown, so that did nothing. Open it again.")
