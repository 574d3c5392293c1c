"""The ways to finish the loop, found by driving out of the stations and trying every turn."""

from collections.abc import Iterator
from functools import cache

from engines.monorail.track import (
    EAST_STATION,
    OPPOSITE,
    WEST_STATION,
    Square,
    Tile,
    Track,
    fitting,
    tiles_left,
    way_out,
)

_EXITS = {"E": EAST_STATION.beside("E"), "W": WEST_STATION.beside("W")}


def _distance(one: Square, other: Square) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def completions(track: Track) -> Iterator[tuple[Tile, ...]]:
    """Each set of tiles that makes one loop of the track. They come lazily, so a match pays for the first alone."""
    gaps = {square.beside(side) for square, shape in track.items() for side in shape} - track.keys()
    if not all(fitting(track, square) for square in gaps):
        return
    passed = {WEST_STATION, EAST_STATION}
    # The loop must stop at every tile, and at every square that a track points into.
    stops = (gaps | track.keys()) - passed
    # A dead end shows soonest when the drive sets out towards the tiles.
    heading = min(_EXITS, key=lambda side: sum(_distance(_EXITS[side], stop) for stop in stops))
    home, longest = _EXITS[OPPOSITE[heading]], len(track) + tiles_left(track)

    @cache
    def detours(square: Square) -> list[tuple[int, Square]]:
        """The fewest moves from here to home by way of each stop, longest first."""
        return sorted(((_distance(square, stop) + _distance(stop, home), stop) for stop in stops), reverse=True)

    @cache
    def ways(square: Square, entry: str) -> list[tuple[Tile, Square, str]]:
        """The tiles that could carry on from here, each with where it leads, those that head for home first."""
        tiles = [Tile(square, track[square])] if square in track else fitting(track, square)
        exits = [(tile, way_out(tile.shape, entry)) for tile in tiles if entry in tile.shape]
        onward = [(tile, square.beside(side), OPPOSITE[side]) for tile, side in exits]
        return sorted(onward, key=lambda way: _distance(way[1], home))

    def drive(square: Square, entry: str, laid: tuple[Tile, ...], spare: int) -> Iterator[tuple[Tile, ...]]:
        """`spare` is how many squares the loop has room for, besides its stops and those that it has passed."""
        if home in passed:
            if stops <= passed:
                yield laid
            return
        spare -= square not in stops
        if square in passed or spare < 0:
            return
        if len(passed) + next(moves for moves, stop in detours(square) if stop not in passed) >= longest:
            return
        passed.add(square)
        for tile, ahead, side in ways(square, entry):
            yield from drive(ahead, side, laid if square in track else (*laid, tile), spare)
        passed.remove(square)

    yield from drive(_EXITS[heading], OPPOSITE[heading], (), tiles_left(track) - len(gaps))
