"""Prompts, private views, and the way in to each screen."""

from dataclasses import replace
from typing import cast

from bot.kit import Button, Choice, Menu, Panel, Post, Scene, Table, listing, phrases, screen
from cogs.whims_of_a_goddess import naming, reports, screens
from cogs.whims_of_a_goddess.board import PentagramPicture, SetsPicture
from cogs.whims_of_a_goddess.scorecards import SheetPicture, StandingsPicture
from engines.core import Deadline, Event, Illegal, Refusal
from engines.whims_of_a_goddess.boards import Sent, Sheet
from engines.whims_of_a_goddess.cards import SUITS
from engines.whims_of_a_goddess.game import GAME, check_acting
from engines.whims_of_a_goddess.model import ROUNDS, Happening, Hidden, Split, Stage, View
from engines.whims_of_a_goddess.notation import (
    format_placement,
    format_sets,
    format_split,
    parse_split,
    quoted,
)
from engines.whims_of_a_goddess.scoring import check_split

CHOOSE = Button.screen("Choose a pentagram", "choose", style="primary")
PLACE = Button.screen("Place cards", "place", style="primary")
HANDS = Button.screen("Build my hands", "hands", style="primary")
SETS = Button.screen("Goddess: pick sets", "sets", style="primary")
TIES = Button.screen("Goddess: break the tie", "ties", style="primary")


def _seat(scene: Scene[View], *stages: Stage, goddess: bool = False) -> Hidden:
    """The reader's own secrets, provided that this screen is theirs to use now."""
    view = scene.view
    if (check_acting(view) == view.goddess) != goddess:
        raise Illegal("Only the goddess does that." if goddess else "That is for the players: you are the goddess.")
    if view.stage not in stages:
        raise Illegal("That is not for this part of the match. `/me` shows what you can do now.")
    assert view.me is not None
    return view.me


def _sent(hidden: Hidden) -> str:
    if hidden.next_sets:
        return f"`{format_sets(hidden.next_sets)}`"
    if hidden.placement:
        return f"`{format_placement(hidden.placement)}`"
    if hidden.split:
        return f"`{format_split(hidden.split)}`"
    return f"pentagram {hidden.choice}" if hidden.choice else ""


def _sets_line(view: View) -> str:
    assert view.sets is not None
    return f"The sets are {quoted(*view.sets[0])} and {quoted(*view.sets[1])}."


def _placing_example(view: View, empty_faces: str) -> str:
    assert view.sets is not None
    return f"{view.sets[0][0]} {empty_faces[0]}, {view.sets[1][0]} {empty_faces[1]}"


def _sets_example(view: View) -> str:
    return format_sets((view.deck[:3], view.deck[-3:]))


def _first_faces(view: View, seat: int) -> Split:
    return tuple(Sent(*board.pentagram.faces_of(seat)[:2]) for board in view.boards)


class WhimsPanel(Panel[View]):
    game = GAME
    picture_type = PentagramPicture | SetsPicture | SheetPicture | StandingsPicture

    def announce(self, event: Event, table: Table) -> Post:
        return reports.report(cast(Happening, event), table)

    def prompt(self, scene: Scene[View], deadline: Deadline) -> Post:
        return self._call(scene)

    def _call(self, scene: Scene[View]) -> Post:
        view, table = scene.view, scene.table
        if view.stage == "tie":
            return self._tie(scene)
        key = "-# " + " · ".join(f"**{seat + 1}** {table.name(seat)}" for seat in view.players)
        if view.sets:
            post = Post(
                f"## Round {view.round} of {ROUNDS}", [SetsPicture(title=f"Round {view.round}", sets=view.sets)]
            )
            task = f"{_sets_line(view)}\n**Players** take one card from each, and put both on empty faces."
            row, examples = [PLACE], [_placing_example(view, "AB")]
        elif view.stage == "pregame":
            post, task = (
                Post("## Pregame"),
                "**Players** each have three pentagrams, and choose one to fill with cards.",
            )
            row, examples = [CHOOSE], ["2"]
        else:
            post, row, examples = Post("## Scoring round"), [HANDS], ["AB CD EF GH JK"]
            task = "**Players** touch seven cards in each pentagram. Send one to your alpha hand and one to your beta."
        if view.goddess in view.acting:
            task += f"\n**{table.name(view.goddess)}**, the goddess, picks round {view.round + 1}'s two sets of three."
            row.append(SETS.but(style="secondary"))
            examples.append(_sets_example(view))
        return replace(post, rows=[row], how=phrases.how_to(*examples, secret=True)).with_lines(task, key)

    @staticmethod
    def _tie(scene: Scene[View]) -> Post:
        view, table = scene.view, scene.table
        ties = (f"{table.names(tie)} have {view.totals[tie[0]]:,} each." for tie in view.ties)
        example = ", ".join(table.plain(seat) for tie in view.ties for seat in tie)
        return Post("## Tie-break", rows=[[TIES]], how=phrases.how_to(f"rank {example}")).with_lines(
            *ties,
            f"**{table.name(view.goddess)}**, the goddess, puts them in order, best first.",
            "If she sends nothing, priority decides.",
        )

    def private_prompt(self, scene: Scene[View], deadline: Deadline) -> Post:
        return self._own(scene)

    def status(self, scene: Scene[View]) -> Post:
        view, table = scene.view, scene.table
        if view.result:
            post = reports.result(view.result, table)
        elif view.everyone:
            post = self._host_view(scene)
        elif view.me and view.me.seat in view.acting:
            post = self._own(scene)
        else:
            post = self._call(scene).without_controls()
            post = post.with_lines("You have no move now.") if view.me else post
        if not view.boards:
            return post
        choices = [Choice(label=f"{table.plain(seat)}'s pentagram", value=str(seat)) for seat in view.players]
        choices += [
            Choice(label=f"{table.plain(sheet.seat)}'s hands", value=f"{sheet.seat} hands") for sheet in view.sheets
        ]
        menu = Menu.screen("See a pentagram" + " or hands" * bool(view.sheets), "look", choices).but(timeless=True)
        return replace(post, rows=[*post.rows, menu])

    def _own(self, scene: Scene[View]) -> Post:
        """What a seat with a move has to work with."""
        view, me = scene.view, scene.view.me
        assert me is not None
        if view.stage == "tie":
            return self._tie(scene)
        if me.seat == view.goddess:
            post = self._deck(view)
        elif view.stage == "pregame":
            return screens.choose(scene, me)
        elif view.stage == "round":
            post = self._board(scene, me)
        else:
            post = self._hands(scene, me)
        return post.with_lines(phrases.submitted(_sent(me)))

    @staticmethod
    def _deck(view: View) -> Post:
        left = (
            f"- {name.title()}: {' '.join(str(card.value) for card in view.deck if card.suit == suit) or 'none'}"
            for suit, name in SUITS.items()
        )
        return Post(
            f"## Round {view.round + 1}'s sets", rows=[[SETS]], how=phrases.how_to(_sets_example(view))
        ).with_lines(
            "Pick two sets of three cards. These are left:",
            *left,
            "You earn the Blessing if the lowest total ends at least half the highest.",
        )

    @staticmethod
    def _board(scene: Scene[View], me: Hidden) -> Post:
        view, board = scene.view, scene.view.board_of(me.seat)
        assert view.sets is not None
        picture = (
            reports.pentagram(
                board.after(me.placement, view.sets), "submitted", scene.table, reports.faces(me.placement)
            )
            if me.placement
            else reports.pentagram(board, f"round {view.round}", scene.table)
        )
        secret = (
            f"Your secret card is {quoted(board.cards[board.secret.face])}, on {board.secret.face}."
            if board.secret
            else "You still have your secret: add `secret` after a face to use it."
        )
        how = phrases.how_to(_placing_example(view, board.empty_faces))
        post = Post(f"## Round {view.round} of {ROUNDS}", [picture], [[PLACE]], how=how)
        return post.with_lines(_sets_line(view), "Put one from each on an empty face.", secret)

    @staticmethod
    def _hands(scene: Scene[View], me: Hidden) -> Post:
        view = scene.view
        sheet = Sheet.of(me.seat, view.boards, me.split or [Sent()] * len(view.boards))
        picture = reports.hands(sheet, "submitted" if me.split else "scoring round", scene.table)
        how = f"{phrases.how_to(format_split(_first_faces(view, me.seat)))} Start with `try` to preview."
        return Post("## Scoring round", [picture], [[HANDS]], how=how).with_lines(
            "From each pentagram send one card to alpha and one to beta.",
            reports.total(sheet) if sheet.whole else "",
        )

    @staticmethod
    def _host_view(scene: Scene[View]) -> Post:
        view, table = scene.view, scene.table
        lines = [f"- **{table.name(hidden.seat)}**: {_sent(hidden) or 'nothing sent'}" for hidden in view.everyone]
        secrets = listing(
            f"{table.name(board.owner)}'s {quoted(board.cards[board.secret.face])} on {board.secret.face}"
            for board in view.boards
            if board.secret
        )
        pictures = [reports.pentagram(board, "the host's view", table) for board in view.boards]
        return Post(
            phrases.hosts_view(f"Round {view.round}" if view.sets else view.stage.title()), pictures
        ).with_lines(_sets_line(view) if view.sets else "", *lines, f"Secret cards: {secrets}." if secrets else "")

    def refused(self, scene: Scene[View], refusal: Refusal, text: str) -> Post:
        view, me = scene.view, scene.view.me
        if me is None or me.seat not in view.acting:
            return Post(str(refusal))
        if view.stage == "tie":
            return Post(str(refusal), rows=[[TIES]])
        button = SETS if me.seat == view.goddess else {"pregame": CHOOSE, "round": PLACE}.get(view.stage, HANDS)
        stands = phrases.still_counts("submission", _sent(me))
        return Post(f"{refusal}\n{stands}", rows=[[button]])

    def translate(self, text: str, table: Table) -> str:
        return naming.numbered(text, table)

    @screen()
    def choose(self, scene: Scene[View], text: str) -> Post:
        return replace(screens.choose(scene, _seat(scene, "pregame")), in_place=True)

    @screen()
    def sets(self, scene: Scene[View], text: str) -> Post:
        return screens.sets(scene, _seat(scene, "pregame", "round", goddess=True), text)

    @screen()
    def place(self, scene: Scene[View], text: str) -> Post:
        return screens.place(scene, _seat(scene, "round"), text)

    @screen()
    def hands(self, scene: Scene[View], text: str) -> Post:
        return screens.hands(scene, _seat(scene, "scoring"), text)

    @screen(typed=True)
    def try_(self, scene: Scene[View], text: str) -> Post:
        me = _seat(scene, "scoring")
        split = parse_split(self.translate(text, scene.table), scene.view.players)
        check_split(me.seat, scene.view.boards, split)
        return screens.hands(scene, me, screens.hands_draft(split))

    @screen()
    def ties(self, scene: Scene[View], text: str) -> Post:
        _seat(scene, "tie", goddess=True)
        return screens.ties(scene, text)

    @screen(seated=False)
    def look(self, scene: Scene[View], text: str) -> Post:
        view, table, (number, *hands) = scene.view, scene.table, text.split()
        seat = int(number)
        if not (view.sheets if hands else view.boards):
            raise Illegal("There is nothing to see there yet.")
        if hands:
            sheet = view.sheets[view.players.index(seat)]
            return Post(f"**{table.name(seat)}**'s hands", [reports.hands(sheet, "final", table)])
        board = view.board_of(seat)
        slot = board.slot(board.secret.face) if board.secret else None
        secret = f" Face {slot.face} holds {reports.shown(slot)}." if slot else ""
        return Post(f"**{table.name(seat)}**'s pentagram.{secret}", [reports.pentagram(board, "as it stands", table)])

    @screen(seated=False)
    def pentagram(self, scene: Scene[View], text: str) -> Post:
        seat = scene.table.find(text)
        if seat not in scene.view.players:
            raise Illegal("The goddess has no pentagram.")
        return self.look(scene, str(seat))


PANEL = WhimsPanel()
