"""Pairs brackets, and tells the bars of |x| and ‖x‖ from those of p(a|b) and KL(p‖q)."""

from dataclasses import replace

from paperread.maths.tex.atoms import ROW_BREAK, WIDE_SPACE, Atom, Atoms

# In front of a bar whose side the source gives, as in \left| and \rVert.
OPENS, CLOSES = "<", ">"
_CLOSERS = {"(": ")]", "[": "])", "{": "}", "⟨": "⟩", "⌊": "⌋⌉", "⌈": "⌉", "⟦": "⟧"}
_CLOSERS |= {OPENS + "|": "", OPENS + "‖": ""}


def pair_fences(atoms: list[Atom]) -> Atoms:
    """A bracket without a partner stays a sign."""
    rows: list[list[Atom]] = [[]]
    for atom in atoms:
        if atom.kind == "sign" and atom.text in _CLOSERS:
            rows.append([atom])
        elif len(rows) > 1 and _closes(rows[-1][0].text, atom):
            opener, *inside = rows.pop()
            rows[-1].append(_fence(opener, inside, atom))
        elif atom.kind == "table" and len(rows[-1]) == 1 and _is_brace_of(rows[-1][0], atom):
            rows[-1:] = [] if len(rows) > 1 else [[]]
            rows[-1].append(atom)
        else:
            rows[-1].append(atom)
    return _pair_bars([atom for row in rows for atom in row])


def _is_brace_of(opener: Atom, table: Atom) -> bool:
    return opener.is_sign("{") and table.text == "cases"


def _closes(opener: str, atom: Atom) -> bool:
    if atom.kind != "sign":
        return False
    return atom.is_sign(_CLOSERS[opener]) or atom.text == CLOSES + opener[1:] != CLOSES


def _fence(opener: Atom, inside: list[Atom], closer: Atom) -> Atom:
    held = _pair_bars([atom for atom in inside if not atom.is_sign(ROW_BREAK + WIDE_SPACE)])
    brackets = opener.text[-1] + closer.text[-1]
    if brackets == "||" and len(held) == 1 and held[0].is_fence("||") and held[0] == held[0].bare:
        brackets, held = "‖‖", held[0].inside
    fence = replace(closer, kind="fence", text=brackets, parts=(held,), spaced=opener.spaced)
    if (
        brackets in ("()", "[]")
        and len(held) == 1
        and (held[0].kind, held[0].text) == ("table", "matrix")
    ):
        return replace(held[0], sub=closer.sub, sup=closer.sup)
    return fence


def _pair_bars(atoms: list[Atom]) -> Atoms:
    atoms = _double_bars(atoms)
    rows: list[list[Atom]] = [[]]
    for position, atom in enumerate(atoms):
        if not atom.is_sign("|‖"):
            rows[-1].append(atom)
            continue
        is_open = len(rows) > 1 and rows[-1][0].text == atom.text
        last = rows[-1][-1] if rows[-1] else None
        if is_open and last and (last.kind != "sign" or last.is_sign("!·")):
            opener, *inside = rows.pop()
            rows[-1].append(_fence(opener, inside, atom))
        elif _opens(atom, last, atoms[position + 1 :]):
            rows.append([atom])
        else:
            rows[-1].append(replace(atom, text="∣") if atom.text == "|" else atom)
    return tuple(atom for row in rows for atom in row)


def _opens(bar: Atom, last: Atom | None, rest: list[Atom]) -> bool:
    later = [atom for atom in rest if atom.is_sign(bar.text)]
    if bar.sub or bar.sup or not later:
        return False
    return last is None or last.kind == "sign" or len(later) % 2 == 1


def _double_bars(atoms: list[Atom]) -> list[Atom]:
    """Two bars side by side are ‖, except in |a||b|, where one closes and the next opens."""
    joined: list[Atom] = []
    singles = 0
    for atom in atoms:
        if atom.kind == "sign" and atom.text[1:] in ("|", "‖"):
            atom = replace(atom, text=atom.text[1:])
        last = joined[-1] if joined else None
        if atom.is_sign("|") and last and last.key == "|" and last.text == "|" and singles % 2:
            joined[-1] = replace(atom, text="‖", spaced=last.spaced)
            singles -= 1
        else:
            joined.append(atom)
            singles += atom.is_sign("|")
    return joined
