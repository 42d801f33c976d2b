"""Splits paragraphs into sentences."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from paperread.extract.plain_text import with_maths
from paperread.model.maths_text import part
from paperread.model.notation import END, SUP, VARIABLE, plain_unicode
from paperread.model.outline import Quote

if TYPE_CHECKING:  # It would load the reading of PDFs before the browser shows its first page.
    from paperread.extract.draft import Paragraph
    from paperread.extract.latex.inline import InlineFormulas

_MARK = f"{SUP}[\\d,–∗*†‡]{{1,20}}{END}"
_FOOTNOTE_MARK = re.compile(
    f"(?:(?<=[a-z]{{4}})|(?<=[a-z”)\\]\\d][.,;:])|(?<=[a-z]{{2}}[)”])) ?{_MARK}"
)
_STOP = re.compile(
    f'[.?!][”’")]?(?:{_MARK}|[⁰¹²³⁴-⁹]{{1,2}})?(?:— ?| )(?=[A-Z“"(\\[\\d•{VARIABLE}])'
)
_ABBREVIATION = re.compile(
    r"(?:\b(?:e\.g|i\.e|cf|vs|viz|resp|approx|w\.r\.t|i\.i\.d|s\.t|a\.k\.a|et al"
    r"|pp?|ch|[Nn]o|[Vv]ol"
    r"|(?i:figs?|tabs?|eqs?|eqns?|secs?|sect|refs?|apps?|appx|alg|thm|lem|prop|cor|def|chap|suppl?)"
    r"|Dr|Prof|Mr|Mrs|Ms|St|Inc|Phys|Rev|Lett)|(?:^|[ .(-])[A-Z])$"
)
_NAMES_LETTER = re.compile(
    r"(?i:appendix|section|sec\.|app\.|table|figure|model|option|case) [A-Z]$"
)
_BULLET = re.compile(r"^(?:[•◦▪∗·–—-] ?|\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)] )")
_LONGEST = 1200


@dataclass(frozen=True)
class Sentence:
    marked: str
    page: int
    section: int | None
    paragraph: int
    kind: str
    trusted: bool = True  # its letters are those that the page shows
    formulas: "InlineFormulas | None" = field(default=None, compare=False)

    @cached_property
    def text(self) -> str:
        return plain_unicode(self._quoted)

    @cached_property
    def quote(self) -> Quote:
        return Quote(with_maths(self._quoted, self.formulas), self.page, self.section)

    @property
    def _quoted(self) -> str:
        return _FOOTNOTE_MARK.sub("", self.marked).rstrip(" □■∎")

    @property
    def is_whole(self) -> bool:
        """Whether it can be quoted alone: not the half before or after a display."""
        text = self.text
        return text.count(" ") > 3 and not text[0].islower() and text.rstrip('”")')[-1:] in ".?!"


def split_sentences(
    paragraphs: list["Paragraph"], formulas: "InlineFormulas | None" = None
) -> list[Sentence]:
    sentences = []
    for index, paragraph in enumerate(paragraphs):
        for start, text in split_text(paragraph.text) if paragraph.kind != "code" else ():
            page = max(page for offset, page in paragraph.pages if offset <= start)
            trusted = not paragraph.garbled
            sentences.append(
                Sentence(text, page, paragraph.section, index, paragraph.kind, trusted, formulas)
            )
    return sentences


def split_text(text: str) -> list[tuple[int, str]]:
    """Each sentence with its offset. What is too long to be a sentence is left out."""
    bullet = _BULLET.match(text)
    starts = [bullet.end() if bullet else 0]
    for stop in _STOP.finditer(text, starts[0]):
        before = text[max(starts[-1], stop.start() - 300) : stop.start()]
        if (
            stop[0][0] == "."
            and _ABBREVIATION.search(before[-12:])
            and not _NAMES_LETTER.search(before[-12:])
        ):
            continue
        if before.count("(") > before.count(")") + stop[0].count(")") and "(" in before[-80:]:
            continue
        starts.append(stop.end())
    pieces = zip(starts, [*starts[1:], len(text)], strict=True)
    return [(a, text[a:b].strip()) for a, b in pieces if text[a:b].strip() and b - a < _LONGEST]


def first_sentence(text: str) -> str:
    """With its maths."""
    ends = (start for start, _ in split_text(text)[1:])
    return part(text, 0, len(text[: next(ends, len(text))].rstrip()))
