"""Which paper `read` and `plan` go on with. What is named and not held is added or fetched."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from paperread.actions.collect.fetch import fetch
from paperread.actions.collect.lists import as_link
from paperread.actions.collect.wanted import path_named
from paperread.actions.manage.listing import state_of
from paperread.errors import NotHeldError
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model.budgets import MARKS
from paperread.model.identifiers import parse
from paperread.model.links import WebLink
from paperread.model.paper import Paper


class PaperToOpen(NamedTuple):
    paper: Paper | None  # None stands for the current one
    among: int = 1  # the count of the papers that were named, as by a folder

    @property
    def id(self) -> str | None:
        return self.paper.id if self.paper else None


def paper_to_open(library: Library, words: Sequence[str]) -> PaperToOpen:
    """`words` are files, folders, ids and links, or else together the name of a held paper.

    Of several papers it is the first that is not done, dropped or kept for later. A held paper
    costs no request, and a key or a title never does.
    """
    if not (names := list(words)):
        return PaperToOpen(None)
    if not all(_can_be_fetched(library, name) for name in names):
        names = [" ".join(names)]
        if not _can_be_fetched(library, names[0]):
            return PaperToOpen(lookup.by_name(library, names[0]))
    held = {name: _held(library, name) for name in names}
    papers = [paper for paper in held.values() if paper]
    if missing := [name for name in names if not held[name]]:
        fetched = fetch(library, missing, makes_current=False)
        papers += [one.paper for one in fetched if one.folder.has_pdf or not fetched.errors]
        # One bad file does not keep the reader from the rest of a folder.
        for error in fetched.errors if papers else fetched.errors[:-1]:
            library.warn(str(error), error.remedy)
        if not papers:
            raise fetched.errors[-1]
    papers = list({paper.id: paper for paper in papers}.values())
    waiting = (paper for paper in papers if state_of(library.folder(paper)) not in MARKS)
    chosen = next(waiting, papers[0]) if len(papers) > 1 else papers[0]
    if missing:
        library.make_current(chosen)
    return PaperToOpen(chosen, len(papers))


def _can_be_fetched(library: Library, name: str) -> bool:
    return bool(path_named(library, name) or parse(name) or as_link(name))


def _held(library: Library, name: str) -> Paper | None:
    if path_named(library, name):
        return None  # `add` knows a file that is held
    with suppress(NotHeldError):  # a key or a title may look like a link
        return lookup.by_name(library, name)
    url = None if parse(name) else as_link(name)
    return lookup.by_link(library, WebLink(url, is_typed=True)) if url else None
