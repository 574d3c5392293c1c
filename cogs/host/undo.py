"""Going back to before the last public step."""

from collections.abc import Iterator

from bot.kit import Button, Post, escape, listing, plural
from bot.kit.words import split
from bot.matches import notices
from bot.matches.match import Match
from engines.core import Illegal
from engines.core.errors import Late
from engines.core.running import log
from engines.core.running.referee import Referee

UNNAMED = (
    "- Discarded: any move made since then, with any garnets that it moved. Whoever gains or loses is told.",
    "- Already out: whatever a seat has been told since then.",
)
"""For a host who plays: who has traded, peeked or given garnets is a secret."""
LONGEST_QUOTE = 400
MOST_READ = 200
"""The latest lines that are read to ask the question, so that asking costs no more as a log grows."""


def _discarded(match: Match) -> tuple[int, str, list[log.Line]]:
    """The last step's line, the position before it, and that step with the latest lines since."""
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
    return *step, _lines(match, step[0], max(step[0] + 1, match.referee.position.lines - MOST_READ))


def _lines(match: Match, step: int, since: int) -> list[log.Line]:
    history = match.store.history
    later = (line for line in history.standing_since(match.id, since) if line.input.kind != "undo")
    return [history.line(match.id, step), *(line for line in later if not _is_talk(match, line))]


def _is_long(match: Match, step: int) -> bool:
    return match.referee.position.lines - step - 1 > MOST_READ


def _is_talk(match: Match, line: log.Line) -> bool:
    return (
        isinstance(line.input, log.Play) and not line.transfers and match.game.actions.load(line.input.action).anytime
    )


def _token(match: Match, lines: list[log.Line]) -> str:
    """Changes whenever there is more to discard than the host was asked about."""
    moves = (line for line in reversed(lines) if line.input.kind in ("play", "close", "resign"))
    last = next(moves, lines[0])
    unread = last is lines[0] and _is_long(match, last.number)
    return f"{lines[0].number} {match.referee.position.lines if unread else last.number}"


def _movers(lines: list[log.Line]) -> list[int | None]:
    """The seat that made each move. None is a host."""
    return [line.input.seat for line in lines if isinstance(line.input, log.Play)]


def _quoted(match: Match, line: log.Line) -> Iterator[str]:
    """A step as the table heard of it."""
    match line.input:
        case log.Adjust(seat=seat, figure=figure, reason=reason):
            said = [f"{match.table.name(seat)}'s {figure}{notices.because(reason)}"]
        case log.Amend(option=option) if match.options.hides(option):
            said = []
        case log.Ruling(text=text) | log.Amend(value=text):
            said = [escape(text)]
        case _:
            events = (match.game.events.load(logged.event) for logged in line.events if logged.to == "everyone")
            said = [post.text for event in events if (post := match.panel.announce(event, match.table))]
    parts = split("\n".join(said), LONGEST_QUOTE)
    yield from (f"> {row.lstrip('#> ')}" for row in "".join(parts[:1]).splitlines() if row.strip())
    yield "> …" * (len(parts) > 1)


def _private_steps(match: Match, lines: list[log.Line]) -> Iterator[str]:
    """Who has moved, whose garnets change, and who has been told something."""
    table, movers = match.table, _movers(lines)
    if _is_long(match, step := lines[0].number):
        yield "- Discarded: every move and upload since then. There has been too much to list."
        for seat, amount in match.past.paid_since(step).items():
            yield f"- Garnets go back: {table.name(seat)} {-amount:+,}." if amount else ""
        yield UNNAMED[1]
        return
    seats = [seat for seat in movers if seat is not None]
    moves = [f"{plural(len(seats), 'move')} by {table.names(sorted(set(seats)))}"] * bool(seats)
    moves += [f"{plural(movers.count(None), 'move')} by a host"] * (None in movers)
    yield f"- Discarded: {listing(moves)}." if moves else "- No move is discarded."
    for transfer in (transfer for line in lines for transfer in line.transfers):
        yield f"- Garnets go back: {table.name(transfer.seat)} {-transfer.amount:+,} ({escape(transfer.reason)})."
    if told := {seat for line in lines for logged in line.events if isinstance(logged.to, tuple) for seat in logged.to}:
        yield f"- Already out: private results for {table.names(sorted(told))}."


def ask(match: Match) -> Post:
    """Says what would be discarded, and which secrets are out."""
    number, saved, lines = _discarded(match)
    earlier = Referee.load(match.game, match.row.seed, saved).clocks.open
    phase = next(
        (f", to {clock.deadline.phase} with a full clock" for clock in earlier if not clock.deadline.private), ""
    )
    uploads = [
        notices.for_round(match, line.input.number)
        for line in lines
        if isinstance(line.input, log.Supply) and line.input.uploaded and match.game.info.upload
    ]
    long = _is_long(match, number)
    out = [] if long else match.store.letters.out_since(match.id, number)
    posted = len({each.message or -each.id for each in out if each.route == "table"})
    question = f"**Undo {notices.step_name(lines[0])} in {match.name}?** It goes back to just before that{phase}."
    return (
        Post(question, rows=[[Button.command("Undo", "undo", _token(match, lines), "danger")]])
        .with_lines(
            *_quoted(match, lines[0]),
            *(UNNAMED if match.rights.has_stake(match.sender.user) else _private_steps(match, lines)),
            f"- Discarded: the upload{' and'.join(uploads)}." if uploads else "",
            *match.parent.undo_notes(lines[0]),
            f"- Already out: {plural(posted, 'post')} in the channel, with all that they show." if posted else "",
            "- Already out: all that has been posted in the channel since then." if long else "",
            "- Already out: the seed and every secret, since the match has ended." if match.referee.over else "",
            "The dice will fall as they did before.",
        )
        .bound(match.id, 0)
    )


def undo(match: Match, token: str) -> Post:
    number, _, lines = _discarded(match)
    if token != _token(match, lines):
        raise Late("More has happened since you were asked. Use `/host undo` again.")
    setup, letters = match.setup, match.store.letters
    reached = {out.target for out in letters.out_since(match.id, number)}
    movers = _movers(_lines(match, number, number + 1))
    letters.take_back(match.id, number)
    match.apply(log.Undo(line=number))
    for seat, chair in enumerate(setup.chairs):
        if seat in movers or reached & {chair.room, setup.occupant(seat).user}:
            yours = " What you sent since then is discarded." if seat in movers else ""
            text = f"↩ **Correction.** The host undid the last step, so what you were told of it does not count.{yours}"
            match.mail.private(seat, Post(text))
    return Post(f"✅ Undone, in {match.name}.", in_place=True)
