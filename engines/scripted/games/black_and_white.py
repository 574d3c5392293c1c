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

At daily pace you have 24 hours for each move.
"""

from itertools import product
from typing import Any

from dealer import *

game("Black and White", players=2, kind="death", designers="The Genius (tvN)", minutes=8)
REPLAYS = setting(Number("replays", 0, 5), 2)
TIME = setting(Time("turn_time"), paced(60, 86_400))
points = figure("points")
played: dict[Player, list[int]] = {}


def colour(tile: int) -> str:
    return "white" if tile % 2 else "black"


def beats(own: int, theirs: int) -> int:
    return (own > theirs) - (own < theirs)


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
    knows(clues)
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


def clues(player: Player) -> tuple[list[list[int]], int]:
    """For each tile that the opponent has played, those that would have looked the same. Then the lead in points."""
    own, rival = played[player], [other for other in played if other != player][0]
    alike = [
        [like for like in range(tile % 2, 9, 2) if at == len(own) or beats(own[at], like) == beats(own[at], tile)]
        for at, tile in enumerate(played[rival])
    ]
    return alike, points[player] - points[rival]


def chance(own: set[int], theirs: set[int], lead: int, tile: int, facing: int) -> float:
    """The chance of winning once these two tiles have met, if the opponent goes on at random and shows each colour."""
    own, theirs, lead = own - {tile}, theirs - {facing}, lead + beats(tile, facing)
    if abs(lead) > len(own) or not own:
        return (1 + beats(lead, 0)) / 2
    colours = [[other for other in theirs if other % 2 == odd] for odd in (0, 1)]
    best = [max([sum([chance(own, theirs, lead, a, b) for b in alike]) for a in own]) for alike in colours]
    return sum(best) / len(theirs)


def computer(me: Me, moves: list[Any]) -> Any:
    """Guesses at the opponent's past. It leads middling tiles, replies thriftily, and works the last rounds out."""
    alike, lead = me.knows
    pasts: list[list[int]] = [[]]
    for tiles in alike:
        pasts = [[*past, tile] for past in pasts for tile in tiles if tile not in past]
    guesses, sight = {"easy": (1, 0), "normal": (20, 4), "hard": (80, 4)}[me.level]
    worth, replying = dict.fromkeys(shuffled(moves), 0.0), len(alike) + len(moves) > 9
    if not replying and len(moves) > sight:
        return pick(moves[len(moves) // 3 : len(moves) - len(moves) // 3])
    for past in shuffled(pasts)[:guesses]:
        theirs = set(range(9)) - set(past[: 9 - len(moves)])
        for tile, facing in product(moves, past[-1:] if replying else theirs):
            thrift = beats(tile, facing) - sum([beats(tile, other) for other in theirs]) / len(theirs)
            worth[tile] += thrift if len(moves) > sight else chance(set(moves), theirs, lead, tile, facing)
    return max(worth, key=lambda tile: worth[tile])
