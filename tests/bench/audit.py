"""Compares what people did and saw on the stand-in with what the database says."""

from collections import Counter
from dataclasses import dataclass

from bot.kit.words import close_lists
from engines.core.running import log
from engines.core.running.export import Export
from engines.core.running.record import Record
from tests.standin.playing import PANELS, stored


@dataclass
class Sent:
    person: dict
    text: str
    stamp: int
    interaction: object = None
    """None for a DM."""

    @property
    def acknowledged(self):
        answered = self.interaction and self.interaction.answered
        return bool(answered) and answered.done() and not answered.result()["content"].startswith("❌")


def deadline_faults(seating):
    """Whether the deadline rows are those that the stored state calls for."""

    def compare(match):
        wanted = {input.phase: at for at, input in match.referee.alarms()}
        return [] if match.store.deadlines.of(match.id) == wanted else [f"deadline lost in match {match.id}"]

    return seating.look(compare)


def input_faults(seatings, sent):
    """Over all matches at once, because a season's players are in its matches too."""
    plays = Counter()
    for seating in seatings:
        users = seating.look(lambda match: [str(person.user) for person in match.setup.people])
        by_people = (line for line in seating.lines if isinstance(line.input, log.Play) and line.stamp.by is not None)
        plays.update((users[line.stamp.by], line.stamp.at) for line in by_people)
    yield from (f"input applied twice: {key}" for key, times in plays.items() if times > 1)
    unplayed = [input for input in sent if (input.person["id"], input.stamp) not in plays]
    yield from (f"acknowledged input lost: {input.text!r}" for input in unplayed if input.acknowledged)
    for id, person in {input.person["id"]: input.person for input in sent}.items():
        dms = sum(input.person is person and not input.interaction for input in unplayed)
        told = seatings[0].discord.world.dms(person).text
        if dms != (refusals := told.count("❌") - told.count("whatever Discord showed.\n❌")):
            yield f"DM lost or answered twice for {id}: {dms} not played, {refusals} refused"


def ledger_faults(bot):
    """Each balance, in every match and season, is the sum of its lines."""
    with stored(bot.database) as store:
        sums = store.ledger.sql.execute("SELECT purse, holder, sum(amount) FROM ledger GROUP BY 1, 2").fetchall()
        if sorted(sums) != sorted(store.ledger.sql.execute("SELECT purse, holder, garnets FROM balances")):
            yield "the ledger does not add up to the balances"


def announcement_faults(seating):
    """Replays the log, and looks for the first line of each event's post wherever it should have gone."""
    panel, world, lines = PANELS[seating.game], seating.discord.world, seating.lines
    seed, table, ledger = seating.look(lambda match: (match.row.seed, match.table, match.past.garnets()))
    record = Record(panel.game, seed, lines[0].input, lines[0].stamp)
    expected = Counter({(seating.channel.id, f"{seating.look(lambda match: match.name).capitalize()} begins."): 1})
    for line in lines[1:]:
        result = record.apply(line.input, line.stamp)
        if result.line != line:
            yield f"match {seating.id} does not replay at line {line.number}"
            return
        mover = line.input.seat if isinstance(line.input, log.Play) else None
        for told in result.events:
            post = panel.announce(told.event, table)
            public = told.to == "everyone" or (told.to == "afterwards" and lines[-1].outcome)
            seats = (
                [seat for seat in told.to if seat != mover and seating.people[seat]]
                if isinstance(told.to, tuple)
                else []
            )
            for channel in [seating.channel] if public else [world.dms(seating.people[seat]) for seat in seats]:
                if post and not post.tag:
                    expected[channel.id, close_lists(post.text.strip()).split("\n")[0]] += 1
    for (channel, words), times in expected.items():
        if world.channels[channel].text.count(words) < times:
            yield f"announcement missing in match {seating.id}: {words!r}"
    if not seating.look(lambda match: match.parent.shares_purse) and +Counter(ledger) != +record.garnets():
        yield f"the ledger of match {seating.id} is not what its log leads to"
    if record.referee.over and Export.of(seed, lines).last_hash not in seating.channel.text and lines[-1].outcome:
        yield f"announcement missing in match {seating.id}: the last hash"


def double_faults(bot):
    """Every post on Discord must be the one that some outbox row became."""
    with stored(bot.database) as store:
        recorded = {message for (message,) in store.letters.sql.execute("SELECT message FROM outbox")}
    for nonce, times in Counter(nonce for nonce, _ in bot.discord.rest.created).items():
        if times > 1:
            yield f"announcement doubled: nonce {nonce}"
    for _, message in bot.discord.rest.created:
        if int(message["id"]) not in recorded and "cannot save just now" not in message["content"]:
            yield f"announcement doubled or unrecorded: {message['content'][:60]!r}"


def unsent(bot):
    with stored(bot.database) as store:
        return len(store.letters.targets())
