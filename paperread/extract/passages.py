"""Puts a Draft's paragraphs, displays and floats into the order of reading."""

import re
from collections import defaultdict
from dataclasses import replace

from paperread.extract.draft import Caption, Clip, Draft, Paragraph
from paperread.extract.latex.inline import InlineFormulas
from paperread.extract.pdf.ink import Ink
from paperread.extract.spans import Annotator
from paperread.model.content import Area, Content, Passage, PassageKind
from paperread.model.outline import Float, Outline

_ITEM = re.compile(r"([•◦▪]|[∗·–-](?= )|\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)](?= )) ?")
_NESTED_EM = 1.0  # further in than the item before
# Where each kind stands among what follows one paragraph.
_TEXT, _DISPLAY, _FLOAT = range(3)
_END = float("inf")

_Placed = tuple[tuple[float, int], Passage]


def build_content(draft: Draft, outline: Outline, formulas: InlineFormulas | None) -> Content:
    annotator = Annotator(draft, outline, formulas)
    placed: dict[int | None, list[_Placed]] = defaultdict(list)
    for index, h in enumerate(draft.headings):
        heading = Passage("heading", h.title, h.page, index, index, h.number, areas=_inked(h.ink))
        placed[index].append(((-_END, _TEXT), heading))
    indents: list[float] = []
    for index, paragraph in enumerate(draft.paragraphs):
        if paragraph.text:
            passage = replace(_text(paragraph, annotator, indents), paragraph=index)
            key = (_END, _FLOAT + 1) if paragraph.kind == "footnote" else (index, _TEXT)
            placed[paragraph.section].append((key, passage))
    for index, (d, equation) in enumerate(zip(draft.displays, outline.displays, strict=True)):
        passage = Passage(
            "equation", equation.text, d.page, d.section, index, d.number, areas=_areas(d.clip)
        )
        after = d.place.paragraph
        placed[d.section].append(((after, _DISPLAY), replace(passage, paragraph=after)))
    floats: dict[PassageKind, tuple[Float, ...]] = {
        "figure": outline.figures,
        "table": outline.tables,
        "algorithm": outline.algorithms,
    }
    for kind, things in floats.items():
        for index, (caption, thing) in enumerate(zip(draft.floats(kind), things, strict=True)):
            text, spans = annotator.annotate(caption.text, [caption.page], caption.ink)
            areas = _areas(caption.clip) + _inked(caption.ink)
            passage = Passage(
                kind,
                text,
                thing.page,
                thing.section,
                index,
                thing.number,
                0,
                areas,
                tuple(spans),
                not caption.garbled,
            )
            own = placed[thing.section]
            place = _place_of(passage, caption, own)
            follows = max((p.paragraph for (at, _), p in own if at <= place), default=0)
            own.append(((place, _FLOAT), replace(passage, paragraph=follows)))
    last = len(draft.headings)
    for index, entry in enumerate(draft.entries):
        areas = _inked(entry.ink)
        page = areas[0].page if areas else 0
        passage = Passage(
            "reference", entry.text, page, entry.section, index, entry.label, areas=areas
        )
        placed[last if entry.section is None else entry.section].append(((_END, _TEXT), passage))
    ordered = (sorted(placed[s], key=lambda item: item[0]) for s in (None, *range(last + 1)))
    return Content(
        passages=tuple(passage for section in ordered for _, passage in section),
        cells=tuple(c.structure.cells if c.structure else () for c in draft.floats("table")),
        frames=tuple(draft.frames),
    )


def _text(paragraph: Paragraph, annotator: Annotator, indents: list[float]) -> Passage:
    """`indents` are those of the lists that are open, which this keeps up to date."""
    pages, marked, marker = [page for _, page in paragraph.pages], paragraph.text, paragraph.marker
    kind: PassageKind = "paragraph" if paragraph.kind == "body" else paragraph.kind
    if kind == "paragraph" and (item := _ITEM.match(marked)):
        kind, marker, marked = "item", item[1], marked[item.end() :]
        while indents and paragraph.indent < indents[-1] + _NESTED_EM:
            indents.pop()
        indents.append(paragraph.indent)
    else:
        indents.clear()
    text, spans = (
        (marked, []) if kind == "code" else annotator.annotate(marked, pages, paragraph.ink)
    )
    return Passage(
        kind,
        text,
        pages[0],
        paragraph.section,
        marker=marker,
        depth=max(len(indents) - 1, 0),
        areas=_inked(paragraph.ink),
        spans=tuple(spans),
        trusted=not paragraph.garbled,
    )


def _place_of(passage: Passage, caption: Caption, section: list[_Placed]) -> float:
    """After the paragraph that first mentions it, or else where it is printed.

    It never parts a sentence from its display, or a run-in heading from its paragraph.
    """
    texts = [(at, p) for (at, rank), p in section if rank == _TEXT and p.kind != "heading"]
    wanted = passage.kind, passage.target
    mentioning = (at for at, p in texts if any((s.kind, s.target) == wanted for s in p.spans))
    printed = _END if caption.section != passage.section else caption.after or 0
    start = next(mentioning, printed)
    ends = (at for at, p in texts if at >= start and p.kind == "paragraph" and p.text[-1:] in ".?!")
    return next(ends, _END)


def _inked(ink: Ink | None) -> tuple[Area, ...]:
    return ink.areas() if ink else ()


def _areas(clip: Clip | None) -> tuple[Area, ...]:
    return (clip.area,) if clip else ()
