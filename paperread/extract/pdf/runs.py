"""Turns what the worker read into runs of real characters, in the order of reading."""

import math
import re
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise
from typing import Any

from paperread.extract import limits
from paperread.extract.pdf import fonts
from paperread.extract.pdf.font_use import judge_fonts
from paperread.extract.pdf.glyphs import Mender
from paperread.extract.pdf.page import TextRun
from paperread.extract.pdf.tolerances import (
    ASCENT_EM,
    AXIS_EM,
    DESCENT_EM,
    SAME_LINE_EM,
    SCRIPT_RATIO,
    UNSIZED_PT,
)

_LETTER = re.compile(r"[^\W\d_]|[∇∂]")
_SMALLEST_TYPE_PT = 4.0
_CAPITAL_EM = 0.69  # the height of capitals and ascenders
_TALL_RUNS_RATIO = 0.1  # at least so many of a font's runs hold one
_ACCENT_EM = 0.2  # from the left edge of an accent to its ink
_LETTER_EM = 0.6  # the width of one
_COPIES = 4  # of the last runs, one of which a run may repeat
_COPY_EM = 0.08
_TOUCHING_PT = 1.0
_LINE_CHARACTERS = 30  # a longer run is running text, and marks the margins
_LINE_NUMBER = re.compile(r"\d{1,5}")
_OUTSIDE_PT = 6.0  # from the text to a number in the margin
_NUMBERED_LINES = 8  # on the average page of a manuscript


def read_runs(found: dict[int, list[tuple[Any, ...]]]) -> dict[int, list[TextRun]]:
    """The runs of each page, by its number."""
    texts: dict[str, list[str]] = defaultdict(list)
    for page in found.values():
        for text, *_, name, _, _, _ in page:
            texts[name].append(text)
    named, mender = judge_fonts({name: " ".join(own) for name, own in texts.items()})
    runs = {number: _runs(page, named, mender) for number, page in found.items()}
    _size_anonymous_fonts([run for page in runs.values() for run in page])
    _drop_line_numbers(list(runs.values()))
    return {number: _rehung(page) for number, page in runs.items()}


def read_pictured(found: list[tuple[Any, ...]]) -> list[TextRun]:
    """The words that stand in no line, each as a run."""
    mender, runs = Mender(" ".join(drawn for drawn, *_ in found)), []
    for drawn, name, x0, top, x1, bottom in found:
        font = fonts.font_named(name)
        text = fonts.characters(drawn if font.math else mender.mend(drawn), font).strip()
        if text and math.isfinite(x0 + top + x1 + bottom):
            size = max(bottom - top, 1.0)
            runs.append(TextRun(text, x0, x1, bottom, top, bottom, size, True, font, order=0))
    return runs


def _runs(
    found: list[tuple[Any, ...]], named: dict[str, fonts.Font], mender: Mender
) -> list[TextRun]:
    runs: list[TextRun] = []
    for index, marks in enumerate(found):
        drawn, x0, x1, pen_y, top, bottom, size, spaced, name, order, edges, inks = marks
        y = pen_y
        font = named[name]
        text = drawn if font.math else mender.mend(drawn, *_adjoining(found, index))
        text = fonts.characters(text, font).strip()
        if not math.isfinite(x0 + x1 + y + top + bottom + size) or not (text or font.math):
            continue
        if font.math == "large" or text == "√":
            # These hang from their origin. A baseline is where it would be for a letter.
            y = (top + bottom) / 2 + AXIS_EM * size
        elif size > UNSIZED_PT:
            top, bottom = y - ASCENT_EM * size, y + DESCENT_EM * size
        run = TextRun(text, x0, x1, y, top, bottom, size or 1.0, spaced, font, order, edges, drawn)
        run.inks, run.pen_y = inks, pen_y
        if twin := font.math and next((o for o in runs[-_COPIES:] if _is_copy(run, o)), None):
            twin.overlaid += (run,)
        elif not runs or not _join_accent(run, runs):
            runs.append(run)
    return runs


def _is_copy(run: TextRun, other: TextRun) -> bool:
    """Whether it is drawn over the other a little aside, which looks bold."""
    if run.drawn != other.drawn or run.font != other.font:
        return False
    return max(abs(run.x1 - other.x1), abs(run.pen_y - other.pen_y)) < _COPY_EM * run.size


def _adjoining(found: list[tuple[Any, ...]], index: int) -> tuple[str, str]:
    """The texts before and after a run, as far as they touch it."""

    def touch(first: int) -> bool:
        if not 0 <= first < len(found) - 1:
            return False
        (_, _, x1, y, *_), (_, x0, _, other_y, *_) = found[first : first + 2]
        return bool(abs(x0 - x1) < _TOUCHING_PT and abs(y - other_y) < _TOUCHING_PT)

    before = found[index - 1][0] if touch(index - 1) else ""
    return before, found[index + 1][0] if touch(index) else ""


def _join_accent(run: TextRun, runs: list[TextRun]) -> bool:
    """Put an accent with the letter under it, whichever came first. True if `run` is used up."""
    accent = fonts.ACCENTS.get(run.text[:1])
    for other in reversed(runs[-2:]) if accent else ():
        x = run.x0 + _ACCENT_EM * run.size
        at = 1 if x < other.x0 + _LETTER_EM * run.size else len(other.text)
        over = other.x0 - 1 < x < other.x1 and (at == 1 or x > other.x1 - run.size)
        letter = other.text[at - 1 : at].replace("ı", "i")
        if accent and over and abs(other.y - run.y) < run.size and _LETTER.match(letter):
            other.text = other.text[: at - 1] + letter + accent + other.text[at:]
            other.top, other.spaced = min(other.top, run.top), other.spaced and at > 1
            other.overlaid += (replace(run, drawn=run.drawn[0].ljust(len(run.drawn))),)
            run.text, run.x0 = run.text[1:].lstrip(), min(other.x1, run.x1)
            run.drawn = " " + run.drawn[1:]
            return not run.text
    last = runs[-1]
    if last.text in fonts.ACCENTS and run.text[:1].isalpha() and abs(last.x0 - run.x0) < run.size:
        run.text = run.text[0].replace("ı", "i") + fonts.ACCENTS[last.text] + run.text[1:]
        run.spaced, run.top = False, min(last.top, run.top)
        run.overlaid += (runs.pop(), *last.overlaid)
    return False


def _size_anonymous_fonts(runs: list[TextRun]) -> None:
    """Bitmap fonts from dvips claim a size of one point or less. Their glyphs tell the truth."""
    by_font = defaultdict(list)
    for run in runs:
        if run.size <= UNSIZED_PT:
            by_font[run.font].append(run)
    for same in by_font.values():
        heights = sorted(run.y - run.top for run in same)
        tall = heights[int(len(heights) * (1 - _TALL_RUNS_RATIO))]
        size = max(round(2 * tall / _CAPITAL_EM) / 2, _SMALLEST_TYPE_PT)
        for run in same:
            run.size, run.top, run.bottom = (
                size,
                run.y - ASCENT_EM * size,
                run.y + DESCENT_EM * size,
            )


def _drop_line_numbers(pages: list[list[TextRun]]) -> None:
    """A manuscript under review counts its lines in the margin."""
    outside = []
    for runs in pages:
        if text := [run for run in runs if len(run.text) > _LINE_CHARACTERS]:
            left = min(run.x0 for run in text) - _OUTSIDE_PT
            right = max(run.x1 for run in text) + _OUTSIDE_PT
            beside = (run for run in runs if run.x1 < left or run.x0 > right)
            outside += [run for run in beside if _LINE_NUMBER.fullmatch(run.text)]
    counted = sum(int(b.text) == int(a.text) + 1 and b.y > a.y for a, b in pairwise(outside))
    if counted > _NUMBERED_LINES * len(pages):
        dropped = set(map(id, outside))
        for runs in pages:
            runs[:] = [run for run in runs if id(run) not in dropped]


def _rehung(runs: list[TextRun]) -> list[TextRun]:
    """A ∑ or √ hangs from a point so high that pdfium may sort it into the line above."""
    for index in range(len(runs) - 2, -1, -1):
        run, following = runs[index], runs[index + 1]
        if run.font.math != "large" and run.text != "√":
            continue
        above = following.y < run.y - ASCENT_EM * run.size
        if above and following.size > SCRIPT_RATIO * run.size:
            for later in range(index + 2, min(index + limits.RUNS_AHEAD, len(runs))):
                if abs(runs[later].y - run.y) < SAME_LINE_EM * run.size and runs[later].x0 > run.x0:
                    runs.insert(later - 1, runs.pop(index))
                    break
    return runs
