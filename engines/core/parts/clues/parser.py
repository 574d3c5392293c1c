"""Reads a typed clue. It must have one meaning: two are asked about, and none gets suggestions."""

from engines.core.errors import Ambiguous, Refusal, Unreadable, excerpt
from engines.core.parts.clues.clue import Clue
from engines.core.parts.clues.lineup import Lineup
from engines.core.parts.clues.reader import TOO_INVOLVED, Budget, Reader, TooInvolved
from engines.core.parts.clues.statements import Stated
from engines.core.parts.clues.suggestions import MOST_OFFERS, explain
from engines.core.parts.clues.words import Word, split_words
from engines.core.text.english import listing

LONGEST_CLUE = 300
_MOST_WORDS = 60


def parse_clue(text: str, lineup: Lineup) -> Clue:
    words = split_words(text[:LONGEST_CLUE])
    if len(text) > LONGEST_CLUE or len(words) > _MOST_WORDS:
        raise Unreadable(f"{excerpt(text)} is too long to be one clue.")
    if not words:
        raise Unreadable("There is no clue there. Write one such as `3 beats 8`.")
    clue = _read(words, lineup, Budget())
    if isinstance(clue, Stated) and not _reads_back(clue, lineup):
        raise TooInvolved(TOO_INVOLVED)
    return clue


def _reads_back(clue: Clue, lineup: Lineup) -> bool:
    """Whether the clue's sentence, which is all that is kept and posted, is short enough and has no other meaning."""
    words = split_words(str(clue))
    if len(str(clue)) > LONGEST_CLUE or len(words) > _MOST_WORDS:
        return False
    return {each for each in _meanings(Reader(words, lineup, Budget())) if isinstance(each, Clue)} == {clue}


def _read(words: list[Word], lineup: Lineup, budget: Budget) -> Clue:
    reader = Reader(words, lineup, budget)
    meanings = _meanings(reader)
    if not meanings and reader.passed_a_name:
        meanings = _meanings(Reader(words, lineup, budget, loose=True))
    clues = {str(clue): clue for clue in meanings if isinstance(clue, Clue)}
    if len(clues) > 1:
        choices = listing((f"`{sentence}`" for sentence in sorted(clues)[: MOST_OFFERS + 1]), "or")
        raise Ambiguous(f"That could mean more than one thing. Send the one that you mean: {choices}")
    if clues:
        return clues.popitem()[1]
    raise next((each for each in meanings if isinstance(each, Refusal)), None) or explain(words, lineup, reader, budget)


def _meanings(reader: Reader) -> list[object]:
    short = reader.whole("notation")
    return short if any(isinstance(each, Clue) for each in short) else short + reader.whole("clue")
