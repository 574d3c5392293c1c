"""What one person can and cannot take from a bot that others share."""

import time
from functools import partial

import pytest

from bot.base import workers
from bot.base.limits import MEGABYTE, MOST_UNREAD, MOST_WITH_COMPUTERS, Limits
from bot.cli.erasure import erase_person
from bot.store.history import History
from cogs.host.undo import MOST_READ
from engines.core.running import log
from tests.cogs.custom.test_files import dm, stored
from tests.support.autoplay import change, skip_to
from tests.support.mazes import round_one

STREAK = "winning-streak"


def counted(table):
    return [request for request in table.env.http_requests if not request.path.startswith(("/inter", "/webhooks/"))]


def open_matches(table):
    return table.bot.database.read(lambda store: store.matches.running())


@pytest.fixture
def lines_read(monkeypatch):
    """How many log lines each query has parsed."""
    counts, select = [], History._select
    monkeypatch.setattr(History, "_select", lambda *asked: counts.append(len(lines := select(*asked))) or lines)
    return counts


@pytest.fixture
def jobs(monkeypatch):
    """What the worker for reviews has been given."""
    given, submit = [], workers.FOR_READERS.submit
    monkeypatch.setattr(workers.FOR_READERS, "submit", lambda job: given.append(job) or submit(job))
    return given


async def send_again(table, seat, text, times):
    def play(match):
        for _ in range(times):
            match.apply(match.referee.read(text, seat))

    await change(table, 1, play)


async def test_asking_to_undo_costs_no_more_as_the_log_grows(table, lines_read):
    await table.start("tactical-yutnori")
    await table.host.slash("host amend", ruling="Play nicely")
    await table.bob.submit("down")
    assert "1 move by Bob" in await table.host.slash("host undo")
    costs = []
    for _ in range(2):
        await send_again(table, 0, "up", MOST_READ + 10)
        lines_read.clear()
        question = await table.host.slash("host undo")
        costs.append(sum(lines_read))
    assert costs == [MOST_READ + 1] * 2 and "every move and upload since then" in question
    await table.cho.submit("up")
    assert "More has happened" in await table.host.press("Undo", on=question)
    assert "Undone" in await table.host.press("Undo", on=await table.host.slash("host undo"))
    assert "What you sent since then is discarded" in table.bob.dms


async def drawing_against_a_computer(table, member):
    for command, options in (("create", {"game": "custom"}), ("join", {}), ("fill", {"players": 2}), ("start", {})):
        assert "❌" not in await member.slash(f"match {command}", **options)
    await member.slash("custom round", prompt="Draw.")


async def cancel(member, **where):
    assert "cancelled" in await member.press("Cancel the match", on=await member.slash("host cancel", **where))


async def test_cancelling_a_match_gives_none_of_the_disk_back(table, monkeypatch):
    monkeypatch.setattr("bot.matches.quota.FILES_A_PERSON", 2)
    await table.restart(limits=Limits(None, files_a_server=3))

    async def send(member, byte):
        await drawing_against_a_computer(table, member)
        answer = await dm(member, "mine", ("drawing.png", byte * MEGABYTE))
        await cancel(member)
        return answer

    assert "❌" not in await send(table.ann, b"a") + await send(table.ann, b"b")
    assert "2 MB of files that one person can send in 30 days" in await send(table.ann, b"c")
    await table.restart(hours=31 * 24, limits=Limits(None, files_a_server=3))
    assert "❌" not in await send(table.ann, b"d")
    erase_person(table.database, table.ann.id)
    assert "3 MB of files that Dealer keeps for this server" in await send(table.bob, b"e")
    assert [data[:1] for data in stored(table)] == [b"a", b"b", b"d"]


async def test_files_leave_room_on_the_disk_for_moves(table, monkeypatch):
    monkeypatch.setattr("bot.matches.quota.KEPT_FREE", 2**40)
    await drawing_against_a_computer(table, table.ann)
    assert "nearly full" in await dm(table.ann, "mine", ("drawing.png", b"a cat")) and not stored(table)
    assert "❌" not in await table.ann.dm("a cat, in words")


@pytest.mark.slow
async def test_a_review_is_made_once_however_often_it_is_asked_for(table, jobs):
    await round_one(table, rounds=1)
    while await table.look(lambda match: match.row.open):
        await table.host.slash("host advance")
    jobs.clear()
    async with table.env.at_once():
        asked = [await table.ann.slash("match review") for _ in range(8)]
    assert all("Review · 1 of" in table.ann._answer(each.result) for each in asked) and len(jobs) == 1
    page = await table.bob.slash("match replay")
    assert "· 2 of" in await table.bob.press("Next", on=page)
    assert sum("_pages" in repr(job) for job in jobs) == 2


async def test_one_person_turns_only_so_many_pages(table):
    await table.start(STREAK)
    await skip_to(table, 1, lambda *_: False)
    await table.restart(limits=Limits())
    answers = [await table.ann.slash("match replay") for _ in range(17)]
    assert "Replay · " in answers[7] and any("more than 8 pages in 5 seconds" in answer for answer in answers)
    assert "Replay · " in await table.bob.slash("match replay")
    await table.wait(seconds=5)
    assert "Replay · " in await table.ann.slash("match replay")


async def test_one_person_cannot_queue_up_checks(table):
    await table.lobby("endless-horse-race")
    # An idle worker could finish the first check before the last is asked for.
    workers.FOR_READERS.submit(partial(time.sleep, 1))
    async with table.env.at_once():
        asked = [await table.host.slash("host upload", file=("clues.txt", b"clue %d" % n)) for n in range(5)]
    assert sum("still working on 2 things" in table.host._answer(each.result) for each in asked) == 3


async def test_five_practices_at_once_leave_one_and_the_next_closes_its_thread(table):
    async with table.env.at_once():
        asked = [await table.ann.slash("practice", game=STREAK) for _ in range(5)]
    assert sum("✅" in table.ann._answer(each.result) for each in asked) == 1 == len(table.channel.threads)
    await table.ann.slash("practice", game=STREAK)
    await table.ann.press("Resign", on=await table.ann.slash("match resign", where=table.channel.threads[1]))
    await table.ann.slash("practice", game=STREAK)
    archived = [table.env.backend.get_channel(thread.id).thread_metadata.archived for thread in table.channel.threads]
    assert archived == [True, True, False] and await open_matches(table) == [3]


async def test_practice_at_the_allowed_pace_takes_little_of_discords_allowance(table):
    await table.restart(seconds=60 - table.env.now().second, limits=Limits())
    before = len(counted(table))
    answers = [await table.ann.slash("practice", game=STREAK) for _ in range(30)]
    assert sum("✅" in answer for answer in answers) == 5 and "5 new practices in a minute" in answers[-1]
    assert len(counted(table)) - before < 60
    await table.wait(minutes=1)
    assert "✅" in await table.ann.slash("practice", game=STREAK)


async def fill_and_start(table, name):
    where = table.server.create_text_channel(name)
    for command, options in (("create", {"game": STREAK}), ("join", {}), ("fill", {}), ("start", {})):
        if "❌" in (answer := await table.ann.slash(f"match {command}", where=where, **options)):
            break
    return answer


async def test_a_lobby_filled_with_computers_counts_as_a_match_of_the_server(table):
    await table.restart(limits=Limits(None, matches_a_server=1))
    assert "has started" in await fill_and_start(table, "one")
    assert "limit of open matches" in await fill_and_start(table, "two")
    assert "✅" in await table.ann.slash("practice", game="monorail")
    assert await open_matches(table) == [1, 2]


async def test_one_host_can_set_only_so_many_computers_going(table):
    for number in range(MOST_WITH_COMPUTERS):
        assert "has started" in await fill_and_start(table, f"table-{number}")
    assert "they are 1, 2, 3, 4 and 5" in await fill_and_start(table, "one-more")
    assert "Finish or cancel one" in await table.ann.slash("practice", game=STREAK) and not table.channel.threads
    assert "✅" in await table.bob.slash("practice", game=STREAK)


async def test_a_flood_of_dms_is_told_so_once(table):
    await table.start("tactical-yutnori")
    await table.restart(seconds=10, limits=Limits(inputs_a_second=1))
    answers = [await table.ann.dm("up" if number < 5 else "down") for number in range(25)]
    assert [len(answer.messages) for answer in answers] == [1] * 6 + [0] * 19 and "nor will any more" in answers[5]
    await table.restart(seconds=10)
    plays = await table.look(lambda match: [line for line in match.past.history() if isinstance(line.input, log.Play)])
    assert len(plays) == 5, "no refused DM is played when the history is read"


async def test_dms_cannot_pile_up_answers_without_end(table):
    await table.ann.dm("hello")
    table.bot.outbox.stop()
    for _ in range(MOST_UNREAD + 20):
        await table.ann.dm("hello")
    assert (
        len(await table.bot.database.read(lambda store: store.letters.next_for(table.ann.id, 999))) == MOST_UNREAD + 1
    )
    await table.restart()
    assert "faster than Dealer can answer" in table.ann.dms and len(table.ann.dms.messages) < 10


async def test_a_computer_reads_only_the_lines_that_it_remembers(table, lines_read):
    await table.ann.slash("practice", game="scamming-horse-race", level="easy")
    await table.wait(seconds=5)
    lines_read.clear()
    bet = await table.random_move(table.ann)
    await send_again(table, 0, bet, 100)
    await table.wait(seconds=5)
    assert await table.look(lambda match: match.referee.position.lines) > 100 and 0 < max(lines_read) < 10
