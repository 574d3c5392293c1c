"""Plays a move that came as a DM, which can be edited afterwards or be waiting for its match to be chosen."""

from collections.abc import Sequence

from bot.base.clock import stamp_of
from bot.matches import attachments, playing
from bot.matches.match import Match
from engines.core.errors import Late
from engines.core.running import log


def play(match: Match, message: int, text: str, files: Sequence[attachments.File] = (), *, edited: bool) -> None:
    seat, directory = match.rights.require_seat(), match.store.directory
    clock = match.referee.clocks.of(seat)
    if edited and match.row.open:
        _require_editable(match, seat, message)
    result = playing.play(match, text, None, files=files)
    move = result and result.line.input
    spent = isinstance(move, log.Play) and (
        not (clock and clock.deadline.kind == "sealed")
        or match.game.actions.load(move.action).anytime
        or bool(result and (result.line.transfers or result.line.public))
    )
    directory.set_sent_to(message, match.id, spent=spent)


def _require_editable(match: Match, seat: int, message: int) -> None:
    """An edit counts only in the phase that the message was sent for, and never does a thing twice."""
    clocks = match.referee.clocks
    own = clocks.of(seat)
    phases = [own] if own else [clock for clock in clocks.open if not clock.deadline.private]
    since = (clock.opened if clock.opener == seat else clock.shown or clock.opened for clock in phases)
    if stamp_of(message) < max(since, default=match.setup.started_at):
        raise Late("That message was for a phase that is over, so editing it changes nothing. Send a new one.")
    if match.store.directory.sent_to(message)[1]:
        raise Late("That message has already been acted on, so editing it changes nothing. Send a new one.")
