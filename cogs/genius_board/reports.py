"""Events in words and pictures."""

from collections.abc import Iterable
from typing import assert_never

from bot.kit import Button, Post, Table, listing, ordinal, phrases, plural
from cogs.genius_board.board import DUTY_NAMES, BoardPicture, PlayerCard
from engines.genius_board import model
from engines.genius_board.model import Happening
from engines.genius_board.notation import format_face
from engines.genius_board.tiles import Face, duties

RACK = Button.screen("My tiles", "rack", style="primary", timeless=True)


def faces(hand: Iterable[Face]) -> str:
    return ", ".join(map(format_face, hand))


def with_duties(number: int) -> str:
    names = listing(DUTY_NAMES[duty] for duty in duties(number))
    return f"**{number}** ({names})" if names else f"**{number}**"


def report(event: Happening, table: Table) -> Post:
    match event:
        case model.Dealt():
            dealt = f"Round {event.round} is dealt." if event.scoring else "The tiles are dealt."
            return Post(f"{dealt} **{table.name(event.starter)}** holds the lowest number, and starts.")
        case model.HandDealt():
            return Post(f"Your tiles: **{faces(event.hand)}**. Nobody else sees them.", rows=[[RACK]])
        case model.TileDrawn():
            return Post(f"You drew **{format_face(event.face)}**.")
        case model.Kept():
            return Post(f"**{table.name(event.seat)}** drew a tile and kept it.")
        case model.Played():
            return Post(f"**{table.name(event.seat)}** {'drew and ' * event.drawn}played {with_duties(event.number)}.")
        case model.Passed():
            return Post(f"**{table.name(event.seat)}** has no tile that fits, and passes.")
        case model.Traded():
            did = "gave a tile to" if event.duty == "give" else "swapped a tile with"
            return Post(f"**{table.name(event.seat)}** {did} {_partner(event.opponent, table)}.")
        case model.HandChanged():
            partner = _partner(event.partner, table)
            lost = event.lost and f"**{format_face(event.lost)}** went to {partner}"
            gained = event.gained and f"**{format_face(event.gained)}** came from {partner}"
            return Post(f"Tile {', and tile '.join(part for part in (lost, gained) if part)}.", in_place=True)
        case model.Missed():
            return phrases.out_of_time(table, event.seat)
        case model.LeftToDice():
            return phrases.out_of_time(table, event.seat, "so the dice choose")
        case model.Left(out_of_time=True):
            return phrases.out_of_time(table, event.seat)
        case model.Left():
            return phrases.resigned(table, event.seat, "Their tiles go back to the pool.")
        case model.RoundEnded():
            return scores(event, table)
    assert_never(event)


def _partner(seat: int | None, table: Table) -> str:
    return "the pool" if seat is None else table.name(seat)


def scores(result: model.RoundEnded, table: Table) -> Post:
    title = "Final board" if result.reason else f"End of round {result.round}"
    reason = result.reason if result.reason and (result.scoring or result.emptied is None) else ""
    head = phrases.verdict(table, [result.standings[0].seat], reason) if result.reason else Post(f"## {title}")
    lines = [] if result.emptied is None else [f"{table.name(result.emptied)} has no tiles left."]
    cards = []
    for place, line in enumerate(result.standings, start=1):
        held = f"{plural(line.points, 'point')} in hand ({faces(line.hand)})" if line.hand else "no tiles"
        total = f"total **{line.total:,}**; " * result.scoring
        lines.append(phrases.standing(table, place, line.seat, "left the match" if line.gone else total + held))
        figure = "left" if line.gone else f"{line.total if result.scoring else line.points:,}"
        cards.append(PlayerCard(name=table.label(line.seat), note=f"{ordinal(place)} · {figure}", won=place == 1))
    picture = BoardPicture(title=title, board=result.board, latest=result.latest, players=tuple(cards))
    return Post(head.text, [picture]).with_lines(*lines)
