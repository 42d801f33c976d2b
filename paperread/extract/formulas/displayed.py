"""Writes the rows of each display as one formula."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from paperread.extract.formulas.grids import stacked
from paperread.extract.formulas.parts import doubt_in
from paperread.extract.formulas.reading import PrintedRow, doubt_about
from paperread.model.tex import to_marked

_NO_EQUALITY = re.compile(r"[<>]|\\([lg]eq|approx|sim|propto)")


class Displayed(NamedTuple):
    latex: str | None
    text: str  # marked; without LaTeX, only its characters in the order of drawing
    doubt: str | None = None  # why it has no LaTeX


def write_displays(displays: Sequence[Sequence[PrintedRow]]) -> Iterator[Displayed]:
    """Of displays that follow each other. One that begins with = is given the left side above."""
    subject = ""
    for rows in displays:
        if rows and rows[0].opening == "=":
            rows = [rows[0]._replace(left=subject), *rows[1:]]
        yield _displayed(rows)
        for row in rows:
            if row.left:
                subject = row.left if row.right.startswith("=") else ""
            if _NO_EQUALITY.search(row.latex) or doubt_in(row.left):
                subject = ""


def _displayed(rows: Sequence[PrintedRow]) -> Displayed:
    latex = _aligned(rows) if len(rows) > 1 else "".join(row.latex for row in rows)
    if reason := doubt_about(rows):
        lines = (" ".join(run.text for run in row.runs) for row in rows)
        return Displayed(None, "\n".join(lines), reason)
    return Displayed(latex, to_marked(latex))


def _aligned(rows: Sequence[PrintedRow]) -> str:
    lines = [f"{row.left} &{row.right}".strip() for row in rows]
    return f"\\begin{{aligned}} {stacked(lines)} \\end{{aligned}}"
