"""Turns typed text into the grammar's words: one spelling for each meaning, numbers in figures, and no articles."""

import re
from collections.abc import Collection

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engines.core.text.english import NUMBER_WORDS
from engines.core.text.typed import plain

_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_VALUES = {word: value for value, word in enumerate(NUMBER_WORDS)} | {w: 20 + 10 * n for n, w in enumerate(_TENS)}
_UNIT = "|".join(NUMBER_WORDS[1:10])
_SMALL = rf"(?:(?:{'|'.join(_TENS)})(?:[ -]?(?:{_UNIT})\b)?|{'|'.join(reversed(NUMBER_WORDS[1:20]))})\b"
_HUNDREDS = rf"(?:(?:{_SMALL}|a|\d\d?)[ -]hundred\b(?: (?:and (?!.*hundred))?{_SMALL})?|{_SMALL})"
_SPELLED = re.compile(rf"\b(?:(?:{_SMALL}|a|\d\d?)[ -]thousand\b(?: (?:and (?!.*thousand))?{_HUNDREDS})?|{_HUNDREDS})")
_SPELLED_PART = re.compile("|".join([*sorted(_VALUES, key=len, reverse=True), "hundred", "thousand", r"\d+"]))

THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_LISTING = re.compile(r"\b(one of|1 of|among|in) ?\(? ?-?\d")
_HYPHEN = re.compile(
    r"-(?=(to|from|most|hand)\b|digits?\b(?! ?\d))|(?<=\bto)-|(?<=\bnon)-|(?<=\bfrom)-"
    r"|(?:(?<=second)|(?<=third)|(?<=2nd)|(?<=3rd))-(?=last|[a-z]+est\b)"
)
_WORD = re.compile(r"\d+\.\d+|\d+(?:st|nd|rd|th|s)\b|\d+|d[1-4]\b|[^\W\d_]+|[<>!=]=|<>|=>|=<|\*\*|&&|\S")
_LISTED = re.compile(r"[\d-]+s?|one|\d(st|nd|rd|th)|d\d|last")
_ARTICLES = ("the", "a", "an", "your", "ur", "yours", "their", "its", "his", "her")
_SILENT = frozenset([*"?.:;,", *_ARTICLES, "please", "pls", "plz", "actually", "really", "perhaps", "maybe"])

_SPELLINGS = {
    "password": "code passcode pin pw pwd combo combination passwords codes pins passcodes",
    "digits": "numbers nums numerals figures integers characters digts",
    "digit": "numeral figure character dig",
    "number": "num integer",
    "position": "place spot slot column pos",
    "positions": "places spots slots columns",
    "is": "are r",
    "is not": "isnt arent aint",
    "what is": "whats wats whts",
    "what": "wat wut",
    "between": "btwn btw",
    "different": "diff",
    "with": "w",
    "there is": "theres",
    "that is": "thats",
    "does": "do did",
    "does not": "doesnt dont didnt",
    "you": "u ya",
    "you have": "youve",
    "have": "has contain contains containing include includes including got use uses feature features hold holds",
    "appear": "appears appearing occur occurs occurring exist exists",
    "repeat": "repeats repeated repeating duplicate duplicates duplicated dupes dups repetition repetitions reused",
    "start": "starts begin begins starting beginning",
    "end": "ends ending finish finishes",
    "add": "adds adding",
    "sum": "sums total totals summing",
    "multiply": "multiplies multiplying",
    "subtract": "subtracting",
    "divide": "divides dividing",
    "equal": "equals",
    "match": "matches matching",
    "exceed": "exceeds",
    "differ": "differs",
    "form": "forms make makes",
    "come": "comes",
    "go": "goes",
    "show": "shows",
    "read": "reads",
    "leave": "leaves give gives",
    "fall": "falls lie lies sit sits",
    "lack": "lacks avoid avoids exclude excludes",
    "same": "identical alike",
    "greater": "bigger larger higher",
    "less": "fewer smaller lower lesser",
    "largest": "biggest highest greatest maximum max",
    "smallest": "lowest minimum min",
    "rising": "ascending increasing increase increases ascend rise",
    "falling": "descending decreasing decrease decreases descend",
    "backwards": "backward reversed",
    "forwards": "forward",
    "multiple": "multiples",
    "prime": "primes",
    "odd": "odds",
    "even": "evens",
    "not 0": "nonzero",
    "1st": "first leftmost initial",
    "2nd": "second",
    "3rd": "third",
    "4th": "fourth forth",
    "5th": "fifth",
    "last": "final rightmost",
    "one times": "once",
    "2 times": "twice",
    "3 times": "thrice",
    "times": "time",
    "0": "zero",
    **{f"{value}s": f"{word}s {word}es" for value, word in enumerate(NUMBER_WORDS[:10])},
    **{f"{_VALUES[word]}s": f"{word[:-1]}ies" for word in _TENS},
    "and": "& &&",
    "=": "==",
    ">=": "≥ =>",
    "<=": "≤ =<",
    "!=": "≠ <>",
    "^": "**",
    "*": "× x",
    "mod": "modulo %",
}
_MEANT = {typed: words.split() for words, spellings in _SPELLINGS.items() for typed in spellings.split()}
OTHER_SPELLINGS = frozenset([*_MEANT, *_VALUES, *_SILENT, "hundred", "thousand", "rounded", "happen", "happens"])


def in_figures(text: str) -> str:
    """With "21" for "twenty-one". A lone "one" stays, as it may be no number: "the last one"."""

    def figures(spelled: re.Match[str]) -> str:
        thousands = value = 0
        for part in _SPELLED_PART.findall(spelled[0]):
            if part == "thousand":
                thousands, value = 1000 * (value or 1), 0
            else:
                value = 100 * (value or 1) if part == "hundred" else value + int(_VALUES.get(part, part))
        return "one" if spelled[0] == "one" else str(thousands + value)

    return _SPELLED.sub(figures, text)


def tidy(text: str) -> str:
    """In small letters and plain signs, without quotation marks."""
    text = plain(re.sub(r"\s?([²³])", r"^\1", text))
    return text.translate(str.maketrans("−–—[]{}", "---()()", "'‘’`\"“”"))


def respelled(text: str, known: Collection[str], slips: int) -> str:
    """With each unknown word replaced by the known word with the same first letter that is nearest, if one alone is."""

    def nearest(found: re.Match[str]) -> str:
        if (word := found[0]) in known:
            return word
        near = process.extract(word, known, scorer=OSA.distance, score_cutoff=slips, limit=None)
        near = [match for match in near if match[0][0] == word[0]]
        best = [other for other, distance, _ in near if distance == near[0][1]]
        return min(best) if len({tuple(_MEANT.get(other, [other])) for other in best}) == 1 else word

    return re.sub(rf"\b[a-z]{{{5 - slips},20}}\b", nearest, text)


def split(text: str) -> list[str]:
    """The words of tidy text. A comma stays only inside a list."""
    text = re.sub(r",(?=0\d\d\b)", "", text) if _LISTING.search(text) else THOUSANDS.sub("", text)
    text = in_figures(_HYPHEN.sub(" ", text))
    text = re.sub(r"\b(\d\d?)k\b", r"\g<1>000", re.sub(r"(?<=\d) s\b", "s", text))
    text = re.sub(r"\b(rounded down|happens? to|by any chance)\b|!+(?= |\?|$)|[\U0001f300-\U0001faff]\W*$", " ", text)
    text = re.sub(r"\b(?:the|a) digit (?=(\d|one)\b)", "thedigit ", text.replace("#", " number "))
    typed = [meant for word in _WORD.findall(text) for meant in _MEANT.get(word, [word])]
    typed = [word for word in typed if word == "," or word not in _SILENT]
    return [
        word
        for before, word, after in zip(["", *typed], typed, [*typed[1:], ""], strict=False)
        if word != "," or (_LISTED.fullmatch(after) and (before == "digit" or _LISTED.fullmatch(before)))
    ]
