"""`/match replay` and `/match review`."""

from dataclasses import replace
from functools import partial

from cachetools import LRUCache

from bot.base.workers import aside
from bot.inputs.interactions import Press, Responder
from bot.kit import Post
from bot.matches.match import Match
from bot.matches.replays import Finished
from bot.matches.rights import require_not_competing
from engines.core import Illegal


def _finished(match: Match) -> Finished:
    if match.row.open or not match.started:
        raise Illegal(f"That shows every secret, so it waits until {match.name} has been played and has ended.")
    return Finished(match.panel, match.row.seed, match.store.history.lines(match.id), match.table)


def _reviewable(match: Match) -> Finished:
    finished = _finished(match)
    require_not_competing(match.store, match.sender.user, match.row.game)
    return finished


class LookingBack:
    def __init__(self, responder: Responder) -> None:
        self._look = partial(responder.service.look, long=True)
        self._reviews: LRUCache[tuple[object, ...], list[Post]] = LRUCache(8)
        """A review takes seconds to make, and is read page by page."""

    async def replay(self, press: Press) -> Post:
        finished = await self._look(press.match, press.caller, _finished)
        return _shown(await aside(finished.replay_page, int(press.text or 0)), press)

    async def review(self, press: Press) -> Post:
        finished = await self._look(press.match, press.caller, _reviewable)
        key = (finished.lines[-1].hash, *finished.table.sitters)
        pages = self._reviews[key] = self._reviews.get(key) or await aside(finished.review_pages)
        return _shown(pages[min(int(press.text or 0), len(pages) - 1)], press)


def _shown(page: Post, press: Press) -> Post:
    return replace(page, in_place=bool(press.text)).bound(press.match, 0)
