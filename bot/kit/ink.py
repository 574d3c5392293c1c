"""The colours that boards are drawn in. A colour never carries a meaning alone."""

# Grounds and lettering, from dark to light.
WELL = "#05060f"
NIGHT = "#0e1020"
PANEL = "#1c2040"
RAISED = "#2a3060"
LINE = "#3d4578"
DIM = "#59608f"
FAINT = "#828bbd"
MUTED = "#aab2d8"
WHITE = "#f5f6ff"

# After Okabe and Ito's palette for colour-blind readers. Yellow is kept for what leads, has won or has just happened.
YELLOW = "#ffd84a"
ORANGE = "#f59a32"
RED = "#f0603c"
PINK = "#e890c4"
VIOLET = "#a898ff"
SKY = "#60bcf0"
BLUE = "#2f63d8"
GREEN = "#20b888"

# Dark enough to be read on a card.
CRIMSON = "#c42a1c"
FOREST = "#0b6b4b"
BROWN = "#7a4c24"

# Materials, and tinted grounds.
IVORY = "#f3e9cf"
CHARCOAL = "#38383e"
GREY = "#8c8c94"
TAN = "#c98a4b"
TURF = "#143a36"
WINE = "#4a2030"
NAVY = "#16246c"
GILT = "#38321f"

SEATS = (ORANGE, SKY, PINK, GREEN, VIOLET, RED, WHITE, TAN)
ALL = (
    *(WELL, NIGHT, PANEL, RAISED, LINE, DIM, FAINT, MUTED, WHITE),
    *(YELLOW, ORANGE, RED, PINK, VIOLET, SKY, BLUE, GREEN, CRIMSON, FOREST, BROWN),
    *(IVORY, CHARCOAL, GREY, TAN, TURF, WINE, NAVY, GILT),
)


def of_seat(seat: int) -> str:
    return SEATS[seat % len(SEATS)]
