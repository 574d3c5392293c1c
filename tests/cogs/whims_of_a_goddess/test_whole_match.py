import json
from collections import Counter

import pytest

from engines.core import Dice, Watcher
from engines.core.registry import installed_games
from engines.core.running.export import read_export, verify
from engines.whims_of_a_goddess import random_moves
from engines.whims_of_a_goddess.boards import Sheet
from engines.whims_of_a_goddess.cards import DECK, STAR
from engines.whims_of_a_goddess.notation import format_placement, format_sets, format_split

GAME = "whims-of-a-goddess"


def everything(table):
    return table.look(lambda match: match.referee.view(Watcher.HOST))


def entry(screen, start):
    return next(label for label in screen.choices if label.startswith(start))


def splits_that_tie(boards):
    """Splits for Ann and Bob that give them the same total, as high as a search finds."""
    dice, options = Dice("tie"), [{}, {}]
    for seat in (0, 1) * 200:
        split = random_moves.split(seat, boards, dice)
        options[seat][Sheet.of(seat, boards, split).span[0]] = split
    total = max(options[0].keys() & options[1].keys())
    return total, options[0][total], options[1][total]


@pytest.mark.slow
async def test_a_daily_match_with_a_restart_a_silent_player_a_secret_and_a_tie(table):
    await table.lobby(GAME)
    ann, bob, _, _, eve, fay = table.seats
    bob.close_dms()
    await table.host.press("Host: start")

    # The pregame, by buttons and menus. Eve sends nothing all match.
    assert len(ann.dms.images) == 3 and "Only the goddess" in await ann.press("Goddess: pick sets")
    assert "submitted.** Pentagram 2" in await ann.press("Take pentagram 2", on=ann.dms)
    assert "submitted.** Pentagram 3" in await bob.press("Take pentagram 3", on=await bob.press("My view"))
    screen = await fay.press("Goddess: pick sets")
    screen = await fay.choose("4 of diamonds", "5 of diamonds", "6 of diamonds", on=screen, menu="First")
    screen = await fay.choose("10 of hearts", "2 of spades", on=screen, menu="Second")
    assert "(2 of 3)" in screen and screen.choices.count("4 of diamonds") == 1
    screen = await fay.choose("7 of clubs", on=screen, menu="Second")
    assert "`4d 5d 6d` and `7c 10h 2s`" in await fay.press("Confirm", on=screen)
    assert "## Pregame" in table.prompt and "10h" not in table.posts
    await table.wait(hours=24, seconds=1)
    assert "Cho, Dev and Eve ran out of time" in table.posts and "`7c 10h 2s`" in table.prompt

    # Round 1: both cards, the secret and Confirm on one screen; then a restart.
    screen = await bob.press("5 of diamonds", on=await bob.press("Place cards"))
    screen = await bob.choose("K: feeds everyone", on=screen, menu="first")
    await table.restart(hours=1)
    screen = await bob.press("10 of hearts", on=screen)
    screen = await bob.choose(entry(screen, "A: feeds"), on=screen, menu="second")
    screen = await bob.press("Secret: 5 of diamonds", on=screen)
    assert "`5d` on K (secret) and `10h` on A" in await bob.press("Confirm", on=screen)
    assert "`4d` on B and `2s` on C" in await ann.dm("two of spades on C, ♦4 B")
    refusal = await ann.slash(f"{GAME} place", cards="4d B, 5d C")
    assert "same set" in refusal and "(`4d B, 2s C`) still counts" in refusal
    assert "submitted" in await fay.dm("1c 2c 3c / 1h 2h 3h")
    stale = table.prompt
    await table.wait(hours=23, seconds=1)
    assert "**Bob**: a secret card (`4d`, `5d` or `6d`) on K and `10h` on A" in table.posts
    assert "phase that is over" in await ann.press("Place cards", on=stale)
    assert "K a secret card" in (await fay.slash(f"{GAME} pentagram", player=bob)).alts[0]
    screen = await bob.slash(f"{GAME} place")
    assert "K 5 of diamonds (secret)" in screen.alts[0] and screen.buttons[6:] == ["Confirm"]
    for _ in range(4):
        await table.wait(hours=24, seconds=1)

    # The scoring round: Ann by menus, Bob by text.
    boards = (await everything(table)).boards
    total, anns, bobs = splits_that_tie(boards)
    screen = await ann.press("Build my hands")
    for number, sent in enumerate(anns, start=1):
        assert f"Pentagram {number} of 5" in screen
        for hand, face in sent._asdict().items():
            label = next(label for label in screen.choices if label.startswith(f"To {hand}") and label[-1] == face)
            screen = await ann.choose(label, on=screen)
    assert "Your total is" in screen and "secret" in screen.alts[0]
    assert f"submitted.** `{format_split(anns)}`" in await ann.press("Confirm", on=screen)
    named = ", ".join(f"{name}: {a}{b}" for name, (a, b) in zip(["ann", "Bob", "cho", "dev", "eve"], bobs, strict=True))
    assert f"Your total is **{total}**" in await bob.submit(f"try {named}") and not (await table.view(bob)).me.split
    assert f"Your total is **{total}**" in await bob.submit(named)
    await table.wait(hours=24, seconds=1)

    (reveal,) = (message for message in table.posts.messages if "## The hands" in message.content)
    assert "Secret card: `5d`, on K" in reveal.content
    assert [file.description.count(" = ") for file in reveal.attachments] == [7] * 5
    assert f"Ann and Bob have {total} each" in table.prompt and "tie-break is left" in await ann.submit("rank Ann")
    screen = await fay.press("Bob", on=await fay.press("Goddess: break the tie"))
    await fay.press("Confirm", on=screen)
    assert "Bob above Ann" in table.posts and "**Fay** earns the **Archangel's Blessing**" in table.posts
    assert "Total" in (await eve.choose("Ann's hands", on=await eve.me())).alts[0]

    export = await table.export()
    order = [seat for (seat,) in export["outcome"]["ranking"]]
    assert order.index(1) + 1 == order.index(0) and export["outcome"]["immune_next"] == [5]
    assert verify(read_export(json.dumps(export)), installed_games()).referee.over


def moves_for(view, seat, dice):
    """Moves for a seat, each with what it would submit. Some reuse a card, a face or the secret."""
    for _ in range(dice.between(1, 2)):
        if seat == view.goddess:
            sets = random_moves.sets(DECK if dice.chance(1, 3) else view.deck, dice)
            yield format_sets(sets), sets
        else:
            board = view.boards[seat].but(cards={}) if dice.chance(1, 3) else view.boards[seat]
            sets = (view.sets[0],) * 2 if dice.chance(1, 4) else view.sets
            placement = random_moves.placement(board, sets, dice)
            placement = placement.but(secret=placement.cards[0].face if dice.chance(1, 3) else None)
            yield format_placement(placement), placement


def deliver_again(table):
    events = [payload for _, name, payload in table.env.backend.transcript if name == "INTERACTION_CREATE"]
    table.env.backend.emit("INTERACTION_CREATE", events[-1])


@pytest.mark.slow
async def test_under_concurrent_presses_and_repeats_no_card_is_made_lost_or_used_twice(table):
    dice, shown, answers = Dice("bursts"), [], Counter()
    await table.start(GAME)
    await table.host.slash("host advance")
    for round in range(1, 6):
        before, seat = await everything(table), round - 1
        shown += before.sets
        drafted, player = random_moves.placement(before.boards[seat], before.sets, dice), table.seats[seat]
        confirm = (seat, await player.press("Change", on=await player.submit(format_placement(drafted))), drafted)
        question = await table.host.press("Host: close now", on=table.prompt)
        moves = [(sender, *move) for sender in before.acting for move in moves_for(before, sender, dice)]
        repeated, sent = dice.shuffled([*moves, *dice.sample(moves, 2)]), []
        # The second burst races the host's close.
        for burst, closing in (([*repeated[:-3], confirm, confirm], False), (repeated[-3:], True)):
            async with table.env.at_once():
                for sender, how, move in dice.shuffled(burst):
                    table.env.backend.advance_clock(0.002)
                    member = table.seats[sender]
                    answer = await (member.submit(how) if isinstance(how, str) else member.press("Confirm", on=how))
                    sent.append((sender, move, answer.result))
                    if dice.chance(1, 4):
                        deliver_again(table)
                    if closing:
                        await table.host.press(f"Close Round {round}", on=question)
        answers.update(result.response.content[0] for *_, result in sent)
        accepted = {seat: drafted} | {by: move for by, move, result in sent if result.response.content[0] == "✅"}

        after = await everything(table)
        assert (after.stage, after.round) == (("round", round + 1) if round < 5 else ("scoring", 5))
        assert Counter([*after.deck, *sum([*shown, *(after.sets or ())], ())]) == Counter(DECK)
        assert after.sets == accepted.pop(after.goddess, after.sets)
        for old, new in zip(before.boards, after.boards, strict=True):
            cards = Counter(new.cards.values())
            assert old.cards.items() <= new.cards.items() and old.secret in (None, new.secret)
            assert [sum(cards[card] for card in three) for three in shown] == [1] * 2 * round
            assert (cards.total(), cards[STAR]) == ((2 * round, 0) if round < 5 else (11, 1))
            if placement := accepted.get(new.owner):
                assert all(new.cards[face] == card for card, face in placement.cards)
                assert new.secret == old.after(placement, before.sets).secret
    assert answers.keys() == {"✅", "❌"} and min(answers.values()) >= 15


async def test_a_live_round_closes_when_all_are_in_and_a_late_move_does_not_reach_the_next(table):
    await table.start(GAME, pace="live")
    async with table.env.at_once():
        for player in table.seats[:5]:
            await player.submit("1")
        await table.fay.submit("4d 5d 6d / 10h 2s 7c")
        late = await table.fay.submit("1c 2c 3c / 1h 2h 3h")
    assert "`4d 5d 6d`" in table.prompt and "sent before Round 1 was shown" in late.result.response.content
    assert (await table.view(table.fay)).me.next_sets is None
