"""Reads the running text into paragraphs, around the floats, footnotes and page breaks."""

import re
from dataclasses import dataclass, field

from paperread.extract.draft import Paragraph, ParagraphKind
from paperread.extract.pdf.algorithms import continues_code, written_lines
from paperread.extract.pdf.candidates import Candidate
from paperread.extract.pdf.ink import Ink
from paperread.extract.pdf.joining import Joiner
from paperread.extract.pdf.layout import Body
from paperread.extract.pdf.page import TextLine, TextRun
from paperread.extract.pdf.running_text import BULLET
from paperread.extract.pdf.tolerances import (
    FLUSH_PT,
    OTHER_SIZE_PT,
    QUAD_EM,
    SAME_LINE_EM,
    TALL_MATHS_EM,
    WIDE_SPACE_EM,
)
from paperread.model.notation import END, SUP, plain_unicode

_SENTENCE_END = re.compile(r"[.:?!][”’)]?\d?$")
_STATEMENT = re.compile(r"(Theorem|Lemma|Proposition|Corollary|Definition|Remark|Example|Proof)\b")
_FOOTNOTE_MARK = re.compile(f"{SUP}([^{END}]{{0,6}}){END} ?|([∗*†‡⋆§]+) ?")
_ROW_GAP_EM = 2.5  # a loose line with such a gap is a row of a table without a caption
_SMALL_PRINT_WORDS = 5  # a tiny line with no more is a label in a drawing
_PARAGRAPH_SKIP_EM = 0.1  # more than the slack
_SHORT_LINE_EM = 2.0  # short of the next line
_LABEL_RUNS = 12
_JOINING_CHARACTERS = 8  # in the text's font, within a run-in heading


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
        elif line.kind == "code":
            builder.add_code(line)
        elif line.kind == "loose" and (objection := builder.objection(line)):
            line.reject("running text", objection)
        elif line.kind in ("prose", "loose"):
            builder.add(line, line.runs)
    return builder.finish()


class _FlowBuilder:
    def __init__(self, body: Body, joiner: Joiner) -> None:
        self.flow = Flow()
        self.section: int | None = None
        self._body, self._joiner = body, joiner
        self._open: list[tuple[TextLine, list[TextRun]]] = []
        self._code: list[TextLine] = []
        self._footnotes: list[tuple[int | None, list[TextLine]]] = []

    def objection(self, line: TextLine) -> str | None:
        before = self._open[-1][0] if self._open else None
        goes_on = line.words and before and line.follows(before)
        is_stretched = goes_on and before and before.full and line.full and line.wordy
        if line.gap > _ROW_GAP_EM and not is_stretched and not re.search("[□■∎]$", line.text):
            return "it has gaps as a row of a table does, and no caption"
        few = len(line.text.split()) <= _SMALL_PRINT_WORDS or line.words < 2
        if self._body.is_tiny(line.size) and few and not goes_on:
            return "it is a few words in small print"
        return None

    def add(self, line: TextLine, runs: list[TextRun]) -> None:
        if self._code or (self._open and self._begins_paragraph(line)):
            self.close()
        if not self._open and runs is line.runs and (count := _label_length(line, self._body)):
            self.flow.paragraphs.append(self._paragraph([(line, runs[:count])], "label"))
            runs = runs[count:]
        if runs:
            self._open.append((line, runs))

    def add_code(self, line: TextLine) -> None:
        if not self._code or not continues_code(line, self._code[-1]):
            self.close()
        self._code.append(line)

    def add_footnote(self, line: TextLine) -> None:
        last = self._footnotes[-1][1][-1] if self._footnotes else None
        if not last or last.page != line.page or _FOOTNOTE_MARK.match(self._joiner.line(line)):
            self._footnotes.append((self.section, []))
        self._footnotes[-1][1].append(line)

    def close(self) -> None:
        if self._open:
            self.flow.paragraphs.append(self._paragraph(self._open, "body"))
        if self._code:
            written = written_lines(self._code, self._joiner)
            text = "\n".join(line.margin + plain_unicode(line.text) for line in written)
            pages = [(0, self._code[0].page)]
            ink = Ink(text, [(line, line.runs) for line in self._code])
            self.flow.paragraphs.append(Paragraph(text, pages, self.section, "code", ink))
        self._open, self._code = [], []

    def finish(self) -> Flow:
        self.close()
        marked = [paragraph for paragraph in self.flow.paragraphs if SUP in paragraph.text]
        for section, lines in self._footnotes:
            self.section = section
            footnote = self._paragraph([(line, line.runs) for line in lines], "footnote")
            if mark := _FOOTNOTE_MARK.match(footnote.text):
                footnote.text = footnote.text[mark.end() :]
                if footnote.ink:  # A raised mark touches the first word.
                    footnote.ink.text = f"{mark[0].rstrip()} {footnote.text}"
                footnote.marker = plain_unicode(mark[1] or mark[2] or "")
                # It belongs to the section that bears its mark, which may end above it.
                raised = re.compile(f"[A-Za-z.,;:)”] ?{SUP}{re.escape(footnote.marker)}{END}")
                near = (p for p in marked if any(page == lines[0].page for _, page in p.pages))
                footnote.section = next((p.section for p in near if raised.search(p.text)), section)
            self.flow.paragraphs.append(footnote)
        return self.flow

    def _paragraph(
        self, pieces: list[tuple[TextLine, list[TextRun]]], kind: ParagraphKind
    ) -> Paragraph:
        texts = [self._joiner.line(line, runs) for line, runs in pieces]
        pages = [(0, pieces[0][0].page)]
        for index, (line, _) in enumerate(pieces):
            if line.page != pages[-1][1]:
                pages.append((len(self._joiner.join(texts[:index])), line.page))
        ink = Ink(self._joiner.join(texts), pieces)
        paragraph = Paragraph(ink.text, pages, self.section, kind, ink)
        paragraph.garbled = any(line.font.garbled for line, _ in pieces)
        paragraph.indent = pieces[0][0].indent / pieces[0][0].size
        return paragraph

    def _begins_paragraph(self, line: TextLine) -> bool:
        before, slack = self._open[-1][0], self._body.slack
        if line.page == before.page and abs(line.y - before.y) < SAME_LINE_EM * before.size:
            return False
        if abs(line.size - before.size) > OTHER_SIZE_PT and min(line.words, before.words) > 0:
            return True
        ended = bool(_SENTENCE_END.search(before.text))
        closed = before.text.endswith(";") or _is_short(before)
        if line.text[:1] in "•◦▪" or (BULLET.match(line.text) and (ended or closed)):
            return True
        indented = line.indent > before.indent + WIDE_SPACE_EM * line.size and not before.centred
        if line.page != before.page or line.y < before.y:
            if before.full:
                return ended and (indented or _label_length(line, self._body) > 0)
            return ended or (line.text[:1].isupper() and before.kind != "prose")
        step = (line.y - before.y) / line.size
        # Tall maths, or a float, may part two lines of one sentence.
        filled = not ended and (before.full or abs(before.x1 - line.x1) < FLUSH_PT)
        tall = line.top - before.bottom < WIDE_SPACE_EM * line.size and before.full and not indented
        if step > slack + _PARAGRAPH_SKIP_EM and not tall:
            return not (filled and (line.text[:1].islower() or step < slack + TALL_MATHS_EM))
        hangs = len(self._open) == 1 and before.full and BULLET.match(before.text)
        short = before.x1 < line.x1 - _SHORT_LINE_EM * line.size
        return ended and ((indented and not hangs) or short)


def _is_short(line: TextLine) -> bool:
    return line.x1 < line.right - _SHORT_LINE_EM * line.size


def _label_length(line: TextLine, body: Body) -> int:
    """How many runs make up a run-in heading, such as "Encoder:" or "Lemma 2."."""
    first = line.runs[0].font
    if first == body.font or first.math or not line.text[:1].isupper():
        return 0
    if not (first.bold or first.italic or first.small_caps or first.anonymous):
        return 0
    statement = _STATEMENT.match(line.text)
    for index, run in enumerate(line.runs[:_LABEL_RUNS]):
        following = line.runs[index + 1] if index + 1 < len(line.runs) else None
        if not following:
            return index + 1 if first.bold and _is_short(line) else 0
        if run.font == body.font and not statement and len(run.text) > _JOINING_CHARACTERS:
            return 0
        wide = following.x0 - run.x1 > QUAD_EM * run.size
        closed = run.text.endswith((".", ":", "—")) and following.font != first
        if wide or (closed and (statement or run.font == first or len(run.text) == 1)):
            return index + 1
    return 0
