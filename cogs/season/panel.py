"""A season's prompts and views."""

import re
from dataclasses import replace
from typing import cast

from bot.kit import (
    Button,
    Choice,
    Menu,
    Panel,
    Post,
    Scene,
    Table,
    buttons,
    chunks,
    escape,
    listing,
    phrases,
    plural,
    screen,
)
from bot.seasons.coordination import CONSOLE
from cogs.season.board import ChartPicture, charts
from cogs.season.reports import STAKES, billing, report, team_lines, twist_lines, ware_text
from engines.core import Deadline, Event, Illegal, Unreadable
from engines.core.errors import MENTION
from engines.season.events import Crowned, Happening
from engines.season.game import GAME
from engines.season.views import ChoiceView, View

_GIFT = re.compile(
    r"give\s+(?:(-?\d+)(?:\s*garnets?)?\s+(?:to\s+)?(.+)|(.+?)\s+(-?\d+)(?:\s*garnets?)?)", re.IGNORECASE
)


def option_name(choice: ChoiceView, option: int, table: Table) -> str:
    return choice.answers[option] if choice.answers else table.plain(option)


def _halted(view: View) -> Post:
    return Post(f"⏸ The season waits for a host. {view.needs_host}", rows=[[CONSOLE]])


def _question(choice: ChoiceView, table: Table) -> str:
    who = table.names(choice.choosers) or "Host"
    ballot = " Who chose what stays secret until the season ends." * choice.secret
    return {
        "sitter": f"The host names this episode's **{choice.role}**, who is safe from elimination.",
        "token": f"{who}, give your second **Token of Life** to somebody.",
        "candidate": f"Several lost. {who}, choose the **Elimination Candidate**.",
        "opponent": f"{who}, choose {'the' if len(choice.choosers) != 1 else 'your'} **Death Match** opponent.",
        "ban": f"{who}, each **ban** one Death Match of the pool. The dice choose among the rest.",
        "pick": f"{who}, each **pick** one Death Match of the pool. If you differ, the dice choose among your picks.",
        "poll": f"🗳️ **{escape(choice.question)}**\n{STAKES[choice.stake]}{ballot}".strip(),
        "gift": "Each eliminated player has drawn an **item**: see **My view**. Give yours to a finalist.",
        "shop": f"{who}, this is the last visit to the **finals shop**. Say when you are done.",
    }[choice.kind]


class SeasonPanel(Panel[View]):
    game = GAME
    picture_type = ChartPicture

    def announce(self, event: Event, table: Table) -> Post:
        return report(cast(Happening, event), table)

    def translate(self, text: str, table: Table) -> str:
        if re.fullmatch(r"(?i)(pick|give -?\d+ to) #\d+|(buy|answer) .*|done\W*|reopen|", text):
            return text
        if gift := _GIFT.fullmatch(" ".join(text.split())):
            return f"give {gift[1] or gift[4]} to #{table.find(gift[2] or gift[3])}"
        named = re.sub(r"(?i)^(pick|ban|choose|vote( for)?) +", "", text)
        try:
            return f"pick #{table.find(named)}"
        except Unreadable:
            if MENTION.search(named):
                raise
            return f"answer {named}"

    def prompt(self, scene: Scene[View], deadline: Deadline) -> Post:
        return self._choosing(scene).with_buttons(CONSOLE) if scene.view.choice else _halted(scene.view)

    def private_prompt(self, scene: Scene[View], deadline: Deadline) -> Post | None:
        return self._choosing(scene) if scene.view.choice and scene.view.choice.gifts else None

    def _choosing(self, scene: Scene[View]) -> Post:
        choice, table = scene.view.choice, scene.table
        assert choice is not None
        post = Post(_question(choice, table)).with_lines(
            *(f"- {table.name(seat)} drew **{escape(item)}**." for seat, item in choice.gifts.items()),
            *(
                f"- {table.name(seat)} has chosen {escape(option_name(choice, pick, table), mentions=False)}."
                for seat, pick in choice.picks.items()
                if choice.options
            ),
        )
        if choice.kind == "shop":
            row = [Button.screen("Shop", "shop", style="primary"), Button.move("Done", "done", "success")]
            return replace(post, rows=[row], how=phrases.how_to("done"))
        choices = tuple(Choice(label=option_name(choice, each, table), value=f"#{each}") for each in choice.options)
        if not choice.choosers:
            return replace(
                post,
                rows=[
                    Menu(placeholder=f"Host: name the {choice.role or choice.kind}", verb="override", choices=choices)
                ],
            )
        menu = Menu.screen("Choose one" if choice.answers else "Choose a player", "confirm", choices)
        return replace(post, rows=[menu], how=phrases.how_to(f"{'answer ' * bool(choice.answers)}{choices[0].label}"))

    def status(self, scene: Scene[View]) -> Post:
        view, table = scene.view, scene.table
        if view.outcome:
            return report(Crowned(outcome=view.outcome, progress=view.progress), table)
        post = self._choosing(scene) if view.choice else _halted(view) if view.halt else Post("")
        if fixture := view.fixture:
            everyone = fixture.kind == "main" and len(fixture.places) == len(view.alive)
            bill = billing(fixture, view.titles.get(fixture.game, fixture.game), table, everyone=everyone)
            post = replace(post, text=bill).with_lines(post.text)
        post = replace(post, text=post.text or "The season is about to begin.")
        wins = [f"{table.name(seat)} {view.final_winners.count(seat)}" for seat in view.alive if view.final_winners]
        return replace(post, pictures=charts(view.progress, table, f"{len(view.alive)} left")[-1:]).with_lines(
            *twist_lines(view.rules.twists(view.episode)),
            *team_lines(view.teams, table),
            f"Still in, by priority: {table.names(view.alive)}.",
            f"Immune: {table.names(view.immune)}." if view.immune else "",
            f"Games won in the final: {listing(wins)}." if wins else "",
            *(
                f"🎒 {table.name(seat)} holds {listing(map(escape, items))}."
                for seat, items in view.items.items()
                if seat in view.alive
            ),
        )

    @screen()
    def confirm(self, scene: Scene[View], text: str) -> Post:
        choice = scene.view.choice
        if choice is None or scene.view.seat not in choice.choosers:
            raise Illegal("This choice is not yours.")
        name = escape(option_name(choice, int(text[1:]), scene.table), mentions=False)
        return Post(f"Choose **{name}**?", rows=[[buttons.confirm(f"{'answer' if choice.answers else 'pick'} {text}")]])

    @screen()
    def shop(self, scene: Scene[View], text: str) -> Post:
        wares = scene.view.shop
        if not wares:
            raise Illegal("The finals shop has nothing for sale.")
        offers = [
            Button.move(f"Buy {ware.item}", f"buy {ware.item}", "primary", timeless=True).but(
                disabled=ware.price > scene.garnets
            )
            for ware in wares[: Menu.LONGEST]
        ]
        post = Post(f"## The finals shop\nYou have {plural(scene.garnets, 'garnet')}.", rows=chunks(offers, 5))
        return post.with_lines(*(f"- {ware_text(ware)}" for ware in wares))


PANEL = SeasonPanel()
