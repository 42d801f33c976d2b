"""Tells a place of publication from a preprint server, and reads arXiv's remarks on a paper."""

import re

from paperread.model.paper import Paper, Publication

_NO_VENUE = re.compile(
    r"rxiv|\b(?:corr|ssrn|research square|preprints?|e-?prints?|computing research repository|"
    r"social science research network|submitted|under review)\b",
    re.IGNORECASE,
)
# bioRxiv and medRxiv, SSRN, Research Square, Preprints.org, ChemRxiv, TechRxiv and OSF's servers.
_PREPRINT_DOI = re.compile(
    r"10\.(?:1101/\d|64898/|2139/ssrn|21203/rs|20944/preprints|26434/|36227/|312\d\d/osf)"
)
_NEURIPS_VOLUME_0 = 1987
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_CATALOGUE_NUMBER = re.compile(r"\bCat\.? ?No\b[^)]*", re.IGNORECASE)  # as in IEEE's proceedings
_WITHDRAWN = re.compile(
    r"(?:^|[.;:!]\s+)\W*(?:(?:(?:this|the|our) )?(?:paper|article|manuscript|submission|preprint|"
    r"work|draft|version) (?:has been |is being |is |was )?)?(?:withdrawn|retracted)\b"
    r"(?! (?:paper|article|version|from (?!arxiv)))"
    r"|\b(?:we|i|authors?) (?:have |has |are |am |hereby )?(?:decided to |wish to |would like to )?"
    r"withdraw(?:n|ing)? (?:this|the|our) (?:paper|article|manuscript|submission|preprint|work)",
    re.IGNORECASE,
)


def is_preprint_server(name: str | None) -> bool:
    return bool(name and _NO_VENUE.search(name))


def is_preprint_doi(doi: str) -> bool:
    return bool(_PREPRINT_DOI.match(doi))


def is_venue(name: str | None) -> bool:
    return bool(name and name.strip() and not is_preprint_server(name))


def is_published(publication: Publication | None) -> bool:
    if publication is None or publication.kind == "misc":
        return False
    return publication.kind in ("book", "proceedings") or is_venue(publication.venue)


def citable(publication: Publication | None) -> Publication | None:
    """The publication, unless it is a preprint's or its own year is not known."""
    return publication if publication and publication.year and is_published(publication) else None


def year_in_name(proceedings: str | None) -> int | None:
    """The year that the title of a meeting's proceedings names, if it names just one."""
    years = set(_YEAR.findall(_CATALOGUE_NUMBER.sub("", proceedings or "")))
    return int(years.pop()) if len(years) == 1 else None


def neurips_year(venue: str | None, volume: str | None) -> int | None:
    """The year of the meeting that a volume of NeurIPS's proceedings is of."""
    is_neurips = re.fullmatch(
        r"(?:Advances in )?Neural Information Processing Systems", venue or ""
    )
    return (
        _NEURIPS_VOLUME_0 + int(volume)
        if is_neurips and volume and re.fullmatch(r"\d\d?", volume)
        else None
    )


def where_published(publication: Publication) -> str:
    """Such as "Physical Review A 106(2), 022212, 2022"."""
    number = f"({publication.number})" if publication.number and publication.volume else ""
    place = f"{publication.venue or publication.publisher or ''} {publication.volume or ''}{number}"
    pages = page_range(publication.pages, "-")
    return ", ".join(str(part) for part in (place.strip(), pages, publication.year) if part)


def page_range(pages: str | None, dash: str) -> str:
    """Join the first and last page by `dash`; "145-145" is one page."""
    return dash.join(dict.fromkeys(re.split(r"\s*[-–—]+\s*", (pages or "").strip())))


def withdrawal(paper: Paper) -> str | None:
    """Return the words that withdraw a paper. arXiv has no field for it, only the authors' own."""
    if paper.comment and _WITHDRAWN.search(paper.comment):
        return paper.comment
    if paper.abstract and _WITHDRAWN.match(paper.abstract):
        return paper.abstract
    return paper.title if re.match(r"(?:RETRACTED|WITHDRAWN)\b", paper.title) else None
