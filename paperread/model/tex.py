"""Reads the TeX that stands in titles, names and .bib fields."""

import re
import unicodedata
from functools import cache

ACCENTS = {
    "`": "\u0300", "'": "\u0301", "^": "\u0302", "~": "\u0303", "=": "\u0304", "u": "\u0306",
    ".": "\u0307", '"': "\u0308", "r": "\u030a", "H": "\u030b", "v": "\u030c", "d": "\u0323",
    "c": "\u0327", "k": "\u0328", "b": "\u0331",
}  # fmt: skip
LETTERS = {
    "ss": "ß", "o": "ø", "O": "Ø", "l": "ł", "L": "Ł", "ae": "æ", "AE": "Æ", "oe": "œ", "OE": "Œ",
    "aa": "å", "AA": "Å", "i": "ı", "dj": "đ", "DJ": "Đ", "dh": "ð", "DH": "Ð", "th": "þ",
    "TH": "Þ", "ng": "ŋ", "NG": "Ŋ",
}  # fmt: skip
_STYLES = re.compile(
    r"(?:text|math)(?:rm|it|bf|sf|tt|sc|sl|up|normal|cal|bb|frak|scr|superscript|subscript)?"
    r"|rm|it|bf|sf|tt|sc|sl|em|cal|emph|mbox|hbox|url|relax|protect|ensuremath|operatorname|bm|"
    r"boldmath|boldsymbol|bfseries|itshape|scshape|small|large|left|right|xspace|underline|"
    r"selectfont|mkbibemph|mkbibquote|enquote|NoCaseChange"
)
_ACCENTED = re.compile(
    r"""\\(?:([`'^~=."])|([urHvdckb])(?![A-Za-z]))\s*"""
    r"(?:\{\s*(?:\\relax\s*)?(\\[ij]\s*|[^\W\d_])\}|(\\[ij]\b\s?|[^\W\d_]))"
)
_COMMAND = re.compile(r"\\(?:([A-Za-z]+)(\{\}|\s*)|(.))", re.DOTALL)
_MATHS = re.compile(
    r"\\\((.+?)\\\)|\\\[(.+?)\\\]|\\.|\$\$((?:\\.|[^$\\])+)\$\$|\$((?:\\.|[^$\\])+)\$", re.DOTALL
)
_BRACES = str.maketrans({"{": None, "}": None, "\x01": "{", "\x02": "}"})


def split_maths(text: str) -> list[tuple[str, bool]]:
    """Cut text into pieces, each with whether it is maths. A lone $ and prices stay text."""
    pieces, done, at = [], 0, 0
    while found := _MATHS.search(text, at):
        at = found.end()
        if (maths := found[1] or found[2] or found[3] or found[4]) is None:
            continue
        like_price = found[4] and maths[0].isdigit() and not re.search(r"[\\^_=]", maths)
        if like_price and (text[at : at + 1].isdigit() or re.search(r" [a-z]{2,}\b", maths)):
            at = found.start() + 1
            continue
        pieces += [(text[done : found.start()], False), (maths, True)]
        done = at
    return [piece for piece in [*pieces, (text[done:], False)] if piece[0]]


def decode_commands(text: str, braces: str = "{}") -> str:
    """Replace commands by the characters that they print. An unknown one leaves its name."""
    if "\\" not in text:
        return text
    text = re.sub(r"\\fontencoding\{\w+\}", "", text)
    for _ in range(2):  # a letter can carry two accents
        text = _ACCENTED.sub(_accented, text)

    def command(found: re.Match[str]) -> str:
        if (name := found[1]) is None:
            symbols = {"{": braces[0], "}": braces[1], "-": "", "/": "", "!": "", "@": ""}
            return symbols.get(found[3], " " if found[3] in "\\,;: \n" else found[3])
        if name in LETTERS or _STYLES.fullmatch(name):
            return LETTERS.get(name, "")
        has_argument = not found[2] and found.string.startswith("{", found.end())
        return (_symbols().get(name) or ("" if has_argument else name)) + found[2].strip("{}")

    return _COMMAND.sub(command, text)


def plain(text: str) -> str:
    """Return TeX as plain text: "{BERT} for $\\alpha$" is "BERT for α"."""
    if not re.search(r"[\\{}$~]", text):
        return " ".join(text.split())
    pieces = (decode_commands(piece, "\x01\x02") for piece, _ in split_maths(text))
    return " ".join(re.sub(r"~(?!\d)", " ", "".join(pieces)).translate(_BRACES).split())


def plain_piece(text: str) -> str:
    """As `plain`, for the text between two formulas, whose outer spaces must stay."""
    return plain(f"|{text}|")[1:-1]


def _accented(found: re.Match[str]) -> str:
    letter = (found[3] or found[4]).strip("\\ \n\t")
    return unicodedata.normalize("NFC", letter + ACCENTS[found[1] or found[2]])


@cache
def _symbols() -> dict[str, str]:
    from pylatexenc.latex2text import get_default_latex_context_db

    symbols = {
        spec.macroname: spec.simplify_repl
        for spec in get_default_latex_context_db().iter_macro_specs()
        if isinstance(spec.simplify_repl, str) and "%" not in spec.simplify_repl
    }
    return symbols | {
        "textbackslash": "\\", "textunderscore": "_", "textless": "<", "textgreater": ">",
        "textbar": "|", "textquotesingle": "'", "textasciicircum": "^", "sqrt": "√",
    }  # fmt: skip
