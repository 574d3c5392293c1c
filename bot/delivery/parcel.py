"""Puts the letters that are waiting for one place into one message, since each message costs a request."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from bot.kit.post import TEXT_LIMIT
from bot.kit.words import close_lists, length
from bot.matches.letter import Letter
from bot.store.letters import Envelope
from engines.core.names import fold

MOST_LETTERS = 20


@dataclass(frozen=True)
class Parcel:
    """Each letter keeps its own row, so an undo or the end of a phase can still take one back before it leaves."""

    envelopes: tuple[Envelope, ...]
    letter: Letter

    @classmethod
    def of(cls, waiting: Sequence[Envelope], now: int) -> Self:
        """The first letter, and as many of the next as can go with it."""
        parcel = cls((waiting[0],), Letter.model_validate_json(waiting[0].letter))
        for envelope in waiting[1:]:
            if envelope.not_before > now or not (joined := parcel._with(envelope)):
                break
            parcel = cls((*parcel.envelopes, envelope), joined)
        return parcel

    @classmethod
    def within(cls, message: str, waiting: Sequence[Envelope], now: int) -> Self | None:
        """The letters that a message on Discord was made of, if it begins with the first."""
        if not fold(message).startswith(fold(cls.of(waiting[:1], now).letter.text)):
            return None
        parcels = (cls.of(waiting[:count], now) for count in range(len(waiting), 0, -1))
        return next(parcel for parcel in parcels if fold(message).startswith(fold(parcel.letter.text)))

    @property
    def last(self) -> Envelope:
        """Only this one can have controls or start a clock."""
        return self.envelopes[-1]

    @property
    def nonce(self) -> str:
        whole = "".join(f"{each.id} {each.target} {each.letter}" for each in self.envelopes)
        return hashlib.sha256(whole.encode()).hexdigest()[:25]

    def _with(self, envelope: Envelope) -> Letter | None:
        last, lead = self.last, self.letter
        if lead.rows or lead.fleeting or lead.files or lead.starts_clock or lead.countdown or _goes_alone(last, lead):
            return None
        if (last.match, last.route, last.attempted) != (envelope.match, envelope.route, envelope.attempted):
            return None
        letter = Letter.model_validate_json(envelope.letter)
        # A phone crops the pictures of a message that has several.
        crowded = lead.pictures and (letter.files or letter.fleeting or letter.pictures not in ((), lead.pictures))
        text = close_lists(f"{lead.text}\n{_body(envelope, letter, after=lead)}")
        if crowded or _goes_alone(envelope, letter) or length(text) > TEXT_LIMIT:
            return None
        pictured = lead if lead.pictures else letter
        return letter.but(text=text, ping=lead.ping + letter.ping, game=pictured.game, pictures=pictured.pictures)


def _goes_alone(envelope: Envelope, letter: Letter) -> bool:
    """Whether it is no new message, or is one that may be replaced or deleted whole."""
    roll_call = envelope.match is None and not envelope.direct
    return bool(envelope.tag or envelope.removes or letter.archives or roll_call)


def _body(envelope: Envelope, letter: Letter, *, after: Letter) -> str:
    """A letter's words, less a DM's heading if the one before has the same."""
    heading, _, rest = letter.text.partition("\n")
    return (
        rest if envelope.direct and envelope.match and rest and after.text.startswith(f"{heading}\n") else letter.text
    )
