"""tag: gives a paper tags, and takes them away."""

from collections.abc import Sequence

from paperread.actions.results import HeldPaper
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model import identifiers
from paperread.model.selection import Values, split_values
from paperread.model.text import one_line


def tag(
    library: Library, words: Sequence[str], name: str | None = None, remove: Values = None
) -> HeldPaper:
    """Tags keep the spelling that they were first given, and are compared without case."""
    if name is None and words and _names_a_paper(library, one_line(words[0])):
        name, *words = words
    paper = lookup.choose(library, name)
    with library.writing():
        held = library.get(paper.id) or paper
        tags: dict[str, str] = {}
        for added in (*held.tags, *split_values(words)):
            tags.setdefault(added.casefold(), added)
        for removed in split_values(remove):
            tags.pop(removed.casefold(), None)
        return HeldPaper(library.folder(library.update(held, tags=tuple(tags.values()))))


def _names_a_paper(library: Library, word: str) -> bool:
    """A word of a title does not count here, since it is just as likely meant as a tag."""
    return bool(
        identifiers.parse(word) or library.get(word) or lookup.by_field(library, "key", word)
    )
