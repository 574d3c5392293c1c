"""Prompts, announcements and screens."""

from dataclasses import replace
from typing import assert_never, cast

from bot.kit import Blank, Button, Form, Panel, Post, Scene, Table, buttons, phrases, plural, screen
from cogs.monorail import building
from cogs.monorail.board import TrackPicture
from engines.core import Deadline, Event, Illegal, Refusal
from engines.core.errors import Late
from engines.core.text.refusals import NOT_YOUR_TURN
from engines.monorail.game import ALREADY_CALLED, GAME
from engines.monorail.model import Called, Ended, Ending, Happening, Placed, View
from engines.monorail.notation import format_tiles, parse_move, parse_tiles
from engines.monorail.track import MOST_IN_A_TURN, first_tiles, tiles_left

PLACE = Button.screen("Place tiles", "try", style="primary")
FINISH = Button.screen("Finish the loop", "try", style="primary")
CALL = Button.screen("Call impossible…", "doubt")
STORIES: dict[Ending, str] = {
    "closed": "{winner} closed the loop.",
    "completed": "{winner} finished the loop that {loser} called impossible.",
    "no tiles": "No tiles are left, so the call stands.",
    "conceded": "{loser} gave up, so the call stands.",
    "not completed": "{loser} did not finish the loop in time, so the call stands.",
    "out of time": "{loser} ran out of time.",
    "resigned": "{loser} resigned.",
}


def _result(ended: Ended, table: Table) -> Post:
    winner, loser = table.name(ended.winner), table.name(1 - ended.winner)
    post = phrases.verdict(table, [ended.winner], "").with_lines(STORIES[ended.how].format(winner=winner, loser=loser))
    picture = TrackPicture(title="Winner", note=table.label(ended.winner), tiles=ended.tiles, lit=ended.latest)
    if ended.completion:
        post = post.with_lines(f"The loop could have been finished: `{format_tiles(ended.completion)}`")
        picture = picture.but(title="It was possible", note="", lit=ended.completion, lit_as="one way to finish")
    elif ended.called and ended.how != "completed":
        post = post.with_lines("The loop was indeed impossible.")
    return replace(post, pictures=[picture])


def _moving(scene: Scene[View]) -> View:
    if not scene.view.mine:
        raise Illegal("This match is over." if scene.view.result else NOT_YOUR_TURN)
    return scene.view


class MonorailPanel(Panel[View]):
    game = GAME
    picture_type = TrackPicture

    def announce(self, event: Event, table: Table) -> Post:
        match happening := cast(Happening, event):
            case Placed():
                return Post(f"**{table.name(happening.seat)}** placed `{format_tiles(happening.tiles)}`.")
            case Called():
                return Post(f"**{table.name(happening.seat)}** calls **impossible**!")
            case Ended():
                return _result(happening, table)
        assert_never(happening)

    def prompt(self, scene: Scene[View], deadline: Deadline) -> Post:
        post = self._call(scene)
        return post.without_controls() if scene.table.sitters[scene.view.mover].computer else post

    def status(self, scene: Scene[View]) -> Post:
        if result := scene.view.result:
            return _result(result, scene.table)
        return self._call(scene) if scene.view.mine else self._call(scene).without_controls()

    def _call(self, scene: Scene[View]) -> Post:
        view, table = scene.view, scene.table
        title, left = "The completion" if view.called else f"Turn {view.turn}", tiles_left(view.track)
        # Whichever tile comes first in the alphabet: a better choice would be a hint.
        example = format_tiles(first_tiles(view.track)[:1]) if left else "call impossible"
        if view.called:
            task = f"Lay up to {plural(left, 'tile')}, anywhere, to make one loop through every tile."
            row = [FINISH, building.TYPE, building.GIVE_UP]
        elif left:
            most = min(left, MOST_IN_A_TURN)
            tiles = f"1 to {most} tiles in one line" if most > 1 else "the last tile"
            task = f"Place {tiles}, or call impossible. Close one loop through every tile to win."
            row = [PLACE, building.TYPE, CALL]
        else:
            task, row = "No tiles are left and there is no loop. Call impossible to win.", [CALL.but(style="primary")]
        picture = TrackPicture(title=title, note=table.label(view.mover), tiles=view.tiles, lit=view.latest)
        how = phrases.how_to(example, here=scene.typed_moves)
        post = Post(f"## {title}: {table.name(view.mover)}\n{task}", [picture], [row], how=how)
        return post.with_lines("" if view.called else phrases.reserves(table, view.reserves))

    def refused(self, scene: Scene[View], refusal: Refusal, text: str) -> Post:
        if not scene.view.mine or isinstance(refusal, Late):
            return Post(str(refusal))
        return Post(f"{refusal}\n{phrases.STILL_YOUR_TURN}", rows=[[buttons.edit("write")]], quote=text)

    def overhears(self, scene: Scene[View], text: str) -> bool:
        """A bare "impossible" could be table talk, and would decide the match, so it takes "call impossible"."""
        try:
            parse_move(text)
        except Refusal:
            return False
        return scene.view.mine and (any(map(str.isdigit, text)) or "call" in text.lower())

    @screen(typed=True)
    def try_(self, scene: Scene[View], text: str) -> Post:
        view = _moving(scene)
        try:
            draft = parse_tiles(text)
            if view.called:
                return building.review_completion(view, draft)
            return building.review_turn(view, draft) if draft else building.choose_square(view)
        except Refusal as refusal:
            post = self.refused(scene, refusal, text)
            return replace(post, text=f"❌ {post.text}")

    @screen()
    def square(self, scene: Scene[View], text: str) -> Post:
        return building.choose_shape(_moving(scene), text)

    @screen()
    def back(self, scene: Scene[View], text: str) -> Post:
        return self.try_(scene, format_tiles(building.shortened(_moving(scene), parse_tiles(text))))

    @screen()
    def write(self, scene: Scene[View], text: str) -> Form:
        _moving(scene)
        blank = Blank(label="Each tile's square and open sides", text=text, example="I7:NW I6:SW", long=True)
        return Form(title="Place tiles", blanks=(blank,), verb=".try")

    @screen()
    def doubt(self, scene: Scene[View], text: str) -> Post:
        view = _moving(scene)
        if view.called:
            raise Illegal(ALREADY_CALLED)
        stakes = f"If {scene.table.name(1 - view.mover)} then finishes the loop, you lose. If not, you win."
        return buttons.are_you_sure(f"Call impossible? {stakes}", "it is impossible", "impossible")

    @screen()
    def despair(self, scene: Scene[View], text: str) -> Post:
        _moving(scene)
        return buttons.are_you_sure("Give up? You lose the match.", "give up", "give up")


PANEL = MonorailPanel()
