from tests.support.uploads import Sample

MAZE = ("#######", "#P.o..#", "#.###.#", "#_.o.F#", "#######")
SAMPLE = Sample(
    "\n".join(["target: 7", *MAZE, ""]),
    [["target:", "7"], *([sign.strip("_") for sign in row] for row in MAZE)],
    lambda maze: (maze.target, maze.rows),
    (7, MAZE),
    ("r4 d2", "RRRRDDLLLLUU"),
)
