"""The front page: the library, a search of it, and PDFs that are dropped there and sorted."""

from typing import Literal, NamedTuple

from paperread.actions import open_store
from paperread.actions.collect.received import LARGEST_PDF, add_stream
from paperread.actions.manage.find import FoundPaper, find, place_of, sought_in
from paperread.actions.manage.listing import list_papers, list_rows
from paperread.actions.manage.mark import mark
from paperread.actions.results import HeldPaper
from paperread.actions.study.notes.status import PassStatus, status
from paperread.actions.study.understanding.pages import held_folder
from paperread.errors import PaperreadError
from paperread.model.selection import Selection
from paperread.model.tex import plain
from paperread.web.messages import open_papers
from paperread.web.open_papers import Notices, home_of
from paperread.web.routes import Routes, Upload

routes = Routes()
_MOST_AT_ONCE = 100
_FARTHEST = 10**9


class ShownHit(NamedTuple):
    place: str  # in words
    step: str | None  # of the notes
    page: int | None
    sought: str | None  # the words to find on that page
    snippet: list[tuple[str, bool]]  # its pieces, and whether each matches


class PassCount(NamedTuple):
    state: str
    passes: list[PassStatus]
    next: str | None  # the title of the first step that is not done


class PaperRow(NamedTuple):
    id: str
    title: str
    byline: str
    year: int | None
    tags: tuple[str, ...]
    progress: PassCount
    hits: list[ShownHit]  # in the notes, and in the paper


class DroppedPaper(NamedTuple):
    paper: PaperRow
    abstract: str
    was_held: bool
    warnings: list[str]


class PaperAtHome(NamedTuple):
    home: str
    id: str
    title: str


class Listing(NamedTuple):
    papers: list[PaperRow]
    more: bool


@routes.get("library")
def library(skip: int, count: int, words: str = "") -> Listing:
    """The newest first, `count` of them after the first `skip`. With `words`, the best first."""
    skip = min(max(skip, 0), _FARTHEST)
    end = skip + min(max(count, 1), _MOST_AT_ONCE)
    papers = (
        find(open_papers().library, words.strip(), Selection(limit=end + 1))
        if words.strip()
        else list_papers(open_papers().library, Selection(reverse=True, limit=end + 1))
    )
    return Listing([_row(paper) for paper in papers[skip:end]], len(papers) > end)


@routes.post("add")
def add_pdf(name: str, file: Upload) -> DroppedPaper:
    notices = Notices()  # its own, so that each warning stands by its paper
    store = open_store(open_papers().library.home, notices)
    added = add_stream(store, name, file.content(name, LARGEST_PDF))
    abstract = plain(added.paper.abstract or "")
    return DroppedPaper(_row(added), abstract, added.was_held, notices.take())


@routes.post("sort")
def sort_paper(paper: str, said: Literal["later", "dropped", "clear"]) -> PassCount:
    store = open_papers().library
    mark(store, [held_folder(store, paper).paper.id, said])
    return _progress(paper)


@routes.get("alive")
def alive() -> None:
    """Waits for nothing, so a page can tell a server that is busy from one that does not answer."""


@routes.get("homes")
def papers_at(homes: list[str]) -> list[PaperAtHome]:
    """The papers on which the browser keeps unsaved text under these names."""
    store = open_papers().library
    rows = list_rows(store, Selection(), progress=False)
    every = (PaperAtHome(home_of(store.papers / row.folder), row.id, row.title) for row in rows)
    return [paper for paper in every if paper.home in homes]


def _row(held: HeldPaper) -> PaperRow:
    paper, title = held.paper, plain(held.paper.title)
    hits = _hits(held) if isinstance(held, FoundPaper) else []
    return PaperRow(
        paper.id, title, paper.byline, paper.year, paper.tags, _progress(paper.id), hits
    )


def _hits(found: FoundPaper) -> list[ShownHit]:
    return [
        ShownHit(place_of(hit), hit.step, hit.page, sought_in(hit), list(hit.snippet))
        for hit in (found.hit, found.hit.in_paper)
        if hit and hit.place != "title"
    ]


def _progress(paper_id: str) -> PassCount:
    try:
        found = status(open_papers().library, paper_id)
    except PaperreadError as error:  # one paper's notes must not cost the whole list
        open_papers().library.warn(str(error))
        return PassCount("unread", [], None)
    return PassCount(found.state, found.passes, found.next.title if found.next else None)
