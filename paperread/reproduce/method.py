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
# Signs of a statement about things, or of a problem to solve, rather than a recipe.
_HARD = re.compile(
    r"\\(?:o?i*int|partial|nabla|forall|exists|lim|sup|inf|arg|le|leq|ge|geq|propto|sim"
    r"|rangle|mapsto|Rightarrow)(?![A-Za-z])|\\mathbb\s*\{?E|argm|\\m(?:in|ax)_"
)
_ARITHMETIC = re.compile(r"[-+/^]|\\(?:frac|sum|prod|sqrt|exp|log|cdot|times|max|min)")
_USUAL_LENGTH = 160  # characters; a longer equation is less likely to be worth writing out
_USUAL_SYMBOLS = 8


def is_of_method(equation: Equation, outline: Outline) -> bool:
    if equation.lead and _OTHER_LEAD.search(equation.lead.text):
        return False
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


def worth(equation: Equation) -> float:
    """Highest for what the text leans on and can be computed."""
    written = equation.latex or ""
    score = 1.5 * min(equation.mentions, 4) + (2 if equation.number else 0)
    score += 1 if _ARITHMETIC.search(written) else 0
    score -= 3 * min(len(set(_HARD.findall(written))), 3)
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
