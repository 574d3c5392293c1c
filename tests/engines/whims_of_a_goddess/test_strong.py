from functools import cache
from itertools import permutations, product
from statistics import fmean

import pytest

from engines.core import Dice
from engines.core.players import Computer
from engines.core.running import log
from engines.core.running.log import Stamp
from engines.core.running.questions import Question
from engines.core.running.reviews import review
from engines.core.running.selfplay import inputs, new_record, play_out
from engines.whims_of_a_goddess.boards import Board, Secret, Sheet
from engines.whims_of_a_goddess.cards import DECK, STAR, Card, score
from engines.whims_of_a_goddess.game import GAME
from engines.whims_of_a_goddess.packing import PACKED, points
from engines.whims_of_a_goddess.pentagram import CENTRE, FACES, draw_pentagrams
from engines.whims_of_a_goddess.review import Unscored
from engines.whims_of_a_goddess.splits import best_split
from tests.support.effort import effort

GODDESS, STRONG, EASY = 5, Computer(), Computer(level="easy")


def apply(record, input):
    now = record.lines[-1].stamp.handled + 1
    record.apply(input, Stamp(at=now, handled=now))


def until(record, reached):
    for input, stamp in inputs(record):
        record.apply(input, stamp)
        if reached(record.referee.position.state):
            return record
    raise AssertionError("the match ended first")


def move(record, seat):
    decision = Question.put(record.referee, seat, STRONG, 0, record.lines).answer()
    return decision and decision.text


@pytest.fixture(scope="module")
def played():
    return play_out(new_record(GAME, "strong"), computers={0: STRONG, GODDESS: STRONG})


def test_a_packed_hand_scores_what_its_cards_do():
    dice = Dice("packing")
    for _ in range(2000):
        few = [STAR, *dice.sample(DECK, dice.between(0, 6))]
        hand = [dice.choice(few) for _ in range(5)]
        assert points(sum(map(PACKED.get, hand))) == score(hand).points


@cache
def mean_points(*slots):
    return fmean(score(cards).points for cards in product(*slots))


def expected_total(sheet):
    return sum(hand.weight * mean_points(*(slot.could_be for slot in hand.slots)) for hand in sheet.hands)


def exhaustive(boards):
    choices = []
    for board in boards:
        slots, ways = [slot.could_be for slot in board.slots_of(0)], {}
        for alpha, beta in permutations(range(7), 2):
            kept = (slot for place, slot in enumerate(slots) if place not in (alpha, beta))
            ways[slots[alpha], slots[beta]] = mean_points(*sorted(kept)) * (2 if board.owner == 0 else 1)
        choices.append([(*sent, kept) for sent, kept in ways.items()])
    splits = (zip(*split, strict=True) for split in product(*choices))
    return max(2 * mean_points(*alpha) + 2 * mean_points(*beta) + sum(kept) for alpha, beta, kept in splits)


@pytest.mark.parametrize("seed", range(1, effort(3, 5)))
def test_the_search_finds_what_trying_every_split_finds(seed):
    """Each pentagram repeats three cards, which leaves few enough different splits to try."""
    dice, boards = Dice("splits", seed), []
    pool = [STAR, *(card for card in DECK if card.value in (4, 10))]
    for owner, pentagram in enumerate(draw_pentagrams(range(5), 5, dice)):
        few = dice.sample(pool, 3)
        board = Board(owner=owner, pentagram=pentagram, cards={face: dice.choice(few) for face in FACES})
        if owner == seed and seed % 2:
            board = board.but(secret=Secret(face=CENTRE, among=tuple(few))).seen_by(0)
        boards.append(board)
    found = best_split(0, boards, 10**7)
    assert found.proved and all(alpha != beta for alpha, beta in found.split)
    assert expected_total(Sheet.of(0, boards, found.split)) == pytest.approx(exhaustive(boards))


def test_a_search_that_is_cut_short_is_not_proved(played):
    boards = played.referee.view(0).boards
    found = best_split(0, boards, 0)
    assert not found.proved and Sheet.of(0, boards, found.split).whole


def test_strong_beats_easy_which_beats_random():
    records = [
        play_out(new_record(GAME, f"levels {seed}"), computers={0: STRONG, 1: EASY}) for seed in range(effort(2, 4))
    ]
    strong, easy, *random = (sum(record.referee.view(0).totals[seat] for record in records) for seat in range(5))
    assert strong > easy > max(random)


def test_it_keeps_the_star_for_itself_and_spends_its_secret(played):
    board = played.referee.view(0).board_of(0)
    (face,) = (face for face, card in board.cards.items() if card == STAR)
    assert face in board.pentagram.faces_of(0) and face != CENTRE and board.secret


def test_the_goddess_holds_back_a_suit_and_gives_every_pentagram_each_value(played):
    view = played.referee.view(GODDESS)
    assert len({card.suit for card in view.deck}) == 1
    assert all(sorted(card.value for card in board.cards.values()) == [*range(11)] for board in view.boards)


def test_it_takes_the_card_that_makes_four_of_a_kind():
    record = until(new_record(GAME, "four"), lambda state: state.round == 5)
    state = record.referee.position.state
    board = state.boards[0]
    mine = board.pentagram.faces_of(0).replace(CENTRE, "")
    others = [face for face in FACES if face not in mine[:2]][-9:]
    spare = next(face for face in others if face not in mine + CENTRE)
    cards = {face: Card(1 + place % 2, "♣") for place, face in enumerate(others) if face != spare}
    cards |= {face: Card(10, suit) for face, suit in zip(mine[2:], "♣♦♥", strict=False)}
    state.boards[0] = board.but(cards=cards, secret=None)
    state.sets = ((Card(3, "♦"), Card(10, "♠"), Card(5, "♥")), (Card(6, "♦"), Card(7, "♥"), Card(8, "♣")))
    placement = GAME.parse(move(record, 0), record.referee.view(0)).placement
    assert placement.cards[0].card == Card(10, "♠") and placement.cards[0].face in mine
    assert placement.cards[1].face == spare


@pytest.mark.parametrize("round", [2, 5])
def test_it_takes_over_in_mid_match_and_moves_once_a_round(round):
    record = until(new_record(GAME, "late"), lambda state: state.round == round)
    apply(record, log.Resign(seat=4))
    apply(record, record.referee.read(move(record, 0), 0, by_host=True))
    assert move(record, 0) is None
    assert play_out(record, computers={0: STRONG, GODDESS: STRONG}).referee.outcome.winners == (0,)


def test_the_goddess_breaks_a_tie_by_the_best_hand():
    record = play_out(new_record(GAME, "tie"))
    state = record.referee.position.state
    state.stage, state.result, state.totals = "tie", None, dict.fromkeys(range(5), 500)
    record.referee.clocks.follow(GAME.deadlines(state), state.rules, record.lines[-1].stamp, None)
    apply(record, record.referee.read(move(record, GODDESS), GODDESS, by_host=True))
    best = {sheet.seat: max(hand.span[0] for hand in sheet.hands) for sheet in record.referee.view(0).sheets}
    ranked = [best[seat] for (seat,) in record.referee.outcome.ranking]
    assert ranked == sorted(ranked, reverse=True) and len(set(ranked)) > 1


def test_the_review_sets_each_players_hands_against_the_best(played):
    findings, view = review(GAME, "strong", played.lines), played.referee.view(0)
    assert [(finding.sent.seat,) for finding in findings] == list(played.referee.outcome.ranking)
    for finding in findings:
        seat = finding.sent.seat
        assert finding.proved and not finding.by_dice and finding.sent.span[0] == view.totals[seat]
        assert finding.best == Sheet.of(seat, view.boards, finding.split)
        assert finding.best.span[0] >= view.totals[seat] + (seat != 0)
        assert finding.to_beat == max(total for rival, total in view.totals.items() if rival != seat)


def test_a_match_that_resignations_ended_has_no_hands_to_review():
    record = new_record(GAME, "left")
    for seat in (0, 1, 2, 4):
        apply(record, log.Resign(seat=seat))
    assert review(GAME, "left", record.lines) == [Unscored(winner=3)]
