"""Which game is played: the host's schedule, the pool of Death Matches, and the dice."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from engines.core import GameInfo, Role, Turn
from engines.core.names import fold
from engines.season.events import Unfit
from engines.season.model import Season
from engines.season.options import Rules

Kind = Literal["main", "death", "final"]


class Slot(NamedTuple):
    """A match that needs a game."""

    kind: Kind
    episode: int
    place: int
    """Among the episode's Death Matches, or the final's games."""
    left: int
    players: int


def other_roles(info: GameInfo) -> list[Role]:
    """The roles that the season fills besides the ranked one, such as a goddess."""
    return [role for role in info.roles[1:] if not (role.of or role.invited)]


def table_sizes(info: GameInfo, kind: str) -> tuple[int, int]:
    """A Main Match's other roles come out of its players, and any other match's from outside."""
    sitters = sum(role.least for role in other_roles(info)) if kind == "main" else 0
    return max(2, info.roles[0].least) + sitters, info.roles[0].most + sitters


def fits(info: GameInfo, kind: str, players: int) -> bool:
    least, most = table_sizes(info, kind)
    return least <= players <= most


def _is_shorthanded(info: GameInfo, slot: Slot) -> bool:
    """Whether a duel needs more partners or opponents than those who are left can supply."""
    outsiders = sum(role.least or 2 for role in info.roles[1:] if not role.invited) if slot.kind != "main" else 0
    return slot.players + outsiders > slot.left


def scheduled_game(season: Season, slot: Slot, options: Rules) -> str | None:
    return next(iter(options.scheduled(slot.kind, slot.episode)[slot.place :]), None)


def pool(season: Season, slot: Slot, options: Rules) -> list[GameInfo]:
    """The games of the pool that fit, and have been played least."""
    names = [fold(name) for name in (options.of_episode(slot.episode).death_pool or "").split(", ")]
    named = (info for info in season.playable.values() if fold(info.id) in names or fold(info.title) in names)
    fitting = [info for info in named if fits(info, "death", slot.players)]
    fewest = min((season.played.get(info.id, 0) for info in fitting), default=0)
    return [info for info in fitting if season.played.get(info.id, 0) == fewest]


def choose_game(season: Season, slot: Slot, turn: Turn[Rules], taken: Sequence[str] = ()) -> str | None:
    """The host's game for a slot, or else the dice's. `taken` are the final's earlier games. None if no game fits."""
    options = turn.options
    fitting = [info for info in season.playable.values() if fits(info, slot.kind, slot.players)]
    if not options.look_ahead:
        fitting = [info for info in fitting if info.id not in taken]
    if game := scheduled_game(season, slot, options):
        if any(info.id == game for info in fitting):
            return game
        turn.announce(Unfit(game=game))
    shuffled = turn.dice("game", slot.episode, slot.kind, slot.place).shuffled(fitting)
    if options.look_ahead:
        chosen = _looking_ahead(season, slot, shuffled, options, taken)
    else:
        chosen = min(shuffled, key=lambda info: _unsuitability(season, slot, info, options), default=None)
    return chosen.id if chosen else None


def _unsuitability(season: Season, slot: Slot, info: GameInfo, options: Rules) -> tuple[int, ...]:
    return (
        not info.listed,
        all(info.id != first.id for first in season.games),
        (info.kind == "main") != (slot.kind == "main"),
        info.with_players_left not in (None, slot.left),
        info.with_players_left is None,
        _is_shorthanded(info, slot),
        info.kind != slot.kind,
        info.id in options.scheduled(slot.kind, slot.episode),
        season.played.get(info.id, 0),
    )


def _suits(info: GameInfo, slot: Slot) -> bool:
    return (
        fits(info, slot.kind, slot.players)
        and (info.kind == "main") == (slot.kind == "main")
        and info.with_players_left in (None, slot.left)
        and not _is_shorthanded(info, slot)
    )


def _looking_ahead(
    season: Season, slot: Slot, fitting: Sequence[GameInfo], options: Rules, taken: Sequence[str]
) -> GameInfo | None:
    """The game that leaves the fewest repeats in the season as it is planned. Ties go to the first that suits best."""
    own = {info.id for info in season.games if info.listed}
    used, open = Counter(season.played) + Counter(taken[len(season.final_winners) :]), []
    for later in _slots_after(season, slot, options):
        if game := scheduled_game(season, later, options):
            used[game] += 1
        elif later.kind == "death" and (pooled := pool(season, later, options)):
            used |= Counter(info.id for info in pooled)
        elif (later.kind == "main") == (slot.kind == "main"):
            open.append(later)
    fresh = [info for id, info in season.playable.items() if id in own and not used[id]]
    wants = [[info.id for info in fresh if _suits(info, later)] for later in open]
    needed = _shared_out(wants)

    def cost(info: GameInfo) -> tuple[object, ...]:
        filled = _shared_out(wants, info.id) if info.id in needed else needed
        repeats = bool(used[info.id]) + len(wants) - len(filled)
        unsuitability = _unsuitability(season, slot, info, options)
        return not _suits(info, slot), info.id in taken, repeats, unsuitability[:-1], used[info.id]

    return min((info for info in fitting if info.id in own), key=cost, default=None)


def _slots_after(season: Season, slot: Slot, options: Rules) -> Iterator[Slot]:
    """The matches to come, if nobody quits or returns. A season with no eliminations is looked at for 30 episodes."""
    left, owed, place = slot.left, season.owed(options), slot.place + 1 if slot.kind == "death" else 0
    if slot.kind == "death":
        out = min(max(1, owed), slot.players - 1)
        left, owed = left - out, owed - out
    for episode in range(slot.episode, slot.episode + 30):
        rules = options.of_episode(episode)
        if left <= 2:
            break
        if episode > slot.episode:
            yield Slot("main", episode, 0, left, left)
            owed, place = min(rules.eliminations, left - 2), 0
        while owed > 0:
            players = min(rules.death_players, left)
            yield Slot("death", episode, place, left, players)
            out = min(owed, players - 1)
            left, owed, place = left - out, owed - out, place + 1
    first = slot.place + 1 if slot.kind == "final" else 0
    yield from (Slot("final", slot.episode, game, 2, 2) for game in range(first, options.best_of))


def _shared_out(wants: Sequence[Sequence[str]], without: str = "") -> set[str]:
    """The games that are used, when as many slots as possible get one of their own from those that each would take."""
    holders: dict[str, int] = {}

    def fill(slot: int, tried: set[str]) -> bool:
        for game in wants[slot]:
            if game not in tried:
                tried.add(game)
                if game not in holders or fill(holders[game], tried):
                    holders[game] = slot
                    return True
        return False

    for slot in range(len(wants)):
        fill(slot, {without})
    return set(holders)
