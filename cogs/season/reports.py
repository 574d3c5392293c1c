"""A season's events, in words."""

from itertools import accumulate
from typing import assert_never

from bot.kit import Button, Post, Table, escape, listing, ordinal, phrases, plural
from cogs.season.board import charts
from engines.core.fixtures import Fixture
from engines.season import events
from engines.season.events import Happening
from engines.season.model import Stake, Ware
from engines.season.options import Rules

KINDS = {"main": "Main Match", "death": "Death Match", "final": "The final", "extra": "Extra match"}
STAKES: dict[Stake, str] = {
    "nothing": "",
    "elimination": "Whoever is chosen is eliminated.",
    "immunity": "Whoever is chosen is immune in this episode.",
    "return": "Whoever is chosen comes back.",
    "champion": "Whoever is chosen is the champion.",
}
RECAP = "season-recap"


def billing(fixture: Fixture, title: str, table: Table, *, everyone: bool = False) -> str:
    """The players are named, unless it is a Main Match for `everyone` who is left."""
    episode = "" if fixture.kind == "final" else f"Episode {fixture.episode} · "
    names = [f"**{table.name(seat)}**" for seat in fixture.ranked]
    who = "" if everyone else f"\n{' against '.join(names) if len(names) <= 4 else listing(names)}."
    return f"## {episode}{KINDS[fixture.kind]}: {escape(title)}{who}"


def twist_lines(twists: dict[str, str]) -> list[str]:
    return [
        f"- `{name}` is **{escape(value)}**: {Rules.model_fields[name].description}." for name, value in twists.items()
    ]


def team_lines(teams: tuple[tuple[int, ...], ...], table: Table) -> list[str]:
    return [f"- Team {number}: {table.names(team)}" for number, team in enumerate(teams, start=1)]


def ware_text(ware: Ware) -> str:
    return f"{ware.count} × **{escape(ware.item)}** at {plural(ware.price, 'garnet')}"


def _chosen(event: events.Chosen, table: Table) -> str:
    name = f"**{table.name(event.seat)}**"
    what = {
        "sitter": f"{name} is named, and is safe this episode.",
        "token": f"{name} gets the second Token of Life.",
        "candidate": f"{name} is the Elimination Candidate.",
    }.get(event.kind, f"{name} is the opponent.")
    how = {
        "choosers": f" Chosen by {table.names(event.choosers)}.",
        "dice": " The dice chose.",
        "host": " The host chose.",
        "rule": " The rules left no other choice." * (event.kind != "candidate"),
    }
    return what + how[event.by]


def _main_result(event: events.MainMatchTaken, table: Table) -> Post:
    others, winners = [seat for seat in event.immune if seat not in event.winners], table.names(event.winners)
    immune = set(event.winners) <= set(event.immune)
    won = f"🏆 Tokens of Life, for immunity: **{winners}**." if immune else f"🏆 The Main Match goes to **{winners}**."
    return Post(won if event.winners else "Nobody wins the Main Match.").with_lines(
        f"Also immune: {table.names(others)}." if others else "",
        f"Immune next episode, short of losing its Main Match: {table.names(event.blessed)}." if event.blessed else "",
    )


def _pool(event: events.PoolSettled, table: Table) -> Post:
    verb = "bans" if event.kind == "ban" else "picks"
    return Post("").with_lines(
        *(f"- {table.name(seat)} {verb} {escape(title)}." for seat, title in event.picks.items()),
        f"{'The host chooses' if event.by_host else 'From the pool comes'} **{escape(event.title)}**.",
    )


def _count(event: events.Counted, table: Table) -> Post:
    def name(option: int) -> str:
        return escape(event.answers[option]) if event.answers else table.name(option)

    def voters(option: int) -> str:
        names = table.names(seat for seat, picked in event.ballots.items() if picked == option)
        return names and f" ({names})"

    undecided = "It is a tie, so it decides nothing." if event.votes else "No vote counts, so it decides nothing."
    decided = "" if event.chosen is None else f"**{name(event.chosen)}** is chosen{' by the host' * event.by_host}."
    return Post(f"🗳️ **{escape(event.question)}**").with_lines(
        *(f"- {name(option)}: {plural(votes, 'vote')}{voters(option)}" for option, votes in event.votes),
        f"Void, since they can no longer be chosen: {plural(event.void, 'vote')}." if event.void else "",
        decided or undecided,
    )


def _immunity(event: events.ImmunityChanged, table: Table) -> Post:
    names = f"**{table.names(event.seats)}**"
    if event.lapsed:
        return Post(f"The Death Match cannot be filled otherwise, so immunity lapses for {names}.")
    return Post(f"🛡️ The host gives immunity to {names}." if event.immune else f"The host takes immunity from {names}.")


def _elimination(event: events.Eliminated, table: Table) -> Post:
    garnets = f"go to {table.name(event.winner)}" if event.inherited and event.winner is not None else "are destroyed"
    return Post(f"**{table.name(event.seat)}** is eliminated. Their garnets {garnets}.")


def _episode_end(event: events.EpisodeEnded, table: Table) -> Post:
    progress = event.progress
    garnets = [f"{table.name(seat)} {held:,}" for recap in progress.recaps for seat, held in recap.garnets.items()]
    post = Post(f"Episode {event.episode} is over, with {progress.left} players left.")
    rows = [[Button.command("Recap", RECAP, str(event.episode))]]
    text = post.with_lines(f"💎 Garnets: {listing(garnets)}." if garnets else "").text
    return Post(text, charts(progress, table, f"{progress.left} left")[-1:], rows)


def report(event: Happening, table: Table) -> Post:
    match event:
        case events.EpisodeBegan():
            name = event.name and f": {escape(event.name)}"
            return Post(f"# Episode {event.episode}{name}").with_lines(*twist_lines(event.twists))
        case events.Called():
            everyone = event.fixture.kind == "main" and not event.partial
            return Post(billing(event.fixture, event.title, table, everyone=everyone))
        case events.Unfit():
            return Post(f"`{event.game}` is not installed or does not fit those left, so the dice choose a game.")
        case events.TeamsSet():
            about = "Teams win or lose this Main Match whole, by the mean of their members' places."
            return Post(about if event.teams else "There are no teams.").with_lines(*team_lines(event.teams, table))
        case events.Reranked():
            firsts = accumulate(map(len, event.ranking), initial=1)
            places = (f"- {ordinal(at)} {table.names(tied)}" for at, tied in zip(firsts, event.ranking, strict=False))
            return Post(f"The Main Match is ranked by {event.by}.").with_lines(*places)
        case events.MainMatchTaken():
            return _main_result(event, table)
        case events.ExtraMatchTaken():
            return Post(f"{escape(event.title)} goes to **{table.names(event.winners) or 'nobody'}**.")
        case events.Picked():
            picked = "You are done" if event.seat is None else escape(event.answer) or table.name(event.seat)
            return phrases.receipt("Your choice", f"{picked}.", "everyone has chosen")
        case events.Chosen():
            return Post(_chosen(event, table))
        case events.PoolSettled():
            return _pool(event, table)
        case events.Asked():
            return Post(f"The host has a question for {table.names(event.choosers)}.")
        case events.Counted():
            return _count(event, table)
        case events.Eliminated():
            return _elimination(event, table)
        case events.Returned():
            return Post(f"**{table.name(event.seat)}** is back in the season.")
        case events.ImmunityChanged():
            return _immunity(event, table)
        case events.FlowChanged():
            return Post("The host runs this episode by hand." if event.by_hand else "The episode goes on by itself.")
        case events.Quit():
            return Post(f"🏳️ **{table.name(event.seat)}** has quit the season.")
        case events.EpisodeEnded():
            return _episode_end(event, table)
        case events.Gave():
            return Post(
                f"💎 {table.name(event.giver)} gave {plural(event.amount, 'garnet')} to {table.name(event.to)}."
            )
        case events.Stocked():
            return Post(f"🛒 The finals shop has {ware_text(event.ware)}. `/season shop` buys one.")
        case events.ItemGained():
            item = f"**{escape(event.item)}**"
            how = f"buys {item}" if event.giver is None else f"gets {item} from {table.name(event.giver)}"
            return Post(f"🎒 {table.name(event.seat)} {how}.")
        case events.ItemSet():
            item, name = f"**{escape(event.item)}**", table.name(event.seat)
            return Post(
                f"🎒 The host gives {item} to {name}." if event.held else f"🎒 The host takes {item} from {name}."
            )
        case events.FinalGameWon():
            return Post(f"**{table.name(event.seat)}** takes that game, and stands {event.score[0]}–{event.score[1]}.")
        case events.Crowned():
            champion, name = table.name(event.outcome.winners[0]), event.progress.name
            text = f"# 🏆 {champion} is the champion\n{escape(name or 'The season')} is over: {event.outcome.reason}."
            return Post(text, charts(event.progress, table, "final standings"), [[Button.command("Recap", RECAP)]])
    assert_never(event)
