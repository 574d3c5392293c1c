"""Dealing a round, and scoring it."""

from engines.core import Outcome, Turn
from engines.genius_board.model import Dealt, HandDealt, Match, RoundEnded, Rules, Standing
from engines.genius_board.tiles import NUMBERS, OPENING_TILES, Face, face, worth


def _faces(match: Match, seat: int) -> tuple[Face, ...]:
    return tuple(sorted(face(tile, match.board) for tile in match.players[seat].hand))


def start_turn(match: Match, seat: int, turn: Turn[Rules]) -> None:
    match.rules, match.turn, match.mover = turn.options, match.turn + 1, seat
    match.steps, match.drawn = ["move"], None


def deal(match: Match, turn: Turn[Rules]) -> None:
    match.round, match.turn, match.board, match.latest = match.round + 1, 0, {}, None
    tiles = turn.dice("deal", match.round).shuffled(NUMBERS)
    for _ in range(OPENING_TILES[len(match.playing)]):
        tile = tiles.pop()
        match.board[worth(tile, match.board)] = tile
    for seat in match.playing:
        match.players[seat].hand = [tiles.pop() for _ in range(turn.options.hand_size)]
        turn.tell(seat, HandDealt(hand=_faces(match, seat)))
    match.pool = sorted(tiles)
    starter = min(match.playing, key=lambda seat: (_faces(match, seat)[0][0], match.players[seat].priority))
    turn.announce(Dealt(round=match.round, scoring=match.rules.scoring, starter=starter))
    start_turn(match, starter, turn)


def end_round(match: Match, turn: Turn[Rules]) -> None:
    """The mover has no tiles left."""
    for player in match.players:
        player.total += sum(worth(tile, match.board) for tile in player.hand)
    limit = turn.options.score_limit
    if not match.rules.scoring:
        finish(match, match.mover, "a player had no tiles left", turn)
    elif any(match.players[seat].total >= limit for seat in match.playing):
        finish(match, match.mover, f"a total reached {limit:,}", turn)
    else:
        turn.announce(_report(match, match.mover, None))
        deal(match, turn)


def finish(match: Match, emptied: int | None, reason: str, turn: Turn[Rules]) -> None:
    match.result, match.steps, match.drawn = _report(match, emptied, reason), [], None
    turn.announce(match.result)


def _report(match: Match, emptied: int | None, reason: str | None) -> RoundEnded:
    players = match.players
    ranking = sorted(match.playing, key=lambda seat: (players[seat].total, players[seat].priority))
    standings = (
        Standing(
            seat=seat,
            hand=(hand := _faces(match, seat)),
            points=sum(numbers[0] for numbers in hand),
            total=players[seat].total,
            gone=seat in match.gone,
        )
        for seat in (*ranking, *reversed(match.gone))
    )
    return RoundEnded(
        round=match.round,
        scoring=match.rules.scoring,
        emptied=emptied,
        standings=tuple(standings),
        board=tuple(sorted(match.board)),
        latest=match.latest,
        reason=reason,
    )


def outcome(result: RoundEnded) -> Outcome:
    ranking = tuple((standing.seat,) for standing in result.standings)
    return Outcome(ranking=ranking, winners=ranking[0], losers=ranking[-1], reason=result.reason or "")
