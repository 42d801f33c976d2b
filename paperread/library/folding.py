"""Folds text for searching, so that case, accents and punctuation do not matter."""

import re
import unicodedata
from functools import cache

# Letters that Unicode does not take apart into a base and an accent.
_LETTERS = dict(zip("łøđðıþæœ", ["l", "o", "d", "d", "i", "th", "ae", "oe"], strict=True))
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
# Thai, kana and Chinese have no spaces, so each character counts as a word. These are no regular
# expression, because one with ranges so wide takes as long to compile as a search does to run.
_UNSPACED = (("\u0e00", "\u0e7f"), ("\u3040", "\u30ff"), ("\u3400", "\u9fff"), ("\uf900", "\ufaff"))
_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+")


def fold(text: str) -> str:
    """Return text in which only ASCII separates words, as FTS5's ascii tokenizer expects."""
    return (text if text.isascii() else _NOT_ASCII.sub(lambda m: _folded(m[0]), text)).lower()


def folded_words(text: str) -> list[str]:
    return re.findall(r"[^\x00-/:-`{-\x7f]+", fold(text))


def word_spans(text: str) -> list[tuple[int, int]]:
    """Return where each word of the unfolded text starts and ends."""
    spans = []
    for found in _WORD.finditer(text):
        start, end = found.span()
        if not found[0].isascii():
            for at in (at for at in range(start, end) if _is_unspaced(text[at])):
                spans += [(start, at), (at, at + 1)]
                start = at + 1
        spans.append((start, end))
    return [(start, end) for start, end in spans if start < end]


def _is_unspaced(character: str) -> bool:
    return any(first <= character <= last for first, last in _UNSPACED)


@cache
def _folded(character: str) -> str:
    parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).casefold())
    kept = (_LETTERS.get(c, c) for c in parts if not unicodedata.category(c).startswith("M"))
    text = "".join(part if part.isalnum() else " " for part in kept)
    return f" {text} " if _is_unspaced(text[:1]) else text
