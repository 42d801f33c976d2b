"""Finds displayed equations and their numbers."""

import re
from dataclasses import dataclass, replace

from paperread.extract.pdf import linear
from paperread.extract.pdf.equation_numbers import EquationNumber, find_equation_numbers
from paperread.extract.pdf.layout import BULLET, Body
from paperread.extract.pdf.page import Box, Page, TextLine, TextRun, overlap, union
from paperread.model.notation import VARIABLE

_MATHS = re.compile(f"[{VARIABLE}=≤≥≈≡∼∈→∑∫⊗]")
_RELATION = re.compile("[=<>≤≥≈≡∼≃≅∝∈⊂⊆→←↦⇒⇔≔≜⩽⩾∑∫∏+−⊗]")
_OPERATORS = frozenset("∑∏⋃⋂⊕⊗")
_TEXT_START = re.compile(r"(?:[A-Za-z][a-z]+,?|i\.e\.,?) [a-z]{2}|where\b")
_CONTINUATION = re.compile(r"[=<>≤≥≈≡∼≃+−×·⊗]")


@dataclass(eq=False)
class PrintedDisplay:
    number: str
    lines: list[TextLine]
    text: str
    box: Box


def find_displays(pages: list[Page], body: Body) -> list[PrintedDisplay]:
    by_line = find_equation_numbers(pages, body)
    found = []
    for page in pages:
        rules = [box for box in page.graphics if box.is_rule]
        for group in _groups(page, body, by_line):
            own = [by_line[line] for line in group if line in by_line]
            if own or _is_display(group, body, _is_set_off(group, page, body)):
                shown = _split(page, group, own, rules, body)
                found += shown
                for line in group if shown else ():
                    line.kind = "display"
    return found


def _groups(page: Page, body: Body, labels: dict[TextLine, EquationNumber]) -> list[list[TextLine]]:
    """Runs of consecutive lines that are not text."""
    groups: list[list[TextLine]] = [[]]
    bottom = top = 0.0
    before: TextLine | None = None
    numbered = _numbered_lines(page, body, labels)
    for line in page.lines:
        wanted = line in numbered
        if not wanted and (line.kind != "loose" or _is_text(line, body)):
            groups.append([])
            before = line
            continue
        if not groups[-1] and line not in labels and before and _is_inline(line, before):
            continue
        if groups[-1] and (line.top > bottom + 1.3 * body.leading or line.bottom < top - 40):
            groups.append([])
        if not groups[-1]:
            top, bottom = line.top, line.bottom
        groups[-1].append(line)
        top, bottom = min(top, line.top), max(bottom, line.bottom)
    return [group for group in groups if group]


def _numbered_lines(
    page: Page, body: Body, labels: dict[TextLine, EquationNumber]
) -> set[TextLine]:
    """Lines with a number, and the rows so wide that their number stands on a line of its own."""
    numbered = set()
    for index, line in enumerate(page.lines):
        if line not in labels:
            continue
        numbered.add(line)
        for other in page.lines[max(index - 12, 0) : index + 12]:
            rise = (line.y - other.y) / body.leading
            alone = len(line.runs) == len(labels[line].runs)
            near = abs(rise) < 0.9 and other.kind != "prose" if not alone else -0.4 < rise < 1.9
            if labels[line].left and alone:
                near = -1.9 < rise < 0.4
            maths = sum(bool(run.font.math) for run in other.runs) > len(other.runs) / 4
            textual = other.words > 4 or _TEXT_START.match(other.text)
            free = other.kind in ("loose", "prose") or other.kind == line.kind
            if near and maths and free and not textual and other.left <= line.x0 + 3 <= other.right:
                numbered.add(other)
    return numbered


def _is_inline(line: TextLine, before: TextLine) -> bool:
    """A piece of tall maths within a line of text."""
    return abs(line.y - before.y) < 0.95 * before.size and before.x0 < line.x0 < before.x1 + 15


def _is_text(line: TextLine, body: Body) -> bool:
    indent = (line.x0 - line.left) / body.size
    if line.size < 0.8 * body.size:
        return line.words > 3
    wordy = len(re.findall(r"(?:^| )[A-Za-z][a-z]+(?=[ ,.:\x02]|$)", line.text))
    if indent < 0.3:
        return (wordy > 0 and line.gap < 3) or (line.text.endswith(".") and len(line.text) < 25)
    opens = re.match(r"[A-Z][a-z]+[ ,.]", line.text) or BULLET.match(line.text)
    if opens and wordy and line.gap < 1.6 and (indent < 3.6 or (wordy > 1 and not line.centred)):
        return True
    if re.search(r"(?: [a-z]{2,},?){6}", line.text) and line.gap < 0.9:
        return True
    return line.font.mono or (wordy > 4 and not _RELATION.search(line.text)) or wordy > 8


def _is_set_off(group: list[TextLine], page: Page, body: Body) -> bool:
    """Whether there is more space above and below than between two lines of text."""
    box = union(group)
    room = body.leading - body.size + 3
    near = (a for a in page.lines if a.bottom > box.top - room and a.top < box.bottom + room)
    return not any(overlap(line, box) > 0 and line not in group for line in near)


def _is_display(group: list[TextLine], body: Body, set_off: bool) -> bool:
    text = " ".join(line.text for line in group)
    main = max(group, key=lambda line: (line.size > 0.8 * body.size, line.x1 - line.x0))
    box = union(group)
    maths = sum(len(run.text) for line in group for run in line.runs if run.font.math)
    centred = abs(box.x0 + box.x1 - main.left - main.right) < 6 * body.size
    # At the margin it may be a line of text that happens to be mostly maths.
    placed = (
        set_off or box.x0 > main.left + 2 * body.size or main.centred_within(1) or len(group) > 2
    )
    if main.size < 0.75 * body.size or len(text) < 5 or not placed or len(group) > 150:
        return False
    if main.font.anonymous:
        return centred and "=" in text
    if sum(line.words for line in group) > 3 and not re.search("[=≤≥<>≈≡∼∈→∑∫≔]", text):
        return False
    letters = sum(run.font.italic and len(run.text) < 4 for line in group for run in line.runs)
    dense = maths + letters >= 2 and len(_MATHS.findall(text)) + letters > 0.4 * sum(
        line.words for line in group
    )
    return bool(dense and _RELATION.search(text) and (centred or "=" in text))


def _split(
    page: Page, group: list[TextLine], labels: list[EquationNumber], rules: list[Box], body: Body
) -> list[PrintedDisplay]:
    """One equation for each number. Rows without one go with the row that they continue."""
    numbering = {id(run) for label in labels for run in label.runs}
    runs = [run for line in group for run in line.runs if id(run) not in numbering]
    whole = union(group)
    bars = [r for r in rules if whole.top - 2 < r.top < whole.bottom and overlap(r, whole) > 0]
    rows = _rows(runs, bars, body)
    labels = sorted(labels, key=lambda label: label.runs[0].y)
    owned: list[list[_Row]] = [[] for _ in range(len(labels) or 1)]
    owner = 0
    for position, row in enumerate(rows):
        level = [
            i for i, label in enumerate(labels) if abs(label.runs[0].y - row.y) < 0.45 * body.size
        ]
        ahead = [i for i, label in enumerate(labels) if label.runs[0].y > row.y]
        if level:
            owner = level[0]
        elif ahead and not (position and _CONTINUATION.match(row.text) and owned[owner]):
            owner = ahead[0]
        owned[owner].append(row)
    shown = []
    for number, own in zip([label.number for label in labels] or [""], owned, strict=True):
        drawing = [b for b in page.graphics if b.top < whole.bottom and b.bottom > whole.top]
        drawing = [b for b in drawing if group[0].left <= b.x0 and b.x1 <= group[0].right]
        parts = [row.box for row in own] or drawing or ([whole] if number else [])
        if parts:
            box = union(parts)
            padded = Box(box.x0 - 3, box.top - 1.5, box.x1 + 3, box.bottom + 1)
            shown.append(PrintedDisplay(number, group, "\n".join(row.text for row in own), padded))
    return shown


@dataclass
class _Row:
    y: float
    text: str
    box: Box


def _rows(runs: list[TextRun], bars: list[Box], body: Body) -> list[_Row]:
    if not runs:
        return []
    size = max(run.size for run in runs if run.size < 1.3 * body.size or run is runs[0])
    folded = linear.fold_fractions(linear.with_variables(runs, size, display=True), bars)
    large = [r for r in folded if r.size > 0.85 * size and r.font.math != "large" and r.text]
    baselines: list[float] = []
    for run in sorted(large or folded, key=lambda run: run.x0 - run.x1):
        if all(abs(run.y - y) > 0.85 * size for y in baselines):
            baselines.append(run.y)
    members: dict[float, list[TextRun]] = {y: [] for y in sorted(baselines)}
    signs = [run for run in folded if run.text in _OPERATORS]
    for run in folded:
        # The limit of a sum may be nearer to the next row than to its own.
        over = [
            s
            for s in signs
            if overlap(s, run) > -size and s.top - size < run.y < s.bottom + 1.2 * size
        ]
        limit = run.size < 0.85 * size and all(abs(y - run.y) > 0.45 * size for y in baselines)
        level = min(over, key=lambda s: abs(s.y - run.y)).y if over and limit else run.y
        members[min(baselines, key=lambda y: abs(y - level))].append(run)
    return [
        _Row(y, linear.write(_limits_last(own, y, size), [], y, size), union(own))
        for y, own in members.items()
    ]


def _limits_last(runs: list[TextRun], baseline: float, size: float) -> list[TextRun]:
    """Order a row from left to right, with the limits of a sum after its sign."""
    signs = [
        r
        for r in runs
        if r.text in _OPERATORS or r.text.endswith(("max", "min", "lim", "sup", "inf"))
    ]
    placed = []
    for run in runs:
        if signs and run.size < 0.85 * size and abs(run.y - baseline) > 0.55 * size:
            sign = max(signs, key=lambda sign: overlap(sign, run))
            if overlap(sign, run) > -1.5 * size:
                run = replace(run, x0=sign.x0 + 0.01 + run.x0 / 1e4, x1=sign.x1)
        placed.append(run)
    return sorted(placed, key=lambda run: run.x0)
