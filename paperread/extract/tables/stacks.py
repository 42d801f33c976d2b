"""Finds the cells of several lines, from the order in which a table is drawn.

A table is drawn cell by cell. So where the drawing goes down before it has finished a row, it is
still in the same cell.
"""

from collections import Counter
from dataclasses import replace

from paperread.extract.pdf.page import centre, union
from paperread.extract.pdf.tolerances import MARGIN_PT, NEXT_LINE_EM, SAME_LINE_EM, SCRIPT_RATIO
from paperread.extract.tables.grid import is_number
from paperread.extract.tables.phrases import Phrase
from paperread.extract.tables.rulings import Rulings


def stacked(phrases: list[Phrase], rulings: Rulings) -> list[Phrase]:
    """One phrase stands for each such cell, on the baseline that its row mostly has."""
    rows: list[list[list[Phrase]]] = []
    neighbours = zip([None, *phrases], phrases, [*phrases[1:], None], strict=False)
    for before, phrase, after in neighbours:
        if (
            before
            and _is_under(phrase, before)
            and not rulings.parts(before.y, phrase.y, phrase)
            and not (after and phrase.x1 < after.x0 < before.x1)  # then it spans columns
        ):
            rows[-1][-1].append(phrase)
        elif before and phrase.x0 > before.x1:
            rows[-1].append([phrase])
        else:
            rows.append([[phrase]])
    found = []
    for row in rows:
        # The first cell may only be a title, over a row of its own.
        if len(row) == 1 or row[1][0].y > row[0][-1].y - 1:
            found += row.pop(0)
        levels = Counter(round(phrase.y) for cell in row for phrase in cell)
        level = max(levels, key=levels.__getitem__, default=0)
        for cell in row:
            main, box = min(cell, key=lambda phrase: abs(phrase.y - level)), union(cell)
            found.append(replace(main, x0=box.x0, x1=box.x1, stack=cell) if cell[1:] else main)
    return found


def _is_under(phrase: Phrase, above: Phrase) -> bool:
    step = phrase.y - above.y
    numbers = is_number(above.text) and is_number(phrase.text) and phrase.text[0] not in "(±"
    offsets = (phrase.x0 - above.x0, phrase.x1 - above.x1, centre(phrase) - centre(above))
    aligned = min(map(abs, offsets)) < MARGIN_PT
    # A note in small print may be indented.
    is_note = phrase.size < SCRIPT_RATIO * above.size and above.x0 < phrase.x0 < above.x1
    is_next = SAME_LINE_EM * phrase.size < step < NEXT_LINE_EM * max(phrase.size, above.size)
    return is_next and (aligned or is_note) and not numbers
