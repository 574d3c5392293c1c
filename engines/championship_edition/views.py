"""Who may know what."""

from engines.championship_edition.model import HostView, Match, SeatView, View
from engines.championship_edition.peeks import witnesses
from engines.championship_edition.random_moves import random_ghost, random_path
from engines.championship_edition.rounds import submitting
from engines.championship_edition.standings import figures, result, standing
from engines.core import Dice, Viewer, Watcher


def view(match: Match, viewer: Viewer) -> View:
    host = None
    if viewer is Watcher.HOST:
        host = HostView(standings=tuple(map(standing, match.pairs)), paths=match.paths.entries, mazes=match.mazes)
    return View(
        rules=match.rules,
        stage=match.stage,
        round=match.round,
        maze=match.mazes[match.round] if match.stage == "round" else None,
        pairs=tuple((pair.player, pair.guest) for pair in match.playing),
        me=_seat_view(match, viewer) if isinstance(viewer, int) else None,
        host=host,
        result=result(match) if match.stage == "over" else None,
    )


def _seat_view(match: Match, seat: int) -> SeatView:
    pair = match.pair_of(seat)
    is_player = seat == pair.player
    return SeatView(
        seat=seat,
        is_player=is_player,
        partner=pair.guest if is_player else pair.player,
        active=match.stage == "round" and seat in submitting(match),
        path=match.paths.get(seat),
        figures=figures(match, pair) if is_player else None,
        ghost_points=None if is_player else pair.ghost_points,
        peeked={round: match.mazes[round] for round in _peeked(match, seat) if round in match.mazes},
        asked=pair.asked,
    )


def _peeked(match: Match, viewer: Viewer) -> list[int]:
    return [peek.round for peek in match.peeks if viewer in witnesses(match, peek)]


def vary_secrets(match: Match, viewer: Viewer, dice: Dice) -> None:
    if match.stage == "over":
        return
    own = next((pair for pair in match.pairs if pair.player == viewer), None)
    for pair in match.pairs:
        if viewer != pair.guest:
            pair.ghost_points = dice.below(20)
        if viewer not in (pair.player, pair.guest) and pair.asked:
            pair.asked = None
        if pair is not own:
            pair.overflow = dice.below(300)
            # A player knows their own ranks, so a rival stays on the same side of them.
            pair.score = _same_side(pair.score, own.score if own else None, 0, dice)
            if not pair.out:
                pair.time = _same_side(pair.time, own.time if own else None, 1, dice)
    for seat in match.paths.entries.keys() - {viewer}:
        choose = random_path if seat == match.pair_of(seat).player else random_ghost
        match.paths.entries[seat] = choose(match.mazes[match.round], dice)
    for pair in match.pairs:
        if viewer not in (pair.player, pair.guest) and dice.chance(1, 2):
            match.paths.entries.pop(pair.guest, None)
    for round in sorted(match.mazes.keys() - {match.round, *_peeked(match, viewer)}):
        match.mazes[round] = match.mazes[round].but(rows=match.mazes[round].rows[::-1])
    match.peeks = [peek for peek in match.peeks if viewer in (peek.player, match.pair_of(peek.player).guest)]


def _same_side(value: int, known: int | None, least: int, dice: Dice) -> int:
    if known is None or value > known:
        return max(known or 0, least) + 1 + dice.below(500)
    return dice.between(least, known)
