"""Makes atoms of a character, of a command without arguments, and of what stands in a text box."""

import re
import unicodedata

from paperread.maths.tex.atoms import Atom, sign
from paperread.maths.tex.characters import GREEK, GREEK_NAMES, SIGNS
from paperread.maths.tex.fences import CLOSES, OPENS
from paperread.maths.tex.unicode import (
    OPERATOR_NAMES,
    SILENT,
    symbol,
)
from paperread.model.notation import STYLE_OF

FONTS = {"bold-italic": "bold", "italic": "", "upright": "", "text": ""}
_SIDED_BARS = {
    "lvert": OPENS + "|", "rvert": CLOSES + "|", "lVert": OPENS + "‖", "rVert": CLOSES + "‖",
}  # fmt: skip
_TYPED = {"−": "-", "*": "∗", "⋅": "·", "∥": "‖", "–": "-", "∆": "Δ", "µ": "μ", "’": "′", "'": "′"}
_NAMED = frozenset("argmax argmin softmax sign sgn tr Tr diag relu Var Cov erf".split())
_CONNECTIVE = re.compile(
    r"(?i)[,;. ]*(where|with|and|or|if|iff|when|whenever|otherwise|else|for|s\.? ?t\.?|subject to"
    r"|such that|given|then|so|i\.e\.|o\.?w\.?|w\.p\.|as|is|are)(?![\w-])"
)


def is_prose(text: str) -> bool:
    """Whether what stands in \\text is part of a sentence, and not the name of a quantity."""
    return bool(_CONNECTIVE.match(text)) or text.count(" ") > 4 or text.startswith("<")


def text_atoms(text: str) -> list[Atom]:
    text = " ".join(text.split())
    if not text:
        return []
    if is_prose(text) or (text[0] == "(" and text[-1] == ")" and len(text) > 4):
        return [Atom("prose", text.strip(",;: "))]
    if len(text) == 1 or not any(map(str.isalpha, text)):
        return [Atom("number", c) if c in "0123456789" else character_atom(c, "") for c in text]
    if text[-1] in "(,.":
        return [*text_atoms(text[:-1]), sign(text[-1])]
    return [Atom("word", text)]


def character_atom(character: str, font: str) -> Atom:
    character = _TYPED.get(character, character)
    if character in STYLE_OF:
        style, character = STYLE_OF[character]
        font = FONTS.get(style, style)
    if character in GREEK_NAMES or unicodedata.category(character) in ("Lu", "Ll"):
        return Atom("letter", character, font=font)
    return sign(character)


def command_atoms(name: str, font: str) -> list[Atom]:
    if name in GREEK or name.removeprefix("var") in GREEK:
        return [Atom("letter", GREEK.get(name) or GREEK[name.removeprefix("var")], font=font)]
    if name in _SIDED_BARS or name in SIGNS:
        return [sign(_SIDED_BARS.get(name) or SIGNS[name])]
    if name in ("bmod", "mod"):
        return [Atom("word", "mod")]
    if OPERATOR_NAMES.fullmatch(name) or name in _NAMED:
        return [Atom("word", name)]
    if SILENT.fullmatch(name) or name in ("!", "/", "-", "middle", "negthinspace"):
        return []
    if not name.isalpha():
        return [sign("‖" if name == "|" else name)]
    return [sign((symbol(name) or "").strip() or f"\\{name}")]
