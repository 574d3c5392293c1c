"""A player who spends Time only where it pays, and a guest who hunts.

A path is one search of the finder, over `LONGEST_PLAN` seconds at most, with a beam of `WIDTH`. A loop is one hunt of
70 moves, with a beam of 96 at most, for `QUARRIES` imagined players.
"""

from engines.championship_edition.chart import Chart
from engines.championship_edition.finder import Search, Terms
from engines.championship_edition.hunting import hunting_loop, shortest_loop
from engines.championship_edition.maze import REVERSE, Maze
from engines.championship_edition.model import Figures, View
from engines.championship_edition.notation import LONGEST_PATH
from engines.championship_edition.peeks import ghost_price
from engines.championship_edition.runs import OVERFLOW_CAP
from engines.core import Dice
from engines.core.players import Decision, Level, Player, Sight

WIDTH: dict[Level, int] = {"easy": 3, "normal": 16, "hard": 200}
QUARRIES: dict[Level, int] = {"easy": 2, "normal": 16, "hard": 100}
USUAL_PLAN, POWER_PLAN, LONGEST_PLAN = 70, 80, 200
"""The most seconds that are considered for one maze."""
SECOND = 300
"""The points that a second would earn in a later maze, at full Overflow."""
AMBUSH = 16
"""The seconds spent at the fruit with power. Every ghost comes back there, and each second is two of its moves."""
EATEN_ON_THE_WAY, EATEN_IN_AMBUSH = 0.4, 0.3
"""The chance of eating any one ghost."""


class Strong(Player[View]):
    def decide(self, sight: Sight[View], dice: Dice) -> Decision | None:
        view, me, maze = sight.view, sight.view.me, sight.view.maze
        if me is None or not me.active or maze is None:
            return None
        if not me.is_player and me.asked:
            # Having the fewest points bars its player from winning, so it keeps one for each round so far.
            spare = (me.ghost_points or 0) - view.round
            return Decision(f"{'agree' if spare >= ghost_price(me.asked - view.round) else 'decline'} {me.asked}")
        if me.path:
            return None
        if me.figures:
            moves = _path(view, maze, me.figures, WIDTH[sight.level])
        elif len(view.pairs) == 1:
            # Any meeting now catches its own player, so it stays where the run is ending anyway.
            moves = shortest_loop(maze)
        else:
            moves = hunting_loop(maze, QUARRIES[sight.level], dice, swaps_count=view.rules.swaps_count)
        return Decision(moves) if len(moves) <= LONGEST_PATH else None


def _path(view: View, maze: Maze, figures: Figures, width: int) -> str:
    """Of the best path for each number of seconds, the one that is worth most once its seconds are paid for."""
    chart, ghosts = Chart(maze), len(view.pairs)
    share = figures.time // max(1, view.rules.max_rounds - view.round + 1)
    opening = chart.to_power()
    usual = max(POWER_PLAN if opening else USUAL_PLAN, chart.to_fruit[chart.start] * 2)
    seconds = min(figures.time, LONGEST_PLAN, max(share, usual))
    if len(opening) > seconds // 2:
        opening = ""
    # Below the cap a pellet scores less, but it brings the cap nearer by as much. So all are valued at the cap.
    endings = Search(chart, Terms(seconds, figures.time, OVERFLOW_CAP), width, opening).endings
    if not endings:
        return chart.completed(opening)

    prey = ghosts * figures.overflow if opening else 0

    def worth(second: int) -> float:
        """Seconds within this round's share are free, since the match would end with them unspent."""
        return endings[second].pellets * (OVERFLOW_CAP + prey * EATEN_ON_THE_WAY) - SECOND * max(0, second - share)

    walk = endings[max(endings, key=worth)]
    lurks = walk.pellets * prey * EATEN_IN_AMBUSH > SECOND * AMBUSH
    return chart.completed(walk.moves) + (_ambush(chart) if lurks else "")


def _ambush(chart: Chart) -> str:
    ways = [move + REVERSE[move] for move in chart.exits[chart.fruit]]
    return "".join(ways[second % len(ways)] for second in range(AMBUSH))


PLAYER = Strong()
