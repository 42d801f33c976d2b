"""Joins the glyphs of which TeX builds one sign: a tall bracket, ≠, a long arrow, three dots."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile

from paperread.extract.formulas.parts import FENCES, RELATIONS, Part, doubt
from paperread.extract.formulas.writing import write
from paperread.extract.pdf.fonts import PIECES
from paperread.extract.pdf.page import middle, overlap
from paperread.model.notation import UNKNOWN

_TOUCHING_EM = 0.1
_OVERLAP_EM = 0.04  # more than ink that only leans over its neighbour
_SAME_PLACE_EM = 0.15
_DOTS_APART_EM = 0.62  # the most, from one to the next
_SAME_SIZE_RATIO = 0.1  # some packages scale one of their fonts a little
_RAISED_EM = 0.1
_STROKE = "\u0338"
_BUILT = {
    "⎛⎝": "(",
    "⎞⎠": ")",
    "⎡⎣": "[",
    "⎤⎦": "]",
    "⎡⎢": "⌈",
    "⎤⎥": "⌉",
    "⎢⎣": "⌊",
    "⎥⎦": "⌋",
    "⎧⎩": "{",
    "⎫⎭": "}",
    "⎷√": "√",
    "√⎷": "√",
}
# Two glyphs that overlap, in the order of drawing.
_OVERLAID = {
    "−→": "⟶",
    "−⟶": "⟶",
    "←−": "⟵",
    "⟵−": "⟵",
    "←→": "⟷",
    "=⇒": "⟹",
    "⇐=": "⟸",
    "⇐⇒": "⟺",
    "↦→": "↦",
    "↦⟶": "⟼",
    "↪→": "↪",
    "|=": "⊧",
    "−−": "−",
    "∼=": "≅",
    "/∈": "∉",
    "∈/": "∉",
    "¯h": "ℏ",
    "⊥⊥": "⫫",
    "∫∫": "∬",
    "∬∫": "∭",
}
_DOUBLED_STEM = {"I": "EHNPRKDFB", "1": "1lI"}  # as IR stands for ℝ
_DOUBLED_STEM_EM = 0.13  # of overlap
_BRACES = {"╰╮╭╯": "⏟", "╭╯╰╮": "⏞"}


def join_signs(glyphs: Sequence[Part]) -> list[Part]:
    parts = _in_pairs(_stacked(glyphs), _overlaid)
    return (
        _in_pairs(_braces(_slanted_fractions(_dots(parts))), _overlaid) if len(parts) > 2 else parts
    )


def _stacked(glyphs: Sequence[Part]) -> list[Part]:
    stacks: list[list[Part]] = []
    for glyph in glyphs:
        if stacks and _stands_on(stacks[-1][-1], glyph):
            stacks[-1].append(glyph)
        else:
            stacks.append([glyph])
    return [_tall(stack) if len(stack) > 1 else stack[0] for stack in stacks]


def _stands_on(one: Part, other: Part) -> bool:
    kinds = {one.character, other.character}
    if not (kinds <= PIECES | FENCES | {"√", UNKNOWN} and (len(kinds) == 1 or kinds - FENCES)):
        return False
    apart = max(one.top, other.top) - min(one.bottom, other.bottom)
    in_line = abs(one.x0 - other.x0) < _OVERLAP_EM * one.size
    return in_line and apart < _OVERLAP_EM * one.size and one.size == other.size


def _tall(stack: list[Part]) -> Part:
    """A font without names for the pieces gives each of them the whole sign's character."""
    pieces = [piece.character for piece in sorted(stack, key=lambda piece: piece.top)]
    signs = set(pieces) - {UNKNOWN}
    character = _BUILT.get(pieces[0] + pieces[-1]) or (signs.pop() if len(signs) == 1 else UNKNOWN)
    whole = stack[0].around(stack)._replace(character=character)
    return whole.on_axis(middle(whole))


def _in_pairs(parts: Sequence[Part], join: Callable[[Part, Part], Part | None]) -> list[Part]:
    joined: list[Part] = []
    for part in parts:
        if joined and (both := join(joined[-1], part)):
            joined[-1] = both
        else:
            joined.append(part)
    return joined


def _overlaid(one: Part, other: Part) -> Part | None:
    shared = overlap(one, other) / one.size
    if shared < -_TOUCHING_EM or abs(one.y - other.y) > one.size / 2:
        return None
    if abs(one.size - other.size) > _SAME_SIZE_RATIO * one.size:
        return None
    pair, both = one.character + other.character, other.around([one])
    if one.character == _STROKE:
        struck = unicodedata.normalize("NFC", other.character + _STROKE)
        if len(struck) == 1:
            return both._replace(character=struck)
        is_relation = other.character in RELATIONS or other.character in "⊥|‖"
        return both._replace(character=struck) if is_relation else _unsure(both)
    if shared < _OVERLAP_EM:
        return None
    if pair in _OVERLAID and (one.y == other.y or pair in ("∼=", "/∈", "∈/")):
        return both._replace(character=_OVERLAID[pair])
    is_alike = one.face == other.face and one.y == other.y
    stem = _DOUBLED_STEM.get(one.character, "")
    if is_alike and other.character in stem and other.character and shared > _DOUBLED_STEM_EM:
        letter = other.character if one.character == "I" else "1"
        return both._replace(character=letter, face="blackboard")
    apart = max(abs(one.x0 - other.x0), abs(one.y - other.y)) / one.size
    if one.character == other.character and 0 < apart < _TOUCHING_EM:  # as \pmb makes it bold
        face = one.face if "bold" in one.face else "bold-italic"
        return one.around([other])._replace(face=face)
    return None


def _unsure(part: Part) -> Part:
    return part.folded(doubt("a stroke lies over a sign"), [])


def _dots(parts: list[Part]) -> list[Part]:
    joined: list[Part] = []
    for part in parts:
        joined.append(part)
        three = joined[-3:]
        if [dot.character for dot in three] in (["."] * 3, ["·"] * 3) and (dots := _three(*three)):
            joined[-3:] = [dots]
    return joined


def _three(first: Part, second: Part, third: Part) -> Part | None:
    steps = [(b.x0 - a.x0, b.y - a.y) for a, b in ((first, second), (second, third))]
    (across, down), (further, lower) = steps
    is_even = max(abs(across - further), abs(down - lower)) < _SAME_PLACE_EM * first.size
    if not is_even or not -_OVERLAP_EM < across / first.size < _DOTS_APART_EM + _TOUCHING_EM:
        return None
    whole = third.around([first, second])
    if abs(down) < _OVERLAP_EM * first.size:
        return whole._replace(character="…" if first.character == "." else "⋯")
    if not 0 < down < _DOTS_APART_EM * first.size:
        return None
    if across < _TOUCHING_EM * first.size:
        return whole._replace(character="⋮")
    return whole._replace(character="⋱", y=third.y + down / 3)  # its last dot is raised a little


def _slanted_fractions(parts: list[Part]) -> list[Part]:
    """Such as ½, with a small raised number before the stroke and a small one after it."""
    for at in reversed([at for at, part in enumerate(parts[:-1]) if at and part.character == "/"]):
        above, stroke, below = parts[at - 1 : at + 2]
        is_small = above.size == below.size < stroke.size
        is_raised = stroke.y - above.y > _RAISED_EM * stroke.size
        if is_small and is_raised and abs(below.y - stroke.y) < _OVERLAP_EM * stroke.size:
            over = list(takewhile(partial(_is_beside, above), reversed(parts[:at])))[::-1]
            under = list(takewhile(partial(_is_beside, below), parts[at + 1 :]))
            sides = (write(side) for side in (over, under))
            latex = "/".join(own if own.isalnum() else f"({own})" for own in sides)
            whole = stroke.folded(f"{{{latex}}}", [*over, *under])
            parts = [*parts[: at - len(over)], whole, *parts[at + 1 + len(under) :]]
    return parts


def _is_beside(one: Part, other: Part) -> bool:
    return (one.y, one.size) == (other.y, other.size)


def _braces(parts: list[Part]) -> list[Part]:
    joined: list[Part] = []
    for part in (part for part in parts if part.character != "╌"):
        joined.append(part)
        tips = joined[-4:]
        if brace := _BRACES.get("".join(tip.character or " " for tip in tips)):
            joined[-4:] = [part.around(tips)._replace(character=brace, is_centred=False)]
    return joined
