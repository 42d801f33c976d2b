"""Marks the lines that are surely running text, and so bound the floats and displays."""

import re

from paperread.extract import limits
from paperread.extract.pdf.abstract import FRONT_PAGES, is_abstract_label
from paperread.extract.pdf.layout import Body
from paperread.extract.pdf.page import Box, Page, TextLine
from paperread.extract.pdf.tolerances import (
    FLUSH_PT,
    INDENT_EM,
    MARGIN_PT,
    OTHER_SIZE_PT,
    PHRASE_WORDS,
    WIDE_SPACE_EM,
)

BULLET = re.compile(r"[•◦▪∗–-] |· (?!·)|\(?(\d{1,2}|[a-z]|[ivx]{1,4})[.)] ")

_HEADING_RATIO = 1.15  # of the body's size: larger lines that fill a column are headings
_OVERFULL_PT = 25.0  # that a line may run into the margin
_NESTED_INDENT_EM = 4.5  # of a list within a list
_SMALL_CELL_GAP_EM = 1.2  # in small print, which a table is more often than text
_SENTENCE_WORDS = 6  # so many make a line text, though it ends in "(3)"
_ITEM_SPACING_EM = 0.2  # between a paragraph's lines and the last of them


def mark_prose(page: Page, body: Body) -> None:
    lines = [line for line in page.lines if line.kind != "furniture"]
    bars = [box for box in page.graphics if box.is_upright_rule][: limits.RULES_PER_PAGE]
    for before, line, after in zip([None, *lines], lines, [*lines[1:], None], strict=False):
        if line.kind != "loose" or body.is_tiny(line.size):
            continue
        if line.size > _HEADING_RATIO * body.size or _is_row(line, bars):
            continue
        if (
            _fills_column(line, body)
            or _wraps(line, after, body)
            or _wraps(line, before, body)
            or (before and before.kind == "prose" and _ends_paragraph(line, before, body))
            or _is_short_paragraph(line, body)
            or (before and _opens_abstract(line, before, body))
        ):
            line.kind = "prose"


def _is_row(line: TextLine, bars: list[Box]) -> bool:
    """A crowded table fills its column as text does."""
    if line.gap < WIDE_SPACE_EM:
        return False
    numbers = len(re.findall(r"(?<!\S)[\d.,±%]+(?<![.,])(?!\S)", line.text))
    left, right = line.x0 + line.size, line.x1 - line.size
    crossed = any(
        left < bar.x0 < right and bar.top < line.top < line.y < bar.bottom for bar in bars
    )
    return crossed or numbers > max(line.words, PHRASE_WORDS)


def _opens_abstract(line: TextLine, before: TextLine, body: Body) -> bool:
    """It may be set narrower than the column, and would be taken for the figure under it."""
    is_text = line.wordy and not line.has_cells and body.could_be_text(line)
    return line.page <= FRONT_PAGES and is_text and is_abstract_label(before.text)


def _is_short_paragraph(line: TextLine, body: Body) -> bool:
    """Such as "where", between two displays."""
    flush = abs(line.indent) < FLUSH_PT and body.sized(line) and line.gap < _SMALL_CELL_GAP_EM
    plain = line.runs[0].font == body.font
    return flush and plain and bool(re.match("[A-Za-z][a-z]+( |$)", line.text))


def _fills_column(line: TextLine, body: Body) -> bool:
    if not -MARGIN_PT < line.x1 - line.right < _OVERFULL_PT:
        return False
    if not -WIDE_SPACE_EM < line.indent / line.size < _NESTED_INDENT_EM:
        return False
    if re.search(r"\([A-Z]?[\d.]+[a-z]?\)$", line.text) and len(line.runs) > 1:
        apart = line.runs[-1].x0 - line.runs[-2].x1 > WIDE_SPACE_EM * line.size
        if line.runs[-1].text[:1] == "(" and apart and line.words < _SENTENCE_WORDS:
            return False
    plain = body.sized(line) and line.indent < MARGIN_PT
    # TeX stretches a line that it could not break well.
    stretched = plain and line.font == body.font and re.search("( [a-z]+){3}$", line.text)
    gapped = line.has_cells if body.sized(line) else line.gap > _SMALL_CELL_GAP_EM
    return not (gapped and not stretched) and (line.wordy or (line.words > 1 and plain))


def _wraps(line: TextLine, other: TextLine | None, body: Body) -> bool:
    """Whether these are two lines of a paragraph that flows around a float."""
    if not other or min(line.words, other.words) < PHRASE_WORDS:
        return False
    if line.has_cells or other.has_cells:
        return False
    flush = abs(line.indent) < FLUSH_PT or line.full
    justified = abs(line.x0 - other.x0) < FLUSH_PT and abs(line.x1 - other.x1) < FLUSH_PT
    stacked = line.follows(other, body.slack) or other.follows(line, body.slack)
    return flush and justified and stacked and body.sized(line) and other.kind != "caption"


def _ends_paragraph(line: TextLine, before: TextLine, body: Body) -> bool:
    if not line.follows(before, body.slack + _ITEM_SPACING_EM) or line.has_cells:
        return False
    alike = abs(line.size - before.size) < OTHER_SIZE_PT
    if abs(line.x0 - before.x0) < FLUSH_PT or abs(line.indent) < FLUSH_PT:
        return alike or not line.words
    hangs = abs(line.x0 - before.x0) < INDENT_EM * line.size
    return hangs and line.words > 0 and alike and not line.centred
