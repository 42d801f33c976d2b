"""Pairs brackets, and tells the bars of |x| and ‖x‖ from those of p(a|b) and KL(p‖q)."""

from dataclasses import replace

from paperread.maths.tex.atoms import ROW_BREAK, WIDE_SPACE, Atom, Atoms

# In front of a bar whose side the source gives, as in \left| and \rVert. The partner of
# \left. stands alone.
OPENS, CLOSES, ALONE = "<", ">", "."
_CLOSERS = {"(": ")]", "[": "])", "{": "}", "⟨": "⟩", "⌊": "⌋⌉", "⌈": "⌉", "⟦": "⟧"}
_CLOSERS |= {OPENS + "|": "", OPENS + "‖": ""}
_ROLES = (CLOSES, OPENS, ALONE)  # of two readings that are as likely, that which closes first wins
_ODD, _UNPAIRED = 1, 3  # what a reading pays for an unusual bar, and for one without a partner
_MOST_OPEN_BARS = 6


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
    """A bar without a partner is ∣, "given". With a script it stays |, "evaluated at"."""
    if sum(atom.is_sign("‖") for atom in atoms) % 2:  # a norm may be typed as ||x\|
        atoms = [half for atom in atoms for half in _as_single_bars(atom)]
    rows: list[list[Atom]] = [[]]
    roles = iter(_likeliest_roles(atoms))
    for atom in atoms:
        if not _is_bar(atom):
            rows[-1].append(atom)
            continue
        bar, role = replace(atom, text=atom.text[-1]), next(roles)
        if role == OPENS:
            rows.append([bar])
        elif role == CLOSES:
            opener, *inside = rows.pop()
            rows[-1].append(_fence(opener, inside, bar))
        elif bar.text == "|" and rows[-1][-1:] and rows[-1][-1].is_sign("∣"):
            rows[-1][-1] = replace(bar, text="‖", spaced=rows[-1][-1].spaced)
        else:
            rows[-1].append(replace(bar, text="∣") if bar.text == "|" and bar == bar.bare else bar)
    return tuple(replace(a, text="|") if a.is_sign("∣") and a != a.bare else a for a in rows[0])


def _is_bar(atom: Atom) -> bool:
    return atom.kind == "sign" and atom.text.lstrip(OPENS + CLOSES + ALONE) in ("|", "‖")


def _as_single_bars(atom: Atom) -> tuple[Atom, ...]:
    bar = replace(atom, text="|")
    return (bar.bare, bar) if atom.is_sign("‖") else (atom,)


def _likeliest_roles(atoms: list[Atom]) -> list[str]:
    """Whether each bar opens, closes or stands alone, in the reading that pays least."""
    # For the bars that are open and the role of the last: the best cost and roles so far.
    best: dict[tuple[str, str], tuple[int, tuple[int, ...]]] = {("", ""): (0, ())}
    for position in (place for place, atom in enumerate(atoms) if _is_bar(atom)):
        before, best, bar = best, {}, atoms[position].text[-1]
        for (opened, last_role), (paid, roles) in before.items():
            for role, cost in _costs(atoms, position, last_role).items():
                if role == CLOSES and not opened.endswith(bar):
                    continue
                now = {OPENS: opened + bar, CLOSES: opened[:-1], ALONE: opened}[role]
                reading = (paid + cost, (*roles, _ROLES.index(role)))
                if len(now) <= _MOST_OPEN_BARS:
                    best[now, role] = min(reading, best.get((now, role), reading))
    _, roles = min(reading for (opened, _), reading in best.items() if not opened)
    return [_ROLES[role] for role in roles]


def _costs(atoms: list[Atom], position: int, last_role: str) -> dict[str, int]:
    """The roles that this bar can have, each with how unusual it is between its neighbours."""
    bar, last = atoms[position], atoms[position - 1] if position else None
    if bar.text[0] == ALONE:
        return {ALONE: 0}
    if last and _is_bar(last):
        follows_value = last_role == CLOSES or last != last.bare
    else:
        follows_value = bool(last and (last.kind != "sign" or last.is_sign("!·∙∞…")))
    precedes_sign = any(atom.is_sign("+-=,<>≤≥") for atom in atoms[position + 1 : position + 2])
    costs = {ALONE: _UNPAIRED + _ODD * (not follows_value)}
    if follows_value:
        costs[CLOSES] = _ODD * any(atom.is_sign("=") for atom in bar.sub)
    if bar == bar.bare:
        costs[OPENS] = _ODD * (follows_value and precedes_sign)
    return costs
