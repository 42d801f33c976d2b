"""Checks entries against what the services have said about their ids and DOIs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from paperread.bib.checks.details import other_authors, other_details
from paperread.bib.checks.findings import Finding, Identified, Subject, finding
from paperread.bib.editing import set_fields, set_type
from paperread.bib.entries import entry_for
from paperread.bib.identity import as_paper, title_of
from paperread.bib.reading import FileEntry
from paperread.bib.upgrading import is_preprint, names_no_place, upgrade
from paperread.model.matching import name_key, titles_agree, titles_related
from paperread.model.paper import Paper, Publication
from paperread.model.tex import plain
from paperread.model.text import shorten
from paperread.model.venues import citable, is_venue, where_published, withdrawal

_CLAIMED_ID = re.compile(r"arxiv(?::\s*|\.org/(?:abs|pdf)/|\.)(\d{4}\.[\dX]{3,})", re.IGNORECASE)


@dataclass
class Answers:
    """Records by arXiv id or DOI. None means that there is none; no answer is no item."""

    records: dict[str, Paper | None] = field(default_factory=dict)
    versions: dict[str, Publication | None] = field(default_factory=dict)  # by arXiv id


def against_records(subject: Subject, answers: Answers) -> Iterator[Finding]:
    for one in subject.identified:
        entry = one.entry
        if not one.arxiv_id and (claimed := _impossible_id(entry)):
            yield finding("unknown-id", entry, f"arXiv cannot have issued the id {claimed}")
        for name in filter(None, (one.arxiv_id, one.doi)):
            if name in answers.records:
                yield from _against(subject, one, name, answers)


def _against(subject: Subject, one: Identified, name: str, answers: Answers) -> Iterator[Finding]:
    entry, is_doi = one.entry, name == one.doi
    label = f"the DOI {name}" if is_doi else f"arXiv:{name}"
    if (record := answers.records[name]) is None:
        who = "Crossref, its publisher's registry," if is_doi else "arXiv"
        yield finding("unknown-id", entry, f"{who} does not know {label if is_doi else name}")
        return
    as_preprint = not is_doi and is_preprint(entry.type, entry.fields)
    if not _fits(entry, record):
        ours, theirs = ({*map(name_key, paper.names)} for paper in (as_paper(entry), record))
        same_authors = bool(ours) and ours == theirs
        if same_authors and not is_doi and not as_preprint:
            return  # journals often ask for another title
        message = f'{label} is "{shorten(plain(record.title), 90)}"'
        if theirs:
            message += f" by {'the same authors' if same_authors else record.byline}"
        # With the same authors the paper was retitled. Otherwise nobody can say which is wrong.
        title = {"title": entry_for(record).fields.get("title")}
        edits = [*set_fields(subject.text, entry, title)] if same_authors and as_preprint else []
        yield finding("wrong-title", entry, message, edits)
        return
    if contradiction := _contradiction(entry, record, is_doi):
        yield finding("wrong-details", entry, f"{label} {contradiction}")
    if (is_doi or as_preprint) and (words := withdrawal(record)):
        yield finding("withdrawn", entry, f'{label} was withdrawn: "{shorten(words, 90)}"')
    elif (as_preprint and (version := answers.versions.get(name)) and version.year) or (
        is_doi and not contradiction and (version := _unnamed_place(one, record))
    ):
        yield _published(subject, one, version)
    elif as_preprint and name in answers.versions and _names_a_journal(record.journal_ref):
        message = f"was published, arXiv says, in {record.journal_ref}; enter that yourself"
        yield finding("published", entry, message)
    elif as_preprint and (undated := answers.versions.get(name)):
        message = f"was published in {undated.venue}, in a year that no service tells"
        yield finding("published", entry, f"{message}; enter that yourself")


def _contradiction(entry: FileEntry, record: Paper, is_doi: bool) -> str | None:
    """What the record says otherwise. That of a whole book says nothing of its chapter."""
    if not titles_agree(title_of(entry.fields), record.title):
        return None
    said = [f"is by {record.byline}"] if other_authors(entry, record) else []
    place = record.publication if is_doi else None
    if place and (names := [*other_details(entry, place)]):
        said.append(f"is in {where_published(place)}; check the {' and the '.join(names)}")
    return " and ".join(said) or None


def _unnamed_place(one: Identified, record: Paper) -> Publication | None:
    """Where the work appeared, if its entry gives no more than the DOI."""
    entry = one.entry
    if one.arxiv_id or not names_no_place(entry.type, entry.fields):
        return None
    is_its_record = titles_agree(title_of(entry.fields), record.title)
    return citable(record.publication) if is_its_record else None


def _published(subject: Subject, one: Identified, version: Publication) -> Finding:
    entry = one.entry
    edits = [*set_type(subject.text, entry, version.kind)]
    edits += set_fields(subject.text, entry, upgrade(entry.fields, one.arxiv_id, version))
    return finding("published", entry, f"was published in {where_published(version)}", edits)


def _fits(entry: FileEntry, record: Paper) -> bool:
    """A chapter may carry its book's DOI, and a record may have no title to compare."""
    titles = [title_of(entry.fields), *filter(None, [entry.fields.get("booktitle")])]
    if not record.title or record.title == record.id:
        return True
    if any(titles_agree(title, record.title) for title in titles):
        return True
    if any(titles_related(title, record.title) for title in titles[1:]):
        return True
    ours, theirs = as_paper(entry).creators, record.creators
    strangers = all(any(not name.is_group for name in names) for names in (ours, theirs))
    strangers = strangers and {*map(name_key, ours)}.isdisjoint(map(name_key, theirs))
    return titles_related(titles[0], record.title) and not strangers


def _names_a_journal(remark: str | None) -> bool:
    return is_venue(remark) and bool(re.search(r"(?:19|20)\d\d", remark or ""))


def _impossible_id(entry: FileEntry) -> str | None:
    fields = entry.fields
    said = [fields.get(name, "") for name in ("journal", "howpublished", "url", "doi")]
    said.append(f"{fields.get('archiveprefix') or fields.get('eprinttype')}:{fields.get('eprint')}")
    found = _CLAIMED_ID.search(" ".join(said))
    return found[1] if found else None
