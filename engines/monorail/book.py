"""Prints the opening book."""

from engines.monorail.notation import format_tiles
from engines.monorail.solver import Solver
from engines.monorail.track import track_of

HEADER = '''"""Monorail's winning first moves, which take seconds to prove. To rebuild this file:

python -m engines.monorail.book > data/monorail_book.py
"""
'''


def book() -> str:
    openings = sorted(map(format_tiles, Solver(track_of(())).winning_placements()))
    return "\n".join([HEADER, "WINNING_OPENINGS = (", *(f'    "{opening}",' for opening in openings), ")"])


if __name__ == "__main__":
    print(book())
