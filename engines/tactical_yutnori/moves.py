"""Which moves are legal, which one somebody means, and what it does to the pieces."""

from collections.abc import Iterator, Sequence

from engines.core import Ambiguous, Illegal
from engines.tactical_yutnori import track
from engines.tactical_yutnori.model import SPACES, Match, Move, MovePiece, Rules, Throw
from engines.tactical_yutnori.notation import format_move, place_name
from engines.tactical_yutnori.track import HOME, Piece, Route


def legal_moves(match: Match) -> list[Move]:
    """Where two pieces on one point could make the same move, the one that arrived last makes it."""
    mover, moves = match.mover, dict[str, Move]()
    for throw in sorted(set(match.hand), key=SPACES.__getitem__):
        for index, piece in enumerate(mover.pieces):
            for route in _routes(piece, throw, match.rules):
                target = route.path[-1]
                captures = _captures(match, target)
                for merge in (True, False) if target != HOME and mover.count(target) else (None,):
                    move = Move(throw=throw, route=route, piece=index, size=piece.size, merge=merge, captures=captures)
                    moves.setdefault(format_move(move), move)
    return list(moves.values())


def _routes(piece: Piece, throw: Throw, rules: Rules) -> Iterator[Route]:
    spaces = rules.spaces(throw)
    if spaces > 0 and piece.at != HOME:
        yield from track.forwards(piece.at, spaces, finish_on_arrival=rules.finish_on_arrival)
    elif piece.on_board:
        yield track.backwards(piece, finish_on_arrival=rules.finish_on_arrival)


def _captures(match: Match, target: str) -> tuple[int, ...]:
    mover = match.mover
    safe = (mover.seat,) if match.rules.friendly_capture else (mover.seat, mover.teammate)
    exposed = (runner for runner in match.runners if runner.seat not in safe and target != HOME)
    return tuple(runner.seat for runner in exposed for _ in range(runner.count(target)))


def make(match: Match, move: Move) -> None:
    others = list(match.mover.pieces)
    piece = track.moved(others.pop(move.piece), move.route)
    match.change(match.mover.seat, pieces=(piece.but(size=2),) if move.merge else (piece, *others))
    for runner in match.runners:
        if runner.seat in move.captures:
            spared = [piece for piece in runner.pieces if piece.at != move.target]
            match.change(runner.seat, pieces=(*spared, *[Piece()] * runner.count(move.target)))
    match.hand.remove(move.throw)


def meant(match: Match, said: MovePiece) -> Move:
    """The one legal move that fits. A refusal names the first thing said that no move fits."""
    if said.throw and said.throw not in match.hand:
        raise Illegal(f"You have no {said.throw} to spend. You hold {', '.join(match.hand)}.")
    if said.origin and not match.mover.count(said.origin):
        raise Illegal(f"You have no piece at {place_name(said.origin)}.")
    if said.origin == HOME:
        raise Illegal("A piece that is home moves no more.")
    legal = legal_moves(match)
    moves = [move for move in legal if said.throw in (None, move.throw) and said.origin in (None, move.origin)]
    if not moves:
        raise Illegal("Do moves a piece back, so it needs a piece that is on the board.")
    if said.target:
        moves = _narrow(moves, [m for m in moves if m.target == said.target], f"ends at {place_name(said.target)}")
    if said.place:
        fitting = [move for move in moves if said.place in (move.origin, move.target)]
        moves = _narrow(moves, fitting, f"starts or ends at {place_name(said.place)}")
    if said.way:
        moves = _narrow(moves, [move for move in moves if move.route.way == said.way], f"turns down the {said.way}")
    if said.merge is not None:
        moves = _narrow(moves, [move for move in moves if move.merge is said.merge], "lands on your other piece")
    if len(moves) > 1:
        raise Ambiguous(f"That could be {_either(moves)}.")
    return moves[0]


def _narrow(moves: Sequence[Move], fitting: list[Move], does: str) -> list[Move]:
    if not fitting:
        raise Illegal(f"No such move {does}. You could play {_either(moves)}.")
    return fitting


def _either(moves: Sequence[Move]) -> str:
    return " or ".join(f"`{format_move(move)}`" for move in moves)
