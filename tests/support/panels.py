"""The checks that every game's panel must pass: all that it can show fits Discord, and can be stored and drawn."""

from bot.delivery import wire
from bot.kit import Menu, Scene, Table
from bot.kit.table import Sitter
from bot.kit.words import length
from bot.matches.letter import Letter
from engines.core import Watcher
from engines.core.running.record import Record

AWKWARD = ["`@everyone` **x**", "민수", "Sam", "Sam", "W" * 32, "🐎" * 16, "محمد"]


def awkward_table(seats):
    return Table([Sitter(100 + seat, AWKWARD[seat % len(AWKWARD)], f"user{seat}") for seat in range(seats)])


def everything_shown(panel, played, table=None):
    """Every post that a match gives rise to, for every reader."""
    first = played.lines[0]
    record = Record(panel.game, played.referee.seed, first.input, first.stamp)
    table = table or awkward_table(len(first.input.seats))
    viewers = [Watcher.SPECTATOR, Watcher.HOST, *range(len(table.sitters))]

    def scene(viewer):
        return Scene(record.referee.view(viewer), table, viewer, record.garnets().get(viewer, 0))

    def prompts(clocks):
        for deadline in (clock.deadline for clock in clocks if clock.deadline.kind != "window"):
            if not deadline.private:
                yield panel.prompt(scene(Watcher.SPECTATOR), deadline)
            yield from (panel.private_prompt(scene(seat), deadline) for seat in deadline.seats)

    yield from prompts(record.referee.clocks.open)
    yield from (panel.announce(panel.game.events.load(logged.event), table) for logged in first.events)
    for line in played.lines[1:]:
        result = record.apply(line.input, line.stamp)
        yield from (panel.announce(told.event, table) for told in result.events)
        yield from prompts(result.prompts)
        yield panel.status(scene(viewers[line.number % len(viewers)]))
    yield from (panel.status(scene(viewer)) for viewer in viewers)


def check_post(panel, post):
    assert "`@everyone`" not in post.text, "a name is not escaped"
    assert len(post.rows) <= 5 and len(post.pictures) <= 10
    for row in post.bound(999_999, 99_999).rows:
        for control in [row] if isinstance(row, Menu) else row:
            wire.custom_id(control, 24)
            assert not control.verb.startswith(".") or control.verb[1:] in panel.screens
        if isinstance(row, Menu):
            values = [choice.value for choice in row.choices]
            assert 1 <= row.most <= len(values) == len(set(values)) <= 25
            assert all(0 < len(value) <= 100 for value in values)
        else:
            assert len(row) <= 5
    for message in post.messages():
        assert length(message.text) <= 1900
        stored = Letter.model_validate_json(Letter.of(message, panel).model_dump_json())
        assert list(stored.post(panel).pictures) == list(message.pictures)
    assert all(picture.alt for picture in post.pictures)
