"""Every kind of picture, gathered from matches that are played at the largest tables."""

from collections import defaultdict
from contextlib import suppress

from bot.catalogue import cog_modules
from bot.kit import Picture, Post, Scene
from bot.replays import Finished
from engines.core import Refusal, log
from engines.core.players import module_beside
from engines.core.record import Record
from engines.core.reviews import moments
from engines.core.selfplay import new_record, play_out
from tests.support.panels import everything_shown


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
    return play_out(new_record(panel.game, "gallery", panel.game.info.roles[0].most))


def gathered(panel, played, table):
    """The distinct pictures of each kind, in the order that they were first shown."""
    posts = (
        *_previews(panel, played),
        *everything_shown(panel, played),
        *_screens(panel, played, table),
        *_looking_back(panel, played, table),
    )
    found = defaultdict(dict)
    for picture in (picture for post in posts if isinstance(post, Post) for picture in post.pictures):
        found[type(picture)].setdefault(picture.model_dump_json(), picture)
    return {kind: list(pictures.values()) for kind, pictures in found.items()}
