"""Events and the log, in words."""

from collections.abc import Mapping, Sequence

from bot.kit import Button, Post, Table, buttons, escape, listing, phrases
from bot.kit.items import announce_item
from bot.kit.post import RULE
from cogs.truth_detector.board import Lock, LocksPicture
from engines.core import Outcome
from engines.truth_detector.model import (
    SEATS,
    Asked,
    Drafted,
    Ended,
    Entry,
    Exchange,
    Guessed,
    Happening,
    Judged,
    Miss,
    PasswordSet,
    Penalised,
    RulingWanted,
    TakenBack,
)

_VERDICTS = {
    "lie": "That is a **lie**, as it must be.",
    "truth": "🚨 That is the **truth**.",
    "impossible": "🚨 That is **impossible**: it is true of no password.",
    "evasive": "🚨 That is **evasive**.",
}


def report(event: Happening, table: Table) -> Post | None:
    match event:
        case PasswordSet(by_dice=True):
            return Post(f"⌛ You ran out of time, so the dice chose **{event.password}** for you.")
        case PasswordSet():
            reading, change = f"It is **{event.password}**.", buttons.change("digits", "password")
            return phrases.receipt("Your password", reading, "the passwords are locked", change=change)
        case Drafted():
            return drafted(event)
        case Asked():
            return Post(f"❓ {table.name(event.asker)} asks: **{escape(event.question.text)}**")
        case RulingWanted():
            return ruling_wanted(event.exchange, event.password, table)
        case Judged():
            return Post(f"{said(event.exchange, table)} {_VERDICTS[event.exchange.verdict or '']}")
        case Penalised():
            earlier = [str(digit) for digit in event.absent if digit != event.digit]
            nor = f" Nor has it {listing(earlier, 'or')}." if earlier else ""
            return Post(f"Penalty: {table.name(event.seat)}'s password has **no {event.digit}**.{nor}")
        case TakenBack():
            why = "The host rules that this is not about the password" if event.ruled else "The host gave no ruling"
            return Post(f"{why}, so {table.name(event.asker)} takes the turn again.")
        case Guessed():
            verdict = "right!" if event.right else "wrong."
            return Post(
                f"{'🔓' if event.right else '🔒'} {table.name(event.seat)} guesses **{event.password}**: {verdict}"
            )
        case Ended():
            return result(event.outcome, event.passwords, event.absent, table)
    return announce_item(event, table)


def said(exchange: Exchange, table: Table) -> str:
    name = table.name(1 - exchange.asker)
    return (
        phrases.out_of_time(table, 1 - exchange.asker).text
        if exchange.answer is None
        else f"{name} says: **{escape(exchange.answer)}**."
    )


def drafted(draft: Drafted) -> Post:
    how = "The host will rule on the answer to" if draft.question.form == "free" else "Dealer reads your question as"
    row = [
        buttons.confirm(f"confirm {draft.number}"),
        buttons.back("build", "again"),
        buttons.type_it("write", "draft"),
    ]
    text = f"{how}:\n> **{escape(draft.question.text)}**\nNothing counts until you confirm."
    return Post(text, rows=[row], in_place=True, how=phrases.how_to("confirm"))


def ruling_wanted(exchange: Exchange, password: str, table: Table) -> Post:
    labels = ("Lie", "Truth", "Impossible", "Evasive", "Not about the password")
    return Post(
        "**A free question needs your ruling.**",
        rows=[[Button(label=label, verb=RULE, arg=f"rule {label}", style="primary") for label in labels]],
    ).with_lines(
        f"{table.name(exchange.asker)} asked: **{escape(exchange.question.text)}**",
        said(exchange, table),
        f"{table.name(1 - exchange.asker)}'s password is **{password}**.",
    )


def logged(entry: Entry) -> str:
    if isinstance(entry, Miss):
        return f"- Turn {entry.turn}: guessed **{entry.guess}**, wrong"
    answer = "no answer" if entry.answer is None else f"**{escape(entry.answer)}**"
    penalty = "" if entry.penalty is None else f"; penalty: **no {entry.penalty}**"
    return f"- Turn {entry.turn}: {escape(entry.question.text)} {answer} ({entry.verdict}{penalty})"


def result(outcome: Outcome, passwords: Mapping[int, str], absent: Sequence[tuple[int, ...]], table: Table) -> Post:
    (winner,) = outcome.winners
    locks = tuple(
        Lock(owner=table.label(seat), password=passwords.get(seat), absent=absent[seat], won=seat == winner)
        for seat in SEATS
    )
    shown = (f"{table.name(seat)}'s password was **{passwords[seat]}**." for seat in sorted(passwords))
    post = phrases.verdict(table, [winner], outcome.reason, [LocksPicture(note="the end", locks=locks)])
    return post.with_lines(" ".join(shown))
