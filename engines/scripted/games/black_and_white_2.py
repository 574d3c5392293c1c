"""Spread 99 points over nine rounds. Your opponent learns only whether you spent 10 or more, and roughly what is left.

### A round
1. The leader spends any of their points in secret. Everybody is told **black** for 0 to 9, or **white** for more.
2. The other player does the same.
3. The higher number wins the round, and its owner leads next. After a draw the leader stays. Neither number is shown.

Your five lamps are public, and change as soon as you spend. One goes out below 80 points, and one each below 60, 40
and 20. ⚖ Priority leads first. If your 60 s run out, you spend 0. You take your turn even with nothing left.

### The end
Five wins take the match, or else the most after nine rounds. A tie is followed by three rounds with 33 fresh points,
⚖ which count from 0 to 0, so that two wins take them. After two such `extensions`, priority decides. Every number is
shown at the end.

At daily pace you have 24 hours for each move.
"""

from typing import Any

from dealer import *

game("Black and White II", id="black-and-white-2", players=2, kind="death", designers="The Genius (tvN)", minutes=10)
EXTENSIONS = setting(Number("extensions", 0, 5), 2)
TIME = setting(Time("turn_time"), paced(60, 86_400))
wins = figure("wins")
left: dict[Player, int] = {}
spent: dict[Player, list[int]] = {}


def colour(number: int) -> str:
    return "white" if number > 9 else "black"


def lamps(points: int) -> int:
    return points // 20 + 1


def beats(own: int, theirs: int) -> int:
    return (own > theirs) - (own < theirs)


def rival(player: Player) -> Player:
    return [other for other in left if other != player][0]


def tiles(player: Player, rounds: int, open: bool) -> list[Tile | None]:
    own, theirs = spent[player], spent[rival(player)]
    stars = ["★" * (number > other) for number, other in zip(own, theirs)] + [""]
    laid = [Tile(number if open else "", colour(number), badge=star) for number, star in zip(own, stars)]
    return [*laid, *[None] * (rounds - len(own))]


def board(rounds: int, open: list[Player | None]) -> Board:
    parts: list[Part] = []
    for player, points in left.items():
        band = points if player in open else f"{points // 20 * 20} to {points // 20 * 20 + 19}"
        parts.append(Panel(player, f"Wins: {wins[player]} · Points left: {band}"))
        parts += [Meter("Lamps", lamps(points), 5, "yellow"), Row(tiles(player, rounds, player in open))]
    return Board(*parts, note="★ won the round")


async def spend(player: Player, name: str) -> int:
    number: int = await turn(player, Number("points", 0, left[player]), default=0, name=name, time=TIME)
    left[player] -= number
    spent[player].append(number)
    reveal(f"{player} plays {colour(number)}. Lamps lit: {lamps(left[player])}.")
    return number


async def contest(order: list[Player], points: int, rounds: int, name: str) -> None:
    for player in order:
        left[player], spent[player], wins[player] = points, [], 0
    view(lambda viewer: board(rounds, [viewer]))
    knows(lambda player: clues(player, points, rounds))
    for number in range(1, rounds + 1):
        lead = await spend(order[0], f"{name} {number}: lead")
        reply = await spend(order[1], f"{name} {number}: reply")
        if reply > lead:
            order.reverse()
        wins[order[0]] += reply != lead
        reveal("The round is a draw." if reply == lead else f"{order[0]} wins the round.")
        if max(wins.values()) > rounds // 2:
            return


async def play(players: list[Player]) -> None:
    order = list(players)
    shown: list[Part] = []
    for points, rounds, name in [(99, 9, "Round"), *[(33, 3, "Extra round")] * EXTENSIONS]:
        if shown:
            announce("It is a tie, so each gets 33 points for three more rounds.")
        await contest(order, points, rounds, name)
        shown += [Row(tiles(player, rounds, True), player) for player in players]
        if wins[players[0]] != wins[players[1]]:
            break
    reveal("The numbers that were played:", Board(*shown, title="The numbers"))
    view(lambda _: board(rounds, [*players]))
    finish(wins, "more rounds won" if len(set(wins.values())) > 1 else "every extension was tied, so priority decides")


def clues(player: Player, points: int, rounds: int) -> dict[str, Any]:
    """Follows the least and the most that the opponent may have left, and may have spent last."""
    own, theirs = spent[player], spent[rival(player)]
    low = high = points
    least = most = 0
    for at, number in enumerate(theirs):
        points -= number
        least, most = (10, high) if number > 9 else (0, 9)
        if at < len(own):
            least = max(least, own[at] + (number > own[at])) if number >= own[at] else least
            most = min(most, own[at] - (number < own[at])) if number <= own[at] else most
        floor = points // 20 * 20
        least, most = max(least, low - floor - 19), min(most, high - floor)
        low, high = max(floor, low - most), min(floor + 19, high - least)
    led = (least, most) if len(theirs) > len(own) else None
    return {"theirs": (low, high), "led": led, "rounds": rounds - len(own), "ahead": wins[player] - wins[rival(player)]}


def computer(me: Me, moves: list[Any]) -> Any:
    """Tries a few numbers against guesses at how the opponent will spread their points, and spreads its rest evenly."""
    points, rounds, led = max(moves), me.knows["rounds"], me.knows["led"]
    tries = [0, 1, 9, 10, points // rounds, 2 * points // rounds, points % 20, points]
    tries += [sum(led) // 2 + 1, led[1] + 1] if led else []
    won = {number: 0 for number in shuffled(tries) if number <= points}
    for _ in range({"easy": 2, "normal": 40, "hard": 400}[me.level]):
        total, shares = roll(*me.knows["theirs"]), [roll(1, 9) ** 2 for _ in range(rounds - bool(led))]
        guess = ([roll(*led)] if led else []) + [total * share // sum(shares) for share in shares]
        for number in won:
            plan = [number] + [(points - number) // max(1, rounds - 1)] * (rounds - 1)
            won[number] += beats(me.knows["ahead"] + sum([beats(*pair) for pair in zip(plan, guess)]), 0)
    return max(won, key=lambda number: won[number])
