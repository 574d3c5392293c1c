"""Prompts and private views."""

from typing import cast

from bot.kit import Button, Panel, Post, Scene, Table, buttons, chunks, phrases, plural, screen
from bot.kit.buzzer import buzz_button
from bot.kit.items import holdings, item_choices, item_step
from bot.kit.post import TAP
from cogs.same_number_hunt import reports
from cogs.same_number_hunt.board import ScorePicture, TilesPicture
from engines.core import Deadline, Event, Refusal, Unreadable
from engines.core.options import format_duration
from engines.core.parts.buzzer import Buzz
from engines.core.parts.items import ItemMove
from engines.same_number_hunt.game import GAME
from engines.same_number_hunt.model import (
    DOUBLE_CHANCE,
    PEEK,
    Answer,
    AttemptView,
    Happening,
    Peek,
    Ready,
    View,
)
from engines.same_number_hunt.notation import parse_move
from engines.same_number_hunt.tiles import LETTERS, ROOT, operators, value, well_formed


def _grid(view: View, attempt: AttemptView) -> list[list[Button]]:
    """Every button is a move of its own, which names the attempt and not the phase.

    So no tap needs the reply to the one before, and the grid still works once an item has restarted the clock.
    """

    def tap(label: str) -> Button:
        return Button(label=label, verb=TAP, arg=f"tap {attempt.number} {label}", timeless=True)

    held = view.items.held[attempt.seat]
    items = [Button.move(f"Use {item}", f"use {item}", timeless=True) for item in (DOUBLE_CHANCE, PEEK) if item in held]
    tiles = chunks((tap(letter).but(style="primary") for letter in LETTERS), 4)
    return [*tiles, [tap("Clear"), *items]]


def _working(backs: list[str]) -> str:
    if not well_formed(backs):
        return f"{' '.join(backs)} is not {', '.join(['number', *['operator, number'] * (len(backs) // 2)])}"
    written = f"√{backs[0]} + √{backs[2]}" if ROOT in backs else " ".join(backs)
    made = value(backs)
    return f"{written} is not a whole number" if made is None else f"{written} = {made}".replace("-", "−")


class HuntPanel(Panel[View]):
    game = GAME
    picture_type = TilesPicture | ScorePicture

    def announce(self, event: Event, table: Table) -> Post | None:
        return reports.report(cast(Happening, event), table)

    def prompt(self, scene: Scene[View], deadline: Deadline) -> Post:
        view = scene.view
        if not view.face_up:
            return self._call(scene)
        if view.reveal is None:
            text, title, note = "## Remember these", "Remember these", format_duration(view.rules.show_time)
        else:
            text = f"## {' '.join(view.face_up)}: {_working(list(view.face_up.values()))}"
            title, note = f"Target {view.target}", "right" if view.reveal.right else "wrong"
        return Post(text, [TilesPicture(title=title, note=note, face_up=view.face_up)], fleeting=True)

    def status(self, scene: Scene[View]) -> Post:
        """A private view cannot be deleted in time, so it never shows the tiles that are face up."""
        view, table = scene.view, scene.table
        if view.outcome:
            return reports.result(view.outcome, view.scores, table)
        post = Post("Tiles are face up in the channel. Look there now!") if view.face_up else self._call(scene)
        if view.stage in ("answer", "reveal"):
            post = post.with_lines(phrases.score(table, view.scores), *holdings(view.items.held, table))
        if view.attempt and view.seat != view.attempt.seat:
            post = post.without_controls()
        return post.with_lines(*(reports.peeked(letter, back) for letter, back in view.peeked.items()))

    def _call(self, scene: Scene[View]) -> Post:
        view, table = scene.view, scene.table
        if view.attempt:
            return self._answering(scene, view.attempt)
        if view.stage == "ready":
            return self._introduction(scene)
        score = f"{phrases.score(table, view.scores)} · first to {view.rules.points}"
        if view.stage == "buzz":
            time = format_duration(view.rules.answer_time)
            text = f"## Round {view.round}\n# Target: {view.target}\nBuzz, and you have {time} to give three letters."
            post = Post(text, rows=[[buzz_button(view.race)]], how=phrases.how_to("buzz", here=scene.typed_moves))
            return post.with_lines(score, *holdings(view.items.held, table))
        offer = f"## Round {view.round}\n**Priority** lets you answer the next target first, with no buzz.\n{score}"
        return item_step(view.items, table, scene.viewer, offer)

    def _introduction(self, scene: Scene[View]) -> Post:
        view, rules = scene.view, scene.view.rules
        root = view.variant == "season4"
        post = Post("## Ready?", rows=[[buttons.READY]], how=phrases.how_to("ready", here=scene.typed_moves))
        return post.with_lines(
            f"Sixteen tiles, A to P, hide the numbers 1 to 12 and {' '.join(operators(root=root))}. Once you are both "
            f"ready, they are shown here for **{format_duration(rules.show_time)}**.",
            "Each round then has a target. Buzz, and name three tiles that make it: number, operator, number. "
            f"The first to {plural(rules.points, 'point')} wins.",
            "The root tile makes √a + √b, and a right answer with it scores 2." if root else "",
            *holdings(view.items.held, scene.table),
            "✅ You are ready." if view.seat in view.ready else "",
        )

    def _answering(self, scene: Scene[View], attempt: AttemptView) -> Post:
        view = scene.view
        if attempt.peeking:
            task, example = "Choose the tile to peek at. Only you will see it.", "peek C"
        elif attempt.length == 5:
            task, example = "Give **five** letters: number, operator, number, operator, number.", "CPKAB"
        else:
            task, example = "Give three letters: number, operator, number.", "CPK"
        how = phrases.how_to(example, here=scene.typed_moves)
        post = Post(f"## {scene.table.name(attempt.seat)}: make {view.target}", rows=_grid(view, attempt), how=how)
        return post.with_lines(task, f"So far: **{' '.join(attempt.letters)}**" if attempt.letters else "")

    def refused(self, scene: Scene[View], refusal: Refusal, text: str) -> Post:
        attempt = scene.view.attempt
        mine = attempt is not None and attempt.seat == scene.view.seat and isinstance(refusal, Unreadable)
        return Post(f"{refusal}\n{phrases.STILL_YOUR_TURN}" if mine else str(refusal))

    def overhears(self, scene: Scene[View], text: str) -> bool:
        view = scene.view
        answering = view.attempt is not None and view.attempt.seat == view.seat
        try:
            move = parse_move(text)
        except Refusal:
            # A slip such as `CPC` or `CPQ` is worth a word, and ordinary talk is not.
            return answering and len(letters := text.replace(" ", "")) == 3 and letters.isalpha() and letters.isupper()
        match move:
            case Ready():
                return view.stage == "ready"
            case Buzz():
                return view.target is not None
            case Answer():
                return answering and len(move.letters) in (3, 5)
        return answering and isinstance(move, Peek | ItemMove)

    @screen()
    def items(self, scene: Scene[View], text: str) -> Post:
        return item_choices(scene.view.items)


PANEL = HuntPanel()
