"""Gathers the lines of a page that are no text into groups, which may be displays."""

import re
from itertools import pairwise

from paperread.extract import limits
from paperread.extract.pdf.equation_numbers import EquationNumber
from paperread.extract.pdf.layout import Body
from paperread.extract.pdf.page import (
    Box,
    Kind,
    Page,
    TextLine,
    centre,
    overlap,
    rules_among,
    union,
)
from paperread.extract.pdf.running_text import BULLET
from paperread.extract.pdf.tolerances import (
    FLUSH_PT,
    INDENT_EM,
    MARGIN_PT,
    PHRASE_WORDS,
    QUAD_EM,
)

RELATION = re.compile("[=<>≤≥≈≡∼≃≅∝∈⊂⊆→←↦⇒⇔≔≜⩽⩾∑∫∏+−⊗]")
_TEXT_START = re.compile(r"(?:[A-Za-z][a-z]+,?|i\.e\.,?) [a-z]{2}|where\b")
_ONLY_WORDS = re.compile("[A-Za-z][a-z]{2,}([ -][A-Za-z]+)*[,:]?")
CONTINUING = frozenset("=+−×≤≥≈")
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


def group_lines(page: Page, body: Body, labels: _Labels) -> list[list[TextLine]]:
    """Runs of consecutive lines that are not text."""
    groups: list[list[TextLine]] = [[]]
    before: TextLine | None = None
    numbered = _numbered_lines(page, body, labels)
    bars = rules_among(page.graphics)
    numbered |= _parts_of(numbered, page.lines, bars, ("loose", "prose"))
    bare = {line for line in page.lines if line.kind == "loose" and not _is_text(line, body)}
    rest = in_fractions(page.lines, page)
    rest |= _parts_of(bare | rest, page.lines, bars, ("loose",))
    rest |= {
        row
        for above, row, below in zip(page.lines, page.lines[1:], page.lines[2:], strict=False)
        if _opens_chain(above, row, below, body)
    }
    for line in page.lines:
        textual = line.kind != "loose" or (line not in bare and not _is_case(line, groups[-1]))
        if textual and line not in numbered and line not in rest:
            groups.append([])
            before = line
            continue
        if not groups[-1] and line not in labels and before and _is_inline(line, before):
            continue
        groups[-1].append(line)
    return [group for lines in groups for group in _parted(lines, body)]


def in_fractions(lines: list[TextLine], page: Page) -> set[TextLine]:
    """Two lines of words around a bar that just fits them, and what stands beside the bar."""
    found: set[TextLine] = set()
    loose = [line for line in lines if line.kind == "loose"]
    for at, (over, under) in enumerate(pairwise(loose)):
        if abs(centre(over) - centre(under)) > FLUSH_PT or not under.follows(over):
            continue
        box = union([over, under])
        bars = (own for own in page.graphics if over.y < own.top < under.y and own.is_rule)
        if any(max(abs(bar.x0 - box.x0), abs(bar.x1 - box.x1)) < FLUSH_PT for bar in bars):
            near = loose[max(at - 1, 0) : at + 3]
            found.update(a for a in near if over.y <= a.y <= under.y and a.left == over.left)
    return found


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
        band = union([lines[index]])
        for others in (lines[index + 1 : index + limits.DISPLAY_LINES], before):
            passed: list[TextLine] = []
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


def _opens_chain(above: TextLine, line: TextLine, below: TextLine, body: Body) -> bool:
    """Whether a line at the margin is the first row of a display, which the next continues."""
    is_maths = (
        line.kind in ("loose", "prose") and not _TEXT_START.match(line.text) and not line.wordy
    )
    is_apart = line.y - above.y > body.leading + FLUSH_PT and bool(RELATION.search(line.text))
    goes_on = below.kind == "loose" and below.text[:1] in CONTINUING and below.indent > line.indent
    return is_maths and is_apart and goes_on and not line.full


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
    if line.text.startswith("•"):
        return True
    if _ONLY_WORDS.fullmatch(line.text) and not line.centred and line.font == body.font:
        return True
    if line.text.endswith(":") and words >= PHRASE_WORDS:
        return True
    if line.text[:1] in CONTINUING and not BULLET.match(line.text):
        return False
    opens = re.match(r"[A-Z][a-z]+[ ,.]|where ", line.text) or BULLET.match(line.text)
    is_clause = line.text.startswith("where ") and "=" in line.text and words <= PHRASE_WORDS
    is_aside = words > 1 and not (line.centred or is_clause)
    placed = line.indent < _ITEM_INDENT_EM * body.size or is_aside
    if opens and words and not line.has_cells and placed:
        return True
    if re.search(r"(?: [a-z]{2,},?){6}", line.text) and line.gap < QUAD_EM:
        return True
    most = 2 * _SENTENCE_WORDS if RELATION.search(line.text) else _SENTENCE_WORDS
    return line.font.mono or words > most
