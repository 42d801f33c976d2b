"""Cuts a float's box back to its neighbours: that of a bitmap includes its empty margins."""

from paperread.extract.pdf.captions import PrintedCaption
from paperread.extract.pdf.page import Box, Page, TextLine, middle, overlap, union

_PADDING_PT = 2.0
_CLEARANCE_PT = 0.5  # from the lines above and below
_SMALLEST_PT = 7.0


def trimmed(
    page: Page, caption: PrintedCaption, members: dict[PrintedCaption, list[TextLine | Box]]
) -> Box | None:
    """`members` holds what belongs to each caption of the page."""
    own, whole = caption.box, union(members[caption])
    x0, top, x1, bottom, _ = whole.padded(_PADDING_PT)
    x0, top, x1, bottom = max(x0, 0), max(top, 0), min(x1, page.width), min(bottom, page.height)
    stacked = overlap(whole, own) > 0
    if stacked and _is_above(members[caption], caption):
        bottom = min(bottom, own.top - _CLEARANCE_PT)
    elif stacked:
        top = max(top, own.bottom + _CLEARANCE_PT)
    inside = set(map(id, members[caption]))
    others = [a for a in page.lines if id(a) not in inside and (a.kind != "loose" or a.words > 1)]
    others = [line for line in others if line not in caption.lines and line.kind != "float"]
    core = own if stacked else whole
    for line in (a for a in others if overlap(a, core) > 0 or a.kind == "furniture"):
        is_wall = line.kind == "caption"
        if line.bottom < own.top and (is_wall or line.y < (top + bottom) / 2):
            top = max(top, line.bottom + _CLEARANCE_PT)
        elif line.top > own.bottom and (is_wall or line.y > (top + bottom) / 2):
            bottom = min(bottom, line.top - _CLEARANCE_PT)
    for line in (line for line in others if top < line.y < bottom):
        if line.x1 < core.x0:
            x0 = max(x0, line.x1 + _PADDING_PT)
        elif line.x0 > core.x1:
            x1 = min(x1, line.x0 - _PADDING_PT)
    for other, theirs in members.items():
        if other is not caption and theirs and overlap(other.box, own) < 0:
            box = union(theirs)
            if min(box.bottom, bottom) > max(box.top, top) and overlap(box, whole) > 0:
                if other.box.x0 > own.x0:
                    x1 = min(x1, max((own.x1 + other.box.x0) / 2, box.x0))
                else:
                    x0 = max(x0, min((own.x0 + other.box.x1) / 2, box.x1))
    return Box(x0, top, x1, bottom) if min(x1 - x0, bottom - top) > _SMALLEST_PT else None


def _is_above(members: list[TextLine | Box], caption: PrintedCaption) -> bool:
    """Where its margins reach past the caption on both sides, the order of drawing tells."""
    whole, own = union(members), caption.box
    if whole.top < own.top - _SMALLEST_PT and whole.bottom > own.bottom:
        return min(member.order for member in members) < caption.lines[0].order
    return middle(whole) < middle(own)
