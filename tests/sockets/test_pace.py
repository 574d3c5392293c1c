from tests.standin import until


async def test_past_the_global_limit_a_message_is_refused_once_at_most_and_all_arrive(discord, bot):
    """Unpaced, each message is refused again every second until its turn comes."""
    people = [discord.world.user(f"stranger{number}") for number in range(150)]
    for person in people:
        await discord.dm(person, "hello")
    await until(lambda: all("no seat" in discord.world.dms(person).text for person in people))
    assert "now wait their turn" in bot.log
    assert sum(status == 429 for _, _, status, _ in discord.answers) <= len(people)
