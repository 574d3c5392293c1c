"""`/help`: a page for each kind of person, whose buttons take the next step from where they stand."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from bot.catalogue import starter_script
from bot.kit import Button, Post, escape
from bot.kit.panel import AnyPanel
from bot.kit.post import chunks
from bot.matches.caller import Caller
from bot.matches.designs import is_designer
from bot.store import Transaction
from bot.store.matches import MatchRow

MOST_VIEWS = 8
NEEDS_SERVER = "This takes a server. Run `/help` in one of its channels."


@dataclass(frozen=True)
class Reader:
    store: Transaction
    caller: Caller
    panels: Mapping[str, AnyPanel]

    @property
    def here(self) -> MatchRow | None:
        return self.store.matches.open_in(self.caller.channel) if self.caller.server else None

    def title(self, row: MatchRow) -> str:
        return panel.game.info.title if (panel := self.panels.get(row.game)) else row.game


def _page(text: str, *buttons: Button) -> Post:
    return Post(text, rows=chunks(buttons, 4))


def _player(reader: Reader) -> Post:
    own = reader.store.matches.in_play_for(reader.caller.user)
    buttons = [
        Button.command(f"My view: {reader.title(row)}"[:80], "me", style="primary").bound(row.id, 0)
        for row in own
        if row.status == "running" and reader.caller.server in (None, row.server)
    ][:MOST_VIEWS]
    here = reader.here
    if here and here.status == "lobby" and here.parent is None and here.id not in {row.id for row in own}:
        buttons.append(Button.command(f"Join {reader.title(here)}"[:80], "join", style="success").bound(here.id, 0))
    return _page(
        "## Playing\n"
        "Press **Join** in a match's lobby. Each round then says whose move it is, and has the buttons for it.\n"
        "- **My view**, or `/me`, shows your board and your secrets to you alone.\n"
        "- You can also type a move, with `/submit` or in a DM to Dealer.\n"
        "- To learn a game, practise it against computers. `/rules` has its rules, and `/privacy` what Dealer keeps.",
        *buttons,
        Button.command("Find a game to practise", "games", style="secondary" if buttons else "primary"),
    )


def _match_host(reader: Reader) -> Post:
    text = (
        "## Hosting a match\n"
        "1. In the channel or thread that the match will use, choose a game and press **Host it here**.\n"
        "2. Players press **Join**. **Host: tools** changes the pace and the rules, and adds computers.\n"
        "3. Press **Host: start**. Dealer runs the rest, and **Host: tools** pauses, extends and undoes.\n"
        "-# `/match add` seats people. `/host` has secrets, substitutes, uploads and rulings."
    )
    if here := reader.here:
        tools = Button.command("Host: tools", "tools", style="primary").bound(here.id, 0)
        return _page(f"{text}\nThis channel already has one: **{escape(reader.title(here))}**.", tools)
    return _page(text, Button.command("Choose a game", "games", style="primary"))


def _parent_host(reader: Reader) -> Post:
    game = next(id for id, panel in reader.panels.items() if panel.game.info.is_parent)
    text = (
        "## Hosting a season\n"
        "1. Open the sign-up in the channel that the season will use. Players press **Join**.\n"
        "2. If you like, `/season schedule` picks the games, and `/room setup` makes channels and roles.\n"
        "3. Press **Host: start**. Dealer opens each match's lobby in turn, and keeps the garnets and eliminations.\n"
        "-# The season's console has the twists, such as a return. `/season` and `/garnets` have the rest."
    )
    if (row := reader.store.matches.latest(reader.caller.server or 0, game)) and row.open:
        buttons = (Button.command("How it stands", "status", style="primary"), Button.command("Host: tools", "tools"))
        return _page(f"{text}\nThis server has one, in <#{row.channel}>.", *(each.bound(row.id, 0) for each in buttons))
    return _page(
        text,
        Button.command("Sign-up: a round a day", "host", f"{game} daily", "primary"),
        Button.command("Sign-up: played live", "host", f"{game} live", "primary"),
    )


def _designer(reader: Reader) -> Post:
    may_upload = is_designer(reader.store, reader.caller)
    page = _page(
        "## A game of your own\n"
        "- **A script** is one short Python file, and Dealer referees it. Change the one below and upload it: Dealer "
        "checks it, and you can play it at once. `/design download` has longer examples.\n"
        "- **A custom match** needs no code. Dealer collects the submissions and keeps time, and you judge. "
        "Prepare its rules and rounds first, or open one and make them up as you go.",
        Button.command("Upload a script", "script?", style="primary").but(disabled=not may_upload),
        Button.command("Prepare a custom game", "custom-design", style="primary").but(disabled=not may_upload),
        Button.command("Open a custom match", "host", "custom"),
    )
    why = "" if may_upload else "-# Uploading and preparing are for managers and the holders of the host role."
    return replace(page, file=("starter.py", starter_script().encode())).with_lines(why)


def _manager(reader: Reader) -> Post:
    text = (
        "## Managing this server\n"
        "1. **Settings** has the time zone for daily deadlines, the host role, and who may create matches.\n"
        "2. **Check this server** tries all that a season needs, and says which permission to mend.\n"
        "-# `/match list` shows every open match, and you can cancel any with `/host cancel`."
    )
    if not reader.caller.manages:
        return Post(text).with_lines("These need Manage Server, which you do not have here.")
    return _page(
        text, Button.command("Settings", "setup", style="primary"), Button.command("Check this server", "checkup")
    )


PAGES: dict[str, tuple[str, Callable[[Reader], Post]]] = {
    "player": ("Play", _player),
    "match": ("Host a match", _match_host),
    "parent": ("Host a season", _parent_host),
    "designer": ("Design a game", _designer),
    "manager": ("Manage this server", _manager),
}
FRONT = Post(
    "## Dealer hosts the games of *The Genius*\n"
    "It deals, keeps time, keeps secrets, draws the boards and scores. What would you like to do?\n"
    "-# If you know your way: `/me`, `/games`, `/practice`, `/match create`, `/season create`, `/design`, `/setup`.",
    rows=chunks((Button.command(label, "help", key, "primary") for key, (label, _) in PAGES.items()), 3),
)


def page(reader: Reader, key: str) -> Post:
    if key not in PAGES:
        return replace(FRONT, in_place=True)
    post = PAGES[key][1](reader) if reader.caller.server or key == "player" else Post(NEEDS_SERVER)
    return replace(post, in_place=True).with_buttons(Button.command("Back", "help"))
