"""Brings the whole library's counts and versions up to date."""

from dataclasses import dataclass

from paperread.actions.fetch import Fetched, download_missing, fetch
from paperread.actions.watcher import Watcher
from paperread.library.store import Library
from paperread.model.identifiers import Identifier
from paperread.model.paper import Paper


@dataclass(frozen=True)
class Change:
    paper: Paper
    what: list[str]


def refresh_library(library: Library, pdf: bool, watcher: Watcher) -> tuple[Fetched, list[Change]]:
    """A new version is downloaded only for a paper whose PDF is held."""
    wanted = [Identifier(name) for p in library.all() if (name := p.arxiv_id or p.doi)]
    fetched = fetch(library, wanted, watcher, pdf=False, refresh=True)
    if pdf:
        names = [
            name
            for name, paper in fetched.papers.items()
            if paper.pdf_version not in (None, paper.version) and library.folder(paper).pdf.exists()
        ]
        download_missing(library, fetched, names, watcher)
    papers = {paper.id: paper for paper in fetched.papers.values()}.values()
    changes = (Change(p, differences(fetched.before.get(p.id, p), p)) for p in papers)
    return fetched, [change for change in changes if change.what]


def differences(old: Paper, new: Paper) -> list[str]:
    what = []
    if new.version != old.version:
        what.append(f"version {old.version or 'unknown'} → {new.version}")
    if new.citation_count not in (None, old.citation_count):
        was = "unknown" if old.citation_count is None else f"{old.citation_count:,}"
        what.append(f"citations {was} → {new.citation_count:,}")
    if new.title != old.title:
        what.append(f'title now "{new.title}"')
    if new.doi != old.doi:
        what.append(f"published as doi:{new.doi}")
    return what
