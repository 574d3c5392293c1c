"""Sentences with model-labelled meanings, and a check of a reading against its label.

A label is an expression over `p`, from horse to place, and `h`, from place to horse; or `ask`, or `refuse`.
"""

from pathlib import Path

from engines.core import Ambiguous, Dice, Refusal
from engines.core.parts.clues import Lineup, parse_clue

NAMES = (
    *("Onion Ring", "Kale Storm", "Banana Skid", "Anchovy", "Just A Goat", "Low Battery"),
    *("Eighth Wonder", "Itchy Jumper", "Nougat", "Toad In A Hole", "Peas And Quiet", "Doorbell"),
)
"""Several begin like words of the grammar."""
LINEUP = Lineup(12, NAMES)


def rows(name):
    lines = (Path(__file__).parent / "data" / f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    return [tuple(line.split("\t")) for line in lines if not line.startswith("#")]


def labelled(label):
    code = compile(label, "label", "eval")

    def holds(order):
        h = dict(enumerate(order, 1))
        p = {horse: place for place, horse in h.items()}
        return bool(eval(code, {"h": h, "p": p, "is_prime": (2, 3, 5, 7, 11).__contains__}))

    return holds


def difference(one, other, tries):
    """An order on which two tests disagree. It looks at random, then near orders that make both true, or false."""
    dice, seen = Dice("labels"), {}
    for _ in range(tries * 200):
        order = dice.shuffled(LINEUP.horses)
        if (verdict := one(order)) != other(order):
            return order
        seen.setdefault(verdict, []).append(order)
        if len(seen) == 2 and sum(map(len, seen.values())) >= tries:
            break
    for verdict, (order, *_) in seen.items():
        for _ in range(tries):
            near, a, b = list(order), dice.below(12), dice.below(12)
            near[a], near[b] = near[b], near[a]
            if (now := one(near)) != other(near):
                return near
            order = near if now == verdict else order
    return None if len(seen) == 2 else "one-sided"


def outcome(sentence, label, lineup=LINEUP, tries=150):
    """ "right", "ask", "refuse" or "misread", with the reading or the refusal."""
    try:
        clue = parse_clue(sentence, lineup)
    except Refusal as refusal:
        return "ask" if isinstance(refusal, Ambiguous) else "refuse", refusal
    if label in ("ask", "refuse"):
        return "misread", clue
    return "misread" if difference(clue.holds, labelled(label), tries) else "right", clue
