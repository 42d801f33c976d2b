"""Checks the library and the settings, with no request. Each check yields findings."""

import os
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from paperread.actions.manage.merge_checks import problems_in, problems_of, remarks_on
from paperread.actions.results import Fields, Result
from paperread.bib.keys import citable_key
from paperread.disk import files
from paperread.errors import PaperreadError, Remedy
from paperread.library import LOCAL, NOTES, RECORD
from paperread.library.config import read_config
from paperread.library.folders import Folder
from paperread.library.glossary import Glossary
from paperread.library.index import NO_FULL_TEXT_SEARCH, DamagedIndexError, has_full_text_search
from paperread.library.lookup import FIRST_STEP
from paperread.library.review_log import read_review_log
from paperread.library.store import DamagedRecordError, Library
from paperread.model.budgets import DEFAULT_BUDGETS
from paperread.model.outline import Outline
from paperread.model.paper import Paper
from paperread.settings import ARXIV_DELAY, OFFLINE, URLS


@dataclass(frozen=True)
class Diagnosis:
    message: str
    is_problem: bool = True  # or else only worth knowing
    remedy: Remedy | None = None


@dataclass(frozen=True)
class Examination(Result):
    library: Path
    cache: Path
    papers: int
    findings: dict[str, list[Diagnosis]]  # by check

    @property
    def problems(self) -> int:
        return sum(found.is_problem for some in self.findings.values() for found in some)

    def fields(self) -> Fields:
        findings = [
            {
                "check": name,
                "problem": found.is_problem,
                "message": found.message,
                "remedy": found.remedy and vars(found.remedy),
            }
            for name, some in self.findings.items()
            for found in some
        ]
        return {
            "library": self.library,
            "cache": self.cache,
            "papers": self.papers,
            "findings": findings,
        }


def _folders(library: Library) -> Iterator[Diagnosis]:
    for name, path in (("library", library.home), ("cache", library.settings.shared_cache)):
        existing = next(place for place in (path, *path.parents) if place.exists())
        if not existing.is_dir() or not os.access(existing, os.W_OK):
            yield Diagnosis(f"The {name} {path} cannot be written to. Check {existing}.")
    if not library.papers.is_dir():
        yield Diagnosis("The library is empty.", False, FIRST_STEP)
        return
    for path in sorted(library.papers.iterdir()):
        if path.is_dir() and not path.name.startswith(".") and not (path / RECORD).exists():
            yield Diagnosis(
                f"{path} has no {RECORD}. Fetch that paper again, which keeps the files there, or "
                "move the folder away."
            )
    for place in (library.home, library.home / LOCAL):
        yield from map(_diagnosis, problems_in(library.home, place, set()))
    yield from map(Diagnosis, read_review_log(library)[1])


def _index(library: Library) -> Iterator[Diagnosis]:
    if not has_full_text_search():
        yield Diagnosis(NO_FULL_TEXT_SEARCH)
    if not library.papers.is_dir():
        return

    def check(db: sqlite3.Connection) -> None:
        if db.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise DamagedIndexError  # which has it built again

    library.index.run(check)
    library.index.sync()
    for path, problem in library.index.problems():
        yield Diagnosis(str(DamagedRecordError(path, problem)))
    for column, what in (("key", "key"), ("coalesce(arxiv_id, id)", "paper")):
        places: dict[str, list[str]] = defaultdict(list)
        sql = f"SELECT {column}, folder FROM papers WHERE problem IS NULL ORDER BY folder"
        for name, folder in library.index.select(sql):
            places[name.lower()].append(folder)
        for name, folders in places.items():
            if len(folders) > 1:
                advice = (
                    Remedy("Give one another", "key", "PAPER", "NEW")
                    if what == "key"
                    else Remedy("Keep one", "remove", "PAPER")
                )
                yield Diagnosis(f"The {what} {name} is in {' and '.join(folders)}.", remedy=advice)


def _files(library: Library) -> Iterator[Diagnosis]:
    for name in sorted(library.index.sync() if library.papers.is_dir() else ()):
        try:
            paper = library.read(name)
        except PaperreadError:
            continue  # named with the records
        if not paper:
            continue
        folder = Folder(library.papers / name, paper, library.vault)
        if folder.pdf.is_file() and files.is_inside(library.home, folder.pdf):
            with folder.pdf.open("rb") as file:
                head = file.read(1024)
                file.seek(max(folder.pdf.stat().st_size - 4096, 0))
                if b"%PDF-" not in head or b"%%EOF" not in file.read():
                    yield Diagnosis(
                        f"{folder.pdf} is no whole PDF. Delete it.", remedy=folder.pdf_remedy
                    )
        elif paper.pages is not None:
            yield Diagnosis(f"{folder.pdf} is missing.", remedy=folder.pdf_remedy)
        yield from map(_diagnosis, problems_of(folder))
        with suppress(PaperreadError):  # named just above
            yield from (Diagnosis(remark, False) for remark in remarks_on(folder))
        try:
            citable_key(paper)
        except PaperreadError as error:
            yield _diagnosis(error)


def _diagnosis(error: PaperreadError) -> Diagnosis:
    return Diagnosis(str(error), remedy=error.remedy)


def _config(library: Library) -> Iterator[Diagnosis]:
    warnings: list[str] = []
    config = read_config(files.inside(library.home, library.home / "config.toml"), warnings.append)
    if config.notes and not config.notes.is_dir():
        warnings.append(f"The folder for notes, {config.notes}, is not there. Create it.")
    yield from map(Diagnosis, warnings)


def _templates(library: Library) -> Iterator[Diagnosis]:
    if library.templates.is_dir():
        from paperread.notes.rendering import Material, NotesTemplate

        Glossary(library.templates)
        paper = Paper("sample", "A Sample", "sample", ("A. Sample",), abstract="Text.", year=2020)
        material = Material(paper, Outline(), DEFAULT_BUDGETS, lambda *_: None)
        template = NotesTemplate(library.templates)
        if not template.render(material, library.home / NOTES, lambda path: path).strip():
            yield Diagnosis(
                f"The notes template in {library.templates} is empty. Fill it or delete it."
            )


def _services(library: Library) -> Iterator[Diagnosis]:
    settings = library.settings
    if settings.is_offline:
        yield Diagnosis(f"{OFFLINE} is set, so no service is asked.", False)
    for variable, default in URLS.items():
        try:
            if settings.url(variable) != default:
                yield Diagnosis(f"{variable} is set. Unset it to use {default}.", False)
        except PaperreadError as error:
            yield Diagnosis(str(error))
    known = {
        *URLS,
        OFFLINE,
        "PAPERREAD_HOME",
        "PAPERREAD_DEBUG",
        "PAPERREAD_ARXIV_DELAY",
        "PAPERREAD_S2_API_KEY",
    }
    for variable in sorted(settings.variables.keys() - known):
        if variable.startswith("PAPERREAD_"):
            yield Diagnosis(f"{variable} is no setting of paperread. Check its spelling.", False)
    if settings.arxiv_delay("") < ARXIV_DELAY:
        yield Diagnosis("PAPERREAD_ARXIV_DELAY is under 3 s, which arXiv itself never gets.", False)
    if not (key := settings.s2_key):
        yield Diagnosis(
            "No key for Semantic Scholar is set, so citation counts will often be unknown. Get one "
            "free at semanticscholar.org/product/api, and put it in PAPERREAD_S2_API_KEY.",
            False,
        )
    elif not key.isascii() or not key.isprintable() or set(key) & set(" \"'"):
        yield Diagnosis(
            "The key for Semantic Scholar holds spaces or odd characters. Set it again."
        )


CHECKS: dict[str, Callable[[Library], Iterator[Diagnosis]]] = {
    "folders": _folders,
    "records": _index,
    "files": _files,
    "config": _config,
    "templates": _templates,
    "services": _services,
}


def doctor(library: Library) -> Examination:
    """A check that is stopped by what it finds does not stop the others."""
    findings: dict[str, list[Diagnosis]] = {name: [] for name in CHECKS}
    for name, check in CHECKS.items():
        try:
            for finding in check(library):
                findings[name].append(finding)
        except PaperreadError as error:
            findings[name].append(Diagnosis(str(error)))
    findings = {
        name: list({f.message: f for f in some}.values()) for name, some in findings.items()
    }
    papers = len(library.index.sync()) if library.papers.is_dir() else 0
    return Examination(library.home, library.settings.cache, papers, findings)
