from collections import Counter

import pytest

from bot.kit import Scene
from bot.kit import Table as Names
from bot.kit.table import Sitter
from cogs.open_pass.panel import PANEL
from engines.core import Dice
from engines.core.registry import installed_games
from engines.core.running.export import Export, verify
from engines.open_pass.cards import SHIPPED, format_cards
from engines.open_pass.sheet import parse_table
from tests.support.panels import check_post

GAME = "open-pass"
BASE = "black 0 1 2 3 4 5 6 7 8 9 + + − − − × × ÷ ÷ ÷"


async def holdings(table, member):
    return (await table.view(member)).holdings


async def garnets(table):
    return await table.look(lambda match: [amount for _, amount in sorted(match.past.garnets().items())])


async def verified(table):
    return verify(Export.model_validate(await table.export()), installed_games()).referee.outcome


async def test_two_play_live_by_buttons_alone_with_a_restart_and_a_silent_player(table):
    ann, bob = table.ann, table.bob
    ann.close_dms()
    await table.start(GAME, 2, marked_backs="on")
    assert "have 7 left" in await ann.press("Buy blue: 3 garnets", on=await ann.press("Shop", on=table.prompt))

    page = await ann.choose("Bob", on=await ann.press("Trade", on=table.prompt))
    page = await ann.choose("🔵 blue 7", "⚫ black 0", on=page)
    page = await ann.press("Next: what you ask", on=await ann.choose("1 garnet", on=page))
    page = await ann.choose("⚫ black ×", on=page)
    assert "You give: black 0, blue 7 and 1 garnet\nYou get: black ×" in page
    assert "Nothing changes hands until they accept" in await ann.press("Confirm", on=page)
    await table.restart(seconds=30)
    assert "Traded with Ann" in await bob.press("Accept", on=bob.dms)
    assert await garnets(table) == [6, 11]

    page = await ann.press("Build deck", on=table.prompt)
    filled = await ann.press("Fill the rest", on=await ann.choose("🔵 blue 10", on=page))
    assert "**20 of 20 cards.**" in filled and "blue 10" in filled
    page = await ann.press("Clear", on=filled)
    assert "**0 of 20 cards.**" in page
    page = await ann.choose(*(f"⚫ black {n}" for n in range(1, 10)), *(f"🔵 blue {n}" for n in range(7, 11)), on=page)
    page = await ann.choose(*(f"⚫ black {o}" for o in "+−×÷"), *(f"🔵 blue {o}" for o in "+−×"), on=page)
    page = await ann.choose("🔵 blue ÷", on=await ann.choose("⚫ black 1", on=page, menu="Take"), menu="Add")
    page = await ann.choose("🔵 blue ×", on=page, menu="Turn")
    assert (await holdings(table, ann)).deck is None
    assert "Your deck: submitted" in await ann.press("Confirm", on=page)
    assert format_cards((await holdings(table, ann)).deck) == "black 2 3 4 5 6 7 8 9 + − × ÷, blue 7 8 9 10 + − ×! ÷"

    await table.wait_for_deadline()
    assert "## Play your deck" in table.prompt and "the dice chose" in bob.dms
    page = await ann.press("Reshuffle", on=await ann.press("Play my deck"))
    assert "2 more times" in page and page.alts[0].count("blue upside down") == 1
    page = await ann.press("Pass", on=page)
    assert "You passed card 1" in page and page.buttons == ["Open", "Pass"]
    await table.restart(seconds=600)
    page = await ann.press("Play my deck")
    assert "**Card 2**" in page, "nobody loses a choice to Dealer's downtime"
    for label in ["Open"] * 5 + ["Pass"] + ["Open"] * 5:
        page = await ann.press(label, on=page)
    assert "Your slots are full" in page and " = " not in table.posts

    await table.wait(minutes=7)
    assert bob.dms.text.count("ran out of time, which opens") == 10
    outcome = await verified(table)
    (winner,) = outcome.winners
    assert f"## 🏆 {['Ann', 'Bob'][winner]} wins" in table.posts
    assert await garnets(table) == [[11, 13], [8, 16]][winner]


@pytest.mark.slow
async def test_sixteen_play_at_daily_pace_with_a_restart_and_a_silent_player(table):
    await table.start(GAME, 16, pace="daily")
    ann, bob, *others, pam = table.seats
    for member in table.seats[2:]:
        member.close_dms()
    assert "You bought the **red** set" in await ann.dm("buy red")
    assert "Your offer 1 to **Bob**" in await ann.dm("trade red 9 to bob for 2 garnets")
    assert "Traded with Ann" in await bob.dm("accept Ann")
    assert "Your deck: submitted" in await ann.dm(BASE)
    refused = await ann.slash("open-pass deck", cards="red 9")
    assert "You lack red 9.\nYour earlier deck (20 cards) still counts." in refused
    assert "Your deck: submitted" in await ann.fill(
        await ann.press("Edit", on=refused), BASE.replace("black 0", "red 6 black")
    )
    await table.wait(hours=24, seconds=1)

    assert "You opened card 1" in await ann.dm("open") and "You passed card 2" in await ann.dm("Pass")
    await table.restart(hours=2)
    for member in (ann, bob):
        while "Your slots are full" not in await member.slash("open-pass open"):
            pass
    for member in others:
        assert "You passed card 1" in await member.slash("open-pass pass")
    await table.wait(hours=21)
    assert "Results" not in str(table.posts.alts)
    await table.wait(hours=1, seconds=1)
    assert "10 more cards had to be opened" in await pam.press("Earlier messages", on=await pam.me())
    assert sum(alt.count(" makes ") for alt in table.posts.alts) == 16
    outcome = await verified(table)
    assert sum(await garnets(table)) == 160 - 2 + sum(payout.amount for payout in outcome.payouts)


async def test_a_hidden_face_shows_nowhere(table):
    """Two decks that differ only in the faces that nobody has opened look the same by every route."""
    await table.start(GAME, 2)
    await table.host.slash("host advance")
    await table.ann.submit("pass")
    await table.ann.submit("open")

    def everything(match):
        def shown():
            posts = [PANEL.status(match.scene(seat)) for seat in (0, 1)]
            return posts, [picture.draw().png() for post in posts for picture in post.pictures]

        before, runs = shown(), match.referee.position.state.runs
        passed, opened, *coming = runs[0].deck
        runs[0].deck, runs[1].deck = (coming[-1], opened, passed, *coming[:-1]), runs[1].deck[::-1]
        hidden = shown()
        runs[0].deck = (passed, next(card for card in coming if card != opened), *coming)
        return before, hidden, shown()

    before, hidden, opened = await table.look(everything)
    assert before == hidden and before[1][0] != opened[1][0] and before[1][1] == opened[1][1]


async def test_a_host_replaces_the_sets_until_somebody_uses_them(table):
    sheet = "Name;Price;Colour;Numbers;+;-;x;/\nStarter;0;white;1 2 3 4 5 6 7 8 9 10 11 12;2;2;2;2\n"
    sheet += "Gold rush;4;yellow;50;0;0;1;0"
    file = ("sets.csv", sheet.encode("utf-16"))
    await table.start(GAME, 2)
    assert "✅" in await table.host.press("Use it", on=await table.host.slash("host upload", file=file))
    assert "**gold rush** for 4" in table.posts
    assert "New cards: yellow 50 ×" in await table.ann.submit("buy gold")
    assert {card.colour for card in (await holdings(table, table.bob)).hand} == {"white"}
    assert "only until somebody buys" in await table.host.slash("host upload", file=file)


async def test_the_builders_fit_discord_with_the_largest_table(table):
    await table.start(GAME, 2, marked_backs="on")
    colours = ["black", "red", "blue", "green", "yellow", "white"]
    rows = (
        f"set {n},{n},{colour},{' '.join(map(str, range(9 if n < 2 else 8)))},5,5,5,5"
        for n, colour in enumerate(colours)
    )
    sets = parse_table("\n".join(["set,garnets,back,numbers,+,-,x,/", *rows]))
    view = await table.view(table.ann)
    view = view.but(table=sets, holdings=view.holdings.but(hand=sets.cards * 2))
    scene = Scene(view, Names.numbered(2), 0, 99)
    pages = [PANEL.shop(scene, ""), PANEL.gives(scene, "seat 2"), PANEL.asks(scene, "seat 2")]
    pages += [PANEL.add(scene, f"deck {format_cards(sets.cards[:size])}") for size in (19, 20)]
    for page in pages:
        check_post(PANEL, page)
    offered = {choice.label for menu in pages[3].rows[:3] for choice in menu.choices}
    assert len(offered) == len(set(sets.cards)) == 74


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("offer Bob red 5 for blue 9", "offer seat 1 red 5 for blue 9"),
        ("Offer bob: + for x", "offer seat 1 + for x"),
        ("offer bob + for x", "offer seat 1 + for x"),
        ("offer <@11> 2 garnets", "offer seat 2 2 garnets"),
        ("offer Bob for Two 1 garnet for red 5", "offer seat 2 1 garnet for red 5"),
        ("trade red 5 for blue 9 with 민수", "trade seat 3 red 5 for blue 9"),
        ("give 2 garnets to @minsu", "give seat 3 2 garnets"),
        ("accept 민 offer 2", "accept seat 3 2"),
        ("accept Bob's offer", "accept seat 1"),
        ("offer 🐎 - for x", "offer seat 4 - for x"),
    ],
)
def test_the_other_player_is_named_as_people_type(typed, move):
    sitters = [(10, "Bob", "bob"), (11, "Bob for Two", "b2"), (12, "민수", "minsu"), (13, "🐎", "horse")]
    assert PANEL.translate(typed, Names([Sitter(*sitter) for sitter in sitters])) == move


async def test_concurrent_and_repeated_presses_make_and_lose_nothing(table):
    """Hands and purses must be just what the private receipts add up to, whichever press wins each race."""
    await table.start(GAME, 3)
    dice, members, prices = Dice("presses"), table.seats, {each.name: each for each in SHIPPED.on_sale}
    hands, purses = [Counter(SHIPPED.base.cards) for _ in members], [10, 10, 10]
    happened = Counter()
    for _ in range(3):
        presses = []
        for seat, member in enumerate(members):
            shop, card = await member.slash("open-pass shop"), dice.choice(sorted(hands[seat].elements()))
            for label in dice.sample([item.label for _, item in shop.controls if not item.disabled], 2):
                presses += [(seat, label, shop, None)] * 2
            for other in {0, 1, 2} - {seat}:
                wanted = dice.choice(sorted((hands[other] - Counter([card] * 9)).elements()))
                price = dice.between(0, purses[seat])
                terms = f"{format_cards([card])}, {price} garnets for {format_cards([wanted])}"
                sent = await member.submit(f"offer <@{members[other].id}> {terms}")
                presses += [(other, "Accept", members[other].dms, (seat, card, price, wanted))] * 2
                presses += [(seat, "Withdraw", sent, None)] * dice.chance(1, 3)
        presses = dice.shuffled(presses)
        async with table.env.at_once():
            answers = [await members[seat].press(label, on=on) for seat, label, on, _ in presses]
        done = Counter()
        for (seat, label, _, terms), answer in zip(presses, answers, strict=True):
            reply = answer.result.response.content
            if "You bought" in reply:
                bought = prices[label.split()[1].rstrip(":")]
                hands[seat].update(bought.cards)
                purses[seat] -= bought.price
                done["bought", seat] += 1
            elif "Traded with" in reply:
                maker, card, price, wanted = terms
                for giver, taker, moved in ((maker, seat, card), (seat, maker, wanted)):
                    hands[giver][moved] -= 1
                    hands[taker][moved] += 1
                purses[maker], purses[seat] = purses[maker] - price, purses[seat] + price
                done["traded", seat, maker] += 1
            happened.update(word for word in ("You bought", "Traded", "lapsed", "❌") if word in reply)
        assert max(done.values()) == 1, "a purchase or an offer counted twice"
        assert [Counter((await holdings(table, member)).hand) for member in members] == hands
        assert await garnets(table) == purses and min(purses) >= 0
        assert all(min(hand.values()) >= 0 and hand.total() >= 20 for hand in hands)
    assert len(happened) == 4

    await table.host.slash("host advance")
    pages = [await member.me() for member in members]
    async with table.env.at_once():
        for seat, label in dice.shuffled([(seat, label) for seat in range(3) for label in ("Open", "Open", "Pass")]):
            await members[seat].press(label, on=pages[seat])
    for seat, run in (await table.look(lambda match: match.referee.position.state.runs)).items():
        assert len(run.opened) == 1 and len(run.deck) == 20 and Counter(run.deck) <= hands[seat]
