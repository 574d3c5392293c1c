"""A result that a host enters, and a player that they remove. Each is shown as it was read, and asked about first."""

import re
from collections.abc import Iterable
from string import ascii_letters

from bot.kit import Button, Post, Table, ordinal
from bot.kit.table import Sitter
from bot.matches import lobby
from bot.matches.match import Match
from cogs.season.hosting import view_of, waiting_for
from engines.core import Illegal
from engines.core.errors import Late
from engines.core.ranking import places
from engines.core.running import log
from engines.season.notation import entered_result

RESULT, REMOVE = "season-result", "season-remove"


def read_places(text: str, table: Table) -> list[list[int]]:
    """Seats, best first. `>` or a comma starts the next place, and `=` ties. A whole name may hold those signs."""
    names = {name for seat, who in enumerate(table.sitters) for name in (table.plain(seat), who.name)}
    whole = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    entry = rf"(=??)\s*(<@!?\d+>|(?:{whole})(?=\s*(?:[,;>=]|$))|[^\s,;>=][^,;>=]*)"
    found: list[list[int]] = []
    for tie, name in re.findall(entry, " ".join(text.split()), re.IGNORECASE):
        if not (tie and found):
            found.append([])
        found[-1].append(table.find(name))
    return found


def read_seats(season: Match, text: str) -> tuple[int, ...]:
    """Names in order, or `everyone` who is left, or the `jury` of the eliminated. A player of that name comes first."""
    view, word = view_of(season), text.strip().lower().removeprefix("the ").removesuffix(" left")
    groups = {"everyone": view.alive, "all": view.alive, "jury": view.jury, "eliminated": view.jury}
    if word in groups and all(who.name != text.strip() for who in season.table.sitters):
        return groups[word]
    return tuple(seat for place in read_places(text, season.table) for seat in place)


def mark(season: Match) -> str:
    """Changes with each public step of the season."""
    return str((season.past.last_step() or [0])[0])


def letters(seats: Iterable[int]) -> str:
    """A letter for each seat, since a control's id has room for few characters."""
    return "".join(ascii_letters[seat] for seat in seats)


def ask_result(season: Match, ranking: str, immune: str) -> Post:
    waiting_for(season)
    table = season.table
    if not (named := read_places(ranking, table)):
        raise Illegal("Name the players, best first, as in `Ann > Bob = Cho > Dev`.")
    safe = list(dict.fromkeys(seat for place in read_places(immune, table) for seat in place))
    return result_question(season, named, safe)


def result_question(season: Match, ranking: list[list[int]], safe: list[int]) -> Post:
    outcome, table = entered_result(waiting_for(season), ranking, safe).outcome, season.table
    spelt = map(letters, (safe, *outcome.ranking))
    button = Button.command("Yes, enter it", RESULT, ".".join([mark(season), *spelt]), "danger")
    matches = season.store.matches.children(season.id, open=True)
    post = Post("**Enter this result?**", rows=[[button]]).with_lines(
        *(f"- {ordinal(places(outcome)[tied[0]])} **{table.names(tied)}**" for tied in outcome.ranking),
        f"Also immune: **{table.names(safe)}**." if safe else "",
        *(f"Match {row.id} is cancelled{', in mid-play' * bool(row.position)}." for row in matches),
    )
    return post.bound(season.id, 0)


def enter_result(season: Match, text: str) -> str:
    fixture, (asked_at, *spelt) = waiting_for(season), text.split(".")
    if asked_at != mark(season):
        raise Late("The season has moved on since you were asked, so that did nothing. Enter the result again.")
    safe, *ranking = ([ascii_letters.index(letter) for letter in seats] for seats in spelt)
    result = season.game.contents.dump(entered_result(fixture, ranking, safe))
    season.apply(log.Supply(number=fixture.number, content=result, uploaded=True))
    return "✅ The result is entered."


def ask_removal(season: Match, who: Sitter) -> Post | str:
    season.rights.require_open()
    seat = season.seat_of(who)
    if not season.started:
        lobby.unseat(season, seat)
        return f"<@{who.user}> is out of the season."
    button = Button.command("Yes, remove them", REMOVE, str(who.user), "danger")
    text = f"Remove **{season.table.name(seat)}** from the season, as if they had quit? If they are still in, they"
    text += " resign from its open match and lose their garnets, and that takes the place of an elimination."
    return Post(text, rows=[[button]]).bound(season.id, 0)


def remove(season: Match, user: str) -> Post:
    season.rights.require_open()
    season.apply(log.Resign(seat=season.table.find(f"<@{user}>")))
    return Post(f"<@{user}> is out of the season.", in_place=True)
