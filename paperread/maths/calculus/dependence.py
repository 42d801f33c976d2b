"""Whether a formula shows every way in which it changes with a variable.

Calculus holds all other names fixed. That is right only if none of them hides the variable.
"""

import re

from paperread.maths.notation.ledger import Ledger
from paperread.maths.notation.names import stem
from paperread.maths.syntax.tree import (
    Calculus,
    Call,
    Node,
    Reduction,
    Unreadable,
    Variable,
    WholeTerm,
    is_operation,
)
from paperread.maths.tex.atoms import Atom, every_atom

_WORKED_OUT = re.compile(
    r"predict|output|\bloss|(?<!gradient )estimate|logit|activation|function of|depend"
)


def hidden_in(ledger: Ledger, body: Node, variable: Atom, is_dummy: bool = False) -> Node | None:
    """The part that may change with the variable and does not say how, or else all of the body.

    None if the body spells it out. A dummy, such as an integral's, hides only where it is written.
    """
    nodes = list(body.walk())
    own = {node.args[1].key for node in nodes if isinstance(node, Calculus)} | {variable.key}
    for node in nodes:
        if node.key not in own and _may_hide(ledger, node, variable, is_dummy):
            return node
    names = (node.atom for node in nodes if isinstance(node, Variable))
    return None if any(name.bare.key == variable.bare.key for name in names) else body


def _may_hide(ledger: Ledger, node: Node, variable: Atom, is_dummy: bool) -> bool:
    is_written = any(stem(atom).key == variable.key for atom in every_atom(node.atoms))
    if isinstance(node, Call | WholeTerm):
        return is_written or not is_dummy
    if isinstance(node, Reduction):  # 𝔼 over x ∼ p_θ
        return any(atom.key == variable.key for atom in every_atom(node.binder.among))
    if not isinstance(node, Variable):
        return isinstance(node, Unreadable) or is_operation(node, "stop_gradient")
    if is_dummy and stem(node.atom).key == variable.key:  # y⁺ is a name of its own.
        return False
    if is_written or ledger.is_used(node.atom, "called"):
        return True
    if is_dummy or ledger.told(node.atoms) or node.atom.bare.key == variable.bare.key:
        return False
    sides = (usage.defined.get(node.key, ()) for usage in ledger.usages(node.atom))
    is_defined = any(atom.key == variable.key for side in sides for atom in every_atom(side))
    is_result = node.atom.accent == "hat" or _WORKED_OUT.search(ledger.description(node.atoms).head)
    return is_defined or bool(is_result and not _is_input_of(ledger, node, variable))


def _is_input_of(ledger: Ledger, node: Variable, variable: Atom) -> bool:
    """By a prediction or a logit, the target and the other logits stay as they are."""
    said = ledger.description((variable,)).head
    return node.atom.accent != "hat" and (
        variable.accent == "hat" or bool(_WORKED_OUT.search(said))
    )
