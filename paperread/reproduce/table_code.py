"""Writes a table of results as data, with the examples that check its margins.

The table's words go only into string literals.
"""

import json
import math
from collections.abc import Iterable, Iterator

from paperread.model.result_groups import Group
from paperread.model.text import one_line
from paperread.reproduce.scores import Scores

ARGUMENTS = ["scores", "lower_is_better"]
TASK = (
    "Return, for each column of scores, by how much its best number leads the next best. "
    "Then look at the paper: is that margin large enough for what it claims?"
)
_OF_GAPS = (
    "nan stands where a cell is not one number. Pass over it, "
    "and return nan for a column that has only one number."
)


def remarks_on(scores: Scores) -> Iterator[str]:
    """What a reader must know before trusting the data."""
    rows = (row for group in scores.groups for row in group.rows)
    if any(math.isnan(number) for row in rows for number in row.numbers):
        yield _OF_GAPS
    columns = [column for group in scores.groups for column in group.columns]
    unsaid = [column.head for column in columns if column.lower_is_better is None]
    if unsaid:
        which = "every column" if len(unsaid) == len(columns) else ", ".join(dict.fromkeys(unsaid))
        yield f"Higher is only assumed to be better in {which}."
    yield from (f"Left out: {thing}." for thing in scores.left_out)


def data_of(name: str, scores: Scores) -> str:
    return f"{name.upper()} = [\n{''.join(map(_group, scores.groups))}]\n"


def examples_of(name: str, scores: Scores) -> str:
    """One for each group that has rows to compare."""
    examples = (
        "    {\n"
        '        "inputs": {\n'
        f'            "scores": [row for _, row in {name.upper()}[{index}]["rows"]],\n'
        f'            "lower_is_better": {name.upper()}[{index}]["lower_is_better"],\n'
        "        },\n"
        f'        "value": {_numbers(group.margins)},\n'
        "    },\n"
        for index, group in enumerate(scores.groups)
        if len(group.rows) > 1
    )
    return f'EXAMPLES["{name}"] = [\n{"".join(examples)}]\n'


def _group(group: Group) -> str:
    rows = (f"            ({_text(row.name)}, {_numbers(row.numbers)}),\n" for row in group.rows)
    return (
        "    {\n"
        f'        "title": {_text(group.title)},\n'
        f'        "columns": [{", ".join(_text(column.head) for column in group.columns)}],\n'
        f'        "lower_is_better": {[bool(c.lower_is_better) for c in group.columns]},\n'
        f'        "rows": [\n{"".join(rows)}        ],\n'
        "    },\n"
    )


def _text(text: str) -> str:
    return json.dumps("".join(filter(str.isprintable, one_line(text))), ensure_ascii=False)


def _numbers(numbers: Iterable[float]) -> str:
    return f"[{', '.join(map(_number, numbers))}]"


def _number(number: float) -> str:
    return repr(number).replace("nan", "np.nan").replace("inf", "np.inf")
