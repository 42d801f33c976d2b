"""Tells by its form whether a formula, in marked text, works a quantity out."""

import re
from typing import NamedTuple

from paperread.model.notation import END, STYLES, SUB, SUP, VARIABLE

_SCRIPT = re.compile(f"([{SUB}{SUP}])([^{SUB}{SUP}{END}]*){END}")
_EQUALITY = re.compile(r" ?(:=|[=≔≜≡←]) ?")
_ITALIC = "".join(STYLES["italic"].values())
_MARKS = re.compile("[\u0300-\u036f\u20d7′]")
_LETTER = f"[A-Za-z{_ITALIC}]"
_WORD = re.compile(f"{_LETTER}+(?:[-_]{_LETTER}+)+|[A-Za-z]{{2,}}|[{_ITALIC}]{{4,}}")
_FUNCTION = re.compile(
    r"(?i)exp|log|ln|sin|cos|tanh?|arctanh|softmax|sigmoid|relu|sign|max|min|argmax|argmin"
)
# In the outline of a formula, which has no scripts, each name is N and each known function F.
_NAME = re.compile(f"[A-Za-z{VARIABLE}]")
_NO_NAMES = "𝒩ℝℕℤℂ"
_CALL = re.compile(r"N\^?[(\[](?:[N\d,;|]|(?<![N\d])·)*[)\]]")
_LEFT_SIDE = re.compile(r"N{1,3}\^?(?:[(\[][N\d,;|]+[)\]])?")
_PRODUCT = re.compile(f"[^(\\[]*{END} ?[{VARIABLE}]")  # a name follows the script of another
_OPERATION = re.compile(r"[+−·⋅×/⊙√∑∏∫^F]|‖(?=[N(])|(?<=[N)\]\d])(?=[N(\[])")
_BRACKET = re.compile(r"[(\[⟨][^()\[\]⟨⟩]*[)\]⟩]")
_NO_CALCULATION = re.compile(r"[…⋯{}<>≤≥≠≈∼∝∈⊂⊆→↦∪∩∖∞𝒩]|\.\.\.|:(?!=)")
_CONGRUENCE = re.compile(r"\( ?mod")
_SPACE = re.compile(r" ?∈ ?[ℝℕℤℂ]$")
_COUNTS_ON = re.compile(r"N[+−]\d+")
_PLAIN_ARITHMETIC = re.compile(r"[N\d.+−·×/^()⌈⌉⌊⌋]*")
_POWER = re.compile(r"\d|[+−·/]")  # in what is raised, and is then no label
_WORKS_ON_ONE = re.compile(r"[∑∏√F]|^1/")  # enough on a single name, as a factor or a power is not


class Calculation(NamedTuple):
    name: str  # its left side, or "" where it has none
    is_assigned: bool  # with a sign such as := or ←, which can only define
    is_arithmetic: bool  # it needs no function, and no sum over an index


def calculation_in(formula: str) -> Calculation | None:
    """None for a value, a list, a set, a bound, or a mere call such as y = f(x)."""
    if _CONGRUENCE.search(formula):
        return None
    whole = _SPACE.sub("", _outline_of(formula))
    *named, last = sides = _EQUALITY.split(whole)[::2]
    if _NO_CALCULATION.search(whole) or "N" not in last or any(map(_is_a_list, sides)):
        return None
    if named and not _LEFT_SIDE.fullmatch(named[0]):
        return None
    if not any(map(_calculates, sides[1:] or sides)):
        return None
    relation = _EQUALITY.search(_blanked(formula))
    name = formula[: relation.start()].strip() if relation else ""
    if _PRODUCT.match(name):
        return None
    return Calculation(
        name,
        bool(relation and relation[1] != "="),
        bool(_PLAIN_ARITHMETIC.fullmatch(last)),
    )


def _outline_of(formula: str) -> str:
    """Its operations, brackets and numbers, with N for a name, F for a function, ^ for a power."""
    while _SCRIPT.search(formula):
        formula = _SCRIPT.sub(lambda s: "^" * _is_power(s[1], s[2]), formula)
    formula = _WORD.sub(lambda w: "\0" if _FUNCTION.fullmatch(w[0]) else "N", formula)
    formula = _NAME.sub(lambda name: name[0] if name[0] in _NO_NAMES else "N", formula)
    return _MARKS.sub("", formula).replace("\0", "F").replace(" ", "")


def _is_power(sign: str, script: str) -> bool:
    return sign == SUP and not script.startswith("(") and bool(_POWER.search(script))


def _blanked(formula: str) -> str:
    """With dots for its scripts, so that every other character keeps its place."""
    while _SCRIPT.search(formula):
        formula = _SCRIPT.sub(lambda script: "." * len(script[0]), formula)
    return formula


def _is_a_list(side: str) -> bool:
    """Whether it is several things, bare or in one pair of brackets, or is not whole."""
    if not side or side[-1] in "+−·×/F":
        return True
    inner = side.rstrip("^")
    if inner[:1] in "([":
        inner = inner[1:-1] if _is_balanced(inner[1:-1]) else inner
    return not _is_balanced(inner) or any(sign in _unbracketed(inner) for sign in ",;")


def _unbracketed(side: str) -> str:
    while _BRACKET.search(side):
        side = _BRACKET.sub("", side)
    return side


def _is_balanced(side: str) -> bool:
    return not set(_unbracketed(side)) & set("()[]⟨⟩")


def _calculates(side: str) -> bool:
    """What an unexplained function makes of plain names counts as one name."""
    side = side.replace("||", "‖")
    while _CALL.search(side):
        side = _CALL.sub("N", side)
    operations, names = len(_OPERATION.findall(side.lstrip("−"))), side.count("N")
    if _COUNTS_ON.fullmatch(side) or not operations or not names:
        return False
    return names > 1 or operations > 1 or bool(_WORKS_ON_ONE.search(side))
