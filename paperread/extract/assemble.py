"""Reads the sentences of a Draft and puts the Outline together."""

import re
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, replace
from typing import TypeVar

from paperread.extract.draft import Caption, Display, Draft, Paragraph
from paperread.extract.latex.inline import InlineFormulas
from paperread.extract.plain_text import with_maths
from paperread.extract.prose.acronyms import find_acronyms
from paperread.extract.prose.citations import Citer, weigh
from paperread.extract.prose.claims import find_claims
from paperread.extract.prose.code_links import find_code
from paperread.extract.prose.highlights import Highlights
from paperread.extract.prose.inline_equations import InlineEquation, find_inline_equations
from paperread.extract.prose.mentions import Mentions, find_mentions
from paperread.extract.prose.placing import home_of, lead_of
from paperread.extract.prose.pointers import find_proofs
from paperread.extract.prose.references import read_entry
from paperread.extract.prose.roles import roles_of
from paperread.extract.prose.sentences import Sentence, split_sentences
from paperread.extract.prose.symbols import SymbolTable
from paperread.extract.prose.usages import find_usages
from paperread.extract.tables.grid import Grid
from paperread.model.content import Cell
from paperread.model.maths_text import joined
from paperread.model.outline import (
    Algorithm,
    Equation,
    Float,
    Outline,
    Role,
    Section,
    Table,
    TextPlace,
)
from paperread.model.tex import to_marked
from paperread.model.text import counted

_THANKS = re.compile(r"(?i)acknowledge?ments?\b")
_F = TypeVar("_F", bound=Float)


def assemble(draft: Draft, formulas: InlineFormulas | None = None) -> Outline:
    """Everything but the pictures. Floats and equations keep the order of the draft."""
    roles = roles_of(draft.headings)
    every = split_sentences(draft.paragraphs, formulas)
    back = {index for index, role in enumerate(roles) if role in ("back", "references")}
    thanks = _thanks(every)
    prose = [sentence for sentence in every if sentence.paragraph not in thanks]
    running = [
        s for s in prose if s.kind in ("body", "abstract", "footnote") and s.section not in back
    ]
    text = [sentence for sentence in running if sentence.trusted]
    captions = split_sentences(
        [Paragraph(c.text, [(0, c.page)], c.section) for c in draft.captions if not c.garbled],
        formulas,
    )
    mentions = find_mentions([s for s in every if s.kind in ("body", "footnote")])
    references = [read_entry(entry) for entry in draft.entries]
    citer = Citer(references, [sentence.marked for sentence in text])
    titles = [Sentence(h.title, h.page, i, 0, "title") for i, h in enumerate(draft.headings)]
    spoken = (
        [sentence for sentence in every if sentence.kind != "front" and sentence.trusted]
        + captions
        + titles
    )
    acronyms = find_acronyms(sorted(spoken, key=lambda sentence: sentence.page))
    sections = _sections(draft, roles, prose)
    labels = [sentence for sentence in every if sentence.kind == "label"]
    glossary = SymbolTable(text, sections, draft.displays, labels)
    floats = _Floats(draft, mentions, formulas)
    figures = tuple(map(floats.figure, draft.floats("figure")))
    highlights = Highlights(text, sections)
    abstract = [sentence for sentence in every if sentence.kind == "abstract"]
    inline = find_inline_equations(text, sections, draft.displays)
    return Outline(
        abstract=joined((s.quote.text for s in abstract if s.trusted), " ") or None,
        sections=sections,
        figures=figures,
        tables=tuple(map(floats.table, draft.floats("table"))),
        algorithms=tuple(map(floats.algorithm, draft.floats("algorithm"))),
        equations=(
            *_displayed(draft.displays, text, glossary, mentions),
            *(_in_sentence(found, glossary) for found in inline),
        ),
        values=tuple(glossary.values),
        acronyms=tuple(acronyms),
        unexplained=tuple(find_usages(text + captions, acronyms, citer, references)),
        claims=tuple(find_claims(text, roles)),
        proofs=tuple(find_proofs(draft, roles)),
        code=tuple(find_code(draft, every + captions)),
        references=tuple(weigh(references, text + captions, roles, citer)),
        symbols=glossary.defined(),
        definitions=tuple(glossary.definitions),
        words=sum(s.text.count(" ") + 1 for s in running if s.kind == "body" and s.section is None),
        method_figure=highlights.method_figure(figures),
        main_result=highlights.main_result(),
        warnings=_distrust(every),
        long_names=tuple(sorted(glossary.long_names)),
    )


def _thanks(sentences: list[Sentence]) -> set[int]:
    """The paragraphs of acknowledgments that have only a run-in heading."""
    labels = (s.paragraph for s in sentences if s.kind == "label" and _THANKS.match(s.text))
    return {paragraph for label in labels for paragraph in (label, label + 1)}


def _distrust(sentences: list[Sentence]) -> tuple[str, ...]:
    pages = sorted({sentence.page for sentence in sentences if not sentence.trusted})
    if not pages:
        return ()
    where = f"page {pages[0]}" if len(pages) == 1 else f"pages {pages[0]} to {pages[-1]}"
    count = counted(sum(not sentence.trusted for sentence in sentences), "sentence")
    return (f"The PDF's fonts garble {count} on {where}, so that text is not quoted.",)


def _sections(draft: Draft, roles: list[Role], sentences: list[Sentence]) -> tuple[Section, ...]:
    words: Counter[int | None] = Counter()
    openings: dict[int | None, Sentence] = {}
    for sentence in (sentence for sentence in sentences if sentence.kind == "body"):
        words[sentence.section] += sentence.text.count(" ") + 1
        if sentence.text.count(" ") > 3 and sentence.trusted:
            openings.setdefault(sentence.section, sentence)
    return tuple(
        Section(
            heading.number,
            heading.title,
            heading.level,
            heading.page,
            roles[index],
            heading.appendix,
            words[index],
            openings[index].quote if index in openings else None,
            heading.run_in,
        )
        for index, heading in enumerate(draft.headings)
    )


@dataclass(frozen=True)
class _Floats:
    draft: Draft
    mentions: Mentions
    formulas: InlineFormulas | None

    def figure(self, caption: Caption) -> Float:
        return self._float(Float, caption)

    def table(self, caption: Caption) -> Table:
        table = self._float(Table, caption)
        if not (read := caption.structure):
            return table
        cells = [cell._replace(text=self._cell_text(cell)) for cell in read.cells]
        body = {row for part in read.parts for row in part.body}
        heads = {cell.text: cell.text for cell in cells if cell.row not in body}
        parts = (
            replace(part, heads=tuple(tuple(heads.get(h, h) for h in row) for row in part.heads))
            for part in read.parts
        )
        return replace(
            table,
            rows=Grid(cells, read.header_rows, set()).rows,
            header_rows=read.header_rows,
            parts=tuple(parts),
            doubt=read.doubt,
        )

    def algorithm(self, caption: Caption) -> Algorithm:
        is_code = caption.kind == "listing"
        lines = (
            joined([margin, with_maths(marked, None if is_code else self.formulas)])
            for margin, marked in caption.lines
        )
        return replace(
            self._float(Algorithm, caption),
            lines=() if caption.garbled else tuple(lines),
            kind="listing" if is_code else "algorithm",
        )

    def _cell_text(self, cell: Cell) -> str:
        """A cell that was joined to another has more text than was marked."""
        text = with_maths(cell.marked, self.formulas)
        return text if text == cell.text else cell.text

    def _float(self, kind: type[_F], caption: Caption) -> _F:
        found = self.mentions.get((caption.kind, caption.number), [])
        quotable = [sentence for sentence in found if sentence.trusted]
        first = next((s for s in quotable if s.text.count(" ") > 3), next(iter(quotable), None))
        return kind(
            caption.number,
            "" if caption.garbled else with_maths(caption.text, self.formulas),
            caption.page,
            mention=first.quote if first else None,
            mentions=len(found),
            section=home_of(caption, found, self.draft),
        )


def _displayed(
    displays: list[Display], text: list[Sentence], glossary: SymbolTable, mentions: Mentions
) -> tuple[Equation, ...]:
    paragraphs = [sentence.paragraph for sentence in text]
    equations = []
    for display in displays:
        place = display.place
        position = bisect_right(paragraphs, place.paragraph)
        marked = to_marked(display.latex or "")
        lead = lead_of(marked[:200], text[max(position - 3, 0) : position], display.section)
        equations.append(
            Equation(
                display.number,
                display.latex,
                display.page,
                display.latex_origin,
                lead=lead.quote if lead else None,
                symbols=glossary.in_displays.symbols(display.latex or "", place),
                mentions=len(mentions.get(("equation", display.number), [])),
                section=place.section,
                paragraph=place.paragraph,
            )
        )
    return tuple(equations)


def _in_sentence(found: InlineEquation, glossary: SymbolTable) -> Equation:
    sentence = found.sentence
    place = TextPlace(sentence.section, sentence.paragraph)
    return Equation(
        "",
        found.latex,
        sentence.page,
        sentence.formulas.origin_of(found.latex) if sentence.formulas else None,
        lead=sentence.quote,
        symbols=glossary.in_displays.symbols(found.latex, place),
        section=place.section,
        paragraph=place.paragraph,
        in_sentence=True,
    )
