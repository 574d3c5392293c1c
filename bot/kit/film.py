"""A picture that moves."""

from abc import abstractmethod
from collections.abc import Iterator
from io import BytesIO

from bot.kit.canvas import Canvas
from bot.kit.post import Picture

LAST_FRAME = 2500
"""The milliseconds that the end is held for."""


class Film(Picture):
    """An animation, sent as a GIF at half a board's size. Keep it to about 60 frames."""

    @property
    def frame_time(self) -> int:
        """The milliseconds that each frame is shown for."""
        return 200

    @abstractmethod
    def frames(self) -> Iterator[Canvas]:
        """All of one size. `Canvas.copy` saves drawing the backdrop again."""

    def draw(self) -> Canvas:
        *_, last = self.frames()
        return last

    def file(self) -> tuple[str, bytes]:
        frames = [canvas.shrunk() for canvas in self.frames()]
        buffer, times = BytesIO(), [self.frame_time] * (len(frames) - 1) + [LAST_FRAME]
        frames[0].save(buffer, "GIF", save_all=True, append_images=frames[1:], duration=times, loop=0)
        return "gif", buffer.getvalue()
