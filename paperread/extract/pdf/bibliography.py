"""Finds the bibliography and splits it into entries."""

import re
from itertools import takewhile

from paperread.extract.draft import BibItem
from paperread.extract.pdf.candidates import Candidate
from paperread.extract.pdf.headings import REFERENCES
from paperread.extract.pdf.joining import Joiner
from paperread.extract.pdf.layout import Body
from paperread.extract.pdf.page import TextLine
from paperread.model.notation import plain_unicode, skeleton

_BRACKETED = re.compile(r"\[([^\[\]]{1,24})\] ?")
_COUNTED = re.compile(r"(\d{1,3})(?:\. ?| |(?=[A-Z]))")


def take_entries(
    lines: list[TextLine], headings: list[Candidate], body: Body, joiner: Joiner
) -> list[BibItem]:
    """The entries of every bibliography among `lines`, whose own lines are marked as taken."""
    ends = {
        heading.lines[-1] for heading in headings if REFERENCES.fullmatch(skeleton(heading.text))
    }
    starts = [index + 1 for index, line in enumerate(lines) if line in ends]
    entries = []
    for start in starts or _untitled(lines, body):
        own = list(takewhile(lambda line: line.kind != "heading", lines[start:]))
        for label, group in _split(own, body):
            for line in group:
                line.kind = "reference"
            text = plain_unicode(joiner.lines(group))
            if label:
                text = re.sub(r"^(\[[^\]]*\]|[\d⁰¹²³⁴⁵⁶⁷⁸⁹]+\.?) ?", "", text)
            if len(text) > 10:
                entries.append(BibItem(label, text[:1500]))
    return entries


def _untitled(lines: list[TextLine], body: Body) -> list[int]:
    """Physics journals print no heading: find the last "[1]" that a "[2]" soon follows."""
    for pattern in (r"\[{}\] ?\S", r"{}\.? ?[A-Z]"):
        first, second = re.compile(pattern.format(1)), re.compile(pattern.format(2))
        for index in range(len(lines) - 1, len(lines) // 4, -1):
            line = lines[index]
            if not first.match(line.text) or line.kind == "heading" or line.size > body.size + 0.3:
                continue
            near = [other.text for other in lines[index : index + 25]]
            dated = sum(bool(re.search(r"\b(19|20)\d\d\b", text)) for text in near)
            if any(map(second.match, near)) and dated > len(near) / 6:
                return [index]
    return []


def _closes_entry(line: TextLine | None, adjoins: bool) -> bool:
    """Without labels or indents, only a space or a short last line parts two entries."""
    return not line or not adjoins or line.x1 < line.right - 4 * line.size


def _split(lines: list[TextLine], body: Body) -> list[tuple[str, list[TextLine]]]:
    if not lines:
        return []
    pattern = next((p for p in (_BRACKETED, _COUNTED) if p.match(lines[0].text)), None)
    margin = min(line.x0 - line.left for line in lines[:8])
    hanging = any(3 < line.x0 - line.left - margin < 40 for line in lines[:30])
    entries: list[tuple[str, list[TextLine]]] = []
    for before, line in zip([None, *lines], lines, strict=False):
        indent = line.x0 - line.left - margin
        label = pattern.match(line.text) if pattern and indent < 1.3 * line.size else None
        if label and label[1].isdecimal() and entries and entries[-1][0].isdecimal():
            label = label if 0 < int(label[1]) - int(entries[-1][0]) < 4 else None
        close = before is not None and line.follows(before, body.slack + 0.05)
        turned = before is not None and (line.page != before.page or line.y < before.y - 20)
        if label or not entries:
            entries.append((label[1] if label else "", [line]))
        elif abs(line.size - lines[0].size) > 0.7 and line.words > 3 and body.sized(line):
            break  # what follows is an appendix without a heading
        elif not pattern and (indent < 2 if hanging else _closes_entry(before, close or turned)):
            entries.append(("", [line]))
        elif (
            close
            or (turned and (indent > 2 or not hanging))
            or (before and line.y < before.y + 5 and not turned)
        ):
            entries[-1][1].append(line)
        elif pattern and line.kind == "prose" and indent < 2 and hanging:
            break
    return entries
