"""Tells a move from talk, in the room where a player both submits and speaks with the host."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bot.kit.post import Menu, Post
from bot.matches import attachments, direct, notices, playing, typed_moves
from bot.matches.match import Match
from engines.core import Refusal
from engines.core.errors import MENTION
from engines.core.running import log
from engines.core.text.markup import unwrapped

Verdict = Literal["ignore", "view", "play", "ask", "unread", "talk"]
_SMALL_TALK = re.compile(
    r"[?？👍👌😀-🙏]|\.\.\.|<@&|"
    r"\b(i|im|you|your|we|it|is|are|was|do|does|did|can|could|would|should|what|when|why|how|if|but|not|"
    r"maybe|think|wait|sorry|thanks?|thx|ty|ok|okay|k|yes|yeah|yep|no|nope|sure|hi|hello|hey|lol|haha|hm+|oh|oops|"
    r"good|nice|cool|great|gg|gl|brb|help|right|done|fine|true|same)\b",
    re.IGNORECASE,
)
_NONSENSE = "zqxj vkwy"
CANNOT_READ = (
    "Dealer cannot read what is typed here, so if that was a move, **it has not counted.** "
    "Use the buttons or `/submit`, send a DM, or begin the message by mentioning Dealer."
)
TAKEN_FOR_TALK = "Dealer took that for talk, and not for a move. **Nothing from you has counted yet.**"


@dataclass(frozen=True)
class Remark:
    """A player's message in their own room."""

    id: int
    text: str
    readable: bool
    to_dealer: bool
    to_a_person: bool
    """Whether it may answer somebody: it is a reply to them, or they spoke just before it."""


def _reading(match: Match, text: str, seat: int) -> log.Play | None:
    try:
        return typed_moves.read(match, playing.bare(text), seat, None)
    except Refusal:
        return None


def judge(match: Match, remark: Remark) -> Verdict:
    seat, text = match.rights.require_seat(), remark.text
    clock = match.referee.clocks.of(seat)
    may_note = clock is not None and not clock.withheld and match.setup.occupant(seat).unread != clock.id
    if not remark.readable:
        return "unread" if may_note else "ignore"
    if unwrapped(text).lower() in ("me", "status", "board") and not remark.to_a_person:
        return "view"
    if remark.to_dealer:
        return "ask" if direct.is_doubtful(match, text) else "play"
    strangers = any(match.setup.seat_of(int(user)) is None for user in MENTION.findall(text))
    chatty = remark.to_a_person or strangers or bool(_SMALL_TALK.search(text))
    if (move := _reading(match, text, seat)) is None:
        if clock and text and not chatty:
            return "play"
        return "talk" if may_note and clock and seat in clock.deadline.waiting else "ignore"
    if not clock and _is_alike(move, _reading(match, _NONSENSE, seat)):
        return "ignore"
    scene, words = match.scene(seat), playing.bare(text)
    free = _is_alike(move, _reading(match, f"{text} {_NONSENSE}", seat))
    loose = match.panel.doubts(scene, words, among_talk=True) or _is_stray_word(words, match.panel.status(scene))
    return "ask" if chatty or free or loose else "play"


def _is_alike(move: log.Play, nonsense: log.Play | None) -> bool:
    """Where nonsense makes the same kind of move, that the game can read a message shows nothing."""
    return nonsense is not None and nonsense.action["$"] == move.action["$"]


def _is_stray_word(text: str, status: Post) -> bool:
    """Whether it is one ordinary word that the game does not offer. `fine` is a typo for 5, and four tiles."""
    labels = (each.label for row in status.rows for each in (row.choices if isinstance(row, Menu) else row))
    offered = re.findall(r"\w+", " ".join([*labels, *re.findall("`[^`]*`", status.how)]).lower())
    return len(text) > 1 and text.isalpha() and not text.isupper() and text.lower() not in offered


def act(match: Match, remark: Remark, verdict: Verdict, files: Sequence[attachments.File]) -> None:
    seat = match.rights.require_seat()
    if verdict == "view":
        match.mail.reply(playing.status(match, seat))
    elif verdict == "play":
        direct.play(match, remark.id, remark.text, files, edited=bool(match.sender.edited))
    elif verdict == "ask":
        direct.ask(match, remark.id, remark.text, with_files=bool(files))
    elif clock := match.referee.clocks.of(seat):
        match.setup.occupant(seat).unread = clock.id
        rows = match.panel.status(match.scene(seat)).rows
        note = Post(CANNOT_READ if verdict == "unread" else TAKEN_FOR_TALK, rows=rows)
        match.mail.reply(note.with_buttons(notices.MY_VIEW))
