"""Turns pictures into files, in a process of its own.

Pillow gives up the interpreter at every stroke, so in a thread of a busy bot a board took several times as long, and
slowed every press meanwhile.
"""

from bot.base.workers import Pool, aside
from bot.kit.film import Film
from bot.kit.post import Picture

WORKERS = Pool(1, seconds=30, urgent=True)
KEPT = 32
"""One board often goes to a table, its spectators and each of its seats."""
_recent: dict[tuple[type[Picture], str], tuple[str, bytes]] = {}


async def drawn(picture: Picture) -> tuple[str, bytes]:
    """Draws a picture, as an extension and contents. A film takes as long as twenty boards, so it is drawn aside."""
    if isinstance(picture, Film):
        return await aside(picture.file)
    key = (type(picture), picture.model_dump_json())
    file = _recent.pop(key) if key in _recent else await WORKERS.run(picture.file)
    _recent[key] = file
    if len(_recent) > KEPT:
        del _recent[next(iter(_recent))]
    return file
