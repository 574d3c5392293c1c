"""Holds generated races and their hints to the rules, by trying all 40,320 finishing orders.

    python -m tests.bench.races [SEEDS]

It shares no code with the generator or the clue language: it runs each race again, and reads each hint from the
sentence that a player would be shown.
"""

import re
import sys
import time
from collections import Counter
from functools import cache
from itertools import permutations
from statistics import mean, median

from engines.core.contract import generate
from engines.scamming_horse_race.game import GAME
from engines.scamming_horse_race.model import ProgrammeNeed

HORSES = range(1, 9)

# Each takes the figures in its sentence, and gives a test of `p`, where `p[horse]` is that horse's place.
ABOUT_THE_ORDER = {
    r"Horse # finishes #..": lambda a, n: lambda p: p[a] == n,
    r"Horse # does not finish #..": lambda a, n: lambda p: p[a] != n,
    r"Horse # finishes in the top #": lambda a, n: lambda p: p[a] <= n,
    r"Horse # finishes in the bottom #": lambda a, n: lambda p: p[a] > 8 - n,
    r"Horse # finishes in an odd place": lambda a: lambda p: p[a] % 2 == 1,
    r"Horse # finishes in an even place": lambda a: lambda p: p[a] % 2 == 0,
    r"Horse # beats Horse #": lambda a, b: lambda p: p[a] < p[b],
    r"Horse # beats Horse # by exactly # places?": lambda a, b, n: lambda p: p[b] - p[a] == n,
    r"Horses # and # finish exactly # places? apart": lambda a, b, n: lambda p: abs(p[a] - p[b]) == n,
    r"Horse # finishes somewhere between Horses # and #": lambda a, b, c: lambda p: (p[a] - p[b]) * (p[a] - p[c]) < 0,
    r"Horses #, # and # finish in that order, .*": lambda a, b, c: lambda p: p[a] < p[b] < p[c],
    r"Horses #, #, # and # finish in that order, .*": lambda a, b, c, d: lambda p: p[a] < p[b] < p[c] < p[d],
    r"The places of Horses # and # add up to #": lambda a, b, n: lambda p: p[a] + p[b] == n,
    r"The places of Horses #, # and # add up to #": lambda a, b, c, n: lambda p: p[a] + p[b] + p[c] == n,
    r"The numbers of the horses in (#.., )?#.. and #.. add up to #": (
        lambda *figures: lambda p: sum(map(p.index, figures[:-1])) == figures[-1]
    ),
}


@cache
def every_order():
    return [(0, *places) for places in permutations(HORSES)]


def figures(text):
    return [int(figure) for figure in re.findall(r"\d+", text)]


def group(trait, names):
    if found := re.fullmatch(r"a name containing (\w)", trait):
        return [horse for horse in HORSES if found[1] in names[horse - 1].upper()]
    if found := re.fullmatch(r"a (\w+)-word name", trait):
        words = ["one", "two", "three"].index(found[1]) + 1
        return [horse for horse in HORSES if len(names[horse - 1].split()) == words]
    if trait.startswith("a number from"):
        return range(figures(trait)[0], figures(trait)[1] + 1)
    return {"an odd number": HORSES[::2], "an even number": HORSES[1::2]}[trait]


def order_test(hint, names):
    """None for a hint about the running."""
    for pattern, test in ABOUT_THE_ORDER.items():
        if re.fullmatch(pattern.replace("#", r"\d+") + r"\.", hint):
            return test(*figures(hint))
    if found := re.fullmatch(r"Every horse with (.+) finishes (?:in an (odd|even) place|somewhere from (.+))\.", hint):
        horses = group(found[1], names)
        if found[2]:
            places = set(HORSES[found[2] == "even" :: 2])
        else:
            places = set(range(figures(found[3])[0], figures(found[3])[1] + 1))
        return lambda p: all(p[horse] in places for horse in horses)
    return None


def run(moves):
    """Everyone's space after each round from 0, the round in which each finished, and the order."""
    spaces, finished = [dict.fromkeys(HORSES, 0)], {}
    for round in range(1, 13):
        spaces.append({h: spaces[-1][h] + (h not in finished) * moves[h - 1][round - 1] for h in HORSES})
        finished = {horse: round for horse in HORSES if spaces[-1][horse] >= 20} | finished
    ranks = {horse: (finished.get(horse, 99), -spaces[-1][horse]) for horse in HORSES}
    assert all(len(row) == 12 and set(row) <= {0, 1, 2, 3} for row in moves) and len(moves) == 8, "a bad move"
    assert len(finished) >= 2, "fewer than two horses finish"
    assert len(set(ranks.values())) == 8, "a tie"
    return spaces, finished, sorted(HORSES, key=ranks.get)


def leaders(spaces):
    return [horse for horse in HORSES if spaces[horse] == max(spaces.values())]


def true_of_the_running(hint, spaces, finished, order):
    found = re.fullmatch(r"The (winner|runner-up|leader) (.+)\.", hint)
    assert found, f"this check does not know the sentence: {hint}"
    subject, claim = found.groups()
    horse, numbers = order[subject == "runner-up"], figures(claim)
    if subject == "leader":
        (leader,) = leaders(spaces[numbers[0]])
        fates = {"wins": order[:1], "finishes 2nd": order[1:2], "does not finish in the top 2": order[2:]}
        return leader in fates[claim.split(" ", 3)[3]]
    if claim.startswith("is behind at least"):
        return sum(space > spaces[numbers[1]][horse] for space in spaces[numbers[1]].values()) >= numbers[0]
    if claim.startswith("moves"):
        return spaces[numbers[1]][horse] - spaces[numbers[1] - 1][horse] == numbers[0]
    if claim.startswith("stands still"):
        return sum(spaces[round][horse] == spaces[round + 1][horse] for round in range(numbers[1])) == numbers[0]
    return claim == f"finishes in round {finished[horse]}"


def check(programme, players):
    """Raises `AssertionError` with the term that is broken. Returns whether an early leader makes the top two."""
    spaces, finished, order = run(programme.race.moves)
    assert tuple(order) == programme.race.order, "another order"
    hints, truth = [*programme.dealt, *programme.paid], (0, *(order.index(horse) + 1 for horse in HORSES))
    assert (len(programme.dealt), len(programme.paid)) == (players, 3), "the wrong number of hints"
    assert len(set(hints)) == len(hints), "a repeated hint"
    fits = {}
    for hint in hints:
        test = order_test(hint, programme.race.names)
        assert test(truth) if test else true_of_the_running(hint, spaces, finished, order), f"false: {hint}"
        if test:
            fits[hint] = frozenset(filter(test, every_order()))

    def settles(orders):
        return all(places[order[0]] + places[order[1]] == 3 for places in orders)

    assert len(set(fits.values())) == len(fits), "two hints mean the same"
    assert not any(map(settles, fits.values())), "one hint settles the top two"
    dealt = [fits[hint] for hint in programme.dealt if hint in fits]
    assert players < 4 or settles(frozenset.intersection(*dealt)), "the dealt hints do not settle the top two"
    typical = min(median(map(len, dealt)), mean(map(len, dealt)))
    assert all(len(fits.get(hint, every_order())) < typical for hint in programme.paid), "a paid hint is weak"
    return bool(set(leaders(spaces[4])) & set(order[:2]))


def generated(seed, race=None):
    """The seeds go through every size of table."""
    players = 2 + seed % 15
    return generate(GAME, ProgrammeNeed(number=1, players=players, race=race), str(seed)), players


def main(seeds):
    spent = Counter()
    for seed in range(seeds):
        start = time.process_time()
        programme, players = generated(seed)
        made = time.process_time()
        spent.update(faded=not check(programme, players))
        spent.update(making=made - start, checking=time.process_time() - made)
    print(f"{seeds} races at tables of 2 to 16 meet every term. The leaders after round 4 fade in {spent['faded']}.")
    making, checking = (1000 * spent[part] / seeds for part in ("making", "checking"))
    print(f"CPU a race: {making:.0f} ms to make it with its hints, and {checking:.0f} ms to try every order on them.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
