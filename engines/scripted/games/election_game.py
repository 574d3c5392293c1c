"""Run for president, or sell your vote. The winner's campaign chips turn into garnets for whoever holds them.

### The rounds
⚖ There are four, all sealed, of 5 minutes live or 24 hours daily.
1. **Nomination.** Stand, and get 20 `chips` of your own kind. ⚖ If nobody stands, the dice draft two.
2. **Two polls**, which bind nobody. ⚖ They never close early.
3. **The vote.**

⚖ Everybody has one ballot, and a candidate may name themselves. Only the totals are shown.

### At any time
- **Give** chips that you hold to anybody, as in `give Ann 5 of Bob`, ⚖ from the first poll until the vote closes. Only
  the two of you are told.
- **Withdraw**, and become a plain voter. ⚖ That is public and final, and only for the polls. Ballots for you are void,
  and may be cast again.

### The end
The most votes win, and the candidate with the fewest loses. ⚖ A tie for president goes to the second poll, then to the
first, then to priority. A lone candidate is elected ⚖ at once, and all the others share last place.
⚖ A resigner withdraws, and loses their ballot and the chips that they hold.
"""

from typing import Any

from dealer import *

game("Election Game", players=(6, 16), designers="The Genius (tvN)", garnets=40, minutes=18)
CHIPS = setting(Number("chips", 1, 40), 20)
TIME = setting(Time("round_time"), paced(300, 86_400))

ROUNDS = ["First poll", "Second poll", "The vote"]
candidates: list[Player] = []
chips: dict[Player, dict[Player, int]] = {}  # For each holder, how many of each candidate's.
polls: list[dict[Player, int]] = []


def campaigning(player: Player) -> list[Field[Any] | None]:
    other = Choice("player", [other for other in chips if other != player and not resigned(other)])
    patterns = {kind: "give {} {} [of {}]" if kind == player else "give {} {} of {}" for kind in chips[player]}
    gifts = [
        Move(patterns[kind], other, Number("chips", 1, held), Choice("candidate", [kind]))
        for kind, held in chips[player].items()
    ]
    return [*gifts, Move("withdraw candidacy") if player in candidates and len(polls) < 2 else None]


def campaign(player: Player, move: Any) -> None:
    if move[0] == "withdraw":
        withdraw(player)
        return
    taker, count, kind = move[1], move[2], move[3] or player
    chips[player][kind] -= count
    chips[taker][kind] = chips[taker].get(kind, 0) + count
    tell([player, taker], f"{player} gives {taker} {count} of {kind}'s chips.")


def withdraw(player: Player) -> None:
    if player in candidates:
        candidates.remove(player)
        reveal(f"{player} withdraws.")


def standing() -> list[Player]:
    """The candidates from best to worst: by the latest count, then by the earlier ones, then by priority."""
    return sorted(candidates, key=lambda p: [-poll[p] for poll in reversed(polls)])


def race() -> list[Part]:
    if not polls:
        return [Panel(p, "Candidate") for p in candidates]
    return [Meter(p, polls[-1][p], len(chips), "yellow") for p in standing()]


def board(viewer: Player | None) -> Board:
    done = len(polls) + bool(candidates)
    steps = [Tile("✅" if at < done else "🗳", "black", label=name) for at, name in enumerate(["Nomination", *ROUNDS])]
    held = [[kind, count] for kind, count in chips[viewer].items() if count] if viewer else []
    return Board(Row(steps, big=True), *race(), Table(held, ["You hold the chips of", ""]) if held else None)


def inauguration(president: Player) -> Board:
    holders = [[p, chips[p][president]] for p in chips if chips[p].get(president) and not resigned(p)]
    crowned = Panel(president, "President", "won", tile=Tile("👑", "black"))
    return Board(crowned, *(race() if len(candidates) > 1 else []), Table(holders, ["The president's chips", ""]))


async def play(players: list[Player]) -> None:
    chips.update({player: {} for player in players})
    view(board)
    knows(lambda p: (players, candidates, polls, chips[p], [other for other in players if resigned(other)]))
    stands = await sealed(players, [Move("stand"), Move("pass")], default=None, name="Nomination", time=TIME)
    willing = [p for p in players if stands[p] == ("stand",)]
    chosen = willing or shuffled([p for p in players if not resigned(p)])[:2]
    candidates.extend([p for p in players if p in chosen])
    reveal("The candidates:" if willing else "Nobody stands, so the dice draft:", ", ".join(candidates) + ".")
    for candidate in candidates:
        chips[candidate][candidate] = CHIPS
    when_resigned(withdraw)
    with action(players, campaigning, campaign):
        for name in ROUNDS:
            ballots = await sealed(
                players,
                lambda _: Choice("candidate", candidates),
                default=None,
                name=name,
                time=TIME,
                early=name == "The vote",
                until=lambda: len(candidates) == 1,
            )
            if len(candidates) == 1:
                break
            polls.append({p: list(ballots.values()).count(p) for p in candidates})
            reveal(f"{name}:", ", ".join([f"{p} {polls[-1][p]}" for p in standing()]) + ".")
    president, *beaten = standing()
    losers = [p for p in beaten if polls[-1][p] == polls[-1][beaten[-1]]]
    scores = {p: 2 if p == president else 0 if p in losers else 1 for p in players}
    view(lambda _: inauguration(president))
    prizes = {p: chips[p].get(president, 0) for p in players}
    finish(scores, "elected president" if beaten else "the only candidate", prizes=prizes)


def computer(me: Me, moves: list[Any]) -> Any:
    """As a candidate it buys votes, and gives up when it trails. As a voter it backs whoever would pay it most."""
    players, running, counts, held, gone = me.knows
    if me.phase == "Nomination":
        return (("stand",) if roll(1, len(players)) <= 3 else ("pass",)) if moves else None
    if me.player in running:
        voters = [p for p in players if p not in running and p not in gone]
        votes = [counts[-1][p] for p in running] if counts else []
        if len(counts) == 1 and len(running) > 2 and 2 * counts[-1][me.player] < max(votes):
            return after(me.seconds / 4, ("withdraw",))
        if len(counts) < 2 and voters and me.acted < 3 and held[me.player] > 2:
            bribe = ("give", pick(voters), roll(1, min(4, held[me.player])))
            return after(me.seconds * (me.acted + 1) / 8, bribe)
        return me.player if moves else None
    if not moves:
        return None
    best = max(shuffled(moves), key=lambda p: (held.get(p, 0) + 1) * (counts[-1][p] + 1 if counts else 1))
    return after(me.seconds / 2, best) if len(counts) < 2 else best
