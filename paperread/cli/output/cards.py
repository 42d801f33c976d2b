"""A paper as people see it."""

from paperread.actions.results import HeldPaper
from paperread.actions.study.code.implementations import Implementations
from paperread.cli.output import ui
from paperread.model.paper import Paper
from paperread.model.tex import plain

_AUTHORS_SHOWN = 8


def show_card(held: HeldPaper, every_author: bool = False) -> None:
    paper, folder = held.paper, held.folder
    ui.paragraph(plain(paper.full_title), "bold")
    cut = len(paper.authors) > (100 if every_author else _AUTHORS_SHOWN)
    authors = ", ".join(paper.authors[: _AUTHORS_SHOWN - 2 if cut else None])
    rest = f" and {len(paper.authors) - _AUTHORS_SHOWN + 2:,} others" if cut else ""
    edited = f"Edited by {', '.join(paper.editors)}" if paper.editors else ""
    ui.paragraph(plain(authors + rest or edited))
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
    name = paper.arxiv_id or paper.doi or paper.key
    return f"Ask Semantic Scholar for the count with: paperread fetch --refresh {name}"


def show_code(found: Implementations) -> None:
    for index, link in enumerate(found.links):
        field("" if index else "Code", f"{link.url} ({link.description})")
    if found.problem:
        ui.paragraph(f"{found.problem}, so its links to code are not known.", "dim", " " * 8)
