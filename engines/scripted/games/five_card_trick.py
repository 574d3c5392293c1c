"""Each round, seal two of five cards. A card that you both chose does nothing. The most chips after 25 rounds win.

The pot starts with 1 chip, and ⚖ you with none. You have 90 s to seal, as in `Grow, Block Claim`.
- **Score** gains 1 chip.
- **Grow** adds 1 chip to the pot, before any Claim.
- **Claim** takes the pot, which then gets 1 new chip.
- **Steal** takes the pot in place of your opponent, ⚖ if their Claim works.
- **Block** names ⚖ any card, which does nothing for your opponent next round. They may still choose it, and it still
  cancels yours.

You cannot choose a pair two rounds running, or a card three rounds running. ⚖ Block is one card, whatever it names.

Each card that you choose turns its light on, even if it does nothing. Five lights gain 1 chip and go out, ⚖ once both
of the round's cards have lit. If you seal nothing you play nothing, ⚖ which breaks your runs. If neither seals, the
round is played again, ⚖ and the third such silence in a row (`idle_limit`) ends the match.

### The end
A tie after the last of the `rounds` adds five `extra_rounds`. ⚖ Everything carries on into them. Then priority decides.

At daily pace you have 24 hours for each move.
"""

from itertools import combinations
from typing import Any

from dealer import *

game("Five-Card Trick", players=2, kind="death", designers="Zero", minutes=20)
ROUNDS = setting(Number("rounds", 1, 50), 25)
EXTRA_ROUNDS = setting(Number("extra_rounds", 0, 10), 5)
IDLE_LIMIT = setting(Number("idle_limit", 1, 10), 3)
TIME = setting(Time("round_time"), paced(90, 86_400))
chips = figure("chips")

KINDS = ["Score", "Grow", "Claim", "Steal", "Block"]
CARDS = [*KINDS[:4], *[f"Block {kind}" for kind in KINDS]]
past: dict[Player, list[list[str]]] = {}
lights: dict[Player, set[str]] = {}
blocked: dict[Player, str] = {}


def kinds(cards: list[str]) -> set[str]:
    return {card.split()[0] for card in cards}


def hand(before: list[list[str]]) -> list[str]:
    return [card for card in CARDS if not kinds([card]) & kinds(before[-1]) & kinds(before[-2])]


def check(player: Player, pair: list[str]) -> None:
    if len(kinds(pair)) < 2:
        refuse("You have only one Block. Choose another card to go with it.")
    if kinds(pair) == kinds(past[player][-1]):
        refuse("You chose that pair last round. Change at least one card.")


def working(own: list[str], theirs: list[str], stopped: str) -> list[str]:
    idle = {stopped, *kinds(theirs)}
    return [card for card in own if card.split()[0] not in idle]


def effects(pot: int, own: list[str], theirs: list[str]) -> tuple[int, int, str]:
    """From the cards that work: what their owner gains, the pot that is left, and what the opponent has blocked."""
    pot += "Grow" in own + theirs
    takes = "Steal" in own if "Claim" in theirs else "Claim" in own and "Steal" not in theirs
    named = "".join([card.split()[1] for card in own if " " in card])
    return ("Score" in own) + pot * takes, 1 if "Claim" in own + theirs else pot, named


def board(pot: int) -> Board:
    one, other = [Tile(chips[player], label=player) for player in past]
    parts: list[Part] = [Row([one, Tile(pot, "yellow", "circle", label="Pot"), other], "Chips", big=True)]
    for player in past:
        parts.append(Panel(player, f"Last round: {' and '.join(past[player][-1]) or 'nothing'}"))
        lit = {card: None if card in lights[player] else "used" for card in KINDS}
        parts.append(Row([Tile(c, "yellow", badge="×" * (c == blocked[player]), state=lit[c]) for c in KINDS]))
    return Board(*parts, note="× is blocked" if any(blocked.values()) else "five lights gain 1")


def settle(pot: int, pairs: dict[Player, list[str]]) -> int:
    """Plays both pairs, and returns the pot that is left."""
    one, other = pairs
    works = {p: working(pairs[p], pairs[rival], blocked[p]) for p, rival in ((one, other), (other, one))}
    for player, rival in ((one, other), (other, one)):
        gain, left, blocked[rival] = effects(pot, works[player], works[rival])
        past[player] = [past[player][-1], pairs[player]]
        lights[player] |= kinds(pairs[player])
        full = len(lights[player]) == 5
        if full:
            lights[player].clear()
        chips[player] += gain + full
        cards = " and ".join([card + " (no effect)" * (card not in works[player]) for card in pairs[player]])
        reveal(f"{player} plays {cards or 'nothing'}{', and has five lights' * full}: +{gain + full}.")
    return left


async def play(players: list[Player]) -> None:
    for player in players:
        past[player], lights[player], blocked[player] = [[], []], set(), ""
    pot, number, idle, last = 1, 1, 0, ROUNDS
    view(lambda _: board(pot))
    knows(lambda _: {"pot": pot, "past": past, "lights": {p: sorted(lights[p]) for p in players}, "blocked": blocked})
    while number <= last and idle < IDLE_LIMIT:
        field, name = lambda p: Many(Choice("card", hand(past[p])), 2, 2), f"Round {number} of {last}"
        pairs = await sealed(players, field, default=[], check=check, name=name, time=TIME)
        if any(pairs.values()):
            pot, number, idle = settle(pot, pairs), number + 1, 0
        else:
            idle += 1
            reveal("Nobody sealed, so nothing changes.")
        if number == ROUNDS + 1 and chips[players[0]] == chips[players[1]]:
            last = ROUNDS + EXTRA_ROUNDS
    finish(chips, "more chips" if len(set(chips.values())) > 1 else "the chips are tied, so priority decides")


def computer(me: Me, moves: list[Any]) -> Any:
    """Scores each of its pairs against each of the opponent's, and draws from a good mix. It blocks only Claim."""
    known, rival = me.knows, [player for player in me.knows["past"] if player != me.player][0]

    def choices(player: Player) -> list[list[str]]:
        cards = [card for card in hand(known["past"][player]) if " " not in card or card == "Block Claim"]
        return [list(pair) for pair in combinations(cards, 2) if kinds(list(pair)) != kinds(known["past"][player][-1])]

    def worth(player: Player, other: Player, own: list[str], theirs: list[str]) -> float:
        works = working(own, theirs, known["blocked"][player]), working(theirs, own, known["blocked"][other])
        gain, pot, named = effects(known["pot"], *works)
        return gain + 0.25 * len(kinds(own) - set(known["lights"][player])) + 0.25 * bool(named) * min(pot, 3)

    if not moves:
        return None
    own, theirs = choices(me.player), choices(rival)
    table = [[worth(me.player, rival, a, b) - worth(rival, me.player, b, a) for b in theirs] for a in own]
    # Each side keeps making its best reply to all that the other has done so far.
    rows, columns, played = [sum(row) for row in table], [0.0] * len(theirs), []
    for _ in range({"easy": 1, "normal": 12, "hard": 300}[me.level]):
        played.append(rows.index(max(rows)))
        columns = [total + value for total, value in zip(columns, table[played[-1]])]
        rows = [total + row[columns.index(min(columns))] for total, row in zip(rows, table)]
    return pick(own) if me.level == "easy" and roll(0, 1) else own[pick(played)]
