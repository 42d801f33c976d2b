"""Lines up rows in columns. rich's own tables take seconds for 10,000 rows."""

import sys
import textwrap
from collections.abc import Sequence

from paperread.cli import ui
from paperread.model.text import one_line

_NARROWEST = 24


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
    cells = [[one_line(cell) for cell in row] for row in [header, *rows]]
    widths = {i: min(max(_size(row[i]) for row in cells), 40) for i in range(len(header) - 1)}
    room = None
    if sys.stdout.isatty():
        for name in optional:
            if ui.width() - sum(width + 2 for width in widths.values()) < _NARROWEST + 8:
                del widths[header.index(name)]
        room = max(ui.width() - sum(width + 2 for width in widths.values()), _NARROWEST)
    flush_right = {header.index(name) for name in right}
    lines = []
    for row in cells:
        parts = []
        for i, width in widths.items():
            padding = " " * (width - _size(row[i]))
            parts.append(padding + row[i] if i in flush_right else row[i] + padding)
        last = (textwrap.wrap(row[-1], room) or [""]) if wrap and room else [_cut(row[-1], room)]
        lines.append("  ".join([*parts, last[0]]).rstrip())
        lines += [" " * (sum(widths.values()) + 2 * len(widths)) + rest for rest in last[1:]]
    ui.say((lines[0], "dim"))
    sys.stdout.write("".join(f"{line}\n" for line in lines[1:]))


def _size(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _cut(text: str, room: int | None) -> str:
    if room is None or _size(text) <= room:
        return text
    from rich.cells import set_cell_size

    return set_cell_size(text, room - 1).rstrip() + "…"
