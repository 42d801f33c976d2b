"""Finds the version of record of a preprint, believed only if title and authors agree."""

from collections.abc import Callable, Iterable, Sequence

from paperread.bib.upgrading import is_preprint
from paperread.errors import Remedy, ServiceError
from paperread.library.store import Library
from paperread.model.identifiers import Identifier
from paperread.model.matching import describes
from paperread.model.paper import Paper, Publication
from paperread.model.text import shorten
from paperread.model.venues import is_published
from paperread.services import arxiv, crossref, scholar
from paperread.services.arxiv import Arxiv
from paperread.services.crossref import Crossref
from paperread.services.scholar import PATIENT, Scholar

ARXIV, SCHOLAR, CROSSREF = "arXiv", "Semantic Scholar", "Crossref"


class Inquiry:
    """Asks each service in batches, never twice for one name, and not again once it has failed."""

    def __init__(self, library: Library) -> None:
        self._settings, self._watcher = library.settings, library.watcher
        # None is the answer "unknown". A name that is absent has had no answer.
        self.arxiv: dict[str, Paper | None] = {}
        self.scholar: dict[str, Paper | None] = {}
        self.crossref: dict[str, Paper | None] = {}
        self.failures: dict[str, str] = {}  # the cause, by service

    def ask_arxiv(self, ids: Iterable[str]) -> None:
        def ask(batch: list[str]) -> dict[str, Paper]:
            return Arxiv(self._settings, self._watcher.status).papers([*map(Identifier, batch)])

        self._ask(ARXIV, self.arxiv, ids, arxiv.BATCH, ask)

    def ask_scholar(self, names: Iterable[str]) -> None:
        def ask(batch: list[str]) -> dict[str, Paper]:
            records = Scholar(self._settings, PATIENT).records(batch)
            return {name: record.paper for name, record in records.items()}

        self._ask(SCHOLAR, self.scholar, names, scholar.BATCH, ask)

    def ask_crossref(self, dois: Iterable[str]) -> None:
        def ask(batch: list[str]) -> dict[str, Paper]:
            return Crossref(self._settings, self._watcher.status).works(batch)

        self._ask(CROSSREF, self.crossref, dois, crossref.BATCH, ask)

    def candidate_doi(self, preprint: Paper) -> str | None:
        record = self.scholar.get(preprint.arxiv_id or "")
        told = preprint.publication and preprint.publication.doi
        return preprint.doi or told or (record.doi if record else None)

    def version_of_record(self, preprint: Paper) -> tuple[Publication | None, str | None]:
        """Return where it was published, and the service without whose answer that is unsure."""
        doi = self.candidate_doi(preprint)
        work = self.crossref.get(doi or "")
        if work and describes(preprint, work) and is_published(work.publication):
            return work.publication, None
        silent = CROSSREF if doi and doi not in self.crossref else None
        record = self.scholar.get(preprint.arxiv_id or "")
        found = record.publication if record and describes(preprint, record) else None
        found = found or preprint.publication
        if found and is_published(found) and not (work and found.doi == doi):
            return found, silent
        return None, silent or (None if preprint.arxiv_id in self.scholar else SCHOLAR)

    def _ask(
        self,
        service: str,
        answers: dict[str, Paper | None],
        names: Iterable[str],
        size: int,
        ask: Callable[[list[str]], dict[str, Paper]],
    ) -> None:
        new = [name for name in dict.fromkeys(names) if name not in answers]
        for start in range(0, 0 if service in self.failures else len(new), size):
            share = f" ({start:,} of {len(new):,} done)" if len(new) > size else ""
            self._watcher.status(f"Asking {service}{share}")
            try:
                found = ask(batch := new[start : start + size])
            except ServiceError as error:
                self.failures[service] = error.cause
                return
            answers |= {name: found.get(name) for name in batch}


def find_published(library: Library, papers: Sequence[Paper]) -> dict[str, Publication]:
    """Look up the papers that are on arXiv, keep what is found in their records, and return it."""
    versions, wanted = {}, []
    for paper in papers:
        known = paper.publication
        if not is_preprint(paper.entry_type or "misc", paper.entry_fields):
            continue
        if not paper.arxiv_id:
            if not is_published(known):
                library.warn(
                    f"{paper.key}: only a paper on arXiv can be traced to its published version, "
                    "so this is the record as it is held."
                )
            continue
        # Only Crossref names a publisher, and only a DOI leads there.
        if known and is_published(known) and (known.publisher or not (known.doi or paper.doi)):
            versions[paper.id] = known
        else:
            wanted.append(paper)
    if not wanted:
        return versions
    inquiry = Inquiry(library)
    inquiry.ask_crossref(filter(None, map(inquiry.candidate_doi, wanted)))
    unsettled = [paper for paper in wanted if inquiry.version_of_record(paper)[0] is None]
    inquiry.ask_scholar(paper.arxiv_id for paper in unsettled if paper.arxiv_id)
    inquiry.ask_crossref(filter(None, map(inquiry.candidate_doi, unsettled)))
    for paper in wanted:
        found, silent = inquiry.version_of_record(paper)
        if found:
            versions[paper.id] = found
            library.update(paper, publication=found, doi=paper.doi or found.doi)
        if silent or not found:
            why, remedy = _why(paper, inquiry, bool(found), silent)
            library.warn(f"{paper.key}: {why}", remedy)
    return versions


def _why(
    paper: Paper, inquiry: Inquiry, found: bool, silent: str | None
) -> tuple[str, Remedy | None]:
    if silent:
        outcome = "check its year and pages" if found else "this is the preprint"
        return f"not checked. {inquiry.failures[silent]}, so {outcome}. Try again later.", None
    rivals = inquiry.crossref.get(inquiry.candidate_doi(paper) or ""), inquiry.scholar.get(paper.id)
    if rival := next((r for r in rivals if r and r.title and is_published(r.publication)), None):
        by = f" by {rival.byline}" if rival.byline else ""
        return (
            f'this is the preprint. The candidate "{shorten(rival.title, 80)}"{by}, {rival.year}, '
            "differs in title or authors.",
            Remedy("If it is right, cite it", "cite", rival.doi) if rival.doi else None,
        )
    remark = f" arXiv remarks: {paper.journal_ref}" if paper.journal_ref else ""
    return f"no published version was found, so this is the preprint.{remark}", None
