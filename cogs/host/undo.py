"""Going back to before the last public step."""

from bot.kit import Button, Post, plural
from bot.matches.match import Match
from bot.matches.notices import for_round
from engines.core import Illegal
from engines.core.errors import Late
from engines.core.running import log
from engines.core.running.referee import Referee

UNNAMED = "- Discarded: any move made since then.", "- Already out: whatever a seat has been told since then."
"""For a host who plays: who has traded, peeked or given garnets is a secret."""


def _discarded(match: Match) -> tuple[int, str, list[log.Line]]:
    match.rights.require_host()
    if match.referee.position.cancelled:
        raise Illegal("A cancelled match cannot be brought back.")
    step = match.past.last_step()
    if step is None:
        raise Illegal("There is no step to undo.")
    if not match.row.open:
        match.parent.require_reopenable()
        if (other := match.store.matches.open_in(match.row.channel)) and other.id != match.row.parent:
            raise Illegal(f"Match {other.id} now uses this match's channel, so it cannot be reopened.")
    first, *later = match.store.history.standing_since(match.id, step[0])
    return *step, [first, *(line for line in later if not _is_talk(match, line))]


def _is_talk(match: Match, line: log.Line) -> bool:
    return (
        isinstance(line.input, log.Play) and not line.transfers and match.game.actions.load(line.input.action).anytime
    )


def _moves(lines: list[log.Line]) -> list[log.Line]:
    return lines[:1] + [
        line for line in lines[1:] if line.input.kind in ("play", "close", "resign", "adjust", "amend", "ruling")
    ]


def _movers(lines: list[log.Line]) -> list[int]:
    return sorted(
        {line.input.seat for line in lines if isinstance(line.input, log.Play) and line.input.seat is not None}
    )


def _private_steps(match: Match, lines: list[log.Line]) -> tuple[str, str]:
    """Who has moved, and who has been told something."""
    moves = sum(isinstance(line.input, log.Play) for line in lines)
    told = {seat for line in lines for logged in line.events if isinstance(logged.to, tuple) for seat in logged.to}
    return (
        f"- Discarded: {plural(moves, 'move')} by {match.table.names(_movers(lines)) or 'the host'}."
        if moves
        else "- No move is discarded.",
        f"- Already out: private results for {match.table.names(sorted(told))}." if told else "",
    )


def ask(match: Match) -> Post:
    """What would be discarded, and which secrets are out."""
    number, saved, lines = _discarded(match)
    earlier = Referee.load(match.game, match.row.seed, saved).clocks.open
    phase = next(
        (clock.deadline.phase for clock in earlier if not clock.deadline.private),
        "the last match" if match.game.info.is_parent else "the phase before",
    )
    step = {"close": "closing", "play": "a move in", "resign": "a resignation in", "supply": "the result of"}.get(
        lines[0].input.kind, "a host's change in"
    )
    uploads = [
        for_round(match, line.input.number)
        for line in lines
        if isinstance(line.input, log.Supply) and line.input.uploaded and match.game.info.upload
    ]
    posted = sum(out.route == "table" for out in match.store.letters.out_since(match.id, number))
    discarded, told = UNNAMED if match.rights.has_stake(match.sender.user) else _private_steps(match, lines)
    button = Button.command("Undo", "undo", f"{number} {_moves(lines)[-1].number}", "danger")
    return (
        Post(f"**Undo {step} {phase}?** The match goes back to just before it, with a full clock.", rows=[[button]])
        .with_lines(
            discarded,
            f"- Discarded: the upload{' and'.join(uploads)}." if uploads else "",
            "- Garnets paid since then are returned." if match.game.info.uses_garnets else "",
            f"- Already out: {plural(posted, 'post')} in the channel, with all that they show." if posted else "",
            told,
            "- Already out: the seed and every secret, since the match has ended." if match.referee.over else "",
            match.parent.undo_note,
            "The dice will fall as they did before.",
        )
        .bound(match.id, 0)
    )


def undo(match: Match, text: str) -> Post:
    number, _, lines = _discarded(match)
    if text != f"{number} {_moves(lines)[-1].number}":
        raise Late("More has happened since you were asked. Use `/host undo` again.")
    setup, letters = match.setup, match.store.letters
    reached = {out.target for out in letters.out_since(match.id, number)}
    letters.take_back(match.id, number)
    match.apply(log.Undo(line=number))
    movers = _movers(lines)
    for seat, chair in enumerate(setup.chairs):
        if seat in movers or reached & {chair.room, setup.occupant(seat).user}:
            yours = " What you sent since then is discarded." if seat in movers else ""
            text = f"↩ **Correction.** The host undid the last step, so what you were told of it does not count.{yours}"
            match.mail.private(seat, Post(text))
    return Post("✅ Undone.", in_place=True)
