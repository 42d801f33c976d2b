"""Decides whether two descriptions are of one paper."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from paperread.model.names import Name
from paperread.model.paper import Paper
from paperread.model.tex import plain
from paperread.model.text import words

_SKIPPED = frozenset({"a", "an", "the", "and"})
_FILLERS = _SKIPPED | {"of", "for", "in", "on", "to", "with", "from", "by", "via", "using"}
_MARK = re.compile(
    r"\d+|i{1,3}|iv|vi{0,3}|erratum|corrigendum|correction|comment|reply|addendum|not"
)
_GROUP_WORDS = frozenset({"the", "collaboration", "collaborations", "team", "consortium", "group"})


def title_key(title: str) -> str:
    """Reduce a title to what stays the same in every tool's spelling of it."""
    key = "".join(word for word in words(plain(title)) if word not in _SKIPPED)
    return key.replace("z", "s").replace("our", "or")  # British and American spellings


def titles_agree(one: str, other: str) -> bool:
    """Whether two titles are one, give or take a subtitle, a slip or a copy editor's touch."""
    first, second = title_key(one), title_key(other)
    if not first or not second or first == second:
        return bool(first) and first == second
    if _marks(one) != _marks(other):  # another part of a series, or an erratum
        return False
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
    ours, theirs = paper.names, candidate.names
    # arXiv names a collaboration where a journal lists its members, or the other way round.
    by_group = any(names and all(name.is_group for name in names) for names in (ours, theirs))
    return authors_agree(ours, theirs) or (by_group and len(title_key(paper.title)) >= 40)


def _marks(title: str) -> set[str]:
    return {word for word in words(plain(title)) if _MARK.fullmatch(word)}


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


def same_paper(one: Paper, other: Paper) -> bool:
    """Identifiers decide where both have one. Otherwise the title and the authors must agree."""
    if one.arxiv_id and other.arxiv_id:
        return one.arxiv_id == other.arxiv_id
    if one.doi and one.doi == other.doi:
        return True
    if one.doi and other.doi and not one.arxiv_id and not other.arxiv_id:
        return False
    key = title_key(one.title)
    return bool(key) and key == title_key(other.title) and authors_agree(one.names, other.names)
