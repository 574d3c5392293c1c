"""One of you plays rock paper scissors, and the other bets on the result. The most chips after 12 rounds win.

You start with 1 chip. Each round has its own opponent, in an order that the dice draw and ⚖ everybody sees. ⚖ Up to 12
guests are opponents (of more, the dice pick 12): they have 5 minutes to talk and to seal a throw, and may lie about it.
The dice make a missing one in secret. The other rounds have virtual opponents, whose throws are public from the start.

### A round
1. One of you chooses to **throw** or to **bet**, and the other gets the other part. ⚖ Priority chooses first, and then
   you alternate. After 30 s, the chooser throws.
2. ⚖ Both have 60 s to seal. The bettor stakes 1 chip or more on the thrower's winning or losing, as in `bet 2 on lose`,
   and sits out if they have none. The dice make a missing throw, and a missing bet is 1 on winning.
3. A winning throw earns 1 chip in rounds 1 to 3, and 1 more every three rounds, up to 4. No throw costs anything.
4. A right bet gains its stake, and a wrong one loses it. A draw changes nothing.

### The end
⚖ Chips are public. A tie adds two `extra_rounds` against virtual opponents, with a prize of 4. Then priority decides.

At daily pace, each of these times is 24 hours.
"""

from typing import Any

from dealer import *

game(
    "Betting Rock Paper Scissors",
    players=2,
    kind="death",
    designers="The Genius (tvN)",
    guests={"opponent": (0, 22)},
    minutes=15,
)
EXTRA_ROUNDS = setting(Number("extra_rounds", 0, 6), 2)
TALK_TIME = setting(Time("talk_time"), paced(300, 86_400))
CHOICE_TIME = setting(Time("choice_time"), paced(30, 86_400))
TIME = setting(Time("round_time"), paced(60, 86_400))
chips = figure("chips", 1)

HANDS = {"rock": "✊", "paper": "✋", "scissors": "✌"}
THROWS = list(HANDS)
opponents: list[str] = []
"""For each round, a throw, or the guest whose throw is still sealed."""
seals: dict[Player, str] = {}


def result(throw: str, against: str) -> str:
    return ["draw", "win", "lose"][(THROWS.index(throw) - THROWS.index(against)) % 3]


def prize(number: int) -> int:
    return min(4, (number + 2) // 3)


def gains(number: int, outcome: str, stake: int, side: str) -> tuple[int, int]:
    """What the thrower and the bettor gain."""
    return prize(number) * (outcome == "win"), 0 if outcome == "draw" else stake if outcome == side else -stake


def board(number: int, thrower: Player = "", throw: str = "") -> Board:
    states = dict.fromkeys(range(number), "used") | {number: "new"}
    tiles = [Tile(HANDS.get(who, who), "blue", label=at, state=states.get(at)) for at, who in enumerate(opponents, 1)]
    bout = [(HANDS.get(throw, "?"), thrower), (HANDS.get(opponents[number - 1], "?"), "Opponent")] if thrower else []
    return Board(
        *[Panel(player, f"Chips: {chips[player]:,}") for player in chips],
        Row([Tile(face, "blue", label=who) for face, who in bout], big=True) if bout else None,
        Grid([tiles[at : at + 6] for at in range(0, len(tiles), 6)], axes=False),
        title=f"Round {number}: the throws" * bool(throw),
        note=f"a win pays {prize(number)}" * (0 < number <= len(tiles)),
    )


async def one_round(number: int, chooser: Player, other: Player) -> None:
    view(lambda _: board(number))
    knows(lambda _: {"round": number, "opponent": opponents[number - 1], "chips": chips})
    name, parts = f"Round {number}", Choice("part", ["throw", "bet"])
    part = await turn(chooser, parts, default="throw", name=f"{name}: throw or bet?", time=CHOICE_TIME, public=True)
    thrower, bettor = (chooser, other) if part == "throw" else (other, chooser)
    announce(f"{thrower} throws, and {bettor} {'bets' if chips[bettor] > 0 else 'has nothing to bet'}.")
    view(lambda _: board(number, thrower))

    def field(player: Player) -> Field[Any]:
        bet = Move("bet {} on {}", Number("stake", 1, chips[bettor]), Choice("result", ["win", "lose"]))
        return Choice("throw", THROWS) if player == thrower else bet

    made = await sealed([thrower, bettor], field, default=None, name=name, time=TIME)
    throw, who = made[thrower] or pick(THROWS), opponents[number - 1]
    against = opponents[number - 1] = who if who in THROWS else seals.get(who) or pick(THROWS)
    _, stake, side = made[bettor] or ("bet", int(chips[bettor] > 0), "win")
    outcome, whose = result(throw, against), f"{who}'s " * (who != against)
    won, paid = gains(number, outcome, stake, side)
    chips[thrower] += won
    chips[bettor] += paid
    bet = f" {bettor} bet {stake:,} on {side}: {paid:+,}." * bool(stake)
    words = f"{thrower} throws {throw} against {whose}{against}, and {outcome}s: +{won}."
    reveal(words + bet, board(number, thrower, throw))


async def play(players: list[Player]) -> None:
    guests = shuffled(seated("opponent"))[:12]
    opponents.extend(shuffled(guests + [pick(THROWS) for _ in range(12 - len(guests))]))
    reveal(f"The opponents, in order: {', '.join(opponents)}.")
    view(lambda _: board(0))
    if guests:
        field, name = Choice("throw", THROWS), "Talk, while the opponents seal"
        seals.update(await sealed(guests, field, default="", name=name, time=TALK_TIME, early=False))
    for number in range(1, 13 + EXTRA_ROUNDS):
        if number == 13:
            if chips[players[0]] != chips[players[1]]:
                break
            opponents.extend([pick(THROWS) for _ in range(EXTRA_ROUNDS)])
            reveal(f"It is a tie, so there are more opponents: {', '.join(opponents[12:])}.")
        await one_round(number, players[1 - number % 2], players[number % 2])
    view(lambda _: board(len(opponents) + 1))
    finish(chips, "more chips" if len(set(chips.values())) > 1 else "the chips are tied, so priority decides")


def mixed(table: list[list[float]]) -> int:
    """Draws a row from a good mix: each side keeps making its best reply to all that the other has done so far."""
    rows, columns, played = [sum(row) for row in table], [0.0] * len(table[0]), []
    for _ in range(200):
        played.append(rows.index(max(rows)))
        columns = [total + value for total, value in zip(columns, table[played[-1]])]
        rows = [total + row[columns.index(min(columns))] for total, row in zip(rows, table)]
    return pick(played)


def computer(me: Me, moves: list[Any]) -> Any:
    """Throws when it can. It weighs each throw against a few bets, by the lead that they would leave."""
    if "throw" in moves:
        return "throw"
    if not moves or (me.level == "easy" and roll(0, 1)):
        return pick(moves or [None])
    number, held, throwing = me.knows["round"], me.knows["chips"], "rock" in moves
    own, theirs = held[me.player], sum(held.values()) - held[me.player]
    purse = max(0, theirs if throwing else own)
    bets = [(stake, side) for stake in (min(1, purse), (purse + 1) // 2, purse) for side in ("win", "lose")]
    hands = [me.knows["opponent"]] if me.knows["opponent"] in THROWS else THROWS
    # At hard, a lead beyond this is enough. So it guards one, and gambles when it is behind.
    enough = 0.1 + 6 * max(0, 12 - number) if me.level == "hard" else 9999

    def worth(throw: str, bet: tuple[int, str]) -> float:
        swings = [won - paid for won, paid in [gains(number, result(throw, hand), *bet) for hand in hands]]
        leads = [own - theirs + (swing if throwing else -swing) for swing in swings]
        return sum([lead / (abs(lead) + enough) for lead in leads])

    if throwing:
        return THROWS[mixed([[worth(throw, bet) for bet in bets] for throw in THROWS])]
    return ("bet", *bets[mixed([[worth(throw, bet) for throw in THROWS] for bet in bets])])
