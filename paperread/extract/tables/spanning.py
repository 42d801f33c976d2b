"""Works out how far the cells of a printed table span, from where their text is centred."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from paperread.extract.pdf.page import Box, Extent, centre, overlap, union
from paperread.extract.pdf.tolerances import FLUSH_PT
from paperread.extract.tables.grid import is_number, is_result
from paperread.extract.tables.phrases import Phrase, words_of
from paperread.extract.tables.rulings import Rulings

_Stretch = tuple[int, int]  # the first and the last column

_OFF_CENTRE_EM = 0.5  # across the columns that a cell spans
_OFF_MIDDLE_EM = 0.55  # down its rows, which TeX centres it on less well
_LINES_APART_EM = 1.5  # within one label


@dataclass(eq=False)
class Slot:
    """The phrases of one cell, and its first and last row and column."""

    phrases: list[Phrase]
    top: int
    bottom: int
    left: int
    right: int

    @property
    def text(self) -> str:
        return " ".join([phrase.text for phrase in self.phrases])

    @property
    def y(self) -> float:
        return (self.phrases[0].y + self.phrases[-1].y) / 2


def part_crowded_cells(slots: list[Slot], header: int) -> list[Slot]:
    """A cell across several columns, with one word aligned on each, is as many cells.

    That holds for the lowest heads, and for a label that has run into a number.
    """
    columns, parted = _extents(slots), []
    first_results = min((slot.top for slot in slots if is_result(slot.text)), default=header)
    for slot in slots:
        places = range(slot.left, slot.right + 1)
        words = words_of(slot.phrases[0]) if places[1:] and len(slot.phrases) == 1 else []
        pairs = list(zip(words, places, strict=False))
        is_aligned = len(words) == len(places) and all(
            _offset(word, columns[place]) < FLUSH_PT for word, place in pairs
        )
        is_lowest_head = slot.bottom == max(header, first_results) - 1
        if is_aligned and (is_lowest_head or (slot.top >= header and is_number(words[-1].text))):
            parted += [Slot([word], slot.top, slot.bottom, place, place) for word, place in pairs]
        else:
            parted.append(slot)
    return parted


def _offset(text: Extent, column: Box) -> float:
    """From the nearest of the three ways in which a cell is aligned."""
    return min(map(abs, (text.x0 - column.x0, text.x1 - column.x1, centre(text) - centre(column))))


def span_columns(slots: list[Slot], baselines: list[float], rulings: Rulings, header: int) -> None:
    columns = _extents(slots)
    rows = defaultdict(list)
    for slot in sorted(slots, key=lambda slot: slot.left):
        for row in range(slot.top, slot.bottom + 1):
            rows[row].append(slot)
    for row, own in sorted(rows.items()):
        if sum(slot.right - slot.left + 1 for slot in own) == len(columns):
            continue
        below = baselines[row + 1] if row + 1 < len(baselines) else 0
        options = []
        for index, slot in enumerate(own):
            first = own[index - 1].right + 1 if index else 0
            last = own[index + 1].left - 1 if index + 1 < len(own) else len(columns) - 1
            free = range(first, last + 1)
            heads = row < header - 1 and any(o.top > row for o in rows[row + 1] if o.left in free)
            title = len(own) == 1 and row >= header and not is_number(slot.text)
            frame = rulings.frame(slot.phrases[-1], below) if heads else None
            if slot.top != slot.bottom:
                options.append([(slot.left, slot.right)])
            elif frame and sum(overlap(frame, other.phrases[0]) > 0 for other in own) == 1:
                under = [i for i in free if frame.x0 < centre(columns[i]) < frame.x1]
                options.append([(min([*under, slot.left]), max([*under, slot.right]))])
            else:
                options.append(_centred(slot, columns, free, widest=heads or title))
        for slot, (left, right) in zip(own, _fullest(options), strict=False):
            slot.left, slot.right = left, right


def _extents(slots: list[Slot]) -> list[Box]:
    """Of the text in each column, from the cells that their neighbours leave no room to span."""
    count = max(slot.right for slot in slots) + 1
    taken = {
        (row, column)
        for slot in slots
        for row in range(slot.top, slot.bottom + 1)
        for column in (-1, *range(slot.left, slot.right + 1), count)
    }
    extents = []
    for column in range(count):
        touching = [slot for slot in slots if slot.left <= column <= slot.right]
        own = [slot for slot in touching if slot.left == slot.right]
        sure = [s for s in own if {(s.top, column - 1), (s.top, column + 1)} <= taken]
        extents.append(union(p for slot in sure or own or touching or slots for p in slot.phrases))
    return extents


def _centred(slot: Slot, columns: list[Box], free: range, *, widest: bool) -> list[_Stretch]:
    """The free columns over which a cell may be centred. Only a head takes more than it must."""
    box, size, own = union(slot.phrases), slot.phrases[0].size, (slot.left, slot.right)
    column, within = columns[slot.left], _OFF_CENTRE_EM * size
    if slot.left == slot.right and not (widest and slot.left):
        if (offset := _offset(box, column)) < FLUSH_PT:
            return [own]
        within = min(within, offset / 2)  # it must fit far better than where it is
    fits = [
        (left, right)
        for left in range(free.start, slot.left + 1)
        for right in range(slot.right, free.stop)
        if abs((columns[left].x0 + columns[right].x1) / 2 - centre(box)) < within
    ]
    fits.sort(key=lambda fit: fit[1] - fit[0])
    return [own, *(fits if widest else fits[:1])]


def _fullest(options: list[list[_Stretch]]) -> list[_Stretch]:
    """One for each cell, side by side, that together cover the most columns.

    The first column mostly holds labels, and so only settles a tie.
    """

    def covered(way: list[_Stretch]) -> tuple[int, bool]:
        return sum(right - max(left, 1) for left, right in way), way[0][0] == 0

    ways: list[list[_Stretch]] = [[]]
    for stretches in options:
        longer = ([[*w, s] for w in ways if not w or w[-1][1] < s[0]] for s in stretches)
        ways = [max(ending_alike, key=covered) for ending_alike in longer if ending_alike]
    return max(ways, key=covered, default=[])


def span_rows(
    slots: list[Slot], baselines: list[float], rulings: Rulings, header: int, phrases: list[Phrase]
) -> None:
    """A label that is centred beside a group of rows belongs to all of them.

    `phrases` are the table's, in the order of drawing.
    """
    drawn = _rows_of_drawing(slots, phrases)
    counts = Counter(row for slot in slots for row in range(slot.top, slot.bottom + 1))
    titles = {
        s.top for s in slots if counts[s.top] == 1 and header <= s.bottom == s.top <= drawn[s]
    }
    for column in range(max(slot.right for slot in slots) + 1):
        own = sorted((s for s in slots if s.left <= column <= s.right), key=lambda s: s.top)
        if not own or sum(slot.bottom - slot.top + 1 for slot in own) == len(baselines):
            continue
        at = union(min(own, key=lambda slot: slot.right - slot.left).phrases)
        bands, band = [0], 0
        for row in range(1, len(baselines)):
            is_ruled = rulings.parts(baselines[row - 1], baselines[row], at)
            band += row == header or is_ruled or not titles.isdisjoint((row - 1, row))
            bands.append(band)
        for band in sorted({bands[slot.top] for slot in own if slot.top not in titles}):
            rows = [row for row, other in enumerate(bands) if other == band]
            labels = [slot for slot in own if bands[slot.top] == band]
            if any(slot.left != slot.right for slot in labels):
                continue
            if rows[0] < header or not _share_as_drawn(labels, rows, baselines, drawn):
                _share_as_centred(labels, rows, baselines, slots, is_head=rows[0] < header)


def _rows_of_drawing(slots: list[Slot], phrases: list[Phrase]) -> dict[Slot, int]:
    """For each cell, the row of the numbers that are drawn right after it, from left to right."""
    places = {id(run): place for place, phrase in enumerate(phrases) for run in phrase.runs}
    ordered = sorted(slots, key=lambda slot: places.get(id(slot.phrases[0].runs[0]), 0))
    drawn, following = {}, Counter[int]()
    for slot, after in reversed(list(zip(ordered, [*ordered[1:], None], strict=True))):
        if not after or after.left <= slot.right:
            following.clear()
        elif after.top == after.bottom and is_number(after.text):
            following[after.top] += 1
        drawn[slot] = max(following, key=following.__getitem__, default=slot.top)
    return drawn


def _share_as_drawn(
    labels: list[Slot], rows: list[int], baselines: list[float], drawn: dict[Slot, int]
) -> bool:
    """A label that spans rows is drawn with the first of them, or with the last.

    False if the order of drawing says nothing, or has two labels in one row.
    """
    moved = [slot for slot in labels if not slot.top <= drawn[slot] <= slot.bottom]
    anchors = [drawn[slot] for slot in labels]
    if not moved or anchors != sorted(set(anchors).intersection(rows)):
        return False
    if labels[0].left and any(is_number(slot.text) for slot in moved):
        return False
    limit = rows[0]
    for slot, after in zip(labels, [*labels[1:], None], strict=True):
        anchor, last = drawn[slot], min(drawn[after], after.top) - 1 if after else rows[-1]
        if anchor < limit:
            return True
        is_last = anchor > slot.bottom
        ends = range(limit, slot.top + 1) if is_last else range(slot.bottom, last + 1)
        offsets = {end: abs((baselines[anchor] + baselines[end]) / 2 - slot.y) for end in ends}
        end = min(offsets, key=offsets.__getitem__, default=anchor)
        slot.top, slot.bottom = min(anchor, end, slot.top), max(anchor, end, slot.bottom)
        limit = slot.bottom + 1
    return True


def _share_as_centred(
    labels: list[Slot], rows: list[int], baselines: list[float], slots: list[Slot], *, is_head: bool
) -> None:
    """Only if the labels, each centred on its own rows, fill the band between two rules.

    In the body, several labels that all stand on rows' lines may as well head their rows.
    """
    size = labels[0].phrases[0].size
    is_label = not any(is_number(slot.text) for slot in labels) and labels[0].left <= 1
    is_between = any(slot.top != slot.bottom for slot in labels)
    if not (is_label or is_between or not labels[0].left):
        return

    def end_of(y: float, start: int) -> int | None:
        offsets = {e: abs((baselines[start] + baselines[e]) / 2 - y) for e in rows if e >= start}
        near = (end for end in offsets if offsets[end] < _OFF_MIDDLE_EM * size)
        return min(near, key=offsets.__getitem__, default=None)

    stretches, start = [], rows[0]
    for slot in labels:
        end = end_of(slot.y, start)
        if end is None or start > slot.top or end < slot.bottom:
            break
        stretches.append((start, end))
        start = end + 1
    is_sure = is_head or is_between or len(labels) == 1
    if is_sure and len(stretches) == len(labels) and start > rows[-1]:
        for slot, stretch in zip(labels, stretches, strict=True):
            slot.top, slot.bottom = stretch
        return
    # One label of several lines.
    phrases = [phrase for slot in labels for phrase in slot.phrases]
    together = phrases[-1].y - phrases[0].y < _LINES_APART_EM * size * (len(phrases) - 1)
    inside = labels[0].top > rows[0] and labels[-1].bottom < rows[-1]
    if (
        is_label
        and together
        and inside
        and end_of((phrases[0].y + phrases[-1].y) / 2, rows[0]) == rows[-1]
    ):
        labels[0].phrases, labels[0].top, labels[0].bottom = phrases, rows[0], rows[-1]
        for slot in labels[1:]:
            slots.remove(slot)
