"""Scripts for tests, and a way to play one as a transcript."""

import re
import sys
import textwrap
from importlib.resources import files
from unittest.mock import MagicMock, patch

from bot.catalogue import find_panel, installed_panels, scripted_panel
from bot.cli.simulation import read_options
from bot.cli.terminal import Terminal

EXAMPLE = '''\
"""Each round, bid from 0 to 10 in secret. The highest bid that nobody else made scores its value."""

from dealer import Number, finish, game, reveal, sealed

game("Highest Unique Bid", players=(3, 24))


async def play(players):
    score = {p: 0 for p in players}
    for number in range(1, 4):
        bids = await sealed(players, Number("bid", 0, 10), default=0, name=f"Round {number}")
        reveal(", ".join([f"{p} bid {bid}" for p, bid in bids.items()]))
        alone = [p for p in players if list(bids.values()).count(bids[p]) == 1]
        if alone:
            best = max(alone, key=lambda p: bids[p])
            score[best] += bids[best]
    finish(score, "The highest score.")
'''
_STUB = (files("engines.scripted") / "vocabulary" / "dealer.pyi").read_text(encoding="utf-8")
WORDS = ", ".join(["HOST", *re.findall(r"(?m)^(?:async def|def|class) (?!Part|Field)(\w+)", _STUB)])
FIRST_LINE = 5
"""The line that a body begins on."""


def script(body, header="players=3"):
    """A whole script, in which `play` does this and then ends in a tie."""
    body = textwrap.indent(textwrap.dedent(body).strip("\n"), "    ")
    head = f'"""A test."""\nfrom dealer import {WORDS}\ngame("Test", {header})\nasync def play(players):\n'
    return f'{head}{body}\n    finish({{p: 0 for p in players}}, "a tie")\n'


def rules_of(name, **words):
    """A script's own functions, as plain Python."""
    rules = {}
    with patch.dict(sys.modules, dealer=MagicMock(__all__=[*WORDS.split(", "), "Field", "Part", "Player"], **words)):
        exec((files("engines.scripted") / "games" / f"{name}.py").read_text(encoding="utf-8"), rules)
    return rules


class Game:
    """A match of an installed game or a script, between A, B and so on. Its methods return all that was said.

    `players` is their number, or their letters in order of priority.
    """

    def __init__(self, game, players=2, *options, seed="0"):
        panel = scripted_panel(game) if "\n" in game else find_panel(game, installed_panels())
        names = "ABCDEFGHIJKLMNOP"[:players] if isinstance(players, int) else players
        self.terminal = Terminal(panel, names, seed, read_options(panel, options))
        self.said = "\n".join(self.terminal.begin())

    def __call__(self, moves):
        """Plays lines that have `;` between them."""
        said = "\n".join(self.terminal.play(moves.split(";")))
        self.said += f"\n{said}"
        return said

    @property
    def ranking(self):
        return " > ".join(" = ".join(tied) for tied in self.terminal.summary["ranking"])

    @property
    def refused(self):
        return self.terminal.refused
