"""Brings a held paper's PDF and source up to its record.

paper.pdf is the PDF that the notes link to, so it stays once there are notes, or if it is the
reader's own file. Another version is then kept beside it, and no PDF is ever deleted: the reader
may have marked it up. Each step leaves a state from which running again completes the work.
"""

from functools import partial
from pathlib import Path

from paperread.errors import Remedy, ServiceError
from paperread.extract.pages import count_pages
from paperread.library.folders import Folder
from paperread.library.store import Library
from paperread.model.identifiers import Identifier
from paperread.model.paper import Paper
from paperread.services.arxiv_files import ArxivFiles


def is_incomplete(folder: Folder) -> bool:
    paper = folder.paper
    if not paper.arxiv_id:
        return False
    return _lacks_pdf(folder) or _can_move_on(folder) or _lacks_source(folder) or _uncounted(folder)


def download(library: Library, arxiv: ArxivFiles, paper: Paper) -> None:
    """Fetch what is missing. Raises if there is no PDF in the end."""
    with arxiv.one_paper():
        # Another process may have done the work while this one waited for its turn.
        folder = library.folder_to_write(library.get(paper.id) or paper)
        name, version = paper.arxiv_id or paper.id, folder.paper.version
        if _lacks_pdf(folder):
            progress = partial(library.watcher.downloaded, f"{name} PDF")
            arxiv.pdf(Identifier(name, version), folder.pdf_of(version), progress)
        folder = _settle(library, folder)
        if not _lacks_source(folder):
            return
        version, stem = folder.paper.pdf_version, folder.path / folder.source_stem
        try:
            progress = partial(library.watcher.downloaded, f"{name} source")
            if not arxiv.source(Identifier(name, version), stem, progress):
                library.update(paper, sourceless_version=version)
        except ServiceError as error:
            library.warn(
                f"The LaTeX source of {name} did not arrive: {error.cause}. The notes can do "
                "without it.",
                Remedy("Try again", "fetch", name),
            )


def _settle(library: Library, folder: Folder) -> Folder:
    """Make the record's version paper.pdf, unless notes depend on the one that is."""
    with library.writing():
        paper = folder.paper
        if _can_move_on(folder):
            folder.pdf.rename(_free_name(folder))
        if not folder.pdf.exists() and folder.pdf_of(paper.version).exists():
            paper = library.update(paper, pdf_version=paper.version, pages=None, pdf_sha256=None)
            folder.pdf_of(paper.version).rename(folder.pdf)
        if paper.pages is None:
            paper = library.update(paper, pages=count_pages(folder.pdf) or 0)
    return library.folder(paper)


def _free_name(folder: Folder) -> Path:
    path = folder.pdf_of(folder.paper.pdf_version)
    while path.exists():
        path = path.with_stem(f"{path.stem}+")
    return path


def _lacks_pdf(folder: Folder) -> bool:
    paper = folder.paper
    if paper.version == paper.pdf_version and folder.pdf.exists():
        return False
    return not folder.pdf_of(paper.version).exists()


def _can_move_on(folder: Folder) -> bool:
    differs = folder.paper.version != folder.paper.pdf_version
    is_ours = not folder.paper.pdf_sha256
    return differs and is_ours and folder.pdf.exists() and not folder.held_notes


def _lacks_source(folder: Folder) -> bool:
    version = folder.paper.pdf_version
    return version not in (None, folder.paper.sourceless_version) and not folder.held_source


def _uncounted(folder: Folder) -> bool:
    return folder.paper.pages is None or not folder.pdf.exists()
