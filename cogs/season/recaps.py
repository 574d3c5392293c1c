"""The recap of an episode or of the season: as a page, as a spreadsheet, and as wiki text."""

import re
from collections.abc import Iterator

from bot.kit import Button, Post, Table, escape, listing, ordinal, plural
from bot.matches.match import Match
from cogs.season import hosting
from cogs.season.accounts import as_csv
from cogs.season.board import charts
from cogs.season.reports import KINDS, RECAP
from engines.core import Illegal, Viewer, Watcher
from engines.core.running import log
from engines.season.events import Progress
from engines.season.model import Mark, Played, Recap
from engines.season.views import View

COLOURS: dict[Mark, str] = {
    "won": "gold",
    "immune": "lightskyblue",
    "safe": "white",
    "survived": "orange",
    "out": "salmon",
    "quit": "silver",
    "back": "lightgreen",
}


def _view(season: Match, *, shared: bool) -> View:
    """What is made to be `shared` holds no garnets that are still secret, whoever asks."""
    public = hosting.view_of(season)
    viewer: Viewer = Watcher.HOST if not season.row.open else Watcher.SPECTATOR
    if season.row.open and not shared:
        if season.seat is not None:
            viewer = season.seat
        elif season.rights.is_host and not season.rights.has_stake(season.sender.user) and public.progress.recaps:
            season.rights.require_referee("see the garnets")
            season.apply(log.Look(at="garnets"))
            viewer = Watcher.HOST
    view: View = season.referee.view(viewer)
    return view


def page(season: Match, what: str) -> Post:
    """`what` is an episode's number, `recap` for the spreadsheet, `wiki` with or without a number, or nothing."""
    form, number = re.sub(r"[\d ]", "", what), re.sub(r"\D", "", what)
    view, table = _view(season, shared=form == "wiki"), season.table
    recaps = [recap for recap in view.progress.recaps if not number or recap.number == int(number)]
    if number and not recaps:
        raise Illegal(f"Episode {number} has no recap. One is kept as each episode ends.")
    if form == "recap":
        return Post("The recap, for a spreadsheet.", file=(f"season-{season.id}-recap.csv", _sheet(view, table)))
    if form == "wiki":
        parts = [*([] if number else _wiki_tables(view, table))]
        parts += (line for recap in recaps for line in _wiki_episode(recap, view.progress, table))
        name = f"season-{season.id}{number and f'-episode-{number}'}-wiki.txt"
        return Post("The recap, to paste into a MediaWiki or Fandom page.", file=(name, "\n".join(parts).encode()))
    post = _episode(recaps[0], view.progress, table) if number else _season(view, table)
    files = [Button.command("Wiki text", RECAP, f"wiki {number}"), Button.command("Spreadsheet", RECAP, "recap")]
    return post.with_buttons(*files).bound(season.id, 0)


def _heading(recap: Recap) -> str:
    return f"Episode {recap.number}{recap.name and f': {recap.name}'}"


def _match_line(match: Played, table: Table) -> str:
    players = listing(map(table.plain, match.players))
    won = f"Won by {listing(map(table.plain, match.winners)) or 'nobody'}."
    return f"{KINDS[match.kind]}: {match.title}{f', between {players}' * (match.kind != 'main')}. {won}"


def _story(recap: Recap, progress: Progress, table: Table) -> Iterator[str]:
    """An episode in plain text, a line for each thing that happened."""
    yield from (_match_line(match, table) for match in recap.matches)
    words = {"back": "Came back", "immune": "Immune", "out": "Eliminated", "quit": "Quit"}
    for mark, word in words.items():
        if seats := [seat for seat in progress.order if progress.marks[seat].get(recap.number) == mark]:
            yield f"{word}: {listing(map(table.plain, seats))}."
    if recap.garnets:
        yield f"Garnets: {listing(f'{table.plain(seat)} {held:,}' for seat, held in recap.garnets.items())}."


def _episode(recap: Recap, progress: Progress, table: Table) -> Post:
    pictures = [chart for chart in charts(progress, table, "") if any(recap.number in row.marks for row in chart.rows)]
    lines = (f"- {escape(line, mentions=False)}" for line in _story(recap, progress, table))
    return Post(f"## {escape(_heading(recap))}", pictures).with_lines(*lines)


def _place(view: View, seat: int) -> str:
    return ordinal(view.progress.order.index(seat) + 1) if view.outcome or seat not in view.alive else ""


def _season(view: View, table: Table) -> Post:
    progress = view.progress

    def line(seat: int) -> str:
        marks = [*progress.marks[seat].values()]
        held = [(recap.number, recap.garnets[seat]) for recap in progress.recaps if seat in recap.garnets][-1:]
        facts = [plural(marks.count("won"), "win"), *(f"{plural(n, 'garnet')} after episode {at}" for at, n in held)]
        return f"- {_place(view, seat) or 'Still in'}: **{table.name(seat)}**, {', '.join(facts)}"

    pictures = charts(progress, table, "final standings" if view.outcome else f"{progress.left} left")
    return Post(f"## {escape(progress.name or 'The season')}", pictures).with_lines(*map(line, progress.order))


def _games(recap: Recap | None) -> str:
    return ", ".join(match.title for match in recap.matches) if recap else ""


def _episodes(progress: Progress) -> dict[int, Recap | None]:
    """Each that has a mark, with its recap if it has ended."""
    numbers = sorted({episode for marks in progress.marks.values() for episode in marks})
    return dict.fromkeys(numbers) | {recap.number: recap for recap in progress.recaps}


def _sheet(view: View, table: Table) -> bytes:
    marks = view.progress.marks
    rows = [
        [
            *(number, recap.name if recap else "", _games(recap), table.plain(seat), marks[seat][number]),
            *(recap.garnets.get(seat, "") if recap else "", _place(view, seat)),
        ]
        for number, recap in _episodes(view.progress).items()
        for seat in view.progress.order
        if number in marks[seat]
    ]
    return as_csv([["episode", "name", "games", "player", "result", "garnets", "place"], *rows])


def _wiki(text: object) -> str:
    """Text that a wiki shows as it is written."""
    return re.sub(r"[][{}|!<>&'~=_*#;]|:(?=\S)", lambda sign: f"&#{ord(sign[0])};", str(text))


def _wiki_episode(recap: Recap, progress: Progress, table: Table) -> Iterator[str]:
    yield f"== {_wiki(_heading(recap))} =="
    yield from (f"* {_wiki(line)}" for line in _story(recap, progress, table))
    yield ""


def _wiki_tables(view: View, table: Table) -> Iterator[str]:
    progress, episodes = view.progress, _episodes(view.progress)

    def result(seat: int, number: int) -> str:
        mark = progress.marks[seat].get(number)
        return f'style="background:{COLOURS[mark]};color:black" | {mark}' if mark else ""

    def garnets(seat: int, number: int) -> str:
        return str(recap.garnets.get(seat, "")) if (recap := episodes[number]) else ""

    known = any(recap.garnets for recap in progress.recaps)
    for title, cell in [(progress.name or "Progress", result), *[("Garnets", garnets)] * known]:
        yield from (f"== {_wiki(title)} ==", '{| class="wikitable"')
        yield " !! ".join(["! Place", "Player", *(f"Episode {number}" for number in episodes)])
        yield from ("|-", " !! ".join(['! colspan="2" | Games', *(_wiki(_games(each)) for each in episodes.values())]))
        for seat in progress.order:
            cells = [_place(view, seat), _wiki(table.plain(seat)), *(cell(seat, number) for number in episodes)]
            yield from ("|-", f"| {' || '.join(cells)}")
        yield from ("|}", "")
