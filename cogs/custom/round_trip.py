"""The host's spreadsheet: the table that they download, and the one that they upload, preview and deliver."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from bot.base.workers import aside
from bot.inputs.interactions import Answer, Press, Responder
from bot.kit import Button, Post, Table, escape
from bot.kit.files import not_used, read_file
from bot.matches import attachments, quota
from bot.matches.match import Match
from bot.store.files import HOSTS
from bot.store.matches import Upload
from cogs.custom import hosting, reports
from cogs.custom.board import figure, signed
from cogs.custom.console import DELIVER, FORM
from engines.core import Illegal, Refusal, Watcher
from engines.core.errors import Late
from engines.core.nouns import Told
from engines.core.running import log
from engines.custom import figures, submissions
from engines.custom.game import GAME
from engines.custom.model import Results, Row, WrongSeats
from engines.custom.notation import read_whole, words_of
from engines.custom.plan import GARNETS
from engines.custom.sheet import Names, read_table
from engines.custom.state import View

TABLES = (".csv", ".tsv", ".txt", ".xlsx", ".ods")
LONGEST_PREVIEW = 200


def names(table: Table) -> Names:
    return Names(
        [
            (
                who.name,
                f"{who.name} ({who.handle})",
                who.handle,
                f"Seat {seat + 1}" if who.computer else f"<@{who.user}>",
            )
            for seat, who in enumerate(table.sitters)
        ]
    )


async def download(responder: Responder, press: Press) -> Post:
    which = press.text if press.text in ("", "all") else read_whole(press.text, "A round", 1, 9999)

    def table(match: Match) -> Post:
        hosting.admit(match)
        match.rights.require_referee("read sealed submissions")
        view = match.referee.view(Watcher.HOST)
        logged = (each for line in log.standing(match.past.history()) for each in line.events)
        rounds = submissions.collect(Told(to=each.to, event=GAME.events.load(each.event)) for each in logged)
        chosen = submissions.choose(rounds, which)
        text = submissions.write_table(chosen, view, match.past.garnets(), names(match.table))
        number = chosen[0].number if which != "all" else 0
        about = f"Round {number}" if number else "The match so far"
        upload = Button.command("Upload results", FORM, "upload", "primary").bound(match.id, 0)
        next_step = " Fill in what you need of `Message` and the columns after it, and upload it."
        return Post(
            f"📊 **{about}**, for you alone.{next_step * match.row.open}",
            rows=[[upload]] * match.row.open,
            file=(f"match-{match.id}{f'-round-{number}' * bool(number)}.csv", text.encode("utf-8-sig")),
        )

    def note(match: Match) -> None:
        match.rights.require_referee("read sealed submissions")
        match.apply(log.Look(at="the table of submissions"))

    post = await responder.service.look(press.match, press.caller, table, long=True)
    await responder.change(press.match, press.caller, note)
    return post


def _admit(match: Match) -> tuple[Names, View]:
    hosting.admit(match)
    match.rights.require_open()
    return names(match.table), match.referee.view(Watcher.SPECTATOR)


def _seated(match: Match) -> str:
    return " ".join(str(who.user) for who in match.table.sitters)


@contextmanager
def _naming_rows(move: Results, table: Table) -> Iterator[None]:
    try:
        yield
    except WrongSeats as wrong:
        own = [row for row in move.rows if row.to == wrong.seats[:1]] or move.rows
        words = wrong.words.format(table.names(wrong.seats))
        raise Illegal(f"Row {own[0].number}, column {wrong.column}: {words}") from None


async def preview(responder: Responder, press: Press) -> Answer:
    """Reads a table, and keeps it until the host confirms. Its fields are a public message, and a pasted table."""
    known, view = await responder.service.look(press.match, press.caller, _admit)
    message, text, warning = *[*press.fields, "", ""][:2], ""
    pictures = await attachments.fetch(press.files)
    if not text.strip():
        if not pictures:
            raise Illegal("Add the table as a file, or paste it.")
        sheet = next((file for file in pictures if file.label.name.lower().endswith(TABLES)), pictures[0])
        pictures.remove(sheet)
        text, warning = await read_file(sheet.label.name, sheet.data)
    if others := [file.label.name for file in pictures if file.label.name.lower().endswith(TABLES)]:
        raise Illegal(f"{escape(others[0])} is a second table, and would be shown to everyone. Send one at a time.")
    try:
        read = await aside(read_table, text, known, [each.name for each in view.figures], view.resigned)
    except Refusal as refusal:
        raise type(refusal)(f"{refusal}\nNothing has changed. {warning}".strip()) from None
    words = words_of("\n".join(filter(None, [message, read.public])))
    move = Results(rows=read.rows, words=words.but(files=tuple(file.label for file in pictures)))

    def keep(match: Match) -> Post:
        if _admit(match)[0] != known:
            raise Late("The players have just changed. Send the table again.")
        _try(match, move)
        attachments.keep(match, HOSTS, pictures)
        upload = Upload(0, _seated(match), json.dumps(GAME.actions.dump(move)))
        quota.require_room(match, len(upload.content))
        quota.charge(match, len(upload.content))
        id = match.store.uploads.add(match.id, upload)
        return _preview(match, move, id).with_lines(not_used(read.unused), warning, "**Nothing is sent yet.**")

    return await responder.change(press.match, press.caller, keep)


def _try(match: Match, move: Results) -> None:
    """Refuses what could not be delivered. A host who plays must not learn a balance by trying."""
    if match.rights.has_stake(match.sender.user):
        rows = (row.but(changes=tuple(each for each in row.changes if each[0] != GARNETS)) for row in move.rows)
        move = move.but(rows=tuple(rows))
    with _naming_rows(move, match.table):
        hosting.tried(match, move)


def _row(row: Row, table: Table) -> str:
    if isinstance(row.to, str):
        who = f"**Team {escape(row.to)}**"
    else:
        who = f"**{table.name(row.to[0])}**" if row.to else "**Every player**"
    parts = [
        f"{escape(name)} {f'= {figure(change.amount)}' if change.absolute else signed(change.amount)}"
        for name, change in row.changes
    ]
    for noun, name in (("team", row.team), ("room", row.room)):
        parts += [] if name is None else [f"{noun} {escape(name)}" if name else f"no {noun}"]
    message = " ".join(row.message.split())
    parts += [f"🔒 {escape(message[:LONGEST_PREVIEW])}{'…' * (len(message) > LONGEST_PREVIEW)}"] * bool(message)
    return f"- {who}: {' · '.join(parts)}"


def _preview(match: Match, move: Results, id: int) -> Post:
    view: View = match.referee.view(Watcher.HOST)
    post = Post("## Deliver these results?", files=move.words.files)
    if move.words.text or move.words.files:
        post = post.with_lines(reports.from_host("**In public:**", move.words).text)
    named = {row.to for row in move.rows}
    left_out = [seat for seat in range(view.players) if (seat,) not in named and seat not in view.resigned]
    buttons = [Button.command("Deliver", DELIVER, str(id), "success")]
    if view.call is None and view.next_round is not None:
        opening = Button.command(f"Deliver, and open Round {view.rounds + 1}", DELIVER, f"{id} {view.next_round}")
        buttons = [opening.but(style="success"), buttons[0].but(style="secondary")]
    return replace(post, rows=[buttons]).with_lines(
        *(_row(row, match.table) for row in move.rows),
        f"Nothing of their own for {match.table.names(left_out)}." * bool(left_out),
        "⚠ These are the same rows as in the last table that was delivered."
        * (bool(move.rows) and figures.hash_of(move) == view.last_results),
    )


def deliver(match: Match, words: Sequence[str]) -> Post:
    """`words` are the upload's id, and the place of any round to open."""
    _admit(match)
    upload = match.store.uploads.unconfirmed(match.id, int(words[0]))
    if upload is None:
        raise Late("That table has already been delivered, or a later one has replaced it.")
    if upload.text != _seated(match):
        raise Late("A seat has changed hands since that preview, so nothing was sent. Send the table again.")
    move = GAME.actions.load(json.loads(upload.content))
    assert isinstance(move, Results)
    opens = int(words[1]) if words[1:] else None
    if opens not in (None, match.referee.view(Watcher.SPECTATOR).next_round):
        raise Late("Another round has been opened since that preview. **Deliver** sends the results alone.")
    match.store.uploads.confirm(match.id, int(words[0]), upload.number)
    with _naming_rows(move, match.table):
        match.apply(hosting.as_input(move.but(opens=opens)))
    return hosting.console_after(match, "✅ Delivered. One undo takes it all back.")
