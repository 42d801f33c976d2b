"""Cuts a table into tabulars that each fit one column of a two-column page, and so any page.

Widths are counted in characters of the small type in which they are set.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from paperread.model.wide_tables import column_pieces

_LONG_WORD = 8  # characters
_BREAKS_AFTER = re.compile(r"(?<=[_/+,=±])(?=.)|(?<=[^\W\d]\.)(?=\w)|(?<=[^\W\d])(?=\()")
_LINE_CHARACTERS = 50
_PAGE_LINES = 40  # which leaves room for a title
_PADDING = 1.5  # beside each cell
_CAPITAL = 1.5  # is as wide as so many characters
_WIDER = dict.fromkeys("%±×+−@&#mw", 1.7) | dict.fromkeys("MW→", 2.1)
_LABEL_CHARACTERS = 12  # that a column of labels gets, if it can use them
_SENTENCE_CHARACTERS = 60
_FILLED_RATIO = 0.8  # of a wrapped line

Texts = Sequence[Sequence[Sequence[str]]]  # rows of cells of lines; the first row holds the heads


class FittedPiece(NamedTuple):
    rows: list[int]  # below the heads
    columns: list[int]
    shares: list[float]  # of a line's width, for each column; none if nothing need be wrapped
    has_sentences: bool


def fitted(
    texts: Texts, labels: Collection[int], across: Mapping[int, str]
) -> Iterator[FittedPiece]:
    """Each has the heads, and those of the columns `labels` that stand to its left.

    `across` has the title of each row's group, which takes the whole width.
    """
    lines = [[line for row in texts for line in row[n]] for n in range(len(texts[0]))]
    wanted = [min(max(map(_width, own), default=0), _SENTENCE_CHARACTERS) for own in lines]
    least = [max(map(_widest_word, own), default=0) for own in lines]
    least[0] = max(least[0], min(wanted[0], _LABEL_CHARACTERS)) if len(labels) == 1 else least[0]
    has_sentences = max(wanted) >= _SENTENCE_CHARACTERS and not across
    for columns in column_pieces([own + _PADDING for own in least], labels, _LINE_CHARACTERS):
        widths = _shared([least[n] for n in columns], [wanted[n] for n in columns])
        total = sum(widths) + _PADDING * len(widths)
        is_wrapped = across or total > _LINE_CHARACTERS - 1
        shares = [(width + _PADDING) / total for width in widths] if is_wrapped else []
        heights = [
            max(_height(row[n], width) for n, width in zip(columns, widths, strict=True))
            for row in texts
        ]
        for row in (row for row in across if across[row] != across.get(row - 1)):
            heights[row] += _height([across[row]], _LINE_CHARACTERS)
        for rows in _page_by_page(heights):
            yield FittedPiece(rows, columns, shares, has_sentences)


def unbreakable_parts(word: str) -> list[str]:
    """A long word that TeX cannot hyphenate, such as a link, may break after its signs."""
    return _BREAKS_AFTER.split(word) if len(word) > _LONG_WORD else [word]


def _width(text: str) -> float:
    return sum(_WIDER.get(sign, _CAPITAL if sign.isupper() else 1) for sign in text)


def _widest_word(line: str) -> float:
    """TeX breaks a line at a space or a hyphen, and hyphenates a word of small letters."""
    words = re.split(r" |(?<=\w-)", line)
    parts = (part for word in words for part in unbreakable_parts(word))
    return max(
        min(_width(p), _LONG_WORD) if p[1:].islower() and p.isalpha() else _width(p) for p in parts
    )


def _shared(least: list[float], wanted: list[float]) -> list[float]:
    """What is left of a line goes to the columns by how much more each could use."""
    spare = max(_LINE_CHARACTERS - sum(least) - _PADDING * len(least), 0)
    more = [max(wish - own, 0) for own, wish in zip(least, wanted, strict=True)]
    share = min(spare / sum(more), 1) if sum(more) else 0
    return [own + share * wish for own, wish in zip(least, more, strict=True)]


def _height(lines: Sequence[str], width: float) -> int:
    room = max(width, 1)
    return sum(1 if _width(a) <= room else ceil(_width(a) / room / _FILLED_RATIO) for a in lines)


def _page_by_page(heights: list[int]) -> Iterator[list[int]]:
    rows: list[int] = []
    for row in range(1, len(heights)):
        if rows and sum(heights[n] for n in (0, *rows, row)) > _PAGE_LINES:
            yield rows
            rows = []
        rows.append(row)
    yield rows
