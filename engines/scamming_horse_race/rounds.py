"""The course of a match: the hints, each round's bets, and the payouts."""

from fractions import Fraction

from engines.core import Illegal, Outcome, Turn
from engines.core.nouns import Transfer
from engines.core.ranking import by_score, places
from engines.core.text.refusals import ALREADY_RESIGNED
from engines.scamming_horse_race import model
from engines.scamming_horse_race.hints import Programme
from engines.scamming_horse_race.model import Chips, Finish, Match, Result, Revealed, Rules
from engines.scamming_horse_race.race import HORSES, ROUNDS, TRACK, Race

WINNINGS = "winnings"


def replace_race(match: Match, race: Race, turn: Turn[Rules]) -> None:
    if match.round:
        raise Illegal("The race has begun, so it can no longer be replaced.")
    if match.stage == "paddock":
        turn.announce(model.RaceReplaced())
    for seat, punter in match.punters.items():
        turn.pay(seat, len(punter.bought) * match.rules.hint_price, "a refund for hints")
        punter.hint, punter.bought = "", []
    match.stage, match.race, match.paid_hints = "preparing", race, ()


def open_paddock(match: Match, programme: Programme, turn: Turn[Rules]) -> None:
    match.stage, match.rules = "paddock", turn.options
    match.race, match.paid_hints = programme.race, programme.paid
    turn.announce(model.Paraded())
    for seat, hint in zip(match.players, programme.dealt, strict=True):
        match.punters[seat].hint = hint
        turn.tell(seat, model.HintDealt(hint=hint))


def buy_hint(match: Match, seat: int, number: int, turn: Turn[Rules]) -> None:
    punter, price = match.punters[seat], match.rules.hint_price
    if not 1 <= number <= len(match.paid_hints):
        raise Illegal(f"The paid hints are numbered 1 to {len(match.paid_hints)}.")
    if number in punter.bought:
        raise Illegal(f"You already have hint {number}, so you were not charged again. `/me` shows it.")
    turn.charge(seat, price, f"hint {number}")
    punter.bought.append(number)
    turn.tell(seat, model.HintBought(number=number, hint=match.paid_hints[number - 1], price=price))


def bet(match: Match, seat: int, chips: Chips, turn: Turn[Rules]) -> None:
    if match.stage != "betting":
        raise Illegal("Betting opens after round 1.")
    track, left, limit = match.track, match.punters[seat].chips, match.rules.bet_limit
    if not left:
        raise Illegal("You have no chips left.")
    if len(chips) > min(left, limit):
        most = f"you have {left} left" if left < limit else f"the most for a round is {limit}"
        raise Illegal(f"That is {len(chips)} chips, and {most}. The horse comes first: `3x2` is 2 chips on horse 3.")
    for horse in chips:
        if horse not in track.open_horses:
            space = track.spaces[horse - 1]
            where = "has finished" if space >= TRACK else f"is on space {space}, in the no-bet zone"
            raise Illegal(f"Horse {horse} {where}.")
    match.bets.put(seat, chips, turn.at)
    _give_receipt(match, seat, turn)


def _give_receipt(match: Match, seat: int, turn: Turn[Rules]) -> None:
    chips = match.bets.entries[seat]
    left = match.punters[seat].chips - len(chips)
    turn.tell(seat, model.BetSealed(round=match.round, chips=chips, names=match.track.names, chips_left=left))


def adjust_chips(match: Match, seat: int, amount: int, turn: Turn[Rules]) -> None:
    """A sealed bet is cut down to the chips that are left."""
    punter = match.punters[seat]
    punter.chips = max(0, punter.chips + amount)
    if len(sealed := match.bets.get(seat) or ()) > punter.chips:
        match.bets.entries[seat] = sealed[: punter.chips]
        _give_receipt(match, seat, turn)


def close_bets(match: Match, turn: Turn[Rules]) -> None:
    bets = match.bets.open()
    for seat, chips in bets.items():
        punter = match.punters[seat]
        punter.chips, punter.staked = punter.chips - len(chips), tuple(sorted(punter.staked + chips))
    everyones = tuple(sorted(horse for chips in bets.values() for horse in chips))
    turn.announce(model.BetsClosed(round=match.round, chips=everyones, by_seat=bets if match.rules.open_bets else None))


def run_on(match: Match, turn: Turn[Rules]) -> None:
    """Runs rounds until there is something to bet on, or two horses have finished."""
    assert match.race is not None
    match.stage, match.rules = "betting", turn.options
    while (round := match.round + 1) != match.race.decided_in:
        match.round = round
        betting = bool(match.betting and match.track.open_horses)
        turn.announce(model.RoundRun(track=match.track, betting=betting))
        if betting:
            return
    match.round = ROUNDS
    track = match.track.but(moved=(0,) * len(HORSES))
    finish = Finish(track=track, race=match.race, order=match.race.order, paid_hints=match.paid_hints)
    _end(match, finish, f"the second horse finished in round {round}", turn)


def resign(match: Match, seat: int, turn: Turn[Rules]) -> None:
    if seat in match.resigned:
        raise Illegal(ALREADY_RESIGNED)
    match.resigned.append(seat)
    match.bets.entries.pop(seat, None)
    turn.announce(model.Resigned(seat=seat))
    if len(match.players) == 1:
        _end(match, None, "a resignation left nobody to play against", turn)


def _end(match: Match, finish: Finish | None, reason: str, turn: Turn[Rules]) -> None:
    payouts = {
        seat: finish.track.payout(punter.staked, finish.order[:2]) if finish and seat in match.players else Fraction(0)
        for seat, punter in match.punters.items()
    }
    results = []
    for seat, place in places(by_score(payouts, match.resigned, reason)).items():
        punter, prize = match.punters[seat], payouts[seat] // match.rules.chips_per_garnet
        turn.pay(seat, prize, WINNINGS)
        results.append(
            Result(
                seat=seat,
                place=place,
                staked=punter.staked,
                payout=payouts[seat],
                prize=prize,
                hint=punter.hint,
                resigned=seat in match.resigned,
            )
        )
    match.bets.open()
    match.stage, match.result = "over", Revealed(results=tuple(results), finish=finish, reason=reason)
    turn.announce(match.result)


def outcome(match: Match, revealed: Revealed) -> Outcome:
    results = revealed.results
    prizes = tuple(Transfer(seat=each.seat, amount=each.prize, reason=WINNINGS) for each in results if each.prize)
    return by_score({each.seat: each.payout for each in results}, match.resigned, revealed.reason).but(payouts=prizes)
