"""Keeps what the reader says of a symbol in the notes, as one line that they can edit or delete.

- Symbol `h`, kind: function, means: the hidden layer
"""

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from paperread.model.corrections import KINDS, Correction, kind_named
from paperread.model.markdown import escape, unescape
from paperread.notes.document import ANCHOR, Block, Document, line_content
from paperread.notes.editing import insert

_HEADING, _PREFIX = "symbols", "symbol."
_OPENING = r"\s*(?:[-*+]\s+)?Symbol\s+`(?P<latex>[^`]+)`"
_MEANT_AS_ONE = re.compile(rf"{_OPENING}[,;:]?\s*(?:kind|means)\s*:", re.IGNORECASE)
_LINE = re.compile(
    rf"{_OPENING}(?:[,;:]?\s*kind\s*:\s*(?P<kind>\w+)\.?)?"
    r"(?:[,;:]?\s*means\s*:\s*(?P<means>\S.*))?",
    re.IGNORECASE,
)
_KIND_LAST = re.compile(rf"(?<=`)(,? means:.*)(, kind: (?:{'|'.join(KINDS)}))$")
_ITEM = re.compile(r"\s*[-*+]\s")
_EXAMPLE = "- Symbol `h`, kind: function, means: the hidden layer"


class SymbolLine(NamedTuple):
    number: int  # from 0
    correction: Correction | None  # None if it cannot be read
    problem: str = ""  # why not, and what to do
    has_typed_name: bool = False  # a person wrote its name, so it may not be the paper's


def symbol_lines(document: Document) -> list[SymbolLine]:
    """Every line that corrects a symbol, or stands where only such lines do."""
    return [_read(number, line) for number, line in _candidates(document)]


def is_correction(block: Block) -> bool:
    return block.id.startswith(_PREFIX)


def heading_line() -> str:
    return f"## Your symbols <!-- part: {_HEADING} -->"


@dataclass(frozen=True)
class NewCorrection:
    """It takes the place of the symbol's earlier lines, and keeps what only they say."""

    correction: Correction

    def apply(self, document: Document) -> list[str]:
        earlier = _lines_about(document, self.correction.latex)
        whole = self.correction
        for correction in reversed(earlier.values()):
            whole = whole.over(correction)
        if [*earlier.values()] == [whole]:
            return document.lines
        if earlier:
            *stale, last = earlier
            lines = document.lines.copy()
            lines[last] = _written(whole) + document.newline
            return _without(lines, stale)
        if ends := [b.end for b in document.blocks if b.id == _HEADING or is_correction(b)]:
            return insert(document, ends[-1], [_written(whole)])
        return insert(document, len(document.lines), [heading_line(), "", _written(whole)])


@dataclass(frozen=True)
class RemovedCorrection:
    latex: str

    def apply(self, document: Document) -> list[str]:
        return _without(document.lines, [*_lines_about(document, self.latex)])


def _candidates(document: Document) -> Iterator[tuple[int, str]]:
    ours = [b for b in document.blocks if b.id == _HEADING or is_correction(b)]
    inside = {number for block in ours for number in range(block.start, block.end)}
    for number, raw in enumerate(document.lines):
        if number in inside or "`" in raw:
            line = line_content(raw)
            is_meant = _MEANT_AS_ONE.match(line) or (number in inside and _ITEM.match(line))
            if is_meant and number not in document.literal_lines:
                yield number, line


def _read(number: int, line: str) -> SymbolLine:
    text = ANCHOR.sub("", line).rstrip()
    found = _LINE.fullmatch(text if ANCHOR.search(line) else _KIND_LAST.sub(r"\2\1", text))
    if not found or not (found["kind"] or found["means"]):
        return SymbolLine(number, None, f"It cannot be read. Write it like this: {_EXAMPLE}")
    kind = found["kind"] and kind_named(found["kind"])
    if found["kind"] and not kind:
        problem = f"“{found['kind']}” is no kind. Choose from {', '.join(KINDS)}."
        return SymbolLine(number, None, problem)
    latex, means = found["latex"].strip(), found["means"] and unescape(found["means"])
    correction = Correction(latex, kind or None, means)
    return SymbolLine(number, correction, has_typed_name=_anchor(latex) not in line)


def _lines_about(document: Document, latex: str) -> dict[int, Correction]:
    lines = symbol_lines(document)
    return {n: said for n, said, *_ in lines if said and said.latex == latex}


def _written(correction: Correction) -> str:
    kind = f", kind: {correction.kind}" if correction.kind else ""
    means = f", means: {escape(correction.means)}" if correction.means else ""
    return f"- Symbol `{correction.latex}`{kind}{means} {_anchor(correction.latex)}"


def _anchor(latex: str) -> str:
    return f"<!-- part: {_PREFIX}{zlib.crc32(latex.encode('utf-8', 'replace')):08x} -->"


def _without(lines: list[str], numbers: list[int]) -> list[str]:
    """Each line goes with the gap above it."""
    gaps = [number - 1 for number in numbers if number and not lines[number - 1].strip()]
    return [line for number, line in enumerate(lines) if number not in (*numbers, *gaps)]
