"""Who may know what."""

from engines.core import Dice, Viewer, Watcher
from engines.whims_of_a_goddess import random_moves, rounds, scoring
from engines.whims_of_a_goddess.model import OFFERS, Hidden, Match, View
from engines.whims_of_a_goddess.pentagram import draw_pentagrams


def _hidden(match: Match, seat: int) -> Hidden:
    return Hidden(
        seat=seat,
        offers=match.offers.get(seat, ()),
        choice=match.choices.get(seat),
        next_sets=match.next_sets.get(seat),
        placement=match.placements.get(seat),
        split=match.splits.get(seat),
    )


def view(match: Match, viewer: Viewer) -> View:
    scored, seats = bool(match.totals), (*match.players, match.goddess)
    return View(
        stage=match.stage,
        round=match.round,
        players=tuple(match.players),
        goddess=match.goddess,
        acting=rounds.acting(match),
        waiting=rounds.waiting(match),
        resigned=tuple(match.resigned),
        boards=tuple(board if scored else board.seen_by(viewer) for board in match.boards.values()),
        deck=tuple(match.deck),
        sets=match.sets,
        sheets=scoring.sheets(match) if scored else (),
        totals=dict(match.totals),
        ties=scoring.ties(match) if match.stage == "tie" else (),
        result=match.result,
        me=_hidden(match, viewer) if isinstance(viewer, int) else None,
        everyone=tuple(_hidden(match, seat) for seat in seats) if viewer is Watcher.HOST else (),
    )


def vary_secrets(match: Match, viewer: Viewer, dice: Dice) -> None:
    if match.totals or viewer is Watcher.HOST:
        return
    if viewer != match.goddess and match.goddess in match.next_sets.entries:
        match.next_sets.entries[match.goddess] = random_moves.sets(match.deck, dice)
    for seat in (seat for seat in match.players if seat != viewer):
        if seat in match.offers:
            match.offers[seat] = tuple(draw_pentagrams(match.players, OFFERS, dice))
        if seat in match.choices.entries:
            match.choices.entries[seat] = dice.between(1, OFFERS)
        if match.sets and seat in match.placements.entries:
            match.placements.entries[seat] = random_moves.placement_with_secret(match.boards[seat], match.sets, dice)
        if seat in match.splits.entries:
            match.splits.entries[seat] = random_moves.split(seat, list(match.boards.values()), dice)
        if (board := match.boards.get(seat)) and board.secret:
            match.boards[seat] = board.with_card(board.secret.face, dice.choice(board.secret.among))
