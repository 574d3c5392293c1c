"""The table, its tiles, and which placements the rules allow. Nothing here knows whether a loop is still possible."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, get_args

from engines.core import Illegal
from engines.core.text.english import plural

COLUMNS, ROWS = "ABCDEFGHIJKLMN", 13
SUPPLY = 16
MOST_IN_A_TURN = 3

STEPS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
OPPOSITE = {"N": "S", "E": "W", "S": "N", "W": "E"}
SIDE_NAMES = {"N": "north", "E": "east", "S": "south", "W": "west"}

Shape = Literal["EW", "NS", "NE", "NW", "SE", "SW"]
"""A tile's two open sides."""
SHAPES: tuple[Shape, ...] = get_args(Shape)


class Square(NamedTuple):
    column: int
    row: int
    """Both count from 0, at the top left."""

    def __str__(self) -> str:
        return f"{COLUMNS[self.column]}{self.row + 1}"

    @property
    def on_table(self) -> bool:
        return 0 <= self.column < len(COLUMNS) and 0 <= self.row < ROWS

    def beside(self, side: str) -> "Square":
        across, down = STEPS[side]
        return Square(self.column + across, self.row + down)

    def neighbours(self) -> list["Square"]:
        return [self.beside(side) for side in STEPS]


class Tile(NamedTuple):
    square: Square
    shape: Shape

    def __str__(self) -> str:
        return f"{self.square}:{self.shape}"


Track = Mapping[Square, Shape]
"""All that is on the table, stations included."""

WEST_STATION, EAST_STATION = Square(6, 6), Square(7, 6)
STATIONS = (Tile(WEST_STATION, "EW"), Tile(EAST_STATION, "EW"))


def track_of(tiles: Iterable[Tile]) -> Track:
    return dict((*STATIONS, *tiles))


def tiles_left(track: Track) -> int:
    return SUPPLY + len(STATIONS) - len(track)


def way_out(shape: Shape, entry: str) -> str:
    return shape.replace(entry, "")


def clash(track: Track, tile: Tile) -> str | None:
    """A side on which the tile would put track against a blank, or a blank against track."""
    for side in STEPS:
        other = track.get(tile.square.beside(side))
        if other and (side in tile.shape) != (OPPOSITE[side] in other):
            return side
    return None


def fitting(track: Track, square: Square) -> list[Tile]:
    """The tiles that match everything around this square."""
    if square in track or not square.on_table:
        return []
    return [tile for shape in SHAPES if not clash(track, tile := Tile(square, shape))]


def lay(track: Track, tiles: Sequence[Tile]) -> Track:
    """The track with these tiles added anywhere, so long as there are enough and touching sides match."""
    if len(tiles) > (left := tiles_left(track)):
        supply = f"only {left} {'is' if left == 1 else 'are'} left" if left else "none is left"
        raise Illegal(f"That takes {plural(len(tiles), 'tile')}, and {supply}.")
    laid = dict(track)
    for tile in tiles:
        if tile.square in (WEST_STATION, EAST_STATION):
            raise Illegal(f"{tile.square} is a station.")
        if tile.square in laid:
            raise Illegal(f"{tile.square} {'already has a tile' if tile.square in track else 'is named twice'}.")
        if side := clash(laid, tile):
            mine, theirs = ("track", "a blank side") if side in tile.shape else ("a blank side", "track")
            raise Illegal(
                f"`{tile}` has {mine} to the {SIDE_NAMES[side]}, where {tile.square.beside(side)} has {theirs}. "
                "Touching sides must match."
            )
        laid[tile.square] = tile.shape
    return laid


def place(track: Track, tiles: Sequence[Tile]) -> Track:
    """The track after a turn's placement."""
    if not 1 <= len(tiles) <= MOST_IN_A_TURN:
        raise Illegal(f"A turn places 1 to {MOST_IN_A_TURN} tiles, and that is {len(tiles)}.")
    laid, squares = lay(track, tiles), sorted(tile.square for tile in tiles)
    names = ", ".join(map(str, squares))
    if not _in_line(squares):
        raise Illegal(f"{names} are not one unbroken row or column. No gap or old tile may come between them.")
    if not any(other in track for square in squares for other in square.neighbours()):
        raise Illegal(f"Nothing on the table touches {names}. At least one new tile must lie along an old one's side.")
    return laid


def _in_line(squares: Sequence[Square]) -> bool:
    """The squares are sorted."""
    return any(all(squares[at].beside(side) == square for at, square in enumerate(squares[1:])) for side in "ES")


def first_tiles(track: Track) -> list[Tile]:
    """Every legal placement of one tile. A longer placement is one of these, extended."""
    squares = sorted({other for square in track for other in square.neighbours()})
    return [tile for square in squares for tile in fitting(track, square)] if tiles_left(track) else []


def extensions(track: Track, tiles: Sequence[Tile]) -> list[Tile]:
    """The tiles that can be added to a legal placement."""
    laid, squares = lay(track, tiles), [tile.square for tile in tiles]
    if len(tiles) == MOST_IN_A_TURN or not tiles_left(laid):
        return []
    around = sorted({other for square in squares for other in square.neighbours()})
    return [tile for square in around if _in_line(sorted([*squares, square])) for tile in fitting(laid, square)]


def ride(track: Track, side: str) -> Iterator[Square]:
    """The squares that a train passes on leaving the stations to the east or west, up to the first without a tile."""
    start = square = WEST_STATION if side == "E" else EAST_STATION
    while True:
        yield (square := square.beside(side))
        if square == start or square not in track:
            return
        side = way_out(track[square], OPPOSITE[side])


def line_ends(track: Track) -> list[Square]:
    """The empty squares that the stations' line runs into, which may be off the table."""
    ends = ([*ride(track, side)][-1] for side in "EW")
    return [square for square in dict.fromkeys(ends) if square not in track]


def is_loop(track: Track) -> bool:
    """Whether one closed loop runs through every tile."""
    return set(ride(track, "E")) == track.keys()


def check_loop(track: Track) -> None:
    if ends := line_ends(track):
        where = " and ".join(str(square) if square.on_table else "the table's edge" for square in ends)
        raise Illegal(f"That does not close the loop: the line from the stations stops at {where}.")
    if missed := sorted(track.keys() - set(ride(track, "E"))):
        raise Illegal(f"The loop must run through every tile, and that one misses {', '.join(map(str, missed))}.")
