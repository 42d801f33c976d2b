"""The record of a paper."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from paperread.model.identifiers import arxiv_url, doi_url
from paperread.model.names import Name, parse_name
from paperread.model.tex import plain
from paperread.model.text import counted, words

ARXIV, SCHOLAR, CROSSREF, DATACITE = "arXiv", "Semantic Scholar", "Crossref", "DataCite"
# What a new version of a paper may change.
OF_THE_VERSION = (
    "title",
    "authors",
    "family_names",
    "editors",
    "editor_family_names",
    "abstract",
    "categories",
    "year",
)
REMARK_FIELD = re.compile(r"(?:annote|annotation|review|(?:my)?(?:comments?|notes)|mynote)(?:-.+)?")
_HTML_TAG = re.compile(r"</?(?:p|div|br|span|b|i|em|strong|ul|ol|li|h\d)\b[^<>]*>")


@dataclass(frozen=True)
class Publication:
    """Where a paper's version of record appeared."""

    kind: str  # a BibTeX entry type: article, inproceedings, incollection, book, misc, ...
    venue: str | None = None
    year: int | None = None
    volume: str | None = None
    number: str | None = None
    pages: str | None = None
    publisher: str | None = None  # or the university or institution
    doi: str | None = None
    edition: str | None = None
    address: str | None = None
    genre: str | None = None  # such as "Master's thesis" or "Data set"
    year_source: str | None = None  # such as "Crossref" or "DBLP"


@dataclass(frozen=True)
class Paper:
    """docs/library.md describes each field. None always means unknown."""

    id: str
    title: str
    key: str = ""
    authors: tuple[str, ...] = ()
    family_names: tuple[str, ...] = ()  # one for each author, where the source tells them
    abstract: str | None = None
    year: int | None = None
    arxiv_id: str | None = None
    version: int | None = None
    categories: tuple[str, ...] = ()
    doi: str | None = None
    comment: str | None = None
    journal_ref: str | None = None
    publication: Publication | None = None
    citation_count: int | None = None
    citations_checked: str | None = None
    tags: tuple[str, ...] = ()
    added: str | None = None
    pages: int | None = None
    pdf_version: int | None = None
    pdf_sha256: str | None = None
    sourceless_version: int | None = None
    notes_file: str | None = None
    provisional: bool | None = None  # read from a PDF or a .bib file, not yet from a service
    entry_type: str | None = None
    entry_fields: Mapping[str, str] = field(default_factory=dict)
    editors: tuple[str, ...] = ()
    editor_family_names: tuple[str, ...] = ()
    citations_source: str | None = None
    guessed: bool | None = None  # the title or the authors may have been misread
    former_keys: tuple[str, ...] = ()
    other_ids: tuple[str, ...] = ()  # such as "PMID:123"
    corrected: tuple[str, ...] = ()  # the fields that the reader set, which no service replaces
    former_fields: tuple[str, ...] = ()  # of its entry before a correction: "year = 2001"
    mark: str | None = None  # one of budgets.MARKS, which counts over the progress in the notes
    notes_tags: tuple[str, ...] = ()  # those that it last had in common with its note in the vault
    sources: Mapping[str, str] = field(default_factory=dict)  # checksums of what each has said

    @property
    def names(self) -> list[Name]:
        return _names(self.authors, self.family_names)

    @property
    def editor_names(self) -> list[Name]:
        return _names(self.editors, self.editor_family_names)

    @property
    def creators(self) -> list[Name]:
        """The authors, or else the editors."""
        return self.names or self.editor_names

    @property
    def full_title(self) -> str:
        """With the subtitle, which an imported entry may have in a field of its own."""
        subtitle = self.entry_fields.get("subtitle")
        if not subtitle or set(words(plain(subtitle))) <= set(words(plain(self.title))):
            return self.title
        return with_subtitle(self.title, subtitle)

    @property
    def entry_notes(self) -> list[str]:
        """What the reader wrote of an imported entry in Zotero, JabRef or Mendeley."""
        own = (text for name, text in self.entry_fields.items() if REMARK_FIELD.fullmatch(name))
        return [plain(_HTML_TAG.sub(" ", text)).strip() for text in own]

    @property
    def keys(self) -> set[str]:
        """Every key that it has had, in lower case."""
        return {key.lower() for key in (self.key, *self.former_keys)}

    def former(self, name: str) -> list[str]:
        """The values that a field of its entry had before corrections."""
        lines = (line.partition(" = ") for line in self.former_fields)
        return [value for field_name, _, value in lines if field_name == name]

    @property
    def count_source(self) -> str | None:
        """Who counted the citations. Records that do not say have Semantic Scholar's count."""
        return None if self.citation_count is None else self.citations_source or SCHOLAR

    @property
    def byline(self) -> str:
        """Such as "Vaswani et al." or "Kingma and Ba"; empty without authors."""
        people = self.authors or self.editors
        families = self.family_names if self.authors else self.editor_family_names
        pairs = zip(people[: 1 if len(people) > 2 else 2], (*families, "", ""), strict=False)
        names = " and ".join(parse_name(*pair).surname for pair in pairs)
        return f"{names} et al." if len(people) > 2 else names

    @property
    def label(self) -> str:
        """The identifier as people write it: "arXiv:1706.03762v7", "doi:10.1038/…"."""
        if self.arxiv_id:
            return f"arXiv:{self.arxiv_id}" + (f"v{self.version}" if self.version else "")
        return f"doi:{self.doi}" if self.doi else self.id

    @property
    def facts(self) -> list[str]:
        """The year, id, category, length and citation count, as far as they are known."""
        citations = "citation count unknown" if self.arxiv_id or self.doi else None
        if self.citation_count is not None:
            citations = counted(self.citation_count, "citation")
            citations += " (Crossref's count)" if self.count_source == CROSSREF else ""
        pages = counted(self.pages, "page") if self.pages else None
        facts = (self.year, self.label, *self.categories[:1], pages, citations)
        return [str(fact) for fact in facts if fact]

    @property
    def url(self) -> str | None:
        if self.arxiv_id:
            return arxiv_url(self.arxiv_id)
        return doi_url(self.doi) if self.doi else None


def scholar_name(paper: Paper) -> str:
    """What Semantic Scholar knows a paper by; empty if it can be asked by nothing."""
    return paper.arxiv_id or paper.doi or next(iter(paper.other_ids), "")


def with_subtitle(title: str, subtitle: str) -> str:
    title = title.rstrip(":. ")
    return f"{title} {subtitle}" if title.endswith(("?", "!")) else f"{title}: {subtitle}"


def _names(people: tuple[str, ...], families: tuple[str, ...]) -> list[Name]:
    told = families if len(families) == len(people) else ("",) * len(people)
    return [parse_name(*pair) for pair in zip(people, told, strict=True)]
