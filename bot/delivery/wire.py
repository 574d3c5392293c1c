"""Posts and forms as discord.py objects, and the ids by which their controls come back.

Controls are routed by id alone: none is registered with discord.py, so none times out or is lost in a restart.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from io import BytesIO
from typing import Any

import discord

from bot.base.limits import MOST_FILES
from bot.delivery.drawing import drawn
from bot.kit.post import Control, Form, Menu, Post, Row
from bot.store import Database

_ID = re.compile(r"d:(\d+):(\d+):\d+:([^:]+):(.*)", re.DOTALL)


@dataclass(frozen=True)
class Origin:
    match: int
    phase: int
    verb: str
    arg: str

    @classmethod
    def read(cls, custom_id: str) -> "Origin | None":
        found = _ID.fullmatch(custom_id)
        return cls(int(found[1]), int(found[2]), found[3], found[4]) if found else None


def custom_id(control: Control, place: int) -> str:
    """Writes a control's id. `place` keeps those in one message distinct, as Discord demands."""
    id = f"d:{control.match or 0}:{control.phase}:{place}:{control.verb}:{control.arg}"
    if len(id) > 100:
        raise ValueError(f"the argument of a {control.verb!r} control is too long for its id: use QUOTED")
    return id


# discord.py's own views and files are reference cycles. Left to the collector, they held 40 MB in a busy bot.


class _Rows(discord.ui.View):
    def __init__(self, rows: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._rows


class _File(discord.File):
    def close(self) -> None:
        """Bytes in memory need no closing."""


def view(post: Post) -> discord.ui.View:
    rows = (_items(row, number * 5) for number, row in enumerate(post.rows) if row)
    return _Rows([{"type": 1, "components": [item.to_component_dict() for item in row]} for row in rows])


def _items(row: Row, first: int) -> Sequence[discord.ui.Item[discord.ui.View]]:
    if not isinstance(row, Menu):
        return [
            discord.ui.Button(
                label=button.label[:80],
                style=discord.ButtonStyle[button.style],
                disabled=button.disabled,
                custom_id=custom_id(button, place),
            )
            for place, button in enumerate(row, start=first)
        ]
    options = [
        discord.SelectOption(
            label=choice.label[:100],
            value=choice.value,
            description=choice.description[:100] if choice.description else None,
            default=choice.chosen,
        )
        for choice in row.choices
    ]
    return [
        discord.ui.Select(
            custom_id=custom_id(row, first),
            placeholder=row.placeholder[:150],
            options=options,
            min_values=row.least,
            max_values=row.most,
            # Discord allows a minimum of 0 only in a menu that is not required.
            required=row.least > 0,
        )
    ]


def modal(form: Form, nonce: int) -> discord.ui.Modal:
    """Discord's apps restore a cancelled form's text by its id, so the nonce makes each one new."""
    modal = discord.ui.Modal(title=form.title[:45], custom_id=custom_id(form, nonce % 1_000_000))
    for number, blank in enumerate(form.blanks):
        field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=f"blank{number}",
            default=blank.text[: blank.limit] or None,
            placeholder=blank.example[:100] or None,
            style=discord.TextStyle.paragraph if blank.long else discord.TextStyle.short,
            required=blank.required,
            max_length=blank.limit,
        )
        modal.add_item(discord.ui.Label(text=blank.label[:45], component=field))
    if form.files:
        picker: discord.ui.FileUpload[discord.ui.Modal] = discord.ui.FileUpload(
            custom_id="files", required=False, max_values=MOST_FILES
        )
        modal.add_item(discord.ui.Label(text=form.files[:45], component=picker))
    modal.stop()
    return modal


def mentions(post: Post) -> discord.AllowedMentions:
    users = [discord.Object(user) for user in dict.fromkeys(post.ping)]
    return discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users)


async def with_contents(post: Post, database: Database) -> Post:
    if not post.files:
        return post
    hashes = [file.sha256 for file in post.files]
    contents = await database.read(lambda store: {hash: store.files.data(hash) for hash in hashes}, long=True)
    return replace(post, contents=contents)


def size(files: Sequence[discord.File]) -> int:
    return sum(len(file.fp.getvalue()) for file in files if isinstance(file.fp, BytesIO))


async def attachments(post: Post) -> list[discord.File]:
    files: list[discord.File] = [_File(BytesIO(post.file[1]), post.file[0])] if post.file else []
    files += [_File(BytesIO(post.contents[file.sha256]), file.name) for file in post.files]
    for number, picture in enumerate(post.pictures, start=1):
        extension, data = await drawn(picture)
        files.append(_File(BytesIO(data), f"board-{number}.{extension}", description=picture.alt[:1024]))
    return files
