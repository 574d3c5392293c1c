from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.matches.times import parse_moment
from engines.core import Refusal

ZONE = "America/New_York"
FRIDAY_3PM = int(datetime(2026, 12, 25, 15, tzinfo=ZoneInfo(ZONE)).timestamp() * 1000)


@pytest.mark.parametrize(
    ("text", "local"),
    [
        ("in 1h30", "25 16:30"),
        ("8.30pm", "25 20:30"),
        ("2pm", "26 14:00"),
        ("8pm KST", "26 06:00"),
        ("7pm UTC", "26 14:00"),
        ("Friday 2pm", "01 14:00"),
        ("Saturday 8pm", "26 20:00"),
        ("today 8pm", "25 20:00"),
    ],
)
def test_a_time_is_the_next_one_that_fits(text, local):
    assert f"{datetime.fromtimestamp(parse_moment(text, FRIDAY_3PM, ZONE) / 1000, ZoneInfo(ZONE)):%d %H:%M}" == local


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1h30", "`in 1h30` or `1:30`"),
        ("friday 8pm", "today or next week"),
        ("1/2 8pm", "day first or month first"),
        ("2 hours ago", "already passed"),
    ],
)
def test_a_doubtful_time_is_not_guessed_at(text, reason):
    with pytest.raises(Refusal, match=reason):
        parse_moment(text, FRIDAY_3PM, ZONE)
