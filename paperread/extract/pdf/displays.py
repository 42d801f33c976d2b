"""Finds displayed equations, and gives each row to its number."""

import re
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from paperread.extract import limits
from paperread.extract.formulas.displayed import Displayed, write_displays
from paperread.extract.formulas.reading import PrintedRow, drawn_within, read_formula
from paperread.extract.pdf.display_groups import CONTINUING, RELATION, group_lines, in_fractions
from paperread.extract.pdf.equation_numbers import EquationNumber, find_equation_numbers
from paperread.extract.pdf.ink import Ink
from paperread.extract.pdf.layout import Body
from paperread.extract.pdf.lines import make_line
from paperread.extract.pdf.numbered_rows import rows_by_number
from paperread.extract.pdf.page import Box, Page, TextLine, TextRun, centre, overlap, union
from paperread.extract.pdf.tolerances import (
    FLUSH_PT,
    MARGIN_PT,
    PHRASE_WORDS,
)
from paperread.model.notation import VARIABLE

_MATHS = re.compile(f"[{VARIABLE}=≤≥≈≡∼∈→∑∫⊗]")
_IN_THE_FLOW = ("loose", "prose", "display", "heading")

_OFF_CENTRE_EM = 3.0
_DISPLAY_INDENT_EM = 2.0
_SHORTEST_CHARACTERS = 5
_SIGNS_TO_WORDS_RATIO = 0.4


@dataclass(eq=False)
class PrintedDisplay:
    number: str
    lines: list[TextLine]
    formula: Displayed
    box: Box
    ink: Ink
    rows: list[PrintedRow]


def find_displays(pages: list[Page], body: Body) -> list[PrintedDisplay]:
    labels = find_equation_numbers(pages, body)
    found = []
    for page in pages:
        for group in group_lines(page, body, labels):
            own = [labels[line] for line in group if line in labels]
            if not own and (objection := _objection(group, page, body)):
                for line in group:
                    line.reject("an equation", objection)
                continue
            displays = _split(page, group, own, body)
            found += displays
            for line in group if displays else ():
                line.kind = "display"
    return _rejoined(found, pages)


def _rejoined(displays: list[PrintedDisplay], pages: list[Page]) -> list[PrintedDisplay]:
    """A display that goes on in the next column is one formula, where both parts could be read."""
    flow = (line for page in pages for line in page.lines if line.kind in _IN_THE_FLOW)
    following = dict(pairwise(flow))
    joined: list[PrintedDisplay] = []
    for display in displays:
        before = joined[-1] if joined else None
        goes_on = display.formula.latex and display.rows[0].opening in CONTINUING
        is_next = before and following.get(before.lines[-1]) is display.lines[0]
        if before and is_next and goes_on and before.formula.latex and not before.number:
            rows, lines = before.rows + display.rows, before.lines + display.lines
            ink = Ink(
                f"{before.ink.text}\n{display.ink.text}", before.ink.pieces + display.ink.pieces
            )
            (formula,) = write_displays([rows])
            display = PrintedDisplay(display.number, lines, formula, display.box, ink, rows)
            joined.pop()
        joined.append(display)
    return joined


def _is_set_off(group: list[TextLine], page: Page, body: Body) -> bool:
    """Whether there is more space above and below than between two lines of text."""
    box = union(group)
    room = body.leading - body.size + 2 * FLUSH_PT
    near = (a for a in page.lines if a.bottom > box.top - room and a.top < box.bottom + room)
    return not any(overlap(line, box) > 0 and line not in group for line in near)


def _objection(group: list[TextLine], page: Page, body: Body) -> str | None:
    """Why lines without a number are no display."""
    text, box = " ".join(line.text for line in group), union(group)
    main = max(group, key=lambda line: (not body.is_tiny(line.size), line.x1 - line.x0))
    if (
        body.is_tiny(main.size)
        or len(text) < _SHORTEST_CHARACTERS
        or len(group) > limits.DISPLAY_LINES
    ):
        return "it has no number, and is too small or too long"
    indented = box.x0 > main.left + _DISPLAY_INDENT_EM * body.size
    if not (indented or main.centred_within(1) or len(group) > 2 or _is_set_off(group, page, body)):
        return "it stands at the margin, as a line of text that is mostly maths does"
    centred = abs(centre(box) - (main.left + main.right) / 2) < _OFF_CENTRE_EM * body.size
    if main.font.anonymous:
        return None if centred and "=" in text else "it is not a centred equality"
    words, runs = sum(line.words for line in group), [run for line in group for run in line.runs]
    stated = re.search("[=≤≥<>≈≡∼∈→∑∫≔]", text) if words > PHRASE_WORDS else RELATION.search(text)
    if not stated:
        return "it has no number, and no sign such as ="
    if centred and "=" in text and in_fractions(group, page):
        return None
    maths = sum(len(run.text) for run in runs if run.font.math)
    letters = sum(run.font.italic and len(run.text) <= PHRASE_WORDS for run in runs)
    if maths + letters < 2 or len(_MATHS.findall(text)) + letters <= _SIGNS_TO_WORDS_RATIO * words:
        return "it has no number, and more words than maths"
    return None if centred or "=" in text else "it is neither centred nor an equality"


def _is_tombstone(run: TextRun, line: TextLine) -> bool:
    return run.text in ("□", "■", "∎", "⊓", "⊔", "⊓⊔") and abs(run.x1 - line.right) < MARGIN_PT


def _taken_back(runs: list[TextRun], group: list[TextLine], page: Page) -> list[TextRun]:
    """Pieces of tall signs that hang so far out that they were put in a line of text."""
    orders = [run.order for run in runs]
    among = range(min(orders, default=0) + 1, max(orders, default=0))
    taken = []
    for line in (line for line in page.lines if line.kind != "display" and line not in group):
        own = [run for run in line.runs if run.order in among and run.font.math == "large"]
        if own and len(own) < len(line.runs):
            line.runs = [run for run in line.runs if all(run is not other for other in own)]
        taken += own
    return taken


def _split(
    page: Page, group: list[TextLine], labels: list[EquationNumber], body: Body
) -> list[PrintedDisplay]:
    """One equation for each number. Rows without one go with the row that they continue."""
    numbering = {id(run) for label in labels for run in label.runs}
    runs = [run for line in group for run in line.runs if id(run) not in numbering]
    runs = [run for run in runs if not _is_tombstone(run, group[0])]
    runs += _taken_back(runs, group, page)
    block = union(group)
    drawn = [
        b
        for b in page.graphics
        if b.top < block.bottom + MARGIN_PT and b.bottom > block.top - MARGIN_PT
    ]
    rows = read_formula(runs, drawn_within(runs, drawn))
    labels = sorted(labels, key=lambda label: label.runs[0].y)
    owned = rows_by_number(rows, labels, body.size)
    drawing = [box for box in drawn if group[0].left <= box.x0 and box.x1 <= group[0].right]
    displays = []
    for label, own, formula in zip_longest(labels, owned, write_displays(owned)):
        if parts := [row.box for row in own] or drawing or ([block] if label else []):
            box = union(parts).padded(FLUSH_PT)
            box = box._replace(x0=box.x0 - FLUSH_PT, x1=box.x1 + FLUSH_PT)
            number = label.number if label else ""
            rows_runs = [row.runs for row in own] + ([label.runs] if label else [])
            pieces = [(make_line(runs, page.number), runs) for runs in rows_runs]
            ink = Ink(f"{formula.text} ({number})" if number else formula.text, pieces)
            displays.append(PrintedDisplay(number, group, formula, box, ink, own))
    return displays
