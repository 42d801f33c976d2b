"""Asks Semantic Scholar. It often refuses callers without a key, so it is never waited for long."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from paperread.errors import ServiceError
from paperread.model.identifiers import is_doi
from paperread.model.paper import Paper
from paperread.model.suggestions import Link, Links
from paperread.services.http import Client, RetryPolicy
from paperread.services.pace import Pace
from paperread.services.scholar_records import ScholarRecord, parse_record
from paperread.services.values import integer, items, mapping
from paperread.settings import Settings

BATCH = 500
FIELDS = (
    "title,authors,year,externalIds,citationCount,venue,publicationVenue,publicationTypes,journal"
)
PAGE = 1000
LINK_FIELDS = "title,authors,year,externalIds,citationCount"
BRIEF = RetryPolicy(tries=2, silence=3.0, backoff=1.0, longest_wait=2.0, retry_silence=False)
PATIENT = RetryPolicy(tries=3, silence=10.0, backoff=1.0, longest_wait=10.0, retry_silence=False)
KEY_ADVICE = "a free key from semanticscholar.org/product/api in PAPERREAD_S2_API_KEY helps"


class Scholar:
    def __init__(self, settings: Settings, policy: RetryPolicy = BRIEF) -> None:
        self._url = settings.url("PAPERREAD_S2_URL")
        self._key = settings.s2_key
        if self._key and not (self._key.isascii() and self._key.isprintable()):
            raise ServiceError("PAPERREAD_S2_API_KEY holds characters that no key has", "Reset it.")
        # A key allows one request a second. Without one, the pool is everyone's anyway.
        pace = Pace(settings.shared_cache, self._url, 1.0 if self._key else 0.0)
        headers = {"x-api-key": self._key} if self._key else None
        self._client = Client("Semantic Scholar", pace, policy, secret_headers=headers)

    def records(self, ids: Sequence[str], fields: str = FIELDS) -> dict[str, ScholarRecord]:
        """Look up arXiv ids, without versions, and DOIs. An unknown one is left out."""
        found: dict[str, ScholarRecord] = {}
        for start in range(0, len(ids), BATCH):
            batch = ids[start : start + BATCH]
            body = {"ids": [scholar_id(name) for name in batch]}
            reply = self._ask("graph/v1/paper/batch", params={"fields": fields}, json=body)
            if reply is None:
                continue
            if not isinstance(reply, list) or len(reply) != len(batch):
                raise ServiceError("Semantic Scholar sent a reply that does not fit the request")
            pairs = zip(batch, map(parse_record, reply), strict=True)
            found |= {name: record for name, record in pairs if record}
        return found

    def links(self, name: str, kind: str, offset: int = 0) -> Links:
        """Return a page of a paper's "references" or "citations". They come in no useful order."""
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

    def _ask(self, path: str, **options: Any) -> Any:
        """Return the reply, or None if the paper or all the papers are unknown."""
        status, reply = self._client.json(f"{self._url}/{path}", (400, 401, 403, 404), **options)
        if status == 200:
            return reply
        if status == 404 or "no valid paper" in str(mapping(reply).get("error")).lower():
            return None
        if status != 400 and self._key:
            raise ServiceError(
                "Semantic Scholar rejected the key in PAPERREAD_S2_API_KEY or S2_API_KEY",
                "Correct it or unset it.",
            )
        raise ServiceError(f"Semantic Scholar refused the request (HTTP {status})")


def _in_path(name: str) -> str:
    return quote(scholar_id(name), safe=":/").replace("/.", "%2F.")


def scholar_id(name: str) -> str:
    return f"DOI:{name}" if is_doi(name) else f"ARXIV:{name}"
