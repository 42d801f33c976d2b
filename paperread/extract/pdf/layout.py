"""Finds how the body is set, the columns, and the running heads."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from paperread.extract.pdf.fonts import Font, font_named
from paperread.extract.pdf.page import Box, Page, TextLine
from paperread.extract.pdf.tolerances import (
    FLUSH_PT,
    LARGE_PRINT_RATIO,
    MARGIN_PT,
    OTHER_SIZE_PT,
    ROUGHLY_CENTRED_PT,
    SAME_SIZE_PT,
    SMALL_PRINT_RATIO,
)

_USUAL_SIZE_PT = 10.0
_USUAL_LEADING_EM = 1.2
_DOUBLE_SPACING_EM = 2.6  # the widest leading
_STRETCH_EM = 0.22  # that a step between lines may exceed the leading by
_OPENING_PAGES = 5  # count for more: appendices are often longer than the paper, and smaller
_OPENING_WEIGHT = 3
_LINES_OF_A_PAPER = 40  # set its measure
_LINES_OF_A_PAGE = 8  # set one of its own
_ACROSS_PT = 30.0  # past the middle on both sides, for a line to be in neither column
_TWO_COLUMNS_RATIO = 1.5  # of lines in a half of the page to lines across it
_SHARED_EDGE_RATIO = 0.3  # of the lines at the commonest edge
_HEAD_RATIO = 0.17  # of the page's height: running heads stand above it
_FOOT_RATIO = 0.78  # and running feet below it
_HEAD_RULE_RATIO = 0.125  # their rules stand this near to the edge
_RULED_PAGES_RATIO = 0.6
_APART_EM = 1.35  # from the nearest line, for a head or foot
_LARGER_HEAD_PT = 1.5  # than the body, at most
_LARGE_HEADS_RATIO = 0.3  # of the pages have a running head that is larger still
_FOOT_DEPTH_EM = 2.0  # between the two lines of a running foot, at most
_SHORT_PAPER_PAGES = 8  # has a running head on two pages; a longer one needs three
_PAGE_NUMBER = re.compile(r"[–—-]? ?\d{1,4} ?[–—-]?")


class Body(NamedTuple):
    """How the running text is set."""

    font: Font
    size: float
    leading: float

    @property
    def slack(self) -> float:
        """The largest step between two lines of one paragraph, in ems."""
        return self.leading / self.size + _STRETCH_EM

    def sized(self, line: TextLine) -> bool:
        return abs(line.size - self.size) < SAME_SIZE_PT

    def is_larger(self, size: float) -> bool:
        """Whether type of this size stands out from the running text."""
        return size > self.size + OTHER_SIZE_PT

    def is_smaller(self, size: float) -> bool:
        return size < self.size - SAME_SIZE_PT

    def is_tiny(self, size: float) -> bool:
        return size < SMALL_PRINT_RATIO * self.size

    def could_be_text(self, line: TextLine) -> bool:
        return SMALL_PRINT_RATIO < line.size / self.size < LARGE_PRINT_RATIO


def lay_out(pages: list[Page]) -> Body:
    """Set the columns of every page and line, and mark the furniture."""
    body = _body(pages)
    _mark_furniture(pages, body)
    _drop_head_rules(pages)
    # A long appendix may have other margins than the paper, and must not set its measure.
    faces = [[page for page in pages if page.number % 2 == side] for side in (0, 1)]
    sides = [
        _columns(face[: _OPENING_PAGES + 1], body, _LINES_OF_A_PAPER)
        or _columns(face, body)
        or (len(pages) == 1 and _columns(face, body, least=1))  # a note of a few lines
        for face in faces
    ]
    for page in pages:
        usual = sides[page.number % 2] or sides[1 - page.number % 2] or [(0.0, page.width)]
        own = _columns([page], body, _LINES_OF_A_PAGE)
        page.columns = usual if not own or _within(own, usual) else own
        if page.turn:
            page.columns = [(0.0, page.width)]
        page.left, page.right = page.columns[0][0], page.columns[-1][1]
        for line in page.lines:
            line.left, line.right = column_of(page, line.x0, line.x1)
        if aside := page.aside:
            aside.right = aside.width
            for line in aside.lines:
                line.right = aside.width
    return body


def column_of(page: Page, x0: float, x1: float) -> tuple[float, float]:
    if len(page.columns) == 2:
        first, second = page.columns
        if x1 < second[0] - FLUSH_PT and x0 < first[1]:
            return first
        if x0 > first[1] + FLUSH_PT:
            return second
    return page.left, page.right


def _within(own: list[tuple[float, float]], usual: list[tuple[float, float]]) -> bool:
    """Whether a page's lines are only indented, or lack a column, and so set no new measure."""
    if len(own) > len(usual):  # two columns of a table are narrower than two of text
        return min(own[0][0] - usual[0][0], usual[-1][1] - own[-1][1]) > ROUGHLY_CENTRED_PT
    return all(any(a - MARGIN_PT < x0 and x1 < b + MARGIN_PT for a, b in usual) for x0, x1 in own)


def _body(pages: list[Page]) -> Body:
    shares: Counter[tuple[Font, float]] = Counter()
    for page in pages:
        weight = _OPENING_WEIGHT if page.number <= _OPENING_PAGES else 1
        for line in page.lines:
            if line.wordy and not line.has_cells:
                shares[line.font, round(line.size, 1)] += line.words * weight
    font, size = max(shares, key=shares.__getitem__, default=(font_named(""), _USUAL_SIZE_PT))
    steps = [
        b.y - a.y
        for page in pages
        for a, b in pairwise(page.lines)
        if a.font == b.font == font and abs(a.size - size) < SAME_SIZE_PT
        if size < b.y - a.y < _DOUBLE_SPACING_EM * size
    ]
    return Body(font, max(size, 1.0), median(steps) if steps else _USUAL_LEADING_EM * size)


def _columns(pages: list[Page], body: Body, least: int = 2) -> list[tuple[float, float]]:
    lines = [
        line
        for page in pages
        for line in page.lines
        if line.wordy and not line.has_cells and line.kind == "loose" and not page.turn
        if body.could_be_text(line) and not line.runs[0].font.mono
    ]
    if len(lines) < least:
        return []
    half = median(page.width for page in pages) / 2
    left = [line for line in lines if line.x1 < half + ROUGHLY_CENTRED_PT]
    right = [line for line in lines if line.x0 > half - ROUGHLY_CENTRED_PT]
    across = [line for line in lines if line.x0 < half - _ACROSS_PT and line.x1 > half + _ACROSS_PT]
    divided = len(left) + len(right) > _TWO_COLUMNS_RATIO * len(across)
    if divided and min(len(left), len(right)) >= least:
        return [_edges(left), _edges(right)]
    return [_edges(across)] if len(across) >= least else []


def _edges(lines: list[TextLine]) -> tuple[float, float]:
    """The outermost edges that many lines share."""

    def outermost(values: list[float]) -> float:
        counts = Counter(round(value) for value in values)
        near = {at: counts[at - 1] + count + counts[at + 1] for at, count in counts.items()}
        enough = _SHARED_EDGE_RATIO * max(near.values())
        edge = max(at for at, count in near.items() if count >= enough)
        return median(value for value in values if edge - 1 - FLUSH_PT < value < edge + 1)

    return -outermost([-line.x0 for line in lines]), outermost([line.x1 for line in lines])


def _mark_furniture(pages: list[Page], body: Body) -> None:
    """Running heads, running feet and page numbers: what recurs at the very edge of the pages."""
    recurring = defaultdict(list)
    for page in (page for page in pages if page.lines):
        first, last = min(a.y for a in page.lines), max(a.y for a in page.lines)
        for line in page.lines:
            high = line.y < first + _APART_EM * line.size and line.y < _HEAD_RATIO * page.height
            low = line.y > last - _FOOT_DEPTH_EM * line.size and line.y > _FOOT_RATIO * page.height
            if high or low:
                words = re.sub(r"[\d\s]+", "", line.text)
                recurring[words, round(line.y / MARGIN_PT)].append(line)
                is_number = _PAGE_NUMBER.fullmatch(line.text) and not _is_large(line, body)
                if is_number and (high or line.y > last - MARGIN_PT) and _apart([line], page):
                    line.kind = "furniture"
    repeated = defaultdict(list)
    for (words, _), lines in recurring.items():
        count = len({line.page for line in lines})
        enough = count > 2 or (count == 2 and len(pages) <= _SHORT_PAPER_PAGES)
        if _is_large(lines[0], body):  # as the heading of each chapter is
            enough = count > max(2, _LARGE_HEADS_RATIO * len(pages))
        if enough and not re.match(r"\(\.?\)|(?i:fig|table)", words):
            for line in lines:
                repeated[line.page].append(line)
    for page in pages:
        for line in repeated[page.number]:
            # A long title wraps in the running head.
            reach = _FOOT_DEPTH_EM * line.size
            block = [a for a in repeated[page.number] if abs(a.y - line.y) < reach]
            if _apart([line], page) or _apart(block, page):
                line.kind = "furniture"


def _is_large(line: TextLine, body: Body) -> bool:
    return line.size >= body.size + _LARGER_HEAD_PT


def _drop_head_rules(pages: list[Page]) -> None:
    def place(box: Box, page: Page) -> int | None:
        wide = box.x1 - box.x0 > page.width / 2 and box.is_rule
        inside = _HEAD_RULE_RATIO < box.top / page.height < 1 - _HEAD_RULE_RATIO
        return round(box.top) if wide and not inside else None

    counts = Counter(at for page in pages for at in {place(box, page) for box in page.graphics})
    least = max(len(pages) * _RULED_PAGES_RATIO, 2)
    usual = {at for at, count in counts.items() if at and count > least}
    for page in pages if usual else ():
        page.graphics = [box for box in page.graphics if place(box, page) not in usual]


def _apart(block: list[TextLine], page: Page) -> bool:
    others = (other for other in page.lines if other not in block)
    return not any(MARGIN_PT < abs(o.y - a.y) < _APART_EM * a.size for o in others for a in block)
