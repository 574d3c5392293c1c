"""Fields: what may be answered, and whether a move fits."""


class _Field:
    def __init__(self, slot=None, options=None, many=False, pattern="", parts=()):
        self.slot, self.options, self.many, self.pattern, self.parts = slot, options, many, pattern, parts


Field = list
"""Scripts name it only in annotations."""


def Number(name, low, high, step=1):
    return _Field({"kind": "number", "name": name, "low": low, "high": high, "step": step})


def Choice(name, options):
    labels, by_label = [], {}
    for option in options:
        labels.append(label := str(option))
        if by_label.setdefault(label, option) != option or not 0 < len(label) <= 40:
            raise ValueError(f"each option needs a label of its own, of 1 to 40 characters, unlike {label!r}")
    return _Field({"kind": "choice", "name": name, "labels": labels}, by_label)


def Text(name, longest=200):
    return _Field({"kind": "text", "name": name, "high": longest})


def Time(name):
    return _Field({"kind": "time", "name": name})


def Many(field, least, most, repeats=False):
    if field.parts or field.many or field.pattern or field.slot["kind"] == "text":
        raise ValueError("Many takes a Number or a Choice")
    slot = {**field.slot, "least": least, "most": max(1, most), "repeats": repeats}
    return _Field(slot, field.options, True)


def Move(pattern, *parts):
    words = pattern.replace("[", " ").replace("]", " ").split()
    if not words or not words[0].isalpha() or words.count("{}") != len(parts) or pattern.count("[") > 1:
        raise ValueError("a Move begins with a word, has a {} for each part, and has at most one [optional piece]")
    filling, last = list(parts), None
    for word in words:
        part = filling.pop(0) if word == "{}" else None
        if part and part.pattern:
            raise ValueError("a Move cannot be a part of another")
        if last and (last.slot["kind"] == "text" or (part and last.slot.get("least", 1) != last.slot.get("most", 1))):
            raise ValueError("Text must come last, and a list of no fixed length must be followed by a word")
        last = part
    return _Field(pattern=" ".join(pattern.split()), parts=parts)


def _possible(slot):
    count = len(slot.get("labels", "x"))
    if slot["kind"] == "number":
        count = max(0, (slot["high"] - slot["low"]) // slot["step"] + 1)
    return slot.get("least", 1) <= (30 if count and slot.get("repeats") else count)


def _ways(field):
    """Each way to answer, as its pattern, its slots, its parts (None for one that is left out) and its first word."""
    if field is None:
        return []
    if not isinstance(field, _Field):
        return [way for one in field for way in _ways(one)]
    if not field.pattern:
        return [("", [field.slot], [field], None)] if _possible(field.slot) else []
    ways = []
    for whole in [True, False] if "[" in field.pattern else [True]:
        words, slots, parts, within = [], [], [], False
        for word in field.pattern.replace("[", " [ ").replace("]", " ] ").split():
            if word in ("[", "]"):
                within = word == "["
                continue
            part = field.parts[len(parts)] if word == "{}" else None
            if part:
                parts.append(part if whole or not within else None)
            if whole or not within:
                words.append(word)
                slots.append(part.slot if part else {"kind": "word", "name": word, "labels": [word]})
        if all([_possible(slot) for slot in slots]):
            ways.append((" ".join(words), slots, parts, words[0]))
    return ways


def _fits(slot, values):
    if not slot.get("least", 1) <= len(values) <= slot.get("most", 1):
        return False
    for value in values:
        if slot["kind"] == "choice":
            stock = slot["labels"].count(value)
        elif slot["kind"] == "number":
            stock = int(isinstance(value, int) and value in range(slot["low"], slot["high"] + 1, slot["step"]))
        else:
            stock = int(isinstance(value, str) and len(value) <= slot["high"])
        if not stock or (values.count(value) > stock and not slot.get("repeats")):
            return False
    return True


def _value(ways, move):
    """A list that holds what the script is given for a move, or an empty one if the move does not fit."""
    for pattern, _, parts, verb in ways:
        given, values = [part for part in parts if part], list(move["values"])
        if pattern != move["pattern"] or len(given) != len(values):
            continue
        if all([_fits(part.slot, own) for part, own in zip(given, values)]):
            found = []
            for part in parts:
                own = [part.options[one] if part.options else one for one in values.pop(0)] if part else [None]
                found.append(own if part and part.many else own[0])
            return [tuple([verb, *found]) if verb else found[0]]
    return []


def _reading(ways, move, hidden=()):
    words, values = [], list(move["values"])
    for slot in [way[1] for way in ways if way[0] == move["pattern"]][0]:
        own = slot["labels"] if slot["kind"] == "word" else values.pop(0)
        words += ["(hidden)"] if slot["name"] in hidden else [str(one) for one in own] or ["nothing"]
    return " ".join(words)


def _wire(ways):
    return [{"pattern": way[0], "slots": way[1]} for way in ways]
