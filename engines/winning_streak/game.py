"""Winning Streak as the runtime sees it."""

from collections.abc import Sequence

from engines.core import Deadline, Dice, Game, GameInfo, Outcome, Role, Seat, Turn, Viewer, Watcher
from engines.core.options import MINUTE
from engines.core.seating import by_priority
from engines.winning_streak import bouts
from engines.winning_streak.model import Happening, Make, Match, Rules, View
from engines.winning_streak.throws import THROWS, parse_throw


class WinningStreak(Game[Rules, Match, Make, View]):
    info = GameInfo(
        id="winning-streak",
        title="Winning Streak",
        summary="Play rock-paper-scissors against everyone else, and talk them into giving you the longest streak.",
        kind="death",
        minutes=10,
        roles=(Role(name="candidate", least=2, most=2), Role(name="opponent", least=2, most=14, usual=6)),
    )
    options_type = Rules
    state_type = Match
    action_type = Make
    event_type = Happening
    parse_needs_view = False

    def deal(self, options: Rules, seats: Sequence[Seat], turn: Turn[Rules]) -> Match:
        match = Match(
            rules=options,
            candidates=list(by_priority(seat for seat in seats if seat.role == "candidate")),
            opponents=[seat.number for seat in seats if seat.role == "opponent"],
        )
        bouts.draw_order(match, turn)
        return match

    def parse(self, text: str, view: View) -> Make:
        return Make(throw=parse_throw(text))

    def play(self, state: Match, seat: int, action: Make, turn: Turn[Rules]) -> None:
        bouts.take_throw(state, seat, action.throw, turn)

    def time_up(self, state: Match, phase: str, turn: Turn[Rules]) -> None:
        (bouts.open_throw if state.stage == "talk" else bouts.show_throws)(state, turn)

    def mark(self, state: Match, phase: str, number: int, turn: Turn[Rules]) -> None:
        bouts.lapse(state)

    def resign(self, state: Match, seat: int, turn: Turn[Rules]) -> None:
        bouts.resign(state, seat, turn)

    def view(self, state: Match, viewer: Viewer) -> View:
        return View(
            replay=state.replay,
            runs=tuple(state.runs),
            bout=state.bout,
            allowed=dict(state.allowed),
            throws={seat: throw for seat, throw in state.throws.entries.items() if viewer in (seat, Watcher.HOST)},
            seat=viewer if isinstance(viewer, int) else None,
            outcome=state.outcome,
        )

    def deadlines(self, state: Match) -> Sequence[Deadline]:
        rules, bout, replay = state.rules, state.bout, f" (replay {state.replay})" if state.replay else ""
        if state.stage == "talk":
            seconds = rules.paced(rules.talk_time, live=5 * MINUTE)
            return [Deadline(phase=f"Time to talk{replay}", kind="break", seconds=seconds)]
        if bout is None:
            return []
        return [
            Deadline(
                phase=f"Bout {bout.number}{f', throw {bout.draws + 1}' if bout.draws else ''}{replay}",
                kind="sealed",
                brisk=True,
                seconds=state.limits[-1],
                # With `hold`, a missing throw is the host's to deal with.
                marks=() if rules.hold else tuple(state.limits[:-1]),
                seats=tuple(state.allowed),
                waiting=state.throws.missing(state.allowed),
            )
        ]

    def outcome(self, state: Match) -> Outcome | None:
        return state.outcome

    def random_move(self, view: View, garnets: int, dice: Dice) -> str | None:
        return dice.choice(THROWS) if view.seat in view.allowed and view.seat not in view.throws else None

    def vary_secrets(self, state: Match, viewer: Viewer, dice: Dice) -> None:
        for seat in state.throws.entries:
            if viewer not in (seat, Watcher.HOST):
                state.throws.entries[seat] = dice.choice(THROWS)


GAME = WinningStreak()
