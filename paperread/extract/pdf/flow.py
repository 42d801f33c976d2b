"""Reads the running text into paragraphs, around the floats, footnotes and page breaks."""

import re
from dataclasses import dataclass, field

from paperread.extract.draft import Paragraph
from paperread.extract.pdf.candidates import Candidate
from paperread.extract.pdf.joining import Joiner
from paperread.extract.pdf.layout import BULLET, Body
from paperread.extract.pdf.page import Page, TextLine, TextRun, overlap
from paperread.model.notation import SUP

_SENTENCE_END = re.compile(r"[.:?!][”’)]?\d?$")
_STATEMENT = re.compile(r"(Theorem|Lemma|Proposition|Corollary|Definition|Remark|Example|Proof)\b")


def mark_footnotes(page: Page, body: Body) -> None:
    """Small text at the foot of a column, under a short rule or beginning with a mark."""
    lines = [line for line in page.lines if line.kind in ("loose", "prose", "display", "heading")]
    large = [a for a in lines if a.size > body.size - 0.45 and (a.words > 1 or a.kind != "loose")]
    rules = [box for box in page.graphics if box.is_rule]
    inside = False
    for before, line in zip([None, *lines], lines, strict=False):
        if line.size > body.size - 0.45 or line.kind not in ("loose", "prose"):
            inside = inside and line.kind == "loose" and line.words < 2
        elif any(other.y > line.y + 3 and overlap(other, line) > 0 for other in large):
            inside = False
        elif not inside:
            ruled = any(0 < line.top - r.top + 2 < 14 and abs(r.x0 - line.left) < 3 for r in rules)
            marked = line.runs[0].size < 0.9 * line.size or line.text[:1] in "∗*†‡⋆"
            apart = not (before and line.follows(before, 1.6)) and not line.text.startswith(
                "Abstract"
            )
            low = line.y > 0.72 * page.height and (marked or (page.number == 1 and apart))
            inside = low or (ruled and (marked or line.y > page.height / 3))
        if inside:
            line.kind = "footnote"


@dataclass
class Flow:
    paragraphs: list[Paragraph] = field(default_factory=list)
    # For each line of a display or a caption: the paragraph before it, and its section.
    positions: dict[TextLine, tuple[int | None, int | None]] = field(default_factory=dict)


def read_flow(lines: list[TextLine], headings: list[Candidate], body: Body, joiner: Joiner) -> Flow:
    builder = _FlowBuilder(body, joiner)
    sections = {heading.lines[0]: index for index, heading in enumerate(headings)}
    for line in lines:
        if line in sections:
            builder.close()
            builder.section = sections[line]
            heading = headings[sections[line]]
            if heading.run_in:
                builder.add(line, line.runs[len(heading.runs) :])
                continue
        if line.kind in ("display", "heading", "reference"):
            builder.close()
        if line.kind in ("display", "caption"):
            last = len(builder.flow.paragraphs) - 1
            builder.flow.positions[line] = (last if last >= 0 else None, builder.section)
        elif line.kind == "footnote":
            builder.add_footnote(line)
        elif line.kind == "prose" or (line.kind == "loose" and _is_legible(line, body)):
            builder.add(line, line.runs)
    return builder.finish()


def _is_legible(line: TextLine, body: Body) -> bool:
    if line.gap > 2.5 and not re.search("[□■∎]$", line.text):
        return False
    return line.size > 0.75 * body.size or line.words > 5


class _FlowBuilder:
    def __init__(self, body: Body, joiner: Joiner) -> None:
        self.flow = Flow()
        self.section: int | None = None
        self._body, self._joiner = body, joiner
        self._open: list[tuple[TextLine, str]] = []
        self._footnotes: list[tuple[int | None, list[TextLine]]] = []

    def add(self, line: TextLine, runs: list[TextRun]) -> None:
        if self._open and self._begins_paragraph(line):
            self.close()
        if not self._open and runs is line.runs and (count := _label_length(line, self._body)):
            label = self._joiner.line(line, runs[:count])
            self.flow.paragraphs.append(Paragraph(label, [(0, line.page)], self.section, "label"))
            runs = runs[count:]
        if runs:
            self._open.append((line, self._joiner.line(line, None if runs is line.runs else runs)))

    def add_footnote(self, line: TextLine) -> None:
        last = self._footnotes[-1][1][-1] if self._footnotes else None
        if not last or last.page != line.page or self._joiner.line(line).startswith(SUP):
            self._footnotes.append((self.section, []))
        self._footnotes[-1][1].append(line)

    def close(self) -> None:
        if not self._open:
            return
        texts = [text for _, text in self._open]
        pages = [(0, self._open[0][0].page)]
        for index, (line, _) in enumerate(self._open):
            if line.page != pages[-1][1]:
                pages.append((len(self._joiner.join(texts[:index])), line.page))
        self.flow.paragraphs.append(Paragraph(self._joiner.join(texts), pages, self.section))
        self._open = []

    def finish(self) -> Flow:
        self.close()
        for section, lines in self._footnotes:
            text = re.sub(f"^{SUP}.{{0,6}}?\ue002 ?", "", self._joiner.lines(lines))
            self.flow.paragraphs.append(Paragraph(text, [(0, lines[0].page)], section, "footnote"))
        return self.flow

    def _begins_paragraph(self, line: TextLine) -> bool:
        before, text = self._open[-1]
        if line.page == before.page and abs(line.y - before.y) < 0.7 * before.size:
            return False
        if abs(line.size - before.size) > 0.7 and min(line.words, before.words) > 0:
            return True
        ended = bool(_SENTENCE_END.search(before.text))
        if line.text[:1] in "•◦▪" or (BULLET.match(line.text) and (ended or text[-1:] == ";")):
            return True
        if line.page != before.page or line.y < before.y:
            return ended or (not before.full and line.text[:1].isupper() and before.kind != "prose")
        step = (line.y - before.y) / line.size
        # Tall maths, or a float, may part two lines of one sentence.
        filled = not ended and (before.full or abs(before.x1 - line.x1) < 2)
        if step > self._body.slack + 0.1:
            return not (filled and (line.text[:1].islower() or step < self._body.slack + 0.6))
        indented = line.x0 > before.x0 + 0.6 * line.size and not before.centred
        return ended and (indented or before.x1 < line.x1 - 2 * line.size)


def _label_length(line: TextLine, body: Body) -> int:
    """How many runs make up a run-in heading, such as "Encoder:" or "Lemma 2."."""
    first = line.runs[0].font
    if first == body.font or first.math or not line.text[:1].isupper():
        return 0
    if not (first.bold or first.italic or first.small_caps or first.anonymous):
        return 0
    statement = _STATEMENT.match(line.text)
    for index, run in enumerate(line.runs[:12]):
        following = line.runs[index + 1] if index + 1 < len(line.runs) else None
        if not following:
            return index + 1 if first.bold and not line.full else 0
        if run.font == body.font and not statement and len(run.text) > 8:
            return 0
        wide = following.x0 - run.x1 > 0.75 * run.size
        closed = run.text.endswith((".", ":", "—")) and following.font != first
        if wide or (closed and (statement or run.font == first or len(run.text) == 1)):
            return index + 1
    return 0
