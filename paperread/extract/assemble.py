"""Reads the sentences of a Draft and puts the Outline together."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from paperread.extract.draft import Caption, Display, Draft, Paragraph
from paperread.extract.latex.inline import InlineFormulas
from paperread.extract.plain_text import with_maths
from paperread.extract.prose.acronyms import find_acronyms
from paperread.extract.prose.citations import Citer, weigh
from paperread.extract.prose.claims import find_claims
from paperread.extract.prose.code_links import find_code
from paperread.extract.prose.coinages import method_names
from paperread.extract.prose.findings import Discussed, Findings
from paperread.extract.prose.gist import idea_of, problem_of
from paperread.extract.prose.highlights import Highlights
from paperread.extract.prose.inline_equations import InlineEquation, find_inline_equations
from paperread.extract.prose.mentions import Mentions, find_mentions
from paperread.extract.prose.panels import kind_of, panels_of
from paperread.extract.prose.placing import home_of, lead_of
from paperread.extract.prose.pointers import find_proofs
from paperread.extract.prose.references import read_entry
from paperread.extract.prose.roles import roles_of
from paperread.extract.prose.sentences import Sentence, split_sentences
from paperread.extract.prose.symbols import SymbolTable
from paperread.extract.prose.usages import find_usages
from paperread.extract.tables.grid import Grid
from paperread.model.content import Cell
from paperread.model.drawing import Drawing
from paperread.model.maths_text import joined
from paperread.model.outline import (
    Algorithm,
    Equation,
    Figure,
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
_SUMMING_UP = ("introduction", "conclusion")
_F = TypeVar("_F", bound=Float)


class Assembly:
    """Reads the sentences at once, while the worker reads the figures."""

    def __init__(self, draft: Draft, formulas: InlineFormulas | None) -> None:
        self._outline, self._floats, self._highlights = _read_sentences(draft, formulas)

    def outline(self, drawings: Mapping[int, Drawing]) -> Outline:
        """Everything but the pictures. Floats and equations keep the order of the draft."""
        figures = tuple(
            self._floats.figure(caption, drawings.get(place, Drawing()))
            for place, caption in enumerate(self._floats.draft.floats("figure"))
        )
        chief = self._highlights.method_figure(figures)
        return replace(self._outline, figures=figures, method_figure=chief)


def _read_sentences(
    draft: Draft, formulas: InlineFormulas | None
) -> tuple[Outline, "_Floats", Highlights]:
    roles = roles_of(draft.headings)
    every = split_sentences(draft.paragraphs, formulas)
    back = {index for index, role in enumerate(roles) if role in ("back", "references")}
    thanks = _thanks(every)
    prose = [sentence for sentence in every if sentence.paragraph not in thanks]
    running = [
        s for s in prose if s.kind in ("body", "abstract", "footnote") and s.section not in back
    ]
    text = [sentence for sentence in running if sentence.trusted]
    in_caption = {id(c): _sentences_of(c, formulas) for c in draft.captions}
    captions = [
        replace(sentence, paragraph=index)
        for index, own in enumerate(in_caption.values())
        for sentence in own
    ]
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
    summaries = (s for s in text if s.section is None or roles[s.section] in _SUMMING_UP)
    names = method_names((s.text for s in summaries), " ".join(s.text for s in text))
    floats = _Floats(draft, mentions, formulas, roles, Findings(text, names), in_caption)
    highlights, claims = Highlights(text, sections, names), find_claims(text, roles)
    abstract = [sentence for sentence in every if sentence.kind == "abstract"]
    inline = find_inline_equations(text, sections, draft.displays)
    results = [claim.quote for claim in claims if claim.kind == "result"]
    main_result = highlights.main_result(is_announced=any(s.quote in results for s in abstract))
    outline = Outline(
        abstract=joined((s.quote.text for s in abstract if s.trusted), " ") or None,
        sections=sections,
        tables=tuple(map(floats.table, draft.floats("table"))),
        algorithms=tuple(map(floats.algorithm, draft.floats("algorithm"))),
        equations=(
            *_displayed(draft.displays, text, glossary, mentions),
            *(_in_sentence(found, glossary) for found in inline),
        ),
        values=tuple(glossary.values),
        acronyms=tuple(acronyms),
        unexplained=tuple(find_usages(text + captions, acronyms, citer, references)),
        claims=tuple(claims),
        proofs=tuple(find_proofs(draft, roles)),
        code=tuple(find_code(draft, every + captions)),
        references=tuple(weigh(references, text + captions, roles, citer)),
        symbols=glossary.defined(),
        definitions=tuple(glossary.definitions),
        words=sum(s.text.count(" ") + 1 for s in running if s.kind == "body" and s.section is None),
        main_result=main_result,
        problem=problem_of(text, roles),
        idea=idea_of(text, claims, main_result),
        own_names=names,
        warnings=_distrust(every),
        long_names=tuple(sorted(glossary.long_names)),
    )
    return outline, floats, highlights


def _sentences_of(caption: Caption, formulas: InlineFormulas | None) -> list[Sentence]:
    paragraph = Paragraph(caption.text, [(0, caption.page)], caption.section)
    return [] if caption.garbled else split_sentences([paragraph], formulas)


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
    roles: list[Role]
    findings: Findings
    in_caption: dict[int, list[Sentence]]  # by the id of a caption

    def figure(self, caption: Caption, drawing: Drawing) -> Figure:
        figure = self._float(Figure, caption)
        is_a_result = figure.section is not None and self.roles[figure.section] == "results"
        kind = kind_of(figure.caption, drawing, is_a_result)
        opening, panels = panels_of(figure.caption, drawing.labels)
        shows_outcome = {"plot": True, "diagram": False}.get(kind, is_a_result or None)
        subject = Discussed(
            "figure", caption.number, self.in_caption[id(caption)], drawing.labels, shows_outcome
        )
        findings = self.findings.of(subject)
        return replace(
            figure, findings=findings, kind=kind, panels=panels, opening=opening, drawing=drawing
        )

    def table(self, caption: Caption) -> Table:
        names = [cell.text for cell in caption.structure.cells] if caption.structure else []
        subject = Discussed("table", caption.number, self.in_caption[id(caption)], names)
        table = replace(self._float(Table, caption), findings=self.findings.of(subject))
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
