"""What each person was told in a match, as plain text."""

import re
from collections.abc import Iterator, Sequence

from bot.kit.panel import AnyPanel, Scene
from bot.kit.post import Post
from bot.kit.table import Table
from engines.core import Watcher
from engines.core.nouns import Audience, Told
from engines.core.options import format_duration
from engines.core.running.clocks import Clock
from engines.core.running.record import Record


def plain_text(post: Post) -> str:
    words = re.sub(r"\\(.)|\*\*|^(?:#+|-#) ", lambda found: found[1] or "", post.text, flags=re.MULTILINE)
    return "\n".join(filter(None, [words, post.quote, *(f"[{picture.alt}]" for picture in post.pictures)]))


def step_posts(
    panel: AnyPanel, record: Record, table: Table, events: Sequence[Told], prompts: Sequence[Clock]
) -> Iterator[tuple[Audience, Post]]:
    """What the step that was last applied says, and to whom."""
    yield from ((told.to, post) for told in events if (post := panel.announce(told.event, table)))
    for deadline in (clock.deadline for clock in prompts if clock.deadline.kind != "window"):
        if not deadline.private:
            scene = Scene(record.referee.view(Watcher.SPECTATOR), table, Watcher.SPECTATOR)
            limit = f", for {format_duration(deadline.seconds)}" if deadline.seconds else ""
            asked = f"Open to {table.names(deadline.seats)}{limit}." * bool(deadline.seats)
            yield "everyone", panel.prompt(scene, deadline).with_lines(asked)
        for seat in deadline.seats:
            scene = Scene(record.referee.view(seat), table, seat, record.garnets().get(seat, 0))
            if post := panel.private_prompt(scene, deadline):
                yield (seat,), post


def opening_posts(panel: AnyPanel, record: Record, table: Table) -> Iterator[tuple[Audience, Post]]:
    events = [Told(to=logged.to, event=panel.game.events.load(logged.event)) for logged in record.lines[0].events]
    return step_posts(panel, record, table, events, record.referee.clocks.open)


def all_posts(panel: AnyPanel, played: Record, table: Table) -> Iterator[tuple[Audience, Post]]:
    first = played.lines[0]
    assert first.input.kind == "start"
    record = Record(panel.game, played.referee.seed, first.input, first.stamp)
    yield from opening_posts(panel, record, table)
    for line in played.lines[1:]:
        result = record.apply(line.input, line.stamp)
        yield from step_posts(panel, record, table, result.events, result.prompts)
