"""What a host may set, read as a host would type it."""

import re
from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, Self, get_args, get_origin

import pytimeparse2
from pydantic import AfterValidator, BeforeValidator, Field, ValidationError, ValidationInfo, model_validator

from engines.core.errors import Illegal, Unreadable, excerpt
from engines.core.models import STORED, Fact
from engines.core.names import pick
from engines.core.text.typed import plain, require_whole

MINUTE, HOUR, DAY = 60, 3600, 86400
_UNITS = (("d", DAY), ("h", HOUR), ("min", MINUTE), ("s", 1))


def parse_duration(text: str) -> int:
    """The seconds in "90s", "5 min" or "1h30". A bare number or "1:30" has no clear unit, and is refused."""
    words = re.sub(r"(?<=\d),(?=\d\d?(?!\d))", ".", plain(text).replace(" and ", " ").rstrip("."))
    if not re.search("[a-z]", words):
        raise Unreadable(f"{excerpt(text)} needs a unit, as in `90s`, `5 min` or `24h`.")
    seconds = pytimeparse2.parse(re.sub(r"h ?\d\d$", r"\g<0>m", words)) if len(words) <= 50 else None
    if seconds is None:
        raise Unreadable(f"{excerpt(text)} is not a length of time. Try `90s`, `5 min` or `24h`.")
    return round(float(seconds))


def format_duration(seconds: float) -> str:
    left, parts = round(seconds), []
    for unit, size in _UNITS[left < 2 * DAY :]:
        count, left = divmod(left, size)
        if count:
            parts.append(f"{count} {unit}")
    return " ".join(parts) or "0 s"


def _read_duration(value: object) -> object:
    return parse_duration(value) if isinstance(value, str) else value


def _read_time_of_day(text: str) -> str:
    found = re.fullmatch(r"(\d{1,2})(?:[:.h]?(\d\d))?\s*(?:([ap])\.?m\.?)?", text.strip().lower())
    if found and (found[2] or found[3]):
        hour, minute = int(found[1]), int(found[2] or 0)
        if found[3] and 1 <= hour <= 12:
            hour = hour % 12 + 12 * (found[3] == "p")
        if hour < 24 and minute < 60:
            return f"{hour:02}:{minute:02}"
    raise Unreadable(f"{excerpt(text)} is not a time of day. Try `20:00` or `8pm`.")


_AS_DURATION = BeforeValidator(_read_duration)
Duration = Annotated[int, _AS_DURATION, Field(ge=1, le=30 * DAY)]
TimeOfDay = Annotated[str, AfterValidator(_read_time_of_day)]
Pace = Literal["live", "daily"]


class Options(Fact):
    """The options of every game. A game adds its own, and may change the default pace."""

    fixed: ClassVar[frozenset[str]] = frozenset()
    """The game's options that cannot be amended once the match has started."""
    in_older_matches: ClassVar[Mapping[str, object]] = {}
    """For each option that changes a released rule: its value in a match that began before there was such an option."""

    pace: Pace = Field("live", description="live (minutes) or daily (24 h rounds)")
    deadline_at: TimeOfDay | None = Field(
        None, description="daily deadlines fall at this time, in the server's time zone"
    )
    hold: bool = Field(False, description="a round with submissions missing waits for the host")
    reminder: Duration = Field(2 * HOUR, description="how long before a daily deadline the reminder is sent")
    grace: Duration = Field(6 * HOUR, description="how long a daily deadline reopens for if Dealer was offline")
    allow_practice: bool = Field(False, description="its players may practise and review this game meanwhile")

    @model_validator(mode="after")
    def _as_it_began(self, info: ValidationInfo) -> Self:
        if info.context is STORED:
            vars(self).update(
                {name: old for name, old in self.in_older_matches.items() if name not in self.model_fields_set}
            )
        return self

    def paced(self, chosen: int | None, *, live: int, daily: int = DAY) -> int:
        """A length that the host chose, or else the one that suits the pace."""
        return chosen or (live if self.pace == "live" else daily)

    @classmethod
    def find(cls, name: str) -> str:
        return pick(name, {field: [field] for field in cls.model_fields}, "option")

    def amended(self, name: str, text: str) -> Self:
        require_whole(text)
        name = self.find(name)
        default = type(self).model_fields[name].default
        value: object = text.strip()
        word = text.strip().lower()
        if word in ("default", "auto") or (default is None and word in ("none", "off")):
            value = default
        elif any(get_origin(part) is Literal for part in _parts(self, name)):
            value = word
        try:
            return self.model_validate({**self.model_dump(), name: value})
        except ValidationError as error:
            problem = error.errors()[0]["msg"].replace("Input", "it").replace("Value error, ", "")
            problem = problem.replace("a valid boolean, unable to interpret input", "on or off")
            problem = problem.replace("a valid integer, unable to parse string as an integer", "a whole number")
            raise Illegal(f"`{name}` cannot be {excerpt(text)}: {problem}.") from None

    def hides(self, name: str) -> bool:
        """Whether an option's value is kept from the table."""
        return False

    def shown(self, name: str) -> str:
        """An option's value, as `amended` would read it."""
        if self.hides(name):
            return "secret"
        value = getattr(self, name)
        if value is None:
            return "auto"
        if isinstance(value, bool):
            return "on" if value else "off"
        return format_duration(value) if _AS_DURATION in _parts(self, name) else str(value)


def _parts(options: Options, name: str) -> list[object]:
    """Every type and validator within an option's annotation."""
    field = type(options).model_fields.get(name)
    parts: list[object] = [field.annotation, *field.metadata] if field else []
    for part in parts:
        parts += get_args(part)
    return parts


def few_values(options: Options, name: str) -> tuple[str, ...]:
    """An option's values, if it has only a few."""
    parts = _parts(options, name)
    words = (word for part in parts if get_origin(part) is Literal for word in get_args(part))
    return ("on", "off") if bool in parts else tuple(words)
