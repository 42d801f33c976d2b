"""Gives papers tags, and takes them away."""

from collections.abc import Sequence

from paperread.library.store import Library
from paperread.model.paper import Paper


def retag(library: Library, paper: Paper, add: Sequence[str], remove: Sequence[str]) -> Paper:
    """Tags keep the spelling that they were first given, and are compared without case."""
    with library.writing():
        held = library.get(paper.id) or paper
        tags: dict[str, str] = {}
        for tag in (*held.tags, *add):
            tags.setdefault(tag.casefold(), tag)
        for tag in remove:
            tags.pop(tag.casefold(), None)
        return library.update(held, tags=tuple(tags.values()))
