"""Reads which papers the user wants: ids and links, lists of them, and names of held papers."""

from collections.abc import Sequence

from paperread.actions.collect.obtain import obtain
from paperread.actions.results import Batch
from paperread.disk.text import plain_text
from paperread.errors import FileError, NotFoundError, PaperreadError
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model.identifiers import Identifier
from paperread.model.lists import read_list
from paperread.model.paper import Paper
from paperread.model.text import shorten

EXAMPLE = "Give an id such as 1706.03762 or hep-th/9711200, an arXiv link or a DOI."
LARGEST_LIST = 2**20
_MOST_BAD_LINES = 10


class Wanted:
    def __init__(self, library: Library, names: Sequence[str]) -> None:
        """Each name is one or more ids or links, or else a held paper's key or title."""
        self.items: list[Identifier | Paper] = []
        self.errors: list[PaperreadError] = []
        for name in names:
            listed = read_list(name)
            if any(item.identifier for item in listed):
                self.items += [item.identifier for item in listed if item.identifier]
                self.errors += [_unreadable(item.text) for item in listed if not item.identifier]
            elif listed or not name.strip().lower().startswith(("arxiv", "doi", "[", ",")):
                try:
                    self.items.append(lookup.by_name(library, name))
                except PaperreadError as error:
                    self.errors.append(error)
        if names and not self.items and not self.errors:
            self.errors.append(_unreadable(" ".join(names)))

    def add_list(self, data: bytes, name: str) -> None:
        """Add a list's papers, and its first few unreadable lines to the errors."""
        if len(data) > LARGEST_LIST:
            raise FileError(f"The list on {name} is larger than the limit of 1 MB. Split it.")
        text = plain_text(data)
        if "\x00" in text.rstrip("\x00") or text.startswith("%PDF-"):
            raise FileError(f"{name} is not a text file. Give a list with one id or link a line.")
        listed = read_list(text)
        self.items += [item.identifier for item in listed if item.identifier]
        bad = [item for item in listed if not item.identifier]
        for item in bad[:_MOST_BAD_LINES]:
            self.errors.append(_unreadable(item.text, f"{name}, line {item.line}: "))
        if (more := len(bad) - _MOST_BAD_LINES) > 0:
            self.errors.append(
                FileError(f"{name} has {more:,} more such lines. Start them with #.")
            )

    def identifiers(self) -> list[Identifier]:
        """Return what to ask the services for. A paper known to none of them becomes an error."""
        wanted = []
        for item in self.items:
            if isinstance(item, Identifier):
                wanted.append(item)
            elif name := item.arxiv_id or item.doi:
                wanted.append(Identifier(name))
            else:
                why = f"{item.key} has no arXiv id and no DOI, so there is nothing to fetch."
                self.errors.append(NotFoundError(f"{why} {EXAMPLE}", item.id))
        return wanted


def papers_named(library: Library, names: Sequence[str]) -> Batch[Paper]:
    """Return each named paper once, or the current one. The record of a new one is stored."""
    if not names:
        return Batch([lookup.current(library)])
    wanted = Wanted(library, names)
    # A citation names no version, so whichever is held will do.
    ids = [Identifier(item.id) for item in wanted.items if isinstance(item, Identifier)]
    obtained = obtain(library, ids, pdf=False, counts=False)
    papers = (i if isinstance(i, Paper) else obtained.papers.get(i.id) for i in wanted.items)
    return Batch({p.id: p for p in papers if p}.values(), wanted.errors + obtained.errors)


def _unreadable(text: str, place: str = "") -> NotFoundError:
    return NotFoundError(f'{place}"{shorten(text, 70)}" is no arXiv id, link or DOI. {EXAMPLE}')
