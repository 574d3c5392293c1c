"""What the mover is asked in private, with the buttons and menus to answer."""

from collections.abc import Callable, Sequence

from bot.kit import Button, Choice, Menu, Post, Table, buttons, listing, phrases, plural
from bot.kit.post import Row
from cogs.genius_board.reports import with_duties
from engines.genius_board.model import View
from engines.genius_board.notation import format_face

ROW_SIZE = 5
DRAW = Button.move("Draw", "draw")


def ask(view: View, table: Table, page: int) -> Post:
    if view.step == "move":
        return _play_or_draw(view, page)
    if view.drawn:
        plays = [Button.move(f"Play {number}", f"play {number}", "primary") for number in view.playable]
        text = f"**{format_face(view.drawn.face)}** does not fit yet, so keep it. Nobody is told whether it fits."
        if plays:
            text = f"You can play {listing(map(with_duties, view.playable), 'or')} now, or keep it for later."
        how = phrases.how_to(*(button.arg for button in plays), "keep")
        return Post(text, rows=[[*plays, Button.move("Keep", "keep", "primary")]], how=how)
    return _duty(view, table, page)


def _play_or_draw(view: View, page: int) -> Post:
    numbers = view.playable
    if not numbers:
        if view.pool:
            return Post(
                "None of your tiles fits, so draw one.", rows=[[DRAW.but(style="primary")]], how=phrases.how_to("draw")
            )
        return Post(
            "None of your tiles fits and the pool is empty, so pass.", rows=[[buttons.PASS]], how=phrases.how_to("pass")
        )
    rows: list[Row] = [[Button.move(f"Play {number}", f"play {number}", "primary") for number in numbers]]
    if len(numbers) > ROW_SIZE:
        choices = [Choice(label=str(number), value=str(number)) for number in numbers]
        rows = _paged(choices, page, lambda shown: Menu.move("Play a tile", shown, "play"))
    otherwise = "Or draw instead." if view.pool else "The pool is empty, so you must."
    text = f"You can play {listing(map(with_duties, numbers), 'or')}. {otherwise}"
    return Post(text, rows=[*rows, [DRAW]] if view.pool else rows, how=phrases.how_to(f"play {numbers[0]}"))


def _duty(view: View, table: Table, page: int) -> Post:
    rack = view.racks[view.mover]
    number, name = rack[-1].face[0], table.plain(view.opponents[0])
    assert view.step is not None
    text, example = {
        "give": ("**Corner:** give one of your tiles to an opponent.", f"give {number} to {name}"),
        "exchange": ("**Prime:** swap one of your tiles for an unseen one from the pool.", f"swap {number}"),
        "swap": (
            "**Repeated digit:** swap one of your tiles for one of an opponent's, taken blind.",
            f"swap {number} with {name}",
        ),
    }[view.step]
    choices = [
        Choice(label=format_face(tile.face), value=str(tile.face[0]), description="fits" if tile.fits else None)
        for tile in dict.fromkeys(rack)
    ]
    verb = "give" if view.step == "give" else "swap"
    rows = _paged(choices, page, lambda shown: Menu.screen(f"The tile to {verb}", "whom", shown, verb))
    return Post(text, rows=rows, how=phrases.how_to(example))


def _paged(choices: Sequence[Choice], page: int, menu: Callable[[Sequence[Choice]], Menu]) -> list[Row]:
    """A hand can outgrow a menu, and then a second menu chooses which part of it the first shows."""
    pages = Menu.pages(choices)
    parts = [Choice(label=f"{part[0].label} to {part[-1].label}", value=str(at)) for at, part in enumerate(pages)]
    shown = menu(pages[min(page, len(pages) - 1)])
    return [shown, Menu.screen("Show other tiles", "rack", parts)] if len(pages) > 1 else [shown]


def whom(view: View, table: Table, verb: str, number: int) -> Post:
    tile = next(format_face(tile.face) for tile in view.racks[view.mover] if number in tile.face)
    opponents = [
        Button.move(
            f"{table.plain(seat)} ({plural(view.players[seat].tiles, 'tile')})",
            f"{verb} {number} seat {seat + 1}",
            "primary",
        )
        for seat in view.opponents
    ]
    text = f"Who gets your **{tile}**?" if verb == "give" else f"Who do you swap your **{tile}** with?"
    return Post(text, rows=[opponents, [buttons.back("rack", "0")]], in_place=True)
