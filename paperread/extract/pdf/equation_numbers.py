"""Finds the numbers of equations."""

import re
from dataclasses import dataclass

from paperread.extract.pdf.layout import Body
from paperread.extract.pdf.page import Page, TextLine, TextRun
from paperread.extract.pdf.tolerances import (
    CELL_GAP_EM,
    MARGIN_PT,
    PHRASE_WORDS,
    QUAD_EM,
    WIDE_SPACE_EM,
)

_NUMBER = re.compile(r"\( ?((?:[A-Z]{1,4}[.-]?)?\d{1,3}(?:[.-]\d{1,3}){0,2}\.?[a-z]?[′'’]?) ?\)")
# The head of a table, and a line of text that ends with a reference.
_NO_NUMBER = re.compile(r"(\(\d+\) ?){3}$|\b(?i:eqs?\.|equations?|in|of|by|from|and) \(\S+\)$")
_MOST_RUNS = 5  # in one number
_LINES_ABOVE = 4  # are searched for maths, where a number does not stand apart
_OVERFULL_PT = 60.0  # that a wide equation may push its number into the margin
_SMALLEST_RATIO = 0.6  # of the body's size: an equation may be shrunk to fit


@dataclass
class EquationNumber:
    number: str
    line: TextLine
    runs: list[TextRun]
    left: bool
    sure: bool  # it stands apart, at the margin


def find_equation_numbers(pages: list[Page], body: Body) -> dict[TextLine, EquationNumber]:
    """Those at the margin that the paper uses, and any other that fills a gap in their count."""
    labels = []
    for page in pages:
        for index, line in enumerate(page.lines):
            if line.kind in ("loose", "prose", "float") and line.size > _SMALLEST_RATIO * body.size:
                left = _on_left(line)
                label = left if left and left.sure else _on_right(line) or left
                near = page.lines[max(index - _LINES_ABOVE, 0) : index + 1]
                if label and (label.sure or any(run.font.math for a in near for run in a.runs)):
                    labels.append(label)
    sure = [label for label in labels if label.sure]
    on_left = sum(label.left for label in sure) * 2 > len(sure)
    taken = {label.number for label in sure if label.left == on_left}
    kept: list[EquationNumber] = []
    for label in labels:
        if label.left != on_left:
            label.line.reject("a numbered equation", "the paper numbers them on the other side")
        elif label.sure or (label.number not in taken and label.number in _next_numbers(kept)):
            kept.append(label)
        else:
            reason = "its number neither stands apart at the margin nor is the next in the count"
            label.line.reject("a numbered equation", reason)
    return {label.line: label for label in kept}


def ends_in_number(line: TextLine) -> bool:
    label = _on_right(line)
    return bool(label and label.sure)


def _next_numbers(labels: list[EquationNumber]) -> set[str]:
    last = re.fullmatch(r"(.*?)(\d+)([a-z]?)", labels[-1].number if labels else "0")
    if not last:
        return set()
    stem, count, letter = last.groups()
    following = {f"{stem}{int(count) + 1}", f"{stem}{int(count) + 1}a"}
    return following | {stem + count + chr(ord(letter) + 1)} if letter else following


def _on_right(line: TextLine) -> EquationNumber | None:
    runs = line.runs
    for count in range(1, min(len(runs), _MOST_RUNS) + 1) if line.text.endswith(")") else ():
        if number := _number_in(runs[-count:]):
            reach = max((run.x1 for run in runs[:-count]), default=float("-inf"))
            gap = (runs[-count].x0 - reach) / line.size
            wordy = line.wordy and gap < CELL_GAP_EM
            if (wordy and line.kind == "prose" and gap < QUAD_EM) or _NO_NUMBER.search(line.text):
                return None
            at_margin = -MARGIN_PT < line.x1 - line.right < _OVERFULL_PT
            if at_margin or (gap > QUAD_EM and line.kind != "prose"):
                sure = at_margin and gap > WIDE_SPACE_EM and not wordy
                return EquationNumber(number, line, runs[-count:], False, sure)
    return None


def _on_left(line: TextLine) -> EquationNumber | None:
    runs = line.runs
    for count in range(1, min(len(runs), _MOST_RUNS) + 1) if line.text.startswith("(") else ():
        if number := _number_in(runs[:count]):
            following = runs[count].x0 if len(runs) > count else float("inf")
            gap = (following - runs[count - 1].x1) / line.size
            if abs(line.indent) < MARGIN_PT and gap > WIDE_SPACE_EM:
                sure = (gap > CELL_GAP_EM or line.words < PHRASE_WORDS) and line.kind != "float"
                return EquationNumber(number, line, runs[:count], True, sure)
    return None


def _number_in(runs: list[TextRun]) -> str | None:
    found = _NUMBER.fullmatch("".join(run.text for run in runs))
    return found[1] if found else None
