"""Cuts the text of a printed table into phrases: words that stand together on one line."""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise, takewhile
from typing import NamedTuple

from paperread.extract.pdf import fonts
from paperread.extract.pdf.page import (
    Box,
    Page,
    TextLine,
    TextRun,
    centre,
    middle,
    overlap,
    rules_among,
    union,
)
from paperread.extract.pdf.tolerances import AXIS_EM, FLUSH_PT, SAME_LINE_EM, SCRIPT_RATIO

_WORD_SPACE_EM = 0.4  # the widest, unless a line is stretched
_TYPEWRITER_SPACE_EM = 0.7
_BETWEEN_NUMBERS_EM = 0.1  # two numbers so far apart are in different cells
_OFF_BASELINE_EM = 0.3
_FROM_BAR_EM = 1.3  # to the baseline of a numerator or a denominator
_BACKWARDS_EM = 2.0
_PLUS_MINUS_EM = 1.5  # the widest gap beside it, where a column is aligned on it
_WORD = re.compile(r"\S+")
_ENDS_IN_DECIMAL = re.compile(r"\d\.\d+%?$")
_STARTS_WITH_DECIMAL = re.compile(r"[−-]?\d+\.\d")


@dataclass(slots=True, eq=False)
class Phrase:
    runs: list[TextRun]
    x0: float
    x1: float
    y: float
    top: float
    bottom: float
    size: float
    stack: list["Phrase"] = field(default_factory=list)  # all the lines of a cell that has several
    is_turned: bool = False

    @classmethod
    def of(cls, runs: list[TextRun]) -> "Phrase":
        if len(runs) == 1:
            run = runs[0]
            return cls(runs, run.x0, run.x1, run.y, run.top, run.bottom, run.size)
        main = max(runs, key=lambda run: (round(run.size), len(run.text)))
        x0, top, x1, bottom, _ = union(runs)
        return cls(runs, x0, x1, main.y, top, bottom, main.size)

    @property
    def text(self) -> str:
        """Roughly, for patterns."""
        return "".join([" " + run.text if run.spaced else run.text for run in self.runs]).strip()


class _CellPiece(NamedTuple):
    """A run, or all of a fraction with one run that stands in its place."""

    place: TextRun
    runs: list[TextRun]


def find_phrases(lines: list[TextLine], page: Page, region: Box) -> list[Phrase]:
    """In the order of drawing, which for TeX is that of the source."""
    inside = [box for box in page.graphics if region.top < middle(box) < region.bottom]
    bars = [box for box in inside if box.is_upright_rule]
    runs = sorted((run for line in lines for run in line.runs if run.text), key=lambda r: r.order)
    size = max((run.size for run in runs), default=1.0)
    pieces = [part for whole in runs for part in _parts(whole)]
    phrases = _grouped(_with_fractions(pieces, rules_among(inside), size), bars)
    turned = (replace(Phrase.of(group), is_turned=True) for group in _turned(page, region, size))
    return sorted([*phrases, *turned], key=lambda phrase: phrase.runs[0].order)


def _grouped(pieces: list[_CellPiece], bars: list[Box]) -> Iterator[Phrase]:
    groups: list[list[_CellPiece]] = []
    main, reach = pieces[0].place if pieces else None, 0.0
    for piece in pieces:
        run = piece.place
        if main and groups and _continues(run, groups[-1][-1].place, main, reach, bars):
            groups[-1].append(piece)
            main, reach = run if run.size > main.size else main, max(reach, run.x1)
        else:
            groups.append([piece])
            main, reach = run, run.x1
    for group in groups:
        runs = [run for piece in group for run in piece.runs]
        yield replace(Phrase.of([piece.place for piece in group]), runs=runs)


def _with_fractions(runs: list[TextRun], rules: list[Box], size: float) -> list[_CellPiece]:
    """A fraction is one piece, on the baseline that its bar tells."""
    pieces = [_CellPiece(run, [run]) for run in runs]
    for rule in sorted(rules, key=lambda rule: rule.x1 - rule.x0):
        at = bisect(pieces, rule.order, key=lambda piece: piece.place.order)
        is_within = partial(_is_within, rule, size)
        over = list(takewhile(is_within, reversed(pieces[:at])))[::-1]
        over = [piece for piece in over if piece.place.y < rule.bottom]
        under = [piece for piece in takewhile(is_within, pieces[at:]) if piece.place.y > rule.top]
        if over and under and _is_fraction(rule, over, under, size):
            own = [run for piece in (*over, *under) for run in piece.runs]
            x0, top, x1, bottom, _ = union([rule, *own])
            place = replace(own[0], x0=x0, x1=x1, top=top, bottom=bottom, size=size)
            place.y = middle(rule) + AXIS_EM * size
            pieces[at - len(over) : at + len(under)] = [_CellPiece(place, own)]
    return pieces


def _is_within(rule: Box, size: float, piece: _CellPiece) -> bool:
    run = piece.place
    is_near = abs(run.y - rule.bottom) < _FROM_BAR_EM * size
    return is_near and rule.x0 - FLUSH_PT < run.x0 and run.x1 < rule.x1 + FLUSH_PT


def _is_fraction(rule: Box, over: list[_CellPiece], under: list[_CellPiece], size: float) -> bool:
    """A table's rule may fit its rows as closely as a bar does, but those have several cells."""
    runs = (run for piece in (*over, *under) for run in piece.runs)
    if not any(run.font.math or run.size < SCRIPT_RATIO * size for run in runs):
        return False
    if any(len(list(_grouped(side, []))) > 1 for side in (over, under)):
        return False
    sides = [union(piece.place for piece in side) for side in (over, under)]
    spare = rule.x1 - rule.x0 - max(side.x1 - side.x0 for side in sides)
    is_centred = all(abs(centre(side) - centre(rule)) < FLUSH_PT for side in sides)
    return is_centred and spare < 2 * FLUSH_PT


def _parts(run: TextRun) -> list[TextRun]:
    """One run may hold several cells of a crowded table, even with no space between them."""
    jumps = run.jumps(_WORD_SPACE_EM * run.size)
    if not run.is_measured or (" " not in run.text and not jumps):
        return [run]
    pieces = pairwise([0, *jumps, len(run.text)])
    words = [word.span() for piece in pieces for word in _WORD.finditer(run.text, *piece)]
    parts, begin = [], 0
    for (start, end), (following, last) in pairwise(words):
        gap = (run.reach(following, last)[0] - run.reach(start, end)[1]) / run.size
        if _is_apart(gap, run.text[:end], run.text[following:], run.font):
            parts.append((begin, end))
            begin = following
    if not parts:
        return [run]
    return [_cut(run, start, end) for start, end in [*parts, (begin, len(run.text))]]


def _cut(run: TextRun, start: int, end: int) -> TextRun:
    return replace(run.cut(start, end)[0], spaced=run.spaced or start > 0)


def words_of(phrase: Phrase) -> list[Phrase]:
    """Each with its scripts."""
    words: list[list[TextRun]] = []
    for run in phrase.runs:
        for word in _WORD.finditer(run.text):
            piece = _cut(run, *word.span())
            if not words or (piece.spaced and piece.size >= SCRIPT_RATIO * phrase.size):
                words.append([])
            words[-1].append(piece)
    return [Phrase.of(runs) for runs in words]


def levels_of(phrases: list[Phrase]) -> list[list[Phrase]]:
    """Those that share a baseline, from the top and from the left."""
    levels: list[list[Phrase]] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.y):
        if not levels or phrase.y - levels[-1][0].y > _OFF_BASELINE_EM * phrase.size:
            levels.append([])
        levels[-1].append(phrase)
    return [sorted(level, key=lambda phrase: phrase.x0) for level in levels]


def _is_apart(gap: float, before: str, after: str, font: fonts.Font) -> bool:
    if gap < _BETWEEN_NUMBERS_EM:
        return False
    if before.endswith("±") or (after.startswith("±") and before[-1:].isdecimal()):
        return gap > _PLUS_MINUS_EM
    if _ENDS_IN_DECIMAL.search(before) and _STARTS_WITH_DECIMAL.match(after):
        return True
    return gap > (_TYPEWRITER_SPACE_EM if font.mono else _WORD_SPACE_EM)


def _continues(run: TextRun, last: TextRun, main: TextRun, reach: float, bars: list[Box]) -> bool:
    em = max(run.size, main.size)
    script = min(run.size, main.size) < SCRIPT_RATIO * em
    if abs(run.y - main.y) > (em if script else _OFF_BASELINE_EM * em):
        return False
    if _is_line_below(run, main):
        return False
    gap = (run.x0 - reach) / em
    if gap < -_BACKWARDS_EM and not (script and run.x0 >= main.x0):
        return False
    same_size = last.size == run.size
    if _is_apart(gap, last.text if same_size else last.text + " ", run.text, run.font):
        return False
    return gap < _BETWEEN_NUMBERS_EM or not is_barred(reach, run.x0, run.y, bars)


def _is_line_below(run: TextRun, main: TextRun) -> bool:
    """A script stands beside its letter. Smaller type under the text is the cell's next line."""
    is_lower = run.y - main.y > SAME_LINE_EM * min(run.size, main.size)
    return is_lower and not main.font.math and run.x0 < main.x1 - FLUSH_PT


def is_barred(x0: float, x1: float, y: float, bars: list[Box]) -> bool:
    """Whether a bar stands in a gap. The highlight of a space would fill it."""
    thin = (bar for bar in bars if x0 - 1 < bar.x0 < x1 and 2 * (bar.x1 - bar.x0) < x1 - x0)
    return any(bar.top < y < bar.bottom for bar in thin)


def _turned(page: Page, region: Box, size: float) -> list[list[TextRun]]:
    """Text that runs upwards, as runs that stand at the middle of it."""
    font, groups = fonts.font_named(""), list[list[TextRun]]()
    for text, box in page.turned:
        if overlap(box, region) <= 0 or not region.top < middle(box) < region.bottom:
            continue
        text, spaced = fonts.characters(text, font), False
        if groups and groups[-1][0].order + 1 == box.order and overlap(groups[-1][0], box) > 0:
            before = groups.pop()[0]
            spaced = (
                max(before.top - box.bottom, box.top - before.bottom) > _WORD_SPACE_EM / 2 * size
            )
            text = f"{before.text} {text}" if spaced else before.text + text
            box = union([before, box])._replace(order=box.order)
        run = TextRun(text, box.x0, box.x1, 0, box.top, box.bottom, size, True, font, box.order)
        groups.append([run])
    runs = [group[0] for group in groups]
    for run in runs:  # heads of different lengths are one row
        beside = [other for other in runs if other.top < run.bottom and run.top < other.bottom]
        run.y = (
            middle(min(beside, key=lambda other: other.bottom - other.top, default=run))
            + _OFF_BASELINE_EM * size
        )
    return groups
