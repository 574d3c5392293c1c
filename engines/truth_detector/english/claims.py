"""Claims about one value or several: "is the sum odd", "are the last two digits the same"."""

from fractions import Fraction
from itertools import pairwise

from engines.truth_detector.english.chart import Action, fixed, rule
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
    PASSWORD,
    UNEQUAL,
    Group,
    all_different,
    as_number,
    being,
    chain,
    deny,
    gathered,
    in_turn,
    others,
    so_many,
    some_alike,
    spelled,
    term,
)
from engines.truth_detector.english.values import CODE, DIGIT, INSIDE
from engines.truth_detector.questions import BLANK, Term, about

_PARITIES = (term("is odd", BLANK), term("is even", BLANK))
_OTHERS = "(others|other [2|3] [digits|digit|1s]|rest [of digits|of them]|remaining [2|3] [digits])"
SAME = f"((same|equal) [{DIGIT}|value] [(as|to) (each other|one another)])"
DIFFERENT = "((different|distinct|unique|unequal) [digits] [from (each other|one another)])"


def _denied(action: Action) -> Action:
    def denied(*parts: object) -> list[Term]:
        claims = action(*parts)
        return [deny(claim) for claim in (claims if isinstance(claims, list) else [claims]) if isinstance(claim, Term)]

    return denied


def asked_with_is(subject: str, rest: str, action: Action) -> None:
    """Adds "is it so", "it is so" and "it so", and their denials."""
    rule("TEST", f"(is ({subject})|({subject}) [is]) ({rest})", action)
    rule("TEST", f"(is ({subject})|({subject}) is) not ({rest})", _denied(action))


def asked_with_does(subject: str, rest: str, action: Action) -> None:
    """Adds "does it go" and "it goes", and their denials."""
    rule("TEST", f"[does|would|will] ({subject}) ({rest})", action)
    rule("TEST", f"(does ({subject})|({subject}) does) not ({rest})", _denied(action))


def said(subject: Term, quality: Term) -> Term:
    return about(quality, subject)


def _average(relation: str, figures: str) -> Term | None:
    total = Fraction(figures) * len(DIGITS)
    return term(relation, Term("sum"), int(total)) if total.denominator == 1 else None


def _each(group: Group, quality: Term) -> list[Term | None]:
    """A quality is said of each digit, unless it is one like "over 50", which suits them as one number."""
    numbers = quality.numbers or tuple(
        n for part in quality.parts for leaf in (part, *part.parts) for n in leaf.numbers
    )
    whole = as_number(group) if quality.op == DIVISIBLE or max(numbers, default=0) > 9 else None
    return [
        None if max(numbers, default=0) > 9 and whole else so_many(ALL, quality, group),
        whole and about(quality, whole),
    ]


def some_are(some: tuple[Term, Group], quality: Term) -> Term | None:
    amount, group = some
    return so_many(amount, quality, group)


def _all_either(group: Group, qualities: tuple[Term, ...]) -> Term:
    return chain("or", filter(None, (so_many(ALL, quality, group) for quality in qualities)))


def apart(group: Group, by: Term) -> Term | None:
    return about(by, term("difference", *group)) if len(group) == 2 else None


def _runs_on(group: Group) -> list[Term]:
    """Consecutive digits may have to go up, or may go either way."""
    up, down = (
        chain("and", (term(EQUAL, term("+", low, 1), high) for low, high in pairwise(row)))
        for row in (group, group[::-1])
    )
    return [up, term("or", up, down)]


def _against(op: str, left: Group, relation: str, right: Group = ()) -> Term | None:
    right = right or others(left)
    return term(relation, gathered(op, left), gathered(op, right)) if right else None


def _rows(left: Group, relation: str, right: Group) -> Term | None:
    first, second = as_number(left), as_number(right)
    return term(relation, first, second) if first and second and len(left) == len(right) else None


def _against_each(digit: Term, relation: str, amount: Term, group: Group = ()) -> list[Term]:
    """Asks which is meant by "greater than any of them": than one, or than all."""
    group = group or others((digit,))
    each = [term(relation, digit, other) for other in group]
    if amount == ANY and relation != EQUAL:
        return [chain("or", each), chain("and", each)]
    return [chain("and" if amount == ALL else "or", each)]


# One value.
_SAY = "(is VALUE [also]|VALUE is [also])"
rule("TEST", f"{_SAY} QUALITIES | VALUE QUALITIES | [does] VALUE VERB | (will|would|could) VALUE be QUALITIES", said)
rule("TEST", f"{_SAY} VALUE", lambda left, right: term(EQUAL, left, right))
rule("TEST", f"{_SAY} not VALUE", lambda left, right: term(UNEQUAL, left, right))
rule("TEST", "(does VALUE|VALUE does) not VERB", _denied(said))
rule("TEST", "can VALUE be [evenly] divided [evenly] by ATOM [evenly]", lambda value, by: term(DIVISIBLE, value, by))
rule("TEST", "is VALUE EITHER", lambda value, group: so_many(ANY, being(EQUAL, value), group))
asked_with_does(
    "ATOM", "end (in|with) KIND", lambda value, kind: None if value == PASSWORD else about(kind, term("mod", value, 10))
)
RESULT = "(it|that|result|answer|sum|product|difference|number)"
_OUTCOME = f"[and] ((is {RESULT}|(does|would|will) (you|i|we) get|(will|would) {RESULT} be) OUTCOME|does {RESULT} VERB)"
rule("OUTCOME", "QUALITIES | (number|something) TRAIT")
rule("OUTCOME", "VALUE", lambda value: being(EQUAL, value))
rule("TEST", f"SUPPOSING {_OUTCOME}", said)
rule("TEST", "does (you|i) get OUTCOME SUPPOSING", about)
_AVERAGE = f"(average|mean) [digit|[value] of [all] [4] digits] [{INSIDE}]"
asked_with_is(_AVERAGE, "RELATION (#|#.#)", _average)
asked_with_is(_AVERAGE, "# or (greater|more|above)", lambda figures: _average(AT_LEAST, figures))
asked_with_is(_AVERAGE, "# or (less|below)", lambda figures: _average(AT_MOST, figures))
asked_with_is(_AVERAGE, "(whole number|number)", lambda: term(DIVISIBLE, Term("sum"), 4))

# Each of several digits.
rule("SOME", f"AMOUNT (of GROUP|{DIGIT} of RUN)", lambda amount, group: (amount, group))
rule("SOME", f"AMOUNT [single] {DIGIT} [{INSIDE}] | BOUND", lambda amount: (amount, DIGITS))
fixed("SOME", {f"(each|every) [single] ({DIGIT}|one) [{INSIDE}]|all|everything": (ALL, DIGITS)})
fixed("SOME", {"any|anything": (ANY, DIGITS), "none": (NONE, DIGITS)})
rule("SOME", "(both [of]|(each|every) [one] of|all [of]) GROUP | GROUP (both|all|each)", lambda group: (ALL, group))
rule("SOME", "EITHER | (either [one]|one|1) of GROUP | (either|any|one) of EITHER", lambda group: (ANY, group))
rule("SOME", "neither of GROUP", lambda group: (NONE, group))
rule("SOME", "neither FIGURE nor FIGURE", lambda *group: (NONE, group))
fixed("SOME", {"either (middle|inner) digit": (ANY, DIGITS[1:3])})
rule("TEST", "(is SOME|SOME [is]) QUALITIES | [does] SOME VERB", some_are)
rule("TEST", f"is digit [{INSIDE}] QUALITIES", lambda quality: so_many(ANY, quality))
rule("TEST", "(is GROUP|GROUP [is]) QUALITIES", _each)
rule("TEST", "GROUP is (both|all|each) QUALITIES", lambda group, quality: so_many(ALL, quality, group))
rule("TEST", "is GROUP #", spelled)
asked_with_is("GROUP", "(both|all) QUALITY or (both|all) QUALITY", lambda group, *two: _all_either(group, two))

# Several digits together.
_THEY = "[both [of]|all [of]] GROUP [both|all]"
asked_with_is(_THEY, SAME, lambda group: in_turn(EQUAL, group))
asked_with_does(_THEY, "match [each other] | equal each other | have same value", lambda group: in_turn(EQUAL, group))
asked_with_is(_THEY, DIFFERENT, all_different)
asked_with_does(_THEY, "differ [from each other]", all_different)
rule("TEST", f"GROUP is (all|both) {SAME}", lambda group: in_turn(EQUAL, group))
rule("TEST", f"GROUP is (all|both) {DIFFERENT}", all_different)
asked_with_is("any [2] of GROUP", f"{SAME}|repeat", some_alike)
asked_with_does("any [2] of GROUP", "match [each other]|repeat", some_alike)
rule(
    "MAKING", "GROUP [all] [together] (add [up] [together] (to|make)|sum [up] [to])", lambda group: gathered("+", group)
)
rule("MAKING", "GROUP multiply [together|out] to [form|leave]", lambda group: gathered("×", group))
rule("MAKING", "GROUP [together] form", as_number)
fixed("MAKING", {f"{CODE} (add up to|sum [up] to)": Term("sum")})
rule("TEST", "[does] MAKING [2 digit] OUTCOME", said)
asked_with_does("GROUP", "differ by MARGIN", apart)
asked_with_is("GROUP", "MARGIN apart", apart)
asked_with_is("GROUP", "within N of each other", lambda group, by: apart(group, being(AT_MOST, by)))
asked_with_is("GROUP", "consecutive [digits]", _runs_on)
asked_with_is("GROUP", "[of] same parity", lambda group: _all_either(group, _PARITIES))
asked_with_does(_THEY, "(have|share) same parity", lambda group: _all_either(group, _PARITIES))

# One group against another, where the second leaves out what the first has said.
asked_with_is("GATHERING of GROUP", f"RELATION ([that of] GROUP|[that of|sum of] {_OTHERS} [combined])", _against)
asked_with_does(
    "GATHERING of GROUP", "(equal|match) [that of] GROUP", lambda op, left, right: _against(op, left, EQUAL, right)
)
asked_with_does("GROUP", "(add up|sum) to RELATION GROUP", lambda *parts: _against("+", *parts))
asked_with_does(
    "GROUP", "(add up|sum) to same (sum|number|value|amount) as GROUP", lambda a, b: _against("+", a, EQUAL, b)
)
asked_with_does(
    "RUN and RUN", "have same sum | (add up|sum) to same [sum|number]", lambda a, b: _against("+", a, EQUAL, b)
)
asked_with_is("RUN", "RELATION RUN", _rows)
asked_with_does("RUN", "match RUN", lambda left, right: _rows(left, EQUAL, right))
asked_with_does("RUN", "form number RELATION RUN", _rows)
asked_with_is(
    "PLACE",
    f"RELATION (sum of [all] {_OTHERS}|[all] {_OTHERS} (combined|added [up] [together]|[put] together))",
    lambda digit, relation: _against("+", (digit,), relation),
)
fixed("EACH", {"(all|each|every|both) [one] [of]": ALL, "(any|either|one|at least one) [of]": ANY})
asked_with_is("PLACE", f"RELATION EACH (GROUP|{_OTHERS})", _against_each)
asked_with_is(
    "PLACE",
    f"RELATION (LISTED|{_OTHERS})",
    lambda digit, relation, group=(): _against_each(digit, relation, ALL, group),
)
asked_with_does(
    "PLACE", f"(match|equal) EACH (GROUP|{_OTHERS})", lambda digit, *rest: _against_each(digit, EQUAL, *rest)
)
asked_with_is("PLACE", "RELATION another [digit]", lambda digit, relation: _against_each(digit, relation, ANY))
asked_with_is(
    "(any other|another) digit", "RELATION PLACE", lambda op, digit: so_many(ANY, being(op, digit), others((digit,)))
)
asked_with_is("PLACE", "(strictly|unique|sole|only) largest [digit]", lambda digit: _against_each(digit, GREATER, ALL))
asked_with_is("PLACE", "(strictly|unique|sole|only) smallest [digit]", lambda digit: _against_each(digit, LESS, ALL))
