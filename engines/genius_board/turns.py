"""A turn: playing or drawing, the duties that follow, and what happens when a player is absent."""

from bisect import insort

from engines.core import Ambiguous, Dice, Illegal, Turn
from engines.genius_board import rounds
from engines.genius_board.model import (
    Draw,
    HandChanged,
    Keep,
    Kept,
    Left,
    LeftToDice,
    Match,
    Missed,
    Move,
    Pass,
    Passed,
    Play,
    Played,
    Rules,
    Step,
    TileDrawn,
    Trade,
    Traded,
)
from engines.genius_board.tiles import Duty, duties, face, held, is_open, neighbours, readings

AWAITED: dict[Step, str] = {
    "move": "Your turn has just begun: play a tile, or draw one.",
    "drawn": "You have drawn a tile: `keep` it, or `play` it if it fits.",
    "give": "You played a corner, so you must now `give` a tile to an opponent.",
    "exchange": "You played a prime, so you must now `swap` a tile with the pool.",
    "swap": "You played a repeated digit, so you must now `swap` a tile with an opponent.",
}


def move(match: Match, action: Move, turn: Turn[Rules]) -> None:
    match action, match.steps[0]:
        case Play(number=number), "move" | "drawn":
            _play(match, number, turn)
        case Draw(), "move":
            _draw(match, turn)
        case Pass(), "move":
            _pass(match, turn)
        case Keep(), "drawn":
            _keep(match, turn)
        case Trade(duty=duty, number=number, opponent=opponent), step if duty == step:
            _trade(match, duty, _tile(match, number), _partner(match, duty, opponent), turn)
        case _, step:
            raise Illegal(AWAITED[step])
    _carry_on(match, turn)


def miss(match: Match, turn: Turn[Rules]) -> None:
    """The mover's time has run out."""
    if len(match.players) == 2:
        leave(match, match.mover, turn, out_of_time=True)
        return
    step, dice = match.steps[0], _dice(match, "missed", turn)
    if step == "drawn" or (step == "move" and match.pool):
        turn.announce(Missed(seat=match.mover))
        if step == "move":
            _draw(match, turn)
        _keep(match, turn)
    else:
        turn.announce(LeftToDice(seat=match.mover))
        if step != "move":
            partner = None if step == "exchange" else dice.choice(match.opponents)
            _trade(match, step, dice.choice(match.hand), partner, turn)
        elif numbers := _playable(match):
            _play(match, dice.choice(numbers), turn)
        else:
            _pass(match, turn)
    _carry_on(match, turn)


def leave(match: Match, seat: int, turn: Turn[Rules], *, out_of_time: bool = False) -> None:
    player = match.players[seat]
    match.gone.append(seat)
    match.pool, player.hand = sorted(match.pool + player.hand), []
    turn.announce(Left(seat=seat, out_of_time=out_of_time))
    if len(match.playing) == 1:
        rounds.finish(match, None, "a player ran out of time" if out_of_time else "every other player resigned", turn)
    elif seat == match.mover:
        _next_turn(match, turn)


def _dice(match: Match, use: str, turn: Turn[Rules]) -> Dice:
    return turn.dice(use, match.round, match.turn, match.steps[0])


def _playable(match: Match) -> list[int]:
    return sorted({number for tile in match.hand for number in held(tile, match.board).fits})


def _tile(match: Match, number: int) -> int:
    """The mover's tile that shows this number, either way up."""
    for tile in match.hand:
        if number in readings(tile):
            return tile
    raise Illegal(f"{number} is already on the board." if number in match.board else f"You hold no {number}.")


def _take(tiles: list[int], dice: Dice) -> int:
    return tiles.pop(dice.below(len(tiles)))


def _play(match: Match, number: int, turn: Turn[Rules]) -> None:
    tile = _tile(match, number) if match.drawn is None else match.drawn
    if number not in readings(tile):
        raise Illegal(f"After a draw, only the drawn tile may be played, and that is not {number}.")
    if number in match.board:
        raise Illegal(f"{number} is already on the board, so your tile can only be {face(tile, match.board)[0]}.")
    if not is_open(number, match.board):
        *most, last = neighbours(number)
        raise Illegal(f"{number} does not fit: there is no tile on {', '.join(map(str, most))} or {last}.")
    turn.announce(Played(seat=match.mover, number=number, drawn=match.drawn is not None))
    match.hand.remove(tile)
    match.board[number], match.latest, match.drawn, match.steps = tile, number, None, [*duties(number)]


def _draw(match: Match, turn: Turn[Rules]) -> None:
    if not match.pool:
        raise Illegal("The pool is empty. Play a tile if you can, and otherwise `pass`.")
    match.drawn = _take(match.pool, _dice(match, "draw", turn))
    match.hand.append(match.drawn)
    match.steps = ["drawn"]
    turn.tell(match.mover, TileDrawn(face=face(match.drawn, match.board)))


def _keep(match: Match, turn: Turn[Rules]) -> None:
    match.drawn, match.steps = None, []
    turn.announce(Kept(seat=match.mover))


def _pass(match: Match, turn: Turn[Rules]) -> None:
    if match.pool:
        raise Illegal("Nobody passes while the pool has tiles. Play a tile, or `draw`.")
    if _playable(match):
        raise Illegal("The pool is empty and you hold a tile that fits, so you must play.")
    match.steps = []
    turn.announce(Passed(seat=match.mover))


def _partner(match: Match, duty: Duty, named: int | None) -> int | None:
    if duty == "exchange":
        return None
    if named is None and len(match.opponents) > 1:
        raise Ambiguous("Which opponent? Add their name.")
    if named is not None and named not in match.opponents:
        raise Illegal("Choose an opponent who is still in the match.")
    return match.opponents[0] if named is None else named


def _trade(match: Match, duty: Duty, tile: int, partner: int | None, turn: Turn[Rules]) -> None:
    """The other tile is taken before the mover's is handed over, so nobody gets their own back."""
    theirs = match.pool if partner is None else match.players[partner].hand
    given, taken = face(tile, match.board), None
    match.hand.remove(tile)
    if duty != "give":
        match.hand.append(_take(theirs, _dice(match, "trade", turn)))
        taken = face(match.hand[-1], match.board)
    turn.announce(Traded(seat=match.mover, duty=duty, opponent=partner))
    turn.tell(match.mover, HandChanged(partner=partner, lost=given, gained=taken))
    if partner is None:
        insort(theirs, tile)
    else:
        theirs.append(tile)
        turn.tell(partner, HandChanged(partner=match.mover, lost=taken, gained=given))
    match.steps.pop(0)


def _carry_on(match: Match, turn: Turn[Rules]) -> None:
    match.clock.spend(match.mover, turn.used, match.rules)
    if match.steps[:1] == ["exchange"] and not match.pool:
        match.steps.pop(0)
    if not match.hand:
        rounds.end_round(match, turn)
    elif not match.steps:
        _next_turn(match, turn)


def _next_turn(match: Match, turn: Turn[Rules]) -> None:
    rounds.start_turn(match, next((seat for seat in match.playing if seat > match.mover), match.playing[0]), turn)
