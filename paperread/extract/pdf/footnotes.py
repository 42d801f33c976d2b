"""Finds the footnotes: small text at the foot of a column, under a short rule or with a mark."""

from paperread.extract.pdf.abstract import is_abstract_label
from paperread.extract.pdf.layout import Body
from paperread.extract.pdf.page import Box, Page, TextLine, overlap
from paperread.extract.pdf.tolerances import MARGIN_PT, SCRIPT_RATIO

_MARKS = "∗*†‡⋆"
_BELOW_RULE_PT = 12.0
_APART_EM = 1.6  # from the line above
_FOOT_RATIO = 0.72  # of the page's height: a footnote without a rule begins below it
_UNMARKED_RATIO = 0.33  # and one without a mark, below this


def mark_footnotes(page: Page, body: Body) -> None:
    lines = [line for line in page.lines if line.kind in ("loose", "prose", "display", "heading")]
    large = [a for a in lines if not body.is_smaller(a.size) and (a.words > 1 or a.kind != "loose")]
    inside = False
    for before, line in zip([None, *lines], lines, strict=False):
        if not body.is_smaller(line.size) or line.kind not in ("loose", "prose"):
            inside = inside and line.kind == "loose" and line.words < 2
        elif any(other.y > line.y + MARGIN_PT and overlap(other, line) > 0 for other in large):
            inside = False
        elif not inside:
            inside = _opens_footnotes(line, before, page)
        if inside:
            line.kind = "footnote"
    if page.number == 1:
        _mark_title_notes(page, [line for line in lines if line.kind in ("loose", "prose")])


def _mark_title_notes(page: Page, lines: list[TextLine]) -> None:
    """Some classes set the notes on the authors, and the copyright under them, as large as text."""
    for first in lines:
        is_marked = first.text[:1] in _MARKS and first.y > page.height / 2
        furthest = (first.left + first.right) / 2 + MARGIN_PT  # that a short rule reaches
        if is_marked and any(rule.x1 < furthest for rule in _rules_over(first, page)):
            for line in lines:
                if line.y > first.top and line.left == first.left:
                    line.kind = "footnote"


def _rules_over(line: TextLine, page: Page) -> list[Box]:
    near = (box for box in page.graphics if -MARGIN_PT < line.top - box.top < _BELOW_RULE_PT)
    return [box for box in near if abs(box.x0 - line.left) < MARGIN_PT and box.is_rule]


def _opens_footnotes(line: TextLine, before: TextLine | None, page: Page) -> bool:
    if is_abstract_label(line.text):  # which may stand in small print under a rule, too
        return False
    marked = line.runs[0].size < SCRIPT_RATIO * line.size or line.text[:1] in _MARKS
    apart = not (before and line.follows(before, _APART_EM))
    depth = line.y / page.height
    if depth > _FOOT_RATIO and (marked or (page.number == 1 and apart)):
        return True
    return (marked or depth > _UNMARKED_RATIO) and bool(_rules_over(line, page))
