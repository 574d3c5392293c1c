from itertools import permutations

import pytest

from engines.same_number_hunt.model import ITEMS
from engines.same_number_hunt.tiles import NUMBERS, value

GAME = "same-number-hunt"
SPOKEN = {"plus": "+", "minus": "−", "times": "×", "divide": "÷", "root": "√"}


def remember(prompt):
    """The backs, as a screen reader gives them."""
    [alt] = prompt.alts
    pairs = (tile.split(" is ") for tile in alt.partition("four. ")[2].rstrip(".").split(", "))
    return {letter: SPOKEN.get(back, back) for letter, back in pairs}


async def solution(table, backs, length=3):
    target = (await table.view(table.ann)).target
    numbers = [letter for letter in backs if backs[letter] in NUMBERS]
    for signs in permutations(sorted(backs.keys() - numbers), length // 2):
        for chosen in permutations(numbers, length // 2 + 1):
            letters = "".join(number + sign for number, sign in zip(chosen, (*signs, ""), strict=True))
            if value([backs[letter] for letter in letters]) == target:
                return letters
    raise AssertionError(f"nothing makes {target}")


def wrong(backs):
    return "".join(letter for letter in backs if backs[letter] in NUMBERS)[:3]


async def see_the_tiles(table):
    await table.ann.press("Ready")
    assert not table.posts.files
    await table.bob.press("Ready")
    backs = remember(table.prompt)
    await table.wait(seconds=4.9)
    assert len(table.posts.files) == 1
    await table.wait(seconds=0.2)
    assert not table.posts.files
    return backs


async def begin(table, **options):
    await table.start(GAME, **options)
    return await see_the_tiles(table)


async def buzz(table, member):
    await member.press("Buzz")
    await table.wait(seconds=0.51)


async def tap(member, letters, on=None):
    return [await member.press(letter, on=on) for letter in letters][-1]


async def test_a_match_by_buttons_alone_with_closed_dms(table):
    table.ann.close_dms()
    backs, ann, bob = await begin(table), table.ann, table.bob

    await buzz(table, bob)
    assert "not your turn" in await ann.press("A")
    await tap(bob, wrong(backs))
    assert remember(table.prompt) == {letter: backs[letter] for letter in wrong(backs)}
    await table.wait(seconds=5.1)
    assert "Ann: make" in table.prompt and "Closes" not in table.prompt
    await table.wait(hours=1)
    view = await ann.me()
    await tap(ann, "AB", on=view)
    await ann.press("Clear", on=view)
    assert "✅ Accepted." in await tap(ann, await solution(table, backs), on=view)
    assert "right, for 1 point" in table.posts

    for _ in range(9):
        await table.wait(seconds=5.1)
        await buzz(table, ann)
        await tap(ann, await solution(table, backs))
    await table.wait(seconds=5.1)
    assert "## 🏆 Ann wins\nFirst to 10 points.\nAnn **10** · Bob **0**" in table.posts
    assert table.posts.alts == ["Final score: Ann 10, Bob 0. Ann wins."]


async def test_a_match_typed_in_the_channel(table):
    await table.allow_typed_moves()
    await table.start(GAME, variant="season4", points=2)
    ann, bob = table.seats
    await ann.say("Ready!")
    await bob.dm("ready")
    backs = remember(table.prompt)
    assert "√" in backs.values()
    while "wins\n" not in table.posts:
        await table.wait(seconds=5.1)
        if (await table.view(ann)).stage == "buzz":
            await bob.say("BUZZ")
            await table.wait(seconds=0.51)
            said = table.posts.text
            for member, chat in [(ann, "omg"), (bob, "hang on"), (bob, "ok"), (bob, "lol")]:
                await member.say(chat)
            assert table.posts.text == said
            await bob.say("CPC")
            assert "`CPC` names C twice" in table.posts.messages[-1].content
            await bob.say(" ".join(await solution(table, backs)).lower())
    assert "## 🏆 Bob wins" in table.posts


async def test_the_earlier_of_two_buzzes_wins_though_it_is_handled_second(table):
    await begin(table)
    await table.wait(seconds=1)
    await table.bob.press("Buzz")
    table.env.backend.advance_clock(-0.001)
    await table.ann.press("Buzz")
    await table.wait(seconds=0.6)
    assert "**Ann** buzzed first. Bob was 1 ms later." in table.posts and "Ann: make" in table.prompt


async def test_a_buzz_after_the_window_is_told_by_how_much(table):
    await begin(table)
    await buzz(table, table.ann)
    await table.wait(seconds=0.74)
    assert "1.25 s after your opponent" in await table.bob.press("Buzz")


async def test_taps_need_no_reply_and_leave_the_grid_where_it_is(table):
    backs, ann = await begin(table), table.ann
    await buzz(table, ann)
    letters, grid = await solution(table, backs), table.prompt
    seen = len(table.channel.history(viewer=ann.actor))
    await ann.press(letters[0], on=grid)
    assert len(table.channel.history(viewer=ann.actor)) == seen and table.prompt.text == grid.text
    assert f"already given {letters[0]}" in await ann.press(letters[0], on=grid)
    async with table.env.at_once():
        for letter in letters[1:]:
            table.env.backend.advance_clock(0.1)
            await ann.press(letter, on=grid)
    assert "right, for 1 point" in table.posts
    assert "turn that is over" in await ann.press("A", on=grid)


async def test_a_time_out_shows_nothing_and_passes_the_turn(table):
    await begin(table)
    await buzz(table, table.ann)
    await tap(table.ann, "AB")
    await table.wait(seconds=6)
    assert "**Ann** ran out of time" in table.posts and "Bob: make" in table.prompt and not table.posts.files


async def test_every_item(table):
    await table.lobby(GAME, points=4)
    ann, bob = table.seats
    for member, items in [(ann, ITEMS[:4]), (bob, ["Priority", "Item Disabler"])]:
        for item in items:
            await table.host.slash("host adjust", player=member, figure=item, amount=1, reason="final")
    await table.host.slash("match start")
    assert "You copy Peek" in await ann.press("Copy Peek", on=await ann.press("Aim my items"))
    assert "copy Peek" in await ann.me() and "copy Peek" not in await bob.me()
    await bob.press("Disable Priority", on=await bob.me())
    assert "Bob uses **Item Disabler** on Priority" in table.posts and "Double Chance and Peek ×2" in table.prompt
    backs = await see_the_tiles(table)

    assert "Target" not in table.prompt and "do not hold Priority" in await ann.press("Use Priority")
    await bob.press("Use Priority")
    assert "Bob: make" in table.prompt
    await tap(bob, await solution(table, backs))
    await table.wait(seconds=5.1)

    # Each item restarts the 5 s, and the first grid goes on working while the new one is on its way.
    await buzz(table, ann)
    grid, letters = table.prompt, await solution(table, backs, 5)
    await table.wait(seconds=4)
    assert "Choose the tile to peek at" in await ann.press("Use Peek")
    await table.wait(seconds=4)
    peeked = await ann.press("C", on=grid)
    assert f"**C** is **{backs['C']}**" in peeked
    await table.wait(seconds=4)
    await ann.press("Use Double Chance", on=grid)
    await table.wait(seconds=4)
    assert "✅ Accepted." in await tap(ann, letters, on=grid)
    assert "right, for 2 points" in table.posts
    await table.wait(seconds=5.1)

    await buzz(table, ann)
    assert f"**D** is **{backs['D']}**" in await ann.slash("same-number-hunt peek", tile="d")
    assert "Use Peek" not in (await ann.me()).buttons and "Your Peek" in await ann.me()
    assert "Your Peek" not in await bob.me() and "Your Peek" not in table.posts


async def test_nothing_shows_the_backs_again(table):
    await table.start(GAME)
    ann, bob = table.seats
    await ann.press("Ready")
    replies = [await bob.press("Ready")]

    async def look_everywhere():
        replies.extend([await ann.me(), await ann.slash("match status"), await table.host.slash("host view")])
        replies.append(await ann.press("Earlier messages", on=replies[-3]))

    backs = remember(table.prompt)
    await look_everywhere()
    await table.wait(seconds=5.1)
    await buzz(table, ann)
    replies.append(await tap(ann, wrong(backs)))
    sums = " ".join(backs[letter] for letter in wrong(backs))
    assert sums in table.prompt
    await look_everywhere()
    await table.wait(seconds=5.1)
    await look_everywhere()
    for seen in (*replies, table.posts, ann.dms, bob.dms):
        assert not seen.files and sums not in seen
    for member in (ann, bob):
        view = await table.view(member)
        assert view.face_up == view.peeked == {}


async def test_a_showing_that_outlives_the_bot_is_removed_first_and_the_host_is_told(table):
    await table.start(GAME)
    await table.ann.press("Ready")
    await table.bob.press("Ready")
    [showing] = table.prompt.messages
    sent = len(table.env.http_requests)
    await table.restart(seconds=65)
    in_channel = [r for r in table.env.http_requests[sent:] if f"/channels/{table.channel.id}/" in r.path]
    assert (in_channel[0].method, in_channel[0].path.rpartition("/")[2]) == ("DELETE", str(showing.id))
    assert not table.posts.files and "Target" in table.prompt
    assert "The showing: its message stayed up 1 min longer" in table.host.dms


async def no_target_until_the_resume(table, round):
    heading = f"## Round {round}\n# Target"
    for seen in (table.posts, await table.ann.me(), await table.cho.slash("match status")):
        assert heading not in seen and not seen.files
    assert "shown when a host resumes" in await table.ann.me()
    await table.host.slash("host resume")
    assert heading in table.prompt and heading in await table.ann.me() and table.posts.text.count(heading) == 1
    await table.wait(seconds=119)
    await buzz(table, table.ann)
    assert "Ann: make" in table.prompt


@pytest.mark.parametrize("seconds", [5, 30])
async def test_in_a_pause_the_tiles_go_and_the_target_waits(table, seconds):
    await table.start(GAME, show_time=f"{seconds}s")
    await table.ann.press("Ready")
    await table.bob.press("Ready")
    await table.host.slash("host pause")
    await table.wait(seconds=seconds + 0.1)
    assert not table.posts.files
    await table.restart(hours=1)
    await no_target_until_the_resume(table, 1)


async def test_a_pause_after_a_right_answer_holds_the_next_target(table):
    backs = await begin(table)
    await buzz(table, table.ann)
    await tap(table.ann, await solution(table, backs))
    await table.host.slash("host pause")
    await table.wait(minutes=10)
    await no_target_until_the_resume(table, 2)


async def test_a_target_that_a_host_brings_on_in_a_pause_waits_too(table):
    await begin(table)
    await table.host.slash("host pause")
    await table.host.slash("host advance")
    await no_target_until_the_resume(table, 2)


async def test_tiles_that_an_undo_brings_back_in_a_pause_wait_too(table):
    backs = await begin(table)
    await table.host.slash("host pause")
    await table.host.press("Undo", on=await table.host.slash("host undo"))
    await table.host.slash("host submit-for", player=table.bob, move="ready")
    await table.wait(minutes=1)
    assert not table.posts.files
    await table.host.slash("host resume")
    assert remember(table.prompt) == backs


async def test_words_are_not_an_answer(table):
    await table.allow_typed_moves()
    await begin(table)
    await buzz(table, table.ann)
    said = table.posts.text
    for chat in ("ok, I", "I ok", "I'm a", "oh, a"):
        await table.ann.say(chat)
    assert table.posts.text == said
    assert "reads as words" in await table.ann.submit("ok, I")
    await table.ann.say("o, k, I")
    assert "says **O K I**" in table.posts


@pytest.mark.parametrize("tapped", [0, 2])
async def test_the_five_seconds_start_afresh_after_a_restart(table, tapped):
    backs = await begin(table)
    await buzz(table, table.ann)
    letters = await solution(table, backs)
    for letter in letters[:tapped]:
        await table.ann.press(letter)
    await table.restart(seconds=60)
    assert ("So far" in table.prompt) == bool(tapped)
    await table.wait(seconds=4.9)
    assert "✅ Accepted." in await tap(table.ann, letters[tapped:])
    assert "right" in table.posts
