"""Two villages swap exiles each round, and one of you is secretly a thief. End in the village that the thief is not in.

The dice deal a big village and a small one, and choose the thief. Villagers start with gold, and the thief with none.

### A round
1. **Day.** Each village exiles one member. ⚖ The vote is sealed and then shown. You may name yourself, the thief votes
   too, and the dice settle a tie. It lasts 3 minutes live or 24 hours daily, and a missed vote abstains.
2. **Night.** The thief takes 1 gold from everybody else in their village but its exile. An exiled thief takes nothing.
3. **Morning.** The exiles change villages, ⚖ after the last round too.

After every second round all the amounts of gold are shown, ⚖ sorted and with no names. Only the thief knows their own.

### The end
After ten rounds the thief's village loses. The richest villager of the other one wins, and the poorest of the thief's
loses. A thief who is ⚖ richer than every villager wins too, and otherwise loses too. The winning village earns
2 garnets each, and so does a winning thief.

⚖ The winning village ranks by gold, and then the losing one. A resigner has no vote and no place among the others, but
can still be exiled, be robbed or rob.
"""

from typing import Any

from dealer import *

game("Catch the Thief", players=(8, 12), designers="The Genius (tvN)", garnets=2, minutes=25)
TIME = setting(Time("round_time"), paced(180, 86_400))

BIG_VILLAGE = {8: 5, 9: 6, 10: 6, 11: 7, 12: 7}
GOLD = {8: 10, 9: 12, 10: 15, 11: 17, 12: 20}
NAMES = ["The big village", "The small village"]
BIG, SMALL, EXILED = Tile("B", "blue"), Tile("S", "yellow"), Tile("🚫", "black")
villages: list[list[Player]] = []
nights: list[list[list[Player]]] = []  # Who slept in each village, night by night.
counted: list[int] = []


def purses(players: list[Player], thief: Player, slept: list[list[list[Player]]]) -> dict[Player, int]:
    """Everybody's gold after these nights, if this is the thief."""
    gold = {player: 0 if player == thief else GOLD[len(players)] for player in players}
    for sleepers in [sleepers for night in slept for sleepers in night if thief in sleepers]:
        for victim in sleepers:
            gold[victim] -= 1
            gold[thief] += 1
    return gold


def home(player: Player) -> list[Player]:
    return villages[0] if player in villages[0] else villages[1]


def exile(side: int, votes: dict[Player, Any]) -> Player:
    village = villages[side]
    tally = {player: list(votes.values()).count(player) for player in village}
    chosen = pick([player for player in village if tally[player] == max(tally.values())])
    cast = ", ".join([f"{voter} names {votes[voter]}" for voter in village if votes[voter]])
    reveal(f"{NAMES[side]} exiles {chosen}. {cast or 'Nobody voted'}.")
    return chosen


def trail(player: Player) -> list[Tile]:
    return [BIG if player in big else SMALL if player in small else EXILED for big, small in nights]


def board(gold: dict[Player, int], thief: Player | None) -> Board:
    """Shows where everybody has slept, and whatever gold and thief it is given."""
    tables = [
        Table([[p, trail(p), gold.get(p, "")] for p in village], [name, "Nights", "Gold" * bool(gold)])
        for name, village in zip(NAMES, villages)
    ]
    coins = Row([Tile(amount, "yellow") for amount in counted], f"The gold after round {len(nights) // 2 * 2}")
    culprit = Panel(thief, "The thief", tile=Tile("🦹", "white")) if thief else None
    return Board(culprit, *tables, coins if counted else None, note="slept in Big or Small")


async def play(players: list[Player]) -> None:
    dealt, thief = shuffled(players), pick(players)
    villages.extend([dealt[: BIG_VILLAGE[len(players)]], dealt[BIG_VILLAGE[len(players)] :]])
    gold = purses(players, thief, nights)
    reveal(" ".join([f"{name}: {', '.join(village)}." for name, village in zip(NAMES, villages)]))
    for player in players:
        tell(player, "You are the thief." if player == thief else f"You are a villager, with {gold[player]} gold.")
    view(lambda p: board({p: gold[p]}, p) if p == thief else board({}, None))
    knows(lambda p: (players, p == thief, nights, counted))
    for number in range(1, 11):
        votes = await sealed(players, lambda p: Choice("exile", home(p)), default=None, time=TIME)
        exiles = [exile(0, votes), exile(1, votes)]
        nights.append([[player for player in village if player not in exiles] for village in villages])
        villages[:] = [[*nights[-1][0], exiles[1]], [*nights[-1][1], exiles[0]]]
        gold.update(purses(players, thief, nights))
        tell(thief, f"You have {gold[thief]} gold.")
        if number % 2 == 0:
            counted[:] = sorted(gold.values(), reverse=True)
            reveal("The gold:", *counted)
    safe = [player for player in players if player not in home(thief)]
    scores = {p: (p in safe, gold[p]) for p in players}
    villagers = [p for p in players if p != thief and not resigned(p)]
    richest = all([gold[thief] > gold[p] for p in villagers])
    scores[thief] = max([scores[p] for p in villagers]) if richest else min([scores[p] for p in villagers])
    reveal(f"{thief} was the thief.")
    view(lambda _: board(gold, thief))
    finish(scores, "the most gold away from the thief", prizes=dict.fromkeys(safe + [thief] * richest, 2))


def computer(me: Me, moves: list[Any]) -> Any:
    """Exiles somebody whose thefts would explain the gold. As the thief, it stays wherever there is more to steal."""
    if not moves:
        return None
    players, is_thief, slept, amounts = me.knows
    others = [player for player in moves if player != me.player]
    if is_thief:
        return pick(others) if 2 * len(moves) > len(players) else me.player
    known = slept[: len(slept) // 2 * 2]
    suspects = [p for p in others if not known or sorted(purses(players, p, known).values(), reverse=True) == amounts]
    # Whoever holds the thief in round 10 can send them away for good, so it keeps them in rounds 8 and 9.
    return pick(suspects) if suspects and len(slept) not in (7, 8) else me.player
