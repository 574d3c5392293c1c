"""Numbers and lists in a sentence."""

from collections.abc import Iterable

KINDS = {"main": "Main Match", "death": "Death Match", "final": "Final Match"}
NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def ordinal(number: int) -> str:
    ending = "th" if 10 <= number % 100 <= 20 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def listing(items: Iterable[object], last: str = "and") -> str:
    *most, final = [*map(str, items)] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final
