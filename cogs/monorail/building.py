"""The private pages on which tiles are chosen, seen and confirmed.

They offer and accept all that the rules allow, and never look at whether the loop stays possible.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby

from bot.kit import QUOTED, Button, Choice, Menu, Post, buttons, plural
from bot.kit.post import Row
from cogs.monorail.board import TrackPicture
from engines.core import Illegal
from engines.monorail.model import View
from engines.monorail.notation import format_tiles
from engines.monorail.track import (
    SIDE_NAMES,
    Shape,
    Square,
    Tile,
    extensions,
    first_tiles,
    fitting,
    is_loop,
    lay,
    line_ends,
    place,
    tiles_left,
)

GLYPHS: dict[Shape, str] = {"EW": "━", "NS": "┃", "NE": "┗", "NW": "┛", "SE": "┏", "SW": "┓"}
TYPE = buttons.type_it("write")
GIVE_UP = Button.screen("Give up…", "despair")


def _named(shape: Shape) -> str:
    return f"{GLYPHS[shape]} {SIDE_NAMES[shape[0]]}–{SIDE_NAMES[shape[1]]}"


def _picture(view: View, draft: Sequence[Tile] = (), chosen: Square | None = None) -> TrackPicture:
    title = "The completion" if view.called else f"Turn {view.turn}"
    return TrackPicture(
        title=title, note="only you see this", tiles=view.tiles, lit=draft, lit_as="your draft", chosen=chosen
    )


def _square_menus(view: View) -> list[Row]:
    squares = [str(square) for square, _ in groupby(first_tiles(view.track), key=lambda tile: tile.square)]
    pages = Menu.pages(Choice(label=name, value=name) for name in squares)
    return [
        Menu.screen("Choose a square" + f": {page[0].label} to {page[-1].label}" * (len(pages) > 1), "square", page)
        for page in pages
    ]


def choose_square(view: View) -> Post:
    if not tiles_left(view.track):
        return Post("No tiles are left, so the only move is to call impossible.", in_place=True)
    text = "Choose a square beside a tile on the table. You can then add up to two more tiles in a line with it."
    return Post(text, [_picture(view)], [*_square_menus(view), [TYPE]], in_place=True)


def choose_shape(view: View, name: str) -> Post:
    tiles = [tile for tile in first_tiles(view.track) if str(tile.square) == name]
    shapes = [Button.screen(_named(tile.shape), "try", str(tile), "primary") for tile in tiles]
    text = f"Which way does the track on **{name}** run? These match the tiles that it touches."
    rows = [shapes, [buttons.back("try")]]
    return Post(text, [_picture(view, chosen=tiles[0].square)], rows, in_place=True)


def review_turn(view: View, draft: Sequence[Tile]) -> Post:
    place(view.track, draft)
    more = extensions(view.track, draft)
    text = (
        f"**Not placed yet:** {plural(len(draft), 'tile')}. Confirm to end your turn{', or add another' * bool(more)}."
    )
    return _review(view, draft, text, more, ready=True)


def review_completion(view: View, draft: Sequence[Tile]) -> Post:
    """Any completion can be built by carrying on the line from the stations, so the menu offers just that."""
    track = lay(view.track, draft)
    more = [tile for square in line_ends(track) for tile in fitting(track, square) if tiles_left(track)]
    if closed := is_loop(track):
        text = "**Not placed yet.** This is one loop through every tile: confirm to win."
    elif more:
        text = "Carry on the line from the stations until it is one loop through every tile, then confirm."
    else:
        text = "This is not one loop through every tile, and the line can go no further."
    return _review(view, draft, text, more, ready=closed).with_buttons(GIVE_UP)


def shortened(view: View, draft: Sequence[Tile]) -> Sequence[Tile]:
    """The draft less its last tile. A typed turn may not be legal without that one, and then loses an earlier one."""
    for at in reversed(range(len(draft))):
        with suppress(Illegal):
            (lay if view.called else place)(view.track, rest := [*draft[:at], *draft[at + 1 :]])
            return rest
    return ()


def _review(view: View, draft: Sequence[Tile], text: str, more: Sequence[Tile], *, ready: bool) -> Post:
    choices = [Choice(label=f"{tile.square} {_named(tile.shape)}", value=str(tile)) for tile in more]
    menu = [Menu.screen("Add a tile", "try", choices, QUOTED if draft else "")] if choices else []
    drafted = [buttons.confirm(QUOTED if ready else None), buttons.take_back("back", QUOTED), TYPE.but(arg=QUOTED)]
    return Post(
        text, [_picture(view, draft)], [*menu, drafted if draft else [TYPE]], quote=format_tiles(draft), in_place=True
    )
