"""Bet on a card that only your opponent can see. Take all of their chips to win.

You each have 20 `chips`. The deck is 1 to 10, twice, and is shuffled after every ten hands.

### A hand
1. Both put 1 chip in the pot, and are told the other's card in private.
2. The opener bets or folds. ⚖ Priority opens the first hand, and after that whoever last won one.
3. In turn, **call** to match the bet and compare cards, **raise** to match it and add more, or **fold**. ⚖ `raise 4`
   adds 4 beyond the match, and both must be able to pay it. If either of you starts with nothing, there is no betting.
4. The higher card takes the pot. On equal cards it stays for the next hand, which has no ante.

**Folding with a 10 costs 10 more chips** (`fold_penalty`), ⚖ or all that you have, and your opponent gets them.
⚖ If your 60 s run out, you fold. Both cards are shown after every hand, but you must count them for yourself.

### The end
You lose if you have no chips once a pot is paid, ⚖ so a tie lets you play on. After 50 hands (`max_hands`) the most
chips win, and then priority. A pot that a tie has left counts for nobody.

At daily pace you have 24 hours for each move.
"""

from math import log
from typing import Any

from dealer import *

game("Indian Poker", players=2, kind="death", designers="The Genius (tvN)", minutes=20)
CHIPS = setting(Number("chips", 2, 200), 20)
FOLD_PENALTY = setting(Number("fold_penalty", 0, 200), 10)
MAX_HANDS = setting(Number("max_hands", 1, 200), 50)
TIME = setting(Time("turn_time"), paced(60, 86_400))
chips = figure("chips")

DECK = list(range(1, 11)) * 2
cards: dict[Player, int] = {}
staked: dict[Player, int] = {}
"""What each has in the pot."""
deck: list[int] = []
used: list[int] = []


def rival(player: Player) -> Player:
    return [other for other in chips if other != player][0]


def owed(player: Player) -> int:
    return max(staked.values()) - staked[player]


def stake(player: Player, amount: int) -> None:
    chips[player] -= amount
    staked[player] += amount


def moves(player: Player) -> list[Field[Any]]:
    amount = Number("chips", 1, min(chips[player] - owed(player), chips[rival(player)]))
    return [*([Move("call"), Move("raise {}", amount)] if owed(player) else [Move("bet {}", amount)]), Move("fold")]


def board(open: list[Player], title: str = "", winner: Player | None = None) -> Board:
    one, other = [Tile(cards[p], label=p) if p in open else Tile("?", "blue", label=p) for p in chips]
    return Board(
        *[Panel(p, f"Chips: {chips[p]} · In: {staked[p]}", "won" if p == winner else None) for p in chips],
        Row([one, Tile(sum(staked.values()), "yellow", "circle", label="Pot"), other], big=True),
        title=title,
        note=f"{max(map(owed, chips))} to call" * (len(set(staked.values())) > 1 and not winner),
    )


async def betting(player: Player, name: str) -> Player | None:
    """Returns whoever folds."""
    turns = 0
    while owed(player) or min(chips.values()) > 0:
        turns += 1
        move = await turn(player, moves, default=("fold",), name=f"{name}, turn {turns}", time=TIME, public=True)
        announce(f"{player} {move[0]}s{f' {move[1]}' if move[1:] else ''}.")
        if move[0] == "fold":
            return player
        stake(player, owed(player) + sum(move[1:]))
        if move[0] == "call":
            break
        player = rival(player)
    return None


def showdown(name: str, folder: Player | None) -> Player | None:
    """Pays the pot, and returns its winner."""
    higher = max(cards, key=lambda player: cards[player]) if len(set(cards.values())) > 1 else None
    winner, pot = rival(folder) if folder else higher, sum(staked.values())
    held = " and ".join([f"{player} held {card}" for player, card in cards.items()])
    ending = f"{winner} takes {pot}." if winner else f"The pot of {pot} stays."
    reveal(f"{held}. {ending}", board(list(cards), f"{name}: the cards", winner))
    used.extend(cards.values())
    if folder and cards[folder] == 10:
        announce(f"{folder} folded a 10, and pays {min(FOLD_PENALTY, chips[folder])} more.")
        stake(folder, min(FOLD_PENALTY, chips[folder]))
    if winner:
        chips[winner] += sum(staked.values())
        staked.update(dict.fromkeys(staked, 0))
    return winner


async def play(players: list[Player]) -> None:
    for player in players:
        chips[player], staked[player] = CHIPS, 0
    view(lambda viewer: board([rival(viewer)] if viewer else []))
    knows(lambda p: {"sees": cards[rival(p)], "used": used, "chips": chips[p], "in": (staked[p], staked[rival(p)])})
    opener = players[0]
    for number in range(1, MAX_HANDS + 1):
        if not deck:
            deck.extend(shuffled(DECK))
            used.clear()
            announce("The deck is shuffled.")
        name, ante = f"Hand {number}", 0 if any(staked.values()) else 1
        for player in players:
            cards[player] = deck.pop()
            stake(player, ante)
        for player in players:
            tell(player, f"{name}: {rival(player)} holds {cards[rival(player)]}.", board([rival(player)], name))
        winner = showdown(name, await betting(opener, name))
        opener = winner or opener
        if winner and min(chips.values()) <= 0:
            break
    view(lambda _: board(players))
    finish(chips, "more chips" if len(set(chips.values())) > 1 else "the chips are tied, so priority decides")


def computer(me: Me, moves: list[Any]) -> Any:
    """Weighs the cards that it may hold, and makes the move that leaves it safest. It sometimes bluffs."""
    sees, held, (own, theirs) = me.knows["sees"], me.knows["chips"], me.knows["in"]
    gone = [sees] + ([] if me.level == "easy" else me.knows["used"])
    # A big bet suggests that the opponent sees a low card.
    doubt = {"easy": 0, "normal": 0.1, "hard": 0.6}[me.level] * log(1 + theirs - own)
    odds = {card: (2 - gone.count(card)) * (11 - card) ** doubt for card in range(1, 11)}

    def worth(move: Any) -> float:
        """A chip counts for more when there are few, and it expects some raises to be given up to."""
        risked, total = theirs - own + sum(move[1:]), 0.0
        for card, weight in odds.items():
            end = held + own + theirs + sum(move[1:]) if card > sees else held - risked if card < sees else held + own
            end = max(0, held - FOLD_PENALTY * (card == 10)) if move[0] == "fold" else end
            folds = 0.3 * len(move[1:])
            total += weight * ((1 - folds) * log(1 + end) + folds * log(1 + held + own + theirs))
        return total

    bluffs = [move for move in moves if move[1:] and move[1] <= 3]
    if me.level == "easy" and ("call",) in moves and roll(0, 1):
        return ("call",)
    return pick(bluffs) if bluffs and roll(1, 10) <= (4 if sees == 10 else 1) else max(moves, key=worth)
