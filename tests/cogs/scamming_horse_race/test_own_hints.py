"""Hints that a host writes under the table. The sample race finishes 5, 3, 7, 6, 1, 8, 2, 4."""

import pytest

from engines.core import Illegal
from engines.core.registry import installed_games
from engines.core.running.export import Export, verify
from engines.scamming_horse_race.chances import chances
from engines.scamming_horse_race.race import Race
from engines.scamming_horse_race.sheet import parse_race
from tests.support.uploads import sample_of
from tests.support.workbooks import xlsx

GAME = "scamming-horse-race"
SAMPLE = sample_of(GAME)
HINTS = [["Hints"], ["Horse 5 beats Horse 1"], ["The winner is *shy*, @everyone"], ["Paid:", "3 is 2nd"]]


async def use(table, rows):
    preview = await table.host.slash("host upload", file=("race.xlsx", xlsx([*SAMPLE.rows, [""], *rows])))
    assert "✅" in await table.host.press("Use it", on=preview)
    return preview


async def held(table):
    return [(await table.view(member)).me.hint for member in table.seats]


@pytest.mark.slow
async def test_a_hosts_hints_are_dealt_and_sold_and_dealer_makes_the_rest(table):
    await table.lobby(GAME, 4)
    preview = await use(table, HINTS)
    assert "- Dealt: Horse 5 beats Horse 1 (true)" in preview and "- For sale: 3 is 2nd (true)" in preview
    assert "\\@everyone (**not checked**" in preview and "Not used" not in preview
    await table.restart()
    await table.host.slash("match start")
    hints = await held(table)
    assert len(set(hints)) == 4 and {"Horse 5 beats Horse 1", "The winner is *shy*, @everyone"} < set(hints)
    told = [member.dms for member in table.seats if "shy" in member.dms]
    assert len(told) == 1 and "The winner is \\*shy\\*, \\@everyone" in told[0] and "shy" not in table.posts
    assert "3 is 2nd" in await table.ann.submit("hint 1")
    await table.play_on(silent=table.seats)
    assert "is \\*shy\\*" in table.posts and "*shy*" not in table.posts
    assert verify(Export.model_validate(await table.export()), installed_games()).referee.over


async def test_with_too_few_players_the_first_hints_are_dealt(table):
    await table.start(GAME, 2)
    assert "your last ones are left out" in await use(table, [["5 beats 1"], ["3 beats 1"], ["7 beats 1"]])
    assert sorted(await held(table)) == ["3 beats 1", "5 beats 1"]


@pytest.mark.parametrize(
    ("written", "hints"),
    [
        ("1. 5 beats 1\n- Hint 2: 3 beats 1", [("5 beats 1", False), ("3 beats 1", False)]),
        ("order 5, 3, 7, 6, 1\n1,Horse 5 is 1st", [("order 5, 3, 7, 6, 1", False), ("Horse 5 is 1st", False)]),
        ("Paid hints:\nHint 1,5 beats 1\nDealt hints\n3 beats 1", [("5 beats 1", True), ("3 beats 1", False)]),
        ("Free Spirit is slow\n5, 3 and 7 are fast", [("Free Spirit is slow", False), ("5, 3 and 7 are fast", False)]),
    ],
)
def test_hints_are_read_as_hosts_write_them(written, hints):
    assert [(hint.text, hint.paid) for hint in parse_race(SAMPLE.text + written).hints] == hints


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        ("1 beats 5", "Row 10: .* which is false"),
        ("5 beats 1\nHorse 5 beats horse 1", "Row 11: .* repeats"),
        ("Paid\nred\ngreen\nblue\npink", "Row 14: .* at most 3 paid"),
        ("x" * 201, "Row 10: .* 200 characters"),
    ],
    ids=range(4),
)
def test_a_hint_that_cannot_be_dealt_is_refused(written, reason):
    with pytest.raises(Illegal, match=reason):
        parse_race(SAMPLE.text + written)


@pytest.mark.parametrize("hint", ["The winner is shy", "Ask 3 about 5", "The winner finishes in round 1."])
def test_a_computer_ignores_a_hint_that_it_cannot_read_or_believe(hint):
    so_far = Race(moves=tuple(moves[:3] for moves in parse_race(SAMPLE.text).moves))
    assert chances(so_far, [hint]) == chances(so_far, [])
