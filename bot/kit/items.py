"""The words and buttons for a final's items."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from bot.kit import phrases
from bot.kit.post import Button, Post, Row
from bot.kit.table import Table
from engines.core import Illegal, Viewer
from engines.core.parts.items import (
    COPY,
    DISABLER,
    ItemChosen,
    ItemEvent,
    ItemMove,
    ItemsView,
    ItemUsed,
    format_item_move,
)
from engines.core.text.english import listing

_AIMING = (
    "## Items\n"
    f"**{COPY}** gives one of your items a second use. **{DISABLER}** cancels one use of an item of your opponent's. "
    "Both are aimed now, in secret; one that is not aimed is kept, and does nothing in this game."
)


def holdings(held: Sequence[Sequence[str]], table: Table) -> list[str]:
    """A line for each seat that holds anything."""
    counted = ([f"{item} ×{uses}" if uses > 1 else item for item, uses in Counter(items).items()] for items in held)
    return [f"🎒 {table.name(seat)} holds {listing(items)}." for seat, items in enumerate(counted) if items]


def item_button(move: ItemMove) -> Button:
    text = format_item_move(move)
    return Button.move(text[0].upper() + text[1:], text, "primary" if move.use else "secondary")


def item_step(view: ItemsView, table: Table, viewer: Viewer, offer: str) -> Post:
    """The open sealed step, as a prompt or a private view. `offer` is the game's words for the item that it offers.

    The public prompt for aiming has a button to the panel's `items` screen, which should return `item_choices`.
    """
    rows: Sequence[Row]
    if view.offered:
        post = Post(offer, how=phrases.how_to(f"use {view.offered}", secret=True))
        rows = [[item_button(ItemMove(item=view.offered, use=use)) for use in (True, False)]]
    else:
        own = next(item for items in view.held for item in items if item != DISABLER)
        post = Post(_AIMING, how=phrases.how_to(f"copy {own}", f"disable {own}", secret=True))
        rows = [[Button.screen("Aim my items", "items", style="primary")]]
    chosen = (
        f"✅ {'You have' if seat == viewer else f'{table.name(seat)} has'} chosen: {format_item_move(move)}."
        for seat, moves in view.chosen.items()
        for move in moves
    )
    post = post.with_lines(*holdings(view.held, table), *chosen)
    return replace(post, rows=_rows(view) if isinstance(viewer, int) else rows)


def item_choices(view: ItemsView) -> Post:
    if not view.choices:
        raise Illegal("You have no item to aim now.")
    both = len({move.item for move in view.choices}) > 1
    return Post(f"Choose one{' in each row' if both else ''}. Nobody sees it until the step closes.", rows=_rows(view))


def _rows(view: ItemsView) -> list[list[Button]]:
    return [[*map(item_button, moves)] for _, moves in groupby(view.choices, key=lambda move: move.item)]


def announce_item(event: ItemEvent, table: Table) -> Post | None:
    if isinstance(event, ItemChosen):
        return replace(
            phrases.receipt("Items", f"You {format_item_move(event.move)}.", "the step closes"), in_place=False
        )
    if isinstance(event, ItemUsed):
        return Post(f"✨ {table.name(event.seat)} uses **{event.item}**{f' on {event.on}' if event.on else ''}.")
    if event.offered:
        return Post(f"Both used {event.offered}, so they cancel out.") if len(event.users) > 1 else None
    return Post("\n".join(holdings(event.held, table)) or "No items are left.")
