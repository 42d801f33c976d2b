"""The changes that a reader makes to their notes, as values that can be kept and made again."""

import re
from dataclasses import dataclass
from typing import Protocol, Self

from paperread.model.text import one_line
from paperread.notes.document import CHECKBOX, RECEIPT, Document, Question, Step


class NotesEdit(Protocol):
    def apply(self, document: Document) -> list[str]:
        """Return the lines with this change made."""


@dataclass(frozen=True)
class Ticks:
    step_ids: tuple[str, ...]

    def apply(self, document: Document) -> list[str]:
        lines = document.lines.copy()
        for block in document.blocks:
            if block.id in self.step_ids and not block.ticked:
                lines[block.start] = ticked(lines[block.start])
        return lines


@dataclass(frozen=True)
class Unticks:
    step_ids: tuple[str, ...]

    def apply(self, document: Document) -> list[str]:
        lines = document.lines.copy()
        for block in document.blocks:
            if block.id in self.step_ids and block.ticked:
                lines[block.start] = ticked(lines[block.start], " ")
        return lines


@dataclass(frozen=True)
class Answer:
    """A line below a question's answer. A question that is gone is written again."""

    text: str
    step_id: str
    step_label: str
    question_id: str
    question_label: str

    @classmethod
    def to(cls, step: Step, question: Question | None, text: str) -> Self:
        asked = question.block if question else None
        name, label = (asked.id, asked.label) if asked else (f"{step.id}.note", "**Your note:**")
        return cls(text, step.id, step.block.label, name, label)

    def apply(self, document: Document) -> list[str]:
        if block := document.find(self.question_id):
            indent = block.indent or ("  " if CHECKBOX.match(self._line) else "")
            return insert(document, block.end, [indent + self._line])
        asked = f"{self.question_label} <!-- ask: {self.question_id.partition('~')[0]} -->"
        lines = [f"  {asked}", "", f"  {self._line}"]
        if here := document.step(self.step_id):
            return insert(document, here.end, lines)
        was = f"{self.step_label} <!-- part: {self.step_id.partition('~')[0]}.was -->"
        return insert(document, len(document.lines), [was, "", *lines])

    def is_in(self, document: Document) -> bool:
        block = document.find(self.question_id)
        given = document.question(block).answer.split("\n") if block else []
        return self._line in map(str.strip, given)

    @property
    def _line(self) -> str:
        """The reader's Markdown stays theirs, except where it would become a part of the plan."""
        text = re.sub(r"^(?=#{1,6} |```|~~~|\*\*.*\?\*\*$)", r"\\", one_line(self.text))
        return text.replace("<!--", "&lt;!--")


def ticked(line: str, mark: str = "x") -> str:
    """Return a step's line with `mark` in its box. A box that was deleted is put back."""
    if box := CHECKBOX.match(line):
        return f"{line[: box.start(2)]}{mark}{line[box.end(2) :]}"
    return re.sub(r"^(\s*)(?:[-*+]\s+)?", rf"\1- [{mark}] ", line, count=1)


def above_receipts(lines: list[str], at: int) -> int:
    """Go up past the receipts that stand just above a line, so that they stay last."""
    for number in reversed(range(at)):
        if RECEIPT.fullmatch(lines[number].strip()):
            at = number
        elif lines[number].strip():
            break
    return at


def insert(document: Document, at: int, new: list[str]) -> list[str]:
    """Return the lines with a paragraph before line `at`, set off by blank lines."""
    return insert_into(document.lines, above_receipts(document.lines, at), new, document.newline)


def insert_into(lines: list[str], at: int, new: list[str], newline: str) -> list[str]:
    before, after = lines[:at], lines[at:]
    if before and not before[-1].endswith(("\n", "\r")):
        before[-1] += newline
    opening = [""] if before and before[-1].strip() else []
    closing = [""] if after and after[0].strip() else []
    return [*before, *(line + newline for line in [*opening, *new, *closing]), *after]
