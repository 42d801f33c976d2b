"""Folds text for searching, so that case, accents and punctuation do not matter."""

import re
import unicodedata
from functools import cache

# Letters that Unicode does not take apart into a base and an accent.
_LETTERS = dict(zip("łøđðıþæœ", ["l", "o", "d", "d", "i", "th", "ae", "oe"], strict=True))
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
# These scripts have no spaces, so each character counts as a word.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"
WORD = re.compile(rf"[{_UNSPACED}]|(?:[^\W_{_UNSPACED}]|[\u0300-\u036f])+")


def fold(text: str) -> str:
    """Return text in which only ASCII separates words, as FTS5's ascii tokenizer expects."""
    return (text if text.isascii() else _NOT_ASCII.sub(lambda m: _folded(m[0]), text)).lower()


def folded_words(text: str) -> list[str]:
    return re.findall(r"[a-z0-9\x80-\U0010ffff]+", fold(text))


@cache
def _folded(character: str) -> str:
    parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).casefold())
    kept = (_LETTERS.get(c, c) for c in parts if not unicodedata.category(c).startswith("M"))
    text = "".join(part if part.isalnum() else " " for part in kept)
    return f" {text} " if re.match(f"[{_UNSPACED}]", text) else text
