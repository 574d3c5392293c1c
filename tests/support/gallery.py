"""Every kind of picture, gathered from matches that are played at the largest tables."""

from collections import defaultdict
from contextlib import suppress

from bot.catalogue import cog_modules
from bot.kit import Picture, Post, Scene, Table
from bot.kit.table import Sitter
from bot.matches.replays import Finished
from engines.core import Refusal, Seat
from engines.core.registry import module_beside
from engines.core.running import log
from engines.core.running.record import Record
from engines.core.running.reviews import moments
from engines.core.running.selfplay import new_record, play_out
from tests.support.panels import everything_shown

PLAIN = (
    *("Ann", "민수", "Bob", "Priya", "Tomás", "Yuki", "Omar", "Greta"),
    *("지은", "Kofi", "Lena", "Marco", "Noor", "Oscar", "Quinn", "Rosa"),
)
HARD = (
    *("The Right Honourable Wigglesmith", "가나다라마바사아자차카타파하" * 2, "🐎" * 16, "W" * 32, "محمد"),
    *("Ångström-Ōtsuka, Élodie (gjpqy)", "Sam", "Sam", "🔥 blaze 🔥", "i", "Достоевский Фёдор Михайлович"),
    *(f"Player number {number} of the long table" for number in range(5)),
)


def kinds(base=Picture):
    """The subclasses of `Picture` in Dealer's own cogs."""
    for name in ("panel", "review", "replay"):
        list(cog_modules(name))
    below = [kind for child in base.__subclasses__() for kind in (child, *kinds(child))]
    return [kind for kind in below if kind.__module__.startswith("cogs.")]


def title(kind):
    return f"{kind.__module__.split('.')[1]}.{kind.__name__}"


def _screens(panel, played, table):
    """What one seat's screens show when they are opened with no text, at about twenty moments."""
    first, *rest = played.lines
    record = Record(panel.game, played.referee.seed, first.input, first.stamp)
    for line in rest:
        record.apply(line.input, line.stamp)
        for screen in panel.screens.values() if line.number % (len(rest) // 20 + 1) == 0 else ():
            # Some screens are only ever opened with a button's argument.
            with suppress(Refusal, ValueError, LookupError):
                yield screen.show(Scene(record.referee.view(0), table, 0), "")


def _previews(panel, played):
    """Generated content stands in for an upload. Scamming Horse Race's has the part that can be uploaded inside it."""
    for line in played.lines if panel.game.info.upload else ():
        if isinstance(line.input, log.Supply):
            content = panel.game.contents.load(line.input.content)
            yield panel.preview(getattr(content, "race", content), line.input.number)


def _looking_back(panel, played, table):
    with suppress(Refusal):
        yield from Finished(panel, played.referee.seed, played.lines, table).review_pages()
    if replay := module_beside(panel, "replay"):
        for moment in moments(panel.game, played.referee.seed, played.lines):
            yield from (post for told in moment.events for post in replay.animate(told.event, table) or ())


def largest_match(panel):
    """With as many seats as each role takes."""
    info = panel.game.info
    first = new_record(panel.game, "gallery", info.roles[0].most).lines[0]
    seats = list(first.input.seats)
    for role in info.roles[1:]:
        while sum(seat.role == role.name for seat in seats) < role.most:
            seats.append(Seat(number=len(seats), role=role.name))
    purses = first.input.purses and (*first.input.purses, *[0] * (len(seats) - len(first.input.seats)))
    return play_out(Record(panel.game, "gallery", first.input.but(seats=tuple(seats), purses=purses), first.stamp))


def seated(names, played):
    seats = range(len(played.lines[0].input.seats))
    return Table([Sitter(100 + seat, names[seat % len(names)], f"user{seat}") for seat in seats])


def gathered(panel, played, names):
    """The distinct pictures of each kind, in the order that they were first shown."""
    table = seated(names, played)
    posts = (
        *_previews(panel, played),
        *everything_shown(panel, played, table),
        *_screens(panel, played, table),
        *_looking_back(panel, played, table),
    )
    found = defaultdict(dict)
    for picture in (picture for post in posts if isinstance(post, Post) for picture in post.pictures):
        found[type(picture)].setdefault(picture.model_dump_json(), picture)
    return {kind: list(pictures.values()) for kind, pictures in found.items()}
