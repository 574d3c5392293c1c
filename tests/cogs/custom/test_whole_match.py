import json

from engines.core.registry import installed_games
from engines.core.running.export import read_export, verify


async def host(table, command, **options):
    answer = await table.host.slash(f"custom {command}", **options)
    assert "❌" not in answer
    return answer


async def form(table, button, *texts):
    console = await table.host.press("Host: console")
    return await table.host.fill(await table.host.press(button, on=console), *texts)


async def test_a_whole_match_by_buttons_and_forms(table):
    await table.start("custom", 4)
    ann, bob, cho, _ = table.seats
    assert "Sent to Ann" in await form(table, "Tell in private", "ann", "You are the spy.", [])
    assert "You are the spy." in ann.dms and "spy" not in bob.dms and "spy" in await ann.me()

    assert "Round 1 is open" in await form(table, "Sealed round", "", "", "", "Who is the spy?\nName *one*.", [])
    assert "> Name *one*." in table.prompt and "Who is the spy?" in bob.dms
    assert "Round 1: submitted" in await ann.fill(await ann.press("Submit"), "Bob @everyone\n## Round 2", [])
    await bob.submit("Cho")
    assert "replaces your earlier" in await bob.dm("Ann, surely")
    assert "Your earlier submission still counts" in await bob.dm("x" * 1501)
    await table.restart()
    await table.wait(hours=22, minutes=1)
    assert "nothing from you yet" in cho.dms and "nothing from you yet" not in bob.dms
    await table.wait(hours=2)
    assert "Nothing came from Cho and Dev" in table.posts and "surely" not in table.posts
    assert "**Bob**\n> Ann, surely" in table.host.dms
    assert "surely" in await table.host.choose("Read Round 1", on=await table.host.press("Host: console"))
    await table.host.choose("Reveal Round 1", on=await table.host.press("Host: console"))
    assert "**Ann**\n> Bob \\@everyone\n> \\#\\# Round 2\n**Bob**\n> Ann, surely" in table.posts

    await form(table, "Buzzer", "", "", "15s", "7 × 8?", [])
    await cho.press("Buzz")
    await table.wait(seconds=1)
    assert "Too late" in await ann.press("Buzz")
    await cho.fill(await cho.press("Submit"), "56", [])
    assert "**Cho** buzzed" in table.posts and "**Cho** plays:\n> 56" in table.posts

    await form(table, "Turns", "30s", "bob, ann", "", "", "Bid.")
    await table.wait(seconds=31)
    assert "**Bob** ran out of time" in table.posts
    await ann.dm("3")

    assert "(2d6):" in await form(table, "Roll", "2d6", "")
    await form(table, "Roll", "pick red, blue", "Bob")
    assert "picked from red, blue" in bob.dms and "picked" not in table.posts and "picked" not in ann.dms
    await form(table, "Scores", "Cho +3\nAnn, Bob +1")
    assert table.posts.alts[-1] == "Scores: 1. Cho, 3, +3; 2. Ann, 1, +1; 2. Bob, 1, +1; 4. Dev, 0."
    await form(table, "Garnets", "Cho +2")
    assert "12 garnets" in await cho.me()

    ending = await table.host.press("End the match", on=await host(table, "console"))
    ranking = ending.blanks[-1]["value"]
    assert ranking == "1. Cho\n2. Ann, Bob\n3. Dev"
    await table.host.press("Yes, end the match", on=await table.host.fill(ending, "", "", "Cho, Dev", "", ranking))
    assert "🏆 Cho wins" in table.posts and "Immune: **Cho and Dev**. Lost by **Ann and Bob**." in table.posts
    assert "picked from red, blue, in private for Bob" in table.posts
    export = await table.export()
    outcome = verify(read_export(json.dumps(export)), installed_games()).referee.outcome
    assert outcome.ranking == ((2,), (0, 1), (3,))
    assert [line["input"]["at"] for line in export["log"] if line["input"]["kind"] == "look"] == ["round 1"]


async def test_sixteen_players_by_commands(table):
    await table.start("custom", 16)
    await host(table, "roll", what="shuffle players")
    await host(table, "round", prompt="Write.", deadline="10 min", reveal="anonymous")
    for number, member in enumerate(table.seats):
        await member.submit(f"{number:02}" * 300)
    assert all(f"{number:02}" * 300 in table.posts for number in range(16)) and "**Entry 16**" in table.posts
    await host(table, "turns", prompt="Speak.", laps=3)
    await host(table, "close")
    await host(table, "buzzer", prompt="Anyone?", players="Ann, Bob")
    assert "not in Round 3" in await table.cho.press("Buzz")
    await table.wait(seconds=61)
    assert "Nobody buzzed" in table.posts
    await host(table, "score", changes="everyone +1, Pam =5")
    await host(table, "pay", changes="Pam +1")
    await host(table, "reveal", round=1)
    assert "leaves out Cho, Dev" in await table.host.slash("custom finish", ranking="Ann > Bob")
    await host(table, "finish", ranking="Pam > Ann = Bob > rest > Cho", reason="pam found the key")
    await table.host.press("Yes, end the match")
    assert "Pam found the key" in table.posts and "16th **Cho**" in table.posts


async def test_a_host_who_plays_runs_the_match_but_gets_no_secrets(table):
    await table.start("custom", 3, host=table.ann)
    ann, bob = table.ann, table.bob
    said = [await ann.slash("custom round", prompt="A word.")]
    await bob.submit("zebra")
    said += [await ann.slash("custom roll", what="1000000-9999999", to="Bob"), await ann.slash("custom close")]
    roll = bob.dms.text.rpartition("): ")[2]
    assert "gets no secrets" in await ann.slash("custom read")
    said += [await ann.me(), console := await ann.slash("custom console"), ann.dms, table.posts]
    assert console.choices == ["Reveal Round 1", "Reveal Round 1 without names"]
    assert len(roll) == len("**1,000,000**") and not any("zebra" in seen or roll in seen for seen in said)
    assert "needed" not in table.posts
    await ann.slash("custom reveal")
    assert "zebra" in table.posts


async def test_only_a_host_rules(table):
    await table.start("custom", 2)
    assert "Only a host" in await table.ann.press("Host: console")
    assert "Only a host" in await table.ann.slash("custom score", changes="Ann +9")
    assert "Only a host" in await table.ann.slash("custom read")
    assert "No round is open" in await table.ann.submit("score 1: +9")
    assert "No round is open" in await table.host.slash("host advance")


async def test_a_deadline_can_be_a_time_of_day(table):
    await table.start("custom", 2, deadline_at="09:00")
    assert "already passed" in await table.host.slash("custom round", prompt="Go.", deadline="<t:1000>")
    due = int(table.env.now().timestamp()) + 200_000
    await host(table, "round", prompt="Go.", deadline=f"<t:{due}:f>")
    assert f"Closes <t:{due}:f>" in table.prompt
    assert "still open" in await table.host.slash("custom finish", ranking="scores")
    confirm = await table.host.press("Close the round", on=await host(table, "console"))
    assert "nothing yet from Ann and Bob" in confirm


async def test_an_undone_roll_falls_the_same_way(table):
    await table.start("custom", 2)
    first = await host(table, "roll", what="1-1000000")
    await table.host.press("Undo", on=await table.host.slash("host undo"))
    assert (await host(table, "roll", what="1 to 1,000,000")).text == first.text


async def test_the_wait_between_rounds_takes_no_deadline(table):
    await table.start("custom", 2)
    assert "No round is open" in await table.host.slash("host deadline", when="in 5 min")
    await host(table, "round", prompt="Choose.", deadline="none")
    assert "✅" in await table.host.slash("host deadline", when="in 5 min")
    await table.wait(minutes=6)
    assert "Nothing came from Ann and Bob" in table.posts and "paused" not in table.posts


async def test_a_command_that_could_be_for_two_matches_keeps_its_fields(table):
    await table.start("custom", 2, host=table.ann)
    await table.start("custom", 2, host=table.ann, where=table.server.create_text_channel("other"))
    lounge = table.server.create_text_channel("lounge")
    asked = await table.ann.slash("custom turns", where=lounge, prompt="Bid.", players="Bob, Ann", reserve="2 min")
    assert "Round 1 is open" in await table.ann.press("Match 1: Custom Match", on=asked)
    assert "> Bid." in table.prompt and "**Bob**'s turn, with 2 min in reserve" in table.prompt


async def test_the_console_reveals_without_names(table):
    await table.start("custom", 2)
    await host(table, "round", prompt="A word.")
    await table.ann.submit("zebra")
    await table.host.choose("Reveal Round 1 without names", on=await host(table, "close"))
    await host(table, "reveal", anonymous=True)
    assert table.posts.text.count("**Entry 1**\n> zebra") == 2 and "**Ann**\n> zebra" not in table.posts
