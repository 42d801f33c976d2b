"""Says how much two sentences have in common."""

import re

_STEM = 5  # letters
_REPEATED_SHARE = 0.55
_COMMON = frozenset(
    """the and for with that this from are was were has have our its their these those which when
    than can not all each both also use using used figur fig table show shows shown resul diffe
    model metho left right top botto betwe over into more other while see""".split()
)


def stems(text: str) -> set[str]:
    """How its words begin, without those that any text about a figure has."""
    return {word[:_STEM] for word in re.findall(r"[^\W\d_]\w\w+", text.lower())} - _COMMON


def repeats(one: str, other: str) -> bool:
    """Whether most long words of the shorter sentence are in the other too."""
    first, second = (set(re.findall(r"\w{4,}", text.lower())) for text in (one, other))
    return len(first & second) > _REPEATED_SHARE * min(len(first), len(second))
