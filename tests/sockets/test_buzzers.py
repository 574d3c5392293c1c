"""The buzzer and short clocks, with Discord's stamps and rate limits."""

import asyncio

import pytest

from engines.core import Watcher
from tests.bench import audit
from tests.standin import until
from tests.standin.playing import Seating, latest


@pytest.fixture
async def race(bot):
    """Endless Horse Race with its clues up, and nothing left to send."""
    race = await Seating(bot, "endless-horse-race").start(sabotages=0)
    await until(lambda: race.shown("Round 1 (ready)"))
    for seat in (0, 1):
        await (await race.submit(seat, "ready")).reply()
    await until(lambda: race.shown("Round 1") and not audit.unsent(bot))
    return race


def clock(race):
    return race.look(lambda match: match.referee.clocks.open[0])


def horses(race):
    """The buttons' labels, from last place to first."""
    puzzle = race.look(lambda match: match.referee.view(Watcher.HOST).host.puzzle)
    return [f"{horse} {puzzle.names[horse - 1]}" for horse in reversed(puzzle.order)]


async def test_of_two_buzzes_1_ms_apart_the_earlier_wins_though_it_arrives_second(discord, race):
    prompt, now = latest(race.channel, "Buzz"), discord.world.now()
    await discord.press(race.people[0], prompt, "Buzz", stamp=now)
    await discord.press(race.people[1], prompt, "Buzz", stamp=now - 1)
    first, second = (person["global_name"] for person in reversed(race.people))
    await until(lambda: "buzzed" in race.channel.text)
    assert f"**{first}** buzzed first. {second} was 1 ms later." in race.channel.text


async def test_a_prompt_held_up_by_a_rate_limit_costs_the_player_nothing(discord, race):
    discord.limits.use_up(race.channel, 4.5)
    buzz = await discord.press(race.people[0], latest(race.channel, "Buzz"), "Buzz")
    await until(lambda: race.shown("Round 1 (12th place)"))
    prompt = latest(race.channel, horses(race)[0])
    posted = (int(prompt["id"]) >> 22) + 1420070400000
    assert posted - buzz.stamp >= 4000 and any(status == 429 for _, _, status, _ in discord.answers)
    assert clock(race).due >= posted + 20_000
    await until(
        lambda: abs(int(prompt["content"].split("<t:")[1].split(":")[0]) - clock(race).due // 1000) <= 2,
        "a true countdown",
    )


async def test_twelve_horses_are_named_as_fast_as_they_are_tapped_while_the_channel_is_blocked(discord, race):
    player, labels = race.people[0], horses(race)
    await discord.press(player, latest(race.channel, "Buzz"), "Buzz")
    await until(lambda: race.shown("Round 1 (12th place)"))
    discord.limits.use_up(race.channel, 3600)
    posts, message = len(race.channel.messages), latest(race.channel, labels[0])
    for label in labels[:6]:
        message = await (await discord.press(player, message, label)).reply()
        assert "who came" in message["content"]
    unanswered = [await discord.press(player, dict(message), label) for label in labels[6:]]
    assert not any("❌" in reply["content"] for reply in await asyncio.gather(*(tap.reply() for tap in unanswered)))
    assert race.look(lambda match: match.referee.view(0).scores) == (1, 0) and len(race.channel.messages) == posts
