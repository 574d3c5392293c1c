"""What a host does to a season."""

import re
from collections.abc import Iterable, Mapping

from bot.catalogue import find_panel
from bot.kit import Post, escape, listing
from bot.kit.panel import AnyPanel
from bot.kit.table import Sitter
from bot.matches import lobby, settings
from bot.matches.designs import games_for
from bot.matches.match import Match
from bot.seasons import coordination
from engines.core import Illegal, Watcher
from engines.core.fixtures import Fixture
from engines.core.names import pick
from engines.core.running import log
from engines.season.model import IMMUNITY, Answer, Move, Pick, Stock, Ware
from engines.season.options import OF_AN_EPISODE, Rules
from engines.season.views import View


def rule(season: Match, action: Move, phase: int | None = None) -> None:
    season.rights.require_host()
    if phase:
        season.referee.clocks.get(phase)
    season.apply(log.Play(seat=None, action=season.game.actions.dump(action), by_host=True))


def sign_up(season: Match, who: Sitter, garnets: int | None, immune: bool) -> str:
    season.rights.require_host()
    lobby.require_lobby(season, "`/season replace` brings in a substitute.")
    if season.setup.seat_of(who.user) is None:
        lobby.seat(season, who, None, None)
    chair = season.setup.chairs[season.seat_of(who)]
    season.setup.people[chair.person].alternate = 0
    chair.garnets, chair.items = garnets, [IMMUNITY] * immune
    lobby.show(season)
    return f"✅ <@{who.user}> is signed up."


def set_option(season: Match, name: str, value: str) -> None:
    season.rights.require_host()
    settings.change(season, name, value)


def set_for_episode(season: Match, episode: int | None, name: str, value: str) -> str:
    season.rights.require_open()
    now = this_episode(season)
    if (episode := episode or now) < now:
        raise Illegal(f"Episode {episode} is over. This is episode {now}.")
    name = pick(name, {each: [each] for each in OF_AN_EPISODE}, "option for an episode")
    set_option(season, "episodes", f"{episode} {name} {value}")
    return f"✅ In episode {episode}, `{name}` is {escape(rules_of(season).of_episode(episode).shown(name))}."


def view_of(season: Match) -> View:
    """What everyone may see."""
    if not season.started:
        raise Illegal("The season has not started. `/season start` begins it.")
    view: View = season.referee.view(Watcher.SPECTATOR)
    return view


def callable_games(season: Match) -> dict[str, str]:
    """The titles of the games that the caller may choose, in order."""
    view, store = view_of(season), season.store
    closed = store.designs.of(season.row.server).keys() - games_for(store, {}, season.sender).keys()
    return {id: view.titles[id] for id in sorted(view.playable, key=view.titles.__getitem__) if id not in closed}


def this_episode(season: Match) -> int:
    return view_of(season).episode if season.started else rules_of(season).first_episode


def rules_of(season: Match) -> Rules:
    rules = season.options
    assert isinstance(rules, Rules)
    return rules


def schedule(
    season: Match, panels: Mapping[str, AnyPanel], episode: int | None, games: Mapping[str, str | None]
) -> Post:
    """Sets the games of each kind that is given, as a list with commas. A lobby that they replace is opened again."""
    given = {kind: text for kind, text in games.items() if text}
    playable = {id: panel for id, panel in panels.items() if not panel.game.info.is_parent}
    if pool := given.pop("pool", None):
        names = "default" if pool.strip().lower() == "auto" else ", ".join(_game_ids(pool, playable))
        set_for_episode(season, episode, "death_pool", names) if episode else set_option(season, "death_pool", names)
    episode = episode or this_episode(season)
    for kind, text in given.items():
        ids = [] if text.strip().lower() == "auto" else _game_ids(text, playable)
        earlier = (getattr(rules_of(season), f"{kind}_games") or "").split(", ")
        kept = [entry for entry in earlier if entry and kind != "final" and not entry.startswith(f"{episode} ")]
        entries = (
            ids
            if kind == "final"
            else sorted(kept + [f"{episode} {id}" for id in ids], key=lambda entry: int(entry.split()[0]))
        )
        set_option(season, f"{kind}_games", ", ".join(entries) or "auto")
    if given and season.started and _is_outdated(season, episode, given):
        coordination.reopen(season)
    return timetable(season, panels)


def _game_ids(text: str, panels: Mapping[str, AnyPanel]) -> list[str]:
    for panel in panels.values():
        text = re.sub(re.escape(panel.game.info.title), panel.game.info.id, text, flags=re.IGNORECASE)
    return [find_panel(name, panels).game.info.id for name in text.split(",") if name.strip()]


def _is_outdated(season: Match, episode: int, given: Mapping[str, str]) -> bool:
    view = view_of(season)
    kind = view.fixture.kind if view.fixture else "main" if view.choice and view.choice.kind == "sitter" else None
    rows = season.store.matches.children(season.id, open=True)
    return (
        kind in given
        and not view.hosts_call
        and (kind == "final" or episode == view.episode)
        and all(row.status == "lobby" for row in rows)
    )


def timetable(season: Match, panels: Mapping[str, AnyPanel]) -> Post:
    """A secret one is shown only to a host who is not playing. The season's pool is always known."""
    rules = rules_of(season)

    def titles(ids: Iterable[str]) -> list[str]:
        return [escape(panels[id].game.info.title if id in panels else id) for id in ids]

    def games(kind: str, episode: int) -> str:
        return " then ".join(titles(rules.scheduled(kind, episode))) or "dice"

    def line(episode: int) -> str:
        name = rules.of_episode(episode).name
        twists = (f" · `{option}` {escape(value)}" for option, value in rules.twists(episode).items())
        billed = f"{games('main', episode)} · Death Match: {games('death', episode)}{''.join(twists)}"
        return f"- Episode {episode}{f' ({escape(name)})' if name else ''}: {billed}"

    pool = f"The pool of Death Matches: {listing(titles(rules.death_pool.split(', ')))}." if rules.death_pool else ""
    if rules.secret_schedule and season.row.open:
        if not season.rights.is_host or season.rights.has_stake(season.sender.user):
            return Post("## The schedule\nIt is secret, but for hosts who are not playing.").with_lines(pool)
        season.rights.require_referee("see the schedule")
    planned = [n for n in range(1, 100) if rules.scheduled("main", n) or rules.scheduled("death", n) or rules.own_to(n)]
    post = Post("## The schedule").with_lines(*map(line, planned), f"- The final: {games('final', 0)}", pool)
    return post.with_lines("The dice choose the rest from the games that fit, and repeat as few as they can.")


def waiting_for(season: Match) -> Fixture:
    season.rights.require_host()
    if (fixture := coordination.wanted(season)) is None:
        raise Illegal(
            "The season is not waiting for a match's result. `/season undo` goes back to one that it has taken."
        )
    return fixture


def reopen(season: Match) -> str:
    waiting_for(season)
    if season.store.matches.children(season.id, open=True):
        raise Illegal("The season's match is open already. `/host cancel` in its channel ends it.")
    coordination.reopen(season)
    return "✅ A new lobby is open."


def override(season: Match, seat: int, phase: int | None = None) -> str:
    rule(season, Pick(seat=seat), phase)
    return "✅ Chosen."


def override_answer(season: Match, place: int) -> str:
    rule(season, Answer(text=f"#{place}"))
    return "✅ Chosen."


def stock(season: Match, item: str, price: int, count: int) -> str:
    rule(season, Stock(ware=Ware(item=item, price=price, count=count)))
    return "✅ The shop is stocked."
