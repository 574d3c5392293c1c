"""Race along a conveyor belt by remembering which of 16 tiles hides the picture just ahead of you.
Its clocks are short, even at daily pace.

Tiles A to P hide 16 different pictures, and ⚖ are not shown at the start. You each have a belt of 20 places with the
finish beyond them, and `start` on 12. Each place ahead of you holds a picture, ⚖ from your own pile of three of each.

### A turn
Priority goes first. Name a tile, which both of you see ⚖ for 5 s.
- If it **hits** the picture just ahead of you, you step onto that and ⚖ must name another.
- If it **misses**, your belt slides back one place with you and its pictures, a new picture fills place 20, and your
  turn ends. The finish never moves.

⚖ You have 20 s for each tile, and running out is a miss. Play from memory: Dealer cannot stop notes or screenshots.

### The end
Reaching the finish wins, and a miss on place 1 loses. ⚖ After 50 turns each (`max_turns`) the higher place wins, and
then priority.
"""

from typing import Any

from dealer import *

game("Same Picture Hunt", players=2, kind="death", designers="The Genius (tvN)", minutes=10)
START = setting(Number("start", 1, 20), 12)
MAX_TURNS = setting(Number("max_turns", 1, 200), 50)
TIME = setting(Time("turn_time"), 20)
SHOW_TIME = setting(Time("show_time"), 5)

TILES, PICTURES, FINISH = list("ABCDEFGHIJKLMNOP"), list("🐼🦊🐸🐙🐟🦋🍎🍇🍌🌵🌞🔑🚀🎸💎🎩"), 21
piles: dict[Player, list[str]] = {}
ahead: dict[Player, list[str]] = {}
"""The pictures that a player has still to find, with the finish last."""
seen: dict[str, str] = {}


def place(player: Player) -> int:
    return FINISH - len(ahead[player])


def draw(player: Player) -> str:
    piles[player] = piles.get(player) or shuffled(PICTURES * 3)
    return piles[player].pop()


def advance(player: Player, hit: bool) -> None:
    if hit:
        ahead[player].pop(0)
    else:
        ahead[player].insert(len(ahead[player]) - 1, draw(player))


def plate(player: Player) -> Part:
    return Panel(player, f"Place {place(player)} · {len(ahead[player])} to find")


def belt(player: Player) -> list[Part]:
    cards = [Tile(picture, badge="★" * (at == FINISH)) for at, picture in enumerate(ahead[player], place(player) + 1)]
    return [plate(player), *[Row(cards[at : at + 9]) for at in range(0, len(cards), 9)]]


def grid(faces: dict[str, str]) -> Part:
    tiles = [Tile(faces[tile], badge=tile) if tile in faces else Tile(tile, "blue") for tile in TILES]
    return Grid([tiles[at : at + 4] for at in range(0, 16, 4)], axes=False)


def board(faces: dict[str, str], note: str = "from the left, to ★") -> Board:
    one, other = ahead
    return Board(*belt(one), grid(faces), *belt(other), note=note)


async def hunt(player: Player, name: str, hidden: dict[str, str]) -> bool:
    """Has a player name one tile, and says whether it hits."""
    tile = await turn(player, Choice("tile", TILES), default=None, name=name, time=TIME, public=True)
    hit = hidden.get(tile) == ahead[player][0]
    if tile:
        shown = board({tile: hidden[tile]}, "a hit" if hit else "a miss")
        await wait(SHOW_TIME, name=f"{name}: the tile", showing=shown)
        seen[tile] = hidden[tile]
    advance(player, hit)
    if hit:
        reveal(f"{player} hits, and steps to {place(player) if ahead[player] else 'the finish'}.")
    else:
        reveal(f"{player} misses, and slides to {place(player)}. Place 20 gets {ahead[player][-2]}.")
    return hit


async def play(players: list[Player]) -> None:
    hidden = dict(zip(TILES, shuffled(PICTURES)))
    for player in players:
        ahead[player] = [draw(player) for _ in range(FINISH - START)]
        reveal(f"{player} must find {' '.join(ahead[player])}.")
    view(lambda _: board({}))
    knows(lambda p: {"seen": seen, "wanted": ahead[p][0], "lead": 2 * place(p) - sum(map(place, players))})
    reason = "the higher place, and then priority"
    for number in range(2 * MAX_TURNS):
        player = players[number % 2]
        while ahead[player] and await hunt(player, f"Turn {number + 1}", hidden):
            pass
        if place(player) in (0, FINISH):
            reason = "the first to the finish" if place(player) else f"{player} has fallen off the belt"
            break
    reveal("The tiles:", " ".join([f"{tile} {picture}" for tile, picture in hidden.items()]))
    view(lambda _: Board(*map(plate, players), grid(hidden)))
    finish({player: place(player) for player in players}, reason)


def computer(me: Me, moves: list[Any]) -> Any:
    """Names the right tile if it remembers it, and otherwise one that it does not remember."""
    memory = {"easy": 70, "normal": 92, "hard": 100}[me.level]
    known = {picture: tile for tile, picture in me.knows["seen"].items() if roll(1, 100) <= memory}
    unseen = [tile for tile in moves if tile not in known.values()]
    # With three tiles unseen, a guess is more likely to teach the opponent than to hit.
    stalls = me.level == "hard" and len(unseen) == 3 and me.knows["lead"] > 0
    return known.get(me.knows["wanted"]) or pick(known.values() if stalls else unseen)
