"""Reads which papers the user wants: ids and links, lists of them, and names of held papers."""

import re
from collections.abc import Sequence
from contextlib import suppress

from paperread.actions.collect.lists import read_list
from paperread.actions.collect.obtain import obtain
from paperread.actions.results import Batch
from paperread.disk.text import plain_text
from paperread.errors import AmbiguousError, FileError, NotFoundError, NotHeldError, PaperreadError
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model.identifiers import Identifier
from paperread.model.paper import Paper, scholar_name
from paperread.model.text import shorten

EXAMPLE = "Give an id such as 1706.03762 or hep-th/9711200, a link, a DOI or a title."
LARGEST_LIST = 2**20
_MOST_BAD_LINES = 10


class Wanted:
    def __init__(self, library: Library, names: Sequence[str], by_title: bool = False) -> None:
        """Each name is one or more ids or links, or else a held paper's key or title.

        With `by_title`, a name of several words may be the title of any paper.
        """
        self._library, self._by_title = library, by_title
        self.items: list[Identifier | Paper] = []
        self.errors: list[PaperreadError] = []
        with library.index.visit():
            for name in [" ".join(names)] if by_title and self._is_one_title(names) else names:
                self._add(name)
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
        """Return what to ask the services for. A held paper with no id is looked for by title."""
        from paperread.actions.collect.completion import complete

        wanted = []
        for item in self.items:
            if isinstance(item, Identifier):
                wanted.append(item)
            elif name := scholar_name(item):
                wanted.append(Identifier(name))
            else:
                try:
                    wanted.append(complete(self._library, item))
                except PaperreadError as error:
                    self.errors.append(error)
        return wanted

    def _add(self, name: str) -> None:
        listed = read_list(name)
        if any(item.identifier for item in listed):
            self.items += [item.identifier for item in listed if item.identifier]
            self.errors += [_unreadable(item.text) for item in listed if not item.identifier]
        elif _is_link(name):
            self.errors.append(_unreadable(name))
        elif listed or not name.strip().lower().startswith(("arxiv", "doi", "[", ",")):
            try:
                self.items.append(self._named(name))
            except PaperreadError as error:
                self.errors.append(error)

    def _named(self, name: str) -> Identifier | Paper:
        library = self._library
        if not self._by_title or len(name.split()) < 2 or lookup.with_title(library, name):
            return lookup.by_name(library, name)
        from paperread.actions.collect.titles import find_by_title

        try:
            # A paper with this very title comes before a held one that merely has its words.
            return find_by_title(library, name)
        except PaperreadError as error:
            with suppress(NotHeldError, AmbiguousError):
                held = lookup.by_name(library, name)
                library.warn(
                    f'"{shorten(name, 60)}" was taken for words of {held.key}, which is held.'
                )
                return held
            raise error from None

    def _is_one_title(self, names: Sequence[str]) -> bool:
        """Whether these are the words of a title without its quotes, and not several names."""
        if len(names) < 2 or any(" " in name or _is_link(name) for name in names):
            return False
        if any(item.identifier for item in read_list(" ".join(names))):
            return False
        return not any(self._library.get(n) or lookup.claimants(self._library, n) for n in names)


def papers_named(library: Library, names: Sequence[str]) -> Batch[Paper]:
    """Return each named paper once, or the current one. The record of a new one is stored."""
    if not names:
        return Batch([lookup.current(library)])
    wanted = Wanted(library, names)
    # A citation names no version, so whichever is held will do.
    ids = [Identifier(item.id) for item in wanted.items if isinstance(item, Identifier)]
    obtained = obtain(library, ids)
    papers = (i if isinstance(i, Paper) else obtained.papers.get(i.id) for i in wanted.items)
    return Batch({p.id: p for p in papers if p}.values(), wanted.errors + obtained.errors)


def _unreadable(text: str, place: str = "") -> NotFoundError:
    if _is_link(text):
        why = "holds no id or DOI, and pages are not read. Paste the paper's title instead."
        return NotFoundError(f"{place}The link {shorten(text, 70)} {why}")
    return NotFoundError(f'{place}"{shorten(text, 70)}" is no arXiv id, link or DOI. {EXAMPLE}')


def _is_link(text: str) -> bool:
    return bool(re.fullmatch(r"\W*(?:https?://|(?:[\w-]+\.)+[a-z]{2,}/)\S+", text.strip()))
