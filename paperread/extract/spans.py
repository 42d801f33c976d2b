"""Finds what stands for something within a passage, and where each is on the page."""

import re
from functools import cache
from operator import attrgetter
from typing import cast

from paperread.extract.draft import Draft
from paperread.extract.latex.inline import InlineFormulas
from paperread.extract.pdf.ink import Ink, PlacedText
from paperread.extract.plain_text import made_plain
from paperread.extract.prose.acronyms import singular
from paperread.extract.prose.citations import Citer
from paperread.extract.prose.mentions import mentions_in
from paperread.extract.prose.names import find_uses, in_script
from paperread.model.content import Span, SpanKind
from paperread.model.notation import END, SUP, plain_unicode
from paperread.model.outline import Outline

_CAPITALISED = re.compile(r"[A-Z][A-Za-z\d&]*[A-Z\d][\w&]*(?:-\w+)*|\b[a-z]{1,3}[A-Z]\w*")
_RAISED_MARK = re.compile(f"(?<=[A-Za-z\\d.,;:)\\]”]) ?{SUP}([^{END}]{{1,3}}){END}")


class Annotator:
    def __init__(self, draft: Draft, outline: Outline, formulas: InlineFormulas | None) -> None:
        self._formulas = formulas
        self._latex = cache(attrgetter("latex"))
        self._citer = Citer(outline.references, [p.text for p in draft.paragraphs])
        self._labels = [reference.label for reference in outline.references]
        self._shorts = {item.short for item in outline.acronyms} | {
            usage.short for usage in outline.unexplained
        }
        self._footnotes = {(p.pages[0][1], p.marker) for p in draft.paragraphs if p.marker}
        named = [
            *((("section", s.number), i) for i, s in enumerate(outline.sections)),
            *((("equation", e.number), i) for i, e in enumerate(outline.displays)),
            *((("figure", f.number), i) for i, f in enumerate(outline.figures)),
            *((("table", t.number), i) for i, t in enumerate(outline.tables)),
            *(((a.kind, a.number), i) for i, a in enumerate(outline.algorithms)),
        ]
        self._targets = dict(reversed(named))

    def annotate(self, marked: str, pages: list[int], ink: Ink | None) -> tuple[str, list[Span]]:
        """The plain text, and its spans."""
        text, spans = made_plain(marked, self._in_marked(marked, pages))
        spans += self._in_plain(text)
        spans.sort(key=lambda span: (span.start, -span.end))
        if ink and spans:
            placed = PlacedText(text, ink)
            spans = [span._replace(areas=placed.areas(span.start, span.end)) for span in spans]
        return text, spans

    def _in_marked(self, marked: str, pages: list[int]) -> list[Span]:
        if marked.isascii():
            return []
        maths = self._formulas.find(marked) if self._formulas else []
        spans = [Span("maths", *formula) for formula in maths]
        uses = (use for use in find_uses(marked) if not in_script(marked, use.start))
        spans += [Span("symbol", use.start, use.end, self._latex(use.name)) for use in uses]
        marks = [self._citation(work.reference, work.own) for work in self._citer.raised_in(marked)]
        for mark in _RAISED_MARK.finditer(marked) if not marks else ():
            if any((page, plain_unicode(mark[1])) in self._footnotes for page in pages):
                marks.append(Span("footnote", *mark.span(), plain_unicode(mark[1])))
        return spans + [m for m in marks if not any(s.start < m.end <= s.end for s in spans)]

    def _in_plain(self, text: str) -> list[Span]:
        spans = [self._citation(work.reference, work.own) for work in self._citer.cited_in(text)]
        for kind, number, start, end in mentions_in(text):
            if (kind, number) in self._targets:
                named = cast(SpanKind, "algorithm" if kind == "listing" else kind)
                spans.append(Span(named, start, end, number, self._targets[kind, number]))
        for word in _CAPITALISED.finditer(text):
            for printed in (word[0], re.split("[-_]", word[0])[0]):
                if (short := singular(printed)) in self._shorts:
                    spans.append(Span("acronym", word.start(), word.start() + len(printed), short))
                    break
        return spans

    def _citation(self, reference: int, place: tuple[int, int]) -> Span:
        return Span("citation", *place, self._labels[reference], reference)
