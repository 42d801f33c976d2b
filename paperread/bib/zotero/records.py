"""Makes a library record, with a BibTeX entry, from an item of Zotero's."""

import re
from collections.abc import Callable
from dataclasses import replace

from paperread.bib.authors import format_authors
from paperread.bib.capitals import Capitals
from paperread.bib.entries import MONTHS, VENUE_FIELD_OF, doi_field
from paperread.bib.escaping import Protect, escape
from paperread.bib.identity import arxiv_id_of, doi_of
from paperread.bib.importing import as_tags, own_id, record_of
from paperread.bib.reading import FileEntry
from paperread.bib.zotero.items import ZoteroItem
from paperread.model.identifiers import parse_doi
from paperread.model.names import SUFFIX, Name, parse_name
from paperread.model.paper import Paper
from paperread.model.text import one_line
from paperread.model.venues import is_venue, page_range
from paperread.model.works import AUDIO, TALK, VIDEO

# Each of Zotero's types with BibTeX's, and the field that names its publisher. The rest are misc.
_TYPES = {
    "journalArticle": ("article", None),
    "magazineArticle": ("article", None),
    "newspaperArticle": ("article", None),
    "conferencePaper": ("inproceedings", "publisher"),
    "book": ("book", "publisher"),
    "bookSection": ("incollection", "publisher"),
    "encyclopediaArticle": ("incollection", "publisher"),
    "dictionaryEntry": ("incollection", "publisher"),
    "thesis": ("phdthesis", "school"),
    "report": ("techreport", "institution"),
}
_RECORDINGS = {"presentation": TALK, "videoRecording": VIDEO, "film": VIDEO}
_RECORDINGS |= {"tvBroadcast": VIDEO, "podcast": AUDIO, "audioRecording": AUDIO}
# Zotero has several names for one thing, by the type of the item.
_TITLES = "title caseName nameOfAct subject"
_VENUES = """publicationTitle proceedingsTitle bookTitle encyclopediaTitle dictionaryTitle
    conferenceName websiteTitle blogTitle forumTitle meetingName"""
_PUBLISHERS = "publisher university institution repository company"
_DATES = "date dateDecided dateEnacted issueDate"
_COPIED = {
    "volume": "volume",
    "number": "issue reportNumber patentNumber",
    "edition": "edition",
    "series": "series",
    "version": "versionNumber",
    "isbn": "ISBN",
    "issn": "ISSN",
}
_OTHER_ROLES = frozenset(
    "editor seriesEditor contributor translator bookAuthor reviewedAuthor commenter".split()
)
_DATE = re.compile(r"(?!0000)(\d{4})(?:-(\d\d))?")  # stored as "2017-06-00 June 2017"
_IN_EXTRA = re.compile(r"^(arxiv|doi):\s*(\S+)(?: *\[([\w.-]+)\])?", re.IGNORECASE | re.MULTILINE)
_MASTERS = re.compile(r"master|\bm\.? ?(?:sc?|a|phil|eng)\b", re.IGNORECASE)


def record_of_item(item: ZoteroItem, without_markup: Callable[[str], str | None]) -> Paper:
    """Its title is empty if the item has none."""

    def text(names: str) -> str:
        found = (item.fields[name] for name in names.split() if name in item.fields)
        return without_markup(next(found, "")) or ""

    title, abstract = text(_TITLES), text("abstractNote")
    authors = [_name(c.given, c.family) for c in item.creators if c.role not in _OTHER_ROLES]
    editors = [_name(c.given, c.family) for c in item.creators if c.role == "editor"]
    kind, place = _place(item, text)
    date = _DATE.match(text(_DATES))
    month = int(date[2] or 0) if date else 0
    fields = {
        "title": _tex(title, Capitals(title, abstract)),
        "author": _people(authors),
        "editor": _people(editors),
        "year": date[1] if date else "",
        "month": MONTHS[month - 1] if 0 < month <= len(MONTHS) else "",
        **{name: _tex(value) for name, value in place.items()},
        **_identifiers(item, place),
    }
    entry = FileEntry(kind, item.citation_key, {n: v for n, v in fields.items() if v}, 0, 0, 0)
    record = replace(
        record_of(entry),
        title=title,
        abstract=abstract or None,
        authors=tuple(name.whole for name in authors),
        family_names=tuple(name.surname for name in authors),
        tags=tags_of(item),
    )
    return replace(record, id=record.arxiv_id or record.doi or own_id(record))


def tags_of(item: ZoteroItem) -> tuple[str, ...]:
    """A comma stands between tags here, so none can hold one."""
    return as_tags(tag.replace(",", " ") for tag in item.tags)


def _place(item: ZoteroItem, text: Callable[[str], str]) -> tuple[str, dict[str, str]]:
    """The entry's type, and the fields that say where the work appeared."""
    kind, publisher_field = _TYPES.get(item.kind, ("misc", None))
    venue, publisher = text(_VENUES), text(_PUBLISHERS)
    is_on_arxiv = re.search(r"\b(?:arxiv|corr)\b", venue or publisher, re.IGNORECASE)
    if is_on_arxiv or (kind == "article" and not venue):  # as Zotero once saved every preprint
        return "misc", {}
    fields = {name: text(names) for name, names in _COPIED.items()}
    fields["pages"] = page_range(text("pages"), "--")
    if kind in VENUE_FIELD_OF and (is_venue(venue) or kind == "article"):
        fields[VENUE_FIELD_OF[kind]] = venue
    if kind == "misc":
        fields["howpublished"] = venue or publisher
    if publisher_field:
        fields |= {publisher_field: publisher, "address": text("place")}
    fields["type"] = _RECORDINGS.get(item.kind) or text("thesisType reportType")
    is_masters = kind == "phdthesis" and _MASTERS.search(fields["type"])
    return "mastersthesis" if is_masters else kind, fields


def _identifiers(item: ZoteroItem, place: dict[str, str]) -> dict[str, str]:
    """Where an item's type has no field for one, Zotero keeps it as a line of "Extra"."""
    extra = {found[1].lower(): found for found in _IN_EXTRA.finditer(item.fields.get("extra", ""))}
    url = one_line(item.fields.get("url", ""))
    told = {
        "eprint": item.fields.get("archiveID") or (extra["arxiv"][2] if "arxiv" in extra else ""),
        "doi": item.fields.get("DOI") or (extra["doi"][2] if "doi" in extra else ""),
        "url": url,
        "journal": item.fields.get("publicationTitle", ""),
        "number": item.fields.get("reportNumber", ""),
    }
    arxiv_id, doi = arxiv_id_of(told), parse_doi(doi_of(told) or "")
    fields = {"doi": doi_field(doi.id) if doi else "", "url": re.sub(r"[{}\\ ]", _quoted, url)}
    if place.get("pages") or (doi and place):  # as Zotero's own styles leave it out
        del fields["url"]
    if arxiv_id:
        category = (extra["arxiv"][3] or "") if "arxiv" in extra else ""
        fields |= {"eprint": arxiv_id, "archiveprefix": "arXiv", "primaryclass": category}
        fields |= {} if any(place.values()) else {"howpublished": f"arXiv:{arxiv_id}"}
    return fields


def _quoted(found: re.Match[str]) -> str:
    return f"%{ord(found[0]):02X}"


def _name(given: str, family: str) -> Name:
    """Zotero has no field for "Jr.", which people put after either name."""
    parts = [[part.strip() for part in one_line(name).split(",")] for name in (given, family)]
    suffixes = [some.pop() for some in parts if len(some) > 1 and SUFFIX.fullmatch(some[-1])]
    first, last = (" ".join(some) for some in parts)
    if not first:
        return parse_name(one_line(family), one_line(family))
    return parse_name(" ".join([first, last, *suffixes]), last)


def _people(names: list[Name]) -> str:
    changes: list[str] = []
    written = format_authors(names, changes)
    if not changes:
        return written
    parts = ((_as_typed(name.surname), _as_typed(name.given)) for name in names)
    return " and ".join(f"{{{last}}}, {first}" if first else f"{{{last}}}" for last, first in parts)


def _tex(text: str, protect: Protect | None = None) -> str:
    """In ASCII, unless that would change a letter, as it would any in Chinese."""
    changes: list[str] = []
    written = escape(text, changes, protect)
    return _as_typed(text) if changes else written


def _as_typed(text: str) -> str:
    return re.sub(r"[&%#_$\\{}^~]", lambda found: escape(found[0], []), text)
