"""A host's hand on the clocks."""

from bot.inputs.interactions import Press
from bot.kit import Button, Post
from bot.matches import notices
from bot.matches.match import Match
from engines.core import Illegal, Viewer, Watcher
from engines.core.errors import Late
from engines.core.running import log
from engines.core.running.clocks import Clock


def open_clocks(match: Match) -> list[Clock]:
    """The table's phase, or if there is none, every private one."""
    match.rights.require_open()
    clocks = match.referee.clocks.open
    public = [clock for clock in clocks if not clock.deadline.private]
    if not clocks:
        raise Illegal("No phase is open: Dealer is preparing the next one.")
    return public[:1] or list(clocks)


def advance(match: Match) -> str:
    clocks = open_clocks(match)
    for clock in clocks:
        if match.referee.clocks.find(clock.id):
            match.apply(log.Close(phase=clock.id, by_host=True))
    return f"✅ Closed: {clocks[0].deadline.phase}."


def advance_by_button(match: Match, press: Press) -> Post | str:
    match.rights.require_host()
    deadline = match.referee.clocks.get(phase := press.phase or 0).deadline
    viewer: Viewer = Watcher.HOST
    if match.rights.has_stake(match.sender.user):
        viewer = Watcher.SPECTATOR if match.seat is None else match.seat
    missing, hidden = deadline.waiting_for(viewer), deadline.hidden_from(viewer)
    if (missing or hidden) and not press.text:
        button = Button(label=f"Close {deadline.phase}", verb="advance", arg="confirmed", style="danger")
        text = f"There is nothing yet from {match.table.names(missing)}. " if missing else ""
        text += f"{notices.kept_secret(match.table.names(hidden))} " if hidden else ""
        return Post(f"{text}Close {deadline.phase} all the same?", rows=[[button.bound(match.id, phase)]])
    match.apply(log.Close(phase=phase, by_host=True))
    return Post(f"✅ Closed: {deadline.phase}.", in_place=True)


def pause(match: Match, reason: str) -> str:
    match.rights.require_host()
    match.apply(log.Pause(reason=reason))
    return f"✅ Paused {match.name}. `/host resume` starts its clocks again."


def resume(match: Match) -> str:
    """Starts the clocks, and sends again whatever the match's channel would not take."""
    match.rights.require_host()
    held = match.store.letters.has_held(match.id)
    match.store.letters.release(match.id, match.row.channel)
    if not held or (match.row.status == "running" and match.referee.clocks.paused is not None):
        match.apply(log.Resume())
    return f"✅ Resumed {match.name}."


def reschedule(match: Match, due: int) -> str:
    for clock in open_clocks(match):
        match.apply(log.Reschedule(phase=clock.id, due=due, by_host=True, lasting=True))
    return "✅ The deadline is moved."


def grant(match: Match, press: Press) -> str:
    match.rights.require_host()
    seconds, due = press.text.split()
    clock = match.referee.clocks.get(phase := press.phase or 0)
    if str(clock.due) != due:
        raise Late("The deadline has been moved since then. `/host deadline` can move it again.")
    match.apply(
        log.Reschedule(
            phase=phase, due=max(match.now, clock.due or 0) + int(seconds) * 1000, by_host=True, lasting=True
        )
    )
    return "✅ The deadline is moved."
