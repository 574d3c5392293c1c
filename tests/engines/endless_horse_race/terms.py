"""The rulebook's terms for a generated puzzle, judged by the second solver."""

from engines.core.contract import generate
from engines.core.parts.clues import parse_clue, solve
from engines.endless_horse_race.game import GAME
from engines.endless_horse_race.model import PuzzleNeed
from tests.engines.endless_horse_race.second_solver import fits, meaning, solutions

SEEDS = range(200)


def made(seed, horses=12, difficulty="normal"):
    return generate(GAME, PuzzleNeed(number=1, horses=horses, difficulty=difficulty), str(seed))


def check_terms(puzzle):
    names, sentences, size = puzzle.names, puzzle.clues, len(puzzle.names)
    assert solutions(sentences, names) == [puzzle.order]
    kinds = [meaning(sentence, names)[0] for sentence in sentences]
    assert kinds.count("Horse # finishes #") <= 1
    if size == 12:
        assert 8 <= len(sentences) <= 14 and len(set(kinds)) >= 5
    # Dealer's solver only proposes the rival that shows a clue to be needed; the second solver's reading judges it.
    clues = {sentence: parse_clue(sentence, puzzle.lineup) for sentence in sentences}
    for dropped in sentences:
        rest = [sentence for sentence in sentences if sentence != dropped]
        rivals = set(solve([clues[sentence] for sentence in rest], size)) - {puzzle.order}
        assert any(all(fits(rival, sentence, names) for sentence in rest) for rival in rivals), f"spare: {dropped}"
