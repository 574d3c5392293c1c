"""Arguments for a command, made from the types of its options."""

import re
from itertools import islice, product

from discord import AppCommandOptionType as Type

from tests.support.mazes import RING
from tests.support.scripts import script
from tests.walk.attempts import Command, Suggestion

NUMBERS = ("match", "season")
"""The options that name a match. The walk adds them itself."""
MOST_TRIES = 5
SCRIPT = ("game.py", script("await turn(players[0], Move('go'), default=None, public=True)", "players=2").encode())
RESULTS = ("results.csv", b"Player,Message\nBob,Hello")
TEXTS = {
    "at": ["in 2h"],
    "when": ["+2h"],
    "game": ["winning-streak"],
    "main": ["auto"],
    "death": ["monorail"],
    "final": ["auto"],
    "role": ["player", "guest"],
    "figure": ["garnets"],
    "option": ["allow_practice", "freeze_gifts"],
    "name": ["allow_practice"],
    "value": ["on"],
    "ranking": ["Ann, Bob"],
    "members": ["Ann, Bob, Cho"],
    "players": ["Ann", "Ann, Bob", "Dev", "Eve"],
    "pool": ["monorail"],
    "what": ["2d6"],
    "immune": ["Ann"],
}
"""Tried first, where an option's name says more than its description."""


def numbered_by(command):
    return next((option.name for option in command.parameters if option.name in NUMBERS), None)


def fragments(move):
    """A move, and the parts of it that a command might ask for."""
    words = move.split() if move else []
    return list(dict.fromkeys(filter(None, [" ".join(words[1:]), move, *words[1:2]])))


def _values(option, scene, suggested):
    world, moves = scene.world, fragments(scene.move)
    if option.choices:
        return [choice.value for choice in option.choices]
    if option.command.qualified_name.startswith("design") and option.name in ("game", "file", "picture"):
        return [{"game": "test", "file": SCRIPT, "picture": ("map.png", b"a map")}[option.name]]
    if option.name == "table":
        return [RESULTS]
    if option.command.qualified_name == "custom design":
        return [{"name": "Auction", "file": ("auction.json", b'{"title": "Auction"}')}[option.name]]
    if option.type is Type.string:
        example = re.findall(r"(?i)such as:? (.+?)(?:[.;] |, or | …|$)", option.description)
        own = [*moves, *suggested[:1]] if scene.plays(option.command) else [*TEXTS.get(option.name, ()), *suggested[:1]]
        texts = [*own, *example, *TEXTS.get(option.name, ()), *moves * (option.name == "move")]
        return list(dict.fromkeys(texts)) or ["Ann"]
    if option.type is Type.integer:
        allowed = range(option.min_value or 0, (option.max_value or 2**53) + 1)
        numbers = [int(word) for word in moves if word.isdigit() and int(word) in allowed]
        return [*numbers, max(1, option.min_value or 1)]
    return {
        Type.boolean: [False],
        Type.user: [world.newcomer] if option.name == "substitute" else [*scene.named, world.newcomer],
        Type.role: [world.hosts],
        Type.channel: [world.spare],
        Type.attachment: [("maze.txt", RING)],
    }[option.type]


def shapes(command, *, thorough):
    """Sets of options, since each may have a guard of its own: the fewest, one more than that, and all."""
    options = [option for option in command.parameters if option.name not in NUMBERS]
    needed = [option for option in options if option.required]
    singles = [
        [*needed, option]
        for option in options
        if not option.required and (thorough or option.type is Type.user or option.choices)
    ]
    return list({tuple(option.name for option in shape): shape for shape in [needed, *singles, options]}.values())


def tries(command, shape, scene, suggested):
    """Commands of one shape, the likeliest to work first."""
    values = [_values(option, scene, suggested.get(option.name, ())) for option in shape]
    picks = sorted(product(*(range(len(each)) for each in values)), key=sum)
    for pick in islice(picks, MOST_TRIES):
        options = {option.name: each[at] for option, each, at in zip(shape, values, pick, strict=True)}
        yield Command(command.qualified_name, options)


def suggestions(command):
    return [Suggestion(command.qualified_name, option.name) for option in command.parameters if option.autocomplete]
