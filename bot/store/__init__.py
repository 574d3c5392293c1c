"""The SQLite store. All SQL is in this folder."""

from bot.store.database import Database, StoreUnavailable
from bot.store.schema import UnusableDatabase
from bot.store.transaction import Transaction

__all__ = ["Database", "StoreUnavailable", "Transaction", "UnusableDatabase"]
