"""Searches arXiv."""

import re
from dataclasses import asdict
from datetime import date
from difflib import get_close_matches

from paperread.actions.collect.records import with_count
from paperread.actions.discover.picks import remember_table
from paperread.actions.inquiry import Inquiry
from paperread.actions.results import OfferedPaper, folder_of_copy
from paperread.disk.text import read_text
from paperread.errors import UsageError
from paperread.library.cache import DAY
from paperread.library.store import Library
from paperread.model.matching import title_key
from paperread.model.paper import SCHOLAR, Paper
from paperread.model.plain_data import rebuild
from paperread.model.ranges import check_range
from paperread.model.selection import Values, as_list, split_values
from paperread.resources import shipped_templates
from paperread.services.arxiv import Arxiv
from paperread.services.arxiv_feed import Feed
from paperread.services.arxiv_query import Search
from paperread.services.scholar import BRIEF, INSISTENT, key_advice

SEARCH_ORDERS = ("relevance", "date", "citations")
CITATION_POOL = 100  # arXiv cannot sort by citations, so its best matches are sorted here
_MOST_RESULTS = 2000
_CATEGORIES = "arxiv-categories.txt"
_OFTEN_MEANT = {"ml": ["cs.LG", "stat.ML"], "nlp": ["cs.CL"], "dl": ["cs.LG"], "rl": ["cs.LG"]}


class SearchResults(list[OfferedPaper]):
    total = 0  # of arXiv's matches
    ranked = 0  # how many of them were compared


def search(
    library: Library,
    words: str = "",
    category: Values = None,
    author: Values = None,
    since: str | None = None,
    order: str = "relevance",
    limit: int = 10,
) -> SearchResults:
    """Without words, relevance means the newest. `fetch` can then pick from the results."""
    if order not in SEARCH_ORDERS:
        raise UsageError(f"{order!r} is no order. Choose from {', '.join(SEARCH_ORDERS)}.")
    check_range("--limit", limit, 1, _MOST_RESULTS)
    categories = tuple(_category(library, name) for name in split_values(category))
    wanted = Search(words, categories, tuple(as_list(author)), _day(since) if since else None)
    if not wanted.query():
        raise UsageError("Nothing to search for. Give words, --category or --author.")
    library.watcher.status("Asking arXiv")
    arxiv = Arxiv(library.settings, library.watcher.status)
    newest = order == "date" or (order == "relevance" and not wanted.has_words)
    size = max(limit, CITATION_POOL) if order == "citations" else limit
    feed = _cached(library, arxiv, wanted.query(), newest, size)
    papers = list(feed.papers)
    if order == "relevance" and wanted.has_words:
        title = title_key(wanted.words)
        unseen = feed.total > len(papers) and len(wanted.words.split()) > 1
        if unseen and all(title_key(paper.title) != title for paper in papers):
            titled = _cached(library, arxiv, wanted.query(title_only=True), False, 50).papers
            papers += [paper for paper in titled if title_key(paper.title) == title]
        # Of several papers with the very title, the first to bear it is the one that people mean.
        papers.sort(key=lambda p: (0, p.year or 0) if title_key(p.title) == title else (1, 0))
    counted = _with_counts(library, papers[:size], insist=order == "citations")
    if order == "citations":
        counted.sort(key=lambda p: 1 if p.citation_count is None else -p.citation_count)
    with library.index.visit():
        results = SearchResults(
            OfferedPaper(p, folder_of_copy(library, p)) for p in counted[:limit]
        )
    results.total, results.ranked = feed.total, len(papers)
    if results:
        remember_table(library, [result.paper.id for result in results])
    return results


def _day(text: str) -> date:
    found = re.fullmatch(r"([12]\d{3})(?:[-/](\d\d?)(?:[-/](\d\d?))?)?", text.strip())
    try:
        return date(*(int(part) for part in (found.groups("1") if found else ("0", "0", "0"))))
    except ValueError:
        raise UsageError(f"{text!r} is no date. Give 2024, 2024-06 or 2024-06-15.") from None


def _cached(library: Library, arxiv: Arxiv, query: str, newest: bool, limit: int) -> Feed:
    """arXiv gives the same answer all day."""
    cache = library.cache("searches")
    name = f"{library.settings.url('PAPERREAD_ARXIV_API_URL')} {query} {newest} {limit}"
    cached = cache.get(name, DAY)
    if cached and cached.date == date.today().isoformat() and (feed := rebuild(Feed, cached.value)):
        return feed
    feed = arxiv.search(query, newest, limit)
    if feed.papers:  # an empty answer may be a spurious one
        cache.put(name, asdict(feed))
    return feed


def _with_counts(library: Library, papers: list[Paper], insist: bool) -> list[Paper]:
    inquiry = Inquiry(library, INSISTENT if insist else BRIEF)
    inquiry.ask_scholar(paper.id for paper in papers)
    if failure := inquiry.failures.get(SCHOLAR):
        which = "some" if inquiry.scholar else "the"
        advice = key_advice(library.settings)
        library.warn(f"{failure.cause}, so {which} counts are unknown. Try again later.{advice}")
    return [with_count(paper, inquiry.scholar.get(paper.id)) for paper in papers]


def _category(library: Library, typed: str) -> str:
    own = library.templates / _CATEGORIES
    text = read_text(own if own.is_file() else shipped_templates() / _CATEGORIES, 2**20)
    known: dict[str, str] = {}
    for archive, *classes in (line.split() for line in text.splitlines() if line[:1].isalpha()):
        known |= {f"{archive}.{name}".lower(): f"{archive}.{name}" for name in classes}
        # These two were once categories themselves, and their older papers still say so.
        ending = "*" if archive in ("astro-ph", "cond-mat") else ".*" if classes else ""
        known[archive] = archive + ending
    name = typed.strip().lower().rstrip(".*")
    if name in known:
        return known[name]
    subject = name.rpartition(".")[2]
    near = _OFTEN_MEANT.get(subject, []) + [
        v for k, v in known.items() if k.endswith(f".{subject}")
    ]
    near += [known[k] for k in get_close_matches(name, known, 4, 0.3)]
    swapped = [v for k, v in known.items() if sorted(k) == sorted(name)]
    names = list(dict.fromkeys(n.rstrip(".*") for n in swapped + near))[:5] or ["cs.LG", "hep-th"]
    raise UsageError(f"arXiv has no category {typed!r}. The nearest are {', '.join(names)}.")
