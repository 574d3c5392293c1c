"""Prompts, private views and screens."""

from dataclasses import replace
from typing import cast

from bot.kit import (
    Blank,
    Button,
    Form,
    Panel,
    Post,
    Scene,
    Table,
    buttons,
    chunks,
    escape,
    listing,
    ordinal,
    phrases,
    plural,
    screen,
)
from bot.kit.buzzer import buzz_button, is_buzz
from bot.kit.post import RULE
from cogs.endless_horse_race import reports
from cogs.endless_horse_race.board import FinishPicture, RaceCard
from engines.core import Content, Deadline, Event, Illegal, Refusal
from engines.core.errors import Late
from engines.core.options import format_duration
from engines.core.parts.clues import FIELD_KINDS, HORSE_KINDS
from engines.core.parts.clues.parser import LONGEST_CLUE
from engines.endless_horse_race.game import GAME
from engines.endless_horse_race.model import (
    SEATS,
    Attempt,
    Happening,
    HostView,
    Puzzle,
    RaceView,
    Ready,
    Steal,
    Stop,
    View,
)
from engines.endless_horse_race.notation import horse_move, parse_word
from engines.endless_horse_race.puzzle_file import LONGEST_NAME

WRITE = Button.screen("Write a fake", "write", style="primary")
DRAW = Button.move("Draw one for me", "draw")
LANGUAGE = Button.screen("Clue language", "language", timeless=True)


class HorseRacePanel(Panel[View]):
    game = GAME
    picture_type = RaceCard | FinishPicture

    def announce(self, event: Event, table: Table) -> Post | None:
        return reports.report(cast(Happening, event), table)

    def prompt(self, scene: Scene[View], deadline: Deadline) -> Post:
        return self._call(scene)

    def _call(self, scene: Scene[View]) -> Post:
        view, race = scene.view, scene.view.race
        if race is None:
            return self._ready(scene) if view.stage == "ready" else Post("The next puzzle is being made.")
        if race.attempt:
            return (self._naming if view.stage == "naming" else self._choosing)(scene, race, race.attempt)
        if view.stage == "rewording":
            return Post("The host is preparing the clues, from their DMs or `/host view`.")
        return self._sabotage(view.round, race) if view.stage == "sabotage" else self._solving(scene, race)

    @staticmethod
    def _ready(scene: Scene[View]) -> Post:
        view = scene.view
        goal = "**Tiebreak:** whoever leads next wins" if view.tiebreak else f"First to {view.rules.points_to_win} wins"
        post = Post(f"## Round {view.round}: ready?", rows=[[buttons.READY]])
        return replace(post, how=phrases.how_to("ready", here=scene.typed_moves)).with_lines(
            "From the clues, work out the order in which the horses finished, then buzz and name it. "
            "Have a pencil and paper to hand." * (view.round == 1),
            f"{goal}.",
        )

    @staticmethod
    def _sabotage(round: int, race: RaceView) -> Post:
        text = f"## Round {round}: sabotage?\nYou may slip one fake in among the real clues."
        if race.own_words:
            text += " This round's clues are in the host's own words, and so is a fake."
            how = phrases.how_to("fake Horse 3 wins", "pass", secret=True)
            return Post(text, rows=[[WRITE, buttons.PASS]], how=how)
        how = phrases.how_to("fake 3 beats 8", "draw", "pass", secret=True)
        return Post(text, rows=[[WRITE, DRAW, buttons.PASS, LANGUAGE]], how=how)

    @staticmethod
    def _solving(scene: Scene[View], race: RaceView) -> Post:
        view, fakes = scene.view, len(race.clues) - race.real_clues
        count = f"{race.real_clues} real, {fakes} fake" if fakes else "all real"
        marking = fakes and race.fakes is None and view.rules.marks_fakes
        marked = f"fakes are marked after {format_duration(view.rules.marking_seconds)}, and " if marking else ""
        post = Post(f"## Round {view.round}: the clues ({count})", rows=[[buzz_button(view.buzzer_race)]])
        return replace(post, how=phrases.how_to("buzz", here=scene.typed_moves)).with_lines(
            *reports.clue_lines(race.clues, race.fakes or ()),
            f"-# {reports.roster(race.names)}",
            "Buzz when you know the finish. You then name the horses **from last to first**, "
            f"with {format_duration(view.rules.answer_time)} for each.",
            f"With no buzz, {marked}both score 1 after {format_duration(view.rules.solving_seconds)}.",
        )

    @staticmethod
    def _naming(scene: Scene[View], race: RaceView, attempt: Attempt) -> Post:
        # Every horse keeps its spot, and one that was tried stays live: the next place may be tapped before an edit.
        horses = [
            Button.move(f"{horse} {name}", horse_move(scene.view.round, horse), "primary", timeless=True).but(
                disabled=horse in attempt.placed
            )
            for horse, name in enumerate(race.names, 1)
        ]
        tried = listing((reports.horse(race.names, horse) for horse in attempt.tried), "or")
        return Post(
            f"## {scene.table.name(attempt.seat)}: who came {ordinal(race.place)}?"
            + f"\nIt is not {tried}." * bool(tried),
            rows=chunks(horses, 3 if len(horses) <= 12 else 4),
            how=phrases.how_to("1", race.names[0], here=scene.typed_moves),
        )

    @staticmethod
    def _choosing(scene: Scene[View], race: RaceView, attempt: Attempt) -> Post:
        name, stop = scene.table.name(attempt.seat), Button.move("Stop", "stop", "primary")
        if not attempt.may_steal:
            text = f"## {name}: stop\nBoth ran out of time on this place, so there is no steal. **Stop** scores 1."
            return Post(text, rows=[[stop]], how=phrases.how_to("stop", here=scene.typed_moves))
        return Post(
            f"## {name}: stop or steal?\n**Stop** scores 1 now. **Steal** scores 2 if you name every horse from "
            f"{ordinal(race.place)} to 1st. No answer is a stop.",
            rows=[[stop, Button.move("Steal", "steal", "danger")]],
            how=phrases.how_to("stop", "steal", here=scene.typed_moves),
        )

    def status(self, scene: Scene[View]) -> Post:
        view, me, race = scene.view, scene.view.me, scene.view.race
        if view.result:
            return reports.result(view.result, scene.table)
        if view.host:
            return self._host_view(scene, view.host)
        call, lines = self._call(scene), [phrases.score(scene.table, view.scores)]
        if race and race.attempt:
            lines += reports.clue_lines(race.clues, race.fakes or ())
            lines += [f"Placed: {reports.placings(race.names, race.attempt.placed)}"] * bool(race.attempt.placed)
        card = [RaceCard(round=view.round, names=race.names, note=plural(race.real_clues, "real clue"))] if race else []
        acting = me and (race is None or race.attempt is None or race.attempt.seat == me.seat)
        post = replace(call if acting else call.without_controls(), pictures=card).with_lines(*lines)
        if me is None:
            return post
        post = post.with_lines(
            reports.sabotage(me.submitted) if me.submitted is not None else "",
            f"Your fake is clue **{reports.letter(me.fake)}**." if me.fake is not None else "",
            f"You have {plural(me.sabotages_left, 'sabotage')} left"
            + (", counting this one." if view.stage == "sabotage" and me.submitted else "."),
        )
        if me.draft is None:
            return post
        asking = reports.draft(me.draft)
        return replace(post, rows=[*asking.rows, *post.rows], quote=asking.quote).with_lines(asking.text)

    @staticmethod
    def _host_view(scene: Scene[View], host: HostView) -> Post:
        view, table, race = scene.view, scene.table, scene.view.race
        post = Post(phrases.hosts_view(f"Round {view.round}")).with_lines(phrases.score(table, view.scores))
        for seat in SEATS:
            fake = escape(host.written[seat]) if seat in host.written else "none"
            fake = f"clue {reports.letter(host.fakes[seat])}" if seat in host.fakes else fake
            left = plural(host.sabotages_left[seat], "sabotage")
            post = post.with_lines(f"- **{table.name(seat)}** has {left} left. This round's fake: {fake}")
        if host.uploaded:
            post = post.with_lines(f"Uploaded puzzles are set for round {listing(map(str, host.uploaded))}.")
        if puzzle := host.puzzle:
            lines = reports.clue_lines(race.clues if race and race.clues else puzzle.clues, host.fakes.values())
            picture = FinishPicture(title=f"Round {view.round}: the solution", names=puzzle.names, order=puzzle.order)
            post = replace(post, pictures=[picture]).with_lines(*lines)
        if view.stage == "rewording":
            offer = reports.rewording(list(host.written.values()))
            post = replace(post, rows=offer.rows, quote=offer.quote).with_lines(offer.text)
        return post

    def refused(self, scene: Scene[View], refusal: Refusal, text: str) -> Post:
        view, me = scene.view, scene.view.me
        if me is None or view.race is None:
            return Post(str(refusal))
        attempt = view.race.attempt
        if view.stage == "naming" and attempt and attempt.seat == me.seat and not isinstance(refusal, Illegal | Late):
            return Post(f"{refusal}\n{phrases.STILL_YOUR_TURN} Name a horse for {ordinal(view.race.place)} place.")
        if view.stage != "sabotage":
            return Post(str(refusal))
        stands = reports.what_stands(me.submitted)
        if parse_word(text) or not me.sabotages_left:
            return Post(str(refusal)).with_lines(stands)
        row = [buttons.edit("write"), LANGUAGE]
        return Post(str(refusal), rows=[row], quote=text.removeprefix("fake ")).with_lines(stands)

    def overhears(self, scene: Scene[View], text: str) -> bool:
        view, race = scene.view, scene.view.race
        if race is None:
            return isinstance(parse_word(text), Ready)
        if is_buzz(text):
            return True
        if race.attempt is None or race.attempt.seat != scene.viewer:
            return False
        # On the clock, anything as short as a name is an answer, so that a bad typo is pointed out and not ignored.
        return 0 < len(text) <= LONGEST_NAME if view.stage == "naming" else isinstance(parse_word(text), Stop | Steal)

    def preview(self, content: Content, number: int) -> Post:
        assert isinstance(content, Puzzle)
        checked = "in your own words, which Dealer has **not checked**" if content.own_words else "with one solution"
        text = f"Round {number}'s puzzle as read: {len(content.names)} horses and {plural(len(content.clues), 'clue')}"
        picture = FinishPicture(title=f"Round {number}: the solution", names=content.names, order=content.order)
        return Post(f"{text}, {checked}.", [picture]).with_lines(*reports.clue_lines(content.clues))

    @screen()
    def write(self, scene: Scene[View], text: str) -> Form:
        view, me = scene.view, scene.view.me
        if view.stage != "sabotage" or view.race is None or me is None:
            raise Illegal("A fake can be added only between the race card and the clues.")
        if not me.sabotages_left:
            raise Illegal("You have no sabotages left, so you can only pass.")
        example = "Any words you like" if view.race.own_words else "3 beats 8 by 2"
        draft = (text or me.draft or me.submitted or "")[:LONGEST_CLUE]
        blank = Blank(label="Your fake clue", text=draft, example=example, limit=LONGEST_CLUE)
        return Form(title=f"Round {view.round}: sabotage", arg="fake", blanks=(blank,))

    @screen(seated=False)
    def reword(self, scene: Scene[View], text: str) -> Form:
        fakes = enumerate(text.split("\n"), 1)
        blanks = tuple(Blank(label=f"Fake {number}", text=fake, limit=LONGEST_CLUE) for number, fake in fakes)
        return Form(title=f"Round {scene.view.round}: reword the fakes", verb=RULE, arg="reword", blanks=blanks)

    @screen(seated=False)
    def language(self, scene: Scene[View], text: str) -> Post:
        return Post("## The clue language").with_lines(
            "Write in ordinary English, with a name in place of a number if you like. Dealer rewrites your fake in its "
            "own style, and shows you before it counts. The puzzles that it makes have these kinds of clue.",
            "**About horses**",
            *(f"- `{kind.example}`" for kind in HORSE_KINDS),
            "**About the field**",
            *(f"- `{kind.example}`" for kind in FIELD_KINDS),
            "A group of horses is `odd number`, `even number`, `numbers 1 to 4`, `two-word name` or "
            "`name containing K`.",
            "**Other kinds** are read too, but may stand out: `3 beats both 2 and 4`, `the winner has an even number`, "
            "`3 beats 8 by at least 2`, `if 3 wins, 8 is last`. A *lower* placement is a better one.",
        )


PANEL = HorseRacePanel()
