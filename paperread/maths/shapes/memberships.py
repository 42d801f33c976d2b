"""Rewrites a sum over a node's neighbours, or over a set of pairs, with a table of who belongs.

The sum then runs over everything, and takes a term where the table has a 1.
"""

from dataclasses import replace

from paperread.maths.limits import CannotRunError
from paperread.maths.notation.conventions import index_letters
from paperread.maths.syntax.tree import (
    Binder,
    Membership,
    Node,
    Operation,
    Reduction,
    TupleMembership,
    Variable,
    WholeTerm,
    is_operation,
)
from paperread.maths.tex.atoms import Atom, Atoms, every_atom, key_of, shown, sign, split_at

_OF_MEMBERS = ("sum", "prod", "max", "min")


class UnlistedSetError(CannotRunError):
    def __init__(self) -> None:
        super().__init__("It runs over a set whose members it does not show how to find.")


def needs_a_table(node: Reduction) -> bool:
    """Whether a sum over one node's neighbours counts that node too, or looks at their own."""
    own, *more = split_at(node.binder.among, "∪")
    if not _owned(own):
        return False
    sizes = (_owned(atom.inside) for atom in every_atom(node.args[0].atoms) if atom.is_fence("||"))
    is_onward = any(
        size and size[1].key in node.binder.keys and size[0] == own[0].bare for size in sizes
    )
    return is_onward or any(part[0].is_fence("{}") for part in more if part)


def with_memberships(tree: Node) -> tuple[Node, list[str]]:
    """The tree, and a sentence on each of its tables."""
    rewriter = _TableMaker(tree)
    return rewriter.rewritten(tree), list(rewriter.notes.values())


class _TableMaker:
    def __init__(self, tree: Node) -> None:
        self.notes: dict[str, str] = {}
        self._tuples: dict[str, str] = {}  # the set that each table of tuples stands for
        used = {atom.text for node in tree.walk() for atom in every_atom(node.atoms)}
        spare = [Atom("letter", letter) for letter in index_letters() if letter not in used]
        self._spare = spare[0] if spare else Atom("word", "member")
        sums = (node for node in tree.walk() if isinstance(node, Reduction))
        self._sets = {node.binder.among[0].bare.key for node in sums if _owned(node.binder.among)}

    def rewritten(self, node: Node) -> Node:
        is_size = is_operation(node, "bars") or getattr(node, "what", "") == "count"
        inside = node.atoms[0].inside if is_size else ()
        if _owned(inside) and inside[0].bare.key in self._sets:
            entry = self._entry(inside, self._spare)
            return Reduction(node.atoms, (entry,), "sum", Binder((self._spare,)))
        if isinstance(node, WholeTerm) or not node.args:
            return node
        node = replace(node, args=tuple(map(self.rewritten, node.args)))
        if isinstance(node, Reduction) and node.name in _OF_MEMBERS:
            return self._restricted(node)
        return node

    def _restricted(self, node: Reduction) -> Node:
        names, among = node.binder.names, node.binder.among
        if len(names) > 1 and all(len(p) == 1 and p[0].is_name for p in split_at(among, "∪")):
            return self._over_tuples(node)
        own, *itself = split_at(among, "∪")
        if len(names) != 1 or not _owned(own):
            return node
        test: Node = self._entry(own, names[0])
        if itself:  # 𝒩(i) ∪ {i}
            owner = _owned(own)[1]
            if itself[1:] or itself[0] != (Atom("fence", "{}", ((owner,),)),):
                raise UnlistedSetError
            pair = tuple(Variable((letter,)) for letter in (names[0], owner))
            test = Operation((), (test, Operation((), pair, "equal")), "or")
        if node.binder.condition:
            test = Operation((), (test, node.binder.condition), "and")
        return replace(node, binder=Binder(names, condition=test))

    def _entry(self, own: Atoms, member: Atom) -> Node:
        table, owner = _owned(own)
        self.notes.setdefault(
            table.key,
            f"{shown((table,))} is a table of 0 and 1. Its row {shown((owner,))} has a 1 for each "
            f"member of {shown(own)}.",
        )
        return Membership((replace(table, sub=(replace(owner), sign(","), replace(member))),))

    def _over_tuples(self, node: Reduction) -> Node:
        names, table = node.binder.names, node.binder.among[0]
        if (
            node.name not in ("sum", "prod")
            or node.binder.condition
            or any(name.sub for name in names)
        ):
            raise UnlistedSetError
        listed = tuple(atom for name in names for atom in (sign(","), replace(name)))[1:]
        table = table.bare if table.sub else table
        if self._tuples.setdefault(table.key, key_of(node.binder.among)) != key_of(
            node.binder.among
        ):
            raise UnlistedSetError  # One table cannot stand for two sets.
        self.notes[table.key] = (
            f"{shown((table,))} is a table of 0 and 1, with a 1 for each ({shown(listed)}) in "
            f"{shown(node.binder.among)}."
        )
        innermost = Binder(names[-1:], condition=TupleMembership((replace(table, sub=listed),)))
        whole = Reduction((), node.args, node.name, innermost)
        for name in names[-2::-1]:
            whole = Reduction((), (whole,), node.name, Binder((name,)))
        return replace(whole, atoms=node.atoms)


def _owned(atoms: Atoms) -> Atoms:
    """The 𝒩 and the i of 𝒩(i) or 𝒩ᵢ, or nothing."""
    if not atoms or not atoms[0].is_name:
        return ()
    is_called = len(atoms) == 2 and atoms[1].is_fence("()") and not atoms[0].sub
    owner = atoms[1].inside if is_called else atoms[0].sub if len(atoms) == 1 else ()
    is_letter = len(owner) == 1 and owner[0].kind == "letter" and owner[0] == owner[0].bare
    return (replace(atoms[0], sub=()), owner[0]) if is_letter else ()
