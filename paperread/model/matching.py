"""Decides whether two descriptions are of one paper."""

import re
from collections.abc import Iterable

from paperread.model.names import Name
from paperread.model.paper import Paper
from paperread.model.tex import plain
from paperread.model.text import words

_SKIPPED = frozenset({"a", "an", "the", "and"})
_GROUP_WORDS = frozenset({"the", "collaboration", "collaborations", "team", "consortium", "group"})


def title_key(title: str) -> str:
    """Reduce a title to what stays the same in every tool's spelling of it."""
    key = "".join(word for word in words(plain(title)) if word not in _SKIPPED)
    return key.replace("z", "s").replace("our", "or")  # British and American spellings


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
