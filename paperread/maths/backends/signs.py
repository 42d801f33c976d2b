"""Lists the pieces of notation that a formula uses, by their names in templates/signs.toml."""

import math
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache

from paperread.maths.backends.words import in_settled_senses
from paperread.maths.formula import ReadFormula
from paperread.maths.functions import FUNCTIONS
from paperread.maths.notation.conventions import is_usually, letter_of
from paperread.maths.notation.names import family_key
from paperread.maths.shapes.quantities import NORMS
from paperread.maths.syntax.tree import Call, Node, Operation, Piecewise, Reduction, Variable
from paperread.maths.tex.atoms import Atom, every_atom, key_of
from paperread.model.walk import WalkSign
from paperread.resources import shipped_templates

_ALIKE = {
    "≕": "≔", "≜": "≔", "≐": "≔", "≃": "≈", "≥": "≤", "≫": "≪", "∉": "∈", "⊂": "⊆", "⟹": "⇒",
    "⟺": "⇔", "⋯": "…", "∓": "±", "⋃": "∪", "⋂": "∩", "∬": "∫", "∮": "∫", "∨": "∧", "↦": "→",
    "‖": "p‖q", "∣": "a|b", "!": "n!", "∙": "·",
}  # fmt: skip
_ACCENTS = {"hat": "x̂", "bar": "x̄", "tilde": "x̃", "dot": "ẋ", "ddot": "ẋ", "vec": "𝐱"}
_OPERATIONS = {
    "transpose": "Aᵀ", "root": "√", "bars": "|x|", "length": "‖·‖", "inner": "⟨x, y⟩",
    "indicator": "𝟙", "mod": "mod", "dagger": "A†", **dict.fromkeys(NORMS, "‖·‖"),
}  # fmt: skip
_REDUCTIONS = {"sum": "∑", "prod": "∏", "mean": "𝔼", "var": "Var", "concat": "[a; b]"}
_CALLS = {"normal": "𝒩", "chance": "p(x)"}


def signs_in(formula: ReadFormula, senses: Mapping[str, str]) -> list[WalkSign]:
    """In the order in which they are met."""
    found: list[str | None] = []
    for statement in formula.statements:
        for atom in every_atom(statement.atoms):
            found += _of_atom(atom)
        for side in formula.sides(statement):
            found += map(_of_node, in_settled_senses(side, formula.ledger, senses).walk())
    found.append("AB" if "matmul" in senses.values() else None)
    return [_signs()[sign] for sign in dict.fromkeys(found) if sign in _signs()]


@cache
def _signs() -> dict[str, WalkSign]:
    table = tomllib.loads((shipped_templates() / "signs.toml").read_text(encoding="utf-8"))
    return {sign: WalkSign(sign, entry["name"], entry["means"]) for sign, entry in table.items()}


def _of_atom(atom: Atom) -> Iterator[str]:
    if atom.kind == "sign" and not atom.is_sign("∗⋆"):
        yield _ALIKE.get(atom.text, atom.text)
    if atom.font == "blackboard":
        yield "ℝⁿ" if is_usually(atom, "reals") and atom.sup else letter_of(atom)
    if atom.font == "bold":
        yield "𝐱"
    if atom.accent in _ACCENTS:
        yield _ACCENTS[atom.accent]
    if atom.is_fence("{}"):
        yield "{…}"
    if atom.kind == "word" and atom.text in ("argmax", "argmin", "lim", "sup", "inf"):
        yield "sup" if atom.text == "inf" else atom.text
    if is_usually(atom, "growth") and atom.font:
        yield "O(n)"
    if atom.is_name and key_of(atom.sup) == "*":
        yield "x*"
    if atom.is_name and len(atom.sup) == 1 and atom.sup[0].is_fence("()"):
        yield "x⁽ⁱ⁾"
    if (
        atom.is_name
        and not atom.sup
        and family_key(atom) != atom.key
        and not is_usually(atom, "width")
    ):
        yield "xᵢ"


def _of_node(node: Node) -> str | None:
    if isinstance(node, Operation) and node.name == "power":
        if getattr(node.args[0], "value", None) == math.e:
            return "exp"
        return "A⁻¹" if node.args[1].key == "-1" else "xⁿ"
    if isinstance(node, Operation):
        row = FUNCTIONS.get(node.name)
        return "∗" if node.name == "star" else _OPERATIONS.get(node.name, row.sign if row else None)
    if isinstance(node, Reduction):
        return _REDUCTIONS.get(node.name, node.name)
    if isinstance(node, Call):
        return next((sign for kind, sign in _CALLS.items() if is_usually(node.head, kind)), "f(x)")
    if isinstance(node, Variable):
        return "x′" if node.atom.primes else letter_of(node.atoms[0]) if node.atoms[1:] else None
    return "cases" if isinstance(node, Piecewise) else None
