"""Says in our words which rows of a table are the authors', and where they lead and lose."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from paperread.actions.study.guides.phrases import listed, quoted, which_is_better
from paperread.model.metrics import is_lower_better
from paperread.model.outline import Table
from paperread.model.own_work import own_among
from paperread.model.result_groups import Column, Group, Row, groups_of

_MOST_HEADS, _MOST_ROWS, _MOST_GAPS = 4, 4, 3
# A bound, or a variant of the row above, is no rival.
_NO_RIVAL = re.compile(
    r"(?i)\b(?:humans?|oracle|upper.?bound|ground.?truth|omniscient|joint(?: training)?$)"
    r"|^(?:[+−–-] ?\w|w/|with(?:out)? |no )"
)
_NUMBER = re.compile(r"[−-]?\d*\.?\d+(?:[eE][−+-]?\d+)?")

_Bold = Collection[tuple[int, int]]  # rows and columns


class _Score(NamedTuple):
    row: str
    printed: str

    @property
    def value(self) -> Decimal:
        return Decimal(self.printed.replace("−", "-"))


class _Gap(NamedTuple):
    """Between the best of the authors' rows and the best of the others."""

    head: str
    own: _Score
    rival: _Score
    lead: Decimal  # below 0 where the rival is better

    def __str__(self) -> str:
        by = f", by {abs(self.lead):f}" if self.lead else ""
        rival = f"{self.rival.printed} for {quoted(self.rival.row)}"
        return f"{quoted(self.head)} ({self.own.printed} against {rival}{by})"


class TableReading:
    def __init__(self, table: Table, own_names: Sequence[str], bold: _Bold) -> None:
        self._groups = [_with_bold_ways(group, bold) for group in groups_of(table)[0]]
        heads = (head for part in table.parts for head in table.flat(part)[0][1:])
        self._columns = [column for group in self._groups for column in group.columns] or [
            Column(head, is_lower_better(head)) for head in heads
        ]
        names = [row.name for group in self._groups for row in group.rows]
        titled = (group for group in self._groups if own_among([group.title], ()))
        self._own = [*own_among(names, own_names), *(r.name for g in titled for r in g.rows)]
        self._has_rivals = any(name not in self._own for name in names)
        self._gaps = [gap for group in self._compared() for gap in _gaps(group, self._own)]

    def remarks(self) -> Iterator[str]:
        yield from _about_columns(self._columns)
        if self._own and self._has_rivals:
            rows = listed(map(quoted, dict.fromkeys(self._own)), _MOST_ROWS)
            yield f"By name, the authors' own: {rows}."
        leads = [gap for gap in self._gaps if gap.lead > 0]
        ties = [gap for gap in self._gaps if not gap.lead]
        losses = [gap for gap in self._gaps if gap.lead < 0]
        for verb, gaps in (("leads", leads), ("ties with", ties), ("loses to", losses)):
            if gaps:
                where = listed(map(str, gaps), _MOST_GAPS)
                yield f"Their best {verb} the best of the others in {where}."

    def question(self) -> str | None:
        if not self._gaps:
            return None
        worst = min(self._gaps, key=lambda gap: gap.lead / (abs(gap.rival.value) or 1))
        rows = f"{quoted(worst.own.row)} and {quoted(worst.rival.row)} in {quoted(worst.head)}"
        if worst.lead < 0:
            return f"Find {rows}: does the text say why theirs is behind there?"
        return f"Find {rows}: is the gap large enough to matter?"

    def _compared(self) -> list[Group]:
        """Where the authors' rows have a group to themselves, all groups are compared as one."""
        groups = self._groups
        are_own = [{row.name in self._own for row in group.rows} for group in groups]
        is_alike = len({group.columns for group in groups}) == 1
        if is_alike and [own for own in are_own if True in own] == [{True}]:
            return [Group("", groups[0].columns, tuple(row for g in groups for row in g.rows))]
        return groups


def _with_bold_ways(group: Group, bold: _Bold) -> Group:
    """Where the heading does not say which way is better, a bold number at one end does."""
    columns = []
    for at, column in enumerate(group.columns):
        cells = [cell for row in group.rows if (cell := row.cells[at])]
        numbers = [cell.number or 0 for cell in cells]
        marked = {cell.number for cell in cells if (cell.row, cell.column) in bold}
        is_told = column.lower_is_better is None and len(set(numbers)) > 2
        if is_told and marked in ({min(numbers)}, {max(numbers)}):
            column = column._replace(lower_is_better=marked == {min(numbers)})
        columns.append(column)
    return replace(group, columns=tuple(columns))


def _about_columns(columns: Sequence[Column]) -> Iterator[str]:
    for way in (False, True):
        others = {own.head for own in columns if own.lower_is_better is (not way)}
        heads = (own.head for own in columns if own.lower_is_better is way)
        if sure := [quoted(head) for head in dict.fromkeys(heads) if head not in others]:
            yield f"For {listed(sure, _MOST_HEADS)}, {which_is_better(way)}."


def _gaps(group: Group, own: Collection[str]) -> Iterator[_Gap]:
    ours = [row for row in group.rows if row.name in own]
    rivals = [row for row in group.rows if row.name not in own and not _NO_RIVAL.search(row.name)]
    for at, (head, way) in enumerate(group.columns):
        sign = -1 if way else 1
        best, rival = (
            max(_scores(rows, at), key=lambda score: sign * score.value, default=None)
            for rows in (ours, rivals)
        )
        if best and rival and way is not None:
            name = ", ".join(filter(None, (group.title, head)))
            yield _Gap(name, best, rival, sign * (best.value - rival.value))


def _scores(rows: Sequence[Row], at: int) -> Iterator[_Score]:
    for row in rows:
        cell = row.cells[at]
        if cell and (printed := _NUMBER.match(cell.value)):
            yield _Score(row.name, printed[0])
