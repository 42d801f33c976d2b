"""Papers side by side."""

from typing import NamedTuple

from paperread.actions.discover.compare import LeftOut, PrintedPart, ReportedNumber, compare
from paperread.actions.discover.comparison_sheets import CAUTION, aspects, place_of, text_of
from paperread.model.content import Area
from paperread.model.selection import Selection
from paperread.web.messages import open_papers
from paperread.web.routes import Routes

routes = Routes()


class PaperName(NamedTuple):
    id: str
    key: str


class ShownNumber(NamedTuple):
    paper: str
    key: str
    method: str
    setting: str
    value: str
    place: str
    page: int
    area: Area | None


class ShownGroup(NamedTuple):
    title: str
    shared: bool
    numbers: list[ShownNumber]


class ShownLeftOut(NamedTuple):
    paper: str
    key: str
    place: str
    page: int
    caption: str
    what: str
    as_printed: list[PrintedPart]


class ShownComparison(NamedTuple):
    papers: list[PaperName]
    aspects: dict[str, list[list[str]]]  # the lines for each paper
    results: list[ShownGroup]
    left_out: list[ShownLeftOut]
    caution: str


@routes.get("compare")
def compare_papers(papers: list[str]) -> ShownComparison:
    comparison = compare(open_papers().library, papers, Selection())
    rows = {
        name: [[text_of(line) for line in entry] for entry in entries]
        for name, entries in aspects(comparison).items()
    }
    groups = [
        ShownGroup(group.title, group.is_shared, [_number(number) for number in group.numbers])
        for group in comparison.results
    ]
    names = [PaperName(one.paper.id, one.paper.key) for one in comparison.papers]
    return ShownComparison(names, rows, groups, list(map(_left_out, comparison.left_out)), CAUTION)


def _number(number: ReportedNumber) -> ShownNumber:
    return ShownNumber(
        paper=number.paper.id,
        key=number.paper.key,
        method=number.cell.method,
        setting=number.cell.setting,
        value=number.cell.value,
        place=place_of(number.table, number.page),
        page=number.page,
        area=number.area,
    )


def _left_out(one: LeftOut) -> ShownLeftOut:
    table = one.table
    return ShownLeftOut(
        paper=one.paper.id,
        key=one.paper.key,
        place=place_of(table.number, table.page),
        page=table.page,
        caption=table.caption if one.is_shown else one.subject,
        what=one.what,
        as_printed=one.as_printed,
    )
