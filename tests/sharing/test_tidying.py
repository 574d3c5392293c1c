import sqlite3
from contextlib import closing

from bot.base.limits import TIDY_DAYS
from engines.core.registry import installed_games
from engines.core.running.export import Export, verify


def rows(table, *names):
    with closing(sqlite3.connect(table.database)) as sql:
        return [sql.execute(f"SELECT * FROM {name}").fetchall() for name in names]


async def test_an_old_match_loses_only_its_messages_and_all_but_its_last_undo(table):
    await table.cho.dm("hello")
    await table.start("monorail")
    await table.play_on()
    kept = ("log", "results", "ledger", "positions", "matches")
    before, [letters, steps] = rows(table, *kept), rows(table, "outbox", "steps")
    await table.restart(hours=24 * (TIDY_DAYS - 1))
    assert rows(table, "outbox", "steps") == [letters, steps] and len(steps) > 1
    await table.wait(hours=31)
    assert rows(table, *kept) == before and rows(table, "steps") == [steps[-1:]]
    assert {letter for *_, letter in rows(table, "outbox")[0]} == {'{"text":""}'}
    assert "Replay · " in await table.ann.slash("match replay") and "Review · " in await table.ann.slash("match review")
    assert "Monorail" in await table.ann.slash("stats", player=table.ann)
    assert verify(Export.model_validate(await table.export()), installed_games()).referee.outcome
    question = await table.host.slash("host undo")
    assert "in the channel" in question and "Undone" in await table.host.press("Undo", on=question)
    assert "no step to undo" in await table.host.slash("host undo")
    await table.play_on()


async def test_an_open_match_keeps_everything_and_a_cancelled_one_no_position(table):
    await table.start("duel")
    await table.ann.submit("1")
    await table.bob.submit("1")
    await table.host.slash("host pause")
    before = rows(table, "outbox", "steps")
    await table.restart(hours=24 * (TIDY_DAYS + 1))
    assert rows(table, "outbox", "steps") == before and all(before)
    await table.host.press("Cancel the match", on=await table.host.slash("host cancel"))
    await table.restart(hours=24 * (TIDY_DAYS + 1))
    assert rows(table, "outbox", "steps") == [[], []]
