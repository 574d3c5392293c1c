import re

import pytest

from bot.cli import erasure

HERE, RESULTS = "I'm here", "Managers: who has answered"


async def call(table):
    return await table.host.press("Roll call", on=await table.host.slash("checkup"))


def phrase(member):
    return re.findall(r"send it `(.+?)`", member.dms.text)[-1]


async def standings(table):
    lines = re.findall(r"(?m)^\S \*\*(.+?)\*\*: (.*)", (await table.host.press(RESULTS)).text)
    return {int(user): standing for standing, users in lines for user in re.findall(r"\d+", users)}


async def lines(table):
    return await table.look(lambda match: match.referee.position.lines)


@pytest.fixture
async def any_text_is_a_move(table):
    await table.start("custom", 4)
    assert "❌" not in await table.host.slash("custom round", prompt="Say anything.")


async def test_it_shows_who_cannot_be_reached(table):
    await table.lobby("custom", 4)
    ann, bob, cho, dev = table.seats
    dev.close_dms()
    await call(table)
    assert all(f"<@{member.id}>" in table.posts.messages[-1].content for member in table.seats)
    await table.restart()
    for member in (ann, bob, dev, table.eve):
        assert "Your button works" in await member.press(HERE)
    for member in (ann, cho):
        assert "Your DMs reach Dealer" in await member.dm(phrase(member))
    assert await standings(table) == {
        ann.id: "Reached both ways",
        bob.id: "Yet to answer the DM",
        cho.id: "Yet to press the button",
        dev.id: "Dealer cannot DM",
        table.eve.id: "Yet to answer the DM",
    }
    assert "Manage Server" in await ann.press(RESULTS)


async def test_closed_dms_are_tried_again_at_most_once_a_minute(table):
    table.ann.close_dms()
    await call(table)
    await table.ann.press(HERE)
    table.env.backend.faults.clear()
    await table.ann.press(HERE)
    assert not table.ann.dms.messages
    await table.wait(minutes=1)
    await table.ann.press(HERE)
    await table.ann.dm(f"`{phrase(table.ann).upper()}`.")
    assert await standings(table) == {table.ann.id: "Reached both ways"}


async def test_an_answer_is_never_a_move_and_a_move_never_an_answer(table, any_text_is_a_move):
    ann, bob, *_ = table.seats
    await call(table)
    before, answer = await lines(table), phrase(ann)
    for number, move in enumerate(["here", answer.split()[1], "roll call", f"my bid after the {answer}"], start=1):
        assert "submitted" in (await ann.dm(move)).text.lower()
        assert await lines(table) == before + number
    assert (await standings(table))[ann.id] == "Yet to press the button and answer the DM"
    before = await lines(table)
    for doubtful in ("checkup", answer.replace("ck", "k"), phrase(bob)):
        assert "neither as a move nor for the roll call" in await ann.dm(doubtful)
    assert "not taken for a move" in await ann.dm(answer)
    await table.restart()
    assert ann.dms.text.count("Your DMs reach Dealer") == 1
    await table.host.press("End the roll call", on=await table.host.press(RESULTS))
    assert "That roll call is over" in await bob.dm(phrase(bob))
    assert await lines(table) == before
    assert "submitted" in (await bob.dm("checkup")).text.lower()


async def test_answers_sent_while_dealer_was_down_count(table, any_text_is_a_move):
    await call(table)
    await table.eve.press(HERE)
    await table.host.slash("host pause")
    before = await lines(table)

    async def answer():
        for member in (table.ann, table.eve):
            await member.actor.user.send_dm(phrase(member))

    await table.restart(meanwhile=answer)
    found = await standings(table)
    assert (found[table.ann.id], found[table.eve.id]) == ("Yet to press the button", "Reached both ways")
    assert table.ann.dms.text.count("Your DMs reach Dealer") == 1 and await lines(table) == before


async def test_calling_again_asks_only_a_substitute(table, any_text_is_a_move):
    await call(table)
    await table.host.slash("host replace", player=table.ann, substitute=table.eve)
    await call(table)
    assert [member.dms.text.count("**Roll call**") for member in (table.bob, table.eve)] == [1, 1]
    assert table.posts.text.count("## Roll call") == 1


async def test_a_post_that_fails_is_reported_and_can_be_tried_again(table):
    report = await table.host.slash("checkup")
    table.env.inject_error("POST", f"/channels/{table.channel.id}/messages", status=403, code=50013)
    page = await table.host.press("Roll call", on=report)
    assert "could not post" in await table.host.press("Refresh", on=page)
    await table.host.press("Roll call", on=report)
    assert "## Roll call" in table.posts


async def test_it_ends_by_itself_after_a_week(table):
    page = await call(table)
    await table.wait(hours=7 * 24 - 1)
    assert table.posts.messages
    await table.wait(hours=8)
    assert not table.posts.messages and "no roll call" in await table.host.press("Refresh", on=page)


@pytest.mark.parametrize("kind", ["person", "server"])
async def test_erasure_forgets_who_was_called(table, kind):
    await table.lobby("custom", 2)
    await call(table)
    await table.eve.press(HERE)
    await table.host.press("Cancel the match", on=await table.host.slash("host cancel"))
    if kind == "server":
        erasure.erase_server(table.database, table.server.id)
    for member in (table.ann, table.eve):
        if kind == "person":
            erasure.erase_person(table.database, member.id)
        stored = b"".join(file.read_bytes() for file in table.database.parent.glob("dealer.db*"))
        assert str(member.id).encode() not in stored and member.id.to_bytes(8) not in stored
