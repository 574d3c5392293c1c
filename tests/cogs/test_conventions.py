"""The same thing has the same words, button and colour in every game that comes with Dealer."""

import re
from functools import cache

import pytest

from bot.catalogue import installed_panels
from bot.kit import Menu, Scene, Table
from cogs.scripted.panel import YOUR_MOVE
from engines.core import Watcher
from engines.core.registry import outside_games
from engines.core.running import log
from engines.core.running.selfplay import inputs, new_record

PANELS = {id: panel for id, panel in installed_panels().items() if id not in outside_games()}
GAMES = [id for id, panel in PANELS.items() if panel.game.info.listed]
STEPS = 40

COLOURS = {"Confirm": "success", "Accept": "success", "Ready": "success", "Buzz": "danger"} | dict.fromkeys(
    ("Back", "Take back", "Clear", "Type it", "Edit", "Change", "Pass", "Decline"), "secondary"
)
SYNONYMS = re.compile(
    r"(Confirm|Change|Edit|Type|Take back|Back|Clear) .+|Submit .+|Send offer|Delete|Start again|Agree|No bet|OK|Undo"
)

every_game = pytest.mark.parametrize("game", [pytest.param(id, marks=pytest.mark.xdist_group(id)) for id in GAMES])


def controls(post):
    return [control for row in post.rows for control in ([row] if isinstance(row, Menu) else row)]


def is_choice(control):
    return isinstance(control, Menu) or (control.label not in COLOURS and control.verb in ("move", ".draft"))


def behind(panel, scene, post, depth=2):
    """The pages that a post's buttons lead to, one for each screen."""
    screens = {c.verb[1:]: c.arg for c in controls(post) if c.verb[0] == "." and not getattr(c, "disabled", True)}
    for name, arg in screens.items():
        page = panel.screens[name].show(scene, post.quote if arg == "`" else arg)
        if hasattr(page, "rows"):
            yield page
            yield from behind(panel, scene, page, depth - 1) if depth else ()


@cache
def shown(game):
    """The opening of a match, which its players then resign: its calls to act, pages and announcements."""
    panel, calls, pages, said = PANELS[game], [], [], []
    record = new_record(panel.game, "conventions", panel.game.info.roles[0].least + (game == "championship-edition"))
    referee, table = record.referee, Table.numbered(len(record.lines[0].input.seats))

    def look(clocks):
        for deadline in (clock.deadline for clock in clocks if clock.deadline.seats):
            if not deadline.private:
                calls.append(panel.prompt(Scene(referee.view(Watcher.SPECTATOR), table, Watcher.SPECTATOR), deadline))
            scene = Scene(referee.view(deadline.seats[0]), table, deadline.seats[0], garnets=10)
            calls.extend(filter(None, [panel.private_prompt(scene, deadline)]))
            pages.extend([status := panel.status(scene), *behind(panel, scene, status)])

    def apply(input, stamp):
        result = record.apply(input, stamp)
        said.extend(filter(None, (panel.announce(told.event, table) for told in result.events)))
        look(result.prompts)

    look(referee.clocks.open)
    for _, step in zip(range(STEPS), inputs(record), strict=False):
        apply(*step)
    for seat in range(len(table.sitters)):
        if not referee.over:
            apply(log.Resign(seat=seat), record.lines[-1].stamp)
    return calls, pages, said


@every_game
def test_a_call_to_act_has_controls_and_says_how_only_beside_them(game):
    calls, _, _ = shown(game)
    assert calls
    for call in calls:
        # Where each player's moves are their secret, the channel can be given no example.
        how = "DM Dealer `me`," if controls(call)[:1] == [YOUR_MOVE] else "send Dealer a DM like `"
        assert controls(call) and call.how.startswith(f"Tap below, or {how}"), "use how_to"
        assert "Tap below" in call.messages()[-1].text
        assert not re.search(r"(?i)\b(press|tap|button|menu)s?\b", call.without_controls().messages()[-1].text)


@every_game
def test_buttons_have_the_common_labels_and_colours(game):
    found = [(control, post) for posts in shown(game) for post in posts for control in controls(post)]
    assert found
    for button, post in (each for each in found if not isinstance(each[0], Menu)):
        # A script's form is what is asked for, where the answer has too many values for buttons.
        asked = PANELS[game].game.script and button.label == "Type it" and not any(map(is_choice, controls(post)))
        assert button.label in COLOURS or not SYNONYMS.fullmatch(button.label)
        assert button.style == ("primary" if asked else COLOURS.get(button.label, button.style)), button.label
        assert button.style != "success" or button.label in COLOURS, button.label
        assert button.style != "danger" or re.fullmatch("Buzz|Steal|Yes, .*", button.label), button.label


@every_game
def test_receipts_resignations_and_results_read_alike(game):
    *_, said = shown(game)
    for post in said:
        if re.search("You can (change|replace)", post.text):
            assert re.match(r"✅ \*\*[^*]+: submitted\.\*\* .+\n-# You can change it until", post.text, re.DOTALL)
        if "has resigned" in post.text:
            assert re.match(r"🏳️ \*\*Seat \d+\*\* has resigned\.", post.text)
    assert re.match(r"## (🏆 Seat \d+.* wins?|Nobody wins)\n", said[-1].text), "use phrases.verdict"


@every_game
def test_the_rules_have_one_shape_and_credit_the_designers(game):
    info, rules = PANELS[game].game.info, PANELS[game].rules
    title, introduction, third, *_ = rules.splitlines()
    assert title == f"## {info.title}"
    assert "⚖" not in rules or third.startswith("-# ⚖ marks a ruling")
    assert re.match(rf"A {info.kind.title()} Match.* for \d", introduction)
    assert info.designers in introduction.replace("**", "")
    assert re.findall(r"(?m)^### (.+)", rules)[-3:] == ["The end", "How to move", "For hosts"]
