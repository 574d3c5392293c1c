"""Prompts, private views and screens."""

from collections import Counter
from dataclasses import replace
from typing import cast

from bot.kit import (
    QUOTED,
    Blank,
    Button,
    Choice,
    Form,
    Menu,
    Panel,
    Post,
    Scene,
    Table,
    listing,
    phrases,
    screen,
)
from cogs.tactical_yutnori import reports
from cogs.tactical_yutnori.board import BoardPicture
from cogs.tactical_yutnori.reports import CONFER, throw_name
from engines.core import Deadline, Event, Refusal, Unreadable
from engines.tactical_yutnori.game import GAME
from engines.tactical_yutnori.model import BY_UPS, LONGEST_NOTE, Happening, Move, MovePiece, View
from engines.tactical_yutnori.notation import format_move, parse_play
from engines.tactical_yutnori.track import HOME

UP, DOWN = Button.move("Up", "up", "primary"), Button.move("Down", "down", "primary")


def _hand(view: View) -> list[str]:
    return [
        throw_name(throw, view.rules.spaces(throw)) + f" ×{count}" * (count > 1)
        for throw, count in Counter(view.hand).items()
    ]


def _choice(move: Move, view: View, table: Table) -> Choice:
    """The label is the move as it would be typed."""
    effects = [
        f"{'The pair' if move.size > 1 else 'One piece'}, "
        + ("back 1" if move.route.back else f"{view.rules.spaces(move.throw)} forward"),
        move.route.way,
        "finishes" * (move.target == HOME),
        {None: "", True: "merges", False: "does not merge"}[move.merge],
        f"captures {listing(map(table.plain, dict.fromkeys(move.captures)))}" * bool(move.captures),
    ]
    return Choice(label=format_move(move), value=format_move(move), description=" · ".join(filter(None, effects)))


def _menu(scene: Scene[View]) -> Menu:
    choices = (_choice(move, scene.view, scene.table) for move in scene.view.legal)
    return Menu.move(f"{scene.table.plain(scene.view.mover)}: choose a move", choices)


def _picture(scene: Scene[View]) -> BoardPicture:
    view, thrown = scene.view, scene.view.last_throw
    return BoardPicture(
        title="To move" if view.stage == "move" else f"Throw {view.throws + 1}",
        note=scene.table.label(view.mover),
        racers=reports.racers(view.runners, view.rules, view.mover, scene.table),
        finish_on_arrival=view.rules.finish_on_arrival,
        sticks=tuple(thrown.sticks[runner.seat] for runner in view.runners) if thrown else (),
        thrown=f"last: {thrown.throw}" if thrown else "",
        hand=tuple(_hand(view)),
        trail=view.last_move.move.route.path if view.last_move else (),
        targets=tuple(move.target for move in view.legal),
    )


def _stick_prompt(scene: Scene[View]) -> Post:
    view, mover = scene.view, scene.table.name(scene.view.mover)
    scale = " · ".join(f"{ups} = {throw_name(BY_UPS[ups], view.rules.spaces(BY_UPS[ups]))}" for ups in (1, 2, 3, 4, 0))
    how = phrases.how_to("up", "down", secret=True)
    post = Post(f"## Throw {view.throws + 1}: {mover}", [_picture(scene)], [[UP, DOWN, CONFER]], how=how)
    return post.with_lines(
        f"{mover} already holds {listing(_hand(view))}." if view.hand else "",
        "A capture earned this throw, so a yut or mo will not earn another." if view.for_capture else "",
        "This is the last throw. Once it is spent, fewer spaces to go wins."
        if view.throws + 1 == view.rules.max_throws
        else "",
        f"All four choose a stick, and the number that are up is how {mover} moves:",
        scale,
    )


def _move_prompt(scene: Scene[View]) -> Post:
    view, mover = scene.view, scene.table.name(scene.view.mover)
    how = phrases.how_to(format_move(view.legal[0]), here=scene.typed_moves)
    return Post(f"## {mover} to move", [_picture(scene)], [_menu(scene), [CONFER]], how=how).with_lines(
        f"To spend: **{listing(_hand(view))}**{', one at a time in any order' * (len(view.hand) > 1)}.",
        "-# Dashed rings mark where a piece can land.",
        phrases.reserves(scene.table, {view.mover: view.reserve} if view.reserve else {}),
    )


def _own_stick(view: View) -> str:
    if view.me is None or view.me.resigned or view.stage != "sticks":
        return ""
    stick = view.sticks.get(view.me.seat)
    return phrases.submitted(stick and f"your stick is **{stick}**") or phrases.still_counts("stick", None)


class YutnoriPanel(Panel[View]):
    game = GAME
    picture_type = BoardPicture

    def announce(self, event: Event, table: Table) -> Post:
        return reports.report(cast(Happening, event), table)

    def prompt(self, scene: Scene[View], deadline: Deadline) -> Post:
        return self._table_view(scene)

    def private_prompt(self, scene: Scene[View], deadline: Deadline) -> Post | None:
        """Those who play live are watching the channel, and would get a DM every few seconds."""
        return self._table_view(scene) if scene.view.rules.pace == "daily" else None

    @staticmethod
    def _table_view(scene: Scene[View]) -> Post:
        return _stick_prompt(scene) if scene.view.stage == "sticks" else _move_prompt(scene)

    def status(self, scene: Scene[View]) -> Post:
        view, table, me = scene.view, scene.table, scene.view.me
        if view.result:
            return reports.result(view.result, table)
        post = self._table_view(scene)
        if me is None:
            sticks = listing(f"{table.name(seat)} {stick}" for seat, stick in view.sticks.items())
            return post.with_lines(sticks and f"Chosen so far: {sticks}.", *reports.notes(view.notes, table))
        if me.resigned:
            return post.without_controls().with_lines(f"{phrases.YOU_RESIGNED} The dice play for you.")
        if view.stage == "move" and me.seat != view.mover:
            post = post.without_controls().with_buttons(CONFER)
        teammate = table.name(me.teammate)
        part = f"Your partner is {teammate}." if me.candidate else f"You are {teammate}'s partner."
        return post.with_lines(f"{part} {_own_stick(view)}".strip(), *reports.notes(view.notes, table))

    def refused(self, scene: Scene[View], refusal: Refusal, text: str) -> Post:
        view, me, post = scene.view, scene.view.me, Post(str(refusal))
        if me is None or me.resigned:
            return post
        if view.stage == "sticks":
            post = replace(post, rows=[[UP, DOWN]]).with_lines(phrases.still_counts("stick", view.sticks.get(me.seat)))
        elif me.seat == view.mover:
            post = replace(post, rows=[_menu(scene)]).with_lines(phrases.STILL_YOUR_TURN)
        else:
            post = post.with_lines(f"{scene.table.name(view.mover)} is choosing a move.")
        if isinstance(refusal, Unreadable) and len(text.split()) > 1:
            post = replace(post, quote=text).with_buttons(CONFER.but(label="Send it to my teammate", arg=QUOTED))
        return post

    def overhears(self, scene: Scene[View], text: str) -> bool:
        """Only the mover's whole move: a bare "do" or "5" may be chat, and sticks and messages are secret."""
        try:
            said = parse_play(text)
        except Refusal:
            return False
        whole = isinstance(said, MovePiece) and sum(value is not None for _, value in said) > 1
        return whole and scene.view.stage == "move" and scene.viewer == scene.view.mover

    @screen()
    def write(self, scene: Scene[View], text: str) -> Form:
        blank = Blank(
            label="Private until the match's export is out",
            text=text[:LONGEST_NOTE],
            example="Let's both go up",
            long=True,
            limit=LONGEST_NOTE,
        )
        return Form(title="Message your teammate", blanks=(blank,), arg="team", timeless=True)


PANEL = YutnoriPanel()
