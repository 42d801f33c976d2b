"""Reads which papers the user wants: files, ids, links, lists, and names of held papers."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from paperread.actions.collect.lists import Listed, as_link, read_list
from paperread.actions.collect.obtain import obtain
from paperread.actions.results import Batch
from paperread.disk.text import plain_text
from paperread.errors import (
    AmbiguousError,
    FileError,
    NotFoundError,
    NotHeldError,
    PaperreadError,
    Remedy,
)
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model.identifiers import Identifier, parse
from paperread.model.links import WebLink
from paperread.model.paper import Paper
from paperread.model.text import one_line, shorten

EXAMPLE = "Give an id such as 1706.03762 or hep-th/9711200, a link, a DOI, a title or a PDF."
LARGEST_LIST = 2**20
_MOST_BAD_LINES = 10
_OF_A_PDF = re.compile(r"\.pdf(?:\?|$)|/pdf/", re.IGNORECASE)
# Their links hold an id, or were cut short. And arXiv asks for a pace that no link is given.
_OF_A_SERVICE = re.compile(r"https?://(?:[\w-]+\.)*(?:arxiv|doi)\.org/", re.IGNORECASE)
_START_OF_A_PATH = re.compile(r"(?:~|\.\.?|[A-Za-z]:)[/\\]|/\w|\S+/$")


class Wanted:
    def __init__(
        self, library: Library, names: Sequence[str], by_title: bool = False, is_typed: bool = False
    ) -> None:
        """Each name is one or more ids or links, or else a held paper's key or title.

        With `by_title`, a name of several words may be the title of any paper. Only a name that
        `is_typed` by the user may be a file, a folder or a link into their own network.
        """
        self._library, self._by_title, self._is_typed = library, by_title, is_typed
        self.items: list[Identifier | Paper | Path | WebLink] = []
        self.pdf_links: dict[str, WebLink] = {}  # the links to PDFs that held an id, by that id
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
        bad = self._add_listed(read_list(text))
        for item in bad[:_MOST_BAD_LINES]:
            self.errors.append(_unreadable(item.text, f"{name}, line {item.line}: "))
        if (more := len(bad) - _MOST_BAD_LINES) > 0:
            self.errors.append(
                FileError(f"{name} has {more:,} more such lines. Start them with #.")
            )

    def _add(self, name: str) -> None:
        listed = read_list(name)
        try:
            if self._is_typed and (path := path_named(self._library, name)):
                self.items.append(path)
            elif any(item.identifier for item in listed) or len(listed) > 1:
                self.errors += [_unreadable(item.text) for item in self._add_listed(listed)]
            elif as_link(name):
                self._add_listed([Listed(1, name, None)])
            elif listed and as_link(listed[0].text):
                self._add_listed(listed)
            elif listed or not name.strip().lower().startswith(("arxiv", "doi", "[", ",")):
                self.items.append(self._named(name))
        except PaperreadError as error:
            self.errors.append(error)

    def _add_listed(self, listed: Sequence[Listed]) -> list[Listed]:
        """Return those that are neither ids nor links."""
        bad = []
        for item in listed:
            link = WebLink(url, self._is_typed) if (url := as_link(item.text)) else None
            if item.identifier:
                self.items.append(item.identifier)
                if link and _OF_A_PDF.search(link.url):
                    self.pdf_links[item.identifier.id] = link
            elif link and not _OF_A_SERVICE.match(link.url):
                self.items.append(link)
            else:
                bad.append(item)
        return bad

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
        if len(names) < 2 or any(" " in name or _may_be_an_address(name) for name in names):
            return False
        if all(map(os.path.isdir, names)):
            return False
        if any(item.identifier for item in read_list(" ".join(names))):
            return False
        return not any(self._library.get(n) or lookup.claimants(self._library, n) for n in names)


def path_named(library: Library, name: str) -> Path | None:
    """The file or the folder that a name stands for.

    A PDF that is there comes first. Otherwise an id is an id, and a bare word is a held paper's
    key or title before it is a folder. Raises if it can only be a file, and there is none.
    """
    if name.startswith("file://"):  # as a browser or a file manager copies it
        from urllib.request import url2pathname

        name = url2pathname(urlsplit(name).path)
    path, is_pdf = Path(os.path.expanduser(name)), name.lower().endswith(".pdf")  # noqa: PTH111
    is_there = bool(name.strip()) and os.path.exists(path)  # noqa: PTH110
    if is_there and is_pdf:
        return path
    if parse(name) or (as_link(name) and not is_there):
        return None
    if not is_there:
        if is_pdf or _START_OF_A_PATH.match(name):
            raise FileError(f"There is no file or folder {one_line(name)}. Check the path.")
        return None
    if path.name == name:
        with suppress(NotHeldError, AmbiguousError):
            lookup.by_name(library, name)
            return None
    return path


def papers_named(library: Library, names: Sequence[str]) -> Batch[Paper]:
    """Return each named paper once, or the current one. The record of a new one is stored."""
    if not names:
        return Batch([lookup.current(library)])
    wanted = Wanted(library, names)
    # A citation names no version, so whichever is held will do.
    ids = [Identifier(item.id) for item in wanted.items if isinstance(item, Identifier)]
    obtained = obtain(library, ids)
    papers: list[Paper | None] = []
    for item in wanted.items:
        if isinstance(item, Identifier | Paper):
            papers.append(item if isinstance(item, Paper) else obtained.papers.get(item.id))
        elif isinstance(item, WebLink):
            papers.append(held := lookup.by_link(library, item))
            if not held:
                remedy = Remedy("Get it", "fetch", item.url)
                wanted.errors.append(NotHeldError(f"{item} is not in the library.", remedy=remedy))
    return Batch({p.id: p for p in papers if p}.values(), wanted.errors + obtained.errors)


def _may_be_an_address(name: str) -> bool:
    return bool(as_link(name) or name.lower().endswith(".pdf") or _START_OF_A_PATH.match(name))


def _unreadable(text: str, place: str = "") -> NotFoundError:
    if as_link(text):
        return NotFoundError(f"{place}The link {shorten(text, 70)} holds no whole id. Check it.")
    return NotFoundError(f'{place}"{shorten(text, 70)}" is no arXiv id, link or DOI. {EXAMPLE}')
