"""Real input, changed into what a slip, a paste or a prank makes of it."""

import json
import re

LONGEST_TYPED = 2000

NUMBERS = (
    *("0", "1", "2", "-1", "00", "07", "17", "99", "1000", "65536", str(2**31), str(2**63), str(10**30), "9" * 400),
    *(
        "9" * 1900,
        "0" * 1900 + "1",
        "1.5",
        ".5",
        "1e9",
        "1e999",
        "1_0",
        "1,000",
        "1/0",
        "9^9^9",
        "9**999",
        "nan",
        "inf",
    ),
    *("٣", "３", "²", "①", "½", "Ⅷ", "𝟡", "৪", "〇", "⒛", "㊿"),
)
SIGNS = (
    *"\0\t\n\r\x1b\x1c\x85\xa0\u200b\u202e\u2028\u0301\ufe0f\ufeff\ud800\udc80\U0010ffff",
    *"İıſßKﬃﷺ…민🐎 ,;:.!?#@*_`'\"“”\\/|+-−=<>()[]{}^%&x",
    *("@everyone", "<@1>", "```", "{0}", "%s", "\\1", " and ", " to ", " for ", "the ", "not ", "seat 9", "seat 0"),
)
VALUES = (None, True, 0, -1, 1, 2, 99, 10**9, 10**30, 0.5, 1e308, "", "x", "\ud800", [], [0], [[]], [-1, 99], {})
_PIECE = re.compile(r"\d+|[^\W\d]+|\s+|.", re.DOTALL)


def mutated(text, others, dice, longest=LONGEST_TYPED):
    """`text` after one to three changes, which may borrow from the `others`."""
    for _ in range(dice.choice((1, 1, 2, 3))):
        text = _changed(_PIECE.findall(text) or [""], dice.choice(others), dice, longest)[:longest]
    return text


def _changed(pieces, other, dice, longest):
    at = dice.below(len(pieces))
    end = min(len(pieces), at + dice.choice((1, 1, 2, 4, 12)))
    before, middle, after = "".join(pieces[:at]), "".join(pieces[at:end]), "".join(pieces[end:])
    room = max(0, longest - len(before + middle + after) - 1)
    match dice.below(12):
        case 0 | 1 | 2:
            at = dice.choice([index for index, piece in enumerate(pieces) if piece.isdigit()] or [at])
            number = dice.choice(NUMBERS) if dice.chance(2, 3) else str(dice.below(20))
            return "".join([*pieces[:at], number, *pieces[at + 1 :]])
        case 3:
            return before + dice.choice(SIGNS) + dice.choice(("", middle)) + after
        case 4:
            return before + dice.choice(("", after))
        case 5:
            return before + after + middle
        case 6:
            return before + dice.choice(_PIECE.findall(other) or [""]) + dice.choice(("", middle)) + after
        case 7:
            return before + middle + dice.choice(" \n,") + other
        case 8:
            return before + middle + after.swapcase().replace("I", "İ").replace("S", "ſ")
        case 9:
            depth = min(room // 2, dice.choice((3, 11, 100, longest)))
            opening, closing = dice.choice(("()", "[]", "{}", '""'))
            return before + opening * depth + middle + closing * depth + after
    # A long repeat that then fails to match is what makes a pattern backtrack. Some parsers read only 300 characters.
    unit = dice.choice((middle, middle, " ", dice.choice(SIGNS))) or " "
    times = min(room, dice.choice((60, 280, longest, longest))) // len(unit)
    return before + middle + unit * times + dice.choice(("", "~", "\n")) + dice.choice((after, after, ""))


def stretched(text, longest=LONGEST_TYPED):
    """Each of its first pieces in turn, repeated to fill the room and then followed by something that cannot fit."""
    pieces = _PIECE.findall(text)
    for at, piece in enumerate(pieces[:14]):
        before, after = "".join(pieces[:at]), "".join(pieces[at + 1 :])
        for ending in ("~", f"~{after}"):
            yield before + piece * ((longest - len(before + ending)) // len(piece)) + ending


def mutated_json(text, dice):
    """The same JSON with one value replaced, removed or copied from elsewhere in it."""
    document = json.loads(text)
    holder, key = _somewhere(document, dice)
    match dice.below(6):
        case 0:
            del holder[key]
        case 1:
            source, name = _somewhere(document, dice)
            holder[key] = json.loads(json.dumps(source[name]))
        case _:
            holder[key] = dice.choice(VALUES)
    return json.dumps(document)


def _somewhere(holder, dice):
    keys = list(holder) if isinstance(holder, dict) else range(len(holder))
    # Only the inputs are replayed, and the first of them is the richest.
    likely = [key for key in keys if key in ("log", "input", "action", "content", 0)]
    key = dice.choice(likely if likely and dice.chance(*((1, 4) if likely == [0] else (4, 5))) else keys)
    deeper = isinstance(holder[key], dict | list) and holder[key] and dice.chance(9, 10)
    return _somewhere(holder[key], dice) if deeper else (holder, key)
