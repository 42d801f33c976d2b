"""One number for the state of every paper's files, to see at a glance that nothing has changed."""

import os
import zlib
from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path

from paperread import system
from paperread.library import NOTES, PAPERS, PDF, RECORD

_WORTH_A_PROCESS = 500  # folders
_SAMPLE = 30


class Sweep:
    """Looking at each file is most of a search's time in a large library.

    So it starts at once, in two processes, while this one loads its code and asks the index.
    """

    def __init__(self, home: Path, files: Sequence[str] = (RECORD, NOTES, PDF)) -> None:
        papers = home / PAPERS
        self._papers, self._files = papers, files
        names = os.listdir(papers) if papers.is_dir() else []  # noqa: PTH208
        self._listing = zlib.crc32(os.fsencode("/".join(names)))
        halves = [partial(self._sum, names[start::2]) for start in (0, 1)]
        is_large = len(names) > _WORTH_A_PROCESS
        self._parts = [system.in_parallel(half) if is_large else half for half in halves]

    @cached_property
    def digest(self) -> int:
        return hash((self._listing, sum(part() for part in self._parts)))

    def _sum(self, names: list[str]) -> int:
        total = 0
        for file in self._files:
            rare = 2 * len(system.stamps(self._papers, names[:_SAMPLE], file)) < _SAMPLE
            total += sum(system.stamps(self._papers, names, file, rare).values())
        return total
