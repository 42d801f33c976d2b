"""Says from a caption which panels a figure has, and what kind of figure it seems to be."""

import re
from collections.abc import Sequence
from itertools import pairwise
from string import ascii_lowercase

from paperread.model.drawing import Drawing
from paperread.model.maths_text import part
from paperread.model.outline import FigureKind, Panel

_SIDE = r"(?:(?:top|bottom|upper|lower)[ -])?(?:left|right)|top|bottom|middle|cent(?:er|re)"
_PLACE = rf"(?:{_SIDE})(?: (?:panel|row|column|plot|figure))?"
_OPENING = r"(?:^|(?<=[.:;] )|(?<=[.:;]\) ))"
# Each stands before its part of the caption.
_MARKS = (
    re.compile(r"(?<![\w)])\((?P<label>[a-hA-H])\):? (?![,.;)]|and \()"),
    re.compile(rf"{_OPENING}(?P<label>[a-h])[,)] "),
    re.compile(rf"(?i){_OPENING}\(?(?P<label>{_PLACE})(?:\)?[:.]|\)|,) "),
)
_AFTER_ITS_PART = re.compile(rf"(?i) \((?P<label>{_PLACE})\)")
_PART_BEGINS = re.compile(r"^.*[.:;] |^.*, (?:and )?|^ ?(?:and|vs\.?|versus|or) ")
_SUBCAPTION = re.compile(r"\((?P<label>[a-h])\) (?P<text>\w.*)")

_OF_A_DIAGRAM = re.compile(
    r"(?i)\b(?:overview|architectures?|framework|pipeline|building block|schematic|diagram"
    r"|flow ?chart|workflow|graphical model|(?:model|network|system) structure|structure of|module"
    r"|block|circuit)\b"
)
_OF_A_PLOT = re.compile(
    r"(?i)\b(?:curves?|histograms?|(?:scatter ?)?plots?|[xy][- ]ax[ie]s|as a function of|w\.r\.t"
    r"|(?:loss|error|accuracy|performance|time|rate|score)\S* (?:vs|versus|against|over|during))\b"
)
_MEASURES = re.compile(
    r"(?i)\b(?:accurac|errors?\b|loss(?:es)? (?:of|on|for|and)|perplexit|likelihood|regret|auc\b"
    r"|performance|precision|convergence|(?:run|running|training) ?time"
    r"|(?:effect|impact|influence) of)"
)
_STATES = re.compile(
    r"\b(?:is|are|makes?|has|have)\b"
)  # a sentence, which may only mention a measure
_OF_RESULTS = re.compile(r"(?i)\b(?:visuali|results|impact|effect|comparison of \w+ (?:on|with))")
_OF_EXAMPLES = re.compile(r"(?i)\b(?:example|samples|visuali|illustrat|images|qualitative)")
_FEWEST_BOXES = 3  # of a diagram without arrows
_SPARE_WORDS = 2
_JOINS = re.compile(r"(?i)\W*(?:(?:from|and|or|to|in|on|of|with|without|for|the|an?|vs)\b\W*)*")
_MOSTLY = 0.5


def panels_of(caption: str, labels: Sequence[str]) -> tuple[str, tuple[Panel, ...]]:
    """The caption less what its panels take of it, and those, which the figure may name."""
    for marks in (list(pattern.finditer(caption)) for pattern in _MARKS):
        marks = _in_order(marks)
        if len(marks) > 1 and _open_their_parts(marks):
            ends = [*(mark.start() for mark in marks[1:]), len(caption)]
            parts = (
                _stripped(caption, mark.end(), end) for mark, end in zip(marks, ends, strict=True)
            )
            panels = (Panel(m["label"].lower(), own) for m, own in zip(marks, parts, strict=True))
            return _stripped(caption, 0, marks[0].start()), tuple(panels)
    return caption, _named_after(caption) or _in_figure(labels)


def kind_of(caption: str, drawing: Drawing, is_a_result: bool) -> FigureKind:
    """By what is drawn, and else by the caption's first sentence and the section it is in."""
    title = caption.partition(". ")[0]
    if drawing.axes or _OF_A_PLOT.search(title):
        return "plot"
    is_drawn = drawing.bitmap_share < _MOSTLY
    # Among results, words in shapes without arrows are mostly bars or slices.
    has_parts = drawing.boxes and (
        drawing.flow or (len(drawing.boxes) >= _FEWEST_BOXES and not is_a_result)
    )
    if (is_drawn and has_parts) or (_OF_A_DIAGRAM.search(title) and not _OF_RESULTS.search(title)):
        return "diagram"
    is_named = is_a_result or not _STATES.search(title)
    is_measured = is_named and _MEASURES.search(title) and not _OF_EXAMPLES.search(title)
    return "plot" if is_measured or re.search(r"(?i)\b[xy][- ]ax[ie]s\b", caption) else "picture"


def _in_order(marks: list[re.Match[str]]) -> list[re.Match[str]]:
    """Letters count up from a. One that comes again only refers to its panel."""
    kept: list[re.Match[str]] = []
    for mark in marks:
        label = mark["label"].lower()
        is_new = label not in (own["label"].lower() for own in kept)
        if is_new and (len(label) > 1 or ascii_lowercase.index(label) == len(kept)):
            kept.append(mark)
    return kept


def _open_their_parts(marks: list[re.Match[str]]) -> bool:
    """Not as in "the loss (a) and the error (b) of the model", where each follows its part."""
    before = marks[0].string[: marks[0].start()].rstrip()
    is_announced = (
        not before or before[-1] in ".:;,)" or re.search(r"\b(?:on|of|for|with)$", before)
    )
    texts = (mark.string[mark.end() : later.start()] for mark, later in pairwise(marks))
    return bool(is_announced) and all(len(text.split()) > (text.strip() == "and") for text in texts)


def _stripped(caption: str, start: int, end: int) -> str:
    text = re.sub(r"(?:[,;]| and)+$", "", caption[start:end].rstrip())
    return part(caption, start, start + len(text))


def _named_after(caption: str) -> tuple[Panel, ...]:
    """As in "Training error (left) and test error (right)"."""
    marks, panels = _in_order(list(_AFTER_ITS_PART.finditer(caption))), []
    for start, mark in zip([0, *(mark.end() for mark in marks)], marks, strict=False):
        begins = _PART_BEGINS.match(caption[start : mark.start()])
        text = part(caption, start + (begins.end() if begins else 0), mark.start())
        panels.append(Panel(mark["label"].lower(), text))
    if len(panels) < 2 or any(_JOINS.fullmatch(own.text) for own in panels):
        return ()
    # The first may have all that leads up to the list, as in "A bucket after 2 s (left) and 9 s".
    first, words = panels[0].text, len(panels[1].text.split())
    if first.count(" ") > words + _SPARE_WORDS:
        start = len(first) - len(" ".join(first.split(" ")[-words:]))
        panels[0] = Panel(panels[0].label, part(first, start, len(first)))
    return tuple(panels)


def _in_figure(labels: Sequence[str]) -> tuple[Panel, ...]:
    """Those that the figure names in one line each."""
    found = sorted((own for own in map(_SUBCAPTION.fullmatch, labels) if own), key=lambda m: m[0])
    if len(found) < 2 or len(_in_order(found)) < len(found):
        return ()
    return tuple(Panel(own["label"], own["text"]) for own in found)
