"""Same Number Hunt as the runtime sees it."""

from collections.abc import Sequence

from engines.core import Deadline, Dice, Game, GameInfo, Outcome, Role, Seat, Turn, Viewer
from engines.core.options import MINUTE
from engines.core.parts.buzzer import Buzz
from engines.core.parts.items import ItemMove, Items, random_item_move
from engines.core.seating import by_priority
from engines.same_number_hunt import attempts, rounds
from engines.same_number_hunt.model import (
    DOUBLE_CHANCE,
    ITEMS,
    PEEK,
    SEATS,
    Answer,
    AttemptView,
    Happening,
    ItemsSetAside,
    Match,
    Move,
    Peek,
    Ready,
    Rules,
    Tap,
    View,
)
from engines.same_number_hunt.notation import parse_move
from engines.same_number_hunt.tiles import LETTERS, NUMBERS, operators


class SameNumberHunt(Game[Rules, Match, Move, View]):
    info = GameInfo(
        id="same-number-hunt",
        title="Same Number Hunt",
        summary="See sixteen tiles for five seconds, then race to name three that make the target.",
        kind="final",
        minutes=25,
        roles=(Role(name="player", least=2, most=2),),
        items=ITEMS,
        figures=("score",),
    )
    options_type = Rules
    state_type = Match
    action_type = Move
    event_type = Happening
    parse_needs_view = False

    def deal(self, options: Rules, seats: Sequence[Seat], turn: Turn[Rules]) -> Match:
        dealt = any(seat.items for seat in seats)
        variant = options.variant or ("season3" if dealt else "plain")
        if dealt and variant != "season3":
            turn.announce(ItemsSetAside(variant=variant))
        items = Items.dealt(seats, ITEMS if variant == "season3" else ())
        backs = turn.dice("backs").shuffled([*NUMBERS, *operators(root=variant == "season4")])
        return Match(
            rules=options,
            variant=variant,
            priority=by_priority(seats),
            backs=dict(zip(LETTERS, backs, strict=True)),
            items=items,
            stage="items" if items.step else "ready",
        )

    def parse(self, text: str, view: View) -> Move:
        return parse_move(text)

    def play(self, state: Match, seat: int, action: Move, turn: Turn[Rules]) -> None:
        match action:
            case Ready():
                rounds.get_ready(state, seat, turn)
            case Buzz():
                state.buzzer.press(seat, action, turn.at)
            case Tap():
                attempts.tap(state, seat, action, turn)
            case Answer():
                attempts.answer(state, seat, action.letters, turn)
            case Peek():
                attempts.peek(state, seat, action.letter, turn)
            case ItemMove() if state.items.step:
                state.items.choose(seat, action, turn)
            case ItemMove():
                attempts.use_item(state, seat, action, turn)

    def time_up(self, state: Match, phase: str, turn: Turn[Rules]) -> None:
        match state.stage:
            case "items":
                state.items.close(turn)
                state.stage = "ready"
            case "ready":
                rounds.show_backs(state, turn)
            case "showing":
                rounds.next_round(state, turn)
            case "priority":
                rounds.show_target(state, state.items.close(turn), turn)
            case "buzz":
                rounds.close_buzzer(state, turn)
            case "answer":
                attempts.time_out(state, turn)
            case "reveal":
                rounds.hide_tiles(state, turn)

    def resign(self, state: Match, seat: int, turn: Turn[Rules]) -> None:
        rounds.finish(state, 1 - seat, "the opponent resigned", turn)

    def adjust(self, state: Match, seat: int, figure: str, amount: int, turn: Turn[Rules]) -> None:
        state.scores[seat] = max(0, state.scores[seat] + amount)

    def view(self, state: Match, viewer: Viewer) -> View:
        seat, attempt = viewer if isinstance(viewer, int) else None, None
        if go := state.attempt:
            attempt = AttemptView(
                number=state.attempts,
                seat=go.seat,
                buzzed=go.buzzed,
                length=go.length,
                peeking=go.peeking,
                letters=go.letters,
            )
        return View(
            rules=state.rules,
            variant=state.variant,
            stage=state.stage,
            seat=seat,
            ready=tuple(state.ready),
            scores=tuple(state.scores),
            round=state.round,
            target=state.target,
            race=state.buzzer.race,
            buzzed=seat in state.buzzer.stamps,
            attempt=attempt,
            reveal=state.reveal,
            face_up={letter: state.backs[letter] for letter in state.face_up},
            peeked={} if seat is None else {letter: state.backs[letter] for letter in state.peeked[seat]},
            items=state.items.view(viewer),
            outcome=state.outcome,
        )

    def deadlines(self, state: Match) -> Sequence[Deadline]:
        rules, round = state.rules, f"Round {state.round}"
        answer = f"{round}, answer {state.wrong + 1}"
        match state.stage:
            case "items":
                return state.items.deadlines("Items", rules.paced(rules.item_time, live=MINUTE))
            case "ready":
                waiting = tuple(seat for seat in SEATS if seat not in state.ready)
                return [Deadline(phase="Ready", kind="turn", seconds=rules.ready_time, seats=SEATS, waiting=waiting)]
            case "showing":
                return [Deadline(phase="The showing", kind="break", seconds=rules.show_time, showing=True)]
            case "priority":
                return state.items.deadlines(f"{round}, Priority", rules.paced(rules.priority_time, live=8))
            case "buzz":
                return state.buzzer.deadlines(round, SEATS, rules.paced(rules.buzz_time, live=2 * MINUTE))
            case "answer" if attempt := state.attempt:
                phase = f"{answer} (restart {attempt.restarts})" if attempt.restarts else answer
                deadline = state.clock.deadline(phase, attempt.seat, rules)
                return [deadline.but(seconds=rules.answer_time) if attempt.buzzed else deadline]
            case "reveal":
                return [Deadline(phase=f"{answer}: the tiles", kind="break", seconds=rules.reveal_time, showing=True)]
        return []

    def outcome(self, state: Match) -> Outcome | None:
        return state.outcome

    def random_move(self, view: View, garnets: int, dice: Dice) -> str | None:
        if view.seat is None:
            return None
        if view.stage == "ready":
            return None if view.seat in view.ready else "ready"
        if view.stage == "buzz":
            return "buzz" if dice.chance(1, 3) else None
        if (attempt := view.attempt) is None or attempt.seat != view.seat:
            return random_item_move(view.items, view.seat, dice)
        unused = {PEEK: not attempt.peeking, DOUBLE_CHANCE: attempt.length == 3}
        usable = [item for item in view.items.held[view.seat] if unused.get(item)]
        if usable and dice.chance(1, 4):
            return f"use {dice.choice(usable)}"
        if attempt.peeking or attempt.letters or dice.chance(1, 8):
            return dice.choice([letter for letter in LETTERS if letter not in attempt.letters])
        return " ".join(dice.sample(LETTERS, attempt.length))

    def vary_secrets(self, state: Match, viewer: Viewer, dice: Dice) -> None:
        known = state.face_up + (state.peeked[viewer] if isinstance(viewer, int) else "")
        hidden = [letter for letter in LETTERS if letter not in known]
        state.backs |= zip(hidden, dice.shuffled(state.backs[letter] for letter in hidden), strict=True)
        state.peeked = [
            letters if seat == viewer else "".join(dice.choice(LETTERS) for _ in letters)
            for seat, letters in enumerate(state.peeked)
        ]
        state.items.vary_secrets(viewer, dice)


GAME = SameNumberHunt()
