"""Gets the pages out of the worker, within the limits, and says what was left out."""

from collections.abc import Iterator
from typing import Any

from paperread.extract import limits
from paperread.extract.pdf.engine import Engine


class Reading:
    """Asks for the pages at once; `marks` waits for them. Raises UnreadableError."""

    def __init__(self, engine: Engine, most: int = limits.PAGES) -> None:
        self.count = engine.page_count()
        self.bookmarks = engine.bookmarks()
        self._wanted = min(self.count, most)
        self._results: Iterator[Any] = engine.each(
            "marks", range(self._wanted), limits.READ_SECONDS
        )

    def marks(self, warnings: list[str]) -> dict[int, Any]:
        """What each page draws, by page number."""
        marks, failed, load, last = {}, [], 0, 0
        for last, page in enumerate(self._results, start=1):
            if page is None:
                failed.append(last)
                continue
            marks[last] = page
            load += len(page[3]) + len(page[4]) // 2
            if load > limits.RUNS:
                break
        del self._results
        if last < self.count:
            warnings.append(f"Only the first {last} of the PDF's {self.count} pages were read.")
        if failed:
            warnings.append(f"{len(failed)} of the PDF's pages could not be read: {_few(failed)}.")
        # pdfium gives a damaged page as an empty one. A single one may be blank on purpose.
        empty = [number for number, page in marks.items() if not page[3] and not page[4]]
        if len(empty) < len(marks) and any(number + 1 in empty for number in empty):
            warnings.append(f"Pages {_few(empty)} of the PDF are empty. It may be damaged.")
        return marks


def _few(pages: list[int]) -> str:
    return ", ".join(map(str, pages[:5])) + (", …" if len(pages) > 5 else "")
