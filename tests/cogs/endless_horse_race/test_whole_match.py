import json

from click.testing import CliRunner

from bot.cli import dealer
from engines.core import Watcher
from engines.core.parts.clues import parse_clue, solve

GAME = "endless-horse-race"
NAMES = "names: Ant, Bee, Cat, *Dog*, @everyone\n"
PUZZLE = f"{NAMES}cat is 1st\norder 1, 5, 2, 4"


async def upload(table, text, round=1):
    preview = await table.host.slash("host upload", file=("puzzle.txt", text.encode()), round=round)
    assert "✅" in await table.host.press(f"Use it for round {round}", on=preview)
    return preview


async def small_match(table, text=PUZZLE, **options):
    await table.lobby(GAME, horses=5, **options)
    await upload(table, text)
    await table.host.slash("match start")
    await both(table, "Ready")


async def both(table, label):
    await table.ann.press(label, on=table.prompt)
    await table.bob.press(label, on=table.prompt)


async def buzz(table, member):
    await member.press("Buzz", on=table.prompt)
    await table.wait(seconds=0.6)


async def from_last(table):
    """The buttons to press, from the host's view."""
    puzzle = await table.look(lambda match: match.referee.view(Watcher.HOST).host.puzzle)
    return [f"{horse} {puzzle.names[horse - 1]}" for horse in reversed(puzzle.order)]


async def tap(member, labels, on):
    for label in labels:
        on = await member.press(label, on=on)
    return on


async def test_a_whole_match_by_buttons_with_a_steal_that_is_stolen_back(table, tmp_path):
    ann, bob = table.ann, table.bob
    ann.close_dms()
    await table.start(GAME)

    # Round 1: no fakes, and Ann works the finish out from what was posted.
    await both(table, "Ready")
    assert "Round 1: 12 horses" in table.posts and "race card" in table.posts.alts[-1]
    await both(table, "Pass")
    lineup = (await table.view(ann)).race.lineup
    posted = [line.split(" ", 1)[1] for line in table.prompt.text.split("\n") if line[:2] + line[3:6] == "**.**"]
    (order,) = solve([parse_clue(clue, lineup) for clue in posted], 12)
    await buzz(table, ann)
    assert "Ann: who came 12th?" in table.prompt
    last = await tap(ann, [f"{horse} {lineup.names[horse - 1]}" for horse in reversed(order)], table.prompt)
    assert "all the way to 1st, and scores 1 point. Ann **1** · Bob **0**" in table.posts and last.buttons == []
    assert f"1st, {order[0]} " in table.posts.alts[-1]
    assert table.posts.text.count("who came") == 1, "the other eleven prompts travelled in Ann's own replies"

    # Round 2: both sabotage. Ann misses, Bob steals and misses, and Ann steals it back across a restart.
    await both(table, "Ready")
    draft = await ann.fill(await ann.press("Write a fake"), "8 and 3 ARE four apart")
    typed = await ann.press("Confirm", on=draft)
    assert "Horses 3 and 8 finish exactly 4 places apart." in typed and "5 sabotages" in typed
    assert "Your fake reads" in await bob.press("Draw one for me")
    assert "2 fake)" in table.prompt and ".** Horses 3 and 8 finish exactly 4 places apart.\n" in table.prompt
    horses = await from_last(table)
    await buzz(table, ann)
    await tap(ann, [*horses[:2], horses[5]], table.prompt)
    assert "is not 10th" in table.posts
    stolen = await bob.press("Steal")
    assert "Bob: who came 10th?" in stolen and "It is not" in stolen
    await tap(bob, [horses[2], horses[5]], stolen)
    await table.restart(seconds=60)
    await tap(ann, horses[3:], await ann.press("Steal", on=await ann.me()))
    assert "scores 2 points. Ann **3** · Bob **0**" in table.posts and table.posts.text.count("Fake **") == 2

    # Round 3: nobody buzzes.
    await both(table, "Ready")
    await bob.dm("1 beats 2")
    await bob.dm("confirm")
    await table.wait(seconds=61)
    await table.wait(minutes=4, seconds=57)
    assert "fakes are marked." not in table.posts
    await table.wait(seconds=4)
    assert "~~Horse 1 beats Horse 2.~~" in table.posts and "Horse 2.~~ (fake)" in await ann.me()
    await table.wait(minutes=10)
    assert "both score 1 point. Ann **4** · Bob **1**" in table.posts

    # Rounds 4 to 6: Bob buzzes and runs out of time.
    for score in (5, 6, 7):
        await both(table, "Ready")
        await both(table, "Pass")
        await buzz(table, bob)
        await table.wait(seconds=21)
        await (table.wait(seconds=21) if score == 5 else ann.press("Stop"))
        assert f"Ann **{score}** · Bob **1**" in table.posts
    assert "🏆 Ann wins" in table.posts and "🏆 Ann wins" in await bob.me()
    (tmp_path / "export.json").write_text(json.dumps(await table.export()))
    assert CliRunner().invoke(dealer, ["verify", str(tmp_path / "export.json")]).exit_code == 0


async def test_taps_on_the_first_prompt_count_however_fast_they_come(table):
    await small_match(table, sabotages=0)
    horses = await from_last(table)
    await buzz(table, table.bob)
    first = table.prompt
    async with table.env.delayed():
        await table.bob.press(horses[0], on=first)
        for horse in [horses[0], *horses]:  # The first is tapped twice.
            await table.bob.press(horse, on=first)
    assert "Ann **0** · Bob **1**" in table.posts
    await both(table, "Ready")
    await buzz(table, table.bob)
    assert "ran in round 1" in await table.bob.press(horses[0], on=first)
    assert "who came 5th" in await table.bob.me()


async def test_an_answer_is_judged_by_its_stamp(table):
    await small_match(table, sabotages=0)
    horses = await from_last(table)
    await buzz(table, table.ann)

    async def answer(horse, early):
        due = await table.look(lambda match: match.referee.clocks.open[0].due)
        await table.wait(seconds=due / 1000 - table.env.now().timestamp() - early)
        async with table.env.delayed():
            await table.ann.press(horse, on=table.prompt)
            await table.wait(seconds=0.5)
        return (await table.view(table.ann)).race.place

    assert await answer(horses[0], 0.01) == 4
    assert await answer(horses[1], -0.01) == 4
    await table.wait(seconds=1)
    assert "ran out of time, and misses 4th" in table.posts


async def test_the_later_buzz_is_told_by_how_much(table):
    await small_match(table, sabotages=0)
    clues = table.prompt
    await table.bob.press("Buzz")
    await table.wait(seconds=0.2)
    await table.ann.slash(f"{GAME} buzz")
    await table.wait(seconds=1)
    assert "**Bob** buzzed first. Ann was 20" in table.posts
    assert "Too late: you buzzed 20" in await table.ann.press("Buzz", on=clues)


async def test_a_round_can_be_typed_in_the_channel_where_the_server_allows_it(table):
    await table.allow_typed_moves()
    await table.lobby(GAME, horses=5)
    await upload(table, PUZZLE)
    await table.host.slash("match start")
    ann, bob = table.ann, table.bob
    await ann.say("Ready!")
    await bob.say("i'm ready")
    await ann.say("fake 1 beats 2")
    assert (await table.view(ann)).me.submitted is None, "a secret is never taken from the channel"
    await both(table, "Pass")
    assert "here like `buzz`" in table.prompt
    await bob.say("this one is hard")
    await bob.say("BUZZ")
    await table.wait(seconds=1)
    await ann.say("4")
    for text in ("dog", "wasp", "#2", "ant"):
        await bob.say(text)
    assert "no horse called `wasp`" in table.posts and "1 Ant is not 3rd" in table.posts
    for text in ("steal", "everyone", "1", "c"):
        await ann.say(text)
    assert "Ann **2** · Bob **0**" in table.posts and table.posts.text.count("❌") == 1
    assert "\\*Dog\\*" in table.posts and "\\@everyone" in table.posts


async def test_an_unreadable_fake_is_pointed_at_and_the_earlier_one_stands(table):
    await small_match(table)
    assert "Horse 3 beats Horse 2." in await table.ann.slash(f"{GAME} fake", clue="cat beats bee")
    await table.ann.submit("confirm")
    refusal = await table.ann.submit("fake 3 beets 2")
    assert "`beets` does not fit" in refusal and "(Horse 3 beats Horse 2) still counts" in refusal
    assert "`order 3, 8, 1`" in await table.ann.press("Clue language", on=refusal)
    form = await table.ann.press("Edit", on=refusal)
    assert form.blanks[0]["value"] == "3 beets 2"
    await table.ann.press("Confirm", on=await table.ann.fill(form, "2 beats 3"))
    assert "Horse 2" not in table.posts and "Horse 2" not in await table.bob.me()
    assert "Horse 2 beats Horse 3." in await table.host.slash("host view")
    await table.bob.slash(f"{GAME} pass")
    assert "(2 real, 1 fake)" in table.prompt and "Your fake is clue" in await table.ann.me()


async def test_a_host_rewords_the_fakes_for_a_puzzle_in_their_own_words(table):
    await small_match(table, f"{NAMES}finish: 3, 1, 5, 2, 4\nThe *cat* never loses.\nInsects bracket the crowd.")
    assert "Draw one for me" not in table.prompt.buttons and "would stand out" in await table.ann.submit("draw")
    await table.ann.fill(await table.ann.press("Write a fake"), "dog wins lol")
    await table.bob.dm("fake bee is last")
    assert "preparing the clues" in table.prompt and "dog wins lol" in table.host.dms
    assert "not up yet" in await table.ann.submit("buzz")
    assert "Post as written" in (await table.host.slash("host view")).buttons
    form = await table.host.press("Reword", on=table.host.dms)
    assert [blank["value"] for blank in form.blanks] == ["dog wins lol", "bee is last"]
    await table.host.fill(form, "Every dog has its day.", "The bee dawdles.", where="dm")
    assert "(2 real, 2 fake)" in table.prompt and "The \\*cat\\* never loses." in table.prompt
    assert "Every dog has its day." in table.prompt and "lol" not in table.posts
    assert "over" in await table.host.press("Post as written", on=table.host.dms)
    await buzz(table, table.ann)
    await tap(table.ann, ["4 *Dog*", "2 Bee", "5 @everyone", "1 Ant", "3 Cat"], table.prompt)
    assert "Ann **1** · Bob **0**" in table.posts


async def test_fakes_go_up_as_written_if_the_host_does_nothing(table):
    await small_match(table, f"{NAMES}finish: 3, 1, 5, 2, 4\nThe cat never loses.")
    await table.ann.submit("fake <@1> _wins_")
    await table.wait(seconds=61)
    await table.wait(minutes=3)
    assert "\\<\\@1\\> \\_wins\\_" in table.prompt


async def test_an_upload_is_checked_and_previewed_in_private(table):
    await table.start(GAME, horses=5)
    refused = await table.host.slash("host upload", file=("puzzle.txt", b"horses: 5\n3 is 1st"))
    assert "several solutions" in refused
    preview = await upload(table, PUZZLE)
    assert "with one solution" in preview and "1st, 3 Cat" in preview.alts[0] and "Cat" not in table.posts
    await both(table, "Ready")
    assert "**3** Cat" in table.posts
    assert "already begun" in await table.host.slash("host upload", file=("puzzle.txt", PUZZLE.encode()), round=1)


async def test_a_resignation_ends_the_match_in_mid_answer(table):
    await small_match(table, sabotages=0)
    await buzz(table, table.ann)
    await table.ann.slash(f"{GAME} answer", horse="dog")
    offered = await table.ann.actor.autocomplete(table.channel, f"{GAME} answer", "horse", "")
    assert [choice["name"] for choice in offered] == ["1 Ant", "2 Bee", "3 Cat", "5 @everyone"]
    asked = await table.ann.slash("match resign")
    await table.ann.press(asked.buttons[0], on=asked)
    assert "🏆 Bob wins" in table.posts and "Ann resigned" in table.posts
