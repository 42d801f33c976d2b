"""What to read before a paper, after it, and beside it."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from typing import TYPE_CHECKING

from paperread.actions.watcher import Watcher
from paperread.errors import PaperreadError
from paperread.library.cache import DAY, Cache
from paperread.library.store import Library
from paperread.model.outline import Outline
from paperread.model.paper import Paper
from paperread.model.plain_data import rebuild
from paperread.model.suggestions import Link, Links, Suggestion, read_first, read_next, similar

if TYPE_CHECKING:
    from paperread.services.scholar import Scholar

FRESH_FOR = 7 * DAY
CITATION_PAGES = 3


@dataclass
class Related:
    read_first: list[Suggestion]
    read_next: list[Suggestion]
    similar: list[Suggestion]
    citing: Links | None  # what `read_next` was ranked from
    checked: str | None  # the day of Semantic Scholar's oldest reply that was used
    warnings: list[str] = field(default_factory=list)


def related(
    library: Library, paper: Paper, outline: Outline, limit: int, refresh: bool, watcher: Watcher
) -> Related:
    source = _Source(library, paper, refresh, watcher)
    name = source.name
    pools = (
        ["all-cs", "recent"] if any(c.startswith("cs.") for c in paper.categories) else ["recent"]
    )
    references = source.links("references", lambda s: _pages(s, name, "references", 1))
    citing = source.links("citations", lambda s: _pages(s, name, "citations", CITATION_PAGES))
    alike = source.links("similar", lambda s: Links(tuple(map(Link, s.similar(name, pools)))))
    first = read_first(paper, outline, references, limit)
    following = read_next(citing, [paper], limit)
    others = similar(alike, [paper, *(row.paper for row in first + following)], limit)
    return Related(
        first, following, others, citing, min(source.dates, default=None), source.warnings
    )


def known_read_first(library: Library, paper: Paper, outline: Outline) -> list[Suggestion]:
    """The same list without a request, from the bibliography and whatever is cached."""
    return read_first(
        paper, outline, _Source(library, paper, False, Watcher()).cached("references"), 5
    )


def _pages(scholar: "Scholar", name: str, kind: str, most: int) -> Links:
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


class _Source:
    """Semantic Scholar behind the cache. After one failure, only the cache is asked."""

    def __init__(self, library: Library, paper: Paper, refresh: bool, watcher: Watcher) -> None:
        self.name = paper.arxiv_id or paper.doi or ""
        self.dates: list[str] = []
        self.warnings: list[str] = []
        self._library, self._refresh, self._watcher = library, refresh, watcher
        self._cache = Cache(library.settings.cache / "related")
        if not self.name:
            self.warnings.append(
                "Semantic Scholar cannot be asked about a paper with no arXiv id or DOI, so only "
                "its own bibliography is used."
            )

    def cached(self, kind: str, max_age: float | None = None) -> Links | None:
        cached = self._cache.get(f"{kind} {self.name}", max_age)
        if not cached or not (links := rebuild(Links, cached.value)):
            return None
        self.dates.append(cached.date)
        return links

    def links(self, kind: str, ask: Callable[["Scholar"], Links]) -> Links | None:
        if not self._refresh and (fresh := self.cached(kind, FRESH_FOR)):
            return fresh
        if not self.warnings:
            from paperread.services.http import ServiceError
            from paperread.services.scholar import KEY_ADVICE, PATIENT, Scholar

            settings = self._library.settings
            self._watcher.status(f"Asking Semantic Scholar for {kind}")
            try:
                links = ask(Scholar(settings, PATIENT))
            except ServiceError as error:
                advice = "" if settings.s2_key else f"; {KEY_ADVICE}"
                self.warnings.append(
                    f"{error.cause}, so the lists rest on the paper's own bibliography and on "
                    f"earlier replies. Try again later{advice}."
                )
            else:
                self.dates.append(self._cache.put(f"{kind} {self.name}", asdict(links)).date)
                return links
        return self.cached(kind)
