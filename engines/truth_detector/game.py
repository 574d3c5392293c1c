"""Truth Detector as the runtime sees it."""

from collections.abc import Sequence

from engines.core import Deadline, Dice, Game, GameInfo, Illegal, Outcome, Role, Seat, Turn, Viewer, Watcher
from engines.core.options import MINUTE
from engines.core.parts.items import ItemMove, Items
from engines.core.seating import by_priority
from engines.truth_detector import asking, grammar, judge, random_moves, turns
from engines.truth_detector.model import (
    EXEMPTION,
    ITEMS,
    SEATS,
    STARTING_PLAYER,
    Answer,
    Ask,
    Confirm,
    Drafted,
    Guess,
    Happening,
    Match,
    Move,
    Question,
    Rule,
    Rules,
    SetPassword,
    View,
)
from engines.truth_detector.notation import parse_move


class TruthDetector(Game[Rules, Match, Move, View]):
    info = GameInfo(
        id="truth-detector",
        title="Truth Detector",
        summary="Work out your opponent's four-digit password from answers that must all be lies.",
        kind="final",
        minutes=20,
        roles=(Role(name="player", least=2, most=2),),
        items=ITEMS,
        rules_version=2,
    )
    options_type = Rules
    state_type = Match
    action_type = Move
    event_type = Happening

    def deal(self, options: Rules, seats: Sequence[Seat], turn: Turn[Rules]) -> Match:
        items = Items.dealt(seats, ITEMS)
        return Match(
            rules=options,
            priority=by_priority(seats),
            refereed=turn.refereed,
            items=items,
            stage="items" if items.step else "passwords",
        )

    def warm_up(self) -> None:
        grammar.parse_question("is the sum prime?")
        judge.warm_up()

    def parse(self, text: str, view: View) -> Move:
        return parse_move(text, view)

    def play(self, state: Match, seat: int, action: Move, turn: Turn[Rules]) -> None:
        match action:
            case SetPassword():
                turns.set_password(state, seat, action.password, turn)
            case Guess():
                turns.guess(state, seat, action.password, turn)
            case Ask():
                asking.draft(state, seat, action, turn)
            case Confirm():
                asking.confirm(state, seat, action.draft, turn)
            case Answer():
                asking.answer(state, seat, action.text, turn)
            case Rule():
                raise Illegal("Only a host who holds no seat can rule on an answer.")
            case ItemMove() if state.items.step:
                state.items.choose(seat, action, turn)
            case ItemMove() if state.stage == "exemption" and action.item == EXEMPTION:
                asking.decide_exemption(state, seat, action.use, turn)
            case ItemMove():
                turns.use_item(state, seat, action, turn)

    def rule(self, state: Match, action: Move, turn: Turn[Rules]) -> None:
        if not isinstance(action, Rule):
            raise Illegal("A host's only move is a ruling. To move for a player, use `/host submit-for`.")
        asking.rule(state, action.verdict, turn)

    def time_up(self, state: Match, phase: str, turn: Turn[Rules]) -> None:
        match state.stage:
            case "items":
                state.items.close(turn)
                state.stage = "passwords"
            case "passwords":
                turns.lock_passwords(state, turn)
            case "start":
                turns.begin(state, state.items.close(turn), turn)
            case "turn":
                turns.time_out(state, turn)
            case "answer":
                asking.settle(state, "evasive", turn)
            case "ruling":
                asking.take_back(state, turn, ruled=False)
            case "exemption":
                asking.penalise(state, turn)

    def resign(self, state: Match, seat: int, turn: Turn[Rules]) -> None:
        turns.finish(state, 1 - seat, "the opponent resigned", turn)

    def view(self, state: Match, viewer: Viewer) -> View:
        known = [seat for seat in SEATS if viewer in (seat, Watcher.HOST) or state.outcome]
        noted = [1 - seat for seat in known] if state.rules.notebook else []
        draft = state.draft if state.mover in known else None
        return View(
            rules=state.rules,
            refereed=state.refereed,
            stage=state.stage,
            seat=viewer if isinstance(viewer, int) else None,
            passwords={seat: password for seat in known if (password := state.passwords.get(seat))},
            absent=tuple(tuple(sorted(digits)) for digits in state.absent),
            possible={seat: turns.still_possible(state, seat) for seat in noted},
            turn=state.turn,
            mover=state.mover,
            extra_turns=state.extra_turns,
            draft=Drafted(number=state.drafts[state.mover], question=draft) if draft else None,
            exchange=state.exchange,
            log=tuple(state.log),
            items=state.items.view(viewer),
            outcome=state.outcome,
        )

    def deadlines(self, state: Match) -> Sequence[Deadline]:
        rules, answerer = state.rules, (1 - state.mover,)
        turn = f"Turn {state.turn}" + (f" (question {state.tries + 1})" if state.tries else "")
        item_time = rules.paced(rules.item_time, live=MINUTE)
        match state.stage:
            case "items" | "start":
                return state.items.deadlines("Items" if state.stage == "items" else STARTING_PLAYER, item_time)
            case "passwords":
                seconds = rules.paced(rules.password_time, live=2 * MINUTE)
                return [state.passwords.deadline("Passwords", SEATS, seconds, brisk=True)]
            case "turn":
                return [state.clock.deadline(turn, state.mover, rules)]
            case "answer" | "exemption":
                seconds = rules.paced(rules.answer_time, live=2 * MINUTE) if state.stage == "answer" else item_time
                phase = f"{turn}, {state.stage}"
                return [Deadline(phase=phase, kind="turn", seconds=seconds, seats=answerer, waiting=answerer)]
            case "ruling":
                return [Deadline(phase=f"{turn}, ruling", kind="break", seconds=rules.ruling_time)]
        return []

    def outcome(self, state: Match) -> Outcome | None:
        return state.outcome

    def random_move(self, view: View, garnets: int, dice: Dice) -> str | None:
        return random_moves.random_move(view, dice)

    def vary_secrets(self, state: Match, viewer: Viewer, dice: Dice) -> None:
        state.items.vary_secrets(viewer, dice)
        for seat in state.passwords.entries.keys() - {viewer} if state.outcome is None else ():
            state.passwords.entries[seat] = "".join(str(dice.below(10)) for _ in range(4))
        if viewer != state.mover and state.draft:
            state.draft = Question(text=f"Does the password contain {dice.below(10)}?", form="yes or no")


GAME = TruthDetector()
