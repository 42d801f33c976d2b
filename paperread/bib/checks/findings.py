"""What a check looks at, and what it returns."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from paperread.bib.editing import Edit
from paperread.bib.identity import arxiv_id_of, as_paper, doi_of
from paperread.bib.inheritance import with_inherited
from paperread.bib.manuscripts import Manuscript
from paperread.bib.reading import BibFile, FileEntry
from paperread.model.paper import Paper


class Finding(NamedTuple):
    check: str
    line: int
    key: str
    message: str
    edits: tuple[Edit, ...] = ()  # what mends it, where that is safe


class Identified(NamedTuple):
    entry: FileEntry
    arxiv_id: str | None
    doi: str | None


class Subject:
    """A file, the documents that cite from it if they are known, and what checks share."""

    def __init__(self, bib: BibFile, manuscript: Manuscript | None = None) -> None:
        self.bib, self.manuscript = bib, manuscript
        self.text = bib.decoded.text
        self.whole = [entry for entry in bib.entries if not entry.error]

    @cached_property
    def identified(self) -> list[Identified]:
        return [Identified(e, arxiv_id_of(e.fields), doi_of(e.fields)) for e in self.whole]

    def paper_of(self, entry: FileEntry) -> Paper:
        return as_paper(self._filled[entry.start])

    @cached_property
    def _filled(self) -> dict[int, FileEntry]:
        return {entry.start: entry for entry in with_inherited(self.bib.entries)}


def finding(check: str, entry: FileEntry, message: str, edits: Iterable[Edit] = ()) -> Finding:
    return Finding(check, entry.line, entry.key, message, tuple(edits))
