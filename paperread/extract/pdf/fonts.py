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
    garbled: bool = False  # its characters are not those that it draws


_MATH_KINDS = {
    "large": r"CMEX|MathExtension|txex|pxex|MTEX|Math-Extension|esint",
    "bold-italic": r"CMMIB|MathItalic\d*-Bold|txbmi|pxbmi|NewTXBMI|MTMIB",
    "italic": r"CMMI|MathItalic|txmi|pxmi|New[TP]XMI|MTMI|MT2MI|MathMI|Math-?Letters|EURM"
    r"|^LinLibertineI\d?$|LibertineMathMI",
    "symbols": r"CMB?SY|MathSymbols|^[tp]xb?sys?$|MTSY|MT2SY",
    "blackboard": r"MSBM|dsrom|bbm\d|bbold|[tp]xsyb",
    "fraktur": r"EUF[MB]",
    "script": r"rsfs|EUS[MB]",
    "dingbats": r"Dingbats|bbding",
    "mathabx": r"TeX-matha",
    "lasy": r"LASY|wasy",
    "ams": r"MSAM|[tp]xsya",
    "other": r"Math|Symbol|StandardSym|stmary|[tp]xsy",
}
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
    return Font(
        name,
        bold=bool(re.search(_BOLD, name)),
        italic=bool(re.search(_ITALIC, name)),
        small_caps=bool(re.search(r"CSC|^(SF|EC)(CC|XC)|Caps|SC$", name)),
        mono=bool(
            re.search(r"Mon[oL]|Inconsolata|Courier|^(CM|SF|EC)I?TT|Consol|txtt|t1xtt|Cursor", name)
        ),
        math=next((k for k, cue in _MATH_KINDS.items() if re.search(cue, name, re.I)), ""),
        anonymous=bool(re.fullmatch(r"#\d+|[FRT]\d+(_\d+)?", name)),
    )


def _table(codes: str, characters: str) -> dict[int, str]:
    return dict(zip(map(ord, codes), characters, strict=True))


# Where a glyph has no standard name, pdfium reports its position in TeX's own encoding.
_LIGATURES = {ord(c): unicodedata.normalize("NFKC", c) for c in "ﬀﬁﬂﬃﬄﬅﬆ"}
_GREEK = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0x1D6A8, 0x1D7CC)}
_CONTROLS = dict.fromkeys((code for code in range(32) if code != ord("\n")), notation.UNKNOWN)
_UNNAMED = _CONTROLS | dict.fromkeys([*range(0x80, 0xA0), *range(0xE000, 0xF900)], notation.UNKNOWN)
_TEXT = (
    _UNNAMED
    | dict.fromkeys(range(0xF8E5, 0xF8FF), "")  # the pieces of tall brackets
    | {ord("\n"): "", 0xF0B7: "•", 0xF0A7: "▪"}  # pdfium's end of a line, and Word's bullets
    | _LIGATURES
    | _GREEK
    | dict.fromkeys(range(0xFE00, 0xFE10), "")  # they select a size
    | _table("\x12\x13\x14\x7f", "`´ˇ¨")
    | dict(zip(range(0x0B, 0x10), ("ff", "fi", "fl", "ffi", "ffl"), strict=True))
    | dict(zip(range(0x1B, 0x20), ("ff", "fi", "fl", "ffi", "ffl"), strict=True))
    | _table("\x02\ufffe\xad\xa0\t\x10\x11\x15\x16µ\u2126∆", "\x02\x02\x02  “”–—μΩΔ")
    | {ord("↵"): "ff"}  # in a PDF that was saved again on macOS
)
_MATH = _TEXT | _CONTROLS | {0x02: "-"}
_LETTERS = _MATH | _table("\x0b\x0c\x0d\x0e\x0f\x1e\"#$%&'`@[\\]~?", "αβγδϵϕεϑϖϱςφℓ∂♭♮♯\u20d7⋆")
_LETTERS[ord("ǫ")] = "ϵ"  # as Ghostscript names it
_LETTERS |= _table("↵✏⇣⌘✓◆⌫⇠⇡⇢⌧\uf8ff", "αϵζηθινξπρτκ")  # as macOS does
_LETTERS[ord("д")] = "𝑔"  # as Libertine does
_LARGE = (
    {code: "" if sign == notation.UNKNOWN else sign for code, sign in _MATH.items()}  # are pieces
    | dict.fromkeys(map(ord, "\ufffd23456789:;<=>?@ABCtuvwxyz{|}~qrsbcdefg"), "")
    | _table("\x00\x01\x02\x03\x04\x05\x06\x07\x08\t\n\x0b\x0c\r", "()[]⌊⌋⌈⌉{}⟨⟩|‖")
    | _table("\x10\x11\x12\x13\x14\x15\x16\x17\x18\x19\x1a\x1b\x1c\x1d", "()()[]⌊⌋⌈⌉{}⟨⟩")
    | _table("!\"#$%&'()*+DEhijklmno", ")[]⌊⌋⌈⌉{}⟨⟩⟨⟩[]⌊⌋⌈⌉{}")
    | _table("FGHIJKLMNOPQRSTUVWXYZ[\\]^_pqrs", "⊔⊔∮∮⊙⊙⊕⊕⊗⊗∑∏∫⋃⋂⊎⋀⋁∑∏∫⋃⋂⊎⋀⋁√√√√")
    | _table("0123bcdefg8", "()[]ˆˆˆ˜˜˜{")
    | _table("ÍÕÎÖ", "∑∑∏∏")  # newtx's smaller operators
)
_TABLES = {
    "": _TEXT,
    "large": _LARGE,
    "italic": _LETTERS | notation.STYLES["italic"],
    "bold-italic": _LETTERS | notation.STYLES["bold-italic"],
    "symbols": _MATH
    | notation.STYLES["script"]
    | _table("0123456789:;<=>?", "′∞∈∋△▽\u0338↦∀∃¬∅ℜℑ⊤⊥")
    | _table("`abcdefghijklmnopqrstuvwxyz", "⊢⊣⌊⌋⌈⌉{}⟨⟩|‖↕⇕\\≀√⨿∇∫⊔⊓⊑⊒§†‡")
    | _table("\x00\x01\x02\x03\x06\x07\x0c\x0e\x14\x15\x16\x17\x1c\x1d'", "−·×∗±∓⊙◦≤≥⪯⪰≪≫≃")
    | _table("⇥⇤⌦⌘✓⇠⇡⇢⌧\uf8ff", "×∗⊗≡⊆∼≈⊂≪≤"),  # as macOS names them
    "blackboard": _MATH | notation.STYLES["blackboard"] | {ord("~"): "ℏ"},
    "fraktur": _MATH | notation.STYLES["fraktur"],
    "script": _MATH | notation.STYLES["script"],
    "dingbats": _MATH | _table('345678!"#$%', "✓✔✕✖✗✘✓✔✕✖✗"),
    "mathabx": _MATH | _table("pqrstu`´ˆ¨“P„ďěăąÑÐ{}˚˘«81BJ@?", "()[]{}+−×·=∈∼≤≥<>→←/‖∗±≈∞′∂⊤∀√"),
    "lasy": _MATH | _table("0123;<=", "℧⋈□◇⇝⊏⊐"),
    "ams": _MATH | _table("X,\x03\x04", "✓≜□■"),
    "other": _MATH,
}
ACCENTS = dict(
    zip(
        "´`¨ˆ˜¯ˇ˘˙˚˝¸\u20d7",
        "\u0301\u0300\u0308\u0302\u0303\u0304\u030c\u0306\u0307\u030a\u030b\u0327\u20d7",
        strict=True,
    )
)
_ACCENTED = re.compile(f"([{''.join(ACCENTS)}]) ?([^\\W\\d_ˆˇ]|[∇∂])")
_AFTER_OVERHANG = re.compile("(?<=[A-Zfjr]) (?=[A-Za-z,.])")  # not a space: an italic correction
_SURROGATE = re.compile("[\ud800-\udfff]")


def characters(text: str, font: Font) -> str:
    """The Unicode for what pdfium read. A hyphen that ends a line stays as U+0002."""
    if not text.isascii() and _SURROGATE.search(text):
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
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
