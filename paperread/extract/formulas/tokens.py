"""Cuts a line of text into words, numbers and signs, and says how surely each is maths."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from paperread.extract.formulas.parts import FENCES, OPERATIONS, RELATIONS, X_HEIGHT_EM
from paperread.extract.pdf.fonts import ACCENTS, BRACE_PIECES, PIECES
from paperread.extract.pdf.page import Box, TextRun, overlap, union
from paperread.extract.pdf.tolerances import SCRIPT_RATIO
from paperread.model.notation import UNKNOWN, VARIABLE
from paperread.model.tex.commands import OPERATORS

FUNCTIONS = OPERATORS | {"mod"}

_TOKEN = re.compile(
    r"i\.e\.|e\.g\.|(?:[^\W\d_ˆˇ][\u0300-\u036f\u20d7]*’?)+|\d+(?:\.\d+)?[\u0300-\u036f]*|\S"
)
_ONLY_MATHS = re.compile(f"[{VARIABLE}\U0001d56c-\U0001d7ff∑∏∫∇∂ℏ{UNKNOWN}]")
_LETTER = re.compile(r"[^\W\d_]")
_LONG_WORD = re.compile("[a-z]{5}")
_SYLLABLE = re.compile("[A-Za-z]?[aeiou][a-z]{1,2}|[Tt]he")
_SIGNS = RELATIONS | OPERATIONS | {*"/!′_", *ACCENTS}
_SMALL_WORDS = frozenset("a A I if in is of on or to we an as at be by it no so".split())
_OFF_BASELINE_EM = 0.07
_IN_A_WORD_EM = 0.08
_TOUCHING_EM = 0.2
_FROM_BAR_EM = 1.8  # to the baseline of a numerator or a denominator
_INTERLEAVED_EM = 1.1  # more than the parts of one sign overlap by
_FORMULA_CHARACTERS = 30  # a longer run is a sentence
_TANGLED_RUNS = 6  # are drawn between two parts of a formula that touch
_LONGEST_OVERLINE_EM = 3.0  # over what holds no variable
_TWO_LINES_EM = 2.0
_OVERHANG_PT = 2.0
_NAME_LETTERS = 3  # the most variables in a row, where the text's italic sets them


class Kind(Enum):
    VARIABLE = auto()  # or anything else that makes its neighbours a formula
    SIGN = auto()  # or a number; in a formula if it joins one
    NAME = auto()  # a letter or a function such as log, which may be a word too
    WORD = auto()
    STOP = auto()  # the punctuation of the sentence


class LineToken(NamedTuple):
    run: int  # its place in the line
    start: int  # in the run's text
    end: int
    text: str
    kind: Kind
    x0: float
    x1: float
    y: float
    is_script: bool = False
    is_maths_font: bool = False
    bar: Box | None = None  # of the widest fraction, root or tall brackets that it stands in


def may_hold_maths(runs: Sequence[TextRun], rules: Sequence[Box]) -> bool:
    if rules or any(run.font.is_of_maths for run in runs):
        return True
    styled = (run for run in runs if run.font.bold or run.font.italic)
    return any(len(run.text) <= _NAME_LETTERS + 1 for run in styled)


def tokens_of(
    runs: Sequence[TextRun], rules: Sequence[Box], y: float, size: float
) -> list[LineToken]:
    tokens = [token for at in range(len(runs)) for token in _tokens(runs, at, y, size)]
    _unmark_words(tokens, size)
    for rule in sorted(rules, key=lambda rule: rule.x1 - rule.x0):
        if spanned := _spanned(tokens, runs, rule):
            for at in spanned:
                tokens[at] = tokens[at]._replace(kind=Kind.VARIABLE, bar=rule)
        elif abs(rule.bottom - y) < _TOUCHING_EM * size and rule.x1 - rule.x0 < size:
            _add_underscore(tokens, rule, size)
    _mark_enclosed(tokens, runs, size)
    _mark_interleaved(tokens, runs, size)
    return tokens


def _tokens(runs: Sequence[TextRun], at: int, y: float, size: float) -> Iterator[LineToken]:
    run = runs[at]
    is_script = run.size < SCRIPT_RATIO * size and abs(run.y - y) > _OFF_BASELINE_EM * size
    is_maths_font = run.font.is_of_maths
    if is_script or not run.text:
        is_brace = run.drawn[:1] in BRACE_PIECES
        is_letter = run.font.sets_variables and len(run.text) == 1 and run.y > y
        kind = Kind.VARIABLE if is_brace or is_letter or _is_variable(run.text, run) else Kind.SIGN
        yield LineToken(
            at,
            0,
            len(run.text),
            run.text,
            kind,
            run.x0,
            run.x1,
            run.y,
            is_script or is_brace,
            is_maths_font,
        )
        return
    is_alone = not is_maths_font and _is_styled_alone(runs, at)
    for found in _TOKEN.finditer(run.text):
        kind, edges = _kind(found[0], run, is_alone), run.reach(*found.span())
        yield LineToken(at, *found.span(), found[0], kind, *edges, run.y, False, is_maths_font)


def _is_styled_alone(runs: Sequence[TextRun], at: int) -> bool:
    """Whether a few letters are bold or italic, and no word beside them is so too."""
    run = runs[at]
    if len(run.text) > _NAME_LETTERS + 1 or not (run.font.bold or run.font.italic):
        return False
    alike = (own for own in runs[max(at - 1, 0) : at + 2] if (own.font, own.y) == (run.font, run.y))
    return not any(_LONG_WORD.search(own.text) for own in alike)


def _unmark_words(tokens: list[LineToken], size: float) -> None:
    """A bold or italic letter that touches others is a part of a word, which may be drawn apart."""
    touching: list[list[int]] = []
    for at, token in enumerate(tokens):
        if token.text[:1].isalpha() and not (token.is_maths_font or token.is_script):
            is_next = touching and touching[-1][-1] == at - 1
            if is_next and token.x0 - tokens[at - 1].x1 < _IN_A_WORD_EM * size:
                touching[-1].append(at)
            else:
                touching.append([at])
    for own in (own for own in touching if len(own) > 1):
        word = "".join(tokens[at].text for at in own)
        if len(word) > _NAME_LETTERS or word in _SMALL_WORDS or _SYLLABLE.fullmatch(word):
            for at in (at for at in own if tokens[at].text not in FUNCTIONS):
                tokens[at] = tokens[at]._replace(kind=Kind.WORD)


def _is_variable(text: str, run: TextRun) -> bool:
    return bool(run.font.math and _ONLY_MATHS.search(text)) and text != UNKNOWN


def _kind(text: str, run: TextRun, is_alone: bool) -> Kind:
    font = run.font
    if _is_variable(text, run) or (text == "‖" and font.is_of_maths):
        return Kind.VARIABLE
    if not _LETTER.match(text) or text in ACCENTS:
        is_strange = not (font.is_known or font.anonymous or font.garbled)
        is_sign = font.is_of_maths or is_strange or text in _SIGNS or text[0].isdecimal()
        return Kind.SIGN if is_sign or (text in FENCES and font.sets_brackets) else Kind.STOP
    letters = sum(not unicodedata.combining(character) for character in text)
    if font.is_of_maths:
        return Kind.VARIABLE if letters == 1 and (font.bold or not text.isascii()) else Kind.NAME
    if letters > _NAME_LETTERS or text in FUNCTIONS:
        return Kind.NAME if text in FUNCTIONS else Kind.WORD
    if is_alone and letters == 1 and run.text.rstrip(".,") == text and text[0].isascii():
        return Kind.VARIABLE if font.italic or font.sets_bold_maths else Kind.NAME
    if font.sets_variables and is_alone and (letters == 1 or text not in _SMALL_WORDS):
        return Kind.VARIABLE if letters == 1 and text.isascii() else Kind.NAME
    if is_alone and font.bold and text.isupper():
        return Kind.NAME
    return Kind.NAME if letters == 1 and (is_alone or text not in _SMALL_WORDS) else Kind.WORD


def _spanned(tokens: list[LineToken], runs: Sequence[TextRun], rule: Box) -> list[int]:
    """The tokens that stand over and under a fraction's bar, or under a root's or an overline."""
    sides: tuple[list[int], list[int]] = ([], [])
    for at, token in enumerate(tokens):
        run = runs[token.run]
        is_within = rule.x0 - _OVERHANG_PT < token.x0 and token.x1 < rule.x1 + _OVERHANG_PT
        if token.text.endswith("√") and abs(token.x1 - rule.x0) < _OVERHANG_PT:
            sides[0].append(at)
        elif is_within and abs(run.y - rule.bottom) < _FROM_BAR_EM * run.size:
            is_level = abs(run.y - rule.bottom) < _OFF_BASELINE_EM * run.size
            sides[run.y > rule.bottom].extend([] if is_level else [at])
    if all(sides):
        return [*sides[0], *sides[1]]
    return sides[1] if sides[1] and _is_overline(rule, tokens[sides[1][0]], runs) else []


def _is_overline(rule: Box, first: LineToken, runs: Sequence[TextRun]) -> bool:
    """A footnote's rule is drawn right before its text too, but it is long."""
    run = runs[first.run]
    is_short = rule.x1 - rule.x0 < _LONGEST_OVERLINE_EM * run.size
    is_over = run.y - rule.bottom > X_HEIGHT_EM * run.size  # or else it strikes a word out
    return is_short and is_over and run.order == rule.order + 1 and not first.is_script


def _mark_enclosed(tokens: list[LineToken], runs: Sequence[TextRun], size: float) -> None:
    """All between two tall brackets is maths, and so are the words of cases."""
    tall = [at for at, t in enumerate(tokens) if is_tall_bracket(runs[t.run], size)]
    if not tall:
        return
    first, last = tall[0], tall[-1]
    inner = (runs[token.run] for token in tokens[first:])
    is_cases = tokens[first].text in ("{", "") and len({r.y for r in inner if r.size == size}) > 2
    own = range(first, len(tokens) if is_cases else last + 1)
    box = union(runs[tokens[at].run] for at in own)._replace(x1=max(tokens[at].x1 for at in own))
    for at in own:
        tokens[at] = tokens[at]._replace(kind=Kind.VARIABLE, bar=box)


def _mark_interleaved(tokens: list[LineToken], runs: Sequence[TextRun], size: float) -> None:
    """MathType draws a formula font by font, so that its runs lie within each other."""
    level = [(at, run) for at, run in enumerate(runs) if run.size > SCRIPT_RATIO * size]
    for (first, one), (last, other) in pairwise(level):
        if not _goes_back(one, other) or max(len(one.text), len(other.text)) > _FORMULA_CHARACTERS:
            continue
        tangled = _tangled(runs, range(first, last + 1), size)
        box = union(runs[at] for at in tangled)
        for at, token in enumerate(tokens):
            if token.run in tangled:
                tokens[at] = token._replace(kind=Kind.VARIABLE, bar=box)


def _goes_back(one: TextRun, other: TextRun) -> bool:
    """Further than the parts of one sign do."""
    if one.y != other.y or other.x0 > one.x1 - _TOUCHING_EM * one.size:
        return False
    count = len(one.text)
    before_last = one.reach(count - 1, count)[0] - _TOUCHING_EM * one.size if count > 1 else 0
    return other.x0 < max(before_last, one.x1 - _INTERLEAVED_EM * one.size)


def _tangled(runs: Sequence[TextRun], own: range, size: float) -> range:
    """These runs, with all that are drawn next to them and reach into their room."""
    while True:
        box = union(runs[at] for at in own)
        near = range(max(own.start - _TANGLED_RUNS, 0), min(own.stop + _TANGLED_RUNS, len(runs)))
        inner = [at for at in near if at in own or overlap(runs[at], box) > _TOUCHING_EM * size]
        wider = range(inner[0], inner[-1] + 1)
        if wider == own:
            return own
        own = wider


def is_tall_bracket(run: TextRun, size: float) -> bool:
    """Whether it is a piece of one, or high enough to hold two lines."""
    is_piece = run.drawn[:1] in PIECES - BRACE_PIECES - {"⎷"}
    return is_piece or (run.text[:1] in FENCES and run.bottom - run.top > _TWO_LINES_EM * size)


def _add_underscore(tokens: list[LineToken], rule: Box, size: float) -> None:
    """TeX draws it as a short rule on the baseline."""
    for at, token in enumerate(tokens):
        if abs(rule.x0 - token.x1) < _TOUCHING_EM * size:
            own = LineToken(
                token.run, token.end, token.end, "_", Kind.SIGN, rule.x0, rule.x1, token.y
            )
            tokens.insert(at + 1, own)
            return
