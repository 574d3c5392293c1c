"""Turns pictures into files, in a process of its own.

Pillow gives up the interpreter at every stroke, so in a thread of a busy bot a board took several times as long, and
slowed every press meanwhile.
"""

from cachetools import LRUCache

from bot.base.shares import Once
from bot.base.workers import Pool, aside
from bot.kit.film import Film
from bot.kit.post import Picture

WORKERS = Pool(1, seconds=30, urgent=True)
_recent: LRUCache[tuple[type[Picture], str], tuple[str, bytes]] = LRUCache(4 * 2**20, lambda file: len(file[1]))
"""One board often goes to a table, its spectators and each of its seats."""
_in_hand: Once[tuple[str, bytes]] = Once()


async def drawn(picture: Picture) -> tuple[str, bytes]:
    """Draws a picture, as an extension and contents. A film takes as long as twenty boards, so it is drawn aside."""
    if isinstance(picture, Film):
        return await aside(picture.file)
    key = (type(picture), picture.model_dump_json())
    file = _recent[key] = _recent.get(key) or await _in_hand.run(key, lambda: WORKERS.run(Picture.file_from, *key))
    return file
