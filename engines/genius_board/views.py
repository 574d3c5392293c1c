"""Who may know what."""

from engines.core import Dice, Viewer, Watcher
from engines.genius_board.model import Match, PlayerView, View
from engines.genius_board.tiles import held


def view(match: Match, viewer: Viewer) -> View:
    seen = [seat for seat in match.playing if viewer in (seat, Watcher.HOST)]
    racks = {seat: [held(tile, match.board) for tile in match.players[seat].hand] for seat in seen}
    players = (
        PlayerView(
            tiles=len(player.hand),
            total=player.total,
            reserve=round(match.clock.reserve(seat, match.rules)),
            gone=seat in match.gone,
        )
        for seat, player in enumerate(match.players)
    )
    return View(
        rules=match.rules,
        round=match.round,
        turn=match.turn,
        mover=match.mover,
        step=match.steps[0] if match.steps else None,
        board=tuple(sorted(match.board)),
        latest=match.latest,
        pool=len(match.pool),
        players=tuple(players),
        racks={seat: tuple(sorted(rack, key=lambda tile: tile.face)) for seat, rack in racks.items()},
        drawn=held(match.drawn, match.board) if match.drawn and match.mover in seen else None,
        seat=viewer if isinstance(viewer, int) else None,
        result=match.result,
    )


def vary_secrets(match: Match, viewer: Viewer, dice: Dice) -> None:
    """Deals the pool and the other hands afresh."""
    others = [player for seat, player in enumerate(match.players) if seat != viewer]
    unseen = dice.shuffled([*match.pool, *(tile for player in others for tile in player.hand)])
    for player in others:
        player.hand = [unseen.pop() for _ in player.hand]
    match.pool = sorted(unseen)
    if match.drawn and match.mover != viewer:
        match.drawn = match.hand[-1]
