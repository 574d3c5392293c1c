from collections import Counter

import pytest

from engines.core import Illegal, Watcher
from engines.core.running import log
from engines.core.running.log import Stamp
from engines.core.running.selfplay import inputs, new_record, play_out
from engines.whims_of_a_goddess.cards import DECK, STAR, score
from engines.whims_of_a_goddess.game import GAME
from engines.whims_of_a_goddess.model import Rules, Scored
from engines.whims_of_a_goddess.notation import format_split
from engines.whims_of_a_goddess.scoring import ties

GODDESS, DAY = 5, 86400


class Table:
    def __init__(self, seed="seed", **options):
        self.record = new_record(GAME, seed, options=Rules(**options))

    @property
    def state(self):
        return self.record.referee.position.state

    @property
    def outcome(self):
        return self.record.referee.outcome

    def apply(self, input):
        now = self.record.lines[-1].stamp.handled + 1
        return [told.event for told in self.record.apply(input, Stamp(at=now, handled=now)).events]

    def send(self, seat, text):
        return self.apply(self.record.referee.read(text, seat, by_host=True))

    def close(self, times=1):
        return [self.apply(log.Close(phase=self.record.referee.clocks.open[0].id)) for _ in range(times)][-1]

    def view(self, viewer):
        return self.record.referee.view(viewer)

    def play_until(self, stage):
        for input, stamp in inputs(self.record):
            self.record.apply(input, stamp)
            if self.state.stage == stage:
                break
        return self


@pytest.fixture
def round_one():
    table = Table()
    table.send(GODDESS, "4d 5d 6d / 10h 2s 7c")
    table.close()
    return table


def with_totals(*totals):
    """A match whose scoring round has just ended with these totals, and whose priority is by seat."""
    table = Table()
    table.close(7)
    state = table.state
    state.stage, state.result, state.totals, state.priority = "tie", None, dict(enumerate(totals)), [0, 1, 2, 3, 4]
    referee = table.record.referee
    referee.clocks.follow(GAME.deadlines(state), state.rules, table.record.lines[-1].stamp, None)
    return table


def test_each_player_sees_three_of_fifteen_pentagrams_and_the_choice_becomes_public():
    table = Table()
    offers = [table.view(seat).me.offers for seat in range(5)]
    assert {len(three) for three in offers} == {3} and len({p.shape for three in offers for p in three}) == 15
    assert table.view(GODDESS).me.offers == () and table.view(Watcher.SPECTATOR).boards == ()
    table.send(0, "1")
    table.send(0, "3")
    with pytest.raises(Illegal, match="no pentagram 4"):
        table.send(0, "4")
    (closed,) = table.close()
    assert closed.boards[0].pentagram == offers[0][2] and closed.missed == (1, 2, 3, 4, 5)
    assert all(board.pentagram in three for board, three in zip(closed.boards, offers, strict=True))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1c 2c 3c / 4c 5c 4d", "`4d` was picked in an earlier round"),
        ("1c 2c 3c / 4c 5c 1c", "`1c` is there 2 times"),
        ("1c 2c 3c / 4c 5c 0*", "not in the deck"),
    ],
)
def test_the_goddess_picks_no_card_twice(round_one, text, words):
    with pytest.raises(Illegal, match=words):
        round_one.send(GODDESS, text)


def test_a_pick_that_she_replaces_returns_to_the_deck(round_one):
    round_one.send(GODDESS, "1c 2c 3c / 4c 5c 6c")
    round_one.send(GODDESS, "1h 2h 3h / 4h 5h 6c")
    round_one.close()
    assert round_one.send(GODDESS, "1c 2c 3c / 4c 5c 8c") and len(round_one.state.deck) == 28


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("4d A, 5d B", "same set"),
        ("4d A, 4d B", "same set"),
        ("4d A, 9h B", "`9h` is not in"),
        ("4d A, 2s A", "face A"),
    ],
)
def test_a_bad_placement_leaves_the_earlier_one(round_one, text, words):
    round_one.send(0, "7c K, 6d J")
    with pytest.raises(Illegal, match=words):
        round_one.send(0, text)
    round_one.close()
    assert {face: str(card) for face, card in round_one.state.boards[0].cards.items()} == {"J": "6d", "K": "7c"}


def test_everyone_may_take_the_same_card_and_a_filled_face_stays_filled(round_one):
    for seat in range(5):
        round_one.send(seat, "4d A, 10h B")
    round_one.send(GODDESS, "1c 2c 3c / 4c 5c 6c")
    (closed,) = round_one.close()
    assert [str(board.cards["A"]) for board in closed.boards] == ["4d"] * 5 and closed.missed == ()
    with pytest.raises(Illegal, match="Face B is filled"):
        round_one.send(0, "1c C, 4c B")


def test_there_is_one_secret_which_only_its_owner_and_a_host_see(round_one):
    round_one.send(0, "4d A secret, 10h B")
    round_one.send(1, "4d A secret, 10h B")
    round_one.send(1, "4d A, 10h B")
    round_one.send(GODDESS, "1c 2c 3c / 4c 5c 6c")
    round_one.close()
    viewers = [*range(6), *Watcher]
    assert [viewer for viewer in viewers if "A" in round_one.view(viewer).boards[0].cards] == [0, Watcher.HOST]
    assert round_one.send(1, "1c C secret, 4c D"), "a secret that was taken back is not spent"
    with pytest.raises(Illegal, match="used your one secret"):
        round_one.send(0, "1c C secret, 4c D")


def test_the_dice_play_a_silent_match_with_30_cards_and_a_star_each():
    table, shown = Table(), []
    for _ in range(5):
        table.close()
        shown += table.state.sets
    with pytest.raises(Illegal, match="no more sets"):
        table.send(GODDESS, "1c 2c 3c / 4c 5c 6c")
    table.close()
    assert Counter([*table.state.deck, *sum(shown, ())]) == Counter(DECK) and len(table.state.deck) == 10
    for board in table.state.boards.values():
        cards = set(board.cards.values())
        assert [len(cards & set(three)) for three in shown] == [1] * 10 and STAR in cards and not board.secret
    assert table.close()[0].missed == (0, 1, 2, 3, 4)


def test_only_two_different_faces_that_one_touches_can_be_sent():
    table = Table()
    table.close(6)
    touched = [board.pentagram.faces_of(0) for board in table.view(0).boards]
    pairs = [faces[:2] for faces in touched]
    foreign = next(face for face in "ABCDEFGHIJ" if face not in touched[4])
    with pytest.raises(Illegal, match=f"Pentagram 5: you do not touch face {foreign}"):
        table.send(0, " ".join([*pairs[:4], f"K{foreign}"]))
    with pytest.raises(Illegal, match="Pentagram 1: face K cannot go to both"):
        table.send(0, " ".join(["KK", *pairs[1:]]))


@pytest.mark.parametrize("seed", "abcd")
def test_totals_count_own_alpha_and_beta_twice_and_lie_within_the_preview(seed):
    table = Table(seed).play_until("scoring")
    cards = [board.cards for board in table.state.boards.values()]
    expected, previews = [], []
    for seat in range(5):
        touched = [board.pentagram.faces_of(seat) for board in table.state.boards.values()]
        kept = [score([on[face] for face in faces[1:-1]]).points for on, faces in zip(cards, touched, strict=True)]
        alpha, beta = (score([on[faces[at]] for on, faces in zip(cards, touched, strict=True)]) for at in (0, -1))
        expected.append(sum(kept) + kept[seat] + 2 * alpha.points + 2 * beta.points)
        previews += table.send(seat, format_split([(faces[0], faces[-1]) for faces in touched]))
    assert isinstance(table.close()[0], Scored) and list(table.state.totals.values()) == expected
    spans = [preview.sheet.span for preview in previews]
    assert all(least <= total <= most for (least, most), total in zip(spans, expected, strict=True))
    assert any(least < most for least, most in spans)


@pytest.mark.parametrize(
    ("totals", "tied"),
    [
        ((9, 8, 7, 6, 5), ()),
        ((9, 8, 7, 7, 5), ()),
        ((9, 9, 7, 7, 5), ((0, 1),)),
        ((9, 8, 8, 8, 5), ((1, 2, 3),)),
        ((5, 5, 7, 9, 9), ((3, 4), (0, 1))),
        ((9, 8, 5, 5, 5), ((2, 3, 4),)),
        ((5, 5, 5, 5, 5), ((0, 1, 2, 3, 4),)),
    ],
)
def test_only_ties_that_matter_go_to_the_goddess(totals, tied):
    assert ties(with_totals(*totals).state) == tied


def test_the_goddess_breaks_ties_but_cannot_lift_a_lower_total():
    table = with_totals(500, 500, 700, 900, 900)
    for seat, text, words in [
        (GODDESS, "rank 3 5 2", "Player 3 is not in a tie"),
        (GODDESS, "rank 5", "players 1 and 2 tied"),
        (GODDESS, "rank 5 5 2", "more than once"),
        (0, "rank 1 4", "only the goddess"),
    ]:
        with pytest.raises(Illegal, match=words):
            table.send(seat, text)
    table.send(GODDESS, "rank 2 5")
    assert table.outcome.ranking == ((4,), (3,), (2,), (1,), (0,)) and "goddess" in table.outcome.reason
    assert (table.outcome.winners, table.outcome.immune, table.outcome.losers) == ((4,), (4, 3), (0,))


@pytest.mark.parametrize("how", ["time", "resigning"])
def test_priority_breaks_the_ties_that_she_leaves(how):
    table = with_totals(500, 500, 700, 900, 900)
    assert table.record.referee.clocks.open[0].deadline.seconds == DAY
    table.close() if how == "time" else table.apply(log.Resign(seat=GODDESS))
    assert table.outcome.ranking == ((3,), (4,), (2,), (0,), (1,)) and "priority" in table.outcome.reason
    assert table.outcome.immune_next == ((GODDESS,) if how == "time" else ())


@pytest.mark.parametrize(("lowest", "highest", "blessed"), [(450, 900, True), (449, 900, False), (450, 901, False)])
def test_the_blessing_needs_half(lowest, highest, blessed):
    table = with_totals(lowest, 600, 700, 800, highest)
    table.close()
    assert table.outcome.immune_next == (GODDESS,) * blessed


def test_whoever_resigns_ranks_last_and_the_dice_play_for_them(round_one):
    round_one.send(2, "4d A secret, 10h B")
    round_one.apply(log.Resign(seat=2))
    round_one.apply(log.Resign(seat=GODDESS))
    with pytest.raises(Illegal, match="You have resigned"):
        round_one.send(2, "4d A, 10h B")
    assert round_one.record.referee.clocks.open[0].deadline.seats == (0, 1, 3, 4)
    play_out(round_one.record)
    assert round_one.outcome.losers == (2,) and round_one.outcome.immune_next == ()
    assert len(round_one.state.boards[2].cards) == 11 and round_one.state.boards[2].secret is None


def test_a_resignation_can_settle_a_tie():
    table = with_totals(500, 500, 700, 800, 900)
    table.apply(log.Resign(seat=4))
    assert table.outcome.ranking == ((3,), (2,), (0,), (1,), (4,))


def test_the_last_player_left_wins_at_once(round_one):
    for seat in (4, 0, 1, 2):
        round_one.apply(log.Resign(seat=seat))
    assert round_one.outcome.ranking == ((3,), (2,), (1,), (0,), (4,))
    assert (round_one.outcome.immune, round_one.outcome.immune_next) == ((3,), ())


@pytest.mark.parametrize(("pace", "seconds"), [("daily", [DAY] * 7), ("live", [300] * 6 + [600])])
def test_both_paces(pace, seconds):
    table, lengths = Table(pace=pace), []
    for _ in range(7):
        lengths.append(table.record.referee.clocks.open[0].deadline.seconds)
        table.close()
    assert lengths == seconds


def test_an_amendment_holds_from_the_next_round(round_one):
    round_one.apply(log.Amend(option="round_time", value="2h"))
    assert GAME.deadlines(round_one.state)[0].seconds == DAY
    round_one.close()
    assert GAME.deadlines(round_one.state)[0].seconds == 7200
