"""Tells the equations of a paper's own method from its background, analysis and metrics."""

import re

from paperread.model.outline import Equation, Outline, Section

DEFINES = re.compile(r"=|\\(?:leftarrow|gets|triangleq|coloneqq|equiv|approx|simeq)\b")
_OTHER_ROLES = ("proof", "related", "results", "references", "back", "conclusion")
_OTHER_TITLE = re.compile(
    r"(?i)prelimin|background|related|prior work|existing|revisit|recap|review"
    r"|\banalys[ie]s|complexity"
    r"|\bmetrics\b|\bmetric$|evaluation|baseline|\bproofs?\b|guarantee|convergence|discussion|notation"
    r"|(?:relation(?:ship)?s?|connections?|comparison) (?:with|to)"
)
_OTHER_LEAD = re.compile(
    r"(?i)\bmetrics\b|(?:evaluation|our|this|following|as (?:an?|the)) metric"
    r"|\bto evaluate\b|\b(?:previous|prior|existing) (?:work|method|approach)"
    r"|\b(?:traditional|conventional)(?:ly)?\b|\bwe can (?:show|prove)\b"
)
# Signs of a statement about things, rather than of a recipe.
_CLAIMS = re.compile(
    r"\\(?:o?i*int|forall|exists|lim|sup|inf|leq?|geq?|mapsto|Rightarrow)(?![A-Za-z])"
)
_ANNOUNCES = re.compile(
    r"(?i)\bwe propose|\b(?:our|proposed|final|overall|total|full|resulting|new)(?: [\w-]+){0,3} "
    r"(?:loss|objective|estimator|update|model|method|function|rule|score|layer|attention)"
)
_GOES_ON = re.compile(r"\s*[=≈]")  # a later line of a derivation
_NAME = re.compile(r"\b\w*[A-Z]\w*[A-Z]\w*")  # as a method has: DPO, DiffAttn
_ARITHMETIC = re.compile(r"[-+/^]|\\(?:frac|sum|prod|sqrt|exp|log|cdot|times|max|min)")
_SUBSCRIPT = re.compile(r"_\{[^{}]*\}")
_USUAL_LENGTH = 320  # characters; a longer equation is less likely to be worth writing out
_USUAL_SYMBOLS = 12


def is_of_method(equation: Equation, outline: Outline) -> bool:
    if equation.lead and _OTHER_LEAD.search(equation.lead.text):
        return False
    earlier = outline.sections[: equation.section or 0]
    if any(section.role == "conclusion" and section.level == 1 for section in earlier):
        return False  # a supplement, whatever its headings are
    return not any(
        section.appendix or section.role in _OTHER_ROLES or _OTHER_TITLE.search(section.title)
        for section in _enclosing(outline, equation.section)
    )


def is_a_recipe(equation: Equation) -> bool:
    """By its looks alone. With only a picture to go by, the reader must judge."""
    if not (written := equation.latex):
        return bool(equation.number)
    is_a_list = re.fullmatch(r"[^=]*= ?[\[{(][^=]*(?:…|\.\.\.)[^=]*[\]})][,.]?", equation.text)
    return bool(DEFINES.search(written)) and not is_a_list


def has_arithmetic(equation: Equation) -> bool:
    return bool(_ARITHMETIC.search(_SUBSCRIPT.sub("", equation.latex or "")))


def worth(equation: Equation, outline: Outline) -> float:
    """Highest for what the text leans on, announces as its own, or names in its abstract."""
    written = equation.latex or ""
    score = 1.5 * min(equation.mentions, 4) + (2 if equation.number else 0)
    score += 1 if has_arithmetic(equation) else 0
    score -= 3 * min(len(set(_CLAIMS.findall(written))), 3)
    score -= 3 * bool(_GOES_ON.match(equation.text))
    score += 3 * bool(equation.lead and _ANNOUNCES.search(equation.lead.text))
    left = re.sub(r"\\[A-Za-z]+|_", " ", DEFINES.split(written)[0])
    score += 3 * bool(set(_NAME.findall(left)) & set(_NAME.findall(outline.abstract or "")))
    score -= min(2 * max(len(written) - _USUAL_LENGTH, 0) / _USUAL_LENGTH, 5)
    if equation.symbols:
        defined = sum(symbol.definition is not None for symbol in equation.symbols)
        score += 2 * defined / len(equation.symbols)
        score -= max(len(equation.symbols) - _USUAL_SYMBOLS, 0) / 2
    return score


def _enclosing(outline: Outline, index: int | None) -> list[Section]:
    """A section, and those that it is part of."""
    chain: list[Section] = []
    for section in outline.sections[: index + 1][::-1] if index is not None else ():
        if not chain or section.level < chain[-1].level:
            chain.append(section)
    return chain
