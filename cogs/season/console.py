"""The host's console: what the season is waiting for, what happens next, and the steps. It shows no secret."""

from dataclasses import replace

from bot.inputs.interactions import Press
from bot.kit import Button, Choice, Form, Menu, Post, escape, listing
from bot.kit.post import Row
from bot.kit.words import moment
from bot.matches import lobby, notices
from bot.matches.match import Match
from bot.seasons.coordination import CONSOLE, NEW_LOBBY
from cogs.season import hosting
from cogs.season.drafts import BACK, MOVED_ON, STEP, Draft, Unanswered
from cogs.season.reports import KINDS, RECAP, team_lines, twist_lines
from cogs.season.wizards import WIZARDS, Deed
from engines.core.errors import Late
from engines.season.game import PHASES
from engines.season.views import Stage, View

NEXT: dict[Stage, str] = {
    "main": "the Main Match is called",
    "token": "a spare Token of Life may be given, and then the Elimination Candidate is found",
    "candidate": "an Elimination Candidate is found",
    "opponent": "the Death Match's opponent is chosen",
    "death": "a Death Match is called",
    "end": "the episode ends, and the next begins",
    "final": "the final goes on, until it has a champion",
}
ADVICE = {
    "by hand": "Take a step, or hand back to the flow.",
    "no game": "**Call a game** for some of the players, or put one of your own on `/season schedule`.",
    "all immune": "Take somebody's immunity, eliminate somebody, or end the episode.",
}


def _open(label: str, step: str) -> Button:
    return Button.command(label, CONSOLE.verb, step)


def _match(season: Match, view: View) -> tuple[list[str], list[Button]]:
    if (fixture := view.fixture) is None:
        return [], []
    name = f"**{escape(view.titles.get(fixture.game, fixture.game))}** ({KINDS[fixture.kind]})"
    if (row := next(iter(season.store.matches.children(season.id, open=True)), None)) is None:
        return [f"you, to open a new lobby for {name} or to enter its result."], [NEW_LOBBY]
    where = f"{name}, match {row.id} in <#{row.channel}>"
    if row.status == "running":
        return [f"the result of {where}."], [Button.command("The match's tools", "tools").bound(row.id, 0)]
    start = Button.command("Start the match", "start", style="primary").bound(row.id, 0)
    at = row.setup.starts_at
    return [f"the start of {where}, {moment(at)}." if at else f"you, to start {where}."], [start]


def _choice(season: Match, view: View) -> tuple[list[str], list[Button]]:
    if view.choice is None:
        return [f"you. {view.needs_host} {ADVICE[view.halt]}"] if view.halt else [], []
    (clock,) = season.referee.clocks.open
    who = season.table.names(clock.deadline.waiting) if view.choice.choosers else "you"
    line = f"{PHASES[view.choice.kind]}, from {who or 'nobody'}. {notices.closing(clock, season)}"
    return [line], [notices.CLOSE_NOW.bound(season.id, clock.id)]


def _in_play(season: Match) -> Post:
    view, table, rules = hosting.view_of(season), season.table, hosting.rules_of(season)
    (match, starting), (choice, closing) = _match(season, view), _choice(season, view)
    name, paused = rules.of_episode(view.episode).name, season.referee.clocks.paused is not None
    steps = [Choice(label=label, value=step) for step, (label, _) in WIZARDS.items() if step not in ("set", "flow")]
    flow = _open("Hand back…" if view.by_hand else "Stop the flow…", "flow")
    rows: list[Row] = [
        [*starting, *closing, *[notices.RESUME] * paused, flow, Button.command("Undo…", "undo?")],
        Menu.command("Add a twist, or take a step", CONSOLE.verb, steps),
    ]
    return Post(
        f"Episode {view.episode}{f': {escape(name)}' if name else ''}, with {len(view.alive)} left.", rows=rows
    ).with_lines(
        *(f"**Waiting for** {line}" for line in [*match, *choice] or ["its first episode to begin."]),
        f"**Next**{', once you hand back' * view.by_hand}: {NEXT[view.next]}.",
        "⏸ The season's clock is paused." * paused,
        f"Immune: {table.names(view.immune)}." if view.immune else "",
        *twist_lines(rules.twists(view.episode)),
        *team_lines(view.teams, table),
    )


def _signing_up(season: Match) -> Post:
    text = f"**Waiting for** you, to close the sign-up, which has {len(season.setup.chairs)}. {lobby.readiness(season)}"
    row = [Button.command("Start the season", "start", style="primary"), _open("Bring in an alternate", "swap")]
    return Post(text, rows=[row]).with_lines(f"**Next**: {NEXT['main']}.")


def home(season: Match, done: str = "", *, in_place: bool = True) -> Post:
    if not season.row.open:
        return Post(done, rows=[[Button.command("Recap", RECAP)]], in_place=in_place).with_lines("The season is over.")
    post = _in_play(season) if season.started else _signing_up(season)
    staff = {"Co-hosts": season.setup.cohosts, "Alternates": season.setup.alternates}
    buttons = [_open("Episode's options", "set"), Button.command("Options", "tools"), _open("Refresh", "home")]
    return (
        replace(post, text=done, in_place=in_place)
        .with_lines(f"## {season.parent.heading}: the console", post.text)
        .with_lines(
            *(f"-# {title}: {listing(escape(each.name) for each in who)}" for title, who in staff.items() if who)
        )
        .with_buttons(*buttons, *[Button.command("Recap", RECAP)] * season.started)
    )


def _deed(draft: Draft) -> Deed:
    if draft.parts[0] not in WIZARDS:
        raise Late(MOVED_ON)
    return WIZARDS[draft.parts[0]][1](draft)


def page(season: Match, text: str) -> Post | Form:
    """The console, or the next question of a step, or the step to be confirmed."""
    season.rights.require_open()
    if text in ("", "home"):
        return home(season, in_place=bool(text)).bound(season.id, 0)
    draft = Draft(season, text.replace(" ", "").split("."))
    try:
        deed = _deed(draft)
    except Unanswered as unanswered:
        return unanswered.question.bound(season.id, 0)
    confirm = Button.command("Confirm", STEP, draft.sealed, "success")
    return Post(deed.question, rows=[[confirm, BACK]], in_place=True).bound(season.id, 0)


def take_step(season: Match, press: Press) -> Post:
    season.rights.require_open()
    asked_at, *parts = press.text.split()[0].split(".")
    draft = Draft(season, parts, press.fields)
    if asked_at != draft.moment:
        raise Late(MOVED_ON)
    try:
        said = _deed(draft).do()
    except Unanswered:
        raise Late(MOVED_ON) from None
    return said if isinstance(said, Post) else receipt(season, said or "", in_place=True)


def receipt(season: Match, said: str = "", *, in_place: bool = False) -> Post:
    """Says that a step is taken. What follows from it, such as a lobby, comes after this is written."""
    if not season.started:
        return home(season, said, in_place=in_place)
    view = hosting.view_of(season)
    if view.fixture:
        now = f"{escape(view.titles[view.fixture.game])} ({KINDS[view.fixture.kind]})"
    else:
        now = PHASES[view.choice.kind] if view.choice else "your next step"
    state = f"The season waits for {now}." if season.row.open else "The season is over."
    row = [_open("Console", "home").but(style="primary")] * season.row.open + [Button.command("Undo…", "undo?")]
    return Post(f"{said or '✅ Done, and announced.'} {state}", rows=[row], in_place=in_place)
