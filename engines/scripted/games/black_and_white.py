"""Play each of your tiles, 0 to 8, once. Your opponent sees only its colour.

Even tiles are black, and odd ones are white.

### A round
1. The leader plays a tile in secret, and its colour is announced.
2. The other player does the same.
3. The higher tile scores 1, and its owner leads next. Neither number is shown.

⚖ Priority leads first. Equal tiles are a draw, and the leader stays. If your 60 s run out, the dice play a tile for
you. A last tile plays itself.

### The end
The higher score after nine rounds wins. ⚖ A game stops once the gap cannot be closed, and its tiles are then shown.
A tie is played again with the other leader, up to `replays` times, and then priority decides.
"""

from dealer import (
    Board,
    Choice,
    Number,
    Panel,
    Player,
    Row,
    Tile,
    Time,
    figure,
    finish,
    game,
    pick,
    reveal,
    setting,
    tell,
    turn,
    view,
)

game("Black and White", players=2, kind="death", designers="The Genius (tvN)")
REPLAYS = setting(Number("replays", 0, 5), 2)
TIME = setting(Time("turn_time"), 60)
points = figure("points")
played: dict[Player, list[int]] = {}


def colour(tile: int) -> str:
    return "white" if tile % 2 else "black"


def hand(player: Player) -> list[int]:
    return [tile for tile in range(9) if tile not in played[player]]


def board(viewer: Player | None, *, open: bool = False) -> Board:
    one, other = played.values()
    rows = []
    for player, own, theirs in zip(played, (one, other), (other, one)):
        tiles: list[Tile | None] = []
        for at, tile in enumerate(own):
            won = at < len(theirs) and tile > theirs[at]
            tiles.append(Tile(tile if open or player == viewer else "", colour(tile), badge="★" if won else ""))
        rows.append(Row(tiles + [None] * (9 - len(own)), player))
    if viewer and not open:
        rows.append(Row([Tile(tile, colour(tile)) for tile in hand(viewer)], "Your tiles"))
    return Board(*[Panel(player, f"Points: {points[player]}") for player in played], *rows, note="★ won the round")


async def lay(player: Player, number: int) -> int:
    tile = None
    if len(hand(player)) > 1:
        name = f"Round {number}: {'reply' if max(map(len, played.values())) == number else 'lead'}"
        tile = await turn(player, Choice("tile", hand(player)), default=None, name=name, time=TIME)
    if tile is None:
        tile = pick(hand(player))
        tell(player, f"Your {tile} is played for you.")
    played[player].append(tile)
    reveal(f"{player} plays a {colour(tile)} tile.")
    return int(tile)


async def play(players: list[Player]) -> None:
    view(board)
    for attempt in range(REPLAYS + 1):
        leader, other = players[attempt % 2], players[1 - attempt % 2]
        for player in players:
            played[player], points[player] = [], 0
        for number in range(1, 10):
            lead, reply = await lay(leader, number), await lay(other, number)
            if reply > lead:
                leader, other = other, leader
            if reply != lead:
                points[leader] += 1
            reveal("The round is a draw." if reply == lead else f"{leader} wins the round.")
            if abs(points[leader] - points[other]) > 9 - number:
                break
        reveal("The tiles that were played:", board(None, open=True))
        if points[leader] != points[other]:
            finish(points, "the higher score")
    finish(points, "every game was tied, so priority decides")
