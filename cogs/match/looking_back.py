"""`/match replay` and `/match review`."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from cachetools import LRUCache

from bot.base.limits import WINDOW, Allowance, Limits
from bot.base.shares import Once
from bot.base.workers import aside, require_room_aside
from bot.inputs.interactions import Press, Responder
from bot.kit import Post
from bot.matches.match import Match
from bot.matches.replays import Finished, StoredLines
from bot.matches.rights import require_not_competing
from engines.core import Illegal

Edition = tuple[object, ...]
"""All that a finished match's pages depend on."""


def _edition(match: Match) -> Edition:
    if match.row.open or not match.started:
        raise Illegal(f"That shows every secret, so it waits until {match.name} has been played and has ended.")
    return match.referee.position.hash, *match.table.sitters


def _reviewable(match: Match) -> Edition:
    edition = _edition(match)
    require_not_competing(match.store, match.sender.user, match.row.game)
    return edition


def _finished(match: Match) -> Finished:
    # An undo may have reopened it since it was asked for.
    _edition(match)
    return Finished(match.panel, match.row.seed, StoredLines(match.store.history.stored(match.id)), match.table)


class LookingBack:
    def __init__(self, responder: Responder, limits: Limits) -> None:
        self._look = responder.service.look
        self._turned = Allowance(limits.paced(8), WINDOW)
        """A page may have an animation, which is drawn and sent afresh each time."""
        self._made: LRUCache[Edition, list[Post]] = LRUCache(16)
        """Pages take seconds to make and are read one by one, so they are kept."""
        self._making: Once[list[Post]] = Once()
        self.replay = partial(self._page, _edition, Finished.replay_pages)
        self.review = partial(self._page, _reviewable, Finished.review_pages)

    async def _page(
        self, admit: Callable[[Match], Edition], write: Callable[[Finished], list[Post]], press: Press
    ) -> Post:
        async def make() -> list[Post]:
            require_room_aside()
            pages = self._made[key] = await aside(
                write, await self._look(press.match, press.caller, _finished, long=True)
            )
            return pages

        if self._turned.exceeded(press.caller.user, press.caller.at):
            raise Illegal(f"That is more than {self._turned.most} pages in {WINDOW} seconds. Wait a moment.")
        key = (write, *await self._look(press.match, press.caller, admit))
        pages = self._made[key] if key in self._made else await self._making.run(key, make)
        if not pages:
            raise Illegal("This match has no review. `/match replay` shows all that happened in it.")
        page = pages[min(int(press.text or 0), len(pages) - 1)]
        return replace(page, in_place=bool(press.text)).bound(press.match, 0)
