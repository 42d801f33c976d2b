"""Lists the pieces of notation that a formula uses, by their names in templates/signs.toml."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache

from paperread.maths.formula import ReadFormula, printed_formula
from paperread.maths.syntax.tree import Call, Node, Operation, Piecewise, Reduction
from paperread.maths.tex.atoms import Atom, every_atom, key_of
from paperread.model.outline import Equation
from paperread.model.walk import WalkSign
from paperread.resources import shipped_templates

_ALIKE = {
    "≕": "≔", "≜": "≔", "≐": "≔", "≃": "≈", "≥": "≤", "≫": "≪", "∉": "∈", "⊂": "⊆", "⟹": "⇒",
    "⟺": "⇔", "⋯": "…", "∓": "±", "⋃": "∪", "⋂": "∩", "∬": "∫", "∮": "∫", "∨": "∧", "↦": "→",
    "‖": "p‖q", "∣": "a|b", "!": "n!", "∙": "·",
}  # fmt: skip
_ACCENTS = {"hat": "x̂", "bar": "x̄", "tilde": "x̃", "dot": "ẋ", "ddot": "ẋ", "vec": "𝐱"}
_OPERATIONS = {
    "transpose": "Aᵀ", "sqrt": "√", "root": "√", "norm": "‖·‖", "bars": "|x|", "exp": "exp",
    "log": "log", "log_base": "log", "maximum": "max", "minimum": "min", "floor": "⌊x⌋",
    "ceil": "⌊x⌋", "binom": "C(n, k)", "inner": "⟨x, y⟩", "indicator": "𝟙", "trace": "tr",
    "positive_part": "[x]₊", "concat": "[a; b]", "det": "det", "diag": "diag", "sin": "sin",
    "cos": "sin", "softmax": "softmax(z)", "sigmoid": "σ(x)", "relu": "ReLU(x)", "tanh": "tanh(x)",
    "clip": "clip(x, a, b)", "sign": "sign(x)", "mod": "mod", "dagger": "A†", "stop_gradient": "sg",
}  # fmt: skip
_REDUCTIONS = {"sum": "∑", "prod": "∏", "mean": "𝔼", "var": "Var", "concat": "[a; b]"}
_SETS = {"R": "ℝ", "N": "ℕ", "Z": "ℤ", "C": "ℂ", "E": "𝔼"}
_CALLS = {"N": "𝒩", "O": "O(n)"}


def notation_in(formula: ReadFormula, multiplies_matrices: bool = False) -> list[WalkSign]:
    """In the order in which they are met."""
    found: list[str] = []
    for statement in formula.statements:
        for atom in every_atom(statement.atoms):
            found += _of_atom(atom)
        for side in filter(None, statement.sides):
            found += (sign for node in formula.parse(side).walk() if (sign := _of_node(node)))
    if multiplies_matrices:
        found.append("AB")
    return [_signs()[sign] for sign in dict.fromkeys(found) if sign in _signs()]


def signs_in(equation: Equation) -> list[str]:
    """The signs that one of a paper's equations uses."""
    formula = printed_formula(equation)
    return [sign.sign for sign in notation_in(formula)] if formula else []


@cache
def _signs() -> dict[str, WalkSign]:
    table = tomllib.loads((shipped_templates() / "signs.toml").read_text(encoding="utf-8"))
    return {sign: WalkSign(sign, entry["name"], entry["means"]) for sign, entry in table.items()}


def _of_atom(atom: Atom) -> Iterator[str]:
    if atom.kind == "sign":
        yield _ALIKE.get(atom.text, atom.text)
    if atom.font == "blackboard" and atom.text in _SETS:
        yield "ℝⁿ" if atom.text == "R" and atom.sup else _SETS[atom.text]
    if atom.font == "bold":
        yield "𝐱"
    if atom.accent in _ACCENTS:
        yield _ACCENTS[atom.accent]
    if atom.is_fence("{}"):
        yield "{…}"
    if atom.kind == "word" and atom.text in ("argmax", "argmin", "lim", "sup", "inf"):
        yield "sup" if atom.text == "inf" else atom.text
    if not atom.is_name:
        return
    if atom.primes:
        yield "x′"
    if key_of(atom.sup) == "*":
        yield "x*"
    if len(atom.sup) == 1 and atom.sup[0].is_fence("()"):
        yield "x⁽ⁱ⁾"
    if atom.text != "d" and re.fullmatch(r"[ijt,]+(?:[-+]1)?", key_of(atom.sub)):
        yield "xᵢ"
    if atom.key == "Δ":
        yield "Δ"


def _of_node(node: Node) -> str | None:
    if isinstance(node, Operation) and node.name == "power":
        if node.args[0].key == "e":
            return "exp"
        return "A⁻¹" if node.args[1].key == "-1" else "xⁿ"
    if isinstance(node, Operation):
        return _OPERATIONS.get(node.name)
    if isinstance(node, Reduction):
        return _REDUCTIONS.get(node.name, node.name)
    if isinstance(node, Call) and node.head.text in _CALLS:
        is_usual = node.head.font == "script" or node.head.text == "O"
        return _CALLS[node.head.text] if is_usual else None
    if isinstance(node, Call):
        return "p(x)" if node.head.text in ("p", "P", "Pr") else "f(x)"
    return "cases" if isinstance(node, Piecewise) else None
