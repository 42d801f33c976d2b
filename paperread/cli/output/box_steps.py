"""An algorithm box's table of variables, in as many parts as the terminal's width needs."""

import unicodedata

from paperread.cli.output import ui
from paperread.model.box_steps import BoxSteps

_INDENT, _GAP = "    ", "  "


def show_steps(steps: BoxSteps) -> None:
    ui.say()
    if steps.reason:
        ui.paragraph(f"Not stepped through. {steps.reason}", "dim", "  ")
        return
    ui.say(("  Stepped through by paperread, with these inputs", "bold"))
    for value in steps.inputs:
        ui.paragraph(f"{value.name} = {value.text}  ({value.origin})", "", _INDENT * 2, _INDENT)
    table = [("", *steps.columns), *((row.turn, *row.cells) for row in steps.rows)]
    widths = [max(map(_width, column)) for column in zip(*table, strict=True)]
    for part in _parts(widths):
        ui.say()
        for row in (row for row in table if any(row[column] for column in part)):
            cells = (row[n] + " " * (widths[n] - _width(row[n])) for n in (0, *part))
            ui.say((_INDENT + _GAP.join(cells).rstrip(), "" if row[0] else "bold"))
    ui.say()
    ends = "; ".join(f"{value.name} = {value.text}" for value in steps.results)
    ui.paragraph(f"It ends with {ends}.", indent="  ")
    for assumption in steps.assumptions:
        ui.paragraph(assumption, "dim", _INDENT, "  - ")


def _parts(widths: list[int]) -> list[list[int]]:
    """The columns of each part. The first, which names the turn, stands in all of them."""
    room = ui.width() - len(_INDENT) - widths[0]
    parts: list[list[int]] = []
    for column in range(1, len(widths)):
        if not parts or sum(len(_GAP) + widths[n] for n in (*parts[-1], column)) > room:
            parts.append([])
        parts[-1].append(column)
    return parts


def _width(text: str) -> int:
    return sum(not unicodedata.combining(character) for character in text)
