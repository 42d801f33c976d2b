"""Marks what a reader types as the answer to a worked example's question."""

import math
import re

from paperread.maths.backends.numerals import read_number, read_shape
from paperread.model.walk import Marking, WalkQuestion

_TOLERANCE = 0.01  # of an answer that is not whole, which a reader rounds along the way
_FEWEST_DIGITS = 2  # to which such an answer may be rounded
_FEWEST_WHOLE_DIGITS = 3
_MOST_DIGITS = 17  # that a float has
_DIRECTIONS = (
    re.compile(r"(?i)\b(rise|widen|wider|up\b|grow|increas|larger|bigger|higher)"),
    re.compile(r"(?i)\b(fall|narrow|down\b|shrink|decreas|drop|smaller|lower)"),
)
_NEGATION = re.compile(r"(?i)\b(not|no|never|neither)\b|n['’]t")
_RIGHT = Marking("right", "Right.")
_WRONG = Marking("wrong", "Not quite. Try again.")
_NO_NUMBER = Marking("unreadable", "Give one number, such as 0.25, -1/4 or 5.2e-7.")
_NO_SHAPE = Marking("unreadable", "Give a shape, such as 2 × 3, or 1 for one number.")


def mark(question: WalkQuestion, typed: str) -> Marking:
    """What follows from the numbers as they are shown is right, as the exact answer is."""
    if isinstance(question.answer, str):
        return _mark_trend(question, typed)
    if isinstance(question.answer, tuple):
        if (shape := read_shape(typed)) is None:
            return _NO_SHAPE
        return _RIGHT if _squeezed(shape) == _squeezed(question.answer) else _WRONG
    if (number := read_number(typed)) is None:
        return _NO_NUMBER
    answers = (one for one in (question.answer, question.as_shown) if one is not None)
    return _RIGHT if any(_agrees(number, answer) for answer in answers) else _WRONG


def _mark_trend(question: WalkQuestion, typed: str) -> Marking:
    said = [
        choice
        for choice, words in zip(question.choices, _DIRECTIONS, strict=True)
        if words.search(typed)
    ]
    if len(said) != 1 or _NEGATION.search(typed):
        return Marking("unreadable", f"Answer {' or '.join(question.choices)}.")
    return _RIGHT if said == [question.answer] else _WRONG


def _agrees(number: float, answer: float) -> bool:
    if float(answer).is_integer():
        return _is_rounding(number, answer, _FEWEST_WHOLE_DIGITS)
    is_close = math.isclose(number, answer, rel_tol=_TOLERANCE)
    return is_close or _is_rounding(number, answer, _FEWEST_DIGITS)


def _is_rounding(number: float, answer: float, fewest_digits: int) -> bool:
    """A half may have been rounded either way."""
    sides = (math.nextafter(answer, -math.inf), answer, math.nextafter(answer, math.inf))
    digits = range(fewest_digits, _MOST_DIGITS + 1)
    return number in (float(f"{side:.{count}g}") for count in digits for side in sides)


def _squeezed(shape: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(length for length in shape if length != 1)
