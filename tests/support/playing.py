"""A match with no bot, in which the test says what happens and when."""

from engines.core import Watcher
from engines.core.running import log
from engines.core.running.selfplay import new_record


class Played:
    def __init__(self, game, players=None, **options):
        self.record, self.now = new_record(game, "played", players, game.options_type(**options)), 0

    @property
    def referee(self):
        return self.record.referee

    @property
    def clock(self):
        return self.referee.clocks.open[0]

    def view(self, viewer=Watcher.HOST):
        return self.referee.view(viewer)

    def apply(self, input, *, after=0):
        """`after` is in seconds."""
        self.now += round(after * 1000)
        return self.record.apply(input, log.Stamp(at=self.now, handled=self.now))

    def send(self, seat, text):
        """What the seat is told. The move is a host's for it, so no prompt need be shown first."""
        events = self.apply(self.referee.read(text, seat, by_host=True)).events
        return [told.event for told in events if told.reaches(seat)]

    def supply(self, number, content):
        return self.apply(log.Supply(number=number, content=self.referee.game.contents.dump(content), uploaded=True))

    def close(self):
        return self.apply(log.Close(phase=self.clock.id))
