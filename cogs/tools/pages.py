"""The host's private page, and the questions that it leads to. None of them shows a secret."""

from collections.abc import Iterable

from bot.kit import Blank, Button, Choice, Form, Menu, Post, escape
from bot.kit.post import Row
from bot.matches import lobby, notices, practice
from bot.matches.match import Match
from bot.matches.settings import Setting, find_setting, settings

BACK = Button.command("Back", "tools", "again")
LEVELS = {
    "easy": "Makes mistakes",
    "normal": "Plays well",
    "hard": "Plays as well as it can",
    "random": "Plays any legal move",
}


def _menu(placeholder: str, verb: str, choices: Iterable[Choice]) -> list[Menu]:
    return [Menu.command(placeholder, verb, page) for page in Menu.pages(choices)[:1]]


def _option_menu(match: Match, page: int) -> Menu:
    """The last entry of a page that others follow leads to the next."""
    choices = [
        Choice(label=f"{setting.name}: {setting.value}", value=setting.name, description=setting.about)
        for setting in settings(match)
    ][page * (Menu.LONGEST - 1) :]
    if len(choices) > Menu.LONGEST:
        choices[Menu.LONGEST - 1 :] = [Choice(label="More options…", value=str(page + 1))]
    return Menu.command("Change an option", "option?", choices)


def _seats(match: Match, seats: Iterable[int]) -> list[Choice]:
    """Seats as choices, each known by its user, since a lobby's are numbered anew whenever one is given up."""
    setup = match.setup
    return [
        Choice(label=match.table.plain(seat), value=str(setup.occupant(seat).user), description=setup.chairs[seat].role)
        for seat in seats
    ]


def tools(match: Match, done: str = "", *, in_place: bool = True) -> Post:
    """The host's page. `done` says what they have just changed."""
    match.rights.require_open()
    people = [seat for seat, sitter in enumerate(match.table.sitters) if not sitter.computer]
    rows: list[Row] = [
        _option_menu(match, 0),
        *_menu("Give a seat to a computer", "stand-in?", _seats(match, people)),
    ]
    text, more = _in_play(match) if match.started else _in_lobby(match)
    page = Post(done, rows=[*rows, *more], in_place=in_place).with_buttons(*match.parent.host_buttons)
    return page.with_lines(f"## Host's tools for {match.name}", text).bound(match.id, 0)


def _in_lobby(match: Match) -> tuple[str, list[Row]]:
    levels = (Choice(label=level.capitalize(), value=level, description=about) for level, about in LEVELS.items())
    adding = "Add a computer" if lobby.ready(match) else "Fill the empty seats with computers"
    items = [Button.command("Deal items", "items?")] if _has_items(match) else []
    rows: list[Row] = [
        *_menu(adding, "computers", levels if practice.has_room(match) else ()),
        *_menu("Take a seat away", "unseat", _seats(match, lobby.removable(match))),
        [Button.command("Start", "start", style="primary"), *items, Button.command("Cancel…", "cancel?")],
    ]
    upload = match.game.info.upload
    hints = [
        f"People press **Join**, or `/{match.parent.commands} add` seats them.",
        match.parent.lobby_hint,
        f"`/host upload` takes your own {upload}." if upload else "",
    ]
    return "\n".join([*lobby.roster(match), "", lobby.readiness(match), f"-# {' '.join(filter(None, hints))}"]), rows


def _in_play(match: Match) -> tuple[str, list[Row]]:
    clocks = match.referee.clocks
    paused = clocks.paused is not None
    clock = next((clock for clock in clocks.open if not clock.deadline.private), None)
    rows: list[Row] = []
    if clock and not paused:
        rows.append([notices.CLOSE_NOW.bound(match.id, clock.id), *(notices.grants(match, clock) if clock.due else ())])
    rows.append(
        [
            notices.RESUME if paused else Button.command("Pause", "pause"),
            Button.command("Undo…", "undo?"),
            Button.command("Cancel…", "cancel?"),
        ]
    )
    state = f"Now open: **{clock.deadline.phase}**. {notices.closing(clock, match)}\n" if clock else ""
    return f"{state}-# `/host` and `/{match.parent.commands}` have the rest: secrets, substitutes and rulings.", rows


def ask_option(match: Match, name: str) -> Post | Form:
    match.rights.require_open()
    if name.isdecimal():
        return Post("More options.", rows=[_option_menu(match, int(name)), [BACK]], in_place=True).bound(match.id, 0)
    setting = find_setting(match, name)
    question = _buttons(setting) if setting.choices else _form(setting)
    return question.bound(match.id, 0)


def _buttons(setting: Setting) -> Post:
    buttons = [
        Button.command(value.capitalize(), "option", f"{setting.name} {value}", "primary").but(
            disabled=value == setting.value
        )
        for value in setting.choices
    ]
    text = f"`{setting.name}` is **{escape(setting.value)}**: {setting.about}."
    return Post(text, rows=[buttons, [BACK]], in_place=True)


def _form(setting: Setting) -> Form:
    """The form for an option. A list is there to be edited; otherwise the empty blank says what the option is for."""
    listed = setting.value if "," in setting.value else ""
    blank = Blank(label="Its new value, or default", text=listed, example=setting.about, limit=600)
    title = setting.name if listed else f"{setting.name} is {setting.value}"
    return Form(title=title, verb="option", arg=setting.name, blanks=(blank,), timeless=True)


def _has_items(match: Match) -> bool:
    """Whether a page can deal the items: it has room for four seats' menus. `/host adjust` deals to more."""
    return bool(match.game.info.items) and not match.game.info.is_parent and 0 < len(match.setup.chairs) <= 4


def ask_items(match: Match, done: str = "") -> Post:
    match.rights.require_open()
    lobby.require_dealing_items(match)
    items, rows = match.game.info.items, list[Row]()
    for seat, chair in enumerate(match.setup.chairs if _has_items(match) else ()):
        name = match.table.plain(seat)
        choices = (
            Choice(label=item, value=value_of(item), description=name, chosen=item in chair.items) for item in items
        )
        menu = Menu.command(f"{name} has no items", "items", choices)
        rows.append(menu.but(arg=str(match.setup.occupant(seat).user), least=0, most=len(items)))
    order = ", then ".join(match.table.name(seat) for seat in range(len(rows)))
    page = Post(done, rows=[*rows, [BACK]], in_place=True)
    return page.with_lines(f"Choose the items of {order or 'nobody'}. `/rules` says what each does.").bound(match.id, 0)


def value_of(item: str) -> str:
    """A menu's values arrive with spaces between them."""
    return item.replace(" ", "_")


def ask_stand_in(match: Match, seat: int) -> Post:
    text = f"Give {match.table.name(seat)}'s seat to a computer? `/host replace` can give it back."
    button = Button.command("Yes, give it", "stand-in", str(match.setup.occupant(seat).user), "danger")
    return Post(text, rows=[[button, BACK]], in_place=True).bound(match.id, 0)
