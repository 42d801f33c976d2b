"""Gives a held paper's pages for a screen: their sizes, their pictures and their words."""

import threading

from paperread.actions.study.understanding.structure import transcript_of
from paperread.actions.study.understanding.word_search import WordSearch
from paperread.errors import FileError, NotFoundError, NotHeldError, UsageError
from paperread.extract.pdf.engine import UnreadableError
from paperread.extract.viewer import Viewer
from paperread.library import lookup
from paperread.library.folders import Folder
from paperread.library.store import Library
from paperread.model.sheets import Sheet, Tile

LARGEST_TILE = 2048  # pixels on a side
_SCALES = (0.01, 40.0)  # pixels to a point


def chosen_folder(library: Library, name: str | None) -> Folder:
    return library.folder(lookup.choose(library, name))


def held_folder(library: Library, paper_id: str) -> Folder:
    """By its very id, and no other name."""
    if not (paper := library.get(paper_id) or lookup.by_field(library, "id", paper_id)):
        raise NotHeldError("This paper is not in the library. It may have been removed.")
    return library.folder(paper)


class Pages:
    """Needs no analysis of the paper, so it is ready at once. Threads may share it."""

    def __init__(self, library: Library, folder: Folder) -> None:
        self._library, self._paper, self._id = library, folder.paper, folder.paper.id
        self._search: WordSearch | None = None
        self._transcribing = threading.Lock()
        self._viewer: Viewer | None = None
        self.sheets: list[Sheet] = []
        self.problem: str | None = None  # why some or all of the pages are missing
        if not (pdf := folder.pdf_to_read):
            self.problem = str(folder.missing_pdf())
            return
        try:
            self._viewer = Viewer(pdf)
        except UnreadableError as error:
            self.problem = f"The PDF {error}, so its pages cannot be shown."
            return
        self.sheets = self._viewer.sheets
        if len(self.sheets) < self._viewer.count:
            self.problem = f"Only the first {len(self.sheets):,} pages are shown."

    def draw(self, tile: Tile) -> bytes:
        """A PNG."""
        sides, corner = (tile.width, tile.height), (tile.x, tile.y)
        if not (
            _SCALES[0] <= tile.scale <= _SCALES[1]
            and all(0 < side <= LARGEST_TILE for side in sides)
            and all(0 <= place < 2**24 for place in corner)
        ):
            raise UsageError("That part of the page is too large or too small to draw.", self._id)
        if not (png := self._viewer_of(tile.page).draw(tile)):
            raise FileError(f"Page {tile.page} of the PDF cannot be drawn.", self._id)
        return png

    @property
    def search(self) -> WordSearch:
        """Its words are read when they are first wanted."""
        with self._transcribing:
            self._search = self._search or WordSearch(transcript_of(self._library, self._paper))
            return self._search

    def close(self) -> None:
        if self._viewer:
            self._viewer.close()

    def _viewer_of(self, page: int) -> Viewer:
        if not self._viewer or not 1 <= page <= len(self.sheets):
            raise NotFoundError(f"The PDF has no page {page}.", self._id)
        return self._viewer
