"""Says which section, float, equation or cited work of one version is which of another.

A number says nothing, since one more figure changes all that follow. Each thing is known by its own
words and by a second witness, such as a section's text or the words inside a figure.
"""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import TypeVar

from paperread.actions.study.understanding.structure import Edition
from paperread.model.content import Area, Passage
from paperread.model.outline import Float
from paperread.model.transcript import Transcript

FLOATS = ("figure", "table", "algorithm")
STATEMENT = re.compile(
    r"\b(Theorem|Lemma|Proposition|Corollary|Definition|Assumption|Remark|Example|Claim)s? "
    r"((?:[A-Z]\.?)?\d+(?:\.\d+)*)"
)
_SURE = 0.7  # one witness agrees so far, or both by half
_FAINT = 0.3  # an equation that agrees less is another, whatever stands around it
_FEWEST_INSIDE = 5  # words, by which a float can be known
_MARGIN_PT = 1.0
_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Thing:
    passage: Passage
    number: str
    printed: str  # the words on the page, of an equation or inside a float
    own: Set[str]
    witness: Set[str]


class Counterparts:
    """Each kind of thing is listed as the outline has it, so an index holds for both."""

    def __init__(self, old: Edition, new: Edition) -> None:
        self.old, self.new = _things(old), _things(new)
        self.pairs = {
            kind: paired(self.old[kind], self.new[kind], _agreement, _SURE)
            for kind in {*self.old, *self.new}
        }

    def of(self, kind: str) -> Iterator[tuple[Thing | None, Thing | None]]:
        return side_by_side(self.old[kind], self.new[kind], self.pairs.get(kind, {}))

    def new_numbers(self) -> dict[tuple[str, str], str]:
        """By the kind and the old number. What is gone has one that nothing new has."""
        return {
            (kind, old.number): new.number if new else f"old {old.number}"
            for kind in self.pairs
            for old, new in reversed(list(self.of(kind)))
            if old
        }


def paired(
    old: Sequence[_Item], new: Sequence[_Item], score: Callable[[_Item, _Item], float], least: float
) -> dict[int, int]:
    """New indices by old ones. The most alike are paired first, and of equals the earliest."""
    scores = ((score(a, b), i, j) for i, a in enumerate(old) for j, b in enumerate(new))
    pairs: dict[int, int] = {}
    taken: set[int] = set()
    for _, i, j in sorted((-own, i, j) for own, i, j in scores if own >= least):
        if i not in pairs and j not in taken:
            pairs[i] = j
            taken.add(j)
    return pairs


def side_by_side(
    old: Sequence[_Item], new: Sequence[_Item], pairs: dict[int, int]
) -> Iterator[tuple[_Item | None, _Item | None]]:
    """Each old one with its new one, and then those that are only new."""
    yield from ((one, new[pairs[i]] if i in pairs else None) for i, one in enumerate(old))
    taken = set(pairs.values())
    yield from ((None, one) for j, one in enumerate(new) if j not in taken)


def overlap(one: Set[str], other: Set[str]) -> float:
    """From 0 to 1."""
    return 2 * len(one & other) / (len(one) + len(other)) if one and other else 0.0


def phrases(text: str) -> set[str]:
    """Its words, and each with the next."""
    words = re.findall(r"\w+(?:\.\d+)?", text.lower())
    return {*words, *map(" ".join, pairwise(words))}


def words_within(transcript: Transcript, areas: Sequence[Area]) -> list[int]:
    return sorted(
        {
            number
            for area in areas
            for number in transcript.on_page(area.page)
            if any(_holds(area, own) for own in transcript.words[number].areas)
        }
    )


def _streams_within(transcript: Transcript, areas: Sequence[Area]) -> list[list[int]]:
    """Without the number of the page, which a box may reach."""
    words = transcript.words
    lowest = (
        max(transcript.on_page(area.page), key=lambda n: words[n].areas[0].top, default=None)
        for area in areas
    )
    folios = {n for n in lowest if n is not None and words[n].text.strip() == str(words[n].page)}
    within = (number for number in words_within(transcript, areas) if number not in folios)
    streams = groupby(within, lambda number: words[number].stream)
    return [list(words) for _, words in streams]


def _holds(area: Area, word: Area) -> bool:
    across, down = (word.x0 + word.x1) / 2, (word.top + word.bottom) / 2
    is_level = area.top - _MARGIN_PT <= down <= area.bottom + _MARGIN_PT
    return area.page == word.page and is_level and area.x0 <= across <= area.x1


def _agreement(old: Thing, new: Thing) -> float:
    own = overlap(old.own, new.own)
    if old.passage.kind == "equation" and old.own and new.own and own < _FAINT:
        return 0.0
    if old.passage.kind in FLOATS and _opening(old) == _opening(new) != "":
        own = max(own, _SURE)
    return math.hypot(own, overlap(old.witness, new.witness))


def _opening(thing: Thing) -> str:
    return thing.passage.text.partition(". ")[0].rstrip(".")


def _things(edition: Edition) -> dict[str, list[Thing]]:
    things: dict[str, list[Thing]] = defaultdict(list)
    for passage in sorted(edition.content.passages, key=lambda passage: passage.target or 0):
        kind, own = passage.kind, phrases(passage.text)
        if kind == "heading":
            things["section"].append(_section(edition, passage))
        elif kind == "equation":
            things[kind].append(_equation(edition, passage))
        elif kind in FLOATS:
            things[kind].append(_float(edition, passage))
        elif kind == "reference":
            title = edition.outline.references[passage.target or 0].title or ""
            things[kind].append(Thing(passage, passage.marker, "", own, phrases(title)))
        elif opening := STATEMENT.match(passage.text):
            things[opening[1]].append(Thing(passage, opening[2], "", own, set()))
    return things


def _section(edition: Edition, heading: Passage) -> Thing:
    """One that has no text of its own is known by that of the next."""
    index = heading.target or 0
    body = edition.content.in_section(index)[1:] or edition.content.in_section(index + 1)
    text = " ".join(passage.text for passage in body)
    return Thing(heading, heading.marker, "", phrases(heading.text), phrases(text))


def _equation(edition: Edition, passage: Passage) -> Thing:
    transcript, equation = edition.transcript, edition.outline.equations[passage.target or 0]
    streams = _streams_within(transcript, passage.areas)  # a footnote may reach into its box
    printed = transcript.text_of(next(iter(streams), []))
    if passage.marker:
        printed = printed.replace(f"({passage.marker})", "").strip()
    signs = "".join((printed or passage.text).split())
    runs = {first + second for first, second in pairwise(signs)}
    return Thing(passage, passage.marker, printed, runs, phrases(equation.beside))


def _float(edition: Edition, passage: Passage) -> Thing:
    outline, transcript = edition.outline, edition.transcript
    every: dict[str, Sequence[Float]] = {"figure": outline.figures, "table": outline.tables}
    thing = every.get(passage.kind, outline.algorithms)[passage.target or 0]
    texts = [transcript.text_of(own) for own in _streams_within(transcript, passage.areas)]
    caption = phrases(f"{passage.kind} {passage.marker} {passage.text}")
    labelled = [text for text in texts if overlap(phrases(text), caption) >= _FAINT]
    if labelled:
        texts.remove(max(labelled, key=lambda text: overlap(phrases(text), caption)))
    printed = " ".join(texts)
    has_words = len(printed.split()) >= _FEWEST_INSIDE
    witness = printed if has_words else thing.mention.text if thing.mention else ""
    return Thing(passage, passage.marker, printed, phrases(passage.text), phrases(witness))
