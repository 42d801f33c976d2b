"""Writes rows that stand over each other within a formula: a matrix, cases or a binomial."""

from bisect import bisect
from itertools import pairwise
from typing import NamedTuple

from paperread.extract.formulas.parts import (
    CLOSERS,
    OPENERS,
    RELATIONS,
    SMALLER_RATIO,
    Part,
    Row,
    main_part,
)
from paperread.extract.formulas.writing import write

_COLUMN_GAP_EM = 0.38  # the least; a relation has less beside it
_CONDITION_GAP_EM = 0.8  # between a case and its condition
_BINOMIAL_STEP_EM = (1.33, 1.39)  # between its two baselines, where a matrix has those of the text
_MATRICES = {"()": "pmatrix", "[]": "bmatrix", "{}": "Bmatrix", "||": "vmatrix", "‖‖": "Vmatrix"}


class WrittenGrid(NamedTuple):
    latex: str
    brackets: int = 0  # that it stands for too: 1 for the one before it, and 2 for both


def write_grid(rows: list[Row], before: Part, after: Part | None, size: float) -> WrittenGrid:
    main = main_part([part for row in rows for part in row])
    is_small = main.size < SMALLER_RATIO * size and not main.is_centred
    starts = _column_starts(rows, _COLUMN_GAP_EM * main.size)
    brackets = before.character + (after.character if after else "")
    if brackets == "()" and len(rows) == 2 and not starts:
        step = (main_part(rows[1]).y - main_part(rows[0]).y) / size
        if is_small or _BINOMIAL_STEP_EM[0] < step < _BINOMIAL_STEP_EM[1]:
            return WrittenGrid(f"\\binom{{{write(rows[0])}}}{{{write(rows[1])}}}", 2)
    is_open = not after or after.character not in CLOSERS or not after.is_centred
    if before.character == "{" and is_open:
        starts = _column_starts(rows, _CONDITION_GAP_EM * size)
        return WrittenGrid(_environment("cases", rows, starts[:1]), 1)
    if name := _MATRICES.get(brackets):
        return WrittenGrid(_environment(name, rows, starts), 2)
    return WrittenGrid(_environment("matrix", rows, starts))


def with_row_vectors(row: Row) -> Row:
    """Brackets that grow, with only wide spaces between their entries, hold a matrix of one row."""
    opened = None
    for at, part in enumerate(row):
        if part.character in OPENERS | CLOSERS and part.is_centred:
            if opened is not None and (latex := _row_vector(row[opened : at + 1])):
                whole = part._replace(character="", latex=latex).around(row[opened:at])
                return with_row_vectors([*row[:opened], whole, *row[at + 1 :]])
            opened = at if part.character in OPENERS else None
    return row


def _row_vector(parts: Row) -> str | None:
    opener, *inner, closer = parts
    name = _MATRICES.get(opener.character + closer.character)
    if name not in ("pmatrix", "bmatrix") or len(inner) < 2:
        return None
    starts = _column_starts([inner], _CONDITION_GAP_EM * opener.size)
    ends = (a for a, b in pairwise(inner) if b.x0 in starts)
    if any(own.character in RELATIONS for own in inner) or any(
        own.character == "," for own in ends
    ):
        return None
    return _environment(name, [inner], starts) if starts else None


def _column_starts(rows: list[Row], least_gap: float) -> list[float]:
    """Where a column begins after a gap that every row has."""
    parts = sorted((part for row in rows for part in row), key=lambda part: part.x0)
    starts, reach = [], parts[0].x1
    for part in parts:
        if part.x0 - reach > least_gap:
            starts.append(part.x0)
        reach = max(reach, part.x1)
    return starts


def _environment(name: str, rows: list[Row], starts: list[float]) -> str:
    lines = []
    for row in rows:
        cells: list[Row] = [[] for _ in range(len(starts) + 1)]
        for part in row:
            cells[bisect(starts, part.x0)].append(part)
        lines.append(" & ".join(map(write, cells)).strip())
    return f"\\begin{{{name}}} {stacked(lines)} \\end{{{name}}}"


def stacked(lines: list[str]) -> str:
    """A bracket after a line break would be taken for its argument."""
    return " \\\\ ".join("{}" + line if line.startswith("[") else line for line in lines)
