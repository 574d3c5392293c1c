"""Moves typed in one's own room, among talk with the host."""

import pytest

from tests.cogs.host.test_host import private_channel
from tests.support.custom import PICTURE, Editor, begin, ok
from tests.support.table import Seen

YES = "Yes, it is my move"


class Room:
    def __init__(self, table, channel):
        self.table, self.channel = table, channel

    async def hears(self, member, text, **more):
        """Says something, and returns what Dealer says to that."""
        self.last = await member.actor.send(self.channel, text, **more)
        posts = self.table.posts_in(self.channel).messages
        return Seen(self.table, [message for message in posts if message.id > self.last.id])


async def room_of(table, member):
    channel = private_channel(table, "submissions", member)
    ok(await table.host.slash("host link", channel=channel, player=member))
    return Room(table, channel)


async def auction(table, field=("A number in a range", "bid", "1 to 10")):
    await (await Editor.of(table.host, "Auction")).add("Add a sealed round", ["Bid.", "24h", "2"], field)
    await begin(table, "auction", 2)
    room = await room_of(table, table.ann)
    ok(await table.host.slash("custom next"))
    return room


async def answer_of(table, member):
    mine = (await table.view(member)).mine
    return mine and mine.text


async def test_a_move_counts_and_talk_never_replaces_it(table):
    await table.allow_typed_moves()
    room, ann, host = await auction(table), table.ann, table.host
    assert "took that for talk" in await room.hears(ann, "hi, when does this close?")
    assert "will not do as the bid" in await room.hears(ann, "99")
    receipt = await room.hears(ann, "7")
    assert "bid: 7" in receipt and "Accepted" not in receipt
    for talk in ("wait, do ties cancel out?", "is 3 allowed?", "thanks", f"<@{host.id}> 3", "I bid 3 last time", ""):
        assert (await room.hears(ann, talk, attachments=[PICTURE] * (not talk))).text == ""
    for either in ("+1", ":3", "one", "2 please"):
        assert (await room.hears(ann, either)).buttons == [YES]
    assert (await room.hears(host, "5")).text == ""
    await table.wait(hours=8)
    assert (await room.hears(ann, "hmm")).text == ""
    asked = await room.hears(ann, "2")
    assert await answer_of(table, ann) == "7" and "❌" not in table.posts
    assert "no seat" in await host.press(YES, on=asked)
    await ann.press(YES, on=asked)
    assert await answer_of(table, ann) == "2" and "already gone" in await ann.press(YES, on=asked)
    await table.wait(minutes=6)
    assert "bid: 4" in await room.hears(ann, "4")
    await ann.actor.edit(room.last, "6")
    assert await answer_of(table, ann) == "6"


async def test_a_move_typed_while_dealer_was_away_counts_once_and_an_answer_to_the_host_does_not(table):
    await table.allow_typed_moves()
    room, ann = await auction(table), table.ann
    await room.hears(ann, "3")

    async def meanwhile():
        for member, text in ((ann, "7"), (table.host, "How many hours do you need?"), (ann, "2")):
            await member.actor.send(room.channel, text)

    await table.restart(hours=1, meanwhile=meanwhile)
    before = table.posts_in(room.channel).text
    assert await answer_of(table, ann) == "7" and before.count("Is this your move?") == 1
    await table.restart()
    assert table.posts_in(room.channel).text == before


async def test_where_dealer_cannot_read_it_says_so_once_a_phase(table):
    room, ann = await auction(table), table.ann
    assert (await room.hears(table.host, "Your bid, please")).text == ""
    note = await room.hears(ann, "7")
    assert "cannot read" in note and (await room.hears(ann, "8")).text == ""
    await table.restart()
    assert (await room.hears(ann, "8")).text == "" and await answer_of(table, ann) is None
    await ann.press("7", on=note)
    assert await answer_of(table, ann) == "7"
    assert "bid: 9" in await room.hears(ann, f"<@{table.bot.user.id}> 9")
    await table.host.slash("custom close")
    assert (await room.hears(ann, "bye")).text == ""
    await table.host.slash("custom next")
    assert "cannot read" in await room.hears(ann, "7")


async def test_free_text_in_a_room_is_always_asked_about_while_a_round_is_open(table):
    await table.allow_typed_moves()
    await table.start("custom", 2)
    room, ann = await room_of(table, table.ann), table.ann
    assert (await room.hears(ann, "zebra")).text == ""
    await table.host.slash("custom round", prompt="An animal.")
    late = await room.hears(ann, "okapi")
    await table.wait(seconds=1)
    await ann.press(YES, on=await room.hears(ann, "zebra"))
    assert "another submission after this one" in await ann.press(YES, on=late)
    assert "has not counted" in await room.hears(ann, "look", attachments=[PICTURE])
    assert await answer_of(table, ann) == "zebra"


@pytest.mark.parametrize("game", ["genius-board", "winning-streak", "black-and-white", "open-pass"])
async def test_any_games_move_counts_in_a_room_and_its_refusal_stays_there(table, game):
    await table.allow_typed_moves()
    await table.start(game)
    await table.play_on(until=lambda match: any(clock.deadline.seats for clock in match.referee.clocks.open))
    seat = await table.look(lambda match: next(c.deadline.seats for c in match.referee.clocks.open)[0])
    room, lines = await room_of(table, member := table.seats[seat]), lambda match: len(match.past.history())
    before = await table.look(lines)
    assert "❌" in await room.hears(member, "banana") and "banana" not in table.posts
    assert "❌" not in await room.hears(member, "what do I do now?") and await table.look(lines) == before
    assert "❌" not in await room.hears(member, await table.random_move(member))
    history = await table.look(lambda match: match.past.history())
    assert history[before].input.kind == "play" and history[before].input.seat == seat


async def test_a_word_that_a_game_happens_to_read_is_asked_about(table):
    await table.allow_typed_moves()
    await table.start("truth-detector")
    await table.play_on(until=lambda match: match.referee.clocks.open[0].deadline.kind == "turn")
    member = table.seats[await table.look(lambda match: match.referee.clocks.open[0].deadline.seats[0])]
    room = await room_of(table, member)
    for word in ("fine", "mine", "is it even?"):
        assert (await room.hears(member, word)).buttons == [YES]


async def test_chat_in_a_dm_never_replaces_a_checked_move(table):
    await auction(table, ("A choice", "lot", "gold, high, north, silver"))
    assert "lot: silver" in await table.bob.dm("sil")
    for chat in ("gold?", "gold, I think", "wait, do ties cancel out?", "hi", "good", "no", "go"):
        assert "✅" not in (asked := await table.bob.dm(chat)) and await answer_of(table, table.bob) == "silver"
    assert "lot: gold" in await table.bob.press(YES, on=asked)
    assert "lot: north" in await table.bob.dm("**North**")
