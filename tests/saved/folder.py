"""A saved folder: the database, the exports, and as much of the Discord server as the database refers to."""

import json
import lzma
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from pathlib import Path
from unittest.mock import patch

from bot import create_bot
from tests.support.table import Member, Table

HERE = Path(__file__).parent
DOWNTIME = timedelta(minutes=10)


@dataclass(frozen=True)
class Folder:
    path: Path

    @classmethod
    def all(cls):
        return [cls(found.parent) for found in sorted(HERE.glob("*/dealer.db.xz"))]

    def read(self, name):
        return lzma.decompress((self.path / f"{name}.xz").read_bytes())

    def write(self, name, data):
        (file := self.path / f"{name}.xz").parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(lzma.compress(data if isinstance(data, bytes) else json.dumps(data, indent=1).encode()))

    @property
    def exports(self):
        return [f"exports/{file.stem}" for file in sorted(self.path.glob("exports/*.xz"))]

    @cached_property
    def server(self):
        return json.loads(self.read("server.json"))

    async def reopen(self, database):
        """A table on which the real bot has just started with the saved database, a little after it was saved."""
        table = Table(database)
        table.env.begin_at(datetime.fromisoformat(self.server["time"]) + DOWNTIME)
        await table.open()
        _rebuild(table, self.server)
        await table.env.unplug()
        await table.bot.database.close()
        database.write_bytes(self.read("dealer.db"))
        # SimCord itself would give the new bot only five real seconds to send all that is waiting.
        async with table.env.at_once():
            await table.env.restart_bot(create_bot(database=database))
        return table


def describe(table):
    """Permissions are left out: Dealer sets those of its rooms again."""
    backend, guild = table.env.backend, table.env.backend.get_guild(table.server.id)
    channels = map(backend.get_channel, guild.channel_ids)
    roles = {id: role.name for id, role in guild.roles.items() if id != guild.id and not role.managed}
    people = (backend.get_user(id) for id in guild.members if id != backend.bot_user.id)
    return {
        "time": table.env.now().isoformat(),
        "id": guild.id,
        "host": table.host.id,
        "roles": [{"id": id, "name": name} for id, name in roles.items()],
        "channels": [
            {"id": each.id, "name": each.name, "type": int(each.type), "topic": each.topic, "parent_id": each.parent_id}
            for each in channels
        ],
        "members": [
            {
                "id": user.id,
                "handle": user.name,
                "name": user.global_name,
                "dms": backend.dm_channels.get(user.id),
                "roles": [id for id in guild.members[user.id].role_ids if id in roles],
            }
            for user in people
        ],
    }


def _rebuild(table, saved):
    env, backend = table.env, table.env.backend

    def under(id, make, *arguments, **fields):
        """Makes something with the id that it had."""
        with patch.object(backend, "snowflake", lambda: id):
            return make(*arguments, **fields)

    server = table.server = env.create_guild("Saved", id=saved["id"])
    roles = {role["id"]: under(role["id"], server.create_role, role["name"]) for role in saved["roles"]}
    for channel in saved["channels"]:
        fields = {name: value for name, value in channel.items() if name != "id"}
        under(channel["id"], backend.create_channel, server.id, **fields)
    table.members = {}
    for member in saved["members"]:
        user = under(member["id"], env.create_user, member["handle"], global_name=member["name"])
        if member["dms"]:
            under(member["dms"], backend.get_dm_channel, user.id)
        table.members[user.id] = Member(table, server.add_member(user, roles=[roles[id] for id in member["roles"]]))
    table.host = table.members[saved["host"]]
    table.channels = {channel.id: channel for channel in server.channels.values()}
