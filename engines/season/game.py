"""The season as the runtime sees it."""

from collections.abc import Sequence

from engines.core import (
    Content,
    Deadline,
    Dice,
    Game,
    GameInfo,
    Illegal,
    Need,
    Outcome,
    Role,
    Seat,
    Turn,
    Viewer,
)
from engines.core.fixtures import Amended, Catalogue, Fixture, MatchResult, Underway
from engines.core.options import MINUTE
from engines.core.registry import playable_games
from engines.core.text.refusals import HOST_ONLY
from engines.season import choices, final, flow, hosting, random_moves, results, steps, views
from engines.season.events import Gave, Happening
from engines.season.model import IMMUNITY, Answer, Buy, Choice, Episode, Give, Move, Pick, Player, Reopen, Season, Stock
from engines.season.notation import parse_move
from engines.season.options import Rules
from engines.season.views import View

PHASES = {
    "sitter": "the host's choice",
    "token": "the second Token of Life",
    "candidate": "the choice of candidate",
    "opponent": "the choice of opponent",
    "ban": "the ban of a Death Match",
    "pick": "the pick of a Death Match",
    "poll": "the host's question",
    "gift": "the gifts",
    "shop": "the finals shop",
}


class TheSeason(Game[Rules, Season, Move, View]):
    info = GameInfo(
        id="season",
        title="Season",
        summary="A Main Match and a Death Match each episode, until the last two play the final.",
        kind="season",
        roles=(Role(name="player", least=2, most=24, usual=8),),
        items=(IMMUNITY,),
        uses_garnets=True,
        rules_version=3,
    )
    options_type = Rules
    state_type = Season
    action_type = Move
    event_type = Happening
    parse_needs_view = False
    content_type = Catalogue | MatchResult | Underway | Amended

    def deal(self, options: Rules, seats: Sequence[Seat], turn: Turn[Rules]) -> Season:
        for seat in seats:
            if seat.garnets is None:
                turn.pay(seat.number, options.starting_garnets, "starting garnets")
            else:
                turn.pay(seat.number, seat.garnets, "brought into the season")
        players = [Player(seat=seat.number, priority=seat.priority, blessed=IMMUNITY in seat.items) for seat in seats]
        return Season(rules=options, players=players, episode=Episode(number=options.first_episode))

    def parse(self, text: str, view: View) -> Move:
        return parse_move(text)

    def play(self, state: Season, seat: int, action: Move, turn: Turn[Rules]) -> None:
        if isinstance(action, Pick | Answer):
            if len((choice := choices.pick(state, seat, action, turn)).choosers) == 1:
                _decide(state, choice, None, turn)
        elif not isinstance(action, Buy | Give):
            raise Illegal(HOST_ONLY)
        elif seat not in state.alive:
            raise Illegal("You have left the season, and have no garnets in it.")
        elif isinstance(action, Buy):
            final.buy(state, seat, action.item, turn)
        else:
            _give(state, seat, action, turn)

    def rule(self, state: Season, action: Move, turn: Turn[Rules]) -> None:
        if isinstance(action, Stock):
            final.stock(state, action.ware, turn)
        elif isinstance(action, Reopen):
            flow.reopen(state, turn)
        elif isinstance(action, Pick | Answer):
            _decide(state, *choices.read(state, action), turn)
        elif isinstance(action, Buy | Give):
            raise Illegal("A host has no garnets. `/garnets adjust` changes a player's.")
        else:
            hosting.take_step(state, action, turn)

    def time_up(self, state: Season, phase: str, turn: Turn[Rules]) -> None:
        if state.choice is None:
            raise Illegal("The season waits for a host's step, which no clock can take. `/season console` has them.")
        _decide(state, state.choice, None, turn)

    def resign(self, state: Season, seat: int, turn: Turn[Rules]) -> None:
        flow.quit(state, seat, turn)

    def view(self, state: Season, viewer: Viewer) -> View:
        return views.view(state, viewer)

    def deadlines(self, state: Season) -> Sequence[Deadline]:
        episode = f"Episode {state.episode.number}"
        if (choice := state.choice) is None:
            waiting = Deadline(phase=f"{episode}, the host's step ({state.halt})", kind="turn", seconds=None)
            return [waiting] if state.halt else []
        seats = tuple(seat for seat in choice.choosers if seat not in state.quitters)
        deadline = Deadline(
            phase=f"{episode}, {PHASES[choice.kind]}{f' ({choice.number})' * (choice.number > 1)}",
            kind="sealed" if len(choice.choosers) > 1 else "turn",
            seconds=state.rules.paced(state.rules_now(state.rules).choice_time, live=3 * MINUTE),
            seats=seats,
            waiting=choice.picks.missing(seats),
            brisk=True,
        )
        return [deadline]

    def outcome(self, state: Season) -> Outcome | None:
        return state.outcome

    def needs(self, state: Season) -> Sequence[Need]:
        return [state.fixture] if state.fixture else [] if state.games else [Need(number=0)]

    def make(self, need: Need, dice: Dice) -> Content:
        """On Discord a fixture is played and never made. Drawing its result lets a season be tried by itself."""
        if isinstance(need, Fixture):
            return random_moves.drawn_result(need, dice)
        return Catalogue(games=playable_games())

    def receive(self, state: Season, number: int, content: Content, turn: Turn[Rules]) -> None:
        if isinstance(content, MatchResult):
            results.take(state, content, turn)
            flow.go_on(state, turn)
        elif isinstance(content, Underway):
            state.underway = content.playing and state.fixture is not None
        elif isinstance(content, Amended) and state.games:
            flow.reconsider(state, turn)
        elif isinstance(content, Catalogue) and not state.games:
            state.games = content.games
            state.installed = content.games + content.designs if content.designs else ()
            steps.begin_episode(state, state.episode.number, turn)
            flow.go_on(state, turn)
        elif isinstance(content, Catalogue):
            state.installed = content.games + content.designs
            if state.choice and state.choice.kind == "sitter" and state.episode.game not in state.playable:
                flow.reopen(state, turn)

    def random_ruling(self, view: View, dice: Dice) -> str | None:
        return random_moves.random_ruling(view, dice)

    def random_move(self, view: View, garnets: int, dice: Dice) -> str | None:
        return random_moves.random_move(view, garnets, dice)

    def vary_secrets(self, state: Season, viewer: Viewer, dice: Dice) -> None:
        if (choice := state.choice) and choice.options:
            for seat in sorted(choice.picks.entries.keys() - {viewer}):
                choice.picks.entries[seat] = dice.choice(choice.options)
        for seat in sorted(state.gifts.keys() - {viewer}):
            state.gifts[seat] = dice.choice(final.wares(state, state.rules))
        for place, recap in enumerate(state.recaps if not state.outcome else ()):
            others = {seat: dice.below(50) for seat in recap.garnets if seat != viewer and not recap.public}
            state.recaps[place] = recap.but(garnets=recap.garnets | others)


def _decide(season: Season, choice: Choice, named: int | None, turn: Turn[Rules]) -> None:
    (hosting.close_poll if choice.kind == "poll" else flow.decide)(season, choice, named, turn)


def _give(season: Season, seat: int, gift: Give, turn: Turn[Rules]) -> None:
    if gift.to == seat or gift.to not in season.alive:
        raise Illegal("Garnets can be given only to another player who is still in the season.")
    if season.underway and season.rules_now(turn.options).freeze_gifts:
        raise Illegal("Gifts are frozen while a match is being played. Give them once it is over.")
    if gift.amount < 1:
        raise Illegal("Give 1 garnet at least.")
    turn.charge(seat, gift.amount, "a gift, given")
    turn.pay(gift.to, gift.amount, "a gift, received")
    turn.tell((seat, gift.to), Gave(giver=seat, to=gift.to, amount=gift.amount))


GAME = TheSeason()
