"""Puts the shipped primer into a scratch library."""

import json
from pathlib import Path

from paperread.actions.shelve import shelve
from paperread.disk import files
from paperread.extract.pages import count_pages
from paperread.library.store import Library
from paperread.model.paper import Paper
from paperread.resources import shipped_templates
from paperread.settings import Settings

ID = "demo"


def demo_home(settings: Settings) -> Path:
    """It lasts from run to run, so the three passes can be tried in several sittings."""
    return settings.shared_cache / "demo-library"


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
