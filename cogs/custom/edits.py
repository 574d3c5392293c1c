"""What the editor's forms and menus do to a plan."""

import re
from collections.abc import Sequence
from typing import TypeVar

from pydantic import ValidationError

from cogs.custom.editor import FIGURES, HOME, KINDS, SETTINGS, blanks_of, part_at
from engines.core import Attachment, Unreadable
from engines.core.errors import excerpt
from engines.core.names import fold, pick
from engines.core.text.typed import normalised, require_whole
from engines.custom.notation import LARGEST_NUMBER, read_amount, read_length, read_whole
from engines.custom.plan import (
    GARNETS,
    LONGEST_RULES,
    LONGEST_TEXT,
    MOST_TIMES,
    Figure,
    Plan,
    Prepared,
    SideAction,
    TypedField,
    explained,
    read_plan,
)

T = TypeVar("T")
Files = tuple[Attachment, ...]


def _spliced(items: tuple[T, ...], at: int, *new: T) -> tuple[T, ...]:
    return (*items[:at], *new, *items[at + 1 :])


def _span(text: str, least: int, most: int) -> tuple[int, int]:
    found = re.fullmatch(r"(?i)(?:from )?([-−]?[\d,]+)(?:\s*(?:-|–|to|\.\.|or)\s*([-−]?[\d,]+))?", normalised(text))
    if not found:
        raise Unreadable(f"{excerpt(text)} is not a range of whole numbers, such as `1 to 10`.")
    low, high = sorted(read_whole(end or found[1], "Each end", least, most) for end in found.groups())
    return low, high


def _field(kind: str, typed: Sequence[str]) -> TypedField:
    given = dict(zip(blanks_of(kind), typed, strict=True))
    least, most = _span(given["count"] or "1", 0, 4 if kind == "file" else 30)
    low, high = _span(given["range"], -LARGEST_NUMBER, LARGEST_NUMBER) if kind == "number" else (0, 0)
    if kind == "text":
        high = read_whole(given["longest"] or "200", "The length of a text", 1, LONGEST_TEXT)
    listed = given.get("labels", "")
    labels = [" ".join(label.split()) for label in re.split("\n" if "\n" in listed else "[,，、]", listed)]
    repeats = pick(given.get("repeats") or "no", {True: ["yes"], False: ["no"]}, "answer")
    parts = {"labels": tuple(filter(None, labels)), "low": low, "high": high, "least": least, "most": most}
    named = {"kind": kind, "name": given["name"], "repeats": repeats, "default": given.get("default", "")}
    return TypedField.model_validate(named | parts)


def _round(each: Prepared, typed: Sequence[str], files: Files) -> Prepared:
    prompt, time, times, reserve = [*typed, ""][:4]
    count = read_whole(times or "1", "The number of rounds or turns", 1, MOST_TIMES)
    seconds, spare = read_length(time), read_length(reserve)
    return each.but(prompt=prompt, seconds=seconds, times=count, reserve=spare, files=files or each.files)


def _rules(plan: Plan, typed: Sequence[str], files: Files) -> Plan:
    summary, designers, first, more = typed
    # A form opens with long rules cut in the middle of a line, and Discord trims each half.
    seam = re.search(r"\s*\Z", plan.rules[: LONGEST_RULES // 2]), re.match(r"\s*", plan.rules[LONGEST_RULES // 2 :])
    gap = "".join(found[0] for found in seam if found) if plan.rules[LONGEST_RULES // 2 :] else "\n"
    rules = f"{first}{gap}{more}".strip()
    return plan.but(summary=summary, designers=designers, rules=rules, files=files or plan.files)


def _figures(plan: Plan, deed: str, words: Sequence[str], typed: Sequence[str]) -> Plan:
    names = [*(each.name for each in plan.figures), GARNETS]
    if deed == "wins":
        return plan.but(decides=names[int(words[0])], lowest_wins=words[1] == "1")
    if deed == "teams":
        return plan.but(teams=words[0])
    if deed == "drop":
        decides = "" if plan.decides == names[int(words[0])] else plan.decides
        return plan.but(figures=_spliced(plan.figures, int(words[0])), decides=decides)
    new = Figure(name=typed[0], private=deed == "private", start=read_amount(typed[1] or "0"))
    at = next((at for at, each in enumerate(plan.figures) if fold(each.name) == fold(new.name)), len(plan.figures))
    return plan.but(figures=_spliced(plan.figures, at, new.but(name=names[at]) if at < len(plan.figures) else new))


def _change(plan: Plan, place: str, deed: str, typed: Sequence[str], files: Files) -> tuple[Plan, str]:
    deed, *words = deed.split(":")
    if place == FIGURES:
        return _figures(plan, deed, words, typed), place
    if (part := part_at(plan, place)) is None:
        if deed == "rules":
            return _rules(plan, typed, files), HOME
        if deed == "action":
            action = SideAction(name=typed[0].lower(), uses=read_whole(typed[1] or "1", "That", 1, MOST_TIMES))
            return plan.but(actions=(*plan.actions, action)), f"a{len(plan.actions)}"
        added = _round(Prepared.model_validate({"kind": deed, "prompt": typed[0]}), typed, files)
        return plan.but(rounds=(*plan.rounds, added)), f"r{len(plan.rounds)}"
    at, among = int(place[1:]), "rounds" if isinstance(part, Prepared) else "actions"
    parts = getattr(plan, among)
    if deed == "remove":
        return plan.but(**{among: _spliced(parts, at)}), HOME
    if deed == "up":
        return plan.but(rounds=(*parts[: at - 1], part, parts[at - 1], *parts[at + 1 :])), HOME
    if deed in KINDS or deed == "drop":
        fields = (*part.fields, _field(deed, typed)) if deed in KINDS else _spliced(part.fields, int(words[0]))
        part = part.but(fields=fields)
    elif isinstance(part, Prepared) and deed == "set":
        part = part.but(**{words[0]: [*SETTINGS[part.kind][words[0]]][int(words[1])]})
    elif isinstance(part, Prepared):
        part = part.but(files=()) if deed == "bare" else _round(part, typed, files)
    return plan.but(**{among: _spliced(parts, at, part)}), place


def change(plan: Plan, place: str, deed: str, typed: Sequence[str], files: Files) -> tuple[Plan, str]:
    """The plan after a deed, and the page to show."""
    require_whole("".join(typed))
    try:
        plan, place = _change(plan, place, deed, [text.strip() for text in typed], files)
    except ValidationError as error:
        raise explained(error) from None
    return read_plan(plan.source), place
