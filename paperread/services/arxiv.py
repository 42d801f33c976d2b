"""Asks arXiv's API for records."""

from collections.abc import Callable, Sequence

from paperread.errors import ServiceError
from paperread.model.identifiers import Identifier
from paperread.model.paper import Paper
from paperread.services.arxiv_feed import Feed, parse_feed
from paperread.services.http import Client, RetryPolicy
from paperread.services.pace import Pace
from paperread.services.replies import GarbledError
from paperread.settings import Settings

BATCH = 500
PAGE = 200
_LONGEST_GET = 100  # ids; more would not fit a URL


class Arxiv:
    def __init__(self, settings: Settings, waiting: Callable[[str], None] = lambda _: None) -> None:
        self._url = settings.url("PAPERREAD_ARXIV_API_URL")
        pace = Pace(settings.shared_cache, self._url, settings.arxiv_delay(self._url))
        self._client = Client("arXiv", pace, RetryPolicy(), waiting)

    def papers(self, wanted: Sequence[Identifier]) -> dict[str, Paper]:
        """Return the records by id. An id or a version that arXiv does not have is left out."""
        found: dict[str, Paper] = {}
        for start in range(0, len(wanted), BATCH):
            batch = wanted[start : start + BATCH]
            versions = dict(batch)
            for paper in self._batch(batch):
                if paper.id in versions and versions[paper.id] in (None, paper.version):
                    found[paper.id] = paper
        return found

    def search(self, query: str, newest_first: bool, limit: int) -> Feed:
        """Return up to `limit` results, and how many there are in all."""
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
