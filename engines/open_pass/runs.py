"""Playing the decks, and the result."""

from collections.abc import Mapping

from engines.core import Deadline, Illegal, Outcome, Turn
from engines.core.nouns import Transfer
from engines.core.ranking import by_score, places
from engines.open_pass.cards import PASSES, SLOTS, Cards, in_order
from engines.open_pass.expression import work_out
from engines.open_pass.model import Chosen, DeckPlayed, Match, Reshuffled, Result, Revealed, Rules, Run

PRIZE = "a prize"


def begin(match: Match, decks: Mapping[int, Cards], turn: Turn[Rules]) -> None:
    match.stage, match.rules = "play", turn.options
    match.runs = {seat: Run(deck=_shuffled(decks[seat], seat, 0, turn)) for seat in match.players}


def _shuffled(deck: Cards, seat: int, reshuffles: int, turn: Turn[Rules]) -> Cards:
    return tuple(turn.dice("shuffle", seat, reshuffles).shuffled(in_order(deck)))


def unfinished(match: Match) -> tuple[int, ...]:
    return tuple(seat for seat, run in match.runs.items() if not run.done)


def choice_deadline(match: Match, seat: int) -> Deadline:
    run, rules = match.runs[seat], match.rules
    if run.opened:
        step, seconds, live = f"card {len(run.opened) + 1}", rules.choice_time, 30
    else:
        step, seconds, live = f"shuffle {run.reshuffles + 1}", rules.shuffle_time, 90
    seconds = seconds or (live if rules.pace == "live" else None)
    phase = f"Deck {seat + 1}, {step}"
    return Deadline(phase=phase, kind="turn", seconds=seconds, seats=(seat,), waiting=(seat,), private=True)


def reshuffle(match: Match, seat: int, turn: Turn[Rules]) -> None:
    run, allowed = match.runs[seat], match.rules.reshuffles
    if run.opened:
        raise Illegal("A deck can be reshuffled only before its first card is opened or passed.")
    if run.reshuffles >= allowed:
        raise Illegal("You have no reshuffle left. Open or pass the first card.")
    run.reshuffles += 1
    run.deck = _shuffled(run.deck, seat, run.reshuffles, turn)
    turn.tell(seat, Reshuffled(left=allowed - run.reshuffles))


def choose(match: Match, seat: int, turn: Turn[Rules], *, open: bool, missed: bool = False) -> None:
    """An opened card takes the rightmost empty slot. After ten passes the rest are opened."""
    run = match.runs[seat]
    card = run.deck[len(run.opened)]
    run.opened.append(open)
    match.rules = match.rules.but(choice_time=turn.options.choice_time)
    turn.tell(seat, Chosen(number=len(run.opened), back=card.back, card=card if open else None, missed=missed))
    if run.done or run.opened.count(False) == PASSES:
        _open_the_rest(run, seat, turn, out_of_time=False)


def _open_the_rest(run: Run, seat: int, turn: Turn[Rules], *, out_of_time: bool) -> None:
    forced = SLOTS - sum(run.opened)
    run.opened += [True] * forced
    turn.tell(seat, DeckPlayed(slots=run.slots, forced=forced, out_of_time=out_of_time))


def close(match: Match, turn: Turn[Rules]) -> None:
    for seat in unfinished(match):
        _open_the_rest(match.runs[seat], seat, turn, out_of_time=True)
    finish(match, {seat: run.slots for seat, run in match.runs.items()}, "every deck has been played", turn)


def finish(match: Match, slots: Mapping[int, Cards], reason: str, turn: Turn[Rules]) -> None:
    ranked = _ranked(match, slots, reason)
    prizes = {1: match.rules.first_prize, 2: match.rules.second_prize} if ranked.winners else {}
    results = []
    for seat, place in places(ranked).items():
        resigned = seat in match.resigned
        prize = 0 if resigned else prizes.get(place, 0)
        turn.pay(seat, prize, PRIZE)
        results.append(Result(seat=seat, place=place, slots=slots.get(seat, ()), prize=prize, resigned=resigned))
    match.stage, match.runs, match.traders = "over", {}, {}
    match.decks.open()
    match.result = Revealed(results=tuple(results), reason=reason)
    turn.announce(match.result)


def _ranked(match: Match, slots: Mapping[int, Cards], reason: str) -> Outcome:
    values = {seat: work_out([card.face for card in slots.get(seat, ())]).value for seat in match.players}
    return by_score(values, match.resigned, reason)


def outcome(match: Match, revealed: Revealed) -> Outcome:
    results = revealed.results
    payouts = tuple(Transfer(seat=result.seat, amount=result.prize, reason=PRIZE) for result in results if result.prize)
    return _ranked(match, {result.seat: result.slots for result in results}, revealed.reason).but(payouts=payouts)
