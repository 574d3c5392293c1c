"""The kit's drawing, and the look that every board shares."""

import ast
import re
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageColor

from bot.catalogue import installed_panels
from bot.kit import ink, stencils
from bot.kit.canvas import BODY, SMALL, Canvas, told_apart
from bot.kit.table import Name
from cogs.championship_edition import pieces
from cogs.monorail.board import TrackPicture
from engines.championship_edition.maze import WALL, Maze
from engines.core import Dice
from engines.monorail.track import Square, Tile
from tests.support.gallery import HARD, gathered, largest_match
from tests.support.lettering import faults, lettering

COGS = Path(__file__).parents[3] / "cogs"
SCALE = {"SMALL", "BODY", "LARGE", "HUGE", "GIANT"}
SIZE_AT = {"text": 2, "measure": 1, "tile": 3, "slot": 3, "draw_card": 3}
rgb = ImageColor.getrgb


def sent(canvas):
    return Image.open(BytesIO(canvas.png())).convert("RGB")


def spelled_out(source):
    """Colours and type sizes that do not come from the kit."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Constant(str(text)) if re.fullmatch(r"#[0-9a-fA-F]{3,8}|(rgba?|hs[lvb])\(.*", text):
                yield text
            case ast.BinOp(ast.Name(name), _, _) | ast.BinOp(_, _, ast.Name(name)) if name in SCALE:
                yield ast.unparse(node)
            case ast.Call(ast.Attribute(attr=name) | ast.Name(name), args, keywords) if name in SIZE_AT:
                for size in (*args[SIZE_AT[name] :][:1], *(each.value for each in keywords if each.arg == "size")):
                    choices = (size.body, size.orelse) if isinstance(size, ast.IfExp) else (size,)
                    yield from (ast.unparse(choice) for choice in choices if not isinstance(choice, ast.Name))


def test_no_board_spells_out_a_colour_or_a_type_size():
    sources = {file: file.read_text(encoding="utf-8") for file in COGS.glob("*/*.py")}
    boards = {file: source for file, source in sources.items() if "bot.kit.canvas" in source}
    assert set(COGS.glob("*/board.py")) <= boards.keys()
    assert {file: found for file, source in boards.items() if (found := list(spelled_out(source)))} == {}
    careless = 'canvas.text(at, "a", 40, "#fff"); canvas.text(at, "b", size=9); size = BODY + 2'
    assert set(spelled_out(careless)) == {"40", "#fff", "9", "BODY + 2"}


@pytest.mark.parametrize("colours", [ink.ALL, (ink.SKY, "#804080", "olive")], ids=["the kit's", "a game's own"])
def test_colours_survive_the_palette(colours):
    canvas = Canvas(10, 10 * len(colours))
    for index, colour in enumerate(colours):
        canvas.box((10 * index, 0, 10 * index + 10, 10), colour)
    image = sent(canvas)
    assert [image.getpixel((10 * index + 5, 5)) for index in range(len(colours))] == list(map(rgb, colours))


@pytest.mark.parametrize(
    "shape",
    [
        lambda canvas: canvas.disc((100, 100), 40, ink.WHITE),
        lambda canvas: canvas.box((5, 5, 195, 195), None, 30, ink.WHITE, 4),
        lambda canvas: canvas.polygon([(5, 5), (190, 40), (60, 190)], ink.WHITE),
        lambda canvas: canvas.arc((100, 100), 60, 0, 90, ink.WHITE, 8),
        lambda canvas: canvas.text((100, 100), "민수 8"),
    ],
)
def test_edges_are_smooth(shape):
    shape(canvas := Canvas(200, 200))
    shades = {colour for _, colour in sent(canvas).getcolors()}
    assert {rgb(ink.NIGHT), rgb(ink.WHITE)} < shades and len(shades) >= 5


def test_a_long_line_has_no_seams_at_any_angle():
    dice = Dice("lines")
    for _ in range(25):
        x, y, u, v = (dice.between(10, 390) for _ in range(4))
        canvas = Canvas(400, 400)
        canvas.line([(x, y), (u, v)], ink.WHITE, 5)
        image = sent(canvas)
        along = {image.getpixel((x + (u - x) * at // 400, y + (v - y) * at // 400)) for at in range(401)}
        assert along == {rgb(ink.WHITE)}, (x, y, u, v)


def test_stencils_are_kept_only_up_to_a_number_of_bytes():
    cuts = []

    @stencils.kept
    def square(number):
        cuts.append(number)
        return stencils.Stencil(Image.new("L", (1000, 1000)))

    for number in (*range(20), 19, 0):
        square(number)
    assert cuts == [*range(20), 0] and 5_000_000 < stencils.STENCILS.currsize <= stencils.MOST_BYTES


def test_text_shrinks_and_is_then_cut_to_fit():
    canvas = Canvas(60)
    for name in HARD:
        assert all(0 < canvas.text((0, 30), name, BODY, fit=room) <= room for room in (60, 200, 500))
    whole = canvas.measure("Wigglesmith", SMALL)
    assert canvas.text((0, 30), "Wigglesmith", BODY, fit=whole) == whole


def test_names_that_would_be_cut_alike_give_way_to_usernames():
    texts = ("The Right Honourable Ann", "The Right Honourable Bob", "The Wrong Honourable Cy")
    names = [Name(text=text, fallback=text.split()[-1].lower()) for text in texts]
    assert [name.text for name in told_apart(names, 200)] == ["@ann", "@bob", texts[2]]
    assert told_apart(names, 600) == names


@pytest.mark.parametrize("id", ["winning-streak", "same-number-hunt"])
def test_long_names_run_into_nothing_at_the_largest_table(id):
    panel = installed_panels()[id]
    for pictures in gathered(panel, largest_match(panel), HARD).values():
        assert list(faults(pictures[-1])) == []
        words = [words for words, _ in lettering(pictures[-1])[1]]
        assert words[:2] == [panel.game.info.title.upper(), "DEALER"]


def test_a_maze_shows_its_walls_and_no_others():
    dice = Dice("walls")
    maze = Maze(target=0, rows=tuple("".join(dice.choice(WALL + ".") for _ in range(15)) for _ in range(15)))
    canvas, grid, walls = Canvas(1200), pieces.maze_grid(maze), set(maze.find(WALL))
    pieces.draw_walls(canvas, grid, maze)
    image, squares = sent(canvas), [(column, row) for column in range(15) for row in range(15)]
    assert {square for square in squares if image.getpixel(grid.centre(*square)) == rgb(ink.NAVY)} == walls


@pytest.mark.parametrize("shape", ["EW", "NS", "NE", "NW", "SE", "SW"])
def test_a_rail_leaves_its_tile_by_the_sides_that_it_is_named_for(shape):
    image = sent(TrackPicture(title="", lit=(Tile(Square(6, 4), shape),)).draw()).crop((0, 150, 1024, 900))
    unlike = ImageChops.difference(image, Image.new("RGB", image.size, ink.YELLOW)).convert("L")
    left, top, right, bottom = unlike.point(lambda by: by == 0).getbbox()
    x, y = (left + right) // 2, (top + bottom) // 2
    sides = {"N": (x, top + 1), "S": (x, bottom - 2), "W": (left + 1, y), "E": (right - 2, y)}
    assert {side for side, at in sides.items() if image.getpixel(at) == rgb(ink.NIGHT)} == set(shape)
