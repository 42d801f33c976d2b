"""Finds what can be pointed at on a page, and says what each such spot stands for."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from paperread.actions.discover.suggestions import as_paper, how_cited
from paperread.actions.study.understanding.card import Card, Choice, WorkOnCard
from paperread.actions.study.understanding.explain import Explainer
from paperread.actions.study.understanding.parts import equation_title, first_area, text_of
from paperread.errors import NotFoundError
from paperread.extract.prose.scope import Scope
from paperread.library.lookup import held_copy
from paperread.library.store import Library
from paperread.maths import symbol_key
from paperread.model.content import Area, Passage, Span
from paperread.model.corrections import Correction
from paperread.model.outline import Quote, TextPlace
from paperread.model.paper import Paper

_FLOATS = ("figure", "table", "algorithm")
_PROSE = ("abstract", "paragraph", "item", "footnote", *_FLOATS)
_SENTENCE_OPENING = 40  # characters by which a sentence is found in its passage


class Spot(NamedTuple):
    """Something on a page that has a card."""

    id: int
    kind: str  # a SpanKind, or "display" for an equation where it is printed
    label: str  # as printed
    areas: tuple[Area, ...]


class Cards:
    def __init__(self, library: Library, paper: Paper) -> None:
        self._library = library
        self._explainer = Explainer(library, paper)
        self._explain = cache(self._explainer.explain)
        self.outline, self.content = self._explainer.outline, self._explainer.content
        self._scope = Scope(self.outline.definitions, self.outline.values, self.outline.sections)
        passages = self.content.passages
        self._parts = self._explainer.parts
        self._results: dict[str, list[Passage]] = defaultdict(list)  # the displays that give a name
        for index, equation in enumerate(self.outline.equations):
            for symbol in equation.symbols:
                if symbol.is_result and (display := self._parts.printed("equation", index)):
                    self._results[symbol_key(symbol.latex)].append(display)
        self._spans = [(at, span) for at, p in enumerate(passages) for span in _spans_of(p)]
        self._on_page: dict[int, list[int]] = defaultdict(list)
        for number, (_, span) in enumerate(self._spans):
            for page in {area.page for area in span.areas}:
                self._on_page[page].append(number)

    def spots(self, page: int) -> list[Spot]:
        """In reading order. What nothing is known about has no spot."""
        spots = []
        for number in self._on_page.get(page, ()):
            position, span = self._spans[number]
            passage = self.content.passages[position]
            if span.start == span.end:
                spots.append(Spot(number, "display", equation_title(span.name), span.areas))
            elif self._has_card(position, span) and self._cited_together(number)[0] == number:
                areas = tuple(area for area in span.areas if area.page == page)
                spots.append(Spot(number, span.kind, passage.text[span.start : span.end], areas))
        return spots

    def terms(self, page: int) -> list[str]:
        """What the page's prose uses of the glossary: its terms, and acronyms spelled out."""
        glossary = self._explainer.glossary
        own = (p for p in self.content.passages if any(area.page == page for area in p.areas))
        text = " ".join(p.text for p in own if p.kind in _PROSE and p.trusted).lower()
        used = set(glossary.words_in(text))
        names = [name for name in glossary.names() if glossary.exactly(name) in used]
        longs = (acronym.long for acronym in self.outline.acronyms)
        names += [long for long in longs if glossary.loosely(long)]
        return [name for name in names if name.lower() in text]

    def in_figures(self, page: int) -> Iterator[tuple[str, Area]]:
        """Each word of the page's figures that something explains, with its figure's place."""
        for index, figure in enumerate(self.outline.figures):
            place = first_area(self._parts.printed("figure", index))
            if place and place.page == page and figure.drawing.labels:
                guide = self._explainer.guide_to("figure", index)
                known = (*guide.boxes, *guide.terms) if guide else ()
                yield from ((own.term, place) for own in known if len(own.term) > 1)

    def card(self, spot: int) -> Card:
        if not 0 <= spot < len(self._spans):
            raise NotFoundError("The paper has changed since this page was loaded. Reload it.")
        position, span = self._spans[spot]
        if span.kind == "symbol":
            card = self._symbol(span.name, position) or Card("symbol", span.name, span.name)
            return (
                replace(card, place=self._place_of(card.title, card.quote)) if card.quote else card
            )
        if span.kind == "acronym":
            return self.look_up(span.name)
        if span.kind == "footnote":
            note = self._footnote(span)
            return Card(
                "footnote", f"Footnote {span.name}", text=text_of(note), place=first_area(note)
            )
        index = span.target or 0
        if span.kind == "citation":
            together = self._cited_together(spot)
            others = [Choice(n, self._spans[n][1].name, n == spot) for n in together]
            return replace(self._citation(index), choices=others if len(others) > 1 else [])
        return self._parts.part(span.kind, index).card

    def look_up(self, term: str) -> Card:
        """What `explain` knows."""
        known = self._explain(term)
        if known.part:
            return known.part.card
        if known.lack:
            return Card("term", known.term, remark=known.lack)
        remark = (
            None if known.explanations else "The paper does not define it, nor does the glossary."
        )
        if known.similar:
            remark = f"{remark} Did you mean {' or '.join(known.similar)}?"
        first = None if known.explanations else known.first_use
        return Card("term", known.term, quote=first, explanations=known.explanations, remark=remark)

    def equation(self, index: int) -> Card:
        return self._parts.part("equation", index).card

    def _cited_together(self, spot: int) -> list[int]:
        """The spots that share this one's words, as the citations of a range do."""
        position, span = self._spans[spot]
        near = ((number, *self._spans[number]) for number in self._on_page[span.areas[0].page])
        return [n for n, at, other in near if at == position and other[:3] == span[:3]]

    def _has_card(self, position: int, span: Span) -> bool:
        if span.kind == "symbol":
            return self._symbol(span.name, position) is not None
        if span.kind == "acronym":
            return bool(self._explain(span.name).explanations)
        if span.kind == "footnote":
            return self._footnote(span) is not None
        return span.target is not None

    def _symbol(self, latex: str, position: int) -> Card | None:
        """What holds for a symbol in a passage, if anything is known of it."""
        passage = self.content.passages[position]
        place = TextPlace(passage.section, passage.paragraph)
        symbol = self._scope.symbol(latex, place)
        name, values = symbol.latex, list(symbol.values)
        quote = symbol.definition or (values[0].quote if values else None)
        card = Card("symbol", name, name, symbol.meaning, quote=quote, values=values)
        if not symbol.definition and (index := self._giving(name, place)) is not None:
            given = self.equation(index)
            remark = f"Given by {given.title[0].lower()}{given.title[1:]}."
            card = replace(given, kind="symbol", title=name, latex=name, values=values)
            card = replace(card, remark=remark)
        elif self._scope.is_disputed(name, place):
            card = replace(card, remark="The paper gives this symbol other meanings too.")
        corrections = [c for c in self.outline.corrections if _is_about(c, (latex, name))]
        if corrections:
            return _corrected(card, corrections)
        return card if card.quote or card.remark else None

    def _giving(self, latex: str, place: TextPlace) -> int | None:
        """The equation whose left side this is: the nearest in the section, or the last before."""
        displays = self._results.get(symbol_key(latex), [])
        own = [display for display in displays if display.section == place.section]
        earlier = [display for display in displays if display.paragraph <= place.paragraph]
        nearest = min(
            own or earlier, key=lambda d: abs(d.paragraph - place.paragraph), default=None
        )
        return nearest.target if nearest else None

    def _place_of(self, latex: str, quote: Quote) -> Area | None:
        """Where the symbol stands in a sentence, or else where the sentence's passage does."""
        opening = quote.text[:_SENTENCE_OPENING]
        near = [p for p in self.content.passages if 0 <= quote.page - p.page <= 1]
        on_page = (passage for passage in near if passage.page == quote.page)
        if not (passage := next((p for p in near if opening in p.text), next(on_page, None))):
            return None
        start = passage.text.find(opening)
        own = (
            span.areas[0]
            for span in passage.spans
            if span.kind == "symbol" and span.start >= start and span.areas
            if symbol_key(span.name) == symbol_key(latex)
        )
        return next(own, first_area(passage))

    def _citation(self, index: int) -> Card:
        reference = self.outline.references[index]
        held = held_copy(self._library, as_paper(reference))
        name = reference.arxiv_id or reference.doi or reference.title
        return Card(
            "citation",
            reference.label if " " in reference.label else f"[{reference.label}]",
            meaning=reference.title,
            text=reference.text,
            remark=f"It is {how_cited(reference, self.outline)}.",
            place=first_area(self._parts.printed("reference", index)),
            work=WorkOnCard(held.id if held else None, name),
        )

    def _footnote(self, mark: Span) -> Passage | None:
        notes = (p for p in self.content.passages if p.kind == "footnote")
        return next(
            (p for p in notes if (p.page, p.marker) == (mark.areas[0].page, mark.name)), None
        )


def _is_about(correction: Correction, names: tuple[str, ...]) -> bool:
    return symbol_key(correction.latex) in map(symbol_key, names)


def _corrected(card: Card, corrections: list[Correction]) -> Card:
    """The reader's last word on a symbol's meaning and on its kind, marked as theirs."""
    means = next((c.means for c in reversed(corrections) if c.means), None)
    kind = next((c.kind for c in reversed(corrections) if c.kind), None)
    remarks = [
        "This meaning is yours." if means else card.remark,
        kind and f"You set it to “{kind}”.",
    ]
    return replace(card, meaning=means or card.meaning, remark=" ".join(filter(None, remarks)))


def _spans_of(passage: Passage) -> Iterator[Span]:
    """A display is a span of no length, which covers it on the page."""
    if passage.kind == "equation" and passage.target is not None and passage.areas:
        yield Span("equation", 0, 0, passage.marker, passage.target, passage.areas)
    yield from (span for span in passage.spans if span.kind != "maths" and span.areas)
