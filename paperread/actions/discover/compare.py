"""compare: sets papers side by side, and gathers what their tables report."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from paperread.actions.discover.reported.data_sets import DataSets, data_set_key, is_private
from paperread.actions.discover.reported.numbers import Reported
from paperread.actions.discover.reported.report import Report, report_of
from paperread.actions.kinship import reference_to
from paperread.actions.manage.listing import chosen_papers
from paperread.actions.results import Fields, Result
from paperread.actions.study.code.implementations import implementations
from paperread.actions.study.recall.digest import digest_of
from paperread.actions.study.understanding.structure import content_of, outline_of
from paperread.errors import UsageError
from paperread.library.store import Library
from paperread.model.content import Area, Cell
from paperread.model.headed import HeadedPart
from paperread.model.notation import skeleton
from paperread.model.outline import Outline, Quote, Reference, Table
from paperread.model.paper import Paper
from paperread.model.remarks import MAIN_QUESTIONS
from paperread.model.selection import Selection
from paperread.model.tex import plain
from paperread.model.venues import is_published, where_published
from paperread.notes.selection import claims

MOST_PAPERS = 30
_NAME_WORDS = 3  # of a title, by which a sentence may name its paper
_NOT_FOUND = "all of it, since it was not found in the PDF"
_NO_TABLE = "all of its results, since no table was found, and only tables are read"
_CITATION = re.compile(r"\d+[a-z]?[,;\])]")


@dataclass(frozen=True)
class Citing(Result):
    cited: Paper
    reference: Reference
    quote: Quote | None  # None if only the bibliography names it

    def fields(self) -> Fields:
        sentence = {"sentence": self.quote and self.quote.text}
        page = {"page": self.quote and self.quote.page}
        return {"id": self.cited.id, "key": self.cited.key} | sentence | page


@dataclass(frozen=True)
class ReportedNumber(Result):
    paper: Paper
    cell: Reported
    table: str  # its number, as printed
    subject: str  # the first sentence of its caption
    page: int
    area: Area | None  # of the cell

    def fields(self) -> Fields:
        cell = self.cell
        return {
            "id": self.paper.id,
            "key": self.paper.key,
            "method": cell.method,
            "setting": cell.setting or None,
            "value": cell.value,
            "table": self.table,
            "page": self.page,
            "row": cell.row,
            "column": cell.column,
        }


@dataclass(frozen=True)
class ResultGroup(Result):
    """The numbers for one data set and metric, paper by paper and in their tables' order."""

    data_set: str | None
    metric: str
    numbers: list[ReportedNumber]

    @property
    def is_shared(self) -> bool:
        return len({number.paper.id for number in self.numbers}) > 1

    @property
    def title(self) -> str:
        return self.metric + (f" on {self.data_set}" if self.data_set else ", data set not known")

    def fields(self) -> Fields:
        named = {"data_set": self.data_set, "metric": self.metric}
        return named | {"shared": self.is_shared, "numbers": self.numbers}


class PrintedPart(NamedTuple):
    title: str
    rows: list[list[str]]  # the first holds the heads
    labels: list[int]  # the columns that each piece repeats, where it is too wide


@dataclass(frozen=True)
class LeftOut(Result):
    """What of one table is not among the results. A table with no number stands for the paper."""

    paper: Paper
    table: Table
    subject: str  # the first sentence of its caption
    what: str  # and why
    is_shown: bool  # as it is printed, since it holds results that have no sure labels

    @property
    def as_printed(self) -> list[PrintedPart]:
        """None of its parts, unless it is shown."""
        table = self.table
        return [
            PrintedPart(part.title, table.flat(part), HeadedPart(table, part).label_columns)
            for part in (table.parts if self.is_shown else ())
        ]

    def fields(self) -> Fields:
        table = self.table
        parts = [{"title": part.title or None, "rows": part.rows} for part in self.as_printed]
        return {
            "id": self.paper.id,
            "key": self.paper.key,
            "table": table.number or None,
            "page": table.page,
            "caption": table.caption,
            "left_out": self.what,
            "as_printed": parts or None,
        }


@dataclass(frozen=True)
class ComparedPaper(Result):
    paper: Paper
    venue: str | None
    code: list[str]  # the authors' own
    other_code: list[str]  # which the paper mentions, or a user has added
    claim: Quote | None
    answers: dict[str, str]  # as typed, by the words of MAIN_QUESTIONS
    data_sets: list[str]  # that its tables name
    data_sets_in_text: list[str]
    metrics: list[str]
    table_count: int
    unread_tables: list[str]  # whose cells are not known
    cites: list[Citing]
    references: tuple[Reference, ...]  # to which a "[5]" of its own points

    def fields(self) -> Fields:
        paper, own = self.paper, {k: v for k, v in vars(self).items() if k != "paper"}
        del own["references"]
        record = {"id": paper.id, "key": paper.key, "title": paper.title, "year": paper.year}
        counts = {"citation_count": paper.citation_count, "citations_source": paper.count_source}
        claim = self.claim and {"text": self.claim.text, "page": self.claim.page}
        return record | counts | own | {"claim": claim}


@dataclass(frozen=True)
class PaperComparison(Result):
    papers: list[ComparedPaper]
    results: list[ResultGroup]  # those of several papers first
    left_out: list[LeftOut]

    def fields(self) -> Fields:
        return {"papers": self.papers, "results": self.results, "left_out": self.left_out}


def compare(library: Library, names: Sequence[str], selection: Selection) -> PaperComparison:
    """No request is made."""
    papers = chosen_papers(library, names, selection) if names or selection != Selection() else []
    if not 2 <= len(papers) <= MOST_PAPERS:
        raise UsageError(
            f"A comparison takes 2 to {MOST_PAPERS} papers, and {len(papers):,} were chosen. "
            "Name them, or choose them with a filter such as a tag."
        )
    compared, numbers, left_out = [], list[ReportedNumber](), list[LeftOut]()
    for paper in papers:
        outline, content = outline_of(library, paper), content_of(library, paper)
        for warning in outline.warnings:
            library.warn(f"{paper.key}: {warning}")
        texts = (passage.text for passage in content.passages if passage.kind != "reference")
        data_sets, own = DataSets(texts, outline.tables), list[ReportedNumber]()
        named: list[str] = []
        for index, table in enumerate(outline.tables):
            report = report_of(table, data_sets, outline.abstract or paper.abstract or "")
            own += _numbers(paper, table, content.cells[index] if content.cells else (), report)
            named += report.data_sets
            if what := report.left_out:
                left_out += [LeftOut(paper, table, report.subject, what, report.has_more_results)]
        left_out += _not_found(paper, outline.tables)
        compared.append(_compared(library, paper, outline, data_sets, named, own, papers))
        numbers += own
    return PaperComparison(compared, _grouped(numbers), left_out)


def _not_found(paper: Paper, tables: Sequence[Table]) -> list[LeftOut]:
    """The tables that the paper's numbering skips, or the whole paper if none was found."""
    if not tables:
        return [LeftOut(paper, Table("", "", 0), "", _NO_TABLE, False)]
    numbers = {int(table.number) for table in tables if table.number.isdecimal()}
    skipped = (n for n in range(1, max(numbers, default=0)) if n not in numbers)
    return [LeftOut(paper, Table(str(n), "", 0), "", _NOT_FOUND, False) for n in skipped]


def _numbers(
    paper: Paper, table: Table, cells: Sequence[Cell], report: Report
) -> Iterator[ReportedNumber]:
    areas = {
        (cell.row + down, cell.column + across): cell.area
        for cell in cells
        for down, across in product(range(cell.height), range(cell.width))
    }
    for number in report.numbers:
        area = areas.get((number.row, number.column))
        page = area.page if area else table.page
        yield ReportedNumber(paper, number, table.number, report.subject, page, area)


def _compared(
    library: Library,
    paper: Paper,
    outline: Outline,
    data_sets: DataSets,
    named: list[str],
    numbers: list[ReportedNumber],
    others: Sequence[Paper],
) -> ComparedPaper:
    venue = plain(paper.journal_ref or "") or None
    if paper.publication and is_published(paper.publication):
        venue = where_published(paper.publication)
    answers = {
        MAIN_QUESTIONS[remark.id]: remark.text
        for remark in digest_of(library, paper).remarks
        if remark.id in MAIN_QUESTIONS
    }
    entries = ((other, reference_to(outline, other)) for other in others if other.id != paper.id)
    code = implementations(library, paper, ask=False)
    return ComparedPaper(
        paper,
        venue,
        [link.url for link in code.own],
        [link.url for link in code.links if link not in code.own],
        next(iter(claims(outline, "contribution") or claims(outline, "result")), None),
        answers,
        list({data_set_key(name): name for name in named}.values()),
        data_sets.in_the_text,
        list(dict.fromkeys(number.cell.metric for number in numbers)),
        len(outline.tables),
        [table.number for table in outline.tables if not table.rows],
        [
            Citing(other, entry, _most_telling(entry.cited_in, other))
            for other, entry in entries
            if entry
        ],
        outline.references,
    )


def _most_telling(sentences: Sequence[Quote], cited: Paper) -> Quote | None:
    """The first that names the work, or else cites it among the fewest others."""
    name = skeleton(" ".join(cited.title.partition(":")[0].split()[:_NAME_WORDS]))

    def vagueness(quote: Quote) -> tuple[bool, int]:
        return name not in skeleton(quote.text), len(_CITATION.findall(quote.text))

    return min(sentences, key=vagueness, default=None)


def _grouped(numbers: list[ReportedNumber]) -> list[ResultGroup]:
    groups: dict[tuple[str, ...], ResultGroup] = {}
    for number in numbers:
        data_set, metric = number.cell.data_set, number.cell.metric
        # What has no name, or one that any paper might use for data of its own, matches nothing.
        owner = number.paper.id if not data_set or is_private(data_set) else ""
        table = "" if data_set else number.table  # whose data another table need not share
        key = (owner, table, data_set_key(data_set or ""), metric.lower())
        groups.setdefault(key, ResultGroup(data_set, metric, [])).numbers.append(number)
    return sorted(groups.values(), key=lambda group: not group.is_shared)
