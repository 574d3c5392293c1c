"""Prompts, private views and screens."""

import re
from dataclasses import replace
from textwrap import shorten
from typing import cast

from bot.kit import (
    QUOTED,
    Blank,
    Button,
    Choice,
    Form,
    Menu,
    Move,
    Panel,
    Post,
    Scene,
    Table,
    buttons,
    escape,
    phrases,
    plural,
    screen,
)
from bot.kit.items import holdings, item_button, item_choices, item_step
from cogs.truth_detector import builder, reports
from cogs.truth_detector.board import Lock, LocksPicture
from engines.core import Deadline, Event, Illegal, Refusal, Unreadable, Watcher
from engines.core.parts.items import ItemMove, parse_item_move
from engines.truth_detector.game import GAME
from engines.truth_detector.grammar import LONGEST_QUESTION, Offering, parse_question
from engines.truth_detector.model import (
    DOUBLE_TURN,
    EXEMPTION,
    ITEMS,
    SEATS,
    STARTING_PLAYER,
    Exchange,
    Happening,
    View,
)
from engines.truth_detector.notation import LONGEST_WORDS

PAGE = 8
"""The entries on a page of the log."""
SET_PASSWORD = Button.screen("Set password", "digits", "password", "primary")
LOG = Button.screen("My log", "log", timeless=True)
_FORMS = {
    "password": ("Your password", Blank(label="Four digits", example="0427", limit=20)),
    "guess": ("Guess the password", Blank(label="Four digits", example="0427", limit=20)),
    "ask": ("Ask a question", Blank(label="Question", example="is the sum greater than 20?", limit=LONGEST_QUESTION)),
    "free": ("A free question", Blank(label="Question", example="Is it a year?", limit=LONGEST_WORDS)),
    "answer": ("Your answer", Blank(label="It must be a lie", limit=LONGEST_WORDS)),
}


def _require_turn(view: View) -> None:
    if view.stage != "turn" or view.seat != view.mover:
        raise Illegal("It is not your turn to ask or guess.")


def _to_answer(view: View) -> Exchange:
    if view.stage != "answer" or view.exchange is None or view.seat == view.mover:
        raise Illegal("You have no question to answer.")
    return view.exchange


class TruthPanel(Panel[View]):
    game = GAME
    picture_type = LocksPicture

    def announce(self, event: Event, table: Table) -> Post | None:
        return reports.report(cast(Happening, event), table)

    def prompt(self, scene: Scene[View], deadline: Deadline) -> Post:
        return self._call(scene)

    def _call(self, scene: Scene[View]) -> Post:
        view, table = scene.view, scene.table
        if view.exchange:
            return self._question(scene, view.exchange)
        if view.stage == "turn":
            return self._turn(scene)
        if view.stage == "passwords":
            text = (
                "## Passwords\nEach of you hides four digits, from 0000 to 9999. You then take turns to ask about the "
                "other's, and **every answer must be a lie**. The first to guess the other's password wins."
            )
            post = Post(text, rows=[[SET_PASSWORD]], how=phrases.how_to("0427", secret=True))
            return post.with_lines(*holdings(view.items.held, table))
        offer = f"## Who starts?\n**{STARTING_PLAYER}** gives you the first turn. Otherwise priority decides."
        return item_step(view.items, table, scene.viewer, offer)

    def _turn(self, scene: Scene[View]) -> Post:
        view, table = scene.view, scene.table
        row = [Button.screen("Ask", "build", style="primary"), Button.screen("Guess", "digits", "guess", "primary")]
        if DOUBLE_TURN in view.items.held[view.mover]:
            row.append(item_button(ItemMove(item=DOUBLE_TURN)).but(style="secondary"))
        how = phrases.how_to("ask how many 7s?", "guess 0427", here=scene.typed_moves)
        post = Post(f"## Turn {view.turn}: {table.name(view.mover)}", rows=[[*row, LOG]], how=how)
        return post.with_lines(
            f"Ask about {table.name(1 - view.mover)}'s password, or guess it.",
            f"{DOUBLE_TURN}: {plural(view.extra_turns, 'more turn')} will follow." if view.extra_turns else "",
        )

    def _question(self, scene: Scene[View], exchange: Exchange) -> Post:
        view, table = scene.view, scene.table
        name = table.name(1 - exchange.asker)
        if view.stage == "ruling":
            return Post(f"{reports.said(exchange, table)} The host will rule on it, from a DM or `/host view`.")
        if view.stage == "exemption":
            row = [
                Button.move("Use my Exemption", f"use {EXEMPTION}", "primary"),
                Button.move("Take the penalty", f"keep {EXEMPTION}"),
            ]
            how = phrases.how_to("use exemption", "keep exemption")
            return Post(f"{name} may skip the penalty with **{EXEMPTION}**. Silence takes it.", rows=[row], how=how)
        example = {"number": "3", "yes or no": "yes", "free": "not at all"}[exchange.question.form]
        return Post(
            f"{name}, answer with a **lie** that could be true of some password.",
            rows=[[Button.screen("Answer", "reply", style="primary")]],
            how=phrases.how_to(f"answer {example}", here=scene.typed_moves),
        )

    def status(self, scene: Scene[View]) -> Post:
        view, table, seat = scene.view, scene.table, scene.view.seat
        if view.outcome:
            post = reports.result(view.outcome, view.passwords, view.absent, table)
            return post if seat is None else post.with_buttons(LOG)
        call = self._call(scene)
        if view.turn and seat != (view.mover if view.stage == "turn" else 1 - view.mover):
            call = call.without_controls()
        if view.draft and seat is not None:
            draft = reports.drafted(view.draft)
            call = replace(call, rows=[*draft.rows, *call.rows]).with_lines(draft.text)
        if view.stage == "ruling" and view.exchange and scene.viewer is Watcher.HOST:
            call = reports.ruling_wanted(view.exchange, view.passwords[1 - view.mover], table)
        elif view.exchange:
            call = replace(call, text=f"❓ **{escape(view.exchange.question.text)}**\n{call.text}")
        if not view.turn:
            return call.with_lines(*self._secrets(scene))
        asked = [reports.logged(entry) for entry in view.log if seat in (None, entry.asker)][-3:]
        post = replace(call, pictures=[self._locks(scene)]).with_lines(
            *self._secrets(scene), *holdings(view.items.held, table), "**Latest in the log**" if asked else "", *asked
        )
        return post if any(LOG in row for row in post.rows) else post.with_buttons(LOG)

    def _secrets(self, scene: Scene[View]) -> list[str]:
        view, table = scene.view, scene.table
        whose = {seat: "Your" if seat == view.seat else f"{table.name(seat)}'s" for seat in SEATS}
        return [
            *(f"🔑 {whose[seat]} password is **{password}**." for seat, password in view.passwords.items()),
            *(
                f"📓 {whose[seat]} password has {plural(count, 'possibility', 'possibilities')} left."
                for seat, count in view.possible.items()
                if view.turn
            ),
        ]

    def _locks(self, scene: Scene[View]) -> LocksPicture:
        view = scene.view
        locks = (
            Lock(
                owner=scene.table.label(seat),
                password=view.passwords.get(seat),
                absent=view.absent[seat],
                possible=view.possible.get(seat),
            )
            for seat in SEATS
        )
        return LocksPicture(note=f"turn {view.turn}", locks=tuple(locks))

    def refused(self, scene: Scene[View], refusal: Refusal, text: str) -> Post:
        view, seat = scene.view, scene.view.seat
        if view.stage == "passwords" and seat is not None and seat in view.passwords:
            return Post(f"{refusal}\n{phrases.still_counts('password', view.passwords[seat])}")
        if view.stage == "answer" and seat != view.mover and isinstance(refusal, Unreadable):
            return Post(f"{refusal}\n{phrases.STILL_YOUR_TURN} The clock runs on.")
        if view.stage != "turn" or seat != view.mover:
            return Post(str(refusal))
        post = Post(f"{refusal}\n{phrases.STILL_YOUR_TURN}")
        if re.match(r"(guess|free|use|keep|confirm|answer|rule)\b|[\d\s]*$", text, re.IGNORECASE):
            return post
        row = [buttons.edit("edit"), Button.screen("Use the menus", "build")]
        if view.refereed:
            row.append(Button.screen("Make it a free question", "edit_free", QUOTED))
        post = replace(post, rows=[row], quote=re.sub(r"(?i)^ask\b[\s:]*", "", text.strip())[:LONGEST_QUESTION])
        if not isinstance(refusal, Offering) or not refusal.offers:
            return post
        offers = enumerate(refusal.offers, 1)
        choices = (Choice(label=shorten(f"{at}. {offer}", 100, placeholder="…"), value=str(at)) for at, offer in offers)
        return replace(post, rows=[Menu.screen("Ask one of these", "offered", choices, QUOTED), row])

    def overhears(self, scene: Scene[View], text: str) -> bool:
        """Table talk is full of questions and of yes and no, so a move in the channel needs its verb."""
        view = scene.view
        if view.seat != (view.mover if view.stage == "turn" else 1 - view.mover) or not view.turn:
            return False
        verbs = {"turn": r"ask\b.|guess\W*\d|confirm\W*$", "answer": r"answer\b."}.get(view.stage)
        try:
            return bool((verbs and re.match(verbs, text, re.IGNORECASE)) or parse_item_move(text, ITEMS))
        except Refusal:
            return False

    @screen()
    def items(self, scene: Scene[View], text: str) -> Post:
        return item_choices(scene.view.items)

    @screen()
    def build(self, scene: Scene[View], text: str) -> Post:
        _require_turn(scene.view)
        return builder.first_step(scene.view.refereed, in_place=bool(text))

    @screen()
    def offered(self, scene: Scene[View], text: str) -> Move:
        """`text` is a refused question, then the number of one that was offered in its place."""
        question, _, choice = text.rpartition(" ")
        try:
            parse_question(question)
        except Offering as refusal:
            question = {str(at): offer for at, offer in enumerate(refusal.offers, 1)}.get(choice, question)
        return Move(f"ask {question}")

    @screen()
    def about(self, scene: Scene[View], figure: str) -> Post:
        return builder.second_step(figure)

    @screen()
    def compare(self, scene: Scene[View], text: str) -> Post:
        step, _, typed = text.partition("=")
        figure, relation = step.split(maxsplit=1)
        return builder.third_step(figure, relation, typed)

    @screen()
    def digits(self, scene: Scene[View], text: str) -> Post:
        verb, pressed, typed = text.partition("=")
        if verb == "guess":
            _require_turn(scene.view)
        title = f"Your {verb}"
        rows = builder.keypad("digits", verb, typed, f"{verb} {typed}", length=4)
        rows[-1].append(buttons.type_it("write", verb))
        return Post(f"{title}: `{' '.join(typed.ljust(4, '_'))}`", rows=rows, in_place=bool(pressed))

    @screen()
    def reply(self, scene: Scene[View], text: str) -> Post:
        """The keypad takes any number, since offering only the possible ones would be a warning."""
        view, question = scene.view, _to_answer(scene.view).question
        post = Post(f"**{escape(question.text)}**", in_place=bool(text))
        post = post.with_lines(f"Your password is **{view.passwords[1 - view.mover]}**. Your answer must be a lie.")
        choices = [Button.move(word.capitalize(), f"answer {word}", "primary") for word in ("yes", "no")]
        write = buttons.type_it("write", "answer")
        if question.form != "number":
            return replace(post, rows=[[*choices, write] if question.form == "free" else choices])
        typed = text.removeprefix("=")
        rows = builder.keypad("reply", "", typed, f"answer {typed}")
        rows[-1] += [Button.screen("Minus", "reply", "=-").but(disabled=bool(typed)), write]
        return replace(post, rows=rows).with_lines(f"Your answer: `{typed or '_'}`")

    @screen()
    def write(self, scene: Scene[View], verb: str) -> Form:
        if verb == "draft" and (draft := scene.view.draft):
            return self._form("free" if draft.question.form == "free" else "ask", draft.question.text)
        return self._form(verb if verb in _FORMS else "ask")

    @screen()
    def edit(self, scene: Scene[View], text: str) -> Form:
        return self._form("ask", text)

    @screen()
    def edit_free(self, scene: Scene[View], text: str) -> Form:
        return self._form("free", text)

    @staticmethod
    def _form(verb: str, text: str = "") -> Form:
        title, blank = _FORMS[verb]
        return Form(title=title, blanks=(blank.but(text=text),), arg=verb)

    @screen(typed=True, seated=False)
    def log(self, scene: Scene[View], text: str) -> Post:
        """A page of one player's turns. `text` is that player's seat and how many pages back."""
        view, table = scene.view, scene.table
        found = re.fullmatch(r"([01]) ([0-9]{1,3})", text)
        asker, back = (int(found[1]), int(found[2])) if found else (view.seat or 0, 0)
        entries = [entry for entry in view.log if entry.asker == asker]
        end = max(0, len(entries) - back * PAGE)
        lines = [reports.logged(entry) for entry in entries[max(0, end - PAGE) : end]]
        row = [
            Button.screen("Older", "log", f"{asker} {back + 1}", timeless=True).but(disabled=end <= PAGE),
            Button.screen("Newer", "log", f"{asker} {max(0, back - 1)}", timeless=True).but(disabled=not back),
            Button.screen(f"{table.plain(1 - asker)}'s turns", "log", f"{1 - asker} 0", timeless=True),
        ]
        whose = "Your" if asker == view.seat else f"{table.name(asker)}'s"
        post = Post(f"## {whose} questions and guesses", rows=[row], in_place=bool(found))
        return post.with_lines(*(lines or ["None yet."]), *self._secrets(scene))


PANEL = TruthPanel()
