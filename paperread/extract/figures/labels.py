"""Joins a figure's characters into labels, whichever way they run."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pypdfium2 import raw

from paperread.extract.figures.pieces import UPRIGHT, DrawnShape, FigureLabel, height, holds, width
from paperread.extract.pdf import fonts
from paperread.extract.pdf import pdfium_calls as pdfium
from paperread.extract.pdf.lettering import Lettering, TextObject
from paperread.extract.pdf.objects import moved_box
from paperread.extract.pdf.page import Box, union
from paperread.extract.pdf.pdfium_calls import Corners
from paperread.extract.pdf.tolerances import (
    ASCENT_EM,
    DESCENT_EM,
    KERN_EM,
    SCRIPT_RATIO,
    UNSIZED_PT,
)
from paperread.model.notation import END, SUB, SUP, UNKNOWN, plain_unicode

_SPACE_EM = 0.16
_WIDEST_SPACE_EM = 0.75
_OVERLAP_EM = 0.6  # by which a word may begin before the last one ends, as a second script does
_SAME_BASELINE_EM = 0.12
_SCRIPT_RISE_EM = 0.65
_OUTLINED_EM = 1.1  # the most that a character which is drawn as a shape measures
_THINNEST_PT = 0.05
_DARKEST = 64  # of each colour in its ink
_NUMBER = re.compile(r"[-−+]?[\d.,]+ ?[%kKMB]?|[\d.]+[eE][-−+]?\d+")


@dataclass(slots=True)
class _Word:
    """Measured along and across the way that it runs."""

    text: str
    start: float
    end: float
    baseline: float
    size: float
    angle: int
    box: Box
    spaced: bool  # the text layer has a space before it


class PageLabels:
    """Reads a page's text layer once, for all of its figures."""

    def __init__(self, page: Any, textpage: Any, place: Callable[..., Corners], turn: int) -> None:
        self._textpage, self._place, self._turn = textpage, place, turn
        self._lettering = Lettering(page, textpage)

    def labels(self, texts: dict[int, Box], shapes: Sequence[DrawnShape]) -> list[FigureLabel]:
        """`texts` has the part of each text object that is seen, by its handle."""
        objects = (own for own in self._lettering.objects if own.handle in texts)
        words = [word for own in objects for word in self._words(own, texts[own.handle])]
        outlined = [s.box for s in shapes if s.fill and not s.line and max(s.fill) < _DARKEST]
        lines = (part for line in _lines(words) for part in _numbers_apart(line))
        labels = (_label(line, outlined) for line in lines)
        return sorted((own for own in labels if own.text), key=lambda own: own.box[1::-1])

    def _words(self, drawn: TextObject, seen: Box) -> Iterator[_Word]:
        textpage, characters = self._textpage, self._lettering.characters
        inked = [at for at in range(drawn.start, drawn.end) if characters[at] not in " \n"]
        if not inked:
            return
        a, b, c, d = pdfium.slant_of(textpage, inked[0])
        size = pdfium.font_size(textpage, inked[0]) * math.hypot(c, d)
        mode = raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(textpage, inked[0]))
        if not UNSIZED_PT < size < math.inf or mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE:
            return
        radians = math.atan2(b, a)
        cos, sin = math.cos(radians), math.sin(radians)
        angle = (round(math.degrees(radians)) - 90 * self._turn) % 360
        font = fonts.font_named(self._lettering.fonts.name(drawn.handle))
        word: _Word | None = None
        for at in inked:
            left, bottom, right, top = pdfium.loose_box_of(textpage, at)
            x, y = pdfium.origin_of(textpage, at)
            start, baseline = x * cos + y * sin, y * cos - x * sin
            end = max(left * cos, right * cos) + max(bottom * sin, top * sin)
            # A font's own height is often far off.
            upright = start, baseline - DESCENT_EM * size, end, baseline + ASCENT_EM * size
            box = Box(*self._place(*moved_box(upright, (cos, sin, -sin, cos, 0, 0))), seen.order)
            if not holds(seen.padded(size / 2), box):
                continue
            text = fonts.characters(characters[at], font).replace("\x02", "-")
            if not font.math and self._lettering.is_unnamed(drawn, at):
                text = UNKNOWN
            is_repeated = word and font.math and start == word.start and text == word.text
            if is_repeated or not (text.isalnum() or _has_ink(textpage, at)):
                continue
            spaced = characters[at - 1] == " "
            if word and not spaced and word.start <= start < word.end + _SPACE_EM * size:
                word.text, word.end = word.text + text, max(word.end, end)
                word.box = union((word.box, box))._replace(order=seen.order)
                continue
            if word:
                yield word
            word = _Word(text, start, end, baseline, size, angle, box, spaced)
        if word:
            yield word


def _has_ink(textpage: Any, index: int) -> bool:
    """Some programs give a space the code of a sign."""
    left, bottom, right, top = pdfium.ink_of(textpage, index)
    return min(right - left, top - bottom) > _THINNEST_PT


def _lines(words: list[_Word]) -> list[list[_Word]]:
    lines: list[list[_Word]] = []
    unended: list[list[_Word]] = []
    for word in sorted(words, key=lambda word: (word.angle, word.start)):
        unended = [line for line in unended if _gap(line, word) < _WIDEST_SPACE_EM]
        fitting = (line for line in unended if _goes_on(line, word))
        if line := min(fitting, key=lambda line: abs(_rise(line, word)), default=None):
            line.append(word)
        else:
            lines.append([word])
            unended.append(lines[-1])
    return lines


def _gap(line: list[_Word], word: _Word) -> float:
    """In ems."""
    reach = max(own.end for own in line[-2:])
    return (word.start - reach) / line[0].size if word.angle == line[0].angle else math.inf


def _is_spaced(line: list[_Word], word: _Word) -> bool:
    """The boxes of slanted characters overlap, and a narrow font has narrow spaces."""
    gap = _gap(line, word)
    is_narrow = word.text[:1].isalpha() and gap > KERN_EM / 2
    return gap > _SPACE_EM or (word.spaced and (is_narrow or word.angle % 90 != 0))


def _rise(line: list[_Word], word: _Word) -> float:
    return (word.baseline - line[0].baseline) / line[0].size


def _is_script(line: list[_Word], word: _Word) -> bool:
    is_off = _SAME_BASELINE_EM <= abs(_rise(line, word)) < _SCRIPT_RISE_EM
    return is_off and word.size < SCRIPT_RATIO * line[0].size


def _goes_on(line: list[_Word], word: _Word) -> bool:
    if _is_script(line, word):
        return word.start > line[0].start
    return abs(_rise(line, word)) < _SAME_BASELINE_EM and _gap(line, word) > -_OVERLAP_EM


def _numbers_apart(line: list[_Word]) -> list[list[_Word]]:
    """The numbers along an axis may stand as close as words do."""
    parts = [[line[0]]]
    for word in line[1:]:
        if _is_script(line, word) or not _is_spaced(parts[-1], word):
            parts[-1].append(word)
        else:
            parts.append([word])
    plain = ("".join(word.text for word in part if not _is_script(line, word)) for part in parts)
    return parts if all(map(_NUMBER.fullmatch, plain)) else [line]


def _label(line: list[_Word], outlined: list[Box]) -> FigureLabel:
    first, marked = line[0], line[0].text
    for at, word in enumerate(line[1:], 1):
        if _is_script(line, word):
            opening = SUP if _rise(line, word) > 0 else SUB
            goes_on = marked.endswith(END) and marked.rfind(opening) == _last_opening(marked)
            marked = (marked.removesuffix(END) if goes_on else marked + opening) + word.text + END
        else:
            marked += f" {word.text}" if _is_spaced(line[:at], word) else word.text
    text, box = plain_unicode(fonts.compose(marked)), union(word.box for word in line)
    box = box._replace(order=first.box.order)
    is_whole = UNKNOWN not in text and not _has_outlined(box, first, outlined)
    return FigureLabel(text, box, first.size, first.angle, is_whole)


def _last_opening(marked: str) -> int:
    return max(marked.rfind(SUP), marked.rfind(SUB))


def _has_outlined(box: Box, word: _Word, outlined: list[Box]) -> bool:
    """Whether a character in it or next to it is a shape, as matplotlib's Greek letters are."""
    reach, most = _WIDEST_SPACE_EM * word.size, _OUTLINED_EM * word.size
    if word.angle == UPRIGHT:  # After a number stands only its mark on the axis.
        after = 0 if _NUMBER.fullmatch(word.text) else reach
        line = box._replace(x0=box.x0 - reach, x1=box.x1 + after)
    else:
        line = box._replace(top=box.top - reach, bottom=box.bottom + reach)
    return any(holds(line, own) and max(width(own), height(own)) < most for own in outlined)
