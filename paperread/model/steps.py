"""A step of the notes as a front end shows it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

# What a line of the notes is for, where a front end may show the same in a better way.
LineRole = Literal[
    "abstract",  # the paper's abstract, and the line that leads into it
    "origin",  # whose word an equation's LaTeX is, or that it has none
    "spoken",  # an equation in words
    "symbols",  # what the paper says of an equation's symbols, or that it says nothing
    "guide",  # how to read a figure or a table, and the findings below that
    "teaching",  # the title of a kit's note
    "marking",  # where a term was marked, or that nothing explained it
]


class StepTable(NamedTuple):
    rows: tuple[tuple[str, ...], ...]
    header_rows: int
    bold: frozenset[tuple[int, int]]  # rows and columns


class StepLine(NamedTuple):
    kind: Literal[
        "text", "quote", "maths", "item", "picture", "blank", "heading", "aside", "code", "table"
    ]
    text: str = ""
    depth: int = 0
    table: StepTable | None = None
    role: LineRole | None = None


@dataclass
class StepText:
    title: str
    heading: str
    page: int | None
    lines: list[StepLine] = field(default_factory=list)
    pictures: list[str] = field(default_factory=list)  # relative to the notes

    @property
    def text(self) -> str:
        return " ".join([self.title, *(line.text for line in self.lines)])
