"""Takes PDFs from the disk into the library, and never holds one paper twice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from paperread.actions.pdfs import attach, copy_in, digest_of
from paperread.actions.shelve import shelve
from paperread.actions.texts import index_papers
from paperread.actions.watcher import Watcher
from paperread.bib.entries import entry_for
from paperread.errors import PaperreadError
from paperread.extract.front import Front, read_front
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model import identifiers
from paperread.model.matching import title_key
from paperread.model.paper import Paper
from paperread.model.text import one_line

_TELLING_TITLE = 30  # letters; a shorter one does not name a paper without its authors


@dataclass
class Added:
    papers: dict[str, Paper] = field(default_factory=dict)  # by id
    already: set[str] = field(default_factory=set)  # the ids that were held with a PDF
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def pdfs_in(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        found = sorted(p for p in path.rglob("*") if p.suffix.lower() == ".pdf" and p.is_file())
        if not (found := [p for p in found if not p.name.startswith(".")]):
            raise PaperreadError(f"There is no PDF in {path}. Name a PDF or a folder with some.")
        yield from found


def add(
    library: Library,
    pdfs: Sequence[Path],
    corrections: dict[str, Any],
    watcher: Watcher,
    to: Paper | None = None,
) -> Added:
    """Add each file, with no request. `corrections` are fields of the record that the user gave."""
    result = Added()
    for pdf in pdfs:
        watcher.status(f"Reading {pdf.name}")
        try:
            paper = _add(library, pdf, corrections, to, result)
        except PaperreadError as error:
            result.errors.append(str(error))
        else:
            result.papers.pop(paper.id, None)
            result.papers[paper.id] = paper
    index_papers(library, result.papers.values(), watcher)
    return result


def _add(
    library: Library, pdf: Path, corrections: dict[str, Any], to: Paper | None, result: Added
) -> Paper:
    digest = digest_of(pdf)
    held = to or lookup.by_field(library, "pdf_sha256", digest)
    front = Front()
    if not held or not library.folder(held).pdf.exists():
        front = read_front(pdf)
        read = replace(_record(front, pdf, digest), **corrections)
        held = held or lookup.twin(library, read) or _namesake(library, read)
        if not held and (front.problem or not front.title) and "title" not in corrections:
            result.warnings.append(
                f"{pdf}: {front.problem or 'No title was found.'} It is named after its file; "
                "add it again with --title and --author to correct that."
            )
        held = held or shelve(library, [read])[0]
    folder = library.folder(held)
    differs = folder.pdf.exists() and digest_of(folder.pdf, check=False) != digest
    if to and differs:
        raise PaperreadError(f"{held.key} has a PDF already. Leave out --to to add {pdf} apart.")
    if corrections:
        held = _corrected(library, held, corrections)
    if differs:  # it may hold the reader's highlights
        copy_in(pdf, copy := folder.path / f"copy-{digest[:8]}.pdf")
        result.warnings.append(f"{pdf} is another copy of {held.key}, and is kept as {copy}.")
    if folder.pdf.exists():
        result.already |= {held.id} - result.papers.keys()
        return held
    version = front.version if front.arxiv_id == held.arxiv_id else None
    known = {"pdf_sha256": digest, "pages": front.pages or 0, "pdf_version": version}
    return attach(library, held, pdf, **known)


def _corrected(library: Library, paper: Paper, corrections: dict[str, Any]) -> Paper:
    """What the user says is final: no service replaces it, and an imported entry takes it too."""
    changes: dict[str, Any] = corrections | {"provisional": None}
    if "authors" in corrections:
        changes["family_names"] = ()
    if paper.entry_type:
        written = entry_for(replace(paper, **changes, entry_type=None)).fields
        names = {name.replace("authors", "author") for name in corrections} & written.keys()
        changes["entry_fields"] = {**paper.entry_fields, **{n: written[n] for n in sorted(names)}}
    return library.update(paper, **changes)


def _record(front: Front, pdf: Path, digest: str) -> Paper:
    arxiv = identifiers.parse_arxiv(front.arxiv_id or "")
    doi = identifiers.parse_doi(front.doi or "")
    return Paper(
        id=arxiv.id if arxiv else f"local-{digest[:10]}",
        arxiv_id=arxiv.id if arxiv else None,
        version=front.version if arxiv else None,
        title=one_line(front.title or pdf.stem.replace("_", " ")) or "Untitled",
        authors=tuple(map(one_line, front.authors)),
        abstract=front.abstract,
        year=front.year,
        categories=(front.category,) if front.category else (),
        doi=doi.id if doi else None,
        pdf_sha256=digest,
        provisional=True,
    )


def _namesake(library: Library, read: Paper) -> Paper | None:
    """Where no authors could be read, a long title is enough to know a paper by."""
    if read.authors or read.arxiv_id or len(key := title_key(read.title)) < _TELLING_TITLE:
        return None
    return next(iter(lookup.with_title(library, key)), None)
