"""Changes a notes file in place. Each change reads the file afresh and only adds to it or ticks."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from paperread.disk import files
from paperread.disk.locks import locked_file
from paperread.disk.text import Decoded, decode, read_bytes
from paperread.errors import FileError
from paperread.model.text import one_line
from paperread.notes.document import CHECKBOX, Document, Question, Step

LARGEST = 16 * 2**20

Change = Callable[[Document, str], list[str]]  # given the file and its line end; returns its lines


def read_notes(path: Path) -> Document:
    return Document(_decoded(path).text)


def held_notes(path: Path | None) -> Document:
    """A paper that has no notes yet has empty ones."""
    return read_notes(path) if path else Document("")


def change_notes(path: Path, change: Change) -> Document:
    with locked_file(path):
        old = _decoded(path) if path.exists() else Decoded("")
        text = "".join(change(Document(old.text), old.newline))
        if text != old.text:
            files.write_bytes(path, old.encode(text), follow=True)
    return Document(text)


def set_ticks(path: Path, step_ids: Iterable[str]) -> Document:
    wanted = set(step_ids)

    def change(document: Document, _: str) -> list[str]:
        lines = document.lines.copy()
        for block in document.blocks:
            if block.id in wanted and not block.ticked:
                line = lines[block.start]
                if box := CHECKBOX.match(line):
                    lines[block.start] = line[: box.start(2)] + "x" + line[box.end(2) :]
                else:  # the box was deleted, and a step cannot be done without one
                    start = re.match(r"(\s*)(?:[-*+]\s+)?", line)
                    assert start
                    lines[block.start] = f"{start[1]}- [x] {line[start.end() :]}"
        return lines

    return change_notes(path, change)


def add_answer(path: Path, step: Step, question: Question | None, text: str) -> Document:
    """Add a line below a question's answer. A question that is gone is written again."""
    # The reader's Markdown stays theirs, except where it would turn into a part of the plan.
    text = re.sub(r"^(?=#{1,6} |```|~~~|\*\*.*\?\*\*$)", r"\\", one_line(text))
    text = text.replace("<!--", "&lt;!--")
    block_id = question.block.id if question else f"{step.id}.note"

    def change(document: Document, newline: str) -> list[str]:
        if block := document.find(block_id):
            indent = block.indent or ("  " if CHECKBOX.match(text) else "")
            return insert(document.lines, block.end, [indent + text], newline)
        label = question.block.label if question else "**Your note:**"
        here = document.step(step.id)
        asked = f"{label} <!-- ask: {block_id.partition('~')[0]} -->"
        lines = [f"  {asked}", "", f"  {text}"]
        if not here:
            lines = [
                f"{step.block.label} <!-- part: {step.id.partition('~')[0]}.was -->",
                "",
                *lines,
            ]
        return insert(document.lines, here.end if here else len(document.lines), lines, newline)

    return change_notes(path, change)


def insert(lines: list[str], at: int, new: list[str], newline: str) -> list[str]:
    """Return the lines with a paragraph before line `at`, set off by blank lines."""
    before, after = lines[:at], lines[at:]
    if before and not before[-1].endswith(("\n", "\r")):
        before[-1] += newline
    opening = [""] if before and before[-1].strip() else []
    closing = [""] if after and after[0].strip() else []
    return [*before, *(line + newline for line in [*opening, *new, *closing]), *after]


def _decoded(path: Path) -> Decoded:
    decoded = decode(read_bytes(path, LARGEST))
    if "\x00" in decoded.text.rstrip("\x00"):
        raise FileError(
            f"{path} is not text, or is UTF-16 that is cut short. Open it in an editor and save it "
            "as UTF-8."
        )
    return decoded
