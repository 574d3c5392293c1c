"""Which game is played, and by whom."""

from collections.abc import Sequence
from typing import Literal

from engines.core import GameInfo, Role, Turn
from engines.core.fixtures import Fixture, Place
from engines.season.model import Called, Rules, Season, Unfit

Kind = Literal["main", "death", "final"]


def other_roles(info: GameInfo) -> list[Role]:
    """The roles that the season fills besides the ranked one, such as a goddess."""
    return [role for role in info.roles[1:] if not (role.of or role.invited)]


def fits(info: GameInfo, kind: Kind, left: int) -> bool:
    ranked = left - sum(role.least for role in other_roles(info)) if kind == "main" else 2
    return max(2, info.roles[0].least) <= ranked <= info.roles[0].most


def choose_game(season: Season, kind: Kind, place: int, turn: Turn[Rules], taken: Sequence[str] = ()) -> str:
    """The host's game for this place in the episode or the final. Failing that, one of the least played that suit."""
    left = len(season.alive)
    fitting = [info for info in season.playable.values() if fits(info, kind, left) and info.id not in taken]
    for game in turn.options.scheduled(kind, season.episode.number)[place : place + 1]:
        if any(info.id == game for info in fitting):
            return game
        turn.announce(Unfit(game=game))

    def unsuitability(info: GameInfo) -> tuple[bool, ...]:
        outsiders = sum(role.least or 2 for role in info.roles[1:] if not role.invited) if kind != "main" else 0
        return (
            not info.listed,
            all(info.id != first.id for first in season.games),
            (info.kind == "main") != (kind == "main"),
            info.with_players_left not in (None, left),
            info.with_players_left is None,
            2 + outsiders > left,
            info.kind != kind,
            info.id in turn.options.scheduled(kind, season.episode.number),
        )

    shuffled = turn.dice("game", season.episode.number, kind, place).shuffled(fitting)
    return min(shuffled, key=lambda info: (unsuitability(info), season.played.get(info.id, 0))).id


def call(
    season: Season, game: str, kind: Kind, ranked: Sequence[int], others: Sequence[int], turn: Turn[Rules]
) -> None:
    """Asks for a match. `others` fill its other roles, in this order, as far as there is room."""
    info, spare = season.info(game), list(others)
    places = [
        Place(
            holder=seat,
            role=info.roles[0].name,
            items=tuple(item for item in season.players[seat].items if item in info.items and kind == "final"),
        )
        for seat in ranked
    ]
    for role in other_roles(info):
        count = role.least if kind == "main" else max(role.least, min(role.most, len(set(spare) & set(season.alive))))
        places += [Place(holder=seat, role=role.name) for seat in spare[:count]]
        del spare[:count]
    season.fixtures += 1
    season.choice = None
    season.fixture = Fixture(
        number=season.fixtures,
        game=game,
        kind=kind,
        episode=season.episode.number,
        places=tuple(places),
        ranked=tuple(ranked),
    )
    turn.announce(Called(fixture=season.fixture, title=info.title))


def call_duel(season: Season, game: str, kind: Kind, pair: Sequence[int], turn: Turn[Rules]) -> None:
    """The players who are left take any other seats, and the eliminated make up the numbers."""
    others = [seat for seat in (*season.alive, *reversed(season.eliminated)) if seat not in (*pair, *season.quitters)]
    call(season, game, kind, pair, others, turn)
