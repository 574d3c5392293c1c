"""Duel with your nine cards, and use them all: whoever still holds one at the end scores 0.

You have three each of 1, 2 and 3. ⚖ There are no turns. Everything is done by private offers, at any time.
- **Challenge** somebody with a card, which they are not shown. They accept with one of theirs. The higher card scores
  1, and both leave the game.
- **Trade** cards. Either side may give nothing, but even a gift must be accepted.

⚖ You can have one offer open to each player. It lapses when you no longer hold its cards. Duels and points are public.
Hands and trades are secret until the end.

### The end
⚖ The match lasts 20 minutes live or 72 hours daily (`game_time`), or until at most one card is left. The highest score
wins a garnet, and the lowest loses. If all tie, nobody earns anything. A resigner's cards leave the game.
"""

from typing import Any

from dealer import *

game("1.2.3 Game", id="one-two-three", players=(4, 16), designers="The Genius (tvN)", garnets=1, minutes=20)
TIME = setting(Time("game_time"), paced(1200, 259_200))
points = figure("points")
hands: dict[Player, list[int]] = {}
duels: dict[Player, int] = {}
scored: dict[Player, list[int]] = {}
COLOURS = {1: "white", 2: "orange", 3: "purple"}


def cards(held: list[int]) -> str:
    return " ".join([str(card) for card in sorted(held)]) or "no cards"


def rivals(player: Player) -> list[Player]:
    return [other for other in hands if other != player and not resigned(other)]


def moves(player: Player) -> list[Field[Any]]:
    other = Choice("player", rivals(player))
    own, theirs = Many(Choice("card you give", hands[player]), 0, 9), Many(Number("card you ask", 1, 3), 0, 9, True)
    challenge = Move("challenge {} {}", other, Choice("card", hands[player]))
    return [challenge, Move("trade {} give {} for {}", other, own, theirs)]


def hand_over(giver: Player, taker: Player, given: list[int]) -> None:
    for card in given:
        hands[giver].remove(card)
        hands[taker].append(card)


def settle(sender: Player, offer: Any, reply: Any) -> None:
    other = offer[1]
    if offer[0] == "challenge":
        hands[sender].remove(offer[2])
        hands[other].remove(reply)
        winner = sender if offer[2] > reply else other if reply > offer[2] else None
        if winner:
            points[winner] += 1
            scored[winner].append(max(offer[2], reply))
        duels[sender], duels[other] = duels[sender] + 1, duels[other] + 1
        reveal(f"{sender} plays {offer[2]} against {other}'s {reply}.", f"{winner} scores." if winner else "A draw.")
    else:
        if any([offer[3].count(card) > hands[other].count(card) for card in offer[3]]):
            refuse("You do not hold the cards that this trade asks for.")
        hand_over(sender, other, offer[2])
        hand_over(other, sender, offer[3])
    for player in (sender, other):
        tell(player, f"You hold {cards(hands[player])}.")


def tiles(held: list[int]) -> list[Tile]:
    return [Tile(card, COLOURS[card]) for card in sorted(held)[-30:]]


def board(viewer: Player | None) -> Board:
    ranked = sorted(hands, key=lambda p: -points[p])
    if viewer:
        table = Table([[p, duels[p], points[p]] for p in ranked], ["", "Duels", "Points"], marked=[viewer])
        return Board(Row(tiles(hands[viewer]), f"Your cards: {len(hands[viewer])}"), table)
    table = Table([[p, tiles(scored[p]), duels[p], points[p]] for p in ranked], ["", "Won with", "Duels", "Points"])
    return Board(Row(tiles([1, 2, 3] * 3), "Everybody began with"), table)


async def play(players: list[Player]) -> None:
    for player in players:
        hands[player], duels[player], scored[player] = [1, 2, 3] * 3, 0, []
    view(board)
    knows(lambda p: (hands[p], {other: duels[other] for other in rivals(p)}))
    when_resigned(lambda player: hands[player].clear())
    with offers(
        players,
        moves,
        settle,
        reply=lambda player, offer: Choice("card", hands[player]) if offer[0] == "challenge" else None,
        stands=lambda _, offer: offer[0] == "challenge" or offer[2] or offer[3],
        hidden=["card"],
    ):
        await wait(TIME, name="The duels", until=lambda: sum([len(hand) for hand in hands.values()]) <= 1)
    for player in players:
        if hands[player]:
            reveal(f"{player} still holds {cards(hands[player])}, and scores 0.")
            points[player] = 0
    finish(points, "the highest score", prizes=dict.fromkeys(leaders(points), 1))


def computer(me: Me, moves: list[Any]) -> Any:
    """Takes every duel, and any trade that leaves it no more cards and no worse ones. It paces its challenges."""
    hand, fought = me.knows
    for number, _, offer in me.offers:
        if offer[0] == "challenge":
            return ("accept", number, pick(hand)) if hand else ("decline", number)
        gets, gives = offer[2], offer[3]
        able = all([gives.count(card) <= hand.count(card) for card in gives])
        fair = len(gets) <= len(gives) and sum([card - 2 for card in gets]) >= sum([card - 2 for card in gives])
        return ("accept" if able and fair else "decline", number)
    if not hand or me.acted >= 24:
        return None
    rival = min(shuffled(fought), key=lambda p: fought[p])
    return after(me.seconds * (me.acted + roll(5, 15) / 10) / 24, ("challenge", rival, pick(hand)))
