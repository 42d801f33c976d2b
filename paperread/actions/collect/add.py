"""Takes PDFs from the disk into the library, and never holds one paper twice."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from paperread.actions.collect.copies import with_same_text
from paperread.actions.collect.correction import correct_record
from paperread.actions.collect.joining import may_describe, share_an_id
from paperread.actions.collect.merging import Merge
from paperread.actions.collect.pdfs import digest_of, keep_pdf, place_of, words_in
from paperread.actions.collect.shelve import Shelf
from paperread.actions.collect.sources import Rank, told_by
from paperread.actions.collect.typed_names import typed_names
from paperread.actions.manage.indexing import index_papers
from paperread.actions.results import Batch, Fields, HeldPaper
from paperread.bib.corrections import with_former_fields
from paperread.errors import FileError, PaperreadError, Remedy, UsageError
from paperread.extract.front import Front, read_front
from paperread.library import lookup
from paperread.library.folders import copy_name
from paperread.library.store import Library
from paperread.model import identifiers
from paperread.model.paper import Paper
from paperread.model.ranges import check_range
from paperread.model.selection import Values, as_list
from paperread.model.text import one_line, shorten

_YEARS = (1000, 2999)


@dataclass(frozen=True)
class AddedPaper(HeldPaper):
    was_held: bool  # with a PDF
    before: Paper  # its record before any correction
    is_new: bool

    @property
    def corrected(self) -> list[str]:
        """The fields that the options changed."""
        now, before = self.paper, self.before
        changed = {
            "title": now.title != before.title,
            "authors": now.names != before.names,
            "year": now.year != before.year,
        }
        return [name for name, is_changed in changed.items() if is_changed]

    @property
    def old_key(self) -> str | None:
        return self.before.key if self.before.key != self.paper.key else None

    def fields(self) -> Fields:
        return super().fields() | {"corrected": self.corrected, "old_key": self.old_key}


def add(
    library: Library,
    paths: Sequence[Path],
    title: str | None = None,
    author: Values = None,
    year: int | None = None,
    to: str | None = None,
    described: Paper | None = None,
) -> Batch[AddedPaper]:
    """Add each file, with no request. The last paper becomes the current one.

    `described` is the record that a web page gave for the one file.
    """
    if not paths:
        raise UsageError("There is nothing to add. Name a PDF, or a folder with some.")
    check_range("--year", year, *_YEARS)
    pdfs = list(_pdfs_in(path.expanduser() for path in paths))
    if len(pdfs) > 1 and (title or to):
        raise UsageError("--title and --to are for one file. Add the files one at a time.")
    corrections = _corrections(pdfs[0], title, author, year)
    owner = lookup.by_name(library, to) if to else None
    added: dict[str, AddedPaper] = {}
    errors = []
    for pdf in pdfs:
        library.watcher.status(f"Reading {pdf.name}")
        try:
            result = add_file(library, pdf, corrections, owner, described)
        except PaperreadError as error:
            errors.append(error)
            continue
        earlier = added.pop(result.paper.id, result)
        added[result.paper.id] = replace(earlier, folder=result.folder)
    if papers := [result.paper for result in added.values()]:
        index_papers(library, papers)
        library.make_current(papers[-1])
    return Batch(added.values(), errors)


def _corrections(pdf: Path, title: str | None, author: Values, year: int | None) -> dict[str, Any]:
    """The fields of the record that the options set."""

    @cache
    def printed() -> list[str]:
        digest_of(pdf)  # which says what is wrong with a file that is no PDF
        return [word for page in words_in(pdf) for word in page]

    names = typed_names(as_list(author), printed)
    given = {
        "title": one_line(title or ""),
        "authors": tuple(name.whole for name in names),
        "family_names": tuple(name.surname for name in names),
        "year": year,
    }
    return {name: value for name, value in given.items() if value}


def _pdfs_in(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        found = sorted(p for p in path.rglob("*") if p.suffix.lower() == ".pdf" and p.is_file())
        if not (found := [p for p in found if not p.name.startswith(".")]):
            raise FileError(f"There is no PDF in {path}. Name a PDF or a folder with some.")
        yield from found


def add_file(
    library: Library,
    pdf: Path,
    corrections: dict[str, Any] | None = None,
    to: Paper | None = None,
    described: Paper | None = None,
) -> AddedPaper:
    corrections = corrections or {}
    digest = digest_of(pdf)
    held = to or lookup.by_field(library, "pdf_sha256", digest)
    was_held = bool(held and library.folder(held).has_pdf)
    if to and was_held and digest_of(library.folder(to).pdf, check=False) != digest:
        raise PaperreadError(
            f"{to.key} has a PDF already. Leave out --to to add {pdf} apart.", to.id
        )
    was_read = held and was_held and held.pages is not None
    front = Front() if was_read else read_front(pdf)
    printed = _record(front, pdf, digest)
    told = [] if was_read else [printed]
    if described:
        told.append(told_by(Rank.WEB.source, described))
    is_new, may_be_an_edition = False, False
    with library.writing():
        shelf = Shelf(library)
        if not held:
            held = library.get(printed.id) or with_same_text(library, pdf, printed)
        if not held and described:
            held = next(iter(shelf.holders.of(told[-1])), None)
        if not held:
            held = _holder(library, shelf, front, printed, corrections)
            may_be_an_edition = bool(held and not held.arxiv_id and not held.doi)
        if is_new := not held:
            held = shelf.put_new(_new_record(told, corrections))
        for record in told if not is_new else ():
            if record is not printed or may_describe(printed, held):
                namesakes = [] if to else shelf.holders.of(record)
                held = shelf.complete(
                    [held, *(p for p in namesakes if share_an_id(p, record))], record
                )
    if is_new:
        _warn_of_guess(library, pdf, front, held)
    before = held
    if corrections:
        held = correct_record(library, held, corrections)
    folder = library.folder_to_write(held)
    was_held = folder.has_pdf
    if not was_held or (place_of(folder, digest) == folder.pdf and not was_read):
        version = front.version if front.arxiv_id == held.arxiv_id else None
        known = {
            "pages": front.pages or 0,
            "pdf_version": version or held.pdf_version if was_held else version,
        }
        held = library.update(held, **known)
    if was_held and not place_of(folder, digest):
        advice = " If it is another edition, add it again with its --year."
        library.warn(
            f"{pdf} was taken for another copy of {held.key}, and is kept as "
            f"{folder.path / copy_name(digest)}." + (advice if may_be_an_edition else "")
        )
    return AddedPaper(
        library.folder(keep_pdf(library, held, pdf, digest)), was_held, before, is_new
    )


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
        publication=front.publication,
        pdf_sha256=digest,
        provisional=True,
        guessed=True if is_doubtful else None,
    )
    return told_by((Rank.GUESS if is_doubtful else Rank.PDF).source, printed)


def _holder(
    library: Library, shelf: Shelf, front: Front, printed: Paper, corrections: dict[str, Any]
) -> Paper | None:
    """The paper of a file whose text is not known to be that of a held PDF."""
    is_redated = "year" in corrections  # with other text, another year is another edition
    for holder in shelf.holders.of_file(printed.pdf_sha256 or ""):
        if not is_redated or holder.arxiv_id or holder.doi:
            return holder
    held = _held_as(library, _as_corrected(printed, corrections), corrections)
    return held or (None if is_redated else _read_alike(library, printed, front.pages))


def _new_record(told: list[Paper], corrections: dict[str, Any]) -> Paper:
    """From the title page, and then the web page if there is one."""
    printed = told[0] if len(told) == 1 else Merge(*told).record()
    read = _as_corrected(printed, corrections)
    if "title" in corrections:  # its next copy is found by the title that it prints
        return with_former_fields(replace(read, title=printed.title), read)
    return replace(read, former_fields=())


def _as_corrected(printed: Paper, corrections: dict[str, Any]) -> Paper:
    guessed = None if "title" in corrections else printed.guessed
    return replace(printed, **corrections, guessed=guessed)


def _held_as(library: Library, read: Paper, corrections: dict[str, Any]) -> Paper | None:
    """The held paper that a new file is a copy of."""
    held = lookup.twin(library, read)
    if not held or read.arxiv_id or read.doi:
        return held
    # A year that the user gives sets it apart from a copy whose own year is not known.
    is_other_edition = "year" in corrections and not held.year and library.folder(held).has_pdf
    return None if is_other_edition else held


def _read_alike(library: Library, printed: Paper, pages: int | None) -> Paper | None:
    """The held paper whose PDF is as long and was read the same, before any correction."""
    held = None if printed.guessed else lookup.twin(library, printed)
    return held if held and (held.pages, held.abstract) == (pages, printed.abstract) else None


def _warn_of_guess(library: Library, pdf: Path, front: Front, paper: Paper) -> None:
    if not paper.guessed:
        return
    why = f"{front.problem or 'No title was found.'} It is named after its file."
    if front.title:
        why = f'The title "{shorten(paper.title, 60)}" and the authors are a guess: {front.doubt}.'
    remedy = Remedy("Add it again with --title and --author, or look it up", "fetch", paper.key)
    if not front.title and not paper.arxiv_id and not paper.doi:
        remedy = Remedy("Correct that", "add", str(pdf), title="TITLE", author="NAME")
    library.warn(f"{pdf}: {why}", remedy)
