"""The events of a custom match in words."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.kit import Button, Post, Table, buttons, escape, ordinal, phrases, plural
from bot.kit.buzzer import announce_buzz
from bot.kit.drafts import DRAFT, in_words
from cogs.custom.board import ScoreTable, Standing, figure, signed
from cogs.custom.console import TABLE, VERDICTS
from engines.core import Event, Outcome
from engines.core.parts.buzzer import Buzzed
from engines.core.ranking import places
from engines.custom import model, notation
from engines.custom.model import Lots, Numbers, Rolled
from engines.custom.plan import GARNETS, SCORE, Amount, TypedField, Words
from engines.custom.results import standing

WITHDRAW = Button.move("Withdraw", notation.WITHDRAW)
RESTORE = Button.move("Bring back my earlier answer", notation.RESTORE)


def _set_off(lead: str, lines: Sequence[str], words: Words) -> Post:
    """Somebody's words under a line of Dealer's, set off so that they cannot pass for Dealer's own."""
    files = [f"📎 {escape(file.name)} ({plural(file.size, 'byte')})" for file in words.files]
    return Post(lead, files=words.files).with_lines(*(f"> {line}" for line in (*lines, *files)))


def quoted(lead: str, words: Words, table: Table) -> Post:
    """A player's words, as they were typed or as they were read."""
    fields = (f"{name}: {', '.join(map(str, values))}" for name, values in words.values if values)
    if words.values:
        return _set_off(lead, [in_words(" · ".join(fields), table) or "nothing"], words)
    return _set_off(lead, [*map(escape, words.text.splitlines())], words)


def from_host(lead: str, words: Words) -> Post:
    """A host's words, with their formatting. Only a post's `ping` can notify anybody."""
    return _set_off(lead, words.text.splitlines(), words)


def field_line(field: TypedField) -> str:
    labels = [*dict.fromkeys(field.labels)]
    takes = {
        "number": f"a number from {field.low:,} to {field.high:,}",
        "choice": escape(" / ".join(labels[:40])) + " …" * (len(labels) > 40),
        "player": "a player",
        "rival": "another player",
        "text": f"up to {plural(field.high, 'character')}",
        "file": "a file",
    }
    count = f"{field.least} to " * (field.least < field.most) + str(field.most)
    notes = [
        f"give {count}{', repeats allowed' * field.repeats}" * (count != "1"),
        f"if you send nothing: {escape(field.default)}" * bool(field.default),
    ]
    return f"- **{field.name}:** {'; '.join(filter(None, [takes[field.kind], *notes]))}"


def _receipt(event: model.Received, table: Table) -> Post:
    name = f"Round {event.round}"
    if event.by_default:
        return quoted(f"Nothing came from you for {name}, so the default stands:", event.words, table)
    reading = quoted("It replaces your earlier one:" if event.replaces else "It reads:", event.words, table).text
    if event.locked:
        return Post(f"✅ **{name}: submitted, and final.** {reading}", in_place=True)
    change = [buttons.change(DRAFT)] * bool(event.words.values and not event.words.files)
    post = phrases.receipt(name, reading, "the round closes")
    return replace(post, rows=[[*change, WITHDRAW, *[RESTORE] * event.replaces]], in_place=bool(change))


def _placed(event: model.Placed, table: Table) -> str:
    if not event.name:
        return f"🔒 You are in no {event.what} now."
    mates = f", with {table.names(event.mates)}" if event.mates else ""
    return f"🔒 You are in {event.what} **{escape(event.name)}**{mates}."


def announce(event: Event, table: Table) -> Post | None:
    match event:
        case model.Received():
            return _receipt(event, table)
        case model.Withdrawn():
            return Post(f"✅ **Round {event.round}: withdrawn.** You have no answer in now.", rows=[[RESTORE]])
        case model.Acted():
            return replace(
                quoted(f"🔒 **{table.name(event.seat)}** used `{event.name}`.", event.words, table), in_place=True
            )
        case model.RoundClosed():
            head = f"**Round {event.round} has closed**, with {plural(event.received, 'submission')}."
            default = " The default stands." * any(field.default for field in event.fields)
            return Post(head, rows=[[Button.command("Host: table", TABLE, str(event.round))]]).with_lines(
                f"Nothing came from {table.names(event.missing)}.{default}" if event.missing else "",
                "They stay sealed unless the host reveals them." if event.held else "",
            )
        case model.Revealing():
            how = {"all": "", "host": ", for the host alone", "anonymous": ", shuffled and without names"}
            return Post(f"### Round {event.round}: the submissions{how[event.showing]}")
        case model.Revealed():
            whose = f"Entry {event.place}" if event.seat is None else table.name(event.seat)
            return quoted(f"**{whose}**", event.words, table)
        case model.Spoke(words=Words() as words):
            plays = "ran out of time, and plays the default" if event.by_default else "plays"
            return quoted(f"**{table.name(event.seat)}** {plays}:", words, table)
        case model.Spoke():
            return phrases.out_of_time(table, event.seat, "and loses" if event.lost else "and misses the turn")
        case model.Referred():
            lead = f"**{table.name(event.seat)}**'s move waits for you, with the clocks stopped:"
            return replace(quoted(lead, event.words, table), rows=[VERDICTS])
        case model.Judged():
            name = f"**{table.name(event.seat)}**'s move"
            return from_host(f"✅ {name} stands." if event.approved else f"↩ The host sends {name} back.", event.words)
        case model.Delivered():
            return from_host("### Results", event.words)
        case model.Gained():
            icon = "💎" if event.figure == GARNETS else "🔒"
            return Post(f"{icon} **{event.figure}**, in secret: {signed(event.gain)}, to {figure(event.total)}.")
        case model.Placed():
            return Post(_placed(event, table))
        case model.Teams():
            teams = (f"- **{escape(name)}:** {table.names(seats)}" for name, seats in event.teams)
            return Post("**Teams**" if event.teams else "There are no teams now.").with_lines(*teams)
        case model.Stopped():
            return Post("Nobody buzzed." if event.what == "buzzer" else "The host has stopped the turns.")
        case Buzzed():
            return announce_buzz(event, table)
        case model.Note():
            return from_host("🔒 **From the host, in private:**", event.words)
        case Rolled():
            return Post(roll(event, table))
        case model.RolledInPrivate():
            return Post(f"🎲 **Roll {event.number}** was made in private. Everyone sees it when the match ends.")
        case model.Scored():
            picture = score_table(
                event.figure, event.scores, event.resigned, table, event.gains, lowest=event.lowest_wins
            )
            return Post(f"**{_heading(event.figure)}:** {_gains(event.gains, table)}.", [picture])
        case model.Paid():
            return Post(f"💎 **Garnets:** {_gains(event.gains, table)}.")
        case model.Resigned():
            return phrases.resigned(table, event.seat, "They rank last.")
        case model.Finished():
            return result(event.outcome, event.scores, table)
    return None


def _gains(gains: Mapping[int, Amount], table: Table) -> str:
    return ", ".join(f"{table.name(seat)} {signed(gain)}" for seat, gain in gains.items())


def _asked(what: Numbers | Lots) -> str:
    if isinstance(what, Numbers):
        return f"{what.count}d{what.high}" if what.count > 1 else f"{figure(what.low)} to {figure(what.high)}"
    how = {"shuffle": "a shuffle of", "deal": "a deal from", "pick": f"{what.count} picked from"}[what.how]
    return f"{how} {', '.join(map(escape, what.things)) or 'the players'}"


def roll(rolled: Rolled, table: Table) -> str:
    what = rolled.what
    if isinstance(what, Numbers):
        total = f"**{figure(sum(rolled.results))}**"
        outcome = f"{' + '.join(map(figure, rolled.results))} = {total}" if what.count > 1 else total
    else:
        drawn = [f"**{escape(what.things[index]) if what.things else table.name(index)}**" for index in rolled.results]
        if what.how == "deal":
            drawn = [f"{table.name(seat)} gets {thing}" for seat, thing in zip(rolled.to, drawn, strict=True)]
        outcome = ", ".join(drawn)
    private = f", in private for {table.names(rolled.to)}" if rolled.to else ""
    return f"🎲 **Roll {rolled.number}** ({_asked(what)}{private}): {outcome}"


def _heading(name: str) -> str:
    return "Scores" if name == SCORE else name


def score_table(
    name: str, scores: Sequence[Amount], out: Sequence[int], table: Table, gains: Mapping[int, Amount], *, lowest: bool
) -> ScoreTable:
    notes = {seat: signed(gain) for seat, gain in gains.items()} | dict.fromkeys(out, "out")
    return _table(_heading(name), standing(scores, out, lowest=lowest), scores, notes, table)


def _table(
    title: str, outcome: Outcome, scores: Sequence[Amount], notes: Mapping[int, str], table: Table
) -> ScoreTable:
    rows = (
        Standing(
            place=place,
            name=table.label(seat),
            score=scores[seat] if scores else None,
            note=notes.get(seat, ""),
            leads=seat in outcome.winners,
        )
        for seat, place in places(outcome).items()
    )
    return ScoreTable(title=title, rows=tuple(rows))


def ranking(outcome: Outcome, table: Table) -> list[str]:
    return [f"- {ordinal(places(outcome)[tied[0]])} **{table.names(tied)}**" for tied in outcome.ranking]


def result(outcome: Outcome, scores: Sequence[Amount], table: Table) -> Post:
    honours = {"wins": outcome.winners, "immune": outcome.immune, "loses": outcome.losers}
    place = places(outcome)
    notes = {seat: ", ".join(word for word, seats in honours.items() if seat in seats) for seat in place}
    picture = _table("Final ranking", outcome, scores if any(scores) else (), notes, table)
    verdicts = (("Immune:", outcome.immune), ("Lost by", outcome.losers))
    return phrases.verdict(table, outcome.winners, escape(outcome.reason.rstrip(".")), [picture]).with_lines(
        *ranking(outcome, table),
        " ".join(f"{lead} **{table.names(seats)}**." for lead, seats in verdicts if seats),
    )
