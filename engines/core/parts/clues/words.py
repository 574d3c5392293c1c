"""A typed clue, cut into words."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from engines.core.text.english import NUMBER_WORDS

FILLERS = frozenset({"the", "a", ",", "does", "somewhere", "also", "overall"})
"""Meanings that may be passed over anywhere. A word that can change what a clue says is never one."""

_ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh"),
    *("eighth", "ninth", "tenth", "eleventh", "twelfth", "thirteenth", "fourteenth"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_CARDINALS = {word: value for value, word in enumerate(NUMBER_WORDS)} | {
    f"{tens} {unit}" if units else tens: 10 * count + units
    for count, tens in enumerate(_TENS, 2)
    for units, unit in enumerate(NUMBER_WORDS[:10])
}
_SYNONYMS = {
    "a": "an",
    "does": "do, did, will, must, manages to, managed to, manage to",
    "somewhere": "anywhere, someplace, at some point",
    "also": "still, definitely, actually",
    "overall": "in the race, of the race, the race, this race, in this race, of the field, in the field, of the pack, "
    "in the standings, of the standings, in the results, in the rankings, in the finishing order, in total, "
    "of the finishing order, in the final standings, at the finish, to the finish line, to the line, at the line, "
    "across the line, over the line, across the finish line, past the post",
    "is": "are, was, were, be, finish, finishes, finished, finishing, come, comes, came, coming, end up, ends up, "
    "ended up, land, lands, landed, get, gets, got, take, takes, took, arrive, arrives, arrived, ran, runs, sits, "
    "occupy, occupies, occupied, make, makes, made, make it, makes it, made it, crosses the line, crossed the line, "
    "cross the line, crosses the finish line, crossed the finish line, cross the finish line, "
    "gives, lies, claims, claimed",
    "not": "doesnt, dont, didnt, wont, cannot, cant, never, fails to, failed to, fail to",
    "places": "place, placed, placing, placings, position, positions, positioned, placement, placements, spot, spots, "
    "slot, slots, finishing position, finishing positions, finishing place, finishing places, final position, "
    "final placement, final placements, place number, placement number, position number, placement numbers",
    "ranks": "rank, ranked, ranking",
    "horse": "horses, finisher, finishers, runner, runners, racer, racers",
    "numbers": "number, numbered",
    "names": "name",
    "words": "word",
    "letters": "letter",
    "beats": "beat, beating, defeats, defeat, defeated, outruns, outrun, outran, outpaces, outpaced, outplaces, "
    "outplaced, outperforms, outperformed, bests, bested, precedes, precede, preceded, leads, beats out, beat out, "
    "wins against, won against, win against, wins over",
    "trails": "trail, trailed, loses to, lose to, lost to, losing to, loses against, lost against",
    "follows": "follow, followed, following",
    "wins": "win, won",
    "winner": "winning horse, champion, victor",
    "runnerup": "runner up",
    "ahead": "before, in front, earlier, sooner, faster, quicker",
    "behind": "after, later, slower, further back, farther back",
    "directly": "immediately, right, just, straight",
    "exactly": "precisely",
    "adjacent": "next to, beside, alongside, next door",
    "neighbours": "neighbors, neighbour, neighbor, neighbouring, neighboring",
    "together": "next to each other, next to one another, side by side, back to back, beside each other",
    "consecutive": "consecutively, in a row, one after another, one after the other, in succession, successive",
    "eachother": "each other, one another",
    "halfway": "midway, half way",
    "more": "greater, larger, bigger",
    "less": "fewer, smaller",
    "exceeds": "exceed",
    "sum": "sums, summed, add, adds, added, total, totals, totaling, totalling, summing, adding, add up, adds up, "
    "added up, adding up, sum up, sums up, added together, combine, combined",
    "differ": "differs, differing",
    "multiply": "multiplied, multiplies, multiplied together",
    "match": "matches, matched, matching, equal, equals, equalled, equaled, =, same as, identical, corresponds",
    "their": "its, his, her, their own, its own, his own, her own",
    "every": "each, all",
    "nobody": "no one, noone",
    "has": "have, had, having, wears, wear, carries",
    "that": "which, who",
    "and": "&, as well as",
    "plus": "+",
    "but": "yet, while, whereas, although, though",
    "to": "-, –, through, thru",
    "in": "into",
    "among": "amongst",
    "containing": "contains, contain, includes, include, including",
    "starting": "starts, start, begins, begin, beginning",
    "ending": "ends, end",
    "rise": "rises, rising, increase, increases, increasing, ascend, ascending, go up",
    "fall": "falls, falling, decrease, decreases, decreasing, descend, descending, go down",
    "alphabetical": "alphabetically",
    "inclusive": "inclusively",
    "half": "halves",
    "twice": "double",
    "iff": "if and only if",
}
_MEANING = {word: meaning for meaning, words in _SYNONYMS.items() for word in words.split(", ")}
_PHRASES = _MEANING.keys() | _CARDINALS.keys()
_LONGEST_PHRASE = max(len(phrase.split()) for phrase in _PHRASES)
SPELLINGS = frozenset(word for word in (*_PHRASES, *_ORDINALS) if " " not in word)
# A dash counts only before a digit, and punctuation that cannot change the sense is dropped.
_WORD = re.compile(
    r"(?<=\w)['’]s\b|[^\W_]+(?:['’](?!s\b)[^\W\d_]+)*|[-–](?=\s*\d)|[^\w\s.:!?#*`'\"‘’“”()•–—-]", re.IGNORECASE
)
_JOINED = re.compile(r"(?<=top)-|(?<=bottom)-|(?<=horse)(?=\d)", re.IGNORECASE)
"""The dash of "top-3" is no range, and "horse3" is two words."""
_ISNT = re.compile(r"\b(is|are|was|were)n['’]?t\b", re.IGNORECASE)


@dataclass(frozen=True)
class Word:
    """One word, or a set phrase such as "in front"."""

    typed: str
    spelling: str
    meaning: str

    @property
    def cardinal(self) -> int | None:
        return int(self.meaning) if self.meaning.isdecimal() else _CARDINALS.get(self.meaning)

    @property
    def ordinal(self) -> int | None:
        if found := re.fullmatch(r"(\d+)(?:st|nd|rd|th)", self.meaning):
            return int(found[1])
        return _ORDINALS.index(self.meaning) + 1 if self.meaning in _ORDINALS else None


def split_words(text: str) -> list[Word]:
    typed = _WORD.findall(_JOINED.sub(" ", _ISNT.sub(r"\1 not", unicodedata.normalize("NFKC", text))))
    plain = [re.sub(r"(?<=.)'", "", word.casefold().replace("’", "'")).replace(";", ",") for word in typed]
    words, at = [], 0
    while at < len(typed):
        ends = range(min(at + _LONGEST_PHRASE, len(typed)), at, -1)
        end = next((end for end in ends if " ".join(plain[at:end]) in _PHRASES), at + 1)
        spelling = " ".join(plain[at:end])
        words.append(Word(" ".join(typed[at:end]), spelling, _MEANING.get(spelling, spelling)))
        at = end
    return words


def as_typed(words: Sequence[Word]) -> str:
    return re.sub(r" (?=,|['’][sS]\b)", "", " ".join(word.typed for word in words))
