"""The process in which pdfium runs, so that a PDF can hang or crash nothing but this.

A request is a name and its arguments. Each is answered by any number of messages and then None.
"""

import ctypes
import gc
import marshal
import os
import sys
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby, islice
from pathlib import Path
from typing import Any

import pypdfium2
from pypdfium2 import raw

from paperread import system
from paperread.extract import limits
from paperread.extract.pdf.annotations import read_annotations
from paperread.extract.pdf.marks import read_marks
from paperread.extract.pdf.pdfium_calls import Corners
from paperread.extract.pdf.showing import draw_picture, draw_tile

_KEPT_PAGES = 40  # stay parsed, for their pictures
_KEPT_OBJECTS = 150_000
_BOOKMARK_DEPTH = 6
_MOST_BOOKMARKS = 2_000
_MOST_LINKS = 2_000  # on a page
_LINK_BYTES = 512
_METADATA_CHARACTERS = 2_000


class _Document:
    def __init__(self) -> None:
        self._pdf: Any = None
        self._pages: dict[int, Any] = {}
        self._objects = 0

    def open(self, path: str) -> Iterator[Any]:
        """The number of pages, or why there are none."""
        try:
            # Windows lets nobody move or replace an open file, and a browser's worker lives long.
            source = Path(path).read_bytes() if sys.platform == "win32" else path
            self._pdf = pypdfium2.PdfDocument(source)
        except pypdfium2.PdfiumError as error:
            locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
            yield "is encrypted" if locked else "is damaged"
        except OSError:
            yield "could not be opened"
        else:
            yield len(self._pdf)

    def bookmarks(self) -> Iterator[Any]:
        for mark in islice(self._pdf.get_toc(max_depth=_BOOKMARK_DEPTH), _MOST_BOOKMARKS):
            target = mark.get_dest()
            if target and (index := target.get_index()) is not None:
                yield mark.get_title(), mark.level + 1, index + 1

    def metadata(self) -> Iterator[Any]:
        for key, value in self._pdf.get_metadata_dict(skip_empty=True).items():
            yield key, value[:_METADATA_CHARACTERS]

    def marks(self, indices: list[int]) -> Iterator[Any]:
        for index in indices:
            page = self._page(index)
            yield (*read_marks(page), self._links(page.raw))

    def annotations(self, pages: list[tuple[int, int]]) -> Iterator[Any]:
        for index, turn in pages:
            with closing(self._pdf[index]) as page:
                yield list(read_annotations(page, turn))

    def crops(self, jobs: list[tuple[str, int, int, Corners]]) -> Iterator[Any]:
        """For each, its "drawing" as plain data, or its "picture"."""
        from paperread.extract.figures.reading import PageFigures
        from paperread.model.plain_data import taken_apart

        for (job, index, turn), own in groupby(jobs, lambda job: job[:3]):
            page, boxes = self._page(index), (box for *_, box in own)
            if job == "picture":
                yield from (draw_picture(page, turn, box) for box in boxes)
            else:
                with closing(PageFigures(page, turn)) as figures:
                    yield from (taken_apart(figures.drawing(box)) for box in boxes)

    def sizes(self, indices: list[int]) -> Iterator[Any]:
        for index in indices:
            yield self._pdf.get_page_size(index)

    def tiles(self, tiles: list[tuple[int, int | None, float, tuple[int, ...]]]) -> Iterator[Any]:
        for index, turn, scale, box in tiles:
            with closing(self._pdf[index]) as page:
                yield draw_tile(page, turn, scale, box)

    def _page(self, index: int) -> Any:
        if index not in self._pages:
            while self._pages and (
                len(self._pages) >= _KEPT_PAGES or self._objects > _KEPT_OBJECTS
            ):
                _, page = self._pages.popitem()
                self._objects -= raw.FPDFPage_CountObjects(page.raw)
                page.close()
            self._pages[index] = self._pdf[index]
            self._objects += raw.FPDFPage_CountObjects(self._pages[index].raw)
        return self._pages[index]

    def _links(self, page: Any) -> list[str]:
        position, link, found = ctypes.c_int(), raw.FPDF_LINK(), []
        buffer = ctypes.create_string_buffer(_LINK_BYTES)
        while position.value < _MOST_LINKS and raw.FPDFLink_Enumerate(page, position, link):
            action = raw.FPDFLink_GetAction(link)
            size = action and raw.FPDFAction_GetURIPath(self._pdf.raw, action, buffer, _LINK_BYTES)
            if size and 1 < size <= _LINK_BYTES:
                found.append(buffer.value.decode("utf-8", "replace"))
        return found


def _load_pillow() -> None:
    """Done while the caller works out what to draw."""
    from PIL import ImageChops, PngImagePlugin  # noqa: F401


def main() -> None:
    gc.disable()  # Little here makes cycles, and the process is short-lived.
    system.limit_this_process(limits.WORKER_MEMORY, limits.WORKER_CPU_SECONDS)
    document, output = _Document(), sys.stdout.buffer

    def send(message: Any) -> None:
        data = marshal.dumps(message)
        output.write(len(data).to_bytes(4) + data)
        output.flush()

    while header := sys.stdin.buffer.read(4):
        name, arguments = marshal.loads(sys.stdin.buffer.read(int.from_bytes(header)))
        try:
            for message in getattr(document, name)(*arguments):
                send(message)
        except (pypdfium2.PdfiumError, ValueError, ArithmeticError, ctypes.ArgumentError):
            pass  # The answer is cut short, which tells the caller which item failed.
        send(None)
        if name in ("marks", "sizes"):
            _load_pillow()
    os._exit(0)
