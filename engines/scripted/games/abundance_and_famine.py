"""Spend your tickets on two lands of bread. A land's loaves are shared out, so a crowd goes hungry.

⚖ Each round brings two loaves fewer than there are players, and Abundance has two thirds of them.

### A round
You have 5 `tickets` for the whole match. Send any number to each land in secret, as in `abundance 2 famine 1`.
⚖ A ticket earns its land's loaves ÷ its land's tickets, rounded down, and is spent even if that is nothing.
Only the size of each crowd is public. ⚖ A round lasts 4 minutes live or 24 hours daily, and a missed one sends nothing.

**Buy** more tickets for a garnet each. ⚖ That is secret, and they can be used at once. Neither tickets nor bread can
change hands, and a ticket that is left over is worthless.

### The end
After 5 `rounds` the most bread wins, and the least loses. Every 3 loaves earn a garnet.
⚖ Ties share a place, and if all tie, nobody earns anything. A resigner sends nothing, even in the open round.
"""

from typing import Any

from dealer import *

game("Abundance and Famine", players=(5, 16), designers="The Genius (tvN)", garnets=50, minutes=15)
ROUNDS = setting(Number("rounds", 1, 10), 5)
TICKETS = setting(Number("tickets", 1, 20), 5)
TIME = setting(Time("round_time"), paced(240, 86_400))
bread = figure("bread")
tickets = figure("tickets")

LANDS = ["Abundance", "Famine"]
LOAF, TICKET, NOTHING = Tile("🍞", "black"), Tile("🎫", "black"), Tile(0, state="used")
loaves: list[int] = []
crowds: list[list[int]] = []


def share(land: int, crowd: list[int]) -> int:
    return loaves[land] // crowd[land] if crowd[land] else 0


def journeys(player: Player) -> Field[Any]:
    return Move("abundance {} famine {}", *[Number(f"tickets to {land}", 0, tickets[player]) for land in LANDS])


def check_tickets(player: Player, move: Any) -> None:
    if move[1] + move[2] > tickets[player]:
        refuse(f"That takes {move[1] + move[2]} tickets, and you have {tickets[player]}.")


def buy(player: Player, move: Any) -> None:
    pay(player, -move[1], "tickets")
    tickets[player] += move[1]
    tell(player, f"Your tickets: {tickets[player]}.")


def travel(sent: dict[Player, Any]) -> None:
    crowd = [sum([move[1] for move in sent.values()]), sum([move[2] for move in sent.values()])]
    crowds.append(crowd)
    for land in (0, 1):
        reveal(f"{LANDS[land]} has a crowd of {crowd[land]}, and a ticket earns {share(land, crowd)}.")
    for player, (_, rich, poor) in sent.items():
        tickets[player] -= rich + poor
        bread[player] += rich * share(0, crowd) + poor * share(1, crowd)
        tell(player, f"Your bread: {bread[player]}. Your tickets: {tickets[player]}.")


def history() -> Part:
    rows = []
    for at, crowd in enumerate(crowds):
        rich, poor = [[LOAF] * share(land, crowd) or [NOTHING] for land in (0, 1)]
        rows.append([f"Round {at + 1}", crowd[0], rich, crowd[1], poor])
    return Table(rows, ["Tickets sent", "Abundance", "Each got", "Famine", "Each got"])


def board(viewer: Player | None) -> Board:
    return Board(
        Row([Tile("🍞", "green")] * loaves[0], f"Land of Abundance: {loaves[0]} to share"),
        Row([Tile("🍞", "brown")] * loaves[1], f"Land of Famine: {loaves[1]} to share"),
        history() if crowds else None,
        Panel(viewer, f"Bread: {bread[viewer]} · Tickets: {tickets[viewer]}", tile=TICKET) if viewer else None,
        note=f"of {ROUNDS}",
    )


async def play(players: list[Player]) -> None:
    abundance = round((len(players) - 2) * 2 / 3)
    loaves.extend([abundance, len(players) - 2 - abundance])
    tickets.update(dict.fromkeys(players, TICKETS))
    view(board)
    knows(lambda p: (loaves, ROUNDS - len(crowds), tickets[p], bread[p]))
    with action(players, Move("buy {}", Number("tickets", 1, 10)), buy):
        for _ in range(ROUNDS):
            travel(await sealed(players, journeys, default=("abundance", 0, 0), check=check_tickets, time=TIME))
    best = leaders(bread)
    rows = [[p, [LOAF] * min(bread[p], 12), bread[p], tickets[p]] for p in sorted(players, key=lambda p: -bread[p])]
    view(lambda _: Board(Table(rows, ["", "", "Bread", "Tickets"], marked=best), history()))
    finish(bread, "the most bread", prizes={p: max(0, bread[p]) // 3 for p in players} if best else None)


def computer(me: Me, moves: list[Any]) -> Any:
    """Scatters its tickets over the rounds and the loaves, and buys a last one if a loaf would win the garnet back."""
    if not moves:
        return None
    baked, rounds_left, held, eaten = me.knows
    if rounds_left == 1 and not held and eaten % 3 == 2 and me.garnets:
        return ("buy", 1)
    going = len([ticket for ticket in range(held) if roll(1, rounds_left) == 1])
    lands = shuffled([0] * baked[0] + [1] * baked[1])[:going]
    return ("abundance", lands.count(0), lands.count(1))
