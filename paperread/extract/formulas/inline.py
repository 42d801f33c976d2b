"""Finds where the formulas in a line of text begin and end.

A formula grows from what only maths has, such as a variable, over the digits, signs and names
beside it, which a text font may set. It stops at a word, and at a space between two quantities.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, takewhile

from paperread.extract.formulas.parts import (
    CLOSERS,
    FENCES,
    LARGE_OPERATORS,
    OPENERS,
    OPERATIONS,
    RELATIONS,
)
from paperread.extract.formulas.tokens import FUNCTIONS, Kind, LineToken, may_hold_maths, tokens_of
from paperread.extract.pdf.page import Box, TextRun

_MARKS = frozenset("∗*†‡§¶⋆⋄♠♣♢♡•◦∘▪✓✔✕✖✗✘□■▹○")  # of a list or a footnote
_INFIX = RELATIONS | OPERATIONS | {"\u0338", "|"}
_BESIDE_A_NAME = OPENERS | CLOSERS | {"|", "<", ">"}
_IN_MATHS = (Kind.VARIABLE, Kind.SIGN, Kind.NAME)
_TOUCHING_EM = 0.13
_THIN_SPACE_EM = 0.2
_WORD_SPACE_EM = 0.26  # more than a thin space, with what follows a script
_WIDEST_SPACE_EM = 1.2  # within a formula


class _Unit:
    """A token with its scripts, or all of a fraction."""

    def __init__(self, tokens: list[LineToken], kind: Kind) -> None:
        base = next((token for token in tokens if not token.is_script), tokens[0])
        self.tokens, self.kind = tokens, kind
        self.text = "" if base.bar else base.text
        self.is_maths_font, self.is_bare = base.is_maths_font, len(tokens) == 1
        self.opens = (self.text in OPENERS) - (self.text in CLOSERS)  # -1 for a closing bracket


def find_formulas(
    runs: Sequence[TextRun], rules: Sequence[Box], baseline: float, size: float
) -> list[list[LineToken]]:
    tokens = tokens_of(runs, rules, baseline, size) if may_hold_maths(runs, rules) else []
    if all(token.kind is not Kind.VARIABLE for token in tokens):
        return []
    found = []
    for chain in _chains(_units(tokens, size), size):
        if any(unit.kind is Kind.VARIABLE for unit in chain):
            own = [token for unit in _trimmed(chain) for token in unit.tokens]
            is_mark = all(token.is_script and not token.bar for token in own)
            found += [] if is_mark else [own]
    return found


def _units(tokens: list[LineToken], size: float) -> list[_Unit]:
    units: list[_Unit] = []
    label: list[LineToken] = []  # that stands over the next sign, as "def" does over "="
    grouped = groupby(tokens, lambda token: (token.bar, token.is_script and not token.bar))
    groups = [(bar, is_script, list(own)) for (bar, is_script), own in grouped]
    for (bar, is_script, own), after in zip(groups, [*groups[1:], None], strict=True):
        if is_script and after:
            own, label = _without_label(own, after[2][0])
        if not own:
            continue
        has_variable = any(token.kind is Kind.VARIABLE for token in own)
        whole = _Unit(own, Kind.VARIABLE if has_variable else Kind.STOP)
        if not (bar or is_script):
            units += [_Unit([token], token.kind) for token in own]
            if label:
                units[-len(own)], label = _Unit([*label, own[0]], Kind.VARIABLE), []
        elif (
            bar
            or not units
            or units[-1].kind is Kind.STOP
            or _gap(units[-1], whole) > _THIN_SPACE_EM * size
        ):
            units.append(whole)
        else:
            base = units.pop()
            units.append(_Unit(base.tokens + own, Kind.VARIABLE if has_variable else base.kind))
    return units


def _without_label(
    scripts: list[LineToken], sign: LineToken
) -> tuple[list[LineToken], list[LineToken]]:
    """The scripts of what is before them, and those that stand over the sign after them."""
    takes_label = not sign.bar and sign.text[:1] in _INFIX | LARGE_OPERATORS
    if not takes_label or scripts[-1].x1 < (sign.x0 + sign.x1) / 2:
        return scripts, []
    last = scripts[-1]
    label = takewhile(lambda own: own.y == last.y or own.x1 > sign.x0, reversed(scripts))
    count = sum(1 for _ in label)
    return scripts[:-count], scripts[-count:]


def _chains(units: list[_Unit], size: float) -> Iterator[list[_Unit]]:
    chain: list[_Unit] = []
    depth = 0
    for unit, after in zip(units, [*units[1:], None], strict=True):
        if chain and not _joins(chain, unit, after, depth > 0, size):
            yield chain
            chain, depth = [], 0
        chain.append(unit)
        depth += unit.opens
    yield chain


def _gap(before: _Unit, unit: _Unit) -> float:
    """A fraction begins with its bar, and a root with the sign before its bar."""
    left = min(min(token.x0, (token.bar or token).x0) for token in unit.tokens)
    return left - max((token.bar or token).x1 for token in before.tokens)


def _joins(chain: list[_Unit], unit: _Unit, after: _Unit | None, is_open: bool, em: float) -> bool:
    """`is_open` says that a bracket of the chain is not closed yet."""
    before = chain[-1]
    gap, next_gap = _gap(before, unit) / em, _gap(unit, after) / em if after else _WIDEST_SPACE_EM
    if gap > _WIDEST_SPACE_EM:
        return False
    if before.kind is Kind.STOP:
        return len(chain) > 1  # it was taken in for what follows it
    if unit.kind is Kind.STOP:  # a text font's colon as a relation, or its comma between arguments
        is_relation = unit.text == ":" and gap > _THIN_SPACE_EM
        is_separator = is_open and unit.text in (",", ";", ":") and next_gap < _WORD_SPACE_EM
        return (is_relation or is_separator) and bool(after and after.kind in _IN_MATHS)
    if "_" in (before.text, unit.text):
        return True
    if before.kind is Kind.WORD:
        return gap < _TOUCHING_EM and unit.text in _BESIDE_A_NAME
    if unit.kind is Kind.WORD:  # a function's name, or a word between brackets
        if not after or next_gap > _TOUCHING_EM:
            return False
        is_operand = before.text[-1:] in _INFIX or before.text in LARGE_OPERATORS
        is_inner = is_open and after.text in _BESIDE_A_NAME and gap < _WORD_SPACE_EM
        return is_inner or (is_operand and (after.text in OPENERS or after.text == "_"))
    return _is_tight(before, unit, gap)


def _is_tight(before: _Unit, unit: _Unit, gap: float) -> bool:
    """False for the space of a sentence between two quantities."""
    if before.text[-1:] in _INFIX or unit.text[:1] in _INFIX:
        return True
    if before.text in FUNCTIONS or not LARGE_OPERATORS.isdisjoint((before.text, unit.text)):
        return True
    is_sign = any(_is_punctuation(own) for own in (before, unit))
    is_bracketed = before.is_maths_font and before.opens > 0
    if is_sign or is_bracketed or (unit.is_maths_font and unit.text in FENCES):
        return True
    is_thin = unit.text in FUNCTIONS or unit.text in OPENERS or not before.is_bare
    return gap < (_WORD_SPACE_EM if is_thin else _THIN_SPACE_EM)


def _is_punctuation(unit: _Unit) -> bool:
    is_sign = unit.kind is Kind.SIGN and not unit.text[:1].isdecimal() and unit.text not in FENCES
    return is_sign and unit.is_maths_font


def _trimmed(chain: list[_Unit]) -> list[_Unit]:
    """Without the sentence's own brackets, punctuation and bullets at its ends."""
    while len(chain) > 1:
        first, last, depth = chain[0], chain[-1], sum(unit.opens for unit in chain)
        is_in_name = chain[-2].text == "_"
        if (
            last.kind is Kind.STOP
            or (last.kind is Kind.WORD and not is_in_name)
            or (_is_prose(last) and (last.opens > 0 or (last.text == ")" and depth < 0)))
            or (last.is_bare and last.text in (",", ".", ";", "_") and chain[-2].text != ".")
        ):
            chain = chain[:-1]
        elif (first.is_bare and first.text in _MARKS) or (
            _is_prose(first) and first.text == "(" and depth > 0
        ):
            chain = chain[1:]
        elif _is_aside(chain):
            chain = chain[1:-1]
        else:
            break
    return chain


def _is_aside(chain: list[_Unit]) -> bool:
    """Whether round brackets of the text's font hold all of it, and make no pair or tuple of it."""
    first, *inner, last = chain
    if (first.text, last.text) != ("(", ")") or not (_is_prose(first) and _is_prose(last)):
        return False
    depths = list(accumulate(unit.opens for unit in inner))
    outer = {unit.text for unit, depth in zip(inner, depths, strict=True) if not depth}
    return min(depths, default=-1) >= 0 and ("," not in outer or not RELATIONS.isdisjoint(outer))


def _is_prose(bracket: _Unit) -> bool:
    return bracket.is_bare and not bracket.is_maths_font
