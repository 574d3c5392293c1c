"""Bets as people type them."""

import re
from collections import Counter
from collections.abc import Sequence

from engines.core import Ambiguous, Illegal, Unreadable
from engines.core.errors import excerpt
from engines.core.names import pick
from engines.core.text.english import NUMBER_WORDS
from engines.core.text.typed import normalised
from engines.scamming_horse_race.model import Bet, BuyHint, Chips, Move
from engines.scamming_horse_race.race import HORSES

HOW = "Write a bet as in `3x2 5x1`: 2 chips on horse 3, and 1 on horse 5."
_NO_BET = re.compile(r"pass|skip|none|nothing|no( bets?)?|0")
_HINT = re.compile(r"(?:(?:buy|see|get) )?(?:paid )?hint ?#?([0-9]{1,3}|[a-c])")
_TOKEN = re.compile(r"#?[0-9]+|[^\W\d_]+(?:['’][^\W\d_]+)*|\S")
_MEANINGS = {
    **{word: str(number) for number, word in enumerate(NUMBER_WORDS)},
    **dict.fromkeys(("x", "×", "*", "✖", ":", "="), "x"),
    **dict.fromkeys((",", ";", "+", "&", "and"), ","),
    **dict.fromkeys(("on", "@"), "on"),
    **dict.fromkeys(("chip", "chips"), "chips"),
    **dict.fromkeys(("max", "all"), "max"),
    **dict.fromkeys(("horse", "number", "#"), "#"),
}
# These read a bet once each name has become `#3`, and each token has one space after it.
_HORSE, _COUNT = r"(?P<horse>#?[0-9]+)", r"(?P<count>[0-9]+|max)"
_FORMS = (
    rf"{_COUNT} (?:chips )?on {_HORSE} ",
    rf"{_COUNT} (?:x |chips )(?=#){_HORSE} ",
    rf"{_HORSE} x {_COUNT} (?:chips )?",
    rf"{_HORSE} {_COUNT} chips (?!on)",
    rf"(?:chips )?(?:on )?{_HORSE} ",
)


def format_chips(chips: Chips) -> str:
    return " ".join(f"{horse}x{count}" for horse, count in Counter(chips).items())


def _tidy(text: str) -> str:
    text = normalised(text).casefold().replace("\ufe0f", "").replace("`", " ")
    return " ".join(text.strip().replace("\n", " , ").split()).rstrip(".!")


def parse_move(text: str, names: Sequence[str], allowance: int) -> Move:
    """`max` stands for the `allowance`."""
    text = re.sub(r"^bet\b:? ?", "", _tidy(text))
    if hint := _HINT.fullmatch(text):
        return BuyHint(number=int(hint[1]) if hint[1].isdigit() else "abc".index(hint[1]) + 1)
    if re.match(r"(buy )?hint\b", text):
        raise Unreadable("Say which hint to buy, as in `hint 2`.")
    if _NO_BET.fullmatch(text):
        return Bet(chips=())
    if not text.strip(" ,") or len(text) > 300:
        raise Unreadable(f"That is not a bet. {HOW} To bet nothing, send `pass`.")
    return Bet(chips=_parse_chips(_plain(text, names), allowance))


def _plain(text: str, names: Sequence[str]) -> str:
    # Whole names go first, since they may hold figures or a bet's own words: Vicar On Wheels.
    for horse, name in sorted(enumerate(names, start=1), key=lambda named: -len(named[1])):
        text = re.sub(rf"(?<![\w#]){re.escape(_tidy(name))}(?![^\Wx]|x[^\W\d])", f" #{horse} ", text)
    plain: list[str] = []
    name = ""
    for token in [*_TOKEN.findall(re.sub(r"\ba chip|(?<=[0-9 ])x(?=max|all)", _spell_out, text)), ","]:
        meaning = _MEANINGS.get(token, token)
        if token not in _MEANINGS and token[0].isalpha():
            name += f" {token}"
            continue
        if name:
            plain.append(f"#{_horse_named(name, names)}")
            name = ""
        if meaning not in _MEANINGS.values() and not re.fullmatch("#?[0-9]+", meaning):
            raise Unreadable(f"{excerpt(token)} is not part of a bet. {HOW}")
        plain.append(meaning)
    return re.sub(r"(?:# )+#?", "#", " ".join([*plain, ""]))


def _spell_out(found: re.Match[str]) -> str:
    return "x " if found[0] == "x" else "1 chip"


def _horse_named(typed: str, names: Sequence[str]) -> int:
    try:
        return pick(typed, {horse: [name] for horse, name in enumerate(names, start=1)}, "horse")
    except Unreadable:
        raise Unreadable(f"There is no horse called {excerpt(typed)}. {HOW}") from None


def _parse_chips(plain: str, allowance: int) -> Chips:
    for part in plain.split(","):
        if re.fullmatch(r"#?[0-9]+ [0-3]|[1-3] #?[0-9]+", part.strip()):
            one, other = part.replace("#", "").split()
            raise Ambiguous(
                f"{excerpt(f'{one} {other}')} could be two horses, or a horse and its chips. "
                f"Put a comma between horses. {HOW}"
            )
    chips: list[int] = []
    while plain := plain.lstrip(", "):
        found = next(filter(None, (re.match(form, plain) for form in _FORMS)), None)
        if found is None:
            raise Unreadable(f"The bet cannot be read from {excerpt(plain.rstrip(', '))} on. {HOW}")
        horse, count = int(found["horse"].lstrip("#")), found.groupdict().get("count", "1")
        if horse not in HORSES:
            raise Illegal(f"There is no horse {excerpt(str(horse))}: they are numbered 1 to {len(HORSES)}.")
        if len(count) > 3:
            raise Illegal(f"Nobody has {excerpt(count)} chips.")
        chips += [horse] * (allowance if count == "max" else int(count))
        plain = plain[found.end() :]
    return tuple(sorted(chips))
