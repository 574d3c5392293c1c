"""One question: its reading, its answer, the verdict and the penalty."""

from engines.core import Illegal, Turn
from engines.core.errors import Late
from engines.truth_detector import turns
from engines.truth_detector.grammar import printed_question
from engines.truth_detector.judge import Verdict, check_worth_asking, verdict
from engines.truth_detector.model import (
    EXEMPTION,
    Ask,
    Asked,
    Drafted,
    Exchange,
    Judged,
    Match,
    Penalised,
    Ruled,
    Rules,
    RulingWanted,
    TakenBack,
)
from engines.truth_detector.replies import parse_reply


def draft(match: Match, seat: int, ask: Ask, turn: Turn[Rules]) -> None:
    turns.require_turn(match, seat)
    question = ask.question
    if question.form == "free":
        _require_referee(turn)
    else:
        check_worth_asking(printed_question(question.text))
    match.draft = question
    match.drafts[seat] += 1
    if ask.seen:
        confirm(match, seat, None, turn)
    else:
        turn.tell(seat, Drafted(number=match.drafts[seat], question=question))


def confirm(match: Match, seat: int, number: int | None, turn: Turn[Rules]) -> None:
    turns.require_turn(match, seat)
    if match.draft is None:
        raise Illegal("You have no question to confirm. Ask one first, as in `ask how many 7s?`.")
    if number not in (None, match.drafts[seat]):
        raise Late("You have written another question since that one. `/me` shows it.")
    if match.draft.form == "free":
        _require_referee(turn)
    match.clock.spend(seat, turn.used, match.rules)
    turn.announce(Asked(asker=seat, question=match.draft))
    match.stage, match.exchange, match.draft = (
        "answer",
        Exchange(turn=match.turn, asker=seat, question=match.draft),
        None,
    )


def _require_referee(turn: Turn[Rules]) -> None:
    if not turn.refereed:
        raise Illegal("A free question needs a host who is not playing, and this match has none.")


def answer(match: Match, seat: int, text: str, turn: Turn[Rules]) -> None:
    if match.stage != "answer" or match.exchange is None or seat == match.mover:
        raise Illegal("You have no question to answer.")
    question, password = match.exchange.question, match.passwords.entries[seat]
    match.exchange = match.exchange.but(answer=text)
    if question.form == "free":
        match.stage = "ruling"
        turn.tell_hosts(RulingWanted(exchange=match.exchange, password=password))
    else:
        asked = printed_question(question.text)
        settle(match, verdict(asked, password, parse_reply(text, asked, any_evasion=match.rules.any_evasion)), turn)


def rule(match: Match, ruled: Ruled, turn: Turn[Rules]) -> None:
    if match.stage != "ruling":
        raise Illegal("No answer is waiting for a ruling.")
    if ruled == "off topic":
        take_back(match, turn, ruled=True)
    else:
        settle(match, ruled, turn)


def take_back(match: Match, turn: Turn[Rules], *, ruled: bool) -> None:
    match.stage, match.exchange, match.tries = "turn", None, match.tries + 1
    turn.announce(TakenBack(asker=match.mover, ruled=ruled))


def settle(match: Match, found: Verdict, turn: Turn[Rules]) -> None:
    assert match.exchange is not None
    match.exchange = match.exchange.but(verdict=found)
    turn.announce(Judged(exchange=match.exchange))
    if found == "lie":
        turns.end_turn(match, match.exchange, turn)
    elif found == "truth" and match.items.holds(1 - match.mover, EXEMPTION):
        match.stage = "exemption"
    else:
        penalise(match, turn)


def decide_exemption(match: Match, seat: int, use: bool, turn: Turn[Rules]) -> None:
    assert match.exchange is not None
    if seat == match.mover:
        raise Illegal("It was your opponent who told the truth.")
    if use:
        match.items.spend(seat, EXEMPTION, turn)
        turns.end_turn(match, match.exchange, turn)
    else:
        penalise(match, turn)


def penalise(match: Match, turn: Turn[Rules]) -> None:
    """The dice announce a new digit that is not in the answerer's password. With none left, the answerer loses."""
    assert match.exchange is not None
    seat = 1 - match.mover
    password, absent = match.passwords.entries[seat], match.absent[seat]
    left = [digit for digit in range(10) if str(digit) not in password and digit not in absent]
    if not left:
        match.log.append(match.exchange)
        turns.finish(match, match.mover, "the opponent had a penalty with no digit left to give", turn)
        return
    digit = turn.dice("penalty", match.turn).choice(left)
    absent.append(digit)
    turn.announce(Penalised(seat=seat, digit=digit, absent=tuple(sorted(absent))))
    turns.end_turn(match, match.exchange.but(penalty=digit), turn)
