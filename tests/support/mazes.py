"""Championship Edition 2 on one small maze, for tests of what every game shares."""

GAME = "championship-edition"
RING = b"target: 2\nP...F\n.###.\n.....\n"
SHORT, LONG = "RRRR", "DDRRRRUU"
"""Paths of 4 s and 6 points, and of 8 s."""
MISSES, MEETS = "DDLLLLUURRRR", "LLLLDDRRRRUU"
"""Ghosts that miss and meet the short path."""


async def upload(table, round, maze=RING, host=None, where=None):
    host = host or table.host
    preview = await host.slash("host upload", file=("maze.txt", maze), round=round, where=where)
    assert "✅" in await host.press(f"Use it for round {round}", on=preview)


async def round_one(table, players=2, *, rounds=2, where=None, people=None, **options):
    """With two pairs, Ann and Bob play, and Cho and Dev are their guests."""
    await table.lobby(GAME, players, where=where, people=people, **options)
    for round in range(1, rounds + 1):
        await upload(table, round, where=where)
    await table.host.slash("match start", where=where)
    await table.host.slash("host advance", where=where)
