"""Random steps, options and undos through the real bot, with the rooms checked in Discord after each."""

import pytest

from engines.core import Dice
from engines.core.running import log
from engines.season import model
from tests.support.effort import effort
from tests.support.rooms import Server
from tests.support.seasons import check_ledger, enter_text, in_season, open_match, standing
from tests.support.twists import check_standing, random_option, random_step

TWISTS = 14


def command_for(step, names):
    match step:
        case model.Call():
            return "call", {"game": step.game, "kind": step.kind, "players": names(step.seats)}
        case model.Eliminate():
            return "eliminate", {"players": names(step.seats)}
        case model.BringBack():
            return "bring-back", {"players": names(step.seats)}
        case model.SetImmunity():
            return "immunity", {"players": names(step.seats), "take": not step.immune}
        case model.SetTeams():
            return "teams", {"teams": " vs ".join(map(names, step.teams))}
        case model.Ask():
            return "ask", {"question": step.question, "who": names(step.choosers), "stake": step.stake}
        case model.SetFlow():
            return "stop" if step.by_hand else "resume", {}
    return "end", {}


async def check_rooms(table, server, view):
    """Each room as docs/rooms.md has it, for each player."""
    match = await open_match(table)
    seated = await table.look(lambda found: found.setup.rooms(), match) if match else {}
    for seat, member in enumerate(table.players):
        out, playing = seat not in view.alive, member.id in seated
        expected = {
            "lounge": "r" if out and not playing else "w",
            "arena": "w" if playing else "r",
            "spectators": "w" if out and not playing else "-",
            "plot": "-" if out or seat > 1 else "w" if {0, 1} <= set(view.alive) else "r",
        }
        for other in table.players:
            name = other.actor.user.name
            expected |= dict.fromkeys((f"{name}-submissions", f"{name}-confessional"), "w" if other is member else "-")
        assert {room: server.access(member, room) for room in expected} == expected, seat
        assert server.parts(member) == {"Eliminated" if out else "Player"}


@pytest.mark.parametrize("seed", range(effort(1, 200)))
@pytest.mark.slow
async def test_everyone_sees_exactly_their_rooms(table, seed):
    server, dice, host = Server(table), Dice(str(seed), "rooms"), table.host
    await server.furnish(4 + seed % 3, final_length=1)
    await table.ann.slash("room alliance", name="Plot", members="Bob")

    def names(seats):
        return ", ".join(f"<@{table.players[seat].id}>" for seat in seats) or "nobody"

    async def twist(view):
        if dice.chance(1, 4):
            if (asked := await host.slash("season undo")).buttons:
                await host.press("Undo", on=asked)
        elif dice.chance(1, 4):
            episode, option, value = random_option(view, dice)
            await host.slash("episode set", episode=episode, option=option, value=value)
        else:
            command, options = command_for(random_step(view, dice), names)
            await host.slash(f"episode {command}", **options)

    async def go_on(view):
        if view.choice:
            answer = await host.slash("host advance", match=1)
        elif view.fixture:
            answer = await enter_text(table, names(dice.shuffled(view.fixture.ranked)))
        else:
            assert "waits for you" in host.dms
            by_hand = view.halt == "by hand"
            answer = await (host.slash("episode resume") if by_hand else host.slash("episode end"))
        assert "❌" not in answer, answer

    def check(season):
        check_standing(season.game, log.standing(season.past.history()), view, season.past.garnets())

    for command in ("eliminate", "bring-back"):
        assert "✅" in await host.slash(f"episode {command}", players="Bob")
        await check_rooms(table, server, view := await standing(table))
    for turn in range(200):
        await (twist(view) if turn < TWISTS and dice.chance(2, 3) else go_on(view))
        await check_rooms(table, server, view := await standing(table))
        await in_season(table, check)
        if view.outcome:
            break
    assert len(view.outcome.winners) == 1
    await check_ledger(table)
