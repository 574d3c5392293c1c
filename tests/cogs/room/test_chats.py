from tests.support.seasons import eliminate


async def test_a_pair_has_one_chat_whoever_asks_and_however_often(table, server):
    await server.furnish()
    async with table.env.at_once():
        await table.ann.slash("room pair", player=table.bob)
        await table.bob.slash("room pair", player=table.ann)
    room = server["ann-and-bob"]
    assert f"<#{room.id}> is open" in await table.bob.slash("room pair", player=table.ann)
    assert "bob-and-ann" not in server.names
    (welcome,) = table.posts_in(room).messages
    assert {user.id for user in welcome.mentions} == {table.ann.id, table.bob.id}


async def test_a_refused_chat_changes_nothing(table, server):
    ann, stranger = table.ann, table.jon
    assert "has no season" in await ann.slash("room pair", player=table.bob)
    await server.begin()
    assert "`/room setup`" in await ann.slash("room pair", player=table.bob)
    await table.host.slash("room setup")
    await eliminate(table, table.dev)
    since = server.now
    assert "somebody else" in await ann.slash("room pair", player=ann)
    assert "neither a player" in await ann.slash("room pair", player=stranger)
    assert "neither a player" in await stranger.slash("room pair", player=ann)
    assert "eliminated" in await ann.slash("room pair", player=table.dev)
    assert "eliminated" in await table.dev.slash("room alliance", name="Ghosts", members="Ann")
    assert "no player called `Zed`" in await ann.slash("room alliance", name="Plot", members="Bob, Zed")
    assert "at least one other" in await ann.slash("room alliance", name="Plot", members="Ann")
    assert "room of an alliance" in await ann.slash("room leave")
    assert server.changes(since) == []


async def test_members_are_read_as_people_type_them(table, server):
    mary = table.member("mj", "Mary Jane")
    await server.furnish([table.ann, table.bob, mary, table.dev])
    bob, mention = f"<@{table.bob.id}>", f"<@!{mary.id}>"
    for number, typed in enumerate(["Bob, Mary Jane", "bob and mary jane", "@bob mj", bob + mention, f" {bob} & MJ, "]):
        assert "✅" in await table.ann.slash("room alliance", name=f"@everyone 지니어스'; --{number}", members=typed)
        room = f"everyone-지니어스-{number}"
        assert server.chart(table.players, [room]) == {room: "w w w -"}, typed


async def test_joining_and_leaving_an_alliance(table, server):
    await server.furnish()
    await table.ann.slash("room alliance", name="!!!", members="Bob")
    room = server["alliance"]
    assert "already in" in await table.bob.slash("room invite", where=room, player=table.ann)
    assert "neither a player" in await table.host.slash("room invite", where=room, player=table.dev)
    assert "✅" in await table.bob.slash("room invite", where=room, player=table.cho)
    assert "✅" in await table.ann.slash("room leave", where=room)
    assert server.chart(table.players, ["alliance"]) == {"alliance": "- w w -"}
    assert "Ann has left" in table.posts_in(room)


async def test_one_player_cannot_use_up_the_channels(table, server, monkeypatch):
    monkeypatch.setattr("cogs.room.chats.MOST_ALLIANCES", 2)
    await server.furnish(3)
    for number in range(2):
        assert "✅" in await table.ann.slash("room alliance", name=f"plot {number}", members="Bob")
    assert "which is the most" in await table.ann.slash("room alliance", name="another", members="Bob")
    assert "✅" in await table.bob.slash("room alliance", name="another", members="Ann")


async def test_a_guests_secrets_go_to_their_room(table, server):
    guests = [table.gus, table.hal, table.ivy, table.jon]
    await server.furnish(4, main_games="1 championship-edition")
    for guest, player in zip(guests, table.players, strict=True):
        await server.bring(guest, player)
    assert "✅" in await table.host.slash("match start")
    await table.play_on(until=lambda match: match.referee.clocks.of(0), match=2)
    for member, room in ((table.gus, server["gus-guest"]), (table.ann, server["ann-submissions"])):
        assert "❌" not in await member.slash("submit", where=room, move=await table.random_move(member, 2))
        assert table.posts_in(room).images
        assert member.dms.messages == []
