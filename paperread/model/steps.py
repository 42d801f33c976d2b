"""A step of the notes as a front end shows it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple


class StepLine(NamedTuple):
    kind: Literal["text", "quote", "maths", "item", "picture", "blank"]
    text: str = ""
    depth: int = 0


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
