"""A season's announcements, prompts and views."""

import re
from dataclasses import replace
from typing import assert_never, cast

from bot.kit import Button, Choice, Menu, Panel, Post, Scene, Table, buttons, chunks, listing, phrases, plural, screen
from cogs.season.board import ChartPicture, ChartRow
from engines.core import Deadline, Event, Illegal
from engines.core.fixtures import Fixture
from engines.season import model
from engines.season.game import GAME
from engines.season.model import ChoiceView, Happening, Progress, View

KINDS = {"main": "Main Match", "death": "Death Match", "final": "The final"}
_GIFT = re.compile(
    r"give\s+(?:(-?\d+)(?:\s*garnets?)?\s+(?:to\s+)?(.+)|(.+?)\s+(-?\d+)(?:\s*garnets?)?)", re.IGNORECASE
)


def chart(progress: Progress, table: Table, note: str) -> ChartPicture:
    rows = (
        ChartRow(name=table.label(seat), marks=progress.marks[seat], playing=seat in progress.order[: progress.left])
        for seat in progress.order
    )
    return ChartPicture(note=note, rows=tuple(rows))


def _billing(fixture: Fixture, title: str, table: Table) -> str:
    episode = "" if fixture.kind == "final" else f"Episode {fixture.episode} · "
    who = (
        "" if fixture.kind == "main" else f"\n{' against '.join(f'**{table.name(seat)}**' for seat in fixture.ranked)}."
    )
    return f"## {episode}{KINDS[fixture.kind]}: {title}{who}"


def _chosen(event: model.Chosen, table: Table) -> str:
    name = f"**{table.name(event.seat)}**"
    what = {
        "sitter": f"{name} is named, and is safe this episode.",
        "token": f"{name} gets the second Token of Life.",
        "candidate": f"{name} is the Elimination Candidate.",
    }.get(event.kind, f"{name} is the opponent.")
    how = {
        "choosers": f" Chosen by {table.names(event.choosers)}.",
        "dice": " The dice chose.",
        "host": " The host chose.",
        "rule": " The rules left no other choice." * (event.kind != "candidate"),
    }
    return what + how[event.by]


def _main_result(event: model.MainMatchTaken, table: Table) -> Post:
    others = [seat for seat in event.immune if seat not in event.winners]
    tokens = f"🏆 Tokens of Life, for immunity: **{table.names(event.winners)}**."
    return Post(tokens if event.winners else "Nobody wins the Main Match.").with_lines(
        f"Also immune: {table.names(others)}." if others else "",
        f"Immune next episode, short of losing its Main Match: {table.names(event.blessed)}." if event.blessed else "",
    )


def report(event: Happening, table: Table) -> Post:
    match event:
        case model.Called():
            return Post(_billing(event.fixture, event.title, table))
        case model.Unfit():
            return Post(f"`{event.game}` is not installed or does not fit those left, so the dice choose a game.")
        case model.MainMatchTaken():
            return _main_result(event, table)
        case model.Picked():
            picked = "You are done" if event.seat is None else table.name(event.seat)
            return phrases.receipt("Your choice", f"{picked}.", "everyone has chosen")
        case model.Chosen():
            return Post(_chosen(event, table))
        case model.Eliminated():
            garnets = f"go to {table.name(event.winner)}" if event.inherited else "are destroyed"
            return Post(f"**{table.name(event.seat)}** is eliminated. Their garnets {garnets}.")
        case model.Quit():
            return Post(f"🏳️ **{table.name(event.seat)}** has quit the season.")
        case model.EpisodeEnded():
            picture = chart(event.progress, table, f"{event.progress.left} left")
            return Post(f"Episode {event.episode} is over, with {event.progress.left} players left.", [picture])
        case model.Gave():
            return Post(
                f"💎 {table.name(event.giver)} gave {plural(event.amount, 'garnet')} to {table.name(event.to)}."
            )
        case model.Stocked():
            return Post(f"🛒 The finals shop has {_ware(event.ware)}. `/season shop` buys one.")
        case model.ItemGained():
            how = "buys" if event.giver is None else f"gets from {table.name(event.giver)}"
            return Post(f"🎒 {table.name(event.seat)} {how} **{event.item}**.")
        case model.FinalGameWon():
            return Post(f"**{table.name(event.seat)}** takes that game, and stands {event.score[0]}–{event.score[1]}.")
        case model.Crowned():
            champion = table.name(event.outcome.winners[0])
            text = f"# 🏆 {champion} is the champion\nThe season is over: {event.outcome.reason}."
            return Post(text, [chart(event.progress, table, "final standings")])
    assert_never(event)


def _ware(ware: model.Ware) -> str:
    return f"{ware.count} × **{ware.item}** at {plural(ware.price, 'garnet')}"


def _question(choice: ChoiceView, table: Table) -> str:
    who = table.names(choice.choosers)
    return {
        "sitter": f"The host names this episode's **{choice.role}**, who is safe from elimination.",
        "token": f"{who}, give your second **Token of Life** to somebody.",
        "candidate": f"Several lost. {who}, choose the **Elimination Candidate**.",
        "opponent": f"{who}, choose your **Death Match** opponent.",
        "gift": "Each eliminated player has drawn an **item**: see **My view**. Give yours to a finalist.",
        "shop": f"{who}, this is the last visit to the **finals shop**. Say when you are done.",
    }[choice.kind]


class SeasonPanel(Panel[View]):
    game = GAME
    picture_type = ChartPicture

    def announce(self, event: Event, table: Table) -> Post:
        return report(cast(Happening, event), table)

    def translate(self, text: str, table: Table) -> str:
        if re.fullmatch(r"(?i)(pick|give -?\d+ to) #\d+|buy .*|done\W*|reopen|", text):
            return text
        if gift := _GIFT.fullmatch(" ".join(text.split())):
            return f"give {gift[1] or gift[4]} to #{table.find(gift[2] or gift[3])}"
        return f"pick #{table.find(re.sub(r'(?i)^(pick|choose|vote( for)?) +', '', text))}"

    def prompt(self, scene: Scene[View], deadline: Deadline) -> Post:
        return self._choosing(scene)

    def private_prompt(self, scene: Scene[View], deadline: Deadline) -> Post | None:
        return self._choosing(scene) if scene.view.choice and scene.view.choice.gifts else None

    def _choosing(self, scene: Scene[View]) -> Post:
        choice, table = scene.view.choice, scene.table
        assert choice is not None
        post = Post(_question(choice, table)).with_lines(
            *(f"- {table.name(seat)} drew **{item}**." for seat, item in choice.gifts.items()),
            *(
                f"- {table.name(seat)} has chosen {table.name(pick)}."
                for seat, pick in choice.picks.items()
                if choice.options
            ),
        )
        if choice.kind == "shop":
            row = [Button.screen("Shop", "shop", style="primary"), Button.move("Done", "done", "success")]
            return replace(post, rows=[row], how=phrases.how_to("done"))
        choices = tuple(Choice(label=table.plain(seat), value=f"#{seat}") for seat in choice.options)
        if not choice.choosers:
            return replace(
                post, rows=[Menu(placeholder=f"Host: name the {choice.role}", verb="override", choices=choices)]
            )
        menu = Menu.screen("Choose a player", "confirm", choices)
        return replace(post, rows=[menu], how=phrases.how_to(table.plain(choice.options[0])))

    def status(self, scene: Scene[View]) -> Post:
        view, table = scene.view, scene.table
        if view.outcome:
            return report(model.Crowned(outcome=view.outcome, progress=view.progress), table)
        if view.fixture:
            post = Post(_billing(view.fixture, view.titles.get(view.fixture.game, view.fixture.game), table))
        else:
            post = self._choosing(scene) if view.choice else Post("The season is about to begin.")
        wins = [f"{table.name(seat)} {view.final_winners.count(seat)}" for seat in view.alive if view.final_winners]
        return replace(post, pictures=[chart(view.progress, table, f"{len(view.alive)} left")]).with_lines(
            f"Still in, by priority: {table.names(view.alive)}.",
            f"Immune: {table.names(view.immune)}." if view.immune else "",
            f"Games won in the final: {listing(wins)}." if wins else "",
            *(
                f"🎒 {table.name(seat)} holds {listing(items)}."
                for seat, items in view.items.items()
                if seat in view.alive
            ),
        )

    @screen()
    def confirm(self, scene: Scene[View], text: str) -> Post:
        choice = scene.view.choice
        if choice is None or scene.view.seat not in choice.choosers:
            raise Illegal("This choice is not yours.")
        return Post(f"Choose **{scene.table.name(int(text[1:]))}**?", rows=[[buttons.confirm(f"pick {text}")]])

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
        return post.with_lines(*(f"- {_ware(ware)}" for ware in wares))


PANEL = SeasonPanel()
