"""Writing for Discord."""

import re
from fractions import Fraction
from functools import lru_cache

_MARKUP = re.compile(r"([\\*_~`|<>#\[\]@]|:(?=\S)|^[ ]*-|(?<=^\d)\.(?= ))", re.MULTILINE)
FENCE = "```"


@lru_cache(maxsize=2048)
def escape(text: str) -> str:
    """Somebody's words, so that they show as typed: no markup, links, emoji or mentions."""
    return _MARKUP.sub(lambda found: found[0][:-1] + "\\" + found[0][-1], text)


def decimal(value: Fraction) -> str:
    """Writes a number to two places at most, marked ≈ if that is not exact."""
    rounded = round(value, 2)
    digits = f"{abs(float(rounded)):,.2f}".rstrip("0").rstrip(".")
    return f"{'≈' * (rounded != value)}{'−' * (value < 0)}{digits}"


def exact(value: Fraction) -> str:
    """A fraction with its decimal, as in "−37/5 (−7.4)"."""
    return decimal(value) if value.denominator == 1 else f"{str(value).replace('-', '−')} ({decimal(value)})"


def countdown(stamp: int) -> str:
    """Discord's own live countdown."""
    return f"<t:{stamp // 1000}:R>"


def moment(stamp: int) -> str:
    """A date and time in the reader's own time zone, with the countdown."""
    return f"<t:{stamp // 1000}:f> ({countdown(stamp)})"


def length(text: str) -> int:
    """Counts text in the longer of the ways that Discord may: an emoji is two UTF-16 units."""
    return len(text.encode("utf-16-le", "replace")) // 2


def split(text: str, limit: int) -> list[str]:
    """Cuts text into messages, at line ends where it can and else at spaces. Nothing is left out."""
    parts: list[str] = []
    while length(text) > limit:
        end = limit
        while (excess := length(text[:end]) - limit) > 0:
            end -= (excess + 1) // 2
        cut = next(
            (at for gap in ("\n", " ") if (at := text.rfind(gap, 0, end + 1)) > 0), end - (text[end - 1] == "\\")
        )
        parts.append(text[:cut])
        text = text[cut:].removeprefix("\n").removeprefix(" ")
    return [part for part in (*parts, text) if part.strip()]


def close_lists(text: str) -> str:
    """Puts a blank line after each list, or Markdown would read the next line as more of its last item."""
    return re.sub(r"(?m)^((?:- |\d+\. ).*(?:\n  .*)*\n)(?![\n #]|- |\d+\. )", "\\1\n", text)


def fenced(text: str) -> str:
    return f"{FENCE}\n{text.replace('`', chr(39))}\n{FENCE}"


def unfenced(message: str) -> str:
    """The text of a message's last code block."""
    blocks = message.split(FENCE)
    return blocks[-2].strip() if len(blocks) > 2 else ""
