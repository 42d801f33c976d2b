"""Asks the services about every id and DOI in a .bib file, in batches."""

from collections import defaultdict
from typing import NamedTuple

from paperread.actions.cite.published import is_settled, trace, version_of_record
from paperread.actions.inquiry import Inquiry
from paperread.bib.checks.findings import Subject
from paperread.bib.checks.records import Answers
from paperread.bib.upgrading import is_preprint
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model.identifiers import Identifier
from paperread.model.paper import ARXIV, CROSSREF, Paper, Publication
from paperread.model.venues import citable
from paperread.services.crossref import would_know


class NotChecked(NamedTuple):
    reason: str
    keys: list[str]
    failed: bool  # a service did not answer, so another try may tell more


def look_up(library: Library, subject: Subject) -> tuple[Answers, list[NotChecked]]:
    entries, inquiry = subject.identified, Inquiry(library)
    inquiry.ask_arxiv(Identifier(one.arxiv_id) for one in entries if one.arxiv_id)
    cited_as_preprints = (o.arxiv_id for o in entries if is_preprint(o.entry.type, o.entry.fields))
    preprints = {name: p for name in cited_as_preprints if name and (p := inquiry.arxiv.get(name))}
    dois = [one.doi for one in entries if one.doi]
    inquiry.ask_registries([*dois, *(paper.doi for paper in preprints.values() if paper.doi)])
    unsettled = [name for name, p in preprints.items() if not is_settled(p, inquiry)]
    elsewhere = [doi for doi in dois if doi in inquiry.crossref and not inquiry.registered(doi)]
    inquiry.ask_scholar([*unsettled, *elsewhere])
    trace(list(preprints.values()), inquiry)

    answers = Answers(dict(inquiry.arxiv))
    silent: dict[str, str] = {}  # for a name that is in doubt, the service that did not answer
    entered = _entered_versions(library, preprints)
    for name, paper in preprints.items():
        version, service = version_of_record(paper, inquiry)
        if name in entered:
            answers.versions[name] = entered[name]
        elif service:
            silent[name] = service
        else:
            answers.versions[name] = version
    for doi in dois:
        record = inquiry.registered(doi) or inquiry.scholar.get(doi)
        if doi not in inquiry.crossref and not record:
            silent[doi] = CROSSREF
        elif record or would_know(doi):
            answers.records[doi] = record
    return answers, _not_checked(subject, inquiry, answers, silent)


def _entered_versions(library: Library, preprints: dict[str, Paper]) -> dict[str, Publication]:
    """By arXiv id, the dated venues that the reader has entered in their records."""
    entered = {}
    with library.index.visit():
        for name, preprint in preprints.items():
            held = lookup.held_copy(library, preprint)
            if held and "publication" in held.corrected and (place := citable(held.publication)):
                entered[name] = place
    return entered


def _not_checked(
    subject: Subject, inquiry: Inquiry, answers: Answers, silent: dict[str, str]
) -> list[NotChecked]:
    keys: dict[tuple[bool, str], list[str]] = defaultdict(list)
    for entry, arxiv_id, doi in subject.identified:
        services = {silent[name] for name in (arxiv_id, doi) if name and name in silent}
        services |= {ARXIV} if arxiv_id and arxiv_id not in inquiry.arxiv else set()
        for service in sorted(services):
            keys[True, f"{inquiry.failures[service].cause}. Try again later."].append(entry.key)
        if doi and doi not in answers.records and doi not in silent:
            reason = "Crossref lacks the DOI, but another registry may have it. Try it at doi.org."
            keys[False, reason].append(entry.key)
        elif not doi and not arxiv_id:
            keys[False, "There is no arXiv id or DOI to look up."].append(entry.key)
    return [NotChecked(why, keys[failed, why], failed) for failed, why in sorted(keys)[::-1]]
