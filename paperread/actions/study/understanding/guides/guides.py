"""Gives the guide to each figure and table of one paper."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from paperread.actions.study.understanding.guides.figures import question_on, remarks_on
from paperread.actions.study.understanding.guides.tables import TableReading
from paperread.actions.study.understanding.guides.words import about_box, about_symbols
from paperread.model.content import Content
from paperread.model.explanation import Explanation
from paperread.model.guide import Guide
from paperread.model.outline import Float, Outline, Quote

if TYPE_CHECKING:
    from paperread.extract.prose.terms import TermUses

_MOST_BOXES, _BOXES_TRIED, _MOST_TERMS = 8, 24, 8


@dataclass(frozen=True)
class Guides:
    outline: Outline
    content: Content
    own_names: Sequence[str]
    uses: "TermUses"
    terms_in: Callable[[str], list[Explanation]]  # the glossary's, that a text uses
    acronyms_in: Callable[[str], list[Explanation]]

    def of(self, kind: str, index: int) -> Guide | None:
        """None for what is no figure and no table."""
        if not (guide := self.without_terms(kind, index)):
            return None
        if kind == "figure":
            drawing = self.outline.figures[index].drawing
            labels = drawing.labels
            heads = [*(axis.title or "" for axis in drawing.axes), *drawing.boxes]
        else:
            parts = self.outline.tables[index].parts
            heads = [head for part in parts for row in part.heads for head in row]
            labels = tuple(heads)
        printed = [p for p in self.content.passages if (p.kind, p.target) == (kind, index)]
        terms = [own for own in self.terms_in(", ".join(heads)) if _is_its_name(own.term, heads)]
        terms += self.acronyms_in(", ".join([*labels, guide.caption]))
        terms += [own for p in printed for own in about_symbols(labels, p, self.outline)]
        boxed = {box.term.lower() for box in guide.boxes}
        new: dict[str, Explanation] = {}  # by meaning, which x₁ to x₈ share
        for own in (own for own in terms if own.term.lower() not in boxed):
            new.setdefault(own.meaning, own)
        return replace(guide, terms=tuple(new.values())[:_MOST_TERMS])

    def without_terms(self, kind: str, index: int) -> Guide | None:
        """For the notes, which have one glossary for all."""
        if kind == "figure":
            return self._figure(index)
        return self._table(index) if kind == "table" else None

    def _figure(self, index: int) -> Guide:
        figure = self.outline.figures[index]
        names = figure.drawing.boxes[:_BOXES_TRIED] if figure.kind == "diagram" else ()
        explained = (
            about_box(name, figure.page, self.outline, self.content, self.uses) for name in names
        )
        boxes = {own.term.lower(): own for own in explained if own}
        return Guide(
            figure.opening,
            figure.panels if figure.opening != figure.caption else (),
            tuple(remarks_on(figure, self.own_names)),
            _beside_caption(figure),
            question_on(figure, self.own_names),
            tuple(boxes.values())[:_MOST_BOXES],
        )

    def _table(self, index: int) -> Guide:
        table = self.outline.tables[index]
        cells = self.content.cells[index] if self.content.cells else ()
        bold = {(cell.row, cell.column) for cell in cells if cell.bold}
        reading = TableReading(table, self.own_names, bold)
        return Guide(
            table.caption,
            remarks=tuple(reading.remarks()),
            findings=_beside_caption(table),
            question=reading.question(),
        )


def _beside_caption(thing: Float) -> tuple[Quote, ...]:
    return tuple(quote for quote in thing.findings if quote.text not in thing.caption)


def _is_its_name(term: str, heads: Sequence[str]) -> bool:
    """One word of a longer title too often has another sense than the glossary's."""
    return " " in term or term.lower() in map(_without_unit, heads)


def _without_unit(head: str) -> str:
    return head.partition("(")[0].strip(" ↑↓").lower()
