"""Asks the services what papers are, in as few requests as there can be."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from paperread.actions.watcher import Watcher
from paperread.model.identifiers import Identifier
from paperread.model.matching import authors_agree, describes, title_key
from paperread.model.paper import Paper
from paperread.services.arxiv import Arxiv
from paperread.services.crossref import Crossref
from paperread.services.http import ServiceError
from paperread.services.scholar import KEY_ADVICE, Scholar
from paperread.services.scholar_records import ScholarRecord
from paperread.settings import Settings


@dataclass
class Described:
    papers: dict[str, Paper] = field(default_factory=dict)  # by the id that was asked for
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def describe(
    settings: Settings,
    wanted: Sequence[Identifier],
    watcher: Watcher,
    *,
    counts: bool = True,
    uncounted: Sequence[Paper] = (),
) -> Described:
    """Look up `wanted`. The held papers in `uncounted` get only their citation counts."""
    result = Described({paper.id: paper for paper in uncounted})
    dois = [identifier.id for identifier in wanted if identifier.is_doi]
    preprints = [identifier for identifier in wanted if not identifier.is_doi]
    scholar: dict[str, ScholarRecord] | None = None
    copies: dict[str, str] = {}
    if dois:  # Semantic Scholar goes first, since it knows which of them are on arXiv too
        answered = _ask_crossref(settings, dois, result, watcher)
        names = [name.id for name in preprints] + dois * answered + _names(uncounted)
        scholar = _ask_scholar(settings, names, result, watcher)
        for doi in dois * answered:
            _complete_doi(doi, scholar.get(doi), result, copies)
    _ask_arxiv(settings, preprints, copies, result, watcher)
    if scholar is None and counts:
        scholar = _ask_scholar(settings, _names([*result.papers.values()]), result, watcher)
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


def _ask_crossref(settings: Settings, dois: list[str], result: Described, watcher: Watcher) -> bool:
    watcher.status("Asking Crossref")
    try:
        result.papers |= Crossref(settings, watcher.status).works(dois)
    except ServiceError as error:
        result.errors.append(str(error))
        return False
    return True


def _complete_doi(
    doi: str, record: ScholarRecord | None, result: Described, copies: dict[str, str]
) -> None:
    if doi not in result.papers and record and record.paper.title:  # of another registry
        result.papers[doi] = replace(record.paper, id=doi, doi=doi, arxiv_id=None)
    if doi not in result.papers:
        result.errors.append(
            f"Crossref does not know the DOI {doi}. Check it; if it is right, add the paper's PDF "
            "with: paperread add FILE.pdf"
        )
    elif record and record.paper.arxiv_id:
        copies[doi] = record.paper.arxiv_id


def _ask_arxiv(
    settings: Settings,
    wanted: list[Identifier],
    copies: dict[str, str],
    result: Described,
    watcher: Watcher,
) -> None:
    asked = {name: Identifier(name) for name in copies.values()} | {i.id: i for i in wanted}
    if not asked:
        return
    watcher.status("Asking arXiv")
    try:
        found = Arxiv(settings, watcher.status).papers([*asked.values()])
    except ServiceError as error:
        (result.errors if wanted else result.warnings).append(str(error))
        return
    for identifier in wanted:
        if identifier.id in found:
            result.papers[identifier.id] = found[identifier.id]
        else:
            check = "the id and the version" if identifier.version else "the id"
            result.errors.append(f"arXiv has no paper {identifier}. Check {check}.")
    for doi, name in copies.items():
        published, preprint = result.papers[doi], found.get(name)
        if preprint and (
            authors_agree(published.names, preprint.names)
            or title_key(published.title) == title_key(preprint.title)
        ):
            result.papers[doi] = replace(preprint, doi=doi, publication=published.publication)


def _ask_scholar(
    settings: Settings, names: list[str], result: Described, watcher: Watcher
) -> dict[str, ScholarRecord]:
    if not names:
        return {}
    watcher.status("Asking Semantic Scholar")
    try:
        return Scholar(settings).records(list(dict.fromkeys(names)))
    except ServiceError as error:
        advice = "" if settings.s2_key else f" ({KEY_ADVICE})"
        result.warnings.append(
            f"{error.cause}, so the citation count is unknown or old. Get it later with: "
            f"paperread fetch --refresh{advice}"
        )
        return {}
