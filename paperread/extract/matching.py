"""Gives the displays of the PDF their LaTeX, by aligning them with those of the source.

Counting equations in the source would go wrong with the first package that numbers its own way.
Comparing their letters, in order, needs no knowledge of how they are numbered.
"""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from paperread.extract.agreement import disagreement
from paperread.extract.decisions import decide
from paperread.extract.draft import Display, Draft
from paperread.extract.latex.displays import Formula
from paperread.extract.latex.standalone import standalone
from paperread.model.notation import skeleton
from paperread.model.tex import to_marked
from paperread.model.tex.tokens import join

_LEAST_LIKENESS = 0.55
_LEAD_LETTERS = (12, 18)  # the fewest and the most by which a display's place is found
_PARAGRAPHS_AHEAD = 60
_BAND = 150  # how far apart two displays may be in their lists, beyond the lists' difference


class _Pair(NamedTuple):
    formula: int
    display: int
    earlier: "_Pair | None"


class Pairing:
    def __init__(self, draft: Draft, formulas: list[Formula]) -> None:
        self._draft, self._formulas = draft, formulas
        self._texts = [to_marked(join([t for r in f.rows for t in (*r, "\\\\")])) for f in formulas]
        self._pairs = _align(draft.displays, formulas, self._texts)
        self._labels = {
            label: draft.displays[shown].number
            for written, shown in self._pairs.items()
            for label in formulas[written].labels
        }
        self.agreeing: dict[int, str | None] = {}  # the LaTeX of each display
        for written, shown in self._pairs.items():
            display, latex = draft.displays[shown], standalone(formulas[written].rows, self._labels)
            marked = to_marked(latex) if latex else self._texts[written]
            if display.legible and (difference := disagreement(marked, display.text)):
                decide(display.page, display.text, "not given the source's LaTeX", difference)
            else:
                self.agreeing[shown] = latex

    @property
    def is_complete(self) -> bool:
        """Whether every numbered display is in the source, and no other is different there."""
        numbered = {index for index, display in enumerate(self._draft.displays) if display.number}
        return len(self.agreeing) == len(self._pairs) and numbered <= set(self._pairs.values())

    def add_latex(self, warnings: list[str]) -> None:
        draft, formulas, pairs = self._draft, self._formulas, self._pairs
        for shown, latex in self.agreeing.items():
            if latex:
                draft.displays[shown].latex, draft.displays[shown].latex_origin = latex, "source"
        numbered = {index for index, display in enumerate(draft.displays) if display.number}
        if len(numbered.intersection(self.agreeing)) < len(numbered) / 2:
            warnings.append(
                "Most of the PDF's equations are not in the source, so they are read from the page."
            )
            return
        kept = numbered.union(pairs.values())
        displays = [d for index, d in enumerate(draft.displays) if index in kept or not formulas]
        floor = 0
        for written, formula in enumerate(formulas):
            if written in pairs:
                floor = draft.displays[pairs[written]].after or 0
            elif not formula.numbered and (latex := standalone(formula.rows, self._labels)):
                unseen = Display("", self._texts[written], 0, latex=latex, latex_origin="source")
                displays += _located(draft, floor, formula, unseen)
        displays.sort(key=lambda d: (d.page, -1 if d.after is None else d.after))
        draft.displays = displays


def _located(draft: Draft, floor: int, formula: Formula, display: Display) -> list[Display]:
    """Place a display that was not seen in the PDF, by the words that lead into it."""
    words = skeleton(to_marked(formula.before, text=True))[-_LEAD_LETTERS[1] :]
    for index in range(floor, min(floor + _PARAGRAPHS_AHEAD, len(draft.paragraphs))):
        paragraph = draft.paragraphs[index]
        if len(words) >= _LEAD_LETTERS[0] and words in skeleton(paragraph.text):
            return [
                replace(
                    display, page=paragraph.pages[-1][1], section=paragraph.section, after=index
                )
            ]
    return []


def _align(displays: list[Display], formulas: list[Formula], texts: list[str]) -> dict[int, int]:
    """The order-keeping pairing with the greatest likeness, from formula to display."""
    bits: dict[tuple[str, int], int] = {}
    shown = [_bag(display.text, bits) for display in displays]
    written = [_bag(text, bits) for text in texts]
    band = _BAND + abs(len(shown) - len(written))
    # best[j]: the total and the pairs, as a linked list, for the first j displays.
    best: list[tuple[float, _Pair | None]] = [(0.0, None)] * (len(shown) + 1)
    for i, (formula, bag) in enumerate(zip(formulas, written, strict=True)):
        above, best = best, best[:1]
        for j, other in enumerate(shown):
            choice = above[j + 1] if above[j + 1][0] >= best[j][0] else best[j]
            if abs(i - j) < band:
                gain = _gain(formula, bag, displays[j], other)
                if gain > 0 and above[j][0] + gain > choice[0]:
                    choice = (above[j][0] + gain, _Pair(i, j, above[j][1]))
            best.append(choice)
    pairs, chain = {}, best[-1][1]
    while chain:
        pairs[chain.formula], chain = chain.display, chain.earlier
    return pairs


def _bag(marked: str, bits: dict[tuple[str, int], int]) -> int:
    """The letters and digits as a set of bits: one for the first "x", one for the second, ..."""
    bag = 0
    for character, count in Counter(skeleton(marked[:2000])).items():
        for nth in range(count):
            bag |= 1 << bits.setdefault((character, nth), len(bits))
    return bag


def _gain(formula: Formula, bag: int, display: Display, other: int) -> float:
    shared = (bag & other).bit_count()
    likeness = 2 * shared / max(bag.bit_count() + other.bit_count(), 1)
    if formula.numbered != bool(display.number):
        return likeness - 0.85
    if formula.tag and formula.tag == display.number:
        return likeness + 0.3
    if not formula.numbered:
        return likeness - _LEAST_LIKENESS
    # A display that a page break has cut holds only a part of its formula.
    contained = shared / other.bit_count() if other else 0.7
    return max(likeness, 0.7 * contained) - _LEAST_LIKENESS + 0.1
