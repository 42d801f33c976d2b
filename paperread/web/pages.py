"""The paper's pages: their pictures, their words, and the spots on them that have a card."""

import hashlib
from typing import NamedTuple

from paperread.actions.study.cards import Spot
from paperread.actions.study.pages import LARGEST_TILE
from paperread.model.content import PageFrame
from paperread.model.sheets import PrintedWord, Sheet, Tile
from paperread.model.tex import plain
from paperread.web.messages import open_paper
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


class Analysis(NamedTuple):
    frames: tuple[PageFrame, ...]
    warnings: tuple[str, ...]


class PageSpots(NamedTuple):
    spots: list[Spot]
    terms: list[str]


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
        version=_digest(opened.version),
        home=_digest(str(opened.folder.path)),
    )


@routes.get("tile")
def tile(
    page: int, scale: float, x: int, y: int, width: int, height: int, turn: int | None = None
) -> Png:
    return Png(open_paper().pages.draw(Tile(page, _quarters(turn), scale, x, y, width, height)))


@routes.get("words")
def words(page: int, turn: int | None = None) -> list[PrintedWord]:
    return open_paper().pages.words(page, _quarters(turn))


@routes.get("texts")
def texts() -> list[str]:
    return open_paper().pages.texts()


@routes.get("analysis")
def analysis() -> Analysis:
    cards = open_paper().cards
    return Analysis(cards.content.frames, cards.outline.warnings)


@routes.get("spots")
def spots(page: int) -> PageSpots:
    cards = open_paper().cards
    return PageSpots(cards.spots(page), cards.terms(page))


def _quarters(turn: int | None) -> int | None:
    return None if turn is None else turn % 4


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:12]
