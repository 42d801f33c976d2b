"""Finds where a table's rows stand: turned on their side, or going on over further pages."""

from collections.abc import Iterator
from typing import NamedTuple

from paperread.extract.pdf.captions import CONTINUED, PrintedCaption
from paperread.extract.pdf.layout import Body
from paperread.extract.pdf.page import Box, Extent, Page, TextLine, centre, middle, overlap, union
from paperread.extract.pdf.tolerances import MARGIN_PT, QUAD_EM

_BETWEEN_ROWS_EM = 3.0  # from one baseline to the next, at most
_ROW_TO_RULE_EM = 1.0
_SAME_WIDTH_RATIO = 0.85
_NOTICE_WORDS = 7  # in "Table 2, continued from the previous page"


class TablePage(NamedTuple):
    """As much of a table as stands on one page, which is turned so that it is upright."""

    page: Page
    region: Box
    lines: list[TextLine]
    is_later: bool = False  # than the table's first


def find_table_pages(
    pages: list[Page], captions: list[PrintedCaption], body: Body
) -> dict[PrintedCaption, list[TablePage]]:
    """For the first caption of each table. Marks the lines that it adds to one."""
    tables: dict[PrintedCaption, list[TablePage]] = {}
    for caption in (caption for caption in captions if caption.kind == "table"):
        own = tables.setdefault(caption.continues or caption, [])
        if caption.region:
            own.append(
                _upright(TablePage(caption.page, caption.region, caption.contents, bool(own)))
            )
        elif own:
            continue
        page = own[-1].page if own else caption.page
        for following in (other for other in pages if other.number > page.number):
            if not (rest := _rest(own, caption, following, body)):
                break
            own.append(rest)
    return tables


def _upright(table: TablePage) -> TablePage:
    """A table may be turned though its caption is not."""
    page, region = table.page, table.region
    turned = sum(len(text) for text, box in page.turned if _is_inside(box, region))
    has_rows = any(line.gap > QUAD_EM for line in table.lines)  # then only its heads are turned
    if not page.aside or has_rows or turned <= sum(len(line.text) for line in table.lines):
        return table
    region = page.seen_aside(region)
    lines = [line for line in page.aside.lines if _is_inside(line, region)]
    for line in lines:
        line.kind = "float"
    return TablePage(page.aside, region, lines, table.is_later)


def _is_inside(thing: Extent, region: Box) -> bool:
    return region.x0 < centre(thing) < region.x1 and region.top < middle(thing) < region.bottom


def _rest(
    so_far: list[TablePage], caption: PrintedCaption, page: Page, body: Body
) -> TablePage | None:
    """The rows with which `page` begins, if they go on from the end of the page before."""
    last = so_far[-1] if so_far else TablePage(caption.page, caption.box, caption.lines)
    below = [line for line in last.page.lines if line.top > last.region.bottom - MARGIN_PT]
    notices = [line for line in (*last.lines[-1:], *below) if _is_notice(line)]
    is_followed = any(
        line.kind != "furniture" and not body.is_smaller(line.size) and line not in notices
        for line in below
    )
    if is_followed or page.number != last.page.number + 1 or page.turn != last.page.turn:
        return None
    rows = list(_opening_rows(page))
    notices += filter(_is_notice, rows)
    rows = [line for line in rows if line not in notices]
    if not any(line.gap > QUAD_EM for line in rows):
        return None
    region = union([*rows, *_rules_beside(union(rows), page, body)])
    rest = TablePage(page, region.padded(1), rows, bool(so_far))
    if not notices and not _goes_on(so_far, rest, body):
        return None
    for line in (*rows, *notices):
        line.kind = "float"
    last.lines[:] = [line for line in last.lines if line not in notices]
    return rest


def _is_notice(line: TextLine) -> bool:
    return bool(CONTINUED.search(line.text)) and line.words <= _NOTICE_WORDS and not line.has_cells


def _opening_rows(page: Page) -> Iterator[TextLine]:
    """The lines that nothing else has claimed, from the top until a wide space."""
    depth = None
    for line in (line for line in page.lines if line.kind != "furniture"):
        is_far = depth is not None and line.y - depth > _BETWEEN_ROWS_EM * line.size
        if is_far or not (line.kind == "loose" or (depth is None and _is_notice(line))):
            return
        depth = max(line.y, depth or 0)
        yield line


def _rules_beside(rows: Box, page: Page, body: Body) -> list[Box]:
    reach = rows.padded(_ROW_TO_RULE_EM * body.size)
    least = _SAME_WIDTH_RATIO * (rows.x1 - rows.x0)
    rules = (box for box in page.graphics if box.is_rule and overlap(box, rows) > least)
    return [rule for rule in rules if reach.top < rule.top < reach.bottom]


def _goes_on(so_far: list[TablePage], rest: TablePage, body: Body) -> bool:
    """Whether it repeats the table's head, or is as wide and is ruled or follows no last rule."""
    more = union(rest.lines)
    is_ruled = bool(_rules_beside(more, rest.page, body))
    if not so_far:  # only the caption stands on the page before
        return is_ruled
    first, last = so_far[0], so_far[-1]
    if not first.lines or not last.lines:
        return False
    if rest.lines[0].text == first.lines[0].text:
        return True
    rows = union(last.lines)
    is_closed = any(rule.top > rows.bottom - 1 for rule in _rules_beside(rows, last.page, body))
    narrower, wider = sorted((rows.x1 - rows.x0, more.x1 - more.x0))
    return narrower > _SAME_WIDTH_RATIO * wider and (is_ruled or not is_closed)
