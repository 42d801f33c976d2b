"""Joins the pages of a long table."""

from paperread.extract.tables.grid import Grid


def joined_pages(pages: list[list[Grid]]) -> list[Grid]:
    """The parts of the whole table, from those on each page. None unless all of it can be read."""
    if not pages or not all(pages):
        return []
    parts = list(pages[0])
    for first, *others in pages[1:]:
        if first.width == parts[-1].width and not first.title:
            parts[-1] = _joined(parts[-1], first)
        elif first.header_rows:
            parts.append(first)
        else:
            return []
        parts += others
    return parts


def _joined(upper: Grid, lower: Grid) -> Grid:
    """A head that the next page repeats is left out, and so is the rule at the break."""
    head = upper.header_rows
    repeated = head if lower.rows[:head] == upper.rows[:head] else 0
    shift = upper.height - repeated
    cells = [cell._replace(row=cell.row + shift) for cell in lower.cells if cell.row >= repeated]
    ruled = {row + shift for row in lower.ruled if row > repeated}
    if lower.header_rows and not repeated and lower.header_rows in lower.ruled:
        ruled.add(shift)  # other heads
    return Grid(upper.cells + cells, head, upper.ruled | ruled, upper.title)
