"""The changes that a reader makes to their notes, as values that can be kept and made again."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, Self

from paperread.model.typed_text import GUARD, tidied, to_markdown
from paperread.notes.document import CHECKBOX, RECEIPT, Document, Question, Step

ADDED_QUESTION = "**Your note:**"  # for a step that has none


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
    """Typed text below a question's answer. A question that is gone is written again."""

    text: str
    step_id: str
    step_label: str
    question_id: str
    question_label: str

    @classmethod
    def to(cls, step: Step, question: Question | None, text: str) -> Self:
        asked = question.block if question else None
        name, label = (asked.id, asked.label) if asked else (f"{step.id}.note", ADDED_QUESTION)
        return cls(text, step.id, step.block.label, name, label)

    def apply(self, document: Document) -> list[str]:
        if block := document.find(self.question_id):
            return insert_typed(document, block.end, self.text, block.indent)
        asked = f"  {self.question_label} <!-- ask: {self.question_id.partition('~')[0]} -->"
        if here := document.step(self.step_id):
            return insert_typed(document, here.end, self.text, "  ", [asked])
        was = f"{self.step_label} <!-- part: {self.step_id.partition('~')[0]}.was -->"
        return insert_typed(document, len(document.lines), self.text, "  ", [was, asked])

    def is_in(self, document: Document) -> bool:
        block = document.find(self.question_id)
        given = document.question(block).answer if block else ""
        return f"\n{tidied(self.text)}\n" in f"\n{given}\n"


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


def insert_typed(
    document: Document, at: int, typed: str, indent: str, heads: Sequence[str] = ()
) -> list[str]:
    """The same for what a reader typed, below our `heads`. None of it joins the plan."""
    above = [line for head in heads for line in (head, "")]
    own = to_markdown(tidied(typed)).split("\n")
    at = above_receipts(document.lines, at)
    first = at + bool(at and document.lines[at - 1].strip()) + len(above)
    while True:
        new = [*above, *(line and indent + line for line in own)]
        lines = insert_into(document.lines, at, new, document.newline)
        starts = (block.start - first for block in Document("".join(lines)).blocks)
        if not (mistaken := [number for number in starts if 0 <= number < len(own)]):
            return lines
        for number in mistaken:
            own[number] = GUARD + own[number]


def insert_into(lines: list[str], at: int, new: list[str], newline: str) -> list[str]:
    before, after = lines[:at], lines[at:]
    if before and not before[-1].endswith(("\n", "\r")):
        before[-1] += newline
    opening = [""] if before and before[-1].strip() else []
    closing = [""] if after and after[0].strip() else []
    return [*before, *(line + newline for line in [*opening, *new, *closing]), *after]
