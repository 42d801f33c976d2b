"""Decides whether a hyphen at the end of a line belongs to the word.

The rest of the paper has the first say, and a list of English words the second. A word processor
mostly breaks no words at all, so that in its papers a hyphen between two words is their own.
"""

import gzip
import json
import pkgutil
import re
from collections.abc import Container
from functools import cache, cached_property
from itertools import pairwise

from paperread.model.notation import VARIABLE

BREAK = "\x02"
_WORDS = re.compile(r"(?<![\w\x02])[a-z]{1,40}(?:-[a-z]{1,40}){0,5}(?![\w\x02])")
_BROKEN = re.compile(r"(?<![\w-])([\w-]*)\x02(\w*)(?=(-?))")
_AFTER_A_VARIABLE = re.compile(f"[{VARIABLE}]$")
# Prefixes that mostly take a hyphen, and those that mostly do not.
_PARTED = frozenset("self non well cross quasi half semi low high".split())
_JOINED = frozenset(
    "anti astro auto back bi bio co con de dis down eigen electro geo hydro hyper im in inter "
    "intra macro magneto meta micro mis mono multi neuro out over photo poly post pre pro pseudo "
    "re sub super thermo trans tri un under uni up".split()
)
_SHORTEST_WORD = 3  # letters; a shorter one is more often a syllable
_SHORTEST_AFTER_CAPITAL = 5  # since many a name ends in a word, as Templeton does
_TELLING_LINES = 100  # a shorter text may break no word by chance
_LINES_TO_A_BREAK = 400  # a paper with fewer breaks does not hyphenate
_SUFFIXES = re.compile(r"(ing|ed|er|ly|ness|less|able|ment|ship|ward|fore|out|ever|al|est|ance)s?")


class Speller:
    def __init__(self, text: str) -> None:
        self._text = re.sub(f"[-{BREAK}]\n", BREAK, text.lower())
        self._words = set(_WORDS.findall(self._text))
        for compound in [word for word in self._words if "-" in word]:
            parts = compound.split("-")
            self._words.update(parts, map("-".join, pairwise(parts)))

    def mend(self, text: str) -> str:
        """Remove or keep each hyphen that is marked with BREAK."""
        return _BROKEN.sub(self._mended, text) if BREAK in text else text

    def _mended(self, found: re.Match[str]) -> str:
        before, after, goes_on = found.groups()
        is_compound = self._is_compound(
            before, after, has_more_parts=bool(goes_on or "-" in before)
        )
        return found[0].replace(BREAK, "-" if is_compound else "")

    def _is_compound(self, before: str, after: str, has_more_parts: bool) -> bool:
        if _AFTER_A_VARIABLE.search(before):
            return True
        first, second = before.lower().rpartition("-")[2], after.lower()
        if first + second in self._words:
            return False
        if f"{first}-{second}" in self._words or not (first + second).isalpha():
            return True
        ends_in_word = self._is_word(second) and not _SUFFIXES.fullmatch(second)
        if ends_in_word and self._is_word(first) and not self._hyphenates:
            return True
        keeps_case = after.islower() or after.isupper() == before.isupper()
        if keeps_case and first + second in _english():
            return False
        if after[:1].isupper() != before[-1:].isupper() or not (first + second).isascii():
            return after[:1].isupper() or (before[-1:].isupper() and len(first) > 1)
        if first in _JOINED or not ends_in_word:
            return False
        if len(first) == 1:  # as in k-means
            return True
        if has_more_parts:  # as one-to-one has
            return self._is_word(first)
        shortest = _SHORTEST_AFTER_CAPITAL if before.istitle() else _SHORTEST_WORD
        is_long = len(first) >= _SHORTEST_WORD and len(second) >= shortest
        return is_long and (self._is_word(first) or first in _PARTED)

    @cached_property
    def _hyphenates(self) -> bool:
        """Whether the paper breaks words between their syllables, as far as it tells."""
        lines = self._text.count("\n")
        breaks = (found.group(1, 2) for found in _BROKEN.finditer(self._text))
        syllables = sum(self._is_word(a + b) and not self._is_word(b) for a, b in breaks)
        return lines < _TELLING_LINES or syllables * _LINES_TO_A_BREAK > lines

    def _is_word(self, word: str) -> bool:
        return word in self._words or word in _english()


@cache
def _english() -> Container[str]:
    """pyspellchecker's list, without the time that it takes to set up a checker."""
    packed = pkgutil.get_data("spellchecker", "resources/en.json.gz") or b""
    counts: dict[str, int] = json.loads(gzip.decompress(packed))
    return counts
