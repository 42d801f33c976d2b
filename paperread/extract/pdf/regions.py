"""Finds the part of the page that belongs to each caption.

A float is drawn in one go, just before or just after its caption. That order tells apart floats
that stand side by side or on top of each other; the geometry only confirms and trims it, unless
the order gives nothing.
"""

from bisect import bisect_left
from collections import Counter
from itertools import pairwise

from paperread.extract.pdf.captions import PrintedCaption
from paperread.extract.pdf.equation_numbers import ends_in_number
from paperread.extract.pdf.layout import Body, column_of
from paperread.extract.pdf.page import Box, Page, TextLine, overlap, union

Item = TextLine | Box


def find_regions(pages: list[Page], captions: list[PrintedCaption], body: Body) -> None:
    """Set each caption's region, and mark the lines inside it."""
    sides: dict[PrintedCaption, tuple[list[Item], list[Item]]] = {}
    by_page = {
        page.number: [c for c in captions if c.lines[0].page == page.number] for page in pages
    }
    for page in pages:
        if by_page[page.number]:
            items = _items(page)
            for caption in by_page[page.number]:
                above, below = (_gather(page, items, caption, step, body) for step in (-1, 1))
                sides[caption] = above, below
    habit: Counter[str] = Counter()  # positive where a kind has its captions on top
    for caption, (above, below) in sides.items():
        habit[caption.kind] += bool(below) - bool(above)
    for page in pages:
        chosen = {}
        for caption in by_page[page.number]:
            above, below = sides[caption]
            chosen[caption] = below if _is_below(caption, above, below, habit) else above
        _share(chosen)
        for caption in (c for c in chosen if not chosen[c] and c.kind == "figure"):
            chosen[caption] = _standing_above(page, caption, chosen, body)
        for caption, members in chosen.items():
            if members:
                caption.region = _trimmed(page, caption, members, chosen)
                for line in (member for member in members if isinstance(member, TextLine)):
                    line.kind = "float"


def _items(page: Page) -> list[Item]:
    heads = [line for line in page.lines if line.kind == "furniture" and line.y < page.height / 2]
    ceiling = max((line.bottom + 8 for line in heads), default=0)
    graphics = [
        box
        for box in page.graphics
        if not (box.is_rule and box.top < ceiling)
        and not (abs(box.x1 - box.x0 - page.width) < 4 and abs(box.bottom - page.height) < 4)
    ]
    items: list[Item] = [*graphics, *(line for line in page.lines if line.kind != "furniture")]
    return sorted(items, key=lambda item: item.order)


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
    for item in items[index + 1 :] if step > 0 else items[:index][::-1]:
        if isinstance(item, TextLine):
            if item in caption.lines:
                continue
            if item.kind == "caption" or ends_in_number(item):
                break
            if item.kind != "loose" and not _framed(item, page, box, frame, step):
                break
        middle = (item.top + item.bottom) / 2
        beside = box.top - 60 < middle < box.bottom + 60 and overlap(item, box) < 0
        # The box of an included picture may reach far beyond what is seen of it.
        reach = max((item.bottom - item.top) / 2 - 20, 0)
        on_side = middle - reach < box.top if step < 0 else middle + reach > box.bottom
        if on_side or (beside and left - 5 < item.x0 and item.x1 < right + 5):
            found.append(item)
        elif isinstance(item, TextLine) and found:
            break
        if isinstance(item, Box) and found and item is found[-1]:
            frame = union([frame or item, item])
    return _connected(found, box, step, body, caption.kind)


def _standing_above(
    page: Page, caption: PrintedCaption, chosen: dict[PrintedCaption, list[Item]], body: Body
) -> list[Item]:
    """The drawings between a caption and the text over it, whenever they were drawn.

    Word processors and publishers draw all of a page's pictures first, or last.
    """
    box, items = caption.box, _items(page)
    taken = {id(item) for members in chosen.values() for item in members}
    walls = [a for a in items if id(a) in taken or (isinstance(a, TextLine) and a.kind != "loose")]
    left, right = column_of(page, box.x0, box.x1)
    span = Box(left, 0, right, box.top)
    over = (a for a in walls if a.top + a.bottom < 2 * box.top and overlap(a, span) > 0)
    ceiling = max((wall.bottom for wall in over), default=0)

    def is_level(item: Item) -> bool:
        return 2 * ceiling < item.top + item.bottom < 2 * box.top

    if not any(map(is_level, walls)):  # nothing stands beside it, so it may span the columns
        span = Box(0, 0, page.width, box.top)
    level = [item for item in items if is_level(item) and overlap(item, span) > 0]
    kept = _connected(level, box, -1, body, "figure")
    return kept if any(isinstance(item, Box) and not item.is_rule for item in kept) else []


def _framed(line: TextLine, page: Page, caption: Box, frame: Box | None, step: int) -> bool:
    """Whether text that looks like prose lies within a frame, or between a table's rules."""
    if line.kind == "heading":
        return False
    if frame and frame.top < line.y < frame.bottom and line.x1 < frame.x1 + 2:
        return frame.x0 < line.x0 - 1.5 and line.x0 > line.left + 1.5
    rules = [b for b in page.graphics if b.is_rule and b.x0 - 1 < line.x0 and line.x1 < b.x1 + 1]
    rules = [rule for rule in rules if (rule.top > caption.top) == (step > 0)]
    low = max((rule.top for rule in rules if rule.top < line.y), default=None)
    high = min((rule.top for rule in rules if rule.top > line.y), default=None)
    if low is None or high is None:
        return False
    between = [other for other in page.lines if low < other.y < high and overlap(other, line) > 0]
    if not between or any(other.kind in ("caption", "heading") for other in between):
        return False
    # Running text keeps its distance from a float; the rows of a table do not.
    box = union(between)
    return box.top - low < 9 and high - box.bottom < 9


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
    reach = 0.0
    for item in items:
        near, far = span(item)
        if not kept:
            allowed = 30.0 if kind == "table" else 60.0 if isinstance(item, TextLine) else 250.0
        elif last_drawn is None:
            allowed = 1.6 * body.size
        elif near > last_drawn:
            allowed = (0.9 if kind == "table" else 1.15) * body.size
        else:
            drawing = isinstance(item, Box) and not item.is_rule
            allowed = 2.6 * body.size if kind == "table" else 250.0 if drawing else 70.0
        if near - reach > allowed:
            break
        kept.append(item)
        reach = max(reach, far)
    if all(isinstance(item, Box) and item.is_rule for item in kept):
        return []
    return kept


def _is_bar(box: Box) -> bool:
    """The bar of a fraction, which says nothing about where a float ends."""
    return box.is_rule and box.x1 - box.x0 < 60


def _is_below(
    caption: PrintedCaption, above: list[Item], below: list[Item], habit: Counter[str]
) -> bool:
    if not above or not below:
        return bool(below)
    if caption.kind == "algorithm":
        return True
    if caption.kind == "figure":
        return habit["figure"] > 0
    box = caption.box
    over, under = box.top - union(above).bottom, union(below).top - box.bottom
    if _is_tabular(above) != _is_tabular(below):
        return _is_tabular(below)
    return habit["table"] > 0 if abs(habit["table"]) > 1 else under < over


def _is_tabular(items: list[Item]) -> bool:
    return sum(isinstance(item, TextLine) and item.gap > 0.8 for item in items) > 1


def _share(chosen: dict[PrintedCaption, list[Item]]) -> None:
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
        if gaps and max(gaps)[0] > 6:
            cut = max(gaps)[1]
            chosen[upper], chosen[lower] = items[:cut], items[cut:]


def _trimmed(
    page: Page, caption: PrintedCaption, members: list[Item], all_: dict[PrintedCaption, list[Item]]
) -> Box | None:
    """Cut back to the neighbours: the box of an included picture ignores how it was clipped."""
    own, whole = caption.box, union(members)
    x0, x1 = max(whole.x0 - 2, 0), min(whole.x1 + 2, page.width)
    top, bottom = max(whole.top - 2, 0), min(whole.bottom + 2, page.height)
    if overlap(whole, own) > 0:
        if whole.top + whole.bottom < own.top + own.bottom:
            bottom = min(bottom, own.top - 0.5)
        else:
            top = max(top, own.bottom + 0.5)
    inside = set(map(id, members))
    others = [a for a in page.lines if id(a) not in inside and (a.kind != "loose" or a.words > 1)]
    others = [line for line in others if line not in caption.lines and line.kind != "float"]
    core = own if overlap(whole, own) > 0 else whole
    for line in (a for a in others if overlap(a, core) > 0 or a.kind == "furniture"):
        if line.bottom < own.top and line.y < (top + bottom) / 2:
            top = max(top, line.bottom + 0.5)
        elif line.top > own.bottom and line.y > (top + bottom) / 2:
            bottom = min(bottom, line.top - 0.5)
    for line in (line for line in others if top < line.y < bottom):
        if line.x1 < core.x0:
            x0 = max(x0, line.x1 + 2)
        elif line.x0 > core.x1:
            x1 = min(x1, line.x0 - 2)
    for other, theirs in all_.items():
        if other is not caption and theirs and overlap(other.box, own) < 0:
            box = union(theirs)
            if min(box.bottom, bottom) > max(box.top, top) and overlap(box, whole) > 0:
                if other.box.x0 > own.x0:
                    x1 = min(x1, max((own.x1 + other.box.x0) / 2, box.x0))
                else:
                    x0 = max(x0, min((own.x0 + other.box.x1) / 2, box.x1))
    return Box(x0, top, x1, bottom) if x1 - x0 > 8 and bottom - top > 6 else None
