"""Claims about what the password holds, how it starts and ends, and its shape."""

from itertools import combinations, pairwise

from engines.truth_detector.english.chart import fixed, rule
from engines.truth_detector.english.claims import DIFFERENT, SAME, asked_with_does, asked_with_is, said, some_are
from engines.truth_detector.english.meanings import (
    ALL,
    ALL_DIFFERENT,
    ANY,
    AT_LEAST,
    AT_MOST,
    COPIES,
    DIGITS,
    DISTINCT,
    EQUAL,
    GREATER,
    LESS,
    NONE,
    REPEATS,
    being,
    chain,
    deny,
    gathered,
    in_turn,
    so_many,
    some_alike,
    spelled,
    term,
    that_many,
)
from engines.truth_detector.english.qualities import THAN
from engines.truth_detector.english.values import CODE, DIGIT, IN_IT, INSIDE, THAT_IS
from engines.truth_detector.judge import truths
from engines.truth_detector.questions import Term, about, number

_APPEAR = "(appear|(show|come|turn) up)"
_PRESENT = "(present|used|included|there|found)"
_BESIDE = "((next to|beside|adjacent to|after) (each other|one another)|in row|side by side|back to back|adjacent)"
_NEIGHBOURS = f"((adjacent|neighbouring|neighboring|consecutive) digits|digits [{THAT_IS}] {_BESIDE})"


def _sequence(figures: str) -> Term | None:
    return Term("contains", numbers=tuple(map(int, figures))) if 1 < len(figures) < 5 else None


def _each_of(op: str, digits: tuple[int, ...]) -> Term | None:
    if len(set(digits)) < len(digits) or not all(0 <= digit <= 9 for digit in digits):
        return None
    return chain(op, (Term("contains", numbers=(digit,)) for digit in digits))


def _copies(amount: Term) -> Term | None:
    """That some digit appears so often. The commonest digit tells, unless once is often enough."""
    return None if amount in (ALL, NONE) or truths(about(amount, number(1)))[0] else about(amount, COPIES)


def _steps_by_one(op: str) -> Term:
    return chain("or", (term(EQUAL, term(op, right, left), 1) for left, right in pairwise(DIGITS)))


def _any_of(claims: list[Term | None]) -> Term | None:
    return chain("or", filter(None, claims)) if all(claims) else None


def _some_two_add_to(quality: Term) -> Term:
    return chain("or", (about(quality, term("+", *two)) for two in combinations(DIGITS, 2)))


def _twins(amount: Term) -> Term | None:
    return in_turn(EQUAL) if amount == ALL else _copies(amount)


def _again(kind: Term) -> Term | None:
    return so_many(being(AT_LEAST, 2), kind) if kind.op == EQUAL else None


# What the password holds.
# Three alike are also "two the same", so that amount is in no doubt.
rule("NOT_TWO", "!2 !pair AMOUNT")
rule("NOT_TWO", "2 or more", lambda: being(AT_LEAST, 2))
_SIDE_BY_SIDE = in_turn(EQUAL, joiner="or")
_TWINS = f"(same|match|equal|repeat) {DIGIT}"
rule("HELD", "KIND | NARROW", lambda kind: so_many(ANY, kind))
rule("HELD", "AMOUNT (KIND|NARROW)", so_many)
rule(
    "HELD",
    "AMOUNT (distinct|different|unique) (digits|digit|values)",
    lambda amount: ALL_DIFFERENT if amount == ALL else about(amount, DISTINCT),
)
rule("HELD", "[sequence|string|digits|number] # [in (row|that order|order)]", _sequence)
rule("HELD", "[both|all [of]] [digits|thedigit|digit] SEVERAL", lambda digits: _each_of("and", digits))
rule(
    "HELD", "(any|one|at least one) of [these|following] [digits] (LIST|SEVERAL)", lambda digits: _each_of("or", digits)
)
rule("HELD", "neither KIND nor KIND", lambda *two: so_many(NONE, term("or", *two)))
rule("HELD", f"more TALLY [{INSIDE}] {THAN} TALLY", lambda *two: term(GREATER, *two))
rule("HELD", f"less TALLY [{INSIDE}] {THAN} TALLY", lambda *two: term(LESS, *two))
rule("HELD", "(as many|(same|equal) (number|amount|digits) of) TALLY (as|and) TALLY", lambda *two: term(EQUAL, *two))
rule("HELD", "at least as many TALLY as TALLY", lambda *two: term(AT_LEAST, *two))
rule("HELD", "[any] 2 digits (that|which) (add [up]|sum [up]) to QUALITY", _some_two_add_to)
asked_with_does("any 2 [of] digits", "(add [up]|sum [up]) to QUALITY", _some_two_add_to)
asked_with_does("TALLY", "outnumber TALLY", lambda *two: term(GREATER, *two))
rule("HELD", "ADJECTIVE FIGURE", about)
rule("HELD", f"FIGURE ([{THAT_IS}] TRAIT|of QUALITY)", said)
rule("HELD", "[digit] GATHERING of QUALITY", lambda op, quality: about(quality, gathered(op, DIGITS)))
rule("HELD", "SOUGHT OFTEN", lambda kind, amount: so_many(amount, kind))
rule("HELD", f"(same|any) {DIGIT} OFTEN | [any] {DIGIT} (that|which) ({_APPEAR}|is used) OFTEN", _copies)
rule("HELD", f"NOT_TWO (of same [{DIGIT}]|of kind|{_TWINS}|digits [{THAT_IS}] {SAME})", _twins)
rule(
    "HELD",
    f"2 #s {_BESIDE} | (double|2 consecutive|consecutive|adjacent) (#s|#)",
    lambda word: _sequence(word.strip("s") * 2) if len(word.strip("s")) == 1 else None,
)
fixed(
    "HELD",
    {
        f"[any|some|at least one] (repeat [{DIGIT}]|{DIGIT} (that|which) [is] repeat|match digits)": REPEATS,
        f"[any] [2] digits ({THAT_IS} {SAME}|(that|which) match)": REPEATS,
        f"no (repeat [{DIGIT}]|(match|same) digits)": ALL_DIFFERENT,
        f"[any] (double|doubles) [{DIGIT}]": [REPEATS, _SIDE_BY_SIDE],
        f"[any] [2] ({_TWINS}|of same {DIGIT}|digits {SAME}|same {DIGIT} 2 times) {_BESIDE}": _SIDE_BY_SIDE,
        f"[any] [2] (same|match|equal|repeat) {_NEIGHBOURS}": _SIDE_BY_SIDE,
        f"[any] [2] {_NEIGHBOURS} ({THAT_IS} {SAME}|that match)": _SIDE_BY_SIDE,
        f"[any] [2] (adjacent|consecutive) {_TWINS}": _SIDE_BY_SIDE,
        f"(any (pair|pairs)|at least one pair) [of {_TWINS}] | pair of {_TWINS}": REPEATS,
        f"2 (of same [{DIGIT}]|{_TWINS}|digits [{THAT_IS}] {SAME})": REPEATS,
        "[any] [2] consecutive digits": [_steps_by_one("−"), _steps_by_one("difference")],
        "[any] same digits": REPEATS,
        "pair": [about(amount, COPIES) for amount in that_many(2)],
        "[any] (triple|triples|triplet)": [about(amount, COPIES) for amount in that_many(3)],
        "[exactly|only|just] one pair": term(EQUAL, DISTINCT, 3),
        f"2 pairs [of (digits|{_TWINS})]": term("and", term(EQUAL, DISTINCT, 2), term(EQUAL, COPIES, 2)),
        "[any] leading (0|0s)": term(EQUAL, DIGITS[0], 0),
        "[any] trailing (0|0s)": term(EQUAL, DIGITS[3], 0),
    },
)
rule("HOLDINGS", "[both|either] HELD")
rule("HOLDINGS", "HOLDINGS (and|but|as well as) [also] HELD", lambda *two: term("and", *two))
rule("HOLDINGS", "HOLDINGS (and|but) not HELD", lambda held, lacked: term("and", held, deny(lacked)))
rule("HOLDINGS", "HOLDINGS or HELD", lambda *two: None if two[0].op == "not" else term("or", *two))
_HAVE = "(is there|there is|have [you [have|used]]|you have have)"
rule("TEST", f"{_HAVE} HOLDINGS [{_PRESENT}] [{IN_IT}|among digits]")
rule("TEST", f"(there is not|is there not|does not have) HOLDINGS [{IN_IT}]", deny)
rule("PLACED", "KIND WHERE", lambda kind, group: so_many(ANY, kind, group))
rule("PLACED", "AMOUNT KIND WHERE", so_many)
rule("PLACED", "EXTREME WHERE", lambda digit, group: so_many(ANY, being(EQUAL, digit), group))
rule("PLACED", "[any] repeat [digits|digit] WHERE", lambda group: some_alike(group) if group[1:] else None)
rule("TEST", f"({_HAVE}|is) PLACED | PLACED")
asked_with_is("KIND", "WHERE", lambda kind, group: so_many(ANY, kind, group))
asked_with_does("SOUGHT", f"({_APPEAR}|come|fall) WHERE", lambda kind, group: so_many(ANY, kind, group))
asked_with_does("SOUGHT", "come PLACE", about)
asked_with_is(
    "HOLDINGS",
    f"{_PRESENT} [{IN_IT}]|{IN_IT}|(one|any|1) of [4] digits [{INSIDE}]|part of {CODE}|digit {INSIDE}",
    lambda held: held,
)
asked_with_is("HOLDINGS", f"(missing|absent) [{INSIDE}]", deny)
asked_with_does("HOLDINGS", f"{_APPEAR} [{IN_IT}]", lambda held: held)
asked_with_does("SOUGHT", f"{_APPEAR} [{IN_IT}] OFTEN [{IN_IT}]", lambda kind, amount: so_many(amount, kind))
asked_with_is("SOUGHT", f"({_PRESENT}|{IN_IT}) OFTEN [{IN_IT}]", lambda kind, amount: so_many(amount, kind))
_AGAIN = f"(again|elsewhere|(anywhere|somewhere) else) [{INSIDE}]"
asked_with_does("SOUGHT", f"repeat [{IN_IT}|{_AGAIN}]|{_APPEAR} {_AGAIN}", _again)
asked_with_is("SOUGHT", f"repeat [{IN_IT}|{_AGAIN}]|used {_AGAIN}", _again)
asked_with_is("PLACE", "unique", lambda digit: so_many(being(EQUAL, 1), being(EQUAL, digit)))
_ANY_DIGIT = f"([any [one]|some|same|one|at least one] {DIGIT}|(any|one|some) of digits) [{INSIDE}]"
asked_with_does(_ANY_DIGIT, f"{_APPEAR} OFTEN [{IN_IT}]", _copies)
asked_with_is(_ANY_DIGIT, f"{_PRESENT} OFTEN [{IN_IT}]", _copies)
asked_with_does(
    _ANY_DIGIT, "[is] repeat BOUND times", lambda amount: _copies(amount) if amount.parts[-1].numbers > (2,) else None
)
asked_with_does(
    f"{_ANY_DIGIT}|any 2 digits|anything|any", f"repeat [itself|themselves] [{IN_IT}]|match", lambda: REPEATS
)
asked_with_is(f"{_ANY_DIGIT}|anything|any", f"repeat [{IN_IT}]", lambda: REPEATS)
asked_with_is(f"any [2] digits [{INSIDE}]", SAME, lambda: REPEATS)
asked_with_is(f"NOT_TWO [of] digits [{INSIDE}]", SAME, _twins)
asked_with_is(f"2 [of] digits [{INSIDE}]", SAME, lambda: REPEATS)
asked_with_is(f"(each|every) {DIGIT} [{INSIDE}]", DIFFERENT, lambda: ALL_DIFFERENT)
asked_with_is(f"(each|every) {DIGIT} [{INSIDE}]", SAME, lambda: in_turn(EQUAL))
asked_with_does(f"(each|every) {DIGIT}", f"{_APPEAR} [only|just|exactly] one times", lambda: ALL_DIFFERENT)
asked_with_is(f"any [2] [of] {_NEIGHBOURS}|2 {_NEIGHBOURS}", SAME, lambda: _SIDE_BY_SIDE)
asked_with_does(f"any [2] [of] {_NEIGHBOURS}", "match", lambda: _SIDE_BY_SIDE)
asked_with_does(_ANY_DIGIT, f"(repeat|{_APPEAR} 2 times) ({_BESIDE}|consecutively)", lambda: _SIDE_BY_SIDE)

# What the password does.
fixed("EDGE", {"(start|lead|open) [off] (with|in|on)": (ALL, DIGITS[:1]), "end (with|in|on)": (ALL, DIGITS[3:])})
fixed("EDGE", {"start and end (with|in)": (ALL, DIGITS[::3]), "start or end (with|in)": (ANY, DIGITS[::3])})
rule("DOING", "EDGE [either] (SOUGHT|NARROW)", some_are)
rule("ROWS", "#", lambda figures: (figures,) if figures[1:] else None)
rule("ROWS", "ROWS (,|or) #", lambda rows, figures: (*rows, figures))
rule("DOING", "start with [digits] ROWS", lambda rows: _any_of([spelled(DIGITS[: len(row)], row) for row in rows]))
rule("DOING", "end (with|in) [digits] ROWS", lambda rows: _any_of([spelled(DIGITS[-len(row) :], row) for row in rows]))
rule("DOING", "start with 2 (SORT|TWO)", lambda kind: so_many(ALL, kind, DIGITS[:2]))
rule("DOING", "end (with|in) 2 (SORT|TWO)", lambda kind: so_many(ALL, kind, DIGITS[2:]))
rule("TWO", "#s", lambda word: being(EQUAL, int(word[:-1])))
fixed("DOING", {f"start and end (with|in|on) same [{DIGIT}]": term(EQUAL, *DIGITS[::3])})
rule("DOING", f"[also] have HOLDINGS [{IN_IT}] | have PLACED")
rule("DOING", "(only|just) have N KIND", lambda value, kind: so_many(being(EQUAL, value), kind))
rule("DOING", "only have KIND | (consist|consists) [only|entirely] of [only] SORT", lambda kind: so_many(ALL, kind))
rule("DOING", "lack HELD", deny)
fixed("DOING", {f"repeat [any] {DIGIT}": REPEATS})
rule("DOINGS", "DOING")
rule("DOINGS", "DOINGS (and|but) DOING", lambda *two: term("and", *two))
rule("DOINGS", "DOINGS or DOING", lambda *two: term("or", *two))
asked_with_does(f"{CODE}|you|digits", "DOINGS", lambda claim: claim)
rule("TEST", "DOING")
asked_with_is(
    CODE, "(made [up]|composed) [only|entirely] of [only|all] SORT | (all|only) KIND", lambda kind: so_many(ALL, kind)
)
asked_with_is(CODE, "(missing|without|free of) HELD", deny)
asked_with_is(
    CODE,
    "(made [up]|composed) of AMOUNT (distinct|different|unique) digits",
    lambda amount: ALL_DIFFERENT if amount == ALL else about(amount, DISTINCT),
)
rule("TEST", f"is {CODE} # [,|-] # [,|-] # [,|-] #", lambda *figures: spelled(DIGITS, "".join(figures)))

# Its shape. Digits "in ascending order" may or may not be allowed to repeat.
_MIRRORED = term("and", term(EQUAL, *DIGITS[::3]), term(EQUAL, *DIGITS[1:3]))
_BOTH_WAYS = "([forwards (and|as)] backwards|backwards (and|as) forwards|in reverse|both ways|when backwards)"
asked_with_is(
    CODE, f"palindrome|palindromic [number]|symmetric|symmetrical|same [read] {_BOTH_WAYS}", lambda: _MIRRORED
)
asked_with_does(CODE, f"(read|look) same {_BOTH_WAYS}", lambda: _MIRRORED)
fixed("TEST", {"palindrome": _MIRRORED})
asked_with_is(CODE, f"all [one|same] {DIGIT}|same {DIGIT} [repeat] 4 times", lambda: in_turn(EQUAL))
_ALTERNATING = chain("and", (term("is odd", term("+", *two)) for two in pairwise(DIGITS)))
asked_with_does(
    "ROW",
    "(alternate|alternates) [between|in] (odd [and|/] even|even [and|/] odd|parity) [digits]",
    lambda row: _ALTERNATING if row == DIGITS else None,
)
fixed("SLOPE", {"rising|(go|going) up|get greater|(smallest|low) to (largest|high)": [LESS, AT_MOST]})
fixed("SLOPE", {"falling|(go|going) down|get less|(largest|high) to (smallest|low)": [GREATER, AT_LEAST]})
fixed("SLOPE", {"strictly rising": LESS, "strictly falling": GREATER})
fixed("SLOPE", {"(non|never) falling": AT_MOST, "(non|never) rising": AT_LEAST})
rule("ROW", "GROUP")
fixed("ROW", {CODE: DIGITS})
_ORDERED = "[all] [sorted|arranged|ordered] [in|from|in order from] SLOPE [order] [from left to right|left to right]"
asked_with_is("ROW", _ORDERED, lambda group, relation: in_turn(relation, group))
asked_with_does("ROW", f"[go] {_ORDERED}", lambda group, relation: in_turn(relation, group))
_BEFORE = f"((one|{DIGIT}) before [it]|previous [one|{DIGIT}]|last one)"
asked_with_is(f"(each|every) {DIGIT}", f"RELATION {_BEFORE}", lambda relation: in_turn(relation, DIGITS[::-1]))
asked_with_is(f"(each|every) {DIGIT}", f"RELATION ((one|{DIGIT}) after it|next [one|{DIGIT}])", in_turn)
