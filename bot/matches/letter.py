"""A message as the outbox stores it."""

from collections.abc import Mapping

from bot.kit.panel import AnyPanel
from bot.kit.post import Button, Menu, Post
from bot.kit.words import countdown
from engines.core import Attachment, Fact
from engines.core.models import Json
from engines.core.options import format_duration
from engines.core.registry import adapter_of


def closes(due: int, seconds: float) -> str:
    """A short clock. Its length is written out, because Discord's countdown does not tick on phones."""
    return f"⏳ Closes {countdown(due)} ({format_duration(max(1, round(seconds)))} in all)."


SCRIPT = "a script"
"""In place of a game's id: every script has the same pictures."""


def _drawn_by(panel: AnyPanel) -> str:
    """The installed game that has this panel's pictures."""
    if panel.game.script is None:
        return panel.game.info.id
    return SCRIPT if panel.game.info.listed else adapter_of(panel.game.script.text)


class Letter(Fact):
    text: str
    game: str | None = None
    pictures: tuple[Json, ...] = ()
    rows: tuple[tuple[Button, ...] | Menu, ...] = ()
    files: tuple[Attachment, ...] = ()
    ping: tuple[int, ...] = ()
    fleeting: bool = False
    countdown: float | None = None
    """The length of a clock that starts when this is delivered."""
    starts_clock: bool = False
    roll_call: bool = False
    """Its delivery is the moment to check that the reader is still in the server."""
    due: int | None = None
    """For a deletion: when the message should have gone."""
    archives: bool = False
    """It is no message, but closes the thread once all before it has been sent."""

    @classmethod
    def of(cls, message: Post, panel: AnyPanel | None = None) -> "Letter":
        return cls(
            text=message.text,
            game=panel and _drawn_by(panel),
            pictures=tuple(map(panel.pictures.dump, message.pictures)) if panel else (),
            rows=tuple(row if isinstance(row, Menu) else tuple(row) for row in message.rows),
            files=tuple(message.files),
            ping=tuple(message.ping),
            fleeting=message.fleeting,
        )

    def words(self, now: int) -> str:
        if self.countdown is None:
            return self.text
        return f"{self.text}\n{closes(now + round(self.countdown * 1000), self.countdown)}"

    def panel_among(self, panels: Mapping[str, AnyPanel]) -> AnyPanel | None:
        scripted = (panel for panel in panels.values() if panel.game.script)
        return next(scripted) if self.game == SCRIPT else panels.get(self.game or "")

    def post(self, panel: AnyPanel | None) -> Post:
        pictures = [panel.pictures.load(picture) for picture in self.pictures] if panel else []
        return Post(self.text, pictures, self.rows, ping=self.ping, files=self.files)
