"""Which usual distribution a name before a bracket stands for."""

from typing import NamedTuple

from paperread.maths.distributions import DISTRIBUTIONS
from paperread.maths.limits import CannotRunError
from paperread.maths.notation.conventions import is_usually
from paperread.maths.notation.ledger import Ledger
from paperread.maths.tex.atoms import Atoms, key_of, shown, split_at

_SPELLED = {word: name for name, row in DISTRIBUTIONS.items() for word in row.spelled.split()}


class Law(NamedTuple):
    name: str  # in DISTRIBUTIONS
    parameters: list[Atoms]
    point: Atoms  # the x of 𝒩(x; μ, σ²), or nothing


def law_of(ledger: Ledger, atoms: Atoms, is_drawn_from: bool = False) -> Law | None:
    """A plain N or U counts only where something is drawn from it, or its density is taken."""
    if len(atoms) != 2 or not atoms[1].is_fence("()", "[]") or key_of(atoms) in ledger.given:
        return None
    head, fence = atoms
    if head != head.bare or fence != fence.bare or ledger.is_used(head, "spelled_out"):
        return None
    *points, listed = split_at(fence.inside, ";∣")
    name = _SPELLED.get(head.text.lower()) if head.kind == "word" else None
    if is_usually(head, "normal") or ((is_drawn_from or points) and is_usually(head, "gaussian")):
        name = "normal"
    elif is_drawn_from and is_usually(head, "uniform"):
        name = "uniform"
    parameters = split_at(listed, ",")
    if name == "normal" and not points and len(parameters) == 3:
        points, parameters = parameters[:1], parameters[1:]
    if not name or points[1:] or len(parameters) != len(DISTRIBUTIONS[name].parameters):
        return None
    if name == "uniform" and key_of(parameters[1]).isalpha() and key_of(parameters[0]).isdigit():
        return None  # U(1, T) mostly picks one of T steps.
    return Law(name, parameters, points[0] if points else ())


def refuse_unclear_spread(ledger: Ledger, law: Law) -> None:
    """The σ of 𝒩(μ, σ) may be the deviation, where that of 𝒩(μ, σ²) surely is."""
    spread = law.parameters[-1]
    last = spread[-1] if spread else None
    if last and is_usually(last.key, "identity") and ledger.is_count((last,)):
        raise CannotRunError(f"It is not clear whether {last.text} is a count or the identity.")
    if law.name != "normal" or len(spread) != 1 or key_of(spread[0].sup) == "2":
        return
    said = ledger.description(spread).head
    if "deviation" in said or (is_usually(spread[0], "deviation") and "variance" not in said):
        raise CannotRunError(f"It is not clear whether {shown(spread)} is a variance or its root.")
