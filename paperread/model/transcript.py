"""The one text of a PDF: every word with its place, in the order of reading.

Words come in streams. The first is the running text, which goes on around floats, footnotes and
page numbers. Each of those is a stream of its own, and a quotation never leaves its stream.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from paperread.model.content import Area, PageFrame

RUNNING_TEXT = 0
OMISSION = " … "  # in a quotation, where words are left out
FORMULA = "[formula]"  # in a quotation, for doubtful words


class Word(NamedTuple):
    """Brackets and stops at a word's ends are words of their own."""

    text: str  # with the space after it, if there is one
    stream: int
    areas: tuple[Area, ...]  # two if the end of a line breaks it
    ends_passage: bool = False  # it is the last of a paragraph, a heading or a cell
    is_doubtful: bool = False  # it is of a formula that one line of text may misstate
    in_bibliography: bool = False

    @property
    def page(self) -> int:
        return self.areas[0].page

    def touches(self, page: int) -> bool:
        return any(area.page == page for area in self.areas)


@dataclass(frozen=True)
class Transcript:
    words: tuple[Word, ...] = ()  # stream after stream
    frames: tuple[PageFrame, ...] = ()  # of the pages that could be read
    page_count: int = 0  # of the whole PDF

    def on_page(self, page: int) -> list[int]:
        """The words of which any part stands there."""
        return self._pages.get(page, [])

    def page_texts(self, keeps: Callable[[Word], bool] = lambda _: True) -> list[str]:
        """From page 1 on. A broken word belongs to the page on which it begins."""
        last = max((frame.page for frame in self.frames), default=0)
        begun = (
            [n for n in self.on_page(p) if self.words[n].page == p and keeps(self.words[n])]
            for p in range(1, last + 1)
        )
        return list(map(self.text_of, begun))

    def text_of(self, words: Sequence[int]) -> str:
        return "".join([self.words[number].text for number in words]).strip()

    def quotation_of(self, words: Sequence[int]) -> str:
        parts = groupby(words, lambda number: self.words[number].is_doubtful)
        return " ".join(FORMULA if doubtful else self.text_of(list(own)) for doubtful, own in parts)

    def between(self, one: int, other: int) -> range:
        """From one word to another, forwards or back, as far as the stream of the first goes."""
        step = 1 if other >= one else -1
        while self.words[other].stream != self.words[one].stream:
            other -= step
        return range(min(one, other), max(one, other) + 1)

    def offset_of(self, word: int) -> int:
        """Where it begins among the characters of its page."""
        before = (number for number in self.on_page(self.words[word].page) if number < word)
        return sum(len(self.words[number].text) for number in before)

    def rank_of(self, area: Area) -> int:
        """Where a place comes in the reading of its page: at the nearest word of running text."""
        running = (n for n in self.on_page(area.page) if self.words[n].stream == RUNNING_TEXT)
        own = ((a, n) for n in running for a in self.words[n].areas if a.page == area.page)
        distances = ((math.hypot(a.x0 - area.x0, a.top - area.top), number) for a, number in own)
        return min(distances, default=(0, 0))[1]

    def areas_of(self, words: Sequence[int]) -> list[Area]:
        """One for each line that these words touch."""
        lines: list[Area] = []
        for area in (area for number in words for area in self.words[number].areas):
            if lines and _goes_on(lines[-1], area):
                page, x0, top, x1, bottom = lines.pop()
                area = Area(
                    page, x0, min(top, area.top), max(x1, area.x1), max(bottom, area.bottom)
                )
            lines.append(area)
        return lines

    @cached_property
    def _pages(self) -> dict[int, list[int]]:
        pages = defaultdict(list)
        for number, word in enumerate(self.words):
            for page in {area.page for area in word.areas}:
                pages[page].append(number)
        return dict(pages)


def unbroken_runs(words: Sequence[int]) -> list[range]:
    """These words, in runs without a gap."""
    runs: list[range] = []
    for number in words:
        goes_on = runs and runs[-1].stop == number
        runs.append(range(runs.pop().start if goes_on else number, number + 1))
    return runs


def _goes_on(line: Area, area: Area) -> bool:
    middle, widest_gap = (area.top + area.bottom) / 2, 2 * (area.bottom - area.top)
    is_level = line.page == area.page and line.top < middle < line.bottom
    return is_level and line.x0 <= area.x0 < line.x1 + widest_gap
