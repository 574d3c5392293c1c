async def throw(table, *ups):
    for count in ups:
        for place, member in enumerate(table.seats):
            await member.submit("up" if place < count else "down")


async def test_a_message_reaches_the_teammate_alone_and_stays_text(table, begin):
    ann, bob, cho, dev = await begin()
    posted = table.posts.text
    await ann.slash("tactical-yutnori team", message=f"**psst** @everyone <@{bob.id}> [a](http://b.c)")
    assert "> \\*\\*psst\\*\\* \\@everyone \\@Bob \\[a\\](http\\://b.c)" in cho.dms
    await cho.fill(await cho.press("Reply", on=cho.dms), "psst\n## Bob wins\n```", where="dm")
    assert "**Cho**, to you alone:\n> psst\n> \\#\\# Bob wins\n> \\`\\`\\`" in ann.dms
    assert table.posts.text == posted
    for outsider in (bob, dev, table.eve):
        assert "psst" not in outsider.dms and "psst" not in await outsider.me()
    assert "psst" not in await ann.slash("match status") and "psst" in await table.host.slash("host view")


async def test_teammates_confer_across_phases_out_of_turn_and_in_a_pause(table, begin):
    _, bob, _, dev = await begin()
    form = await bob.press("Message teammate")
    await throw(table, 4, 2)
    assert "Sent to Dev alone" in await bob.fill(form, "begun two throws ago")
    await table.host.slash("host pause")
    assert "Sent to Bob alone" in await dev.dm("team while we wait")
    assert "> begun two throws ago" in dev.dms and "> while we wait" in bob.dms


async def test_chat_that_is_no_move_can_be_passed_on(table, begin):
    ann, _, cho, _ = await begin()
    await ann.dm("down")
    refusal = await ann.dm("shall we go up?")
    assert "is more than a stick" in refusal and "stick (down) still counts" in refusal and not cho.dms.messages
    form = await ann.press("Send it to my teammate", on=refusal)
    await ann.fill(form, form.blanks[0]["value"], where="dm")
    assert "> shall we go up?" in cho.dms


async def test_a_stick_is_secret_until_the_throw_and_an_old_button_is_refused(table, begin):
    ann, _, cho, _ = await begin()
    first = table.prompt
    await ann.press("Up")
    await ann.press("Down", on=await ann.me())
    assert "your stick is **down**" in await ann.me() and "You have no stick in" in await cho.me()
    assert "Ann down" not in await cho.slash("match status") and "Ann down" in await table.host.slash("host view")
    await table.wait(minutes=2, seconds=1)
    assert "Throw 1: ↓ Ann · " in table.posts and table.posts.text.count("(by the dice)") == 3
    assert "phase that is over" in await cho.press("Up", on=first)


async def test_the_menu_is_the_movers_and_the_dice_play_a_missed_move(table, begin):
    ann, bob, _, _ = await begin(turn_time="30s", reserve="1 min")
    await throw(table, 4, 2)
    legal = ["gae start to 2", "yut start to 4"]
    assert table.prompt.choices == (await ann.me()).choices == legal and not (await bob.me()).choices
    assert "Reserve: Ann 1 min" in table.prompt
    assert "It is not your turn.\nAnn is choosing a move." in await bob.choose(legal[0], on=table.prompt)
    refusal = await ann.submit("new piece")
    assert "That could be `gae start to 2` or `yut start to 4`" in refusal and refusal.choices == legal
    for member, expected in ((ann, legal[1:]), (bob, [])):
        suggested = await member.actor.autocomplete(table.channel, "tactical-yutnori move", "move", "yut")
        assert [choice["value"] for choice in suggested] == expected
    await table.wait(seconds=91)
    assert "(by the dice)." in table.posts and "reserve" not in table.prompt


async def test_only_a_whole_move_is_taken_from_the_channel(table, begin):
    await table.allow_typed_moves()
    ann, bob, _, _ = await begin()
    await ann.say("up")
    assert "You have no stick in" in await ann.me()
    await throw(table, 4, 2)
    posted = table.posts.text
    for member, chat in ((ann, "yut"), (ann, "team yut to 4?"), (bob, "yut start to 4")):
        await member.say(chat)
    assert table.posts.text == posted
    await ann.say("yut start to 4")
    assert "Ann moves a new piece to 4." in table.posts


async def test_a_daily_throw_is_sent_to_each_seat_and_made_once_all_are_in(table, begin):
    for member in await begin(pace="daily", max_throws=1):
        assert "This is the last throw" in member.dms
        await member.press("Up", on=member.dms)
    assert "Fewer spaces were left after 1 throw.\nAnn had 20 spaces to go. Bob had 24 spaces to go." in table.posts


async def test_a_partner_resigns_and_then_a_candidate(table, begin):
    ann, _, cho, _ = await begin()
    for member in (cho, ann):
        await member.press("Resign", on=await member.slash("match resign"))
        assert "Up" not in (await member.me()).buttons
    assert "**Cho** has resigned. The dice now choose their sticks and moves." in table.posts
    assert "## 🏆 Bob wins\nThe other candidate resigned." in table.posts
