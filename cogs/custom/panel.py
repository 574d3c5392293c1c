"""What the players of a custom match see and press."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from bot.kit import Blank, Button, Form, Panel, Post, Scene, Table, drafts, escape, listing, phrases, plural, screen
from bot.kit.buzzer import buzz_button, is_buzz
from bot.kit.drafts import DRAFT
from bot.kit.post import Row
from cogs.custom import reports
from cogs.custom.board import ScoreTable, figure
from cogs.custom.console import OPEN_CONSOLE, VERDICTS, open_prepared
from engines.core import Deadline, Event, Illegal, Refusal
from engines.core.options import format_duration
from engines.core.parts.fields import Way
from engines.custom.game import GAME, Saved, adapt
from engines.custom.notation import LITERAL
from engines.custom.plan import LONGEST_TEXT, Words
from engines.custom.state import CallView, View

HOW = "Tap below, or send Dealer your answer in a DM. It can have files, up to 8 MB."
WHO_SEES = {
    "host": "Submissions are sealed and go to the host, who may reveal them. The final export has them all.",
    "all": "Submissions are sealed, and shown to all when the round closes.",
    "anonymous": "Submissions are shown without names when the round closes. The host and the export have the names.",
}
RUNNING_OUT = {"skip": "", "default": " Running out of time plays the default.", "lose": " Running out of time loses."}
SUBMIT = Button.screen("Submit", "submit", style="primary")
YOUR_MOVE = Button.screen("Make your move", DRAFT, style="primary")
SIDE_ACTIONS = Button.screen("Side actions", DRAFT)
HOW_TO_MOVE = """### How to move
Use each round's buttons, or type your move in a DM to Dealer or with `/submit`. `/me` shows where you stand."""


def _takes_files(call: CallView) -> bool:
    return not call.fields or any(field.kind == "file" for field in call.fields)


def _controls(scene: Scene[View], *more: Button) -> list[Row]:
    """The controls of whatever is open, in four rows at most."""
    view, call = scene.view, scene.view.call
    last = [*[SIDE_ACTIONS] * bool(view.actions), *more]
    if call is None or call.pending or (view.seat is not None and not view.may_act):
        return [last] if last else []
    if call.kind == "buzzer" or _takes_files(call):
        return [[buzz_button(view.race) if call.kind == "buzzer" else SUBMIT, *last]]
    rows = drafts.controls(call.ways, scene.table)
    if len(rows) > 3 or (view.seat is None and any(field.kind == "rival" for field in call.fields)):
        return [[YOUR_MOVE, *last]]
    return [*rows, last] if last else rows


def _asking(scene: Scene[View], call: CallView) -> Post:
    table = scene.table
    post = reports.from_host(f"## Round {call.number}", call.words)
    if call.kind == "buzzer":
        return replace(post, how=phrases.how_to("buzz", here=scene.typed_moves))
    if call.pending and call.mover is not None:
        return Post(f"⏸ The clocks wait while the host checks **{table.name(call.mover)}**'s move.")
    how = HOW if _takes_files(call) else phrases.how_to(*drafts.examples(call.ways, table), secret=call.mover is None)
    post = replace(post, how=how).with_lines(*map(reports.field_line, call.fields))
    if call.mover is None:
        return post.with_lines(WHO_SEES[call.showing] + " Your first answer is final." * call.locked)
    reserve = f", with {format_duration(call.reserve)} in reserve" if call.reserve else ""
    turn = f"It is **{table.name(call.mover)}**'s turn{reserve}. Everyone sees it at once."
    return post.with_lines(turn + RUNNING_OUT[call.running_out])


def _standing(view: View, table: Table) -> list[str]:
    """The private figures, teams and rooms that the reader may know."""
    lines = []
    for each in (each for each in view.figures if each.private and each.values):
        values = (f"{table.name(seat)} {figure(value)}" for seat, value in each.values.items())
        lines.append(f"🔒 **{escape(each.name)}:** {', '.join(values)}")
    for noun, places in (("Team", view.teams), ("Room", view.rooms)):
        for name in sorted({*places.values()}):
            lines.append(f"**{noun} {escape(name)}:** {table.names(seat for seat in places if places[seat] == name)}")
    return lines


class CustomPanel(Panel[View]):
    game = GAME
    picture_type = ScoreTable

    def announce(self, event: Event, table: Table) -> Post | None:
        post = reports.announce(event, table)
        return post and self._titled(post)

    def _titled(self, post: Post) -> Post:
        return replace(post, pictures=[picture.but(game=self.game.info.title) for picture in post.pictures])

    def prompt(self, scene: Scene[View], deadline: Deadline) -> Post:
        view = scene.view
        if view.call is None:
            rules = "**Rules** says" if self.game.script else "will say"
            first = f"The host runs this game, and {rules} how it is played. Each round is announced here."
            if view.rounds:
                return Post("The host has the floor.", rows=_controls(scene, OPEN_CONSOLE))
            return Post(first, rows=_controls(scene, *open_prepared(view, "Host: open"), OPEN_CONSOLE))
        rows = [VERDICTS] if view.call.pending else []
        return replace(_asking(scene, view.call), rows=[*rows, *_controls(scene, OPEN_CONSOLE)])

    def private_prompt(self, scene: Scene[View], deadline: Deadline) -> Post | None:
        call = scene.view.call
        if call is None or deadline.short or call.kind == "buzzer":
            return None
        return replace(_asking(scene, call), rows=_controls(scene))

    def status(self, scene: Scene[View]) -> Post:
        return self._titled(self._status(scene))

    def _status(self, scene: Scene[View]) -> Post:
        view, table = scene.view, scene.table
        if view.outcome:
            return reports.result(view.outcome, view.scores, table)
        waiting = Post(f"## {self.game.info.title}\nThe host has the floor.")
        parts = [_asking(scene, view.call) if view.call else waiting]
        if view.mine:
            parts.append(reports.quoted("**Your submission:**", view.mine, table))
        if view.last_told and (told := reports.announce(view.last_told, table)):
            parts.append(told)
        for number, entries in view.submissions.items():
            count = plural(len(entries), "sealed submission")
            parts.append(Post(f"Round {number} has {count}: `/custom read round:{number}`."))
        pictures = [
            reports.score_table(each.name, [*each.values.values()], view.resigned, table, {}, lowest=each.lowest_wins)
            for each in view.figures
            if not each.private and any(each.values.values())
        ]
        return Post(
            "\n".join([*(part.text for part in parts), *_standing(view, table)]),
            pictures,
            [] if view.seat is None else _controls(scene, *_second_thoughts(view)),
            how=parts[0].how if view.may_act else "",
            files=parts[0].files,
        )

    def refused(self, scene: Scene[View], refusal: Refusal, text: str) -> Post:
        view = scene.view
        checked = view.actions or (view.call and view.call.ways)
        words = drafts.refusal_in_words(refusal, scene.table) if checked else str(refusal)
        rows = [[YOUR_MOVE]] if view.may_act and view.call and not _takes_files(view.call) else []
        return Post(f"{words}{' Your earlier submission still counts.' if view.mine else ''}", rows=rows)

    def overhears(self, scene: Scene[View], text: str) -> bool:
        return scene.view.call is not None and scene.view.call.kind == "buzzer" and is_buzz(text)

    def doubts(self, scene: Scene[View], text: str, *, among_talk: bool) -> bool:
        """A loose reading must not replace a checked move, nor make one that cannot be changed."""
        view, call = scene.view, scene.view.call
        ways = call.ways if call and view.may_act else ()
        if (move := drafts.read_loosely(text, ways, view.actions, scene.table)) is None:
            return bool(call and call.locked and view.awaited and not ways and text)
        final = call is not None and (call.locked or call.kind == "turns")
        return among_talk or final or bool(move.pattern or view.mine)

    def open_ways(self, scene: Scene[View]) -> tuple[Way, ...]:
        view, call = scene.view, scene.view.call
        return (*(call.ways if call and view.may_act and not _takes_files(call) else ()), *view.actions)

    def translate(self, text: str, table: Table) -> str:
        return drafts.with_seat_names(text, table)

    @screen()
    def submit(self, scene: Scene[View], text: str) -> Form:
        view = scene.view
        if view.call is None or view.call.kind == "buzzer" or not view.may_act:
            raise Illegal("Nothing is asked of you just now. `/me` shows where things stand.")
        mine, ways = view.mine or Words(text=""), view.call.ways
        typed = drafts.in_plain(mine.text, scene.table) if ways else mine.text
        label = ways[0].usage if ways else "Your answer"
        answer = Blank(label=label, text=typed, long=True, required=False, limit=LONGEST_TEXT)
        files = "Files (add earlier ones again to keep them)" if mine.files else "Files, if any (up to 8 MB in all)"
        return Form(title=f"Round {view.call.number}", arg=LITERAL, blanks=(answer,), files=files)

    @screen()
    def draft(self, scene: Scene[View], text: str) -> Post:
        ways = self.open_ways(scene)
        return drafts.page(ways, scene.table, text) if ways else Post("Nothing is asked of you now.")

    @screen()
    def write(self, scene: Scene[View], text: str) -> Form:
        return drafts.form(self.open_ways(scene), scene.table, text)


def _second_thoughts(view: View) -> list[Button]:
    changeable = view.call is not None and not view.call.locked
    return [*[reports.WITHDRAW] * (changeable and bool(view.mine)), *[reports.RESTORE] * view.may_restore]


class SavedPanel(CustomPanel):
    def __init__(self, game: Saved) -> None:
        vars(self)["game"], plan = game, game.plan
        by = f", by {escape(plan.designers)}" if plan.designers else ""
        wins = f"The {'lowest' if plan.lowest_wins else 'highest'} {plan.decider.name if plan.decider else 'garnets'}"
        actions = listing(f"`{action.name}` ({plural(action.uses, 'use')})" for action in plan.actions)
        parts = [
            f"## {plan.title}\nA game that the host judges{by}.",
            plan.rules or plan.summary,
            f"-# {wins} wins, unless the host ranks otherwise." + f" Side actions: {actions}." * bool(actions),
            HOW_TO_MOVE,
        ]
        self.rules, self.rules_files = "\n".join(filter(None, parts)), plan.files

    def __reduce__(self) -> tuple[Any, ...]:
        assert self.game.script is not None
        return panel_for, (self.game.script.text,)


@lru_cache(maxsize=256)
def panel_for(source: str) -> SavedPanel:
    return SavedPanel(adapt(source))


PANEL = CustomPanel()
