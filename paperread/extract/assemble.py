"""Reads the sentences of a Draft and puts the Outline together."""

import re
from bisect import bisect_right
from collections import Counter
from dataclasses import replace
from typing import TypeVar

from paperread.extract.draft import Caption, Display, Draft, Paragraph
from paperread.extract.prose.acronyms import find_acronyms
from paperread.extract.prose.citations import Citer, weigh
from paperread.extract.prose.claims import find_claims
from paperread.extract.prose.code_links import find_code
from paperread.extract.prose.highlights import Highlights
from paperread.extract.prose.mentions import Mentions, find_mentions
from paperread.extract.prose.placing import home_of, lead_of
from paperread.extract.prose.pointers import find_proofs
from paperread.extract.prose.references import read_entry
from paperread.extract.prose.roles import roles_of
from paperread.extract.prose.sentences import Sentence, split_sentences
from paperread.extract.prose.symbols import SymbolTable
from paperread.extract.prose.usages import find_usages
from paperread.model.notation import plain_unicode
from paperread.model.outline import Algorithm, Equation, Float, Outline, Role, Section, Table
from paperread.model.tex import to_marked
from paperread.model.text import counted

_THANKS = re.compile(r"(?i)acknowledge?ments?\b")
_F = TypeVar("_F", bound=Float)


def assemble(draft: Draft) -> Outline:
    """Everything but the pictures. Floats and equations keep the order of the draft."""
    roles = roles_of(draft.headings)
    every = split_sentences(draft.paragraphs)
    back = {index for index, role in enumerate(roles) if role in ("back", "references")}
    thanks = _thanks(every)
    prose = [sentence for sentence in every if sentence.paragraph not in thanks]
    running = [
        s for s in prose if s.kind in ("body", "abstract", "footnote") and s.section not in back
    ]
    text = [sentence for sentence in running if sentence.trusted]
    captions = split_sentences(
        [Paragraph(c.text, [(0, c.page)], c.section) for c in draft.captions if not c.garbled]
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
    figures = tuple(_float(Float, caption, mentions, draft) for caption in draft.floats("figure"))
    highlights = Highlights(text, sections)
    abstract = [sentence for sentence in every if sentence.kind == "abstract"]
    return Outline(
        abstract=" ".join(s.text for s in abstract if s.trusted) or None,
        sections=sections,
        figures=figures,
        tables=tuple(_table(caption, mentions, draft) for caption in draft.floats("table")),
        algorithms=tuple(_algorithm(c, mentions, draft) for c in draft.floats("algorithm")),
        equations=_equations(draft.displays, text, glossary, mentions),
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


def _float(kind: type[_F], caption: Caption, mentions: Mentions, draft: Draft) -> _F:
    found = mentions.get((caption.kind, caption.number), [])
    quotable = [sentence for sentence in found if sentence.trusted]
    first = next((s for s in quotable if s.text.count(" ") > 3), quotable[0] if quotable else None)
    return kind(
        caption.number,
        "" if caption.garbled else plain_unicode(caption.text),
        caption.page,
        mention=first.quote if first else None,
        mentions=len(found),
        section=home_of(caption, found, draft),
    )


def _table(caption: Caption, mentions: Mentions, draft: Draft) -> Table:
    table = _float(Table, caption, mentions, draft)
    if not (read := caption.structure):
        return table
    return replace(
        table,
        rows=read.rows,
        header_rows=read.header_rows,
        parts=read.parts,
        doubt=read.doubt,
    )


def _algorithm(caption: Caption, mentions: Mentions, draft: Draft) -> Algorithm:
    return replace(
        _float(Algorithm, caption, mentions, draft),
        lines=() if caption.garbled else tuple(caption.lines),
        kind="listing" if caption.kind == "listing" else "algorithm",
    )


def _equations(
    displays: list[Display], text: list[Sentence], glossary: SymbolTable, mentions: Mentions
) -> tuple[Equation, ...]:
    paragraphs = [sentence.paragraph for sentence in text]
    equations = []
    for display in displays:
        position = bisect_right(paragraphs, -1 if display.after is None else display.after)
        marked = to_marked(display.latex) if display.latex else display.text
        lead = lead_of(marked[:200], text[max(position - 3, 0) : position], display.section)
        equations.append(
            Equation(
                display.number,
                display.latex,
                display.page,
                text="\n".join(filter(None, map(plain_unicode, display.text.split("\n")))),
                lead=lead.quote if lead else None,
                symbols=glossary.symbols(display),
                mentions=len(mentions.get(("equation", display.number), [])),
                section=display.section,
            )
        )
    return tuple(equations)
