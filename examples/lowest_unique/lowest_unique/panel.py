from bot.kit import Choice, Menu, Panel, Post, Scene, Table
from engines.core import Deadline, Event

from .game import GAME, Shown, View

NUMBERS = Menu.move("Your number", (Choice(label=str(number), value=str(number)) for number in range(1, 21)))


class LowestUniquePanel(Panel[View]):
    game = GAME

    def prompt(self, scene: Scene[View], deadline: Deadline) -> Post:
        return Post("Pick the lowest number that nobody else will: use the menu, or DM me `3`.", rows=[NUMBERS])

    def status(self, scene: Scene[View]) -> Post:
        return Post(f"Your number is {scene.view.mine}." if scene.view.mine else GAME.info.summary, rows=[NUMBERS])

    def announce(self, event: Event, table: Table) -> Post:
        assert isinstance(event, Shown)
        picks = (f"{table.name(seat)} picked {number}." for seat, number in event.picks.items())
        return Post(f"**Won by {table.names(event.winners) or 'nobody'}.**").with_lines(*picks)


PANEL = LowestUniquePanel()
