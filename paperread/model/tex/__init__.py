"""Reads TeX and writes it as Unicode. It stands below every package, since titles hold TeX."""

from paperread.model.tex.prose import decode_commands, plain, plain_piece, split_maths, unicode_text
from paperread.model.tex.unicode import to_marked, to_unicode

__all__ = [
    "decode_commands",
    "plain",
    "plain_piece",
    "split_maths",
    "to_marked",
    "to_unicode",
    "unicode_text",
]
