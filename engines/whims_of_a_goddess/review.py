"""Each player's hands against the best that their cards allowed, with every secret known."""

from collections.abc import Sequence

from engines.core.running.reviews import Finding, Moment
from engines.whims_of_a_goddess.boards import Sheet
from engines.whims_of_a_goddess.model import Match, Scored, Split
from engines.whims_of_a_goddess.splits import best_split

MOST_PAIRS = 1_000_000
"""For each player."""


class Hands(Finding):
    sent: Sheet
    best: Sheet
    """The same as `sent` if nothing scores more."""
    split: Split
    """How to send `best`."""
    by_dice: bool
    secrets: int
    """How many of the player's cards were hidden from them when they chose."""
    to_beat: int
    """The highest total of a rival who did not resign."""
    resigned: bool


class Unscored(Finding):
    """Resignations ended the match before any hand was scored."""

    winner: int


def review(moments: Sequence[Moment[Match]]) -> Sequence[Hands | Unscored]:
    match = moments[-1].after
    assert match.result is not None
    for moment in moments:
        for told in moment.events:
            if isinstance(scored := told.event, Scored):
                by_dice = {*scored.missed, *moment.before.resigned}
                sheets = {sheet.seat: sheet for sheet in scored.sheets}
                return [_hands(match, sheets[each.seat], each.seat in by_dice) for each in match.result.standings]
    return [Unscored(winner=match.result.standings[0].seat)]


def _hands(match: Match, sent: Sheet, by_dice: bool) -> Hands:
    seat, boards = sent.seat, list(match.boards.values())
    found = best_split(seat, boards, MOST_PAIRS)
    split = max(match.splits.entries[seat], found.split, key=lambda split: Sheet.of(seat, boards, split).span)
    return Hands(
        proved=found.proved,
        sent=sent,
        best=Sheet.of(seat, boards, split),
        split=split,
        by_dice=by_dice,
        secrets=sum(slot.secret for board in boards if board.owner != seat for slot in board.slots_of(seat)),
        to_beat=max((match.totals[rival] for rival in match.playing if rival != seat), default=0),
        resigned=seat in match.resigned,
    )
