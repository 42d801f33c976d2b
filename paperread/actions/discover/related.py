"""related: what to read before a paper, after it, and beside it."""

from dataclasses import dataclass

from paperread.actions.discover import suggestions
from paperread.actions.discover.links import LinkSource
from paperread.actions.discover.picks import remember_table
from paperread.actions.results import Fields, OfferedPaper, Result, folder_of_copy
from paperread.actions.study.notes.plan import plan_paper
from paperread.actions.study.understanding.structure import outline_of
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model.linked_papers import Links
from paperread.model.paper import Paper
from paperread.model.ranges import check_range

_MOST_ROWS = 30  # in each list


@dataclass(frozen=True)
class SuggestedPaper(OfferedPaper):
    reason: str

    def fields(self) -> Fields:
        return super().fields() | {"reason": self.reason}


@dataclass(frozen=True)
class Related(Result):
    paper: Paper
    read_first: list[SuggestedPaper]
    read_next: list[SuggestedPaper]
    similar: list[SuggestedPaper]
    citing: Links | None  # what `read_next` was ranked from
    checked: str | None  # the day of Semantic Scholar's oldest reply that was used

    def fields(self) -> Fields:
        return {
            "id": self.paper.id,
            "read_first": self.read_first,
            "read_next": self.read_next,
            "similar": self.similar,
            "citations_ranked": self.citing and self.citing.rows,
            "citations_complete": self.citing and self.citing.next is None,
            "checked": self.checked,
        }


def related(library: Library, name: str | None, limit: int = 5, refresh: bool = False) -> Related:
    """The first list is added to the notes, if there are any. `fetch` can then pick rows."""
    check_range("--limit", limit, 1, _MOST_ROWS)
    paper = lookup.choose(library, name)
    outline, source = outline_of(library, paper), LinkSource(library, paper, refresh)
    if not source.name:
        library.warn(
            "Semantic Scholar cannot be asked about a paper with no arXiv id or DOI, so only its "
            "own bibliography is used."
        )
    first = suggestions.read_first(paper, outline, source.references(), limit)
    following = suggestions.read_next(citing := source.citations(), [paper], limit)
    shown = [paper, *(row.paper for row in first + following)]
    alike = suggestions.similar(source.similar(), shown, limit)
    if first and library.folder(paper).held_notes:
        plan_paper(library, paper, refresh=True, only="survey.read-first")
    remember_table(library, [row.paper.id for row in first + following + alike])

    def offered(rows: list[suggestions.Suggestion]) -> list[SuggestedPaper]:
        return [SuggestedPaper(r.paper, folder_of_copy(library, r.paper), r.reason) for r in rows]

    with library.index.visit():
        lists = offered(first), offered(following), offered(alike)
    return Related(paper, *lists, citing, min(source.dates, default=None))
