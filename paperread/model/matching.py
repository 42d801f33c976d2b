"""Compares titles and lists of authors, in whatever way they are spelled."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache

from paperread.model.names import Name
from paperread.model.paper import Paper
from paperread.model.tex import plain
from paperread.model.text import words

_SKIPPED = frozenset({"a", "an", "the", "and"})
_FILLERS = _SKIPPED | {"of", "for", "in", "on", "to", "with", "from", "by", "via", "using"}
_MARK = re.compile(
    r"\d+|i{1,3}|iv|vi{0,3}|erratum|corrigendum|correction|comment|reply|addendum|not"
)
_PLAIN_SIGNS = str.maketrans({"⁺": "^+", "⁻": "^-", "−": "^-", "♯": "#", "∗": "*", "⋆": "*"})
_SIGN = re.compile(r"[+#±]|(?<=\w)\^?\*|\^-|(?<=\b[A-Za-z])-(?= |$)|\d\.\d")
_GROUP_WORDS = frozenset({"the", "collaboration", "collaborations", "team", "consortium", "group"})


@lru_cache(maxsize=4096)  # lists of references are compared in pairs
def title_key(title: str) -> str:
    """Reduce a title to what stays the same in every tool's spelling of it."""
    key = "".join(word for word in words(plain(title)) if word not in _SKIPPED)
    return key.replace("z", "s").replace("our", "or")  # British and American spellings


def same_title(one: str, other: str) -> bool:
    """Whether two titles differ only in spelling. "C" and "C++", or B⁺ and B⁻, differ in more."""
    key = title_key(one)
    return bool(key) and key == title_key(other) and _signs(one) == _signs(other)


def titles_agree(one: str, other: str) -> bool:
    """Whether two titles are one, give or take a subtitle, a slip or a copy editor's touch."""
    first, second = title_key(one), title_key(other)
    if not first or not second or first == second:
        return same_title(one, other)
    if _marks(one) != _marks(other) or _signs(one) != _signs(other):
        return False  # another part of a series, or an erratum
    for whole, short in ((one, second), (other, first)):
        if len(short) >= 15 and short in map(title_key, whole.split(":", 1)):
            return True
    return SequenceMatcher(None, first[:400], second[:400], autojunk=False).ratio() >= 0.92


def titles_related(one: str, other: str) -> bool:
    """Whether two titles have so much in common that one is no sign of a wrong identifier."""
    shorter, longer = sorted((title_key(one), title_key(other)), key=len)
    if shorter in longer or titles_agree(one, other):
        return True
    first, second = ({w[:5] for w in words(plain(t)) if w not in _FILLERS} for t in (one, other))
    return 5 * len(first & second) >= 3 * max(len(first), len(second))


def describes(paper: Paper, candidate: Paper) -> bool:
    """Whether a service's record may be believed to be of this paper, whatever its ids say."""
    if not titles_agree(paper.title, candidate.title):
        return False
    ours, theirs = paper.creators, candidate.creators
    # arXiv names a collaboration where a journal lists its members, or the other way round.
    by_group = any(names and all(name.is_group for name in names) for names in (ours, theirs))
    return authors_agree(ours, theirs) or (by_group and len(title_key(paper.title)) >= 40)


def _marks(title: str) -> set[str]:
    return {word for word in words(plain(title)) if _MARK.fullmatch(word)}


def _signs(title: str) -> list[str]:
    """The signs and decimal numbers that carry meaning, which `title_key` drops."""
    text = plain(title).translate(_PLAIN_SIGNS)
    return [sign.lstrip("^") for sign in _SIGN.findall(text)]


def name_key(name: Name) -> str:
    """Reduce a name to the one word by which it is known."""
    parts = words(re.sub("['’]", "", plain(name.family)))
    if name.is_group:
        return next((part for part in parts if part not in _GROUP_WORDS), "")
    longer = [part for part in parts if len(part) > 1] or parts
    # Müller is also written Mueller.
    return re.sub("(?<=[aou])e", "", longer[-1]) if longer else ""


def authors_agree(ours: Iterable[Name], theirs: Iterable[Name]) -> bool:
    """Whether at least half of the shorter list of authors is in the other."""
    first, second = ({name_key(name) for name in names} - {""} for names in (ours, theirs))
    shared = len(first & second)
    return shared > 0 and 2 * shared >= min(len(first), len(second))
