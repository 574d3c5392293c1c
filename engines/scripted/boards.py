"""A board as a script describes it: things, and no pixels."""

from typing import Annotated, Literal

from pydantic import Field

from engines.core import Fact

Words = Annotated[str, Field(max_length=200)]
Colour = Literal["white", "grey", "black", "red", "orange", "yellow", "green", "blue", "purple", "pink", "brown"]
Shape = Literal["circle", "square", "triangle", "diamond", "star", "hexagon", "up", "down"]
Square = Annotated[str, Field(pattern=r"^[A-Z][1-9][0-9]?$")]


class Tile(Fact):
    face: Words = ""
    colour: Colour | None = None
    shape: Shape | None = None
    ground: Colour | None = None
    badge: Words = ""
    state: Literal["new", "used"] | None = None
    label: Words = ""


Tiles = Annotated[tuple[Tile | None, ...], Field(max_length=60)]


class Row(Fact):
    part: Literal["row"]
    tiles: Tiles
    label: Words
    big: bool = False


class Grid(Fact):
    part: Literal["grid"]
    rows: Annotated[tuple[Annotated[tuple[Tile | None, ...], Field(max_length=16)], ...], Field(max_length=20)]
    hex: bool
    axes: bool
    upwards: bool = False
    walls: Annotated[tuple[tuple[Square, Square], ...], Field(max_length=600)]
    paths: Annotated[tuple[Annotated[tuple[Square, ...], Field(max_length=320)], ...], Field(max_length=8)]


class Meter(Fact):
    part: Literal["meter"]
    label: Words
    value: Annotated[float, Field(allow_inf_nan=False)]
    most: Annotated[float, Field(allow_inf_nan=False)]
    colour: Colour | None = None


class Table(Fact):
    part: Literal["table"]
    rows: Annotated[tuple[Annotated[tuple[Words | Tiles, ...], Field(max_length=8)], ...], Field(max_length=30)]
    heads: Annotated[tuple[Words, ...], Field(max_length=8)]
    marked: Annotated[tuple[Words, ...], Field(max_length=30)] = ()
    """The first cells of the rows that are lit."""


class Panel(Fact):
    part: Literal["panel"]
    name: Words
    detail: Words
    state: Literal["acting", "won"] | None
    tile: Tile | None = None


class Text(Fact):
    part: Literal["text"]
    text: Words


Part = Annotated[Row | Grid | Meter | Table | Panel | Text, Field(discriminator="part")]


class Board(Fact):
    parts: Annotated[tuple[Part, ...], Field(max_length=30)]
    title: Words
    note: Words
