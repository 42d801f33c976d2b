"""An algorithm box, stepped through on small numbers."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class BoxValue:
    name: str
    value: Any  # a number, or lists of numbers
    text: str  # the same, rounded
    origin: str  # of an input, in words


@dataclass(frozen=True)
class BoxRow:
    turn: str  # "start", "t = 2" or "t = 2, i = 1"
    values: tuple[Any, ...]  # for each column; None where the turn does not set it
    cells: tuple[str, ...]  # the same, rounded


@dataclass(frozen=True)
class BoxSteps:
    reason: str | None = None  # why it is not stepped through
    inputs: tuple[BoxValue, ...] = ()
    columns: tuple[str, ...] = ()  # its variables and its conditions
    rows: tuple[BoxRow, ...] = ()
    results: tuple[BoxValue, ...] = ()
    assumptions: tuple[str, ...] = ()
