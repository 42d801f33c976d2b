"""Short phrases for the notes: names of sections, lists of equations, values and excerpts."""

import re
from collections.abc import Sequence
from itertools import groupby

from paperread.extract.prose.sentences import first_sentence
from paperread.model.maths_text import joined, outside_formulas, part
from paperread.model.outline import Equation, Section
from paperread.model.tex import to_unicode
from paperread.model.text import counted, one_line, shorten
from paperread.notes.schedule import Item

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SHORTEST_RANGE = 3
_LONGEST_NAME, _LONGEST_SIDE = 60, 24  # characters


def section_name(section: Section) -> str:
    """A full stop keeps the "A" of "A. Plain adder" from being read as a word."""
    stop = "." if section.number.isalpha() else ""
    return one_line(f"{section.number}{stop} {section.title}") or "Untitled"


def number(printed: str) -> str:
    return re.sub(r"\^(-?\d+)", lambda power: power[1].translate(_RAISED), printed)


def listing(items: Sequence[Item]) -> str:
    """As in "Equations 7-10, 12; Figure 3; 2 unnumbered equations"."""
    phrases = []
    for (bare, kind), group in groupby(sorted(items, key=_sort), key=_sort):
        numbers = [item.thing.number for item in group]
        if bare:
            phrases.append(counted(len(numbers), f"unnumbered {kind}"))
        else:
            phrases.append(f"{kind.title()}{'s' if len(numbers) > 1 else ''} {_ranges(numbers)}")
    return "; ".join(phrases)


def question(item: Item) -> str | None:
    """On an equation or an algorithm, if enough is known of it to ask about this one."""
    thing = item.thing
    if not isinstance(thing, Equation):
        name = shorten(first_sentence(thing.caption).rstrip("."), _LONGEST_NAME)
        return f"What does “{name}” take in, change, and give back?" if name else None
    left, equals, _ = thing.text.partition("=")
    given = [symbol for symbol in thing.symbols if not symbol.is_result]
    known = [symbol for symbol in given if symbol.definition] or given
    inputs = " and ".join(to_unicode(symbol.latex) for symbol in known[:2])
    if (
        equals
        and inputs
        and "\n" not in thing.text
        and 0 < len(left := left.strip(" :")) <= _LONGEST_SIDE
    ):
        return f"In your own words, how does {left} depend on {inputs}?"
    return f"In your own words, what does it say of {inputs}?" if inputs else None


def excerpt(text: str, symbol: str, limit: int) -> str:
    """Shorten a sentence so that the symbol which it is quoted for stays in it."""
    found = re.search(rf"(?<![A-Za-z]){re.escape(to_unicode(symbol))}(?![A-Za-z])", text)
    if len(text) <= limit or not found or found.end() < 0.7 * limit:
        return shorten(text, limit)
    start = text.rfind(" ", 0, min(found.start() - limit // 3, len(text) - limit // 2)) + 1
    start = outside_formulas(text, start)
    return joined(["…" if start else "", shorten(part(text, start, len(text)), limit)])


def without_id(title: str, name: str | None) -> str:
    """An untitled reference is its whole entry, which ends in the id that is linked beside it."""
    ending = rf",? *(?:arXiv:|doi:)? ?{re.escape(name)}(?: \[[\w.-]+\])?\.?$" if name else None
    return (ending and re.sub(ending, "", title)) or title


def _sort(item: Item) -> tuple[bool, str]:
    return not item.thing.number, item.kind


def _ranges(numbers: list[str]) -> str:
    runs: list[list[str]] = []
    for printed in numbers:
        if runs and printed == _successor(runs[-1][-1]):
            runs[-1].append(printed)
        else:
            runs.append([printed])
    return ", ".join(
        f"{run[0]}-{run[-1]}" if len(run) >= _SHORTEST_RANGE else ", ".join(run) for run in runs
    )


def _successor(printed: str) -> str | None:
    found = re.fullmatch(r"(.*?)([0-9]{1,6})", printed)
    return f"{found[1]}{int(found[2]) + 1}" if found else None
