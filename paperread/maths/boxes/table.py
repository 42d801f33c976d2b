"""Gives a box's example as a table of its variables."""

from typing import Any

from paperread.maths.backends.numbers import Array
from paperread.maths.boxes.box import BoxProgram
from paperread.maths.boxes.statements import Assign, BoxVariable, If, every_statement
from paperread.maths.tex.atoms import shown
from paperread.model.box_steps import BoxRow, BoxSteps, BoxValue

_MOST_ROWS = 30


def steps_of(box: BoxProgram) -> BoxSteps:
    inputs, run = box.example
    heads: dict[BoxVariable | If, str] = {}
    for statement in every_statement(box.statements):
        if isinstance(statement, Assign):
            for name, target in zip(statement.names, statement.targets, strict=True):
                heads.pop(target.variable, None)
                heads[target.variable] = shown((name,))
        elif isinstance(statement, If):
            heads[statement] = f"{shown(statement.formulas[0].atoms)}?"
    heads = {key: head for key, head in heads.items() if any(key in row.cells for row in run.rows)}
    rows = []
    for row in run.rows[:_MOST_ROWS]:
        values = [_plain(row.cells[key], key) if key in row.cells else None for key in heads]
        rows.append(BoxRow(row.turn, tuple(values), tuple(map(_text, values))))
    assert run.end
    results = zip(run.end.formulas, run.result, strict=True)
    cut = [f"Only the first {_MOST_ROWS} of {len(run.rows)} rows are shown."]
    return BoxSteps(
        inputs=tuple(
            _value(shown(each.written), inputs[v], _origin(box, v))
            for v, each in box.sources.items()
        ),
        columns=tuple(heads.values()),
        rows=tuple(rows),
        results=tuple(_value(shown(formula.atoms), value, "") for formula, value in results),
        assumptions=(*box.assumptions, *(cut if run.rows[_MOST_ROWS:] else ())),
    )


def _origin(box: BoxProgram, variable: BoxVariable) -> str:
    if box.sources[variable].stated is not None:
        return "from the paper"
    letters = [shown(index.letter.atoms) for index in variable.indices if index.letter]
    if not letters:
        return "made up"
    start = variable.spans[0].start
    return f"made up, one for each {' and '.join(letters)}{f' from {start}' if start != 1 else ''}"


def _value(name: str, value: Array, origin: str) -> BoxValue:
    return BoxValue(name, value.tolist(), _text(value.tolist()), origin)


def _plain(value: Array, column: BoxVariable | If) -> Any:
    return bool(value) if isinstance(column, If) else value.tolist()


def _text(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_text, value))}]"
    if value is None or isinstance(value, bool):
        return {None: "", True: "yes", False: "no"}[value]
    return f"{value + 0:.4g}"
