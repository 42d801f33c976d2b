"""Decides whether a hyphen at the end of a line belongs to the word, from the rest of the paper."""

import re
from itertools import pairwise

BREAK = "\x02"
_WORDS = re.compile(r"(?<![\w\x02])[a-z]{1,40}(?:-[a-z]{1,40}){0,5}(?![\w\x02])")
_BROKEN = re.compile(r"(?<![\w-])([\w-]*)\x02(\w*)")
_PREFIXES = frozenset(("self", "non", "well", "cross", "quasi", "half", "semi", "low", "high"))
_SUFFIXES = re.compile(r"(ing|ed|er|ly|ness|less|able|ment|ship|ward|fore|out|ever|al|est|ance)s?")


class Speller:
    def __init__(self, text: str) -> None:
        self._words = set(_WORDS.findall(re.sub(f"{BREAK}\\s+", BREAK, text.lower())))
        for compound in [word for word in self._words if "-" in word]:
            parts = compound.split("-")
            self._words.update(parts, map("-".join, pairwise(parts)))

    def mend(self, text: str) -> str:
        """Remove or keep each hyphen that is marked with BREAK."""
        return _BROKEN.sub(self._mended, text) if BREAK in text else text

    def _mended(self, found: re.Match[str]) -> str:
        return found[0].replace(BREAK, "-" if self._is_compound(found[1], found[2]) else "")

    def _is_compound(self, before: str, after: str) -> bool:
        first, second = before.lower().rpartition("-")[2], after.lower()
        if first + second in self._words:
            return False
        if f"{first}-{second}" in self._words or not (first + second).isalpha():
            return True
        if after[:1].isupper() != before[-1:].isupper() or not (first + second).isascii():
            return after[:1].isupper() or (before[-1:].isupper() and len(first) > 1)
        if _SUFFIXES.fullmatch(second):
            return False
        known = first in self._words and len(first) > 3
        return second in self._words and len(second) > 3 and (known or first in _PREFIXES)
