"""The scoring round, ties, the Blessing and the result."""

from collections.abc import Sequence
from itertools import groupby

from engines.core import Illegal, Outcome, Turn
from engines.whims_of_a_goddess import random_moves
from engines.whims_of_a_goddess.boards import Board, Sheet
from engines.whims_of_a_goddess.model import (
    IMMUNE,
    Ended,
    Match,
    Resigned,
    Result,
    Rules,
    Scored,
    Split,
    SplitTaken,
    Standing,
    TiesBroken,
)
from engines.whims_of_a_goddess.rounds import waiting


def check_split(seat: int, boards: Sequence[Board], split: Split) -> None:
    for board, sent in zip(boards, split, strict=True):
        touched, where = board.pentagram.faces_of(seat), f"Pentagram {board.owner + 1}"
        for face in sent:
            if face not in touched:
                raise Illegal(f"{where}: you do not touch face {face}. Yours there are {', '.join(touched)}.")
        if sent.alpha == sent.beta:
            raise Illegal(f"{where}: face {sent.alpha} cannot go to both alpha and beta.")


def send(match: Match, seat: int, split: Split, turn: Turn[Rules]) -> None:
    boards = [board.seen_by(seat) for board in match.boards.values()]
    check_split(seat, boards, split)
    match.splits.put(seat, split, turn.at)
    turn.tell(seat, SplitTaken(split=split, sheet=Sheet.of(seat, boards, split)))


def sheets(match: Match) -> tuple[Sheet, ...]:
    return tuple(Sheet.of(seat, list(match.boards.values()), match.splits.entries[seat]) for seat in match.players)


def close_scoring(match: Match, turn: Turn[Rules]) -> None:
    missed, boards = waiting(match), tuple(match.boards.values())
    for seat in match.splits.missing(match.players):
        match.splits.put(seat, random_moves.split(seat, boards, turn.dice("split", seat)), turn.at)
    scored = sheets(match)
    match.totals = {sheet.seat: sheet.span[0] for sheet in scored}
    turn.announce(Scored(boards=boards, sheets=scored, missed=missed))
    match.stage, match.rules = "tie", turn.options
    _end_unless_tied(match, turn)


def _order(match: Match, favoured: Sequence[int] = ()) -> list[int]:
    """Those still playing, by total, then the goddess's favour, then priority."""
    preference = [*favoured, *match.priority]
    return sorted(match.playing, key=lambda seat: (-match.totals.get(seat, 0), preference.index(seat)))


def ties(match: Match) -> tuple[tuple[int, ...], ...]:
    """The ties that matter: for the win, for immunity, or for last place."""
    order = _order(match)
    cuts = (cut for cut in (1, IMMUNE, len(match.players) - 1) if cut < len(order))
    contested = {match.totals[order[cut]] for cut in cuts if match.totals[order[cut - 1]] == match.totals[order[cut]]}
    return tuple(tuple(sorted(seats)) for total, seats in groupby(order, match.totals.get) if total in contested)


def rank(match: Match, favoured: Sequence[int], turn: Turn[Rules]) -> None:
    for seat in favoured:
        if not any(seat in tie for tie in ties(match)):
            raise Illegal(f"Player {seat + 1} is not in a tie that you break.")
        if favoured.count(seat) > 1:
            raise Illegal(f"Player {seat + 1} is there more than once.")
    for tie in ties(match):
        if len(left := [str(seat + 1) for seat in tie if seat not in favoured]) > 1:
            raise Illegal(f"That leaves players {' and '.join(left)} tied.")
    break_ties(match, favoured, turn)


def break_ties(match: Match, favoured: Sequence[int], turn: Turn[Rules]) -> None:
    order = _order(match, favoured)
    if broken := tuple(tuple(sorted(tie, key=order.index)) for tie in ties(match)):
        turn.announce(TiesBroken(ties=broken, by_goddess=bool(favoured)))
    reason = "the highest total wins"
    if any(order[0] in tie for tie in broken):
        reason = f"{'the goddess' if favoured else 'priority'} broke a tie for the highest total"
    _end(match, order, reason, turn)


def _end_unless_tied(match: Match, turn: Turn[Rules]) -> None:
    if match.goddess in match.resigned or not ties(match):
        break_ties(match, (), turn)


def earns_blessing(totals: Sequence[int]) -> bool:
    return bool(totals) and 2 * min(totals) >= max(totals)


def _end(match: Match, order: Sequence[int], reason: str, turn: Turn[Rules]) -> None:
    left = [seat for seat in reversed(match.resigned) if seat != match.goddess]
    match.stage = "over"
    match.result = Result(
        standings=tuple(
            Standing(seat=seat, total=match.totals.get(seat), resigned=seat in left) for seat in (*order, *left)
        ),
        immune=tuple(order[:IMMUNE]),
        goddess=match.goddess,
        blessed=match.goddess not in match.resigned and earns_blessing(list(match.totals.values())),
        reason=reason,
    )
    turn.announce(Ended(result=match.result))


def resign(match: Match, seat: int, turn: Turn[Rules]) -> None:
    """From here on the dice make this seat's choices, the one for this round too."""
    match.resigned.append(seat)
    turn.announce(Resigned(seat=seat, goddess=seat == match.goddess))
    if match.stage != "tie":
        for sealed in (match.choices, match.next_sets, match.placements, match.splits):
            sealed.entries.pop(seat, None)
            sealed.stamps.pop(seat, None)
    if len(match.playing) == 1:
        _end(match, match.playing, "every other player resigned", turn)
    elif match.stage == "tie":
        _end_unless_tied(match, turn)


def outcome(result: Result) -> Outcome:
    order = tuple(standing.seat for standing in result.standings)
    return Outcome(
        ranking=tuple((seat,) for seat in order),
        winners=order[:1],
        losers=order[-1:],
        reason=result.reason,
        immune=result.immune,
        immune_next=(result.goddess,) if result.blessed else (),
    )
