"""What a citation says, in plain text, for the formats that are not BibTeX."""

import re
from dataclasses import dataclass

from paperread.bib.capitals import Capitals
from paperread.bib.entries import Entry
from paperread.bib.identity import doi_of, title_of
from paperread.bib.names import is_cut_short, read_names
from paperread.bib.printed import printed_link, printed_text
from paperread.errors import PaperreadError
from paperread.model.identifiers import arxiv_url, doi_url
from paperread.model.journals import VENUE_FIELDS, spelled_out
from paperread.model.matching import name_key
from paperread.model.names import Name
from paperread.model.paper import Paper, Publication
from paperread.model.tex import plain, split_maths
from paperread.model.tex.unknown import unknown_command
from paperread.model.text import one_line
from paperread.model.venues import is_venue, page_range

_KINDS = {
    entry_type: kind
    for kind, types in {
        "article": "article review",
        "inproceedings": "inproceedings conference",
        "incollection": "incollection inbook inreference bookinbook",
        "book": "book mvbook collection mvcollection proceedings reference manual",
        "thesis": "phdthesis mastersthesis thesis",
        "report": "techreport report",
        "dataset": "dataset",
        "software": "software",
        "online": "online electronic www",
        "unpublished": "unpublished",
    }.items()
    for entry_type in types.split()
}
# The types that BibTeX implies, and biblatex's abbreviations for them.
_GENRES = {
    "phdthesis": "Doctoral dissertation",
    "phd": "Doctoral dissertation",
    "mastersthesis": "Master's thesis",
    "mathesis": "Master's thesis",
    "bathesis": "Bachelor's thesis",
    "resreport": "Research report",
    "techreport": "Technical report",
}
_TYPED = {"Data set": "dataset", "Computer software": "software"}  # entries that BibTeX calls misc
_VENUES = (*VENUE_FIELDS, "eventtitle")
_READ_AT_IMPORT = {"title": "title", "author": "authors"}  # into these fields of the record
_NO_DATE = re.compile(r"(?i)\W*(?:[ns]\W*[da]|o\W*j|no date|undated|unknown|none|\d*)\W*")
_STATES = {"inpress": "in press", "inpreparation": "in preparation"}  # biblatex's `pubstate`
_NAMES_A_GROUP = re.compile(r"(?i)\b(?:collaborations?|team|group|consortium)\b")
_BRACED = re.compile(r"\{(?!\\)((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}")


@dataclass(frozen=True)
class CitationItem:
    key: str
    kind: str  # a value of _KINDS, "preprint" or "misc"
    title: str
    kept: str  # the words of the title that must keep their capitals
    authors: list[Name]
    more_authors: bool  # the source's list ends in "and others"
    editors: list[Name]  # of the work itself if it has no authors, else of the book that it is in
    more_editors: bool
    collaborations: str  # those for which the authors sign, such as "ATLAS Collaboration"
    year: int | None
    state: str  # what stands in place of a year, such as "in press"
    venue: str
    volume: str
    number: str
    pages: str  # joined by a hyphen
    edition: str
    genre: str  # such as "Doctoral dissertation"
    publisher: str  # or the university or institution
    address: str
    doi: str
    arxiv_id: str
    url: str


def citation_item(paper: Paper, entry: Entry, publication: Publication | None) -> CitationItem:
    """`entry` is the paper's BibTeX, and the only source for what an imported paper's file said."""
    fields = {name.lower(): value for name, value in entry.fields.items()}
    told = publication or (None if paper.arxiv_id or paper.entry_type else paper.publication)

    def text(own: str | None, *names: str) -> str:
        if own or not (name := next(filter(fields.get, names), None)):
            return plain(own or "")
        value = spelled_out(fields[name]) if name in _VENUES else fields[name]
        _require_known(paper, value, f'{name} in "entry_fields"')
        return printed_text(value)

    for name, field in _READ_AT_IMPORT.items():
        if paper.provisional and field not in paper.corrected:
            _require_known(paper, fields.get(name, ""), f'"{field}"')

    place = told or Publication(entry.type)
    venue = text(place.venue, *_VENUES)
    if subtitle := text(None, "booksubtitle", "journalsubtitle"):
        venue = f"{venue}: {subtitle}"
    kind = _TYPED.get(place.genre or "") or _KINDS.get(entry.type.lower(), "misc")
    doi = place.doi or doi_of(fields) or ""
    groups, state = _groups(text(None, "collaboration")), text(None, "year", "pubstate")
    if paper.arxiv_id and kind in ("misc", "online", "article") and not is_venue(venue):
        kind, venue, place = "preprint", "", Publication("misc")
        fields = {name: fields[name] for name in ("title", "author", "year") if name in fields}
    elif kind == "incollection" and not venue:  # BibTeX's @inbook names pages of a whole book
        kind = "book"
    elif kind in ("misc", "unpublished", "article") and "reportnumber" in fields:
        kind = kind if venue or "howpublished" in fields else "report"
    year = re.search(r"\d{4}", fields.get("year") or fields.get("date") or "")
    url = doi_url(doi) if doi else arxiv_url(paper.arxiv_id) if paper.arxiv_id else ""
    own = fields if paper.entry_type else {}
    genre = text(place.genre, "type") or (entry.type if entry.type in _GENRES else "")
    authors = [] if "editor" in own and "author" not in own else paper.names
    authors = [_plain_name(name) for name in authors or read_names(own.get("author", ""))]
    signed = {name_key(name) for name in authors if name.is_group}
    groups = [group for group in groups if name_key(group) not in signed]
    editors = [_plain_name(n) for n in read_names(own.get("editor", "")) or paper.editor_names]
    title = _title(paper, own)
    numbers = ("number", "issue", "reportnumber") if kind == "report" else ("number", "issue")
    shown_as = text(None, "howpublished") if kind == "misc" else ""
    link = re.fullmatch(r"https?://\S+", shown_as)
    return CitationItem(
        key=entry.key,
        kind=kind,
        title=title,
        kept=" ".join([*_protected(fields), *(_names_in(title, paper) if own else ())]),
        authors=authors or groups,
        more_authors=_lacks_some(authors, own.get("author", "")),
        editors=editors,
        more_editors=_lacks_some(editors, own.get("editor", "")),
        collaborations=", ".join(group.whole for group in groups) if authors else "",
        year=int(year[0]) if year else paper.year,
        state="" if year or paper.year or _NO_DATE.fullmatch(state) else _STATES.get(state, state),
        venue=venue or ("" if link else shown_as),
        volume=text(place.volume, "volume"),
        number=text(place.number, *numbers),
        pages=page_range(text(place.pages, "pages", "eid"), "-"),
        edition=text(place.edition, "edition"),
        genre=_GENRES.get(genre, genre),
        publisher=text(place.publisher, "school", "institution", "publisher", "organization"),
        address=text(place.address, "address", "location"),
        doi=doi,
        arxiv_id=paper.arxiv_id or "",
        url=url or printed_link(fields.get("url", "")) or (shown_as if link else ""),
    )


def _title(paper: Paper, own: dict[str, str]) -> str:
    """From the TeX of an imported entry, unless the record has got another title since."""
    written, held = title_of(own), plain(paper.full_title)
    is_as_imported = printed_text(written) == printed_text(held) or plain(written) == held
    return printed_text(written) if is_as_imported and "title" not in paper.corrected else held


def _protected(fields: dict[str, str]) -> list[str]:
    """The parts of an entry's title that are in braces or are maths."""
    cased = " ".join(fields.get(name, "") for name in ("title", "subtitle"))
    formulas = [f"${piece}$" for piece, is_maths in split_maths(cased) if is_maths]
    return [plain(part) for part in (*_BRACED.findall(cased), *formulas)]


def _names_in(title: str, paper: Paper) -> list[str]:
    """The names and symbols in a title, which few people brace in their own files."""
    capitals = Capitals(title, paper.abstract)
    found = re.finditer(r"[^\W_]+(?:['’][a-z]+)?", title)
    return [word[0] for word in found if capitals.is_certain(word[0], title[: word.start()])]


def _lacks_some(names: list[Name], written: str) -> bool:
    """Whether the entry cuts its list short, and no service has given the rest since."""
    return is_cut_short(written) and 0 < len(names) <= len(read_names(written))


def _groups(collaboration: str) -> list[Name]:
    """INSPIRE writes "LIGO Scientific, Virgo" for two collaborations."""
    names = filter(None, map(str.strip, collaboration.split(",")))
    whole = (name if _NAMES_A_GROUP.search(name) else f"{name} Collaboration" for name in names)
    return [Name(name, is_group=True) for name in whole]


def _require_known(paper: Paper, value: str, field: str) -> None:
    """Only the reader's document defines a macro of their own, and its name is not its text."""
    if macro := unknown_command(value):
        raise PaperreadError(
            f"{paper.key} holds the macro {macro}, whose text paperread does not know. Cite it as "
            f"BibTeX, or write the text into its paper.json, under {field}.",
            paper.id,
        )


def _plain_name(name: Name) -> Name:
    family, given, particle, suffix = (one_line(plain(part)) for part in name[:4])
    return Name(family, given, particle, suffix, name.is_group)
