"""Says how two papers are tied: whether one cites the other, and whether they share a subject."""

import re

from paperread.model.matching import name_key, same_title, title_key
from paperread.model.outline import Outline, Reference
from paperread.model.paper import Paper
from paperread.model.tex import plain
from paperread.model.text import words

_TELLING_TITLE = 25  # letters; a shorter title may be a part of another work's
_BETWEEN_PARTS = re.compile(r'\.\s|[“”"]')
_STEM = 6  # letters; shorter words say little about a subject
_SHARED_IN_ONE_CATEGORY, _SHARED_ELSEWHERE = 0.12, 0.25  # of the shorter abstract's words
_ANY_PAPERS_WORDS = """approach propose present result method models problem perform experiment
    significant demonstrate however different provide previous recent several existing between
    through including achieve improve effective general important number without further simple
    following introduce compared consider obtain possible various better"""
_IN_ANY_PAPER = frozenset(word[:_STEM] for word in _ANY_PAPERS_WORDS.split())


def reference_to(outline: Outline, cited: Paper) -> Reference | None:
    """The entry of the bibliography that is this paper."""
    return next((entry for entry in outline.references if _names(entry, cited)), None)


def are_related(paper: Paper, outline: Outline, other: Paper) -> bool:
    """Whether `other` is likely to mean the same by its acronyms as `paper` does."""
    if reference_to(outline, other) or _people(paper) & _people(other):
        return True
    ours = _subject(f"{paper.title} {paper.abstract or outline.abstract or ''}")
    theirs = _subject(f"{other.title} {other.abstract or ''}")
    in_one_category = set(paper.categories) & set(other.categories)
    least = _SHARED_IN_ONE_CATEGORY if in_one_category else _SHARED_ELSEWHERE
    return len(ours & theirs) > least * min(len(ours), len(theirs))


def _names(entry: Reference, paper: Paper) -> bool:
    if entry.arxiv_id and paper.arxiv_id:
        return entry.arxiv_id == paper.arxiv_id
    if (entry.doi and entry.doi == paper.doi) or same_title(entry.title or "", paper.title):
        return True
    title, text = title_key(paper.title), title_key(entry.text)
    has_author = any(name_key(name) in text for name in paper.creators[:1])
    stands_apart = title in map(title_key, _BETWEEN_PARTS.split(entry.text))
    return (len(title) >= _TELLING_TITLE or stands_apart) and title in text and has_author


def _people(paper: Paper) -> set[tuple[str, ...]]:
    return {tuple(words(name)) for name in paper.authors}


def _subject(text: str) -> set[str]:
    return {word[:_STEM] for word in words(plain(text)) if len(word) >= _STEM} - _IN_ANY_PAPER
