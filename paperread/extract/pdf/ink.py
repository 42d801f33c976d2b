"""Says where on the pages a stretch of text stands.

Text is reshaped on its way from the page, but it keeps its letters and digits. So a place in it
is given by how many of those precede it.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate

from paperread.extract import limits
from paperread.extract.pdf.page import Box, Extent, TextLine, TextRun, union
from paperread.model.content import Area
from paperread.model.notation import skeleton

_LETTER = re.compile(r"[^\W_]")


class Ink:
    """The runs from which one text was made, line by line."""

    def __init__(self, pieces: Iterable[tuple[TextLine, list[TextRun]]]) -> None:
        self._pieces = [(line, runs) for line, runs in pieces if runs]

    @classmethod
    def of(cls, lines: Iterable[TextLine]) -> "Ink":
        return cls((line, line.runs) for line in lines)

    def areas(self) -> tuple[Area, ...]:
        """One for each column that it touches."""
        columns: list[list[TextLine]] = []
        for line, _ in self._pieces:
            last = columns[-1][-1] if columns else None
            if not last or last.page != line.page or line.bottom < last.top - 2 * line.size:
                columns.append([])
            columns[-1].append(line)
        if len(self._pieces) == 1:  # it may share its line, as a run-in heading does
            return (area_of(columns[0][0].page, union(self._pieces[0][1])),)
        return tuple(area_of(lines[0].page, union(lines)) for lines in columns)

    def letters_before(self, text: str) -> int:
        """How many letters were cut from the front of `text`, as a caption's label is."""
        printed = skeleton("".join([run.text for _, run in self._runs[: limits.LABEL_RUNS]]))
        return max(printed.find(skeleton("".join(text.split(" ", 2)[:2]))), 0)

    def locate(self, first: int, end: int) -> tuple[Area, ...]:
        """The boxes of the letters from `first` up to `end`: one for each line."""
        counts, boxes = self._counts, dict[TextLine, tuple[float, float, float, float]]()
        index = bisect_right(counts, first) - 1
        while first < end and index < len(self._runs) and counts[index] < end:
            line, run = self._runs[index]
            if counts[index + 1] > counts[index]:
                x0, x1 = run.x0, run.x1
                if len(run.text) > 1:
                    places = [letter.start() for letter in _LETTER.finditer(run.text)]
                    own = places[max(first - counts[index], 0) : end - counts[index]]
                    x0, x1 = run.reach(own[0], own[-1] + 1)
                left, top, right, bottom = boxes.get(line, (x0, run.top, x1, run.bottom))
                boxes[line] = (
                    min(left, x0),
                    min(top, run.top),
                    max(right, x1),
                    max(bottom, run.bottom),
                )
            index += 1
        return tuple([area_of(line.page, Box(*box)) for line, box in boxes.items()])

    @cached_property
    def _runs(self) -> list[tuple[TextLine, TextRun]]:
        return [(line, run) for line, runs in self._pieces for run in runs]

    @cached_property
    def _counts(self) -> list[int]:
        return [0, *accumulate([sum(map(str.isalnum, run.text)) for _, run in self._runs])]


def area_of(page: int, box: Extent) -> Area:
    return Area(page, round(box.x0, 1), round(box.top, 1), round(box.x1, 1), round(box.bottom, 1))
