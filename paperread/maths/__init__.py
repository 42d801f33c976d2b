"""Reads LaTeX maths. This is all of it that other packages use.

Each name is loaded when it is first asked for, since some need NumPy and others do not.
"""

# ruff: noqa: F401

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from paperread.maths.backends.code import (
        argument_names,
        expression_of,
        to_function,
        with_imports,
    )
    from paperread.maths.backends.marking import mark
    from paperread.maths.backends.numbers import Array, Evaluation
    from paperread.maths.backends.numerals import figure, read_number, shape_words
    from paperread.maths.backends.steps import stages_of
    from paperread.maths.backends.variants import Swaps, fair_readings, slips
    from paperread.maths.boxes.box import BoxProgram, names_in, read_box
    from paperread.maths.boxes.code import box_function, box_lines
    from paperread.maths.boxes.running import BoxInputs, Run
    from paperread.maths.boxes.statements import Assign, BoxVariable, every_statement
    from paperread.maths.boxes.table import steps_of
    from paperread.maths.formula import read_formula
    from paperread.maths.given import read_lets
    from paperread.maths.identifiers import identifier, unique
    from paperread.maths.limits import CannotRunError
    from paperread.maths.notation.context import context_of
    from paperread.maths.notation.names import symbol_key
    from paperread.maths.notation.typed import SymbolNames, may_mean, names_of
    from paperread.maths.program import Apply, Load, Loop, Op, Take, indices_in
    from paperread.maths.shapes.quantities import Quantity
    from paperread.maths.shapes.sizes import Shape, Size
    from paperread.maths.solving import Solution, other_readings, solve
    from paperread.maths.tex.atoms import latex_of, shown
    from paperread.maths.walking import walk, walk_of

_NAMES = {
    "backends.code": "argument_names expression_of to_function with_imports",
    "backends.marking": "mark",
    "backends.numbers": "Array Evaluation",
    "backends.numerals": "figure read_number shape_words",
    "backends.steps": "stages_of",
    "backends.variants": "Swaps fair_readings slips",
    "boxes.box": "BoxProgram names_in read_box",
    "boxes.code": "box_function box_lines",
    "boxes.running": "BoxInputs Run",
    "boxes.statements": "Assign BoxVariable every_statement",
    "boxes.table": "steps_of",
    "formula": "read_formula",
    "given": "read_lets",
    "identifiers": "identifier unique",
    "limits": "CannotRunError",
    "notation.context": "context_of",
    "notation.names": "symbol_key",
    "notation.typed": "SymbolNames may_mean names_of",
    "program": "Apply Load Loop Op Take indices_in",
    "shapes.quantities": "Quantity",
    "shapes.sizes": "Shape Size",
    "solving": "Solution other_readings solve",
    "tex.atoms": "latex_of shown",
    "walking": "walk walk_of",
}
_HOMES = {name: module for module, names in _NAMES.items() for name in names.split()}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(name)
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
