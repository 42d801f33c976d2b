"""Asks the services what papers are, in as few requests as there can be."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from paperread.errors import NotFoundError, PaperreadError, Remedy, ServiceError
from paperread.library.store import Library
from paperread.model.identifiers import Identifier
from paperread.model.matching import authors_agree, describes, title_key
from paperread.model.paper import Paper
from paperread.services.arxiv import Arxiv
from paperread.services.crossref import Crossref
from paperread.services.scholar import KEY_ADVICE, Scholar
from paperread.services.scholar_records import ScholarRecord


@dataclass
class Records:
    papers: dict[str, Paper] = field(default_factory=dict)  # by the id that was asked for
    errors: list[PaperreadError] = field(default_factory=list)


def look_up_records(
    library: Library,
    wanted: Sequence[Identifier],
    *,
    counts: bool = True,
    uncounted: Sequence[Paper] = (),
) -> Records:
    """Look up `wanted`. The held papers in `uncounted` get only their citation counts."""
    result = Records({paper.id: paper for paper in uncounted})
    dois = [identifier.id for identifier in wanted if identifier.is_doi]
    preprints = [identifier for identifier in wanted if not identifier.is_doi]
    scholar: dict[str, ScholarRecord] | None = None
    copies: dict[str, str] = {}
    if dois:  # Semantic Scholar goes first, since it knows which of them are on arXiv too
        answered = dois if _ask_crossref(library, dois, result) else []
        names = [name.id for name in preprints] + answered + _names(uncounted)
        scholar = _ask_scholar(library, names)
        for doi in answered:
            _complete_doi(doi, scholar.get(doi), result, copies)
    _ask_arxiv(library, preprints, copies, result)
    if scholar is None and counts:
        scholar = _ask_scholar(library, _names([*result.papers.values()]))
    for name, paper in result.papers.items():
        record = (scholar or {}).get(name) or (scholar or {}).get(_names([paper])[0])
        if record and paper.arxiv_id and not paper.publication and describes(paper, record.paper):
            result.papers[name] = paper = replace(paper, publication=record.paper.publication)
        if record and record.paper.citation_count is not None:
            today = date.today().isoformat()
            paper = replace(paper, citation_count=record.paper.citation_count)
            result.papers[name] = replace(paper, citations_checked=today)
    return result


def _names(papers: Sequence[Paper]) -> list[str]:
    return [paper.arxiv_id or paper.doi or paper.id for paper in papers]


def _ask_crossref(library: Library, dois: list[str], result: Records) -> bool:
    library.watcher.status("Asking Crossref")
    try:
        result.papers |= Crossref(library.settings, library.watcher.status).works(dois)
    except ServiceError as error:
        result.errors.append(error)
        return False
    return True


def _complete_doi(
    doi: str, record: ScholarRecord | None, result: Records, copies: dict[str, str]
) -> None:
    if doi not in result.papers and record and record.paper.title:  # of another registry
        result.papers[doi] = replace(record.paper, id=doi, doi=doi, arxiv_id=None)
    if doi not in result.papers:
        remedy = Remedy("Check it; if it is right, add the paper's PDF", "add", "FILE.pdf")
        result.errors.append(NotFoundError(f"Crossref does not know the DOI {doi}.", doi, remedy))
    elif record and record.paper.arxiv_id:
        copies[doi] = record.paper.arxiv_id


def _ask_arxiv(
    library: Library,
    wanted: list[Identifier],
    copies: dict[str, str],
    result: Records,
) -> None:
    asked = {name: Identifier(name) for name in copies.values()} | {i.id: i for i in wanted}
    if not asked:
        return
    library.watcher.status("Asking arXiv")
    try:
        found = Arxiv(library.settings, library.watcher.status).papers([*asked.values()])
    except ServiceError as error:
        if wanted:
            error.paper_id = wanted[0].id if len(wanted) == 1 else None
            result.errors.append(error)
        else:
            library.warn(str(error))
        return
    for identifier in wanted:
        if identifier.id in found:
            result.papers[identifier.id] = found[identifier.id]
        else:
            check = "the id and the version" if identifier.version else "the id"
            message = f"arXiv has no paper {identifier}. Check {check}."
            result.errors.append(NotFoundError(message, identifier.id))
    for doi, name in copies.items():
        published, preprint = result.papers[doi], found.get(name)
        if preprint and (
            authors_agree(published.names, preprint.names)
            or title_key(published.title) == title_key(preprint.title)
        ):
            result.papers[doi] = replace(preprint, doi=doi, publication=published.publication)


def _ask_scholar(library: Library, names: list[str]) -> dict[str, ScholarRecord]:
    if not names:
        return {}
    library.watcher.status("Asking Semantic Scholar")
    try:
        return Scholar(library.settings).records(list(dict.fromkeys(names)))
    except ServiceError as error:
        advice = "" if library.settings.s2_key else f" ({KEY_ADVICE})"
        library.warn(
            f"{error.cause}, so the citation count is unknown or old{advice}.",
            Remedy("Get it later", "fetch", refresh=True),
        )
        return {}
