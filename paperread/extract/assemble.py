"""Reads the sentences of a Draft and puts the Outline together."""

import re
from bisect import bisect_right
from collections import Counter

from paperread.extract.draft import Caption, Display, Draft, Heading, Paragraph
from paperread.extract.prose.acronyms import find_acronyms
from paperread.extract.prose.citations import Citer, weigh
from paperread.extract.prose.claims import find_claims
from paperread.extract.prose.mentions import Mentions, find_mentions
from paperread.extract.prose.placing import home_of, lead_of
from paperread.extract.prose.pointers import find_code, find_proofs
from paperread.extract.prose.references import read_entry
from paperread.extract.prose.roles import roles_of
from paperread.extract.prose.sentences import Sentence, split_sentences
from paperread.extract.prose.symbols import SymbolTable
from paperread.extract.prose.usages import find_usages
from paperread.maths.unicode import to_marked
from paperread.model.notation import plain_unicode
from paperread.model.outline import Equation, Float, Outline, Role, Section

_THANKS = re.compile(r"(?i)acknowledge?ments?\b")
_STATEMENT = re.compile(r"Theorem|Lemma|Proposition|Corollary|Definition|Remark|Example|Proof")


def assemble(draft: Draft) -> Outline:
    """Everything but the pictures. Floats and equations keep the order of the draft."""
    roles = roles_of(draft.headings)
    every = split_sentences(draft.paragraphs)
    back = {index for index, role in enumerate(roles) if role in ("back", "references")}
    thanks = _thanks(every)
    prose = [sentence for sentence in every if sentence.paragraph not in thanks]
    text = [
        s for s in prose if s.kind in ("body", "abstract", "footnote") and s.section not in back
    ]
    captions = split_sentences(
        [Paragraph(c.text, [(0, c.page)], c.section) for c in draft.captions]
    )
    mentions = find_mentions([s for s in every if s.kind in ("body", "footnote")])
    references = [read_entry(entry) for entry in draft.entries]
    citer = Citer(references, text)
    glossary = SymbolTable(text)
    titles = [Sentence(h.title, h.page, i, 0, "title") for i, h in enumerate(draft.headings)]
    spoken = [sentence for sentence in every if sentence.kind != "front"] + captions + titles
    acronyms = find_acronyms(sorted(spoken, key=lambda sentence: sentence.page))
    floats = [(caption.kind, _float(caption, mentions, draft)) for caption in draft.captions]
    return Outline(
        abstract=" ".join(s.text for s in every if s.kind == "abstract") or None,
        sections=_sections(draft, roles, prose),
        figures=tuple(item for kind, item in floats if kind == "figure"),
        tables=tuple(item for kind, item in floats if kind == "table"),
        equations=_equations(draft.displays, text, glossary, mentions),
        values=tuple(glossary.values),
        acronyms=tuple(acronyms),
        unexplained=tuple(find_usages(text + captions, acronyms, citer, references)),
        claims=tuple(find_claims(text, roles)),
        proofs=tuple(find_proofs(draft, roles)),
        code=tuple(find_code(draft, every + captions)),
        references=tuple(weigh(references, text + captions, roles, citer)),
        symbols=glossary.defined(),
        words=sum(s.text.count(" ") + 1 for s in text if s.kind == "body" and s.section is None),
        run_ins=() if draft.headings else _run_ins(prose),
    )


def _thanks(sentences: list[Sentence]) -> set[int]:
    """The paragraphs of acknowledgments that have only a run-in heading."""
    labels = (s.paragraph for s in sentences if s.kind == "label" and _THANKS.match(s.text))
    return {paragraph for label in labels for paragraph in (label, label + 1)}


def _run_ins(sentences: list[Sentence]) -> tuple[Section, ...]:
    headings = [
        Heading("", title, 1, sentence.page)
        for sentence in sentences
        if sentence.kind == "label" and not _STATEMENT.match(sentence.text)
        if len(title := sentence.text.rstrip(" .:—–-")) > 3
    ]
    roles = roles_of(headings)
    return tuple(Section("", h.title, 1, h.page, r) for h, r in zip(headings, roles, strict=True))


def _sections(draft: Draft, roles: list[Role], sentences: list[Sentence]) -> tuple[Section, ...]:
    words: Counter[int | None] = Counter()
    openings: dict[int | None, Sentence] = {}
    for sentence in (sentence for sentence in sentences if sentence.kind == "body"):
        words[sentence.section] += sentence.text.count(" ") + 1
        if sentence.text.count(" ") > 3:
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
        )
        for index, heading in enumerate(draft.headings)
    )


def _float(caption: Caption, mentions: Mentions, draft: Draft) -> Float:
    found = mentions.get((caption.kind, caption.number), [])
    first = next((s for s in found if s.text.count(" ") > 3), found[0] if found else None)
    return Float(
        caption.number,
        plain_unicode(caption.text),
        caption.page,
        mention=first.quote if first else None,
        mentions=len(found),
        section=home_of(caption, found, draft),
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
                symbols=glossary.symbols(marked[:3000], position, display.section),
                mentions=len(mentions.get(("equation", display.number), [])),
                section=display.section,
            )
        )
    return tuple(equations)
