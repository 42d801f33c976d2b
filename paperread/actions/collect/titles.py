"""Finds the paper that a title names, and never picks one of several in silence."""

from dataclasses import replace

from paperread.actions.discover.picks import remember_table
from paperread.errors import AmbiguousError, NotFoundError, Remedy, ServiceError
from paperread.library.store import Library
from paperread.model.identifiers import Identifier
from paperread.model.matching import authors_agree, same_title
from paperread.model.paper import Paper
from paperread.model.text import shorten
from paperread.model.works import difference_in_words, same_work
from paperread.services.arxiv import Arxiv
from paperread.services.arxiv_query import Search
from paperread.services.scholar import PATIENT, Scholar

_MOST_CANDIDATES = 8
_ARXIV_RESULTS = 25


def find_by_title(library: Library, title: str, held: Paper | None = None) -> Identifier:
    """`held` is a record that was read from a PDF or a .bib file, which the paper must fit."""
    candidates, failures = _candidates(library, title)
    exact = [paper for paper in candidates if same_title(title, paper.title)]
    fitting = [paper for paper in exact if not held or _fits(held, paper)]
    if len(fitting) == 1:
        return Identifier(fitting[0].id)
    quoted, paper_id = f'"{shorten(title, 70)}"', held.id if held else None
    if shown := (fitting or exact or candidates)[:_MOST_CANDIDATES]:
        remember_table(library, [paper.id for paper in shown])
        how = f"{len(fitting)} papers have" if fitting else "No paper is sure to have"
        remedy = Remedy("Take one of the candidates", "fetch", pick="1")
        if held:
            remedy = Remedy("Complete the record from one", "fetch", pick="1", to=held.key)
        raise AmbiguousError(f"{how} the title {quoted}.", paper_id, remedy, shown)
    if failures:
        raise ServiceError(f"{failures[0].cause}, so {quoted} could not be looked up")
    raise NotFoundError(
        f"Neither arXiv nor Semantic Scholar has a paper called {quoted}.",
        paper_id,
        Remedy("Give an id such as 1706.03762 or a DOI, or look for its words", "search", "WORDS"),
    )


def _candidates(library: Library, title: str) -> tuple[list[Paper], list[ServiceError]]:
    """Semantic Scholar gives only its best match, so arXiv is asked for rivals too."""
    settings, watcher = library.settings, library.watcher
    papers: list[Paper] = []
    failures = []
    watcher.status("Looking for the title")
    try:
        query = Search(title).query()
        papers += (
            Arxiv(settings, watcher.status).search(query, False, _ARXIV_RESULTS, brief=True).papers
            if query
            else ()
        )
    except ServiceError as error:
        failures.append(error)
    try:
        best = Scholar(settings, PATIENT, watcher).best_match(title)
    except ServiceError as error:
        return papers, [*failures, error]
    return ([best, *(p for p in papers if not same_work(p, best))] if best else papers), failures


def _fits(held: Paper, found: Paper) -> bool:
    if held.guessed and not authors_agree(held.creators, found.creators):
        held = replace(held, authors=(), family_names=())  # they may be what was misread
    return not difference_in_words(held, found)
