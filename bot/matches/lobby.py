"""A match before it starts: its seats, its options, and the start itself."""

import json
import re
import secrets
from collections.abc import Collection
from importlib.metadata import version

from bot.base.limits import MOST_WITH_COMPUTERS
from bot.kit.panel import AnyPanel
from bot.kit.post import Button, Choice, Menu, Post, Row
from bot.kit.table import Sitter
from bot.kit.words import escape, moment
from bot.matches.caller import Caller
from bot.matches.designs import has_read, new_setup
from bot.matches.match import Match
from bot.matches.missing import is_missing
from bot.matches.notices import RULES, TOOLS, because
from bot.matches.rights import require_not_competing
from bot.store import Transaction
from bot.store.people import Chair
from engines.core import Illegal, Refusal, Role, Seat, Unreadable, seating
from engines.core.errors import excerpt
from engines.core.names import pick
from engines.core.running import log
from engines.core.running.selfplay import PURSE
from engines.core.text.english import listing, plural

MOST_GARNETS = 10_000


def create(store: Transaction, caller: Caller, panel: AnyPanel, pace: str | None) -> int:
    server = caller.server or 0
    if other := store.matches.open_in(caller.channel):
        raise Illegal(f"Match {other.id} is using this channel. Finish it, or use another channel or a thread.")
    if (info := panel.game.info).is_parent and (other := store.matches.latest(server, info.id)) and other.open:
        raise Illegal(f"This server already has a {info.id}, in <#{other.channel}>.")
    setup = new_setup(store, server, info.id, caller.who)
    setup.options = {"pace": pace} if pace else {}
    # The script that the host chose, in case it has been replaced or removed since.
    setup.script = panel.game.script.text if panel.game.script else ""
    return store.matches.create(server, caller.channel, info.id, secrets.token_hex(32), setup)


def require_lobby(match: Match, instead: str = "") -> None:
    if match.row.status != "lobby":
        raise Illegal(f"The match has already started. {instead}".strip() if match.row.open else "This match is over.")


def require_dealing_items(match: Match) -> None:
    require_lobby(match, "Items are dealt before the start.")


def seat(match: Match, who: Sitter, role_name: str | None, of: Sitter | None) -> None:
    require_lobby(match, "A host can bring in a substitute with `/host replace`.")
    setup, role = match.setup, _role(match, role_name, attached=of is not None)
    if setup.seat_of(who.user) is not None:
        raise Illegal(f"<@{who.user}> already has a seat in this match.")
    owner = None
    match.parent.require_open_role(role)
    if role.of:
        free = [seat for seat, wanted in vacancies(match) if wanted is role]
        if of is None and len(free) != 1:
            raise Illegal(
                f"Say whose {role.name} with `of`." if free else f"No {role.of} is waiting for a {role.name}."
            )
        owner = match.seat_of(of) if of else free[0]
        if owner not in free:
            has = f"already has a {role.name}" if setup.chairs[owner].role == role.of else f"is not a {role.of}"
            raise Illegal(f"{match.table.name(owner)} {has}.")
    elif of is not None:
        raise Illegal(f"No other seat brings {seating.one(role)}, so leave `of` out.")
    elif sum(chair.role == role.name for chair in setup.chairs) >= role.most:
        raise Illegal(f"There is no room: {match.game.info.title} takes {seating.describe(role)}.")
    setup.chairs.append(Chair(person=setup.enrol(who), role=role.name, of=owner))
    warn_of_insider(match, len(setup.chairs) - 1)
    show(match)


def warn_of_insider(match: Match, seat: int) -> None:
    person = match.setup.occupant(seat)
    if person.insider or has_read(match.store, match.row, person.user):
        match.mail.public(Post(f"⚠ {match.table.name(seat)} has seen secrets of this match, and now holds a seat."))


def _role(match: Match, name: str | None, *, attached: bool) -> Role:
    roles = match.game.info.roles
    if name is None:
        return next((role for role in roles if role.of and attached), roles[0])
    return pick(name, {role: (role.name, f"{role.name} of") for role in roles}, "role")


def vacancies(match: Match) -> list[tuple[int, Role]]:
    """The seats that have yet to bring their guest or partner."""
    chairs = match.setup.chairs
    return [
        (seat, role)
        for role in match.game.info.roles
        for seat, chair in enumerate(chairs)
        if chair.role == role.of and not any((other.of, other.role) == (seat, role.name) for other in chairs)
    ]


def removable(match: Match) -> list[int]:
    """The seats that can be given up."""
    fixed = [role.name for role in match.parent.fixed_roles]
    return [seat for seat, chair in enumerate(match.setup.chairs) if chair.role not in fixed]


def unseat(match: Match, seat: int) -> None:
    """Takes a seat away, and its guest's with it."""
    require_lobby(match, "Use `/match resign`, or ask a host for a substitute.")
    match.parent.require_open_role(_role(match, match.setup.chairs[seat].role, attached=False))
    match.setup.keep([other for other, chair in enumerate(match.setup.chairs) if seat not in (other, chair.of)])
    show(match)


def deals_purses(match: Match) -> bool:
    return match.game.info.uses_garnets and not match.parent.shares_purse


def option_names(match: Match) -> list[str]:
    return [*match.game.options_type.model_fields, "priority", *["garnets"] * deals_purses(match)]


def set_option(match: Match, name: str, value: str) -> None:
    require_lobby(match, "Use `/host amend` to change an option from the next round.")
    name, setup = pick(name, {known: [known] for known in option_names(match)}, "option"), match.setup
    if name == "priority":
        named = [] if value.strip().lower() in ("dice", "default", "auto") else re.findall(r"<@!?\d+>|[^,;<]+", value)
        order = [match.table.find(text.replace("<@!", "<@")) for text in named if text.strip()]
        for seat, chair in enumerate(setup.chairs):
            chair.priority = order.index(seat) if seat in order else None
    elif name == "garnets":
        setup.garnets = read_garnets(value)
    else:
        options = match.options.amended(name, value)
        setup.options = options.model_dump(mode="json", exclude_defaults=True)
    show(match)


def read_garnets(text: str) -> int:
    if not re.fullmatch("[0-9]{1,5}", text.strip()) or int(text) > MOST_GARNETS:
        raise Unreadable(f"A purse is a whole number from 0 to {MOST_GARNETS:,}, not {excerpt(text)}.")
    return int(text)


def purse(match: Match, seat: int) -> int:
    setup, chair = match.setup, match.setup.chairs[seat]
    usual = (PURSE if setup.garnets is None else setup.garnets) * (chair.role == match.game.info.roles[0].name)
    return usual if chair.garnets is None else chair.garnets


def priority(match: Match) -> tuple[int, ...]:
    ranks = sorted(
        (chair.priority, seat) for seat, chair in enumerate(match.setup.chairs) if chair.priority is not None
    )
    return tuple(seat for _, seat in ranks)


def check_table(match: Match) -> None:
    if is_missing(match):
        raise Illegal(match.game.info.summary)
    seating.check_counts(match.game.info, [chair.role for chair in match.setup.chairs])
    if lacking := vacancies(match):
        who = listing(f"{match.table.name(seat)} has no {role.name}" for seat, role in lacking)
        raise Illegal(f"The match cannot start: {who}. They join from the lobby, or with `/match add`.")


def ready(match: Match) -> bool:
    try:
        check_table(match)
    except Refusal:
        return False
    return True


def readiness(match: Match) -> str:
    takes = f"It takes {listing(map(seating.describe, match.game.info.roles))}."
    if match.setup.starts_at:
        return f"{takes} It starts {moment(match.setup.starts_at)}."
    return f"{takes} {'The host can start it.' if ready(match) else 'There are seats to fill.'}"


def schedule(match: Match, at: int | None) -> None:
    require_lobby(match)
    match.setup.starts_at = at
    match.store.deadlines.set(match.id, {0: at} if at else {})
    show(match)


def require_computers_free(store: Transaction, server: int, host: int, ending: Collection[int] = ()) -> None:
    """Computers move with nobody waiting on them, so one person cannot set any number of them going."""
    if (
        len(running := [id for id in store.matches.with_computers(server, host) if id not in ending])
        >= MOST_WITH_COMPUTERS
    ):
        raise Illegal(
            f"One host can have {MOST_WITH_COMPUTERS} matches with computers running. "
            f"Finish or cancel one first: they are {listing(map(str, running))}."
        )


def start(match: Match) -> None:
    require_lobby(match)
    check_table(match)
    if match.setup.computer_seats and not match.parent.shares_purse:
        require_computers_free(match.store, match.row.server, match.setup.creator.user)
    setup, info, options = match.setup, match.game.info, match.options
    supplies = [
        log.Supply(number=upload.number, content=json.loads(upload.content), uploaded=True)
        for upload in match.store.uploads.confirmed(match.id)
    ]
    order = [role.name for role in info.roles]
    setup.keep(sorted(range(len(setup.chairs)), key=lambda seat: order.index(setup.chairs[seat].role)))
    setup.starts_at, setup.started_at = None, match.now
    if setup.computer_seats and len(setup.rooms()) == 1 and not match.parent.shares_purse:
        setup.practice = True
        require_not_competing(match.store, next(iter(setup.rooms())), info.id)
    match.mail.public(Post(_summary(match), tag="lobby"))
    seats = (
        Seat(number=seat, role=chair.role, of=chair.of, items=tuple(chair.items), garnets=chair.garnets)
        for seat, chair in enumerate(setup.chairs)
    )
    match.begin(
        log.Start(
            game=info.id,
            rules_version=info.rules_version,
            options=options.model_dump(mode="json"),
            seats=tuple(seat.but(garnets=None) if deals_purses(match) else seat for seat in seats),
            priority=priority(match),
            purses=tuple(purse(match, seat) for seat in range(len(setup.chairs))) if deals_purses(match) else (),
            fixture=setup.fixture,
            holders=match.parent.holders,
            refereed=match.rights.refereed,
            script=match.game.script and match.game.script.but(sandbox=version("pydantic-monty")),
        )
    )
    for supply in supplies:
        match.apply(supply)


def cancel(match: Match, reason: str) -> None:
    """Ends a lobby, or a match in play, with no result."""
    if match.started:
        match.apply(log.Cancel(reason=reason, balanced=True))
        return
    require_lobby(match)
    match.row.status = "cancelled"
    match.store.deadlines.set(match.id, {})
    match.mail.public(
        Post(f"{match.game.info.title}: {match.name} was cancelled before it began{because(reason)}", tag="lobby")
    )


def miss_start(match: Match, refusal: Refusal) -> None:
    schedule(match, None)
    text = f"{match.setup.host_mentions}, the match was due to start and could not. {refusal}"
    match.mail.public(Post(text, ping=match.setup.hosts))


def show(match: Match) -> None:
    match.setup.changed_at = match.now
    match.mail.public(card(match))


def card(match: Match) -> Post:
    if is_missing(match):
        return Post(f"⚠ {match.game.info.summary}", tag="lobby")
    info, setup = match.game.info, match.setup
    joins = [
        Button.command("Join" if role is info.roles[0] else f"Join as {role.name}", "join", role.name, "success")
        for role in info.roles
        if not role.of and role not in match.parent.fixed_roles
    ]
    leave = [Button.command("Leave", "leave")] if removable(match) else []
    rows: list[Row] = [[*joins, *leave, RULES, Button.command("Options", "options")]]
    if lacking := vacancies(match):
        choices = tuple(
            Choice(label=f"{match.table.plain(seat)}'s {role.name}", value=f"{role.name} {setup.occupant(seat).user}")
            for seat, role in lacking
        )
        rows.append(Menu.command(f"Join as somebody's {lacking[0][1].name}", "join", choices))
    rows.append([Button.command("Host: start", "start", style="primary"), TOOLS])
    return match.parent.lobby_card(Post(_summary(match), rows=rows, tag="lobby").with_lines(readiness(match)))


def _summary(match: Match) -> str:
    info, options = match.game.info, match.options
    changed = (f"{name}: {escape(options.shown(name))}" for name in match.setup.options if name != "pace")
    facts = [
        match.name.capitalize(),
        f"hosted by {escape(match.setup.creator.name)}",
        f"{options.pace} pace",
        *changed,
    ]
    return "\n".join([f"## {info.title}", info.summary, f"-# {' · '.join(facts)}", *roster(match)])


def roster(match: Match) -> list[str]:
    chairs, table, lines = match.setup.chairs, match.table, []
    for seat, chair in enumerate(chairs):
        if chair.of is None:
            role = "" if chair.role == match.game.info.roles[0].name else f" ({chair.role})"
            brings = (f", with {other.role} {table.name(at)}" for at, other in enumerate(chairs) if other.of == seat)
            holds = f", holding {listing(chair.items)}" if chair.items else ""
            holds += "" if chair.garnets is None else f", with {plural(chair.garnets, 'garnet')}"
            lines.append(f"- **{table.name(seat)}**{role}{''.join(brings)}{holds}")
    return lines or ["Nobody has joined yet."]
