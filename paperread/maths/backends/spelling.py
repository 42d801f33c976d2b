"""Says atoms one by one, which can be done for any maths at all."""

from paperread.maths.notation.conventions import is_usually, usual_meaning
from paperread.maths.tex.atoms import Atom, Atoms, key_of, rows_of, split_at
from paperread.model.tex.commands import GREEK_NAMES

SPOKEN_SIGNS = {
    "=": "equals", "≔": "is defined as", "≕": "is defined as", "≜": "is defined as",
    "≐": "is defined as", "≡": "is the same as", "≈": "is about", "≃": "is about", "←": "becomes",
    "<": "is less than", ">": "is greater than", "≤": "is at most", "≥": "is at least",
    "≠": "is not", "≪": "is much less than", "≫": "is much greater than", "≲": "is at most about",
    "≳": "is at least about", "≻": "ranks above", "≺": "ranks below", "⪰": "is not below",
    "⪯": "is not above", "∈": "is in", "∉": "is not in", "⊂": "is a subset of",
    "⊆": "is a subset of", "⊃": "contains", "⊇": "contains", "∼": "is drawn from",
    "∝": "is proportional to", "≅": "has the same structure as", "→": "goes to", "↦": "maps to",
    "⇒": "implies that", "⟹": "implies that", "⇔": "exactly when", "⟺": "exactly when",
    "↔": "swapped with", ":": ":", "⊥": "is independent of", "+": "plus", "-": "minus",
    "±": "plus or minus", "∓": "minus or plus", "·": "times", "×": "times", "/": "over",
    "⊙": "times, entry by entry,", "⊗": "tensor", "⊕": "joined with", "∘": "after", "∗": "star",
    "⋆": "star", "∪": "together with", "∩": "intersected with", "∖": "without",
    "∅": "the empty set",
    "∀": "for all", "∃": "there exists", "∧": "and", "∨": "or", "¬": "not", "∑": "the sum",
    "∏": "the product", "∫": "the integral", "∬": "the double integral", "∮": "the loop integral",
    "⋃": "the union", "⋂": "the intersection", "∂": "partial", "∇": "the gradient", "∞": "infinity",
    "⊤": "transposed", "†": "dagger", "…": "and so on", "⋯": "and so on", "∣": "given",
    "‖": "against", "!": "factorial", "%": "per cent", "√": "the square root of", "\n": ";",
    "\t": ",", "′": "prime", "□": "box",
}  # fmt: skip
_FONTS = {"bold": "bold", "script": "curly", "fraktur": "Gothic", "blackboard": "blackboard"}
_ACCENTS = {
    "underline": "underlined",
    "vec": "arrow",
    "ddot": "double dot",
    "overleftarrow": "left arrow",
}
_FENCES = {"||": "the size of", "‖‖": "the norm of", "{}": "the set of", "⟨⟩": "the bracket of"}


def spell(atoms: Atoms) -> str:
    """Say atoms one by one, which can be done for anything."""
    return " ".join(filter(None, map(_spell, atoms)))


def _spell(atom: Atom) -> str:
    words = [_nucleus(atom), _ACCENTS.get(atom.accent, atom.accent), *["prime"] * atom.primes]
    is_extreme = bool(atom.sub) and atom.text in ("lim", "max", "min", "sup", "inf")
    has_limits = atom.is_sign("∑∏∫∬∮⋃⋂") or is_extreme
    if atom.is_sign("|") and atom.sub:
        ends = (
            f"from {spell(atom.sub)} to {spell(atom.sup)}" if atom.sup else f"at {spell(atom.sub)}"
        )
        return f", evaluated {ends},"
    if atom.sub:
        joint = ("from" if atom.sup else "over") if has_limits else "sub"
        words += [joint, _script(atom.sub)]
    if atom.sup:
        usual = {"2": "squared", "⊤": "transposed", "*": "star", "+": "plus", "†": "dagger"}
        joint = "to" if has_limits else "super"
        said = None if has_limits else usual.get(key_of(atom.sup))
        words.append(said or f"{joint} {_script(atom.sup)}")
    if has_limits:
        words.append("of")
    return " ".join(filter(None, words))


def _script(atoms: Atoms) -> str:
    said = spell(atoms[0].inside if len(atoms) == 1 and atoms[0].is_fence("()") else atoms)
    return f"({said})" if any(atom.kind == "sign" for atom in atoms[1:]) else said


def _nucleus(atom: Atom) -> str:
    parts = [spell(part) for part in atom.parts]
    match atom.kind:
        case "letter" if atom.font == "blackboard" and is_usually(atom, "reals", "integers"):
            return usual_meaning(atom, False, "") or atom.text
        case "letter":
            name = GREEK_NAMES.get(atom.text, atom.text).removeprefix("var")
            name = f"capital {name.lower()}" if len(name) > 1 and name[0].isupper() else name
            return f"{_FONTS[atom.font]} {name}" if atom.font and atom.font != "bold" else name
        case "word":
            return atom.text.replace("_", " ")
        case "sign":
            return SPOKEN_SIGNS.get(atom.text, atom.text.lstrip("\\"))
        case "fence" if atom.text == "{}" and len(halves := split_at(atom.inside, "∣:")) == 2:
            return f"the set of all {spell(halves[0])} such that {spell(halves[1])}".replace(
                " is in", " in", 1
            )
        case "fence":
            return f"{_FENCES.get(atom.text, '')} ({parts[0]})".strip() if parts[0] else ""
        case "command" if atom.text == "sqrt":
            return f"the square root of ({parts[0]})"
        case "command":
            return f"({parts[0]}) {'over' if atom.text == 'frac' else 'choose'} ({parts[1]})"
        case "table":
            rows = (f"({', '.join(map(spell, row))})" for row in rows_of(atom))
            return f"the {atom.text} {' '.join(rows)}"
    return atom.text
