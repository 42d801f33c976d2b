"""fetch: gets the papers that the user names, or brings the whole library up to date."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from paperread.actions.collect.obtain import Obtained, download_missing, obtain
from paperread.actions.collect.wanted import EXAMPLE, LARGEST_LIST, Wanted
from paperread.actions.discover.picks import picked
from paperread.actions.results import Batch, Fields, HeldPaper
from paperread.disk.text import read_bytes
from paperread.errors import FileError, UsageError
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model.identifiers import Identifier
from paperread.model.paper import Paper


@dataclass(frozen=True)
class FetchedPaper(HeldPaper):
    before: Paper  # its record before this fetch; for a new paper, the same as now

    @property
    def changes(self) -> list[str]:
        old, new, changes = self.before, self.paper, []
        if new.version != old.version:
            changes.append(f"version {old.version or 'unknown'} → {new.version}")
        if new.citation_count not in (None, old.citation_count):
            was = "unknown" if old.citation_count is None else f"{old.citation_count:,}"
            changes.append(f"citations {was} → {new.citation_count:,}")
        if new.title != old.title:
            changes.append(f'title now "{new.title}"')
        if new.doi != old.doi:
            changes.append(f"published as doi:{new.doi}")
        return changes

    @property
    def notes_predate_pdf(self) -> bool:
        return bool(self.folder.held_notes and self.paper.pages and not self.before.pages)

    def fields(self) -> Fields:
        return super().fields() | {"changes": self.changes}


def fetch(
    library: Library,
    names: Sequence[str],
    lists: Sequence[Path] = (),
    piped: bytes | None = None,
    pick: str | None = None,
    pdf: bool = True,
    refresh: bool = False,
) -> Batch[FetchedPaper]:
    """The last paper becomes the current one. With none named, the current one is completed."""
    wanted = Wanted(library, [*names, *(picked(library, pick) if pick is not None else ())])
    for path in lists:
        wanted.add_list(read_bytes(path.expanduser(), LARGEST_LIST), str(path))
    if piped is not None:
        wanted.add_list(piped, "standard input")
    if not wanted.items and not wanted.errors:
        if lists:
            raise FileError(f"{lists[0]} names no paper. {EXAMPLE}")
        if not refresh and (piped is not None or not library.current_id):
            raise UsageError(f"Nothing to fetch. {EXAMPLE}")
        wanted.items.append(lookup.current(library))
    obtained = obtain(library, wanted.identifiers(), pdf=pdf, refresh=refresh)
    if obtained.papers:
        library.make_current([*obtained.papers.values()][-1])
    return Batch(_fetched(library, obtained), wanted.errors + obtained.errors)


def refresh_all(library: Library, pdf: bool = True) -> Batch[FetchedPaper]:
    """A new version is downloaded only for a paper whose PDF is held."""
    wanted = [Identifier(name) for p in library.all() if (name := p.arxiv_id or p.doi)]
    obtained = obtain(library, wanted, pdf=False, refresh=True)
    if pdf:
        names = [
            name
            for name, paper in obtained.papers.items()
            if paper.pdf_version not in (None, paper.version) and library.folder(paper).pdf.exists()
        ]
        download_missing(library, obtained, names)
    return Batch(_fetched(library, obtained), obtained.errors)


def _fetched(library: Library, obtained: Obtained) -> list[FetchedPaper]:
    papers = {paper.id: paper for paper in obtained.papers.values()}.values()
    return [FetchedPaper(library.folder(p), obtained.before.get(p.id, p)) for p in papers]
