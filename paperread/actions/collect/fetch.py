"""fetch: gets the papers that the user names, or brings the whole library up to date."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from paperread.actions.collect.add import add
from paperread.actions.collect.completion import better_key, complete
from paperread.actions.collect.download import download_missing
from paperread.actions.collect.linked import take_link
from paperread.actions.collect.obtain import Obtained, obtain
from paperread.actions.collect.wanted import EXAMPLE, LARGEST_LIST, Wanted
from paperread.actions.discover.picks import picked
from paperread.actions.results import Batch, Fields, HeldPaper
from paperread.disk.text import read_bytes
from paperread.errors import FileError, PaperreadError, UsageError
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model.identifiers import Identifier
from paperread.model.links import WebLink
from paperread.model.paper import SCHOLAR, Paper, scholar_name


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

    @property
    def better_key(self) -> str | None:
        return better_key(self.before, self.paper)

    def fields(self) -> Fields:
        return super().fields() | {"changes": self.changes, "better_key": self.better_key}


def fetch(
    library: Library,
    names: Sequence[str],
    lists: Sequence[Path] = (),
    piped: bytes | None = None,
    pick: str | None = None,
    pdf: bool = True,
    refresh: bool = False,
    to: str | None = None,
    makes_current: bool = True,
    every: bool = False,
    is_typed: bool = True,
) -> Batch[FetchedPaper]:
    """The last paper becomes the current one. With none named, the current one is completed.

    `to` is a held paper whose record is to become that of the one paper that is named.
    `every` refreshes the whole library. Names that do not come from the user, as `is_typed` says,
    reach neither the disk nor the user's own network.
    """
    if every and (not refresh or names or lists or piped is not None or pick or to):
        raise UsageError("--all goes with --refresh, and takes no papers. Give just those two.")
    if every:
        return _refresh_all(library, pdf)
    rows = picked(library, pick) if pick is not None else ()
    wanted = Wanted(library, [*names, *rows], by_title=True, is_typed=is_typed)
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
    before = {item.id: item for item in wanted.items if isinstance(item, Paper)}
    if to and not wanted.errors:
        held = lookup.by_name(library, to)
        if len(wanted.items) != 1 or not isinstance(source := wanted.items[0], Identifier):
            raise UsageError(
                "--to completes one held paper. Give one id, a link that holds one, a title or a "
                "row."
            )
        if scholar_name(held) and not held.provisional:
            raise UsageError(f"{held.key} is {held.label} already. Leave out --to.", held.id)
        before[held.id] = held
        complete(library, held, source)
    taken: list[Identifier | Paper] = []
    for item in wanted.items:
        try:
            taken += _take(library, item, pdf, refresh, wanted.errors)
        except PaperreadError as error:
            wanted.errors.append(error)
    identifiers = [item for item in taken if isinstance(item, Identifier)]
    obtained = obtain(library, identifiers, complete=True, pdf=pdf, refresh=refresh)
    obtained.before |= before
    if pdf and refresh:  # a source that was withheld may be there now
        for name, paper in obtained.papers.items():
            obtained.papers[name] = library.update(paper, sourceless_version=None)
    if pdf:
        download_missing(library, obtained, list(obtained.papers), wanted.pdf_links)
    found = (item if isinstance(item, Paper) else obtained.papers.get(item.id) for item in taken)
    papers = [paper for paper in found if paper]
    if papers and makes_current:
        library.make_current(papers[-1])
    return Batch(_fetched(library, papers, obtained), wanted.errors + obtained.errors)


def _take(
    library: Library,
    item: Identifier | Paper | Path | WebLink,
    pdf: bool,
    refresh: bool,
    errors: list[PaperreadError],
) -> Sequence[Identifier | Paper]:
    """Return what to ask the services for, and the papers that came without them."""
    if isinstance(item, Identifier):
        return [item]
    if isinstance(item, WebLink):
        return [take_link(library, item, pdf, refresh)]
    if isinstance(item, Paper):  # one with no id is looked for by its title
        return [Identifier(name) if (name := scholar_name(item)) else complete(library, item)]
    if not pdf:
        raise UsageError(f"{item} is on your disk, and is added whole. Leave out --no-pdf.")
    added = add(library, [item])
    errors += added.errors
    return [one.paper for one in added]


def _refresh_all(library: Library, pdf: bool) -> Batch[FetchedPaper]:
    """A new version is downloaded only for a paper whose PDF is held."""
    # The oldest counts go first, so that each run gets further if Semantic Scholar stops early.
    papers = sorted(
        library.all(), key=lambda p: (p.count_source == SCHOLAR, p.citations_checked or "")
    )
    wanted = [Identifier(name) for paper in papers if (name := scholar_name(paper))]
    obtained = obtain(library, wanted, complete=True, refresh=True)
    if pdf:
        names = [
            name
            for name, paper in obtained.papers.items()
            if paper.pdf_version not in (None, paper.version) and library.folder(paper).has_pdf
        ]
        download_missing(library, obtained, names, {})
    papers = sorted(obtained.papers.values(), key=lambda paper: paper.added or "")
    return Batch(_fetched(library, papers, obtained), obtained.errors)


def _fetched(library: Library, papers: list[Paper], obtained: Obtained) -> list[FetchedPaper]:
    once = {paper.id: paper for paper in papers}.values()
    return [FetchedPaper(library.folder(p), obtained.before.get(p.id, p)) for p in once]
