"""What a figure's file says of it: its words, its axes and legend, or its boxes and arrows."""

from dataclasses import dataclass
from typing import Literal

Scale = Literal["linear", "log", "uneven"]  # the last has its marks at equal steps of no one size
Flow = Literal["up", "down", "left", "right"]


@dataclass(frozen=True)
class PlotAxis:
    direction: Literal["x", "y"]
    title: str | None
    scale: Scale | None


@dataclass(frozen=True)
class Curve:
    """An entry of a legend. It may also stand for bars or points."""

    name: str
    look: str | None  # such as "red, broken line"


@dataclass(frozen=True)
class Drawing:
    """All empty for a bitmap. What is not sure is left out."""

    labels: tuple[str, ...] = ()  # each once, from the top down
    axes: tuple[PlotAxis, ...] = ()  # each once, though several panels have it
    legend: tuple[Curve, ...] = ()
    boxes: tuple[str, ...] = ()  # their words, in the order of the flow
    flow: Flow | None = None  # where most arrows point
    bitmap_share: float = 0.0  # of its area
