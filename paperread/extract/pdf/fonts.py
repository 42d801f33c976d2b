"""What a font's name says about it, and what its characters mean."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from paperread.model import notation


class Font(NamedTuple):
    name: str
    bold: bool
    italic: bool
    small_caps: bool
    mono: bool
    math: str  # the kind of maths font, or "" for a text font
    anonymous: bool  # a Type 3 font, of which nothing is known but that it differs from the others
    sans: bool = False
    # What only the whole paper tells:
    garbled: bool = False  # its characters are not those that it draws
    is_known: bool = True  # by its name or by the words that it spells, so its letters are letters
    sets_variables: bool = False  # it is the text's italic, and maths has none of its own
    sets_brackets: bool = True  # those of maths too, which has none of its own
    sets_bold_maths: bool = True  # or else maths has a bold font of its own
    sets_only_maths: bool = False  # it is the roman of maths, and the text has another

    @property
    def is_of_maths(self) -> bool:
        """Whether it sets nothing else."""
        return bool(self.math) or self.sets_only_maths


NOTHING = "\u2060"  # stands where the text layer has a character that no glyph draws
BRACE_PIECES = frozenset("╰╯╭╮╌")  # of one over or under a formula
PIECES = frozenset("⎛⎜⎝⎞⎟⎠⎡⎢⎣⎤⎥⎦⎧⎨⎩⎪⎫⎬⎭⎷") | BRACE_PIECES  # and of tall brackets and roots

# A kind says what the font's plain letters look like. An "other" one has none that can be read.
_MATH_KINDS = {
    "large": r"CMEX|MathExtension|txex|pxex|MT2?EX|Math-Extension|BLEX|esint|EUEX|TeX-mathx"
    r"|_Size\d",
    "fraktur": r"EUF[MB]|^[tp]xb?mia$|STIXMathFraktur",
    "bold-italic": r"CMMIB|MathItalic\d*-Bold|txbmi|pxbmi|New[TP]XBMI|MT2?MIB|MathBMI|EURB"
    r"|Math-?Letters-Bold|(Pazo|_)Math-BoldItalic|^LinLibertine[BZ]I\d?$|^fxl[bz]i-",
    "italic": r"CMMI|MathItalic|txmi|pxmi|New[TP]XMI|MTMI|MT2MI|MathMI|Math-?Letters|EURM"
    r"|^LinLibertineI\d?$|^fxlri-|PazoMath-Italic|_Math-Italic",
    "bold-symbols": r"CMBSY|MathSymbols\d*-Bold|^[tp]xbsys?$|MT2?SYB",
    "symbols": r"MnSymbol\d|CMSY|Math-?Symbols|^[tp]xsys?$|MTSY|MT2SY",
    "blackboard": r"MSBM|dsrom|dsss|bbm\d|bbold|[tp]xb?syb|Blackboard|_AMS",
    "script": r"rsfs|EUS[MB]|MathScript|Math-?Cal|_Caligraphic",
    "unicode": r"(Cambria|LatinModern|STIX(Two)?|XITS|Libertinus|Asana|NewCM|Fira|Garamond"
    r"|TeXGyre\w+)[ -]?Math(-?Regular|-Book)?$|(KaTeX|MathJax)_Main-Regular",
    "other": r"Math|Symbol|StandardSym|stmary|[tp]xb?sy|MSAM|LASY|wasy|Dingbat|bbding|MT-?Extra",
}
_TEX_ROMAN = r"^(CM(R|BX|B)\d|LMRoman\d+-(Regular|Bold)$|r?[tp]x[rb]$|LinLibertine\d?$)"
_TEXT_FAMILIES = (
    r"^(CM|LM|SF|EC|r?[tp]x|t1x|ntx|zpl)|Times|Nimbus|Lin(Lib|Bio)|Libertinus|TeXGyre|STIX|XITS|Palat"
    r"|Palladio|Helvet|Arial|Courier|Charter|Utopia|Cambria|Inconsolata|Minion|Georgia|Calibri|_Main"
)
_BOLD = (
    r"(?i:bold)|Medi(?![a-z])|Demi|Black|Heavy|CMB|CMSSBX|^(SF|EC)(BX|SX|BI|RB|XC|BL)"
    r"|T[BZ]I?$|[-.]BI?$"
)
_ITALIC = (
    r"Ital|(?i:italic)|Obli|Slant|^CM(BX)?(TI|SL)|^CMSSI|^(SF|EC)(TI|BI|SL|SI|BL)"
    r"|TB?I$|[-.]B?I$|It$"
)


@lru_cache(maxsize=4096)
def font_named(name: str) -> Font:
    math = next((kind for kind, cue in _MATH_KINDS.items() if re.search(cue, name, re.I)), "")
    return Font(
        name,
        bold=bool(re.search(_BOLD, name)),
        italic=bool(re.search(_ITALIC, name)),
        small_caps=bool(re.search(r"CSC|^(SF|EC)(CC|XC)|Caps|SC$", name)),
        mono=bool(
            re.search(r"Mon[oL]|Inconsolata|Courier|^(CM|SF|EC)I?TT|Consol|txtt|t1xtt|Cursor", name)
        ),
        math=math,
        anonymous=bool(re.fullmatch(r"#\d+|[FRT]\d+(_\d+)?", name)),
        sans=bool(re.search(r"^(CM|SF)SS|San[sL]|Helvet|Arial|Biolinum|Heros", name)),
        is_known=bool(math or re.search(_TEXT_FAMILIES, name)),
    )


def is_tex_roman(font: Font) -> bool:
    """Whether it is one from which TeX takes the digits and the upright letters of maths."""
    return bool(re.search(_TEX_ROMAN, font.name))


def _table(codes: str, characters: str) -> dict[int, str]:
    return dict(zip(map(ord, codes), characters, strict=True))


# Of a bitmap font, whose glyphs have no names, pdfium reports the places in TeX's own encoding.
LIGATURES = {ord(c): unicodedata.normalize("NFKC", c) for c in "ﬀﬁﬂﬃﬄﬅﬆ"}
_GREEK = {
    code: chr(int(unicodedata.decomposition(chr(code)).split()[1], 16))
    for code in range(0x1D6A8, 0x1D7CC)
}
_CONTROLS = dict.fromkeys((code for code in range(32) if code != ord("\n")), notation.UNKNOWN)
_UNNAMED = _CONTROLS | dict.fromkeys([*range(0x80, 0xA0), *range(0xD800, 0xF900)], notation.UNKNOWN)
_TEXT = (
    _UNNAMED
    | dict.fromkeys(map(ord, {NOTHING, *PIECES}), "")
    | {ord("\n"): "", 0xF0B7: "•", 0xF0A7: "▪"}  # pdfium's end of a line, and Word's bullets
    | LIGATURES
    | _GREEK
    | dict.fromkeys(range(0xFE00, 0xFE10), "")  # they select a size
    | _table("\x12\x13\x14\x7f", "`´ˇ¨")
    | dict(zip(range(0x0B, 0x10), ("ff", "fi", "fl", "ffi", "ffl"), strict=True))
    | dict(zip(range(0x1B, 0x20), ("ff", "fi", "fl", "ffi", "ffl"), strict=True))
    | _table("\x02\ufffe\xad\xa0\t\x10\x11\x15\x16µ\u2126∆", "\x02\x02\x02  “”–—μΩΔ")
)
_MATH = _TEXT | _CONTROLS | {0x02: "-"}
_STYLES = {"symbols": "script", "bold-symbols": "script"} | {name: name for name in notation.STYLES}
_TABLES = {kind: _MATH | notation.STYLES.get(_STYLES.get(kind, ""), {}) for kind in _MATH_KINDS}
_TABLES[""] = _TEXT
ACCENTS = dict(
    zip(
        "´`¨ˆ˜¯ˇ˘˙˚˝¸\u20d7",
        "\u0301\u0300\u0308\u0302\u0303\u0304\u030c\u0306\u0307\u030a\u030b\u0327\u20d7",
        strict=True,
    )
)
_ACCENTED = re.compile(f"([{''.join(ACCENTS)}]) ?([^\\W\\d_ˆˇ]|[∇∂])")
_AFTER_OVERHANG = re.compile("(?<=[A-Zfjr]) (?=[A-Za-z,.])")  # not a space: an italic correction


def characters(text: str, font: Font) -> str:
    """The Unicode for what pdfium read. A hyphen that ends a line stays as U+0002."""
    if font.math == "italic":
        text = _AFTER_OVERHANG.sub("", text)
    return text.translate(_TABLES[font.math])


def compose(text: str) -> str:
    """Join the accents and strokes that TeX draws apart from their letters."""
    if text.isascii():
        return text
    text = _ACCENTED.sub(_accented, text).replace("↦→", "↦").replace("↦ →", "↦")
    text = re.sub("\u0338 ?([=∈⊂⊆≡∼≤≥|])", "\\1\u0338", text)
    return re.sub(r"\. \. \.", "…", text).replace("· · ·", "⋯").replace("∼=", "≅")


def _accented(found: re.Match[str]) -> str:
    return found[2].replace("ı", "i") + ACCENTS[found[1]]
