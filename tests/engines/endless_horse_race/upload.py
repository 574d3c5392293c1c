from tests.support.uploads import Sample

SAMPLE = Sample(
    "horses: 5\nnames: Ant, Bee, Cat, Dog, Eel\nCat is 1st\norder 1, 5, 2, 4\n",
    [["horses:", "5"], ["names:", "Ant", "Bee", "Cat", "Dog", "Eel"], ["Cat is 1st"], ["order 1, 5, 2, 4"]],
    lambda puzzle: (" ".join(puzzle.names).lower(), puzzle.order, len(puzzle.clues)),
    ("ant bee cat dog eel", (3, 1, 5, 2, 4), 2),
)
