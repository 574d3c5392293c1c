import pytest

from tests.support.seasons import eliminate, enter, enter_text, in_season, open_match

WITH_GUESTS = {"main_games": "1 championship-edition"}


async def test_who_sees_which_room_before_and_after_an_elimination(table, server):
    ann, bob, cho, guest, fan, confidant, host = (
        *(getattr(table, n) for n in ("ann", "bob", "cho", "gus", "hal", "ivy")),
        table.host,
    )
    stranger = table.jon
    await server.furnish(4, **WITH_GUESTS)
    await server.bring(guest, ann)
    assert "✅" in await fan.slash("room watch")
    assert "✅" in await host.slash("room spectator", member=confidant, level="trusted")
    assert "✅" in await ann.slash("room pair", player=bob)
    assert "✅" in await bob.slash("room alliance", name="Plot", members="Ann and Cho")
    everyone = (ann, bob, guest, fan, confidant, host, stranger)
    before = {
        #                   ann bob guest fan confidant host stranger
        "announcements":    "r r r r r w r",
        "lounge":           "w w w r r w -",
        "stage":            "w w w r r w -",
        "arena":            "w w w r r w -",
        "spectators":       "- - - w w w -",
        "ann-submissions":  "w - - - - w -",
        "bob-submissions":  "- w - - - w -",
        "ann-confessional": "w - - - r w -",
        "bob-confessional": "- w - - r w -",
        "gus-guest":        "- - w - - w -",
        "ann-and-gus":      "w - w - - w -",
        "ann-and-bob":      "w w - - - w -",
        "plot":             "w w - - - w -",
    }  # fmt: skip
    assert server.chart(everyone, before) == before
    assert [server.parts(member) for member in everyone] == [
        {"Player"}, {"Player"}, {"Guest"}, {"Spectator"}, {"Trusted spectator"}, set(), set(),
    ]  # fmt: skip

    await eliminate(table, bob)

    after = {
        #                   ann bob guest fan confidant host stranger
        "announcements":    "r r r r r w r",
        "lounge":           "w r - r r w -",
        "stage":            "w r - r r w -",
        "arena":            "w r - r r w -",
        "spectators":       "- w - w w w -",
        "ann-submissions":  "w - - - - w -",
        "bob-submissions":  "- w - - - w -",
        "ann-confessional": "w - - - r w -",
        "bob-confessional": "- w - - r w -",
        "gus-guest":        "- - - - - w -",
        "ann-and-gus":      "r - - - - w -",
        "ann-and-bob":      "r - - - - w -",
        "plot":             "w - - - - w -",
    }  # fmt: skip
    assert server.chart(everyone, after) == after
    assert (server.parts(bob), server.parts(guest), server.access(cho, "plot")) == ({"Eliminated"}, set(), "w")


async def test_the_list_of_rooms_is_what_discord_shows_each_person(table, server):
    members = (table.ann, table.bob, table.cho, table.hal, table.ivy, table.jon, table.host)
    await server.furnish()
    await table.hal.slash("room watch")
    await table.host.slash("room spectator", member=table.ivy, level="trusted")
    await table.ann.slash("room alliance", name="Plot", members="bob dev")
    await eliminate(table, table.bob)
    rooms = [channel for channel in server.channels if channel.parent_id]
    for member in members:
        listed = await member.slash("room list")
        assert {room.name for room in rooms if f"<#{room.id}>" in listed} == {
            room.name for room in rooms if server.access(member, room) != "-"
        }


async def test_an_undo_reverses_an_elimination(table, server):
    await server.furnish()
    await table.ann.slash("room pair", player=table.bob)
    await eliminate(table, table.bob)
    assert "✅" in await table.host.slash("room spectator", member=table.bob, level="trusted")
    rooms = ("lounge", "spectators", "ann-and-bob", "ann-confessional", "ann-submissions")
    assert [server.access(table.bob, room) for room in rooms] == ["r", "w", "-", "r", "-"]
    await server.undo_until(table.bob)
    assert [server.access(table.bob, room) for room in rooms] == ["w", "-", "w", "-", "-"]
    assert server.parts(table.bob) == {"Player"}


async def test_a_substitute_gets_the_seats_rooms_and_stops_being_a_spectator(table, server):
    bob, sub = table.bob, table.kim
    await server.furnish()
    await table.ann.slash("room pair", player=bob)
    await table.host.slash("room spectator", member=sub, level="trusted")
    room = server["bob-submissions"]
    assert "✅" in await table.host.slash("season replace", player=bob, substitute=sub)
    assert server["kim-submissions"].id == room.id
    chart = {"kim-submissions": "- w", "kim-confessional": "- w", "ann-and-kim": "- w", "lounge": "- w"}
    chart |= {"ann-confessional": "- -", "spectators": "- -"}
    assert server.chart((bob, sub), chart) == chart
    assert (server.parts(bob), server.parts(sub)) == (set(), {"Player"})
    assert await in_season(table, lambda season: season.setup.rooms()[sub.id]) == room.id
    assert await table.look(lambda match: match.setup.rooms()[sub.id], await open_match(table)) == room.id


@pytest.mark.parametrize("eliminated", [False, True])
async def test_a_host_who_holds_a_seat_is_not_let_into_other_rooms(table, server, eliminated):
    creator, ann, bob, cho, referee = table.host, table.ann, table.bob, table.cho, table.kim
    await server.furnish([creator, ann, bob, cho])
    hosts = table.server.create_role("Hosts")
    for member in (creator, ann, referee):
        await server.give(member, hosts)
    await creator.slash("setup", host_role=hosts)
    await bob.slash("room pair", player=cho)
    if eliminated:
        await eliminate(table, ann)
        assert "Another host can" in await ann.slash("room spectator", member=ann, level="trusted")
    chart = dict.fromkeys(("bob-submissions", "bob-confessional", "bob-and-cho"), "- - w")
    chart |= {"host-submissions": "w - w", "ann-submissions": "- w w", "announcements": "w w w"}
    chart |= {"spectators": "- w w" if eliminated else "- - w"}
    assert server.chart((creator, ann, referee), chart) == chart
    assert f"<#{server['bob-and-cho'].id}>" not in await ann.slash("room list")
    assert "is playing" in await creator.slash("room spectator", member=creator, level="trusted")
    assert "is playing" in await creator.slash("room watch")

    await creator.slash("setup", host_role=table.server.default_role)
    assert server.access(referee, "bob-submissions") == "-"


async def test_a_role_given_by_hand_lets_no_player_in(table, server):
    await server.furnish()
    await server.give(table.ann, table.server.roles["Trusted spectator (season 1)"])
    await server.give(table.jon, table.server.roles["Player (season 1)"])
    chart = {"bob-confessional": "- -", "spectators": "- -", "lounge": "w -"}
    assert server.chart((table.ann, table.jon), chart) == chart


async def test_only_the_duellists_write_in_the_arena(table, server):
    await server.furnish(4, death_games="1 monorail")
    await enter_text(table, "Ann, Bob, Cho, Dev")
    await table.host.slash("season override", player=table.bob)
    await table.host.slash("season override", player=table.cho)
    assert server.chart(table.players, ["arena"]) == {"arena": "r r w w"}
    assert "Monorail" in table.posts_in(server["arena"])


async def test_spectators_come_and_go(table, server):
    fan = table.hal
    await server.furnish()
    assert "Only a host" in await table.ann.slash("room spectator", member=fan, level="trusted")
    await table.host.slash("room spectator", member=fan, level="trusted")
    await fan.slash("room watch")
    assert server.parts(fan) == {"Trusted spectator"}
    await table.host.slash("room spectator", member=fan, level="spectator")
    assert (server.parts(fan), server.access(fan, "ann-confessional")) == ({"Spectator"}, "-")
    await fan.slash("room watch", stop=True)
    assert (server.parts(fan), server.access(fan, "lounge")) == (set(), "-")


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        #                    lounge    ann-and-bob ann-and-gus bob-and-gus
        ("free",            ["w w w", "w w -", "w - w", "- w w"]),
        ("no rival guests", ["w w w", "w w -", "w - w", "- r r"]),
        ("own guests only", ["w w -", "w w -", "w - w", "- r r"]),
        ("lounge only",     ["w w w", "r r -", "r - r", "- r r"]),
        ("silence",         ["r r r", "r r -", "r - r", "- r r"]),
    ],
)  # fmt: skip
async def test_a_restriction_lasts_until_its_match_ends(table, server, rule, expected):
    members = ann, bob, guest = table.ann, table.bob, table.gus
    await server.furnish(4, **WITH_GUESTS)
    await server.bring(guest, ann)
    await table.host.slash("room talk", rule="free")
    await bob.slash("room pair", player=ann)
    await bob.slash("room pair", player=guest)
    assert "Only a host" in await ann.slash("room talk", rule=rule)
    assert "✅" in await table.host.slash("room talk", rule=rule)
    await table.restart()
    assert list(server.chart(members, ("lounge", "bob-and-ann", "ann-and-gus", "bob-and-gus")).values()) == expected
    assert (server.access(ann, "ann-confessional"), server.access(guest, "gus-guest")) == ("w", "w")
    assert "Talk until match 2 ends" in table.posts_in(server["announcements"])
    assert ("Not until match 2 ends" in await table.cho.slash("room pair", player=guest)) == (rule != "free")

    await enter_text(table, "Ann, Bob, Cho, Dev")
    assert server.chart((ann, bob), ("lounge", "bob-and-ann")) == {"lounge": "w w", "bob-and-ann": "w w"}


async def test_a_games_own_rule_of_talk_holds_with_no_command(table, server):
    members = ann, bob, gus, hal = table.ann, table.bob, table.gus, table.hal
    await server.furnish(4, **WITH_GUESTS)
    await server.bring(gus, ann)
    await server.bring(hal, bob)
    assert "✅" in await gus.slash("room pair", player=hal) and "✅" in await ann.slash("room pair", player=bob)
    for refused in (
        await bob.slash("room pair", player=gus),
        await gus.slash("room pair", player=bob),
        await ann.slash("room alliance", name="Plot", members="Gus, Hal"),
        await ann.slash("room alliance", name="Plot", members="Gus, Bob"),
    ):
        assert "another's guest only in the lounge" in refused
    await table.restart()
    chart = {"lounge": "w w w w", "ann-and-gus": "w - w -", "gus-and-hal": "- - w w", "ann-and-bob": "w w - -"}
    assert server.chart(members, chart) == chart
    assert "another's guest only in the lounge" in await gus.slash("room list")


async def test_an_eliminated_player_who_is_seated_as_a_guest_gets_what_any_guest_gets(table, server):
    ann, eve, gus = table.ann, table.eve, table.gus
    await server.furnish(5, main_games="2 championship-edition")
    await eliminate(table, eve)
    table.channel = server["stage"]
    await server.bring(eve, ann)
    await server.bring(gus, table.bob)
    assert server.parts(eve) == {"Eliminated", "Guest"}
    assert "✅" in await eve.slash("room pair", player=gus)
    assert "✅" in await gus.slash("room alliance", name="Ghosts", members="Eve")
    assert "only in the lounge" in await table.bob.slash("room pair", player=eve)
    rooms = ("eve-guest", "ann-and-eve", "eve-and-gus", "ghosts", "lounge", "spectators")
    assert [server.access(eve, room) for room in rooms] == list("wwwww-")
    assert (
        await table.look(lambda match: match.setup.rooms()[eve.id], await open_match(table)) == server["eve-guest"].id
    )

    await enter(table, ann, table.bob, table.cho, table.dev)
    assert [server.access(eve, room) for room in rooms] == list("----rw")
    assert server.parts(eve) == {"Eliminated"} and "has been eliminated" in await ann.slash("room pair", player=eve)
    assert await in_season(table, lambda season: season.setup.rooms()[eve.id]) == server["eve-submissions"].id
