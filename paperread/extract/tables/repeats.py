"""Gives a label to the rows beside it whose own cell is blank, where it stands for them too.

A label heads its rows, unless some band between two rules begins with a blank. Then the labels of
that column are centred beside their rows.
"""

import re
from collections.abc import Sequence

from paperread.extract.tables.grid import Grid, is_number, is_result
from paperread.model.content import Cell

_WORD_OR_NUMBER = re.compile(r"[^\W_]")
_MARK = re.compile(r"(?i)yes|no|[xyn]")
_REMARK = re.compile(r"\((?!.*\d{4})[^()]{3,}\)")  # but no citation

_Spans = dict[Cell, range]


def repeat_labels(grid: Grid, bands: list[range]) -> bool:
    """Make the labels span their rows. False if it is not sure which rows those are."""
    _join_second_lines(grid)
    for column in range(grid.width - 1):
        labels = [cell for cell in grid.cells if cell.column == column]
        by_band = {band: [cell for cell in labels if cell.row in band] for band in bands}
        rows = grid.rows
        gapped = {
            band: own for band, own in by_band.items() if own and _has_blanks(band, column, rows)
        }
        if not all(_may_repeat(own, band, rows) for band, own in gapped.items()):
            return True
        is_centred = any(
            own[0].row > band.start and all(cell.height == 1 for cell in own)
            for band, own in gapped.items()
        )
        spans: _Spans = {}
        for band, own in gapped.items():
            found = _centred(own, band) if is_centred else _heading(own, band)
            if found is None:
                return False
            spans |= found
        grid.cells = [
            cell._replace(row=spans[cell].start, height=len(spans[cell])) if cell in spans else cell
            for cell in grid.cells
        ]
        bands = [_rows_of(cell) for cell in grid.cells if cell.column == column and cell.height > 1]
    return True


def _join_second_lines(grid: Grid) -> None:
    """Where labels stand for several rows, "(large)" right under one is the rest of it."""
    rows = grid.rows
    if all(row[0] for row in rows[grid.header_rows :]):
        return
    labels = {c.row: c for c in grid.cells if not c.column and c.row >= grid.header_rows}
    for row, cell in list(labels.items()):
        above = labels.get(row - 1)
        if (
            not above
            or above.text[0] == "("
            or row in grid.ruled
            or any(map(is_result, rows[row][:2]))
        ):
            continue
        if _REMARK.fullmatch(cell.text) and above.width == cell.width == 1:
            joined = above._replace(text=f"{above.text} {cell.text}", height=1 + cell.height)
            grid.cells = [joined if own is above else own for own in grid.cells if own is not cell]


def _rows_of(cell: Cell) -> range:
    return range(cell.row, cell.row + cell.height)


def _has_blanks(band: range, column: int, rows: Sequence[Sequence[str]]) -> bool:
    return not all(rows[row][column] for row in band)


def _may_repeat(labels: list[Cell], band: range, rows: Sequence[Sequence[str]]) -> bool:
    """A blank also means "none" or "as in the base model". Then the next column has blanks too,
    or holds the results, or the labels are ticks, settings, or come twice."""
    column, texts = labels[0].column, [cell.text for cell in labels]
    beside = [rows[row][column + 1] for row in band if not rows[row][column]]
    tells_apart = all(text and not is_result(text) for text in beside)
    is_named = all(_WORD_OR_NUMBER.search(text) and not _MARK.fullmatch(text) for text in texts)
    is_setting = column > 0 and any(map(is_number, texts))
    return tells_apart and is_named and not is_setting and len(set(texts)) == len(texts)


def _heading(labels: list[Cell], band: range) -> _Spans:
    ends = [*(cell.row for cell in labels[1:]), band.stop]
    return {
        cell: range(cell.row, end)
        for cell, end in zip(labels, ends, strict=True)
        if cell.width == 1 and end > cell.row + cell.height
    }


def _centred(labels: list[Cell], band: range) -> _Spans | None:
    """None unless the groups fill the band in just one way."""
    if any(cell.width > 1 for cell in labels):
        return None
    if len(labels) == 1:
        return {labels[0]: band}
    # A group with an even count of rows has its label on the upper or the lower of the middle two.
    for lean in (0, 1, -1):
        spans, start = {}, band.start
        for cell in labels:
            stop = 2 * cell.row + cell.height - start + lean
            if start > cell.row or stop < cell.row + cell.height:
                break
            spans[cell], start = range(start, stop), stop
        if len(spans) == len(labels) and start == band.stop:
            return spans
    return None
