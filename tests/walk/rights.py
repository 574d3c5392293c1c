"""What each role may do. Whatever is not named here must be refused, and change nothing."""

from dataclasses import dataclass

GAME = "a game's own command or screen"
MESSAGE = "a plain DM"
SUGGESTIONS = "an autocomplete"


def names(text):
    """Commands begin with a slash, and the rest are the verbs of controls."""
    return frozenset(name.strip() for name in text.split(",") if name.strip())


@dataclass(frozen=True)
class Rights:
    see: frozenset
    change: frozenset = frozenset()

    def plus(self, see=frozenset(), change=frozenset()):
        return Rights(self.see | see | change, self.change | change)


OPENING = names("/match create, /season create, host, /practice, practise")
"""Anyone may open a match of their own, if that leaves every other as it was."""

ANYONE = Rights(
    names("/help, help, /games, games, game, /rules, rules, /stats, /match list") | {SUGGESTIONS} | OPENING
).plus(see=names("/privacy, erase-person?, /design list, timezone?"), change=names("erase-person"))
SPECTATOR = ANYONE.plus(
    see=names(
        """/me, me, /match status, status, /match options, options, /match replay, replay, /match review, review,
        /match export, export, /season status, /season options, /season schedule, /season export, /garnets balance,
        /garnets history, /room list, /season recap, /episode recap, season-recap"""
    )
    | {GAME},
    change=names("/match join, /season join, join, season-alternate, /room watch, roll-here"),
)
SEAT = SPECTATOR.plus(
    see=names("earlier, /match resign, resign?, /season shop"),
    change=names(
        """/submit, move, tap, dm, reading, more-time, resign,
        /match add, /match remove, /match leave, leave, /season quit,
        /season choose, /garnets give, /room pair, /room alliance, /room invite, /room leave"""
    )
    | {GAME, MESSAGE},
)
PLAYING_HOST = SEAT.plus(
    see=names(
        """/host undo, undo?, /host cancel, cancel?, tools, option?, stand-in?, items?, /season undo, /season cancel,
        /season console, season-console, /room adopt, /room delete, custom, custom-form"""
    ),
    change=names(
        """/match fill, /match options, /match start, start, /host advance, advance, /host pause, /host resume, resume,
        /host deadline, grant, undo, cancel, /host replace, /host adjust, /host amend, /host link, /season add,
        /season remove, /season options, /season schedule, /season start, /season stock, /season override, override,
        /season result, /season replace, reopen, /garnets adjust, /room setup, /room spectator, /room talk, adopt-room,
        /room release, /room archive, delete-rooms, custom-rule, option, computers, unseat, stand-in, pause,
        items, custom-end, /custom design, custom-design, custom-edit, custom-results, custom-deliver,
        season-result, season-remove, season-step, /season cohost, /episode call, /episode eliminate,
        /episode bring-back, /episode immunity, /episode item, /episode teams, /episode ask, /episode end,
        /episode stop, /episode resume, /episode set"""
    ),
)

RIGHTS = {
    "member of another server": ANYONE.plus(
        change=names("/design upload, script?, script, /custom design, custom-design")
    ),
    "outsider": ANYONE,
    "spectator": SPECTATOR,
    "replaced player": SPECTATOR,
    "wrong seat": SEAT,
    "playing host": PLAYING_HOST,
}
SHUT_OUT = ("member of another server", "outsider")
"""They cannot see the match's channel, so for them the whole match is a secret."""
