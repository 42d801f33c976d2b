"""tag: gives papers tags, and takes them away."""

from collections.abc import Sequence

from paperread.actions.manage.vault_tags import follow_tags
from paperread.actions.results import HeldPaper
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model import identifiers
from paperread.model.paper import Paper
from paperread.model.selection import Values, as_list, split_values


def tag(
    library: Library, words: Sequence[str], names: Values = None, remove: Values = None
) -> HeldPaper | list[HeldPaper]:
    """A word that is an id, a link or a key names a paper. One paper is returned by itself."""
    with library.index.visit():
        papers = [lookup.by_name(library, name) for name in as_list(names)]
        tags = []
        for word in split_values(words):
            # A word of a title does not count here, since it is just as likely meant as a tag.
            if identifiers.parse(word) or library.get(word) or lookup.by_key(library, word):
                papers.append(lookup.by_name(library, word))
            else:
                tags.append(word)
        papers = list({paper.id: paper for paper in papers}.values()) or [lookup.current(library)]
    with library.writing():
        tagged = [retag(library, paper, tags, split_values(remove)) for paper in papers]
    results = [HeldPaper(library.folder(paper)) for paper in tagged]
    return results if len(results) > 1 else results[0]


def retag(library: Library, paper: Paper, add: Sequence[str], remove: Sequence[str] = ()) -> Paper:
    """Tags keep the spelling that they were first given, and are compared without case."""
    with library.writing():
        held = follow_tags(library, library.get(paper.id) or paper)
        tags: dict[str, str] = {}
        for added in (*held.tags, *add):
            tags.setdefault(added.casefold(), added)
        for removed in remove:
            tags.pop(removed.casefold(), None)
        return follow_tags(library, library.update(held, tags=tuple(tags.values())))
