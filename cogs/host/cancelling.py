"""Ending a match with no result. Its hosts can, and so can the server's managers."""

from bot.kit import QUOTED, Button, Post, listing
from bot.matches import lobby
from bot.matches.match import Match
from engines.core import Illegal
from engines.core.running.past import recoverable


def _admit(match: Match) -> None:
    if not match.sender.manages:
        match.rights.require_host()
    if not match.row.open:
        raise Illegal("This match is over.")


def _refunds(match: Match) -> str:
    if not match.started or not match.game.info.uses_garnets or match.game.info.is_parent:
        return ""
    if not match.rights.is_host or match.rights.has_stake(match.sender.user):
        return "Garnets are refunded. Any that were gained here and passed on cannot be taken back, and are not."
    paid, back, name = match.past.paid_since(1), recoverable(match.past), match.table.name
    stays = {seat: paid[seat] - back.get(seat, 0) for seat in sorted(paid) if paid[seat] != back.get(seat, 0)}
    gone = listing(f"{amount:,} from {name(seat)}" for seat, amount in stays.items() if amount > 0)
    lost = listing(f"{-amount:,} to {name(seat)}" for seat, amount in stays.items() if amount < 0)
    if not stays:
        return "Every garnet spent or gained in it goes back."
    return f"⚠ Garnets have been passed on, so Dealer cannot take back {gone}{lost and f', or refund {lost}'}."


def ask(match: Match, reason: str) -> Post:
    _admit(match)
    button = Button.command("Cancel the match", "cancel", QUOTED if reason else "", "danger")
    text = f"Cancel {match.name}? It ends with no result, and this cannot be undone."
    return Post(text, rows=[[button]], quote=reason).with_lines(_refunds(match)).bound(match.id, 0)


def cancel(match: Match, reason: str) -> Post:
    _admit(match)
    lobby.cancel(match, reason)
    return Post(f"{match.name.capitalize()} is cancelled.", in_place=True)
