"""Shares the second pass's minutes out over a paper's sections, figures and equations."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import inf
from typing import NamedTuple

from paperread.model.outline import Algorithm, Equation, Float, Outline, Section, Table
from paperread.model.text import words
from paperread.notes.choice import (
    algorithms_by_rank,
    equations_by_rank,
    figures_by_rank,
    tables_by_rank,
)

# A method is read slowly, and an account of other work quickly.
WORDS_A_MINUTE = {"body": 120, "results": 160, "introduction": 180, "conclusion": 180}
OTHER_WORDS_A_MINUTE = 240
MINUTES_FOR_A_NEW_NAME = 0.15  # a symbol or an acronym that the section defines
MINUTES_FOR_A_LISTED_ITEM = 0.4
SET_OUT_IN_AN_HOUR = {"equation": 5, "figure": 3, "table": 2, "algorithm": 2}  # the rest are named
_SUMMING_UP_SHARE = 0.05
_SKIMMING_WORDS_A_MINUTE = 360
# Where time is short, these are skimmed in turn. The survey has seen the second and the third.
_SKIMMED_FIRST = ("related", "introduction", "conclusion", "results", "body")
_METHOD_FIGURE_MINUTES = 3.0
_TICK = 10  # seconds, that a step's time is a multiple of
_FEWEST_WORDS = 15  # a heading with less text than this only leads to its subsections


class _Cost(NamedTuple):
    """Minutes. A piece is a symbol of an equation, a row of a table or a line of an algorithm."""

    least: float
    for_a_piece: float = 0.0
    most: float = 5.0


_COSTS = {
    "figure": _Cost(1.25),
    "table": _Cost(0.6, 0.05, 2.0),
    "equation": _Cost(1.0, 0.25, 3.5),
    "algorithm": _Cost(1.0, 0.15, 5.0),
}


@dataclass
class Item:
    kind: str  # figure, table, equation or algorithm
    anchor: str
    title: str
    thing: Float | Equation
    index: int  # in the outline's list of its kind
    needed: float  # minutes
    seconds: int = 0


@dataclass
class PlannedPart:
    """A section, or for `section` None whatever stands outside every section."""

    anchor: str
    section: Section | None
    index: int | None
    skip: str | None = None  # why
    words: int = 0  # of running text that is worth a step
    new_names: int = 0
    is_skimmed: bool = False
    minutes: int = 0
    chapter_minutes: int = 0  # with its subsections, if it is a section of the top level
    seconds: int = 0  # for its running text
    items: list[Item] = field(default_factory=list)
    listed: list[Item] = field(default_factory=list)
    earlier: list[Item] = field(default_factory=list)  # that the parts before it set out

    @property
    def role(self) -> str:
        return self.section.role if self.section else "body"

    @property
    def text_minutes(self) -> float:
        """What a careful reader needs for the running text and for what is only named."""
        reading = self.words / WORDS_A_MINUTE.get(self.role, OTHER_WORDS_A_MINUTE)
        learning = MINUTES_FOR_A_NEW_NAME * self.new_names if self.words else 0
        return reading + learning + MINUTES_FOR_A_LISTED_ITEM * len(self.listed)

    @property
    def needed(self) -> float:
        return 0.0 if self.skip else self.text_minutes + sum(i.needed for i in self.items)

    @property
    def asked(self) -> float:
        """The minutes that its steps take, as they are asked."""
        return self.text_asked + sum(item.needed for item in self.items)

    @property
    def text_asked(self) -> float:
        skimming = self.words / _SKIMMING_WORDS_A_MINUTE
        return 0.0 if self.skip else skimming if self.is_skimmed else self.text_minutes


def apportion(total: int, weights: Sequence[float]) -> list[int]:
    """Split a whole number in proportion. No positive weight gets 0, if there is enough."""
    if not (whole := sum(weights)):
        return [0] * len(weights)
    exact = [total * weight / whole for weight in weights]
    floor = 1 if sum(weight > 0 for weight in weights) <= total else 0
    shares = [max(int(share), floor) if share else 0 for share in exact]
    indices = [index for index, weight in enumerate(weights) if weight > 0]
    while sum(shares) < total:
        shares[max(indices, key=lambda i: exact[i] - shares[i])] += 1
    while sum(shares) > total:
        spare = (index for index in indices if shares[index] > floor)
        shares[min(spare, key=lambda i: exact[i] - shares[i])] -= 1
    return shares


def summing_up(minutes: int) -> int:
    """Of the pass's minutes, those for its last step."""
    return round(_SUMMING_UP_SHARE * minutes)


def schedule(
    outline: Outline,
    minutes: int,
    core: Collection[Float | Equation] = (),
    kept: Collection[str] = (),
) -> list[PlannedPart]:
    """Return the parts in reading order. The `core` is the first of its kind to be set out.

    What has its step among those `kept` is set out besides.
    """
    anchors = _Anchors()
    parts = {
        None: PlannedPart("front", None, None, words=0 if outline.sections else outline.words)
    } | {
        index: PlannedPart(
            anchors.new("section", section.number or section.title),
            section,
            index,
            _reason_to_skip(section),
            section.words if section.words >= _FEWEST_WORDS else 0,
        )
        for index, section in enumerate(outline.sections)
    }
    defined_in = [symbol.definition.section for symbol in outline.symbols if symbol.definition]
    for index in (*defined_in, *(acronym.section for acronym in outline.acronyms)):
        parts.get(index, parts[None]).new_names += 1
    items = _items(outline, anchors)
    homes = {item.anchor: parts.get(item.thing.section, parts[None]) for item in items}
    full = _set_out(outline, [i for i in items if not homes[i.anchor].skip], core, minutes)
    for item in items:
        part = homes[item.anchor]
        is_set_out = item.anchor in full or (f"read.{item.anchor}" in kept and not part.skip)
        (part.items if is_set_out else part.listed).append(item)
    headed = _worth_a_heading(list(parts.values()))
    for before, part in pairwise(headed):
        part.earlier = before.earlier + before.items
    _share_out(headed, minutes - summing_up(minutes))
    return headed


def anchors_of(outline: Outline) -> dict[tuple[str, int], str]:
    """Of each section, display and float, by its kind and its index."""
    parts = schedule(outline, 1)
    sections = {("section", part.index): part.anchor for part in parts if part.index is not None}
    items = (item for part in parts for item in (*part.items, *part.listed))
    return sections | {(item.kind, item.index): item.anchor for item in items}


def _share_out(parts: list[PlannedPart], minutes: int) -> None:
    """Less is asked until it fits, so that no step is given less time than it takes."""
    skimmable = (part for part in reversed(parts) if part.words and part.role in _SKIMMED_FIRST)
    for part in sorted(skimmable, key=lambda part: _SKIMMED_FIRST.index(part.role)):
        part.is_skimmed = sum(own.asked for own in parts) > minutes
    weights = [own for p in parts for own in (p.text_asked, *(item.needed for item in p.items))]
    shares = (_TICK * ticks for ticks in apportion(minutes * 60 // _TICK, weights))
    for part, share in zip(parts, apportion(minutes, [p.asked for p in parts]), strict=True):
        part.minutes, part.seconds = share, next(shares)
        for item in part.items:
            item.seconds = next(shares)
    chapters = _chapters(parts)
    asked = [sum(part.asked for part in chapter) for chapter in chapters]
    for chapter, share in zip(chapters, apportion(minutes, asked), strict=True):
        chapter[0].chapter_minutes = share


def _chapters(parts: list[PlannedPart]) -> list[list[PlannedPart]]:
    chapters: list[list[PlannedPart]] = []
    for part in parts:
        if chapters and _level(part) > _level(chapters[-1][0]) and not chapters[-1][0].skip:
            chapters[-1].append(part)
        else:
            chapters.append([part])
    return chapters


def _level(part: PlannedPart) -> float:
    return part.section.level if part.section else inf


def _worth_a_heading(parts: list[PlannedPart]) -> list[PlannedPart]:
    """An empty subsection of something skipped is skipped with it, and needs no word."""
    kept = []
    skipped: int | None = None  # the level of the skipped section that this part is in
    for part in parts:
        section = part.section
        inside = bool(section and part.skip and skipped is not None and section.level > skipped)
        if not inside:
            is_shown = section and part.skip and section.role != "references"
            skipped = section.level if section and is_shown else None
        named = section.role != "references" and not inside if section else part.words
        if part.items or part.listed or named:
            kept.append(part)
    return kept


def _reason_to_skip(section: Section) -> str | None:
    if section.appendix:
        return "appendix"
    return {"proof": "proof", "references": "appendix", "back": "back matter"}.get(section.role)


def _items(outline: Outline, anchors: "_Anchors") -> list[Item]:
    groups: dict[str, Sequence[Float | Equation]] = {
        "equation": outline.displays,
        "figure": outline.figures,
        "table": outline.tables,
        "algorithm": outline.algorithms,
    }
    items = [
        Item(
            kind,
            anchors.new(kind, thing.number or f"page {thing.page}"),
            _title(kind, thing),
            thing,
            index,
            _METHOD_FIGURE_MINUTES
            if (kind, index) == ("figure", outline.method_figure)
            else _minutes(_COSTS[kind], thing),
        )
        for kind, things in groups.items()
        for index, thing in enumerate(things)
    ]
    return sorted(items, key=lambda item: item.thing.page)


def _title(kind: str, thing: Float | Equation) -> str:
    kind = thing.kind if isinstance(thing, Algorithm) else kind
    return f"{kind.title()} {thing.number}" if thing.number else f"Unnumbered {kind}"


def _minutes(cost: _Cost, thing: Float | Equation) -> float:
    pieces = 0
    if isinstance(thing, Equation):
        pieces = len(thing.symbols)
    elif isinstance(thing, Table):
        pieces = len(thing.rows or ())
    elif isinstance(thing, Algorithm):
        pieces = len(thing.lines)
    return min(cost.least + cost.for_a_piece * pieces, cost.most)


def _set_out(
    outline: Outline, items: list[Item], core: Collection[Float | Equation], minutes: int
) -> set[str]:
    """The anchors of the few that the paper turns on. A longer pass has more."""
    ranked: dict[str, Sequence[Float | Equation]] = {
        "equation": equations_by_rank(outline),
        "figure": figures_by_rank(outline),
        "table": tables_by_rank(outline),
        "algorithm": algorithms_by_rank(outline),
    }
    anchors = {id(item.thing): item.anchor for item in items}
    chosen: set[str] = set()
    for kind, things in ranked.items():
        own = sorted((t for t in things if id(t) in anchors), key=lambda thing: thing not in core)
        most = max(round(SET_OUT_IN_AN_HOUR[kind] * minutes / 60), 1)
        chosen |= {anchors[id(thing)] for thing in own[:most]}
    return chosen


class _Anchors:
    """Names taken from printed numbers, so that they hold when more of a paper can be read."""

    def __init__(self) -> None:
        self._given: set[str] = set()
        self._repeats: dict[str, int] = defaultdict(int)

    def new(self, kind: str, name: str) -> str:
        slug = name if re.fullmatch(r"[A-Za-z0-9.]{1,12}", name) else "-".join(words(name)[:5])
        anchor = first = f"{kind}-{slug or 'x'}"
        while anchor in self._given:  # the second "1" must not take the name of "1-2"
            self._repeats[first] += 1
            anchor = f"{first}-{self._repeats[first] + 1}"
        self._given.add(anchor)
        return anchor
