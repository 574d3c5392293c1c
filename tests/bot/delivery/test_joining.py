"""Posts that leave together are one message, and nobody is told a thing twice."""


async def test_a_moves_news_and_the_next_prompt_are_one_message_and_the_mover_reads_it_once(table):
    await table.start("duel")
    before = len(table.posts.messages)
    assert (await table.ann.submit("1")).text == "✅ Accepted."
    assert len(table.posts.messages) == before + 1 and "makes it 1" in table.prompt


async def test_the_mover_is_told_the_news_if_they_cannot_read_it_in_the_channel(table):
    await table.start("duel")
    assert "makes it 1" in await table.ann.dm("1")
    table.bot.outbox.stop()
    await table.host.slash("host amend", ruling="This is held up")
    assert "makes it 2" in await table.bob.submit("1")


async def test_news_still_goes_when_the_prompt_that_it_would_have_joined_is_over(table):
    await table.start("duel")
    table.bot.outbox.stop()
    await table.ann.submit("1")
    await table.host.slash("host submit-for", player=table.bob, move="1")
    await table.host.slash("host submit-for", player=table.ann, move="1")
    await table.host.press("Undo", on=await table.host.slash("host undo"))
    before = len(table.posts.messages)
    await table.restart()
    assert table.prompt.messages == [table.posts.messages[before]]
    assert "makes it 1" in table.prompt and "makes it 2" in table.prompt and "makes it 3" not in table.prompt


async def test_when_discord_refuses_a_joined_message_its_parts_are_tried_singly(table):
    await table.start("duel")
    table.env.inject_error("POST", f"/channels/{table.channel.id}/messages", status=400, code=50035, times=1)
    await table.ann.submit("1")
    assert table.posts.text.count("makes it 1") == 1 and "makes it 1" not in table.prompt
    assert "❌" not in await table.bob.submit("1")


async def test_news_that_went_with_a_showing_stays_when_the_showing_goes(table):
    await table.start("same-number-hunt", pace="live")
    await table.play_on(until=lambda match: any("tiles" in clock.deadline.phase for clock in match.referee.clocks.open))
    shown = table.posts.messages[-1]
    news, showing = shown.content.split("\n")[:2]
    assert " says " in news and shown.attachments
    await table.restart(seconds=6)
    [left] = [message for message in table.posts.messages if message.id == shown.id]
    assert (left.content, left.attachments, left.components) == (news, [], []) and showing not in table.posts
