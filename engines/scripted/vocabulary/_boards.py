"""The parts of a board, and the names of its squares."""


def Tile(face="", colour=None, shape=None, ground=None, badge="", state=None, label=""):
    words = {"face": str(face), "badge": str(badge), "label": str(label)}
    return {**words, "colour": colour, "shape": shape, "ground": ground, "state": state}


def _tiles(tiles):
    return [tile if tile is None or isinstance(tile, dict) else Tile(tile) for tile in tiles]


def Row(tiles, label="", *, big=False):
    return {"part": "row", "tiles": _tiles(tiles), "label": str(label), "big": big}


def Grid(rows, *, hex=False, axes=True, upwards=False, walls=(), paths=()):
    marks = {"walls": list(walls), "paths": list(paths)}
    return {
        "part": "grid",
        "rows": [_tiles(row) for row in rows],
        "hex": hex,
        "axes": axes,
        "upwards": upwards,
        **marks,
    }


def Meter(label, value, most, colour=None):
    return {"part": "meter", "label": str(label), "value": value, "most": most, "colour": colour}


def _cell(cell):
    if isinstance(cell, (dict, list)):
        return _tiles([cell] if isinstance(cell, dict) else cell)
    return f"{cell:,}".replace("-", "−") if type(cell) is int else str(cell)


def Table(rows, heads=(), marked=()):
    rows, marked = [[_cell(cell) for cell in row] for row in rows], [_cell(cell) for cell in marked]
    return {"part": "table", "rows": rows, "heads": [str(head) for head in heads], "marked": marked}


def Panel(name, detail="", state=None, tile=None):
    return {"part": "panel", "name": str(name), "detail": str(detail), "state": state, "tile": _tiles([tile])[0]}


def Board(*parts, title="", note=""):
    parts = [{"part": "text", "text": part} if isinstance(part, str) else part for part in parts if part]
    return {"parts": parts, "title": str(title), "note": str(note)}


def squares(columns, rows):
    return [f"{chr(65 + column)}{row + 1}" for row in range(rows) for column in range(columns)]


def shifted(square, right, down):
    column, row = ord(square[0]) - 65 + right, int(square[1:]) + down
    return f"{chr(65 + column)}{row}" if 0 <= column < 26 and row > 0 else None


def neighbours(square, board, *, hex=False, diagonal=False):
    steps = [(1, 0), (-1, 0), (0, 1), (0, -1)]
    if hex:
        lean = -1 if int(square[1:]) % 2 else 1
        steps += [(lean, 1), (lean, -1)]
    elif diagonal:
        steps += [(1, 1), (1, -1), (-1, 1), (-1, -1)]
    return [near for near in [shifted(square, right, down) for right, down in steps] if near in board]
