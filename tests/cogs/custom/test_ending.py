import discord
import pytest

YES = "Yes, end the match"


async def outcome(table):
    return await table.look(lambda match: match.referee.outcome)


async def test_commas_tie_and_the_host_is_shown_so_before_anything_ends(table):
    await table.start("custom", 3)
    posts = table.posts.text
    tie = await table.host.slash("custom finish", ranking="Ann, Cho, Bob")
    assert "- 1st **Ann, Bob and Cho**" in tie and "put `>` between" in tie
    assert "Winners: **nobody**. Losers: **Ann, Bob and Cho**. Immune: **nobody**." in tie
    assert [(button.label, button.style) for _, button in tie.controls] == [(YES, discord.ButtonStyle.danger)]
    assert await outcome(table) is None and table.posts.text == posts

    order = await table.host.slash("custom finish", ranking="Ann > Cho > Bob", reason="@everyone saw *it*")
    assert "- 1st **Ann**\n- 2nd **Cho**\n- 3rd **Bob**" in order
    await table.restart()
    assert "✅" in await table.host.press(YES, on=order)
    assert "❌" in await table.host.press(YES, on=tie)
    ended = await outcome(table)
    assert (ended.ranking, ended.losers, ended.reason) == (((0,), (2,), (1,)), (1,), "@everyone saw *it*")


@pytest.mark.parametrize(
    ("fields", "honours"),
    [
        ({"ranking": "Bob = Ann > rest", "immune": "nobody"}, ((0, 1), (2, 3), ())),
        ({"ranking": "scores", "losers": "nobody", "immune": "Ann, Dev"}, ((2,), (), (0, 3))),
        ({"ranking": "rest > Ann", "winners": "Dev"}, ((3,), (0,), (3,))),
    ],
)
async def test_a_host_who_plays_gets_what_they_were_shown(table, fields, honours):
    await table.start("custom", 4, host=table.ann)
    await table.ann.slash("custom score", changes="Cho +1")
    asked = await table.ann.slash("custom finish", **fields)
    await table.ann.slash("host pause")
    await table.ann.slash("host resume")
    await table.ann.press(YES, on=asked)
    ended = await outcome(table)
    assert (ended.winners, ended.losers, ended.immune) == honours


async def undo(table):
    await table.host.press("Undo", on=await table.host.slash("host undo"))


CHANGES = {
    "a score": lambda table: table.host.slash("custom score", changes="Bob +5"),
    "garnets": lambda table: table.host.slash("custom pay", changes="Bob +5"),
    "a round": lambda table: table.host.slash("custom round", prompt="One more."),
    "a substitute": lambda table: table.host.slash("host replace", player=table.ann, substitute=table.eve),
    "an undo": undo,
}


@pytest.mark.parametrize("change", CHANGES)
async def test_the_question_lapses_when_the_match_changes(table, change):
    await table.start("custom", 3)
    await table.host.slash("custom score", changes="Ann +1")
    asked = await table.host.slash("custom finish", ranking="scores")
    await CHANGES[change](table)
    assert "has changed since you were asked" in await table.host.press(YES, on=asked)
    assert await outcome(table) is None
