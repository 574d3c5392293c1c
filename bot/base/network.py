"""The ways in which a request to Discord fails."""

import aiohttp
import discord

NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
UNKNOWN_CHANNEL, UNKNOWN_MEMBER = 10003, 10007
MISSING_ACCESS, QUARANTINED, NEEDS_2FA, BLOCKED_BY_AUTOMOD, HARMFUL_LINK = 50001, 20026, 60003, 200000, 240000
DM_REFUSED = (50007, 50278)
_AUTOMOD = (
    "The server's AutoMod blocked it. A server manager can exempt Dealer's role from the rule, "
    "under Server Settings → AutoMod."
)
_NO_MESSAGES = "That channel takes no messages of its own. In a forum, use one of its posts."
_CAUSES = {
    QUARANTINED: (
        "Discord has flagged this bot as a spammer, and lets it send no DMs. "
        "Whoever runs Dealer can appeal to Discord's developer support."
    ),
    40005: "Its files are larger than Discord takes.",
    40058: _NO_MESSAGES,
    50008: _NO_MESSAGES,
    NEEDS_2FA: (
        "This server requires two-factor authentication for moderation, "
        "so whoever runs Dealer must switch that on for the Discord account that owns the bot."
    ),
    160005: "The thread is locked. A moderator can unlock it.",
    BLOCKED_BY_AUTOMOD: _AUTOMOD,
    200001: _AUTOMOD,
    HARMFUL_LINK: "Discord's filter took a link in it for a harmful one.",
}


def code_of(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def cause(error: BaseException) -> str:
    """The cause and cure of a refusal that would be mistaken for a lack of permissions or closed DMs. Else empty."""
    return _CAUSES.get(code_of(error), "")


def describe(error: BaseException) -> str:
    """Words an error for the log. An aiohttp error's own text can hold an address with an interaction's token."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__
