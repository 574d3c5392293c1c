"""What a host does to a season."""

import re
from collections.abc import Mapping

from bot.catalogue import find_panel
from bot.kit import Post
from bot.kit.panel import AnyPanel
from bot.kit.table import Sitter
from bot.matches import lobby, settings
from bot.matches.match import Match
from bot.seasons import coordination
from engines.core import Illegal, Watcher
from engines.core.fixtures import Fixture
from engines.core.running import log
from engines.season.model import IMMUNITY, Move, Pick, Rules, Stock, View, Ware


def _rule(season: Match, action: Move, phase: int | None = None) -> None:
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
    chair.garnets, chair.items = garnets, [IMMUNITY] * immune
    lobby.show(season)
    return f"✅ <@{who.user}> is signed up."


def set_option(season: Match, name: str, value: str) -> None:
    season.rights.require_host()
    settings.change(season, name, value)


def _rules(season: Match) -> Rules:
    rules = season.options
    assert isinstance(rules, Rules)
    return rules


def schedule(
    season: Match, panels: Mapping[str, AnyPanel], episode: int | None, games: Mapping[str, str | None]
) -> Post:
    """Sets the games of each kind that is given, as a list with commas. A lobby that they replace is opened again."""
    given = {kind: text for kind, text in games.items() if text}
    if given.keys() - {"final"} and episode is None:
        episode = season.referee.view(Watcher.SPECTATOR).episode if season.started else _rules(season).first_episode
    playable = {id: panel for id, panel in panels.items() if not panel.game.info.is_parent}
    for kind, text in given.items():
        ids = [] if text.strip().lower() == "auto" else _game_ids(text, playable)
        earlier = (getattr(_rules(season), f"{kind}_games") or "").split(", ")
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


def _is_outdated(season: Match, episode: int | None, given: Mapping[str, str]) -> bool:
    view: View = season.referee.view(Watcher.SPECTATOR)
    kind = view.fixture.kind if view.fixture else "main" if view.choice and view.choice.kind == "sitter" else None
    rows = season.store.matches.children(season.id, open=True)
    return kind in given and (kind == "final" or episode == view.episode) and all(row.status == "lobby" for row in rows)


def timetable(season: Match, panels: Mapping[str, AnyPanel]) -> Post:
    rules = _rules(season)

    def titles(kind: str, episode: int) -> str:
        return " then ".join(
            panels[id].game.info.title if id in panels else id for id in rules.scheduled(kind, episode)
        )

    lines = [
        f"- Episode {episode}: {titles('main', episode) or 'dice'} · Death Match: {titles('death', episode) or 'dice'}"
        for episode in range(1, 100)
        if titles("main", episode) or titles("death", episode)
    ]
    post = Post("## The schedule").with_lines(*lines, f"- The final: {titles('final', 0) or 'dice'}")
    return post.with_lines("The dice choose the rest, from the games that fit and have been played least.")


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
    _rule(season, Pick(seat=seat), phase)
    return "✅ Chosen."


def stock(season: Match, item: str, price: int, count: int) -> str:
    _rule(season, Stock(ware=Ware(item=item, price=price, count=count)))
    return "✅ The shop is stocked."
