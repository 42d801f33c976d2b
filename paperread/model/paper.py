"""The record of a paper."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from paperread.model.identifiers import arxiv_url, doi_url
from paperread.model.names import Name, parse_name
from paperread.model.text import counted


@dataclass(frozen=True)
class Publication:
    """Where a paper's version of record appeared."""

    kind: str  # a BibTeX entry type: article, inproceedings, incollection, book, misc, ...
    venue: str | None = None
    year: int | None = None
    volume: str | None = None
    number: str | None = None
    pages: str | None = None
    publisher: str | None = None
    doi: str | None = None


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

    @property
    def names(self) -> list[Name]:
        told = len(self.family_names) == len(self.authors)
        families = self.family_names if told else ("",) * len(self.authors)
        return [parse_name(*pair) for pair in zip(self.authors, families, strict=True)]

    @property
    def byline(self) -> str:
        """Such as "Vaswani et al." or "Kingma and Ba"; empty without authors."""
        if not self.authors:
            return ""
        shown = self.authors[: 1 if len(self.authors) > 2 else 2]
        pairs = zip(shown, (*self.family_names, "", ""), strict=False)
        names = " and ".join(parse_name(*pair).surname for pair in pairs)
        return f"{names} et al." if len(self.authors) > 2 else names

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
        pages = counted(self.pages, "page") if self.pages else None
        facts = (self.year, self.label, *self.categories[:1], pages, citations)
        return [str(fact) for fact in facts if fact]

    @property
    def url(self) -> str | None:
        if self.arxiv_id:
            return arxiv_url(self.arxiv_id)
        return doi_url(self.doi) if self.doi else None
