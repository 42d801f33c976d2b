"""The papers that Semantic Scholar links to a paper, behind a cache."""

from collections.abc import Callable
from dataclasses import asdict, replace

from paperread.actions.discover.suggestions import read_next
from paperread.errors import PaperreadError, ServiceError
from paperread.library.cache import DAY
from paperread.library.store import Library
from paperread.model.linked_papers import Link, Links
from paperread.model.paper import Paper, scholar_name
from paperread.model.plain_data import rebuild
from paperread.services.http import NoAnswerError
from paperread.services.scholar import PATIENT, Scholar, key_advice

FRESH_FOR = 7 * DAY
CITATION_PAGES = 3


def _pages(scholar: Scholar, name: str, kind: str, most: int) -> Links:
    """A later page that fails costs only itself."""
    links = scholar.links(name, kind)
    for _ in range(most - 1):
        if links.next is None:
            break
        try:
            more = scholar.links(name, kind, links.next)
        except PaperreadError:
            break
        links = replace(more, links=links.links + more.links, rows=links.rows + more.rows)
    if kind == "references":
        return links
    best = {id(row.paper) for row in read_next(links, [], 100)}  # no other can ever be shown
    return replace(links, links=tuple(link for link in links.links if id(link.paper) in best))


class LinkSource:
    """Each list is asked for by itself, and comes from the cache if that fails."""

    def __init__(self, library: Library, paper: Paper, refresh: bool = False) -> None:
        self.name = scholar_name(paper)
        self.dates: list[str] = []  # of the replies that were used
        self._library, self._paper, self._refresh = library, paper, refresh
        self._cache = library.cache("related")
        self._may_ask = bool(self.name)

    def references(self) -> Links | None:
        return self._links("references", lambda s: _pages(s, self.name, "references", 1))

    def citations(self) -> Links | None:
        return self._links("citations", lambda s: _pages(s, self.name, "citations", CITATION_PAGES))

    def similar(self) -> Links | None:
        is_cs = any(category.startswith("cs.") for category in self._paper.categories)
        pools = ["all-cs", "recent"] if is_cs else ["recent"]
        return self._links(
            "similar", lambda s: Links(tuple(map(Link, s.similar(self.name, pools))))
        )

    def cached(self, kind: str, max_age: float | None = None) -> Links | None:
        cached = self._cache.get(f"{kind} {self.name}", max_age)
        if not cached or not (links := rebuild(Links, cached.value)):
            return None
        self.dates.append(cached.date)
        return links

    def _links(self, kind: str, ask: Callable[[Scholar], Links]) -> Links | None:
        if not self._refresh and (fresh := self.cached(kind, FRESH_FOR)):
            return fresh
        if self._may_ask:
            settings = self._library.settings
            self._library.watcher.status(f"Asking Semantic Scholar for {kind}")
            try:
                links = ask(Scholar(settings, PATIENT, self._library.watcher))
            except ServiceError as error:
                # A refusal may pass by the next request. Silence would only cost the wait again.
                self._may_ask = not isinstance(error, NoAnswerError)
                self._library.warn(
                    f"{error.cause}, so some lists rest on the paper's own bibliography or on "
                    f"earlier replies. Try again later.{key_advice(settings)}"
                )
            else:
                self.dates.append(self._cache.put(f"{kind} {self.name}", asdict(links)).date)
                return links
        return self.cached(kind)
