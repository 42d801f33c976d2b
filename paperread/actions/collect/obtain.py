"""Gets papers into the library, asking the services only for what is not there."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from paperread.actions.collect.download import download, is_incomplete
from paperread.actions.collect.records import look_up_records
from paperread.actions.collect.shelve import shelve
from paperread.actions.manage.indexing import index_papers
from paperread.actions.study.implementations import implementations
from paperread.errors import PaperreadError, ServiceError, UnavailableError
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model.identifiers import Identifier
from paperread.model.paper import Paper
from paperread.services.arxiv_files import ArxivFiles

_FEW = 3


@dataclass
class Obtained:
    papers: dict[str, Paper] = field(default_factory=dict)  # by the id asked for, in that order
    before: dict[str, Paper] = field(default_factory=dict)  # those that were held, by their id
    errors: list[PaperreadError] = field(default_factory=list)


def obtain(
    library: Library,
    wanted: Sequence[Identifier],
    *,
    pdf: bool = True,
    refresh: bool = False,
    counts: bool = True,
) -> Obtained:
    """Fetch every paper that can be fetched. One that cannot is in `errors`."""
    result = Obtained()
    wanted = _once_each(wanted)
    stale: list[Identifier] = []
    uncounted: list[Paper] = []
    asked_as: dict[str, str] = {}  # a held paper is looked up by its arXiv id, whatever was typed
    with library.index.visit():
        for identifier in wanted:
            try:
                held = lookup.by_identifier(library, identifier)
            except PaperreadError as error:
                result.errors.append(error)
                continue
            asked_as[identifier.id] = name = (held and held.arxiv_id) or identifier.id
            if held:
                result.papers[identifier.id] = result.before[held.id] = held
            if not held or refresh or _lacks_record(held, identifier, pdf):
                stale.append(Identifier(name, identifier.version or _kept_version(held, refresh)))
            elif (
                counts and pdf and held.citation_count is None and _never_downloaded(library, held)
            ):
                uncounted.append(held)
                asked_as[identifier.id] = held.id
    if stale or uncounted:
        found = _look_up(library, stale, uncounted, counts, result)
        looked_up = dict(stale)
        for identifier in wanted:
            if paper := found.get(asked_as.get(identifier.id, "")):
                result.papers[identifier.id] = paper
            elif asked_as.get(identifier.id) in looked_up:
                result.papers.pop(identifier.id, None)
    result.papers = {i.id: result.papers[i.id] for i in wanted if i.id in result.papers}
    if pdf and refresh:  # a source that was withheld may be there now
        held_now = result.papers.items()
        result.papers = {name: library.update(p, sourceless_version=None) for name, p in held_now}
    if pdf:
        download_missing(library, result, list(result.papers))
    return result


def _once_each(wanted: Sequence[Identifier]) -> list[Identifier]:
    """Keep the last mention of each paper, with the last version that was named for it."""
    versions: dict[str, int | None] = {}
    for name, version in wanted:
        earlier = versions.pop(name, None)
        versions[name] = version or earlier
    return [Identifier(*pair) for pair in versions.items()]


def _lacks_record(held: Paper, identifier: Identifier, pdf: bool) -> bool:
    if identifier.version not in (None, held.version):
        return True
    if held.arxiv_id:
        return pdf and (bool(held.provisional) or held.version is None)
    return pdf and bool(held.provisional) and identifier.is_doi


def _kept_version(held: Paper | None, refresh: bool) -> int | None:
    """A PDF that was added from the disk stays the version that it is."""
    return held.version if held and not refresh else None


def _never_downloaded(library: Library, paper: Paper) -> bool:
    return paper.arxiv_id is not None and not library.folder(paper).held_pdf


def _look_up(
    library: Library,
    stale: list[Identifier],
    uncounted: list[Paper],
    counts: bool,
    result: Obtained,
) -> dict[str, Paper]:
    found = look_up_records(library, stale, counts=counts, uncounted=uncounted)
    result.errors += found.errors
    return dict(zip(found.papers, shelve(library, found.papers.values()), strict=True))


def download_missing(library: Library, result: Obtained, names: Sequence[str]) -> None:
    """Download whatever files those of `result`'s papers lack."""
    papers = ((name, result.papers[name]) for name in names)
    missing = {name: paper for name, paper in papers if is_incomplete(library.folder(paper))}
    if not missing:
        return
    arxiv = ArxivFiles(library.settings, library.watcher.status)
    for name, paper in missing.items():
        try:
            download(library, arxiv, paper)
        except PaperreadError as error:
            error.paper_id = paper.id
            result.errors.append(error)
            if isinstance(error, UnavailableError) or not isinstance(error, ServiceError):
                break  # arXiv or the disk has failed, so the rest would too
        finally:
            result.papers[name] = library.get(paper.id) or paper
    index_papers(library, missing.values())
    if len(result.papers) <= _FEW and not result.errors:
        library.watcher.status("Looking for code")
        for name in missing:  # now, so that `show` need not wait and the notes can list it
            implementations(library, result.papers[name])
