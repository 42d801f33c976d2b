"""Joins runs into lines. TeX draws a page in reading order, so that order is kept."""

import math
import re
from collections import Counter, defaultdict
from itertools import pairwise
from typing import Any

from paperread.extract.pdf import fonts
from paperread.extract.pdf.page import Box, Page, TextLine, TextRun

_WORD = re.compile(r"[A-Za-zÀ-ɏ]{3,}")
_LETTER = re.compile(r"[^\W\d_]|[∇∂]")
_CAPTION = re.compile(r"(Figure|Fig\.|Table) \S+[:.]")


def build_pages(marks: dict[int, Any]) -> list[Page]:
    """Pages from what the worker read, by page number."""
    runs = {number: _runs(page[3]) for number, page in marks.items()}
    _size_anonymous_fonts([run for page in runs.values() for run in page])
    _drop_line_numbers(list(runs.values()))
    pages = []
    for number, (width, height, turn, _, boxes, sideways, links) in marks.items():
        lines = [make_line(group, number) for group in _group(_rehung(runs[number]))]
        graphics = [Box(*box) for box in boxes if math.isfinite(sum(box))]
        pages.append(Page(number, width, height, turn, lines, graphics, sideways, links))
    return pages


def _runs(found: list[tuple[Any, ...]]) -> list[TextRun]:
    runs: list[TextRun] = []
    for text, x0, x1, y, top, bottom, size, spaced, name, order in found:
        font = fonts.font_named(name)
        text = fonts.characters(text, font).strip()
        if not math.isfinite(x0 + x1 + y + top + bottom + size) or not (text or font.math):
            continue
        if font.math == "large" or text == "√":
            # These hang from their origin. A baseline is where it would be for a letter.
            y = (top + bottom) / 2 + 0.25 * size
        elif size > 2:
            top, bottom = y - 0.76 * size, y + 0.24 * size
        run = TextRun(text, x0, x1, y, top, bottom, size or 1.0, spaced, font, order)
        if not runs or not _join_accent(run, runs):
            runs.append(run)
    return runs


def _join_accent(run: TextRun, runs: list[TextRun]) -> bool:
    """Put an accent with the letter under it, whichever came first. True if `run` is used up."""
    accent = fonts.ACCENTS.get(run.text[:1])
    for other in runs[:-3:-1] if accent else ():
        x = run.x0 + 0.2 * run.size
        at = 1 if x < other.x0 + 0.6 * run.size else len(other.text)
        over = other.x0 - 1 < x < other.x1 and (at == 1 or x > other.x1 - run.size)
        letter = other.text[at - 1 : at].replace("ı", "i")
        if accent and over and abs(other.y - run.y) < run.size and _LETTER.match(letter):
            other.text = other.text[: at - 1] + letter + accent + other.text[at:]
            other.top, other.spaced = min(other.top, run.top), other.spaced and at > 1
            run.text, run.x0 = run.text[1:].lstrip(), min(other.x1, run.x1)
            return not run.text
    last = runs[-1]
    if last.text in fonts.ACCENTS and run.text[:1].isalpha() and abs(last.x0 - run.x0) < run.size:
        run.text = run.text[0].replace("ı", "i") + fonts.ACCENTS[last.text] + run.text[1:]
        run.spaced, run.top = False, min(last.top, run.top)
        runs.pop()
    return False


def _size_anonymous_fonts(runs: list[TextRun]) -> None:
    """Bitmap fonts from dvips claim a size of one point or less. Their glyphs tell the truth."""
    by_font = defaultdict(list)
    for run in runs:
        if run.size <= 2:
            by_font[run.font].append(run)
    for same in by_font.values():
        heights = sorted(run.y - run.top for run in same)
        # Capitals and ascenders reach 0.69 em.
        size = max(round(2 * heights[len(heights) * 9 // 10] / 0.69) / 2, 4.0)
        for run in same:
            run.size, run.top, run.bottom = size, run.y - 0.76 * size, run.y + 0.24 * size


def _drop_line_numbers(pages: list[list[TextRun]]) -> None:
    """A manuscript under review counts its lines in the margin."""
    outside = []
    for runs in pages:
        text = [run for run in runs if len(run.text) > 30]
        if text:
            left, right = min(run.x0 for run in text), max(run.x1 for run in text)
            numbers = (run for run in runs if run.text.isdecimal() and len(run.text) < 6)
            outside += [run for run in numbers if run.x1 < left - 6 or run.x0 > right + 6]
    counted = sum(int(b.text) == int(a.text) + 1 and b.y > a.y for a, b in pairwise(outside))
    if counted > 8 * len(pages):
        dropped = set(map(id, outside))
        for runs in pages:
            runs[:] = [run for run in runs if id(run) not in dropped]


def _rehung(runs: list[TextRun]) -> list[TextRun]:
    """A ∑ or √ hangs from a point so high that pdfium may sort it into the line above."""
    runs = list(runs)
    for index in range(len(runs) - 2, -1, -1):
        run, following = runs[index], runs[index + 1]
        hangs = run.font.math == "large" or run.text == "√"
        if hangs and following.y < run.y - 0.8 * run.size and following.size > 0.85 * run.size:
            for later in range(index + 2, min(index + 150, len(runs))):
                if abs(runs[later].y - run.y) < 0.6 * run.size and runs[later].x0 > run.x0:
                    runs.insert(later - 1, runs.pop(index))
                    break
    return runs


def _group(runs: list[TextRun]) -> list[list[TextRun]]:
    groups: list[list[TextRun]] = []
    anchor: TextRun | None = None  # the run that gives the line its baseline
    reach = 0.0
    for run in runs:
        if anchor and _continues(run, anchor, groups[-1][0].x0, reach):
            groups[-1].append(run)
            reach = max(reach, run.x1)
            if run.size > anchor.size + 0.5 or (len(run.text) > 3 and run.size >= anchor.size):
                anchor = run if run.size < 1.8 * anchor.size else anchor
        else:
            groups.append([run])
            anchor, reach = run, run.x1
            if start := _interrupted(groups):
                groups[-start - 1 :] = [[r for group in groups[-start - 1 :] for r in group]]
    return [_without_tombstone(group) for group in groups]


def _interrupted(groups: list[list[TextRun]]) -> int:
    """How many groups ago the line began that the last group resumes, after tall inline maths."""
    run = groups[-1][0]
    for back in range(2, min(len(groups), 8)):
        first, between = groups[-back - 1], [r for group in groups[-back:-1] for r in group]
        if any(abs(r.y - run.y) > 1.15 * run.size or len(r.text) > 20 for r in between):
            break
        level = any(abs(r.y - run.y) < 0.5 and r.size == run.size for r in first[-8:])
        reach = max(r.x1 for r in first[-8:] + between)
        after = min(r.x0 for r in between) > first[-1].x0 - 3 * run.size
        if level and after and -0.5 * run.size < run.x0 - reach < 0.8 * run.size:
            return back
    return 0


def _without_tombstone(runs: list[TextRun]) -> list[TextRun]:
    """The square that ends a proof would make its line look like a display."""
    last = runs[-1]
    square = last.text in ("□", "■", "∎", "◻") or (not last.text and last.font.math == "other")
    return runs[:-1] if square and len(runs) > 1 and last.x0 - runs[-2].x1 > last.size else runs


def _continues(run: TextRun, anchor: TextRun, start: float, reach: float) -> bool:
    em, rise = max(run.size, anchor.size), abs(run.y - anchor.y)
    if run.x0 < start - em or rise > 0.66 * em:
        return False
    if run.x0 - reach > em and _CAPTION.match(run.text):
        return False
    return run.x0 > reach - 2 * em or run.size < 0.9 * em or rise < 0.1 * em


def is_space(before: TextRun, run: TextRun, reach: float) -> bool:
    gap = (run.x0 - reach) / max(run.size, before.size)
    if run.spaced:
        return gap > 0.1 or not (before.font.math or run.font.math)
    return gap > 0.17


def make_line(runs: list[TextRun], page: int) -> TextLine:
    parts, reach, gap, before = [], runs[0].x0, 0.0, runs[0]
    shares: Counter[tuple[fonts.Font, float, float]] = Counter()
    for run in runs:
        if is_space(before, run, reach):
            parts.append(" ")
        parts.append(run.text)
        gap, reach, before = max(gap, run.x0 - reach), max(reach, run.x1), run
        shares[run.font, run.size, run.y] += len(run.text)
    largest = max((run.size for run in runs if run.text[:1].isalnum()), default=0.0)
    # Scripts may outnumber the letters that carry them.
    font, size, y = max(
        shares, key=lambda key: shares[key] * (1 if key[1] > 0.85 * largest else 0.1)
    )
    text = "".join(parts).strip()
    return TextLine(
        runs,
        page,
        text,
        x0=min(run.x0 for run in runs),
        x1=reach,
        y=y,
        top=min(run.top for run in runs),
        bottom=max(run.bottom for run in runs),
        size=size,
        font=font,
        gap=gap / size,
        words=len(_WORD.findall(text if len(runs) == 1 else _without_scripts(runs, size))),
    )


def _without_scripts(runs: list[TextRun], size: float) -> str:
    """Some programs draw a word letter by letter. Letters of maths make no word."""
    parts = []
    for before, run in pairwise([runs[0], *runs]):
        if run.size > 0.78 * size:
            alike = run.font == before.font and not run.font.math and not run.font.anonymous
            joined = alike and not is_space(before, run, before.x1)
            parts.append(run.text if joined else " " + run.text)
    return "".join(parts)


def has_text(pages: list[Page]) -> bool:
    """False for a scan, and for fonts whose characters mean nothing."""
    return sum(line.words for page in pages for line in page.lines) >= 2 * max(len(pages), 1)
