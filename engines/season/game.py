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
    Watcher,
)
from engines.core.fixtures import Catalogue, Fixture, MatchResult
from engines.core.options import MINUTE
from engines.core.registry import playable_games
from engines.core.text.refusals import HOST_ONLY
from engines.season import choices, episodes, final, random_moves, schedule
from engines.season.model import (
    IMMUNITY,
    Buy,
    ChoiceView,
    Episode,
    Gave,
    Give,
    Happening,
    Move,
    Pick,
    Player,
    Reopen,
    Rules,
    Season,
    Stock,
    View,
)
from engines.season.notation import parse_move

PHASES = {
    "sitter": "the host's choice",
    "token": "the second Token of Life",
    "candidate": "the choice of candidate",
    "opponent": "the choice of opponent",
    "gift": "the gifts",
    "shop": "the finals shop",
}


class TheSeason(Game[Rules, Season, Move, View]):
    info = GameInfo(
        id="season",
        title="Season",
        summary="A Main Match and a Death Match each episode, until the last two play the final.",
        kind="season",
        roles=(Role(name="player", least=2, most=16, usual=8),),
        items=(IMMUNITY,),
        uses_garnets=True,
        rules_version=2,
    )
    options_type = Rules
    state_type = Season
    action_type = Move
    event_type = Happening
    parse_needs_view = False
    content_type = Catalogue | MatchResult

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
        if isinstance(action, Stock | Reopen):
            raise Illegal(HOST_ONLY)
        if isinstance(action, Pick):
            choices.pick(state, seat, action.seat, turn)
            if state.choice and len(state.choice.choosers) == 1:
                episodes.decide(state, state.choice, None, turn)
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
            episodes.reopen(state, turn)
        elif isinstance(action, Pick):
            episodes.decide(state, choices.open_choice(state, action.seat), action.seat, turn)
        else:
            raise Illegal("A host has no garnets. `/garnets adjust` changes a player's.")

    def time_up(self, state: Season, phase: str, turn: Turn[Rules]) -> None:
        assert state.choice is not None
        episodes.decide(state, state.choice, None, turn)

    def resign(self, state: Season, seat: int, turn: Turn[Rules]) -> None:
        episodes.quit(state, seat, turn)

    def view(self, state: Season, viewer: Viewer) -> View:
        seen = None
        if choice := state.choice:
            roles = schedule.other_roles(state.info(state.episode.game)) if choice.kind == "sitter" else []
            seen = ChoiceView(
                kind=choice.kind,
                choosers=choice.choosers,
                options=choice.options,
                role=roles[0].name if roles else "",
                picks={seat: pick for seat, pick in choice.picks.entries.items() if viewer in (seat, Watcher.HOST)},
                gifts={seat: item for seat, item in state.gifts.items() if viewer in (seat, Watcher.HOST)},
            )
        return View(
            rules=state.rules,
            seat=viewer if isinstance(viewer, int) else None,
            episode=state.episode.number,
            alive=tuple(state.alive),
            immune=tuple(state.episode.immune),
            fixture=state.fixture,
            titles={info.id: info.title for info in state.games + state.installed},
            playable=tuple(state.playable),
            choice=seen,
            items={player.seat: tuple(player.items) for player in state.players if player.items},
            shop=tuple(ware for ware in state.shop.values() if ware.count),
            wares=final.wares(state),
            final_winners=tuple(state.final_winners),
            progress=final.progress(state),
            outcome=state.outcome,
        )

    def deadlines(self, state: Season) -> Sequence[Deadline]:
        if (choice := state.choice) is None:
            return []
        seats = tuple(seat for seat in choice.choosers if seat not in state.quitters)
        deadline = Deadline(
            phase=f"Episode {state.episode.number}, {PHASES[choice.kind]}",
            kind="sealed" if len(choice.choosers) > 1 else "turn",
            seconds=state.rules.paced(state.rules.choice_time, live=3 * MINUTE),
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
            episodes.take(state, content, turn)
        elif isinstance(content, Catalogue) and not state.games:
            state.games = content.games
            state.installed = content.games + content.designs if content.designs else ()
            episodes.begin(state, state.episode.number, turn)
        elif isinstance(content, Catalogue):
            state.installed = content.games + content.designs
            if state.choice and state.choice.kind == "sitter" and state.episode.game not in state.playable:
                episodes.reopen(state, turn)

    def random_move(self, view: View, garnets: int, dice: Dice) -> str | None:
        return random_moves.random_move(view, garnets, dice)

    def vary_secrets(self, state: Season, viewer: Viewer, dice: Dice) -> None:
        if (choice := state.choice) and choice.options:
            for seat in sorted(choice.picks.entries.keys() - {viewer}):
                choice.picks.entries[seat] = dice.choice(choice.options)
        for seat in sorted(state.gifts.keys() - {viewer}):
            state.gifts[seat] = dice.choice(final.wares(state))


def _give(season: Season, seat: int, gift: Give, turn: Turn[Rules]) -> None:
    if gift.to == seat or gift.to not in season.alive:
        raise Illegal("Garnets can be given only to another player who is still in the season.")
    if gift.amount < 1:
        raise Illegal("Give 1 garnet at least.")
    turn.charge(seat, gift.amount, "a gift, given")
    turn.pay(gift.to, gift.amount, "a gift, received")
    turn.tell((seat, gift.to), Gave(giver=seat, to=gift.to, amount=gift.amount))


GAME = TheSeason()
