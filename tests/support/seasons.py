"""A season on the simulated server."""

from collections import Counter

from engines.core import Watcher
from tests.support.table import NAMES


async def start_season(table, players, **options):
    """`players` is a count or a list of members. They are `table.players`, and have priority in that order."""
    table.players = [getattr(table, name) for name in NAMES[:players]] if isinstance(players, int) else list(players)
    await table.env.settle()
    assert "✅" in await table.host.slash("season create")
    for member in table.players:
        assert "✅" in await table.host.slash("season add", player=member)
    for name, value in {"priority": " ".join(f"<@{member.id}>" for member in table.players), **options}.items():
        assert "✅" in await table.host.slash("season options", name=name, value=str(value))
    assert "✅" in await table.host.slash("season start")


async def in_season(table, work):
    row = await table.bot.database.read(lambda store: store.matches.latest(table.server.id, "season"))
    return await table.look(work, row.id)


async def standing(table):
    return await in_season(table, lambda season: season.referee.view(Watcher.SPECTATOR))


async def open_match(table):
    return await in_season(
        table, lambda season: next((row.id for row in season.store.matches.children(season.id, open=True)), None)
    )


async def enter(table, *ranking, **options):
    """The host enters a result. Members who tie are in a list."""
    places = [place if isinstance(place, list) else [place] for place in ranking]
    text = ", ".join(" = ".join(f"<@{member.id}>" for member in place) for place in places)
    assert "✅" in (answer := await enter_text(table, text, **options)), answer


async def enter_text(table, ranking, **options):
    asked = await table.host.slash("season result", ranking=ranking, **options)
    return await table.host.press("Yes, enter it", on=asked) if asked.buttons else asked


async def eliminate(table, member):
    """The host enters results and makes choices until this member has lost a Death Match."""
    users = await in_season(table, lambda season: [sitter.user for sitter in season.table.sitters])
    seat = users.index(member.id)
    while seat in (view := await standing(table)).alive:
        other = next(other for other in (view.fixture.ranked if view.fixture else view.choice.options) if other != seat)
        if view.fixture:
            await enter_text(table, f"<@{users[other]}>, <@{member.id}>")
        else:
            player = next(
                player for player in [*table.players, *vars(table).values()] if getattr(player, "id", 0) == users[other]
            )
            await table.host.slash("season override", player=player)


async def check_ledger(table):
    """The ledger's lines add up to the balances, and never took one below 0 on the way."""

    def check(store):
        running = Counter()
        for purse, holder, amount in store.ledger.sql.execute("SELECT purse, holder, amount FROM ledger ORDER BY id"):
            running[purse, holder] += amount
            assert running[purse, holder] >= 0
        balances = store.ledger.sql.execute("SELECT purse, holder, garnets FROM balances")
        assert running == {(purse, holder): garnets for purse, holder, garnets in balances}

    await table.bot.database.read(check)
