"""What each reader may know of a season."""

from typing import Literal

from engines.core import Fact, Outcome, Viewer, Watcher
from engines.core.fixtures import Fixture, Standing
from engines.season import final, schedule, steps
from engines.season.events import Progress
from engines.season.model import ChoiceKind, Halt, Played, Season, Stake, Ware
from engines.season.options import Rules

Stage = Literal["main", "token", "candidate", "opponent", "death", "end", "final"]
HALTS: dict[Halt | None, str] = {
    "by hand": "The flow is stopped, and the host takes the steps of this episode.",
    "no game": "No game that the dice may choose fits this table.",
    "all immune": "A Death Match is due, and too many players are immune to fill it.",
}
HOSTS_CHOICE = "A choice is the host's to make, before the dice make it."


class ChoiceView(Fact):
    kind: ChoiceKind
    choosers: tuple[int, ...]
    options: tuple[int, ...]
    answers: tuple[str, ...]
    question: str
    stake: Stake
    secret: bool
    role: str
    picks: dict[int, int]
    gifts: dict[int, str]
    """These two hold the viewer's own, or all of them for a host."""


class View(Standing):
    rules: Rules
    seat: int | None
    episode: int
    by_hand: bool
    halt: Halt | None
    next: Stage
    """What the flow comes to after what is open."""
    immune: tuple[int, ...]
    jury: tuple[int, ...]
    """The eliminated who have not quit, latest first."""
    teams: tuple[tuple[int, ...], ...]
    matches: tuple[Played, ...]
    """This episode's, so far."""
    fixture: Fixture | None
    hosts_call: bool
    titles: dict[str, str]
    tables: dict[str, tuple[int, int]]
    """The fewest and the most that a host can call each game for."""
    choice: ChoiceView | None
    items: dict[int, tuple[str, ...]]
    shop: tuple[Ware, ...]
    wares: tuple[str, ...]
    """The items that the shop can be stocked with."""
    final_winners: tuple[int, ...]
    progress: Progress
    outcome: Outcome | None


def _choice(season: Season, viewer: Viewer) -> ChoiceView | None:
    if (choice := season.choice) is None:
        return None
    roles = schedule.other_roles(season.info(season.episode.game)) if choice.kind == "sitter" else []
    return ChoiceView(
        **choice.model_dump(exclude={"picks", "number"}),
        role=roles[0].name if roles else "",
        picks={seat: pick for seat, pick in choice.picks.entries.items() if viewer in (seat, Watcher.HOST)},
        gifts={seat: item for seat, item in season.gifts.items() if viewer in (seat, Watcher.HOST)},
    )


def _next(season: Season) -> Stage:
    episode, rules = season.episode, season.rules_now(season.rules)
    pending = season.fixture.kind if season.fixture else season.choice.kind if season.choice else None
    owed = season.owed(season.rules) - (len(season.fixture.ranked) - 1 if season.fixture and pending == "death" else 0)
    if season.final_games or (len(season.alive) == 2 and not episode.matches):
        return "final"
    if not episode.has_result and pending != "main":
        return "main"
    if len(episode.follow_ups) > len(episode.survivors) + (pending == "death"):
        return "death"
    if owed <= 0:
        return "end"
    if pending != "token" and (episode.token_due or (pending == "main" and rules.spare_token != "nobody")):
        return "token"
    if pending == "death" or (episode.candidate is None and pending != "candidate"):
        return "candidate"
    return "opponent" if len(episode.opponents) + (pending == "opponent") + 1 < rules.death_players else "death"


def view(season: Season, viewer: Viewer) -> View:
    episode, rules = season.episode, season.rules
    hidden = rules.secret_schedule and viewer is not Watcher.HOST
    this_episode = {episode.number: rules.own_to(episode.number)}
    return View(
        rules=rules.but(main_games=None, death_games=None, final_games=None, episodes=this_episode)
        if hidden
        else rules,
        seat=viewer if isinstance(viewer, int) else None,
        episode=episode.number,
        by_hand=episode.by_hand,
        halt=season.halt,
        needs_host=HOSTS_CHOICE if season.choice and not season.choice.choosers else HALTS.get(season.halt, ""),
        next=_next(season),
        alive=tuple(season.alive),
        immune=tuple(seat for seat in episode.immune if seat in season.alive),
        jury=tuple(seat for seat in reversed(season.eliminated) if seat not in season.quitters),
        teams=episode.teams,
        matches=tuple(episode.matches),
        fixture=season.fixture,
        hosts_call=season.hosts_call,
        underway=season.underway,
        counted=season.counted,
        titles={info.id: info.title for info in season.games + season.installed},
        playable=tuple(season.playable),
        tables={id: schedule.table_sizes(info, "main") for id, info in season.playable.items()},
        choice=_choice(season, viewer),
        items={player.seat: tuple(player.items) for player in season.players if player.items},
        shop=tuple(ware for ware in season.shop.values() if ware.count),
        wares=final.wares(season, rules),
        final_winners=tuple(season.final_winners),
        progress=steps.progress(season, viewer),
        outcome=season.outcome,
    )
