"""Sorts parts into rows, and gives each its scripts and limits.

A formula is drawn in the order of reading. So a row goes on for as long as the next part stands on
its baseline or belongs to the part before, and whatever is neither ends it.
"""

import math
from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from paperread.extract import limits
from paperread.extract.formulas.grids import WrittenGrid, with_row_vectors, write_grid
from paperread.extract.formulas.parts import (
    BARS,
    LARGE_OPERATORS,
    OPENERS,
    OPERATIONS,
    RELATIONS,
    SMALLER_RATIO,
    Part,
    Row,
    TooDeepError,
    centre_of,
    doubt,
    is_name,
    is_smaller,
    main_part,
)
from paperread.extract.formulas.writing import APART, OVERBRACE, write
from paperread.extract.pdf.page import centre, middle
from paperread.model.tex.commands import GREEK_NAMES

_EXACT_EM = 0.01
_LEVEL_EM = 0.09  # off the baseline or the axis, for a part of the same row
_TUCKED_EM = 0.3  # that a script may begin before its base ends
_LEANING_RATIO = 0.6  # of the width of an integral or a curly letter, likewise
_SCRIPT_REACH_EM = 0.3  # from a script to the top or bottom of its base
_SCRIPT_SHIFT_EM = 0.5  # the most that the smallest scripts leave their base's baseline by
_PAIRED_DROP_EM = 0.2  # TeX lowers a subscript further only where there is a superscript too
_LIMIT_DROP_EM = 0.42  # the least
_LIMIT_REACH_EM = 0.75  # from a sign to its limit
_HIGHEST_LIMIT_EM = 1.5  # with its scripts; likewise from one line of a limit to the next
_OFF_CENTRE_EM = 0.22
_SPACE_EM = 0.33
_GAP_EM = 0.14  # more than lies between a base and its own script
_SLANT_GAP_EM = 0.22  # likewise after a slanted letter
_SLANTED = ("italic", "bold-italic", "script")
_ROW_STEP_EM = 0.45  # the least, from one row of a matrix to the next
_UNEVEN_EM = 0.7  # between what a matrix reaches above and below the axis
_AFTER_SCRIPT_EM = 0.035
_TRANSPOSES = frozenset("T⊤⊺†")
_UPRIGHT_SIGNS = frozenset("∗⋆′)")
_TAKE_LIMITS = LARGE_OPERATORS | RELATIONS | OPERATIONS
_INTEGRALS = frozenset("∫∬∭∮")


def rows_of(parts: Sequence[Part]) -> list[Row]:
    reader = _Reader(_with_upper_limits(_with_overbraces(parts)) if len(parts) > 1 else parts)
    rows = []
    while reader.next:
        rows.append(reader.row([]))
    return rows


class _Reader:
    def __init__(self, parts: Sequence[Part]) -> None:
        self._waiting = list(reversed(parts))

    @property
    def next(self) -> Part | None:
        return self._waiting[-1] if self._waiting else None

    def row(self, outer: list[Part]) -> Row:
        """`outer` holds the main part of each row that this one stands within."""
        if len(outer) > limits.FORMULA_DEPTH:
            raise TooDeepError
        row = [self._waiting.pop()]
        level = base = row[0]  # the base is the row's last part, without its scripts
        while part := self.next:
            within = [*outer, level]
            home = _home(part, within)
            if home is level and part.x1 > base.x0:
                base = self._waiting.pop()
                row.append(base)
                level = main_part([level, base])
            elif home and home is not level:
                break
            elif _is_lower_limit(self._waiting[-2:][::-1], base, row[-1], within):
                _add_lower_limit(row, self._limit(within))
                base = row[-1]
            elif _opens_grid(part, row[-1], within):
                base = self._add_grid(row, within)
            elif _is_script(part, base, level):
                _add_script(row, base, self.row(within))
            elif not outer and _follows_prescript(part, row, level):
                base = level = self._waiting.pop()
                scripts, row = row, [_empty(base, row[0].x0)]
                _add_script(row, row[0], scripts)
                row.append(base)
            else:
                break
        return with_row_vectors(row)

    def _limit(self, outer: list[Part]) -> list[Row]:
        if self.next and self.next.character == "⏟":
            return [[self._waiting.pop()]]
        rows = [self.row(outer)]
        while (part := self.next) and _is_next_limit(part, rows[-1]):
            rows.append(self.row(outer))
        return rows

    def _add_grid(self, row: Row, outer: list[Part]) -> Part:
        """Rows that are centred on the axis as a whole, as those of a matrix or of cases are."""
        before, level, rows = row[-1], outer[-1], [self.row(outer)]
        top = min(part.top for part in rows[0])
        floor = before.bottom if _is_tall_opener(before) else 2 * level.axis - top
        while part := self.next:
            is_lower = part.axis > main_part(rows[-1]).axis + _ROW_STEP_EM * part.size
            if not is_lower or part.axis > floor or part.x1 < before.x1:
                break
            if _home(part, [level]) and part.x0 > max(own[-1].x1 for own in rows):
                break
            rows.append(self.row(outer))
        parts = [part for own in rows for part in own]
        whole = parts[0].around(parts)._replace(size=level.size)
        uneven = abs(middle(whole) - level.axis) > _UNEVEN_EM * level.size
        if len(rows) == 1 and is_smaller(main_part(parts), level):
            is_based = self.next and is_name(self.next)
            latex = f"{{}}^{{{write(rows[0])}}}" if is_based else doubt("a script has no base")
            grid = WrittenGrid(latex)
        elif uneven or (len(rows) == 1 and not _is_tall_opener(before)) or _is_split_fraction(rows):
            grid = WrittenGrid(doubt("a part stands off the baseline"))
        else:
            grid = write_grid(rows, before, self.next, level.size)
        brackets = [take() for take in (row.pop, self._waiting.pop)[: grid.brackets]]
        row.append(whole.folded(grid.latex, brackets).on_axis(level.axis))
        return row[-1]


def _home(part: Part, within: list[Part]) -> Part | None:
    """The row that the part continues, of the innermost and those around it."""
    offsets = [_offset(part, level) for level in within]
    least = min(offsets)
    if least > _LEVEL_EM:
        return None
    at = max(n for n, offset in enumerate(offsets) if offset < least + _EXACT_EM)
    # The script of a script may land on the formula's own baseline.
    is_small = is_smaller(part, within[at if part.is_smallest else -1])
    is_script = at < len(within) - 1 and not part.is_on_axis and is_small
    return None if is_script else within[at]


def _offset(part: Part, level: Part) -> float:
    """How far the part is from standing in one row with `level`, in ems."""
    em = max(part.size, level.size)
    if part.is_on_axis or level.is_on_axis:
        return abs(part.axis - level.axis) / em
    offset = abs(part.y - level.y) / em
    if min(part.size, level.size) > SMALLER_RATIO * em:
        return offset
    return _LEVEL_EM if offset < _EXACT_EM else math.inf


def _is_script_size(part: Part, level: Part) -> bool:
    """A fraction of the text's size has parts as small as scripts."""
    is_fraction = part.is_centred and not part.character
    return is_smaller(part, level) and (part.is_smallest or not is_fraction)


def _is_script(part: Part, base: Part, level: Part) -> bool:
    leans_far = base.character in _INTEGRALS or base.face == "script"
    tuck = max(_TUCKED_EM * level.size, leans_far * _LEANING_RATIO * (base.x1 - base.x0))
    reach = _SCRIPT_REACH_EM * level.size
    top, bottom = min(base.top, base.y - level.size / 2), max(base.bottom, base.y)
    if part.x0 < base.x1 - tuck or part.y < top - reach or part.axis > bottom + level.size / 2:
        return False
    if _is_script_size(part, level):
        return True
    if part.character in LARGE_OPERATORS or part.character in OPENERS | BARS:
        return part.x0 < base.x1 + _TUCKED_EM * level.size  # these need not shrink in a script
    is_near = abs(part.y - level.y) < _SCRIPT_SHIFT_EM * level.size
    return level.is_smallest and part.is_smallest and is_near


def _follows_prescript(part: Part, row: Row, level: Part) -> bool:
    is_larger = is_smaller(level, part)
    is_next = abs(part.x0 - row[-1].x1) < _TUCKED_EM * part.size
    return is_larger and is_next and abs(part.y - level.y) < _SCRIPT_SHIFT_EM * part.size


def _empty(level: Part, x: float) -> Part:
    return level.folded("{}", [])._replace(x0=x, x1=x)


def _add_script(row: Row, base: Part, script: Row) -> None:
    """Scripts that follow each other across the page, as a tensor's do, get an empty base each."""
    if _ends_in_own_script(script, base):
        _add_script(row, base, script[:-1])
        script = script[-1:]
    last, main = row[-1], main_part(script)
    is_raised = main.axis < base.axis if base.is_centred or main.is_on_axis else main.y < base.y
    is_lowered_far = not is_raised and main.y - base.y > _PAIRED_DROP_EM * base.size
    is_beside = script[0].x0 > last.x1 - _LEVEL_EM * base.size and not (last.sup and is_lowered_far)
    gap = (script[0].x0 - (last.x0 if last.latex == "{}" else base.x1)) / base.size
    latex = write(script)
    is_taken = bool(last.sup if is_raised else last.sub)
    if is_taken:
        is_second = script[0].x0 - last.x1 < _EXACT_EM * base.size and not (last.sub and last.sup)
        latex = doubt("a script has two baselines") if is_second else latex
    if is_taken or ((last.sub or last.sup) and is_beside and not base.is_centred):
        last = _empty(base, script[0].x0)
        row.append(last)
    elif gap > (
        _SLANT_GAP_EM if base.face in _SLANTED or base.character in GREEK_NAMES else _GAP_EM
    ):
        latex = APART * max(round(gap / _SPACE_EM), 1) + latex
    whole = last.around(script)
    whole = whole._replace(depth=max(last.depth, max(part.depth for part in script) + 1))
    row[-1] = whole._replace(sup=latex) if is_raised else whole._replace(sub=latex)


def _ends_in_own_script(script: Row, base: Part) -> bool:
    """Whether a transpose stands after a superscript, with the little space that ends a script."""
    if len(script) < 2 or script[-1].character not in _TRANSPOSES or script[-1].y > base.y:
        return False
    before = script[-2]
    is_upright = before.character in _UPRIGHT_SIGNS or before.character.isdecimal()
    return is_upright and script[-1].x0 - before.x1 > _AFTER_SCRIPT_EM * base.size


def _is_lower_limit(ahead: list[Part], base: Part, whole: Part, within: list[Part]) -> bool:
    part, level = ahead[0], within[-1]
    if part.character == "⏟":
        return part.x0 < whole.x1 and not is_smaller(level, within[0])
    is_small = _is_script_size(ahead[-1] if part.character in OPENERS | BARS else part, level)
    is_under = part.x0 < base.x1 - _TUCKED_EM * level.size and part.axis > whole.bottom
    is_low = part.y - level.y > _LIMIT_DROP_EM * level.size
    is_near = part.top - whole.bottom < _LIMIT_REACH_EM * level.size
    is_tucked = base.character in _INTEGRALS and part.top < base.bottom
    is_script_row = is_smaller(level, within[0]) and not base.is_centred
    return is_small and is_under and is_low and is_near and not (is_tucked or is_script_row)


def _is_next_limit(part: Part, above: Row) -> bool:
    main = main_part(above)
    step = (part.y - main.y) / main.size
    return (
        part.size == main.size
        and part.x0 < above[-1].x1
        and _ROW_STEP_EM < step < _HIGHEST_LIMIT_EM
    )


def _written_limit(rows: list[Row]) -> str:
    written = " \\\\ ".join(map(write, rows))
    return written if len(rows) == 1 else f"\\substack{{{written}}}"


def _add_lower_limit(row: Row, limit: list[Row]) -> None:
    """It belongs to the last parts of the row, as many as it is centred under."""
    parts, x = [part for own in limit for part in own], centre_of(limit[0])
    is_brace = parts[0].character == "⏟"
    for at, sign in enumerate(row):  # Word draws it after what the operator applies to
        is_free = sign.character in LARGE_OPERATORS and not sign.under and not is_brace
        if is_free and _is_centred_on(x, [sign]):
            row[at] = sign.around(parts)._replace(under=_written_limit(limit))
            return
    start = min(range(len(row)), key=lambda at: abs(centre_of(row[at:]) - x))
    base, main = row[start:], main_part(row[start:])
    if is_brace:
        whole = main.folded(f"\\underbrace{{{write(base)}}}", base)
    elif len(base) == 1 and not main.under:
        whole = main._replace(under=_written_limit(limit))
    else:
        whole = main.folded(write(base), base)._replace(under=_written_limit(limit))
    is_cut = len(base) > 1 and base[0].character in RELATIONS and not is_brace
    if is_cut or not _is_centred_on(x, base):
        whole = whole.folded(doubt("a limit stands under nothing"), [])
    row[start:] = [whole.around(parts)]


def _is_centred_on(x: float, base: Row) -> bool:
    last = base[-1]
    slant = (last.x1 - last.x0) / 4 if last.character in _INTEGRALS else 0
    return abs(centre_of(base) - x) < _OFF_CENTRE_EM * last.size + slant


def _with_overbraces(parts: Sequence[Part]) -> Sequence[Part]:
    for at in reversed([at for at, part in enumerate(parts) if part.character == "⏞"]):
        brace = parts[at]
        count = sum(1 for _ in takewhile(partial(_is_under, brace), parts[at + 1 :]))
        row = rows_of(parts[at + 1 : at + 1 + count])[0] if count else [brace]
        whole = main_part(row).folded(f"{OVERBRACE}{{{write(row)}}}", [brace, *row])
        parts = [*parts[:at], whole, *(part for part in parts if part.first > whole.last)]
    return parts


def _is_under(brace: Part, part: Part) -> bool:
    return brace.x0 < centre(part) < brace.x1 and part.axis > brace.bottom


def _with_upper_limits(parts: Sequence[Part]) -> list[Part]:
    """An upper limit is drawn before its sign, so it is taken from what precedes that."""
    folded: list[Part] = []
    for sign in parts:
        if sign.character in _TAKE_LIMITS or sign.latex.startswith(OVERBRACE):
            start = len(folded)
            while start and _is_over(folded[start - 1], sign):
                start -= 1
            limit = _centred_end(folded[start:], sign)
            if limit and not _ends_row_above(folded, limit, sign):
                folded = [part for part in folded if part.last < limit[0].first]
                sign = sign.around(limit)._replace(over=write(limit))
        folded.append(sign)
    return folded


def _is_over(part: Part, sign: Part) -> bool:
    is_small = _is_script_size(part, sign)
    return (
        is_small
        and sign.top - _HIGHEST_LIMIT_EM * sign.size < part.y < sign.top + _SPACE_EM * sign.size
    )


def _ends_row_above(parts: list[Part], limit: Row, sign: Part) -> bool:
    """Whether what stands over a sign is only a script at the end of the row above."""
    before = [part for part in parts if part.last < limit[0].first][-1:]
    reach = _SPACE_EM * sign.size
    return any(abs(limit[0].x0 - own.x1) < reach and own.y < sign.top for own in before)


def _centred_end(before: list[Part], sign: Part) -> Row | None:
    """The most of these parts, up to the last, that make one row over the sign's middle."""
    for start, first in enumerate(before):
        x = (first.x0 + max(part.x1 for part in before[start:])) / 2
        is_near = sign.top - first.y < _LIMIT_REACH_EM * sign.size and first.x0 < sign.x1
        if is_near and _is_centred_on(x, [sign]):
            rows = rows_of(before[start:])
            if len(rows) == 1:
                return rows[0]
    return None


def _is_split_fraction(rows: list[Row]) -> bool:
    """Whether a line that was taken for an overline or an underline may be a fraction's bar."""
    firsts = [row[0].latex if len(row) == 1 else "" for row in rows]
    return len(rows) == 2 and (
        firsts[0].startswith("\\underline") or firsts[1].startswith("\\overline")
    )


def _is_tall_opener(part: Part) -> bool:
    return part.is_centred and part.character in OPENERS | BARS


def _opens_grid(part: Part, before: Part, within: list[Part]) -> bool:
    level = within[-1]
    is_in_brackets = _is_tall_opener(before) and not is_smaller(part, level)
    if (
        part.axis > level.axis and not is_in_brackets
    ) or part.x0 < before.x1 - _TUCKED_EM * level.size:
        return False
    is_bracketed = before.character in OPENERS
    is_full = not is_smaller(part, within[0]) and part.character not in OPENERS | BARS
    is_high = level.axis - part.axis > _SCRIPT_SHIFT_EM * level.size
    return is_bracketed or (is_full and is_high and not before.sup)
