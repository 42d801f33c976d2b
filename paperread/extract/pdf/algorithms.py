"""Finds algorithm boxes and blocks of code, and writes their lines with their indentation."""

import re
from itertools import groupby, pairwise, takewhile

from paperread.extract.draft import WrittenLine
from paperread.extract.formulas.parts import LARGE_OPERATORS
from paperread.extract.formulas.tokens import is_tall_bracket
from paperread.extract.pdf.captions import PrintedCaption
from paperread.extract.pdf.joining import Joiner
from paperread.extract.pdf.lines import make_line
from paperread.extract.pdf.page import Box, Page, TextLine, TextRun, centre, overlap, union
from paperread.extract.pdf.tolerances import (
    FLUSH_PT,
    FRACTION_BAR_PT,
    MARGIN_PT,
    NEXT_LINE_EM,
    SAME_LINE_EM,
    SCRIPT_RATIO,
)

_LINE_NUMBER = re.compile(r"(\d{1,3})[:.]?")
_INDENT = "  "
_BLANK_LINES_EM = 3 * NEXT_LINE_EM  # the longest step within code
_PADDING_EM = 0.8  # between a rule of a box and its text
_TYPEWRITER_RATIO = 0.7  # of a line's characters; keywords and comments may have other fonts


def claim_algorithms(captions: list[PrintedCaption]) -> None:
    """Take their lines before any is mistaken for text, a heading or a numbered equation."""
    for caption in (c for c in captions if c.kind in ("algorithm", "listing")):
        page = caption.page
        caption.contents = _between_rules(page, caption) or _code_beside(page, caption)
        if caption.contents:
            caption.region = union(caption.contents).padded(FLUSH_PT)
            for line in (*caption.contents, *_lines_in(caption.region, page)):
                line.kind = "caption" if line in caption.lines else "float"


def _lines_in(frame: Box, page: Page) -> list[TextLine]:
    return [a for a in page.lines if frame.top < a.y < frame.bottom and overlap(a, frame) > 0]


def _between_rules(page: Page, caption: PrintedCaption) -> list[TextLine]:
    """The usual box has a rule under its caption, and another as long at its end."""
    box, size = caption.box, caption.lines[0].size
    rules = [r for r in page.graphics if r.x1 - r.x0 > FRACTION_BAR_PT and r.is_rule]
    rules = sorted((r for r in rules if overlap(r, box) > 0), key=lambda rule: rule.top)
    below = [rule for rule in rules if rule.top > caption.lines[-1].y]
    if not below or below[0].top > box.bottom + size:
        return []
    opening = below[0]
    alike = [r for r in below if max(abs(r.x0 - opening.x0), abs(r.x1 - opening.x1)) < FLUSH_PT]
    contents: list[TextLine] = []
    for above, rule in pairwise([opening, *(r for r in alike if r.top > opening.top + size)]):
        frame = Box(opening.x0, above.top, opening.x1, rule.top)
        lines = _lines_in(frame, page)
        if any(line.kind == "caption" for line in lines):
            break
        if contents and not _is_next_part(lines, frame, size):
            break
        contents += _drawn_between(lines, above, rule)
    return contents


def _is_next_part(lines: list[TextLine], frame: Box, size: float) -> bool:
    """A box may have a rule between two procedures. The text after a box stands further off."""
    if not lines:
        return False
    box = union(lines)
    return max(box.top - frame.top, frame.bottom - box.bottom) < _PADDING_EM * size


def _drawn_between(lines: list[TextLine], above: Box, below: Box) -> list[TextLine]:
    """Without the remarks that someone has written on the page, which are drawn last."""
    own = [line for line in lines if above.order < line.order < below.order]
    return own if 2 * len(own) > len(lines) else lines


def _code_beside(page: Page, caption: PrintedCaption) -> list[TextLine]:
    first, last = page.lines.index(caption.lines[0]), page.lines.index(caption.lines[-1])
    below = list(takewhile(_is_code, page.lines[last + 1 :]))
    above = list(takewhile(_is_code, reversed(page.lines[:first])))[::-1]
    return max(below, above, key=len)


def _is_code(line: TextLine) -> bool:
    if line.kind not in ("loose", "prose"):
        return False
    runs = line.runs[1:] if _LINE_NUMBER.fullmatch(line.runs[0].text) else line.runs
    typed = sum(len(run.text) for run in runs if run.font.mono)
    return typed >= _TYPEWRITER_RATIO * sum(len(run.text) for run in runs)


def mark_code(page: Page) -> None:
    """Two or more lines of typewriter type, which have no caption and are no e-mail addresses."""
    if not any(line.font.mono for line in page.lines):
        return
    for is_code, group in groupby(page.lines, _is_code):
        lines = list(group)
        typed = [line for line in lines if line.font.mono and not re.search(r"@\w|://", line.text)]
        if is_code and len(typed) > 1:
            for line in lines:
                line.kind = "code"


def continues_code(line: TextLine, before: TextLine) -> bool:
    return line.page != before.page or line.y - before.y < _BLANK_LINES_EM * line.size


def written_lines(lines: list[TextLine], joiner: Joiner) -> list[WrittenLine]:
    """As they are printed, with their numbers, and indented by their depth."""
    rows = _rows(lines)
    numbers = [row.runs[0].text if _LINE_NUMBER.fullmatch(row.runs[0].text) else "" for row in rows]
    if sum(map(bool, numbers)) < len(rows) / 2:
        numbers = [""] * len(rows)
    bodies = [row.runs[1:] if n else row.runs for row, n in zip(rows, numbers, strict=True)]
    starts = [runs[0].x0 - row.left if runs else 0 for row, runs in zip(rows, bodies, strict=True)]
    stops: list[float] = []
    for start in sorted(start for start, runs in zip(starts, bodies, strict=True) if runs):
        if not stops or start > stops[-1] + MARGIN_PT:
            stops.append(start)
    width = max(map(len, numbers), default=0)
    written = []
    for row, number, runs, start in zip(rows, numbers, bodies, starts, strict=True):
        depth = sum(stop <= start for stop in stops[1:])
        text = joiner.line(row, runs).replace("\x02", "-") if runs else ""
        margin = f"{number:>{width}} " if width else ""
        written.append(WrittenLine(margin + _INDENT * depth if text else margin.rstrip(), text))
    return written


def _rows(lines: list[TextLine]) -> list[TextLine]:
    """A line's number, its comment and its tall maths may each have been drawn apart from it."""
    signs = [(run, line) for line in lines for run in line.runs if run.text in LARGE_OPERATORS]
    homes = {a: line for a in lines for sign, line in signs if _is_limit(a, sign, line)}
    rows: list[list[TextLine]] = []
    for line in (line for line in lines if line not in homes):
        own = [line, *(limit for limit, home in homes.items() if home is line)]
        reach = (SAME_LINE_EM if line.words else 1) * line.size
        level = (r for r in reversed(rows) if r[0].page == line.page and r[0].left == line.left)
        if row := next((row for row in level if abs(row[0].y - line.y) < reach), None):
            row += own
        elif rows and _is_enclosed(line, rows[-1]):
            rows[-1] += own
        else:
            rows.append(own)
    joined = []
    for row in rows:
        runs = [run for part in sorted(row, key=lambda part: part.x0) for run in part.runs]
        if any(run.font.math == "large" for run in runs):
            runs.sort(key=lambda run: run.order)
        joined.append(make_line(runs, row[0].page))
        joined[-1].left = row[0].left
    return joined


def _is_limit(line: TextLine, sign: TextRun, home: TextLine) -> bool:
    is_centred = line.page == home.page and abs(centre(line) - centre(sign)) < FLUSH_PT
    gap = max(line.top - sign.bottom, sign.top - line.bottom)
    return (
        line is not home
        and is_centred
        and line.size < SCRIPT_RATIO * sign.size
        and gap < SAME_LINE_EM * sign.size
    )


def _is_enclosed(line: TextLine, row: list[TextLine]) -> bool:
    """Whether it stands beside a tall bracket of this row, as a case does."""
    runs = (run for own in (*row, line) for run in own.runs)
    tall = [run for run in runs if is_tall_bracket(run, line.size)]
    if not tall:
        return False
    box = union(tall).padded(line.size / 2)
    return box.top < line.top and line.bottom < box.bottom and box.top < row[0].y < box.bottom
