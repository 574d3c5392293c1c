"""Monorail's winning first moves, which take seconds to prove. To rebuild this file:

python -m engines.monorail.book > data/monorail_book.py
"""

WINNING_OPENINGS = (
    "E6:NS F6:SE G6:EW",
    "E6:NW F6:NS G6:NE",
    "E6:NW F6:SE G6:NW",
    "E6:SW F6:SE G6:NW",
    "E8:NS F8:NE G8:EW",
    "E8:NW F8:NE G8:SW",
    "E8:SW F8:NE G8:SW",
    "E8:SW F8:NS G8:SE",
    "G4:NW G5:SW G6:NE",
    "G8:SE G9:NW G10:SW",
    "H4:NE H5:SE H6:NW",
    "H6:EW I6:SW J6:NS",
    "H6:NE I6:SW J6:NE",
    "H6:NE I6:SW J6:SE",
    "H6:NW I6:NS J6:NE",
    "H8:EW I8:NW J8:NS",
    "H8:SE I8:NW J8:NE",
    "H8:SE I8:NW J8:SE",
    "H8:SW H9:NE H10:SE",
    "H8:SW I8:NS J8:SE",
)
