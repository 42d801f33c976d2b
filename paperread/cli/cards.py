"""A paper as people see it, and as `--json` gives it."""

from dataclasses import asdict
from typing import Any

from paperread.cli import ui
from paperread.library.folders import Folder
from paperread.library.lookup import held_copy
from paperread.library.store import Library
from paperread.model.paper import Paper
from paperread.model.tex import plain

_AUTHORS_SHOWN = 8


def paper_json(paper: Paper, folder: Folder | None = None) -> dict[str, Any]:
    """The fields of the contract. `folder` is None for a paper that is not held."""
    return {
        "id": paper.id,
        "version": paper.version,
        "key": paper.key or None,
        "title": paper.title,
        "authors": paper.authors,
        "abstract": paper.abstract,
        "year": paper.year,
        "categories": paper.categories,
        "doi": paper.doi,
        "citation_count": paper.citation_count,
        "citations_checked": paper.citations_checked,
        "tags": paper.tags,
        "pdf": folder and folder.held_pdf,
        "notes": folder and folder.held_notes,
        "arxiv_id": paper.arxiv_id,
        "url": paper.url,
        "pages": paper.pages or None,
        "publication": paper.publication and asdict(paper.publication),
    }


def show_card(folder: Folder, every_author: bool = False) -> None:
    paper = folder.paper
    ui.paragraph(plain(paper.title), "bold")
    cut = len(paper.authors) > (100 if every_author else _AUTHORS_SHOWN)
    authors = ", ".join(paper.authors[: _AUTHORS_SHOWN - 2 if cut else None])
    rest = f" and {len(paper.authors) - _AUTHORS_SHOWN + 2:,} others" if cut else ""
    ui.paragraph(plain(authors) + rest)
    ui.paragraph(" · ".join(paper.facts))
    field("Key", paper.key)
    names = [path.name for path in (folder.held_pdf, folder.held_source) if path]
    ui.say(("Folder  ", "dim"), ui.short_path(folder.path))
    if folder.held_pdf:
        field("Files", ", ".join(names) + ("" if folder.held_source else " (no LaTeX source)"))
    else:
        field("Files", "the record alone, no PDF")
    if folder.held_pdf not in (None, folder.pdf) and folder.pdf.exists():
        why = "it is your own copy" if paper.pdf_sha256 else "the notes were made from it"
        field("", f"paper.pdf stays v{paper.pdf_version}, because {why}")


def field(name: str, value: str) -> None:
    ui.paragraph(value, indent=" " * 8, first=f"{name:8}")


def count_advice(paper: Paper) -> str:
    return f"Ask Semantic Scholar for the count with: paperread fetch --refresh {paper.id}"


def found_json(library: Library, paper: Paper) -> dict[str, Any]:
    """A paper that a service named, with its key and files if the library holds it."""
    held = held_copy(library, paper)
    own = {"key": held.key, "tags": held.tags} if held else {}
    known = paper_json(paper, library.folder(held) if held else None)
    return known | own | {"id": paper.id or None, "held": held is not None}
