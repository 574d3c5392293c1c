from collections.abc import Sequence

from engines import core
from engines.core.ranking import by_score


class Rules(core.Options):
    fixed = frozenset({"round_time"})
    round_time: core.Duration = 120


class Match(core.State):
    seats: tuple[int, ...]
    seconds: int
    picks: core.Sealed[int] = core.Sealed[int]()
    resigned: tuple[int, ...] = ()
    outcome: core.Outcome | None = None


class Pick(core.Action):
    number: int


class Shown(core.Event):
    reveals = True
    picks: dict[int, int]
    winners: tuple[int, ...]


class View(core.Fact):
    mine: int | None


class LowestUnique(core.Game[Rules, Match, Pick, View]):
    info = core.GameInfo(
        id="lowest-unique",
        title="Lowest Unique",
        summary="Pick the lowest number that nobody else picks.",
        kind="main",
        designers="folklore",
        roles=(core.Role(name="player", least=3, most=16),),
    )
    options_type, state_type, action_type, event_type = Rules, Match, Pick, Shown

    def deal(self, options: Rules, seats: Sequence[core.Seat], turn: core.Turn[Rules]) -> Match:
        return Match(seats=tuple(seat.number for seat in seats), seconds=options.round_time)

    def parse(self, text: str, view: View) -> Pick:
        if text not in map(str, range(1, 21)):
            raise core.Unreadable("Pick a whole number from 1 to 20.")
        return Pick(number=int(text))

    def play(self, state: Match, seat: int, action: Pick, turn: core.Turn[Rules]) -> None:
        if seat in state.resigned:
            raise core.Illegal("You have resigned.")
        state.picks.put(seat, action.number, turn.at)

    def deadlines(self, state: Match) -> Sequence[core.Deadline]:
        seats = tuple(seat for seat in state.seats if seat not in state.resigned)
        phase = core.Deadline(phase="The pick", kind="sealed", seconds=state.seconds, seats=seats)
        return [] if state.outcome else [phase.but(waiting=state.picks.missing(seats))]

    def time_up(self, state: Match, phase: str, turn: core.Turn[Rules]) -> None:
        picks = state.picks.open()
        alone = {seat: 21 - number for seat, number in picks.items() if list(picks.values()).count(number) == 1}
        state.outcome = by_score(dict.fromkeys(state.seats, 0) | alone, state.resigned, "the numbers were shown")
        turn.announce(Shown(picks=picks, winners=state.outcome.winners))

    def resign(self, state: Match, seat: int, turn: core.Turn[Rules]) -> None:
        if seat in state.resigned:
            raise core.Illegal("You have already resigned.")
        state.resigned += (seat,)

    def outcome(self, state: Match) -> core.Outcome | None:
        return state.outcome

    def view(self, state: Match, viewer: core.Viewer) -> View:
        return View(mine=state.picks.get(viewer) if isinstance(viewer, int) else None)

    def random_move(self, view: View, garnets: int, dice: core.Dice) -> str | None:
        return None if view.mine else str(dice.between(1, 8))

    def vary_secrets(self, state: Match, viewer: core.Viewer, dice: core.Dice) -> None:
        state.picks.entries |= {seat: dice.between(1, 20) for seat in state.picks.entries if seat != viewer}


GAME = LowestUnique()
