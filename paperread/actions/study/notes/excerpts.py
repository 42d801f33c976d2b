"""Says which passages of the paper a step of the notes is about."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from paperread.model.content import Content, Passage
from paperread.model.outline import Outline
from paperread.model.steps import StepLine, StepTable
from paperread.notes import selection
from paperread.notes.schedule import Item, schedule
from paperread.notes.wording import section_name

_RUNNING = ("label", "paragraph", "item")
_LAST_PARAGRAPHS = 2
_HEADING_LEVELS = 2
_UNTRUSTED = "The PDF's fonts garble this passage. Read it in the PDF."


class Excerpts:
    """A step is known by its name, so one that the reader added has no passages."""

    def __init__(self, outline: Outline, content: Content) -> None:
        self._outline, self._content = outline, content
        parts = schedule(outline, 1)
        self._sections = {f"read.{part.anchor}": part.index for part in parts}
        items = (item for part in parts for item in (*part.items, *part.listed))
        self._items = {f"read.{item.anchor}": item for item in items}

    def section_of(self, step_id: str) -> int | None:
        return self._sections.get(step_id)

    def item_of(self, step_id: str) -> Item | None:
        return self._items.get(step_id)

    def passages(self, step_id: str) -> list[Passage]:
        every = self._content.passages
        if step_id in self._sections:
            return list(self._content.in_section(self._sections[step_id]))
        if item := self.item_of(step_id):
            return [p for p in every if (p.kind, p.target) == (item.kind, item.index)]
        if step_id == "read.text":
            return [p for p in every if p.kind not in ("front", "reference")]
        return self._surveyed(step_id.removeprefix("survey."))

    def lines(self, step_id: str) -> list[StepLine]:
        """What the step's notes do not hold already, for a front end that cannot show the page."""
        if item := self.item_of(step_id):
            return list(self._inside(item.kind, item.index))
        if step_id == "survey.figures":
            return []
        if step_id == "survey.headings":
            return self._headings()
        passages = self.passages(step_id)
        if step_id in self._sections:
            passages = [passage for passage in passages if passage.kind != "heading"]
        return [line for p in passages for line in (*self._lines_of(p), StepLine("blank"))][:-1]

    def _headings(self) -> list[StepLine]:
        sections = [section for section in self._outline.sections if section.role != "back"]
        top = min((section.level for section in sections), default=1)
        return [
            StepLine("item", f"{section_name(own)}{f', p. {own.page}' if own.page else ''}", depth)
            for own in sections
            if (depth := own.level - top) < (1 if own.appendix else _HEADING_LEVELS)
        ]

    def _surveyed(self, name: str) -> list[Passage]:
        every, outline = self._content.passages, self._outline
        if name in ("abstract", "headings"):
            return [passage for passage in every if passage.kind == name.removesuffix("s")]
        if name == "figures":
            glanced = selection.figures_to_glance_at(outline)
            figures = (passage for passage in every if passage.kind == "figure")
            return [p for p in figures if outline.figures[p.target or 0] in glanced]
        if not (section := selection.section_with_role(outline, name)):
            return self._last_paragraphs() if name == "conclusion" else []
        own = self._content.in_section(outline.sections.index(section))
        running = [passage for passage in own if passage.kind in _RUNNING]
        return _first_and_last(running) if name == "introduction" else running

    def _last_paragraphs(self) -> list[Passage]:
        """Of the main text, which the notes ask for in a paper that has no conclusion."""
        sections = enumerate(self._outline.sections)
        main = {None, *(index for index, s in sections if not s.appendix and s.role != "back")}
        before = takewhile(lambda passage: passage.kind != "reference", self._content.passages)
        return [p for p in before if p.kind == "paragraph" and p.section in main][
            -_LAST_PARAGRAPHS:
        ]

    def _lines_of(self, passage: Passage) -> Iterator[StepLine]:
        kind, text, marker = passage.kind, passage.text, passage.marker
        if not passage.trusted:
            yield StepLine("aside", _UNTRUSTED)
        elif kind in ("heading", "label"):
            yield StepLine("heading", f"{marker} {text}".strip())
        elif kind == "item":
            label = f"{marker} " if any(map(str.isalnum, marker)) else ""
            yield StepLine("item", label + text, passage.depth)
        elif kind == "code":
            yield from (StepLine("code", line) for line in text.split("\n"))
        elif kind == "equation":
            equation = self._outline.equations[passage.target or 0]
            number = f"  ({marker})" if marker else ""
            if equation.latex:
                yield from (StepLine("maths", row) for row in (equation.text + number).splitlines())
            if equation.remark:
                yield StepLine("aside", equation.remark + ("" if equation.latex else number))
        elif kind == "footnote":
            yield StepLine("aside", f"{f'Footnote {marker}'.strip()}: {text}")
        elif kind in ("figure", "table", "algorithm"):
            yield StepLine("aside", f"{kind.title()} {marker}: {text}")
            yield from self._inside(kind, passage.target or 0)
        else:
            yield StepLine("text", text)

    def _inside(self, kind: str, index: int) -> Iterator[StepLine]:
        if kind == "algorithm":
            yield from (StepLine("code", line) for line in self._outline.algorithms[index].lines)
        elif kind == "table" and (rows := (table := self._outline.tables[index]).rows):
            bold = frozenset((c.row, c.column) for c in self._content.cells[index] if c.bold)
            yield StepLine("table", table=StepTable(rows, table.header_rows, bold))


def _first_and_last(running: Sequence[Passage]) -> list[Passage]:
    """The last paragraph comes with the list that leads up to it or follows it."""
    starts = [index for index, passage in enumerate(running) if passage.kind == "paragraph"]
    if len(starts) < 3:
        return list(running)
    has_list_before = running[starts[-1] - 1].kind == "item"
    return [running[starts[0]], *running[starts[-2 if has_list_before else -1] :]]
