"""A small game for testing the runtime's short clocks: a secret is flashed, then two players count in turn."""

from typing import ClassVar

from pydantic import Field

from bot.kit import Button, Panel, Post
from engines.core import (
    Action,
    Deadline,
    Duration,
    Event,
    Fact,
    Game,
    GameInfo,
    Illegal,
    Options,
    Outcome,
    Role,
    State,
    Unreadable,
)


class Rules(Options):
    turn_time: Duration = Field(20, description="a turn")
    flash: bool = Field(False, description="begin with a 5-second showing")


class Count(State):
    seconds: int
    flashing: bool
    secrets: list[int]
    mover: int = 0
    turn: int = 1
    total: int = 0
    loser: int | None = None


class Say(Action):
    number: int


class Said(Event):
    seat: int
    total: int
    used: float


class Lost(Event):
    reveals: ClassVar[bool] = True
    seat: int


class View(Fact):
    total: int
    mine: bool
    secret: int | None


class Duel(Game):
    """Saying 2 keeps the turn, 13 is a bug in the rules, and whoever brings the total to 21 wins."""

    info = GameInfo(
        id="duel", title="Duel", summary="Count to 21.", kind="death", roles=(Role(name="player", least=2, most=2),)
    )
    options_type = Rules
    state_type = Count
    action_type = Say
    event_type = Said | Lost

    def deal(self, options, seats, turn):
        return Count(
            seconds=options.turn_time, flashing=options.flash, secrets=turn.dice("secrets").sample(range(99), 2)
        )

    def parse(self, text, view):
        if text not in ("1", "2", "13"):
            raise Unreadable("Say 1 or 2.")
        return Say(number=int(text))

    def play(self, state, seat, action, turn):
        if seat != state.mover or state.flashing:
            raise Illegal("It is not your turn.")
        if action.number == 13:
            raise ZeroDivisionError
        state.total, state.turn = state.total + action.number, state.turn + 1
        turn.announce(Said(seat=seat, total=state.total, used=turn.used))
        if state.total >= 21:
            self.resign(state, 1 - seat, turn)
        elif action.number == 1:
            state.mover = 1 - seat

    def time_up(self, state, phase, turn):
        if state.flashing:
            state.flashing = False
        else:
            self.resign(state, state.mover, turn)

    def resign(self, state, seat, turn):
        state.loser = seat
        turn.announce(Lost(seat=seat))

    def view(self, state, viewer):
        secret = state.secrets[viewer] if isinstance(viewer, int) else None
        return View(total=state.total, mine=viewer == state.mover and not state.flashing, secret=secret)

    def deadlines(self, state):
        if state.loser is not None:
            return []
        if state.flashing:
            return [Deadline(phase="Showing", kind="break", seconds=5)]
        return [Deadline(phase=f"Turn {state.turn}", kind="turn", seconds=state.seconds, seats=(state.mover,))]

    def outcome(self, state):
        if state.loser is None:
            return None
        winner, loser = (1 - state.loser,), (state.loser,)
        return Outcome(ranking=(winner, loser), winners=winner, losers=loser, reason="the count ended")

    def random_move(self, view, garnets, dice):
        return dice.choice("12") if view.mine else None

    def vary_secrets(self, state, viewer, dice):
        state.secrets = [secret if seat == viewer else dice.below(99) for seat, secret in enumerate(state.secrets)]


class DuelPanel(Panel):
    game = Duel()
    rules = "Count to 21."

    def announce(self, event, table):
        if isinstance(event, Lost):
            return Post(f"{table.name(event.seat)} loses.")
        return Post(f"{table.name(event.seat)} makes it {event.total} after {event.used:g} s.")

    def prompt(self, scene, deadline):
        if deadline.kind == "break":
            return Post("Remember this.", fleeting=True)
        return Post(
            f"{deadline.phase}: the total is {scene.view.total}.",
            rows=[[Button.move("One", "1"), Button.move("Two", "2")]],
        )

    def status(self, scene):
        return Post(f"The total is {scene.view.total}.")


PANEL = DuelPanel()
