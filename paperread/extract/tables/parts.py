"""Cuts a printed table into the parts that "(a) …" and "(b) …" name, above them or below."""

from itertools import pairwise
from typing import NamedTuple

from paperread.extract.pdf.captions import SUBCAPTION
from paperread.extract.pdf.page import Extent, centre, overlap, union
from paperread.extract.pdf.tolerances import FLUSH_PT, NEXT_LINE_EM
from paperread.extract.tables.grid import is_number
from paperread.extract.tables.phrases import Phrase, levels_of
from paperread.extract.tables.rulings import Rulings


class Subtable(NamedTuple):
    title: list[Phrase]
    phrases: list[Phrase]
    whole: list[Phrase]  # with any labels that it shares with the part to its left


_Titles = list[list[Phrase]]  # side by side


def cut_into_parts(phrases: list[Phrase], rulings: Rulings) -> list[Subtable]:
    """From the top and from the left. One without a title, where there are not several."""
    whole = [Subtable([], phrases, phrases)]
    titles, bands = _titles_and_bands(phrases, rulings)
    if sum(map(len, titles)) < 2:
        return whole
    if not bands[0]:
        del bands[0]
    elif _has_numbers(bands[0]) and not _has_numbers(bands[-1]):
        del bands[-1]  # at most a note
    else:  # they are the titles of groups of rows, under one head
        return whole
    parts = []
    for beside, band in zip(titles, bands, strict=True):
        own = _side_by_side(beside, sorted(band, key=phrases.index), rulings)
        if not own or not all(part.phrases for part in own):
            return whole
        parts += own
    return parts


def _titles_and_bands(
    phrases: list[Phrase], rulings: Rulings
) -> tuple[list[_Titles], list[list[Phrase]]]:
    """Each line of titles, and the phrases before, between and after those lines."""
    titles: list[_Titles] = []
    bands: list[list[Phrase]] = [[]]
    for level in levels_of(phrases):
        if SUBCAPTION.match(level[0].text) and not _has_numbers(level):
            titles.append([])
            bands.append([])
            for phrase in level:
                if SUBCAPTION.match(phrase.text):
                    titles[-1].append([])
                titles[-1][-1].append(phrase)
        elif titles and not bands[-1] and _is_next_line(level, titles[-1], rulings):
            for phrase in level:
                max(titles[-1], key=lambda title: overlap(union(title), phrase)).append(phrase)
        else:
            bands[-1] += level
    return titles, bands


def _is_next_line(level: list[Phrase], titles: _Titles, rulings: Rulings) -> bool:
    above, first = max(title[-1].y for title in titles), level[0]
    is_near = first.y - above < NEXT_LINE_EM * first.size
    lines = [union(title).padded(FLUSH_PT) for title in titles]
    is_within = all(any(a.x0 < own.x0 and own.x1 < a.x1 for a in lines) for own in level)
    is_text = is_within and len(level) <= len(titles)
    return is_near and is_text and not rulings.parts(above, first.y, first)


def _has_numbers(phrases: list[Phrase]) -> bool:
    return any(is_number(phrase.text) for phrase in phrases)


def _side_by_side(titles: _Titles, band: list[Phrase], rulings: Rulings) -> list[Subtable]:
    """None unless a gap that no rule crosses lies between each two titles."""
    if not band:
        return []
    box = union(band)
    rules = [rule for rule in rulings.rules if box.top < rule.top < box.bottom]
    middles = [centre(union(title)) for title in titles]
    cuts = [_widest_gap([*band, *rules], left, right) for left, right in pairwise(middles)]
    edges = [cut for cut in cuts if cut is not None]
    if len(edges) < len(cuts):
        return []
    first, *others = (
        [phrase for phrase in band if left < centre(phrase) < right]
        for left, right in pairwise([box.x0, *edges, box.x1])
    )
    labelled = [first, *(_with_labels(own, first) for own in others)]
    return list(map(Subtable, titles, [first, *others], labelled))


def _with_labels(phrases: list[Phrase], first: list[Phrase]) -> list[Phrase]:
    """A part of nothing but heads and numbers shares the labels of the first part's rows."""
    rows = [level for level in levels_of(phrases) if _has_numbers(level)]
    if not rows or not all(is_number(row[0].text) for row in rows):
        return phrases
    edge = min((phrase.x0 for phrase in first if is_number(phrase.text)), default=0)
    labels = [phrase for phrase in first if phrase.x1 < edge]
    shared = levels_of([*labels, *phrases])
    if sum(map(_has_numbers, shared)) != sum(map(_has_numbers, levels_of(first))):
        return phrases
    return [phrase for level in shared for phrase in level]


def _widest_gap(ink: list[Extent], left: float, right: float) -> float | None:
    gaps, reach = [], left
    for thing in sorted(ink, key=lambda thing: thing.x0):
        if reach < thing.x0 < right:
            gaps.append((thing.x0 - reach, (reach + thing.x0) / 2))
        reach = max(reach, thing.x1)
    return max(gaps)[1] if gaps else None
