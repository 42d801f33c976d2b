"""Writes numbers and shapes as people do, and reads them as people type them."""

import math
import re
import unicodedata

_FEW_DIGITS = 5  # A number that has no more, such as 0.9999, is not rounded.
_LONGEST = 200  # characters that are read
_RAISED = re.compile("[⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:[, _]\d{3})+(?![\d,])")
_BRACKETED = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]|\{([^{}]*)\}")
_NUMBER = re.compile(
    r"""(?P<sign>[-+])?\ ?(?:
        (?P<digits>\d+\.?\d*|\.\d+)(?:(?:e|\ ?[×x*·⋅]\ ?10\^)(?P<power>[-+]?\d{1,3}))?
        | 10\^(?P<bare_power>[-+]?\d{1,3})
    )""",
    re.VERBOSE | re.ASCII,
)
_SHAPE = re.compile(r"(?:a )?(?:vector of )?\d{1,9}(?: ?(?:[×x*,]|by| ) ?\d{1,9})*,?", re.ASCII)
_NO_AXES = re.compile(r"(?:a |one )?(?:scalar|number)|\( ?\)")


def figure(number: float | str) -> str:
    """A number as it would be written by hand. A complex one is given as JSON has it: "1+2j"."""
    if isinstance(number, str):
        real, imaginary = complex(number).real, complex(number).imag
        joint = "+" if imaginary > 0 else ""
        return f"{figure(real)}{joint}{figure(imaginary)}i" if imaginary else figure(real)
    if float(number).is_integer() and abs(number) < 1e9:
        return str(int(number))
    if float(short := f"{number:.{_FEW_DIGITS}g}") == number:
        return short
    return f"{number:.3g}" if abs(number) < 100 else f"{number:.5g}"


def shape_words(shape: tuple[int, ...]) -> str:
    if len(shape) == 1:
        return f"a vector of {shape[0]}"
    return " × ".join(map(str, shape)) if shape else "one number"


def read_number(typed: str) -> float | None:
    """Such as -0.25, (-1), 1/4, 100,000, 5.2e-7 or 5.2 × 10^-7. None if it is no number.

    A comma sets off thousands where it can, and is a decimal point elsewhere.
    """
    text = _GROUPED.sub(lambda found: re.sub(r"\D", "", found[0]), _tidied(typed))
    above, slash, below = _unbracketed(text).replace(",", ".").partition("/")
    numerator, denominator = _decimal(above), _decimal(below) if slash else 1.0
    if numerator is None or not denominator:
        return None
    return number if math.isfinite(number := numerator / denominator) else None


def read_shape(typed: str) -> tuple[int, ...] | None:
    """Such as 2 × 3, (2, 3) or "one number". None if it is no shape."""
    text = _tidied(typed)
    if _NO_AXES.fullmatch(text):
        return ()
    text = _unbracketed(text).strip()
    return tuple(map(int, re.findall(r"\d+", text))) if _SHAPE.fullmatch(text) else None


def _tidied(typed: str) -> str:
    """With plain signs and spaces, ^ before a power, and no sign of equality before it all."""
    if len(typed) > _LONGEST:
        return ""
    text = unicodedata.normalize("NFKC", _RAISED.sub(r"^\g<0>", typed)).lower()
    text = re.sub(r" ?(?:\^|\*\*) ?", "^", " ".join(text.split()))
    return re.sub("[−–]", "-", text).lstrip("=≈~ ")


def _unbracketed(text: str) -> str:
    """A space stands for the brackets, so that 2(3) is not 23."""
    spaced = _BRACKETED.sub(lambda found: f" {found[0][1:-1].strip()} ", text)
    return " ".join(spaced.split()).replace("^ ", "^")


def _decimal(text: str) -> float | None:
    if not (found := _NUMBER.fullmatch(text.strip())):
        return None
    power = found["power"] or found["bare_power"] or 0
    return float(f"{found['sign'] or ''}{found['digits'] or 1}e{power}")
