"""Open, Pass as the runtime sees it."""

from collections.abc import Sequence

from engines.core import Content, Deadline, Dice, Game, GameInfo, Illegal, Outcome, Role, Seat, Turn, Viewer
from engines.core.options import MINUTE
from engines.core.text.refusals import ALREADY_RESIGNED, RESIGNED
from engines.open_pass import model, random_moves, runs, shop, views
from engines.open_pass.cards import SHIPPED, CardTable
from engines.open_pass.model import Happening, Match, Move, Rules, View
from engines.open_pass.notation import parse_move
from engines.open_pass.sheet import parse_table

SHOPPING, PLAYING = "The shop", "Playing the decks"


class OpenPass(Game[Rules, Match, Move, View]):
    info = GameInfo(
        id="open-pass",
        title="Open, Pass",
        summary="Buy and trade cards, build a deck of 20, then open or pass them face down to make the highest value.",
        kind="main",
        minutes=45,
        roles=(Role(name="player", least=2, most=16, usual=7),),
        uses_garnets=True,
        upload="card table",
        uploads_by_round=False,
    )
    options_type = Rules
    state_type = Match
    action_type = Move
    event_type = Happening
    content_type = CardTable

    def deal(self, options: Rules, seats: Sequence[Seat], turn: Turn[Rules]) -> Match:
        state = Match(rules=options, table=SHIPPED, seats=len(seats))
        shop.stock(state, SHIPPED)
        return state

    def parse(self, text: str, view: View) -> Move:
        return parse_move(text, view)

    def play(self, state: Match, seat: int, action: Move, turn: Turn[Rules]) -> None:
        if seat in state.resigned:
            raise Illegal(RESIGNED)
        if isinstance(action, model.Choose | model.Reshuffle):
            if state.stage == "shop":
                raise Illegal("The decks are played once the shop has closed.")
            if state.runs[seat].done:
                raise Illegal("Your ten slots are full. Everyone's result is shown together.")
        elif state.stage != "shop":
            raise Illegal("The shop has closed.")
        match action:
            case model.Buy():
                shop.buy(state, seat, action, turn)
            case model.Propose():
                shop.propose(state, seat, action, turn)
            case model.Answer():
                shop.answer(state, seat, action, turn)
            case model.Withdraw():
                shop.withdraw(state, seat, action.taker, action.number, turn)
            case model.HandIn():
                shop.hand_in(state, seat, action.cards, turn)
            case model.Reshuffle():
                runs.reshuffle(state, seat, turn)
            case model.Choose():
                runs.choose(state, seat, turn, open=action.open)

    def time_up(self, state: Match, phase: str, turn: Turn[Rules]) -> None:
        if phase == SHOPPING:
            runs.begin(state, shop.close(state, turn), turn)
        elif phase == PLAYING:
            runs.close(state, turn)
        else:
            seat = next(seat for seat in runs.unfinished(state) if runs.choice_deadline(state, seat).phase == phase)
            runs.choose(state, seat, turn, open=True, missed=True)

    def resign(self, state: Match, seat: int, turn: Turn[Rules]) -> None:
        if seat in state.resigned:
            raise Illegal(ALREADY_RESIGNED)
        state.resigned.append(seat)
        state.runs.pop(seat, None)
        turn.announce(model.Resigned(seat=seat))
        shop.leave(state, seat, turn)
        if len(state.players) == 1:
            runs.finish(state, {}, "a resignation left nobody to play against", turn)

    def view(self, state: Match, viewer: Viewer) -> View:
        return views.view(state, viewer)

    def deadlines(self, state: Match) -> Sequence[Deadline]:
        rules, seats = state.rules, state.players
        if state.stage == "shop":
            return [state.decks.deadline(SHOPPING, seats, rules.paced(rules.shop_time, live=15 * MINUTE))]
        if state.stage == "play":
            seconds, waiting = rules.paced(rules.play_time, live=20 * MINUTE), runs.unfinished(state)
            # A seat's move belongs to the first phase that lists it, so its own comes before the table's.
            return [
                *(runs.choice_deadline(state, seat) for seat in waiting),
                Deadline(phase=PLAYING, kind="sealed", seconds=seconds, seats=seats, waiting=waiting),
            ]
        return []

    def outcome(self, state: Match) -> Outcome | None:
        return runs.outcome(state, state.result) if state.result else None

    def read_upload(self, text: str, number: int, options: Rules) -> CardTable:
        return parse_table(text)

    def receive(self, state: Match, number: int, content: Content, turn: Turn[Rules]) -> None:
        assert isinstance(content, CardTable)
        shop.stock(state, content)
        turn.announce(model.Restocked(table=content))

    def random_move(self, view: View, garnets: int, dice: Dice) -> str | None:
        return random_moves.random_move(view, garnets, dice)

    def vary_secrets(self, state: Match, viewer: Viewer, dice: Dice) -> None:
        views.vary_secrets(state, viewer, dice)


GAME = OpenPass()
