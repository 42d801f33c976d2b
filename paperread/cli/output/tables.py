"""Lines up rows in columns. rich's own tables take seconds for 10,000 rows."""

import sys
import textwrap
from collections.abc import Sequence

from paperread.cli.output import ui
from paperread.model.text import one_line

_NARROWEST = 24  # for the last column
_WIDEST = 40  # for any other; a longer cell pushes only its own row out of line


def show_table(
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    right: Sequence[str] = (),
    optional: Sequence[str] = (),
    wrap: bool = False,
) -> None:
    """Show rows whose last cell takes the room that is left; in a pipe, it is never cut.

    Columns named in `right` are set flush right. Those in `optional` are left out, in that
    order, for as long as the terminal is too narrow. With `wrap` the last cell is never cut.
    """
    *columns, last = map(_cleaned, zip(header, *rows, strict=True))
    padded = {
        name: _padded(cells, name in right) for name, cells in zip(header, columns, strict=False)
    }

    def room() -> int:
        return ui.width() - sum(_size(cells[0]) + 2 for cells in padded.values())

    if sys.stdout.isatty():
        for name in optional:
            if room() < _NARROWEST + 8:
                del padded[name]
        fitted, indent = max(room(), _NARROWEST), "\n" + " " * (ui.width() - room())
        last = [
            indent.join(textwrap.wrap(text, fitted)) if wrap else _cut(text, fitted)
            for text in last
        ]
    heading, *lines = map("  ".join, zip(*padded.values(), last, strict=True))
    ui.say((heading, "dim"))
    ui.write("\n".join([*lines, ""]))


def count_cell(count: int | None) -> str:
    return "?" if count is None else f"{count:,}"


def _cleaned(cells: Sequence[str]) -> Sequence[str]:
    return cells if "".join(cells).isprintable() else [one_line(cell) for cell in cells]


def _padded(cells: Sequence[str], right: bool) -> list[str]:
    sizes = list(map(len if "".join(cells).isascii() else _size, cells))
    width = min(max(sizes), _WIDEST)
    if right:
        return [" " * (width - size) + cell for cell, size in zip(cells, sizes, strict=True)]
    return [cell + " " * (width - size) for cell, size in zip(cells, sizes, strict=True)]


def _size(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _cut(text: str, room: int) -> str:
    if _size(text) <= room:
        return text
    from rich.cells import set_cell_size

    return set_cell_size(text, room - 1).rstrip() + "…"
