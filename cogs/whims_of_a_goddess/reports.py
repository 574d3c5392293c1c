"""Events in words and pictures."""

from collections.abc import Callable, Iterable, Sequence
from typing import assert_never

from bot.kit import Picture, Post, Table, buttons, listing, phrases
from bot.kit.table import Name
from cogs.whims_of_a_goddess.board import PentagramPicture, SetsPicture
from cogs.whims_of_a_goddess.scorecards import Place, SheetPicture, StandingsPicture, spread
from engines.whims_of_a_goddess import model
from engines.whims_of_a_goddess.boards import Board, Placement, Sheet, Slot
from engines.whims_of_a_goddess.cards import STAR, Card
from engines.whims_of_a_goddess.model import ROUNDS, Happening, Result, Standing
from engines.whims_of_a_goddess.notation import format_split, quoted


def report(event: Happening, table: Table) -> Post:
    match event:
        case model.ChoiceTaken():
            board = pentagram(event.board, f"choice {event.number}", table)
            return _receipt("Pregame", f"Pentagram {event.number}.", board, "choose")
        case model.SetsTaken():
            sets = SetsPicture(title=f"Round {event.round}", note="submitted", sets=event.sets)
            reading = " and ".join(quoted(*cards) for cards in event.sets)
            return _receipt(f"Round {event.round}'s sets", f"{reading}.", sets, "sets")
        case model.PlacementTaken():
            board = pentagram(event.board, "submitted", table, faces(event.placement))
            return _receipt(f"Round {event.round}", f"{placed(event.placement)}.", board, "place")
        case model.SplitTaken():
            reading = f"`{format_split(event.split)}`. {total(event.sheet)}"
            return _receipt("Scoring round", reading, hands(event.sheet, "submitted", table), "hands")
        case model.RoundClosed():
            return _round_closed(event, table)
        case model.Scored():
            return scored(event.boards, event.sheets, table).with_lines(_missed(event.missed, table))
        case model.TiesBroken():
            orders = "; ".join(" above ".join(map(table.name, tie)) for tie in event.ties)
            return Post(f"{'The goddess' if event.by_goddess else 'Priority'} breaks the tie: {orders}.")
        case model.Resigned():
            cost = "She gives up the Blessing" if event.goddess else "They rank last"
            return phrases.resigned(table, event.seat, f"{cost}, and the dice make that seat's choices.")
        case model.Ended():
            return result(event.result, table)
    assert_never(event)


def _receipt(phase: str, reading: str, picture: Picture, screen: str) -> Post:
    return phrases.receipt(phase, reading, "the round closes", pictures=[picture], change=buttons.change(screen))


def _labels(seats: Iterable[int], table: Table) -> dict[int, Name]:
    return {seat: table.label(seat) for seat in sorted(seats)}


def pentagram(board: Board, note: str, table: Table, fresh: str = "") -> PentagramPicture:
    names = _labels(board.pentagram.owners, table)
    return PentagramPicture(title=names[board.owner], note=note, board=board, names=names, fresh=fresh)


def hands(sheet: Sheet, note: str, table: Table) -> SheetPicture:
    seats = (hand.source for hand in sheet.hands if isinstance(hand.source, int))
    return SheetPicture(note=note, sheet=sheet, names=_labels(seats, table))


def faces(placement: Placement) -> str:
    return "".join(face for _, face in placement.cards)


def placed(placement: Placement) -> str:
    return listing(
        f"{quoted(card)} on {face}{' (secret)' * (face == placement.secret)}" for card, face in placement.cards
    )


def shown(slot: Slot, write: Callable[[Card], str] = quoted) -> str:
    return write(slot.card) if slot.card else f"a secret card ({listing(map(write, slot.could_be), 'or')})"


def total(sheet: Sheet) -> str:
    least, most = sheet.span
    return f"Your total is **{spread(sheet.span)}**{', depending on the secret cards' * (least != most)}."


def _missed(seats: Sequence[int], table: Table) -> str:
    return f"⌛ {table.names(seats)} ran out of time, so the dice chose." if seats else ""


def _round_closed(event: model.RoundClosed, table: Table) -> Post:
    note = f"after round {event.round}" if event.round else "as chosen"
    pictures, lines = [], []
    for board, filled in zip(event.boards, event.filled, strict=True):
        pictures.append(pentagram(board, note, table, filled))
        if cards := [f"{shown(slot)} on {face}" for face in filled if (slot := board.slot(face))]:
            lines.append(f"- **{table.name(board.owner)}**: {listing(cards)}")
    heading = f"**Round {event.round} has closed.**" if event.round else "**The pentagrams are chosen.**"
    last = f"Each pentagram's last face takes the {STAR.printed}." if event.round == ROUNDS else ""
    return Post(heading, pictures).with_lines(*lines, last, _missed(event.missed, table))


def scored(boards: Sequence[Board], sheets: Sequence[Sheet], table: Table) -> Post:
    lines = []
    for board, sheet in zip(boards, sheets, strict=True):
        terms = " + ".join(spread(hand.span) + f" × {hand.weight}" * (hand.weight > 1) for hand in sheet.hands)
        lines.append(f"- **{table.name(sheet.seat)}**: {terms} = **{spread(sheet.span)}**")
        if board.secret:
            lines.append(f"  Secret card: {quoted(board.cards[board.secret.face])}, on {board.secret.face}")
    text = "## The hands\nFrom pentagrams 1 to 5, then alpha and beta. The pictures show how each one scored."
    return Post(text, [hands(sheet, "final", table) for sheet in sheets]).with_lines(*lines)


def _remark(standing: Standing, ended: Result) -> str:
    remarks = {
        "immune": standing.seat in ended.immune,
        "resigned": standing.resigned,
        "Elimination Candidate": standing == ended.standings[-1],
    }
    return ", ".join(remark for remark, fits in remarks.items() if fits)


def result(ended: Result, table: Table) -> Post:
    first, last, goddess = ended.standings[0].seat, ended.standings[-1].seat, table.name(ended.goddess)
    places = tuple(
        Place(
            seat=standing.seat, name=table.label(standing.seat), total=standing.total, remark=_remark(standing, ended)
        )
        for standing in ended.standings
        if standing.total is not None
    )
    totals = [place.total for place in places]
    figures = f"The lowest total is {min(totals):,} and the highest {max(totals):,}. " if totals else ""
    blessing = (
        f"**{goddess}** earns the **Archangel's Blessing**: immunity from the next episode's Death Match, "
        "unless she loses its Main Match."
        if ended.blessed
        else f"{goddess} earns no Blessing."
    )
    pictures = [StandingsPicture(places=places, blessed=ended.blessed)] if places else []
    return phrases.verdict(table, [first], ended.reason, pictures).with_lines(
        f"Immune: {table.names(ended.immune)}. **{table.name(last)}** is the Elimination Candidate.",
        figures + blessing,
    )
