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

from dealer import (
    Board,
    Choice,
    Field,
    Many,
    Move,
    Number,
    Player,
    Row,
    Table,
    Time,
    figure,
    finish,
    game,
    offers,
    paced,
    refuse,
    resigned,
    reveal,
    setting,
    tell,
    view,
    wait,
    when_resigned,
)

game("1.2.3 Game", players=(4, 16), designers="The Genius (tvN)", garnets=1)
TIME = setting(Time("game_time"), paced(1200, 259_200))
points = figure("points")
hands: dict[Player, list[int]] = {}


def cards(held: list[int]) -> str:
    return " ".join([str(card) for card in sorted(held)]) or "no cards"


def moves(player: Player) -> list[Field[Any]]:
    other = Choice("player", [other for other in hands if other != player and not resigned(other)])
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
        reveal(f"{sender} plays {offer[2]} against {other}'s {reply}.", f"{winner} scores." if winner else "A draw.")
    else:
        if any([offer[3].count(card) > hands[other].count(card) for card in offer[3]]):
            refuse("You do not hold the cards that this trade asks for.")
        hand_over(sender, other, offer[2])
        hand_over(other, sender, offer[3])
    for player in (sender, other):
        tell(player, f"You hold {cards(hands[player])}.")


def board(viewer: Player | None) -> Board:
    scores = Table([[p, points[p]] for p in sorted(hands, key=lambda p: -points[p])], ["Player", "Points"])
    return Board(Row(sorted(hands[viewer]), "Your cards") if viewer else None, scores)


async def play(players: list[Player]) -> None:
    for player in players:
        hands[player] = [1, 2, 3] * 3
    view(board)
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
    left = [points[player] for player in players if not resigned(player)]
    prizes = {player: 1 for player in players if points[player] == max(left) > min(left)}
    finish(points, "the highest score", prizes=prizes)
