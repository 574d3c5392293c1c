"""What a player can do in any game: move, open one of its screens, and see where things stand."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from bot.kit.drafts import completions, refusal_in_words
from bot.kit.post import QUOTED, Button, Form, Move, Post
from bot.matches import attachments, lobby, notices, typed_moves
from bot.matches.match import Match
from engines.core import Illegal, Refusal, Viewer, Watcher
from engines.core.errors import Late
from engines.core.running.referee import Result
from engines.core.text.english import plural
from engines.core.text.markup import unwrapped

_COMMAND = re.compile(r"\A\s*[/!]submit\b(\s*move:)?", re.IGNORECASE)
WITHHELD = "The match is paused. What comes next is shown when a host resumes."
LONGEST_SUGGESTION = 100
EARLIER = Button.command("Earlier messages", "earlier")
READING = "reading"
"""The verb that answers whether a sign at a move's edge is part of it."""


def bare(text: str) -> str:
    """A typed move without its wrapping, and without a `/submit` that Discord sent as plain text."""
    return unwrapped(_COMMAND.sub("", unwrapped(text)))


def play(
    match: Match,
    text: str,
    phase: int | None,
    *,
    quiet: bool = False,
    exact: bool = False,
    files: Sequence[attachments.File] = (),
) -> Result | None:
    """Plays the caller's move, and returns its result. The receipt, or the refusal, goes to `match.mail`."""
    match.rights.require_fair_play()
    seat, text = match.rights.require_seat(), bare(text)
    word, rest = [*text.split(maxsplit=1), "", ""][:2]
    screen = match.panel.screens.get(word.lower().strip(":"))
    if screen and screen.typed and phase is None:
        shown = show(match, word.lower().strip(":"), unwrapped(rest), None)
        if not isinstance(shown, Move):
            match.mail.reply(shown if isinstance(shown, Post) else form_button(shown, f".{word.lower().strip(':')}"))
            return None
        text = shown.text
    logged = match.referee.position.lines
    try:
        move = typed_moves.read(match, text, seat, phase, exact=exact)
        result = attachments.apply(match, move, files)
    except Refusal as refusal:
        if match.referee.position.lines != logged:
            raise
        if match.sender.in_public:
            match.mail.table_only(Post(f"❌ {match.table.name(seat)}: {cause(match, refusal)}"))
        else:
            match.mail.reply(refused(match, seat, refusal, match.table.with_names(text)))
        return None
    if not match.mail.answered and not match.sender.in_public:
        posts = (match.panel.announce(told.event, match.table) for told in result.events if told.to == "everyone")
        if (news := "\n".join(post.text for post in posts if post)) or not quiet:
            match.mail.reply(Post(news if news and _misses_news(match) else "✅ Accepted.", in_place=True))
    if (person := match.setup.occupant(seat)).missed and match.sender.replies:
        person.missed = False
        match.mail.reply(Post("📬 Dealer had something for you, and could not DM it.", rows=[[EARLIER]]))
    return result


def _misses_news(match: Match) -> bool:
    """Whether the mover is away from the channel, or its posts are held up. Otherwise they read the result there."""
    if match.sender.channel != match.row.channel:
        return True
    return any(letter.not_before <= match.now for letter in match.store.letters.next_for(match.row.channel, 1))


def cause(match: Match, refusal: Refusal) -> str:
    """A refusal's own words. Those of a host's game are shown as text, with the names put in."""
    return refusal_in_words(refusal, match.table) if match.game.script else str(refusal)


@contextmanager
def naming_causes(match: Match) -> Iterator[None]:
    """For a move that a host sends, whose refusal no panel words."""
    try:
        yield
    except Refusal as refusal:
        refusal.args = (cause(match, refusal),)
        raise


def refused(match: Match, seat: int, refusal: Refusal, text: str) -> Post:
    if isinstance(refusal, typed_moves.SignOrMarkup):
        answers = {"Just as I typed it": f"1 {QUOTED}", "Without the markup": f"0 {QUOTED}"}
        row = [Button(label=label, verb=READING, arg=arg, style="primary") for label, arg in answers.items()]
        return Post(f"❓ {refusal} **It does not count until you choose.**", rows=[row], quote=text)
    post = (
        match.panel.refused(match.scene(seat), refusal, text) if match.row.status == "running" else Post(str(refusal))
    )
    return replace(post, text=f"❌ {post.text}")


def form_button(form: Form, verb: str, arg: str = "") -> Post:
    """A button that opens a form, for where there is no fresh press to answer with the form itself."""
    return Post(f"**{form.title}**", rows=[[Button(label="Open the form", verb=verb, arg=arg, style="primary")]])


def show(match: Match, name: str, text: str, phase: int | None) -> Post | Form | Move:
    screen = match.panel.screens.get(name)
    if screen is None:
        raise Late("That button is from an earlier version of this game. `/me` has the current ones.")
    match.rights.require_fair_play()
    seat = match.rights.require_seat() if screen.seated else match.seat
    if phase:
        match.referee.clocks.get(phase)
    viewer = Watcher.SPECTATOR if seat is None else seat
    if _withheld(match, viewer):
        raise Illegal(WITHHELD)
    shown = screen.show(match.scene(viewer), text)
    return shown if isinstance(shown, Move) else shown.bound(match.id, phase or match.mail.current_phase(seat))


def suggestions(match: Match, typed: str) -> list[str]:
    """The caller's own text comes first, since Enter sends the first suggestion in place of what was typed."""
    match.rights.require_fair_play()
    seat, typed = match.rights.require_seat(), typed.strip()
    if len(typed) > LONGEST_SUGGESTION or match.row.status != "running" or _withheld(match, seat):
        return []
    found = [typed, *completions(match.panel.open_ways(match.scene(seat)), match.table, typed)]
    return [text for text in dict.fromkeys(found) if 0 < len(text) <= LONGEST_SUGGESTION]


def _withheld(match: Match, viewer: Viewer) -> bool:
    """Whether the viewer's view holds a phase that they are not to see until the match resumes."""
    clocks = match.referee.clocks.open
    return viewer is not Watcher.HOST and any(clock.withheld and clock.deadline.is_seen_by(viewer) for clock in clocks)


def status(match: Match, viewer: Viewer) -> Post:
    if not match.started:
        if not match.row.open:
            raise Illegal("This match was cancelled before it began.")
        return replace(lobby.card(match), tag=None).bound(match.id, 0)
    scene = match.scene(viewer)
    post = Post(WITHHELD) if _withheld(match, viewer) else match.panel.status(scene)
    if match.row.status == "cancelled":
        post = post.without_controls().with_lines("This match was cancelled.")
    if match.referee.position.overruled:
        post = post.with_lines("A host has set this result aside.")
    clocks = [clock for clock in match.referee.clocks.open if clock.deadline.is_seen_by(viewer)]
    for clock in clocks:
        if clock.deadline.kind != "window":
            missing, hidden = clock.deadline.waiting_for(viewer), clock.deadline.hidden_from(viewer)
            waiting = f" Waiting for {match.table.names(missing)}." if missing else ""
            waiting += f" {notices.kept_secret(match.table.names(hidden))}" if hidden else ""
            if state := f"{notices.closing(clock, match)}{waiting}".strip():
                post = post.with_lines(f"{clock.deadline.phase}: {state}" if len(clocks) > 1 else state)
    seat = viewer if isinstance(viewer, int) else None
    buttons = [] if seat is None else [EARLIER, notices.RULES]
    if seat in match.past.garnets():
        post = post.with_lines(f"You have {plural(scene.garnets, 'garnet')}.")
    if match.row.open and seat is not None and match.parent.offers_resignation:
        buttons.append(notices.RESIGN)
    if match.row.open and match.caller and match.rights.is_host and seat == match.seat and not match.setup.practice:
        buttons.append(notices.TOOLS)
    post = post.with_buttons(*buttons)
    return post.bound(match.id, match.mail.current_phase(seat))


def earlier(match: Match, place: str) -> Post:
    """Pages through all that the caller's seat was told in private. `place` is "<" or ">" and a log line."""
    seat, history = match.rights.require_seat(), match.store.history
    older, number = place[:1] != ">", int(place[1:] or match.referee.position.lines)
    posts: list[Post] = []
    while not posts:
        line = history.told(match.id, seat, number, older=older)
        if line is None:
            raise Illegal("There is nothing further." if place else "You have been told nothing in private yet.")
        number, at = line.number, line.stamp.at
        events = (logged.event for logged in line.events if isinstance(logged.to, tuple) and seat in logged.to)
        posts = [post for event in events if (post := match.panel.announce(match.game.events.load(event), match.table))]
    buttons = [
        Button.command(label, "earlier", f"{side}{number}").but(
            disabled=history.told(match.id, seat, number, older=side == "<") is None
        )
        for label, side in (("Older", "<"), ("Newer", ">"))
    ]
    text = "\n".join([f"-# From <t:{at // 1000}:f>", *(post.text for post in posts)])
    pictures = [picture for post in posts for picture in post.pictures][:10]
    page = Post(text, pictures, [buttons], quote=posts[-1].quote, in_place=bool(place), files=posts[-1].files)
    return page.bound(match.id, 0)
