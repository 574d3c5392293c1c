"""Events in words and pictures."""

from collections import Counter
from collections.abc import Sequence
from typing import assert_never

from bot.kit import Button, Post, Table, buttons, escape, exact, listing, ordinal, phrases, plural
from cogs.scamming_horse_race.board import PayoutsPicture, TrackPicture, Winnings
from engines.scamming_horse_race import model
from engines.scamming_horse_race.model import Chips, Finish, Happening, Result, Revealed
from engines.scamming_horse_race.race import OwnHint

BET = Button.screen("Bet", "bet", style="primary")
HINTS = Button.screen("Hints", "hints", timeless=True)


def report(event: Happening, table: Table) -> Post | None:
    match event:
        case model.HintDealt():
            return Post(f"Your hint is true, and nobody else was dealt it:\n> **{escape(event.hint)}**", rows=[[HINTS]])
        case model.HintBought():
            return Post(f"✅ Hint {event.number}, for {plural(event.price, 'garnet')}:\n> **{escape(event.hint)}**")
        case model.Paraded():
            return None
        case model.RaceReplaced():
            return Post("**Every hint so far is void.** Paid hints are refunded, and new hints are being dealt.")
        case model.BetSealed():
            bet = describe(event.chips, event.names) if event.chips else "no bet"
            reading = f"{bet[0].upper()}{bet[1:]}. That leaves you {plural(event.chips_left, 'chip')}."
            return phrases.receipt(f"Round {event.round}", reading, "the round closes", change=buttons.change("bet"))
        case model.BetsClosed():
            bets = (f"- **{table.name(seat)}**: {describe(chips)}" for seat, chips in (event.by_seat or {}).items())
            return Post(f"**Round {event.round} has closed.** Its bets: {describe(event.chips)}.").with_lines(*bets)
        case model.RoundRun(betting=True):
            return None
        case model.RoundRun():
            why = "Nobody has chips left" if event.track.open_horses else "Every horse is in the no-bet zone"
            return Post(f"## Round {event.track.round}\n{why}, so the race runs on.", [TrackPicture(track=event.track)])
        case model.Resigned():
            return phrases.resigned(table, event.seat, "They rank last, and their earlier bets stay in the pool.")
        case model.Revealed():
            return results(event, table)
        case _:
            assert_never(event)


def horse(number: int, names: Sequence[str] = ()) -> str:
    return f"horse {number}" + (f" ({escape(names[number - 1])})" if names else "")


def describe(chips: Chips, names: Sequence[str] = ()) -> str:
    return listing(f"{count} on {horse(number, names)}" for number, count in Counter(chips).items()) or "none"


def results(revealed: Revealed, table: Table) -> Post:
    ranked, finish = revealed.results, revealed.finish
    winners = [result.seat for result in ranked if result.place == 1]
    post = phrases.verdict(table, winners if len(winners) < len(ranked) else (), revealed.reason)
    if finish is None:
        return post.with_lines("The race is abandoned, and no bet pays.")
    lines = tuple(
        Winnings(name=table.label(result.seat), **result.model_dump(include={"place", "staked", "payout", "resigned"}))
        for result in ranked
    )
    pictures = [
        TrackPicture(track=finish.track, order=finish.order),
        PayoutsPicture(winners=finish.order[:2], lines=lines),
    ]
    return Post(post.text, pictures).with_lines(
        *(_placing(finish, place) for place in (1, 2)),
        *(_payout(result, finish, table) for result in ranked),
        *(f"-# Hint {number}: {escape(hint)}" for number, hint in enumerate(finish.paid_hints, start=1)),
    )


def _placing(finish: Finish, place: int) -> str:
    track, number = finish.track, finish.order[place - 1]
    odds = track.odds(number)
    pays = f"a chip pays {sum(track.totals)} ÷ 2 ÷ {track.totals[number - 1]} = {exact(odds)}" if odds else "unbacked"
    return f"**{ordinal(place)}: {horse(number, track.names)}**, {pays}."


def _payout(result: Result, finish: Finish, table: Table) -> str:
    winning = tuple(number for number in result.staked if number in finish.order[:2])
    won = f"{describe(winning)} won **{exact(result.payout)}**" if winning else "won nothing"
    prize = f", which earns {plural(result.prize, 'garnet')}" if result.prize else ""
    hint = f" Their hint: *{escape(result.hint)}*" if result.hint else ""
    fate = "resigned" if result.resigned else won + prize
    return phrases.standing(table, result.place, result.seat, f"{fate}.{hint}")


def own_hints(hints: Sequence[OwnHint]) -> list[str]:
    """What a host is told of the hints in their file."""
    lines = [
        f"- {'For sale' if hint.paid else 'Dealt'}: {escape(hint.text)} "
        + ("(true)" if hint.reading else "(**not checked**: Dealer cannot read it)")
        for hint in hints
    ]
    lead = (
        "The rows under the table are your hints, except any that begin with `#`. They go one to a player, at random. "
        "Dealer makes any more that are needed, and with too few players your last ones are left out."
    )
    return [lead, *lines] if hints else ["Dealer makes the hints."]
