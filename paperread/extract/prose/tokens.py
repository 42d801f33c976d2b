"""Splits a sentence into words, formulas and punctuation."""

import re
from typing import NamedTuple

from paperread.model.notation import END, SUB, SUP, VARIABLE, plain_unicode

_PIECE = re.compile(r"\S+")
_MATHS = re.compile(f"[{VARIABLE}{SUB}{SUP}{END}=∈⊂⊆∼≤≥<>+−×·→←∑∏‖|≈≡≔≜√∗⊙⊗∇∂…]")
_JOINS = re.compile(r"[=∈⊂⊆∼≤≥<>+−×·/→←∑∏≈≡≔≜∗⊙⊗:]")
_CITATION = re.compile(r" ?\[[\d, –-]+\]| \([A-Z][^()]{2,80}\d{4}[a-z]?\)")
_HYPHENED = re.compile(r"-? ?(?:th|st|nd)\b|-[a-z]{2,}|-[A-Z]{2,}")
_DOTS = re.compile(r"\. ?\. ?\.|· ?· ?·|⋯")
_ABBREVIATIONS = ("i.e.", "e.g.", "cf.", "w.r.t.", "eq.", "fig.", "i.i.d.")


class Token(NamedTuple):
    text: str  # lower case; "$" for a formula, and "$-" for one with an ending, as in "i-th"
    start: int
    end: int


def tokens_of(marked: str) -> list[Token]:
    """The words, formulas and marks of a sentence, without its citations."""
    blanked = _CITATION.sub(lambda found: " " * len(found[0]), marked)
    blanked = _DOTS.sub(lambda found: "…" * len(found[0]), blanked)
    tokens: list[Token] = []
    for piece in _PIECE.finditer(blanked):
        start, end = piece.span()
        if (
            tokens
            and tokens[-1].text == "$"
            and _goes_on(blanked[tokens[-1].start : tokens[-1].end], piece[0])
        ):
            start = tokens.pop().start
        tokens += _split(blanked, start, end)
    return tokens


def _goes_on(formula: str, piece: str) -> bool:
    is_open = sum(map(formula.count, "([{⟨")) > sum(map(formula.count, ")]}⟩"))
    if re.fullmatch(r"[a-z]{2,}", piece) and piece not in ("log", "exp", "max", "min"):
        return False
    is_joined = bool(_JOINS.match(formula[-1]) or _JOINS.match(piece))
    return is_open or is_joined or (bool(_MATHS.match(piece)) and formula[-1] != ")")


def _split(text: str, start: int, end: int) -> list[Token]:
    """Take the punctuation off both ends of a word or a formula."""

    def surplus(opening: str, closing: str) -> int:
        return text.count(opening, start, end) - text.count(closing, start, end)

    is_maths = bool(_MATHS.search(text, start, end))
    before, after = [], []
    while start < end - 1:
        body = text[start:end]
        is_wrapped = body[0] + body[-1] == "()" and not re.search("[,()]", body[1:-1])
        is_open = is_maths and surplus("(", ")") + surplus("{", "}") + surplus("[", "]") > 0
        is_aside = body[0] == "(" and (not is_maths or is_wrapped or (is_open and body[-1] != ","))
        if (
            body[-1] in ",.;:”"
            and body.lower() not in _ABBREVIATIONS
            and not (is_open and body[-1] in ",;")
        ):
            end -= 1
            after.append(Token(text[end], end, end + 1))
        elif body[0] == "“" or (is_aside and not (is_maths and is_open and _JOINS.search(body))):
            before.append(Token(text[start], start, start + 1))
            start += 1
        elif body[-1] == ")" and surplus("(", ")") + surplus("[", "]") < 0:
            end -= 1
            after.append(Token(")", end, end + 1))
        else:
            break
    word = text[start:end].lower()
    if is_maths:
        word = "$-" if _HYPHENED.search(text, start + 1, end) and not _JOINS.search(word) else "$"
    return [*before, Token(word, start, end), *after[::-1]]


def quoted(marked: str, tokens: list[Token]) -> str:
    """The paper's own words for these tokens."""
    return plain_unicode(_CITATION.sub("", marked[tokens[0].start : tokens[-1].end]))
