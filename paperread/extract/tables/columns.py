"""Finds the columns of a printed table.

Two phrases side by side need a border between them. The columns are the fewest that give every
such pair its border.
"""

from bisect import bisect_left
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from paperread.extract.pdf.page import Box
from paperread.extract.tables.grid import is_number
from paperread.extract.tables.phrases import Phrase, is_barred

_NARROW_GAP_EM = 0.62  # may be a wide space, however many rows have it
_REMARK_GAP_EM = 1.1  # from a number to the difference or the citation in brackets after it
_STRETCHED_GAP_EM = 2.5  # may be a space in a justified cell


class _Gap(NamedTuple):
    x0: float
    x1: float
    ems: float


def join_false_gaps(lines: list[list[Phrase]], bars: list[Box]) -> list[list[Phrase]]:
    """A wide space parts no cells if the other lines have no gap there."""
    gaps = [gap for line in lines for gap in _gaps(line)]
    crowded = [phrase for line in lines if len(line) > 1 for phrase in line]
    ink, room = _Coverage(crowded), _Coverage(gaps)
    wide = _Coverage([gap for gap in gaps if gap.ems > _NARROW_GAP_EM])
    joined = []
    for line in lines:
        own = line[:1]
        for phrase, gap in zip(line[1:], _gaps(line), strict=True):
            x, crossings = ink.thinnest(gap.x0, gap.x1)
            ruled = is_barred(gap.x0, gap.x1, phrase.y, bars)
            is_whole = any(one.stack or one.is_turned for one in (phrase, own[-1]))
            if gap.ems > _STRETCHED_GAP_EM or ruled or is_whole:
                real = True
            elif phrase.text[0] in "([" and is_number(own[-1].text):
                real = gap.ems > _REMARK_GAP_EM
            elif own[-1].text[-1].islower() and phrase.text[0].islower():
                real = _confirmations(gap, _gaps(line), gaps) >= max(crossings, 1)
            elif gap.ems > _NARROW_GAP_EM:
                real = crossings <= room.at(x) + (len(lines) > 2 and room.at(x) > 1)
            else:
                real = wide.at(x) > crossings
            if real or (is_number(own[-1].text) and _is_bare_number(phrase.text)):
                own.append(phrase)
            else:
                own[-1] = Phrase.of(own[-1].runs + phrase.runs)
        joined.append(own)
    return joined


def _confirmations(gap: _Gap, own: list[_Gap], every: list[_Gap]) -> int:
    """How many other lines have a gap that meets this one of its line's gaps, and no other."""

    def meet(a: _Gap, b: _Gap) -> bool:
        return a.x0 < b.x1 and b.x0 < a.x1

    others = [o for o in every if max(o.ems, gap.ems) > _NARROW_GAP_EM and meet(o, gap)]
    alone = sum(sum(meet(other, mine) for mine in own) == 1 for other in others)
    return alone - 1 if gap.ems > _NARROW_GAP_EM else alone


def _is_bare_number(text: str) -> bool:
    return text[:1].isdecimal() and is_number(text)


def find_borders(lines: list[list[Phrase]], between: list[Phrase]) -> list[float]:
    """From left to right. `between` are the phrases that stand between two lines."""
    gaps = [gap for line in lines for gap in _gaps(line)]
    for phrase in between:
        for line in lines:
            if abs(line[0].y - phrase.y) < phrase.size:
                gaps += _gaps(sorted([*line, phrase], key=lambda other: other.x0))
    ink = _Coverage([*between, *(phrase for line in lines if len(line) > 1 for phrase in line)])
    shared: list[list[float]] = []
    for gap in sorted(gaps, key=lambda gap: gap.x1):
        if gap.x1 <= gap.x0:
            continue
        if shared and gap.x0 < shared[-1][1]:
            shared[-1][0] = max(shared[-1][0], gap.x0)
        else:
            shared.append([gap.x0, gap.x1])
    return [ink.thinnest(x0, x1)[0] for x0, x1 in shared]


def _gaps(line: list[Phrase]) -> list[_Gap]:
    return [_Gap(a.x1, b.x0, (b.x0 - a.x1) / max(a.size, b.size)) for a, b in pairwise(line)]


class _Coverage:
    """How many of some things lie over each point across the page."""

    def __init__(self, things: list[Phrase] | list[_Gap]) -> None:
        steps = Counter(thing.x0 for thing in things)
        steps.subtract(thing.x1 for thing in things)
        self._edges = sorted(steps)
        self._counts = [0]  # left of each edge, and then right of the last
        for edge in self._edges:
            self._counts.append(self._counts[-1] + steps[edge])

    def at(self, x: float) -> int:
        return self._counts[bisect_left(self._edges, x)]

    def thinnest(self, x0: float, x1: float) -> tuple[float, int]:
        """The middle of the widest stretch under the fewest things, and their number."""
        first, last = bisect_left(self._edges, x0), bisect_left(self._edges, x1)
        stretches = enumerate(pairwise([x0, *self._edges[first:last], x1]), start=first)
        options = [(self._counts[i], a - b, (a + b) / 2) for i, (a, b) in stretches if b > a]
        count, _, x = min(options, default=(self.at(x0), 0, x0))
        return x, count
