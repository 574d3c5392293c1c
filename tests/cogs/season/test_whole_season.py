"""Every installed game in a season: the engines in one of thirteen players, and each script in its own."""

import json

import pytest
from click.testing import CliRunner

from bot.cli import dealer
from bot.matches.lobby import vacancies
from engines.core.registry import installed_games, outside_games
from engines.core.running.selfplay import LONGEST_LOG
from tests.support.autoplay import skip_to
from tests.support.effort import effort
from tests.support.seasons import check_ledger, open_match, standing, start_season

MAIN = [
    "custom",
    "scamming-horse-race",
    "custom",
    "custom",
    "custom",
    "custom",
    "open-pass",
    "whims-of-a-goddess",
    "custom",
]
DEATH = [
    "monorail",
    "tactical-yutnori",
    "genius-board",
    "endless-horse-race",
    "monorail",
    "monorail",
    "monorail",
    "monorail",
    "winning-streak",
]
SHORTER = {
    "championship-edition": {"max_rounds": 1},
    "endless-horse-race": {"points_to_win": 1, "horses": 5},
    "genius-board": {"turn_time": "1 min"},
    "gyul-hap": {"rounds": 2},
    "memory-maze": {"max_turns": 4},
    "mystery-sign": {"max_hints": 1, "rounds": 2},
    "same-number-hunt": {"max_wrong": 1, "max_replacements": 1},
    "scamming-horse-race": {"chips": 1},
    "tactical-yutnori": {"max_throws": 3},
    "truth-detector": {"max_turns": 2},
}


def opened(match):
    return match.referee.over or match.referee.position.lines > effort(12, LONGEST_LOG)


async def set_up(table, match):
    """Players bring guests and partners, and the host shortens the match and starts it."""
    game, seated = await table.look(
        lambda found: (found.row.game, [sitter.user for sitter in found.table.sitters]), match
    )
    members = {member.id: member for member in table.players}
    free = [member for member in table.players if member.id not in seated]
    for seat, _ in await table.look(vacancies, match):
        assert "✅" in await members[seated[seat]].slash("match add", player=free.pop())
    for name, value in SHORTER.get(game, {}).items():
        assert "❌" not in await table.host.slash("match options", name=name, value=str(value))
    assert "✅" in await table.host.slash("match start")
    return game


async def host_a_custom_match(table, ranked):
    await table.host.slash("custom round", prompt="Choose a number.", deadline="10 min", reveal="all")
    await ranked[0].submit("7")
    await table.wait(minutes=11)
    await table.host.slash("custom pay", changes=f"<@{ranked[0].id}> +2")
    assert "❌" not in await table.host.slash("custom finish", ranking=f"<@{ranked[0].id}> > rest > <@{ranked[-1].id}>")
    assert "✅" in await table.host.press("Yes, end the match")


@pytest.mark.slow
async def test_a_season_of_thirteen_to_its_champion(table, tmp_path):
    schedule = {
        f"{kind}_games": ", ".join(f"{n} {game}" for n, game in enumerate(games, 1))
        for kind, games in (("main", MAIN), ("death", DEATH))
    }
    schedule["death_games"] += ", 10 monorail, 10 monorail"
    await start_season(table, 13, pace="live", final_games="same-number-hunt, truth-detector, monorail", **schedule)
    table.seats, played, restarted = table.players, set(), set()

    async def restart_once_an_episode(episode):
        if episode not in restarted:
            restarted.add(episode)
            await table.restart(seconds=30)

    while not (view := await standing(table)).outcome:
        if view.fixture:
            match = await open_match(table)
            played.add(game := await set_up(table, match))
            await restart_once_an_episode(view.episode)
            if game == "custom":
                await host_a_custom_match(table, [table.players[seat] for seat in view.fixture.ranked])
            if game == "genius-board":
                # Random play takes hundreds of turns, so after a few the mover runs out of time.
                await table.play_on(match=match, until=lambda found: found.referee.position.lines > 20)
                await table.wait(minutes=2)
            # Each game's own tests play it through the bot, so after its opening it is played by the referee alone.
            await table.play_on(match=match, after=check_ledger, until=opened)
            await skip_to(table, match, lambda *_: False)
        elif view.choice.choosers:
            for seat in view.choice.choosers:
                assert "❌" not in await table.players[seat].slash(
                    "season choose", player=table.players[view.choice.options[0]]
                )
        else:
            await table.host.choose(table.prompt.choices[0])
        await check_ledger(table)

    engines = {id for id, game in installed_games().items() if not game.script} - {"season", *outside_games()}
    assert played == engines and restarted == set(range(1, 12))
    champion = table.players[view.outcome.winners[0]]
    assert (
        f"{champion.actor.user.global_name} is the champion" in table.posts
        and table.posts.text.count("is eliminated") == 11
    )
    assert f"<@{champion.id}>: 1 season" in await table.ann.slash("stats")
    (tmp_path / "season.json").write_bytes((await table.ann.slash("season export", what="everything")).files[0])
    verified = CliRunner().invoke(dealer, ["verify", str(tmp_path / "season.json"), "--json"])
    assert json.loads(verified.stdout)["verified"], verified.output


@pytest.mark.parametrize("id", [id for id, game in installed_games().items() if game.script])
@pytest.mark.slow
async def test_a_script_is_played_in_a_season_which_takes_its_result(table, id):
    info = installed_games()[id].info
    players = max(4, info.roles[0].least)
    await start_season(table, players, pace="live", by_hand="on")
    seated = table.players[: info.roles[0].least if info.kind != "main" else players]
    kind, names = "main" if info.kind == "main" else "death", ", ".join(f"<@{member.id}>" for member in seated)
    assert "❌" not in await table.host.slash("episode call", game=id, kind=kind, players=names)
    await set_up(table, match := await open_match(table))
    await skip_to(table, match, lambda *_: False)
    outcome, view = await table.look(lambda found: found.referee.outcome, match), await standing(table)
    assert view.fixture is None and len(view.alive) == players - (kind == "death")
    assert kind == "death" or len(view.immune) == len(outcome.immune)
    await check_ledger(table)
