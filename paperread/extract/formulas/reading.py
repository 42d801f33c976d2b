"""From glyphs and rules to rows of LaTeX: the stages, in their order."""

from collections.abc import Sequence
from typing import NamedTuple

from paperread.extract import limits
from paperread.extract.formulas.accents import fold_accents
from paperread.extract.formulas.bars import fold_bars
from paperread.extract.formulas.glyphs import glyphs_of
from paperread.extract.formulas.parts import (
    OPERATIONS,
    RELATIONS,
    Part,
    Row,
    TooDeepError,
    doubt,
    doubt_in,
    main_part,
)
from paperread.extract.formulas.rows import rows_of
from paperread.extract.formulas.signs import join_signs
from paperread.extract.formulas.writing import write
from paperread.extract.pdf.page import Box, TextRun, middle, union

_OVERHANG_PT = 2.5  # of a bar past the glyphs of its formula
_OBJECTS_ASIDE = 2  # that may be drawn before its first glyph or after its last
_ROW_STEP_EM = 0.75  # the least, from one baseline to the next
_SMALL_RATIO = 0.8  # of the formula's size: a row of nothing larger is a script that has no base


class PrintedRow(NamedTuple):
    """One line of a formula. Where it is not certain, its LaTeX holds a `doubt`."""

    left: str  # its LaTeX before the first relation; "" where it goes on from the row above
    right: str
    opening: str  # its first character
    y: float
    box: Box
    runs: list[TextRun]
    open_brackets: tuple[int, int] = (0, 0)  # that it leaves open: all, and tall ones

    @property
    def latex(self) -> str:
        return f"{self.left} {self.right}".strip()


def drawn_within(
    runs: Sequence[TextRun], graphics: Sequence[Box], box: Box | None = None
) -> list[Box]:
    """The graphics that are a part of the formula in this box, and not its frame or its ground.

    At its edge they may belong to the next line, so there they must have been drawn with it.
    """
    if not runs or not graphics:
        return []
    box = box or union(runs)
    outer, inner = box.padded(_OVERHANG_PT), box.padded(-_OVERHANG_PT)
    near = (own for own in graphics if outer.top < own.top and own.bottom < outer.bottom)
    orders = [run.order for run in runs]
    drawn = range(min(orders) - _OBJECTS_ASIDE, max(orders) + _OBJECTS_ASIDE + 1)
    return [
        own
        for own in near
        if outer.x0 < own.x0 and own.x1 < outer.x1
        if own.order in drawn or inner.top < own.top < inner.bottom
    ]


def read_formula(runs: list[TextRun], rules: Sequence[Box]) -> list[PrintedRow]:
    if sum(len(run.drawn) for run in runs) > limits.FORMULA_GLYPHS:
        return [_declined(runs, "it has too many glyphs")]
    if len(rules) > limits.FORMULA_RULES:
        return [_declined(runs, "it has too many rules")]
    glyphs, homes = glyphs_of(runs)
    if not glyphs:
        return []
    try:
        signs = join_signs(glyphs)
        rows = rows_of(fold_bars(fold_accents(signs), rules))
    except TooDeepError:
        return [_declined(runs, "it is nested too deeply")]
    size = max(main_part(row).size for row in rows)
    printed: list[PrintedRow] = []
    for above, row in zip([None, *rows], rows, strict=False):
        whole = main_part(row).around(row)
        own = list({id(run): run for run in homes[whole.first : whole.last + 1]}.values())
        left, right = ("", write(row)) if above and row[0].character in OPERATIONS else _sides(row)
        if above and not _is_below(whole, main_part(above).around(above), size):
            right += doubt("a part stands off the baseline")
            printed[-1] = printed[-1]._replace(right=printed[-1].right + right)
        elif whole.size < _SMALL_RATIO * size and not whole.is_centred:
            right += doubt("small type stands by itself")
        opened = _open_brackets([sign for sign in signs if whole.first <= sign.first <= whole.last])
        box = union([whole])
        printed.append(PrintedRow(left, right, row[0].character, whole.y, box, own, opened))
    return printed


def doubt_about(rows: Sequence[PrintedRow]) -> str | None:
    """Why these rows may not be one whole formula. A writer's slip leaves no tall bracket open."""
    if reason := doubt_in("".join(row.latex for row in rows)):
        return reason
    if not rows:
        return "it is drawn, and has no glyphs"
    counts = zip(*(row.open_brackets for row in rows), strict=True)
    return "a tall bracket has no partner" if all(map(sum, counts)) else None


def _open_brackets(signs: list[Part]) -> tuple[int, int]:
    steps = [(_opens(sign), sign.is_centred) for sign in signs if sign.character in tuple("()[]")]
    return sum(step for step, _ in steps), sum(step for step, is_tall in steps if is_tall)


def _is_below(row: Part, above: Part, size: float) -> bool:
    is_beside = row.x0 > above.x1 - size and row.top < above.bottom
    return row.y - above.y > _ROW_STEP_EM * size and not is_beside


def _sides(row: Row) -> tuple[str, str]:
    """The row's LaTeX, cut before its first relation that no bracket holds."""
    depth = 0
    for at, part in enumerate(row):
        depth += _opens(part)
        if not depth and part.character[:1] in RELATIONS:
            at -= bool(at and row[at - 1].character == ":")
            return write(row[:at]), write(row[at:])
    return "", write(row)


def _opens(part: Part) -> int:
    return (part.character in ("(", "[", "{", "⟨")) - (part.character in (")", "]", "}", "⟩"))


def _declined(runs: list[TextRun], reason: str) -> PrintedRow:
    box = union(runs)
    return PrintedRow("", doubt(reason), "", middle(box), box, runs)
