"""What must hold after each step. It is worked out from the logs and from what was posted."""

import csv
import re
from collections import Counter, defaultdict

from engines.core import Watcher
from engines.core.fixtures import MatchResult
from engines.core.registry import installed_games
from engines.core.running import log
from engines.core.running.export import read_export
from engines.core.running.series import verify_all

EXCHANGES = ("a trade", "a gift, given", "a gift, received")
SAYINGS = {
    "paused (?:match|the season)": "pause",
    "resumed (?:match|the season)": "resume",
    "cancelled (?:match|the season)": "cancel",
    "moved the deadline": "reschedule",
    "undid": "undo",
    "adjusted": "adjust",
    "entered the result": "supply",
    "is set aside": "overrule",
}
ALWAYS_SAID = {"pause", "resume", "cancel", "undo", "adjust", "overrule"}


def net(lines):
    return sum(transfer.amount for line in lines for transfer in line.transfers)


class Promises:
    def __init__(self, table):
        self.table, self.broken = table, False
        self.rows, self.clocks, self.logs, self.announced = {}, {}, defaultdict(list), {}
        self.stale, self.host_shortened, self.last_post = None, False, 0

    async def check(self, step, said):
        self.broken, before = True, {id: {clock.id for clock in clocks} for id, clocks in self.clocks.items()}
        new = await self.table.bot.database.read(self._read)
        posts = [message for message in self.table.posts.messages if message.id > self.last_post]
        self.last_post = max((message.id for message in posts), default=self.last_post)
        text, lines = "\n".join(post.content for post in posts), [line for lines in new.values() for line in lines]
        for id, row in self.rows.items():
            self._garnets(id, new[id])
            self._deadlines(id, new[id])
            self._phases(row, new[id])
        self._records()
        if step != "play_on":
            self._announcements(step, said, text, lines)
        if step in ("move", "edit", "trade") and not any(line.public or line.input.kind == "close" for line in lines):
            opened = [c for id, clocks in self.clocks.items() for c in clocks if c.id not in before.get(id, ())]
            assert any(not clock.deadline.private for clock in opened) or not text, "a post followed from a secret"
        for id in (id for id, row in self.rows.items() if row.open):
            assert "Cancel the match" in (await self.table.host.slash("host cancel", match=id)).buttons
        self.broken, self.stale, self.host_shortened = False, None, False

    def _read(self, store):
        service, new = self.table.bot.matches, {}
        rows = sorted(store.matches.of_server(self.table.server.id, finished=-1), key=lambda row: row.id)
        self.rows, self.outcomes = {row.id: row for row in rows}, {}
        for row in rows:
            match = service.load(store, row.id, 0, None)
            self.clocks[row.id] = match.referee.clocks.open if row.status == "running" else []
            self.outcomes[row.id] = match.referee.outcome if row.status == "finished" else None
            new[row.id] = store.history._select("number >= ? ORDER BY number", row.id, len(self.logs[row.id]))
            self.logs[row.id] += new[row.id]
            if row.game == "season":
                self.chart = match.referee.view(Watcher.SPECTATOR).progress
        sql = store.ledger.sql
        self.results = Counter(sql.execute("SELECT game, won FROM results"))
        self.ledger = sql.execute("SELECT match, line, amount FROM ledger ORDER BY match, line, id").fetchall()
        self.balances = sql.execute("SELECT coalesce(sum(garnets), 0) FROM balances").fetchone()[0]
        return new

    def _garnets(self, id, new):
        """They are made or lost only by a named prize, fee or adjustment, or by taking one back."""
        lines = self.logs[id]
        for line in new:
            earlier = lines[1 : line.number]
            assert all(transfer.reason for transfer in line.transfers)
            assert sum(transfer.amount for transfer in line.transfers if transfer.reason in EXCHANGES) == 0
            if isinstance(line.input, log.Undo):
                assert net(lines[line.input.line : line.number + 1]) == 0
            elif isinstance(line.input, log.Cancel) and self.rows[id].game != "season":
                prizes = sum(max(0, net([each])) for each in log.standing(earlier))
                assert 0 <= net([*earlier, line]) <= prizes, "cancelling made or lost garnets"

    def _deadlines(self, id, new):
        """None that was announced has moved earlier, unless a host moved it."""
        dues = {clock.deadline.phase: clock.due for clock in self.clocks[id] if clock.due is not None}
        was = self.announced.setdefault(id, {})
        for phase, due in dues.items():
            assert self.host_shortened or due >= was.get(phase, 0), f"the deadline of {phase} has moved earlier"
        if any(line.input.kind == "undo" for line in new):
            was.clear()
        was |= dues

    def _phases(self, row, new):
        """A move counts only in its own phase."""
        senders = [row.setup.people[line.stamp.by].user for line in new if line.input.kind == "play" and line.stamp.by]
        assert self.stale is None or self.stale not in senders, "a move counted in another phase"

    def _taken(self):
        """The season's results that stand, each with whether a host entered it."""
        for id in (id for id, row in self.rows.items() if row.game == "season"):
            for supply in (line.input for line in log.standing(self.logs[id]) if line.input.kind == "supply"):
                if isinstance(result := installed_games()["season"].contents.load(supply.content), MatchResult):
                    yield result, supply.uploaded

    def _records(self):
        """The chart, `/stats` and the ledger agree."""
        taken, own = list(self._taken()), [row for row in self.rows.values() if row.parent is None]
        outcomes = [(result.fixture.game, result.outcome) for result, _ in taken]
        outcomes += [(row.game, self.outcomes[row.id]) for row in own if self.outcomes[row.id]]
        expected = Counter(
            (game, seat in outcome.winners) for game, outcome in outcomes for seat in sum(outcome.ranking, ())
        )
        assert self.results == expected, "/stats has results that do not stand, or lacks some that do"
        for result, _ in taken:
            for seat in result.outcome.winners if result.fixture.kind == "main" else ():
                assert self.chart.marks[seat][result.fixture.episode] in ("won", "quit", "survived", "out")
        played = [result.fixture for result, entered in taken if not entered]
        for row in self.rows.values():
            if row.parent and row.status == "finished" and row.setup.fixture not in played:
                assert self.logs[row.id][-1].input.kind == "overrule", "a prize stays paid for a result that is gone"
        logged = [(id, line.number, t.amount) for id in self.rows for line in self.logs[id] for t in line.transfers]
        assert logged == self.ledger and sum(amount for *_, amount in logged) == self.balances

    def _announcements(self, step, said, text, lines):
        """Each states what really happened."""
        kinds = {line.input.kind for line in lines}
        for words, kind in SAYINGS.items():
            found = re.search(rf"(Host \w+|Dealer|match \d+) {words}", text)
            assert kind in kinds if found else kind not in kinds & ALWAYS_SAID, (kind, kinds, text)
        for amount in re.findall(r"'s garnets by ([-+]\d+):", text):
            assert int(amount) == net(line for line in lines if line.input.kind == "adjust")
        for stamp in re.findall(r"moved the deadline\..*? now closes <t:(\d+)", text):
            assert int(stamp) in {clock.due // 1000 for clocks in self.clocks.values() for clock in clocks if clock.due}
        if said and said.text.startswith("❌"):
            assert not [line for line in lines if line.stamp.by is not None], "a refusal changed something"

    async def check_pages(self, member):
        """What people can ask for says the same."""
        page = await member.slash("stats", player=member)
        select = "SELECT count(*), coalesce(sum(won), 0) FROM results WHERE user = ?"
        stored = await self.table.bot.database.read(
            lambda store: store.ledger.sql.execute(select, (member.id,)).fetchone()
        )
        counts = re.findall(r"(\d+) played, (\d+) won", page.text)
        assert tuple(sum(int(each[at]) for each in counts) for at in (0, 1)) == stored
        if self.rows[1].game == "season":
            sheet = await self.table.host.slash("season export", what="standings")
            _, *rows = csv.reader(sheet.files[0].decode("utf-8-sig").splitlines())
            marks = [[mark for _, mark in sorted(self.chart.marks[seat].items())] for seat in self.chart.order]
            assert [list(filter(None, row[2:])) for row in rows] == marks

    async def end_everything(self):
        """A manager who hosts nothing can end what is open, and every export then verifies."""
        manager = self.table.member("manager", roles=[self.table.manager])
        for id in [id for id, row in self.rows.items() if row.parent is None]:
            if self.rows[id].open:
                asked = await manager.slash("host cancel", match=id)
                assert "is cancelled" in await manager.press("Cancel the match", on=asked)
            export = await self.table.host.slash("match export", match=id)
            verify_all(read_export(export.files[0].decode()), installed_games())
        await self.check("end", None)
        assert not any(row.open for row in self.rows.values())
