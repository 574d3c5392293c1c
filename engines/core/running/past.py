"""A match's earlier lines and garnets, and how their payments are taken back."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Protocol

from engines.core.nouns import Transfer
from engines.core.running.log import Adjust, Line, standing


class Past(Protocol):
    """What the referee asks of whoever keeps the ledger and the log."""

    def garnets(self) -> Mapping[int, int]: ...

    def history(self) -> Sequence[Line]: ...

    def last_step(self) -> tuple[int, str] | None:
        """The line of the last public step that still stands, and the saved position before it."""

    def paid_since(self, line: int) -> Mapping[int, int]:
        """What each seat has gained from that line on."""


def reversal(paid: Mapping[int, int], held: Mapping[int, int], reason: str) -> list[Transfer]:
    """Takes back what each seat was paid, as far as it still holds that much."""
    amounts = {seat: min(amount, held.get(seat, 0)) for seat, amount in sorted(paid.items())}
    return [Transfer(seat=seat, amount=-amount, reason=reason) for seat, amount in amounts.items() if amount]


def spent(paid: Mapping[int, int], held: Mapping[int, int]) -> dict[int, int]:
    """What each seat was paid and no longer holds."""
    return {seat: amount - held.get(seat, 0) for seat, amount in paid.items() if amount > held.get(seat, 0)}


def winnings(past: Past) -> Counter[int]:
    """What each seat has made from the game itself, after its costs. Trades and a host's adjustments are left out."""
    made: Counter[int] = Counter()
    for line in standing(past.history()):
        if not isinstance(line.input, Adjust) and sum(transfer.amount for transfer in line.transfers) != 0:
            for transfer in line.transfers:
                made[transfer.seat] += transfer.amount
    return +made


def recoverable(past: Past) -> Mapping[int, int]:
    """What each seat has gained in the match, less what cannot be put back without making garnets.

    Fees are refunded in full. A trade is reversed only as far as whoever gained by it can still pay.
    """
    paid, held = past.paid_since(1), past.garnets()
    if not spent(paid, held):
        return paid
    left = Counter(held)
    steps = (line.transfers for line in reversed(standing(past.history())[1:]))
    for transfers in sorted(steps, key=lambda transfers: any(transfer.amount > 0 for transfer in transfers)):
        lacking = 0
        for transfer in sorted(transfers, key=lambda transfer: -transfer.amount):
            back = (
                min(transfer.amount, left[transfer.seat]) if transfer.amount > 0 else min(0, transfer.amount + lacking)
            )
            left[transfer.seat] -= back
            lacking += transfer.amount - back
    return {seat: held.get(seat, 0) - left[seat] for seat in left}
