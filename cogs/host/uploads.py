"""A host's own mazes and puzzles: checked, previewed in private, then confirmed."""

import json
from dataclasses import replace

import discord

from bot.base.limits import MOST_UPLOADS
from bot.base.network import NETWORK_ERRORS
from bot.base.workers import aside
from bot.inputs.interactions import Answer, Responder
from bot.kit import Button, Post
from bot.kit.files import not_used, read_file, require_small
from bot.matches import quota
from bot.matches.caller import Caller
from bot.matches.match import Match
from bot.matches.notices import for_round
from bot.store.matches import Upload
from engines.core import Illegal, Options, Refusal, Unreadable
from engines.core.contract import AnyGame
from engines.core.errors import Late
from engines.core.running import log
from engines.core.running.referee import Referee


def _plan(match: Match, number: int | None) -> tuple[AnyGame, Options, int]:
    match.rights.require_referee("upload")
    if match.game.info.upload is None:
        raise Illegal(f"{match.game.info.title} takes no uploads.")
    match.rights.require_open()
    if not match.game.info.uploads_by_round:
        if number not in (None, 1):
            raise Illegal(f"A match has one {match.game.info.upload}, so leave `round` out.")
        number = 1
    elif number is None and match.started:
        number = match.game.next_upload(match.referee.position.state)
    elif number is None:
        number = 1 + max((upload.number for upload in match.store.uploads.confirmed(match.id)), default=0)
    return match.game, match.options, number


def _supply(upload: Upload) -> log.Supply:
    return log.Supply(number=upload.number, content=json.loads(upload.content), uploaded=True)


async def preview(
    responder: Responder, caller: Caller, file: discord.Attachment, round: int | None, number: int | None
) -> Answer:
    id = await responder.find(caller, number)
    game, options, number = await responder.service.look(id, caller, lambda match: _plan(match, round))
    require_small(file.size)
    try:
        text, warning = await read_file(file.filename, await file.read())
    except NETWORK_ERRORS:
        raise Unreadable("Discord would not hand over that file. Upload it again.") from None
    try:
        content = await aside(game.read_upload, text, number, options)
    except Refusal as refusal:
        raise type(refusal)(f"{refusal}\n{warning}".strip()) from None
    upload = Upload(number, text, json.dumps(game.contents.dump(content)))

    def keep(match: Match) -> Post:
        _plan(match, number)
        quota.require_room(match, size := len(upload.text) + len(upload.content))
        quota.charge(match, size)
        if match.row.position:
            Referee.load(game, match.row.seed, match.row.position).apply(_supply(upload), match.stamp(), match.past)
        use = Button.command(
            f"Use it{for_round(match, number)}", "upload", str(match.store.uploads.add(id, upload)), "success"
        )
        post = match.panel.preview(content, number).with_lines(not_used(content.unused), warning)
        return replace(post, rows=[[use]]).with_lines("Only you see this. It is not used until you confirm.")

    return await responder.change(id, caller, keep)


def confirm(match: Match, text: str) -> Post:
    upload = match.store.uploads.unconfirmed(match.id, int(text))
    _plan(match, 1)
    if upload is None:
        raise Late("That upload has already been used, or later ones have replaced it.")
    if len({upload.number, *(other.number for other in match.store.uploads.confirmed(match.id))}) > MOST_UPLOADS:
        raise Illegal(f"This match has {MOST_UPLOADS} uploads, which is the most.")
    match.store.uploads.confirm(match.id, int(text), upload.number)
    if match.started:
        match.apply(_supply(upload))
    return Post(
        f"✅ This {match.game.info.upload} is set{for_round(match, upload.number)}, in {match.name}.", in_place=True
    )
