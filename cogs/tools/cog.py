from collections.abc import Callable

from bot.client import Dealer, DealerCog
from bot.inputs.interactions import Press, Verb
from bot.kit import Post, escape, plural
from bot.matches import lobby, practice, settings, substitution
from bot.matches.match import Match
from cogs.tools import pages
from engines.core.errors import Late
from engines.core.players import Computer
from engines.core.running import log
from engines.core.text.english import listing


def _seat(match: Match, user: str) -> int:
    pages.require_open(match)
    for seat, sitter in enumerate(match.table.sitters):
        if str(sitter.user) == user:
            return seat
    raise Late("They no longer have a seat in this match.")


def set_option(match: Match, text: str) -> str:
    name, _, value = text.partition(" ")
    setting = settings.change(match, name, value)
    return f"`{setting.name}` is {escape(setting.value)}{', from the next round' * match.started}."


def add_computers(match: Match, level: str) -> str:
    """Fills the seats that the match needs, or if it needs none adds one player."""
    computer, players = Computer.named(level), practice.ranked_seats(match)
    added = practice.fill(match, computer, None) or practice.fill(match, computer, players + 1)
    lobby.show(match)
    return f"Added {plural(added, 'computer')}."


def unseat(match: Match, user: str) -> str:
    name = match.table.name(seat := _seat(match, user))
    lobby.unseat(match, seat)
    return f"{name} no longer has a seat."


def stand_in(match: Match, user: str) -> str:
    substitution.substitute(match, seat := _seat(match, user), practice.new_computer(match, Computer()))
    return f"{match.table.name(seat)} has the seat."


def deal_items(match: Match, text: str) -> Post:
    user, _, chosen = text.partition(" ")
    seat = _seat(match, user)
    lobby.require_dealing_items(match)
    held = match.setup.chairs[seat].items = [
        item for item in match.game.info.items if pages.value_of(item) in chosen.split()
    ]
    lobby.show(match)
    return pages.ask_items(match, f"✅ {match.table.name(seat)} holds {listing(held) or 'no items'}.")


def pause(match: Match, _: str) -> str:
    match.apply(log.Pause(reason=""))
    return "The clocks are stopped."


class Tools(DealerCog):
    def __init__(self, bot: Dealer) -> None:
        super().__init__(bot)
        asking = self.responder.showing_by
        self.responder.verbs |= {
            "tools": asking(lambda match, again: pages.tools(match, in_place=bool(again))),
            "option?": asking(pages.ask_option),
            "option": self._doing(set_option),
            "computers": self._doing(add_computers),
            "unseat": self._doing(unseat),
            "stand-in?": asking(lambda match, user: pages.ask_stand_in(match, _seat(match, user))),
            "stand-in": self._doing(stand_in),
            "items?": asking(lambda match, _: pages.ask_items(match)),
            "items": self.responder.changing_by(lambda match, press: deal_items(match, press.text)),
            "pause": self._doing(pause),
        }

    def _doing(self, work: Callable[[Match, str], str]) -> Verb:
        """A verb that does the work, and answers with the page again under a line that says what was done."""

        def done(match: Match, press: Press) -> Post:
            pages.require_open(match)
            return pages.tools(match, f"✅ {work(match, press.text)}")

        return self.responder.changing_by(done)


COG = Tools
