import pytest

from tests.standin import BotProcess, StandIn, until
from tests.standin.playing import Seating


@pytest.fixture
async def discord():
    async with StandIn() as discord:
        yield discord


@pytest.fixture
async def bot(discord, tmp_path):
    async with BotProcess(discord, tmp_path) as bot:
        yield bot


@pytest.fixture
async def seating(bot):
    """One pair in round 1 of a daily match, with nothing left to send."""
    seating = await Seating(bot, "championship-edition", 1).start()
    await seating.hosts("host advance")
    await until(lambda: seating.shown("Round 1") and not seating.look(lambda match: match.store.letters.targets()))
    return seating
