"""Takes PDFs from the disk into the library, and never holds one paper twice."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from paperread.actions.collect.correction import correct_record
from paperread.actions.collect.filing import Filing
from paperread.actions.collect.pdfs import digest_of, keep_pdf, place_of, words_in
from paperread.actions.collect.typed_names import typed_names
from paperread.actions.manage.indexing import index_papers
from paperread.actions.results import Batch, Fields, HeldPaper
from paperread.disk import files
from paperread.errors import FileError, PaperreadError, Remedy, UsageError
from paperread.extract.front import Front, read_front
from paperread.library import lookup
from paperread.library.folders import copy_name
from paperread.library.store import Library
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
) -> Batch[AddedPaper]:
    """Add each file, with no request. The last paper becomes the current one."""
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
            result = add_file(library, pdf, corrections, owner)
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
    """`described` is the record that the file's web page gave."""
    digest, corrections = digest_of(pdf), corrections or {}
    held = to or lookup.by_field(library, "pdf_sha256", digest)
    has_pdf = held and library.folder(held).has_pdf
    if to and has_pdf and not place_of(library.folder(to), digest):
        raise PaperreadError(
            f"{to.key} has a PDF already. Leave out --to to add {pdf} apart.", to.id
        )
    # An import copies a PDF without reading it, and so leaves its pages uncounted.
    front = None if held and has_pdf and held.pages is not None else read_front(pdf)
    with library.writing():
        filing = Filing(library, pdf, digest, front, described, corrections)
        if not held and (held := filing.holder()):
            held = with_title_page_read(library, held)
        before = filing.completed(held) if held else filing.new_paper()
    if front and not held:
        _warn_of_guess(library, pdf, front, before)
    paper = correct_record(library, before, corrections) if corrections else before
    folder = library.folder(paper)
    was_held = folder.has_pdf
    version, is_kept = _other_version(paper, front), place_of(folder, digest)
    if was_held and not is_kept and version and version not in folder.versions:
        files.copy(pdf, library.folder_to_write(paper).pdf_of(version))
        move = Remedy("Move on to it", "plan", paper.key, refresh=True, latest=True)
        library.warn(
            f"{pdf} is v{version} of {paper.key}, and is kept beside v{paper.pdf_version}.",
            move if version > (paper.pdf_version or 0) else None,
        )
    elif was_held and not is_kept:
        advice = " If it is another edition, add it again with its --year."
        library.warn(
            f"{pdf} was taken for another copy of {paper.key}, and is kept as "
            f"{folder.path / copy_name(digest)}." + (advice if filing.may_be_an_edition else "")
        )
    paper = _with_file(library, paper, pdf, digest, front or Front())
    return AddedPaper(library.folder(paper), was_held, before, is_new=not held)


def with_title_page_read(library: Library, paper: Paper) -> Paper:
    """An import only copies a PDF, whose stamp may tell its arXiv id and which version it is."""
    folder = library.folder(paper)
    if paper.pages is None and paper.pdf_sha256 and folder.has_pdf:
        with suppress(FileError):  # as in a library that cannot be written to
            return add_file(library, folder.pdf, to=paper).paper
    return paper


def _other_version(paper: Paper, front: Front | None) -> int | None:
    """The version that a file is stamped as, if the paper's PDF is known to be another."""
    is_stamped = front and front.arxiv_id == paper.arxiv_id and paper.pdf_version
    return front.version if front and is_stamped and front.version != paper.pdf_version else None


def _with_file(library: Library, paper: Paper, pdf: Path, digest: str, front: Front) -> Paper:
    folder = library.folder_to_write(paper)
    if not folder.has_pdf or (paper.pages is None and place_of(folder, digest) == folder.pdf):
        version = front.version if front.arxiv_id == paper.arxiv_id else None
        paper = library.update(paper, pages=front.pages or 0, pdf_version=version)
    return keep_pdf(library, paper, pdf, digest)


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
