"""A typed clue, cut into words."""

import re
import unicodedata
from dataclasses import dataclass

from engines.core.text.english import NUMBER_WORDS

FILLERS = frozenset({"the", "a", "an", "exactly", ","})
"""Words that may stand anywhere, and mean nothing."""

_ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh"),
    *("eighth", "ninth", "tenth", "eleventh", "twelfth", "thirteenth", "fourteenth"),
)
_SYNONYMS = {
    "is": "are was were finish finishes finished comes came",
    "not": "isnt doesnt didnt wasnt",
    "does": "did",
    "places": "place placed position positions placement placements",
    "horses": "horse",
    "numbers": "number numbered",
    "names": "name",
    "words": "word",
    "beats": "beat",
    "sum": "sums add adds total totals",
    "match": "matches",
    "their": "its",
    "every": "each all",
    "have": "has",
    "and": "& +",
    "to": "- – through",
    "containing": "contains contain",
    "rise": "rises rising increase increases ascend",
    "fall": "falls falling decrease decreases descend",
}
_MEANING = {word: meaning for meaning, words in _SYNONYMS.items() for word in words.split()}
# A dash counts only before a digit, and punctuation that cannot change the sense is dropped.
_WORD = re.compile(r"[^\W_]+(?:['’][^\W\d_]+)*|[-–](?=\s*\d)|[^\w\s.:;!?#*`'\"‘’“”()•–-]")


@dataclass(frozen=True)
class Word:
    typed: str
    meaning: str

    @property
    def cardinal(self) -> int | None:
        if self.meaning.isdecimal():
            return int(self.meaning)
        return NUMBER_WORDS.index(self.meaning) if self.meaning in NUMBER_WORDS else None

    @property
    def ordinal(self) -> int | None:
        if found := re.fullmatch(r"(\d+)(?:st|nd|rd|th)", self.meaning):
            return int(found[1])
        return _ORDINALS.index(self.meaning) + 1 if self.meaning in _ORDINALS else None


def split_words(text: str) -> list[Word]:
    typed = _WORD.findall(unicodedata.normalize("NFKC", text))
    plain = [re.sub("['’]", "", word.casefold()) for word in typed]
    return [Word(word, _MEANING.get(meaning, meaning)) for word, meaning in zip(typed, plain, strict=True)]
