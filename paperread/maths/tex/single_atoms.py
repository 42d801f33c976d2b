"""Makes atoms of a character, of a command without arguments, and of what stands in a text box."""

import re
import unicodedata
from dataclasses import replace

from paperread.maths.tex.atoms import Atom, sign
from paperread.model.notation import STYLE_OF
from paperread.model.tex.commands import GREEK, GREEK_NAMES, OPERATORS, printed_by

FONTS = {"bold-italic": "bold", "italic": "", "upright": "", "text": ""}
_TYPED = {"−": "-", "*": "∗", "⋅": "·", "∥": "‖", "–": "-", "∆": "Δ", "µ": "μ", "’": "′", "'": "′"}
_NAMED = frozenset(
    """argmax argmin softmax sign sgn tr Tr diag relu Var Cov erf arccot arcsinh arccosh arctanh
    arccoth""".split()
)
_CONNECTIVE = re.compile(
    r"(?i)[,;. ]*(where|with|and|or|if|iff|when|whenever|otherwise|else|for|s\.? ?t\.?|subject to"
    r"|such that|given|then|so|i\.e\.|o\.?w\.?|w\.p\.|as|is|are)(?![\w-])"
)


def is_prose(text: str) -> bool:
    """Whether what stands in \\text is part of a sentence, and not the name of a quantity."""
    return bool(_CONNECTIVE.match(text)) or text.count(" ") > 4 or text.startswith(("<", "--"))


def text_atoms(text: str) -> list[Atom]:
    text = " ".join(text.split())
    if not text:
        return []
    if is_prose(text) or (text[0] == "(" and text[-1] == ")" and len(text) > 4):
        return [Atom("prose", text.strip(",;: "))]
    if re.fullmatch(r"\d+(\.\d+)?e[-+]?\d{1,3}", text):
        return [Atom("number", text)]
    if len(text) == 1 and text.isalpha():
        return [replace(character_atom(text, ""), is_upright=True)]
    if not any(map(str.isalpha, text)):
        return [Atom("number", c) if c in "0123456789" else character_atom(c, "") for c in text]
    if text[-1] in "(,.":
        return [*text_atoms(text[:-1]), sign(text[-1])]
    return [Atom("word", text, is_upright=True)]


def character_atom(character: str, font: str) -> Atom:
    character = _TYPED.get(character, character)
    if character in STYLE_OF:
        style, character = STYLE_OF[character]
        font = FONTS.get(style, style)
    if character in GREEK_NAMES or unicodedata.category(character) in ("Lu", "Ll"):
        return Atom("letter", character, font=font)
    return sign(character)


def command_atoms(name: str, font: str) -> list[Atom]:
    if name in GREEK:
        return [Atom("letter", GREEK[name], font=font)]
    if name in OPERATORS or name in _NAMED or name == "bmod":
        return [Atom("word", "mod" if name == "bmod" else name)]
    printed = printed_by(name)
    return [] if printed == "" else [sign((printed or "").strip() or f"\\{name}")]
