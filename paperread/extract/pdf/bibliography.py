"""Finds the bibliography and splits it into entries."""

import re
from itertools import takewhile

from paperread.extract import limits
from paperread.extract.draft import BibItem
from paperread.extract.pdf.candidates import Candidate
from paperread.extract.pdf.joining import Joiner
from paperread.extract.pdf.layout import Body
from paperread.extract.pdf.numbered_headings import REFERENCES
from paperread.extract.pdf.numbering import LONGEST_STEP
from paperread.extract.pdf.page import TextLine
from paperread.extract.pdf.tolerances import FLUSH_PT, MARGIN_PT, OTHER_SIZE_PT, SAME_SIZE_PT
from paperread.model.notation import plain_unicode, skeleton
from paperread.model.text import shorten

_BRACKETED = re.compile(r"\[([^\[\]]{1,24}|[^\[\]]{1,70}\d{4}[a-z]?)\] ?")
_COUNTED = re.compile(r"(\d{1,3})(?:\. ?| |(?=[A-Z]))")
_SHORTEST_CHARACTERS = 10
_EARLIEST_RATIO = 0.25  # of the paper's lines, for a bibliography without a heading
_SAMPLE_LINES = 25  # show how a bibliography is set
_DATED_RATIO = 1 / 6  # of them hold a year
_MARGIN_LINES = 8  # hold the start of an entry
_HANGING_PT = 40.0  # the deepest
_LABEL_INDENT_EM = 1.3  # "[1]" stands further in than "[100]"
_SHORT_LINE_EM = 4.0


def take_entries(
    lines: list[TextLine], headings: list[Candidate], body: Body, joiner: Joiner
) -> list[BibItem]:
    """The entries of every bibliography among `lines`, whose own lines are marked as taken."""
    ends = {
        h.lines[-1]: i for i, h in enumerate(headings) if REFERENCES.fullmatch(skeleton(h.text))
    }
    starts = {index + 1: ends[line] for index, line in enumerate(lines) if line in ends}
    entries = []
    for start in starts or _untitled(lines, body):
        own = list(takewhile(lambda line: line.kind != "heading", lines[start:]))
        for label, group in _split(own, body):
            for line in group:
                line.kind = "reference"
            ink = joiner.ink(group)
            text = plain_unicode(ink.text)
            if label:
                text = re.sub(r"^(\[[^\]]*\]|[\d⁰¹²³⁴⁵⁶⁷⁸⁹]+\.?) ?", "", text)
            if len(text) > _SHORTEST_CHARACTERS:
                text = shorten(text, limits.REFERENCE_CHARACTERS)
                entries.append(BibItem(label, text, starts.get(start), ink))
    return entries


def _untitled(lines: list[TextLine], body: Body) -> list[int]:
    """Physics journals print no heading: find the last "[1]" that a "[2]" soon follows."""
    for pattern in (r"\[{}\] ?\S", r"{}\.? ?(?:[a-z]{{2,3}} )*[A-Z]"):
        first, second = re.compile(pattern.format(1)), re.compile(pattern.format(2))
        for index in range(len(lines) - 1, int(_EARLIEST_RATIO * len(lines)), -1):
            line = lines[index]
            larger = line.size > body.size + SAME_SIZE_PT
            if not first.match(line.text) or line.kind == "heading" or larger:
                continue
            near = [other.text for other in lines[index : index + _SAMPLE_LINES]]
            dated = sum(bool(re.search(r"\b(19|20)\d\d\b", text)) for text in near)
            if any(map(second.match, near)) and dated > _DATED_RATIO * len(near):
                return [index]
            line.reject("the start of a bibliography", "no second entry, or too few years, follow")
    return []


def _closes_entry(line: TextLine | None, adjoins: bool) -> bool:
    """Without labels or indents, only a space or a short last line parts two entries."""
    return not line or not adjoins or line.x1 < line.right - _SHORT_LINE_EM * line.size


def _split(lines: list[TextLine], body: Body) -> list[tuple[str, list[TextLine]]]:
    if not lines:
        return []
    pattern = next((p for p in (_BRACKETED, _COUNTED) if p.match(lines[0].text)), None)
    margin = min(line.indent for line in lines[:_MARGIN_LINES])
    hanging = any(MARGIN_PT < a.indent - margin < _HANGING_PT for a in lines[:_SAMPLE_LINES])
    entries: list[tuple[str, list[TextLine]]] = []
    for before, line in zip([None, *lines], lines, strict=False):
        indent = line.indent - margin
        flush = indent < FLUSH_PT
        label = (
            pattern.match(line.text) if pattern and indent < _LABEL_INDENT_EM * line.size else None
        )
        if label and label[1].isdecimal() and entries and entries[-1][0].isdecimal():
            label = label if 0 < int(label[1]) - int(entries[-1][0]) <= LONGEST_STEP else None
        close = before is not None and line.follows(before, body.slack)
        rise = (before.y - line.y) / line.size if before else 0
        turned = before is not None and (line.page != before.page or rise > 2)
        if label or not entries:
            entries.append((label[1] if label else "", [line]))
        elif abs(line.size - lines[0].size) > OTHER_SIZE_PT and line.wordy and body.sized(line):
            break  # what follows is an appendix without a heading
        elif not pattern and (flush if hanging else _closes_entry(before, close or turned)):
            entries.append(("", [line]))
        elif close or (turned and not (flush and hanging)) or (not turned and 2 * rise > -1):
            entries[-1][1].append(line)
        elif pattern and line.kind == "prose" and flush and hanging:
            break
    return entries
