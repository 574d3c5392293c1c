"""The catalogue: a list that can be narrowed, and a card for each game."""

from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass, replace
from itertools import islice
from textwrap import shorten

from bot.kit import Button, Choice, Menu, Picture, Post, Table, escape, listing, plural
from bot.kit.panel import AnyPanel
from bot.kit.post import Row, chunks
from bot.kit.table import Sitter
from bot.kit.transcripts import all_posts
from engines.core import GameInfo
from engines.core.running.selfplay import inputs, new_record
from engines.core.seating import describe, usual_table
from engines.core.text.english import KINDS

PAGE, MOST_PLAYERS = 12, 24
LENGTHS = {"short": range(1, 16), "medium": range(16, 31), "long": range(31, 1441)}
"""In minutes, at live pace."""
_LENGTH_WORDS = {"short": "Up to 15 minutes", "medium": "15 to 30 minutes", "long": "Over 30 minutes"}
_SAMPLE_INPUTS = 45
_SAMPLE_NAMES = "Ann Bob Cho Dev Eve Fay Gus Hal Ivy Jon Kim Lee Max Ned Oda Pam Quin Rex Sue Tom Uma Val Wes Yan"


@dataclass(frozen=True)
class Search:
    kind: str = "any"
    players: str = "any"
    length: str = "any"
    page: str = "0"

    @classmethod
    def read(cls, text: str) -> "Search":
        return cls(*text.split("/")[:4]) if text else cls()

    def __str__(self) -> str:
        return "/".join(astuple(self))

    def finds(self, info: GameInfo) -> bool:
        role = info.roles[0]
        seats = map(str, range(role.least, role.most + 1))
        fits_length = self.length == "any" or info.minutes in LENGTHS.get(self.length, ())
        return info.listed and self.kind in ("any", info.kind) and self.players in ("any", *seats) and fits_length


def _facts(info: GameInfo) -> str:
    facts = (KINDS[info.kind], listing(map(describe, info.roles)), info.minutes and f"about {info.minutes} min")
    return " · ".join(fact for fact in facts if fact)


def _narrowing(search: Search, field: str, anything: str, labels: Mapping[str, str]) -> Menu:
    choices = (
        Choice(
            label=label, value=str(replace(search, page="0", **{field: value})), chosen=getattr(search, field) == value
        )
        for value, label in {"any": anything, **labels}.items()
    )
    return Menu(placeholder=anything, verb="games", choices=tuple(choices), arg=field)


def listed(panels: Iterable[AnyPanel], search: Search) -> Post:
    found = sorted(filter(search.finds, (panel.game.info for panel in panels)), key=lambda info: info.title)
    pages = chunks(found, PAGE) or [[]]
    at = int(search.page) % len(pages) if search.page.isdecimal() else 0
    games = (
        Choice(label=info.title, value=info.id, description=shorten(info.summary, 100, placeholder="…"))
        for info in pages[at]
    )
    turns = [
        Button(label=label, verb="games", arg=str(replace(search, page=str(to))), disabled=to not in range(len(pages)))
        for label, to in (("Previous", at - 1), ("Next", at + 1))
    ]
    rows: list[Row] = [
        *[Menu(placeholder="Look at a game", verb="game", choices=tuple(games), arg=str(search))] * bool(found),
        _narrowing(search, "kind", "Any kind", KINDS),
        _narrowing(
            search, "players", "Any number of players", {str(n): f"{n} players" for n in range(2, MOST_PLAYERS + 1)}
        ),
        _narrowing(search, "length", "Any length", _LENGTH_WORDS),
        *[turns] * (len(pages) > 1),
    ]
    head = f"## {plural(len(found), 'game')}" + f", page {at + 1} of {len(pages)}" * (len(pages) > 1)
    lines = [f"- **{escape(info.title)}** · {_facts(info)}" for info in pages[at]]
    return Post(head, rows=rows).with_lines(*lines or ["None fits all of that. Loosen one of the menus."])


def card(info: GameInfo, picture: Picture | None, search: str) -> Post:
    row = [
        Button(label="Practise", verb="practise", arg=info.id, style="primary"),
        Button(label="Host it here", verb="host", arg=info.id),
        Button(label="Rules", verb="rules", arg=info.id),
        Button(label="All games", verb="games", arg=search),
    ]
    post = Post(f"## {escape(info.title)}\n-# {_facts(info)}", [picture] if picture else [], [row], in_place=True)
    return post.with_lines(escape(info.summary), info.designers and f"-# By {escape(info.designers)}.")


def sample(panel: AnyPanel) -> Picture | None:
    """A public board from part of the way through a random match."""
    record = new_record(panel.game, "sample")
    names = _SAMPLE_NAMES.split()[: len(usual_table(panel.game.info))]
    table = Table([Sitter(seat + 1, name, name) for seat, name in enumerate(names)])
    for steps in (_SAMPLE_INPUTS, None):
        for input, stamp in islice(inputs(record), steps):
            record.apply(input, stamp)
        public = (post for to, post in all_posts(panel, record, table) if to == "everyone")
        if pictures := [picture for post in public for picture in post.pictures]:
            return pictures[len(pictures) * 2 // 3]
    return None
