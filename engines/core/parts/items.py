"""The items of a final, for two players. What each holds is public; what they choose in a sealed step is not.

There are two sealed steps. Item Copy and Item Disabler are aimed before the game starts, and a game may `offer` one of
its own items to all who hold it. While `deadlines` returns a step, the game hands it moves and `close`s it in time.
"""

import re
from collections.abc import Sequence
from typing import ClassVar, Self

from pydantic import Field

from engines.core.contract import OptionsT, Turn
from engines.core.dice import Dice
from engines.core.errors import Illegal, Unreadable
from engines.core.models import Fact, State
from engines.core.names import fold, pick
from engines.core.nouns import Action, Deadline, Event, Seat, Viewer, Watcher
from engines.core.parts.sealed import Sealed

COPY, DISABLER = "Item Copy", "Item Disabler"
AIMED = (COPY, DISABLER)
"""The items that work in any game. A game lists them in `GameInfo.items` after its own."""

_MOVE = re.compile(r"((?a:use|keep|copy|disable))\b[\s:]*(.*)", re.IGNORECASE | re.DOTALL)


class ItemMove(Action):
    item: str
    use: bool = True
    """False keeps it for later."""
    on: str | None = None
    """What a Copy or a Disabler is aimed at."""


class ItemChosen(Event):
    """The receipt for a sealed choice."""

    move: ItemMove


class ItemUsed(Event):
    reveals: ClassVar[bool] = True

    seat: int
    item: str
    on: str | None = None


class ItemsSettled(Event):
    """The end of a sealed step."""

    reveals: ClassVar[bool] = True

    offered: str | None
    users: tuple[int, ...]
    held: tuple[tuple[str, ...], ...]


ItemEvent = ItemChosen | ItemUsed | ItemsSettled


class ItemsView(Fact):
    held: tuple[tuple[str, ...], ...]
    """By seat. An item that has two uses is there twice."""
    offered: str | None
    choices: tuple[ItemMove, ...]
    """All that the viewer may choose in the step that is open."""
    chosen: dict[int, tuple[ItemMove, ...]]
    """The sealed choices that the viewer may know."""


def parse_item_move(text: str, items: Sequence[str]) -> ItemMove | None:
    """Reads `use Peek`, `keep Peek`, `copy Peek`, `disable Peek`, or an item's name alone."""
    found = _MOVE.fullmatch(text.strip())
    if found is None:
        return next((ItemMove(item=item) for item in items if fold(item) == fold(text)), None)
    verb, name = found[1].lower(), " ".join(found[2].split()).rstrip(" .!")
    aimed = {"copy": COPY, "disable": DISABLER}.get(verb)
    if not name:
        raise Unreadable(f"Name the item, as in `{verb} {items[0]}`.")
    if aimed and fold(name) in ("nothing", "none"):
        return ItemMove(item=aimed, use=False)
    item = pick(name, {item: (item, item.split()[-1]) for item in items}, "item")
    return ItemMove(item=aimed, on=item) if aimed else ItemMove(item=item, use=verb == "use")


def format_item_move(move: ItemMove) -> str:
    if move.on:
        return f"{'copy' if move.item == COPY else 'disable'} {move.on}"
    return f"{'use' if move.use else 'keep'} {move.item}"


def random_item_move(view: ItemsView, seat: int, dice: Dice) -> str | None:
    decided = {move.item for move in view.chosen.get(seat, ())}
    moves = [move for move in view.choices if move.item not in decided]
    return format_item_move(dice.choice(moves)) if moves else None


def best_item_move(view: ItemsView, seat: int, ranking: Sequence[str]) -> str | None:
    """Uses what is on offer, and aims at the first item that it can of `ranking`, which lists them all."""
    decided = {move.item for move in view.chosen.get(seat, ())}
    moves = [move for move in view.choices if move.use and move.item not in decided]
    return format_item_move(min(moves, key=lambda move: ranking.index(move.on or move.item))) if moves else None


class Items(State):
    held: list[list[str]]
    step: dict[str, Sealed[ItemMove]] = Field(default_factory=dict)
    """The items that are being decided on, each with its holders' choices."""

    @classmethod
    def dealt(cls, seats: Sequence[Seat], items: Sequence[str]) -> Self:
        """Takes those of the seats' items that are among `items`, and opens the aiming step if there is any to do."""
        dealt = cls(held=[[item for item in seat.items if item in items] for seat in seats])
        dealt.offer(*AIMED)
        return dealt

    def holds(self, seat: int, item: str) -> bool:
        return item in self.held[seat]

    def offer(self, *items: str) -> bool:
        """Opens a sealed step for these items. False if nobody has a choice to make."""
        self.step = {item: Sealed[ItemMove]() for item in items if self._choosers(item)}
        return bool(self.step)

    def deadlines(self, phase: str, seconds: float) -> list[Deadline]:
        seats = {seat for item in self.step for seat in self._choosers(item)}
        waiting = {seat for item, sealed in self.step.items() for seat in sealed.missing(self._choosers(item))}
        deadline = Deadline(
            phase=phase,
            kind="sealed",
            seconds=seconds,
            seats=tuple(sorted(seats)),
            waiting=tuple(sorted(waiting)),
            brisk=True,
        )
        return [deadline] if self.step else []

    def choose(self, seat: int, move: ItemMove, turn: Turn[OptionsT]) -> None:
        """Takes a choice in the open step. It can be replaced until the step closes."""
        self.require(seat, move.item)
        if move.item not in self.step or not self._choices(seat, move.item):
            raise Illegal(f"{move.item} cannot be used now.")
        if move not in (choices := self._choices(seat, move.item)):
            moves = ", ".join(f"`{format_item_move(choice)}`" for choice in choices)
            raise Illegal(f"Your {move.item} cannot do that. Choose from {moves}.")
        self.step[move.item].put(seat, move, turn.at)
        turn.tell(seat, ItemChosen(move=move))

    def close(self, turn: Turn[OptionsT]) -> int | None:
        """Plays the step's choices; whoever made none keeps the item. Returns the user, if there was only one."""
        used = [(seat, move) for sealed in self.step.values() for seat, move in sealed.open().items() if move.use]
        for seat, move in used:
            self.spend(seat, move.item, turn, on=move.on)
        disabled = [(1 - seat, move.on) for seat, move in used if move.item == DISABLER and move.on]
        for seat, move in used:
            if move.item == COPY and move.on and (seat, COPY) not in disabled:
                self.held[seat].append(move.on)
        for seat, item in disabled:
            if self.holds(seat, item):
                self.held[seat].remove(item)
        users = tuple(sorted({seat for seat, _ in used}))
        turn.announce(ItemsSettled(offered=self._offered, users=users, held=self.left()))
        self.step = {}
        return users[0] if len(users) == 1 else None

    def require(self, seat: int, item: str) -> None:
        if not self.holds(seat, item):
            raise Illegal(f"You do not hold {item}.")

    def spend(self, seat: int, item: str, turn: Turn[OptionsT], on: str | None = None) -> None:
        self.require(seat, item)
        self.held[seat].remove(item)
        turn.announce(ItemUsed(seat=seat, item=item, on=on))

    def left(self) -> tuple[tuple[str, ...], ...]:
        return tuple(map(tuple, self.held))

    def view(self, viewer: Viewer) -> ItemsView:
        choices = [move for item in self.step if isinstance(viewer, int) for move in self._choices(viewer, item)]
        chosen = {
            seat: tuple(move for sealed in self.step.values() if (move := sealed.get(seat)))
            for seat in range(len(self.held))
            if viewer in (seat, Watcher.HOST)
        }
        return ItemsView(held=self.left(), offered=self._offered, choices=tuple(choices), chosen=chosen)

    def vary_secrets(self, viewer: Viewer, dice: Dice) -> None:
        for item, sealed in self.step.items():
            for seat in sealed.entries.keys() - {viewer}:
                sealed.entries[seat] = dice.choice(self._choices(seat, item))

    @property
    def _offered(self) -> str | None:
        return next((item for item in self.step if item not in AIMED), None)

    def _choosers(self, item: str) -> list[int]:
        return [seat for seat in range(len(self.held)) if self._choices(seat, item)]

    def _choices(self, seat: int, item: str) -> list[ItemMove]:
        if not self.holds(seat, item):
            return []
        if item == COPY:
            uses = [ItemMove(item=item, on=own) for own in dict.fromkeys(self.held[seat]) if own not in AIMED]
        elif item == DISABLER:
            uses = [ItemMove(item=item, on=other) for other in dict.fromkeys(self.held[1 - seat]) if other != DISABLER]
        else:
            uses = [ItemMove(item=item)]
        return [*uses, ItemMove(item=item, use=False)] if uses else []
