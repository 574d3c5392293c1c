"""Garnets. A balance is never negative, and every change to one is a line with a reason."""

import sqlite3
from dataclasses import dataclass

from engines.core.nouns import Transfer
from engines.core.running.export import LedgerLine


@dataclass
class Ledger:
    sql: sqlite3.Connection

    def balances(self, purse: str) -> dict[int, int]:
        return dict(self.sql.execute("SELECT holder, garnets FROM balances WHERE purse = ?", (purse,)))

    def record(self, purse: str, transfer: Transfer, match: int, line: int) -> None:
        holder, amount = transfer.seat, transfer.amount
        self.sql.execute("INSERT OR IGNORE INTO balances VALUES (?, ?, 0)", (purse, holder))
        update = "UPDATE balances SET garnets = garnets + ? WHERE purse = ? AND holder = ?"
        self.sql.execute(update, (amount, purse, holder))
        insert = "INSERT INTO ledger (purse, holder, amount, reason, match, line) VALUES (?, ?, ?, ?, ?, ?)"
        self.sql.execute(insert, (purse, holder, amount, transfer.reason, match, line))

    def lines(self, purse: str) -> list[LedgerLine]:
        names = tuple(LedgerLine.model_fields)
        rows = self.sql.execute(f"SELECT {', '.join(names)} FROM ledger WHERE purse = ? ORDER BY id", (purse,))
        return [LedgerLine(**dict(zip(names, row, strict=True))) for row in rows]

    def paid_since(self, match: int, line: int) -> dict[int, int]:
        select = "SELECT holder, sum(amount) FROM ledger WHERE match = ? AND line >= ? GROUP BY holder"
        return dict(self.sql.execute(select, (match, line)))

    def erase(self, match: int) -> None:
        self.sql.execute("DELETE FROM balances WHERE purse IN (SELECT purse FROM ledger WHERE match = ?)", (match,))
