"""A step of the notes as a front end shows it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

WORDS_LABEL = "Read aloud:"  # begins the line of the notes that says an equation in words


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
