"""Phrases for numbers: digits, groups of digits, counts and arithmetic."""

from engines.truth_detector.english.chart import fixed, rule
from engines.truth_detector.english.meanings import (
    COPIES,
    DIGITS,
    DISTINCT,
    PASSWORD,
    Group,
    as_number,
    chain,
    count,
    gathered,
    one_of,
    term,
)
from engines.truth_detector.questions import Term, number

CODE = (
    "([secret|whole|entire|full|chosen|hidden] [4 digit] (password [number]|number) "
    "[as whole|itself|as [4 digit|whole] number|you (picked|chose)]|it|whole thing)"
)
INSIDE = "(in|of|within|inside|from) ([secret|whole] [4 digit] (password|number)|it)"
IN_IT = f"([anywhere|somewhere] ({INSIDE}|in there)|anywhere|somewhere)"
DIGIT = "(digit|digits|number)"
SPOT = "(position|positions)"
THAT_IS = "(that|which) is"
_ALONE = "!digit !digits !number !position"
_OWN = "[password|number]"


def _pair(group: Group) -> Term | None:
    return term("difference", *group) if len(group) == 2 else None


def _places(numbers: tuple[int, ...]) -> Group | None:
    return tuple(DIGITS[place - 1] for place in numbers) if set(numbers) <= {1, 2, 3, 4} else None


def _sum_or_row(group: Group) -> list[Term | None]:
    """Two neighbours "together" may be added, or read as one number."""
    return [gathered("+", group), as_number(group) if group in (DIGITS[:2], DIGITS[1:3], DIGITS[2:]) else None]


def _count_of(some: Group | Term, quality: Term) -> Term | None:
    return count(quality, some) if isinstance(some, tuple) else count(term("and", some, quality))


def _total(quality: Term) -> Term | None:
    return term("total", quality) if quality.quality else None


# Numbers, and lists of them.
rule("N", "#", int)
fixed("N", {"one": 1})
rule("SIGNED", "N")
rule("SIGNED", "(-|negative|minus) N", lambda value: -value)
rule("COMMAS", "SIGNED", lambda value: (value,))
rule("COMMAS", "COMMAS , SIGNED", lambda some, value: (*some, value))
rule("CHOICE", "COMMAS (or|/) SIGNED", lambda some, value: (*some, value))
rule("CHOICE", "CHOICE (or|/) SIGNED", lambda some, value: (*some, value))
rule("SEVERAL", "COMMAS and SIGNED", lambda some, value: (*some, value))
rule("SEVERAL", "SEVERAL and N", lambda some, value: (*some, value))
rule("LIST", "SIGNED", lambda value: (value,))
rule("LIST", "LIST (,|or|/) SIGNED | LIST N", lambda some, value: (*some, value))

# One digit, by its place or its size.
fixed("NTH", {"1st": 0, "2nd": 1, "3rd": 2, "4th": 3})
rule("ORDINAL", "[very] NTH")
fixed("ORDINAL", {"leading|start|opening|front|left (most|hand)": 0, "[very] last|end|right (most|hand)": 3})
fixed("ORDINAL", {"penultimate|(2nd|next) [to|from] last": 2, "3rd [to|from] last": 1})
rule("PLACE", f"{_OWN} ORDINAL ({DIGIT}|one|{SPOT} [digit]|{_ALONE}) [{INSIDE}]", lambda at: DIGITS[at])
rule("PLACE", f"NTH [{DIGIT}] from (left|start|front) [{INSIDE}]", lambda at: DIGITS[at])
rule("PLACE", f"NTH [{DIGIT}] from (right|end|back) [{INSIDE}]", lambda at: DIGITS[3 - at])
rule("PLACE", f"(digit|thedigit|position) [number] N [{INSIDE}]", lambda at: DIGITS[at - 1] if 0 < at < 5 else None)
rule("PLACE", f"d# [{INSIDE}]", lambda word: DIGITS[int(word[1]) - 1])
for _words, _digit in zip(
    ("thousands|thousand|1000s", "hundreds|hundred|100s", "tens|10s", "1s|units|unit"), DIGITS, strict=True
):
    fixed("PLACE", {f"({_words}) (digit|position [digit]) [{INSIDE}]": _digit})
rule("PLACE", "(digit|number|one) (in|at) PLACE")
fixed("PLACE", {"(digit|number) (at|on) (start|front|far left)": DIGITS[0], "(digit|number) (at|on) end": DIGITS[3]})
for _words, _figure in {
    "largest": "largest",
    "smallest": "smallest",
    "2nd largest|3rd smallest": "2nd largest",
    "2nd smallest|3rd largest": "2nd smallest",
}.items():
    _note = "[<( repeat count )>]" * (" " in _figure)
    _noun = f"([single] {DIGIT}|one|value|{_ALONE}|of [all] [4] digits|of [all] 4|of them [all]|of all)"
    fixed("EXTREME", {f"{_OWN} ({_words}) {_noun} {_note} [{INSIDE}|you (have|used|picked|chose)]": Term(_figure)})
rule("SINGLE", "PLACE | EXTREME")
rule("FIGURE", "SINGLE")
fixed("FIGURE", {f"{_OWN} [digit|digits] sum [sum] !of | [digit] sum {INSIDE}": Term("sum")})
fixed("FIGURE", {f"{_OWN} [digit|digits] product !of | [digit] product {INSIDE}": Term("product")})

# Several digits. A run is named as a whole, and a group may also be listed.
fixed("RUN", {f"[all [of]] {_OWN} [4] [individual] digits [{INSIDE}] | them [all] | they | all (4|of them)": DIGITS})
_OF_RUN = f"[digits|positions] [{INSIDE}]"
rule("RUN", f"(1st|leading) N {_OF_RUN}", lambda size: DIGITS[:size] if 1 < size < 5 else None)
rule("RUN", f"last N {_OF_RUN}", lambda size: DIGITS[-size:] if 1 < size < 5 else None)
for _words, _run in {
    "(1st|left|front) (half|pair [of digits]) | 2 1st digits": DIGITS[:2],
    "(2nd|last|right|back) (half|pair [of digits]) | 2 last digits": DIGITS[2:],
    "(middle|inner|inside|center|centre) (2 [digits|positions]|digits|positions|pair|1s)": DIGITS[1:3],
    "2 (middle|inner|inside|center|centre) (digits|positions|1s) | [2] digits in middle": DIGITS[1:3],
    "(outer|outside|outermost) (2 [digits]|digits|pair|1s) | 2 (outer|outside|end) digits": DIGITS[::3],
}.items():
    fixed("RUN", {f"({_words}) [{INSIDE}]": _run})
fixed("RUN", {"(2 largest|largest 2|top 2) [digits]": (Term("largest"), Term("2nd largest"))})
fixed("RUN", {"(2 smallest|smallest 2|bottom 2) [digits]": (Term("smallest"), Term("2nd smallest"))})
fixed("RUN", {"[digits (in|at)] odd positions": DIGITS[::2], "[digits (in|at)] even positions": DIGITS[1::2]})
rule("FIGURES", "FIGURE", lambda figure: (figure,))
rule("FIGURES", "FIGURES , FIGURE", lambda some, figure: (*some, figure))
rule("LISTED", "FIGURES and FIGURE", lambda some, figure: (*some, figure))
rule("LISTED", "LISTED and FIGURE", lambda some, figure: (*some, figure))
rule("LISTED", f"(digits|digit|[digits (in|at)] positions) SEVERAL [{INSIDE}]", _places)
rule("GROUP", "RUN | LISTED")
rule("EITHER", "[either] FIGURES or FIGURE", lambda some, figure: (*some, figure))
rule("EITHER", "EITHER or FIGURE", lambda some, figure: (*some, figure))
rule("EITHER", "[either] (digit|position) CHOICE", _places)

# Counts.
_COUNT_OF = "(number of|count of|count|amount of|sum number of)"
_THERE = f"[is there|there is|is|[does] (you|{CODE}) have|appear|is (used|present)] [{IN_IT}] [in sum|altogether]"
fixed("TALLY", {"(distinct|different|unique) [digits|digit|values]": DISTINCT})
rule("TALLY", "KIND", count)
rule("COUNT", f"({_COUNT_OF}|how many) TALLY {_THERE}")
rule("COUNT", "TALLY count")
rule("COUNT", f"how many NARROW {_THERE}", count)
rule("COUNT", f"how many PLURALS {_THERE}", lambda digits: count(one_of(digits)))
rule("COUNT", f"(how many|{_COUNT_OF}) KIND [is there|is|appear] WHERE", count)
rule("COUNT", "how many [of] (GROUP|SORT) is QUALITIES", _count_of)
rule("COUNT", f"how many digits (does (you|{CODE}) have|is there) ({THAT_IS} QUALITIES|TRAIT)", count)
rule("COUNT", "how many of GROUP VERB", lambda group, quality: count(quality, group))
rule("COUNT", "how many digits VERB | how many is QUALITIES", count)
rule("COUNT", f"{_COUNT_OF} LISTED that is QUALITY", lambda group, quality: count(quality, group))
fixed("COUNT", {"how many [of] digits is (distinct|different)": DISTINCT, "how many digits is unique": DISTINCT})
_HOW_OFTEN = "(how many times|how often|number of times|how many (occurrences|instances|copies) of)"
rule("COUNT", f"{_HOW_OFTEN} [does|is] SOUGHT [appear|(show|come) up|used|is used|is there|is] [{IN_IT}]", count)
rule("COUNT", f"{_HOW_OFTEN} (does|have) (you|{CODE}) (have|used) SOUGHT [{IN_IT}]", count)
fixed("COUNT", {"count of commonest digit": COPIES})
fixed("COUNT", {f"{_HOW_OFTEN} [does] (commonest|most (common|frequent|repeat)) digit appear": COPIES})

# What is worked out from other values.
fixed("GATHERING", {"sum": "+", "product": "×"})
fixed("OPERANDS", {"all|everything": DIGITS})
rule("OPERANDS", "GROUP")
rule("OPERANDS", "ATOM and ATOM", lambda left, right: (left, right))
rule("ATOM", "FIGURE | COUNT | <( VALUE )> | value of (PLACE|EXTREME)")
rule("ATOM", "SIGNED | (thedigit|number) N", number)
fixed("ATOM", {CODE: PASSWORD, "(range|spread) [of digits]": term("−", Term("largest"), Term("smallest"))})
rule("ATOM", "[combined|sum] GATHERING of OPERANDS [added [up] together|together|combined]", gathered)
rule("ATOM", "GROUP (added [up] [together]|summed [up] [together]|in sum)", lambda group: gathered("+", group))
rule("ATOM", "GROUP multiplied [together]", lambda group: gathered("×", group))
rule("ATOM", "GROUP (combined|[put] together)", _sum_or_row)
rule("ATOM", f"sum of [all [of]] (SORT|digits {THAT_IS} QUALITY) [{INSIDE}]", _total)
rule("ATOM", "sum of squares of GROUP", lambda group: chain("+", (term("^", digit, 2) for digit in group)))
rule("ATOM", "[absolute|positive] (difference|different|gap|distance) (between|of) OPERANDS", _pair)
_FORMED = "(formed|made [up]|created) (by|from|of|with)"
rule("ATOM", f"[2 digit|3 digit] number ({_FORMED}|from) GROUP", as_number)
rule("ATOM", "GROUP [read|taken] [together] as [one|single] [2 digit|3 digit] number", as_number)
fixed("ATOM", {f"{CODE} [read|written] (backwards|in reverse)|(reverse of|backwards) {CODE}": as_number(DIGITS[::-1])})
rule("ATOM", "(last|1s|units) digit of ATOM", lambda value: DIGITS[3] if value == PASSWORD else term("mod", value, 10))
_DIVIDED = "(VALUE [is] divided by ATOM|[you] divide VALUE by ATOM)"
rule("ATOM", f"remainder (when|of|if|after|from) {_DIVIDED}", lambda value, by: term("mod", value, by))
rule("ATOM", "(abs|absolute value of) <( VALUE - PRODUCT )>", lambda *two: term("difference", *two))
rule("ATOM", "absolute value of ATOM (-|minus) ATOM", lambda *two: term("difference", *two))
rule("ATOM", "square of ATOM", lambda value: term("^", value, 2))
rule("ATOM", "double [of] ATOM", lambda value: term("×", value, 2))
rule("ATOM", "triple [of] ATOM", lambda value: term("×", value, 3))

fixed("RAISED", {"squared": ("^", 2), "cubed": ("^", 3), "doubled": ("×", 2), "tripled": ("×", 3)})
fixed("TIMES", {"*|times|multiplied (by|with)": "×", "/|÷|divided by": "÷", "mod": "mod"})
fixed("PLUS", {"+|plus|added to": "+", "-|minus|take away": "−"})
rule("POWER", "ATOM")
rule("POWER", "ATOM RAISED", lambda value, raised: term(raised[0], value, raised[1]))
rule("POWER", "ATOM (^|to power [of]) POWER", lambda value, power: term("^", value, power))
rule("PRODUCT", "POWER")
rule("PRODUCT", "PRODUCT TIMES POWER", lambda left, op, right: term(op, left, right))
rule("VALUE", "PRODUCT")
rule("VALUE", "VALUE PLUS PRODUCT", lambda left, op, right: term(op, left, right))

# A sum that is told as something to do: "if you add the first two digits".
rule("DEED", "(add|sum) [up|together] OPERANDS [up] [together]", lambda group: gathered("+", group))
rule("DEED", "multiply [together] OPERANDS [together]", lambda group: gathered("×", group))
rule("DEED", "add ATOM (to|with) ATOM", lambda left, right: term("+", left, right))
rule("DEED", "multiply ATOM (by|with|times) ATOM", lambda left, right: term("×", left, right))
rule("DEED", "(subtract|take [away]) ATOM [away] from ATOM", lambda right, left: term("−", left, right))
rule("DEED", "(double|2 times) ATOM", lambda value: term("×", value, 2))
rule("DEED", "square ATOM", lambda value: term("^", value, 2))
rule("DEED", "(read|take|treat) GROUP as [one|single] [2 digit|3 digit] number", as_number)
fixed("DEED", {f"reverse ({CODE}|digits)|(read|write) {CODE} backwards": as_number(DIGITS[::-1])})
rule("SUPPOSING", "[(if|when) (you|i|we) [were to]|by|after] DEED")
