import json

from engines.core.registry import installed_games
from engines.core.running.export import read_export, verify

# Each throw as the number of sticks up, with the moves that it leaves somebody to choose: from the menu, and typed.
MATCH = [
    (0, []),
    (2, [("ann", "mo start to 5", "mo"), ("ann", "gae start to 2", "Gae, a new piece")]),
    (2, []),
    (4, [("dev", "yut 2 to 6", "2-6")]),
    (1, []),
    (3, []),
    (0, []),
    (3, [("ann", "mo start to 5 merge", "mo new merge"), ("ann", "geol 5 to centre", "take the shortcut")]),
    (1, []),
    (3, []),
    (2, [("bob", "gae 3 to 5", "개 3 → 5")]),
    (3, [("bob", "geol 5 to 8", "geol long way")]),
    (1, []),
    (4, []),
    (2, [("ann", "yut centre to home", "center to home")]),
]
STORY = [
    "Turns go Ann, Dev, Bob, Cho.",
    "Ann gets **mo (5)**, and throws again.",
    "Dev moves a new piece to 2 (the only move). That **captures** Ann's piece, and earns another throw.",
    "Dev gets **yut (4)**.",
    "Bob has no piece on the board to move back, so the do is lost.",
    "Ann moves a new piece to 5 and merges the two.",
    "Ann moves the pair from 5 to the centre.",
    "Dev moves a piece back from 6 to 5 (the only move).",
    "Bob moves a piece from 3 to 5. That **captures** Dev's piece",
    "Throw 15: ↑ Ann · ↓ Dev · ↑ Bob · ↓ Cho",
    "Ann moves the pair from the centre **home**.",
    "## 🏆 Ann wins\nBoth pieces came home.\nBob had 21 spaces to go.",
]


async def check_the_ending(table):
    rest = table.posts.text
    for words in STORY:
        assert words in rest
        rest = rest.partition(words)[2]
    assert "Ann: a merged pair home. Dev: one at the start and one at the start. Bob: one at 8" in table.posts.alts[-1]
    outcome = verify(read_export(json.dumps(await table.export())), installed_games()).referee.outcome
    assert outcome.ranking == ((0,), (1,))


async def test_a_whole_match_by_buttons_and_menus_with_closed_dms(table):
    people = ann, bob, cho, dev = table.ann, table.bob, table.cho, table.dev
    await table.host.slash("match create", game="Tactical Yutnori")
    for candidate, partner, name in ((ann, cho, "Ann"), (bob, dev, "Bob")):
        await candidate.press("Join")
        await partner.choose(f"{name}'s partner")
    for member in people:
        member.close_dms()
    await table.host.slash("match options", name="priority", value="Ann")
    await table.host.press("Host: start")

    assert "Sent to Cho alone" in await ann.fill(await ann.press("Message teammate"), "All down, please")
    assert "> All down, please" in await cho.press("My view")
    for ups, moves in MATCH:
        prompt = table.prompt
        for place, member in enumerate(people):
            assert "Your stick is" in await member.press("Up" if place < ups else "Down", on=prompt)
        reply = None
        for name, label, _ in moves:
            reply = await getattr(table, name).choose(label, on=reply or table.prompt)
    assert "All down" not in table.posts
    await check_the_ending(table)


async def test_a_whole_match_by_typed_moves(table, begin):
    ann, bob, cho, dev = await begin()
    for number, (ups, moves) in enumerate(MATCH, start=1):
        sticks = ["up" if place < ups else "down" for place in range(4)]
        receipts = [await ann.dm(sticks[0].upper()), await bob.submit(sticks[1])]
        if number == 8:
            await table.restart()
        receipts += [await cho.slash("tactical-yutnori stick", side=sticks[2]), await dev.dm(sticks[3][0])]
        for receipt, stick in zip(receipts, sticks, strict=True):
            assert f"Throw {number}: submitted.** Your stick is **{stick}" in receipt
        for name, _, typed in moves:
            mover = getattr(table, name)
            reply = await (mover.dm(typed) if mover is ann else mover.slash("tactical-yutnori move", move=typed))
            assert (f"{name.title()} moves" in reply) == (mover is ann), "only whoever is away is told the news"
    await check_the_ending(table)
