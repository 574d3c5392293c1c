"""Text as people type it, made ready for a game's notation."""

import re
import unicodedata

from engines.core.errors import Unreadable

LONGEST_NORMALISED = 4000
"""Twice what Discord lets anybody type. Some single characters stand for as many as 18."""

_OTHER_DIGIT = re.compile(r"[^\D0-9]")
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def require_whole(text: str) -> None:
    """Refuses half of an emoji, left where a message was cut, since it cannot be stored."""
    if half := _HALF_CHARACTER.search(text):
        raise Unreadable(f"Character {half.start() + 1} of that is broken, like half of an emoji. Send it without.")


def normalised(text: str) -> str:
    """The text with ordinary letters and digits for wide, circled and styled ones, and for other scripts' digits."""
    if len(text := unicodedata.normalize("NFKC", text)) > LONGEST_NORMALISED:
        raise Unreadable("That is too long for Dealer to read.")
    return _OTHER_DIGIT.sub(lambda digit: str(int(digit[0])), text)


def plain(text: str) -> str:
    """The text normalised, in small letters, and on one line with single spaces."""
    return " ".join(normalised(text).lower().split())
