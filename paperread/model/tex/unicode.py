"""Writes LaTeX maths as one line of Unicode."""

import re
import unicodedata
from functools import lru_cache

from paperread.model import notation
from paperread.model.notation import END, SUB, SUP
from paperread.model.tex import commands
from paperread.model.tex.commands import ALPHABETS, MATHS_ACCENTS, SWITCHES, TEXT_ACCENTS, WRAPPERS
from paperread.model.tex.tokens import Stream, split, tokenize

_ACCENTS = MATHS_ACCENTS | TEXT_ACCENTS
_SET_APART = {
    "mid": " | ",
    "colon": ": ",
    "bmod": " mod ",
    "argmax": " argmax ",
    "argmin": " argmin ",
}
_RELATIONS = frozenset("=<>≤≥≠≈≡∼≃≅∝∈∉⊂⊆⊃⊇→←↦⇒⇔⟹⟺⟶≔≜≪≫⩽⩾≲≳")
_OPERATORS = frozenset("+−±∓×·⊗⊕⊙∘∪∩∧∨")
_LETTER_STYLES = {"textbf": "bold", "textit": "italic"}  # of one letter, which in maths is a name
_FORMULAS_KEPT = 4096
_MAX_DEPTH = 40


def to_unicode(latex: str) -> str:
    """Maths for a terminal, with one line for each row of an alignment."""
    rows = (notation.plain_unicode(row) for row in to_marked(latex).split("\n"))
    return "\n".join(row for row in rows if row)


@lru_cache(maxsize=_FORMULAS_KEPT)
def to_marked(latex: str, *, text: bool = False) -> str:
    """Maths, or running text with maths in it, as marked text."""
    marked = _write(tokenize(latex), "text" if text else "italic", 0)
    marked = re.sub(" {2,}", " ", marked)
    return re.sub(rf"(?<=[(\[{SUB}{SUP}]) | (?=[)\],{SUB}{SUP}{END}])", "", marked).strip()


def _write(tokens: list[str], style: str, depth: int) -> str:
    if depth > _MAX_DEPTH:
        return "…"
    stream, out = Stream(tokens), [""]
    while stream:
        token = stream.next()
        if token[1:] in SWITCHES and token[0] == "\\":
            style = style if style == "text" else SWITCHES[token[1:]]
            continue
        if token in ("\\over", "\\choose"):
            above, below = "".join(out), _write(stream.stack[::-1], style, depth + 1)
            return notation.fraction(above, below) if token == "\\over" else f"C({above}, {below})"
        piece = _piece(token, stream, style, depth + 1)
        if token.endswith("frac") and _takes_a_fraction(out[-1]):
            piece = f"({piece.rstrip()})"
        if style != "text":
            piece = _spaced(piece, out[-1])
        if piece:
            out.append(piece)
    return "".join(out)


def _takes_a_fraction(before: str) -> bool:
    """Whether "log a/b" would be read as (log a)/b, or "x/a/b" as (x/a)/b."""
    return before.strip() in commands.OPERATORS or before == "/"


def _spaced(piece: str, before: str) -> str:
    last = before.rstrip()[-1:]
    if piece == "=" and last == ":":
        return "= "
    unary = not last or last in "([{,\n" or last in _RELATIONS or last in _OPERATORS
    if piece in _RELATIONS or (piece in _OPERATORS and not unary):
        return f" {piece} "
    if piece == ":":
        return " :"
    if piece in (",", ";"):
        return piece + " "
    # A name such as "log" must not run into its neighbours.
    word_ends = len(before) > 1 and before[-2:].isascii() and before[-2:].isalpha()
    word_starts = len(piece) > 1 and piece[:2].isascii() and piece[:2].isalpha()
    if (word_ends and piece[:1].isalnum()) or (
        word_starts and (last.isalnum() or last in (END, *_ACCENTS.values()))
    ):
        return " " + piece
    return piece


def _piece(token: str, stream: Stream, style: str, depth: int) -> str:
    if token == "{":
        return _write(stream.until("}"), style, depth)
    if token == "$":
        return _write(stream.until("$"), "italic", depth)
    if token[0] == "\\":
        return _command(commands.usual_name(token[1:]), stream, style, depth)
    if token in ("}", "&"):
        return ""
    if token == "~":
        return " "
    if style == "text":
        return " " if token.isspace() else token
    if token in ("_", "^"):
        body = _write(stream.argument(), style, depth).replace(" ", "")
        return (SUB if token == "_" else SUP) + body + END
    if token.isspace():
        return ""
    if token.isalpha():
        return token if style == "upright" else notation.styled(token, style)
    return {"-": "-" if style == "upright" else "−", "'": "′", "*": "∗"}.get(token, token)


def _command(name: str, stream: Stream, style: str, depth: int) -> str:
    def argument(inner: str = style) -> str:
        return _write(stream.argument(), inner, depth)

    if name in ("\\", "cr"):
        if name != "cr" and stream.stack[-1:] == ["["]:
            stream.optional()
        return "\n"
    if name in ALPHABETS:
        stream.accept("*")
        written = argument(ALPHABETS[name])
        is_name = name in _LETTER_STYLES and len(written) == 1 and style != "text"
        return notation.styled(written, _LETTER_STYLES[name]) if is_name else written
    if name in _ACCENTS:
        base = argument()
        if name == "underline" and len(base) > 1 and base[1] not in (SUB, SUP):
            return base  # emphasis
        if len(base) > 1 and base[1] not in (SUB, SUP):
            return notation.grouped(base) + _ACCENTS[name]
        return base[:1] + _ACCENTS[name] + base[1:]
    if name == "frac":
        ratio = notation.fraction(argument(), argument())
        follows = stream.peek()
        factor = follows[:1].isalnum() or (follows[:1] == "\\" and follows != "\\right")
        return f"{ratio} " if factor or follows in ("(", "[", "{") else ratio
    if name in ("underbrace", "overbrace"):
        return notation.grouped(argument())
    if name == "binom":
        return f"C({argument()}, {argument()})"
    if name == "sqrt":
        degree = _write(stream.optional() or [], style, depth)
        return (f"{SUP}{degree}{END}" if degree else "") + "√" + notation.grouped(argument())
    if name in ("stackrel", "underset"):
        script = (SUB if name == "underset" else SUP) + argument().strip() + END
        return f" {argument().strip()}{script} "
    if name in ("left", "right", "middle"):
        stream.accept(".")
        return ""
    if name == "not":
        return unicodedata.normalize("NFC", argument().strip() + "\u0338")
    if name == "pmod":
        return f" (mod {argument()})"
    if name == "substack":
        return argument().replace("\n", ",")
    if name == "(":
        return _write(stream.until("\\)"), "italic", depth)
    if name in WRAPPERS:
        return WRAPPERS[name][0] + argument() + WRAPPERS[name][1]
    if name == "begin":
        return _environment(stream, style, depth)
    if commands.hides_its_argument(name):
        stream.accept("*")
        stream.argument()
        return ""
    known = _SET_APART.get(name) or commands.printed_by(name)
    if known and (style == "bold-italic" or (style == "bold" and known.isupper())):
        return known.translate(notation.BOLD_GREEK)
    return known if known is not None else "" if style == "text" else name


def _environment(stream: Stream, style: str, depth: int) -> str:
    name = stream.name()
    if name.rstrip("*") in commands.HAS_COLUMN_LIST:
        stream.optional()
        stream.argument()
    rows = [
        [_write(cell, style, depth).strip(" ") for cell in split(row, "&")]
        for row in split(stream.environment(name), "\\\\")
    ]
    lines = [" ".join(cells) for cells in rows if any(cells)]
    if not re.search("matrix|cases|array", name):
        return "\n".join(lines)
    brackets = commands.BRACKETED.get(name.rstrip("*"), "")
    return brackets[:1] + "; ".join(lines) + brackets[1:]
