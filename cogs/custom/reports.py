"""The events of a custom match in words."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.kit import Post, Table, escape, ordinal, phrases, plural
from bot.kit.buzzer import announce_buzz
from cogs.custom.board import ScoreTable, Standing, figure, signed
from engines.core import Event, Outcome
from engines.core.parts.buzzer import Buzzed
from engines.core.ranking import by_score, places
from engines.custom import model
from engines.custom.model import Lots, Numbers, Rolled, Words


def quoted(lead: str, words: Words) -> Post:
    """Somebody's words under a line of Dealer's, set off so that they cannot pass for Dealer's own."""
    lines = [f"> {escape(line)}" for line in words.text.splitlines()]
    files = [f"> 📎 {escape(file.name)} ({plural(file.size, 'byte')})" for file in words.files]
    return Post(lead, files=words.files).with_lines(*lines, *files)


def announce(event: Event, table: Table) -> Post | None:
    match event:
        case model.Received():
            lead = "It replaces your earlier one:" if event.replaces else "It reads:"
            post = phrases.receipt(f"Round {event.round}", quoted(lead, event.words).text, "the round closes")
            return replace(post, in_place=False)
        case model.RoundClosed():
            return Post(f"**Round {event.round} has closed**, with {plural(event.received, 'submission')}.").with_lines(
                f"Nothing came from {table.names(event.missing)}." if event.missing else "",
                "The table sees them only if the host reveals them." if event.held else "",
            )
        case model.Revealing():
            how = {"all": "", "host": ", for the host alone", "anonymous": ", shuffled and without names"}
            return Post(f"### Round {event.round}: the submissions{how[event.showing]}")
        case model.Revealed():
            return quoted(
                f"**{f'Entry {event.place}' if event.seat is None else table.name(event.seat)}**", event.words
            )
        case model.Spoke(words=Words() as words):
            return quoted(f"**{table.name(event.seat)}** plays:", words)
        case model.Spoke():
            return phrases.out_of_time(table, event.seat, "and misses the turn")
        case model.Stopped():
            return Post("Nobody buzzed." if event.what == "buzzer" else "The host has stopped the turns.")
        case Buzzed():
            return announce_buzz(event, table)
        case model.Note():
            return quoted("🔒 **From the host, in private:**", event.words)
        case Rolled():
            return Post(roll(event, table))
        case model.RolledInPrivate():
            return Post(f"🎲 **Roll {event.number}** was made in private. Everyone sees it when the match ends.")
        case model.Scored():
            picture = score_table(event.scores, event.resigned, table, event.gains)
            return Post(f"**Scores:** {_gains(event.gains, table)}.", [picture])
        case model.Paid():
            return Post(f"💎 **Garnets:** {_gains(event.gains, table)}.")
        case model.Resigned():
            return phrases.resigned(table, event.seat, "They rank last.")
        case model.Finished():
            return result(event.outcome, event.scores, table)
    return None


def _gains(gains: Mapping[int, int], table: Table) -> str:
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


def score_table(scores: Sequence[int], resigned: Sequence[int], table: Table, gains: Mapping[int, int]) -> ScoreTable:
    standing = by_score(dict(enumerate(scores)), resigned, "")
    notes = {seat: signed(gain) for seat, gain in gains.items()} | dict.fromkeys(resigned, "resigned")
    return _table("Scores", standing, scores, notes, table)


def _table(title: str, outcome: Outcome, scores: Sequence[int], notes: Mapping[int, str], table: Table) -> ScoreTable:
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


def result(outcome: Outcome, scores: Sequence[int], table: Table) -> Post:
    honours = {"wins": outcome.winners, "immune": outcome.immune, "loses": outcome.losers}
    place = places(outcome)
    notes = {seat: ", ".join(word for word, seats in honours.items() if seat in seats) for seat in place}
    picture = _table("Final ranking", outcome, scores if any(scores) else (), notes, table)
    verdicts = (("Immune:", outcome.immune), ("Lost by", outcome.losers))
    return phrases.verdict(table, outcome.winners, escape(outcome.reason.rstrip(".")), [picture]).with_lines(
        *ranking(outcome, table),
        " ".join(f"{lead} **{table.names(seats)}**." for lead, seats in verdicts if seats),
    )
