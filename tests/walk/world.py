"""The server that is walked: its people, and the means to see what has changed and to put it back."""

import re
import sqlite3
from copy import deepcopy

import discord

from bot.store import Transaction
from engines.core import Dice, Watcher
from tests.support.table import NAMES, Member

BOOKKEEPING = {"inputs", "dm_channels", "sqlite_sequence"}
"""Tables that any input may write to."""
WINDFALL = 1000


class World:
    """Only the cast can see the table's channel. `hall` is for everyone, and `abroad` is another server's."""

    def __init__(self, table):
        self.table, self.backend = table, table.env.backend
        self.sql = sqlite3.connect(table.database, isolation_level=None)
        self.sql.execute("PRAGMA synchronous = OFF")
        self._saved = sqlite3.connect(":memory:")

    async def open(self):
        table, server = self.table, self.table.server
        powers = discord.Permissions(manage_channels=True, manage_roles=True)
        self.cast, self.hosts = server.create_role("Cast"), server.create_role("Hosts", permissions=powers)
        self.host, self.hall = table.host, table.channel
        table.channel = self.private_channel("studio", self.cast)
        self.give(self.host, self.cast, self.hosts)
        for name in NAMES[:8]:
            setattr(table, name, table.member(name, roles=[self.cast]))
        self.spectator, self.replaced, self.newcomer = (
            table.member(name, roles=[self.cast]) for name in ("spectator", "replaced", "newcomer")
        )
        self.outsider = table.member("outsider")
        self.spare = self.private_channel("spare", self.hosts, table.ann.actor)
        other = table.env.create_guild("Rivals")
        self.abroad, their_hosts = other.create_text_channel("abroad"), other.create_role("Hosts", permissions=powers)
        self.stranger = Member(table, other.add_member(table.env.create_user("stranger"), roles=[their_hosts]))
        for guild in (server, other):
            # A server can show a command to everyone, whatever permissions the command asks for.
            for command in self.backend.commands[None].values():
                guild.set_command_permissions(int(command["id"]), {guild.default_role: True})
        await table.env.settle()
        assert not (await self.host.slash("setup", host_role=self.hosts)).text.startswith("❌")
        await table.bot.database.write(
            lambda store: store.directory.set_server(
                other.id, store.directory.server(other.id).but(host_role=their_hosts.id)
            )
        )

    def close(self):
        self.sql.close()
        self._saved.close()

    def private_channel(self, name, *readers):
        server, sees = self.table.server, discord.PermissionOverwrite
        overwrites = dict.fromkeys([*readers, self.table.bot.user], sees(view_channel=True))
        return server.create_text_channel(
            name, overwrites={server.default_role: sees(view_channel=False), **overwrites}
        )

    def give(self, member, *roles):
        for role in roles:
            self.backend.add_member_role(self.table.server.id, member.id, role.id)

    def take(self, member, role):
        self.backend.remove_member_role(self.table.server.id, member.id, role.id)

    def matches(self):
        store, bot = Transaction(self.sql), self.table.bot
        rows = (store.matches.get(id) for (id,) in self.sql.execute("SELECT id FROM matches").fetchall())
        return {row.id: bot.matches.load(store, row.id, bot.clock.now(), None) for row in rows}

    # What has changed

    def save(self):
        """The moment that `restore` goes back to."""
        self.sql.backup(self._saved)
        backend = self.backend
        self._discord = [(kept, dict(kept), deepcopy(kept)) for kept in (backend.guilds, backend.channels)]
        self._messages = dict(backend.messages)
        self.last_match = self.sql.execute("SELECT coalesce(max(id), 0) FROM matches").fetchone()[0]
        self._requests = len(backend.http_requests)
        self._columns = {
            table: {column[1] for column in self.sql.execute(f"PRAGMA table_info({table})")}
            for (table,) in self.sql.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            if table not in BOOKKEEPING
        }

    def restore(self):
        self._saved.backup(self.sql)
        if any(
            not re.search("/messages|^/interactions|^/webhooks|^/users", path) for path in self.sent(self._requests)
        ):
            for kept, objects, copies in self._discord:
                stale = {id for id in objects if kept.get(id) != copies[id]}
                for id in stale:
                    vars(objects[id]).update(deepcopy(vars(copies[id])))
                dms = {id: channel for id, channel in kept.items() if getattr(channel, "guild_id", 0) is None}
                kept.clear()
                kept.update(objects | dms)
                for id in stale & self.backend.channels.keys():
                    self.backend.announce_channel_update(id)
            self.backend.messages.update(self._messages)
        self._requests = len(self.backend.http_requests)

    def sent(self, since):
        """The paths of the requests that could have changed something."""
        return [request.path for request in self.backend.http_requests[since:] if request.method != "GET"]

    @property
    def version(self):
        """It differs whenever the bot has written."""
        return self.sql.execute("PRAGMA data_version").fetchone()[0]

    def rows(self, user):
        """All that is stored, but for matches opened since `save` and for answers to this user's DMs."""
        rows = {}
        for table, columns in self._columns.items():
            match = "id" if table == "matches" else "match" if "match" in columns else "0"
            if table == "balances":
                match = "CAST(substr(purse, instr(purse, ':') + 1) AS INTEGER)"
            where = f"coalesce({match}, 0) <= {self.last_match}"
            where += f" AND NOT (route = 'dm' AND target = {user})" * (table == "outbox")
            where += f" AND server = {self.table.server.id}" * (table == "designs")
            rows[table] = self.sql.execute(f"SELECT * FROM {table} WHERE {where}").fetchall()
        return rows

    # Other worlds, which somebody must not be able to tell from this one

    def hide_matches(self):
        self.sql.executescript("DELETE FROM matches; DELETE FROM seats; DELETE FROM positions")

    def vary_secrets(self, user):
        matches = self.matches()
        for match in (match for match in matches.values() if match.started):
            seat, purse = match.setup.seat_of(user), matches.get(match.row.parent, match)
            if match.row.open:
                self._vary_state(match, Watcher.SPECTATOR if seat is None else seat)
            if purse.row.open:
                self._vary_log(match, seat)
            if purse is match and match.row.open:
                others = "purse = ? AND holder IS NOT ?", (match.parent.purse, seat)
                self.sql.execute(f"UPDATE balances SET garnets = garnets + {WINDFALL} WHERE {others[0]}", others[1])
                self.sql.execute(f"UPDATE ledger SET reason = 'another reason' WHERE {others[0]}", others[1])

    def _vary_state(self, match, viewer):
        match.game.vary_secrets(match.referee.position.state, viewer, Dice("walk", match.referee.position.lines))
        self.sql.execute("UPDATE positions SET position = ? WHERE match = ?", (match.referee.save(), match.id))

    def _vary_log(self, match, seat):
        """Others were told nothing in a match that goes on, and had more garnets in a season that does."""
        for line in match.store.history.lines(match.id):
            events, stamp = line.events, line.stamp
            if match.row.open:
                events = tuple(e for e in events if e.to == "everyone" or (isinstance(e.to, tuple) and seat in e.to))
            if stamp.garnets:
                stamp = stamp.but(garnets={at: held + WINDFALL * (at != seat) for at, held in stamp.garnets.items()})
            if (events, stamp) != (line.events, line.stamp):
                varied = line.but(events=events, stamp=stamp).model_dump_json()
                self.sql.execute(
                    "UPDATE log SET line = ? WHERE match = ? AND number = ?", (varied, match.id, line.number)
                )
