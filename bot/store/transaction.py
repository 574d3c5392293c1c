"""The tables, as one transaction sees them."""

import sqlite3

from bot.store.changes import Changes
from bot.store.checkups import RollCalls, Samples
from bot.store.designs import Designs
from bot.store.files import Files
from bot.store.game_rooms import GameRooms
from bot.store.history import History
from bot.store.ledger import Ledger
from bot.store.letters import Letters
from bot.store.matches import Deadlines, Matches, Uploads
from bot.store.privacy import ErasureRequests, Memberships
from bot.store.results import Results
from bot.store.rooms import Rooms
from bot.store.servers import Directory
from bot.store.tidying import Tidying
from bot.store.usage import Usage


class Transaction:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.changes = Changes()
        self.directory = Directory(connection)
        self.matches = Matches(connection)
        self.deadlines = Deadlines(connection, self.changes)
        self.uploads = Uploads(connection)
        self.designs = Designs(connection)
        self.files = Files(connection)
        self.tidying = Tidying(connection)
        self.usage = Usage(connection)
        self.history = History(connection)
        self.ledger = Ledger(connection)
        self.results = Results(connection)
        self.rooms = Rooms(connection)
        self.game_rooms = GameRooms(connection, self.changes)
        self.letters = Letters(connection, self.changes)
        self.samples = Samples(connection)
        self.roll_calls = RollCalls(connection, self.letters)
        self.memberships = Memberships(connection)
        self.erasure_requests = ErasureRequests(connection)
