"""Three fan matches, hosted with no code. A few lines that read only the download stand for the spreadsheet."""

import json
from collections import Counter

import pytest

from engines.core.registry import installed_games
from engines.core.running.export import read_export, verify
from tests.support.custom import PICTURE, Editor, begin, ok, rows_of, saved


def count_actions(host):
    """Counts each command, press, choice and form that the host sends from now on."""
    sent, answer = [], host._answer
    host._answer = lambda result: (sent.append(result), answer(result))[1]
    return sent


async def finish(table, ranking="scores"):
    ok(await table.host.press("Yes, end the match", on=ok(await table.host.slash("custom finish", ranking=ranking))))
    return verify(read_export(json.dumps(await table.export())), installed_games()).referee.outcome


@pytest.mark.slow
async def test_sealed_bids_for_ten(table):
    editor = await Editor.of(table.host, "Unique Bids")
    await editor.add(
        "Add a sealed round",
        ["Bid for **the vase**.", "24h", "3"],
        ("A number in a range", "bid", "1 to 10", "", "", "0"),
    )
    await begin(table, "unique bids", 10, garnets=30)
    ann, bob, cho, *_, jon = table.seats
    ok(await table.host.slash("custom next"))
    actions, spent = count_actions(table.host), []
    for number, best in enumerate([ann, bob, ann], start=1):
        assert "> Bid for **the vase**." in table.prompt and f"Round {number}" in table.prompt
        for wrong in ("banana", "A 99", "11"):
            assert "❌" in await cho.dm(wrong)
        for member in table.seats[:-1]:
            await member.press("9" if member is best else "10", on=table.prompt)
        assert "Your earlier submission still counts" in await best.dm("wait, do ties cancel out?")
        await table.wait(hours=24, seconds=1)

        rows = rows_of(await table.host.press("Host: table"))
        bids = Counter(row[f"Round {number}: bid"] for row in rows)
        assert bids == {"9": 1, "10": 8, "0": 1} and rows[-1][f"Round {number}"] == "default"
        top = max((bid for bid in bids if bids[bid] == 1), key=int)
        for row in rows:
            bid = row[f"Round {number}: bid"]
            row |= {"Garnets change": -int(bid), "Score change": 1.5 * (bid == top), "Message": f"You bid {bid}."}
        preview = ok(await table.host.slash("custom results", table=saved(rows), message="Sold!", picture=PICTURE))
        assert "Sold!" not in table.posts.messages[-1].content and "Not used" not in preview
        ok(await table.host.press(preview.buttons[0], on=preview))
        spent.append(len(actions))
        actions.clear()
    assert spent == [3, 3, 3]
    assert table.posts.text.count("> Sold!") == table.posts.files.count(PICTURE[1]) == 3
    assert "You have 2 garnets" in await ann.me() and "You have 30 garnets" in await jon.me()
    assert "**Garnets**, in secret: −9, to 2." in ann.dms and "arnets" not in table.posts
    assert "You bid 9" in bob.dms and "You bid 9" not in cho.dms and "the default stands" in jon.dms
    assert (await finish(table)).ranking == ((0,), (1,), tuple(range(2, 10)))
    assert table.posts.alts[-1].startswith("Final ranking: 1. Ann, 3, wins, immune; 2. Bob, 1.5;")


@pytest.mark.slow
async def test_hidden_teams_moving_between_rooms_for_twelve(table):
    editor, places = await Editor.of(table.host, "Three Rooms"), ["attic", "cellar", "garden"]
    await editor.add("Add a sealed round", ["Where to?", "10 min", "3"], ("A choice", "place", ", ".join(places)))
    await editor.press("Figures and teams")
    await editor.choose("Each player knows only their own team, and teams have no rooms")
    await editor.press("Add a private figure", "Score", "0")
    await begin(table, "three-rooms", 12)
    rows = rows_of(await table.host.slash("custom table"))
    dealt = saved([row | {"Team": ["Sun", "Moon"][seat % 2]} for seat, row in enumerate(rows)])
    await table.host.press("Deliver, and open Round 1", on=await table.host.slash("custom results", table=dealt))
    assert "You are in team **Moon**." in table.bob.dms and table.channel.threads == []

    actions, spent = count_actions(table.host), []
    for number in (1, 2, 3):
        chosen = {member: places[(seat // (number + 1)) % 3] for seat, member in enumerate(table.seats)}
        for member, place in chosen.items():
            ok(await member.dm(place))
        rows = rows_of(await table.host.press("Host: table"))
        for row in rows:
            place = row[f"Round {number}: place"]
            allies = sum(
                (other["Team now"], other[f"Round {number}: place"]) == (row["Team now"], place) for other in rows
            )
            row |= {
                "Room": place,
                "Score change": allies,
                "Message": f"{row['Player']}, {allies} of your team are here.",
            }
        preview = ok(await table.host.slash("custom results", table=saved(rows)))
        ok(await table.host.press(preview.buttons[0], on=preview))
        spent.append(len(actions))
        actions.clear()
        threads = (table.env.backend.channels[thread.id] for thread in table.channel.threads)
        inside = {
            thread.name: {member for member in table.seats if member.id in thread.thread_members} for thread in threads
        }
        assert {name: who for name, who in inside.items() if who} == {
            f"{place} (match 1)": {member for member in chosen if chosen[member] == place} for place in places
        }
    assert spent == [3, 3, 3]
    assert table.ann.dms.text.count("Ann, ") >= 3 and "Ann, 2 of" not in table.bob.dms
    assert "Sun" not in table.posts and "Sun" not in table.bob.dms and "Sun" not in await table.bob.me()
    assert "🔒 **Score:** Bob " in await table.bob.me() and table.posts.alts == []
    assert (await finish(table, "Team Moon > Team Sun")).winners == (1, 3, 5, 7, 9, 11)


async def test_placing_pieces_on_a_board_a_minute_a_turn(table):
    editor = await Editor.of(table.host, "Stones")
    await editor.add(
        "Add turns",
        ["Place a stone.", "1 min", "20", "2 min", [PICTURE]],
        ("A choice", "square", "A1, A2, A3, B1, B2, B3, C1, C2, C3"),
        "A move waits for the host's approval",
        "Running out of time loses the match",
    )
    await begin(table, "stones", 2, priority="Ann, Bob")
    ok(await table.host.slash("custom next"))
    assert table.prompt.files == [PICTURE[1]] and "**Ann**'s turn, with 2 min in reserve" in table.prompt
    actions, spent = count_actions(table.host), []
    for turn, square in enumerate(["A1", "B2", "A2", "C3", "B1", "C1"]):
        await table.wait(seconds=70)
        ok(await table.seats[turn % 2].dm(square.lower()))
        await table.wait(hours=1)
        drawn = (f"turn{turn}.png", f"the board after {square}".encode())
        ok(await table.host.fill(await table.host.press("Host: approve with a picture"), "", [drawn]))
        assert table.prompt.files == [drawn[1]]
        spent.append(len(actions))
        actions.clear()
    assert spent == [2] * 6 and "**Ann**'s turn, with 1 min 30 s in reserve" in table.prompt

    await table.wait(seconds=40)
    await table.ann.press("A1", on=table.prompt)
    stale = table.prompt
    assert "with the host" in await table.ann.dm("A3")
    await table.host.fill(await table.host.press("Host: send back"), "That square is **taken**.", [])
    assert "> That square is **taken**." in table.posts and "(1 min 50 s in all)" in table.prompt
    await table.ann.press("A3", on=table.prompt)
    assert "phase that is over" in await table.host.press("Host: approve", on=stale)
    await table.restart(hours=1)
    await table.host.press("Host: approve", on=table.host.dms)
    await table.wait(seconds=151)
    assert "**Bob** ran out of time, and loses" in table.posts and "🏆 Ann wins" in table.posts
    assert verify(read_export(json.dumps(await table.export())), installed_games()).referee.outcome.losers == (1,)


async def test_twenty_one_minute_rounds_need_nothing_from_the_host(table):
    editor = await Editor.of(table.host, "Sprint")
    asking = ("A number in a range", "pick", "1-20")
    await editor.add("Add a sealed round", ["Pick.", "1 min", "20"], asking, "The next round follows by itself")
    await editor.add("Add a side action", ["spy", "1"], ("Another player", "target"))
    await begin(table, "sprint", 3)
    ok(await table.host.slash("custom next"))
    actions = count_actions(table.host)
    for number in range(1, 21):
        assert f"## Round {number}\n" in table.prompt
        ok(await table.ann.submit(str(number)))
        if number == 7:
            assert "used `spy`" in await table.bob.dm("spy ann") and "target: **Ann**" in table.host.dms
            await table.restart()
        await table.wait(seconds=61)
    assert actions == [] and "The host has the floor" in table.prompt
    ann, bob, _ = rows_of(await table.host.slash("custom table", all=True))
    assert [ann[f"Round {number}: pick"] for number in range(1, 21)] == [str(number) for number in range(1, 21)]
    assert (bob["Round 7: spy (side action)"], bob["Round 20"]) == ("Ann", "missing")
