"""Puts each accent on what it is centred over."""

from collections.abc import Sequence

from paperread.extract.formulas.parts import Part, doubt, main_part
from paperread.extract.formulas.rows import rows_of
from paperread.extract.formulas.writing import write
from paperread.extract.pdf.fonts import ACCENTS
from paperread.extract.pdf.page import centre
from paperread.model.tex.commands import ACCENT_NAMES

_NAMES = ACCENT_NAMES | {a: ACCENT_NAMES[m] for a, m in ACCENTS.items() if m in ACCENT_NAMES}
_NAMES |= {"\u0305": "bar", "ˉ": "bar"}
_WIDE_EM = 0.53  # a wider hat or tilde is one that grows with what it covers
_SKEW_EM = 0.3  # the most that TeX moves an accent to the right, over a slanted letter
_USUAL_SKEW_EM = 0.12  # further to the right, it may be centred over a letter with its script
_LEANING = frozenset("dfAJ")  # whose accents always stand so far to the right
_AFTER_SCRIPT_EM = 0.05
_EXACT_EM = 0.02
_OFF_CENTRE_EM = 0.08
_MOST_COVERED = 12  # glyphs


def fold_accents(parts: Sequence[Part]) -> list[Part]:
    """From the last to the first, since an accent may stand over another."""
    folded = list(parts)
    for at in reversed(range(len(folded))):
        accent = folded[at]
        if accent.character not in _NAMES:
            continue
        if count := _covered(accent, folded[at + 1 : at + 1 + _MOST_COVERED]):
            folded[at : at + 1 + count] = [_accented(accent, folded[at + 1 : at + 1 + count])]
        elif at and _covered(accent, [folded[at - 1]]):  # Word draws the letter first
            folded[at - 1 : at + 1] = [_accented(accent, [folded[at - 1]]), accent._replace(size=0)]
        else:
            folded[at] = accent.folded(doubt("an accent stands over nothing"), [])
    return [part for part in folded if part.size]


def _covered(accent: Part, following: Sequence[Part]) -> int:
    """How many of them the accent is centred over, or 0."""
    if not following or not -accent.size / 2 < following[0].y - accent.y < accent.size:
        return 0
    first, right, offsets = following[0], 0.0, []
    for part in following:
        right = max(right, part.x1 + _AFTER_SCRIPT_EM * first.size * (part.size < first.size))
        offsets.append((centre(accent) - (first.x0 + right) / 2) / accent.size)
    is_wide = accent.x1 - accent.x0 > first.x1 - first.x0 + accent.size / 2
    fits_letter = abs(offsets[0]) < _SKEW_EM and not is_wide
    if fits_letter and (offsets[0] < _USUAL_SKEW_EM or first.character in _LEANING):
        return 1
    least = min(map(abs, offsets))
    # Of several that end at one place, as two scripts do, the last.
    count = max(n for n, offset in enumerate(offsets, 1) if abs(offset) == least)
    cuts_script = any(part.size < first.size for part in following[count : count + 1])
    is_lowered = following[count - 1].y > first.y
    is_centred = (
        not cuts_script
        and (is_lowered or not fits_letter)
        and least < (_EXACT_EM if fits_letter else _OFF_CENTRE_EM)
    )
    return count if is_centred and len(rows_of(following[:count])) == 1 else int(fits_letter)


def _accented(accent: Part, covered: Sequence[Part]) -> Part:
    name, (row, *_) = _NAMES[accent.character], rows_of(covered)
    if name in ("hat", "tilde") and accent.x1 - accent.x0 > _WIDE_EM * accent.size < _width(row):
        name = f"wide{name}" if accent.face != "bold" else name
    base = main_part(row)
    whole = base.folded(f"\\{name}{{{write(row)}}}", row)
    # The accent is no part of its width, or it would seem to overlap its neighbours.
    return whole.around([accent._replace(x0=whole.x0, x1=whole.x1, bottom=whole.bottom)])


def _width(row: Sequence[Part]) -> float:
    return row[-1].x1 - row[0].x0 - row[0].size / 4
