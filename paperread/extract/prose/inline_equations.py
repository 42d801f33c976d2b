"""Finds the formulas that define a quantity in the middle of a sentence.

Most inline formulas define nothing, so a doubtful one is left out.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from paperread.extract.draft import Display
from paperread.extract.prose.calculations import Calculation, calculation_in
from paperread.extract.prose.sentences import Sentence
from paperread.model.maths_text import formulas_in
from paperread.model.notation import plain_unicode
from paperread.model.outline import Section
from paperread.model.tex import to_marked

_MOST = 8
_LONGEST = 300  # characters of LaTeX
_NEAR = 60  # characters before a formula, in which words are about it
_DEFINING_WORDS = (
    r"\b(?:(?:defined|computed|calculated|given|formulated|estimated|approximated|expressed)"
    r"(?: [\w-]+){0,4} (?:as|by)(?: follows)?|(?:that|which) m(?:ax|in)imi[sz]es"
    r"|one m(?:ax|in)imi[sz]ing)[:,]? "
)
_MAY_DEFINE = re.compile(f"[=≔≜≡←]|{_DEFINING_WORDS}")
_INTRODUCES = re.compile(f"{_DEFINING_WORDS}$")
_NAMES = re.compile(r"\b(?:[Ww]e (?:define|compute|calculate)|[Dd]efine|[Dd]enote) $")
# The sentence supposes, concludes or gives one case among several.
_ARGUES = re.compile(
    r"(?i)\b(?:if|when(?:ever)?|unless|otherwise|since|because|thus|hence|therefore|so|assum\w+"
    r"|suppos\w+|consider|recall|holds?|impl(?:y|ies)|shows?|satisf\w+|substitut\w+"
    r"|such that|we (?:have|get|obtain)|becomes|equivalent|is similar|instead|cases?|respectively"
    r"|for (?:example|instance)|e\.g|proof)\b|\b(?:for|needs?(?: to \w+)?) $"
)
_IS_A_CASE = re.compile(r",? (?:if|when|otherwise|for [^,.]* except)\b")
# Beside a whole formula stand words or stops, and no more maths.
_OPENS = re.compile(r"(?:^|[A-Za-z]{2} |\ba |[,:;.] | \()$")
_CLOSES = re.compile(r"$| ?[.,;:)](?:$|[ .,])| \(?(?:[A-Za-z]{2,}|a)\b(?![(_])| [\[(][\d?]")
_GOES_ON = re.compile(r" \(?(?:mod|log|ln|exp|max|min|sin|cos|tanh?|arg)\b")
_OF_A_SIZE = re.compile(r"(?i)\b(?:number of|dimension\w*|size|length|width|heads)\b")
_CLAUSE = re.compile(r"[,;]| where ")
_SIZES = re.compile(r"[dDnN](?![A-Za-z(\[\u0300-\u036f])")
_MAIN_ROLES = ("introduction", "body")


class InlineEquation(NamedTuple):
    latex: str
    sentence: Sentence
    name: str  # its left side, as plain text
    is_announced: bool  # its sign or the words before it say that it defines


def find_inline_equations(
    text: Sequence[Sentence], sections: Sequence[Section], displays: Sequence[Display]
) -> list[InlineEquation]:
    """In reading order, and one for each name. What a display says is not repeated."""
    body = [sentence for sentence in text if sentence.kind == "body"]
    shown = [_tight(display.latex or "") for display in displays]
    found = [
        equation
        for sentence, beside in _with_displays_beside(body, displays)
        if _MAY_DEFINE.search(sentence.marked)
        for equation in _in_sentence(sentence)
        if _may_stand_in(sections, equation) and not _explains(equation, beside)
        if not any(_tight(equation.latex) in display for display in shown)
    ]
    by_name: dict[str, InlineEquation] = {}
    for equation in sorted(found, key=lambda equation: not equation.is_announced):
        by_name.setdefault(equation.name or equation.latex, equation)
    return sorted(list(by_name.values())[:_MOST], key=found.index)


def _with_displays_beside(
    body: Sequence[Sentence], displays: Sequence[Display]
) -> Iterator[tuple[Sentence, list[Display]]]:
    """Each sentence, with the displays that stand right before or after it."""
    following: dict[int, list[Display]] = {}
    for display in displays:
        following.setdefault(display.place.paragraph, []).append(display)
    for at, sentence in enumerate(body):
        before = body[at - 1].paragraph if at else -1
        after = body[at + 1].paragraph if at + 1 < len(body) else sentence.paragraph + 1
        yield sentence, [d for gap in range(before, after) for d in following.get(gap, ())]


def _in_sentence(sentence: Sentence) -> Iterator[InlineEquation]:
    text = sentence.quote.text
    for start, end, latex in formulas_in(text):
        before, after = text[:start], text[end:]
        if len(latex) > _LONGEST or not _is_whole(before, after):
            continue
        is_introduced = bool(_INTRODUCES.search(before[-_NEAR:]))
        if not is_introduced and not _MAY_DEFINE.search(text, start, end):
            continue
        if not (found := calculation_in(to_marked(latex))) or _is_a_size(found, before, after):
            continue
        is_announced = is_introduced or found.is_assigned or bool(_NAMES.search(before[-_NEAR:]))
        is_stated = found.name and (is_announced or not _ARGUES.search(before))
        if (is_introduced or is_stated) and not _IS_A_CASE.match(after):
            yield InlineEquation(latex, sentence, plain_unicode(found.name), is_announced)


def _is_whole(before: str, after: str) -> bool:
    """A part of a formula would be a wrong one."""
    is_closed = _CLOSES.match(after) and not _GOES_ON.match(after)
    return bool(_OPENS.search(before[-_NEAR:]) and is_closed)


def _is_a_size(found: Calculation, before: str, after: str) -> bool:
    """As d_k = d/h is. It belongs to the set-up, and there is nothing in it to implement."""
    is_called_one = _OF_A_SIZE.search(f"{before[-_NEAR // 2 :]} {_CLAUSE.split(after[:_NEAR])[0]}")
    return found.is_arithmetic and bool(is_called_one or _SIZES.match(plain_unicode(found.name)))


def _may_stand_in(sections: Sequence[Section], equation: InlineEquation) -> bool:
    """Away from the method, an equality is mostly a step of an argument or a setting."""
    if (index := equation.sentence.section) is None:
        return True
    section = sections[index]
    if section.role == "proof" or section.appendix:
        return False
    return equation.is_announced or section.role in (*_MAIN_ROLES, "results")


def _explains(equation: InlineEquation, beside: Sequence[Display]) -> bool:
    """Whether it only says what a name in the display beside it stands for."""
    sentence = equation.sentence
    if sentence.text.startswith("where") or (beside and sentence.text[:1].islower()):
        return True
    name = equation.name.partition("(")[0].replace(" ", "")
    return bool(name) and any(name in _tight(display.latex or "") for display in beside)


def _tight(latex: str) -> str:
    return plain_unicode(to_marked(latex)).replace(" ", "").replace(":=", "=")
