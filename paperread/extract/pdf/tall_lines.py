"""Joins again a line of text that a fraction or a high script has broken into several."""

from collections.abc import Sequence

from paperread.extract.pdf.fonts import BRACE_PIECES
from paperread.extract.pdf.page import Box, TextRun, rules_among
from paperread.extract.pdf.tolerances import SAME_LINE_EM, SCRIPT_RATIO

_ADJOINING_EM = 0.7  # the widest gap, which is that beside a relation in a loose line
_HIGHEST_SCRIPT_EM = 1.0
_FROM_BAR_EM = 1.1  # to the baseline of a numerator or a denominator
_OVERHANG_PT = 2.0
_NEAR_RUNS = 4
_LAST_RUNS = 60  # of a line, which tell its size and its end


def join_tall_lines(groups: list[list[TextRun]], graphics: Sequence[Box]) -> list[list[TextRun]]:
    bars = rules_among(graphics)
    joined: list[list[TextRun]] = []
    is_broken = False
    for group, following in zip(groups, [*groups[1:], []], strict=False):
        line, run = joined[-1][-_LAST_RUNS:] if joined else [], group[0]
        size = max(own.size for own in (*line, *group, *following[:1]))
        is_piece = bool(line) and (
            _is_denominator(run, line, bars, size) or _is_raised(run, line) or _is_brace(run, line)
        )
        if is_broken := is_piece or (is_broken and _resumes(run, line)):
            joined[-1] += group
        else:
            joined.append(list(group))
    return joined


def _main(line: list[TextRun]) -> TextRun:
    return max(line, key=lambda run: (run.font.math != "large", run.size))


def _has_maths(line: list[TextRun], run: TextRun) -> bool:
    return any(own.font.is_of_maths for own in (run, *line[-_NEAR_RUNS:]))


def _adjoins(run: TextRun, line: list[TextRun], size: float) -> bool:
    return abs(run.x0 - max(own.x1 for own in line)) < _ADJOINING_EM * size


def _is_denominator(run: TextRun, line: list[TextRun], bars: list[Box], size: float) -> bool:
    # A ∑ that opens the denominator hangs from so high that it is in the numerator's line.
    above = max(line, key=lambda own: (own.font.math != "large", own.order))
    if max(run.size, above.size) > SCRIPT_RATIO * size or not _has_maths(line, run):
        return False
    for bar in (bar for bar in bars if above.order < bar.order < run.order):
        ends = (
            own.x0 + _OVERHANG_PT > bar.x0 and own.x1 - _OVERHANG_PT < bar.x1
            for own in (above, run)
        )
        reach = _FROM_BAR_EM * size
        if all(ends) and bar.bottom - reach < above.y < bar.bottom < run.y < bar.bottom + reach:
            return True
    return False


def _is_raised(run: TextRun, line: list[TextRun]) -> bool:
    main = _main(line)
    is_near = abs(run.y - main.y) < _HIGHEST_SCRIPT_EM * main.size
    is_small = run.size < SCRIPT_RATIO * main.size
    return is_small and is_near and _has_maths(line, run) and _adjoins(run, line, main.size)


def _is_brace(run: TextRun, line: list[TextRun]) -> bool:
    """Whether it is a piece of a brace under a part of the line, or that brace's label."""
    is_label = line[-1].drawn[-1:] in BRACE_PIECES and run.size < SCRIPT_RATIO * _main(line).size
    is_under = run.x0 < max(own.x1 for own in line) and run.y > _main(line).y
    return is_under and (is_label or run.drawn[:1] in BRACE_PIECES)


def _resumes(run: TextRun, line: list[TextRun]) -> bool:
    main = _main(line)
    size = max(run.size, main.size)
    level = [own for own in line if own.y == main.y]  # a label may reach past the sign under it
    is_next = _adjoins(run, line, size) or _adjoins(run, level, size)
    return abs(run.y - main.y) < SAME_LINE_EM * size and is_next
