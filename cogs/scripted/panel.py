"""Words and buttons for any script. All that a script says shows as plain text, with the names put in."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from bot.kit import Button, Form, Move, Panel, Picture, Post, Scene, Table, buttons, drafts, escape, phrases, screen
from bot.kit.drafts import DRAFT, WRITE, in_plain, in_words
from bot.kit.post import RULE
from cogs.scripted.board import Drawn
from engines.core import Deadline, Event, Refusal, Watcher
from engines.core.parts.field_reader import read_move
from engines.core.parts.fields import Way, ahead
from engines.core.ranking import places
from engines.core.seating import describe
from engines.core.text.english import KINDS, listing, ordinal
from engines.scripted import model
from engines.scripted.boards import Board
from engines.scripted.game import GAMES, Scripted, adapt
from engines.scripted.model import View

YOUR_MOVE = Button.screen("Make your move", DRAFT, style="primary")
MORE = Button.screen("Other moves", DRAFT)
ANOTHER = Button.screen("Another move", DRAFT, timeless=True)
"""Follows an offer or an action, which leave the phase open while its prompt scrolls away."""
RULINGS = "-# ⚖ marks a ruling where the show was silent."
HOW = """### How to move
Use the buttons, or type the move in a DM to Dealer or with `/submit`. **My view** shows what is open to you.
### For hosts
`/match options` has its settings, and `/design download` its script."""


def _task(ways: Sequence[Way]) -> list[str]:
    """What is asked: in words if it has one part, and otherwise as the patterns that a move can have."""
    usages = [*dict.fromkeys(way.usage for way in ways)]
    if len(usages) == 1 and len(slots := ways[0].slots) == 1 and slots[0].kind != "word":
        sizes = sorted({(way.slots[0].least, way.slots[0].most) for way in ways})
        times = listing((str(most) if least == most else f"{least} to {most}" for least, most in sizes), "or")
        task = f"{'Write' if slots[0].kind == 'text' else 'Choose'} the {escape(slots[0].name)}"
        return [f"{task}." if times == "1" else f"{task}, {times} times."]
    return [f"Your moves: {listing((f'`{usage}`' for usage in usages[:4]), 'or')}."] if usages else []


class ScriptPanel(Panel[View]):
    picture_type = Drawn

    def __init__(self, game: Scripted) -> None:
        vars(self)["game"], info = game, game.info
        by = f", by {escape(info.designers)}" if info.designers else ""
        head = f"## {info.title}\nA {KINDS[info.kind]} for {listing(map(describe, info.roles))}{by}."
        # A script's lines are wrapped for an editor, and Discord would keep those breaks.
        rules = re.sub(r"(?m)^(#.*\n)|(?<=.)\n *(?![-#\n ]|\d+\. )", lambda found: found[1] or " ", game.header.rules)
        self.rules = "\n".join(filter(None, [head, RULINGS * ("⚖" in rules), rules, HOW]))

    def __reduce__(self) -> tuple[Any, ...]:
        assert self.game.script is not None
        return panel_for, (self.game.script.text,)

    def _drawn(self, board: Board | None, table: Table, title: str = "") -> list[Picture]:
        names = tuple(map(table.label, range(len(table.sitters))))
        game = self.game.info.title
        return [Drawn(game=game, title=title or game, board=board, names=names)] if board and board.parts else []

    def announce(self, event: Event, table: Table) -> Post | None:
        match event:
            case model.Said():
                row = [
                    Button.screen(
                        label, "respond", move, "success" if label == "Accept" else "secondary", timeless=True
                    )
                    for label, move in event.buttons
                ]
                text, pictures = in_words(event.text, table), self._drawn(event.board, table)
                return Post(text, pictures, [[*row, ANOTHER][:5]] if row else [], in_place=bool(row))
            case model.Mended():
                return Post(
                    f"🔧 A host has mended the script. Nothing so far changes.\n-# Script `{event.fingerprint}`"
                )
            case model.Began():
                return Post(f"-# Script `{event.fingerprint}`")
            case model.Taken(sealed=True):
                phase, words = in_words(event.phase, table), in_words(event.reading, table)
                return phrases.receipt(phase, words, "it closes", change=buttons.change(DRAFT))
            case model.Taken(phase="Done"):
                return Post(f"✅ Done: {in_words(event.reading, table)}", rows=[[ANOTHER]], in_place=True)
            case model.Taken():
                return Post(f"✅ {in_words(f'{event.phase}: {event.reading}', table)}", in_place=True)
            case model.Referred():
                return self._ruling(event.phase, event.ways, table)
            case model.Resigned():
                return phrases.resigned(table, event.seat)
            case model.Finished(outcome=outcome):
                pictures = self._drawn(event.board, table, "The end")
                post = phrases.verdict(table, outcome.winners, in_words(outcome.reason, table), pictures)
                ranked = (f"- {ordinal(places(outcome)[tied[0]])} {table.names(tied)}" for tied in outcome.ranking)
                prizes = listing(f"{table.name(prize.seat)} {prize.amount:+}" for prize in outcome.payouts)
                return post.with_lines(
                    *(ranked if len(table.sitters) > 2 and outcome.winners else ()),
                    prizes and f"Prizes, in garnets: {prizes}.",
                )
        return None

    def _ruling(self, phase: str, ways: Sequence[Way], table: Table) -> Post:
        usage = listing((f"`{way.usage}`" for way in ways[:8]), "or")
        row = [Button.screen("Give the ruling", "ruling", style="primary")]
        return Post(f"**{in_words(phase, table)}** waits for a host's ruling: {usage}.", rows=[row])

    def _call(self, scene: Scene[View], phase: str, ways: Sequence[Way], *, secret: bool = False) -> Post:
        table, how = scene.table, phrases.how_to(*drafts.examples(ways, scene.table), secret=secret)
        pictures = self._drawn(scene.view.board, table, phase)
        post = Post(f"## {in_words(phase, table)}", pictures, drafts.controls(ways, table), how=how * bool(ways))
        return post.with_lines(*_task(ways))

    def prompt(self, scene: Scene[View], deadline: Deadline) -> Post:
        ask = next(ask for ask in scene.view.asks if ask.name == deadline.phase)
        post = self._call(scene, ask.name, ask.ways, secret=ask.kind == "sealed")
        if ask.showing:
            return replace(post, pictures=self._drawn(ask.showing, scene.table, ask.name), fleeting=True)
        if deadline.seats and all(scene.table.sitters[seat].computer for seat in deadline.seats):
            post = Post(f"## {in_words(ask.name, scene.table)}", post.pictures)
        elif deadline.seats and not ask.ways:
            return replace(post, rows=[[YOUR_MOVE]], how="Tap below, or DM Dealer `me`, to see your moves in private.")
        return post.with_buttons(MORE) if scene.view.has_actions and len(post.rows) < 4 else post

    def private_prompt(self, scene: Scene[View], deadline: Deadline) -> Post | None:
        own = scene.view.own
        public = any(ask.ways for ask in scene.view.asks if ask.name == deadline.phase)
        if not (own.actions or (own.ways and not public)):
            return None
        return self._call(scene, deadline.phase, self.open_ways(scene), secret=deadline.kind == "sealed")

    def status(self, scene: Scene[View]) -> Post:
        view, table = scene.view, scene.table
        if view.outcome:
            return self.announce(model.Finished(outcome=view.outcome, board=view.board), table) or Post("")
        phase = view.own.ask or next((ask.name for ask in view.asks), self.game.info.title)
        if scene.viewer is Watcher.HOST:
            held = (f"- **{table.name(seat)}**: {in_words(words, table)}" for seat, words in view.held.items())
            post = self._ruling(phase, view.own.ways, table) if view.own.ways else Post("")
            head = phrases.hosts_view(in_words(phase, table))
            return replace(post, text=head, pictures=self._drawn(view.board, table, phase)).with_lines(post.text, *held)
        post = self._call(scene, phase, self.open_ways(scene))
        latest = (in_words(said.text, table) for said in view.latest[-3:])
        return post.with_lines(*latest, phrases.submitted(view.own.held and in_words(view.own.held, table)))

    def refused(self, scene: Scene[View], refusal: Refusal, text: str) -> Post:
        own = scene.view.own
        words = drafts.refusal_in_words(refusal, scene.table)
        stands = phrases.still_counts("answer", in_words(own.held, scene.table)) if own.held else ""
        rows = [[buttons.edit(WRITE), YOUR_MOVE]] if own.ways or own.actions else []
        return Post(words, rows=rows, quote=in_plain(text, scene.table) * bool(rows)).with_lines(stands)

    def overhears(self, scene: Scene[View], text: str) -> bool:
        view = scene.view
        ways = next((ask.ways for ask in view.asks if ask.name == view.own.ask and ask.kind != "sealed"), ())
        try:
            return all(slot.kind != "text" for way in ways for slot in way.slots) and bool(read_move(text, ways))
        except Refusal:
            return False

    def doubts(self, scene: Scene[View], text: str, *, among_talk: bool) -> bool:
        own = scene.view.own
        return among_talk and drafts.read_loosely(text, own.ways, own.actions, scene.table) is not None

    def open_ways(self, scene: Scene[View]) -> Sequence[Way]:
        return (*scene.view.own.ways, *scene.view.own.actions)

    def translate(self, text: str, table: Table) -> str:
        return drafts.with_seat_names(text, table)

    @screen()
    def draft(self, scene: Scene[View], text: str) -> Post:
        if not (ways := self.open_ways(scene)):
            return Post("Nothing is asked of you now.")
        page, view = drafts.page(ways, scene.table, text), scene.view
        return page if text else replace(page, pictures=self._drawn(view.board, scene.table, view.own.ask or ""))

    @screen()
    def respond(self, scene: Scene[View], text: str) -> Post | Move:
        """Answers an offer at once, or opens a draft if the answer has more parts."""
        return self.draft(scene, text) if ahead(scene.view.own.actions, text.split())[1] else Move(text)

    @screen()
    def write(self, scene: Scene[View], text: str) -> Form:
        return drafts.form(self.open_ways(scene), scene.table, text)

    @screen(seated=False)
    def ruling(self, scene: Scene[View], text: str) -> Form:
        return drafts.form((), scene.table, "", RULE).but(title="Your ruling")


@lru_cache(maxsize=256)
def panel_for(source: str) -> ScriptPanel:
    return ScriptPanel(adapt(source))


PANELS = [panel_for(game.source) for game in GAMES]
