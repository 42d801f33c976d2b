"""Finds the version of record of a preprint, believed only if title and authors agree."""

from collections.abc import Sequence

from paperread.actions.inquiry import Inquiry
from paperread.bib.upgrading import is_preprint
from paperread.errors import Remedy
from paperread.library.store import Library
from paperread.model.matching import describes
from paperread.model.paper import CROSSREF, SCHOLAR, Paper, Publication
from paperread.model.text import shorten
from paperread.model.venues import citable, is_published, year_in_name


def candidate_doi(preprint: Paper, inquiry: Inquiry) -> str | None:
    record = inquiry.scholar.get(preprint.arxiv_id or "")
    told = preprint.publication and preprint.publication.doi
    return preprint.doi or told or (record.doi if record else None)


def version_of_record(preprint: Paper, inquiry: Inquiry) -> tuple[Publication | None, str | None]:
    """Return where it was published, and the service without whose answer that is unsure.

    The publication has no year where that is not known, and must then not be cited.
    """
    doi = candidate_doi(preprint, inquiry)
    work = inquiry.registered(doi or "")
    if work and describes(preprint, work) and is_published(work.publication):
        return work.publication, None
    silent = CROSSREF if doi and doi not in inquiry.crossref else None
    record = inquiry.scholar.get(preprint.arxiv_id or "")
    found = record.publication if record and describes(preprint, record) else None
    found = found or preprint.publication
    if not is_published(found) or (found and work and found.doi == doi):
        found = None
    if (found and found.year) or preprint.arxiv_id in inquiry.scholar:
        return found, silent
    return found, silent or SCHOLAR


def is_settled(preprint: Paper, inquiry: Inquiry) -> bool:
    """Whether the venue and its year are known."""
    found, _ = version_of_record(preprint, inquiry)
    return bool(found and found.year)


def trace(preprints: Sequence[Paper], inquiry: Inquiry) -> None:
    """Ask all that `version_of_record` needs to know of these papers."""
    inquiry.ask_registries(filter(None, (candidate_doi(paper, inquiry) for paper in preprints)))
    unsettled = [paper for paper in preprints if not is_settled(paper, inquiry)]
    inquiry.ask_scholar(paper.arxiv_id for paper in unsettled if paper.arxiv_id)
    inquiry.ask_registries(filter(None, (candidate_doi(paper, inquiry) for paper in unsettled)))


def find_published(library: Library, papers: Sequence[Paper]) -> dict[str, Publication]:
    """Look up the papers that are on arXiv, keep what is found, and return what can be cited."""
    versions, wanted = {}, []
    for paper in papers:
        known = paper.publication
        if not is_preprint(paper.entry_type or "misc", paper.entry_fields):
            continue
        if not paper.arxiv_id:
            if not known and not paper.entry_type and paper.pdf_sha256:
                library.warn(
                    f"{paper.key}: this is only what was read from its PDF, so it names no venue.",
                    Remedy("Look it up", "fetch", paper.doi or paper.key),
                )
            elif not is_published(known):
                library.warn(
                    f"{paper.key}: only a paper on arXiv can be traced to its published version, "
                    "so this is the record as it is held."
                )
            continue
        if known and _needs_no_request(paper, known):
            versions[paper.id] = known
        else:
            wanted.append(paper)
    if not wanted:
        return versions
    inquiry = Inquiry(library)
    trace(wanted, inquiry)
    for paper in wanted:
        found, silent = version_of_record(paper, inquiry)
        if found and "publication" not in paper.corrected:
            library.update(paper, publication=found, doi=paper.doi or found.doi)
        if found and found.year:
            versions[paper.id] = found
        if silent or paper.id not in versions:
            why, remedy = _why(paper, inquiry, found, silent)
            library.warn(f"{paper.key}: {why}", remedy)
    return versions


def _needs_no_request(paper: Paper, known: Publication) -> bool:
    if not citable(known):
        return False
    # Only Crossref names a publisher, and only a DOI leads there.
    can_improve = not known.publisher and (known.doi or paper.doi)
    return not can_improve or "publication" in paper.corrected


def _why(
    paper: Paper, inquiry: Inquiry, found: Publication | None, silent: str | None
) -> tuple[str, Remedy | None]:
    if silent:
        outcome = "check its venue and pages" if found and found.year else "this is the preprint"
        return (
            f"not checked. {inquiry.failures[silent].cause}, so {outcome}. Try again later.",
            None,
        )
    if found:
        remark = paper.journal_ref or paper.comment
        return (
            f"this is the preprint. It was published in {found.venue}, but no service says in "
            'which year. If you know it, enter it under "publication" in its paper.json.'
            + (f" arXiv remarks: {remark}" if remark and year_in_name(remark) else ""),
            None,
        )
    rivals = (
        inquiry.registered(candidate_doi(paper, inquiry) or ""),
        inquiry.scholar.get(paper.arxiv_id or ""),
    )
    if rival := next((r for r in rivals if r and r.title and is_published(r.publication)), None):
        by = f" by {rival.byline}" if rival.byline else ""
        return (
            f'this is the preprint. The candidate "{shorten(rival.title, 80)}"{by}, {rival.year}, '
            "differs in title or authors.",
            Remedy("If it is right, cite it", "cite", rival.doi) if rival.doi else None,
        )
    remark = f" arXiv remarks: {paper.journal_ref}" if paper.journal_ref else ""
    return f"no published version was found, so this is the preprint.{remark}", None
