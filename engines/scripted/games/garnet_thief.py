"""Claim a role in public, and then pick one in secret. The right gang shares the pot, and a liar who gets nothing pays.

⚖ You play for **loot**, and start with 5 (`starting_loot`). Each round's pot is half the number of players.

### A round
⚖ First everybody makes a **claim**, and the claims are shown together. Then everybody picks a **role**. Each step lasts
90 s live or 24 hours daily.
1. The larger of the **Mafia** and the **Cartel** shares the pot. If they are equal, even at none, the **Police** do.
2. Shares are equal and whole, so a group that outnumbers the pot gets nothing.
3. The **Beggars** share whatever is left, in the same way. The rest is lost.
4. Whoever lied and got nothing is fined 1, if they have it.

⚖ A missed claim is a lie, and a missed role is the one that you claimed. Shares and lies are public, but not totals.

### Gifts
⚖ During the claims of round 4 and of the last round, which never close early, you may offer anybody a **gift** of 1 in
secret. You may give several, and accept one.

### The end
After 8 `rounds`, ⚖ or 5 daily, the most loot wins and the least loses. ⚖ Loot above what you started with becomes
garnets, unless all tie. A resigner is in no group, even in the open round.
"""

from typing import Any

from dealer import *

game("Garnet Thief", players=(6, 12), designers="The Genius (tvN)", garnets=62, minutes=20)
ROUNDS = setting(Number("rounds", 1, 10), paced(8, 5))
STARTING_LOOT = setting(Number("starting_loot", 0, 20), 5)
TIME = setting(Time("round_time"), paced(90, 86_400))
loot = figure("loot")

ICONS = {"Mafia": "🎩", "Cartel": "💊", "Police": "👮", "Beggar": "🥣"}
COLOURS = {"Mafia": "white", "Cartel": "green", "Police": "blue", "Beggar": "brown"}
ROLES = list(ICONS)
claims: dict[Player, Any] = {}
gifted: list[Player] = []


def shares(roles: list[Any]) -> dict[Any, int]:
    """What one member of each role gets, when the table has picked these."""
    pot, mafia, cartel = len(roles) // 2, roles.count("Mafia"), roles.count("Cartel")
    each: dict[Any, int] = dict.fromkeys([*ROLES, None], 0)
    for role in ("Mafia" if mafia > cartel else "Cartel" if cartel > mafia else "Police", "Beggar"):
        if role in roles:
            each[role], pot = divmod(pot, roles.count(role))
    return each


def gain(claim: Any, role: Any, each: dict[Any, int]) -> int:
    return each[role] or (0 if claim and claim == role else -1)


def others(player: Player) -> list[Player]:
    return [other for other in loot if other != player and not resigned(other)]


def gifts(player: Player) -> Field[Any] | None:
    return Move("gift {}", Choice("player", others(player))) if loot[player] > 0 else None


def give(giver: Player, offer: Any, _: Any) -> None:
    taker = offer[1]
    if taker in gifted:
        refuse("You have already accepted a gift this round.")
    gifted.append(taker)
    for player, change in ((giver, -1), (taker, 1)):
        loot[player] += change
        tell(player, f"Your loot: {loot[player]}.")


def badge(role: Any) -> list[Tile]:
    return [Tile(ICONS[role], COLOURS[role])] if role else []


def groups(chosen: dict[Player, Any]) -> Part:
    sizes = {role: list(chosen.values()).count(role) if chosen else "" for role in ROLES}
    return Row([Tile(ICONS[role], COLOURS[role], badge=sizes[role], label=role) for role in ROLES], big=True)


def board(viewer: Player | None) -> Board:
    return Board(
        Row([Tile("💎", "black")] * (len(loot) // 2), "The pot"),
        groups(claims),
        *[Panel(p, f"claims {claim}" if claim else "no claim") for p, claim in claims.items()],
        note=f"your loot: {loot[viewer]}" if viewer else f"of {ROUNDS} rounds",
    )


def rob(number: int, roles: dict[Player, Any]) -> None:
    each, rows = shares(list(roles.values())), []
    for player in claims:
        change = gain(claims[player], roles[player], each)
        loot[player] = max(0, loot[player] + change)
        lied = not claims[player] or claims[player] != roles[player]
        role = (roles[player] or "No role") + ", a lie" * lied
        rows.append([player, badge(roles[player]), role, f"{change:+}" if change else 0])
    paid = [player for player in claims if each[roles[player]]]
    reveal(Board(groups(roles), Table(rows, marked=paid), title=f"Round {number}: the haul"))
    for player in claims:
        tell(player, f"Your loot: {loot[player]}.")


async def play(players: list[Player]) -> None:
    loot.update(dict.fromkeys(players, STARTING_LOOT))
    view(board)
    knows(lambda p: (len(players), claims, loot[p], others(p), p in gifted))
    for number in range(1, ROUNDS + 1):
        gifting, name = number in (4, ROUNDS), f"Round {number}"
        with offers(players if gifting else [], gifts, give):
            step = f"{name}: claims{' and gifts' * gifting}"
            said = await sealed(players, Choice("claim", ROLES), default=None, name=step, time=TIME, early=not gifting)
        claims.update({p: said[p] for p in players if not resigned(p)})
        reveal(", ".join([f"{p} claims {claim or 'nothing'}" for p, claim in claims.items()]) + ".")
        picked = await sealed(players, Choice("role", ROLES), default=None, name=f"{name}: roles", time=TIME)
        for player in [p for p in claims if resigned(p)]:
            claims.pop(player)
        rob(number, {p: picked[p] or claims.get(p) for p in players})
        claims.clear()
        gifted.clear()
    best = leaders(loot)
    rows = [[p, [Tile("💎", "black")] * min(loot[p], 16), loot[p]] for p in sorted(players, key=lambda p: -loot[p])]
    view(lambda _: Board(Table(rows, ["", "", "Loot"], marked=best)))
    finish(loot, "the most loot", prizes={p: max(0, loot[p] - STARTING_LOOT) for p in players} if best else None)


def computer(me: Me, moves: list[Any]) -> Any:
    """Keeps its word half the time, or else picks what the claims say will pay. It gives when it is well off."""
    size, said, own, rivals, has_gift = me.knows
    if me.offers:
        return ("decline" if has_gift else "accept", me.offers[0][0])
    if not moves:
        generous = "gifts" in me.phase and not me.acted and own > STARTING_LOOT + 2
        return ("gift", pick(rivals)) if generous else None
    if not said:
        return pick(["Mafia", "Mafia", "Cartel", "Cartel", "Police", "Beggar"])
    if said[me.player] and roll(1, 2) == 1:
        return said[me.player]
    heard = [claim for p, claim in said.items() if p != me.player]
    absent = [None] * (size - len(said))
    tables = [[pick([claim, pick(ROLES)]) for claim in heard] + absent for _ in range(3)]
    return max(moves, key=lambda role: sum([gain(said[me.player], role, shares([*table, role])) for table in tables]))
