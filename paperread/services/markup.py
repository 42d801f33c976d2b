"""Turns the markup in a registry's titles into text, with TeX for the maths."""

import html
import re
from xml.etree import ElementTree

from paperread.services.values import text

_TAGS = (
    r"i|b|u|em|strong|sub|sup|scp|sc|tt|p|br|span|italic|bold|roman|emphasis|alternatives"
    r"|(?:inline-|disp-)?formula|inf|subscript|superscript"
)
_TAG = re.compile(rf"</?(?:\w+:[\w-]+|{_TAGS})(?:\s+[\w:-]+=[^<>]*)?\s*/?>")
_MATHML = re.compile(r"<((?:\w+:)?math)\b.*?</\1>")
_TEX = re.compile(r"<((?:\w+:)?tex(?:-math)?)\b[^<>]*>(?:<!\[CDATA\[)?(.*?)(?:\]\]>)?</\1>")
_PICTURED_TEX = re.compile(r'(<formula\b[^<>]*>)\s*<img\b[^<>]*?\balt="([^"]*)"[^<>]*>\s*')
_ESCAPED_FORMULA = re.compile(r"&lt;(?:[\w-]*formula|tex)\b")
_SCRIPT = re.compile(
    r"\s*<((?:\w+:)?(sub|sup|inf)(?:script|erscript)?)>\s*(?:<i>)?([^<]*?)(?:</i>)?\s*</\1>"
)
_SCRIPT_CHARACTERS = "0123456789+-−"
_LOWERED = str.maketrans(_SCRIPT_CHARACTERS, "₀₁₂₃₄₅₆₇₈₉₊₋₋")
_RAISED = str.maketrans(_SCRIPT_CHARACTERS, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_LAYOUTS = {
    "msub": "{0}_{{{1}}}",
    "msup": "{0}^{{{1}}}",
    "msubsup": "{0}_{{{1}}}^{{{2}}}",
    "munder": "{0}_{{{1}}}",
    "munderover": "{0}_{{{1}}}^{{{2}}}",
    "mfrac": "\\frac{{{0}}}{{{1}}}",
    "mroot": "\\sqrt[{1}]{{{0}}}",
}
_ACCENTS = {"¯": "bar", "‾": "bar", "^": "hat", "̂": "hat", "~": "tilde", "˜": "tilde", "→": "vec"}
_DEEPEST = 30


def without_markup(value: object) -> str | None:
    """Drop tags, some of which arrive escaped, but not a "<" that is part of the text."""
    source = text(value) or ""
    if _ESCAPED_FORMULA.search(source):
        source = html.unescape(source)
    source = _PICTURED_TEX.sub(r"\1<tex>\2</tex>", source)
    if _TEX.search(source):  # then any MathML beside it says the same again
        source = _TEX.sub(lambda found: _placed(_bare(found[2]), found), _MATHML.sub("", source))
    source = _MATHML.sub(lambda found: _placed(_from_mathml(found[0]), found), source)
    source = _SCRIPT.sub(_script, html.unescape(html.unescape(source)))
    return text(_TAG.sub("", source))


def _bare(tex: str) -> str:
    return re.sub(r".*\\begin\{document\}|\\end\{document\}.*", "", tex).strip().strip("$")


def _placed(tex: str, found: re.Match[str]) -> str:
    """Publishers leave out the spaces around a formula. A lone script belongs to its word."""
    before, after = (
        _TAG.sub("", part) for part in (found.string[: found.start()], found.string[found.end() :])
    )
    opening = " " if re.search(r"[\w,:]$", before) and not tex.startswith(("_", "^")) else ""
    return f"{opening}${tex}${' ' if after[:1].isalpha() else ''}" if tex else ""


def _script(found: re.Match[str]) -> str:
    is_low, content = found[2] != "sup", found[3]
    if not content.strip(_SCRIPT_CHARACTERS):
        return content.translate(_LOWERED if is_low else _RAISED)
    is_sign = content in ("®", "™", "*", "†", "st", "nd", "rd", "th")
    return content if is_sign else f"${'_' if is_low else '^'}{{{_token(content)}}}$"


def _from_mathml(markup: str) -> str:
    markup = re.sub(r"(</?)\w+:", r"\1", re.sub(r"""\s+\w+:\w+=(?:"[^"]*"|'[^']*')""", "", markup))
    try:
        return _written(ElementTree.fromstring(markup), 0)
    except (ElementTree.ParseError, IndexError):
        return _token(re.sub(r"<[^<>]*>", "", markup))


def _written(element: ElementTree.Element, depth: int) -> str:
    name = element.tag.rpartition("}")[2]
    if name.startswith("annotation") or depth > _DEEPEST:
        return ""
    if name == "mprescripts":
        return "\0"
    if not len(element):
        return _token((element.text or "").strip(), element.get("mathvariant") == "normal")
    parts = [_written(child, depth + 1) for child in element]
    if name == "mover":
        accent = _ACCENTS.get((element[1].text or "").strip())
        return f"\\{accent}{{{parts[0]}}}" if accent else f"{parts[0]}^{{{parts[1]}}}"
    if name == "mmultiscripts":  # as in isotopes
        cut = parts.index("\0") if "\0" in parts else len(parts)
        return _scripts(parts[cut + 1 :]) + parts[0] + _scripts(parts[1:cut])
    if name == "mfenced":
        return f"{element.get('open', '(')}{','.join(parts)}{element.get('close', ')')}"
    if name == "msqrt":
        return f"\\sqrt{{{''.join(parts)}}}"
    return _LAYOUTS[name].format(*parts) if name in _LAYOUTS else "".join(parts)


def _scripts(pair: list[str]) -> str:
    return "".join(f"{sign}{{{part}}}" for sign, part in zip("_^", pair, strict=False) if part)


def _token(content: str, is_upright: bool = False) -> str:
    escaped = re.sub(r"[$%&#_{}]", r"\\\g<0>", content.replace("\\", ""))
    is_word = content.isalpha() and content.isascii() and (len(content) > 1 or is_upright)
    return f"\\mathrm{{{escaped}}}" if is_word else escaped
