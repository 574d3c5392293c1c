"""What Dealer says in every game: about clocks, hosts, the start and the end."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from bot.kit.post import Button, Post
from bot.kit.words import escape, moment
from bot.matches.letter import closes
from engines.core import Viewer, Watcher
from engines.core.dice import commitment
from engines.core.options import format_duration
from engines.core.registry import module_beside
from engines.core.running import log
from engines.core.running.clocks import Clock
from engines.core.running.referee import GARNETS, Result
from engines.core.text.english import listing

if TYPE_CHECKING:
    from bot.matches.match import Match

REFUNDS = " Garnets are refunded, except any that were traded and then passed on."
OFFLINE = (
    "Dealer was offline, and DMs are being read. Buttons and commands used meanwhile were lost, unless Dealer "
    "answers them here or by DM: look at `/me` before you send one again."
)
BUSY = "Dealer was too busy to take everything that it was sent. All that it accepted stands."
MY_VIEW = Button.command("My view", "me")
RULES = Button.command("Rules", "rules")
MORE_TIME = Button(label="Ask for more time", verb="more-time")
CLOSE_NOW = Button(label="Host: close now", verb="advance")
TOOLS = Button.command("Host: tools", "tools")
RESIGN = Button.command("Resign…", "resign?")
RESUME = Button.command("Resume", "resume", style="primary")


def closing(clock: Clock, match: "Match", starting: int | None = None) -> str:
    """When a phase ends. It is empty for a clock that waits for its prompt: the outbox adds that countdown."""
    seconds = clock.seconds
    if match.referee.clocks.paused is not None:
        return "⏸ The clock is paused."
    if clock.held:
        return "⏸ Closed, and waiting for the host."
    if clock.due is not None:
        return closes(clock.due, seconds) if seconds and clock.short else f"⏳ Closes {moment(clock.due)}."
    return closes(starting + round(seconds * 1000), seconds) if starting and seconds else ""


def awaited(clock: Clock, viewer: Viewer) -> tuple[int, ...]:
    deadline = clock.deadline
    return deadline.waiting_for(viewer) if deadline.waiting or deadline.kind != "turn" else deadline.seats


def kept_secret(names: str) -> str:
    """Stands for the seats of which the reader may not know whether they have acted."""
    return f"Whether anything has come from {names} is secret."


def public_prompt(match: "Match", clock: Clock, post: Post) -> Post:
    deadline, table = clock.deadline, match.table
    seats, hidden = awaited(clock, Watcher.SPECTATOR), deadline.hidden_from(Watcher.SPECTATOR)
    waiting = f"Waiting for {listing(map(table.mention, seats))}." if seats else ""
    secret = kept_secret(listing(map(table.mention, hidden))) if hidden else ""
    buttons = [MY_VIEW, RULES]
    if deadline.seats and not clock.short and clock.seconds:
        buttons.append(MORE_TIME)
    if deadline.kind != "turn" and (deadline.seconds or 60) >= 60:
        buttons.append(CLOSE_NOW)
    called = [table.sitters[seat] for seat in seats + hidden]
    post = replace(post, ping=[who.user for who in called if not who.computer])
    return post.with_lines(waiting, secret, closing(clock, match)).with_buttons(*buttons)


def private_prompt(match: "Match", clock: Clock, post: Post) -> Post:
    post = post.with_lines(closing(clock, match))
    return post.with_buttons(MORE_TIME) if clock.due and not clock.short else post


def for_round(match: "Match", upload: int) -> str:
    return f" for round {upload}" if match.game.info.uploads_by_round else ""


def proof(match: "Match") -> Post:
    """Goes ahead of the result, which it would otherwise push off a phone's screen."""
    return Post(
        f"-# To check the dice and scores of {match.name}, run `dealer verify` on its export."
        f"\n-# Seed `{match.row.seed}`\n-# Last hash `{match.referee.position.hash}`"
    )


def farewell(match: "Match") -> Post:
    review = [Button.command("Review", "review", style="primary")] if module_beside(match.panel, "review") else []
    return Post(
        f"{match.name.capitalize()} is over.",
        rows=[[Button.command("Replay", "replay"), *review, Button.command("Export", "export")]],
    ).with_buttons(*_onward(match))


def _onward(match: "Match") -> list[Button]:
    """The ways to another match. A parent opens its own next one."""
    info, setup = match.game.info, match.setup
    if match.parent.shares_purse or not info.listed:
        return []
    again = Button.command("Host another", "host", f"{info.id} {match.options.pace}")
    if setup.practice:
        level = next((who.computer.name for who in match.table.sitters if who.computer), "")
        again = Button.command("Play again", "practise", f"{info.id} {level}".strip(), "primary")
    return [again, Button.command("Other games", "games")]


def tell_of(match: "Match", result: Result) -> None:
    """Announces an input that is the same in every game."""
    input, number, mail, setup = result.line.input, result.line.number, match.mail, match.setup
    by = result.line.stamp.by
    host = "Dealer" if by is None else f"Host {escape(setup.people[by].name)}"
    clock = (
        match.referee.clocks.find(input.phase) if isinstance(input, log.Remind | log.Hold | log.Reschedule) else None
    )
    match input:
        case log.Start():
            begins = f"# {match.game.info.title}\n{match.name.capitalize()} begins."
            post = Post(f"{begins}\n-# Seed hash `{commitment(match.row.seed)}`")
            mail.public(post if setup.practice else post.with_buttons(TOOLS))
        case log.Play(by_host=True, seat=int(seat)):
            own = match.referee.clocks.of(seat)
            hidden = own and seat in own.deadline.hidden_from(Watcher.SPECTATOR)
            if not hidden:
                mail.public(Post(f"{host} submitted for {match.table.name(seat)}."), number)
            else:
                mail.private(seat, Post(f"{host} submitted for you."), number)
        case log.Supply(uploaded=True) if match.game.info.upload is None:
            mail.public(Post(f"{host} entered the result."), number)
        case log.Supply(uploaded=True):
            mail.public(Post(f"{host} set the {match.game.info.upload}{for_round(match, input.number)}."), number)
        case log.Close(by_host=True):
            mail.public(Post(f"{host} moved {match.name} on."), number)
        case log.Remind() if clock:
            for seat in awaited(clock, Watcher.HOST):
                text = f"⏰ {match.table.mention(seat)}, nothing from you yet for {clock.deadline.phase}."
                reminder = Post(text, rows=[[MY_VIEW, MORE_TIME]], ping=[setup.occupant(seat).user])
                mail.private(seat, reminder.with_lines(closing(clock, match)))
        case log.Hold() if clock:
            missing = clock.deadline.waiting_for(Watcher.SPECTATOR)
            lacking = f" with nothing from {match.table.names(missing)}" if missing else ""
            text = (
                f"{clock.deadline.phase} has closed{lacking}. "
                f"It waits for {setup.host_mentions}, who can close it, give more time or `/host submit-for`."
            )
            buttons = [CLOSE_NOW.bound(match.id, clock.id), *grants(match, clock)]
            mail.public(Post(text, rows=[buttons], ping=setup.hosts))
        case log.Reschedule(by_host=True) if clock:
            name = "A private phase" if clock.deadline.private else clock.deadline.phase
            mail.public(Post(f"{host} moved the deadline. {name} now closes {moment(input.due)}."))
        case log.Restart():
            mail.public(Post(_downtime(match, result)))
        case log.Pause():
            mail.public(
                Post(f"⏸ {host} paused {match.name}{because(input.reason)} The clocks are stopped.", rows=[[RESUME]])
            )
        case log.Resume():
            running = [clock for clock in match.referee.clocks.open if clock.due and not clock.deadline.private]
            times = (f"{clock.deadline.phase}: {closing(clock, match)}" for clock in running)
            mail.public(Post(f"▶ {host} resumed {match.name}.").with_lines(*times))
        case log.Adjust():
            change = f"{match.table.name(input.seat)}'s {input.figure} by {_amount(match, input, result.line)}"
            mail.public(Post(f"{host} adjusted {change}{because(input.reason)}"), number)
        case log.Amend():
            mail.public(Post(f"{host} {match.parent.amendment_text(input)}"), number)
        case log.Ruling():
            mail.public(Post(f"**Ruling.** {host}: {escape(input.text)}"), number)
        case log.Undo():
            step = step_name(match.store.history.line(match.id, input.line))
            mail.public(Post(f"↩ **Correction.** {host} undid {step}. What was posted since does not count."))
        case log.Cancel():
            refund = REFUNDS * (match.game.info.uses_garnets and not match.game.info.is_parent)
            mail.public(Post(f"{host} cancelled {match.name}{because(input.reason)}{refund}"))
        case log.Overrule():
            text = f"↩ **Correction.** The result of {match.name} is set aside, and leaves `/stats`."
            prizes = " Its prizes are taken back, as far as they have not been spent."
            paid = result.line.transfers or (match.referee.outcome and match.referee.outcome.payouts)
            mail.public(Post(f"{text}{prizes * bool(paid)}\n-# Last hash `{result.line.hash}`"))
    if isinstance(input, log.Undo | log.Adjust | log.Overrule | log.Cancel) and (
        match.row.open or match.parent.shares_purse
    ):
        for seat, amount in gains([result.line]).items():
            held = match.past.garnets().get(seat, 0)
            mail.private(seat, Post(f"💎 By a host's decision, your garnets change by {amount:+,}, to {held:,}."))


def gains(lines: Iterable[log.Line]) -> dict[int, int]:
    """What each seat has gained or lost by these lines."""
    net: Counter[int] = Counter()
    for transfer in (transfer for line in lines for transfer in line.transfers):
        net[transfer.seat] += transfer.amount
    return {seat: amount for seat, amount in sorted(net.items()) if amount}


def _amount(match: "Match", adjustment: log.Adjust, line: log.Line) -> str:
    """What an adjustment came to. Nothing goes below 0, and a host who plays must not learn a secret by trying."""
    if adjustment.amount > 0:
        return f"{adjustment.amount:+,}"
    if adjustment.figure == GARNETS and not match.rights.has_stake(match.sender.user):
        return f"{gains([line]).get(adjustment.seat, 0):+,}"
    return f"{adjustment.amount:+,}, or to 0 if there were fewer"


def step_name(line: log.Line) -> str:
    """Names a public step, with nothing that the table was not told."""
    match line.input:
        case log.Adjust(figure=figure):
            return f"an adjustment of {figure}"
        case log.Amend(option=option):
            return f"the change of `{option}`"
        case log.Play(seat=None):
            return "a host's move"
    names = {"close": "the close of a phase", "resign": "a resignation", "supply": "a result", "ruling": "a ruling"}
    return names.get(line.input.kind, "a move" if line.input.kind == "play" else "the last step")


def grants(match: "Match", clock: Clock) -> list[Button]:
    """A host's one-tap extensions. Each names the deadline that it extends, so a second tap adds nothing."""
    lengths = (60, 300) if clock.short else (3600, 6 * 3600, 24 * 3600)
    buttons = (
        Button(label=f"Host: +{format_duration(seconds)}", verb="grant", arg=f"{seconds} {clock.due}", style="primary")
        for seconds in lengths
    )
    return [button.bound(match.id, clock.id) for button in buttons]


def because(reason: str) -> str:
    return f": {escape(reason.strip().rstrip('.'))}." if reason.strip() else "."


def _downtime(match: "Match", result: Result) -> str:
    lines = [match.mail.excuse]
    for clock in result.prompts:
        if not clock.deadline.private:
            again = "starts afresh" if clock.short else f"is reopened for {format_duration(match.options.grace)}"
            lines.append(f"{clock.deadline.phase} {again}.")
    return " ".join(lines)
