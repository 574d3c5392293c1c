"""Keeps a season and its open match in step, inside the transaction that changed either."""

import re
import secrets
from collections.abc import Sequence
from contextlib import suppress

from bot.kit.post import Button, Post
from bot.matches import lobby
from bot.matches.designs import new_setup
from bot.matches.match import Match
from bot.matches.missing import is_missing
from bot.matches.parent import Edit
from bot.matches.substitution import substitute
from bot.matches.times import daily_deadline
from bot.store.people import Chair
from engines.core import Content, Refusal, Watcher
from engines.core.fixtures import Amended, Catalogue, Fixture, ParentOptions, Standing, Underway, result_of
from engines.core.registry import playable_games, scripted_game
from engines.core.running import log
from engines.core.running.log import Input
from engines.core.scripts import digest

NEW_LOBBY = Button.command("Host: open a new lobby", "reopen", style="primary")
CONSOLE = Button.command("Host: console", "season-console")
INHERITED = {"pace", "deadline_at", "hold", "reminder", "grace"}


def wanted(season: Match) -> Fixture | None:
    needs = season.referee.needs() if season.started else ()
    return next((need for need in needs if isinstance(need, Fixture)), None)


def reopen(season: Match) -> None:
    season.apply(season.referee.read("reopen", Watcher.HOST, by_host=True))


def standing(season: Match) -> Standing:
    view: Standing = season.referee.view(Watcher.SPECTATOR)
    return view


def options_of(season: Match) -> ParentOptions:
    options = season.options
    assert isinstance(options, ParentOptions)
    return options


def _inform(season: Match, news: Content) -> None:
    season.apply(log.Supply(number=0, content=season.game.contents.dump(news)), season.stamp(own=True))


def bring_up_to_date(season: Match) -> None:
    """Tells a season what has changed around it, before it takes anything else."""
    if season.row.status == "running" and not is_missing(season):
        now, rows = standing(season), season.store.matches.children(season.id, open=True)
        _update_catalogue(season, now.playable)
        playing = any(row.status == "running" and row.setup.fixture == wanted(season) for row in rows)
        if playing != now.underway:
            _inform(season, Underway(playing=playing))


def _update_catalogue(season: Match, known: Sequence[str]) -> None:
    """Tells a season of the games that have been installed or removed since it last heard."""
    games, own = playable_games(), season.store.designs.of(season.row.server).values()
    designs = tuple(scripted_game(design.source).info for design in own)
    heard = digest(*(info.model_dump() for info in designs)) if designs else ""
    if (known or designs) and (set(known) != {info.id for info in games + designs} or heard != season.setup.designs):
        _inform(season, Catalogue(games=games, designs=designs))
        season.setup.designs = heard


def _others(season: Match, match: Match) -> list[tuple[int, int]]:
    """The seats, in the match and in the season, that the two disagree on the holder of."""
    held = ((seat, chair.holder) for seat, chair in enumerate(match.setup.chairs) if chair.holder is not None)
    return [(seat, own) for seat, own in held if season.setup.occupant(own).user != match.setup.occupant(seat).user]


def report(match: Match, season: Match) -> None:
    """Tells the season of its match's substitutes, and of its end. One that had already ended has nothing to tell."""
    fixture, was_over = match.setup.fixture, match.loaded[1] in ("finished", "cancelled")
    if fixture is None or fixture != wanted(season) or (was_over and not match.row.open):
        return
    for seat, own in _others(season, match):
        substitute(season, own, match.table.sitters[seat])
    if match.row.status == "finished" and (outcome := match.referee.outcome):
        result = result_of(fixture, match.setup.holders, outcome)
        season.apply(log.Supply(number=fixture.number, content=season.game.contents.dump(result)))
    elif match.row.status == "cancelled":
        _wait_for_host(season)


def _wait_for_host(season: Match) -> None:
    text = "The season waits for a result. A host can open a new lobby, or enter one with `/season result`."
    season.mail.table_only(Post(text, rows=[[NEW_LOBBY, CONSOLE]]))
    season.mail.host(Post(text, rows=[[CONSOLE]]))


def _call_hosts(season: Match) -> None:
    """Tells the hosts, once in each phase, that nothing will happen without them."""
    clocks = season.referee.clocks.open if season.row.status == "running" and not is_missing(season) else []
    if clocks and clocks[0].id != season.setup.hosts_called and (why := standing(season).needs_host):
        season.setup.hosts_called = clocks[0].id
        season.mail.host(Post(f"The season waits for you. {why}", rows=[[CONSOLE]]))


def lead(season: Match, inputs: Sequence[Input], edit: Edit) -> None:
    """Gives the season the match that it asks for, and no other. `inputs` are what it has just taken."""
    season.store.changes.parents.add(season.id)
    if season.row.open and any(isinstance(input, log.Amend) for input in inputs):
        _inform(season, Amended())
    playing = False
    for row in season.store.matches.children(season.id, open=True):
        with edit(row.id) as match:
            if match.setup.fixture == wanted(season):
                _mirror(season, match, [input.seat for input in inputs if isinstance(input, log.Resign)])
                _retime(season, match, inputs)
            if match.row.open and match.setup.fixture != wanted(season):
                lobby.cancel(match, "the season has moved on")
            playing = match.row.open
    fixture, earlier = wanted(season), season.setup.fixture
    season.setup.fixture = fixture
    if fixture and fixture != earlier and not playing:
        if any(isinstance(input, log.Undo) for input in inputs):
            _wait_for_host(season)
        else:
            season.mail.flush()
            _create(season, fixture, edit)
    _call_hosts(season)


def _mirror(season: Match, match: Match, quitters: Sequence[int]) -> None:
    """Passes the season's substitutes, rooms, co-hosts and quitters on to its match."""
    _share_cohosts(season, match)
    for seat, own in _others(season, match):
        substitute(match, seat, season.table.sitters[own])
    rooms = season.setup.rooms()
    for seat, chair in enumerate(match.setup.chairs):
        chair.room = rooms.get(match.setup.occupant(seat).user) or chair.room
    match.setup.spectators = season.setup.spectators or match.setup.spectators
    for seat in (seat for seat, holder in enumerate(match.setup.holders) if holder in quitters):
        if not match.started:
            reopen(season)
            return
        # They may have resigned from it already.
        with suppress(Refusal):
            match.apply(log.Resign(seat=seat))
        report(match, season)


def _share_cohosts(season: Match, match: Match) -> None:
    for person in match.setup.people:
        person.cohost = False
    for person in season.setup.cohosts:
        match.setup.people[match.setup.enrol(person.sitter)].cohost = True


def _start_time(season: Match, fixture: Fixture) -> int | None:
    """With both options, it is the first such time of day after the wait."""
    options = options_of(season).of_episode(fixture.episode)
    earliest = season.now + (options.start_after or 0) * 1000
    if season.referee.clocks.paused is not None:
        return None
    if options.start_at:
        return daily_deadline(earliest, earliest, options.start_at, season.settings.timezone)
    return earliest if options.start_after else None


def _retime(season: Match, match: Match, inputs: Sequence[Input]) -> None:
    """Moves a lobby's timed start when its options change. A paused season starts nothing."""
    fixture = match.setup.fixture
    if match.row.status == "lobby" and fixture:
        options = options_of(season).of_episode(fixture.episode)
        timed = options.start_after or options.start_at
        changes = (f"{each.option} {each.value}" for each in inputs if isinstance(each, log.Amend))
        amended = any(re.match(rf"(episodes {fixture.episode} )?start_(at|after) ", change) for change in changes)
        if amended or (timed and any(isinstance(each, log.Pause | log.Resume) for each in inputs)):
            lobby.schedule(match, _start_time(season, fixture))


def _create(season: Match, fixture: Fixture, edit: Edit) -> None:
    matches, theirs = season.store.matches, season.setup
    channel = theirs.arena if fixture.kind == "death" else theirs.stage
    if channel is None or matches.open_in(channel):
        channel = season.row.channel
    new = new_setup(season.store, season.row.server, fixture.game, theirs.creator.sitter)
    id = matches.create(season.row.server, channel, fixture.game, secrets.token_hex(32), new, season.id)
    with edit(id) as match:
        setup = match.setup
        setup.fixture, setup.spectators = fixture, theirs.spectators
        setup.options = season.options.model_dump(mode="json", include=INHERITED, exclude_defaults=True)
        for priority, place in enumerate(fixture.places):
            person, room = setup.enrol(season.table.sitters[place.holder]), theirs.chairs[place.holder].room
            chair = Chair(person=person, role=place.role, holder=place.holder, priority=priority, room=room)
            chair.items += place.items
            setup.chairs.append(chair)
        for seat in range(len(setup.chairs)):
            lobby.warn_of_insider(match, seat)
        _share_cohosts(season, match)
        lobby.schedule(match, _start_time(season, fixture))
    if channel != season.row.channel:
        season.mail.public(Post(f"Its lobby is open in <#{channel}>."))
