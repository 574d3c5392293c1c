"""What the players of a custom match see and press."""

from dataclasses import replace

from bot.kit import Blank, Button, Form, Panel, Post, Scene, Table, phrases, plural, screen
from bot.kit.buzzer import buzz_button, is_buzz
from cogs.custom import reports
from cogs.custom.board import ScoreTable
from cogs.custom.console import OPEN_CONSOLE
from engines.core import Deadline, Event, Illegal, Refusal
from engines.core.options import format_duration
from engines.custom.game import GAME
from engines.custom.model import LONGEST_TEXT, CallView, View, Words
from engines.custom.notation import LITERAL

HOW = "Tap below, or send Dealer your answer in a DM. It can have files, up to 8 MB."
WHO_SEES = {
    "host": "Submissions are sealed and go to the host, who may reveal them. The final export has them all.",
    "all": "Submissions are sealed, and shown to all when the round closes.",
    "anonymous": "Submissions are shown without names when the round closes. The host and the export have the names.",
}


def _controls(view: View, call: CallView) -> list[Button]:
    return [buzz_button(view.race) if call.kind == "buzzer" else Button.screen("Submit", "submit", style="primary")]


def _asking(scene: Scene[View], call: CallView) -> Post:
    post = reports.quoted(f"## Round {call.number}", call.words)
    if call.kind == "buzzer":
        return replace(post, how=phrases.how_to("buzz", here=scene.typed_moves))
    post = replace(post, how=HOW)
    if call.mover is None:
        return post.with_lines(WHO_SEES[call.showing])
    reserve = f", with {format_duration(call.reserve)} in reserve" if call.reserve else ""
    return post.with_lines(f"It is **{scene.table.name(call.mover)}**'s turn{reserve}. Everyone sees it at once.")


class CustomPanel(Panel[View]):
    game = GAME
    picture_type = ScoreTable

    def announce(self, event: Event, table: Table) -> Post | None:
        return reports.announce(event, table)

    def prompt(self, scene: Scene[View], deadline: Deadline) -> Post:
        view = scene.view
        if view.call is None:
            first = "The host runs this game, and will say how it is played. Each round is announced here."
            return Post("The host has the floor." if view.rounds else first, rows=[[OPEN_CONSOLE]])
        return replace(_asking(scene, view.call), rows=[[*_controls(view, view.call), OPEN_CONSOLE]])

    def private_prompt(self, scene: Scene[View], deadline: Deadline) -> Post | None:
        call = scene.view.call
        if call is None or deadline.short or call.kind == "buzzer":
            return None
        return replace(_asking(scene, call), rows=[_controls(scene.view, call)])

    def status(self, scene: Scene[View]) -> Post:
        view, table = scene.view, scene.table
        if view.outcome:
            return reports.result(view.outcome, view.scores, table)
        parts = [_asking(scene, view.call) if view.call else Post("## Custom Match\nThe host has the floor.")]
        if view.mine:
            parts.append(reports.quoted("**Your submission:**", view.mine))
        if view.last_told and (told := reports.announce(view.last_told, table)):
            parts.append(told)
        for number, entries in view.submissions.items():
            count = plural(len(entries), "sealed submission")
            parts.append(Post(f"Round {number} has {count}: `/custom read round:{number}`."))
        return Post(
            "\n".join(part.text for part in parts),
            [reports.score_table(view.scores, view.resigned, table, {})] if any(view.scores) else [],
            [_controls(view, view.call)] if view.call and view.may_act else [],
            how=parts[0].how if view.may_act else "",
        )

    def refused(self, scene: Scene[View], refusal: Refusal, text: str) -> Post:
        return Post(f"{refusal}{' Your earlier submission still counts.' if scene.view.mine else ''}")

    def overhears(self, scene: Scene[View], text: str) -> bool:
        return scene.view.call is not None and scene.view.call.kind == "buzzer" and is_buzz(text)

    @screen()
    def submit(self, scene: Scene[View], text: str) -> Form:
        view = scene.view
        if view.call is None or view.call.kind == "buzzer" or not view.may_act:
            raise Illegal("Nothing is asked of you just now. `/me` shows where things stand.")
        mine = view.mine or Words(text="")
        answer = Blank(label="Your answer", text=mine.text, long=True, required=False, limit=LONGEST_TEXT)
        files = "Files (add earlier ones again to keep them)" if mine.files else "Files, if any (up to 8 MB in all)"
        return Form(title=f"Round {view.call.number}", arg=LITERAL, blanks=(answer,), files=files)


PANEL = CustomPanel()
