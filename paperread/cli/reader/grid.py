"""Lays a paper's table out for a terminal."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from rich.cells import cell_len

from paperread.cli.output.ui import Piece
from paperread.model.steps import StepTable
from paperread.model.wide_tables import column_pieces

_GAP = 2
_WIDEST_COLUMN = 30


def table_rows(table: StepTable, width: int, labels: Sequence[int] = (0,)) -> list[list[Piece]]:
    """One that is too wide comes in pieces, each with the columns of labels. No number is cut."""
    widths = [_width_of(table, column, width) for column in range(len(table.rows[0]))]
    rows: list[list[Piece]] = []
    for shown in column_pieces([own + _GAP for own in widths], labels, width + _GAP):
        rows += [[]] if rows else []
        for number in range(len(table.rows)):
            if number and number == table.header_rows:
                rows.append([("─" * (sum(widths[c] + _GAP for c in shown) - _GAP), "dim")])
            rows += _row(table, number, shown, widths)
    return rows


def _width_of(table: StepTable, column: int, width: int) -> int:
    """Heads, and words that span columns, are wrapped to fit the other cells."""
    every = range(len(table.rows[0]))
    texts = (_text(table, row, column, every) for row in range(len(table.rows)))
    longest_word = max((cell_len(word) for text in texts for word in text.split()), default=1)
    own = (row[column] for row in table.rows[table.header_rows :] if row.count(row[column]) == 1)
    return max(longest_word, min(max(map(cell_len, own), default=1), _WIDEST_COLUMN, width // 3))


def _text(table: StepTable, row: int, column: int, shown: Sequence[int]) -> str:
    """A spanning cell is repeated in the rows. Where it is words, it is shown once."""
    text, rows = table.rows[row][column], table.rows
    if row < table.header_rows:
        return "" if row and text == rows[row - 1][column] else text
    is_words = " " in text and "±" not in text and any(map(str.isalpha, text))
    return "" if is_words and column - 1 in shown and text == rows[row][column - 1] else text


def _row(table: StepTable, row: int, shown: list[int], widths: list[int]) -> Iterator[list[Piece]]:
    cells = (
        textwrap.wrap(text, widths[column], break_long_words=False, break_on_hyphens=False)
        for column in shown
        for text in [_text(table, row, column, shown)]
    )
    for line in zip_longest(*cells, fillvalue=""):
        pieces: list[Piece] = []
        for column, text in zip(shown, line, strict=True):
            is_bold = row < table.header_rows or (row, column) in table.bold
            padding = " " * (widths[column] - cell_len(text) + (_GAP if column < shown[-1] else 0))
            pieces += [(text, "bold" if is_bold else ""), padding]
        yield pieces
