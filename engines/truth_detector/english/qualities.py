"""Phrases for what can be said of a value ("odd", "5 or more"), for kinds of digit, and for amounts of them."""

from engines.truth_detector.english.chart import fixed, rule
from engines.truth_detector.english.meanings import (
    ALL,
    ANY,
    AT_LEAST,
    AT_MOST,
    DIGITS,
    DIVISIBLE,
    EQUAL,
    GREATER,
    LESS,
    NONE,
    UNEQUAL,
    being,
    between,
    chain,
    deny,
    one_of,
    term,
    that_many,
)
from engines.truth_detector.english.values import DIGIT, INSIDE, THAT_IS
from engines.truth_detector.questions import BLANK, Term, about

MORE, THAN = "(greater|more)", "(than|then)"
_UP, _DOWN = f"({MORE}|above|over|up|upwards)", "(less|below|under|down)"
_BIG, _SMALL = "(big|large|high|great|much)", "(small|low)"
_ENDS = "(inclusive|inclusively|incl|both included|included)"


def _past(relation: str, decimal: str) -> Term | None:
    """Reads "over 4.5" as over 4. Three decimals may be thousands, as in "5.000"."""
    whole, fraction = decimal.split(".")
    if relation in (EQUAL, UNEQUAL) or len(fraction) > 2 or not int(fraction):
        return None
    return being(GREATER if relation in (GREATER, AT_LEAST) else AT_MOST, int(whole))


def _decade(plural: str) -> Term | None:
    """Reads "the 20s" as 20 to 29, and "the 1900s" as 1900 to 1999."""
    zeros = len(plural[:-1]) - len(plural[:-1].rstrip("0"))
    start = int(plural[:-1])
    return between(start, start + 10**zeros - 1) if start and zeros else None


def _digit(value: int) -> Term | None:
    return being(EQUAL, value) if 0 <= value <= 9 else None


def _digits(values: tuple[int, ...]) -> Term | None:
    return one_of(values) if min(values) >= 0 and max(values) <= 9 else None


fixed(
    "RELATION",
    {
        f"[strictly] ({MORE} {THAN}|above|over)|>": GREATER,
        f"[strictly] (less {THAN}|below|under)|<": LESS,
        f"at least [as {_BIG} as|equal to]|>=|no less {THAN}": AT_LEAST,
        f"{MORE} [{THAN}] or (equal [to]|same as)": AT_LEAST,
        f"(equal [to]|same as) or ({MORE} {THAN}|above|over)|at or (above|over)|(above|over) or equal to": AT_LEAST,
        f"at most [as {_BIG} as]|<=|no {MORE} {THAN}|at least as {_SMALL} as": AT_MOST,
        f"less [{THAN}] or (equal [to]|same as)": AT_MOST,
        f"(equal [to]|same as) or (less {THAN}|below|under)|at or (below|under)|(below|under) or equal to": AT_MOST,
        f"[exactly|precisely] (equal [to]|same [{DIGIT}|value] as|same to)|exactly|precisely|=": EQUAL,
        f"!=|(different|distinct) [{DIGIT}] (from|than|to)|unequal to|(anything|something) (other than|but)": UNEQUAL,
        "other than": UNEQUAL,
        f"{MORE} or less {THAN}|less or {MORE} {THAN}|(above|over) or (below|under)": [GREATER, LESS],
        "(below|under) or (above|over)": [LESS, GREATER],
    },
)
fixed(
    "ADJECTIVE",
    {
        "odd|uneven": term("is odd", BLANK),
        "even": term("is even", BLANK),
        "prime": term("is prime", BLANK),
        "composite": term("and", being(GREATER, 1), deny(term("is prime", BLANK))),
        "[perfect] (square|squares)": term("is a perfect square", BLANK),
        "[perfect] (cube|cubes)": term("is a perfect cube", BLANK),
        "(power|powers) of 2": term("is a power of 2", BLANK),
        "fibonacci": term("is a Fibonacci number", BLANK),
        "positive": being(GREATER, 0),
        "negative": being(LESS, 0),
        "(non|not) 0": being(UNEQUAL, 0),
    },
)
rule("ADJECTIVE", "non ADJECTIVE", deny)

# A quality with words of its own, which can follow a value with no "is" between.
rule("TRAIT", f"ADJECTIVE [{DIGIT}|one]")
fixed("TRAIT", {"(odd or even|even or odd) [number]": [term("is odd", BLANK), term("is even", BLANK)]})
rule("TRAIT", "RELATION VALUE", being)
rule("TRAIT", f"(number|digit) [{THAT_IS}] TRAIT")
rule("TRAIT", f"ADJECTIVE (number|digit) [{THAT_IS}] TRAIT", lambda *two: term("and", *two))
rule("TRAIT", "ADJECTIVE [number] <( [i e] QUALITIES )>", lambda *either: list(either))
rule("TRAIT", "N exactly", lambda value: being(EQUAL, value))
rule("OPEN", "N at least", lambda value: being(AT_LEAST, value))
rule("OPEN", "N at most", lambda value: being(AT_MOST, value))
rule("TRAIT", "RELATION #.#", _past)
rule("TRAIT", "(equal [to]|=|exactly) [either] CHOICE", one_of)
rule("TRAIT", "(equal [to]|same as) EITHER", lambda group: chain("or", (being(EQUAL, one) for one in group)))
rule("TRAIT", "RELATION both VALUE and VALUE", lambda op, *two: chain("and", (being(op, one) for one in two)))
rule("TRAIT", "RELATION either VALUE or VALUE", lambda op, *two: chain("or", (being(op, one) for one in two)))
rule("OPEN", f"N ((or|and) {_UP}|+|plus)", lambda value: being(AT_LEAST, value))
rule("OPEN", f"N (or|and) {_DOWN}", lambda value: being(AT_MOST, value))
rule("TRAIT", "[equal to] OPEN")
_DIVISIBLE = "([evenly|exactly|perfectly] (divisible|dividable|divisable) by|multiple of)"
rule("TRAIT", f"{_DIVISIBLE} VALUE", lambda value: being(DIVISIBLE, value))
rule("TRAIT", f"{_DIVISIBLE} [both] SEVERAL", lambda some: chain("and", (being(DIVISIBLE, one) for one in some)))
rule("TRAIT", f"{_DIVISIBLE} [either] CHOICE", lambda some: chain("or", (being(DIVISIBLE, one) for one in some)))
rule("TRAIT", "(factor|divisor) of VALUE", lambda value: term(DIVISIBLE, value, BLANK))
rule("SPAN", "[in] between VALUE and VALUE | [from] N (to|through|thru) N", lambda *ends: ends)
rule("SPAN", "(between|from) N (-|~|to) N | N (-|~) N", lambda *ends: ends)
_RANGE = "[somewhere|anywhere] [(in|within|among|one of) [range [of]]]"
rule("TRAIT", f"{_RANGE} SPAN [range] [{_ENDS}|<( {_ENDS} )>]", lambda ends: between(*ends))
rule("TRAIT", "strictly SPAN | SPAN (exclusive|<( exclusive )>)", lambda ends: between(*ends, ends=False))
rule("TRAIT", "outside [of] [range [of]] SPAN [range]", lambda ends: deny(between(*ends)))
rule("TRAIT", "in #s", _decade)
rule("TRAIT", "((one|1|any) of [these|following]|among|in [set]) (LIST|<( LIST )>)", one_of)
rule("TRAIT", "((one|1) of [these|following]|among) SEVERAL | either CHOICE", one_of)
rule("TRAIT", "neither N (nor|or) N", lambda *two: deny(one_of(two)))
fixed("TRAIT", {"in teens": between(13, 19), "[in] (single|one|1) (digit|digits) [number]": being(AT_MOST, 9)})
fixed("TRAIT", {"[in] double (digit|digits) [number]|2 digit [number]": between(10, 99)})
fixed("TRAIT", {"[in] triple (digit|digits) [number]|3 digit [number]": between(100, 999)})
rule("TRAIT", f"[exactly] (half [of|as {_BIG} as]) ATOM", lambda value: term(EQUAL, term("×", BLANK, 2), value))
rule("TRAIT", f"[exactly] N times as {_BIG} as ATOM", lambda by, value: being(EQUAL, term("×", value, by)))
rule("TRAIT", "same parity as VALUE", lambda value: term("is even", term("+", BLANK, value)))

# By how much one value passes another.
rule("MARGIN", "BOUND")
rule("MARGIN", "N", lambda value: being(EQUAL, value))
rule("TRAIT", f"MARGIN ({MORE} {THAN}|above) VALUE", lambda by, value: about(by, term("−", BLANK, value)))
rule("TRAIT", f"MARGIN (less {THAN}|below) VALUE", lambda by, value: about(by, term("−", value, BLANK)))
rule("TRAIT", f"{MORE} {THAN} VALUE by MARGIN", lambda value, by: about(by, term("−", BLANK, value)))
rule("TRAIT", f"less {THAN} VALUE by MARGIN", lambda value, by: about(by, term("−", value, BLANK)))
rule("TRAIT", "MARGIN (away|apart) from VALUE", lambda by, value: about(by, term("difference", BLANK, value)))
rule("TRAIT", "within N of VALUE", lambda by, value: term(AT_MOST, term("difference", BLANK, value), by))

rule("BARE", "N", lambda value: being(EQUAL, value))
rule("BARE", "CHOICE", one_of)
rule("BARE", "N , COMMAS", lambda first, rest: one_of((first, *rest)))
rule("BARE", "#s", lambda word: _digit(int(word[:-1])))
rule("QUALITY", "TRAIT | BARE")
rule("TRAIT", "<( QUALITIES )>")
rule("QUALITY", "UNLIKE")
rule("UNLIKE", "not QUALITY", deny)
rule("QUALITIES", "QUALITY")
rule("QUALITIES", "(QUALITIES|both QUALITY) (and|but) [also] (TRAIT|UNLIKE)", lambda *two: term("and", *two))
rule("QUALITIES", "[either] QUALITY or (TRAIT|UNLIKE)", lambda *two: term("or", *two))
rule("QUALITIES", "[either] ADJECTIVE or BARE", lambda *two: term("or", *two))
rule("QUALITIES", "not TRAIT (or|nor) TRAIT | neither QUALITY nor QUALITY", lambda *two: deny(term("or", *two)))

# A quality that is said with a verb.
rule("VERB", "(equal|match) VALUE", lambda value: being(EQUAL, value))
rule("VERB", "equal [either] CHOICE", one_of)
rule("VERB", "equal OPEN | (fall|land|come [out] to|come out) TRAIT | come [out] to BARE")
rule("VERB", "(exceed|beat|go (over|above)) VALUE", lambda value: being(GREATER, value))
rule("VERB", "exceed VALUE by MARGIN", lambda value, by: about(by, term("−", BLANK, value)))
rule("VERB", "differ from VALUE by MARGIN", lambda value, by: about(by, term("difference", BLANK, value)))
rule("VERB", "differ from VALUE", lambda value: being(UNEQUAL, value))
rule("VERB", "divide [evenly|exactly] by VALUE [evenly|exactly]", lambda value: being(DIVISIBLE, value))
rule(
    "VERB",
    "[evenly] (divide [evenly] [into]|go [evenly] into) VALUE [evenly]",
    lambda value: term(DIVISIBLE, value, BLANK),
)
rule(
    "VERB",
    "(leave|have) remainder [of] N when divided by ATOM",
    lambda left, by: term(EQUAL, term("mod", BLANK, by), left),
)
rule("VERB", "have same parity as VALUE", lambda value: term("is even", term("+", BLANK, value)))

# Kinds of digit: "7s", "odd digits", "a number over 5".
rule("SORT", f"ADJECTIVE [{DIGIT}|1s]")
rule("KIND", "SORT")
rule("KIND", "[digit|thedigit|number] #", lambda word: None if word[1:] else _digit(int(word)))
fixed("KIND", {"[digit|thedigit|number] one": _digit(1)})
rule("KIND", "[digit] #s [digits]", lambda word: _digit(int(word[:-1])))
rule("KIND", "[digit|thedigit|digits|number] CHOICE | of [digits] CHOICE", _digits)
rule("KIND", "#s or #s", lambda *two: _digits(tuple(int(word[:-1]) for word in two)))
rule("KIND", f"({DIGIT}|anything|something) [{INSIDE}] (TRAIT|{THAT_IS} QUALITY)")
rule("KIND", "multiple of N", lambda value: being(DIVISIBLE, value))
rule("NARROW", f"SORT [{THAT_IS}] TRAIT", lambda *two: term("and", *two))
rule("NARROW", f"{DIGIT} [{THAT_IS}] TRAIT (and|but) QUALITY", lambda *two: term("and", *two))
rule("NARROW", f"{DIGIT} [{THAT_IS}] TRAIT or TRAIT", lambda *two: term("or", *two))
rule("NARROW", "OPEN")
rule("PLURALS", "#s", lambda word: (int(word[:-1]),))
rule("PLURALS", "PLURALS (,|and|or) #s", lambda some, word: (*some, int(word[:-1])))
rule("SOUGHT", "KIND")
rule("SOUGHT", "SINGLE", lambda digit: being(EQUAL, digit))

# Where in the password.
rule("WHERE", "[anywhere|somewhere] (in|among|within) [either of|any of|one of] RUN | (in|as) EITHER | among LISTED")
rule("WHERE", "(in|at|as|on|for) PLACE", lambda digit: (digit,))
rule("WHERE", "(one|either|any) of (RUN|EITHER)")
fixed("WHERE", {f"(at|in) (start|front) [{INSIDE}]": DIGITS[:1], f"(at|on) end [{INSIDE}]": DIGITS[3:]})
fixed("WHERE", {f"in middle [{INSIDE}]": DIGITS[1:3], "(at|on) either end": DIGITS[::3]})

# How many: each is a claim about a count.
rule("BOUND", "RELATION N", being)
rule("BOUND", "(only|just) N", lambda value: being(EQUAL, value))
rule("BOUND", "up to N", lambda value: being(AT_MOST, value))
rule("BOUND", "OPEN")
rule("AMOUNT", "BOUND")
rule("AMOUNT", "N", lambda value: None if value == 1 else that_many(value))
rule("AMOUNT", "[exactly] CHOICE", one_of)
rule("AMOUNT", "between N and N", between)
fixed("AMOUNT", {"(one|1) !of": that_many(1), "pair of": that_many(2), "any [one]|some": ANY, "no|none": NONE})
fixed("AMOUNT", {"multiple !of|several": being(AT_LEAST, 2), "exactly half|(only|just) half": being(EQUAL, 2)})
fixed("AMOUNT", {"mostly|most|majority [of]|more than half": being(AT_LEAST, 3), "at least half": being(AT_LEAST, 2)})
fixed("AMOUNT", {"odd (number|amount) of": term("is odd", BLANK), "even (number|amount) of": term("is even", BLANK)})
fixed("AMOUNT", {"all|only|nothing but": ALL})
rule("OFTEN", "AMOUNT times")
rule("OFTEN", "N times or more", lambda value: being(AT_LEAST, value))
rule("OFTEN", "N times or less", lambda value: being(AT_MOST, value))
rule("OFTEN", "N times (exactly|only)", lambda value: being(EQUAL, value))
