"""A host goes from `/help` to a winner with no other command."""

from tests.support.custom import Editor, begin, ok, rows_of, saved


async def test_a_game_is_prepared_hosted_judged_and_ended_by_buttons(table):
    host = table.host
    page = await host.press("Design a game", on=await host.slash("help"))
    editor = Editor(host, await host.press("Prepare a custom game", on=page))
    assert "## Unique Bids" in await editor.press("New game", "Unique Bids")
    await editor.add("Add a sealed round", ["Bid for the **vase**.", "", "2"], ("A number in a range", "bid", "1 to 9"))
    assert "Rounds 1 to 2, sealed: Bid for the vase." in editor.page
    ok(await editor.press("Host it here"))
    for member in (table.ann, table.bob):
        await member.press("Join")
    await host.press("Host: start")
    assert "Only a host" in await table.ann.press("Host: open Round 1")
    ok(await host.press("Host: open Round 1"))

    for deliver in ("Deliver, and open Round 2", "Deliver"):
        await table.ann.press("7")
        await table.bob.press("4")
        await host.press("Host: close now")
        download = await host.press("Host: table")
        rows = rows_of(download)
        rows[1]["Score change"] = "4"
        preview = await host.fill(await host.press("Upload results", on=download), "Bob takes it.", [saved(rows)])
        console = ok(await host.press(deliver, on=preview))
    assert "❌" in await host.press("Host: open Round 1")
    assert "Undo…" in (await host.press("Undo, pause, extend…", on=console)).buttons

    stale = await host.press("End by the scores", on=console)
    assert "1st **Bob**" in stale and "```" not in stale
    await host.slash("custom score", changes="Ann +9")
    assert "has changed since" in await host.press("Yes, end the match", on=stale)
    await table.restart()
    ok(await host.press("Yes, end the match", on=await host.press("End by the scores", on=console)))
    before, _, after = table.posts.text.partition("🏆 Ann wins")
    export = await table.export()
    assert export["seed"] in before and export["last_hash"] in before and "Match 1 is over" in after
    assert not (await host.slash("custom table", match=1)).buttons


async def test_a_saved_game_is_found_without_its_name_and_its_match_leads_back_to_the_console(table):
    await Editor.of(table.host, "Low Bid")
    assert "managers" in await table.ann.slash("custom design")
    assert "## Low Bid" in await table.host.choose("Low Bid", on=await table.host.slash("custom design"))
    await begin(table, "low-bid", 2)
    editor = Editor(table.host, await table.host.press("Prepare rounds", on=await table.host.press("Host: console")))
    await editor.add("Add a sealed round", ["Go."])
    assert "Open Round 1" in (await editor.press("Host: console")).buttons
