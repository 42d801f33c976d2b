"""Writes rows as CSV in which no cell can act as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from paperread.model.text import printable
from paperread.model.typed_text import TAB_WIDTH, tidied

_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_INERT = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?%?|-+")


def to_csv(rows: Iterable[Sequence[str]]) -> str:
    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return output.getvalue()


def _inert(cell: str) -> str:
    """A signed number stays one, with a minus that programs read. Other text gets an apostrophe."""
    cell = tidied(printable(cell)).expandtabs(TAB_WIDTH)
    if _INERT.fullmatch(number := cell.replace("−", "-")):
        return number
    # Where a semicolon parts the columns, what follows one or a line break begins a cell too.
    cell = re.sub(r"(?<=[;\n])(?=[ \"]*[=+@-])", "'", cell)
    return "'" + cell if cell.lstrip().startswith(_FORMULA_STARTS) else cell
