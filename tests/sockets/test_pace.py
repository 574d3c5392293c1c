from tests.standin import until
from tests.standin.limits import RateLimits


async def test_past_the_global_limit_a_message_is_refused_once_at_most(discord, bot):
    """Unpaced, each is refused again every second until its turn comes."""
    people = [discord.world.user(f"stranger{number}") for number in range(250)]
    # The first round opens their DMs, which discord.py does one at a time.
    for round, limits in enumerate([None, RateLimits()], start=1):
        discord.limits = limits
        for person in people:
            await discord.dm(person, "hello")
        await until(lambda round=round: len(discord.rest.created) == round * len(people))
    assert "now wait their turn" in bot.log
    assert sum(status == 429 for _, _, status, _ in discord.answers) <= len(people)
