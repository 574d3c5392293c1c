from bot.kit import Choice, Menu, Panel, Post, Scene, Table
from bot.kit.phrases import how_to, verdict
from engines.core import Deadline, Event

from .game import GAME, Shown, View

NUMBERS = Menu.move("Your number", (Choice(label=str(number), value=str(number)) for number in range(1, 21)))


class LowestUniquePanel(Panel[View]):
    game = GAME

    def prompt(self, scene: Scene[View], deadline: Deadline) -> Post:
        return Post(GAME.info.summary, rows=[NUMBERS], how=how_to("3", secret=True))

    def status(self, scene: Scene[View]) -> Post:
        return Post(f"Your number is {scene.view.mine}." if scene.view.mine else GAME.info.summary, rows=[NUMBERS])

    def announce(self, event: Event, table: Table) -> Post:
        assert isinstance(event, Shown)
        picks = (f"{table.name(seat)} picked {number}." for seat, number in event.picks.items())
        return verdict(table, event.winners, "the numbers are in").with_lines(*picks)


PANEL = LowestUniquePanel()
