"""Times the horse puzzle generator over 200 seeds, and has the second solver check every puzzle.

python -m tests.bench.puzzles

The baseline is the plain method: add a true clue that kills a rival order until none is left, drop spare clues, and
retry if outside the limits. It does not ask whether a person could solve the result.
"""

from statistics import median
from time import process_time

from engines.core import Dice, Refusal
from engines.core.parts.clues import Lineup, parse_clue, solve, true_clue
from engines.core.parts.clues.solver import Rule
from engines.endless_horse_race.deduction import deductions
from engines.endless_horse_race.model import Puzzle
from engines.endless_horse_race.puzzle_file import read_puzzle
from tests.engines.endless_horse_race.terms import SEEDS, check_terms, made

HOPELESS = "horses: 14\nexactly 2 match their place\nexactly 3 match their place\n"
BAD_FILES = {
    "20,000 clues": "horses: 12\n" + "3 beats 4\n" * 20_000,
    "hopeless, 2 clues": HOPELESS,
    "hopeless, 100 clues": HOPELESS + "numbers in 1, 3, 5, 7, 9, 11, 13 sum to 52\n" * 98,
}


def plain(seed):
    dice = Dice(str(seed), "baseline")
    lineup = Lineup.draw(12, dice)
    while True:
        order, clues = tuple(dice.shuffled(lineup.horses)), []
        while rivals := set(solve(clues, 12)) - {order}:
            while (clue := true_clue(order, lineup, dice)).holds(min(rivals)):
                pass
            clues.append(clue)
        for clue in clues[::-1]:
            if len(solve(rest := [other for other in clues if other is not clue], 12)) == 1:
                clues = rest
        if 8 <= len(clues) <= 14 and len(set(map(type, clues))) >= 5:
            return Puzzle(names=lineup.names, order=order, clues=tuple(map(str, clues)))


def measure(label, make):
    puzzles, times, reasoned = [], [], []
    for seed in SEEDS:
        start = process_time()
        puzzles.append(puzzle := make(seed))
        times.append(1000 * (process_time() - start))
        steps = list(deductions([Rule(parse_clue(clue, puzzle.lineup), 12) for clue in puzzle.clues], 12))
        if steps and steps[-1].grid.bit_count() == 12:
            reasoned.append(len(steps))
    clues = [len(puzzle.clues) for puzzle in puzzles]
    print(
        f"{label:9} median {median(times):4.0f} ms, worst {max(times):4.0f} ms; {min(clues)} to {max(clues)} clues; "
        f"{len(SEEDS) - len(reasoned)} need blind trial, the rest a median of {median(reasoned):.0f} deductions",
        flush=True,
    )
    return puzzles


def main():
    print(f"{len(SEEDS)} puzzles of 12 horses each, in CPU time")
    measure("baseline", plain)
    for difficulty in ("easy", "normal", "hard"):
        for puzzle in measure(difficulty, lambda seed, difficulty=difficulty: made(seed, 12, difficulty)):
            check_terms(puzzle)
    print("The second solver confirms the rulebook's terms for every easy, normal and hard puzzle.")
    for label, text in BAD_FILES.items():
        start = process_time()
        try:
            read_puzzle(text)
        except Refusal:
            print(f"Refused in {1000 * (process_time() - start):.0f} ms: {label}")
        else:
            raise SystemExit(f"Accepted: {label}")


if __name__ == "__main__":
    main()
