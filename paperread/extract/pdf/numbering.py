"""The numbers that headings carry, and which of them may follow which."""

import re
from typing import NamedTuple

NUMBERED = re.compile(
    r"(?:(?P<word>(?i:appendix|chapter|part)|§) ?)?"
    r"(?P<number>(?:[A-Z]?\d{1,2}|[IVX]{1,5}|[A-Z])(?:[.-]\d{1,2}){0,3})"
    r"(?P<stop>\.?(?: ?[:|—–])?|\))(?: +|$|(?<=[.:])(?=[A-Z][a-zA-Z]))"
)
_ROMAN = {"I": 1, "V": 5, "X": 10}
LONGEST_STEP = 3  # from one number to the next, when those between were missed


class Count(NamedTuple):
    """One reading of a number without dots: "I" is the first numeral and the ninth letter."""

    scheme: str
    value: int


def readings(number: str) -> list[Count]:
    found = []
    if number.isdecimal():
        found.append(Count("arabic", int(number)))
    if re.fullmatch("[IVX]+", number):
        values = [_ROMAN[numeral] for numeral in number]
        signed = (-v if v < after else v for v, after in zip(values, [*values[1:], 0], strict=True))
        found.append(Count("roman", sum(signed)))
    if re.fullmatch("[A-Z]", number):
        found.append(Count("letter", ord(number) - ord("A") + 1))
    if re.fullmatch(r"S\d+", number):
        found.append(Count("supplement", int(number[1:])))
    return found


def longest_chain(numbers: list[str], scheme: str, latest_start: int = 2) -> list[int]:
    """The indices of the longest sequence that counts up from near the start, with few gaps."""
    best: dict[int, list[int]] = {}
    for index, number in enumerate(numbers):
        for value in (count.value for count in readings(number) if count.scheme == scheme):
            earlier = [best[v] for v in range(value - 1, value - LONGEST_STEP - 1, -1) if v in best]
            if earlier or value <= latest_start:
                chain = [*max(earlier, key=len, default=[]), index]
                if len(chain) > len(best.get(value, [])):
                    best[value] = chain
    chain = max(best.values(), key=len, default=[])
    lone_second = len(chain) == 1 and Count(scheme, 2) in readings(numbers[chain[0]])
    return [] if lone_second else chain


def parent_and_place(number: str) -> tuple[str, int] | None:
    """("3.2", 1) for "3.2.1", and ("A", 2) for "A2"."""
    found = re.fullmatch(r"(.+)[.-](\d+)|([A-Z])(\d+)", number)
    return (found[1] or found[3], int(found[2] or found[4])) if found else None
