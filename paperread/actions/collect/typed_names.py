"""Reads the authors that a reader types: one name, or a list as papers and .bib files give it."""

import re
from collections.abc import Callable, Iterable

from paperread.bib.names import is_cut_short, read_name, split_outside_braces
from paperread.errors import UsageError
from paperread.model.names import INITIALS, SUFFIX, Name
from paperread.model.text import one_line, words

_BETWEEN_PEOPLE = r";|\s+(?:and|&)\s+"


def typed_names(typed: Iterable[str], printed: Callable[[], list[str]]) -> list[Name]:
    """The people and groups that are named. `printed` gives the words of their paper."""
    names: list[str] = []
    for text in map(one_line, typed):
        if is_cut_short(text):
            raise UsageError(f'"{text}" leaves authors out. Name every one of them.')
        for listed in split_outside_braces(text, _BETWEEN_PEOPLE):
            names += _split_at_commas(listed, printed)
    return [name for name in map(read_name, names) if name.family]


def _split_at_commas(text: str, printed: Callable[[], list[str]]) -> list[str]:
    """A comma stands between two people, or between the family name and the rest of one."""
    parts: list[str] = []
    for part in split_outside_braces(text, ","):
        if parts and SUFFIX.fullmatch(part):
            parts[-1] += f", {part}"
        else:
            parts.append(part)
    if len(parts) < 2:
        return parts
    families, givens = parts[::2], parts[1::2]
    if len(families) == len(givens) and all(map(_is_initials, givens)):
        return [f"{family}, {given}" for family, given in zip(families, givens, strict=True)]
    may_be_people = all(map(_may_be_whole_name, parts))
    if len(parts) > 2 or (may_be_people and text.endswith(",")):  # the comma before an "and"
        if may_be_people:
            return parts
        raise _unclear(text)
    family, given = parts
    if given.startswith("{") or (may_be_people and any(map(_is_initials, family.split()))):
        return parts
    if family.startswith("{") or not may_be_people:
        return [f"{family}, {given}"]
    # "Ada Example, Bo Sample" has the form of "García Márquez, Gabriel José".
    paper = f" {' '.join(printed())} "
    if _spelled(f"{given} {family}") in paper:
        return [f"{family}, {given}"]
    if _spelled(family) in paper and _spelled(given) in paper:
        return parts
    raise _unclear(text)


def _is_initials(text: str) -> bool:
    return all(
        INITIALS.fullmatch(word) or (word.isupper() and len(word) == 1) for word in text.split()
    )


def _may_be_whole_name(text: str) -> bool:
    """Neither "van der Probe" nor "John W." is one."""
    first, *rest = re.sub(r"(?<=\.)(?=\w\w)", " ", text.partition(",")[0]).split()
    return bool(rest) and not first.islower() and not _is_initials(rest[-1])


def _spelled(name: str) -> str:
    """The name as it begins a run of words. An affiliation's mark may cling to its end."""
    return f" {' '.join(words(name))}"


def _unclear(text: str) -> UsageError:
    return UsageError(
        f'It is not clear how many people "{text}" names. Put a semicolon between people, and '
        'braces around a family name of several words: "Ada Example; {Lloyd Sample}, Bo Cy".'
    )
