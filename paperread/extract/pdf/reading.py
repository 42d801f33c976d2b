"""Gets the pages out of the worker, within the limits, and says what was left out."""

from collections.abc import Iterator
from typing import Any

from paperread.extract import limits
from paperread.extract.pdf.engine import Engine

_NAMED_PAGES = 5  # in a warning


class Reading:
    """Asks for the pages at once; `marks` waits for them. Raises UnreadableError."""

    def __init__(self, engine: Engine, most: int = limits.PAGES) -> None:
        self.count = engine.page_count()
        self.bookmarks = engine.bookmarks()
        self._engine, self._most, self._last = engine, most, 0
        self.go_on()

    def go_on(self) -> bool:
        """Ask for the pages after those that `marks` has given. False if there are none."""
        wanted = range(self._last, min(self.count, limits.SEARCH_PAGES))[: self._most]
        self._results: Iterator[Any] = self._engine.each("marks", wanted, limits.READ_SECONDS)
        return bool(wanted)

    def marks(self, warnings: list[str]) -> dict[int, Any]:
        """What each page draws, by page number."""
        marks, failed, empty, load, last = {}, [], [], 0, self._last
        for last, page in enumerate(self._results, start=self._last + 1):
            if page is None:
                failed.append(last)
                continue
            marks[last] = page
            _, _, _, runs, boxes, *_ = page
            load += len(runs) + len(boxes) // 2
            if not runs and not boxes:
                empty.append(last)
            if load > limits.RUNS:
                break
        del self._results
        self._last = last
        if last < self.count:
            warnings.append(f"Only the first {last} of the PDF's {self.count} pages were read.")
        if failed:
            warnings.append(f"{len(failed)} of the PDF's pages could not be read: {_few(failed)}.")
        # pdfium gives a damaged page as an empty one. A single one may be blank on purpose.
        if len(empty) < len(marks) and any(number + 1 in empty for number in empty):
            warnings.append(f"Pages {_few(empty)} of the PDF are empty. It may be damaged.")
        return marks


def _few(pages: list[int]) -> str:
    return ", ".join(map(str, pages[:_NAMED_PAGES])) + (", …" if len(pages) > _NAMED_PAGES else "")
