"""Chooses the tables of results whose margins a reader can compute."""

import re
from dataclasses import dataclass

from paperread.model.outline import Outline, Table
from paperread.model.result_groups import Group, groups_of

_MOST_TABLES = 2
_MOST_ROWS, _MOST_COLUMNS = 40, 16  # A larger table is passed over, and never cut.
_LEAST_ROWS = 3  # of its largest group
_OF_RESULTS = re.compile(r"(?i)\b(?:result|perform|compar|ablat|evaluat|scores?\b)")


@dataclass(frozen=True)
class Scores:
    table: Table
    groups: tuple[Group, ...]
    left_out: tuple[str, ...]  # each thing of the table that the groups lack


def scores_in(outline: Outline) -> list[Scores]:
    main = [table for table in outline.tables if not outline.is_in_appendix(table.section)]
    every = (Scores(table, *groups_of(table)) for table in main)
    return [scores for scores in every if _is_worth_a_step(scores)][:_MOST_TABLES]


def _is_worth_a_step(scores: Scores) -> bool:
    sizes = [len(group.rows) for group in scores.groups]
    if max(sizes, default=0) < _LEAST_ROWS or sum(sizes) > _MOST_ROWS:
        return False
    if any(len(group.columns) > _MOST_COLUMNS for group in scores.groups):
        return False
    ways = (column.lower_is_better for group in scores.groups for column in group.columns)
    return any(way is not None for way in ways) or bool(_OF_RESULTS.search(scores.table.caption))
