"""What a check-up found, and the cure for each fault.

A report is safe to share because it is made only of the words here, the names of permissions, and numbers.
"""

import platform
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version
from typing import Literal

import discord

from bot.base import permissions
from bot.kit import Post, listing, plural

IN_THE_SERVER = "Give Dealer's role {} under Server Settings → Roles."
IN_THIS_CHANNEL = "Allow Dealer {} under Edit Channel → Permissions."
ROLE_ORDER = "Under Server Settings → Roles, give Dealer a role that is above those of its seasons."
NO_ACCESS = (50001, 50013)
_OPEN_DMS = "Allow direct messages in this server's Privacy Settings, and unblock Dealer. Players must do the same."
_TOO_LARGE = "Discord takes less here than players may send with a move, so ask them for smaller files."
_AUTOMOD = "AutoMod blocked it. Exempt Dealer's role under Server Settings → AutoMod."
_THREAD_SHUT = "This thread is archived or locked. Open it again, or use another."
CURES = {
    20026: "Discord has flagged this bot as spam. Whoever runs it must appeal to Discord's support.",
    30005: "This server has all the roles that Discord allows. Delete some: a season needs five.",
    30013: "This server has all the channels that Discord allows. Delete some; `/room delete` clears an old season's.",
    40003: "Dealer is opening DMs too fast. Try again in some minutes.",
    40005: _TOO_LARGE,
    50007: _OPEN_DMS,
    50045: _TOO_LARGE,
    50083: _THREAD_SHUT,
    50278: _OPEN_DMS,
    60003: "This server requires two-factor authentication for moderation. "
    "Whoever owns the bot must switch it on for their own Discord account.",
    160005: _THREAD_SHUT,
    160006: "This server has all the active threads that Discord allows. Close some.",
    200000: _AUTOMOD,
    200001: _AUTOMOD,
    400001: "Discord has limited uploads in this server. Its owner must ask Discord's support.",
}
SIGNS = {"passed": "✅", "failed": "⛔", "skipped": "➖"}


@dataclass(frozen=True)
class Finding:
    subject: str
    verdict: Literal["passed", "failed", "skipped"]
    detail: str = ""


class Failed(Exception):
    """A check that failed though Discord refused nothing. Its text goes into the report."""


def label(permission: str) -> str:
    """A permission as Discord's settings name it."""
    return permissions.INVITED.get(permission) or permission.replace("_", " ").title()


def lacking(granted: discord.Permissions, *wanted: str) -> str:
    return listing(label(name) for name in wanted if not getattr(granted, name))


def explain(error: Exception, if_forbidden: str) -> str:
    """Discord's code and the cure. Discord's own words are left out, as they can quote names."""
    if isinstance(error, TimeoutError):
        return "Discord did not answer in time. The connection of Dealer's machine is slow, or Discord is limiting it."
    if not isinstance(error, discord.HTTPException):
        return f"Discord could not be reached ({type(error).__name__}). Check the connection of Dealer's machine."
    if error.code in NO_ACCESS:
        cure = if_forbidden or "Dealer seems to hold what this needs. See whether it is timed out, and try again."
    elif error.status >= 500:
        cure = "The fault is Discord's. Try again later."
    else:
        cure = CURES.get(error.code, "Dealer knows no cure for this. Show this report to whoever runs the bot.")
    return f"Discord's code {error.code} (HTTP {error.status}). {cure}"


def report(findings: Sequence[Finding]) -> Post:
    faults = sum(finding.verdict == "failed" for finding in findings)
    return Post(f"## Check-up: {plural(faults, 'fault') if faults else 'all passed'}").with_lines(
        *(f"{SIGNS[each.verdict]} **{each.subject}**{f': {each.detail}' * bool(each.detail)}" for each in findings),
        "Now try the menu and the form below. The roll call shows which players Dealer can reach.",
        f"-# Dealer {version('genius-dealer')}, discord.py {discord.__version__}, Python {platform.python_version()}, "
        f"{platform.system()}. This report has no names, ids or secrets, so it is safe to share.",
    )
