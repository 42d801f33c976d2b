"""Finds the lines that look like headings, whatever their numbers say."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from paperread.extract.pdf.layout import Body
from paperread.extract.pdf.numbering import NUMBERED
from paperread.extract.pdf.page import Page, TextLine, TextRun

_CONTENTS_LINE = re.compile(r"(\. ?){4,} ?\d+$")
_THEOREM = re.compile(
    r"(Theorem|Lemma|Proposition|Corollary|Definition|Remark|Example|Proof|Step|Case|Algorithm)"
    r"( [A-Z]?[\d.]+| \(|\.|$)"
)


class Style(NamedTuple):
    font: str
    size: float
    capitals: bool


@dataclass(eq=False)
class Candidate:
    number: str
    lines: list[TextLine]
    runs: list[TextRun]  # of its first line, the number included
    style: Style
    word: str = ""  # "appendix" or "chapter", where that precedes the number
    run_in: bool = False  # its paragraph begins on its last line
    level: int = 0
    appendix: bool = False

    @property
    def page(self) -> int:
        return self.lines[0].page

    @property
    def place(self) -> tuple[int, int]:
        return self.page, self.lines[0].order

    @property
    def text(self) -> str:
        """Its words, roughly: enough to recognise it."""
        text = " ".join(line.text for line in self.lines)
        if self.run_in:
            text = " ".join(run.text for run in self.runs)
        return NUMBERED.sub("", text, count=1) if self.number else text


def find_candidates(page: Page, body: Body) -> list[Candidate]:
    lines = [line for line in page.lines if line.kind != "furniture"]
    candidates: list[Candidate] = []
    for index, line in enumerate(lines):
        if line.kind == "caption" or (candidates and line in candidates[-1].lines):
            continue
        before = lines[index - 1] if index else None
        stacked = bool(candidates and before in candidates[-1].lines and not candidates[-1].run_in)
        if candidate := _candidate(
            line, None if stacked else before, lines[index + 1 : index + 4], body
        ):
            candidates.append(candidate)
    return candidates


def _candidate(
    line: TextLine, before: TextLine | None, after: list[TextLine], body: Body
) -> Candidate | None:
    if line.size < 0.72 * body.size or not line.text:
        return None
    numbered = NUMBERED.match(line.text)
    if numbered and not _is_number(numbered, line):
        numbered = None
    start = _first_run_after(line, numbered.end() if numbered else 0)
    lettered = [r for r in line.runs[start:] if not r.font.math and re.search("[A-Za-z]", r.text)]
    words = line.text[numbered.end() if numbered else 0 :]
    if numbered and numbered["word"] and not words:
        lettered = line.runs[:1]
    if words and not re.search(r"[A-Za-z]{2}", words):
        return None
    if not lettered or not _aligned(line, body) or _CONTENTS_LINE.search(line.text):
        return None
    letters = re.sub("[^A-Za-z]", "", "".join(run.text for run in lettered))
    capitals = len(letters) > 3 and sum(map(str.isupper, letters)) > 0.75 * len(letters)
    first = lettered[0]
    size = max(run.size for run in lettered[:2]) if capitals else first.size
    if not (
        capitals or _stands_out(first, body) or _stands_out(lettered[-1], body, only_size=True)
    ):
        return None
    crowded = before and line.follows(before, body.slack - 0.1) and size < body.size + 0.5
    if crowded and not (
        numbered and before and before.kind == "prose" and before.text[-1:] in ".:"
    ):
        return None
    end = len(line.runs) if capitals else _end_of_style(line, line.runs.index(first), body)
    runs = line.runs[:end]
    if _has_cells(runs, start) or _THEOREM.match(words):
        return None
    style = Style(first.font.name, round(size * 2) / 2, capitals)
    candidate = Candidate(numbered["number"] if numbered else "", [line], runs, style)
    candidate.word = (numbered["word"] or "").lower() if numbered else ""
    candidate.run_in = end < len(line.runs)
    for other in after if not candidate.run_in else ():
        if not _continues(other, candidate, body, bare=not words):
            break
        candidate.lines.append(other)
    return candidate if len(candidate.text) < 220 else None


def _is_number(numbered: re.Match[str], line: TextLine) -> bool:
    """Tell appendix "A" from the article, by the wide space that follows a number."""
    if numbered["word"] or numbered["stop"] or not numbered["number"].isalpha():
        return True
    return line.runs[0].text.strip() == numbered["number"] and line.gap > 0.45


def _first_run_after(line: TextLine, length: int) -> int:
    """The index of the run that holds the first character after a prefix of the text."""
    left = len(line.text[:length].replace(" ", ""))
    for index, run in enumerate(line.runs):
        left -= len(run.text.replace(" ", ""))
        if left < 0:
            return index
    return len(line.runs)


def _aligned(line: TextLine, body: Body) -> bool:
    return line.centred_within(12) or -4 * body.size < line.x0 - line.left < 2.6 * body.size


def _stands_out(run: TextRun, body: Body, *, only_size: bool = False) -> bool:
    if run.size > body.size + 0.7:
        return True
    font = run.font
    if only_size or font == body.font:
        return False
    sans = re.search("Sans|SS|Helv|Arial|SanL|Biolinum|Heros", font.name)
    return bool(font.bold or font.italic or font.small_caps or font.anonymous or sans)


def _end_of_style(line: TextLine, first: int, body: Body) -> int:
    """Where a run-in heading gives way to its paragraph."""
    runs = line.runs
    for index in range(first + 1, len(runs)):
        run, before = runs[index], runs[index - 1]
        if run.font == runs[first].font and not (
            before.text.endswith(".") and run.x0 - before.x1 > 0.45 * run.size
        ):
            continue
        closed = before.text.endswith((".", ":")) and not before.font.math
        wide = run.x0 - before.x1 > 0.75 * run.size
        plain = run.font == body.font and re.search(r"[a-z]{2,} [a-z]{2,}", run.text)
        if (
            run.font != runs[first].font
            and (closed or wide or plain)
            and run.size < body.size + 0.5
        ):
            return index
    return len(runs)


def _has_cells(runs: list[TextRun], start: int) -> bool:
    """Whether this is a row of a table or of the table of contents."""
    steps = range(max(start, 0) + 1, len(runs))
    return any(runs[i].x0 - max(r.x1 for r in runs[:i]) > 1.5 * runs[i].size for i in steps)


def _continues(line: TextLine, candidate: Candidate, body: Body, *, bare: bool) -> bool:
    last = candidate.lines[-1]
    if line.kind == "caption" or line.gap > 1.5:
        return False
    if bare and len(candidate.lines) == 1:
        styled = _stands_out(line.runs[0], body) or line.text.isupper()
        return (
            line.follows(last, 3.2) and (styled or line.centred) and not NUMBERED.match(line.text)
        )
    numbered = NUMBERED.match(line.text)
    slack = max(1.42, body.slack - 0.15) + (0.5 if last.full or last.text.endswith("\x02") else 0)
    if not line.follows(last, slack) or (numbered and numbered["stop"]):
        return False
    if numbered and "." in numbered["number"]:
        return False
    if candidate.style.capitals:
        return line.text.upper() == line.text or line.font.small_caps
    alike = line.font.name == candidate.style.font or (line.font.math and len(line.text) < 25)
    had_no_room = (
        last.centred or last.x1 + 4 + line.size * len(line.text.split(" ")[0]) > last.right - 40
    )
    return bool(alike and abs(line.size - candidate.style.size) < 0.6 and had_no_room)
