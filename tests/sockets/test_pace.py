from tests.bench import audit
from tests.standin import until
from tests.standin.limits import RateLimits, too_many
from tests.standin.playing import Seating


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


async def test_when_requests_are_scarce_a_real_match_goes_before_practice(discord, bot):
    discord.limits = None
    seating, practising = await Seating(bot, "monorail").start(), [discord.world.user(f"p{n}") for n in range(24)]

    async def all_of_them(command, **options):
        for person in practising:
            await (await discord.slash(person, discord.world.dms(person), command, **options)).reply()

    await all_of_them("practice", game="monorail")
    await until(lambda: not audit.unsent(bot))
    refusals = [too_many(0.01, everywhere=True)]
    discord.before = lambda call: refusals.pop() if refusals and call.route.endswith("/messages") else None
    await seating.hosts("host amend", ruling="Refused once")
    await until(lambda: "Refused once" in seating.channel.text)
    before = len(discord.rest.created)
    for person in practising:
        await discord.dm(person, "nonsense")
    await discord.slash(seating.host, seating.channel, "host amend", ruling="The real match")
    await until(lambda: len(discord.rest.created) == before + len(practising) + 1)
    [place] = [at for at, (_, post) in enumerate(discord.rest.created[before:]) if "The real match" in post["content"]]
    assert place < len(practising) - 3, "it was asked for last"
