"""Reads LaTeX maths. This is all of it that other packages use.

Each name is loaded when it is first asked for, since some need NumPy and others do not.
"""

# ruff: noqa: F401

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from paperread.maths.backends.ablations import Neutral, Omission, ablations
    from paperread.maths.backends.code import (
        RESERVED_NAMES,
        argument_names,
        expression_of,
        to_function,
        with_imports,
    )
    from paperread.maths.backends.course import feedback_of
    from paperread.maths.backends.marking import mark
    from paperread.maths.backends.numbers import Array, Evaluation
    from paperread.maths.backends.numerals import figure, read_number, shape_words
    from paperread.maths.backends.readings import fair_readings
    from paperread.maths.backends.slips import slips
    from paperread.maths.backends.steps import stages_of
    from paperread.maths.boxes.box import BoxProgram, names_in, read_box
    from paperread.maths.boxes.code import box_function, box_lines
    from paperread.maths.boxes.running import BoxInputs, Run
    from paperread.maths.boxes.statements import Assign, BoxVariable, every_statement
    from paperread.maths.boxes.table import steps_of
    from paperread.maths.flow import gives, own_inputs
    from paperread.maths.formula import read_formula
    from paperread.maths.given import read_lets
    from paperread.maths.identifiers import identifier, unique
    from paperread.maths.limits import CannotRunError
    from paperread.maths.notation.context import context_of
    from paperread.maths.notation.names import symbol_key
    from paperread.maths.notation.typed import SymbolNames, may_mean, names_of
    from paperread.maths.program import Apply, Load, Loop, Op, Swaps, Take, indices_in
    from paperread.maths.samples.trials import TOLERANCE, Trial, Trials
    from paperread.maths.shapes.quantities import Quantity
    from paperread.maths.shapes.sizes import Shape, Size
    from paperread.maths.solving import Solution, other_readings, parts_that_stand_alone, solve
    from paperread.maths.tex.atoms import latex_of, shown
    from paperread.maths.walking import reading_of, walk, walk_of

_NAMES = {
    "backends.ablations": "Neutral Omission ablations",
    "backends.course": "feedback_of",
    "backends.code": "RESERVED_NAMES argument_names expression_of to_function with_imports",
    "backends.marking": "mark",
    "backends.numbers": "Array Evaluation",
    "backends.numerals": "figure read_number shape_words",
    "backends.readings": "fair_readings",
    "backends.slips": "slips",
    "backends.steps": "stages_of",
    "boxes.box": "BoxProgram names_in read_box",
    "boxes.code": "box_function box_lines",
    "boxes.running": "BoxInputs Run",
    "boxes.statements": "Assign BoxVariable every_statement",
    "boxes.table": "steps_of",
    "flow": "gives own_inputs",
    "formula": "read_formula",
    "given": "read_lets",
    "identifiers": "identifier unique",
    "limits": "CannotRunError",
    "notation.context": "context_of",
    "notation.names": "symbol_key",
    "notation.typed": "SymbolNames may_mean names_of",
    "program": "Apply Load Loop Op Swaps Take indices_in",
    "samples.trials": "TOLERANCE Trial Trials",
    "shapes.quantities": "Quantity",
    "shapes.sizes": "Shape Size",
    "solving": "Solution other_readings parts_that_stand_alone solve",
    "tex.atoms": "latex_of shown",
    "walking": "reading_of walk walk_of",
}
_HOMES = {name: module for module, names in _NAMES.items() for name in names.split()}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(name)
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
