"""Tells whether a formula of the source is the one that the PDF prints.

The page's text is rough: fractions and limits come in another order, and a page break or a missed
number may cut a display or join two. None of that changes a letter, a digit or a sign into another.
"""

import re
import unicodedata
from collections import Counter

from paperread.model.notation import END, SUB, SUP

_ALIKE = str.maketrans("-⩽⩾ςıȷ", "−≤≥σij", "ˆˇ")
_COUNTED = re.compile(r"[^\W_]|[+−<>≤≥]")
_SIGN = re.compile(r"[+−<>≤≥]")
_SCRIPT = re.compile(f"[{SUB}{SUP}][^{SUB}{SUP}{END}]*{END}")
_STRAY_LETTERS = 1  # that an odd font may lose or add


def disagreement(written: str, printed: str) -> str | None:
    """How two marked texts differ, if they cannot be the same formula."""
    ours, theirs = (_COUNTED.findall(_folded(text)) for text in (written, printed))
    missing, extra = Counter(ours) - Counter(theirs), Counter(theirs) - Counter(ours)
    if not theirs:
        return None
    if missing and extra:
        return f"the source has {_listed(missing)} where the page has {_listed(extra)}"
    if missing and not _is_harmless(missing, written):
        return f"the page lacks the source's {_listed(missing)}"
    if extra and not _is_harmless(extra, printed):
        return f"the source lacks the page's {_listed(extra)}"
    alike = not missing and not extra and written.count("\n") == printed.count("\n")
    stacked = "; " in written  # the page interleaves the rows of a matrix or of cases
    first, second = _main_signs(written), _main_signs(printed)
    if alike and not stacked and first != second and sorted(first) == sorted(second):
        return "the signs are in another order"
    return None


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKD", text).translate(_ALIKE).lower()


def _listed(characters: Counter[str]) -> str:
    return " ".join(sorted(characters.elements()))


def _is_harmless(surplus: Counter[str], text: str) -> bool:
    """A stray letter, or as much as a whole row."""
    if surplus.total() <= _STRAY_LETTERS and all(map(str.isalpha, surplus)):
        return True
    rows = [Counter(_COUNTED.findall(row)) for row in re.split("[\n;]", _folded(text))]
    return len(rows) > 1 and any(row and row <= surplus for row in rows)


def _main_signs(text: str) -> list[str]:
    count = 1
    while count:
        text, count = _SCRIPT.subn("", text)
    return _SIGN.findall(_folded(text))
