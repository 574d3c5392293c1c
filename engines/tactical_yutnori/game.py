"""Tactical Yutnori as the runtime sees it."""

from collections.abc import Sequence

from engines.core import Deadline, Dice, Game, GameInfo, Illegal, Outcome, Role, Seat, Turn, Viewer, Watcher
from engines.core.options import MINUTE
from engines.core.ranking import duel
from engines.core.seating import by_priority
from engines.tactical_yutnori import turns
from engines.tactical_yutnori.model import (
    STICKS,
    Began,
    ChooseStick,
    Confer,
    Happening,
    Match,
    Note,
    NoteSent,
    Play,
    Rules,
    Runner,
    View,
)
from engines.tactical_yutnori.moves import legal_moves
from engines.tactical_yutnori.notation import format_move, parse_play

KEPT_NOTES = 4
"""For each team. Older ones are events only."""


def _confer(match: Match, sender: Runner, text: str, turn: Turn[Rules]) -> None:
    if match.runner(sender.teammate).resigned:
        raise Illegal("Your teammate has resigned, so that was not sent.")
    note = Note(sender=sender.seat, to=sender.teammate, text=text)
    ours = [earlier for earlier in match.notes if _may_read(sender.seat, earlier)]
    if len(ours) == KEPT_NOTES:
        match.notes.remove(ours[0])
    match.notes.append(note)
    turn.tell(note.to, note)
    turn.tell(note.sender, NoteSent(note=note))


def _may_read(viewer: Viewer, note: Note) -> bool:
    return viewer in (note.sender, note.to, Watcher.HOST)


class TacticalYutnori(Game[Rules, Match, Play, View]):
    info = GameInfo(
        id="tactical-yutnori",
        title="Tactical Yutnori",
        summary="Race two pieces home with a partner's help. There is no luck: all four choose the sticks in secret.",
        kind="death",
        minutes=30,
        roles=(Role(name="player", least=2, most=2), Role(name="partner", of="player")),
    )
    options_type = Rules
    state_type = Match
    action_type = Play
    event_type = Happening
    parse_needs_view = False

    def deal(self, options: Rules, seats: Sequence[Seat], turn: Turn[Rules]) -> Match:
        partners = {seat.of: seat.number for seat in seats if seat.of is not None}
        a, b = by_priority(seats[candidate] for candidate in partners)
        order = (a, partners[b], b, partners[a])
        teammates = partners | {partner: candidate for candidate, partner in partners.items()}
        turn.announce(Began(order=order))
        runners = [Runner(seat=seat, teammate=teammates[seat], candidate=seat in partners) for seat in order]
        return Match(rules=options, runners=runners)

    def parse(self, text: str, view: View) -> Play:
        return parse_play(text)

    def play(self, state: Match, seat: int, action: Play, turn: Turn[Rules]) -> None:
        if state.runner(seat).resigned:
            raise Illegal("You have resigned, so the dice play for you.")
        if isinstance(action, Confer):
            _confer(state, state.runner(seat), action.text, turn)
        elif isinstance(action, ChooseStick):
            turns.choose_stick(state, seat, action.stick, turn)
        else:
            turns.choose_move(state, seat, action, turn)

    def time_up(self, state: Match, phase: str, turn: Turn[Rules]) -> None:
        (turns.throw_sticks if state.stage == "sticks" else turns.miss_move)(state, turn)

    def resign(self, state: Match, seat: int, turn: Turn[Rules]) -> None:
        turns.resign(state, seat, turn)

    def view(self, state: Match, viewer: Viewer) -> View:
        return View(
            rules=state.rules,
            runners=tuple(state.runners),
            mover=state.mover.seat,
            stage=state.stage,
            throws=state.throws,
            for_capture=state.for_capture,
            hand=tuple(state.hand),
            legal=tuple(legal_moves(state)) if state.stage == "move" else (),
            reserve=state.clock.reserve(state.mover.seat, state.rules),
            last_throw=state.last_throw,
            last_move=state.last_move,
            result=state.result,
            me=state.runner(viewer) if isinstance(viewer, int) else None,
            sticks={seat: stick for seat, stick in state.sticks.entries.items() if viewer in (seat, Watcher.HOST)},
            notes=tuple(note for note in state.notes if _may_read(viewer, note)),
        )

    def deadlines(self, state: Match) -> Sequence[Deadline]:
        rules = state.rules
        match state.stage:
            case "sticks":
                seconds = rules.paced(rules.stick_time, live=2 * MINUTE)
                return [state.sticks.deadline(f"Throw {state.throws + 1}", turns.choosing(state), seconds, brisk=True)]
            case "move":
                return [state.clock.deadline(f"Move {state.moves + 1}", state.mover.seat, rules)]
        return []

    def outcome(self, state: Match) -> Outcome | None:
        return duel(result.winner, result.loser, result.reason) if (result := state.result) else None

    def random_move(self, view: View, garnets: int, dice: Dice) -> str | None:
        me = view.me
        if me is None or me.resigned:
            return None
        if view.stage == "move":
            return format_move(dice.choice(view.legal)) if me.seat == view.mover else None
        if me.seat in view.sticks:
            return None
        stick = dice.choice(STICKS)
        heard = any(runner.seat == me.teammate and not runner.resigned for runner in view.runners)
        return f"team go {stick}" if heard and dice.chance(1, 40) else stick

    def vary_secrets(self, state: Match, viewer: Viewer, dice: Dice) -> None:
        for seat in sorted(state.sticks.entries.keys() - {viewer}):
            state.sticks.entries[seat] = dice.choice(STICKS)
        made_up = (Note(sender=runner.seat, to=runner.teammate, text=dice.choice(STICKS)) for runner in state.runners)
        state.notes = [note for note in state.notes if _may_read(viewer, note)]
        state.notes += [note for note in made_up if not _may_read(viewer, note)]


GAME = TacticalYutnori()
