"""The ways to say no. A refusal changes nothing, and its text is shown to whoever asked."""


class Refusal(Exception):
    """Input that is not accepted. The message names the cause."""

    def __str__(self) -> str:
        """The message, without any half of a character that it quotes, which could be neither stored nor sent."""
        return super().__str__().encode(errors="replace").decode()


class Unreadable(Refusal):
    """Text that cannot be read as a move or a file. It is never a wrong answer."""


class Illegal(Refusal):
    """A readable move that the rules forbid."""


class Ambiguous(Refusal):
    """Text that could mean more than one thing."""


class Late(Refusal):
    """Input for a phase that was over, or had not been shown yet, when it was sent."""


def excerpt(text: str, limit: int = 40) -> str:
    """Somebody's words, shortened and fenced so that a refusal can point at them."""
    line = " ".join(text.replace("`", "'").split())
    return f"`{line[:limit]}…`" if len(line) > limit else f"`{line or ' '}`"
