"""Writes a row as LaTeX: letters in their faces, words, signs, brackets that grow, and spaces."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

from paperread.extract.formulas.parts import (
    BARS,
    CLOSERS,
    FENCES,
    LARGE_OPERATORS,
    OPENERS,
    OPERATIONS,
    RELATIONS,
    Part,
    Row,
    doubt,
    is_name,
    is_smaller,
)
from paperread.model.tex.commands import GREEK_NAMES, OPERATORS, SIGN_NAMES

APART = "\\ "  # before a script that does not touch its base
OVERBRACE = "\\overbrace"

# For each face, the command for one letter and the command for words.
_ALPHABETS = {
    "italic": ("{}", "{}"),
    "upright": ("\\mathrm{{{}}}", "\\text{{{}}}"),
    "text-italic": ("\\mathit{{{}}}", "\\textit{{{}}}"),
    "bold": ("\\mathbf{{{}}}", "\\textbf{{{}}}"),
    "text-bold": ("\\textbf{{{}}}",) * 2,
    "bold-italic": ("\\boldsymbol{{{}}}", "\\boldsymbol{{{}}}"),
    "sans": ("\\mathsf{{{}}}", "\\textsf{{{}}}"),
    "sans-bold": ("\\boldsymbol{{\\mathsf{{{}}}}}", "\\textbf{{{}}}"),
    "mono": ("\\mathtt{{{}}}", "\\texttt{{{}}}"),
    "script": ("\\mathcal{{{}}}",) * 2,
    "bold-script": ("\\boldsymbol{{\\mathcal{{{}}}}}",) * 2,
    "fraktur": ("\\mathfrak{{{}}}",) * 2,
    "blackboard": ("\\mathbb{{{}}}",) * 2,
}
_BOLD = ("bold", "text-bold")
_WORD_FACES = frozenset(
    ("upright", "text-italic", "bold", "text-bold", "sans", "sans-bold", "mono")
)
_RARER_NAMES = (
    "≤ leq ⩽ leq ≥ geq ⩾ geq ≠ neq … ldots • bullet ∧ wedge ∨ vee \\ setminus ⟶ longrightarrow"
    " ⟵ longleftarrow ⊺ intercal ϰ varkappa ∭ iiint ⊠ boxtimes ⊞ boxplus ⊡ boxdot ⋉ ltimes ⋊ rtimes"
    " ⊊ subsetneq ≼ preccurlyeq ≽ succcurlyeq ⪅ lessapprox ⪆ gtrapprox ⊛ circledast ■ blacksquare"
    " ⇝ rightsquigarrow ✓ checkmark ▲ blacktriangle ▼ blacktriangledown ▶ blacktriangleright"
    " ⊲ triangleleft ⊳ triangleright ∄ nexists ⊮ nVdash"
).split()
_NAMES = SIGN_NAMES | GREEK_NAMES | dict(zip(_RARER_NAMES[::2], _RARER_NAMES[1::2], strict=True))
# A root sign that is left over is a root that was not read.
_SIGNS = {sign: f"\\{name}" for sign, name in _NAMES.items() if sign != "√"}
_SIGNS |= {sign: sign for sign in "+=<>()[]|/,.;:!?@*'0123456789"}
_SIGNS |= {sign: f"\\{sign}" for sign in "{}%#&_"}
_SIGNS |= {sign: f"\\text{{{sign}}}" for sign in "-–’‘“”"}
_SIGNS |= {"⫫": "\\perp\\!\\!\\!\\perp"}
_SIGNS |= {"−": "-", "∗": "*", "‖": "\\|", "ο": "o", "″": "\\prime\\prime", "°": "{}^{\\circ}"}
_PRIMES = re.compile(r"(\\prime ?)+")
_BOLD_DIGIT = re.compile(r"\\mathbf\{(\d)\}")
_SYLLABLE = re.compile("[A-Za-z][a-z]{2}")
_ABBREVIATION = re.compile(r"(\\mathrm\{[a-z]\}\.){2,}")  # as s.t. is
_OF_THE_WHOLE = ("T", "\\top", "\\mathrm{T}", "\\intercal", "\\dagger", "2", "-1")
_NAME = re.compile(r"[A-Za-z]+")
_LINKING_WORDS = frozenset(
    "if for all and or with where when otherwise else then s.t. in is as on at to by of do".split()
)
_LAST_CASES = ("otherwise", "else")
_IN_A_WORD_EM = 0.11  # the widest gap
_SPACE_EM = 0.21  # more than the thin space beside a named function
_PROSE_GAP_EM = 0.24  # beside a word, and more than beside a name
_WORD_SPACE_EM = 0.28  # between two variables, which then spell no one name
_WIDE_SPACE_EM = 0.45  # between two quantities, which then are no product
_QUAD_EM = 0.85
_SAME_HEIGHT_EM = 0.1
_OVERLAP_RATIO = 0.7  # of the narrower of two neighbours


def write(row: Sequence[Part]) -> str:
    pieces, before = [], None
    words = _with_words(row)
    sizes = _growing(words)
    for at, part in enumerate(words):
        after = words[at + 1] if at + 1 < len(words) else None
        latex = sizes.get(at, "") + _body(part, before, after, is_paired=at in sizes)
        if before and _is_second_script(before, part):
            pieces[-1], latex = f"{{{pieces[-1]}}}", ""
        if _has_stray_script(part, after):
            latex = doubt("a script has no base")
        space = _space(before, part) if before else ""
        is_signed = space == " " and _is_sign_of_next(words, at - 1)
        pieces += ["" if is_signed else space, _with_scripts(part, latex)]
        before = part
    return _ABBREVIATION.sub(_as_text, _joined(pieces))


def _has_stray_script(part: Part, after: Part | None) -> bool:
    """One that stands apart from a sign such as =, and before no letter, is half of something."""
    is_apart = _is_infix(part) and (part.sub + part.sup).startswith(APART)
    return is_apart and not (after and is_name(after))


def _is_sign_of_next(row: Row, at: int) -> bool:
    """Whether a minus there has nothing to subtract from."""
    is_first = at == 0 or _is_infix(row[at - 1]) or row[at - 1].character in OPENERS
    return row[at].character == "−" and is_first


def _is_second_script(before: Part, part: Part) -> bool:
    """Whether an empty base holds a script of all that is before it, and no index of a tensor."""
    if part.latex != "{}" or not before.sup or before.character in FENCES:
        return False
    is_primed = _PRIMES.fullmatch(before.sup) and not before.sub
    return bool(is_primed) or (not part.sub and part.sup in _OF_THE_WHOLE)


def _as_text(abbreviation: re.Match[str]) -> str:
    letters = re.findall(r"\{(\w)\}", abbreviation[0])
    return f"\\text{{{'.'.join(letters)}. }}"


def _joined(pieces: list[str]) -> str:
    text = ""
    for piece in filter(None, pieces):
        is_open = piece[0].isalpha() and re.search(r"\\[A-Za-z]+$", text[-20:])
        text += " " + piece if is_open else piece
    return text


def _is_letter(part: Part) -> bool:
    return part.face in _WORD_FACES and _is_latin(part.character[:1])


def _is_latin(character: str) -> bool:
    return bool(_NAME.match(unicodedata.normalize("NFD", character)))


def _with_words(row: Sequence[Part]) -> Row:
    """Letters of a text font that touch are one part, and so are words with spaces between."""
    words: Row = []
    for part in row:
        last = words[-1] if words else None
        goes_on = last and last.is_bare and last.face == part.face and _is_letter(last)
        is_inner = _is_letter(part) or part.character in ("-", "_", "’")
        if last and goes_on and is_inner and part.x0 - last.x1 < _IN_A_WORD_EM * part.size:
            is_small_capital = is_smaller(part, last)
            letter = part.character.lower() if is_small_capital else part.character
            words[-1] = part.around([last])._replace(
                character=last.character + letter, size=last.size
            )
        else:
            words.append(part)
    return _with_phrases(words)


def _with_phrases(words: Row) -> Row:
    phrases: Row = []
    for part, after in zip(words, [*words[1:], None], strict=False):
        is_called = after and after.character in OPENERS and _gap(part, after) < _SPACE_EM
        if phrases and part.is_bare and not is_called and _is_phrase(phrases[-1], part):
            text = f"{phrases[-1].character} {part.character}"
            phrases[-1] = part.around(phrases[-1:])._replace(character=text)
        else:
            phrases.append(part)
    return phrases


def _gap(before: Part, part: Part) -> float:
    """In ems."""
    return (part.x0 - before.x1) / part.size


def _is_phrase(one: Part, other: Part) -> bool:
    if not (one.is_bare and _is_word(one) and _is_letter(other) and one.face == other.face):
        return False
    least = _IN_A_WORD_EM if one.character.endswith("f") else _SPACE_EM  # an f leans into a space
    is_spaced = least < _gap(one, other) < _QUAD_EM
    is_symbol = other.face in _BOLD and not _is_word(other)
    return is_spaced and not is_symbol and OPERATORS.isdisjoint((one.character, other.character))


def _is_word(part: Part) -> bool:
    """Bold letters that touch are more often each a name."""
    if not _is_letter(part) or len(part.character) < 2:
        return False
    is_long = bool(_SYLLABLE.search(part.character))
    return part.face not in _BOLD or is_long or part.character in _LINKING_WORDS


def _growing(row: Row) -> dict[int, str]:
    """\\left and \\right for the tall brackets that have a partner of their height."""
    sizes: dict[int, str] = {}
    opened: list[int] = []
    for at, part in enumerate(row):
        if not part.is_centred or part.character not in FENCES:
            continue
        partner = row[opened[-1]] if opened else None
        fits = partner and abs(partner.axis - part.axis) + _height_apart(partner, part) < (
            _SAME_HEIGHT_EM * part.size
        )
        is_doubled = part.character in BARS and opened[-1:] == [at - 1]
        if partner and fits and _closes(part, partner) and not is_doubled:
            sizes |= {opened.pop(): "\\left", at: "\\right"}
        elif part.character in CLOSERS:
            # A bar between the two is no bracket.
            opened = [n for n in opened if row[n].character not in BARS]
            if opened and _height_apart(row[opened[-1]], part) < _SAME_HEIGHT_EM * part.size:
                sizes |= {opened.pop(): "\\left", at: "\\right"}
        elif part.is_bare:
            opened.append(at)
    return sizes


def _height_apart(one: Part, other: Part) -> float:
    """Of two brackets, of which the second may have grown by its scripts."""
    reaches = [(other.axis - other.top), (other.bottom - other.axis)]
    if other.sub and other.sup:
        return 0.0
    return abs(min(reaches) - (one.bottom - one.top) / 2)


def _closes(part: Part, opener: Part) -> bool:
    if opener.character in BARS:
        return part.character == opener.character
    return part.character in CLOSERS


def _body(part: Part, before: Part | None, after: Part | None, is_paired: bool) -> str:
    if not part.character:
        return part.latex
    if _is_letter(part) and len(part.character) > 1:
        return _word(part, before, after)
    if part.character == "⊥" and before and before.character in RELATIONS:
        return "\\bot"
    if part.character == "⊮" and not _is_set_off(before, part, after):
        return "\\mathbb{1}"  # amsfonts has no such digit, and prints this sign for it
    if (
        part.character == "|"
        and not is_paired
        and part.is_bare
        and _is_set_off(before, part, after)
    ):
        return "\\mid"
    return _sign(part.character, part.face)


def _is_set_off(before: Part | None, part: Part, after: Part | None) -> bool:
    """Whether it has the space of a relation on both sides, and no other sign explains that."""
    if not before or not after or _is_infix(before) or _is_infix(after):
        return False
    return min(_gap(before, part), _gap(part, after)) > _SPACE_EM


@cache
def _sign(character: str, face: str) -> str:
    if character.endswith("_") and len(character) > 1:
        return _sign(character[:-1], face) + "\\_"
    apart = unicodedata.normalize("NFD", character)
    if character not in _SIGNS and apart[1:] == "\u0338":
        return _joined(["\\not", _sign(apart[0], face)])
    if face in _ALPHABETS and _is_latin(character):
        face = "italic" if face == "text-italic" and character.isascii() else face
        letter, words = _ALPHABETS[face]
        return (letter if character.isascii() else words).format(character)
    if character not in _SIGNS:
        return doubt(f"the glyph {character!a} is not known")
    if character.isdecimal() and face in (*_BOLD, "bold-italic", "blackboard"):
        return _ALPHABETS["bold" if face == "bold-italic" else face][0].format(character)
    if face.startswith("bold") and (character in GREEK_NAMES or character in "∇∂"):
        return f"\\boldsymbol{{{_SIGNS[character]}}}"
    return _SIGNS[character]


def _word(part: Part, before: Part | None, after: Part | None) -> str:
    word, (letter, words) = part.character, _ALPHABETS[part.face]
    if part.face == "upright" and word in OPERATORS:
        return f"\\{word}"
    if not _is_word(part):
        return "".join(_sign(own, part.face) if own != "_" else "\\_" for own in word)
    gaps = [_gap(before, part)] if before and not _is_infix(before) else []
    gaps += [_gap(part, after)] if after and not _is_infix(after) and part.is_bare else []
    is_prose = (word in _LINKING_WORDS and bool(before or after or word in _LAST_CASES)) or (
        word.islower() and part.is_bare and any(_PROSE_GAP_EM < gap < _QUAD_EM for gap in gaps)
    )
    if _NAME.fullmatch(word) and not is_prose and part.face not in _BOLD:
        return letter.format(word)
    left = " " if before and _IN_A_WORD_EM < _gap(before, part) < _QUAD_EM else ""
    right = " " if after and _IN_A_WORD_EM < _gap(part, after) < _QUAD_EM else ""
    if before and _is_infix(before) and before.character != ",":
        left = ""
    if (after and _is_infix(after)) or not part.is_bare:
        right = ""
    return words.format(left + word.replace("_", "\\_") + right)


def _with_scripts(part: Part, latex: str) -> str:
    if part.is_bare:
        return latex
    sub, sup = part.sub, part.sup
    takes_limits = part.character in LARGE_OPERATORS or latex.startswith(
        ("\\underbrace", OVERBRACE)
    )
    if takes_limits and not (sub or sup):
        sub, sup = part.under, part.over
    elif takes_limits and (part.under or part.over):  # a script of what follows
        latex += _script("_", part.under) + _script("^", part.over) + "{}"
        sub, sup = _close(sub), _close(sup)
    elif part.under and (name := _operator(latex)) and not sub:
        latex, sub = name, part.under
    elif part.character == "⟶" and not part.under and part.over:
        latex = f"\\xrightarrow{{{part.over}}}"
    else:
        latex = f"\\underset{{{part.under}}}{{{latex}}}" if part.under else latex
        latex = f"\\overset{{{part.over}}}{{{latex}}}" if part.over else latex
    if not (sub and sup) and (sub + sup).startswith(APART):  # it belongs to what follows
        latex, sub, sup = latex + "{}", _close(sub), _close(sup)
    if latex.startswith("\\boldsymbol"):
        sub, sup = (_BOLD_DIGIT.sub(r"\\boldsymbol{\1}", script) for script in (sub, sup))
    if sup and _PRIMES.fullmatch(sup):
        latex, sup = latex + "'" * sup.count("prime"), ""
    return latex + _script("_", sub) + _script("^", sup)


def _close(script: str) -> str:
    return re.sub(f"^({re.escape(APART)})+", "", script)


def _operator(latex: str) -> str | None:
    """A name with a limit under it, as a command that takes one."""
    if re.fullmatch(r"(\\(arg|max|min|lim|sup|inf)\b ?)+|\\(liminf|limsup|Pr|det|gcd)", latex):
        return latex
    if word := re.fullmatch(r"\\mathrm\{(\w{2,})\}", latex):
        return f"\\operatorname*{{{word[1]}}}"
    return f"\\mathop{{{latex}}}\\limits" if re.fullmatch(r"\\math\w+\{[EP]\}", latex) else None


def _script(mark: str, latex: str) -> str:
    return "" if not latex else mark + (latex if len(latex) == 1 else f"{{{latex}}}")


def _is_infix(part: Part) -> bool:
    sign = part.character[:1]
    return sign in RELATIONS or sign in OPERATIONS or sign in (",", ";", ":")


def _space(before: Part, part: Part) -> str:
    gap = _gap(before, part)
    narrower = min(before.x1 - before.x0, part.x1 - part.x0) / part.size
    if -gap > max(_OVERLAP_RATIO * narrower, _SPACE_EM) and not _may_overlap(before, part):
        return doubt("two glyphs overlap")
    if (
        before.character == "/"
        and is_smaller(part, before)
        and not part.is_on_axis
        and not before.is_centred
    ):
        return doubt("a slanted fraction has scripts in it")
    spaced = _is_infix(before) or part.character[:1] in RELATIONS or part.character in OPERATIONS
    if gap > _QUAD_EM + (_SPACE_EM if spaced else 0) and part.character not in (",", "."):
        return " \\qquad " if gap > 2 * _QUAD_EM else " \\quad "
    if before.character == ":" and part.character == "=":
        return ""
    if spaced:
        return " " if gap > _IN_A_WORD_EM else ""
    is_quantity = before.character not in OPENERS and part.character not in CLOSERS | {",", "."}
    is_word = _is_word(before) or _is_word(part)
    is_large = before.character in LARGE_OPERATORS or before.under
    are_letters = before.face == part.face == "italic" and before.is_bare
    if (
        gap > (_WORD_SPACE_EM if are_letters else _WIDE_SPACE_EM)
        and is_quantity
        and not is_word
        and not is_large
    ):
        return "\\ "
    is_between_numbers = before.character.isdecimal() and part.character.isdecimal()
    return "\\," if is_between_numbers and gap > _IN_A_WORD_EM and before.is_bare else ""


def _may_overlap(before: Part, part: Part) -> bool:
    """A limit or a label may be wider than the room that it was given."""
    return bool(before.under or before.over or part.under or part.over)
