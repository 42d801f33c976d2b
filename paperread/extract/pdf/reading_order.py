"""Moves text that was drawn late to where it is read.

TeX draws a page in the order of reading. A browser draws the displays last, and a publisher's
program may do so with the title or the abstract. Such a block stands in an empty band above text
that was drawn before it, and it goes before that text. Other late words are mostly the rest of a
float, which would only part a paragraph, so they keep their place.
"""

from collections import deque
from dataclasses import replace

from paperread.extract import limits
from paperread.extract.pdf.equation_numbers import ends_in_number
from paperread.extract.pdf.layout import Body, column_of
from paperread.extract.pdf.lines import make_line
from paperread.extract.pdf.page import Page, TextLine, middle
from paperread.extract.pdf.tolerances import CELL_GAP_EM, FLUSH_PT, QUAD_EM

_Block = list[TextLine]


def put_in_order(page: Page, body: Body) -> None:
    """Floats have claimed their lines by now, since they are found by the order of drawing."""
    if len(page.lines) > limits.ORDERED_LINES:
        return
    placed: list[TextLine] = []
    texts: list[TextLine] = []  # the running text among them that has kept its place
    blocks = deque(_blocks(page.lines))
    while blocks:
        block = blocks.popleft()
        is_front = page.number == 1 and block[0].y < page.height / 2
        passed = _read_after(block, texts) if is_front or _is_display(block) else []
        if passed and (sides := _in_two_columns(block, page)):
            blocks.extendleft(reversed(sides))
        elif len(passed) > sum(line.wordy for line in block) and _is_free(block, placed):
            _insert(block, placed, passed)
        else:
            placed += block
            texts += [line for line in block if _is_text(line, body)]
    page.lines = placed


def _blocks(lines: list[TextLine]) -> list[_Block]:
    """Lines that are drawn one after the other, and stand close together."""
    blocks: list[_Block] = []
    top = bottom = 0.0
    for line in lines:
        room = QUAD_EM * line.size
        is_near = line.top < bottom + room and line.bottom > top - room
        if blocks and is_near and (line.y > bottom or not line.wordy):
            blocks[-1].append(line)
            # Only the pieces of a formula go back up.
            top, bottom = line.top if line.wordy else min(top, line.top), max(bottom, line.bottom)
        else:
            blocks.append([line])
            top, bottom = line.top, line.bottom
    return blocks


def _is_display(block: _Block) -> bool:
    signs = sum(bool(run.font.math) for line in block for run in line.runs)
    is_maths = signs > sum(line.words for line in block) or any("=" in a.text for a in block)
    return is_maths and not any(line.wordy for line in block)


def _is_text(line: TextLine, body: Body) -> bool:
    is_running = line.wordy and not line.has_cells and body.could_be_text(line)
    return line.kind in ("prose", "heading") or (line.kind == "loose" and is_running)


def _read_after(block: _Block, texts: list[TextLine]) -> list[TextLine]:
    """The text below a block in its column. For a display, also that in the column to its right."""
    bottom = max(line.bottom for line in block)
    left, right = min(line.left for line in block), max(line.right for line in block)
    is_display = _is_display(block)
    lower = (text for text in texts if bottom < middle(text) and left < text.right)
    return [text for text in lower if is_display or text.left < right]


def _in_two_columns(block: _Block, page: Page) -> list[_Block]:
    """Two displays that are level, one in each column, were taken for one. Empty if they aren't."""
    gutter = page.columns[0][1]
    sides: list[_Block] = [[], []]
    for line in block:
        left = [run for run in line.runs if run.x1 < gutter]
        right = [run for run in line.runs if run.x0 > gutter]
        is_crossed = len(left) + len(right) < len(line.runs)
        is_close = left and right and right[0].x0 - left[-1].x1 < CELL_GAP_EM * line.size
        if line.kind != "loose" or line.wordy or is_crossed or is_close:
            return []
        for side, runs in zip(sides, (left, right), strict=True):
            if runs:
                part = make_line(runs, page.number)
                part.left, part.right = column_of(page, part.x0, part.x1)
                side.append(part)
    return sides if all(sides) else []


def _is_free(block: _Block, placed: list[TextLine]) -> bool:
    """Whether no stage has claimed it, and nothing but an equation's number stands beside it."""
    top, bottom = min(line.top for line in block), max(line.bottom for line in block)
    level = (a for a in placed if min(bottom, a.bottom) - max(top, a.top) > FLUSH_PT)
    is_beside = any(_shares_column(block, a) and not ends_in_number(a) for a in level)
    return not is_beside and all(line.kind in ("loose", "prose") for line in block)


def _shares_column(block: _Block, other: TextLine) -> bool:
    return any(line.left < other.right and other.left < line.right for line in block)


def _insert(block: _Block, placed: list[TextLine], passed: list[TextLine]) -> None:
    """Before what stands below it in its column, or else at the end of that column."""
    column = [index for index, line in enumerate(placed) if _shares_column(block, line)]
    below = next((text for text in passed if _shares_column(block, text)), None)
    if below:
        place, bottom = placed.index(below), max(line.bottom for line in block)
        while place - 1 in column and middle(placed[place - 1]) > bottom:
            place -= 1
    else:
        place = max(column, default=-1) + 1
    order = placed[place - 1].runs[-1].order if place else 0
    for line in block:
        line.runs = [replace(run, order=order) for run in line.runs]
    placed[place:place] = block
