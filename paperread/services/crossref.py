"""Asks Crossref for the records of DOIs."""

from collections.abc import Callable, Iterator, Sequence
from urllib.parse import quote

from paperread.errors import ServiceError
from paperread.model.paper import Paper
from paperread.services.crossref_works import parse_work
from paperread.services.http import Client, RetryPolicy
from paperread.services.pace import Pace
from paperread.services.values import items, mapping
from paperread.settings import Settings

BATCH = 100
_LONGEST_FILTER = 3500  # bytes, once encoded; a request line may be about 4,096
# Prefixes of large publishers, which register every DOI with Crossref and with no other registry.
_OWN_PREFIXES = frozenset(
    """1002 1006 1007 1016 1017 1021 1023 1029 1037 1038 1039 1051 1056 1063 1073 1080 1086 1088
    1089 1090 1093 1097 1098 1101 1103 1109 1111 1112 1117 1121 1126 1136 1137 1140 1142 1145 1146
    1155 1162 1177 1186 1214 1287 1364 1371 1609 1613 2307 3389 3390 3847
    18653 21437 24963""".split()
)


def would_know(doi: str) -> bool:
    """Whether Crossref's not knowing this DOI means that there is no such DOI."""
    return doi.partition("/")[0].removeprefix("10.") in _OWN_PREFIXES


class Crossref:
    def __init__(self, settings: Settings, waiting: Callable[[str], None] = lambda _: None) -> None:
        self._url = settings.url("PAPERREAD_CROSSREF_URL")
        # Anonymous callers get one list or five single records a second.
        self._pace = Pace(settings.shared_cache, self._url, 0.2)
        self._client = Client(
            settings, "Crossref", self._pace, RetryPolicy(tries=3, silence=20), waiting
        )

    def works(self, dois: Sequence[str]) -> Iterator[dict[str, Paper | None]]:
        """Yield the records by DOI. One that is None may still exist, with another registry."""
        for batch in _batches(dois):
            listed = {paper.id: paper for paper in self._list(batch) if paper} if batch[1:] else {}
            yield {doi: listed[doi] for doi in batch if doi in listed}
            for doi in batch:
                if doi not in listed:  # an alias is in no list, and leads on when asked for alone
                    yield {doi: self._work(doi)}

    def _work(self, doi: str) -> Paper | None:
        # The slash is encoded too, so that no DOI can name another path.
        status, reply = self._client.json(f"{self._url}/works/{quote(doi, safe='')}", (404,))
        return parse_work(mapping(reply).get("message")) if status == 200 else None

    def _list(self, dois: Sequence[str]) -> list[Paper | None]:
        query = {"filter": ",".join(f"doi:{doi}" for doi in dois), "rows": len(dois)}
        with self._client.turn():
            _, reply = self._client.json(f"{self._url}/works", params=query)
            self._pace.hold(1.0)
        message = mapping(mapping(reply).get("message"))
        if "items" not in message:
            raise ServiceError("Crossref sent a reply that does not fit the request")
        return [parse_work(work) for work in items(message["items"])]


def _batches(dois: Sequence[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for doi in dois:
        if "," in doi:  # it would split the filter
            yield [doi]
            continue
        length = len(quote(f"doi:{doi},", safe=""))
        if batch and (len(batch) == BATCH or size + length > _LONGEST_FILTER):
            yield batch
            batch, size = [], 0
        batch.append(doi)
        size += length
    if batch:
        yield batch
