"""Finds the numbers of equations."""

import re
from dataclasses import dataclass

from paperread.extract.pdf.layout import Body
from paperread.extract.pdf.page import Page, TextLine, TextRun

_NUMBER = re.compile(r"\( ?((?:[A-Z]{1,4}[.-]?)?\d{1,3}(?:[.-]\d{1,3}){0,2}\.?[a-z]?[′'’]?) ?\)")

# The head of a table, and a line of text that ends with a reference.
_NO_NUMBER = re.compile(r"(\(\d+\) ?){3}$|\b(?i:eqs?\.|equations?|in|of|by|from|and) \(\S+\)$")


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
            if line.kind in ("loose", "prose", "float") and line.size > 0.6 * body.size:
                left = _on_left(line)
                label = left if left and left.sure else _on_right(line) or left
                near = page.lines[max(index - 4, 0) : index + 1]
                if label and (label.sure or any(run.font.math for a in near for run in a.runs)):
                    labels.append(label)
    sure = [label for label in labels if label.sure]
    on_left = sum(label.left for label in sure) * 2 > len(sure)
    labels = [label for label in labels if label.left == on_left]
    taken = {label.number for label in labels if label.sure}
    kept: list[EquationNumber] = []
    for label in labels:
        if label.sure or (label.number not in taken and label.number in _next_numbers(kept)):
            kept.append(label)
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
    for count in range(1, min(len(runs), 5) + 1) if line.text.endswith(")") else ():
        if number := _number_in(runs[-count:]):
            gap = (
                runs[-count].x0 - max((run.x1 for run in runs[:-count]), default=-99)
            ) / line.size
            wordy = line.words > 3 and gap < 1.8
            if (wordy and line.kind == "prose" and gap < 0.9) or _NO_NUMBER.search(line.text):
                return None
            at_margin = line.right - 5 < line.x1 < line.right + 60
            if at_margin or (gap > 0.9 and line.kind != "prose"):
                sure = at_margin and gap > 0.45 and not wordy
                return EquationNumber(number, line, runs[-count:], False, sure)
    return None


def _on_left(line: TextLine) -> EquationNumber | None:
    runs = line.runs
    for count in range(1, min(len(runs), 5) + 1) if line.text.startswith("(") else ():
        if number := _number_in(runs[:count]):
            gap = (runs[count].x0 - runs[count - 1].x1) / line.size if len(runs) > count else 9
            if abs(line.x0 - line.left) < 3 and gap > 0.45:
                sure = (gap > 1.5 or line.words < 3) and line.kind != "float"
                return EquationNumber(number, line, runs[:count], True, sure)
    return None


def _number_in(runs: list[TextRun]) -> str | None:
    found = _NUMBER.fullmatch("".join(run.text for run in runs))
    return found[1] if found else None
