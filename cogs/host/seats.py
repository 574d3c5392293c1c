"""A host's hand on the seats: moves on somebody's behalf, figures and secrets."""

from bot.kit import Post, escape
from bot.kit.table import Sitter
from bot.matches import lobby, playing, typed_moves
from bot.matches.match import Match
from engines.core import Illegal, Watcher
from engines.core.names import pick
from engines.core.running import log
from engines.core.running.referee import GARNETS


def submit_for(match: Match, who: Sitter, text: str) -> str:
    match.rights.require_referee("submit for another seat")
    seat = match.seat_of(who)
    with playing.naming_causes(match):
        match.apply(typed_moves.read(match, text, seat, None, by_host=True))
    return "" if match.mail.answered else "✅ Accepted."


def figures(match: Match) -> list[str]:
    info = match.game.info
    return [*info.figures, *[GARNETS] * info.uses_garnets, *info.items]


def adjust(match: Match, who: Sitter, figure: str, amount: int, reason: str) -> str:
    match.rights.require_host()
    seat, figure = match.seat_of(who), pick(figure, {name: [name] for name in figures(match)}, "figure")
    if not amount:
        raise Illegal("The amount is added to the figure, so 0 changes nothing. A negative amount takes away.")
    if figure in match.game.info.items:
        lobby.require_dealing_items(match)
        chair = match.setup.chairs[seat]
        chair.items = [item for item in chair.items if item != figure] + [figure] * (amount > 0)
        lobby.show(match)
        return f"✅ {match.table.name(seat)} {'holds' if amount > 0 else 'does not hold'} {figure}."
    if match.row.status == "lobby" and figure == GARNETS:
        if match.parent.shares_purse:
            raise Illegal("These are the season's garnets: use `/garnets adjust`, or at sign-up `/season add`.")
        match.setup.chairs[seat].garnets = lobby.read_garnets(str(max(0, lobby.purse(match, seat) + amount)))
        match.mail.public(
            Post(f"{match.table.name(seat)}'s purse will be {lobby.purse(match, seat)}: {escape(reason)}")
        )
    else:
        match.apply(log.Adjust(seat=seat, figure=figure, amount=amount, reason=reason))
    return "✅ Adjusted. No figure goes below 0."


def view(match: Match, who: Sitter | None) -> Post:
    match.rights.require_referee("see the host's view")
    seat = match.seat_of(who) if who else None
    match.apply(log.Look(at="the match" if seat is None else f"seat {seat}"))
    if seat is None:
        return playing.status(match, Watcher.HOST)
    post = playing.status(match, seat)
    return Post(f"-# What {match.table.name(seat)} sees\n{post.text}", post.pictures, quote=post.quote)


def amend(match: Match, option: str | None, value: str | None, ruling: str | None) -> str:
    match.rights.require_host()
    if (option is None) != (value is None) or not (option or ruling):
        raise Illegal("Give an `option` with its `value`, or a `ruling` in words.")
    if match.row.status == "lobby":
        raise Illegal("The match has not started. Use `/match options`.")
    if option and value:
        match.apply(log.Amend(option=match.options.find(option), value=value))
    if ruling:
        match.apply(log.Ruling(text=ruling))
    return "✅ Announced. `/rules` shows it from now on."
