"""Adds to a document's .bib file the entries that the document cites and the file lacks."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path

from paperread.actions.fetch import fetch
from paperread.actions.published import find_published
from paperread.actions.watcher import Watcher
from paperread.bib.appending import add_entries
from paperread.bib.documents import Citation, Document, read_documents
from paperread.bib.formats import bib_entry
from paperread.bib.identity import Citations, keys_of
from paperread.bib.reading import BibFile, read_bib_or_empty
from paperread.disk.locks import locked_file
from paperread.errors import PaperreadError
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model import identifiers
from paperread.model.paper import Paper


@dataclass
class Synced:
    path: Path
    cited: int
    added: dict[str, Paper] = field(default_factory=dict)  # by the key as the document writes it
    missing: dict[Citation, str] = field(default_factory=dict)  # why, and what to do
    warnings: list[str] = field(default_factory=list)


def sync(
    library: Library, paths: list[Path], target: Path | None, published: bool, watcher: Watcher
) -> Synced:
    document = read_documents(paths)
    path = target or _own_bib(document, paths[0].parent / library.config.bib)
    result = Synced(path, len(document.citations), warnings=list(document.missing_files))
    others = [read_bib_or_empty(bib) for bib in document.bibs if _is_other(bib, path)]
    papers = _papers(
        library, _lacking(document, [read_bib_or_empty(path), *others], result), result, watcher
    )
    if not papers:
        return result
    versions = {}
    if published:
        found = find_published(library, [*{p.id: p for p in papers.values()}.values()], watcher)
        versions, result.warnings = found.versions, result.warnings + found.warnings
    form = "biblatex" if document.is_biblatex else "bibtex"
    with locked_file(path):
        bib = read_bib_or_empty(path)  # again, since the look-ups may have taken a while
        lacking = _lacking(document, [bib, *others], result)
        citations, entries, first_keys = Citations(bib.entries), [], dict[str, str]()
        for key in (citation.key for citation in lacking if citation.key in papers):
            result.added[key] = paper = papers[key]
            entries.append(bib_entry(replace(paper, key=key), versions.get(paper.id), form))
            result.warnings += filter(None, [entries[-1].warning])
            there = next((entry.key for entry in citations.of(paper) if entry.key), key)
            if (twin := first_keys.setdefault(paper.id, there)) != key:
                result.warnings.append(
                    f"{key} and {twin} are one paper. Cite only one, or it is listed twice."
                )
        add_entries(path, bib.decoded, entries)
    if not document.bibs and not target:
        result.warnings.append(f"{paths[0]} names no bibliography. Point it at {path.name}.")
    return result


def _own_bib(document: Document, default: Path) -> Path:
    """A file that is not there may be one of TeX's own, such as IEEEabrv.bib."""
    bibs = [path for path in document.bibs if path.suffix.lower() in (".bib", ".bibtex")]
    if document.bibs and not bibs:
        raise PaperreadError(
            f"The bibliography {document.bibs[0]} is no .bib file. Name one with --bib."
        )
    with_entries = (path for path in bibs if read_bib_or_empty(path).entries)
    return next(with_entries, None) or (bibs[-1] if bibs else default)


def _is_other(bib: Path, path: Path) -> bool:
    return bib.suffix.lower() == ".bib" and os.path.realpath(bib) != os.path.realpath(path)


def _lacking(document: Document, bibs: list[BibFile], result: Synced) -> list[Citation]:
    """Return the citations that a new entry would serve, and note those that none could."""
    keys = {key for bib in bibs for entry in bib.entries for key in keys_of(entry)}
    spellings = {key.lower(): key for key in keys}
    hidden = {key for bib in bibs for key in bib.used_keys}
    lacking = []
    for key, citation in document.citations.items():
        if key in keys or key in document.own_keys:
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


def _papers(
    library: Library, lacking: list[Citation], result: Synced, watcher: Watcher
) -> dict[str, Paper]:
    papers, wanted = {}, {}
    for citation in lacking:
        if paper := lookup.by_field(library, "key", citation.key):
            papers[citation.key] = paper
        elif identifier := identifiers.parse(citation.key):
            wanted[citation] = identifiers.Identifier(identifier.id)
        else:
            result.missing[citation] = "no key in the library, and no arXiv id or DOI"
    fetched = fetch(library, [*wanted.values()], watcher, pdf=False, counts=False)
    for citation, identifier in wanted.items():
        if paper := fetched.papers.get(identifier.id):
            papers[citation.key] = paper
        else:
            own = [line for line in fetched.errors if identifier.id in line]
            result.missing[citation] = (own or fetched.errors or ["it was not found"])[0]
    return papers
