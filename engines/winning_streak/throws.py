"""Rock, paper and scissors: what beats what, and how people type them."""

import re
from typing import Literal

from engines.core.names import pick

Throw = Literal["rock", "paper", "scissors"]
BEATS: dict[Throw, Throw] = {"rock": "scissors", "paper": "rock", "scissors": "paper"}
THROWS = tuple(BEATS)

_NAMES: dict[Throw, tuple[str, ...]] = {
    "rock": ("rock", "r", "stone", "바위", "✊", "👊", "🪨"),
    "paper": ("paper", "p", "보", "✋", "🖐", "🤚", "📄", "📃"),
    "scissors": ("scissors", "s", "가위", "✌", "✂"),
}
_LEAD_IN = re.compile(r"\A\s*(?:i\s+)?(?:throw|play|pick|choose)\b:?", re.IGNORECASE)
_EMOJI_STYLES = re.compile("[\ufe0f\U0001f3fb-\U0001f3ff]")


def parse_throw(text: str) -> Throw:
    return pick(_EMOJI_STYLES.sub("", _LEAD_IN.sub("", text)), _NAMES, "throw")
