"""Finds displayed equations, and gives each row to its number."""

import re
from dataclasses import dataclass
from itertools import zip_longest

from paperread.extract import limits
from paperread.extract.formulas.displayed import Displayed, write_displays
from paperread.extract.formulas.glyphs import whole
from paperread.extract.formulas.reading import drawn_within, read_formula
from paperread.extract.pdf.equation_numbers import EquationNumber, find_equation_numbers
from paperread.extract.pdf.ink import Ink
from paperread.extract.pdf.layout import Body
from paperread.extract.pdf.lines import make_line
from paperread.extract.pdf.measures import (
    FLUSH_PT,
    INDENT_EM,
    MARGIN_PT,
    PHRASE_WORDS,
    QUAD_EM,
)
from paperread.extract.pdf.numbered_rows import rows_by_number
from paperread.extract.pdf.page import Box, Kind, Page, TextLine, TextRun, centre, overlap, union
from paperread.extract.pdf.running_text import BULLET
from paperread.model.notation import VARIABLE

_MATHS = re.compile(f"[{VARIABLE}=≤≥≈≡∼∈→∑∫⊗]")
_RELATION = re.compile("[=<>≤≥≈≡∼≃≅∝∈⊂⊆→←↦⇒⇔≔≜⩽⩾∑∫∏+−⊗]")
_TEXT_START = re.compile(r"(?:[A-Za-z][a-z]+,?|i\.e\.,?) [a-z]{2}|where\b")
_CONTINUING = frozenset("=+−×≤≥≈")
_PLAIN_WORD = re.compile(r"(?:^| )[A-Za-z][a-z]+(?=[ ,.:\x02]|$)")
_Labels = dict[TextLine, EquationNumber]

_BETWEEN_ROWS_RATIO = 1.3  # of the leading: the most that is empty between two rows
_ABOVE_ITS_START_PT = 40.0  # that a tall display may reach
_SAME_ROW_RATIO = 0.9  # of the leading, from a row to the number beside it
_ROW_ABOVE_RATIO = (-0.4, 1.9)  # and to a number on a line of its own
_SHARED_HEIGHT_EM = 0.45  # more than a line of text shares with a display, however squeezed
_APART_EM = 1.5
_PASSED_LINES = 3  # such as limits, between two that reach into a row
_MATHS_RUNS_RATIO = 0.25
_INLINE_PT = 15.0  # past the end of a line, for a piece of its maths
_SPREAD_EM = 3.0  # the widest gap in a line of text at the margin
_ITEM_INDENT_EM = 3.6
_SENTENCE_TAIL_CHARACTERS = 25
_SENTENCE_WORDS = 4  # more are text, unless there is a relation; twice as many, even then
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


def find_displays(pages: list[Page], body: Body) -> list[PrintedDisplay]:
    labels = find_equation_numbers(pages, body)
    found = []
    for page in pages:
        for group in _groups(page, body, labels):
            own = [labels[line] for line in group if line in labels]
            if not own and (objection := _objection(group, page, body)):
                for line in group:
                    line.reject("an equation", objection)
                continue
            displays = _split(page, group, own, body)
            found += displays
            for line in group if displays else ():
                line.kind = "display"
    return found


def _groups(page: Page, body: Body, labels: _Labels) -> list[list[TextLine]]:
    """Runs of consecutive lines that are not text."""
    groups: list[list[TextLine]] = [[]]
    before: TextLine | None = None
    numbered = _numbered_lines(page, body, labels)
    bars = [box for box in page.graphics if box.is_rule][: limits.RULES_PER_PAGE]
    numbered |= _parts_of(numbered, page.lines, bars, ("loose", "prose"))
    bare = {line for line in page.lines if line.kind == "loose" and not _is_text(line, body)}
    rest = _parts_of(bare, page.lines, bars, ("loose",))
    for line in page.lines:
        textual = line.kind != "loose" or (_is_text(line, body) and not _is_case(line, groups[-1]))
        if textual and line not in numbered and line not in rest:
            groups.append([])
            before = line
            continue
        if not groups[-1] and line not in labels and before and _is_inline(line, before):
            continue
        groups[-1].append(line)
    return [group for lines in groups for group in _parted(lines, body)]


def _parted(lines: list[TextLine], body: Body) -> list[list[TextLine]]:
    """Lines with no text between them, cut wherever nothing stands for more than a line."""
    groups: list[list[TextLine]] = []
    for line in lines:
        groups.append([line])
        # A row's pieces come in any order, so a later one may close the gap.
        while len(groups) > 1 and _are_near(groups[-2], groups[-1], body):
            groups[-2:] = [groups[-2] + groups[-1]]
    return groups


def _are_near(above: list[TextLine], below: list[TextLine], body: Body) -> bool:
    one, other = (union(lines[-limits.DISPLAY_LINES :]) for lines in (above, below))
    is_close = other.top < one.bottom + _BETWEEN_ROWS_RATIO * body.leading
    return is_close and other.bottom > one.top - _ABOVE_ITS_START_PT


def _numbered_lines(page: Page, body: Body, labels: _Labels) -> set[TextLine]:
    """Lines with a number, and the rows so wide that their number stands on a line of its own."""
    numbered = set()
    least, most = _ROW_ABOVE_RATIO
    for index, line in enumerate(page.lines):
        if line not in labels:
            continue
        numbered.add(line)
        for other in page.lines[
            max(index - limits.LINES_FROM_NUMBER, 0) : index + limits.LINES_FROM_NUMBER
        ]:
            rise = (line.y - other.y) / body.leading
            if len(line.runs) > len(labels[line].runs):
                near = abs(rise) < _SAME_ROW_RATIO and other.kind != "prose"
            else:
                near = least < (-rise if labels[line].left else rise) < most
            maths = sum(bool(r.font.math) for r in other.runs) > _MATHS_RUNS_RATIO * len(other.runs)
            textual = other.words > _SENTENCE_WORDS or _TEXT_START.match(other.text)
            free = other.kind in ("loose", "prose") or other.kind == line.kind
            in_column = other.left <= line.x0 + MARGIN_PT <= other.right
            if near and maths and free and not textual and in_column:
                numbered.add(other)
    return numbered


def _parts_of(
    rows: set[TextLine], lines: list[TextLine], bars: list[Box], free: tuple[Kind, ...]
) -> set[TextLine]:
    """What is drawn next to one of these rows and reaches into it, as a numerator of words does."""
    found: set[TextLine] = set()
    for index in (index for index, line in enumerate(lines) if line in rows and line not in found):
        before = lines[max(index - limits.DISPLAY_LINES, 0) : index][::-1]
        for others in (before, lines[index + 1 : index + limits.DISPLAY_LINES]):
            band, passed = union([lines[index]]), list[TextLine]()
            for line in others:
                is_text = line.kind == "prose" and line.indent < MARGIN_PT
                if is_text or line.kind not in free or len(passed) > _PASSED_LINES:
                    break
                passed.append(line)
                if line.left == lines[index].left and _reaches(line, band, bars):
                    found.update(passed)
                    band, passed = union([band, *passed]), []
    return found


def _reaches(line: TextLine, band: Box, bars: list[Box]) -> bool:
    shared = min(line.bottom, band.bottom) - max(line.top, band.top)
    # The short last line of a paragraph may stand beside the top of a display.
    is_aside = line.indent < INDENT_EM * line.size and overlap(line, band) < -_APART_EM * line.size
    if shared > _SHARED_HEIGHT_EM * line.size:
        return not (is_aside and line.words)
    spanning = (bar for bar in bars if bar.x0 - FLUSH_PT < line.x0 and line.x1 < bar.x1 + FLUSH_PT)
    near = (b for b in spanning if max(b.top - line.bottom, line.top - b.bottom) < line.size)
    return any(band.top < bar.top < band.bottom for bar in near)


def _is_case(line: TextLine, above: list[TextLine]) -> bool:
    """A row to the right of a tall brace, which may be mostly words."""
    braced = (other for other in above if other.runs[-1].font.math == "large")
    return any(-FLUSH_PT < line.x0 - other.x1 < line.size for other in braced)


def _is_inline(line: TextLine, before: TextLine) -> bool:
    """A piece of tall maths within a line of text."""
    return abs(line.y - before.y) < before.size and before.x0 < line.x0 < before.x1 + _INLINE_PT


def _is_text(line: TextLine, body: Body) -> bool:
    if body.is_tiny(line.size):
        return line.wordy
    words = len(_PLAIN_WORD.findall(line.text))
    if line.indent < MARGIN_PT:
        tail = line.text.endswith(".") and len(line.text) < _SENTENCE_TAIL_CHARACTERS
        return (words > 0 and line.gap < _SPREAD_EM) or tail
    if line.text.endswith(":") and words >= PHRASE_WORDS:
        return True
    if line.text[:1] in _CONTINUING and not BULLET.match(line.text):
        return False
    opens = re.match(r"[A-Z][a-z]+[ ,.]", line.text) or BULLET.match(line.text)
    placed = line.indent < _ITEM_INDENT_EM * body.size or (words > 1 and not line.centred)
    if opens and words and not line.has_cells and placed:
        return True
    if re.search(r"(?: [a-z]{2,},?){6}", line.text) and line.gap < QUAD_EM:
        return True
    most = 2 * _SENTENCE_WORDS if _RELATION.search(line.text) else _SENTENCE_WORDS
    return line.font.mono or words > most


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
    stated = re.search("[=≤≥<>≈≡∼∈→∑∫≔]", text) if words > PHRASE_WORDS else _RELATION.search(text)
    if not stated:
        return "it has no number, and no sign such as ="
    maths = sum(len(run.text) for run in runs if run.font.math)
    letters = sum(run.font.italic and len(run.text) <= PHRASE_WORDS for run in runs)
    if maths + letters < 2 or len(_MATHS.findall(text)) + letters <= _SIGNS_TO_WORDS_RATIO * words:
        return "it has no number, and more words than maths"
    return None if centred or "=" in text else "it is neither centred nor an equality"


def _is_tombstone(run: TextRun, line: TextLine) -> bool:
    return run.text in ("□", "■", "∎") and abs(run.x1 - line.right) < MARGIN_PT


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
    drawn = [b for b in page.graphics if b.top < block.bottom and b.bottom > block.top - FLUSH_PT]
    rows = read_formula(list(map(whole, runs)), drawn_within(runs, drawn))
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
            displays.append(PrintedDisplay(number, group, formula, box, ink))
    return displays
