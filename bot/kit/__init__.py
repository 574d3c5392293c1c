"""What a game's cog is made from. `bot.kit.cog` has the part that needs discord.py, and `bot.kit.canvas` Pillow's."""

from bot.kit.panel import Panel, Scene, screen
from bot.kit.post import QUOTED, Blank, Button, Choice, Form, Menu, Move, Picture, Post
from bot.kit.table import Table
from bot.kit.words import decimal, escape, exact
from engines.core.english import listing, ordinal, plural

__all__ = [
    "QUOTED",
    "Blank",
    "Button",
    "Choice",
    "Form",
    "Menu",
    "Move",
    "Panel",
    "Picture",
    "Post",
    "Scene",
    "Table",
    "decimal",
    "escape",
    "exact",
    "listing",
    "ordinal",
    "plural",
    "screen",
]
