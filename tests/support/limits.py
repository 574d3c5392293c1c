"""Discord's caps on commands, which SimCord does not keep."""


def _size(part):
    own = len(part["name"]) + len(part.get("description", "")) + len(str(part.get("value", "")))
    return own + sum(map(_size, [*part.get("options", ()), *part.get("choices", ())]))


def _faults(part):
    name = part["name"]
    for kind in ("options", "choices"):
        if len(part.get(kind, ())) > 25:
            yield f"{name} has {len(part[kind])} {kind}"
    if len(name) > 32 or not 1 <= len(part["description"]) <= 100:
        yield f"{name} has too long a name or description"
    for option in part.get("options", ()):
        yield from _faults(option)


def breaches(commands):
    faults = [fault for command in commands for fault in _faults(command)]
    faults += [f"{command['name']} is over 8,000 characters" for command in commands if _size(command) > 8000]
    return faults + ["there are over 100 commands"] * (len(commands) > 100)
