"""What to read first and whose code to look at, as far as that is known without a request."""

from paperread.library.store import Library
from paperread.model.outline import Outline
from paperread.model.paper import Paper
from paperread.model.text import counted, shorten
from paperread.notes.selection import leaned_on


def known_code(library: Library, paper: Paper, outline: Outline) -> list[tuple[str, str]]:
    """Each link with where it is from."""
    return [(link.url, f"from the paper, p. {link.page}") for link in outline.code]


def known_read_first(
    library: Library, paper: Paper, outline: Outline
) -> list[tuple[str, str | None, str]]:
    """Each title with its arXiv id or DOI, and the reason."""
    return [
        (
            reference.title or shorten(reference.text, 160),
            reference.arxiv_id or reference.doi,
            f"cited {counted(reference.citations, 'time')}",
        )
        for reference in leaned_on(outline)
    ]
