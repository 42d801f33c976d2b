"""Splits an author's name, written as people write it, into its parts."""

import re
from typing import NamedTuple

_GROUP_WORDS = frozenset(
    """collaboration collaborations consortium team group project committee institute university
    society initiative network survey experiment observatory community contributors developers
    association organisation organization foundation council laboratory lab labs research inc and
    for of &""".split()
)
_WORD = re.compile(r"\w+|&")
SUFFIX = re.compile(r"(?:[JS]n?r\.?|II|III|IV|2nd|3rd)")
_PARTICLES = frozenset(
    "af al av bin da dal dalla das de degli dei del dell della den der des di do dos du el ibn "
    "la las le lo los op st. 't ten ter van vande vanden vander vom von zu zum zur".split()
)
# With a capital, these are more often a given name or a part of one.
_ONLY_LOWER = frozenset({"af", "al", "av", "bin", "das", "do", "lo", "op", "ten", "zu"})
_TWO_WORDS = re.compile(r"[A-Z][a-z]+ [A-Z][a-z]+")
INITIALS = re.compile(r"(?:[^\W\d_]\.-?)+")


class Name(NamedTuple):
    """A group's name, or a name of one word, is all in `family`."""

    family: str
    given: str = ""
    particle: str = ""  # "van den"; one with a capital counts as part of the family name
    suffix: str = ""
    is_group: bool = False

    @property
    def surname(self) -> str:
        return f"{self.particle} {self.family}".strip()

    @property
    def whole(self) -> str:
        return " ".join(filter(None, (self.given, self.surname, self.suffix)))


def parse_name(text: str, family: str = "") -> Name:
    """Split "Given Family" or "Family, Given". `family` is the family name, where it is known."""
    if not family and _TWO_WORDS.fullmatch(text) and _GROUP_WORDS.isdisjoint(text.lower().split()):
        given, _, last = text.partition(" ")  # the commonest kind, at a fraction of the cost
        return Name(last, given)
    text = " ".join(text.split()).strip(" ,;")
    if family and text == family:
        return Name(text, is_group=" " in text)
    # "Qingyao Ai" is a person, and "Mistral AI" is not.
    is_group = text.endswith(" AI") or not _GROUP_WORDS.isdisjoint(_WORD.findall(text.lower()))
    if not family and is_group and " " in text:
        return Name(text, is_group=True)
    # Nicknames, affiliations and spellings in another script stand in brackets.
    text = " ".join(re.sub(r"\([^()]*\)|（[^（）]*）", " ", text).split()) or text
    parts = [part.strip() for part in text.split(",") if part.strip()]
    suffix = next((part for part in parts[1:] if SUFFIX.fullmatch(part)), "")
    parts = [part for part in parts if part != suffix]
    if len(parts) > 1:
        return _assemble(" ".join(parts[1:]).split(), parts[0].split(), suffix)
    text = parts[0] if parts else text
    tokens = re.sub(r"(?<=\b\w\.)(?=\w\w)", " ", text).split()
    if len(tokens) > 2 and SUFFIX.fullmatch(tokens[-1]):
        suffix = tokens.pop()
    known = family.split()
    start = len(tokens) - len(known) if known and tokens[-len(known) :] == known else None
    start = _family_start(tokens) if start is None else start
    return _assemble(tokens[:start], tokens[start:], suffix)


def _family_start(tokens: list[str]) -> int:
    start = max(len(tokens) - 1, 0)
    while start > 1 and INITIALS.fullmatch(tokens[start]):  # "Keerthi Vasan G. C."
        start -= 1
    if start > 2 and tokens[start - 1] in ("y", "i", "e", "o"):  # "Ramón y Cajal"
        start -= 2
    for index, token in enumerate(tokens[:start]):
        if token in _PARTICLES:
            return index
    while start > 1 and tokens[start - 1].lower() in _PARTICLES - _ONLY_LOWER:
        start -= 1
    return start


def _assemble(given: list[str], surname: list[str], suffix: str) -> Name:
    count = 0
    while count < len(surname) - 1 and surname[count].lstrip("'")[:1].islower():
        count += 1
    first = re.sub(r"\.(?=[^\W\d_])", ". ", " ".join(given)).replace(" -", "-")
    return Name(" ".join(surname[count:]), first, " ".join(surname[:count]), suffix)
