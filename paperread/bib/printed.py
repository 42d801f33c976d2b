"""Gives the fields of an entry as TeX would print them, in plain text."""

import re

from paperread.model.tex import plain_piece
from paperread.model.text import one_line

_LINK = re.compile(r"((?:\\url\{|\{)?https?://\S+)")
# Maths and commands are passed over, and so are "z~6" and "~5 GeV", whose writer meant "about".
_LIGATURE = re.compile(r"\$[^$]+\$|\\.|(?:^|(?<=[\s({]))[a-z]?~\d|---?|~")
_PRINTED = {"~": " ", "--": "–", "---": "—"}
_DOUBLE_QUOTES = re.compile(r"``(.+?)(?:''(?!')|\")")
_SINGLE_QUOTES = re.compile(r"(?<!\w)`(.+?)'(?!\w)")
_TILDE_IN_LINK = re.compile(r"\\textasciitilde|\$\\sim\$")
_MARKUP_IN_LINK = re.compile(r"\\url\b|[\\{}]")


def printed_text(value: str) -> str:
    """With quotation marks, dashes and spaces where the field has TeX's signs for them."""
    pieces = _LINK.split(value)
    pieces[::2] = [plain_piece(_LIGATURE.sub(_printed, piece)) for piece in pieces[::2]]
    pieces[1::2] = map(printed_link, pieces[1::2])
    text = one_line("".join(pieces))
    return _SINGLE_QUOTES.sub(r"‘\1’", _DOUBLE_QUOTES.sub(r"“\1”", text))


def printed_link(value: str) -> str:
    """Without the braces and escapes in which tools wrap an address and its signs."""
    link = _TILDE_IN_LINK.sub("~", value).replace(r"\textunderscore", "_")
    return one_line(_MARKUP_IN_LINK.sub("", link))


def _printed(found: re.Match[str]) -> str:
    return _PRINTED.get(found[0], found[0])
