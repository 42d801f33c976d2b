"""Tells the authors' own method among the names in a table or a legend."""

import re
from collections.abc import Iterable, Sequence

_OURS = re.compile(
    r"(?i)\bours\b|^(?:the )?proposed\b|\(proposed\)|\bthis (?:work|paper)\b"
    r"|\bour (?:\w+ )?(?:method|model|approach|algorithm|system)\b"
)
_BASELINE = re.compile(r"(?i)\b(?:(?:re-?)?impl|reprod|na[iï]ve\b|vanilla\b|baseline\b)")
_CITED = r"(?:\S* ?(?:\[\d|\(?\w+ et al\b|\(\w+,? (?:19|20)\d\d))"
_TELLING_LETTERS = 4
_NAMED_IN_TITLE = re.compile(r"([\w-]*[A-Z\d][\w+-]*): ")


def names_with(title: str, names: Sequence[str]) -> tuple[str, ...]:
    """A title such as "Adam: A Method for…" names the method too."""
    named = _NAMED_IN_TITLE.match(title)
    return (named[1], *names) if named else tuple(names)


def own_among(labels: Iterable[str], names: Sequence[str]) -> list[str]:
    """Those that say "ours" or have one of the method's names, and are nobody else's."""
    # A variant may follow the name with no space: BERTBASE, ResNet50.
    named = "|".join(rf"(?<![\w-])(?i:{re.escape(name)})(?![a-z]{{2}}|{_CITED})" for name in names)
    return [
        label
        for label in dict.fromkeys(labels)
        if _OURS.search(label) or (names and re.search(named, label))
        if not _BASELINE.search(label)
    ]


def is_a_variant(label: str, names: Sequence[str]) -> bool:
    """Such as pRMSNorm of RMSNorm, which is neither surely the authors' nor a rival."""
    return any(name in label for name in names if len(name) >= _TELLING_LETTERS)
