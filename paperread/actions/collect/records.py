"""Puts together what the services say of papers, in as few requests as there can be."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from datetime import date

from paperread.actions.inquiry import Inquiry
from paperread.errors import NotFoundError, PaperreadError, Remedy
from paperread.library.store import Library
from paperread.model.identifiers import Identifier, parse_arxiv
from paperread.model.links import likely_doi, with_new_prefix
from paperread.model.matching import authors_agree, describes, same_title
from paperread.model.paper import ARXIV, CROSSREF, DATACITE, SCHOLAR, Paper, scholar_name
from paperread.services.scholar import BRIEF, INSISTENT, PATIENT, key_advice


@dataclass
class Records:
    papers: dict[str, Paper] = field(default_factory=dict)  # by the name that was asked for
    open_copies: dict[str, str] = field(default_factory=dict)  # links to PDFs, likewise
    errors: list[PaperreadError] = field(default_factory=list)


def look_up_records(
    library: Library,
    wanted: Sequence[Identifier],
    held: Sequence[Paper] = (),
    counts: bool = True,
    insist: bool = False,
) -> Records:
    """Look up `wanted`. The papers in `held` get only what Semantic Scholar adds.

    `insist` is for a user who asked for the counts, and will wait for them.
    """
    is_only_an_extra = not held and not any(i.is_doi or i.is_indexed for i in wanted)
    inquiry = Inquiry(library, INSISTENT if insist else BRIEF if is_only_an_extra else PATIENT)
    result = Records({paper.id: paper for paper in held})
    inquiry.ask_scholar(name.id for name in wanted if name.is_indexed)
    targets = {name.id: _resolved(name, inquiry) for name in wanted}
    targets = _as_registered(targets, inquiry)
    dois = [target.id for target in targets.values() if target.is_doi]
    preprints = [t for t in targets.values() if not t.is_doi and not t.is_indexed]
    if dois:  # Semantic Scholar goes before arXiv, since it knows which of them are there too
        inquiry.ask_scholar([*dois, *(p.id for p in preprints), *map(scholar_name, held)])
    copies = (_arxiv_copy(doi, inquiry) for doi in dois)
    inquiry.ask_arxiv([*(Identifier(name) for name in copies if name), *preprints])
    for name, target in targets.items():
        try:
            paper = _record(library, target, inquiry)
        except PaperreadError as error:
            error.paper_id = name
            result.errors.append(error)
        else:
            is_alias = target.is_indexed or name != target.id
            result.papers[name] = replace(paper, other_ids=(name,)) if is_alias else paper
    if counts:
        inquiry.ask_scholar(
            scholar_name(p) for n, p in result.papers.items() if not inquiry.scholar.get(n)
        )
    for name, paper in result.papers.items():
        known = next(
            (n for n in (name, paper.doi, scholar_name(paper)) if n and inquiry.scholar.get(n)), ""
        )
        result.papers[name] = with_count(paper, inquiry.scholar.get(known))
        if (link := inquiry.open_copies.get(known)) and not parse_arxiv(link):
            result.open_copies[name] = link
    if SCHOLAR in inquiry.failures and result.papers:
        _warn_of_counts(library, result, inquiry)
    return result


def _resolved(name: Identifier, inquiry: Inquiry) -> Identifier:
    """The arXiv id or DOI behind an indexed name, where there is one."""
    if not name.is_indexed:
        return name
    record = inquiry.scholar.get(name.id)
    return Identifier((record and record.id) or (not record and likely_doi(name.id)) or name.id)


def _as_registered(targets: dict[str, Identifier], inquiry: Inquiry) -> dict[str, Identifier]:
    """Ask the registries for the DOIs, and give one of bioRxiv the prefix that it has there."""
    inquiry.ask_registries(target.id for target in targets.values() if target.is_doi)
    unknown = (doi for doi, record in inquiry.crossref.items() if not record)
    others = {doi: other for doi in unknown if (other := with_new_prefix(doi))}
    inquiry.ask_registries(others.values())
    known = {
        Identifier(doi): Identifier(new) for doi, new in others.items() if inquiry.registered(new)
    }
    return {name: known.get(target, target) for name, target in targets.items()}


def _arxiv_copy(doi: str, inquiry: Inquiry) -> str | None:
    """The arXiv id that Semantic Scholar gives for a DOI, be it only in the link to its PDF."""
    indexed, linked = inquiry.scholar.get(doi), parse_arxiv(inquiry.open_copies.get(doi, ""))
    return (indexed and indexed.arxiv_id) or (linked.id if linked else None)


def _record(library: Library, name: Identifier, inquiry: Inquiry) -> Paper:
    if name.is_doi:
        return _record_of_doi(library, name.id, inquiry)
    service, replies = (SCHOLAR, inquiry.scholar) if name.is_indexed else (ARXIV, inquiry.arxiv)
    if name.id not in replies:
        raise copy(inquiry.failures[service])
    if not (paper := replies[name.id]) or not paper.title:
        check = "the id and the version" if name.version else "the id"
        raise NotFoundError(f"{service} has no paper {name}. Check {check}.")
    return paper if paper.id else replace(paper, id=name.id.lower().replace(":", "-"))


def _record_of_doi(library: Library, doi: str, inquiry: Inquiry) -> Paper:
    published, indexed = inquiry.registered(doi), inquiry.scholar.get(doi)
    failure = inquiry.failures.get(DATACITE if doi in inquiry.crossref else CROSSREF)
    if not published and indexed and indexed.title:
        # Its names are often cut short, so a later fetch asks the registry again if that failed.
        published = replace(
            indexed, id=doi, doi=doi, arxiv_id=None, provisional=bool(failure) or None
        )
        if failure:
            library.warn(
                f"{failure.cause}, so the record of {doi} is Semantic Scholar's, and may be rough.",
                Remedy("Complete it later", "fetch", doi),
            )
    if not published:
        if failure and doi not in inquiry.datacite.keys() & inquiry.crossref.keys():
            raise copy(failure)
        asked = "Crossref does not know the DOI {}" + (
            ", nor does DataCite." if doi in inquiry.datacite else "."
        )
        remedy = Remedy("Check it; if it is right, add the paper's PDF", "add", "FILE.pdf")
        raise NotFoundError(asked.format(doi), remedy=remedy)
    if not (arxiv_id := _arxiv_copy(doi, inquiry)):
        return published
    if arxiv_id not in inquiry.arxiv:
        library.warn(f"{inquiry.failures[ARXIV].cause}, so its copy of {doi} is not held yet.")
    preprint = inquiry.arxiv.get(arxiv_id)
    if not preprint or not (
        authors_agree(published.creators, preprint.creators)
        or same_title(published.title, preprint.title)
    ):
        return published
    return replace(
        preprint,
        doi=doi,
        publication=published.publication,
        editors=published.editors,
        editor_family_names=published.editor_family_names,
        citation_count=published.citation_count,
        citations_source=published.citations_source,
    )


def with_count(paper: Paper, indexed: Paper | None) -> Paper:
    """Semantic Scholar's count where it gave one. Otherwise Crossref's stands in."""
    if indexed and paper.arxiv_id and not paper.publication and describes(paper, indexed):
        paper = replace(paper, publication=indexed.publication)
    if indexed and indexed.citation_count is not None:
        count = indexed.citation_count
        paper = replace(
            paper, citation_count=count, citations_source=SCHOLAR, citations_checked=None
        )
    if paper.citation_count is None or paper.citations_checked:
        return paper
    return replace(paper, citations_checked=date.today().isoformat())


def _warn_of_counts(library: Library, result: Records, inquiry: Inquiry) -> None:
    unanswered = [
        paper
        for name, paper in result.papers.items()
        if not {name, paper.doi, scholar_name(paper)} & inquiry.scholar.keys()
    ]
    if not unanswered:
        return
    what = (
        "the citation count is"
        if len(result.papers) == 1
        else f"{len(unanswered):,} of {len(result.papers):,} citation counts are"
    )
    state = (
        "Crossref's or old"
        if all(p.count_source == CROSSREF for p in unanswered)
        else "unknown or old"
    )
    pdf = ", and no open copy is known" if any(not p.arxiv_id for p in unanswered) else ""
    library.warn(
        f"{inquiry.failures[SCHOLAR].cause}, so {what} {state}{pdf}.{key_advice(library.settings)}",
        Remedy(
            "Fetch again later for what is unknown, or renew every count", "fetch", refresh=True
        ),
    )
