"""Writes runs as marked text, with their scripts, fractions and variables."""

import re
from dataclasses import replace

from paperread.extract import limits
from paperread.extract.pdf import fonts
from paperread.extract.pdf.lines import is_space
from paperread.extract.pdf.measures import AXIS_EM, FLUSH_PT, MARGIN_PT, SCRIPT_RATIO, WIDE_SPACE_EM
from paperread.extract.pdf.page import Box, TextLine, TextRun, union
from paperread.model import notation
from paperread.model.notation import END, SUB, SUP

_COMBINING = "".join(fonts.ACCENTS.values())
_SMALL_WORD = re.compile(
    r"\b(?:[Ii]f|[Ll]et|and|for|the|all|are|i[ns]|o[fnr]|be|to|by|as|an|at|we)\b"
)
_FOLDED = fonts.font_named("FoldedMath")
_FORMULA_CHARACTERS = 12  # the longest run in a text font that may be variables
_NAME_CHARACTERS = 3  # and the longest outside a display
_OVERHANG_PT = 2.5  # of a numerator past its bar
_FROM_BAR_EM = 1.55  # to the baseline of a numerator or a denominator
_DEEPEST_SCRIPT = 3
_RAISED_EM = 0.15
_LOWERED_EM = 0.07
_ITALIC_CORRECTION_EM = 0.25


def write_line(line: TextLine, rules: list[Box]) -> str:
    if len(line.runs) == 1 and not line.font.math:
        return fonts.compose(line.text)
    near = [rule for rule in rules if line.top < rule.top < line.bottom]
    return write(line.runs, near, line.y, line.size)


def write(runs: list[TextRun], rules: list[Box], baseline: float, size: float) -> str:
    runs = with_variables(runs, size)
    for rule in rules:
        runs = _with_underscore(runs, rule)
    return fonts.compose(_scripted(fold_fractions(runs, rules), baseline, size, 0))


def _with_underscore(runs: list[TextRun], rule: Box) -> list[TextRun]:
    """TeX draws it as a short rule on the baseline."""
    for index, run in enumerate(runs[:-1]):
        between = run.x1 - 1 < rule.x0 and rule.x1 < runs[index + 1].x0 + 1
        snug = runs[index + 1].x0 - run.x1 < run.size
        if between and snug and abs(rule.bottom - run.y) < 1:
            joined = replace(run, text=run.text + "_", x1=runs[index + 1].x0)
            return [
                *runs[:index],
                joined,
                replace(runs[index + 1], spaced=False),
                *runs[index + 2 :],
            ]
    return runs


def with_variables(runs: list[TextRun], size: float, *, display: bool = False) -> list[TextRun]:
    """Many papers set their variables in the italic or the bold of the text font."""
    result = list(runs)
    for index, run in enumerate(runs):
        font = run.font
        if (
            font.math
            or not (font.italic or font.bold or font.anonymous)
            or len(run.text) > _FORMULA_CHARACTERS
        ):
            continue
        beside = [other for other in runs[max(index - 1, 0) : index + 2] if other is not run]
        in_formula = display or any(
            other.font.math or other.size < SCRIPT_RATIO * size for other in beside
        )
        if len(run.text.rstrip(_COMBINING)) == 1:
            variable = bool(beside) and not any(_joined(run, other, size) for other in beside)
        else:
            short = display or (len(run.text) <= _NAME_CHARACTERS and " " not in run.text)
            variable = in_formula and short and font.italic and not _SMALL_WORD.search(run.text)
        if variable:
            style = "bold" if font.bold else "italic"
            result[index] = replace(run, text=notation.styled(run.text, style))
    return result


def _joined(letter: TextRun, other: TextRun, size: float) -> bool:
    """Whether a letter is only a part of a word, or of a phrase in its own font."""
    if other.y != letter.y or other.font.math or not other.text[:2].isalpha():
        return False
    apart = max(other.x0 - letter.x1, letter.x0 - other.x1)
    return (
        apart < WIDE_SPACE_EM * size
        if other.font == letter.font
        else apart < 1 and other.x0 > letter.x0
    )


def fold_fractions(runs: list[TextRun], rules: list[Box]) -> list[TextRun]:
    """Replace what stands over and under each bar by one run, the innermost first."""
    for rule in sorted(rules, key=lambda rule: rule.x1 - rule.x0)[: limits.FRACTIONS_PER_LINE]:
        inside = [r for r in runs if rule.x0 - FLUSH_PT < r.x0 and r.x1 < rule.x1 + _OVERHANG_PT]
        if not inside:
            continue
        above = [r for r in inside if 0 < rule.bottom - r.y < _FROM_BAR_EM * r.size]
        below = [r for r in inside if 0 < r.y - rule.bottom < _FROM_BAR_EM * r.size + FLUSH_PT]
        root = next((r for r in runs if r.text == "√" and abs(r.x1 - rule.x0) < _OVERHANG_PT), None)
        if root and below and abs(root.top - rule.top) < root.size:
            used, text = [root, *below], "√" + notation.grouped(_part(below))
            y = max(below, key=lambda r: r.size).y
        elif above and below:
            used, text = above + below, notation.fraction(_part(above), _part(below))
            y = rule.top + AXIS_EM * max(r.size for r in used)
            after = [r for r in runs if 0 < r.x0 - rule.x1 < MARGIN_PT and abs(r.y - y) < MARGIN_PT]
            if any(r.text[:1].isalnum() for r in after):
                text += " "  # 1/2 x, not 1/2x
        else:
            continue
        size = max(r.size for r in used)
        taken = set(map(id, used))
        first = next(r for r in runs if id(r) in taken)
        x0, top, x1, bottom, _ = union([*used, rule])
        whole = TextRun(text, x0, x1, y, top, bottom, size, first.spaced, _FOLDED, first.order)
        runs = [whole if r is first else r for r in runs if r is first or id(r) not in taken]
    return runs


def _part(runs: list[TextRun]) -> str:
    main = max(runs, key=lambda run: run.size)
    return _scripted(sorted(runs, key=lambda run: run.x0), main.y, main.size, 1)


def _scripted(runs: list[TextRun], baseline: float, size: float, depth: int) -> str:
    parts: list[str] = []
    scripts: dict[str, list[TextRun]] = {SUB: [], SUP: []}

    def flush() -> None:
        for mark, pending in scripts.items():
            if pending:
                main = max(pending, key=lambda run: run.size)
                inner = _scripted(pending, main.y, main.size, depth + 1)
                parts.append(mark + inner.replace(" ", "") + END)
                pending.clear()

    before: TextRun | None = None
    reach, mark = 0.0, ""
    for run in runs:
        rise = baseline - run.y
        small = (
            run.size < SCRIPT_RATIO * size and depth < _DEEPEST_SCRIPT and run.font is not _FOLDED
        )
        if mark and run.size < SCRIPT_RATIO * scripts[mark][0].size:
            scripts[mark].append(run)  # the script of a script, wherever it stands
        elif small and (rise > _RAISED_EM * size or rise < -_LOWERED_EM * size):
            mark = SUP if rise > 0 else SUB
            scripts[mark].append(run)
        else:
            flush()
            space = before is not None and is_space(before, run, reach)
            # The gap after a slanted letter is no space, before a mark that clings to its word.
            clings = run.text[:1] in ",.;)" or (run.text[:1] == "-" and run.text[1:2].isalpha())
            space = space and not (clings and run.x0 - reach < _ITALIC_CORRECTION_EM * size)
            parts.append(" " + run.text if space else run.text)
            mark = ""
        before, reach = run, max(reach, run.x1)
    flush()
    return "".join(parts)
