"""Writes a title or an abstract, which may hold TeX and maths, as Unicode."""

from paperread.maths.tex.unicode import to_unicode
from paperread.model import tex


def unicode_text(text: str) -> str:
    """No author's macro can break it. Braces stay, unless the piece around them is TeX."""
    pieces = tex.split_maths(text)
    return "".join(to_unicode(piece) if is_maths else _prose(piece) for piece, is_maths in pieces)


def _prose(text: str) -> str:
    return tex.plain_piece(text) if "\\" in text else text
