"""Wall-clock times, in a server's time zone."""

import asyncio
import re
from datetime import datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.base.clock import milliseconds
from engines.core import Ambiguous, Illegal, Unreadable
from engines.core.errors import excerpt
from engines.core.names import fold
from engines.core.options import DAY, parse_duration

_EXAMPLES = "Try `in 2h`, `20:00`, `tomorrow 8pm` or `2027-01-05 20:00`."
_WEEKDAY = re.compile(r"(?i)(on |this )?(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? (at )?\d\d?([:.]\d\d| ?[ap]m)")
_TIME_IN_ZONE = re.compile(r"(?i)\d\d?([:.]\d\d)? ?([ap]m)? [a-z]{2,4}([+-][\d:]+)?")


def daily_deadline(now: int, due: int, time_of_day: str, zone: str) -> int:
    """The given local time that is nearest to `due`, so a round is never under half a day."""
    local = datetime.fromtimestamp(due / 1000, ZoneInfo(zone))
    days = (local.date() + timedelta(days=shift) for shift in (1, 0, -1))
    moments = (milliseconds(datetime.combine(day, time.fromisoformat(time_of_day), local.tzinfo)) for day in days)
    return min((moment for moment in moments if moment > now), key=lambda moment: abs(moment - due))


async def read_moment(text: str, now: int, zone: str, *, extending: int | None = None) -> int:
    """Runs `parse_moment` off the event loop, since the first date that is read loads a large library."""
    return await asyncio.to_thread(parse_moment, text, now, zone, extending=extending)


def parse_moment(text: str, now: int, zone: str, *, extending: int | None = None) -> int:
    """Reads "in 2h", "+30m", "tomorrow 8pm" or a Discord timestamp. A `+` counts from `extending`, if that is later."""
    text = text.strip()
    if stamp := re.fullmatch(r"<t:(\d{1,11})(:\w)?>", text):
        moment = int(stamp[1]) * 1000
    elif french := re.fullmatch(r"(?i)(\d\d?)h(\d\d)", text):
        raise Ambiguous(f"{excerpt(text)} could be a length or a time. Write `in {text}` or `{french[1]}:{french[2]}`.")
    else:
        try:
            seconds = parse_duration(re.sub(r"(?i)^(in|\+)\s*", "", text))
            moment = (max(now, extending or now) if text.startswith("+") else now) + seconds * 1000
        except Unreadable:
            moment = _parse_date(text, now, zone)
    if moment <= now:
        raise Illegal(f"{excerpt(text)} has already passed. {_EXAMPLES}")
    if moment > now + 365 * DAY * 1000:
        raise Illegal(f"{excerpt(text)} is more than a year away. {_EXAMPLES}")
    return moment


def _parse_date(text: str, now: int, zone: str) -> int:
    if re.fullmatch(r"[+-]?\d+", text):
        raise Ambiguous(f"{excerpt(text)} needs a unit or a colon. {_EXAMPLES}")
    import dateparser  # It takes half a second to load.

    base = datetime.fromtimestamp(now / 1000, ZoneInfo(zone)).replace(tzinfo=None)
    readings: set[int] = set()
    for order in ("YMD",) if re.match(r"\d{4}-", text) else ("DMY", "MDY"):
        settings = {"RELATIVE_BASE": base, "PREFER_DATES_FROM": "future", "DATE_ORDER": order}
        found: datetime | None = dateparser.parse(text[:100], languages=["en"], settings=settings)
        if found:
            readings.add(milliseconds(found if found.tzinfo else found.replace(tzinfo=ZoneInfo(zone))))
    if not readings:
        raise Unreadable(f"{excerpt(text)} is not a time that Dealer can read. {_EXAMPLES}")
    if len(readings) > 1:
        raise Ambiguous(f"{excerpt(text)} could be day first or month first. Name the month, as in `5 Jan 20:00`.")
    moment = readings.pop()
    if _WEEKDAY.match(text) and moment - 7 * DAY * 1000 > now:
        raise Ambiguous(f"{excerpt(text)} could be today or next week. Write `today`, or give the date.")
    # With a time zone after it, the library does not always move a time that has passed on to tomorrow.
    return moment + DAY * 1000 if moment <= now and _TIME_IN_ZONE.fullmatch(text) else moment


@cache
def timezones() -> list[str]:
    return ["UTC", *sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))]


def find_timezone(text: str) -> str:
    """Reads "America/New_York" or "new york"."""
    typed = "utc" if fold(text) == "gmt" else fold(text)
    for zone in timezones():
        if typed in (fold(zone), fold(zone.rpartition("/")[2])):
            return zone
    raise Unreadable(f"{excerpt(text)} is not a time zone. Name a large city that keeps your time, such as `Seoul`.")
