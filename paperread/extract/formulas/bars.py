"""Folds what each rule spans: a fraction, a root, or a line over or under something.

The narrowest rule goes first, so that an inner fraction is one part when the outer one is read.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile

from paperread.extract.formulas.parts import X_HEIGHT_EM, Part, Row, centre_of, doubt, main_part
from paperread.extract.formulas.rows import rows_of
from paperread.extract.formulas.writing import write
from paperread.extract.pdf.page import Box, centre, middle
from paperread.extract.pdf.tolerances import RULE_THICKNESS_PT

_OVERHANG_EM = 0.25  # of a slanted letter past the end of a rule
_WIDER_PT = 0.5
_JOINED_EM = 0.12  # from the tip of a root's sign to its bar
_TOUCHING_EM = 0.2
_FROM_BAR_EM = 1.0  # to the nearest ink of a numerator or a denominator
_FROM_OVERLINE_EM = 0.4  # to the ink under it
_FROM_UNDERLINE_EM = 0.25
_ROW_STEP_EM = 0.7  # further than a script is lowered
_OFF_CENTRE_EM = 0.3
_SPARE_BAR_EM = 0.9  # by which a bar may be longer than both parts of its fraction
_UNDERSCORE_EM = 0.7  # the longest


def fold_bars(parts: Sequence[Part], rules: Sequence[Box]) -> list[Part]:
    folded = list(parts)
    braces = [part for part in parts if part.character in ("⏟", "⏞")]
    rules = [rule for rule in rules if not any(_lies_in(rule, brace) for brace in braces)]
    bars = {rule for rule in rules if _junction(folded, rule, rules) is not None}
    for rule in sorted(rules, key=lambda rule: (round(rule.x1 - rule.x0), rule in bars)):
        near = _between_bars(folded, rule, rules)
        whole = (
            (rule.bottom - rule.top > RULE_THICKNESS_PT and _stray(folded, rule))
            or _root(near, rule)
            or (rule in bars and _fraction(near, rule))
            or _lined(near, rule)
            or _underscore(near, rule)
            or _stray(folded, rule)
        )
        before = [part for part in folded if part.last < whole.first]
        folded = [*before, whole, *(part for part in folded if part.first > whole.last)]
    return folded


def _between_bars(parts: Sequence[Part], rule: Box, rules: Sequence[Box]) -> list[Part]:
    """The parts that no wider rule shuts off from this one."""
    wider = [r.top for r in rules if r.x0 < rule.x0 - _WIDER_PT and rule.x1 + _WIDER_PT < r.x1]
    ceiling = max((top for top in wider if top < rule.top), default=-math.inf)
    floor = min((top for top in wider if top > rule.top), default=math.inf)
    return [part for part in parts if ceiling < part.axis < floor]


def _lies_in(rule: Box, brace: Part) -> bool:
    return brace.x0 < rule.x0 and rule.x1 < brace.x1 and brace.top < middle(rule) < brace.bottom


def _spans(rule: Box, part: Part) -> bool:
    reach = _OVERHANG_EM * part.size
    is_within = rule.x0 - reach < part.x0 and part.x1 < rule.x1 + reach
    return is_within and rule.x0 < centre(part) < rule.x1


def _is_above(rule: Box, part: Part) -> bool:
    return _spans(rule, part) and part.y <= rule.bottom and part.top < rule.top


def _is_below(rule: Box, part: Part) -> bool:
    return _spans(rule, part) and part.axis > rule.top


def _junction(parts: Sequence[Part], rule: Box, others: Sequence[Box] = ()) -> int | None:
    """Where the denominator begins: under the bar, and drawn right after something over it."""
    found = []
    for at in range(1, len(parts)):
        if not (rule.x0 < centre(parts[at]) < rule.x1 and _is_below(rule, parts[at])):
            continue
        above = _back(parts, at, partial(_is_above, rule))
        if not above:
            continue
        below = _on(parts, at, partial(_is_below, rule))
        lowest, highest = max(p.bottom for p in above), min(p.top for p in below)
        em = max(part.size for part in (*above, *below))
        if max(rule.top - lowest, highest - rule.bottom) < _FROM_BAR_EM * em:
            between = (r for r in others if above[-1].y < r.top < rule.top and _spans(r, above[-1]))
            found += [] if any(between) else [(highest - lowest, at)]
    return min(found)[1] if found else None


def _back(parts: Sequence[Part], end: int, fits: Callable[[Part], bool]) -> list[Part]:
    return list(takewhile(fits, (parts[at] for at in reversed(range(end)))))[::-1]


def _on(parts: Sequence[Part], start: int, fits: Callable[[Part], bool]) -> list[Part]:
    return list(takewhile(fits, (parts[at] for at in range(start, len(parts)))))


def _fraction(parts: Sequence[Part], rule: Box) -> Part | None:
    if (at := _junction(parts, rule)) is None:
        return None
    # Another row of the display may lie within the bar's width too.
    above = rows_of(_without_row_above(_back(parts, at, partial(_is_above, rule))))[-1]
    below = rows_of(_on(parts, at, partial(_is_below, rule)))[0]
    main = main_part([*above, *below])
    latex = f"\\frac{{{write(above)}}}{{{write(below)}}}"
    offsets = (abs(centre_of(row) - centre(rule)) for row in (above, below))
    spare = rule.x1 - rule.x0 - max(row[-1].x1 - row[0].x0 for row in (above, below))
    if max(offsets) > _OFF_CENTRE_EM * main.size or spare > _SPARE_BAR_EM * main.size:
        return None
    return _widened(main.folded(latex, [*above, *below]), rule).on_axis(middle(rule))


def _without_row_above(parts: list[Part]) -> list[Part]:
    """A small numerator under a letter of the row above would pass for that letter's limit."""
    last, largest = parts[-1], main_part(parts).size
    for at in reversed(range(len(parts))):
        is_larger = parts[at].size == largest > last.size and not parts[at].is_on_axis
        if is_larger and last.y - parts[at].y > _ROW_STEP_EM * parts[at].size:
            return parts[at + 1 :]
    return parts


def _root(parts: Sequence[Part], rule: Box) -> Part | None:
    for at, sign in enumerate(parts):
        apart = max(abs(sign.x1 - rule.x0), abs(sign.top - rule.top))
        if sign.character != "√" or apart > _JOINED_EM * sign.size:
            continue
        inside = _on(parts, at + 1, partial(_is_in_root, sign, rule))
        if len(rows := rows_of(inside)) != 1:
            return None
        degree = _degree(parts, at)
        written = f"[{write(degree)}]" if degree else ""
        latex = f"\\sqrt{written}{{{write(rows[0])}}}"
        return _widened(main_part(rows[0]).folded(latex, [*degree, sign, *rows[0]]), rule)
    return None


def _is_in_root(sign: Part, rule: Box, part: Part) -> bool:
    return _is_below(rule, part) and part.axis < sign.bottom


def _degree(parts: Sequence[Part], at: int) -> Row:
    """The 3 of a cube root, which stands in the crook of its sign."""
    sign = parts[at]
    before = _back(parts, at, lambda p: p.is_smallest and sign.top < p.y < sign.bottom)
    if not before or before[-1].x1 < sign.x0 + _TOUCHING_EM * sign.size:
        return []
    return [part for part in before if (part.y, part.size) == (before[-1].y, before[-1].size)]


def _lined(parts: Sequence[Part], rule: Box) -> Part | None:
    """A line between two rows is taken for an overline where it can be one."""
    found = []
    for at, part in enumerate(parts):
        if abs(part.x0 - rule.x0) > _OVERHANG_EM * part.size or not _spans(rule, part):
            continue
        is_over = _is_below(rule, part)
        spanned = _on(parts, at, partial(_is_below if is_over else _is_above, rule))
        row = rows_of(spanned or [part])[0]
        whole = main_part(row).around(row)
        apart = whole.top - rule.bottom if is_over else rule.top - whole.bottom
        reach = _FROM_OVERLINE_EM if is_over else _FROM_UNDERLINE_EM
        if is_over and whole.y - rule.bottom < X_HEIGHT_EM * whole.size:  # it strikes it out
            continue
        if apart < reach * whole.size and rule.x1 - whole.x1 < _OFF_CENTRE_EM * whole.size:
            latex = f"\\{'overline' if is_over else 'underline'}{{{write(row)}}}"
            found.append((not is_over, abs(apart), _widened(whole.folded(latex, []), rule)))
    return min(found)[2] if found else None


def _underscore(parts: Sequence[Part], rule: Box) -> Part | None:
    """TeX draws it as a short rule on the baseline."""
    for part in parts:
        is_next = abs(rule.x0 - part.x1) < _TOUCHING_EM * part.size
        is_level = abs(rule.bottom - part.y) < _TOUCHING_EM * part.size
        if (
            is_next
            and is_level
            and rule.x1 - rule.x0 < _UNDERSCORE_EM * part.size
            and part.character
        ):
            return part._replace(character=part.character + "_", x1=rule.x1)
    return None


def _stray(parts: Sequence[Part], rule: Box) -> Part:
    nearest = min(parts, key=lambda part: abs(part.x0 - rule.x0) + abs(part.axis - rule.top))
    return nearest.folded(doubt("something is drawn in it"), [])


def _widened(part: Part, rule: Box) -> Part:
    return part._replace(
        x0=min(part.x0, rule.x0),
        top=min(part.top, rule.top),
        x1=max(part.x1, rule.x1),
        bottom=max(part.bottom, rule.bottom),
    )
