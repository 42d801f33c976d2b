"""Joins lines into marked text."""

import re
from collections.abc import Iterable

from paperread.extract.formulas.reading import drawn_within
from paperread.extract.hyphens import BREAK, Speller
from paperread.extract.pdf import fonts
from paperread.extract.pdf.ink import Ink
from paperread.extract.pdf.linear import LineWriter
from paperread.extract.pdf.page import Page, TextLine, TextRun, rules_among

_OPEN_ADDRESS = re.compile(r"(https?:|www\.|doi\.org|\b10\.\d{4,}/)\S*$")
_BROKEN_WORD = re.compile(rf"\w[-{BREAK}]$")
_ADDRESS_LINES = 3  # over which one may be broken


class Joiner:
    def __init__(self, pages: list[Page]) -> None:
        self._rules = {page.number: rules_among(page.graphics) for page in pages}
        self.writer = LineWriter()
        self._speller = Speller("\n".join(line.text for page in pages for line in page.lines))

    def line(self, line: TextLine, runs: list[TextRun] | None = None) -> str:
        """The text of a line, or of some of its runs."""
        runs = line.runs if runs is None else runs
        return self.runs(runs, line.page, line.y, line.size) if runs else ""

    def runs(self, runs: list[TextRun], page: int, baseline: float, size: float) -> str:
        """The text of runs that stand together, whatever lines they were put in."""
        if len(runs) == 1 and not runs[0].font.math:
            return fonts.compose(runs[0].text)
        return self.writer.write(runs, drawn_within(runs, self._rules[page]), baseline, size)

    def lines(self, lines: Iterable[TextLine]) -> str:
        return self.join(map(self.line, lines))

    def ink(self, lines: list[TextLine]) -> Ink:
        return Ink(self.lines(lines), [(line, line.runs) for line in lines])

    def inks(self, lines: Iterable[TextLine]) -> list[Ink]:
        """Of lines that make no paragraph, as cells do. Only a broken word joins two of them."""
        groups: list[list[TextLine]] = []
        for line in lines:
            before = groups[-1][-1] if groups else None
            if before and _BROKEN_WORD.search(before.text) and line.follows(before):
                groups[-1].append(line)
            else:
                groups.append([line])
        return list(map(self.ink, groups))

    def join(self, texts: Iterable[str]) -> str:
        parts: list[str] = []
        for text in filter(None, texts):
            if parts:
                parts[-1] = _ending(
                    parts[-1], "".join(parts[-_ADDRESS_LINES:]).rpartition(" ")[2], text
                )
            parts.append(text)
        return self._speller.mend("".join(parts))


def _ending(text: str, last_word: str, following: str) -> str:
    """`text` with whatever separates it from the next line."""
    if _OPEN_ADDRESS.search(last_word):
        if text.endswith((BREAK, "-")):
            return text[:-1] + "-"
        goes_on = text.endswith(("/", ":", "_", "=")) or (
            text[-1] == "." and following[0].islower()
        )
        goes_on = goes_on or (
            text[-1] == "." and re.match(r"\d{5}\b|\d+\.\S|\d{1,3}\.", following) is not None
        )
        if goes_on and not re.match(r"(and|for|the|is|in|to|with|which|https?:\S*) ", following):
            return text
    if text.endswith((BREAK, "-")) and text[-2:-1].isalnum():
        return text[:-1] + ("- " if re.match(r"(and|or) ", following) else BREAK)
    if text.endswith(BREAK):
        return text[:-1] + "-"
    joined = text.endswith(("—", "–", "-")) and text[-2:-1] != " "
    return text if joined or following[0] in ".,)" else text + " "
