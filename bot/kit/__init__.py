"""What a game's cog is made from. `bot.kit.cog` has the part that needs discord.py, and `bot.kit.canvas` Pillow's."""

from bot.kit import buttons, phrases
from bot.kit.panel import Panel, Scene, screen
from bot.kit.post import QUOTED, Blank, Button, Choice, Form, Menu, Move, Picture, Post, chunks
from bot.kit.table import Table
from bot.kit.words import decimal, escape, exact
from engines.core.text.english import listing, ordinal, plural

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
    "buttons",
    "chunks",
    "decimal",
    "escape",
    "exact",
    "listing",
    "ordinal",
    "phrases",
    "plural",
    "screen",
]
