"""Prompts, private views and screens."""

from dataclasses import replace
from typing import cast

from bot.kit import (
    Button,
    Choice,
    Menu,
    Move,
    Panel,
    Post,
    Scene,
    Table,
    buttons,
    chunks,
    decimal,
    escape,
    listing,
    phrases,
    plural,
    screen,
)
from bot.kit.post import Row
from cogs.scamming_horse_race import reports
from cogs.scamming_horse_race.board import PayoutsPicture, RacePicture, TrackPicture
from cogs.scamming_horse_race.reports import BET, HINTS, describe, horse
from engines.core import Content, Deadline, Event, Illegal, Refusal
from engines.scamming_horse_race.game import GAME
from engines.scamming_horse_race.hints import PAID_HINTS
from engines.scamming_horse_race.model import Happening, HostView, SeatView, Track, View
from engines.scamming_horse_race.notation import format_chips
from engines.scamming_horse_race.race import HORSES, Race

PREPARING = "The race is being prepared."


def _playing(view: View) -> tuple[SeatView, Track]:
    if view.me is None or view.track is None:
        raise Illegal("The race is over." if view.result else PREPARING)
    if view.me.resigned:
        raise Illegal(phrases.YOU_RESIGNED)
    return view.me, view.track


def _controls(view: View, track: Track) -> list[Row]:
    if view.stage != "betting" or (view.me and not view.allowance):
        return [[HINTS.but(style="primary") if view.stage == "paddock" else HINTS]]
    choices = (
        Choice(
            label=f"{number} {track.names[number - 1]}",
            value=f"{number}xmax",
            description=f"On space {track.spaces[number - 1]} · "
            + (f"pays {decimal(odds)}" if (odds := track.odds(number)) else "not backed yet"),
        )
        for number in track.open_horses
    )
    most = plural(view.allowance or view.rules.bet_limit, "chip")
    return [[BET, buttons.PASS, HINTS], Menu.move(f"Quick bet: {most} on one horse", choices)]


def _hints(me: SeatView) -> list[str]:
    bought = (f"Hint {number}: **{escape(hint)}**" for number, hint in me.bought.items())
    return [f"Your hint: **{escape(me.hint)}**", *bought]


class HorseRacePanel(Panel[View]):
    game = GAME
    picture_type = TrackPicture | PayoutsPicture | RacePicture

    def announce(self, event: Event, table: Table) -> Post | None:
        return reports.report(cast(Happening, event), table)

    def prompt(self, scene: Scene[View], deadline: Deadline) -> Post:
        return self.status(scene)

    def private_prompt(self, scene: Scene[View], deadline: Deadline) -> Post | None:
        """At live pace everyone is watching the channel."""
        return None if deadline.short else self.status(scene)

    def status(self, scene: Scene[View]) -> Post:
        view, track = scene.view, scene.view.track
        if view.result:
            return reports.results(view.result, scene.table)
        if track is None:
            return Post(PREPARING)
        picture = TrackPicture(track=track)
        if view.host:
            return self._host_view(view.host, picture, scene.table)
        if view.me and view.me.resigned:
            return Post(f"## {picture.title}\n{phrases.YOU_RESIGNED}", [picture])
        lines = self._own_lines(view, view.me, track) if view.me else self._public_lines(view, track)
        how = f"{phrases.how_to('3x2 5x1')} That is 2 chips on horse 3 and 1 on horse 5."
        if view.stage != "betting" or (view.me and not view.allowance):
            how = phrases.how_to("hints")
        return Post(f"## {picture.title}", [picture], _controls(view, track), how=how).with_lines(*lines)

    @staticmethod
    def _public_lines(view: View, track: Track) -> list[str]:
        rules = view.rules
        if view.stage == "paddock":
            return [
                f"The result is already fixed. You have **{plural(rules.chips, 'chip')}** to bet on the horses that "
                f"finish **1st or 2nd**, up to {rules.bet_limit} after each round. A less-backed horse pays more.",
                f"Everyone is dealt a **hint**, and can buy others at {plural(rules.hint_price, 'garnet')} each. "
                "Talk, share or lie: betting opens after round 1.",
            ]
        closed = [str(number) for number in HORSES if number not in track.open_horses]
        return [
            f"Bet up to **{plural(rules.bet_limit, 'chip')}** on who finishes 1st or 2nd. Unbet chips are lost.",
            "**Pays** is what one chip would win if betting ended now." if any(track.totals) else "",
            f"No bets on {'horses' if closed[1:] else 'horse'} {listing(closed)}." if closed else "",
            "Everyone sees each bet when the round closes." if rules.open_bets else "Only the totals are shown.",
        ]

    @staticmethod
    def _own_lines(view: View, me: SeatView, track: Track) -> list[str]:
        lines = [*_hints(me), f"You have **{plural(me.chips, 'chip')}**. Your bets so far: {describe(me.staked)}."]
        if me.bet is not None:
            lines.append(phrases.submitted(describe(me.bet, track.names) if me.bet else "no bet"))
        elif view.stage == "betting" and me.chips:
            lines.append(f"Bet up to {view.allowance} now.")
        return lines

    @staticmethod
    def _host_view(host: HostView, track: TrackPicture, table: Table) -> Post:
        lines = [f"Hint {number}: {escape(hint)}" for number, hint in enumerate(host.paid_hints, start=1)]
        for seat, held in host.seats.items():
            sealed = "nothing yet" if held.bet is None else format_chips(held.bet) or "no bet"
            staked = format_chips(held.staked) or "nothing"
            lines.append(
                f"- **{table.name(seat)}**: {plural(held.chips, 'chip')}; staked {staked}; "
                f"sealed {sealed}; bought {listing(map(str, held.bought)) or 'no hint'}. {escape(held.hint)}"
            )
        return Post(phrases.hosts_view(track.title), [track, RacePicture(race=host.race)]).with_lines(*lines)

    def refused(self, scene: Scene[View], refusal: Refusal, text: str) -> Post:
        view, me = scene.view, scene.view.me
        if view.track is None or view.stage != "betting" or me is None or not view.allowance or "hint" in text.lower():
            return Post(str(refusal))
        stands = phrases.still_counts("bet", None if me.bet is None else describe(me.bet) if me.bet else "a pass")
        return Post(f"{refusal}\n{stands}", rows=[[BET]])

    def preview(self, content: Content, number: int) -> Post:
        assert isinstance(content, Race)
        order = ", ".join(horse(number, content.names) for number in content.order)
        text = f"The race as read, from first to last: {order}.\nBetting ends with round {content.decided_in}."
        return Post(text, [RacePicture(race=content)]).with_lines(*reports.own_hints(content.hints))

    @screen(typed=True)
    def hints(self, scene: Scene[View], text: str) -> Post:
        me, _ = _playing(scene.view)
        price = scene.view.rules.hint_price
        offers = [
            Button.move(
                f"Buy hint {number}: {plural(price, 'garnet')}", f"hint {number}", "primary", timeless=True
            ).but(disabled=price > scene.garnets)
            for number in range(1, PAID_HINTS + 1)
            if number not in me.bought
        ]
        sale = f"You have {plural(scene.garnets, 'garnet')}. Others can buy the same hints."
        return Post("Every hint is true.", rows=[offers]).with_lines(*_hints(me), sale if offers else "")

    @screen(typed=True)
    def bet(self, scene: Scene[View], text: str) -> Post | Move:
        return Move(text) if text else replace(self.slip(scene, ""), in_place=False)

    @screen()
    def slip(self, scene: Scene[View], text: str) -> Post:
        """A bet being put together. `text` has a digit for each chip, so that a tap sent twice adds one chip."""
        view, (me, track) = scene.view, _playing(scene.view)
        if view.stage != "betting" or not me.chips:
            raise Illegal("Betting opens after round 1." if me.chips else "You have no chips left.")
        chips = tuple(sorted(map(int, text)))
        room = view.allowance - len(chips)
        horses = [
            Button.screen(
                f"{number} {name}", "slip", f"{text}{number}", "primary" if number in chips else "secondary"
            ).but(disabled=room < 1 or number not in track.open_horses)
            for number, name in zip(HORSES, track.names, strict=True)
        ]
        actions = [
            buttons.confirm(format_chips(chips) if chips else None),
            buttons.clear("slip", enabled=bool(chips)),
            buttons.PASS,
        ]
        advice = f"Tap a horse for each chip: up to {room}{' more' * bool(chips)}." if room > 0 else ""
        slip = f"**{describe(chips, track.names)}**. Nothing counts until you confirm." if chips else ""
        return Post(
            f"**Round {track.round}.** You have {plural(me.chips, 'chip')}. {advice}",
            rows=[*chunks(horses, 2), actions],
            in_place=True,
        ).with_lines(slip, *(f"-# {line}" for line in _hints(me)))


PANEL = HorseRacePanel()
