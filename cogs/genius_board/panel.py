"""Prompts, private views and screens."""

from dataclasses import replace
from typing import cast

from bot.kit import Move, Panel, Post, Scene, Table, phrases, plural, screen
from cogs.genius_board import controls, reports
from cogs.genius_board.board import BoardPicture, PlayerCard
from engines.core import Deadline, Event, Refusal, Watcher
from engines.core.errors import Late
from engines.genius_board.game import GAME, turn_name
from engines.genius_board.model import Happening, PlayerView, Step, View
from engines.genius_board.notation import POOL, SEAT, format_face, split_trade

DOING: dict[Step, str] = {
    "drawn": "has drawn a tile, and is looking at it",
    "give": "must give a tile to an opponent",
    "exchange": "must swap a tile with the pool",
    "swap": "must swap a tile with an opponent",
}


def _count(player: PlayerView, view: View) -> str:
    if player.gone:
        return "resigned"
    return plural(player.tiles, "tile") + f" · {player.total:,}" * view.rules.scoring


def _picture(scene: Scene[View]) -> BoardPicture:
    view = scene.view
    cards = (
        PlayerCard(name=scene.table.label(seat), note=_count(player, view), acting=seat == view.mover)
        for seat, player in enumerate(view.players)
    )
    return BoardPicture(
        title=turn_name(view),
        note=f"{view.pool} in the pool",
        board=view.board,
        latest=view.latest,
        players=tuple(cards),
        rack=() if view.seat is None else view.racks.get(view.seat, ()),
        drawn=view.drawn if view.mine else None,
    )


def _board(scene: Scene[View], *lines: str) -> Post:
    view, table = scene.view, scene.table
    players = {seat: player for seat, player in enumerate(view.players) if not player.gone}
    totals = ", ".join(f"{table.name(seat)} {player.total:,}" for seat, player in players.items())
    reserves = phrases.reserves(table, {seat: player.reserve for seat, player in players.items()})
    return Post(f"## {turn_name(view)}: {table.name(view.mover)}", [_picture(scene)]).with_lines(
        *lines,
        f"-# Totals: {totals}. When one reaches {view.rules.score_limit:,}, the lowest wins." * view.rules.scoring,
        reserves * bool(view.rules.reserve),
    )


def _doing(scene: Scene[View]) -> str:
    view = scene.view
    return f"{scene.table.name(view.mover)} {DOING[view.step]}." if view.step in DOING else ""


def _own_view(scene: Scene[View], page: int = 0) -> Post:
    view = scene.view
    if view.result:
        return reports.scores(view.result, scene.table)
    if view.seat not in view.racks:
        return _board(scene, _doing(scene), phrases.YOU_RESIGNED * (view.seat is not None))
    assert view.seat is not None
    hand = f"Your tiles: {reports.faces(tile.face for tile in view.racks[view.seat])}"
    if not view.mine:
        return _board(scene, _doing(scene), hand)
    asked = controls.ask(view, scene.table, page)
    return replace(_board(scene, hand, asked.text), rows=asked.rows, how=asked.how)


class GeniusBoardPanel(Panel[View]):
    """It overhears nothing in the channel: a move refused in public would give a hand away."""

    game = GAME
    picture_type = BoardPicture

    def announce(self, event: Event, table: Table) -> Post:
        return reports.report(cast(Happening, event), table)

    def prompt(self, scene: Scene[View], deadline: Deadline) -> Post:
        view = scene.view
        if view.step != "move":
            example = "keep" if view.step == "drawn" else "give 57" if view.step == "give" else "swap 57"
            return Post(_doing(scene), rows=[[reports.RACK]], how=phrases.how_to(example))
        otherwise = "or draw" if view.pool else "or pass if none does, as the pool is empty"
        post = _board(scene, f"Play a tile that fits beside one on the board, {otherwise}.")
        row = [reports.RACK, controls.DRAW] if view.pool else [reports.RACK]
        return replace(post, rows=[row], how=phrases.how_to("play 57", "draw" if view.pool else "pass"))

    def private_prompt(self, scene: Scene[View], deadline: Deadline) -> Post:
        return _own_view(scene)

    def status(self, scene: Scene[View]) -> Post:
        view = scene.view
        if scene.viewer is not Watcher.HOST or view.result:
            return _own_view(scene)
        hands = (
            f"- **{scene.table.name(seat)}**: {reports.faces(tile.face for tile in rack)}"
            for seat, rack in view.racks.items()
        )
        drawn = f"The drawn tile is {format_face(view.drawn.face)}." if view.drawn else ""
        return _board(scene, _doing(scene), drawn, *hands)

    def refused(self, scene: Scene[View], refusal: Refusal, text: str) -> Post:
        if not scene.view.mine or isinstance(refusal, Late):
            return Post(str(refusal))
        return Post(f"{refusal}\n{phrases.STILL_YOUR_TURN}", rows=[[reports.RACK]])

    def translate(self, text: str, table: Table) -> str:
        trade = split_trade(text)
        if not trade or not trade.whom or POOL.fullmatch(trade.whom) or SEAT.fullmatch(trade.whom):
            return text
        return f"{trade.verb} {trade.tile} seat {table.find(trade.whom) + 1}"

    @screen(typed=True)
    def rack(self, scene: Scene[View], text: str) -> Post:
        """`text` is the page of a long hand."""
        paging = text in tuple("0123456789")
        return replace(_own_view(scene, int(text) if paging else 0), in_place=paging)

    @screen()
    def whom(self, scene: Scene[View], text: str) -> Post | Move:
        view = scene.view
        if not view.mine or view.step == "exchange" or len(view.opponents) == 1:
            return Move(text)
        verb, number = text.split()
        return controls.whom(view, scene.table, verb, int(number))


PANEL = GeniusBoardPanel()
