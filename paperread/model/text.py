"""Small operations on text that comes from papers, services and users."""

import re
import unicodedata
from collections.abc import Sequence

from paperread.model.maths_text import joined, outside_formulas, part

# Control codes could drive a terminal, and direction overrides could disguise a line.
_UNSAFE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u202a-\u202e\u2060\u2066-\u2069\ufeff"
    "\ud800-\udfff]"
)
_WORD = re.compile(r"[a-z0-9]+")


def printable(text: str) -> str:
    """Drop what a terminal would obey. Line feeds and tabs stay."""
    return re.sub("\r\n?|[\x0b\x0c\x85]", "\n", _UNSAFE.sub("", text))


def one_line(text: str) -> str:
    """Make text printable, with single spaces for all its white space."""
    if text.isascii():
        return " ".join((text if text.isprintable() else _UNSAFE.sub("", text)).split())
    return " ".join(unicodedata.normalize("NFC", _UNSAFE.sub("", text)).split())


def to_ascii(text: str) -> str:
    if text.isascii():
        return text
    from anyascii import anyascii

    return anyascii(text)


def words(text: str) -> list[str]:
    """Split text into lower-case ASCII words, so that case and accents do not matter."""
    return _WORD.findall(to_ascii(text).lower())


def shorten(text: str, limit: int) -> str:
    """Cut text to `limit` characters, at a space where there is one, and never in a formula."""
    if len(text) <= limit:
        return text
    head = text[: limit - 1]
    end = outside_formulas(text, head.rindex(" ") if " " in head[limit // 2 :] else len(head))
    return joined([part(text, 0, len(text[:end].rstrip(" ,;:"))), "…"])


def counted(number: int, noun: str, plural: str = "") -> str:
    """Return "1 page" or "1,200 pages"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def enumerated(items: Sequence[str]) -> str:
    """Return "a", "a and b" or "a, b and c"."""
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def first_few(items: Sequence[str], most: int) -> str:
    """Return "a, b, c", or "a, b and more"."""
    return ", ".join(items[:most]) + (" and more" if len(items) > most else "")
