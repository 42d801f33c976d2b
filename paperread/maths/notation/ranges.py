"""Which numbers a name may hold, and which of two names is the smaller, by what the paper says."""

import re
from dataclasses import replace
from itertools import pairwise

from paperread.maths.distributions import Range
from paperread.maths.functions import function_named
from paperread.maths.notation.conventions import is_usually
from paperread.maths.notation.ledger import Ledger
from paperread.maths.notation.names import atoms_of, family_key
from paperread.maths.tex.atoms import Atom, Atoms, every_atom, key_of, split_at
from paperread.maths.tex.statements import split_statements

# By the words of a meaning up to its noun, or of the name itself. The first that fits holds.
_SAID: dict[Range, str] = {
    "one_hot": r"one-?hot",
    "members": r"adjacency",
    "diagonal": r"diagonal|degree matrix",
    "chances": r"(mixture|mixing|attention|gating|routing|normali[sz]ed) (weight|coefficient)"
    r"|(probability|categorical|class|label) (distribution|vector)|soft labels?$",
    "unit": r"\b(acc|accuracy|accuracies|precision|recall|f1|iou|auc|confidence|momentum)$"
    r"|discriminator$|(momentum|smoothing|interpolation) (coefficient|parameter|factor)$",
    "count": r"\b(num|numbers?|counts?|(?<!step )size|dimension(ality)?|epochs?|iterations?"
    r"|(time ?|training |warm-?up |current )steps?|rank|tp|fp|tn|fn)$",
    "positive": r"\b(distances?|loss(es)?|costs?|temperature|norm|lengths?|area|mass|times?"
    r"|frequency|entropy|kl|divergence|radius|degrees?|margin|ratio)$",
}
_GIVES: dict[str | None, Range] = {
    "softmax": "chances", "sigmoid": "unit", "exp": "positive", "softplus": "positive",
}  # fmt: skip
_ADD_UP = r"(sum|add)s? (up )?to (one|1)\b|convex combination|mixture|weighted (average|mean)"
_STEP = re.compile(r"step|iteration|epoch|round")
_WHOLE_RUN = re.compile(r"total|maxim|overall|warm|horizon|\bmax\b")
_LOW_END, _HIGH_END = re.compile(r"\b(min|low|lower)\b"), re.compile(r"\b(max|high|upper)\b")
_NARROWS = re.compile(r"\bdown|bottleneck|reduc|compress|squeez")
_WIDENS = re.compile(r"\bup\b|up-?proj|expan")
_IS_NARROW = re.compile(r"bottleneck|\brank\b|reduced|low-dim")
_COMPARES = re.compile(r"[<>≪≫]|\\(ll|gg|le|ge)")


def words_for(ledger: Ledger, name: Atoms) -> str:
    """The words in a name, as in W_down and step_num, and then the paper's words for it."""
    own = (atom.text.replace("_", " ") for atom in every_atom(name[:1]) if atom.kind == "word")
    return " ".join([*own, ledger.description(name).head]).strip().lower()


def range_of(ledger: Ledger, name: Atoms) -> Range | None:
    declared, stated = ledger.declaration(name).range, ledger.range(name)
    if ledger.told(name) in ("probability", "index") or declared not in (None, "unit", "positive"):
        return stated
    words = words_for(ledger, name)
    said = next((each for each, cue in _SAID.items() if re.search(cue, words)), None)
    if words.endswith(("weight", "weights", "coefficient", "coefficients")) and name[0].sub:
        said = "chances" if ledger.text_says(_ADD_UP) else said
    if re.search(r"\bweight of (?:the |an? )?edge|edge weight$", ledger.meaning(name) or ""):
        said = "positive"
    said = _by_definition(ledger, name[0]) or said
    return said if not stated or said in ("chances", "one_hot", "members") else stated


def _by_definition(ledger: Ledger, name: Atom) -> Range | None:
    """Of a name that another formula gives as a softmax, or whose sum one gives as 1."""
    for usage in ledger.usages(name):
        if family_key(name) in usage.adding_to_one:
            return "chances"
        wholes = (replace(name, sub=(), font=font) for font in (name.font, "bold"))
        keys = {family_key(each) for each in (name, *wholes)}
        sides = [side for defined, side in usage.equated if family_key(defined) in keys]
        if sides:
            return next(filter(None, (_range_of_side(ledger, side) for side in sides)), None)
    return None


def _range_of_side(ledger: Ledger, side: Atoms) -> Range | None:
    if len(side) == 2 and side[1].is_fence("()", "[]"):
        said = ledger.description(side[:1]).function
        return _GIVES.get(function_named(side[0].text) if side[0].kind == "word" else said)
    if len(side) != 1 or side[0].text != "frac":
        return None
    top, bottom = side[0].parts
    is_share = bool(top and bottom[1:]) and bottom[0].is_sign("∑") and bottom[1].text == top[0].text
    return "chances" if is_share and not any(atom.is_sign("∑") for atom in top) else None


def is_a_step(ledger: Ledger, name: Atoms) -> bool:
    """Whether a number counts the steps that have been taken so far."""
    words = words_for(ledger, name)
    if not words:
        return is_usually(key_of(name), "time")
    is_other = _WHOLE_RUN.search(words) or re.search(r"size|length|steps$|epochs$", words)
    return bool(_STEP.search(words)) and not is_other


def is_less(ledger: Ledger, one: Atoms, other: Atoms) -> bool:
    """Whether the paper shows that one number is below another."""
    if (key_of(one), key_of(other)) in _comparisons(ledger):
        return True
    ours, theirs = words_for(ledger, one), words_for(ledger, other)
    if one[0].text == other[0].text and _LOW_END.search(ours) and _HIGH_END.search(theirs):
        return True
    if is_usually(key_of(one), "index") and not ledger.is_count(one) and ledger.is_count(other):
        return True
    if "total" in theirs and "total" not in ours and "number of" in ours:
        return True
    is_end = _WHOLE_RUN.search(theirs) and (
        _STEP.search(theirs) or other[0].text.lower() == one[0].text
    )
    is_capital = one[0].text != other[0].text == one[0].text.upper() and not theirs
    return is_a_step(ledger, one) and bool(is_end or is_capital)


def is_shorter(ledger: Ledger, one: Atoms, other: Atoms) -> bool:
    """Whether one declared length is below another in the paper."""
    low, high = (
        float(key) if (key := key_of(name)).isdigit() else ledger.stated(name)
        for name in (one, other)
    )
    if low and high:
        return low < high
    is_narrow, is_other_narrow = (_IS_NARROW.search(words_for(ledger, n)) for n in (one, other))
    is_divided = key_of(one).startswith((f"{key_of(other)}/", f"frac<{key_of(other)},"))
    return is_divided or bool(is_narrow and not is_other_narrow) or is_less(ledger, one, other)


def narrows(ledger: Ledger, matrix: Atoms) -> bool | None:
    """True of a down-projection, False of an up-projection, and None where the paper is silent."""
    words = words_for(ledger, matrix)
    is_down, is_up = bool(_NARROWS.search(words)), bool(_WIDENS.search(words))
    return None if is_down == is_up else is_down


def _comparisons(ledger: Ledger) -> set[tuple[str, str]]:
    """Each (smaller, larger) of the formulas beside it: r ≪ d, and r ≪ min(d, k)."""
    beside = (latex for latex in ledger.context.nearby if _COMPARES.search(latex))
    pairs = set()
    for statement in (each for latex in beside for each in split_statements(atoms_of(latex))):
        for relation, sides in zip(statement.relations, pairwise(statement.sides), strict=True):
            if relation in "<≪≤>≫≥":
                low, high = sides if relation in "<≪≤" else sides[::-1]
                is_least = len(high) == 2 and high[0].text == "min" and high[1].parts
                highs = split_at(high[1].inside, ",") if is_least else [high]
                pairs |= {(key_of(low), key_of(each)) for each in highs}
    return pairs
