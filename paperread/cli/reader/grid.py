"""Lays a paper's table out for a terminal."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from rich.cells import cell_len

from paperread.cli.output.ui import Piece
from paperread.model.steps import StepTable

_GAP = 2
_WIDEST_COLUMN = 30


def table_rows(table: StepTable, width: int) -> list[list[Piece]]:
    """A table that is too wide comes in pieces, each with the first column. No number is cut."""
    columns = list(zip(*table.rows, strict=True))
    widths = [_width_of(column, table.header_rows, width) for column in columns]
    rows: list[list[Piece]] = []
    for shown in _pieces(widths, width):
        rows += [[]] if rows else []
        for number in range(len(table.rows)):
            if number and number == table.header_rows:
                rows.append([("─" * (sum(widths[c] + _GAP for c in shown) - _GAP), "dim")])
            rows += _row(table, number, shown, widths)
    return rows


def _width_of(column: Sequence[str], header_rows: int, width: int) -> int:
    longest_word = max((cell_len(word) for cell in column for word in cell.split()), default=1)
    longest_cell = max(map(cell_len, column[header_rows:]), default=1)
    return max(longest_word, min(longest_cell, _WIDEST_COLUMN, width // 3))


def _pieces(widths: Sequence[int], width: int) -> Iterator[list[int]]:
    shown = [0]
    for column in range(1, len(widths)):
        if shown[1:] and sum(widths[c] + _GAP for c in shown) + widths[column] > width:
            yield shown
            shown = [0]
        shown.append(column)
    yield shown


def _row(table: StepTable, row: int, shown: list[int], widths: list[int]) -> Iterator[list[Piece]]:
    cells = (
        textwrap.wrap(table.rows[row][c], widths[c], break_long_words=False, break_on_hyphens=False)
        for c in shown
    )
    for line in zip_longest(*cells, fillvalue=""):
        pieces: list[Piece] = []
        for column, text in zip(shown, line, strict=True):
            is_bold = row < table.header_rows or (row, column) in table.bold
            padding = " " * (widths[column] - cell_len(text) + (_GAP if column < shown[-1] else 0))
            pieces += [(text, "bold" if is_bold else ""), padding]
        yield pieces
