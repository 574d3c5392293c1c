"""Typed moves."""

import re
from collections.abc import Sequence

from engines.core import Illegal, Unreadable
from engines.core.errors import excerpt
from engines.core.names import fold, pick
from engines.core.parts.buzzer import parse_buzz
from engines.core.parts.clues import KINDS, parse_clue
from engines.core.parts.clues.parser import LONGEST_CLUE
from engines.core.text.typed import normalised
from engines.endless_horse_race.model import (
    AddFake,
    ConfirmFake,
    DraftFake,
    DrawFake,
    Move,
    NameHorse,
    Pass,
    PostFakes,
    RaceView,
    Ready,
    Stage,
    Steal,
    Stop,
    View,
)

NOW: dict[Stage, str] = {
    "ready": "The round has not begun: send `ready`.",
    "waiting": "The puzzle is being made, and will be up in a moment.",
    "sabotage": "The clues are not up yet. For now, send `fake 3 beats 8`, `draw` or `pass`.",
    "rewording": "The clues are not up yet: the host is preparing them.",
    "solving": "The clues are up, and nobody has won the buzzer yet: send `buzz` first.",
    "naming": "The horses are being named.",
    "choosing": "After the miss, the choice is `stop` or `steal`.",
    "over": "The match is over.",
}
"""What can be done at each stage, for a refusal."""

_WORDS: dict[str, Move] = {
    **dict.fromkeys(("ready", "imready", "iamready"), Ready()),
    **dict.fromkeys(("pass", "ipass", "skip", "nofake", "nosabotage"), Pass()),
    **dict.fromkeys(("draw", "drawone", "drawfake", "random", "randomfake", "fakedraw", "fakerandom"), DrawFake()),
    **dict.fromkeys(("confirm", "confirmfake", "fakeconfirm"), ConfirmFake()),
    **dict.fromkeys(("stop", "istop"), Stop()),
    **dict.fromkeys(("steal", "isteal"), Steal()),
}
_FAKE = re.compile(r"(?:fake|sabotage)\b(?:\s+clue\b)?[\s:]*(.*)", re.IGNORECASE | re.DOTALL)
_NUMBER = re.compile(r"(?:horse|number|no\.?)?\s*#?(\d{1,6})\b[\s.!:·-]*(.*)", re.IGNORECASE)
_BUTTON = re.compile(r"round (\d{1,6}) horse (\d{1,2})")


def horse_move(round: int, horse: int) -> str:
    return f"round {round} horse {horse}"


def parse_word(text: str) -> Move | None:
    """A move that is one word, such as `steal`."""
    return parse_buzz(text) or _WORDS.get(fold(text))


def parse_move(text: str, view: View) -> Move:
    text, race = text.strip(), view.race
    if view.host:
        return _parse_hosts_move(text)
    if button := _BUTTON.fullmatch(text):
        return NameHorse(round=int(button[1]), horse=int(button[2]))
    word = parse_word(text)
    # A horse may be called Pass The Salt.
    if race and view.stage == "naming" and (not word or any(fold(name).startswith(fold(text)) for name in race.names)):
        return NameHorse(horse=parse_horse(text, race.names))
    if word:
        return word
    fake = _FAKE.fullmatch(text)
    if race and view.stage == "sabotage" and (fake or not race.own_words):
        return _parse_fake(fake[1] if fake else text, race)
    raise Unreadable(f"{excerpt(text)} is not a move just now. {NOW[view.stage]}")


def parse_horse(text: str, names: Sequence[str]) -> int:
    """A number, a name, the start of one, one with a small typo, or a number with its own name."""
    horses = {horse: [name] for horse, name in enumerate(names, 1)}
    numbered = _NUMBER.fullmatch(normalised(text).strip("*`'\" "))
    if not numbered or fold(text) in map(fold, names):
        return pick(text, horses, "horse")
    number, rest = int(numbered[1]), numbered[2]
    if rest and not (number in horses and fold(names[number - 1]).startswith(fold(rest))):
        raise Unreadable(f"{excerpt(rest)} does not fit after `{number}`. Name one horse at a time.")
    return number


def own_words(text: str) -> str:
    """A clue in free text, on one line."""
    clue = " ".join(text.split())
    if len(clue) > LONGEST_CLUE:
        raise Illegal(f"{excerpt(clue)} has {len(clue)} characters, and a clue may have {LONGEST_CLUE}.")
    return clue


def _parse_fake(text: str, race: RaceView) -> AddFake | DraftFake:
    """A fake counts at once only if it will be posted word for word."""
    if not text:
        raise Unreadable("Put the clue after `fake`, as in `fake 3 beats 8`.")
    if race.own_words:
        return AddFake(clue=own_words(text))
    clue = parse_clue(text, race.lineup)
    if fold(text) == fold(str(clue)):
        return AddFake(clue=str(clue))
    return DraftFake(clue=str(clue), unusual=type(clue) not in KINDS)


def _parse_hosts_move(text: str) -> PostFakes:
    verb, lines = [*text.split(maxsplit=1), "", ""][:2]
    reworded = tuple(filter(None, map(own_words, lines.split("\n"))))
    if (verb, bool(reworded)) not in (("post", False), ("reword", True)):
        raise Unreadable("Write each fake as it is to be posted, or post them as they are.")
    return PostFakes(reworded=reworded)
