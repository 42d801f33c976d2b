"""Finds the columns, the running heads and the lines of running text."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from paperread.extract.pdf.fonts import Font, font_named
from paperread.extract.pdf.page import Box, Page, TextLine

BULLET = re.compile(r"[•◦▪∗–-] |\(?(\d{1,2}|[a-z]|[ivx]{1,4})[.)] ")


class Body(NamedTuple):
    """How the running text is set."""

    font: Font
    size: float
    leading: float

    @property
    def slack(self) -> float:
        """The largest step between two lines of one paragraph, in ems."""
        return self.leading / self.size + 0.22

    def sized(self, line: TextLine) -> bool:
        return abs(line.size - self.size) < 0.45


def lay_out(pages: list[Page]) -> Body:
    """Set the columns of every page and line, and mark the furniture."""
    body = _body(pages)
    _mark_furniture(pages, body)
    _drop_head_rules(pages)
    # A long appendix may have other margins than the paper, and must not set its measure.
    faces = [[page for page in pages if page.number % 2 == side] for side in (0, 1)]
    sides = [_columns(face[:6], body, least=40) or _columns(face, body) for face in faces]
    for page in pages:
        usual = sides[page.number % 2] or sides[1 - page.number % 2] or [(0.0, page.width)]
        own = _columns([page], body, least=8)
        page.columns = usual if not own or _within(own, usual) else own
        if page.turn:
            page.columns = [(0.0, page.width)]
        page.left, page.right = page.columns[0][0], page.columns[-1][1]
        for line in page.lines:
            line.left, line.right = column_of(page, line.x0, line.x1)
    return body


def column_of(page: Page, x0: float, x1: float) -> tuple[float, float]:
    if len(page.columns) == 2:
        first, second = page.columns
        if x1 < second[0] - 1 and x0 < first[1]:
            return first
        if x0 > first[1] + 1:
            return second
    return page.left, page.right


def _within(own: list[tuple[float, float]], usual: list[tuple[float, float]]) -> bool:
    """Whether a page's lines are only indented, or lack a column, and so set no new measure."""
    if len(own) > len(usual):  # two columns of a table are narrower than two of text
        return own[0][0] > usual[0][0] + 12 and own[-1][1] < usual[-1][1] - 12
    return all(any(a - 4 < x0 and x1 < b + 4 for a, b in usual) for x0, x1 in own)


def _body(pages: list[Page]) -> Body:
    shares: Counter[tuple[Font, float]] = Counter()
    for page in pages:
        for line in page.lines:
            if line.words > 3 and line.gap < 1.5:
                # Appendices and bibliographies are often longer than the paper, and smaller.
                shares[line.font, round(line.size, 1)] += line.words * (3 if page.number < 6 else 1)
    font, size = max(shares, key=shares.__getitem__, default=(font_named(""), 10.0))
    steps = [
        b.y - a.y
        for page in pages
        for a, b in pairwise(page.lines)
        if a.font == b.font == font and abs(a.size - size) < 0.3 and size < b.y - a.y < 2.6 * size
    ]
    return Body(font, max(size, 1.0), median(steps) if steps else 1.2 * size)


def _columns(pages: list[Page], body: Body, least: int = 2) -> list[tuple[float, float]]:
    lines = [
        line
        for page in pages
        for line in page.lines
        if line.words > 3 and line.gap < 1.5 and line.kind == "loose" and not page.turn
        if 0.78 * body.size < line.size < 1.25 * body.size and not line.runs[0].font.mono
    ]
    if len(lines) < least:
        return []
    middle = median(page.width for page in pages) / 2
    halves = [[a for a in lines if a.x1 < middle + 12], [a for a in lines if a.x0 > middle - 12]]
    across = [a for a in lines if a.x0 < middle - 30 and a.x1 > middle + 30]
    if len(halves[0]) + len(halves[1]) > 1.5 * len(across) and min(map(len, halves)) >= least:
        return [_edges(half) for half in halves]
    return [_edges(across)] if len(across) >= least else []


def _edges(lines: list[TextLine]) -> tuple[float, float]:
    """The outermost edges that many lines share."""

    def outermost(values: list[float]) -> float:
        counts = Counter(round(value) for value in values)
        near = {
            value: counts[value - 1] + count + counts[value + 1] for value, count in counts.items()
        }
        edge = max(value for value, count in near.items() if count >= 0.3 * max(near.values()))
        return median(value for value in values if edge - 2.5 < value < edge + 1)

    return -outermost([-line.x0 for line in lines]), outermost([line.x1 for line in lines])


def _mark_furniture(pages: list[Page], body: Body) -> None:
    """Running heads, running feet and page numbers: what recurs at the very edge of the pages."""
    recurring = defaultdict(list)
    for page in (page for page in pages if page.lines):
        first, last = min(a.y for a in page.lines), max(a.y for a in page.lines)
        for line in page.lines:
            high = line.y < first + 1.35 * line.size and line.y < 0.17 * page.height
            low = line.y > last - 3 and line.y > 0.78 * page.height
            if (high or low) and line.size < body.size + 1.5:
                words = re.sub(r"[\d\s]+", "", line.text)
                recurring[words, round(line.y / 4)].append(line)
                if re.fullmatch(r"[–—-]? ?\d{1,4} ?[–—-]?", line.text) and _apart([line], page):
                    line.kind = "furniture"
    repeated = defaultdict(list)
    for (words, _), lines in recurring.items():
        enough = len({line.page for line in lines}) >= (2 if len(pages) < 9 else 3)
        if enough and not re.match(r"\(\.?\)|(?i:fig|table)", words):
            for line in lines:
                repeated[line.page].append(line)
    for page in pages:
        for line in repeated[page.number]:
            # A long title wraps in the running head.
            block = [a for a in repeated[page.number] if abs(a.y - line.y) < 1.35 * line.size]
            if _apart([line], page) or _apart(block, page):
                line.kind = "furniture"


def _drop_head_rules(pages: list[Page]) -> None:
    def place(box: Box, page: Page) -> int | None:
        wide = box.is_rule and box.x1 - box.x0 > page.width / 2
        return round(box.top) if wide and not 0.13 < box.top / page.height < 0.88 else None

    counts = Counter(at for page in pages for at in {place(box, page) for box in page.graphics})
    usual = {at for at, count in counts.items() if at and count > max(len(pages) * 0.6, 2)}
    for page in pages if usual else ():
        page.graphics = [box for box in page.graphics if place(box, page) not in usual]


def _apart(block: list[TextLine], page: Page) -> bool:
    others = (other for other in page.lines if other not in block)
    return not any(3 < abs(other.y - a.y) < 1.35 * a.size for other in others for a in block)


def mark_prose(page: Page, body: Body) -> None:
    """Mark the lines that are surely running text, and so bound the floats and displays."""
    lines = [line for line in page.lines if line.kind != "furniture"]
    bars = [box for box in page.graphics if box.x1 - box.x0 < 2 and box.bottom - box.top > 6][:300]
    for before, line, after in zip([None, *lines], lines, [*lines[1:], None], strict=False):
        if line.kind != "loose" or not 0.75 * body.size < line.size < 1.15 * body.size:
            continue
        if _is_row(line, bars):
            continue
        wrapped = _wraps(line, after, body) or _wraps(line, before, body)
        last = before is not None and before.kind == "prose" and _ends_paragraph(line, before, body)
        if _fills_column(line, body) or wrapped or last or _is_short_paragraph(line, body):
            line.kind = "prose"


def _is_row(line: TextLine, bars: list[Box]) -> bool:
    """A crowded table fills its column as text does."""
    if line.gap < 0.5:
        return False
    numbers = len(re.findall(r"(?<!\S)[\d.,±%]+(?<![.,])(?!\S)", line.text))
    crossed = any(
        line.x0 + 9 < bar.x0 < line.x1 - 9 and bar.top < line.y < bar.bottom for bar in bars
    )
    return crossed or numbers > max(line.words, 3)


def _is_short_paragraph(line: TextLine, body: Body) -> bool:
    """Such as "where", between two displays."""
    first = line.runs[0]
    flush = abs(line.x0 - line.left) < 1.2 and body.sized(line) and line.gap < 1.2
    return flush and first.font == body.font and bool(re.match("[A-Za-z][a-z]+( |$)", line.text))


def _fills_column(line: TextLine, body: Body) -> bool:
    indent = (line.x0 - line.left) / line.size
    if not (line.right - 3.5 < line.x1 < line.right + 25 and -0.6 < indent < 4.5):
        return False
    if re.search(r"\([A-Z]?[\d.]+[a-z]?\)$", line.text) and len(line.runs) > 1:
        tight = line.runs[-1].x0 - line.runs[-2].x1 < 0.45 * line.size
        if line.runs[-1].text[:1] == "(" and not tight and line.words < 6:
            return False
    # TeX stretches a line that it could not break well.
    stretched = indent < 0.4 and line.font == body.font and re.search("( [a-z]+){3}$", line.text)
    if line.gap > (1.6 if body.sized(line) else 1.2) and not (stretched and body.sized(line)):
        return False
    return line.words >= 4 or (line.words >= 2 and body.sized(line) and indent < 0.4)


def _wraps(line: TextLine, other: TextLine | None, body: Body) -> bool:
    """Whether these are two lines of a paragraph that flows around a float."""
    if not other or min(line.words, other.words) < 3 or max(line.gap, other.gap) > 1.6:
        return False
    flush = abs(line.x0 - line.left) < 1.5 or line.full
    justified = abs(line.x0 - other.x0) < 1.5 and abs(line.x1 - other.x1) < 1.5
    stacked = line.follows(other, body.slack) or other.follows(line, body.slack)
    return flush and justified and stacked and body.sized(line) and other.kind != "caption"


def _ends_paragraph(line: TextLine, before: TextLine, body: Body) -> bool:
    if not line.follows(before, body.slack + 0.2) or line.gap > 1.6:
        return False
    if abs(line.x0 - before.x0) < 1.5 or abs(line.x0 - line.left) < 1.5:
        return abs(line.size - before.size) < 0.6 or not line.words
    hangs = 0 < line.x0 - before.x0 < 2.6 * line.size or 0 < before.x0 - line.x0 < 2 * line.size
    return hangs and line.words > 0 and abs(line.size - before.size) < 0.6 and not line.centred
