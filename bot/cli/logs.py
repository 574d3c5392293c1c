"""A log that can be shared: it holds no token, and nothing from a match."""

import logging
import re
import traceback
from types import TracebackType

import discord

_TOKEN_IN_ADDRESS = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s?'\"]+")
_SAFE_TO_QUOTE = (discord.HTTPException, discord.ConnectionClosed, OSError)
ExcInfo = tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]


class DiscreetFormatter(logging.Formatter):
    def __init__(self, token: str = "") -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None
        if record.name == "asyncio" and record.exc_info:
            # Below its first line, asyncio's message quotes the task's exception.
            record.msg, record.args = record.getMessage().partition("\n")[0], None
        line = _TOKEN_IN_ADDRESS.sub(r"\1[token]", super().format(record))
        return line.replace(self._token, "[token]") if self._token else line

    def formatException(self, info: ExcInfo) -> str:
        """Where each exception was raised, and its type. Its message may quote a move, a maze or a seed."""
        lines: list[str] = []
        error, seen = info[1], set()
        while error and id(error) not in seen:
            seen.add(id(error))
            frames = traceback.format_tb(error.__traceback__) or re.findall(r'(?m)^  File ".*\n', str(error))
            message = f": {error}" if isinstance(error, _SAFE_TO_QUOTE) else ""
            lines = ["Traceback:\n", *frames, f"{type(error).__name__}{message}\n", *lines]
            error = error.__cause__ or error.__context__
        return "".join(lines).rstrip()


def start_logging(level: int, token: str = "") -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter(token))
    logging.basicConfig(level=level, handlers=[handler])
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    # It warns that prefix commands cannot be read, and Dealer has none.
    logging.getLogger("discord.ext.commands.bot").setLevel(logging.ERROR)
