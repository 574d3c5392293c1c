"""The pregame and the five rounds."""

from collections import Counter

from engines.core import Illegal, Turn, Watcher
from engines.whims_of_a_goddess import random_moves
from engines.whims_of_a_goddess.boards import Board, Placement, Sets
from engines.whims_of_a_goddess.cards import STAR
from engines.whims_of_a_goddess.model import (
    OFFERS,
    ROUNDS,
    ChoiceTaken,
    Match,
    PlacementTaken,
    RoundClosed,
    Rules,
    SetsTaken,
)
from engines.whims_of_a_goddess.notation import quoted


def acting(match: Match) -> tuple[int, ...]:
    """The seats that have a move in this phase."""
    players = match.playing if match.stage in ("pregame", "round", "scoring") else []
    goddess = (match.goddess_picks or match.stage == "tie") and match.goddess not in match.resigned
    return (*players, match.goddess) if goddess else tuple(players)


def waiting(match: Match) -> tuple[int, ...]:
    sent = {*match.choices.entries, *match.next_sets.entries, *match.placements.entries, *match.splits.entries}
    return tuple(seat for seat in acting(match) if seat not in sent)


def choose(match: Match, seat: int, number: int, turn: Turn[Rules]) -> None:
    if not 1 <= number <= OFFERS:
        raise Illegal(f"There is no pentagram {number}: yours are numbered 1 to {OFFERS}.")
    match.choices.put(seat, number, turn.at)
    turn.tell(seat, ChoiceTaken(number=number, board=Board(owner=seat, pentagram=match.offers[seat][number - 1])))


def pick_sets(match: Match, sets: Sets, turn: Turn[Rules]) -> None:
    for card, times in Counter(sets[0] + sets[1]).items():
        if card == STAR:
            raise Illegal(f"The {STAR.printed} is not in the deck.")
        if card not in match.deck:
            raise Illegal(f"{quoted(card)} was picked in an earlier round.")
        if times > 1:
            raise Illegal(f"{quoted(card)} is there {times} times, and a card can be picked only once.")
    match.next_sets.put(match.goddess, sets, turn.at)
    turn.tell(match.goddess, SetsTaken(round=match.round + 1, sets=sets))


def check_placement(board: Board, sets: Sets, placement: Placement) -> None:
    one, other = placement.cards
    on_offer = f"Take one of {quoted(*sets[0])} and one of {quoted(*sets[1])}."
    for card, face in placement.cards:
        if card not in sets[0] + sets[1]:
            raise Illegal(f"{quoted(card)} is not in this round's sets. {on_offer}")
        if face not in board.empty_faces:
            raise Illegal(f"Face {face} is filled. Your empty faces are {', '.join(board.empty_faces)}.")
    if (one.card in sets[0]) == (other.card in sets[0]):
        raise Illegal(f"{quoted(one.card)} and {quoted(other.card)} are from the same set. {on_offer}")
    if one.face == other.face:
        raise Illegal(f"Both cards are on face {one.face}, and a face holds one.")
    if placement.secret and board.secret:
        raise Illegal(f"You have used your one secret, on face {board.secret.face}.")


def place(match: Match, seat: int, placement: Placement, turn: Turn[Rules]) -> None:
    board, sets = match.boards[seat], match.sets
    assert sets is not None
    check_placement(board, sets, placement)
    if placement.cards[0].card not in sets[0]:
        placement = placement.but(cards=placement.cards[::-1])
    match.placements.put(seat, placement, turn.at)
    turn.tell(seat, PlacementTaken(round=match.round, placement=placement, board=board.after(placement, sets)))


def close_pregame(match: Match, turn: Turn[Rules]) -> None:
    missed, choices = waiting(match), match.choices.open()
    for seat in match.players:
        number = choices.get(seat) or turn.dice("choice", seat).between(1, OFFERS)
        match.boards[seat] = Board(owner=seat, pentagram=match.offers[seat][number - 1])
    match.offers = {}
    _show_and_go_on(match, [""] * len(match.players), missed, turn)


def close_round(match: Match, turn: Turn[Rules]) -> None:
    missed, placements, sets, filled = waiting(match), match.placements.open(), match.sets, []
    assert sets is not None
    for seat, board in match.boards.items():
        placement = placements.get(seat) or random_moves.placement(
            board, sets, turn.dice("placement", match.round, seat)
        )
        board = board.after(placement, sets)
        match.boards[seat] = board.with_card(board.empty_faces, STAR) if match.round == ROUNDS else board
        filled.append("".join(face for _, face in placement.cards))
    _show_and_go_on(match, filled, missed, turn)


def _show_and_go_on(match: Match, filled: list[str], missed: tuple[int, ...], turn: Turn[Rules]) -> None:
    boards = tuple(board.seen_by(Watcher.SPECTATOR) for board in match.boards.values())
    turn.announce(RoundClosed(round=match.round, boards=boards, filled=tuple(filled), missed=missed))
    match.rules = turn.options
    if not match.goddess_picks:
        match.stage, match.sets = "scoring", None
        return
    match.stage, match.round = "round", match.round + 1
    sets = match.next_sets.open().get(match.goddess) or random_moves.sets(match.deck, turn.dice("sets", match.round))
    match.sets, match.deck = sets, [card for card in match.deck if card not in sets[0] + sets[1]]
