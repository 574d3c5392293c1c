from engines.open_pass.cards import format_cards
from tests.support.uploads import Sample, cells

CARDS = """set,garnets,back,numbers,plus,minus,times,divide
base,0,black,0 1 2 3 4 5 6 7 8 9 9 9 9 9 9 10,1,2,0,1
red,2,red,4 4 5 5 6 6 7 7 8 8,0,0,1,0
"""
SAMPLE = Sample(
    CARDS,
    cells(CARDS),
    lambda table: [(each.name, each.price, format_cards(each.cards)) for each in table.sets],
    [("base", 0, "black 0 1 2 3 4 5 6 7 8 9 9 9 9 9 9 10 + − − ÷"), ("red", 2, "red 4 4 5 5 6 6 7 7 8 8 ×")],
)
