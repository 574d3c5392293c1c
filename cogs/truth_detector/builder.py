"""Questions, passwords and numbers by buttons and menus. Each step carries the text so far, which ends as a move."""

from bot.kit import Button, Choice, Menu, Post, buttons, chunks
from engines.truth_detector.questions import FIGURES, PROPERTIES, RELATIONS

_LONGEST_NUMBER = 10
_LISTABLE = 9
"""The values of a figure that goes no higher than this are offered in a menu."""


def _figure_choices(but: str = "") -> list[Choice]:
    return [Choice(label=words.capitalize(), value=words) for name, (words, _) in FIGURES.items() if name != but]


def first_step(refereed: bool, *, in_place: bool) -> Post:
    about = (Choice(label=words.capitalize(), value=name) for name, (words, _) in FIGURES.items())
    digits = (Choice(label=f"Does it contain {digit}?", value=str(digit)) for digit in range(10))
    typed = [buttons.type_it("write")]
    if refereed:
        typed.append(Button.screen("Free question for the host", "write", "free"))
    rows = [
        Menu.screen("Yes or no, about…", "about", about),
        Menu.move("Does it contain a digit?", digits, "ask contains"),
        Menu.move("Ask for a number: what is…", _figure_choices(), "ask"),
    ]
    text = "**What do you want to ask?** Use one of the menus. You will see the question before it is asked."
    return Post(text, rows=[*rows, typed], in_place=in_place)


def second_step(figure: str) -> Post:
    words, highest = FIGURES[figure]
    relations = (Choice(label=f"{relation.capitalize()}…", value=relation) for relation in RELATIONS)
    menus = [Menu.screen("Compare it", "compare", relations, figure)]
    if highest <= _LISTABLE:
        values = (Choice(label=str(value), value=str(value)) for value in range(highest + 1))
        menus.append(Menu.move("One of these values", values, f"ask {words} is one of").but(most=highest))
    properties = [Button.move(name.capitalize(), f"ask {words} is {name}", "primary") for name in PROPERTIES]
    return Post(f"**Is {words}…**", rows=[properties, *menus, [buttons.back("build", "again")]], in_place=True)


def third_step(figure: str, relation: str, typed: str) -> Post:
    words = FIGURES[figure][0]
    move = f"ask {words} is {relation}"
    pad = keypad("compare", f"{figure} {relation}", typed, f"{move} {typed}")
    others = Menu.move("Or compare it with…", _figure_choices(but=figure), move)
    pad[-1].append(buttons.back("about", figure))
    return Post(f"**Is {words} {relation} {typed or '…'}?**", rows=[*pad, others], in_place=True)


def keypad(screen: str, step: str, typed: str, move: str, length: int | None = None) -> list[list[Button]]:
    """Each key reopens `screen` with `step`, `=` and the number so far. With `length`, the number must fill it."""
    room = len(typed) < (length or _LONGEST_NUMBER)
    digits = (Button.screen(digit, screen, f"{step}={typed}{digit}").but(disabled=not room) for digit in "1234567890")
    complete = len(typed) == length if length else typed not in ("", "-")
    take_back = buttons.take_back(screen, f"{step}={typed[:-1]}", enabled=bool(typed))
    return [*chunks(digits, 5), [buttons.confirm(move if complete else None), take_back]]
