"""The paper's pages: their pictures, and the reader's place on them."""

import hashlib
from typing import NamedTuple

from paperread.actions.study.notes.bookmark import Bookmark, bookmark_of, set_bookmark
from paperread.actions.study.understanding.pages import LARGEST_TILE
from paperread.model.content import PageFrame
from paperread.model.sheets import Sheet, Tile
from paperread.model.tex import plain
from paperread.web.messages import open_paper, open_papers
from paperread.web.open_papers import home_of
from paperread.web.routes import Png, Routes

routes = Routes()


class About(NamedTuple):
    title: str
    byline: str
    year: int | None
    sheets: list[Sheet]
    problem: str | None  # why some or all of the pages are missing
    fetchable: bool
    tile: int  # the most pixels on a side
    version: str
    home: str  # tells apart two libraries' unsaved text
    bookmark: Bookmark | None


class Warnings(NamedTuple):
    warnings: tuple[str, ...]  # of what the analysis could not read


@routes.get("paper")
def about() -> About:
    opened = open_paper()
    paper = opened.folder.paper
    return About(
        title=plain(paper.title),
        byline=paper.byline,
        year=paper.year,
        sheets=opened.pages.sheets,
        problem=opened.pages.problem,
        fetchable=not opened.folder.held_pdf and bool(paper.arxiv_id or paper.doi),
        tile=LARGEST_TILE,
        version=hashlib.sha256(opened.version.encode("utf-8", "replace")).hexdigest(),
        home=home_of(opened.folder.path),
        bookmark=bookmark_of(open_papers().library, opened.folder),
    )


@routes.get("tile")
def tile(
    page: int, scale: float, x: int, y: int, width: int, height: int, turn: int | None = None
) -> Png:
    quarters = None if turn is None else turn % 4
    return Png(open_paper().pages.draw(Tile(page, quarters, scale, x, y, width, height)))


@routes.get("frames")
def frames() -> tuple[PageFrame, ...]:
    return open_paper().pages.search.transcript.frames


@routes.get("warnings")
def warnings() -> Warnings:
    return Warnings(open_paper().cards.outline.warnings)


@routes.post("bookmark")
def keep_bookmark(bookmark: Bookmark) -> None:
    set_bookmark(open_papers().library, open_paper().folder, bookmark)
