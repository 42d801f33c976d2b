"""Puts formulas that were drawn after a page's text into the holes that its lines left for them.

A browser draws a page in layers: first the text, and then whatever KaTeX or MathJax has placed.
"""

from bisect import bisect_left
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from paperread.extract import limits
from paperread.extract.pdf.page import TextLine, TextRun, overlap
from paperread.extract.pdf.tolerances import FLUSH_PT, KERN_EM, QUAD_EM, SAME_LINE_EM

_AWAY_EM = 2.5  # up or down: the drawing has left a line, and is not in its tall maths


class _PlacedRun(NamedTuple):
    y: float
    line: int  # its index, which tells when it was drawn
    run: TextRun


def fill_holes(lines: list[TextLine]) -> list[list[TextRun]] | None:
    """The runs of each line with its holes filled, or None if no maths fills one in a line of text.

    Text that only ends near a later run, as an overfull line does, is no sign of layers.
    """
    if len(lines) > limits.ORDERED_LINES:
        return None
    signs = ((index, line) for index, line in enumerate(lines) if not line.wordy)
    pieces = [_PlacedRun(run.y, index, run) for index, line in signs for run in line.runs]
    pieces.sort(key=lambda piece: piece.y)
    groups, moved, is_layered = [], set[int](), False
    for index, line in enumerate(lines):
        own = [run for run in line.runs if id(run) not in moved]
        if line.words and len(own) == len(line.runs):
            late = [run for run in _drawn_later(index, lines, pieces) if id(run) not in moved]
            if late := _adjoining(late, line):
                inside = (run for run in late if line.x0 < run.x0 < line.x1)
                is_layered |= line.wordy and any(run.font.math for run in inside)
                moved.update(map(id, late))
                own = _merged(line, late)
        groups.append(own)
    return [group for group in groups if group] if is_layered else None


def _drawn_later(index: int, lines: list[TextLine], pieces: list[_PlacedRun]) -> list[TextRun]:
    """The runs that are level with a line, and for which the drawing came back to it."""
    line = lines[index]
    later = range(index + 1, len(lines))
    away = next((i for i in later if abs(lines[i].y - line.y) > _AWAY_EM * line.size), len(lines))
    first, last = (
        bisect_left(pieces, line.y + side * SAME_LINE_EM * line.size, key=lambda piece: piece.y)
        for side in (-1, 1)
    )
    return [piece.run for piece in pieces[first:last] if piece.line >= away]


def _adjoining(late: list[TextRun], line: TextLine) -> list[TextRun]:
    """Those that cover none of the line's text, and that no more than spaces part from it."""
    chains: list[list[TextRun]] = []
    reach = 0.0
    for run in sorted(late, key=lambda run: run.x0):
        if chains and run.x0 - reach < QUAD_EM * line.size:
            chains[-1].append(run)
        else:
            chains.append([run])
        reach = max(reach, run.x1)
    return [run for chain in chains if _fits(chain, line) for run in chain]


def _fits(chain: list[TextRun], line: TextLine) -> bool:
    nearest = max(overlap(run, own) for run in chain for own in line.runs)
    return -QUAD_EM * line.size < nearest < FLUSH_PT


def _merged(line: TextLine, late: list[TextRun]) -> list[TextRun]:
    """From left to right. At the seams pdfium's spaces mean nothing, so the gaps must tell."""
    moved = set(map(id, late))
    runs = sorted([*line.runs, *late], key=lambda run: run.x0)
    merged = runs[:1]
    for before, run in pairwise(runs):
        is_seam = (id(before) in moved) != (id(run) in moved)
        spaced = run.x0 - before.x1 > KERN_EM * line.size if is_seam else run.spaced
        merged.append(replace(run, spaced=spaced))
    return [replace(run, order=line.order) for run in merged]
