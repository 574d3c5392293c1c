"""Plays a move that came as a plain message, which can be edited afterwards or be waiting for its sender's word."""

from collections.abc import Sequence

from bot.base.clock import stamp_of
from bot.kit.post import LONGEST_QUOTE, QUOTED, Button, Post
from bot.matches import attachments, notices, playing
from bot.matches.finding import DM
from bot.matches.match import Match
from engines.core.errors import Late
from engines.core.running import log


def is_doubtful(match: Match, text: str) -> bool:
    """Whether a message to Dealer may be a remark, though the game could read it as a move."""
    if match.row.status != "running" or match.seat is None:
        return False
    return match.panel.doubts(match.scene(match.seat), playing.bare(text), among_talk=False)


def ask(match: Match, message: int, text: str, *, with_files: bool) -> None:
    """Asks whether a message is a move. If it is, it counts from when it was sent."""
    if with_files or len(text) > LONGEST_QUOTE:
        again = "If it is, send it with `/submit`, or by the button in **My view**."
        match.mail.reply(
            Post(f"❓ That may not be meant as a move, so **it has not counted.** {again}", rows=[[notices.MY_VIEW]])
        )
        return
    yes = Button.command("Yes, it is my move", DM, f"{message} {match.sender.edited} {QUOTED}", "primary")
    match.mail.reply(Post("❓ Is this your move? **It does not count unless you say so.**", rows=[[yes]], quote=text))


def play(match: Match, message: int, text: str, files: Sequence[attachments.File] = (), *, edited: bool) -> None:
    seat, directory = match.rights.require_seat(), match.store.directory
    clock = match.referee.clocks.of(seat)
    if edited and match.row.open:
        _require_editable(match, seat, message)
    result = playing.play(match, text, None, files=files)
    move = result and result.line.input
    spent = isinstance(move, log.Play) and (
        not (clock and clock.deadline.kind == "sealed")
        or (action := match.game.actions.load(move.action)).anytime
        or not action.replaces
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
