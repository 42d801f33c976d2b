"""Finds the lines that look like headings, whatever their numbers say."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from paperread.extract.pdf.layout import Body
from paperread.extract.pdf.numbering import NUMBERED
from paperread.extract.pdf.page import Page, TextLine, TextRun
from paperread.extract.pdf.tolerances import (
    CELL_GAP_EM,
    INDENT_EM,
    NEXT_LINE_EM,
    OTHER_SIZE_PT,
    QUAD_EM,
    ROUGHLY_CENTRED_PT,
    SAME_SIZE_PT,
    WIDE_SPACE_EM,
)

_CONTENTS_LINE = re.compile(r"(\. ?){4,} ?\d+$")
_STATEMENT = re.compile(
    r"(Theorem|Lemma|Proposition|Corollary|Definition|Remark|Example|Proof|Step|Case|Algorithm)"
    r"( [A-Z]?[\d.]+| \(|\.|$)"
)
_SANS = re.compile("Sans|SS|Helv|Arial|SanL|Biolinum|Heros")
_SMALLEST_RATIO = 0.72  # of the body's size: small capitals in a smaller size
_HANGING_EM = 4.0  # that a number may hang into the margin
_CAPITALS_RATIO = 0.75  # of its letters
_ACRONYM_LETTERS = 3  # a line with no more is not set in capitals
_SPACE_ABOVE_EM = 0.1  # less than a paragraph's slack: the line above is that near
_LONGEST_CHARACTERS = 220
_MOST_LINES = 4
_BELOW_ITS_NUMBER_EM = 3.2  # from "Appendix A" down to its title
_AFTER_FULL_LINE_EM = 0.5  # more than the usual step
_RAGGED_PT = 44.0  # that a heading may leave free at the end of a line
_FORMULA_CHARACTERS = 25  # on a heading's last line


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

    def reject(self, reason: str) -> None:
        self.lines[0].reject("a heading", reason)


def find_candidates(page: Page, body: Body) -> list[Candidate]:
    lines = [line for line in page.lines if line.kind != "furniture"]
    found: list[Candidate] = []
    for index, line in enumerate(lines):
        if line.kind in ("caption", "float") or (found and line in found[-1].lines):
            continue
        before = lines[index - 1] if index else None
        stacked = bool(found and before in found[-1].lines and not found[-1].run_in)
        after = lines[index + 1 : index + _MOST_LINES]
        outcome = _candidate(line, None if stacked else before, after, body)
        if isinstance(outcome, str):
            line.reject("a heading", outcome)
        else:
            found.append(outcome)
    return found


def _candidate(
    line: TextLine, before: TextLine | None, after: list[TextLine], body: Body
) -> Candidate | str:
    """The heading that `line` may begin, or why it begins none."""
    if line.size < _SMALLEST_RATIO * body.size or not line.text:
        return "it is in small print"
    numbered = NUMBERED.match(line.text)
    if numbered and not _is_number(numbered, line):
        numbered = None
    start = _first_run_after(line, numbered.end()) if numbered else 0
    words = line.text[numbered.end() :] if numbered else line.text
    if len(line.runs) == 1 and line.font == body.font and body.sized(line) and words.islower():
        return "it is set like the text"
    lettered = [r for r in line.runs[start:] if not r.font.math and re.search("[A-Za-z]", r.text)]
    if numbered and numbered["word"] and not words:
        lettered = line.runs[:1]
    if not lettered or (words and not re.search(r"[A-Za-z]{2}", words)):
        return "it holds no word"
    first, capitals = lettered[0], _is_in_capitals(lettered)
    if not (capitals or _stands_out(first, body) or body.is_larger(lettered[-1].size)):
        return "it is set like the text"
    size = max(run.size for run in lettered[:2]) if capitals else first.size
    end = len(line.runs) if capitals else _end_of_style(line, line.runs.index(first), body)
    style = Style(first.font.name, round(size * 2) / 2, capitals)
    found = Candidate(numbered["number"] if numbered else "", [line], line.runs[:end], style)
    found.word = (numbered["word"] or "").lower() if numbered else ""
    found.run_in = end < len(line.runs)
    if objection := _objection(found, start, words, before, body):
        return objection
    for other in after if not found.run_in else ():
        if not _continues(other, found, body, bare=not words):
            break
        found.lines.append(other)
    return found if len(found.text) < _LONGEST_CHARACTERS else "it is too long"


def _objection(
    found: Candidate, start: int, words: str, before: TextLine | None, body: Body
) -> str | None:
    line = found.lines[0]
    at_margin = -_HANGING_EM < line.indent / body.size < INDENT_EM
    if not (at_margin or line.centred_within(ROUGHLY_CENTRED_PT)):
        return "it is neither at the margin nor centred"
    if _CONTENTS_LINE.search(line.text) or _has_cells(found.runs, start):
        return "it is a row of a table, or of the table of contents"
    if before and line.follows(before, body.slack - _SPACE_ABOVE_EM):
        after_sentence = found.number and before.kind == "prose" and before.text[-1:] in ".:"
        if not after_sentence and found.style.size < body.size + SAME_SIZE_PT:
            return "there is no space above it"
    if statement := _STATEMENT.match(words):
        # A section may be called "Algorithm" or "Example 2", but it has a line to itself.
        titled = (found.number or not statement[2]) and not words.endswith(".")
        if found.run_in or not titled:
            return "it opens a theorem, a proof or the like"
    return None


def _is_in_capitals(runs: list[TextRun]) -> bool:
    text = "".join([run.text for run in runs])
    capitals, small = len(re.findall("[A-Z]", text)), len(re.sub("[^a-z]+", "", text))
    letters = capitals + small
    return letters > _ACRONYM_LETTERS and capitals > _CAPITALS_RATIO * letters


def _is_number(numbered: re.Match[str], line: TextLine) -> bool:
    """Tell appendix "A" from the article, by the wide space that follows a number."""
    if numbered["word"] or numbered["stop"] or not numbered["number"].isalpha():
        return True
    return line.runs[0].text.strip() == numbered["number"] and line.gap > WIDE_SPACE_EM


def _first_run_after(line: TextLine, length: int) -> int:
    """The index of the run that holds the first character after a prefix of the text."""
    left = len(line.text[:length].replace(" ", ""))
    for index, run in enumerate(line.runs):
        left -= len(run.text.replace(" ", ""))
        if left < 0:
            return index
    return len(line.runs)


def _stands_out(run: TextRun, body: Body) -> bool:
    font = run.font
    if body.is_larger(run.size) or font == body.font:
        return body.is_larger(run.size)
    styled = font.bold or font.italic or font.small_caps or font.anonymous
    return styled or bool(_SANS.search(font.name))


def _end_of_style(line: TextLine, first: int, body: Body) -> int:
    """Where a run-in heading gives way to its paragraph."""
    runs = line.runs
    for index in range(first + 1, len(runs)):
        run, before = runs[index], runs[index - 1]
        if run.font == runs[first].font or run.size > body.size + SAME_SIZE_PT:
            continue
        closed = before.text.endswith((".", ":")) and not before.font.math
        wide = run.x0 - before.x1 > QUAD_EM * run.size
        plain = run.font == body.font and re.search(r"[a-z]{2,} [a-z]{2,}", run.text)
        if closed or wide or plain:
            return index
    return len(runs)


def _has_cells(runs: list[TextRun], start: int) -> bool:
    steps = range(start + 1, len(runs))
    return any(runs[i].x0 - max(r.x1 for r in runs[:i]) > CELL_GAP_EM * runs[i].size for i in steps)


def _continues(line: TextLine, found: Candidate, body: Body, *, bare: bool) -> bool:
    last, numbered = found.lines[-1], NUMBERED.match(line.text)
    if line.kind == "caption" or line.has_cells:
        return False
    if bare and len(found.lines) == 1:
        styled = _stands_out(line.runs[0], body) or line.text.isupper()
        return (
            line.follows(last, _BELOW_ITS_NUMBER_EM) and (styled or line.centred) and not numbered
        )
    slack = max(NEXT_LINE_EM, body.slack - _SPACE_ABOVE_EM)
    if last.full or last.text.endswith("\x02"):
        slack += _AFTER_FULL_LINE_EM
    if not line.follows(last, slack):
        return False
    if numbered and (numbered["stop"] or "." in numbered["number"]):
        return False
    if found.style.capitals:
        return line.text.upper() == line.text or line.font.small_caps
    formula = line.font.math and len(line.text) < _FORMULA_CHARACTERS
    alike = line.font.name == found.style.font or formula
    first_word = line.size * len(line.text.split(" ")[0])
    had_no_room = last.centred or last.x1 + first_word > last.right - _RAGGED_PT
    return bool(alike and abs(line.size - found.style.size) < OTHER_SIZE_PT and had_no_room)
