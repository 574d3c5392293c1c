"""Reads a question by the phrases in `english`. Nothing that is typed is ever run."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from importlib import import_module
from itertools import accumulate

from rapidfuzz.fuzz import token_set_ratio

from engines.core import Ambiguous, Illegal, Refusal, Unreadable
from engines.core.errors import excerpt
from engines.core.text.english import listing
from engines.truth_detector.english.chart import Chart, Tangled, vocabulary
from engines.truth_detector.english.meanings import DIVISIBLE, EQUAL, GREATER, LESS, PASSWORD, term
from engines.truth_detector.english.words import OTHER_SPELLINGS, respelled, split, tidy
from engines.truth_detector.judge import is_settled, truths
from engines.truth_detector.questions import DEEPEST, Term, format_question

LONGEST_QUESTION = 400
STEPS = 4000
"""What a typed question may take: to read, to compare its readings, and to find the nearest questions."""
PART_STEPS = 100
"""Working one part out for every password takes about as long as so many steps."""
MOST_OFFERS = 3


class Offering(Refusal):
    """A refusal that lists questions which would be read, as Dealer prints them."""

    def __init__(self, cause: str, offers: Sequence[str] = ()) -> None:
        super().__init__(cause + "".join(f"\n{at}. `{offer}`" for at, offer in enumerate(offers, 1)))
        self.offers = tuple(offers)


class NotUnderstood(Offering, Unreadable):
    pass


class TwoMeanings(Offering, Ambiguous):
    pass


@cache
def _known() -> frozenset[str]:
    """Loads the phrases, which only a match that asks something has need of."""
    for phrases in ("values", "qualities", "claims", "contents", "sentences"):
        import_module(f"engines.truth_detector.english.{phrases}")
    return vocabulary() | OTHER_SPELLINGS


def is_word_for_word(text: str, question: Term) -> bool:
    """Whether text is the question as Dealer prints it, but for capitals, spaces and the question mark."""
    return tidy(text).rstrip("? ") == tidy(format_question(question)).rstrip("?")


@lru_cache(maxsize=256)
def printed_question(text: str) -> Term:
    """The question that Dealer printed as this text, in any release. It is never in doubt."""
    _check_size(text)
    _known()
    with suppress(Tangled):
        readings: list[Term] = Chart(split(tidy(text)), 50 * STEPS).whole("QUESTION")
        for reading in readings:
            if format_question(reading) == text:
                return reading
    return parse_question(text)


@lru_cache(maxsize=256)
def parse_question(text: str) -> Term:
    """The one meaning of a typed question. A slip of one letter is put right, since its author confirms the reading."""
    _check_size(text)
    _check_size(typed := tidy(text))
    typed = respelled(typed, _known(), slips=1)
    chart = Chart(split(typed), STEPS)
    try:
        readings: list[Term] = chart.whole("QUESTION")
    except Tangled:
        raise chart.too_much or Illegal("That question is too involved to read. Make it shorter.") from None
    for reading in readings:
        if is_word_for_word(text, reading):
            return reading
    if chart.too_much:
        raise chart.too_much
    meanings = _meanings(readings, chart.steps)
    if not meanings:
        raise _not_understood(typed, chart)
    printed = [format_question(meaning) for meaning in meanings[:MOST_OFFERS]]
    _check_size(max(printed, key=len))
    if len(meanings) > 1:
        raise TwoMeanings("That could be read in more than one way. Which do you mean?", printed)
    return meanings[0]


def _check_size(text: str) -> None:
    if len(text) > LONGEST_QUESTION:
        raise Illegal(f"That question is too long: written out in full, it can have {LONGEST_QUESTION} characters.")
    if max(accumulate((character in "([") - (character in ")]") for character in text), default=0) > DEEPEST:
        raise Illegal(f"That question is nested too deeply: {DEEPEST} levels is the limit.")


def _is_about_digits(part: Term) -> bool:
    """Whether it measures the password, in every claim that it joins with a subject of its own."""
    if part.op in ("and", "or") and part.parts[0].parts[:1] != part.parts[1].parts[:1]:
        return all(map(_is_about_digits, part.parts))
    return any(map(_is_about_digits, part.parts)) if part.parts else part.op != "number"


def _meanings(readings: Sequence[Term], steps: float) -> list[Term]:
    """The shortest reading for each meaning. One that no password could change is not what its author meant."""
    readings = sorted(filter(_is_about_digits, readings), key=lambda reading: (reading.size, len(str(reading))))
    if len(readings) < 2 or sum(reading.size for reading in readings) * PART_STEPS > steps:
        return readings
    meanings: list[Term] = []
    for reading in readings:
        if not is_settled(reading) and all(truths(reading) != truths(other) for other in meanings):
            meanings.append(reading)
    return meanings or readings[:1]


def _not_understood(typed: str, chart: Chart) -> NotUnderstood:
    unknown = [word for word in dict.fromkeys(chart.words) if word.isalpha() and word not in _known()]
    cause = "Dealer cannot read that as one question about the digits."
    if 0 < len(unknown) <= MOST_OFFERS:
        cause = f"Dealer does not know what {listing(map(excerpt, unknown), 'or')} means in a question."
    elif re.search(r"(^|\b(than|and|or|by|to|of|is|between|with|least|most)|[-+*/<>=(])$", " ".join(chart.words[:-1])):
        cause = "That question stops before it is complete."
    offers: list[str] = []
    with suppress(Tangled):
        for question in _nearest(typed, chart):
            if len(offers) == MOST_OFFERS:
                break
            printed = format_question(question)
            with suppress(Illegal):
                _check_size(printed)
                if printed not in offers and question.size * PART_STEPS <= chart.steps:
                    chart.steps -= question.size * PART_STEPS
                    offers += [] if is_settled(question) else [printed]
    return NotUnderstood(f"{cause} The nearest that it can read:" if offers else cause, offers)


def _nearest(typed: str, chart: Chart) -> Iterator[Term]:
    """Questions like the one typed: respelled, without its unknown words, a part of it, or about the same things."""
    words = [word for word in chart.words[:-1] if not word.isalpha() or word in _known()]
    if words != chart.words[:-1]:
        chart.begin(split(respelled(typed, _known(), slips=2)))
        yield from filter(_is_about_digits, chart.whole("QUESTION"))
        chart.begin(words)
    starts = range(len(words))
    parts = [(end - at, part) for at in starts for end, part in chart.find("ASKED", at) if _is_about_digits(part)]
    parts.sort(key=lambda found: -found[0])
    yield from (part for length, part in parts if 2 * length > len(words) and length == parts[0][0])
    subject = next((part for _, part in parts if part.kind == "number" and part.size < 6), PASSWORD)
    numbers = [int(word) for word in re.findall(r"\b(\d{1,4})s?\b", " ".join(words))][:2]
    alike = [subject, term("is even", subject), term(GREATER, subject, subject.bound // 2)]
    alike += [term(relation, subject, value) for value in numbers for relation in (EQUAL, GREATER, LESS, DIVISIBLE)]
    for digit in (value for value in numbers if value < 10):
        alike += [Term("contains", numbers=(digit,)), Term(f"{digit}s")]
    yield from sorted(alike, key=lambda question: -token_set_ratio(" ".join(words), tidy(format_question(question))))
