"""The README's picture: one board each of 15 games, from matches that computers played."""

from io import BytesIO

from PIL import Image, ImageDraw

from bot.catalogue import installed_panels
from bot.kit import ink
from engines.core.players import Computer
from engines.core.running.selfplay import new_record, play_out
from tests.support.gallery import PLAIN, gathered

WIDTH, GAP, CORNER = 540, 18, 16
THOUGHTFUL = {"monorail", "whims-of-a-goddess", "open-pass", "garnet-thief", "indian-poker"}
"""Random play leaves these with little to show."""

# For each game, column by column: the kind of picture, and what makes one worth showing.
COLUMNS = (
    {
        "championship-edition": (
            "MazePicture",
            lambda it: (
                bool(it.figures),
                len(set(it.maze.walk(it.maze.start, it.moves))) * bool(it.figures),
                len(it.ghosts),
            ),
        ),
        "winning-streak": ("ChartPicture", lambda it: it.winner is not None),
        "same-number-hunt": ("TilesPicture", lambda it: it.note == "right"),
    },
    {
        "tactical-yutnori": (
            "BoardPicture",
            lambda it: (
                bool(it.targets),
                sum(at not in ("start", "home") for racer in it.racers for at, _ in racer.pieces),
                len(it.trail),
            ),
        ),
        "truth-detector": (
            "LocksPicture",
            lambda it: (
                any(not lock.password for lock in it.locks),
                sum(len(lock.absent) + bool(lock.password) for lock in it.locks),
            ),
        ),
        "scamming-horse-race": ("TrackPicture", lambda it: -abs(it.track.round - 7)),
    },
    {
        "whims-of-a-goddess": ("PentagramPicture", lambda it: (-abs(len(it.board.empty_faces) - 2), len(it.fresh))),
        "endless-horse-race": ("FinishPicture", lambda it: bool(it.scores)),
        "monorail": ("TrackPicture", lambda it: (len({*it.tiles, *it.lit}), bool(it.lit))),
    },
    {
        "genius-board": ("BoardPicture", lambda it: (any(tile.fits for tile in it.rack), -abs(len(it.board) - 40))),
        "open-pass": ("ExpressionsPicture", lambda it: (it.lines[0].place == 1, len(it.lines))),
        "gyul-hap": ("Drawn", lambda it: "turn 3" in it.title),
    },
    {
        "twelve-janggi": ("Drawn", lambda it: it.title == "Turn 9"),
        "garnet-thief": ("Drawn", lambda it: "haul" in it.board.title),
        "indian-poker": ("Drawn", lambda it: "3: the cards" in it.board.title),
    },
)


def board(id, name, worth):
    panel = installed_panels()[id]
    record = new_record(panel.game, "showcase")
    seats = range(len(record.lines[0].input.seats)) if id in THOUGHTFUL else ()
    played = play_out(record, computers=dict.fromkeys(seats, Computer(level="normal")))
    (pictures,) = (alike for kind, alike in gathered(panel, played, PLAIN).items() if kind.__name__ == name)
    return Image.open(BytesIO(max(pictures, key=worth).draw().png())).convert("RGB")


def showcase():
    """Each column is scaled so that all are as tall as each other."""
    columns = [[board(id, *choice) for id, choice in column.items()] for column in COLUMNS]
    slopes = [sum(image.height / image.width for image in column) for column in columns]
    height = round(WIDTH * sum(slopes) / len(slopes))
    widths = [round((height - GAP * (len(column) + 1)) / slope) for column, slope in zip(columns, slopes, strict=True)]
    page, x = Image.new("RGB", (sum(widths) + GAP * (len(widths) + 1), height), ink.RAISED), GAP
    for column, width in zip(columns, widths, strict=True):
        y = GAP
        for image in column:
            size = width, round(image.height * width / image.width)
            page.paste(image.resize(size, Image.Resampling.HAMMING), (x, y), rounded(size))
            y += size[1] + GAP
        x += width + GAP
    return page.quantize(256, Image.Quantize.FASTOCTREE)


def rounded(size):
    mask = Image.new("L", (4 * size[0], 4 * size[1]))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), 4 * CORNER, 255)
    return mask.reduce(4)
