"""Writes the file that a reader starts from.

A paper's words go only into comments and quoted strings, and its symbols only into names that
`identifier` made. So nothing that a paper says can become code.
"""

import ast
import math
import re
from typing import TYPE_CHECKING

from paperread.maths import identifier, unique
from paperread.model.outline import Equation, Outline, Symbol, Value
from paperread.model.text import shorten
from paperread.reproduce import source, table_code
from paperread.reproduce.comments import WIDTH, comment
from paperread.reproduce.kit import Kit, Place
from paperread.reproduce.method import DEFINES
from paperread.reproduce.scores import Scores
from paperread.reproduce.tasks import Task, describe

if TYPE_CHECKING:
    from paperread.reproduce.exercise import Exercise

_MOST_CONSTANTS = 25
_MOST_ARGUMENTS = 12
_MOST_LINES = 60  # of an algorithm
# Python looks for an encoding in the first two lines, so they never hold a paper's text.
_HEAD = "# Pass 3: reproduce the core of this paper in NumPy.\n#\n"

_KIT_GUIDE = """\
# Work from the top. Put your code in place of each `raise NotImplementedError`,
# save, and run one of these in a terminal:
#
#   paperread check                 what is right, and why the rest is not
#   paperread reproduce --hint      a nudge; ask again for a bigger one
#   paperread reproduce --solution  a worked answer, in a file of its own
"""

_GUIDE = """\
# Put your code in place of each `raise NotImplementedError`, save, and run
# `paperread check` in a terminal.
#
"""

_EQUATION_GUIDE = """\
# The check compares your function with its equation as printed, on random
# inputs. It cannot tell whether the equation is what the authors ran.
#
#   paperread equation NUMBER       the equation, worked out on small numbers
#   paperread reproduce --hint      the next step, from the inside out
#   paperread reproduce --solution  the NumPy, in a file of its own
#
"""

_BOX_GUIDE = """\
# An algorithm with arguments is compared with its box, on random inputs.
#
#   paperread explain Algorithm 1   the box, stepped through on small numbers
#
"""

_EXAMPLES_GUIDE = """\
# For what has no other check, you state what to expect. Work out a small case
# on paper, or take one from the paper's text, and put it under the function.
# For a function square(x) that would be:
#
#   EXAMPLES["square"] = [
#       {"inputs": {"x": [1, 2, 3]}, "shape": (3,), "value": [1, 4, 9]},
#   ]
#
# A value must be right to within 0.5%, unless you add a "tolerance". A shape
# alone does not make a function right.

import numpy as np

EXAMPLES = {}
"""

_SET_UP = (
    "The paper's numbers must fit together. Find one that it states, such as a model's size, "
    "a batch's tokens or the number of epochs, and work it out from the values above. "
    "Put the paper's own number in EXAMPLES, with a tolerance of 0.1."
)

_GUESSED = "The arguments are a first guess. Change them freely."
_UNREAD = "Choose its arguments. Type its LaTeX into your notes, and `check` can compare the two."
_NO_EQUATIONS = """\
# No equation to compute was found in this paper. Choose a calculation from it,
# write it here as a function, and give it EXAMPLES as shown above.
"""


def from_kit(kit: Kit, paper_id: str, title: str) -> str:
    """The kit's starter code, with each step headed by its place in this paper."""
    lines = kit.starter.rstrip().split("\n")
    defined = source.definitions(ast.parse(kit.starter))
    for number, step in enumerate(kit.steps, 1):
        place = step.places.get(paper_id, Place())
        where = describe(place.equations, place.page, place.label)
        heading = f"Step {number} of {len(kit.steps)}: {step.title}"
        index = source.first_line(defined[step.name]) - 1
        lines[index] = comment(f"{heading} ({where})" if where else heading) + lines[index]
    code = re.sub(r"  # noqa: F401$", "", "\n".join(lines), flags=re.MULTILINE)
    return f"{_HEAD}{comment(title, '#   ')}#\n{_KIT_GUIDE}\n{code}\n"


def from_outline(outline: Outline, tasks: list[Task], title: str) -> str:
    constants, block = _constants(outline, tasks)
    guide = _GUIDE + (_EQUATION_GUIDE if any(task.exercise for task in tasks) else "")
    guide += _BOX_GUIDE if any(task.box for task in tasks) else ""
    parts = [f"{_HEAD}{comment(title, '#   ')}#\n{guide}{_EXAMPLES_GUIDE}{block}"]
    own_meanings = {said.means for said in outline.corrections if said.means}
    parts += [_part(task, constants, own_meanings) for task in tasks] or [_NO_EQUATIONS]
    if any(task.exercise for task in tasks):
        from paperread.reproduce.joining.last_step import last_step

        parts.append(last_step(tasks))
    return "\n\n".join(parts)


def _part(task: Task, constants: dict[str, str], own_meanings: set[str]) -> str:
    heading = comment(f"{task.title}, page {task.page}" if task.page else task.title)
    if task.exercise:
        return heading + _checked_function(task, task.exercise, own_meanings)
    if task.scores:
        return heading + _margins(task.name, task.scores)
    if task.algorithm:
        lines = "".join(
            comment(line, "#   " + " " * _indent(line), "    ")
            for line in task.algorithm.lines[:_MOST_LINES]
        )
        box = f"#\n{comment(task.algorithm.caption)}#\n{lines}#\n"
        if task.box:
            from paperread.reproduce.box_exercise import box_contract

            said = "".join(comment(line, hang="  ") for line in box_contract(task.box))
            return heading + box + said + _definition(task.name, list(task.box.arguments.values()))
        advice = comment("Choose its arguments from what the box takes in.")
        return heading + box + advice + _blank(task.name, [], [])
    if task.equations:
        return heading + _function(task, constants)
    return f"{heading}#\n{comment(_SET_UP)}{_blank(task.name, [], [])}"


def _indent(line: str) -> int:
    return min(len(line) - len(line.lstrip(" ")), WIDTH // 2)


def _checked_function(task: Task, exercise: "Exercise", own_meanings: set[str]) -> str:
    arguments, result = exercise.signature()
    text = _as_printed(task.equations[0]) + "#\n"
    if len(exercise.solution.formula.statements) > 1:
        text += comment(f"Work out {exercise.written}") + "#\n"
    for argument in arguments:
        facts = [argument.shape]
        if meaning := argument.meaning:
            facts.append(f"{meaning} (your words)" if meaning in own_meanings else f'"{meaning}"')
        facts += [f"{_number(argument.stated)} in the paper"] if argument.stated is not None else []
        name = (
            argument.name
            if argument.name == argument.written
            else f"{argument.name} ({argument.written})"
        )
        text += comment(f"{name}: {', '.join(facts)}", hang="  ")
    text += comment(f"Return {result}.")
    text += "".join(comment(line, hang="  ") for line in exercise.solution.assumptions)
    text += _definition(task.name, [argument.name for argument in arguments])
    return f"{text}\n\n{task.second_name}\n" if task.second_name else text


def _margins(name: str, scores: Scores) -> str:
    remarks = "".join(comment(remark, hang="  ") for remark in table_code.remarks_on(scores))
    return (
        f"#\n{comment(shorten(scores.table.caption, 240))}#\n{comment(table_code.TASK)}#\n"
        f"{remarks}{table_code.data_of(name, scores)}\n\n"
        f"{_definition(name, table_code.ARGUMENTS)}\n\n{table_code.examples_of(name, scores)}"
    )


def _as_printed(equation: Equation) -> str:
    text = "#\n" + comment(f'"{equation.lead.text}"') if equation.lead else ""
    rows = "".join(comment(row, "#     ", "    ") for row in equation.text.splitlines()[:12])
    return f"{text}#\n{rows}{comment(equation.remark)}"


def _definition(name: str, arguments: list[str]) -> str:
    return f"{_wrapped(f'def {name}(', arguments, '):', '')}\n    raise NotImplementedError\n"


def _blank(name: str, arguments: list[str], inputs: list[str]) -> str:
    return (
        f'{_definition(name, arguments)}\n\nEXAMPLES["{name}"] = [\n    {{\n'
        + _wrapped('"inputs": {', inputs, "},", " " * 8)
        + '\n        "shape": None,\n        "value": None,\n    },\n]\n'
    )


def _constants(outline: Outline, tasks: list[Task]) -> tuple[dict[str, str], str]:
    """Return the constants' names by symbol, and their code. The tasks' own come first."""
    symbols = (s for task in tasks for equation in task.equations for s in equation.symbols)
    stated: dict[str, list[Value]] = {}
    for value in (*(value for symbol in symbols for value in symbol.values), *outline.values):
        if value.number is not None and math.isfinite(value.number):
            stated.setdefault(value.latex, []).append(value)
    names: dict[str, str] = {}
    taken = {"EXAMPLES"}
    block, quoted = "", None
    for latex, (first, *others) in list(stated.items())[:_MOST_CONSTANTS]:
        names[latex] = unique(identifier(latex).upper(), taken)
        also = {v.number: f"{v.value} on page {v.quote.page}" for v in reversed(others)}
        also.pop(first.number, None)
        if first.quote != quoted:
            quoted = first.quote
            block += "\n" + comment(f'Page {quoted.page}: "{shorten(quoted.text, 220)}"')
        if also:
            block += comment(f"{names[latex]} is also {', '.join(reversed(also.values()))}.")
        block += f"{names[latex]} = {_number(first.number or 0)}\n"
    return names, f"\n# Values that the paper states.\n{block}" if block else ""


def _number(number: float) -> str:
    return repr(int(number) if number == int(number) and abs(number) < 1e12 else float(number))


def _function(task: Task, constants: dict[str, str]) -> str:
    equation = task.equations[0]
    taken = set(constants.values())
    arguments = {unique(identifier(s.latex), taken): s for s in _inputs(equation)}
    text = _as_printed(equation)
    if equation.image and equation.image.isprintable():
        text += f"# As printed: {equation.image}\n"
    explained: dict[str, list[str]] = {}
    for name, symbol in arguments.items():
        if symbol.definition:
            said = f'(page {symbol.definition.page}): "{shorten(symbol.definition.text, 400)}"'
            if symbol.definition == equation.lead:
                said = "- see the sentence above."
            explained.setdefault(said, []).append(name)
    if explained:
        text += "#\n"
    text += "".join(
        comment(f"{', '.join(names)} {said}", hang="  ") for said, names in explained.items()
    )
    inputs = [f'"{name}": {constants.get(s.latex, "...")}' for name, s in arguments.items()]
    text += "#\n" + comment(_GUESSED if equation.latex else _UNREAD)
    return text + _blank(task.name, list(arguments), inputs)


def _wrapped(start: str, items: list[str], end: str, indent: str) -> str:
    line = f"{indent}{start}{', '.join(items)}{end}"
    if len(line) <= WIDTH:
        return line
    rows = "".join(f"{indent}    {item},\n" for item in items)
    return f"{indent}{start}\n{rows}{indent}{end}"


def _inputs(equation: Equation) -> list[Symbol]:
    """The equation's symbols, less the one that it defines."""
    written = equation.latex or ""
    found = DEFINES.search(written)
    left, right = (written[: found.start()], written[found.end() :]) if found else ("", written)
    result = _letters(re.split(r"[(\[]", re.sub(r"\\begin\{\w+\*?\}", "", left))[0])
    # Each later row has a left side of its own.
    right = re.sub(r"\\\\[^=]*=", " ", right)
    used = f"_{'_'.join(identifier(part) for part in right.split())}_"
    inputs = [
        symbol
        for symbol in {symbol.latex: symbol for symbol in equation.symbols}.values()
        if (_letters(symbol.latex) != result and not symbol.is_result)
        or f"_{identifier(symbol.latex)}_" in used
    ]
    return inputs[:_MOST_ARGUMENTS]


def _letters(symbol: str) -> list[str]:
    """The same for x_k^l and x^l_k."""
    return sorted(identifier(symbol).replace("_", ""))
