"""The host's console and `/episode`, and the people around a season."""

import csv
import io

import pytest

from bot.kit import Menu
from tests.support.rooms import Server
from tests.support.scripts import script
from tests.support.seasons import check_ledger, enter, in_season, open_match, standing, start_season


async def console(table, host=None):
    return await (host or table.host).slash("season console")


async def step(table, *answers):
    """Goes through the console by its menus and buttons. A list is several entries of one menu."""
    page = await console(table)
    for answer in answers:
        labels = answer if isinstance(answer, list) else [answer]
        while labels[0] not in page.choices + page.buttons:
            page = await table.host.press(next(label for label in page.buttons if label.startswith("More")), on=page)
        page = await (
            table.host.choose(*labels, on=page) if labels[0] in page.choices else table.host.press(answer, on=page)
        )
    return page


@pytest.mark.slow
async def test_an_episode_by_the_consoles_buttons_alone(table):
    await start_season(table, 5, main_games="1 open-pass", own_items="Veto")
    page = await console(table)
    assert "**Waiting for** you, to start **Open, Pass** (Main Match)" in page and "**Next**: a spare Token" in page
    assert "Only a host" in await console(table, table.ann)
    await step(table, "Stop the flow…", "Confirm")
    await step(table, "Set teams", ["Ann", "Bob"], "Confirm")
    form = await step(table, "Enter the result")
    await table.host.press("Yes, enter it", on=await table.host.fill(form, "Ann\nBob\nCho\nDev\nEve", ""))
    assert "The season waits for you" in table.host.dms and "Immune: Ann and Bob" in await console(table)
    assert "no clock can take" in await table.host.slash("host advance")
    await step(table, "Take immunity", "Bob", "Confirm")
    await step(table, "Give immunity", "Eve", "Confirm")
    await step(table, "Give or take an item", "Ann", "Give Veto", "Confirm")
    await step(table, "Call a game", "Death Match", "Twelve Janggi", ["Bob", "Cho"], "Confirm")
    assert "has started" in await step(table, "Start the match")
    assert "would end the match" in await step(table, "End the episode", "Confirm")
    await table.bob.press("Resign", on=await table.bob.slash("match resign"))
    stale = await step(table, "Eliminate", "Eve")
    assert "who is immune?" in stale
    await step(table, "Bring back", "Bob", "Confirm")
    assert "moved on" in await table.host.press("Confirm", on=stale)
    form = await step(
        table, "Ask for a choice or a vote", "Whoever is chosen is eliminated.", "Everyone left", "Show the ballots"
    )
    await table.host.fill(form, "Who *goes*?", "")
    assert table.prompt.choices == ["Bob", "Cho", "Dev"] and "Who \\*goes\\*?" in table.prompt
    await table.ann.press("Confirm", on=await table.ann.choose("Dev"))
    await table.restart()
    await step(table, "Host: close now", "Close Episode 1, the host's question")
    assert "- Dev: 1 vote (Ann)" in table.posts and "**Dev** is eliminated" in table.posts
    await step(table, "Episode's options", "Episode 2", "tokens", "top two", "Confirm")
    await step(table, "Hand back…", "Confirm")
    view = await standing(table)
    assert (view.episode, view.alive, view.items) == (2, (0, 1, 2, 4), {0: ("Veto",)})
    assert "`tokens` is **top two**" in table.posts


async def test_the_menu_of_options_pages_past_25(table):
    await table.host.slash("season create")
    first = await step(table, "Options")
    rest = await table.host.choose("More options…", on=first)
    names = [label.partition(":")[0] for label in first.choices[: Menu.LONGEST - 1] + rest.choices]
    listed = await table.host.slash("season options")
    assert len(names) > Menu.LONGEST and len(names) == len(set(names)) == listed.text.count("- `")


async def test_a_step_is_undone_and_works_through_a_pause_and_a_substitute(table):
    await start_season(table, 5, starting_garnets=3)
    await table.host.slash("host pause", match=1)
    await table.host.slash("season replace", player=table.eve, substitute=table.fay)
    assert "✅" in await table.host.slash("episode eliminate", players="Fay")
    asked = await table.host.slash("season undo")
    assert "> **Fay** is eliminated" in asked and "✅" in await table.host.press("Undo", on=asked)
    assert "Fay has 3 garnets" in await table.fay.slash("garnets balance") and "waits for a result" in table.host.dms
    assert "✅" in await step(table, "Host: open a new lobby") and len((await standing(table)).fixture.ranked) == 5


async def test_a_secret_schedule_shows_nowhere_to_players_or_a_playing_host(table):
    await start_season(table, [table.host, table.ann, table.bob], secret_schedule="on", main_games="2 open-pass")
    await table.host.slash("season cohost", member=table.cho)
    await table.cho.slash("season schedule", episode=3, main="scamming", pool="Monorail, Twelve Janggi")
    await table.cho.slash("episode set", episode=2, option="name", value="Treachery")
    shown = [await table.host.slash("season undo"), await console(table), await step(table, "Options"), table.posts]
    for member in (table.ann, table.host):
        shown += [await member.slash(command) for command in ("season schedule", "season options", "season status")]
        shown.append(await member.press("Rules", on=shown[-1]))
    for page in shown:
        assert not any(word in f"{page.text} {page.choices}" for word in ("open-pass", "scamming", "Treachery"))
    assert "Episode 2 (Treachery): Open, Pass" in await table.cho.slash("season schedule")


async def test_a_cohost_runs_the_season_and_its_match_and_gets_the_notices(table):
    await start_season(table, 4, main_games="1 custom")
    assert "Only a host" in await table.eve.slash("season cohost", member=table.eve)
    for member in (table.eve, table.ann):
        await table.host.slash("season cohost", member=member)
    assert "✅" in await table.eve.slash("match start")
    await table.eve.slash("custom round", prompt="Say a word.", reveal="host")
    await table.bob.submit("swordfish")
    await table.cho.press("Ask for more time")
    assert f"<@{table.eve.id}>" in table.posts.messages[-1].content
    await table.eve.slash("custom close")
    received = [bool(member.dms.files) or "swordfish" in member.dms for member in (table.host, table.eve, table.ann)]
    assert received == [True, True, False]
    await table.eve.press("Cancel the match", on=await table.eve.slash("host cancel"))
    assert all("waits for a result" in member.dms for member in (table.host, table.eve, table.ann))
    await table.host.slash("season cohost", member=table.eve, remove=True)
    assert "Only a host" in await console(table, table.eve)


async def test_a_cohost_gets_the_hosts_rooms_unless_they_play(table):
    server, rooms = Server(table), ["announcements", "bob-submissions"]
    await server.furnish(3)
    for member in (table.ann, table.eve):
        await table.host.slash("season cohost", member=member)
    assert server.chart([table.ann, table.eve], rooms) == {"announcements": "w w", "bob-submissions": "- w"}
    await table.host.slash("season cohost", member=table.eve, remove=True)
    assert server.chart([table.eve], rooms) == {"announcements": "r", "bob-submissions": "-"}


async def test_alternates_take_places_in_the_order_that_they_came(table):
    await table.host.slash("season create")
    for member in (table.ann, table.bob, table.cho):
        await member.press("Join")
    for member in (table.fay, table.eve, table.dev):
        await member.press("Join as an alternate")
    assert "already a player" in await table.ann.slash("season join", alternate=True)
    await table.fay.slash("season quit")
    assert "Alternates: Eve and Dev." in table.posts
    await step(table, "Start the season")
    await table.host.slash("season replace", player=table.ann)
    await step(table, "Bring in an alternate", "Bob", "Confirm")
    seated = await table.look(lambda match: {who.name for who in match.table.sitters}, await open_match(table))
    assert seated == {"Eve", "Dev", "Cho"} and "no alternate" in await step(table, "Bring in an alternate")


@pytest.mark.slow
async def test_a_standard_season_plays_itself_from_set_times(table):
    """Whoever is last in a match resigns from it, and every choice is missed."""
    games = {"main_games": "1 open-pass", "death_games": "1 monorail", "final_games": "monorail, gyul-hap"}
    await start_season(table, 3, start_at="8pm", **games)
    starts = []
    while not (await standing(table)).outcome:
        await table.wait_for_deadline()
        if (match := await open_match(table)) and await table.look(lambda found: found.started, match):
            starts.append(table.env.now().strftime("%H:%M"))
            for member in (table.cho, table.bob):
                if await table.look(lambda m, member=member: m.row.open and member.id in m.setup.rooms(), match):
                    await member.press("Resign", on=await member.slash("match resign"))
    assert starts == ["20:00"] * 4 and "Ann is the champion" in table.posts and not table.host.dms.messages


async def test_a_timed_start_follows_its_option_and_waits_through_a_pause(table):
    await start_season(table, 4, main_games="1 open-pass")
    await table.host.slash("episode set", option="start_after", value="1h")
    assert "set `start_after` to 1h for episode 1" in table.posts and "the start of **Open, Pass**" in await console(
        table
    )
    await table.host.slash("host pause", match=1)
    await table.wait(hours=2)
    assert not (await standing(table)).underway
    await table.host.slash("host resume", match=1)
    await table.wait(hours=1, seconds=1)
    assert (await standing(table)).underway


async def test_the_host_is_asked_when_their_steps_leave_the_flow_nothing_to_do(table):
    await start_season(table, 6, death_players=4, spare_token="nobody", opponent="ranking", main_games="1 open-pass")
    await table.host.slash("episode immunity", players="Ann, Bob, Cho")
    await enter(table, *table.players)
    assert "too many players are immune" in table.host.dms and "Host: console" in table.prompt.buttons
    assert "Take somebody's immunity" in await table.host.press("Host: console", on=table.host.dms)
    await table.host.slash("episode set", option="death_players", value="3")
    assert (await standing(table)).fixture.ranked == (4, 3, 5)


async def test_a_recap_keeps_names_as_text_and_garnets_secret(table):
    names = ["=1+1", "[[A]] || {{b}}", "Cho", "Dev"]
    await start_season(table, [table.member(f"member{n}", name) for n, name in enumerate(names)], starting_garnets=77)
    assert "no recap" in await table.ann.slash("episode recap")
    await table.host.slash("episode end")
    own, hosts = await table.players[2].slash("season recap"), await table.host.slash("episode recap")
    assert (own.text.count("77"), hosts.text.count("77")) == (1, 4) and "77" not in await table.ann.slash(
        "season recap"
    )
    wiki = (await table.host.press("Wiki text", on=await table.host.slash("season recap"))).files[0].decode()
    assert "77" not in wiki and "[[" not in wiki and "&#91;&#91;A&#93;&#93; &#124;&#124;" in wiki
    sheet = (await table.host.slash("season export", what="recap")).files[0].decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(sheet)))[1] == ["1", "", "", "'=1+1", "safe", "77", ""]


async def test_undoing_a_result_takes_back_what_was_won_during_the_match(table):
    body = """
        pay(players[0], 4, "a round")
        pay(players[1], -1, "a fee")
        await turn(players[0], Move("go"), default=None, public=True)
        finish({p: -players.index(p) for p in players}, "so", prizes={players[2]: 2})
    """
    assert "is saved" in await table.host.slash(
        "design upload", file=("game.py", script(body, "players=3, garnets=9").encode())
    )
    await start_season(table, 3, main_games="1 test")
    await table.host.slash("match start")
    await table.ann.submit("go")

    async def garnets():
        return await in_season(table, lambda season: [season.past.garnets()[seat] for seat in range(3)])

    assert await garnets() == [5, 0, 3]
    await table.host.press("Undo", on=await table.host.slash("season undo"))
    assert await garnets() == [1, 0, 1]
    await check_ledger(table)


async def test_a_twist_and_a_duels_result_take_no_typing(table):
    host = table.host
    await start_season(table, 4, main_games="1 expression-auction")
    await enter(table, *([member] for member in table.players))
    assert "**Waiting for** " in await host.press("Host: console", on=table.prompt)
    await step(table, "Make the open choice", "Bob", "Confirm")
    assert "Only a host" in await table.ann.press("Host: season console")
    assert "(Death Match)" in await host.press("Host: season console")
    await step(table, "Episode's options", "Episode 2", "eliminations", "0", "Confirm")
    assert "set `eliminations` to 0 for episode 2." in table.posts
    receipt = await step(table, "Enter the result", "Dev", "Yes, enter it")
    assert "**Cho** is eliminated" in table.posts and receipt.buttons == ["Console", "Undo…"]
    asked = await step(table, "Bring back", "Cho")
    assert "its game may change" in asked
    await host.press("Confirm", on=asked)
    await enter(table, [table.cho], [table.dev])
    assert "Episode 2 is over, with 4 players left" in table.posts
