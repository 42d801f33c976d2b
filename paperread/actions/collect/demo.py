"""Puts the shipped primer into a scratch library."""

import json
from dataclasses import dataclass
from pathlib import Path

from paperread.actions.cite.cite import cite, cite_in_file
from paperread.actions.collect.shelve import shelve
from paperread.actions.results import HeldPaper
from paperread.actions.study.notes.plan import plan_paper
from paperread.actions.study.notes.status import PaperStatus, status
from paperread.disk import files
from paperread.extract.pages import count_pages
from paperread.library.store import Library
from paperread.model.paper import Paper
from paperread.resources import shipped_templates
from paperread.settings import Settings

ID = "demo"


@dataclass(frozen=True)
class Tour(HeldPaper):
    """The primer, cited and planned."""

    entry: str
    status: PaperStatus


def demo_home() -> Path:
    """It lasts from run to run, so the three passes can be tried in several sittings."""
    return Settings.from_environment().shared_cache / "demo-library"


def tour(library: Library) -> Tour:
    paper = store_demo(library)
    plan_paper(library, paper)
    cite_in_file(library, [ID], library.home / "refs.bib")
    return Tour(library.folder(paper), cite(library, [ID])[0].text, status(library, ID))


def store_demo(library: Library) -> Paper:
    shipped = shipped_templates() / ID
    if not (paper := library.get(ID)):
        about = json.loads((shipped / "paper.json").read_bytes())
        about |= {"authors": tuple(about["authors"]), "pages": count_pages(shipped / "paper.pdf")}
        (paper,) = shelve(library, [Paper(ID, **about)])
    folder = library.folder(paper)
    for name, target in (("paper.pdf", folder.pdf), ("paper.tex", folder.path / "source.tex")):
        if not target.exists():
            files.write_bytes(target, (shipped / name).read_bytes())
    library.make_current(paper)
    return paper
