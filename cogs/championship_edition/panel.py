"""Prompts, private views and screens."""

from dataclasses import replace
from typing import cast

from bot.kit import (
    QUOTED,
    Blank,
    Button,
    Choice,
    Form,
    Menu,
    Panel,
    Post,
    Scene,
    Table,
    buttons,
    ordinal,
    phrases,
    plural,
    screen,
)
from cogs.championship_edition import reports, steering
from cogs.championship_edition.board import MazePicture, ScoresPicture
from engines.championship_edition.game import GAME
from engines.championship_edition.maze import POWER, Maze
from engines.championship_edition.model import Happening, HostView, SeatView, View
from engines.championship_edition.notation import format_path, parse_path
from engines.championship_edition.peeks import furthest_peek, ghost_price
from engines.championship_edition.runs import BadPath, check_ghost, check_path, costs
from engines.core import Content, Deadline, Event, Illegal, Refusal, Unreadable
from engines.core.errors import Late

STEER = Button.screen("Steer", "steer", style="primary")
TRY = Button.screen("Try a path", "draft")
PEEK = Button.screen("Peek ahead", "peeks")
PATH = "a path from Pac-Man to the fruit that collects the Target"
LOOP = "a loop from the fruit back to the fruit that never reverses"
EXAMPLES = {True: ("RRDL", "r2 d l"), False: ("RRDDLLUU", "r2 d2 l2 u2")}
"""By whether the reader is a player."""


def _playing(scene: Scene[View]) -> tuple[SeatView, Maze]:
    me, maze = scene.view.me, scene.view.maze
    if me is None or maze is None or not me.active:
        raise Illegal("You have no maze to play just now.")
    return me, maze


def _controls(view: View, me: SeatView | None) -> list[Button]:
    may_peek = furthest_peek(view.rules, view.round) and (me is None or me.is_player)
    return [STEER, buttons.type_it("write"), TRY, *[PEEK] * bool(may_peek)]


class ChampionshipPanel(Panel[View]):
    game = GAME
    picture_type = MazePicture | ScoresPicture

    def announce(self, event: Event, table: Table) -> Post | None:
        return reports.report(cast(Happening, event), table)

    def prompt(self, scene: Scene[View], deadline: Deadline) -> Post:
        return self._table_view(scene)

    def _table_view(self, scene: Scene[View]) -> Post:
        view = scene.view
        if view.maze is None:
            return self._between_rounds(scene)
        power = " There is a **power pellet**." if any(view.maze.find(POWER)) else ""
        text = (
            f"## Round {view.round}\nThe Target is **{view.maze.target}**.{power}\n"
            f"**Players** send {PATH}.\n**Guests** send {LOOP}."
        )
        picture = MazePicture(title=f"Round {view.round}", maze=view.maze)
        return Post(text, [picture], [_controls(view, None)], how=phrases.how_to(*EXAMPLES[True], secret=True))

    def private_prompt(self, scene: Scene[View], deadline: Deadline) -> Post:
        return self._board(scene)

    def status(self, scene: Scene[View]) -> Post:
        view, me = scene.view, scene.view.me
        if view.result:
            return reports.scores(view.result, scene.table)
        if view.host:
            return self._host_view(scene, view.host)
        if me is None:
            return self._table_view(scene)
        if me.active:
            return self._board(scene)
        post = (
            self._between_rounds(scene)
            if view.maze is None
            else Post(f"## Round {view.round}\nYou are out of the match.")
        )
        return post.with_lines(self._figures(me))

    def _between_rounds(self, scene: Scene[View]) -> Post:
        view, table = scene.view, scene.table
        if view.stage == "closing":
            return Post("## Closing round").with_lines(
                "There is nothing to submit. When it ends, every run and score is revealed.",
                "In a season with a finals shop, this is the last visit before the results: `/season shop`.",
            )
        if view.stage != "pregame":
            return Post("The next maze is being made.")
        pairs = (f"- **{table.name(player)}**, with guest {table.name(guest)}" for player, guest in view.pairs)
        return Post("## Pregame").with_lines(
            f"Each player has **{view.rules.time} s** of Time to spend over all the mazes. The highest Score wins, "
            "unless that player's guest has the fewest ghost points.",
            *pairs,
            "There is nothing to submit yet. Read the rules and make a plan with your partner.",
        )

    @staticmethod
    def _figures(me: SeatView) -> str:
        if (mine := me.figures) is None:
            return f"You have {plural(me.ghost_points or 0, 'ghost point')}."
        return (
            f"Time **{mine.time} s** ({ordinal(mine.time_rank)}) · "
            f"Score **{mine.score:,}** ({ordinal(mine.score_rank)}) · Overflow **{mine.overflow:,}**"
        )

    def _board(self, scene: Scene[View]) -> Post:
        view, (me, maze) = scene.view, _playing(scene)
        title, controls = f"Round {view.round}", _controls(view, me)
        if me.path:
            post = reports.reading(title, "submitted", maze, me.path, me.figures)
            post = replace(post, text=f"✅ Submitted. {post.text}")
            controls[1] = reports.CHANGE
        else:
            picture = MazePicture(title=title, note=scene.table.label(me.seat), maze=maze, figures=me.figures)
            how = phrases.how_to(*EXAMPLES[me.is_player])
            post = Post(f"Send {PATH if me.is_player else LOOP}.", [picture], how=how)
        post = replace(post, text=f"## {title}\n{self._figures(me)}\n{post.text}", rows=[controls])
        if me.asked and not me.is_player:
            request = reports.peek_request(me.partner, me.asked, ghost_price(me.asked - view.round), scene.table)
            post = replace(post, rows=[*post.rows, *request.rows]).with_lines(request.text)
        if me.peeked:
            choices = (Choice(label=f"Round {round}", value=str(round)) for round in sorted(me.peeked))
            post = replace(post, rows=[*post.rows, Menu.screen("See a maze that you paid for", "peeked", choices)])
        return post

    def _host_view(self, scene: Scene[View], host: HostView) -> Post:
        view, table = scene.view, scene.table

        def sent(seat: int) -> str:
            return f"`{format_path(host.paths[seat])}`" if seat in host.paths else "no path"

        lines = [phrases.hosts_view(f"Round {view.round}" if view.maze else view.stage.title())]
        for line in host.standings:
            figures = f"{line.time} s, {plural(line.score, 'point')}, Overflow {line.overflow:,}"
            lines.append(f"- **{table.name(line.player)}**: {figures}; {sent(line.player)}")
            lines.append(f"  {table.name(line.guest)}: {plural(line.ghost_points, 'ghost point')}; {sent(line.guest)}")
        pictures = [MazePicture(title=f"Round {round}", maze=maze) for round, maze in sorted(host.mazes.items())[:4]]
        return Post("\n".join(lines), pictures)

    def refused(self, scene: Scene[View], refusal: Refusal, text: str) -> Post:
        view, me = scene.view, scene.view.me
        if me is None or view.maze is None or not me.active or not isinstance(refusal, BadPath | Unreadable | Late):
            return Post(str(refusal))
        size = me.path and (f"{sum(costs(me.path))} s" if me.is_player else plural(len(me.path), "move"))
        stands = phrases.still_counts("path", size)
        return self._fault(scene, refusal, text, "not accepted").with_lines(stands)

    def _fault(self, scene: Scene[View], refusal: Refusal, text: str, note: str) -> Post:
        me, maze = _playing(scene)
        pictures = []
        if isinstance(refusal, BadPath):
            title = f"Round {scene.view.round}"
            pictures.append(
                MazePicture(
                    title=title,
                    note=note,
                    maze=maze,
                    moves=refusal.moves,
                    as_ghost=not me.is_player,
                    blocked=refusal.blocked,
                    figures=me.figures,
                )
            )
        return Post(str(refusal), pictures, [[buttons.edit("write"), STEER]], quote=text)

    def preview(self, content: Content, number: int) -> Post:
        assert isinstance(content, Maze)
        text = f"Round {number}'s maze as read: {content.width} by {content.height} squares, Target {content.target}."
        return Post(text, [MazePicture(title=f"Round {number}", note="preview", maze=content)])

    def _form(self, scene: Scene[View], title: str, text: str) -> Form:
        me, _ = _playing(scene)
        label = "Moves from Pac-Man to the fruit" if me.is_player else "A loop from the fruit to the fruit"
        example = " or ".join(EXAMPLES[me.is_player])
        blank = Blank(label=label, text=text or format_path(me.path or ""), example=example, long=True)
        return Form(title=f"Round {scene.view.round}: {title}", blanks=(blank,))

    @screen()
    def steer(self, scene: Scene[View], text: str) -> Post:
        me, maze = _playing(scene)
        return steering.page(scene.view.round, maze, me, steering.presses(maze, me, text), in_place=bool(text))

    @screen()
    def write(self, scene: Scene[View], text: str) -> Form:
        return self._form(scene, "submit a path", text)

    @screen()
    def draft(self, scene: Scene[View], text: str) -> Form:
        return self._form(scene, "try a path", text).but(verb=".try")

    @screen(typed=True)
    def try_(self, scene: Scene[View], text: str) -> Post:
        me, maze = _playing(scene)
        again = buttons.edit("draft")
        try:
            (check_path if me.is_player else check_ghost)(maze, moves := parse_path(text))
        except Refusal as refusal:
            post, row = self._fault(scene, refusal, text, "only a try"), [again]
        else:
            post = reports.reading(f"Round {scene.view.round}", "only a try", maze, moves, me.figures)
            row = [buttons.confirm(QUOTED), again]
        return replace(post, text=f"**Only a try: nothing is submitted.** {post.text}", rows=[row])

    @screen()
    def peeks(self, scene: Scene[View], text: str) -> Post:
        view, (me, _) = scene.view, _playing(scene)
        if not me.is_player:
            raise Illegal("Only your player can ask for a peek.")
        choices = [
            Choice(
                label=f"Round {view.round + ahead}",
                value=str(ahead),
                description=f"{plural(ahead, 'garnet')} or {plural(ghost_price(ahead), 'ghost point')}",
            )
            for ahead in range(1, furthest_peek(view.rules, view.round) + 1)
            if view.round + ahead not in me.peeked
        ]
        if not choices:
            raise Illegal("There is no maze left that you can peek at.")
        text = f"Which maze do you want to see? You have {plural(scene.garnets, 'garnet')}."
        return Post(text, rows=[Menu.screen("Choose a round", "pay", choices)])

    @screen()
    def pay(self, scene: Scene[View], text: str) -> Post:
        ahead = int(text)
        ways = [
            Button.move(f"Pay {plural(ahead, 'garnet')}", f"peek {ahead} garnets", "primary").but(
                disabled=ahead > scene.garnets
            ),
            Button.move(f"Ask my guest for {plural(ghost_price(ahead), 'ghost point')}", f"peek {ahead} ghost points"),
        ]
        text = f"How will you pay to see round {scene.view.round + ahead}? You have {plural(scene.garnets, 'garnet')}."
        return Post(text, rows=[ways], in_place=True)

    @screen()
    def peeked(self, scene: Scene[View], text: str) -> Post:
        me, _ = _playing(scene)
        if int(text) not in me.peeked:
            raise Illegal("That maze has been replaced, and what you paid was refunded.")
        return reports.peeked(int(text), me.peeked[int(text)])


PANEL = ChampionshipPanel()
