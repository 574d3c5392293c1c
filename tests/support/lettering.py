"""Where a picture's words landed."""

from itertools import combinations
from unittest.mock import patch

from bot.kit.canvas import Canvas
from bot.kit.film import Film


def lettering(picture):
    """The canvas, and each piece of text on it with the box of its ink. Of a film, the first frame."""
    written, write, press = [], Canvas._write, Canvas._press

    def noting(canvas, at, words, *rest):
        def pressing(stencil, x, y, fill):
            left, top, right, bottom = stencil.mask.getbbox()
            x, y = x + stencil.left, y + stencil.top
            written.append((words, (x + left, y + top, x + right, y + bottom)))
            press(canvas, stencil, x, y, fill)

        canvas._press = pressing
        write(canvas, at, words, *rest)
        del canvas._press

    with patch.object(Canvas, "_write", noting):
        return (next(picture.frames()) if isinstance(picture, Film) else picture.draw()), written


def faults(picture):
    """Words that run into each other or off the picture."""
    canvas, written = lettering(picture)
    for words, (left, top, right, bottom) in written:
        if left < 0 or top < 0 or right > canvas.width or bottom > canvas.height:
            yield f"{words!r} runs off the picture"
    for (one, a), (other, b) in combinations(written, 2):
        if a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]:
            yield f"{one!r} overlaps {other!r}"
