"""Finds the part of the page that belongs to each caption.

A float is drawn in one go, just before or just after its caption. That order tells apart floats
that stand side by side or on top of each other; the geometry only confirms and trims it, unless
the order gives nothing.
"""

import re
from bisect import bisect_left
from collections import Counter
from itertools import pairwise, takewhile

from paperread.extract.pdf.captions import SUBCAPTION, PrintedCaption
from paperread.extract.pdf.equation_numbers import ends_in_number
from paperread.extract.pdf.layout import Body, column_of
from paperread.extract.pdf.page import Box, Page, TextLine, middle, overlap, union
from paperread.extract.pdf.tolerances import (
    FLUSH_PT,
    FRACTION_BAR_PT,
    MARGIN_PT,
    QUAD_EM,
    SCRIPT_RATIO,
)
from paperread.extract.pdf.trimming import trimmed

Item = TextLine | Box
_Members = dict[PrintedCaption, list[Item]]

_ADDRESS = re.compile(r"\S@\w+\.|https?://")
_HEAD_RULE_PT = 8.0  # below a running head
_BESIDE_PT = 60.0  # above or below a caption, for what stands beside it
_HIDDEN_PT = 20.0  # from the middle of an included picture, some of it is surely seen
_RULE_TO_ROW_PT = 9.0  # running text keeps a greater distance from a float
_BETWEEN_FLOATS_PT = 6.0
# The widest empty bands within a float.
_CAPTION_TO_TABLE_PT = 30.0
_CAPTION_TO_LABEL_PT = 60.0
_TO_A_DRAWING_PT = 250.0
_WITHIN_A_FIGURE_PT = 70.0
_WITHIN_A_TABLE_EM = 2.6
_BETWEEN_LINES_EM = 1.6  # where nothing is drawn
_PAST_A_TABLE_EM = 0.9  # to its notes
_PAST_A_FIGURE_EM = 1.15  # to its labels


def find_regions(captions: list[PrintedCaption], body: Body) -> None:
    """Set the region of each caption that has none yet, and mark the lines inside it."""
    sides: dict[PrintedCaption, tuple[list[Item], list[Item]]] = {}
    by_page: dict[Page, list[PrintedCaption]] = {}
    for caption in (caption for caption in captions if not caption.region):
        by_page.setdefault(caption.page, []).append(caption)
    for page, own in by_page.items():
        items = _items(page)
        for caption in own:
            above, below = (_gather(page, items, caption, step, body) for step in (-1, 1))
            sides[caption] = above, below
    on_top: Counter[str] = Counter()  # positive where a kind has its captions on top
    for caption, (above, below) in sides.items():
        on_top[caption.kind] += bool(below) - bool(above)
    for page, own in by_page.items():
        chosen: _Members = {}
        for caption in own:
            above, below = sides[caption]
            chosen[caption] = below if _is_below(caption, above, below, on_top) else above
        _share(chosen)
        for caption in (c for c in chosen if c.kind == "figure"):
            if not chosen[caption] or middle(union(chosen[caption])) < caption.box.top:
                column = _standing_above(page, caption, chosen, body)
                chosen[caption] += _missed(column, chosen[caption])
        for caption in (c for c in chosen if c.kind == "table"):
            if not chosen[caption] or overlap(union(chosen[caption]), caption.box) < 0:
                chosen[caption] = _standing_beside(page, caption, chosen) or chosen[caption]
        for caption, members in chosen.items():
            if not members:
                caption.lines[0].reject("given a picture", "nothing is drawn next to it")
                continue
            caption.region = trimmed(page, caption, chosen)
            lines = (member for member in members if isinstance(member, TextLine))
            caption.contents = sorted(lines, key=lambda line: line.order)
            for line in caption.contents:
                line.kind = "float"


def _items(page: Page) -> list[Item]:
    heads = [line for line in page.lines if line.kind == "furniture" and line.y < page.height / 2]
    ceiling = max((line.bottom + _HEAD_RULE_PT for line in heads), default=0)
    # To its aside, a page's running text is so many turned boxes.
    upright = page.aside.lines if page.aside and page.is_aside else []
    text = {run.order for line in upright if line.kind != "loose" for run in line.runs}
    graphics = [
        box
        for box in page.graphics
        if box.order not in text
        if not (box.top < ceiling and box.is_rule)
        if max(abs(box.x1 - box.x0 - page.width), abs(box.bottom - page.height)) > MARGIN_PT
    ]
    lines = [line for line in page.lines if line.kind != "furniture" and not _is_address(line)]
    items: list[Item] = [*graphics, *lines]
    return sorted(items, key=lambda item: item.order)


def _is_address(line: TextLine) -> bool:
    """The authors' last lines may stand right on top of an opening figure."""
    return line.page == 1 and line.kind == "loose" and bool(_ADDRESS.search(line.text))


def _gather(
    page: Page, items: list[Item], caption: PrintedCaption, step: int, body: Body
) -> list[Item]:
    """What is drawn before (step -1) or after (step 1) a caption, and stands on that side of it."""
    box = caption.box
    edge = caption.lines[0 if step < 0 else -1].order
    index = bisect_left(items, edge, key=lambda item: item.order)
    left, right = column_of(page, box.x0, box.x1)
    found: list[Item] = []
    frame: Box | None = None
    panel_names = _panel_names(items) if caption.kind == "figure" else set()
    for item in items[index + 1 :] if step > 0 else items[:index][::-1]:
        if isinstance(item, TextLine) and item not in panel_names:
            if item in caption.lines:
                continue
            if item.kind in ("caption", "float") or ends_in_number(item):
                break
            if step < 0 and _is_footnote(item) and _is_tabular(found):
                break  # a table at the foot of the page stands below the footnotes
            if item.kind != "loose" and not _framed(item, page, box, frame, step):
                break
        level = middle(item)
        beside = box.top - _BESIDE_PT < level < box.bottom + _BESIDE_PT and overlap(item, box) < 0
        # The box of an included picture may reach far beyond what is seen of it.
        reach = max(level - item.top - _HIDDEN_PT, 0)
        on_side = level - reach < box.top if step < 0 else level + reach > box.bottom
        if on_side or (beside and left - MARGIN_PT < item.x0 and item.x1 < right + MARGIN_PT):
            found.append(item)
            if isinstance(item, Box):
                frame = _around(frame or item, item)
        elif isinstance(item, TextLine) and found:
            break
    return _connected(found, box, step, body, caption.kind)


def _is_footnote(line: TextLine) -> bool:
    mark = line.runs[0]
    return mark.text.isdecimal() and mark.size < SCRIPT_RATIO * line.size and not line.has_cells


def _is_subcaption(item: Item) -> bool:
    return isinstance(item, TextLine) and bool(SUBCAPTION.match(item.text))


def _panel_names(items: list[Item]) -> set[TextLine]:
    """They follow their drawings, and may look like running text or a heading."""
    return {
        item
        for before, item in pairwise(items)
        if isinstance(item, TextLine) and item.kind in ("prose", "heading") and _is_subcaption(item)
        if isinstance(before, Box) and not before.is_rule
    }


def _around(a: Box, b: Box) -> Box:
    return Box(min(a.x0, b.x0), min(a.top, b.top), max(a.x1, b.x1), max(a.bottom, b.bottom))


def _standing_above(
    page: Page, caption: PrintedCaption, chosen: _Members, body: Body
) -> list[Item]:
    """The drawings between a caption and the text over it, whenever they were drawn.

    Word processors and publishers draw all of a page's pictures first, or last.
    """
    box, items = caption.box, _items(page)
    taken = {id(item) for other in chosen if other is not caption for item in chosen[other]}
    walls = [a for a in items if id(a) in taken or (isinstance(a, TextLine) and a.kind != "loose")]
    left, right = column_of(page, box.x0, box.x1)
    span = Box(left, 0, right, box.top)
    over = (wall for wall in walls if middle(wall) < box.top and overlap(wall, span) > 0)
    ceiling = max((wall.bottom for wall in over), default=0)

    def is_level(item: Item) -> bool:
        return ceiling < middle(item) < box.top

    if not any(map(is_level, walls)):  # nothing stands beside it, so it may span the columns
        span = Box(0, 0, page.width, box.top)
    level = [item for item in items if is_level(item) and overlap(item, span) > 0]
    kept = _connected(level, box, -1, body, "figure")
    return kept if any(isinstance(item, Box) and not item.is_rule for item in kept) else []


def _missed(column: list[Item], members: list[Item]) -> list[Item]:
    """The rest of the column, if a drawing in it goes on past what the order of drawing gave."""
    if not members:
        return column
    box, own = union(members).padded(MARGIN_PT), set(map(id, members))
    rest = [item for item in column if id(item) not in own]
    drawn = (item for item in rest if isinstance(item, Box) and not item.is_rule)
    near = box.padded(_BETWEEN_FLOATS_PT)
    next_to_it = (
        item
        for item in drawn
        if overlap(item, near) > 0 and item.top < near.bottom and near.top < item.bottom
    )
    return rest if any(_around(box, item) != box for item in next_to_it) else []


def _standing_beside(page: Page, caption: PrintedCaption, chosen: _Members) -> list[Item]:
    """The whole of a table that is drawn with its caption, to the left or to the right of it."""
    box, items = caption.box, _items(page)
    taken = {id(item) for other in chosen if other is not caption for item in chosen[other]}

    def is_beside(item: Item) -> bool:
        is_free = id(item) not in taken and (isinstance(item, Box) or item.kind == "loose")
        return is_free and overlap(item, box) < 0

    before = [item for item in items if item.order < caption.lines[0].order]
    after = [item for item in items if item.order > caption.lines[-1].order]
    for side in (before[::-1], after):
        found = list(takewhile(is_beside, side))
        if _is_tabular(found) and union(found).top < middle(box) < union(found).bottom:
            return found
    return []


def _framed(line: TextLine, page: Page, caption: Box, frame: Box | None, step: int) -> bool:
    """Whether text that looks like prose lies within a frame, or between a table's rules."""
    if line.kind == "heading":
        return False
    framed = frame and frame.top < line.y < frame.bottom and line.x1 < frame.x1 + FLUSH_PT
    if frame and framed and min(line.x0 - frame.x0, line.indent) > FLUSH_PT:
        return True
    rules = [b for b in page.graphics if b.x0 - 1 < line.x0 and line.x1 < b.x1 + 1 and b.is_rule]
    rules = [rule for rule in rules if (rule.top > caption.top) == (step > 0)]
    low = max((rule.top for rule in rules if rule.top < line.y), default=None)
    high = min((rule.top for rule in rules if rule.top > line.y), default=None)
    if low is None or high is None:
        return False
    between = [other for other in page.lines if low < other.y < high and overlap(other, line) > 0]
    if not between or any(other.kind in ("caption", "heading") for other in between):
        return False
    box = union(between)
    return max(box.top - low, high - box.bottom) < _RULE_TO_ROW_PT


def _connected(items: list[Item], caption: Box, step: int, body: Body, kind: str) -> list[Item]:
    """Keep what can be reached from the caption without crossing a wide empty band."""

    def span(item: Item) -> tuple[float, float]:
        if step > 0:
            return item.top - caption.bottom, item.bottom - caption.bottom
        return caption.top - item.bottom, caption.top - item.top

    items = sorted(items, key=span)
    drawn = [span(item)[1] for item in items if isinstance(item, Box) and not _is_bar(item)]
    last_drawn = max(drawn, default=None)
    kept: list[Item] = []
    reach, table = 0.0, kind == "table"
    for item in items:
        near, far = span(item)
        if not kept and table:
            allowed = _CAPTION_TO_TABLE_PT
        elif not kept:
            allowed = _CAPTION_TO_LABEL_PT if isinstance(item, TextLine) else _TO_A_DRAWING_PT
        elif last_drawn is None:
            allowed = _BETWEEN_LINES_EM * body.size
        elif near > last_drawn:
            allowed = (_PAST_A_TABLE_EM if table else _PAST_A_FIGURE_EM) * body.size
        elif table and not (_is_subcaption(item) or any(map(_is_subcaption, kept[-2:]))):
            allowed = _WITHIN_A_TABLE_EM * body.size
        else:
            drawing = isinstance(item, Box) and not item.is_rule
            allowed = _TO_A_DRAWING_PT if drawing else _WITHIN_A_FIGURE_PT
        if near - reach > allowed:
            break
        kept.append(item)
        reach = max(reach, far)
    if all(isinstance(item, Box) and item.is_rule for item in kept):
        return []
    return kept


def _is_bar(box: Box) -> bool:
    """The bar of a fraction, which says nothing about where a float ends."""
    return box.x1 - box.x0 < FRACTION_BAR_PT and box.is_rule


def _is_below(
    caption: PrintedCaption, above: list[Item], below: list[Item], on_top: Counter[str]
) -> bool:
    if not above or not below:
        return bool(below)
    if caption.kind == "figure":
        return on_top["figure"] > 0
    if caption.kind != "table":
        return on_top[caption.kind] >= 0
    box = caption.box
    over, under = box.top - union(above).bottom, union(below).top - box.bottom
    if _is_tabular(above) != _is_tabular(below):
        return _is_tabular(below)
    return on_top["table"] > 0 if abs(on_top["table"]) > 1 else under < over


def _is_tabular(items: list[Item]) -> bool:
    return sum(isinstance(item, TextLine) and item.gap > QUAD_EM for item in items) > 1


def _share(chosen: _Members) -> None:
    """Divide what lies between a caption above and a caption below at its widest gap."""
    for upper, lower in pairwise(chosen):
        ids = set(map(id, chosen[upper]))
        if not any(id(item) in ids for item in chosen[lower]):
            continue
        both = {id(item): item for item in chosen[upper] + chosen[lower]}
        items = sorted(both.values(), key=lambda item: item.top)
        reach, gaps = items[0].bottom, []
        for index, item in enumerate(items[1:], start=1):
            gaps.append((item.top - reach, index))
            reach = max(reach, item.bottom)
        if gaps and max(gaps)[0] > _BETWEEN_FLOATS_PT:
            cut = max(gaps)[1]
            chosen[upper], chosen[lower] = items[:cut], items[cut:]
