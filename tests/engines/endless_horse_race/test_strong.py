from io import BytesIO
from itertools import permutations

import pytest
from PIL import Image

from cogs.endless_horse_race.replay import animate
from cogs.endless_horse_race.review import explain
from engines.core import Dice
from engines.core.parts.clues import parse_clue
from engines.core.players import Computer
from engines.core.running import log
from engines.core.running.questions import Question
from engines.core.running.reviews import review
from engines.core.running.selfplay import new_record, play_out
from engines.endless_horse_race.game import GAME
from engines.endless_horse_race.generator import make_puzzle
from engines.endless_horse_race.model import RoundOver, Rules
from engines.endless_horse_race.puzzle_file import read_puzzle
from engines.endless_horse_race.review import Chain, Exposure, NoRace
from tests.engines.endless_horse_race.test_rules import ANN, BOB, FROM_LAST, NAMES, Duel
from tests.support.panels import awkward_table

TABLE = awkward_table(2)
EXPOSED = "4 beats 2"
"""Leaving out any other clue of the usual puzzle leaves many orders."""
AMBIGUOUS = "3 is 5th"


def with_puzzle(puzzle, **options):
    duel = Duel(**options)
    duel.apply(log.Supply(number=1, content=GAME.contents.dump(puzzle.but(difficulty=None))))
    return duel


def own_words(*clues):
    return with_puzzle(read_puzzle("\n".join([f"names: {', '.join(NAMES)}", "finish: 3, 1, 5, 2, 4", *clues])))


def decide(duel, level="hard"):
    """Ann is the computer."""
    return Question.put(duel.referee, ANN, Computer(level=level), 0, duel.record.lines).answer()


def name_them_all(duel):
    named = []
    while duel.referee.view(ANN).stage == "naming" and duel.referee.clocks.of(ANN):
        named.append(decide(duel).text)
        duel.play(ANN, named[-1])
    return named


def findings(duel):
    duel.apply(log.Resign(seat=BOB))
    return review(GAME, duel.referee.seed, duel.record.lines)


def test_a_usual_puzzle_takes_it_minutes_and_a_higher_level_fewer():
    duel = with_puzzle(make_puzzle(12, "normal", Dice("speed"))).to_clues()
    easy, normal, hard = (decide(duel, level).at for level in ("easy", "normal", "hard"))
    assert 60 < hard < normal < easy < 600
    duel.play(ANN, "buzz")
    assert decide(duel) is None


@pytest.mark.parametrize(("anns", "bobs"), [("pass", EXPOSED), (AMBIGUOUS, EXPOSED), ("pass", "3 beats 4")])
def test_it_solves_with_fakes_among_the_clues(anns, bobs):
    duel = Duel().to_clues(anns, bobs)
    assert decide(duel).text == "buzz"
    duel.buzz(ANN)
    assert name_them_all(duel) == FROM_LAST


def test_it_waits_for_a_fake_that_the_clues_cannot_expose_to_be_marked():
    duel = Duel().to_clues(bobs=AMBIGUOUS)
    assert decide(duel) is None
    duel.wait()
    assert 300 < decide(duel).at < 330


@pytest.mark.parametrize(
    ("seconds", "options", "choice"), [(1, {}, "stop"), (200, {}, "steal"), (200, {"points_to_win": 1}, "stop")]
)
def test_it_steals_only_if_it_has_had_time_to_solve_and_needs_the_points(seconds, options, choice):
    duel = Duel(**options).to_clues()
    duel.now += seconds * 1000
    duel.buzz(BOB)
    duel.play(BOB, "4", "1")
    assert decide(duel).text == choice


def test_a_miss_can_settle_which_clue_was_the_fake():
    duel = Duel().to_clues(bobs=AMBIGUOUS)
    duel.now += 200_000
    duel.buzz(BOB)
    duel.play(BOB, "3")
    assert decide(duel).text == "steal"
    duel.play(ANN, "steal")
    assert name_them_all(duel) == FROM_LAST


def test_of_a_hosts_own_words_it_uses_what_it_can_read():
    duel = own_words("Elephant is 1st", "order 1, 5, 2, 4", "The grey one tired early.").to_clues()
    assert decide(duel).text == "buzz"
    duel.buzz(ANN)
    assert name_them_all(duel) == FROM_LAST


def test_with_clues_that_it_cannot_read_it_passes_keeps_quiet_and_stops():
    duel = own_words("The grey one tired early.")
    duel.play(ANN, "ready")
    duel.play(BOB, "ready", "fake Nobody saw the grey.")
    assert decide(duel).text == "pass"
    duel.play(ANN, "pass")
    assert decide(duel) is None
    duel.buzz(BOB)
    duel.play(BOB, "1")
    assert decide(duel).text == "stop"
    duel.play(ANN, "steal")
    assert decide(duel).text in "2345"
    chain, fake = findings(duel)
    assert not chain.proved and "own words" in explain(chain, TABLE).text and fake.verdict == "unread"


@pytest.mark.parametrize("options", [{"horses": 6}, {"horses": 7, "difficulty": "hard", "answer_time": 1}])
def test_it_beats_random_play(options):
    record = play_out(new_record(GAME, "win", options=Rules(points_to_win=4, **options)), computers={1: Computer()})
    assert record.referee.outcome.winners == (1,)


@pytest.mark.parametrize("difficulty", ["easy", "normal", "hard"])
def test_the_chain_crosses_off_every_wrong_cell_once(difficulty):
    puzzle = make_puzzle(12, difficulty, Dice("chain"))
    pages = findings(with_puzzle(puzzle).to_clues())
    steps, right = pages[-1].steps, {(horse, place) for place, horse in enumerate(puzzle.order, 1)}
    struck = [cell for step in steps for cell in step.struck]
    assert len(struck) == len(set(struck) - right) == 132
    assert sorted(cell for step in steps for cell in step.settled) == sorted(right)
    assert all(isinstance(page, Chain) and page.proved and len(explain(page, TABLE).messages()) == 1 for page in pages)


@pytest.mark.parametrize("seed", range(6))
def test_a_clash_is_a_contradiction_with_no_clue_to_spare(seed):
    puzzle = make_puzzle(6, "normal", Dice("clash", seed))
    found = findings(with_puzzle(puzzle).to_clues(bobs=f"{puzzle.order[3]} beats {puzzle.order[2]}"))[-1]

    def can_hold(posted):
        clues = [parse_clue(clue.text, puzzle.lineup) for clue in (found.fake, *posted)]
        return any(all(clue.holds(order) for clue in clues) for order in permutations(puzzle.order))

    assert found.proved and found.seat == BOB and not can_hold(found.clash)
    assert all(can_hold(set(found.clash) - {spared}) for spared in found.clash)


@pytest.mark.parametrize(
    ("fake", "words"),
    [(EXPOSED, "that gave it away"), (AMBIGUOUS, "could not show which"), ("3 beats 4", "happened to be true")],
)
def test_the_review_says_what_exposed_a_fake(fake, words):
    found = findings(Duel().to_clues(bobs=fake))[-1]
    assert isinstance(found, Exposure) and words in explain(found, TABLE).text


def test_a_match_resigned_before_any_clues_has_a_review():
    (found,) = findings(Duel())
    assert isinstance(found, NoRace) and "before any clues" in explain(found, TABLE).text


def test_the_film_brings_the_horses_home_in_their_order():
    duel = Duel().to_clues()
    duel.buzz(ANN)
    duel.play(ANN, *FROM_LAST)
    ((post,),) = filter(None, (animate(event, TABLE) for event in duel.events))
    (film,), over = post.pictures, next(event for event in duel.events if isinstance(event, RoundOver))
    frames = Image.open(BytesIO(film.file()[1])).n_frames
    runs = {horse: [film.progress(horse, frame) for frame in range(frames)] for horse in over.order}
    assert all(run == sorted(run) for run in runs.values())
    assert [sum(share < 0.9999 for share in runs[horse]) for horse in over.order] == [24, 25, 26, 27, 28]
