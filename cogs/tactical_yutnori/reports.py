"""Events in words and pictures."""

from collections import Counter
from collections.abc import Sequence
from typing import assert_never

from bot.kit import Button, Post, Table, escape, listing, phrases, plural
from cogs.tactical_yutnori.board import BoardPicture, Racer
from engines.tactical_yutnori import model
from engines.tactical_yutnori.model import Happening, Note, Rules, Runner, Stick, Throw
from engines.tactical_yutnori.notation import place_name
from engines.tactical_yutnori.track import HOME, START

CONFER = Button.screen("Message teammate", "write", timeless=True)
ARROWS: dict[Stick, str] = {"up": "↑", "down": "↓"}


def report(event: Happening, table: Table) -> Post:
    match event:
        case model.Began():
            a, b_partner, b, a_partner = map(table.name, event.order)
            return Post(
                f"🟠 **{a}**, with partner {a_partner}\n🟦 **{b}**, with partner {b_partner}\n"
                f"The first of {a} and {b} to bring both pieces home wins. "
                f"Turns go {a}, {b_partner}, {b}, {a_partner}.\n"
                "Teammates can plan in private at any time, with **Message teammate** or `/tactical-yutnori team`."
            )
        case model.StickChosen():
            return phrases.receipt(f"Throw {event.number}", f"Your stick is **{event.stick}**.", "the throw")
        case model.Thrown():
            return _thrown(event, table)
        case model.Moved():
            return _moved(event, table)
        case model.BackDoLost():
            return Post(f"{table.name(event.seat)} has no piece on the board to move back, so the do is lost.")
        case model.PartnerHome():
            return Post(f"{table.name(event.seat)} has both pieces home, and from now on only chooses sticks.")
        case model.Note():
            text = f"💬 **{table.name(event.sender)}**, to you alone:\n{_quoted(event)}"
            return Post(text, rows=[[CONFER.but(label="Reply")]])
        case model.NoteSent():
            return Post(f"✅ Sent to {table.name(event.note.to)} alone:\n{_quoted(event.note)}")
        case model.Resigned():
            after = "" if event.candidate else "The dice now choose their sticks and moves."
            return phrases.resigned(table, event.seat, after)
        case model.Ended():
            return result(event, table)
    assert_never(event)


def throw_name(throw: Throw, spaces: int) -> str:
    return f"{throw} ({'back 1' if spaces < 0 else spaces})"


def notes(latest: Sequence[Note], table: Table) -> list[str]:
    return [f"💬 {table.name(note.sender)} to {table.name(note.to)}:\n{_quoted(note)}" for note in latest]


def _quoted(note: Note) -> str:
    """Every line is marked, so that none can pass for Dealer's own."""
    return "\n".join(f"> {escape(line.strip())}" for line in note.text.splitlines() if line.strip())


def _thrown(event: model.Thrown, table: Table) -> Post:
    sticks = " · ".join(
        f"{ARROWS[stick]} {table.name(seat)}{phrases.BY_DICE * (seat in event.by_dice)}"
        for seat, stick in event.sticks.items()
    )
    again = ", and throws again" * event.again
    thrown = throw_name(event.throw, event.spaces)
    return Post(f"Throw {event.number}: {sticks}\n{table.name(event.seat)} gets **{thrown}**{again}.")


def _moved(event: model.Moved, table: Table) -> Post:
    move = event.move
    piece = "a new piece" if move.origin == START else "the pair" if move.size > 1 else "a piece"
    origin = "" if move.origin == START else f" from {place_name(move.origin)}"
    target = "**home**" if move.target == HOME else f"to {place_name(move.target)}"
    merge = {None: "", True: " and merges the two", False: ", without merging"}[move.merge]
    why = {"mover": "", "dice": phrases.BY_DICE, "force": " (the only move)"}[event.chosen_by]
    text = f"{table.name(event.seat)} moves {piece}{' back' * move.route.back}{origin} {target}{merge}{why}."
    if move.captures:
        taken = (
            f"{table.name(seat)}'s {plural(count, 'piece').removeprefix('1 ')}"
            for seat, count in Counter(move.captures).items()
        )
        text += f" That **captures** {listing(taken)}{', and earns another throw' * event.again}."
    return Post(text)


def racers(runners: Sequence[Runner], rules: Rules, active: int, table: Table) -> tuple[Racer, ...]:
    first = runners[0].seat
    return tuple(
        Racer(
            name=table.label(runner.seat),
            plain=table.plain(runner.seat),
            team=int(first not in (runner.seat, runner.teammate)),
            candidate=runner.candidate,
            pieces=tuple((piece.at, piece.size) for piece in runner.pieces),
            spaces_left=runner.spaces_left(rules),
            resigned=runner.resigned,
            active=runner.seat == active,
        )
        for runner in runners
    )


def result(event: model.Ended, table: Table) -> Post:
    left = {runner.seat: plural(runner.spaces_left(event.rules), "space") for runner in event.runners}
    lines = []
    if event.by != "resignation":
        behind = (event.loser,) if event.by == "home" else (event.winner, event.loser)
        lines.append(" ".join(f"{table.name(seat)} had {left[seat]} to go." for seat in behind))
    picture = BoardPicture(
        title="Winner",
        over=True,
        note=table.label(event.winner),
        racers=racers(event.runners, event.rules, event.winner, table),
        finish_on_arrival=event.rules.finish_on_arrival,
        trail=event.last_move.move.route.path if event.last_move else (),
    )
    return phrases.verdict(table, [event.winner], event.reason, [picture]).with_lines(*lines)
