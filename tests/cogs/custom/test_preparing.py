"""Saved games, typed fields, and what a player can do with an answer."""

import json

from bot.cli.erasure import erase_server
from tests.cogs.custom.test_files import dm, stored
from tests.support import seasons
from tests.support.custom import PICTURE, Editor, begin, deliver, ok, rows_of

RULES = "**Bid** low. See [the sheet](https://example.com/s) <:gem:123456789012345678> <t:1700000000:R> @everyone"


async def test_a_game_is_saved_passed_on_and_kept_by_its_matches(table):
    editor = await Editor.of(table.host, "Low Bid")
    ok(await editor.press("Rules", "The *lowest* wins.", "Kim", RULES, "", [PICTURE]))
    await editor.add("Add a sealed round", [f"Go, <@{table.kim.id}> @here.", "", "", [("lot.png", b"a lot")]])
    file = await editor.press("Download")
    assert (await table.host.slash("design download", game="low-bid")).files == file.files
    assert "Low Bid" in await table.host.slash("design list") and "❌" in await table.ann.slash("rules", game="low-bid")
    assert "managers" in await table.ann.slash("custom design", name="Mine")
    assert "already has a game" in await table.host.slash("custom design", name="Monorail")
    packed = ("low-bid.json", file.files[0])
    assert "has a game called" in await table.host.slash("custom design", file=packed)
    damaged = json.dumps(json.loads(file.files[0]) | {"contents": {}}).encode()
    assert "`board.png` is missing" in await table.host.slash("custom design", file=("a.json", damaged))
    assert "not a custom game" in await table.host.slash("custom design", file=("a.json", b'{"rounds": 3}'))
    ok(await table.host.slash("custom design", file=packed, name="Copy"))

    await begin(table, "copy", 2)
    for game in ("copy", "low-bid"):
        ok(await table.host.slash("design remove", game=game))
    await table.restart()
    rules = await table.ann.press("Rules")
    assert f"## Copy\nA game that the host judges, by Kim.\n{RULES}" in rules and rules.files == [PICTURE[1]]
    assert "not a script" in await table.host.slash("design mend", file=("a.py", b"pass"))
    await table.host.press("Open Round 1", on=await table.host.press("Host: console"))
    (prompt,) = table.prompt.messages
    assert f"> Go, <@{table.kim.id}> @here." in prompt.content and table.prompt.files == [b"a lot"]
    sent = table.env.backend.get_message(table.channel.id, prompt.id)
    assert set(sent.ping_user_ids) == {table.ann.id, table.bob.id} and not prompt.mention_everyone
    erase_server(table.database, table.server.id)
    assert stored(table) == []


async def test_the_editor_refuses_what_nobody_could_answer_and_an_older_page(table):
    editor = await Editor.of(table.host, "Test")
    await editor.press("Add a sealed round", "First.")
    older = editor.page
    for field, reason in [
        (("A number in a range", "bid", "lots"), "not a range"),
        (("A number in a range", "bid", "1-2", "3"), "nobody could give 3"),
        (("A choice", "**x**", "a, b"), "will not do as a name"),
        (("A choice", "lot", "x" * 41), "at most 40 characters"),
        (("Text", "why", "2000"), "from 1 to 1,500"),
    ]:
        assert reason in await editor.choose(*field)
    form = await table.host.choose("Text", on=older)
    ok(await editor.choose("A player", "vote"))
    assert "has changed since" in await table.host.fill(form, "why", "", "", "")
    assert "`vote` is there twice" in await editor.choose("Text", "vote")
    await editor.press("Back")
    await editor.press("Add turns", "Second.")
    assert "Round 1, 1 turn each: Second.\nRound 2, sealed: First." in await editor.press("Move up")
    await editor.choose("Round 2, sealed: First.")
    assert "takes any text" in await editor.choose("Remove vote")
    assert "First." not in await editor.press("Remove it")
    long = ("word " * 399 + "split", "here.")
    for _ in range(2):
        opened = await table.host.press("Rules", on=editor.page)
        long = [blank.get("value") or text for blank, text in zip(opened.blanks[2:4], long, strict=True)]
        editor.page = ok(await table.host.fill(opened, "", "", *(text.strip() for text in long), []))
    assert "word split\nhere." in await table.host.slash("rules", game="test")


async def test_lists_players_text_and_files_are_checked(table):
    editor = await Editor.of(table.host, "Test")
    fields = [("Text", "why", "20", "0 to 1"), ("A number in a range", "picks", "1-9", "2"), ("Another player", "foe")]
    await editor.add("Add a sealed round", ["Pick."], *fields)
    await editor.add("Add a sealed round", ["Draw."], ("A file", "drawing"), "The first answer is final")
    await begin(table, "test", 3)
    ann, bob, cho = table.seats
    ok(await table.host.slash("custom next"))
    assert "picks: 3, 5 · foe: **Bob** · why: =1+1" in await ann.submit(f"3, 5 <@{bob.id}> =1+1")
    for wrong, why in [
        ("3 3 bob", "once too often"),
        ("3 5 ann", "one of **Bob**, **Cho**"),
        ("3 5", "foe is missing"),
    ]:
        assert why in (refusal := await ann.submit(wrong)) and "earlier submission still counts" in refusal
    assert "takes no files" in await ann.slash("submit", move="1 2 cho", file=PICTURE)
    assert "Is this your move?" in await ann.dm("1 2 cho are the best picks")
    page = await bob.press("Make your move", on=table.prompt)
    for label in ("9", "1", "Cho", "Confirm"):
        page = await bob.press(label, on=page)
    assert "picks: 9, 1 · foe: **Cho**" in page
    withdrawn = await cho.press("Withdraw", on=await cho.submit("picks 1 2 foe ann"))
    assert "Waiting for Cho" in await cho.me()
    await cho.press("Withdraw", on=await cho.press("Bring back my earlier answer", on=withdrawn))
    await table.host.slash("custom close")
    sent = [[*row.values()][:6] for row in rows_of(await table.host.slash("custom table"))]
    assert sent == [
        ["Ann", "'=1+1", "3", "5", "Bob", "sent"],
        ["Bob", "", "9", "1", "Cho", "sent"],
        ["Cho", "", "", "", "", "missing"],
    ]
    ok(await table.host.slash("custom next"))
    assert "takes 1 file as the drawing, and that has 0" in await ann.submit("a cat")
    assert "and final" in await dm(ann, "", PICTURE)
    for move in ("withdraw my answer", "answer:"):
        assert "cannot be changed" in await ann.slash("submit", move=move)


async def test_a_free_text_answer_that_chat_replaced_can_be_taken_back(table):
    await table.start("custom", 2)
    await table.host.slash("custom round", prompt="A word.")
    await table.ann.dm("zebra")
    await table.ann.dm("wait, do ties cancel out?")
    receipt = await table.ann.dm("hello?")
    await table.restart()
    for _ in range(2):
        restored = await table.ann.press("Bring back my earlier answer", on=receipt)
    assert "> zebra" in restored and "no earlier answer" in await table.ann.submit("restore my answer")
    await table.host.slash("custom close")
    assert rows_of(await table.host.slash("custom table"))[0]["Round 1: answer"] == "zebra"


async def test_chat_does_not_become_a_final_answer(table):
    await (await Editor.of(table.host, "Test")).add("Add a sealed round", ["A word."], "The first answer is final")
    await begin(table, "test", 2)
    await table.host.slash("custom next")
    assert "Is this your move?" in await table.ann.dm("wait, do ties cancel out?")
    assert "and final.** It reads:\n> zebra" in await table.ann.press(
        "Yes, it is my move", on=await table.ann.dm("zebra")
    )


async def test_a_side_action_is_secret_counted_and_not_repeated_by_an_edit(table):
    await (await Editor.of(table.host, "Test")).add("Add a side action", ["Spy", "2"], ("Another player", "target"))
    await begin(table, "test", 3)
    page = await table.ann.press("Side actions")
    assert "target: **Cho**" in await table.ann.press("Cho", on=page)
    await table.host.slash("custom round", prompt="A word.")
    await table.ann.dm("zebra")
    await table.host.slash("host pause")
    assert "paused" in await table.ann.dm("spy bob")
    await table.host.slash("host resume")
    await table.bob.dm("spy ann")
    await table.bob.actor.user.edit(table.bob.last_dm, "spy cho")
    assert "already been acted on" in table.bob.dms and "spy" not in table.posts and "spy" not in table.cho.dms
    ok(await table.ann.dm("spy bob"))
    assert "no `spy` left" in await table.ann.dm("spy cho") and "> zebra" in await table.ann.me()


async def test_a_host_who_plays_prepares_rounds_until_another_host_has(table):
    role = table.server.create_role("Hosts")
    await table.host.slash("setup", host_role=role)
    await table.start("custom", 2, host=table.ann)
    editor = Editor(table.ann, await table.ann.press("Prepare rounds", on=await table.ann.press("Host: console")))
    await editor.add("Add a sealed round", ["Bid."], ("A number in a range", "bid", "1-3"))
    ok(await table.ann.slash("custom next"))
    assert "❌" in await table.bob.dm("4") and "gets no secrets" in await table.ann.slash("custom table")
    kim = table.member("kim", roles=[role])
    other = Editor(kim, await kim.press("Prepare rounds", on=await kim.press("Host: console")))
    await other.add("Add a sealed round", ["The riddle."])
    assert "gets no secrets" in await editor.press("Figures and teams")
    await table.bob.dm("3")
    await kim.slash("custom close")
    assert rows_of(await kim.press("Host: table"))[1]["Round 1: bid"] == "3"
    assert "Only a host" in await table.bob.press("Host: table")


async def test_the_lowest_figure_or_the_most_garnets_can_win_and_stay_secret_from_a_host_who_plays(table):
    editor = await Editor.of(table.host, "Golf")
    await editor.press("Figures and teams")
    await editor.press("Add a public figure", "Strokes", "0.1")
    await editor.choose("The lowest Strokes wins")
    await begin(table, "golf", 3)
    await deliver(table.host, "Player,Strokes\nAnn,0.2\nBob,2.5\nCho,0.1")
    await table.host.slash("custom score", figure="strokes", changes="Cho +0.1")
    assert table.posts.alts[-1] == "Strokes: 1. Ann, 0.3; 1. Cho, 0.3, +0.1; 3. Bob, 2.6."
    await table.host.press("Yes, end the match", on=await table.host.slash("custom finish", ranking="scores"))
    assert "🏆 Ann and Cho win" in table.posts

    await editor.choose("The highest Garnets wins")
    await begin(table, "golf", [table.host, table.ann])
    await table.host.slash("custom pay", changes="Ann +1", secret=True)
    assert "+1, to 11" in table.ann.dms and "Garnets" not in table.posts
    asked = await table.host.slash("custom finish", ranking="scores")
    assert "Ann" not in asked and "❌" not in await table.host.slash(
        "custom results", table=("a", b"Player,Garnets\nAnn,-99")
    )
    await table.host.press("Yes, end the match", on=asked)
    assert "🏆 Ann wins\nGarnets decided." in table.posts


async def test_a_season_schedules_a_saved_game_and_the_eliminated_join_as_guests(table):
    await (await Editor.of(table.host, "Jury")).add(
        "Add a sealed round", ["Vote."], ("A player", "vote"), "Only guests take part"
    )
    await seasons.start_season(
        table, [table.ann, table.bob, table.cho, table.dev, table.kim], main_games="1 custom, 2 jury"
    )
    await seasons.eliminate(table, table.kim)
    assert "## Jury" in table.posts
    ok(await table.kim.press("Join as guest"))
    ok(await table.host.press("Host: start"))
    ok(await table.host.slash("custom next"))
    assert "not in Round 1" in await table.ann.submit("bob") and "vote: **Bob**" in await table.kim.dm("bob")
    await table.host.slash("custom close")
    refusal = await table.host.slash("custom results", table=("a.csv", b"Player,Garnets\nBob,1\nKim,1"))
    assert "Row 3, column Player: Leave out Kim: a guest has no" in refusal
    await deliver(table.host, "Player,Score,Message\nBob,1,\nKim,,Thanks.")
    await table.host.press("Yes, end the match", on=await table.host.slash("custom finish", ranking="scores"))
    assert "> Thanks." in table.kim.dms and "🏆 Bob wins" in table.posts and "Kim" not in table.posts.alts[-1]


async def test_twenty_four_players(table):
    players = [table.member(f"player{number}") for number in range(24)]
    await begin(table, "custom", players)
    await deliver(table.host, "Player,Score\n" + "".join(f"player{n},{n / 4}\n" for n in range(24)))
    await table.host.press("Yes, end the match", on=await table.host.slash("custom finish", ranking="scores"))
    assert "🏆 Player23 wins" in table.posts and "24th **Player0**" in table.posts
