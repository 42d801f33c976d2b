"""Joins runs into lines. TeX draws a page in reading order, so that order is kept."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from paperread.extract.pdf.fonts import Font
from paperread.extract.pdf.holes import fill_holes
from paperread.extract.pdf.page import Box, Page, TextLine, TextRun
from paperread.extract.pdf.runs import read_pictured, read_runs
from paperread.extract.pdf.spaces import with_spaces
from paperread.extract.pdf.tall_lines import join_tall_lines
from paperread.extract.pdf.tolerances import (
    FLUSH_PT,
    KERN_EM,
    QUAD_EM,
    SAME_LINE_EM,
    SAME_SIZE_PT,
    SCRIPT_RATIO,
    SMALL_PRINT_RATIO,
    WIDE_SPACE_EM,
)

_WORD = re.compile(r"[A-Za-zÀ-ɏ]{3,}")
_CAPTION = re.compile(r"(Figure|Fig\.|Table) \S+[:.]")
_SPACE_EM = 0.17  # the narrowest
_BACKWARDS_EM = 2.0  # that a line may go back, as it does from one script to the other
_RETURN_EM = 8.0  # of its own size: smaller type that goes back so far begins a line
_INITIAL_RATIO = 1.8  # of its line's size: a dropped capital, which gives no baseline
_WORDS_OF_A_LETTER = ("A", "I")
_WORD_CHARACTERS = 3  # a longer run is no single sign
_SCRIPT_WEIGHT = 0.1  # of a script's characters, in the vote on a line's font
_PIECES_OF_MATHS = 8  # into which one tall formula may break a line
_PIECE_CHARACTERS = 20
_PIECE_RISE_EM = 1.15
_PIECE_BACKWARDS_EM = 3.0
_WORDS_A_PAGE = 2  # a scan has fewer


def build_pages(marks: dict[int, Any]) -> list[Page]:
    """Pages from what the worker read, by page number."""
    # The runs of all views are read together, so that a font is judged once.
    asides = {-number: aside for number, (*_, aside, _) in marks.items() if aside}
    runs = read_runs({key: view[3] for key, view in (marks | asides).items()})
    pages = []
    for number, (*view, aside, links) in marks.items():
        page = _page(number, view, runs[number])
        page.links = links
        if aside:
            page.aside = _page(number, aside, runs[-number])
            page.aside.aside, page.aside.is_aside = page, True
        pages.append(page)
    return pages


def _page(number: int, view: Sequence[Any], runs: list[TextRun]) -> Page:
    width, height, turn, _, boxes, turned, pictured = view
    graphics = [Box(*box) for box in boxes if math.isfinite(sum(box))]
    groups = join_tall_lines(_group(runs), graphics)
    lines = [make_line(with_spaces(group), number) for group in groups]
    if filled := fill_holes(lines):
        lines = [make_line(group, number) for group in filled]
    page = Page(number, width, height, turn, lines, graphics, " ".join(text for text, _ in turned))
    page.turned = [(text, Box(*box)) for text, box in turned]
    page.pictured = read_pictured(pictured)
    return page


def _group(runs: list[TextRun]) -> list[list[TextRun]]:
    groups: list[list[TextRun]] = []
    anchor: TextRun | None = None  # the run that gives the line its baseline
    reach = 0.0
    for run in runs:
        if anchor and len(groups[-1]) == 1 and _is_initial(anchor, run):
            groups[-1].append(replace(run, spaced=run.spaced and anchor.text in _WORDS_OF_A_LETTER))
            anchor, reach = run, run.x1
        elif anchor and _continues(run, anchor, groups[-1][0].x0, reach):
            groups[-1].append(run)
            reach = max(reach, run.x1)
            larger = run.size > anchor.size + SAME_SIZE_PT
            if larger or (len(run.text) > _WORD_CHARACTERS and run.size >= anchor.size):
                anchor = run if run.size < _INITIAL_RATIO * anchor.size else anchor
        else:
            groups.append([run])
            anchor, reach = run, run.x1
            if start := _interrupted(groups):
                groups[-start - 1 :] = [[r for group in groups[-start - 1 :] for r in group]]
    return [_without_tombstone(group) for group in groups]


def _is_initial(capital: TextRun, run: TextRun) -> bool:
    """Whether this is a dropped capital, and `run` the beginning of the first line beside it."""
    is_capital = len(capital.text) == 1 and capital.text.isupper() and not capital.font.math
    is_beside = abs(run.x0 - capital.x1) < run.size and capital.top < run.y < capital.y
    return is_capital and is_beside and capital.size > _INITIAL_RATIO * run.size


def _interrupted(groups: list[list[TextRun]]) -> int:
    """How many groups ago the line began that the last group resumes, after tall inline maths."""
    run = groups[-1][0]
    between: list[TextRun] = []
    for back in range(2, min(len(groups), _PIECES_OF_MATHS)):
        for piece in groups[-back]:
            far = abs(piece.y - run.y) > _PIECE_RISE_EM * run.size
            if far or len(piece.text) > _PIECE_CHARACTERS:
                return 0
        between += groups[-back]
        ending = groups[-back - 1][-_PIECES_OF_MATHS:]
        level = any(abs(r.y - run.y) < KERN_EM * run.size and r.size == run.size for r in ending)
        gap = (run.x0 - max(r.x1 for r in ending + between)) / run.size
        after = min(r.x0 for r in between) > ending[-1].x0 - _PIECE_BACKWARDS_EM * run.size
        if level and after and -WIDE_SPACE_EM < gap < QUAD_EM:
            return back
    return 0


def _without_tombstone(runs: list[TextRun]) -> list[TextRun]:
    """The square that ends a proof would make its line look like a display."""
    last = runs[-1]
    square = last.text in ("□", "■", "∎", "◻") or (not last.text and last.font.math == "other")
    return runs[:-1] if square and len(runs) > 1 and last.x0 - runs[-2].x1 > last.size else runs


def _continues(run: TextRun, anchor: TextRun, start: float, reach: float) -> bool:
    em, rise = max(run.size, anchor.size), abs(run.y - anchor.y)
    if run.x0 < start - em or rise > SAME_LINE_EM * em:
        return False
    if run.x0 - reach > em and _CAPTION.match(run.text):
        return False
    onwards = run.x0 > reach - _BACKWARDS_EM * em
    returns = reach - run.x0 > _RETURN_EM * run.size and run.y - anchor.y > SAME_LINE_EM * run.size
    is_script = run.size < SCRIPT_RATIO * em and not returns
    return onwards or is_script or rise < KERN_EM * em


def is_space(before: TextRun, run: TextRun, reach: float) -> bool:
    gap = (run.x0 - reach) / max(run.size, before.size)
    if run.spaced:
        return gap > KERN_EM or not (before.font.math or run.font.math)
    # In a tight line the space between a word and a variable is narrower still.
    is_variable = run.font.math and run.text[:1].isalpha() and run.size == before.size
    follows_word = not before.font.math and before.text[-2:].isalpha()
    return gap > (KERN_EM if is_variable and follows_word else _SPACE_EM)


def make_line(runs: list[TextRun], page: int) -> TextLine:
    parts, reach, gap, before = [], runs[0].x0, 0.0, runs[0]
    shares: dict[tuple[Font, float, float], float] = {}
    largest = max([run.size for run in runs if run.text[:1].isalnum()], default=0.0)
    for run in runs:
        if is_space(before, run, reach):
            parts.append(" ")
        parts.append(run.text)
        # A numerator stands in the middle of its bar.
        is_numerator = run.size < SCRIPT_RATIO * before.size and run.y < before.y - FLUSH_PT
        gap = gap if is_numerator else max(gap, run.x0 - reach)
        reach, before = max(reach, run.x1), run
        # Scripts may outnumber the letters that carry them.
        weight = 1 if run.size > SCRIPT_RATIO * largest else _SCRIPT_WEIGHT
        style = run.font, run.size, run.y
        shares[style] = shares.get(style, 0) + weight * len(run.text)
    font, size, y = max(shares, key=shares.__getitem__)
    text = "".join(parts).strip()
    return TextLine(
        runs,
        page,
        text,
        x0=min([run.x0 for run in runs]),
        x1=reach,
        y=y,
        top=min([run.top for run in runs]),
        bottom=max([run.bottom for run in runs]),
        size=size,
        font=font,
        gap=gap / size,
        words=len(_WORD.findall(text if len(runs) == 1 else _without_scripts(runs, size))),
    )


def _without_scripts(runs: list[TextRun], size: float) -> str:
    """Some programs draw a word letter by letter. Letters of maths make no word."""
    parts = []
    for before, run in pairwise([runs[0], *runs]):
        if run.size > SMALL_PRINT_RATIO * size:
            alike = run.font == before.font and not run.font.math and not run.font.anonymous
            joined = alike and not is_space(before, run, before.x1)
            parts.append(run.text if joined else " " + run.text)
    return "".join(parts)


def has_text(pages: list[Page]) -> bool:
    """False for a scan, and for fonts whose characters mean nothing."""
    words = sum(line.words for page in pages for line in page.lines)
    return words >= _WORDS_A_PAGE * max(len(pages), 1)
