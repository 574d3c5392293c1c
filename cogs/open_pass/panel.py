"""Prompts, private views and screens."""

from collections import Counter
from dataclasses import replace
from typing import cast

from bot.kit import (
    Blank,
    Button,
    Choice,
    Form,
    Menu,
    Move,
    Panel,
    Post,
    Scene,
    Table,
    buttons,
    phrases,
    plural,
    screen,
)
from bot.kit.post import Row
from cogs.open_pass import builders, reports
from cogs.open_pass.addressing import with_seat
from cogs.open_pass.board import DeckPicture, ExpressionsPicture, RunPicture, ShopPicture, name_back
from cogs.open_pass.builders import holdings
from cogs.open_pass.reports import BUILD, SHOP, TRADE
from engines.core import Content, Deadline, Event, Illegal, Refusal
from engines.core.errors import Late
from engines.open_pass.cards import DECK, SLOTS, CardTable, format_cards, in_order, still_owned, without
from engines.open_pass.game import GAME
from engines.open_pass.model import Happening, Holdings, HostView, RunView, View
from engines.open_pass.notation import OFFER_EXAMPLE, format_lot

PLAY = Button.screen("Play my deck", "play", style="primary", timeless=True)
SCORING = "Of numbers side by side only the leftmost counts, and the same goes for operators."


class OpenPassPanel(Panel[View]):
    game = GAME
    picture_type = ShopPicture | DeckPicture | RunPicture | ExpressionsPicture

    def announce(self, event: Event, table: Table) -> Post | None:
        return reports.report(cast(Happening, event), table)

    def prompt(self, scene: Scene[View], deadline: Deadline) -> Post:
        return self._table_view(scene.view)

    def private_prompt(self, scene: Scene[View], deadline: Deadline) -> Post | None:
        if scene.view.holdings:
            return self._own_cards(scene, scene.view.holdings)
        return self._choice(scene.view.run) if scene.view.run and deadline.private else None

    def status(self, scene: Scene[View]) -> Post:
        view = scene.view
        if view.result:
            return reports.results(view.result, scene.table)
        if view.host:
            return self._host_view(scene.table, view.host)
        if view.holdings:
            return self._own_cards(scene, view.holdings)
        if view.run:
            return replace(reports.played(view.run.slots), in_place=False) if view.run.done else self._choice(view.run)
        return self._table_view(view) if view.seat is None else Post(phrases.YOU_RESIGNED)

    @staticmethod
    def _table_view(view: View) -> Post:
        if view.stage == "play":
            return Post(
                "## Play your deck\nEveryone plays now, in private. You see only the backs: **open** a card to fix it "
                "in your rightmost empty slot, or **pass** it unseen. A missed choice opens.",
                rows=[[PLAY]],
                how=phrases.how_to("open", "pass", "reshuffle"),
            )
        marks = " You may turn cards upside down, which shows on the back." * view.rules.marked_backs
        text = (
            f"## The shop is open\nHand in a deck of **{DECK} cards**. You will then open {SLOTS} of them, seeing only "
            f"their backs, to make an expression. The highest value wins.{marks}\n"
            f"You already own the **{view.table.base.name}** set. {reports.prices(view.table)}"
        )
        how = phrases.how_to(f"buy {view.table.on_sale[0].name}", OFFER_EXAMPLE.strip("`"), secret=True)
        return Post(text, [ShopPicture(table=view.table)], [[BUILD, SHOP, TRADE]], how=how)

    @staticmethod
    def _own_cards(scene: Scene[View], mine: Holdings) -> Post:
        table, spare = scene.table, without(mine.hand, mine.deck or ())
        deck = phrases.submitted("your deck") if mine.deck else f"Hand in {DECK} of them, or the dice will choose."
        lines = [reports.sent(offer, table) for offer in mine.sent]
        rows: list[Row] = [[BUILD, SHOP, TRADE]]
        if mine.received:
            lines.append(f"**Offers wait for you** from {table.names(offer.maker for offer in mine.received)}.")
            choices = (
                Choice(
                    label=table.plain(offer.maker),
                    value=str(offer.maker),
                    description=f"{format_lot(offer.gives)} for your {format_lot(offer.asks)}",
                )
                for offer in mine.received
            )
            rows.append(Menu.screen("Answer an offer", "offered", choices))
        if mine.sent:
            choices = (
                Choice(label=f"To {table.plain(offer.taker)}", value=f"seat {offer.taker + 1} {offer.number}")
                for offer in mine.sent
            )
            rows.append(Menu.move("Withdraw an offer", choices, "withdraw"))
        picture = DeckPicture(title="Your deck" if mine.deck else "Your cards", deck=mine.deck, spare=spare)
        how = phrases.how_to("deck black 5 6 + x …", OFFER_EXAMPLE.strip("`"))
        return Post(f"## The shop\nYou own {len(mine.hand)} cards. {deck}", [picture], rows, how=how).with_lines(*lines)

    @staticmethod
    def _choice(run: RunView) -> Post:
        row = [Button.move("Open", "open", "primary"), buttons.PASS]
        dealt, left = len(run.opened), run.reshuffles_left
        text = f"**Card {dealt + 1}** is {name_back(run.backs[dealt])}. Open it, or pass it unseen?"
        if left:
            row.append(Button.move("Reshuffle", "reshuffle"))
            text += f" Until you choose, you may reshuffle {plural(left, 'more time')}."
        return Post(f"{text}\n-# {SCORING}", [RunPicture(run=run)], [row], how=phrases.how_to("open", "pass"))

    @staticmethod
    def _host_view(table: Table, host: HostView) -> Post:
        lines = [phrases.hosts_view("The decks" if host.runs else "The shop")]
        for seat, held in host.holdings.items():
            deck = f"deck {format_cards(held.deck)}" if held.deck else "no deck yet"
            lines.append(f"- **{table.name(seat)}** owns {format_cards(held.hand)}; {deck}")
            lines += (
                f"  offers {table.name(offer.taker)} {format_lot(offer.gives)} for {format_lot(offer.asks)}"
                for offer in held.sent
            )
        for seat, run in host.runs.items():
            faces = [card.face for card in run.slots]
            progress = reports.working(faces) if run.done else f"at card {len(run.opened) + 1}"
            lines.append(f"- **{table.name(seat)}**: {' '.join(faces) or 'nothing opened'}; {progress}")
        return Post("\n".join(lines))

    def refused(self, scene: Scene[View], refusal: Refusal, text: str) -> Post:
        mine, run = scene.view.holdings, scene.view.run
        if run and not run.done:
            waits = f"Card {len(run.opened) + 1} waits for you."
            return Post(f"{'That came too late.' if isinstance(refusal, Late) else refusal} {waits}", rows=[[PLAY]])
        if mine and text.lower().lstrip().startswith(("deck", "hand")):
            stands = phrases.still_counts("deck", f"{DECK} cards" if mine.deck else None)
            return Post(f"{refusal}\n{stands}", rows=[[buttons.edit("write"), BUILD]], quote=text)
        return Post(str(refusal))

    def translate(self, text: str, table: Table) -> str:
        return with_seat(text, table)

    def preview(self, content: Content, number: int) -> Post:
        assert isinstance(content, CardTable)
        text = f"The card table as read. Everyone gets **{content.base.name}**. {reports.prices(content)}"
        return Post(text, [ShopPicture(table=content)])

    @screen()
    def play(self, scene: Scene[View], text: str) -> Post:
        return self.status(scene)

    @screen(typed=True)
    def shop(self, scene: Scene[View], text: str) -> Post:
        mine, table = holdings(scene), scene.view.table
        sets = [
            Button.move(
                f"Buy {each.name}: {plural(each.price, 'garnet')}", f"buy {each.name} #{mine.purchases + 1}", "primary"
            ).but(disabled=each.price > scene.garnets)
            for each in table.on_sale
        ]
        text = f"You have {plural(scene.garnets, 'garnet')} and {len(mine.hand)} cards. A purchase is a whole set."
        return Post(text, [ShopPicture(table=table)], [sets])

    @screen(typed=True)
    def trade(self, scene: Scene[View], text: str) -> Post | Move:
        if text:
            return Move(f"offer {text}")
        view, mine = scene.view, holdings(scene)
        choices = (
            Choice(label=scene.table.plain(seat), value=f"seat {seat + 1}")
            for seat in view.players
            if seat != view.seat
        )
        waiting = f"`/me` has {plural(len(mine.received), 'offer')} waiting for you." if mine.received else ""
        text = f"Who do you want to trade cards or garnets with? You can also send {OFFER_EXAMPLE}."
        return Post(text, rows=[Menu.screen("Choose a player", "gives", choices)]).with_lines(waiting)

    @screen()
    def gives(self, scene: Scene[View], text: str) -> Post:
        terms, chosen = builders.read_offer(scene, text)
        return builders.giving_page(scene, terms.but(gives=builders.plus(terms.gives, chosen)))

    @screen()
    def asks(self, scene: Scene[View], text: str) -> Post:
        terms, chosen = builders.read_offer(scene, text)
        return builders.asking_page(scene, terms.but(asks=builders.plus(terms.asks, chosen)))

    @screen()
    def offered(self, scene: Scene[View], text: str) -> Post:
        for offer in holdings(scene).received:
            if str(offer.maker) == text:
                return reports.received(offer, scene.table)
        raise Illegal("That offer is no longer open.")

    @screen(typed=True)
    def deck(self, scene: Scene[View], text: str) -> Post | Move:
        if text:
            return Move(f"deck {text}")
        mine = holdings(scene)
        return builders.deck_page(scene, mine.deck or (mine.hand if len(mine.hand) == DECK else ()), in_place=False)

    @screen()
    def add(self, scene: Scene[View], text: str) -> Post:
        draft, chosen = builders.read_deck(scene, text)
        return builders.deck_page(scene, draft + chosen)

    @screen()
    def fill(self, scene: Scene[View], text: str) -> Post:
        hand = holdings(scene).hand
        deck = still_owned(builders.read_deck(scene, text)[0], hand)[:DECK]
        return builders.deck_page(scene, deck + without(hand, deck)[: DECK - len(deck)])

    @screen()
    def take(self, scene: Scene[View], text: str) -> Post:
        draft, chosen = builders.read_deck(scene, text)
        return builders.deck_page(scene, in_order((Counter(draft) - Counter(chosen)).elements()))

    @screen()
    def turn(self, scene: Scene[View], text: str) -> Post:
        draft, chosen = builders.read_deck(scene, text)
        turned = (card._replace(marked=not card.marked) for card in chosen)
        return builders.deck_page(scene, in_order((*(Counter(draft) - Counter(chosen)).elements(), *turned)))

    @screen()
    def write(self, scene: Scene[View], text: str) -> Form:
        holdings(scene)
        cards = text.removeprefix("deck").strip()
        blank = Blank(label="Each colour, and then its cards", text=cards, example="black 5 6 + x, blue 9 9", long=True)
        return Form(title=f"Hand in {DECK} cards", blanks=(blank,), arg="deck")


PANEL = OpenPassPanel()
