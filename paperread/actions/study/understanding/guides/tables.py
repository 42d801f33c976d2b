"""Says in our words which rows of a table are the authors', and where they lead and lose."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from paperread.actions.study.understanding.guides.phrases import listed, quoted, which_is_better
from paperread.model.metrics import CHANGE, is_lower_better, is_lower_better_on_axis
from paperread.model.outline import Table
from paperread.model.own_work import is_a_variant, own_among
from paperread.model.result_groups import Column, Group, Row, groups_of

_MOST_HEADS, _MOST_ROWS, _MOST_GAPS = 4, 4, 3
# A bound, or a variant of the row above, is no rival.
_NO_RIVAL = re.compile(
    r"(?i)\b(?:humans?|oracle|upper.?bound|ground.?truth|omniscient|joint(?: training)?$)"
    r"|^(?:[+−–-] ?\w|w/|with(?:out)? |no )"
)
_SETTINGS = re.compile(r"(?:, (?:None|[\d✓✗∼~–-][^ ,\])]*(?:,\d[^ ,]*)*))+$")
_CITES = re.compile(r"\[\d|et al\b|\b(?:19|20)\d\d\b")
_SUMS_UP = re.compile(r"(?i:\b(?:avg|ave?rage|mean|overall|total)\b)|\bmAP\b")
_NUMBER = re.compile(r"[−-]?\d*\.?\d+(?:[eE][−+-]?\d+)?")

_Bold = Collection[tuple[int, int]]  # rows and columns


class _Score(NamedTuple):
    row: str
    printed: str

    @property
    def value(self) -> Decimal:
        return Decimal(self.printed.replace("−", "-"))


class _Lead(NamedTuple):
    """Between the best of the authors' rows and the best of the others."""

    head: str
    own: _Score
    rival: _Score
    lead: Decimal  # below 0 where the rival is better

    def __str__(self) -> str:
        rival = f"{self.rival.printed} for {_named(self.rival.row)}"
        return f"{quoted(self.head)} by {abs(self.lead):f} ({self.own.printed} to {rival})"


class TableReading:
    def __init__(self, table: Table, own_names: Sequence[str], bold: _Bold) -> None:
        is_of_changes = CHANGE.search(table.caption.partition(". ")[0])
        groups = () if is_of_changes else groups_of(table)[0]
        self._groups = [_with_sure_ways(group, bold) for group in groups]
        heads = (head for part in table.parts for head in table.flat(part)[0][1:])
        heads = (head for head in heads if not CHANGE.search(head))
        self._columns = [column for group in self._groups for column in group.columns] or [
            Column(head, is_lower_better(head)) for head in heads
        ]
        names = [row.name for group in self._groups for row in group.rows]
        titled = (group for group in self._groups if own_among([group.title], ()))
        self._own = [*own_among(names, own_names), *(r.name for g in titled for r in g.rows)]
        self._rivals = {
            name
            for name in names
            if not (name in self._own or _NO_RIVAL.search(name) or is_a_variant(name, own_names))
        }
        gaps = (gap for group in self._compared() for gap in self._gaps_in(group))
        self._gaps = sorted(gaps, key=lambda gap: not _SUMS_UP.search(gap.head))
        # An uncited row that wins everywhere is more likely theirs too, under a name we missed.
        if self._gaps and all(g.lead < 0 and not _CITES.search(g.rival.row) for g in self._gaps):
            self._own, self._gaps = [], []

    def remarks(self) -> Iterator[str]:
        yield from _about_columns(self._columns)
        if self._own and self._rivals:
            rows = listed(dict.fromkeys(map(_named, self._own)), _MOST_ROWS)
            yield f"By name, the authors' own: {rows}."
        leads = [str(gap) for gap in self._gaps if gap.lead > 0]
        ties = [quoted(gap.head) for gap in self._gaps if not gap.lead]
        losses = [str(gap) for gap in self._gaps if gap.lead < 0]
        outcomes = (("ahead", leads), ("level", ties), ("behind", losses))
        if said := [f"{how} in {listed(own, _MOST_GAPS)}" for how, own in outcomes if own]:
            yield f"Their best against the best other row: {'; '.join(said)}."
            unknown = (own.head for own in self._columns if own.lower_is_better is None)
            if heads := list(dict.fromkeys(map(quoted, unknown))):
                yield f"Not compared here: {listed(heads, _MOST_HEADS)}."

    def question(self) -> str | None:
        if not self._gaps:
            return None
        worst = min(self._gaps, key=lambda gap: gap.lead / (abs(gap.rival.value) or 1))
        rows = f"{_named(worst.own.row)} and {_named(worst.rival.row)} in {quoted(worst.head)}"
        return f"Find {rows}: is the comparison fair, and is the gap large enough to matter?"

    def _compared(self) -> list[Group]:
        """Groups that only sort the methods, so that the authors' are in one, are taken as one."""
        groups = self._groups
        rows = [(group, row) for group in groups for row in group.rows]
        with_own = [group for group in groups if any(r.name in self._own for r in group.rows)]
        if len(groups) < 2 or len(with_own) != 1 or len({row.name for _, row in rows}) < len(rows):
            return groups
        columns = with_own[0].columns
        by_head = [dict(zip((c.head for c in g.columns), r.cells, strict=True)) for g, r in rows]
        aligned = (tuple(cells.get(column.head) for column in columns) for cells in by_head)
        return [Group("", columns, tuple(map(Row, (row.name for _, row in rows), aligned)))]

    def _gaps_in(self, group: Group) -> Iterator[_Lead]:
        sides = [[r for r in group.rows if r.name in names] for names in (self._own, self._rivals)]
        for at, (head, way) in enumerate(group.columns):
            sign = -1 if way else 1
            best, rival = (
                max(_scores(rows, at), key=lambda score: sign * score.value, default=None)
                for rows in sides
            )
            if best and rival and way is not None:
                name = ", ".join(filter(None, (head, group.title)))
                yield _Lead(name, best, rival, sign * (best.value - rival.value))


def _named(row: str) -> str:
    """Without the sizes, counts and ticks that follow its name."""
    return quoted(_SETTINGS.sub("", row))


def _with_sure_ways(group: Group, bold: _Bold) -> Group:
    """Which way is better, where its headings and a bold number at one end do not disagree."""
    columns = []
    for at, column in enumerate(group.columns):
        cells = [cell for row in group.rows if (cell := row.cells[at])]
        numbers = [cell.number or 0 for cell in cells]
        marked = {cell.number for cell in cells if (cell.row, cell.column) in bold}
        ways = {column.lower_is_better, is_lower_better_on_axis(column.head)} - {None}
        if len(set(numbers)) > 2 and marked in ({min(numbers)}, {max(numbers)}):
            ways.add(marked == {min(numbers)})
        columns.append(column._replace(lower_is_better=ways.pop() if len(ways) == 1 else None))
    return replace(group, columns=tuple(columns))


def _about_columns(columns: Sequence[Column]) -> Iterator[str]:
    ways = {own.lower_is_better for own in columns}
    if ways in ({False}, {True}) and all(is_lower_better(own.head) is None for own in columns):
        yield f"For its scores, {which_is_better(ways == {True})}."
        return
    for way in (False, True):
        others = {own.head for own in columns if own.lower_is_better is (not way)}
        heads = (own.head for own in columns if own.lower_is_better is way)
        if sure := [quoted(head) for head in dict.fromkeys(heads) if head not in others]:
            yield f"For {listed(sure, _MOST_HEADS)}, {which_is_better(way)}."


def _scores(rows: Sequence[Row], at: int) -> Iterator[_Score]:
    for row in rows:
        cell = row.cells[at]
        if cell and (printed := _NUMBER.match(cell.value)):
            yield _Score(row.name, printed[0])
