"""Sorts the runs of a display into its rows, and writes each as marked text."""

from dataclasses import dataclass, replace

from paperread.extract.pdf import linear
from paperread.extract.pdf.layout import Body
from paperread.extract.pdf.measures import LARGE_PRINT_RATIO, SCRIPT_RATIO
from paperread.extract.pdf.page import Box, TextRun, overlap, union

_OPERATORS = frozenset("∑∏⋃⋂⊕⊗")
_BETWEEN_ROWS_EM = 0.85  # the least
_LIMIT_EM = 0.5  # off its row's baseline: further than a script
_BELOW_ITS_SIGN_EM = 1.2
_BESIDE_ITS_SIGN_EM = 1.5  # that a wide limit may stand out


@dataclass
class DisplayRow:
    y: float
    text: str
    box: Box
    runs: list[TextRun]  # as they are written


def rows_in(runs: list[TextRun], bars: list[Box], body: Body) -> list[DisplayRow]:
    if not runs:
        return []
    size = max(r.size for r in runs if r.size < LARGE_PRINT_RATIO * body.size or r is runs[0])
    folded = linear.fold_fractions(linear.with_variables(runs, size, display=True), bars)
    large = [
        r for r in folded if r.size > SCRIPT_RATIO * size and r.font.math != "large" and r.text
    ]
    baselines: list[float] = []
    for run in sorted(large or folded, key=lambda run: run.x0 - run.x1):
        if all(abs(run.y - y) > _BETWEEN_ROWS_EM * size for y in baselines):
            baselines.append(run.y)
    members: dict[float, list[TextRun]] = {y: [] for y in sorted(baselines)}
    signs = [run for run in folded if run.text in _OPERATORS]
    for run in folded:
        level = run.y
        if signs and all(_is_limit(run, y, size) for y in baselines):
            # The limit of a sum may be nearer to the next row than to its own.
            over = [s for s in signs if overlap(s, run) > -size and s.top - size < run.y]
            over = [s for s in over if run.y < s.bottom + _BELOW_ITS_SIGN_EM * size]
            level = min(over, key=lambda s: abs(s.y - run.y), default=run).y
        members[min(baselines, key=lambda y: abs(y - level))].append(run)
    rows = []
    for y, own in members.items():
        ordered = _limits_last(own, y, size)
        rows.append(DisplayRow(y, linear.write(ordered, [], y, size), union(own), ordered))
    return rows


def _is_limit(run: TextRun, baseline: float, size: float) -> bool:
    return run.size < SCRIPT_RATIO * size and abs(run.y - baseline) > _LIMIT_EM * size


def _limits_last(runs: list[TextRun], baseline: float, size: float) -> list[TextRun]:
    """Order a row from left to right, with the limits of a sum after its sign."""
    names = ("max", "min", "lim", "sup", "inf")
    signs = [run for run in runs if run.text in _OPERATORS or run.text.endswith(names)]
    placed = []
    for run in runs:
        place = (run.x0, 0.0)
        if signs and _is_limit(run, baseline, size):
            sign = max(signs, key=lambda sign: overlap(sign, run))
            if overlap(sign, run) > -_BESIDE_ITS_SIGN_EM * size:
                place, run = (sign.x0, run.x0), replace(run, x0=sign.x0, x1=sign.x1)
        placed.append((place, run))
    return [run for _, run in sorted(placed, key=lambda item: item[0])]
