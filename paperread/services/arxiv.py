"""Asks arXiv's API for records."""

from collections.abc import Callable, Iterator, Sequence

from paperread.errors import Remedy, ServiceError
from paperread.model.identifiers import Identifier
from paperread.model.paper import ARXIV, Paper
from paperread.model.text import first_few
from paperread.services.arxiv_feed import Feed, parse_feed
from paperread.services.arxiv_oai import parse_record
from paperread.services.http import Client, RetryPolicy
from paperread.services.pace import Pace
from paperread.services.replies import GarbledError
from paperread.settings import Settings

BATCH = 500
PAGE = 200
_MOST_ONE_BY_ONE = 60  # three minutes at arXiv's pace
_BRIEF = RetryPolicy(tries=3, silence=8, longest_wait=4, retry_silence=False)
_MOST_NAMED = 3
_LONGEST_GET = 100  # ids; more would not fit a URL


class Arxiv:
    def __init__(self, settings: Settings, waiting: Callable[[str], None] = lambda _: None) -> None:
        self._settings, self._waiting = settings, waiting
        self._url = settings.url("PAPERREAD_ARXIV_API_URL")
        self._client = self._client_for(self._url, RetryPolicy())

    def papers(self, wanted: Sequence[Identifier]) -> Iterator[dict[str, Paper | None]]:
        """Yield the records by id, with None for an id or a version that arXiv does not have."""
        has_other_way = len(wanted) <= _MOST_ONE_BY_ONE
        if has_other_way:
            self._client = self._client_for(self._url, _BRIEF)
        for start in range(0, len(wanted), BATCH):
            batch = wanted[start : start + BATCH]
            try:
                found = {paper.id: paper for paper in self._batch(batch)}
            except ServiceError as error:
                if not has_other_way:
                    raise
                yield from self._one_by_one(batch, error)
                continue
            fitting = (
                (name, paper)
                for name, version in batch
                if (paper := found.get(name)) and version in (None, paper.version)
            )
            yield dict.fromkeys(dict(batch)) | dict(fitting)

    def search(self, query: str, newest_first: bool, limit: int, brief: bool = False) -> Feed:
        """Return up to `limit` results, and how many there are in all."""
        if brief:
            self._client = self._client_for(self._url, _BRIEF)
        found: dict[str, Paper] = {}
        start, total = 0, limit
        order = "submittedDate" if newest_first else "relevance"
        while start < min(limit, total):
            page = {"start": start, "max_results": min(limit - start, PAGE)}
            feed = self.query(
                {"search_query": query, "sortBy": order, "sortOrder": "descending", **page}
            )
            if feed.error:
                raise ServiceError(f"arXiv rejected the search ({feed.error})", "Try other words.")
            found |= {paper.id: paper for paper in feed.papers}
            start, total = start + (len(feed.papers) or PAGE), feed.total
        return Feed(tuple(found.values())[:limit], total)

    def query(self, parameters: dict[str, str | int], post: bool = False) -> Feed:
        def read(status: int, body: bytes) -> Feed:
            if status not in (200, 400):
                raise ServiceError(f"arXiv refused the request (HTTP {status})")
            try:
                feed = parse_feed(body)
            except ValueError as error:
                if status == 400:
                    return Feed(error="HTTP 400")
                raise GarbledError(str(error)) from error
            promised = feed.total > int(parameters.get("start", 0))
            if promised and not feed.papers and b"<entry" not in body:
                raise GarbledError("sent an empty page although it has results")
            return feed

        return self._client.request(self._url, read, **{"data" if post else "params": parameters})

    def _client_for(self, url: str, policy: RetryPolicy) -> Client:
        """The query API and OAI-PMH share one pace, which goes by the name of the first."""
        pace = Pace(self._settings.shared_cache, self._url, self._settings.arxiv_delay(url))
        return Client(self._settings, ARXIV, pace, policy, self._waiting)

    def _one_by_one(
        self, wanted: Sequence[Identifier], api_failure: ServiceError
    ) -> Iterator[dict[str, Paper | None]]:
        """OAI-PMH often stays up when the query API does not.

        It has only the latest version's title and authors, so an older version gets no record.
        """
        url = self._settings.url("PAPERREAD_ARXIV_OAI_URL")
        client = self._client_for(url, _BRIEF)

        def read(status: int, body: bytes) -> Paper | None:
            if status != 200:
                raise ServiceError(f"arXiv refused the request (HTTP {status})")
            try:
                return parse_record(body)
            except ValueError as error:
                raise GarbledError(str(error)) from error

        latest: dict[str, str] = {}  # by the older version that was asked for
        for name, version in wanted:
            query = {"verb": "GetRecord", "metadataPrefix": "arXivRaw"}
            try:
                paper = client.request(
                    url, read, params=query | {"identifier": f"oai:arXiv.org:{name}"}
                )
            except ServiceError as error:
                raise api_failure from error
            if not paper or paper.id != name or (version or 0) > (paper.version or 0):
                yield {name: None}
            elif version in (None, paper.version):
                yield {name: paper}
            else:
                latest[str(Identifier(name, version))] = str(Identifier(name, paper.version))
        if latest:
            raise ServiceError(
                f"{api_failure.cause}, so the title and the authors of "
                f"{first_few([*latest], _MOST_NAMED)} are not known",
                remedy=Remedy("Or take the latest version", "fetch", *latest.values()),
            )

    def _batch(self, batch: Sequence[Identifier]) -> tuple[Paper, ...]:
        """One id that arXiv rejects fails the whole request, so it is singled out."""
        if not batch:
            return ()
        ids = ",".join(map(str, batch))
        feed = self.query({"id_list": ids, "max_results": len(batch)}, len(batch) > _LONGEST_GET)
        if feed.error is None or len(batch) == 1:
            return feed.papers
        innocent = [identifier for identifier in batch if identifier.id not in feed.error]
        if len(innocent) < len(batch):
            return self._batch(innocent)
        half = len(batch) // 2
        return self._batch(batch[:half]) + self._batch(batch[half:])
