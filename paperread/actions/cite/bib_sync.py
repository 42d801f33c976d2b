"""Adds to a document's .bib file the entries that the document cites and the file lacks."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from paperread.actions.cite.corrected_entries import correct_entries, papers_behind
from paperread.actions.cite.published import find_published
from paperread.actions.collect.obtain import obtain
from paperread.actions.results import Fields, Result
from paperread.bib.appending import add_entries
from paperread.bib.formats import bib_entry
from paperread.bib.identity import Citations, keys_of
from paperread.bib.manuscripts import CitedKey, Manuscript, read_manuscript
from paperread.bib.reading import BibFile, read_bib_or_empty
from paperread.bib.search_paths import is_part_of_tex
from paperread.disk.locks import locked_file
from paperread.errors import AmbiguousError, FileError, PaperreadError, UsageError
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model import identifiers
from paperread.model.paper import Paper
from paperread.model.text import shorten


@dataclass
class Synced(Result):
    path: Path
    cited: int
    added: dict[str, Paper] = field(default_factory=dict)  # by the key as the document writes it
    missing: dict[CitedKey, str] = field(default_factory=dict)  # why, and what to do

    @property
    def missing_in_order(self) -> list[tuple[CitedKey, str]]:
        return sorted(self.missing.items(), key=lambda item: (item[0].path, item[0].line))

    def fields(self) -> Fields:
        return {
            "file": self.path.absolute(),
            "cited": self.cited,
            "added": [{"key": key, "id": paper.id} for key, paper in self.added.items()],
            "missing": [
                {"key": key, "file": path.absolute(), "line": line, "reason": reason}
                for (key, path, line), reason in self.missing_in_order
            ],
        }


def bib_sync(
    library: Library, documents: Sequence[Path], bib_file: Path | None, published: bool
) -> Synced:
    if not documents:
        raise UsageError("There is no document to read. Name a .tex file, such as main.tex.")
    paths, target = [path.expanduser() for path in documents], bib_file and bib_file.expanduser()
    manuscript = read_manuscript(paths)
    for line in manuscript.missing_files:
        library.warn(line)
    path = target or _own_bib(manuscript, paths[0].parent / library.config.bib)
    hidden = (bib for bib in manuscript.bibs if bib.name == path.name and bib.exists())
    if not path.exists() and (real := next(hidden, None)):
        raise FileError(f"A new {path} would hide {real}, which TeX uses now. Give that to --bib.")
    result = Synced(path, len(manuscript.citations))
    held = papers_behind(library, manuscript.citations)
    for file in [path, *(bib for bib in manuscript.bibs if _is_other(bib, path))]:
        correct_entries(library, file, held)
    others = [read_bib_or_empty(bib) for bib in manuscript.bibs if _is_other(bib, path)]
    papers = _papers(
        library, _lacking(manuscript, [read_bib_or_empty(path), *others], result), result
    )
    if not papers:
        return result
    distinct = list({paper.id: paper for paper in papers.values()}.values())
    versions = find_published(library, distinct) if published else {}
    form = "biblatex" if manuscript.is_biblatex else "bibtex"
    with locked_file(path, library.waiting):
        bib = read_bib_or_empty(path)  # again, since the look-ups may have taken a while
        lacking = _lacking(manuscript, [bib, *others], result)
        citations, entries, first_keys = Citations(bib.entries), [], dict[str, str]()
        for key in (citation.key for citation in lacking if citation.key in papers):
            result.added[key] = paper = papers[key]
            entries.append(bib_entry(replace(paper, key=key), versions.get(paper.id), form))
            if warning := entries[-1].warning:
                library.warn(warning)
            there = next((entry.key for entry in citations.of(paper) if entry.key), key)
            if (twin := first_keys.setdefault(paper.id, there)) != key:
                library.warn(
                    f"{key} and {twin} are one paper. Cite only one, or it is listed twice."
                )
        add_entries(path, bib.decoded, entries)
    if not manuscript.bibs and not target:
        library.warn(f"{paths[0]} names no bibliography. Point it at {path.name}.")
    return result


def _own_bib(manuscript: Manuscript, default: Path) -> Path:
    """A file that is not there may be one of TeX's own, such as IEEEabrv.bib."""
    bibs = [path for path in manuscript.bibs if path.suffix.lower() in (".bib", ".bibtex")]
    if manuscript.bibs and not bibs:
        raise PaperreadError(
            f"The bibliography {manuscript.bibs[0]} is no .bib file. Name one with --bib."
        )
    bibs = [path for path in bibs if not is_part_of_tex(path)]
    if manuscript.unknown_bibs and not bibs:
        raise PaperreadError(
            f"The document names its bibliography as {shorten(manuscript.unknown_bibs[0], 60)}, "
            "which only TeX can work out. Name the file with --bib."
        )
    with_entries = (path for path in bibs if read_bib_or_empty(path).entries)
    return next(with_entries, None) or (bibs[-1] if bibs else default)


def _is_other(bib: Path, path: Path) -> bool:
    return bib.suffix.lower() == ".bib" and os.path.realpath(bib) != os.path.realpath(path)


def _lacking(manuscript: Manuscript, bibs: list[BibFile], result: Synced) -> list[CitedKey]:
    """Return the citations that a new entry would serve, and note those that none could."""
    keys = {key for bib in bibs for entry in bib.entries for key in keys_of(entry)}
    spellings = {key.lower(): key for key in keys}
    hidden = {key for bib in bibs for key in bib.used_keys}
    lacking = []
    for key, citation in manuscript.citations.items():
        if key in keys or key in manuscript.own_keys:
            continue
        if (other := spellings.setdefault(key.lower(), key)) != key:
            result.missing[citation] = f"differs from {other} only in case; write that instead"
        elif key.lower() in hidden:
            result.missing[citation] = "its entry is commented out; restore or delete that"
        elif any(character.isspace() or character in "\"%'=~" for character in key):
            result.missing[citation] = "a key cannot hold spaces or any of \" % ' = ~"
        else:
            lacking.append(citation)
    return lacking


def _papers(library: Library, lacking: list[CitedKey], result: Synced) -> dict[str, Paper]:
    papers, wanted = {}, {}
    for citation in lacking:
        try:
            paper = lookup.by_key(library, citation.key)
        except AmbiguousError as error:
            result.missing[citation] = str(error)
            continue
        if paper:
            papers[citation.key] = paper
        elif identifier := identifiers.parse(citation.key):
            wanted[citation] = identifiers.Identifier(identifier.id)
        else:
            result.missing[citation] = "no key in the library, and no arXiv id or DOI"
    obtained = obtain(library, [*wanted.values()])
    for citation, identifier in wanted.items():
        if paper := obtained.papers.get(identifier.id):
            papers[citation.key] = paper
        else:
            own = [error for error in obtained.errors if error.paper_id == identifier.id]
            result.missing[citation] = str([*own, *obtained.errors, "it was not found"][0])
    return papers
