"""Remembers where the reader was in a paper's pages. It is kept in this machine's cache."""

from dataclasses import dataclass

from paperread.library.folders import Folder
from paperread.library.store import Library
from paperread.model.plain_data import rebuild

_CACHE = "bookmarks"


@dataclass(frozen=True)
class WindowPlace:
    """What the window shows of the pages."""

    page: int
    x: float  # the point of that page at the top left of the window, in points
    y: float
    scale: float | None  # pixels to a point; None where the page fits the window's width
    focus: str | None  # the name of the spot that has the keyboard


@dataclass(frozen=True)
class Bookmark:
    place: WindowPlace
    step: str | None
    is_done: bool  # whether that step was ticked then


def bookmark_of(library: Library, folder: Folder) -> Bookmark | None:
    cached = library.cache(_CACHE).get(str(folder.path))
    return rebuild(Bookmark, cached.value) if cached else None


def set_bookmark(library: Library, folder: Folder, bookmark: Bookmark) -> None:
    library.cache(_CACHE).put(str(folder.path), bookmark)
