"""Plays a match again with one secret changed: a roll, a secret move or a balance.

The first difference that anybody else sees must be in a `reveal`, or in a `tell` to them. Anything else is a leak.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import Any

from engines.core import Dice, Refusal, scripts
from engines.core.parts.field_reader import read_move
from engines.core.scripts import ScriptFault
from engines.scripted.model import HOST, Report, Say, Sight

Tape = Sequence[dict[str, Any]]
Seen = tuple[str, object, int]
"""What sort of thing somebody sees, the thing, and the mark of the call that made it."""
MEANT, SPECTATOR = "", "spectator"
LOOKED_AT, TWINS = 60, 9
"""How many of a match's first steps are played again, and how often for the dice and for the moves."""


def _seen(report: Report, who: str) -> Iterator[Seen]:
    for say in (say for say in report.out if isinstance(say, Say) and (say.to is None or who in say.to)):
        yield MEANT if say.reveals else "This announcement", say.said, say.mark
    own = report.sights.get(who, Sight())
    yield "This view", own.board or report.board, report.view_mark
    for ask in (ask for ask in report.asks if not ask.private or own.ask == ask.name):
        yield MEANT, ask.showing, ask.mark
        yield "This phase's name or time", (ask.name, ask.seconds), ask.mark
        yield "Who is asked here", bool(report.blocks) if ask.kind == "wait" else report.asked(ask), ask.mark
        shown = [report.sights[other].ways for other in report.asked(ask) if ask.public or other == who]
        yield "This field", shown, ask.mark
    yield "What this lets a player do", own.actions, max((block.mark for block in report.blocks), default=0)
    yield "What this gives a computer", own.mind, report.knows_mark


def _twins(tape: Tape, reports: Sequence[Report], dice: Dice) -> Iterator[tuple[str, str | None, Tape]]:
    """Each with the secret that it changes, and whose that is."""
    for attempt, number in enumerate((dice.shuffled(range(1, reports[-1].rolls + 1)) * TWINS)[:TWINS]):
        yield "the dice", None, [tape[0] | {f"reroll {number}": attempt}, *tape[1:]]
    for who in dice.sample(sorted(tape[0]["garnets"]), 1):
        richer = [step | {"garnets": step["garnets"] | {who: step["garnets"].get(who, 0) + 7}} for step in tape]
        yield "another player's garnets", who, richer
    secret = [
        at
        for at, step in enumerate(tape)
        if "move" in step and step["who"] != HOST
        if (step["do"] == "act" and not all(block.public for block in reports[at - 1].blocks))
        or any(ask.name == step.get("ask") and (ask.kind == "sealed" or not ask.public) for ask in reports[at - 1].asks)
    ]
    for at in (dice.shuffled(secret) * 2)[:TWINS]:
        own = reports[at - 1].sights[tape[at]["who"]]
        ways = own.actions if tape[at]["do"] == "act" else own.ways
        with suppress(Refusal):
            _, move = read_move(dice.choice(ways).at_random(dice), ways)
            changed = tape[at] | {"move": move.model_dump(mode="json")}
            yield "another player's secret move", tape[at]["who"], [*tape[:at], changed, *tape[at + 1 :]]


def _sharing(twin: Report, real: Report) -> Report:
    """The twin's report, with the real one's own parts where they are equal, which then compare at once."""
    sights = {who: real.sights[who] if real.sights.get(who) == sight else sight for who, sight in twin.sights.items()}
    return twin.but(sights=sights, board=real.board if real.board == twin.board else twin.board)


def line_of(tape: Tape, mark: int) -> int | None:
    try:
        scripts.sandbox().replay(tape, mark)
    except ScriptFault as trapped:
        return trapped.line
    return None


def leaks(whole: Tape, dice: Dice) -> Iterator[ScriptFault]:
    tape = whole[:LOOKED_AT]
    texts = scripts.sandbox().replay(tape)
    real = [*map(Report.read, texts)]
    for secret, owner, twin in _twins(tape[: len(real)], real, dice):
        blind = {SPECTATOR, *dict(tape[0]["seats"])} - {owner}
        for at, (text, other) in enumerate(zip_longest(texts, scripts.sandbox().replay(twin))):
            if other is None and text and twin[at].get("who") in blind:
                yield ScriptFault(f"Whether a move is refused depends on {secret}, which gives it away.")
            if not (text and other and blind) or real[at].result:
                break
            if text == other:
                continue
            if (report := _sharing(Report.read(other), real[at])).result:
                break
            for who in sorted(blind):
                pairs = zip_longest(_seen(real[at], who), _seen(report, who), fillvalue=("This", None, 0))
                if first := next((pair for pair in pairs if pair[0][:2] != pair[1][:2]), None):
                    blind.remove(who)
                    if MEANT not in (first[0][0], first[1][0]):
                        blamed = max((0, 1), key=lambda side: first[side][0] == "This announcement")
                        what, _, mark = first[blamed]
                        advice = "If it is meant to be known, say so first with reveal() or tell()."
                        line = line_of((tape, twin)[blamed][: at + 1], mark)
                        yield ScriptFault(f"{what} depends on {secret}, which it gives away. {advice}", line)
                        blind.clear()
                        break
