"""Writes numbers and shapes as people do, and reads a person's answer."""

import math
import re

from paperread.model.walk import WalkQuestion

_TOLERANCE = 0.01  # of the answer, which a reader rounds
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?"


def figure(number: float) -> str:
    """A number as it would be written by hand."""
    if float(number).is_integer() and abs(number) < 1e9:
        return str(int(number))
    return f"{number:.3g}" if abs(number) < 100 else f"{number:.5g}"


def shape_words(shape: tuple[int, ...]) -> str:
    if len(shape) == 1:
        return f"a vector of {shape[0]}"
    return " × ".join(map(str, shape)) if shape else "one number"


def is_right(question: WalkQuestion, answer: str) -> bool:
    text = answer.strip().lower().replace("−", "-")[:200]
    if isinstance(question.answer, tuple):
        lengths = tuple(int(length) for length in re.findall(r"\d+", text))
        is_number = not question.answer and re.search(r"scalar|number|\(\)", text)
        return bool(is_number or (lengths and _squeezed(lengths) == _squeezed(question.answer)))
    found = re.fullmatch(rf"({_NUMBER})(?: ?/ ?({_NUMBER}))?", text.replace(",", "."))
    if not found or not float(found[2] or 1):
        return False
    return math.isclose(
        float(found[1]) / float(found[2] or 1), question.answer, rel_tol=_TOLERANCE, abs_tol=1e-9
    )


def _squeezed(shape: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(length for length in shape if length != 1)
