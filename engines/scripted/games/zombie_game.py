"""Humans score by touching one another, but some of you are secretly zombies, and a zombie's touch turns you.

The dice choose two **original zombies**, ⚖ or three with 13 players or more. You are told only your starting side.

### Touches
⚖ Offer a **touch** in private. If it is accepted, everybody is told who touched, and nobody is told what came of it.
- Two humans score 1 each. A human who touches a zombie becomes one, ⚖ at once.
- A human who touches nobody in a round becomes a zombie at its end.
- ⚖ A pair may touch once a match, or once a round with `retouch`.

There are three rounds, ⚖ of 6 minutes live or 24 hours daily. After each, the humans and zombies are counted.

### Antidotes
You have one, and can **buy** more for 5 garnets, or ⚖ **give** them away. **Drink** one to be cured of a touch that
turned you ⚖ in this round, and within `cure_time` if the host sets it. It cures nothing else. ⚖ All of this is secret,
and you are not told whether it worked. You keep your points, and anybody whom you turned stays turned.

### The end
- If a round leaves **no humans**, the originals win 3 garnets each, and all the others lose.
- Otherwise the humans with the most points win a garnet for each point, and those with the fewest lose.
  ⚖ The zombies rank just above those.
- If the humans are **all level**, they all win, and the zombies lose.

⚖ A resigner counts as a zombie, and earns nothing.
"""

from math import inf
from typing import Any

from dealer import *

game("Zombie Game", players=(7, 16), designers="The Genius (tvN)", garnets=50, minutes=18)
RETOUCH = setting(Choice("retouch", ["on", "off"]), "off")
TIME = setting(Time("round_time"), paced(360, 86_400))
CURE_TIME = setting(Time("cure_time"), None)
points = figure("points")
antidotes = figure("antidotes", 1)

HUMAN, ZOMBIE = Tile("🙂", "black"), Tile("🧟", "white")
originals: list[Player] = []
humans: list[Player] = []
bitten: dict[Player, float] = {}  # How far into this round a touch turned them.
touched: list[dict[Player, list[Player]]] = []  # For each round, whom each player touched.
counts: list[int] = []


def others(player: Player) -> list[Player]:
    return [other for other in points if other != player and not resigned(other)]


def untouched(player: Player) -> list[Player]:
    barred = touched[-1:] if RETOUCH == "on" else touched
    return [other for other in others(player) if not any([other in met[player] for met in barred])]


def touches(player: Player) -> Field[Any]:
    return Move("touch {}", Choice("player", untouched(player)))


def infect(player: Player) -> None:
    if player in humans:
        humans.remove(player)


def touch(one: Player, offer: Any, _: Any) -> None:
    other = offer[1]
    touched[-1][one].append(other)
    touched[-1][other].append(one)
    reveal(f"{one} touches {other}.")
    healthy = [player for player in (one, other) if player in humans]
    for player in healthy:
        if len(healthy) == 2:
            points[player] += 1
        else:
            infect(player)
            bitten[player] = elapsed()


def remedies(player: Player) -> list[Field[Any]]:
    own = [Move("drink antidote"), Move("give {}", Choice("player", others(player)))]
    return [Move("buy antidote"), *(own if antidotes[player] > 0 else [])]


def remedy(player: Player, move: Any) -> None:
    antidotes[player] += 1 if move[0] == "buy" else -1
    if move[0] == "buy":
        pay(player, -5, "an antidote")
    elif move[0] == "give":
        antidotes[move[1]] += 1
        tell(move[1], f"{player} gives you an antidote. Your antidotes: {antidotes[move[1]]}.")
    elif player in bitten and elapsed() - bitten.pop(player) <= (seconds(CURE_TIME) or inf):
        humans.append(player)
    tell(player, f"Done. Your antidotes: {antidotes[player]}.")


def partners(player: Player) -> list[Tile]:
    return [Tile(other) for met in touched for other in met[player]]


def board(viewer: Player | None) -> Board:
    alive, dead = counts[-1], len(points) - counts[-1]
    if viewer:
        side, face = ("an original zombie", ZOMBIE) if viewer in originals else ("a human", HUMAN)
        own = Panel(f"You began as {side}", f"Antidotes: {antidotes[viewer]}", tile=face)
        met = Row(partners(viewer), f"Your touches, {len(touched[-1][viewer])} of them in this round")
        return Board(own, met, note=f"humans: {alive}, zombies: {dead}")
    rows = [[p, partners(p)[-8:], len(touched[-1][p])] for p in points]
    census = Row([HUMAN] * alive, f"Humans: {alive}"), Row([ZOMBIE] * dead, f"Zombies: {dead}")
    return Board(*census, Table(rows, ["", "Touched", "This round"]), note="of 3")


def fates() -> Board:
    ranked = sorted(points, key=lambda p: (p not in humans, p not in originals, -points[p]))
    sides = {p: "human" if p in humans else "original" if p in originals else "zombie" for p in ranked}
    rows = [[p, HUMAN if p in humans else ZOMBIE, sides[p], points[p]] for p in ranked]
    return Board(Table(rows, ["", "", "", "Points"]), note=f"humans left: {len(humans)}")


async def play(players: list[Player]) -> None:
    originals.extend(shuffled(players)[: 3 if len(players) >= 13 else 2])
    humans.extend([player for player in players if player not in originals])
    counts.append(len(humans))
    for player in players:
        tell(player, "You are an original zombie." if player in originals else "You are a human.")
    view(board)
    knows(lambda p: (p in originals, antidotes[p], untouched(p), touched[-1], counts))
    when_resigned(infect)
    while humans and len(touched) < 3:
        touched.append({player: [] for player in players})
        bitten.clear()
        with offers(players, touches, touch), action(players, remedies, remedy):
            await wait(TIME, name=f"Round {len(touched)}")
        humans[:] = [player for player in humans if touched[-1][player]]
        counts.append(len(humans))
        reveal(f"Humans: {len(humans)}. Zombies: {len(players) - len(humans)}.")
    view(lambda _: fates())
    if not humans:
        finish({p: p in originals for p in players}, "no human is left", prizes=dict.fromkeys(originals, 3))
    most, fewest = max([points[p] for p in humans]), min([points[p] for p in humans])
    zombie = fewest + 0.5 if most > fewest else fewest - 1
    prizes = {p: max(0, most) for p in humans if points[p] == most}
    finish({p: points[p] if p in humans else zombie for p in players}, "the best of the humans", prizes=prizes)


def computer(me: Me, moves: list[Any]) -> Any:
    """Touches a few of those who have touched least, and drinks late in a round that was risky. A zombie is bolder."""
    original, doses, strangers, met, alive = me.knows
    mine = len(met[me.player])
    for number, _, _ in me.offers:
        return ("accept" if mine < (3 if original else 2) else "decline", number)
    if strangers and me.acted < 4 and mine < (2 if original else 1):
        safest = min(shuffled(strangers), key=lambda p: len(met[p]))
        return after(me.seconds * (me.acted + roll(5, 14) / 10) / 6, ("touch", safest))
    risky = len(alive) == 3 or roll(1, len(met)) <= mine * (len(met) - alive[-1])
    if not original and mine and doses > 0 and risky:
        return after(me.seconds * 0.9, ("drink",))
    return None
