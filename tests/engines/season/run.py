from engines.core import Outcome, Watcher
from engines.core.fixtures import Amended, MatchResult
from engines.core.running import log
from engines.core.running.record import Record
from engines.core.running.selfplay import inputs
from engines.core.seating import usual_table
from engines.season.game import GAME
from engines.season.options import Rules


class Run:
    """A season whose seats have priority in order, and whose results the test gives."""

    def __init__(self, players, seed="seed", **options):
        options = Rules(**options).model_dump(mode="json")
        seats, self.now = tuple(usual_table(GAME.info, players)), 0
        start = log.Start(game="season", rules_version=1, options=options, seats=seats, priority=tuple(range(players)))
        self.record = Record(GAME, seed, start, log.Stamp(at=0, handled=0))
        self.apply(next(inputs(self.record))[0])

    @property
    def view(self):
        return self.record.referee.view(Watcher.HOST)

    def apply(self, input):
        self.now += 1
        self.record.apply(input, log.Stamp(at=self.now, handled=self.now))

    def result(self, *ranking, **more):
        places = tuple(place if isinstance(place, tuple) else (place,) for place in ranking)
        outcome = Outcome(
            ranking=places, winners=places[0] if places[1:] else (), losers=places[-1], reason="x", **more
        )
        content = GAME.contents.dump(MatchResult(fixture=self.view.fixture, outcome=outcome))
        self.apply(log.Supply(number=0, content=content))

    def says(self, seat, text):
        self.apply(self.record.referee.read(text, seat, by_host=True))

    def host(self, step):
        self.apply(log.Play(seat=None, action=GAME.actions.dump(step), by_host=True))

    def hears(self, news):
        self.apply(log.Supply(number=0, content=GAME.contents.dump(news)))

    def amend(self, option, value):
        self.apply(log.Amend(option=option, value=value))
        self.hears(Amended())

    def undo(self):
        self.apply(log.Undo(line=self.record.last_step()[0]))

    @property
    def events(self):
        """Those of the last line."""
        return [GAME.events.load(logged.event) for logged in self.record.lines[-1].events]

    def time_up(self):
        self.apply(log.Close(phase=self.record.referee.clocks.open[0].id))

    @property
    def asks(self):
        return self.view.choice.kind, self.view.choice.choosers, self.view.choice.options
