"""Reads the TeX that stands in titles, names and .bib fields."""

import re
import unicodedata

from paperread.model.tex import commands
from paperread.model.tex.commands import TEXT_ACCENTS, TEXT_LETTERS
from paperread.model.tex.unicode import to_unicode

_ONLY_IN_FIELDS = re.compile(
    r"url|text(?:super|sub)script|mkbibemph|mkbibquote|enquote|NoCaseChange"
)
_ACCENTED = re.compile(
    r"""\\(?:([`'^~=."])|([urHvdckb])(?![A-Za-z]))\s*"""
    r"(?:\{\s*(?:\\relax\s*)?(\\[ij]\s*|[^\W\d_])\}|(\\[ij]\b\s?|[^\W\d_]))"
)
_COMMAND = re.compile(r"\\(?:([A-Za-z]+)(\{\}|\s*)|(.))", re.DOTALL)
_MATHS = re.compile(
    r"\\\((.+?)\\\)|\\\[(.+?)\\\]|(\\[dt]?frac(?:\{(?:[^{}$]|\{[^{}$]*\})*\}){2})|\\."
    r"|\$\$((?:\\.|[^$\\])+)\$\$|\$((?:\\.|[^$\\])+)\$",
    re.DOTALL,
)
_BRACES = str.maketrans({"{": None, "}": None, "\x01": "{", "\x02": "}"})


def split_maths(text: str) -> list[tuple[str, bool]]:
    """Cut text into pieces, each with whether it is maths. A lone $ and prices stay text.

    A fraction is maths without its dollars too, or a half would become twelve.
    """
    pieces, done, at = [], 0, 0
    while found := _MATHS.search(text, at):
        at = found.end()
        if (maths := next(filter(None, found.groups()), None)) is None:
            continue
        like_price = found[5] and maths[0].isdigit() and not re.search(r"[\\^_=]", maths)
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
            symbols = {"{": braces[0], "}": braces[1], "\\": " ", "|": "|"}
            printed = symbols.get(found[3]) or commands.printed_by(found[3])
            return found[3] if printed is None else printed
        if name in TEXT_LETTERS or _is_style(name):
            return TEXT_LETTERS.get(name, "")
        has_argument = not found[2] and found.string.startswith("{", found.end())
        return (commands.printed_by(name) or ("" if has_argument else name)) + found[2].strip("{}")

    return _COMMAND.sub(command, text)


def _is_style(name: str) -> bool:
    is_font = commands.usual_name(name) in commands.ALPHABETS or name in commands.SWITCHES
    return is_font or commands.prints_nothing(name) or bool(_ONLY_IN_FIELDS.fullmatch(name))


def plain(text: str) -> str:
    """Return TeX as one line of plain text: "{BERT} for $\\alpha^2$" is "BERT for α²"."""
    if re.search(r"[\\{}$~]", text):
        text = "".join(
            to_unicode(p) if is_maths else _prose(p) for p, is_maths in split_maths(text)
        )
    return " ".join(text.split())


def unicode_text(text: str) -> str:
    """As `plain`, but braces stay where no command is near, as they should in an abstract."""
    return "".join(
        to_unicode(piece) if is_maths else plain_piece(piece) if "\\" in piece else piece
        for piece, is_maths in split_maths(text)
    )


def _prose(text: str) -> str:
    return re.sub(r"~(?!\d)", " ", decode_commands(text, "\x01\x02")).translate(_BRACES)


def plain_piece(text: str) -> str:
    """As `plain`, for the text between two formulas, whose outer spaces must stay."""
    return plain(f"|{text}|")[1:-1]


def _accented(found: re.Match[str]) -> str:
    letter = (found[3] or found[4]).strip("\\ \n\t")
    return unicodedata.normalize("NFC", letter + TEXT_ACCENTS[found[1] or found[2]])
