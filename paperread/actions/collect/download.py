"""Brings a held paper's PDF and source up to its record.

paper.pdf is the PDF that the notes link to, so it stays once there are notes, or if it is the
reader's own file. Another version is then kept beside it, and no PDF is ever deleted: the reader
may have marked it up. Each step leaves a state from which running again completes the work.
"""

import os
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from paperread.actions.collect.obtain import Obtained
from paperread.actions.manage.indexing import index_papers
from paperread.actions.study.code.implementations import implementations
from paperread.disk import files
from paperread.errors import FileError, PaperreadError, Remedy, ServiceError, UnavailableError
from paperread.extract.pages import count_pages
from paperread.library.folders import Folder
from paperread.library.store import Library
from paperread.model.identifiers import Identifier
from paperread.model.links import WebLink
from paperread.model.paper import Paper
from paperread.model.text import counted
from paperread.services.arxiv_files import ArxivFiles
from paperread.services.http import NoAnswerError
from paperread.services.sites import LinkedSite

_FEW = 3  # papers, for which Hugging Face is asked at once
_SILENCES_IN_A_ROW = 2  # after which it is arXiv that is silent, and not one PDF


def download_missing(
    library: Library, obtained: Obtained, names: Sequence[str], given: Mapping[str, WebLink]
) -> None:
    """Download whatever files those of the obtained papers lack.

    `given` are the links to PDFs that names were read from, for a paper with no open copy.
    """
    papers = {obtained.papers[name].id: obtained.papers[name] for name in names}.values()
    missing = [paper for paper in papers if _is_incomplete(library.folder(paper))]
    if missing:
        obtained.errors += _from_arxiv(library, missing)
    own_links = {obtained.papers[name].id: given[name] for name in names if name in given}
    for paper in papers:
        url = obtained.open_copies.get(paper.id)
        links = [link for link in (url and WebLink(url, False), own_links.get(paper.id)) if link]
        if links and not paper.arxiv_id and not library.folder(paper).held_pdf:
            _open_copy(library, paper, links)
            missing.append(paper)
    obtained.papers = {name: library.get(p.id) or p for name, p in obtained.papers.items()}
    index_papers(library, missing)
    if missing and len(obtained.papers) <= _FEW and not obtained.errors:
        library.watcher.status("Looking for code")
        for paper in missing:  # now, so that `show` need not wait and the notes can list it
            implementations(library, library.get(paper.id) or paper)


def _from_arxiv(library: Library, papers: list[Paper]) -> list[PaperreadError]:
    arxiv = ArxivFiles(library.settings, library.watcher.status, len(papers))
    errors, silences = [], 0
    for number, paper in enumerate(papers, 1):
        try:
            _download(library, arxiv, paper)
            silences = 0
        except PaperreadError as error:
            silences = silences + 1 if isinstance(error, NoAnswerError) else 0
            has_all_failed = isinstance(error, UnavailableError | FileError)  # arXiv, or the disk
            stops = silences == _SILENCES_IN_A_ROW if silences else has_all_failed
            if isinstance(error, ServiceError) and str(paper.arxiv_id) not in str(error):
                error.args = (f"The PDF of {paper.arxiv_id} is missing: {error}",)
            if stops and number < len(papers):
                error.args = (
                    f"{error} {counted(len(papers) - number, 'more paper')} must wait too.",
                )
            error.paper_id = paper.id
            errors.append(error)
            if stops:
                break
    return errors


def _open_copy(library: Library, paper: Paper, links: Sequence[WebLink]) -> None:
    folder = library.folder_to_write(paper)
    progress = partial(library.watcher.downloaded, f"{paper.key} PDF")
    for link in links:
        try:
            LinkedSite(library.settings, link.url, link.is_typed, progress).download(folder.pdf)
        except ServiceError as error:
            cause = error.cause
        else:
            library.update(paper, pages=count_pages(folder.pdf) or 0, pdf_sha256=None)
            return
    library.warn(
        f"No PDF of {paper.key} came from its link. {cause}.",
        Remedy(
            f"Save it from {link.url} in a browser, and add it", "add", "FILE.pdf", to=paper.key
        ),
    )


def _is_incomplete(folder: Folder) -> bool:
    if not folder.paper.arxiv_id:
        return False
    checks = (_lacks_pdf, _lacks_pdf_of_notes, _can_move_on, _lacks_source, _uncounted)
    return any(check(folder) for check in checks)


def _download(library: Library, arxiv: ArxivFiles, paper: Paper) -> None:
    """Fetch what is missing. Raises if there is no PDF in the end."""
    with arxiv.one_paper():
        # Another process may have done the work while this one waited for its turn.
        folder = library.folder_to_write(library.get(paper.id) or paper)
        files.remove_partials(folder.path)
        for path in folder.path.glob("paper*.pdf"):
            if path.is_file() and not path.stat().st_size:
                path.unlink()
        name, version = paper.arxiv_id or paper.id, folder.paper.version
        progress = partial(library.watcher.downloaded, f"{name} PDF")
        if _lacks_pdf_of_notes(folder):
            if (own := folder.paper.pdf_version) not in folder.versions:
                arxiv.pdf(Identifier(name, own), folder.pdf_of(own), progress)
            with library.writing():
                folder = _fill_place(library, folder, own)
        if _lacks_pdf(folder):
            arxiv.pdf(Identifier(name, version), folder.pdf_of(version), progress)
        folder = _settle(library, folder)
        if not _lacks_source(folder):
            return
        version = folder.paper.pdf_version
        try:
            progress = partial(library.watcher.downloaded, f"{name} source")
            if not arxiv.source(Identifier(name, version), folder.source_stem(version), progress):
                library.update(paper, sourceless_version=version)
        except ServiceError as error:
            library.warn(
                f"The LaTeX source of {name} did not arrive: {error.cause}. The notes can do "
                "without it.",
                Remedy("Try again", "fetch", name),
            )


def download_version(library: Library, paper: Paper, wanted: Identifier) -> None:
    """Get a version's files, and keep them beside those that the record and the notes are at."""
    folder, version = library.folder_to_write(paper), wanted.version
    sourceless = library.cache("sourceless")
    is_known_to_lack = version == paper.sourceless_version or sourceless.get(str(wanted))
    wants_source = not (folder.source_of(version) or is_known_to_lack)
    if version in folder.versions and (library.settings.is_offline or not wants_source):
        return
    arxiv = ArxivFiles(library.settings, library.watcher.status, 1)
    with arxiv.one_paper():
        if version not in folder.versions:
            progress = partial(library.watcher.downloaded, f"{wanted} PDF")
            arxiv.pdf(wanted, folder.pdf_of(version), progress)
        if version == (paper.pdf_version or paper.version) and not folder.has_pdf:
            with library.writing():
                _fill_place(library, folder, version)
        try:
            progress = partial(library.watcher.downloaded, f"{wanted} source")
            if wants_source and not arxiv.source(wanted, folder.source_stem(version), progress):
                sourceless.put(str(wanted), True)
        except ServiceError as error:
            library.warn(f"The LaTeX source of {wanted} did not arrive: {error.cause}.")


def make_main(library: Library, paper: Paper, version: int) -> Paper:
    """Make a held version paper.pdf, whatever depends on the one that is."""
    with library.writing():
        folder = library.folder_to_write(library.get(paper.id) or paper)
        if folder.paper.pdf_version != version and folder.pdf.exists():
            if os.path.lexists(place := folder.pdf_of(folder.paper.pdf_version)):
                files.move(place, _free_name(folder))
            files.move(folder.pdf, place)
        return _fill_place(library, folder, version).paper


def _settle(library: Library, folder: Folder) -> Folder:
    """Make the record's version paper.pdf, unless notes depend on the one that is."""
    with library.writing():
        if _can_move_on(folder) or (folder.pdf.is_symlink() and not folder.has_pdf):
            files.move(folder.pdf, _free_name(folder))
        return _fill_place(library, folder, folder.paper.version)


def _fill_place(library: Library, folder: Folder, version: int | None) -> Folder:
    """Where there is no paper.pdf, this version becomes it."""
    paper = folder.paper
    if not folder.pdf.exists() and folder.pdf_of(version).exists():
        paper = library.update(paper, pdf_version=version, pages=None, pdf_sha256=None)
        files.move(folder.pdf_of(version), folder.pdf)
    if paper.pages is None:
        paper = library.update(paper, pages=count_pages(folder.pdf) or 0)
    return library.folder(paper)


def _free_name(folder: Folder) -> Path:
    path = folder.pdf_of(folder.paper.pdf_version)
    while os.path.lexists(path):
        path = path.with_stem(f"{path.stem}+")
    return path


def _lacks_pdf(folder: Folder) -> bool:
    paper = folder.paper
    if paper.version == paper.pdf_version and folder.has_pdf:
        return False
    return not folder.holds(folder.pdf_of(paper.version))


def _lacks_pdf_of_notes(folder: Folder) -> bool:
    """Whether paper.pdf is gone, and was of another version than the record is."""
    is_other = folder.paper.pdf_version not in (None, folder.paper.version)
    return is_other and not os.path.lexists(folder.pdf) and bool(folder.held_notes)


def _can_move_on(folder: Folder) -> bool:
    differs = folder.paper.version != folder.paper.pdf_version
    is_ours = not folder.paper.pdf_sha256
    return differs and is_ours and folder.pdf.exists() and not folder.held_notes


def _lacks_source(folder: Folder) -> bool:
    version = folder.paper.pdf_version
    return version not in (None, folder.paper.sourceless_version) and not folder.held_source


def _uncounted(folder: Folder) -> bool:
    return folder.paper.pages is None or not folder.has_pdf
