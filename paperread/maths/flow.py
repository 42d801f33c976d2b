"""How one equation's result is another's input."""

from dataclasses import replace

from paperread.maths.notation.conventions import is_usually
from paperread.maths.notation.names import family_key
from paperread.maths.notation.steps import lag_of
from paperread.maths.shapes.quantities import Quantity
from paperread.maths.solving import Solution
from paperread.maths.tex.atoms import Atom, Atoms, every_atom, key_of, mentions


def gives(source: Solution, quantity: Quantity) -> bool:
    """Whether an input is what an equation works out: hᵢ gives hⱼ and h, but not h_{i-1}."""
    results = [side for side in source.statement.sides[:-1] if side and side[0].is_name]
    return any(_is_same(result, quantity.written) for result in results if len(result) < 3)


def _is_same(result: Atoms, name: Atoms) -> bool:
    if key_of(result) == key_of(name):
        return True
    if not name[0].is_name or lag_of(name, result) or name[2:]:
        return False
    if result[1:] or name[1:]:  # L(θ) gives L, but p(y | x) does not give p(x).
        brackets = (*result[1:], *name[1:])
        is_open = is_usually(result[0], "probability") or any(not b.parts for b in brackets)
        return result[0].key == name[0].key and not is_open and len(brackets) == 1
    one, other = result[0], name[0]
    return family_key(one) == family_key(other) or _is_entry(one, other) or _is_entry(other, one)


def _is_entry(entry: Atom, whole: Atom) -> bool:
    wholes = (replace(entry, sub=(), font=font).key for font in (entry.font, "bold"))
    return (
        bool(entry.sub) and all(is_usually(a, "index") for a in entry.sub) and whole.key in wholes
    )


def own_inputs(solution: Solution) -> list[Quantity]:
    """Those that differ from one example to the next: the xᵢ of hᵢ = W xᵢ, or the x of f(x)."""
    left, inputs = solution.left, solution.program.inputs
    scripts = (
        atom.sub for name in ([left] if left else [q.written for q in inputs]) for atom in name
    )
    letters = {
        a.key for script in scripts for a in every_atom(script) if is_usually(a, "index", "time")
    }
    arguments = (atom for fence in left[1:] if fence.parts for atom in fence.inside)
    letters |= {a.key for a in arguments if a.is_name and not is_usually(a, "parameters")}
    return [q for q in inputs if mentions(q.atoms, letters)]
