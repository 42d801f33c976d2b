"""Checks the library and the settings, with no request. Each check yields findings."""

import os
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from paperread.errors import PaperreadError
from paperread.library import NOTES, RECORD
from paperread.library.config import read_config
from paperread.library.folders import Folder
from paperread.library.glossary import Glossary
from paperread.library.store import DamagedRecordError, Library
from paperread.model.outline import Outline
from paperread.model.paper import Paper
from paperread.settings import ARXIV_DELAY, URLS


@dataclass(frozen=True)
class Finding:
    message: str  # the cause, then what to do
    is_problem: bool = True  # or else only worth knowing


def _folders(library: Library) -> Iterator[Finding]:
    for name, path in (("library", library.home), ("cache", library.settings.shared_cache)):
        existing = next(place for place in (path, *path.parents) if place.exists())
        if not existing.is_dir() or not os.access(existing, os.W_OK):
            yield Finding(f"The {name} {path} cannot be written to. Check {existing}.")
    if not library.papers.is_dir():
        yield Finding("The library is empty. Start with: paperread fetch 1706.03762", False)
        return
    for path in sorted(library.papers.iterdir()):
        if path.is_dir() and not path.name.startswith(".") and not (path / RECORD).exists():
            yield Finding(
                f"{path} has no {RECORD}. Fetch that paper again, which keeps the files there, or "
                "move the folder away."
            )
        for copy in path.glob("*conflict*") if path.is_dir() else ():
            yield Finding(f"{copy} is a sync conflict. Merge it into the original, and delete it.")


def _index(library: Library) -> Iterator[Finding]:
    if not library.papers.is_dir():
        return

    def check(db: sqlite3.Connection) -> None:
        if db.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("the index is damaged")  # which has it built again

    library.index.run(check)
    library.index.sync()
    for path, problem in library.index.problems():
        yield Finding(str(DamagedRecordError(path, problem)))
    for column, what in (("key", "key"), ("coalesce(arxiv_id, doi, id)", "paper")):
        places: dict[str, list[str]] = defaultdict(list)
        sql = f"SELECT {column}, folder FROM papers WHERE problem IS NULL ORDER BY folder"
        for name, folder in library.index.select(sql):
            places[name.lower()].append(folder)
        for name, folders in places.items():
            if len(folders) > 1:
                advice = f"Change it in one {RECORD}" if what == "key" else "Keep one of them"
                yield Finding(f"The {what} {name} is in {' and '.join(folders)}. {advice}.")


def _files(library: Library) -> Iterator[Finding]:
    from paperread.notes.editing import read_notes

    for name in sorted(library.index.held):
        try:
            paper = library.read(name)
        except PaperreadError:
            continue  # named with the records
        if not paper:
            continue
        folder = Folder(library.papers / name, paper)
        if folder.pdf.is_file():
            with folder.pdf.open("rb") as file:
                head = file.read(1024)
                file.seek(max(folder.pdf.stat().st_size - 4096, 0))
                if b"%PDF-" not in head or b"%%EOF" not in file.read():
                    yield Finding(
                        f"{folder.pdf} is no whole PDF. Delete it. {folder.how_to_get_pdf}"
                    )
        elif paper.pages is not None:
            yield Finding(f"{folder.pdf} is missing. {folder.how_to_get_pdf}")
        if paper.notes_file and not folder.held_notes:
            yield Finding(
                f"The notes of {paper.key} were at {paper.notes_file}. Put them back, or move them "
                f"to {folder.path / NOTES}."
            )
        try:
            lines = read_notes(folder.notes).lines if folder.held_notes else []
        except PaperreadError as error:
            yield Finding(str(error))
            continue
        if any(line.startswith("<<<<<<< ") for line in lines):
            yield Finding(f"{folder.notes} holds a merge conflict. Resolve it in an editor.")


def _config(library: Library) -> Iterator[Finding]:
    warnings: list[str] = []
    read_config(library.home / "config.toml", warnings.append)
    yield from map(Finding, warnings)


def _templates(library: Library) -> Iterator[Finding]:
    if library.templates.is_dir():
        from paperread.model.budgets import DEFAULT_BUDGETS
        from paperread.notes.rendering import Material, render

        Glossary(library.templates)
        paper = Paper("sample", "A Sample", "sample", ("A. Sample",), abstract="Text.", year=2020)
        material = Material(paper, Outline(), DEFAULT_BUDGETS)
        if not render(material, library.home / NOTES, library.templates, lambda path: path).strip():
            yield Finding(
                f"The notes template in {library.templates} is empty. Fill it or delete it."
            )


def _services(library: Library) -> Iterator[Finding]:
    settings = library.settings
    for variable, default in URLS.items():
        try:
            if settings.url(variable) != default:
                yield Finding(f"{variable} is set. Unset it to use {default}.", False)
        except PaperreadError as error:
            yield Finding(str(error))
    known = {*URLS, "PAPERREAD_HOME", "PAPERREAD_ARXIV_DELAY", "PAPERREAD_S2_API_KEY"}
    for variable in sorted(settings.variables.keys() - known):
        if variable.startswith("PAPERREAD_"):
            yield Finding(f"{variable} is no setting of paperread. Check its spelling.", False)
    if settings.arxiv_delay("") < ARXIV_DELAY:
        yield Finding("PAPERREAD_ARXIV_DELAY is under 3 s, which arXiv itself never gets.", False)
    if not (key := settings.s2_key):
        yield Finding(
            "No key for Semantic Scholar is set, so citation counts will often be unknown. Get one "
            "free at semanticscholar.org/product/api, and put it in PAPERREAD_S2_API_KEY.",
            False,
        )
    elif not key.isascii() or not key.isprintable() or set(key) & set(" \"'"):
        yield Finding("The key for Semantic Scholar holds spaces or odd characters. Set it again.")


CHECKS: dict[str, Callable[[Library], Iterator[Finding]]] = {
    "folders": _folders,
    "records": _index,
    "files": _files,
    "config": _config,
    "templates": _templates,
    "services": _services,
}


def examine(library: Library) -> dict[str, list[Finding]]:
    """A check that is stopped by what it finds does not stop the others."""
    findings: dict[str, list[Finding]] = {name: [] for name in CHECKS}
    for name, check in CHECKS.items():
        try:
            for finding in check(library):
                findings[name].append(finding)
        except PaperreadError as error:
            findings[name].append(Finding(str(error)))
    return findings
