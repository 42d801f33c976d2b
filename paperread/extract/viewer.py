"""Keeps a PDF open for as long as someone looks at it."""

import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from paperread.extract import limits
from paperread.extract.pdf.engine import Engine, UnreadableError
from paperread.model.sheets import Sheet, Tile

_LETTER = Sheet(612.0, 792.0)  # stands in for a page whose size cannot be read
_SHIFT_SECONDS = 4.0  # of work, after which a worker is replaced


class Viewer:
    """Threads may share it.

    A worker's limits are made for one reading of a paper, and pdfium keeps what it has drawn. So
    each worker does a short shift, and a fresh one takes over.
    """

    def __init__(self, pdf: Path) -> None:
        """Raises UnreadableError."""
        self._pdf, self._lock = pdf, threading.Lock()
        self._engine: Engine | None = None
        self._worked = 0.0
        self.count = self._start()
        sizes = self._ask("sizes", range(min(self.count, limits.SEARCH_PAGES)))
        self.sheets = [Sheet(*size) if size and min(size) >= 1 else _LETTER for size in sizes]

    def draw(self, tile: Tile) -> bytes | None:
        """A PNG, or None if the page cannot be drawn."""
        page, turn, scale, *box = tile
        png: bytes | None = self._ask("tiles", [(page - 1, turn, scale, tuple(box))])[0]
        return png

    def close(self) -> None:
        with self._lock:
            self._stop()

    def _ask(self, job: str, items: Sequence[Any]) -> list[Any]:
        with self._lock:
            try:
                if not self._engine:
                    self._start()
            except UnreadableError:
                return [None] * len(items)
            assert self._engine
            started = time.monotonic()
            results = list(self._engine.each(job, items, limits.DRAW_SECONDS))
            self._worked += time.monotonic() - started
            if self._worked > _SHIFT_SECONDS or None in results:
                self._stop()
            return results

    def _start(self) -> int:
        self._engine, self._worked = Engine(self._pdf), 0.0
        try:
            return self._engine.page_count()
        except UnreadableError:
            self._stop()
            raise

    def _stop(self) -> None:
        engine, self._engine = self._engine, None
        if engine:
            engine.close()
