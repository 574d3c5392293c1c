"""A solver that shares no code with Dealer's: it reads the printed sentences, and joins tables of allowed tuples."""

import re
from itertools import combinations, pairwise, permutations


def _group(trait, names):
    horses = range(1, len(names) + 1)
    if found := re.fullmatch(r"an (odd|even) number", trait):
        return [horse for horse in horses if horse % 2 == (found[1] == "odd")]
    if found := re.fullmatch(r"a number from (\d+) to (\d+)", trait):
        return list(range(int(found[1]), int(found[2]) + 1))
    if found := re.fullmatch(r"a (one|two|three)-word name", trait):
        return [horse for horse in horses if names[horse - 1].count(" ") == ["one", "two", "three"].index(found[1])]
    letter = re.fullmatch(r"a name containing (\w)", trait)[1]
    return [horse for horse in horses if letter in names[horse - 1].upper()]


def meaning(sentence, names):
    """The clue's kind, and its tests: each is on the places of some "horses", or the horses in some "places"."""
    size, everyone = len(names), range(1, len(names) + 1)
    found = re.search(r"(?:with|has) (an? .*?)(?: finish|\.$)", sentence)
    group, shape = (_group(found[1], names), sentence.replace(found[1], "G")) if found else ([], sentence)
    n = [int(digits) for digits in re.findall(r"\d+", shape)]
    shape = re.sub(r"#(, #)* and #", "#s", re.sub(r"\d+(st|nd|rd|th)?", "#", shape))
    odd = "odd place" in shape

    def of(horses, test):
        return [("horses", horses, test)]

    def each(axis, scopes, test):
        return [(axis, scope, test) for scope in scopes]

    def stretch():
        return range(n[0], n[1] + 1)

    def spelling(horse):
        return names[horse - 1].replace(" ", "").lower()

    readings = {
        r"Horse # finishes #": lambda: of(n[:1], lambda a: a == n[1]),
        r"Horse # does not finish #": lambda: of(n[:1], lambda a: a != n[1]),
        r"Horse # finishes in the top #": lambda: of(n[:1], lambda a: a <= n[1]),
        r"Horse # finishes in the bottom #": lambda: of(n[:1], lambda a: a > size - n[1]),
        r"Horse # finishes in an \w+ place": lambda: of(n, lambda a: a % 2 == odd),
        r"Horse # beats Horse #": lambda: of(n, lambda a, b: a < b),
        r"Horse # beats Horse # by exactly # places?": lambda: of(n[:2], lambda a, b: a + n[2] == b),
        r"Horses #s finish exactly # places? apart": lambda: of(n[:2], lambda a, b: abs(a - b) == n[2]),
        r"Horse # finishes somewhere between Horses #s": lambda: of(n, lambda a, b, c: (a - b) * (a - c) < 0),
        r"Horses #s finish in that order, with or without gaps": lambda: each(
            "horses", pairwise(n), lambda a, b: a < b
        ),
        r"The places of Horses #s add up to #": lambda: of(n[:-1], lambda *terms: sum(terms) == n[-1]),
        r"The numbers of the horses in #s add up to #": lambda: [
            ("places", n[:-1], lambda *terms: sum(terms) == n[-1])
        ],
        r"(Exactly #|No) horses? finish(es)? in the place that matches \w+ own number": lambda: of(
            everyone, lambda *places: sum(map(int.__eq__, places, everyone)) == sum(n)
        ),
        r"Every horse finishes within # places? of its own number": lambda: [
            ("horses", [horse], lambda a, horse=horse: abs(a - horse) <= n[0]) for horse in everyone
        ],
        r"From # to #, the horses' numbers (rise|fall)": lambda: each(
            "places", pairwise(stretch()), lambda a, b: (a < b) == ("rise" in shape)
        ),
        r"From # to #, the horses' names are in alphabetical order": lambda: each(
            "places", pairwise(stretch()), lambda a, b: spelling(a) < spelling(b)
        ),
        r"Every horse from # to # has G": lambda: each("places", zip(stretch()), lambda a: a in group),
        r"Every horse with G finishes somewhere from # to #": lambda: each(
            "horses", zip(group), lambda a: a in stretch()
        ),
        r"Every horse with G finishes in an \w+ place": lambda: each("horses", zip(group), lambda a: a % 2 == odd),
        r"No two horses with G finish next to each other": lambda: each(
            "horses", combinations(group, 2), lambda a, b: abs(a - b) > 1
        ),
    }
    (kind,) = (pattern for pattern in readings if re.fullmatch(pattern + r"\.", shape))
    return kind, readings[kind]()


def fits(order, sentence, names):
    return all(_passes(order, *test) for test in meaning(sentence, names)[1])


def _passes(order, axis, scope, test):
    return test(*(order.index(each) + 1 if axis == "horses" else order[each - 1] for each in scope))


def solutions(sentences, names):
    size, numbers = len(names), range(1, len(names) + 1)
    tests = [test for sentence in sentences for test in meaning(sentence, names)[1]]
    cell = {(horse, place): 1 << horse * 16 + place for horse in numbers for place in numbers}
    rivals = {
        own: sum(bit for other, bit in cell.items() if (other[0] == own[0]) != (other[1] == own[1])) for own in cell
    }

    def table(axis, scope, test):
        for values in permutations(numbers, len(scope)):
            if test(*values):
                used = ruled_out = 0
                for pair in zip(*((scope, values) if axis == "horses" else (values, scope)), strict=True):
                    used, ruled_out = used | cell[pair], ruled_out | rivals[pair]
                yield used, ruled_out

    def join(tables, chosen):
        if not tables:
            yield tuple(horse for place in numbers for horse in numbers if chosen & cell[horse, place])
            return
        smallest, *rest = sorted(tables, key=len)
        for used, ruled_out in smallest:
            yield from join([[row for row in rows if not row[0] & ruled_out] for rows in rest], chosen | used)

    anywhere = [("horses", [horse], bool) for horse in numbers]
    tables = [list(table(*test)) for test in tests + anywhere if len(test[1]) < size]
    return [order for order in join(tables, 0) if all(_passes(order, *test) for test in tests)]
