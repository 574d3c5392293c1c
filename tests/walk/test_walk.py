import pytest

from tests.walk.tours import GAMES, walking


def check(tour):
    assert not tour.judge.faults, "\n".join(["If these are rightful, say so in rights.py:", *tour.judge.faults])
    assert not tour.unproven, f"These never worked for anyone, so refusing them proves nothing: {tour.unproven}"


async def test_the_common_commands_and_a_season_with_rooms(table):
    async with walking(table) as tour:
        await tour.common()
    check(tour)


async def test_a_servers_own_games(table):
    async with walking(table) as tour:
        await tour.designs()
    check(tour)


@pytest.mark.parametrize("game", GAMES)
async def test_a_game(table, game):
    async with walking(table) as tour:
        await tour.game(game)
    check(tour)
