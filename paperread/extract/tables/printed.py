"""Reads a table from the page alone. Where it is unsure it gives nothing, and says why."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from itertools import pairwise

from paperread.extract import limits
from paperread.extract.pdf.captions import SUBCAPTION, PrintedCaption
from paperread.extract.pdf.ink import Ink, area_of
from paperread.extract.pdf.joining import Joiner
from paperread.extract.pdf.lines import make_line
from paperread.extract.pdf.page import centre, middle, overlap, union
from paperread.extract.pdf.table_pages import TablePage
from paperread.extract.pdf.tolerances import FLUSH_PT
from paperread.extract.tables.columns import find_borders, join_false_gaps
from paperread.extract.tables.grid import Grid, count_header_rows, is_number, make_grid
from paperread.extract.tables.parts import cut_into_parts
from paperread.extract.tables.phrases import Phrase, find_phrases, levels_of
from paperread.extract.tables.rulings import Rulings
from paperread.extract.tables.spanning import Slot, part_crowded_cells, span_columns, span_rows
from paperread.extract.tables.stacks import stacked
from paperread.model.content import Cell
from paperread.model.notation import plain_unicode

_ROWS_APART_EM = 0.85  # the least
_MIDWAY_RATIO = 0.3  # of the step between two rows, at least, from each
_WRAPPED_WORDS = 3  # in a line of a cell that goes on below
_WRAPPED_RATIO = 0.75  # of its column's width
_STRADDLING_RATIO = 0.1  # of the numbers may lie across a border
_TWO_NUMBERS = re.compile(r"[\d)\]%] \d")
_UNFINISHED = re.compile(r".[,\x02-]$| (?:[+&]|and|with|of|for|using)$")
_CITATION = re.compile(r"\([^()]*[^\W\d][^()]* \d{4}[a-z]?\)")
_DECIMAL = re.compile(r"[−-]?\d+\.\d+%?")


class _UnsureError(Exception):
    pass


class PrintedTable:
    """The phrases of a table on one page, which the page or the source can arrange."""

    def __init__(self, caption: PrintedCaption, where: TablePage, joiner: Joiner) -> None:
        self._caption, self._joiner = caption, joiner
        self._page, self._region, self.lines, self._is_later_page = where
        self.phrases = find_phrases(self.lines, self._page, self._region)

    def inks(self) -> list[Ink]:
        """Of its upright phrases. Those that are turned are among the page's pictured words."""
        if self._page.is_aside:
            return []
        upright = (phrase for phrase in self.phrases if not phrase.is_turned)
        return self._joiner.inks(make_line(phrase.runs, self._page.number) for phrase in upright)

    def cell(self, slot: Slot) -> Cell:
        lines = (self._joiner.runs(p.runs, self._page.number, p.y, p.size) for p in slot.phrases)
        runs = [run for phrase in slot.phrases for run in phrase.runs]
        largest = max(phrase.size for phrase in slot.phrases)
        lettered = [run for run in runs if run.size == largest and run.text[:1].isalnum()]
        bold = bool(lettered) and (lettered[0].font.bold or "bold" in lettered[0].font.math)
        height, width = slot.bottom - slot.top + 1, slot.right - slot.left + 1
        area = area_of(self._page.number, self._page.in_frame(union(slot.phrases)))
        marked = self._joiner.join(lines)
        return Cell(plain_unicode(marked), slot.top, slot.left, height, width, bold, area, marked)

    @property
    def is_legible(self) -> bool:
        runs = (run for phrase in self.phrases for run in phrase.runs)
        return not any(run.font.garbled for run in runs)

    def arrange(self) -> list[Grid]:
        """One for each of its parts, or none if it is unsure of any."""
        try:
            return self._parts()
        except _UnsureError as error:
            self._caption.lines[0].reject("a table with cells", str(error))
            return []

    def _parts(self) -> list[Grid]:
        if not 2 - self._is_later_page < len(self.phrases) <= limits.TABLE_CELLS:
            raise _UnsureError("it is a picture, or holds too little or too much text")
        if not self.is_legible:
            raise _UnsureError("its fonts do not say which characters they draw")
        if any(all(run.font.math == "large" for run in phrase.runs) for phrase in self.phrases):
            raise _UnsureError("it has brackets around several of its lines")
        rulings = Rulings(self._page, self._region, self.phrases)
        grids = []
        for title, phrases, whole in cut_into_parts(self.phrases, rulings):
            own = Rulings(self._page, union(phrases), phrases) if title else rulings
            if not (grid := self._arranged(whole, own)):
                raise _UnsureError("a part of it holds no text")
            grid.title = self.cell(Slot(title, 0, 0, 0, 0)) if title else None
            grids.append(grid)
        return grids

    def _arranged(self, phrases: list[Phrase], rulings: Rulings) -> Grid | None:
        if _stands_side_by_side(rulings):
            raise _UnsureError("it is several tables side by side, with no titles")
        lines, between = _lines(stacked(phrases, rulings), rulings)
        lines = join_false_gaps(lines, rulings.bars)
        borders = find_borders(lines, between)
        if not borders and rulings.across:
            return self._one_column(phrases, rulings)
        if not borders or (len(lines) == 1 and not self._is_later_page):
            raise _UnsureError("it has only one row, or one column and no rules")
        rows, baselines = _rows(lines, borders, rulings)
        slots = [slot for row in rows for slot in row]
        for phrase in between:
            _place(phrase, slots, baselines, borders, rulings)
        for slot in slots:
            slot.phrases = [line for phrase in slot.phrases for line in phrase.stack or [phrase]]
        steps = enumerate(pairwise(baselines), start=1)
        ruled = {row for row, (a, b) in steps if any(a < r.top < b for r in rulings.across)}
        header = _rough_header(slots, ruled)
        slots = part_crowded_cells(slots, header)
        _check(slots, header)
        span_rows(slots, baselines, rulings, header, phrases)
        span_columns(slots, baselines, rulings, header)
        return make_grid([self.cell(slot) for slot in slots], ruled)

    def _one_column(self, phrases: list[Phrase], rulings: Rulings) -> Grid | None:
        """Text between rules, such as a prompt. Each band of it is a cell."""
        bands = defaultdict(list)
        for phrase in phrases:
            bands[sum(rule.top < phrase.y for rule in rulings.across)].append(phrase)
        cells = [self.cell(Slot(band, row, row, 0, 0)) for row, band in bands.items()]
        return make_grid(cells, ruled=bands)


def _stands_side_by_side(rulings: Rulings) -> bool:
    """Then no rule runs all across, though there are several."""
    if rulings.across:
        return False
    lowest = [rule for rule in rulings.rules if rule.top > middle(rulings.extent)]
    return any(overlap(a, b) < 0 for a in lowest for b in rulings.rules) and len(lowest) > 1


def _lines(phrases: list[Phrase], rulings: Rulings) -> tuple[list[list[Phrase]], list[Phrase]]:
    """The lines that make rows, from the top, and the phrases that stand between them."""
    levels = levels_of(phrases)
    if len(rulings.across) > 1:  # notes and titles stand outside the rules
        while levels[1:] and _is_note(levels[-1]) and levels[-1][0].y > rulings.across[-1].top:
            levels.pop()
    lines: list[list[Phrase]] = []
    between: list[Phrase] = []
    for level in sorted(levels, key=len, reverse=True):
        apart = _ROWS_APART_EM * min(phrase.size for phrase in level)
        if all(abs(line[0].y - level[0].y) > apart for line in lines):
            lines.append(level)
        else:
            between += level
    return sorted(lines, key=lambda line: line[0].y), sorted(between, key=lambda phrase: phrase.y)


def _is_note(level: list[Phrase]) -> bool:
    """A line of running text, or the titles of the parts of the next float."""
    return len(level) == 1 or all(SUBCAPTION.match(phrase.text) for phrase in level)


def _slot(phrase: Phrase, row: int, borders: list[float]) -> Slot:
    left, right = sorted((bisect_left(borders, phrase.x0), bisect_left(borders, phrase.x1)))
    return Slot([phrase], row, row, left, right)


def _rows(
    lines: list[list[Phrase]], borders: list[float], rulings: Rulings
) -> tuple[list[list[Slot]], list[float]]:
    """A line in which cells only go on is no new row. Also gives each row's baseline."""
    widths: dict[int, float] = defaultdict(float)
    for slot in (_slot(phrase, 0, borders) for line in lines for phrase in line):
        if slot.left == slot.right:
            widths[slot.left] = max(widths[slot.left], slot.phrases[0].x1 - slot.phrases[0].x0)
    rows: list[list[Slot]] = []
    baselines: list[float] = []
    for line in lines:
        own = [_slot(phrase, len(rows), borders) for phrase in line]
        above = {slot.left: slot for slot in rows[-1]} if rows else {}
        goes_on = all(s.left in above and _goes_on(above[s.left], s, widths[s.left]) for s in own)
        if (
            goes_on
            and len(own) < len(above)
            and not rulings.parts(baselines[-1], line[0].y, line[0])
        ):
            for slot in own:
                above[slot.left].phrases += slot.phrases
        else:
            rows.append(own)
            baselines.append(line[0].y)
    return rows, baselines


def _goes_on(above: Slot, below: Slot, width: float) -> bool:
    last, text = above.phrases[-1], below.text
    if is_number(last.text) or is_number(text) or SUBCAPTION.match(text):
        return False
    is_outdented = below.phrases[0].x0 < last.x0 - FLUSH_PT
    if is_outdented and abs(centre(below.phrases[0]) - centre(last)) > FLUSH_PT:
        return False
    if _UNFINISHED.search(last.text) or _CITATION.fullmatch(text):
        return True
    filled = last.x1 - last.x0 > _WRAPPED_RATIO * width
    sentence = last.text.count(" ") >= _WRAPPED_WORDS - 1
    return filled and (sentence or (above.left == 0 and (text[0].islower() or text[0] in "([")))


def _place(
    phrase: Phrase,
    slots: list[Slot],
    baselines: list[float],
    borders: list[float],
    rulings: Rulings,
) -> None:
    """Midway between two rows it belongs to both, and otherwise to the nearer one."""
    new = _slot(phrase, 0, borders)
    column = [slot for slot in slots if slot.left <= new.right and new.left <= slot.right]
    below = bisect_left(baselines, phrase.y)
    near = [row for row in (below - 1, below) if 0 <= row < len(baselines)]
    near.sort(key=lambda row: abs(baselines[row] - phrase.y))
    free = [row for row in near if not rulings.parts(baselines[row], phrase.y, phrase)]
    near = free or near
    taken = [slot for row in near for slot in column if slot.top <= row <= slot.bottom]
    step = abs(baselines[near[-1]] - baselines[near[0]])
    if not taken and abs(baselines[near[0]] - phrase.y) > _MIDWAY_RATIO * step:
        new.top, new.bottom = min(near), max(near)
    elif taken and taken[0].top <= near[0] <= taken[0].bottom:
        taken[0].phrases = sorted([*taken[0].phrases, phrase], key=lambda p: (round(p.y), p.x0))
        return
    else:
        new.top = new.bottom = near[0]
    slots.append(new)


def _rough_header(slots: list[Slot], ruled: set[int]) -> int:
    """Before spans are known, a row with gaps over a fuller one is taken to have some."""
    counts = Counter(slot.top for slot in slots)
    heads = {row for row in counts if counts[row - 1] <= counts[row] < counts[row + 1]}
    cells = [Cell(s.text, s.top, s.left, 1, 2 if s.left and s.top in heads else 1) for s in slots]
    return count_header_rows(cells, ruled)


def _check(slots: list[Slot], header: int) -> None:
    numbers = [slot for slot in slots if slot.top >= header and is_number(slot.text)]
    if sum(slot.left != slot.right for slot in numbers) > _STRADDLING_RATIO * len(numbers):
        raise _UnsureError("its numbers do not stand in columns")
    if any(sum(bool(_DECIMAL.fullmatch(p.text)) for p in slot.phrases) > 1 for slot in numbers):
        raise _UnsureError("two numbers fall into one cell")
    across = (slot.text for slot in numbers if slot.left != slot.right)
    if any(_TWO_NUMBERS.search(text) for text in across):
        raise _UnsureError("several numbers run together across its columns")
    places = [(slot.top, column) for slot in slots for column in range(slot.left, slot.right + 1)]
    if len(set(places)) < len(places):
        raise _UnsureError("two of its cells overlap")
    filled = {
        column
        for slot in slots
        if slot.bottom >= header
        for column in range(slot.left, slot.right + 1)
    }
    if any(column and column not in filled for _, column in places):
        raise _UnsureError("a column has a head and nothing under it")
