"""The pages and forms on which a host prepares a game. `edits.py` has what they change."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass

from discord.utils import remove_markdown

from bot.kit import Blank, Button, Choice, Form, Menu, Post, escape, plural
from bot.kit.post import Row, Style
from cogs.custom import reports
from cogs.custom.board import figure
from cogs.custom.console import EDIT, OPEN_CONSOLE, THIS_MATCH, line
from engines.core.options import format_duration
from engines.custom.plan import GARNETS, LONGEST_RULES, LONGEST_TEXT, Length, Plan, Prepared, SideAction, Words

HOME, FIGURES = "home", "figures"
KINDS = {
    "number": "A number in a range",
    "choice": "A choice",
    "player": "A player",
    "rival": "Another player",
    "text": "Text",
    "file": "A file",
}
TEAMS = {
    "secret": "Teams are known to their members, and have rooms",
    "open": "Teams are known to everyone, and have rooms",
    "blind": "Each player knows only their own team, and teams have no rooms",
}
_COMMON = {
    "who": {"players": "The players take part", "guests": "Only guests take part", "everyone": "Guests take part too"},
    "follows": {False: "The next round waits for the host", True: "The next round follows by itself"},
}
SETTINGS: dict[str, dict[str, dict[object, str]]] = {
    "round": {
        "locked": {False: "An answer can be changed", True: "The first answer is final"},
        "showing": {
            "host": "Answers go to the host",
            "all": "Answers are shown to all",
            "anonymous": "Answers are shown without names",
        },
        **_COMMON,  # type: ignore[dict-item]
    },
    "turns": {
        "approval": {False: "A move stands at once", True: "A move waits for the host's approval"},
        "running_out": {
            "skip": "Running out of time misses the turn",
            "default": "Running out of time plays the default",
            "lose": "Running out of time loses the match",
        },
        **_COMMON,  # type: ignore[dict-item]
    },
}
"""For each kind of round: its settings, and what each value means."""


def stamp_of(plan: Plan) -> str:
    """Goes in every control, so that one from an older page cannot change the wrong round."""
    return f"{zlib.crc32(plan.source.encode()):08x}"


def part_at(plan: Plan, place: str) -> Prepared | SideAction | None:
    """The round or side action that a place such as `r0` or `a2` names."""
    parts = {f"r{at}": each for at, each in enumerate(plan.rounds)}
    return parts.get(place) or {f"a{at}": each for at, each in enumerate(plan.actions)}.get(place)


def _length(seconds: Length) -> str:
    return format_duration(seconds) if isinstance(seconds, int) else seconds or ""


def _headings(plan: Plan) -> list[str]:
    """Names each kind of round by its numbers in play, as in "Rounds 2 to 4, sealed"."""
    headings, first = [], 1
    for each in plan.rounds:
        last = first + (each.times - 1 if each.kind == "round" else 0)
        numbers = f"Rounds {first} to {last}" if last > first else f"Round {first}"
        headings.append(f"{numbers}, {'sealed' if each.kind == 'round' else plural(each.times, 'turn') + ' each'}")
        first = last + 1
    return headings


def _gist(each: Prepared) -> str:
    return " ".join(remove_markdown(each.prompt).split())[:50]


def _round_blanks(each: Prepared | None, kind: str) -> list[Blank]:
    each = each or Prepared.model_construct(prompt="")
    prompt = Blank(label="Prompt", text=each.prompt, long=True, limit=LONGEST_TEXT, example="Bid for the **vase**.")
    if kind == "round":
        time = line("Length (empty: the usual)", "1 min, 24h, or none", _length(each.seconds))
        return [prompt, time, line("How many such rounds in a row", "3", str(each.times))]
    return [
        prompt,
        line("Time for a turn", "1 min", _length(each.seconds)),
        line("Turns each", "20", str(each.times)),
        line("Each player's reserve, for the whole match", "5 min", _length(each.reserve)),
    ]


def _field_blanks(kind: str) -> list[Blank]:
    """A name, what it takes, how many, and so on. `edits` reads them by the same table."""
    blanks = {
        "name": line("Its name", "bid", limit=30, required=True),
        "range": line("From and to", "1 to 10", required=True),
        "labels": Blank(label="The choices, with commas or on lines", example="attic, cellar, garden", long=True),
        "longest": line("The most characters (empty: 200)", "200"),
        "count": line("How many (empty: 1)", "3, or 0 to 2"),
        "repeats": line("May one be given twice? (empty: no)", "yes"),
        "default": line("Default for the absent (empty: none)", "0"),
    }
    return [blanks[name] for name in blanks_of(kind)]


def blanks_of(kind: str) -> tuple[str, ...]:
    if kind in ("text", "file"):
        return ("name", "longest", "count", "default") if kind == "text" else ("name", "count")
    takes = {"number": ("range",), "choice": ("labels",)}.get(kind, ())
    return ("name", *takes, "count", "repeats", "default")


@dataclass(frozen=True)
class Editor:
    """`key` is the id of a saved game, or `THIS_MATCH`. A control's argument ends with a place and a deed."""

    plan: Plan
    key: str

    @property
    def _lead(self) -> str:
        return f"{self.key} {stamp_of(self.plan)}"

    def _button(self, label: str, place: str, deed: str = "show", style: Style = "secondary") -> Button:
        return Button.command(label, EDIT, f"{self._lead} {place} {deed}", style)

    def _menu(self, placeholder: str, choices: Iterable[tuple[str, str]]) -> list[Row]:
        listed = tuple(Choice(label=label[:100], value=value) for label, value in choices)
        menu = Menu(placeholder=placeholder, verb=EDIT, arg=self._lead, choices=listed, timeless=True)
        return [menu] if listed else []

    def page(self, place: str) -> Post:
        if part := part_at(self.plan, place):
            return self._part(place, part)
        return self._figures() if place == FIGURES else self._home()

    def _home(self) -> Post:
        plan, saved = self.plan, self.key != THIS_MATCH
        adding = {"Add a sealed round": "?round", "Add turns": "?turns", "Add a side action": "?action"}
        whole = [self._button("Rules", HOME, "?rules"), self._button("Download", HOME, "download")] * saved
        rounds = [(f"{head}: {_gist(plan.rounds[at])}", f"r{at} show") for at, head in enumerate(_headings(plan))]
        rows: list[Row] = [
            [self._button(label, HOME, deed, "primary") for label, deed in adding.items()],
            [self._button("Figures and teams", FIGURES), *whole],
            *self._menu("Change a round", rounds),
            *self._menu("Change a side action", ((each.name, f"a{at} show") for at, each in enumerate(plan.actions))),
        ]
        if saved:
            rows.append([Button.command("Host it here", "host", self.key, "success" if rounds else "secondary")])
        else:
            rows.append([OPEN_CONSOLE])
        hint = "Every change is saved, and a season can schedule this game by its name."
        rules = f"Rules: {plural(len(plan.rules), 'character')} and {plural(len(plan.files), 'picture')}."
        return Post(f"## {plan.title}", rows=rows).with_lines(
            plan.summary,
            (rules if plan.rules or plan.files else "No rules are written yet.") * saved,
            *(escape(label) for label, _ in rounds),
            "No round is prepared yet. In a sealed round, everyone answers at once and in secret." * (not rounds),
            f"Side actions: {', '.join(each.name for each in plan.actions)}." * bool(plan.actions),
            f"-# {hint if saved else 'Changes are for this match alone.'}",
        )

    def _figures(self) -> Post:
        plan = self.plan
        names = [*(each.name for each in plan.figures), GARNETS]
        wins = {
            (name, lowest): (f"The {'lowest' if lowest else 'highest'} {name} wins", f"{FIGURES} wins:{at}:{lowest:d}")
            for at, name in enumerate(names)
            for lowest in (False, True)
        }
        rows: list[Row] = [
            [
                self._button("Add a public figure", FIGURES, "?public", "primary"),
                self._button("Add a private figure", FIGURES, "?private", "primary"),
                self._button("Back", HOME),
            ],
            *self._menu("Who wins", wins.values()),
            *self._menu("Who knows the teams", ((words, f"{FIGURES} teams:{how}") for how, words in TEAMS.items())),
        ]
        if len(plan.figures) > 1:
            rows += self._menu(
                "Remove a figure", ((f"Remove {n}", f"{FIGURES} drop:{at}") for at, n in enumerate(names[:-1]))
            )
        return Post("## Figures and teams", rows=rows).with_lines(
            *(
                f"- **{each.name}**: {'private' if each.private else 'public'}, from {figure(each.start)}"
                for each in plan.figures
            ),
            f"{wins[plan.decides or names[0], plan.lowest_wins][0]}. {TEAMS[plan.teams]}.",
        )

    def _part(self, place: str, part: Prepared | SideAction) -> Post:
        kinds = ((words, f"{place} ?{kind}") for kind, words in KINDS.items() if kind != "file" or place[0] == "r")
        rows = [
            *self._menu("Add a field", kinds),
            *self._menu(
                "Remove a field", ((f"Remove {f.name}", f"{place} drop:{at}") for at, f in enumerate(part.fields))
            ),
        ]
        fields = [*map(reports.field_line, part.fields)]
        buttons = [self._button("Remove it", place, "remove"), self._button("Back", HOME)]
        if isinstance(part, SideAction):
            head = f"## Side action `{part.name}`\nEach seat may take it {plural(part.uses, 'time')}, in secret."
            return Post(head, rows=[*rows, buttons]).with_lines(*fields)
        meanings = SETTINGS[part.kind]
        others = [
            (words, f"{place} set:{name}:{at}")
            for name, values in meanings.items()
            for at, (value, words) in enumerate(values.items())
            if value != getattr(part, name)
        ]
        rows += self._menu(
            "Change a setting", [*others, *[("Remove its pictures", f"{place} bare")] * bool(part.files)]
        )
        first = [self._button("Prompt and time", place, f"?{part.kind}"), self._button("Move up", place, "up")]
        times = {"Time": _length(part.seconds) or "the usual", "Reserve": _length(part.reserve)}
        head = f"## {_headings(self.plan)[int(place[1:])]}"
        post = reports.from_host(head, Words(text=part.prompt, files=part.files))
        return Post(post.text, rows=[*rows, [*first[: 1 + (place != "r0")], *buttons]]).with_lines(
            *(fields or ["It takes any text and files. **Add a field** for buttons and checked answers."]),
            " ".join(f"{noun}: {length}." for noun, length in times.items() if length),
            " ".join(f"{values[getattr(part, name)]}." for name, values in meanings.items()),
        )

    def form(self, place: str, deed: str) -> Form:
        plan, part, half = self.plan, part_at(self.plan, place), LONGEST_RULES // 2
        files = "Pictures (new ones replace the old)" * (deed in ("rules", "round", "turns"))
        if deed == "rules":
            title, blanks = (
                "Rules",
                [
                    line("In one line", "The highest bid that nobody matched wins.", plan.summary, 200),
                    line("Designed by", "Your name", plan.designers, 100),
                    Blank(label="Rules", text=plan.rules[:half], long=True, required=False, limit=half),
                    Blank(label="Rules, continued", text=plan.rules[half:], long=True, required=False, limit=half),
                ],
            )
        elif deed in ("round", "turns"):
            title = "Sealed round" if deed == "round" else "Turns"
            blanks = _round_blanks(part if isinstance(part, Prepared) else None, deed)
        elif deed == "action":
            name = line("Its name, in one word", "spy", limit=30, required=True)
            title, blanks = "Side action", [name, line("How often each seat may take it (empty: 1)", "1")]
        elif deed in ("public", "private"):
            name = line("Its name", "Coins", limit=30, required=True)
            title, blanks = f"A {deed} figure", [name, line("What each player starts with (empty: 0)", "30")]
        else:
            title, blanks = KINDS[deed], _field_blanks(deed)
        arg = f"{self._lead} {place} {deed}"
        return Form(title=title, verb=EDIT, arg=arg, blanks=tuple(blanks), files=files, timeless=True)
