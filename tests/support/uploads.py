"""A small file, and what it means. A game that takes uploads has a `SAMPLE` in `tests/engines/<game>/upload.py`."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module


@dataclass(frozen=True)
class Sample:
    text: str
    rows: list[list[str]]
    """The same, as a spreadsheet holds it."""
    meaning: Callable
    means: object
    moves: tuple[str, ...] = ()
    """That can be played on it."""


def cells(text):
    return [line.split(",") for line in text.splitlines()]


def sample_of(id):
    return import_module(f"tests.engines.{id.replace('-', '_')}.upload").SAMPLE
