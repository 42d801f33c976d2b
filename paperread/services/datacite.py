"""Asks DataCite, which registers the DOIs of Zenodo, figshare and many repositories."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any
from urllib.parse import quote

from paperread.model.paper import DATACITE, Paper, Publication, with_subtitle
from paperread.services.http import Client, RetryPolicy
from paperread.services.markup import without_markup
from paperread.services.pace import Pace
from paperread.services.values import items, mapping, text
from paperread.settings import Settings

_DELAY = 300 / 500  # a caller without an account gets 500 requests in 300 seconds
_GENRES = {"Dataset": "Data set", "Software": "Computer software"}
_KINDS = {"Book": "book", "Dissertation": "phdthesis", "Report": "techreport"}
_PARTS = {"article": "article", "inproceedings": "inproceedings", "inbook": "incollection"}


class DataCite:
    def __init__(self, settings: Settings, waiting: Callable[[str], None] = lambda _: None) -> None:
        self._url = settings.url("PAPERREAD_DATACITE_URL")
        pace = Pace(settings.shared_cache, self._url, _DELAY)
        self._client = Client(settings, DATACITE, pace, RetryPolicy(tries=2, silence=10), waiting)

    def works(self, dois: Sequence[str]) -> Iterator[dict[str, Paper | None]]:
        for doi in dois:
            status, reply = self._client.json(f"{self._url}/dois/{quote(doi, safe='')}", (404,))
            yield {doi: parse_doi_record(doi, reply) if status == 200 else None}


def parse_doi_record(doi: str, reply: Any) -> Paper | None:
    record = mapping(mapping(mapping(reply).get("data")).get("attributes"))
    titles: dict[str | None, str] = {}
    for entry in map(mapping, items(record.get("titles"))):
        if title := without_markup(entry.get("title")):
            titles.setdefault(text(entry.get("titleType")), title)
    if not titles:
        return None
    title = titles.get(None) or next(iter(titles.values()))
    contributors = map(mapping, items(record.get("contributors")))
    editors = _names([one for one in contributors if one.get("contributorType") == "Editor"])
    authors = _names(items(record.get("creators")))
    published = str(record.get("publicationYear"))  # a number, or a string
    year = int(published) if published.isdecimal() and len(published) == 4 else None
    abstracts = (
        without_markup(entry.get("description"))
        for entry in map(mapping, items(record.get("descriptions")))
        if entry.get("descriptionType") == "Abstract"
    )
    return Paper(
        id=doi,
        doi=doi,
        title=with_subtitle(title, titles["Subtitle"])
        if {None, "Subtitle"} <= titles.keys()
        else title,
        authors=tuple(authors),
        family_names=tuple(authors.values()),
        editors=tuple(editors),
        editor_family_names=tuple(editors.values()),
        abstract=next(abstracts, None),
        year=year,
        publication=_publication(record, doi, year),
    )


def _publication(record: dict[str, Any], doi: str, year: int | None) -> Publication:
    types, container = mapping(record.get("types")), mapping(record.get("container"))
    general, venue = str(types.get("resourceTypeGeneral")), without_markup(container.get("title"))
    kind = _PARTS.get(str(types.get("bibtex"))) if venue else None
    pages = (text(container.get(name)) for name in ("firstPage", "lastPage"))
    publisher = record.get("publisher")
    return Publication(
        kind=kind or _KINDS.get(general, "misc"),
        venue=venue if kind else None,
        year=year,
        volume=text(container.get("volume")),
        number=text(container.get("issue")),
        pages="-".join(filter(None, pages)) or None,
        publisher=text(mapping(publisher).get("name") or publisher),
        doi=doi,
        genre=_GENRES.get(general),
        year_source=DATACITE if year else None,
    )


def _names(people: list[Any]) -> dict[str, str]:
    """Each whole name, with its family name, which is empty where the record does not tell it."""
    names = (_name(mapping(person)) for person in people)
    return {whole: family for whole, family in names if whole}


def _name(person: dict[str, Any]) -> tuple[str, str]:
    listed, family, given = (text(person.get(part)) for part in ("name", "familyName", "givenName"))
    if person.get("nameType") == "Organizational":
        whole = listed or family or ""
        return whole, whole
    if family and given:
        family = family.removeprefix(f"{given} ").removesuffix(f", {given}")
        return f"{given} {family}", family
    # A family name that stands alone is often the whole name, in either order.
    whole = max(listed or "", family or "", given or "", key=len)
    family, _, given = whole.partition(", ")
    return (f"{given} {family}", family) if given else (whole, "")
