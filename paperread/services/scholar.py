"""Asks Semantic Scholar. It often refuses callers without a key."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import quote

from paperread.errors import ServiceError
from paperread.model.identifiers import is_doi, is_indexed
from paperread.model.linked_papers import Link, Links
from paperread.model.paper import SCHOLAR, Paper
from paperread.model.watcher import Watcher
from paperread.services.http import Client, RetryPolicy
from paperread.services.pace import Pace
from paperread.services.scholar_records import ScholarRecord, parse_record
from paperread.services.values import integer, items, mapping
from paperread.settings import Settings

BATCH = 100  # it takes 500, but can then need half a minute
FIELDS = (
    "title,authors,year,externalIds,citationCount,venue,publicationVenue,publicationTypes,journal,"
    "openAccessPdf"
)
_KEY = "PAPERREAD_S2_API_KEY or S2_API_KEY"
_LONGEST_TITLE = 300
PAGE = 1000
LINK_FIELDS = "title,authors,year,externalIds,citationCount"
# For a count that nobody asked for; for what the command needs; and for counts that were asked for.
BRIEF = RetryPolicy(tries=2, silence=3.0, longest_wait=2.0, retry_silence=False)
PATIENT = RetryPolicy(tries=3, silence=10.0, longest_wait=10.0, retry_silence=False)
INSISTENT = RetryPolicy(tries=5, silence=35.0, longest_wait=30.0, retry_silence=False)


def key_advice(settings: Settings) -> str:
    advice = " A free key from semanticscholar.org/product/api in PAPERREAD_S2_API_KEY helps."
    return "" if settings.s2_key else advice


class Scholar:
    def __init__(self, settings: Settings, policy: RetryPolicy, watcher: Watcher) -> None:
        self._settings, self._policy, self._watcher = settings, policy, watcher
        self._url = settings.url("PAPERREAD_S2_URL")
        key = settings.s2_key
        if key and not (key.isascii() and key.isprintable()):
            watcher.warn(f"The key in {_KEY} holds characters that no key has. Set it again.")
            key = None
        self._use_key(key)

    def records(
        self, names: Sequence[str], fields: str = FIELDS
    ) -> Iterator[dict[str, ScholarRecord | None]]:
        """Look up arXiv ids without versions, DOIs and indexed names. An unknown one is None."""
        for start in range(0, len(names), BATCH):
            batch = names[start : start + BATCH]
            body = {"ids": [scholar_id(name) for name in batch]}
            reply = self._ask("graph/v1/paper/batch", params={"fields": fields}, json=body)
            if reply is None:
                reply = [None] * len(batch)
            if not isinstance(reply, list) or len(reply) != len(batch):
                raise ServiceError("Semantic Scholar sent a reply that does not fit the request")
            yield dict(zip(batch, map(parse_record, reply, batch), strict=True))

    def best_match(self, title: str) -> Paper | None:
        """Its id is one that `records` takes."""
        query = {"query": title[:_LONGEST_TITLE], "fields": FIELDS}
        for row in items(
            mapping(self._ask("graph/v1/paper/search/match", params=query)).get("data")
        ):
            record, own_id = parse_record(row), str(mapping(row).get("paperId"))
            if record and record.paper.title and (record.paper.id or is_indexed(own_id)):
                return replace(record.paper, id=record.paper.id or own_id)
        return None

    def links(self, name: str, kind: str, offset: int = 0) -> Links:
        """Return a page of a paper's "references" or "citations". Citations come newest first."""
        query = {"fields": f"isInfluential,{LINK_FIELDS}", "offset": offset, "limit": PAGE}
        reply = self._ask(f"graph/v1/paper/{_in_path(name)}/{kind}", params=query)
        if reply is None:
            raise ServiceError("Semantic Scholar does not know this paper", "Try again in a week.")
        side = "citedPaper" if kind == "references" else "citingPaper"
        rows = [mapping(row) for row in items(mapping(reply).get("data"))]
        records = ((parse_record(row.get(side)), row.get("isInfluential")) for row in rows)
        links = [Link(r.paper, flag is True) for r, flag in records if r and r.paper.title]
        return Links(tuple(links), len(rows), integer(mapping(reply).get("next")))

    def similar(self, name: str, pools: Sequence[str]) -> list[Paper]:
        """Return the recommendations of the first pool that has any."""
        for pool in pools:
            query = {"fields": LINK_FIELDS, "from": pool, "limit": 30}
            reply = self._ask(f"recommendations/v1/papers/forpaper/{_in_path(name)}", params=query)
            records = map(parse_record, items(mapping(reply).get("recommendedPapers")))
            if papers := [record.paper for record in records if record and record.paper.title]:
                return papers
        return []

    def _use_key(self, key: str | None) -> None:
        self._key = key
        # A key allows one request a second. Without one, the pool is everyone's anyway.
        pace = Pace(self._settings.shared_cache, self._url, 1.0 if key else 0.0)
        headers = {"x-api-key": key} if key else None
        self._client = Client(
            self._settings, SCHOLAR, pace, self._policy, self._watcher.status, headers
        )

    def _ask(self, path: str, **options: Any) -> Any:
        """Return the reply, or None if the paper or all the papers are unknown."""
        status, reply = self._client.json(f"{self._url}/{path}", (400, 401, 403, 404), **options)
        if status == 200:
            return reply
        if status == 404 or "no valid paper" in str(mapping(reply).get("error")).lower():
            return None
        if status != 400 and self._key:
            self._watcher.warn(
                f"Semantic Scholar rejected the key in {_KEY}, so it was asked without. It drops "
                "a key that is idle for 60 days. Correct it or unset it."
            )
            self._use_key(None)
            return self._ask(path, **options)
        raise ServiceError(f"Semantic Scholar refused the request (HTTP {status})")


def _in_path(name: str) -> str:
    return quote(scholar_id(name), safe=":/").replace("/.", "%2F.")


def scholar_id(name: str) -> str:
    if is_indexed(name):
        return name
    return f"DOI:{name}" if is_doi(name) else f"ARXIV:{name}"
