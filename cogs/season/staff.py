"""The people of a season who hold no seat in it: co-hosts, and alternates who wait for a place."""

from bot.kit import Post, escape, ordinal
from bot.kit.table import Sitter
from bot.matches import lobby, substitution
from bot.matches.match import Match
from bot.seasons.coordination import CONSOLE
from engines.core import Illegal

MOST_COHOSTS, MOST_ALTERNATES = 10, 24


def set_cohost(season: Match, who: Sitter, *, cohost: bool) -> str:
    season.rights.require_open()
    setup = season.setup
    if who.user == setup.creator.user:
        raise Illegal(f"<@{who.user}> created the season, and is always its host.")
    if cohost == any(person.user == who.user for person in setup.cohosts):
        raise Illegal(f"<@{who.user}> is {'already' if cohost else 'not'} a co-host.")
    if cohost and len(setup.cohosts) >= MOST_COHOSTS:
        raise Illegal(f"A season has {MOST_COHOSTS} co-hosts at most.")
    setup.people[setup.enrol(who)].cohost = cohost
    text = f"<@{who.user}> {'now' if cohost else 'no longer'} co-hosts the season."
    season.mail.public(Post(text, rows=[[CONSOLE]] * cohost, ping=[who.user]))
    return f"✅ {text}"


def is_alternate(season: Match, user: int) -> bool:
    return any(person.user == user for person in season.setup.alternates)


def _publish(season: Match, news: str) -> None:
    season.mail.public(Post(news)) if season.started else lobby.show(season)


def add_alternate(season: Match, who: Sitter) -> str:
    setup = season.setup
    if not season.row.open:
        raise Illegal("This season is over.")
    if setup.seat_of(who.user) is not None or is_alternate(season, who.user):
        raise Illegal(f"<@{who.user}> is already {'an alternate' if is_alternate(season, who.user) else 'a player'}.")
    if len(setup.alternates) >= MOST_ALTERNATES:
        raise Illegal(f"There are {MOST_ALTERNATES} alternates already, which is the most.")
    setup.people[setup.enrol(who)].alternate = max(person.alternate for person in setup.people) + 1
    _publish(season, f"{escape(who.name, mentions=False)} is an alternate.")
    return f"✅ <@{who.user}> is the {ordinal(len(setup.alternates))} alternate."


def drop_alternate(season: Match, user: int) -> str:
    """Says nothing if they are not one."""
    for person in (person for person in season.setup.alternates if person.user == user):
        person.alternate = 0
        _publish(season, f"{escape(person.name, mentions=False)} is no longer an alternate.")
        return f"✅ <@{user}> is no longer an alternate."
    return ""


def bring_in_alternate(season: Match, old: Sitter | str | None) -> str:
    first = next(iter(season.setup.alternates), None)
    said = substitution.replace(season, old, first.sitter if first else None)
    assert first is not None
    first.alternate = 0
    return said
