import re

from engines.monorail.loops import completions

GAME = "monorail"


async def start(table, **options):
    """The players, in the order that they move."""
    await table.start(GAME, **options)
    first = (await table.view(table.ann)).mover
    return table.seats[first], table.seats[1 - first]


def name(table, member):
    return ["Ann", "Bob"][table.seats.index(member)]


async def draft(member, square, shape, *more, on=None):
    page = await member.choose(square, on=await member.press("Place tiles", on=on))
    page = await member.press(shape, on=page)
    for tile in more:
        page = await member.choose(tile, on=page)
    return page


async def test_a_whole_match_by_buttons_and_menus_with_closed_dms(table):
    table.ann.close_dms()
    table.bob.close_dms()
    first, second = await start(table)
    assert "not your turn" in await second.press("Place tiles")

    page = await draft(first, "I7", "┛ north–west", "I6 ┓ south–west", "I5 ━ east–west")
    assert "Your draft: I7:NW I6:SW I5:EW" in page.alts[0] and page.choices == []
    page = await first.press("Take back", on=page)
    assert "Not placed yet:** 2 tiles" in page and (await table.view(first)).tiles == ()
    await table.restart()
    await first.press("Confirm", on=page)
    assert "placed `I7:NW I6:SW`" in table.posts and "Last move: I7:NW I6:SW. 14 tiles left" in table.prompt.alts[0]

    page = await draft(second, "F7", "┗ north–east", "F6 ┏ south–east", on=await second.me())
    unused = await draft(second, "G8", "━ east–west")
    await second.press("Confirm", on=page)
    assert "phase that is over" in await second.press("Confirm", on=unused)

    await first.press("Confirm", on=await draft(first, "G6", "━ east–west", "H6 ━ east–west"))
    assert f"## 🏆 {name(table, first)} wins" in table.posts and "closed the loop" in await second.me()
    assert (await table.export())["outcome"]["reason"] == "the loop was closed"


async def test_a_wrong_call_is_answered_by_menus(table):
    first, second = await start(table)
    await first.press("Confirm", on=await draft(first, "G6", "━ east–west", "H6 ━ east–west"))
    question = await second.press("Call impossible…")
    assert not (await table.view(first)).called
    await second.press("Yes, it is impossible", on=question)
    assert "The completion" in table.prompt and "Closes" in table.prompt

    page = await first.press("Finish the loop")
    for tile in ("I7 ┛ north–west", "F7 ┗ north–east", "I6 ┓ south–west"):
        page = await first.choose(tile, on=page)
        assert next(item for _, item in page.controls if getattr(item, "label", "") == "Confirm").disabled
    page = await first.choose("F6 ┏ south–east", on=page)
    await first.press("Confirm", on=page)
    assert f"{name(table, first)} finished the loop that {name(table, second)} called impossible" in table.posts


async def test_a_whole_match_by_typed_moves(table):
    await table.allow_typed_moves()
    first, second = await start(table)
    refusal = await first.submit("i7 ns")
    assert "where H7 has track" in refusal and "still your turn" in refusal
    form = await first.press("Edit", on=refusal)
    assert form.blanks[0]["value"] == "i7 ns"
    assert "Not placed yet" in await first.fill(form, "i7 nw")
    assert "✅ Accepted." in await first.submit("i7 nw, i6 sw")
    assert "placed `I7:NW I6:SW`" in table.posts

    assert "Not placed yet" in await second.dm("try G8:EW")
    await second.dm("G8 horizontal")
    for chat in ("impossible", "maybe H8:EW then"):
        await first.say(chat)
    await second.say("H8:EW")
    assert (await table.view(first)).turn == 3 and "❌" not in table.posts
    await first.say("H8:EW")
    await second.press("Confirm", on=await second.slash("monorail place", tiles="H6:EW G6:EW"))
    await first.say("Call impossible!")

    assert "does not close the loop" in await second.submit("F7:SE")
    await table.wait(minutes=10, seconds=1)
    assert f"## 🏆 {name(table, first)} wins" in table.posts and "did not finish the loop in time" in table.posts
    assert "The loop was indeed impossible" in table.posts


async def test_giving_up_shows_the_completion_that_was_missed(table):
    first, second = await start(table, pace="daily")
    await first.press("Yes, it is impossible", on=await first.slash("monorail impossible"))
    await second.press("Yes, give up", on=await second.press("Give up…"))
    assert f"## 🏆 {name(table, first)} wins" in table.posts and "could have been finished: `" in table.posts
    assert "One way to finish" in table.posts.alts[-1]


async def test_nothing_warns_of_a_placement_that_ruins_the_loop(table):
    first, second = await start(table)
    await first.submit("I7:EW J7:EW K7:EW")

    async def all_that_is_shown(shape, label):
        page = await draft(second, "L7", "━ east–west", "M7 ━ east–west")
        assert {"N7 ━ east–west", "N7 ┛ north–west", "N7 ┓ south–west"} <= set(page.choices)
        page = await second.choose(label, on=page)
        receipt = await second.press("Confirm", on=page)
        shown = repr([(seen.text, seen.buttons, seen.alts) for seen in (page, receipt, table.prompt, await first.me())])
        return re.sub(f"N7:{shape}", "N7", shown), any(completions((await table.view(first)).track))

    sound, possible = await all_that_is_shown("NW", "N7 ┛ north–west")
    assert possible
    await table.host.press("Undo", on=await table.host.slash("host undo"))
    assert await all_that_is_shown("EW", "N7 ━ east–west") == (sound, False)


async def test_running_out_of_time_loses(table):
    first, second = await start(table, turn_time="30s", reserve="1 min")
    await table.wait(seconds=50)
    await first.submit("I7:NW")
    assert re.search(f"Reserve: .*{name(table, first)} (39|40) s", table.prompt.text)
    await table.wait(seconds=91)
    assert f"{name(table, second)} ran out of time" in table.posts
