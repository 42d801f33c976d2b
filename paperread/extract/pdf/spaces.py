"""Finds the spaces that pdfium misses in a tight line: a gap as wide as its other spaces is one."""

import re
from array import array
from dataclasses import replace
from itertools import pairwise
from statistics import median

from paperread.extract.pdf.page import TextRun
from paperread.extract.pdf.tolerances import KERN_EM

_SPACE_RATIO = 0.6  # of the line's usual space, since an f reaches into the one after it
_SURE_SPACE_EM = 0.6  # in any line
_LETTERS_A_WORD = 2  # on average: with fewer, the gaps are between letters that are spaced out
_KNOWN_SPACES = 3  # tell how wide they are in a line
_SPACE = re.compile(r"(?<=\S) (?=\S)")


def with_spaces(runs: list[TextRun]) -> list[TextRun]:
    """The runs of a line, with a space in each such gap between two words."""
    narrowest = KERN_EM * max(run.size for run in runs)
    has_jumps = any(_jumps(run, narrowest) for run in runs)
    if has_jumps:
        runs = [_spaced(run, _jumps(run, _SURE_SPACE_EM * run.size), False) for run in runs]
    seams = [(a, b) for a, b in pairwise(runs) if _are_text(a, b)]
    open_seams = [(a, b) for a, b in seams if not b.spaced and _parts_words(a.text, b.text)]
    if not has_jumps and all(b.x0 - a.x1 <= narrowest for a, b in open_seams):
        return runs
    known = [b.x0 - a.x1 for a, b in seams if b.spaced]
    known += [width for run in runs for width in _spaces(run)]
    if len(known) < _KNOWN_SPACES:
        return runs
    least = max(_SPACE_RATIO * median(known), narrowest)
    parted = {id(b) for a, b in open_seams if b.x0 - a.x1 > least}
    breaks = [_breaks(run, least) for run in runs]
    words = len(known) + len(parted) + sum(map(len, breaks)) + 1
    if sum(len(run.text.replace(" ", "")) for run in runs) < _LETTERS_A_WORD * words:
        return runs
    return [_spaced(run, own, id(run) in parted) for run, own in zip(runs, breaks, strict=True)]


def _are_text(before: TextRun, run: TextRun) -> bool:
    return not (before.font.math or run.font.math) and (before.y, before.size) == (run.y, run.size)


def _parts_words(before: str, after: str) -> bool:
    """Capitals may be spaced out on purpose, and a stop before a small letter is in an address."""
    last, first = before[-1:], after[:1]
    if last in (".", ",", ";", ":"):
        return before[-2:-1].isalpha() and (first.isupper() if last == "." else first.isalpha())
    return last.isalpha() and first.isalpha() and not (last + first).isupper()


def _breaks(run: TextRun, points: float) -> list[int]:
    """Where a word begins further than this from the one before, with no space."""
    return [at for at in _jumps(run, points) if _parts_words(run.text[:at], run.text[at])]


def _jumps(run: TextRun, points: float) -> list[int]:
    jumps = () if run.font.math or run.font.mono else run.jumps(points)
    return [at for at in jumps if run.text[at].isalpha() and run.text[at - 1] != " "]


def _spaces(run: TextRun) -> list[float]:
    """The width of each."""
    places = (found.start() for found in _SPACE.finditer(run.text) if run.is_measured)
    return [run.reach(at + 1, at + 2)[0] - run.reach(at - 1, at)[1] for at in places]


def _spaced(run: TextRun, breaks: list[int], begins_word: bool) -> TextRun:
    run = replace(run, spaced=True) if begins_word else run
    for at in reversed(breaks):
        edges, count = array("f", run.edges), len(run.text)
        start, end = edges[count + at - 1], edges[at]
        edges.insert(count + at, end)
        edges.insert(at, start)
        text, drawn = (f"{own[:at]} {own[at:]}" for own in (run.text, run.drawn))
        run = replace(run, text=text, drawn=drawn, edges=edges.tobytes())
    return run
