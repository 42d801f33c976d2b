"""Tells which held paper a PDF is, and gives that paper, or a new one, what the PDF says."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from paperread.actions.collect.joining import may_describe, share_an_id, with_same_text
from paperread.actions.collect.merging import Merge
from paperread.actions.collect.shelve import Shelf
from paperread.actions.collect.sources import Rank, best_source, told_by
from paperread.bib.corrections import with_former_fields
from paperread.errors import PaperreadError
from paperread.extract.front import Front
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model import identifiers
from paperread.model.paper import Paper
from paperread.model.text import one_line, shorten

_TITLE_PAGE = "its title page"
_SHOWN_TITLE = 60  # characters


class Filing:
    """To be made and used inside `Library.writing`."""

    def __init__(
        self,
        library: Library,
        pdf: Path,
        digest: str,
        front: Front | None,
        described: Paper | None,
        corrections: dict[str, Any],
    ) -> None:
        """`front` is None for a file that was read before. `described` is from its web page."""
        self._library, self._shelf = library, Shelf(library)
        self._pdf, self._digest, self._front, self._corrections = pdf, digest, front, corrections
        self._printed = _record(front or Front(), pdf, digest)
        self._described = described and told_by(Rank.WEB.source, described)
        self.may_be_an_edition = False  # of its holder, with which it shares only a title

    def holder(self) -> Paper | None:
        """The paper of a file that is no paper's own PDF."""
        namesakes = lookup.namesakes(self._library, self._printed)
        held = self._library.get(self._printed.id) or with_same_text(
            self._library, self._pdf, namesakes
        )
        if not held and self._described:
            held = next(iter(self._shelf.holders.of(self._described)), None)
        is_redated = "year" in self._corrections  # with other text, that is another edition
        copies = self._shelf.holders.of_file(self._digest)
        held = held or next((p for p in copies if not is_redated or p.arxiv_id or p.doi), None)
        if not held:
            held = self._twin() or (None if is_redated else self._read_alike())
            self.may_be_an_edition = bool(held and not held.arxiv_id and not held.doi)
        return held

    def completed(self, held: Paper) -> Paper:
        described = self._described
        if described and best_source(held) > Rank.PDF and not may_describe(described, held):
            raise PaperreadError(
                f'Its page describes "{shorten(described.title, _SHOWN_TITLE)}", but names the PDF '
                f"of {held.key}. Keep its record alone with --no-pdf."
            )
        is_believed = self._front and may_describe(self._printed, held)
        for record in filter(None, (self._printed if is_believed else None, self._described)):
            others = (
                other for other in self._shelf.holders.of(record) if share_an_id(other, record)
            )
            held = self._shelf.complete([held, *others], record)
        return held

    def new_paper(self) -> Paper:
        told = Merge(self._printed, self._described).record() if self._described else self._printed
        paper = replace(self._corrected(told), former_fields=())
        if "title" in self._corrections:  # its next copy is found by the title that it prints
            paper = with_former_fields(replace(paper, title=told.title), paper)
        return self._shelf.put_new(paper)

    def _corrected(self, record: Paper) -> Paper:
        guessed = None if "title" in self._corrections else record.guessed
        return replace(record, **self._corrections, guessed=guessed)

    def _twin(self) -> Paper | None:
        read = self._corrected(self._printed)
        held = lookup.twin(self._library, read)
        if not held or read.arxiv_id or read.doi:
            return held
        # A year that the user gives sets it apart from a copy whose own year is not known.
        is_undated_copy = not held.year and self._library.folder(held).has_pdf
        return None if "year" in self._corrections and is_undated_copy else held

    def _read_alike(self) -> Paper | None:
        """The held paper whose PDF is as long and was read the same, before any correction."""
        printed, pages = self._printed, self._front and self._front.pages
        held = None if printed.guessed else lookup.twin(self._library, printed)
        return held if held and (held.pages, held.abstract) == (pages, printed.abstract) else None


def _record(front: Front, pdf: Path, digest: str) -> Paper:
    arxiv = identifiers.parse_arxiv(front.arxiv_id or "")
    doi = identifiers.parse_doi(front.doi or "")
    is_doubtful = front.problem or front.doubt or not front.title
    printed = Paper(
        id=arxiv.id if arxiv else f"local-{digest[:10]}",
        arxiv_id=arxiv.id if arxiv else None,
        version=front.version if arxiv else None,
        title=one_line(front.title or pdf.stem.replace("_", " ")) or "Untitled",
        authors=tuple(map(one_line, front.authors)),
        abstract=front.abstract,
        year=front.year,
        categories=(front.category,) if front.category else (),
        doi=doi.id if doi else None,
        publication=front.publication and replace(front.publication, year_source=_TITLE_PAGE),
        pdf_sha256=digest,
        provisional=True,
        guessed=True if is_doubtful else None,
    )
    return told_by((Rank.GUESS if is_doubtful else Rank.PDF).source, printed)
