"""Players that make legal moves at random."""

from engines.championship_edition.maze import REVERSE, STEPS, Maze
from engines.championship_edition.model import View
from engines.championship_edition.peeks import furthest_peek, ghost_price
from engines.core import Dice


def random_move(view: View, garnets: int, dice: Dice) -> str | None:
    me = view.me
    if me is None or not me.active or view.maze is None:
        return None
    if not me.is_player and me.asked:
        return "agree" if (me.ghost_points or 0) >= ghost_price(me.asked - view.round) else "decline"
    if me.path:
        return None
    ahead = dice.between(1, 3)
    may_peek = me.is_player and ahead <= furthest_peek(view.rules, view.round) and view.round + ahead not in me.peeked
    if may_peek and not me.asked and dice.chance(1, 12):
        return f"peek {ahead} {'garnets' if garnets >= ahead and dice.chance(1, 2) else 'ghost points'}"
    return (random_path if me.is_player else random_ghost)(view.maze, dice)


def random_path(maze: Maze, dice: Dice) -> str:
    """Wanders from pellet to pellet until the Target is met, and a little further, then heads for the fruit."""
    moves, square, visited = "", maze.start, {maze.start}
    wanted = maze.target + dice.below(15)
    while wanted > 0:
        routes = [move for move, beside in maze.exits(square) if maze.value(beside) and beside not in visited]
        routes = routes or [way for to, way in maze.routes(square).items() if maze.value(to) and to not in visited][:2]
        if not routes:
            break
        route = dice.choice(routes)
        squares = maze.walk(square, route)
        wanted -= sum(map(maze.value, set(squares) - visited))
        moves, square = moves + route, squares[-1]
        visited.update(squares)
    return moves + maze.routes(square)[maze.fruit]


def random_ghost(maze: Maze, dice: Dice) -> str:
    """Wanders until it is back on the fruit facing a legal way, or settles for a shortest loop."""
    moves, square, fruit = "", maze.fruit, maze.fruit
    while len(moves) < 80:
        exits = [exit for exit in maze.exits(square) if not moves or exit[0] != REVERSE[moves[-1]]]
        if not exits:
            break
        move, square = dice.choice(exits)
        moves += move
        if square == fruit and move != REVERSE[moves[0]]:
            return moves
    return next(filter(None, map(maze.ghost_loop, dice.shuffled(STEPS))))
