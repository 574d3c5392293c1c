"""Discord's caps on commands. It refuses them all if one breaks a cap, and neither discord.py nor SimCord checks."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

Part = Mapping[str, Any]
"""A command, option or choice, as it is sent to Discord."""


def _size(part: Part) -> int:
    own = len(part["name"]) + len(part.get("description", "")) + len(str(part.get("value", "")))
    return own + sum(map(_size, [*part.get("options", ()), *part.get("choices", ())]))


def _faults(part: Part) -> Iterator[str]:
    name = part["name"]
    for kind in ("options", "choices"):
        if len(part.get(kind, ())) > 25:
            yield f"{name} has {len(part[kind])} {kind}"
    if len(name) > 32 or not 1 <= len(part["description"]) <= 100:
        yield f"{name} has too long a name or description"
    if not all(1 <= len(choice["name"]) <= 100 >= len(str(choice["value"])) for choice in part.get("choices", ())):
        yield f"{name} has too long a choice"
    for option in part.get("options", ()):
        yield from _faults(option)


def breaches(commands: Sequence[Part]) -> list[str]:
    faults = [fault for command in commands for fault in _faults(command)]
    faults += [f"{command['name']} is over 8,000 characters" for command in commands if _size(command) > 8000]
    return faults + ["there are over 100 commands"] * (len(commands) > 100)
