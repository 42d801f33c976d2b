"""Says what is known about one acronym, term, sign, symbol, citation or part of a paper."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from paperread import maths
from paperread.actions.results import Fields, Result
from paperread.actions.study.understanding import acronyms
from paperread.actions.study.understanding.parts import (
    PaperPart,
    PaperParts,
    PartName,
    whose_equation,
)
from paperread.actions.study.understanding.structure import Meanwhile, content_of, outline_of
from paperread.errors import PaperreadError, UsageError
from paperread.library import lookup
from paperread.library.glossary import Glossary, Term, folded
from paperread.library.store import Library
from paperread.maths import SymbolNames, may_mean, names_of
from paperread.model import identifiers
from paperread.model.citing import cited_works
from paperread.model.content import Content, Passage
from paperread.model.equation_labels import numbers_of
from paperread.model.explanation import Explanation
from paperread.model.maths_text import joined
from paperread.model.notation import plain_unicode
from paperread.model.outline import Outline, Quote, Symbol
from paperread.model.own_work import names_with
from paperread.model.paper import Paper
from paperread.model.tex import to_marked, to_unicode
from paperread.model.text import one_line

if TYPE_CHECKING:
    from paperread.actions.study.understanding.guides.guides import Guides
    from paperread.extract.prose.terms import TermUses

_BASIC = 2  # the highest level that a first course covers
_WORDS = re.compile(r"(?=.*[^\W\d_]{2})\w[\w'’.&/ –-]{1,99}")  # and no sign, number or lone letter
_TELLING_ACRONYM = re.compile(r"(?=.*[A-Z].*[A-Z])\w{3,}")  # two letters stand for too many things
_MOST_BASICS, _MOST_OTHERS = 2, 3  # in a paper's groundwork
_MOST_ACRONYMS, _FEWEST_USES = 10, 3  # in the glossary of its notes


@dataclass
class Explained(Result):
    term: str
    explanations: list[Explanation] = field(default_factory=list)
    first_use: Quote | None = None
    similar: list[str] = field(default_factory=list)
    paper: Paper | None = None
    other_senses: list[str] = field(default_factory=list)  # the glossary's, and not the paper's
    kept_in: Path | None = None  # the notes, where a correction was just made
    part: PaperPart | None = None  # if the term is such as "Figure 2"
    lack: str | None = None  # says that the paper has no such part

    def fields(self) -> Fields:
        return {
            "term": self.term,
            "explanations": self.explanations,
            "first_use": self.first_use,
            "similar": self.similar,
            "other_senses": self.other_senses,
            "part": self.part,
            "lack": self.lack,
        }


def explain(library: Library, words: Sequence[str], name: str | None = None) -> Explained:
    """With no paper, the glossary still answers."""
    term, name = term_and_paper(words, name)
    try:
        paper = lookup.choose(library, name)
    except PaperreadError:
        if name is not None:
            raise
        paper = None
    return Explainer(library, paper).explain(term)


def term_and_paper(words: Sequence[str], name: str | None) -> tuple[str, str | None]:
    """The last of several words may be a paper's id."""
    if not words:
        raise UsageError("There is nothing to explain. Give a term, a symbol or a citation.")
    if name is None and len(words) > 1 and identifiers.parse(words[-1]):
        *words, name = words
    return " ".join(words), name


class Explainer:
    """Answers for one paper, or with `paper` None from the library and the glossary alone."""

    def __init__(
        self, library: Library, paper: Paper | None, retry: bool = False, meanwhile: Meanwhile = ()
    ) -> None:
        """The last two are as for `outline_of`."""
        self.library, self.paper, self._retry, self._meanwhile = library, paper, retry, meanwhile
        self.glossary = Glossary(library.templates, lambda names: self._uses.text_around(names))
        self.walk = cache(lambda index: maths.walk_of(self.outline, index))
        self.guide_to = cache(lambda kind, index: self.guides.of(kind, index))

    @cached_property
    def outline(self) -> Outline:
        """The paper's outline, with every acronym that anything can explain."""
        if not self.paper:
            return Outline()
        outline = outline_of(self.library, self.paper, self._retry, self._meanwhile)
        return acronyms.with_acronyms(self.library, self.paper, outline, self.glossary)

    @cached_property
    def acronyms(self) -> list[Explanation]:
        return [acronyms.explanation(acronym, self.glossary) for acronym in self.outline.acronyms]

    @cached_property
    def symbol_names(self) -> SymbolNames:
        return names_of(self.outline, self.content)

    @cached_property
    def content(self) -> Content:
        return content_of(self.library, self.paper) if self.paper else Content()

    @cached_property
    def parts(self) -> PaperParts:
        return PaperParts(self.outline, self.content, self.guide_to)

    @cached_property
    def guides(self) -> "Guides":
        from paperread.actions.study.understanding.guides.guides import Guides

        names = names_with(self.paper.title if self.paper else "", self.outline.own_names)
        return Guides(
            self.outline, self.content, names, self._uses, self._terms_in, self._acronyms_in
        )

    @cached_property
    def _uses(self) -> "TermUses":
        from paperread.extract.prose.terms import TermUses

        return TermUses(self.content)

    def explain(self, term: str) -> Explained:
        typed = one_line(term)
        name = PartName.read(typed) if self.paper else None
        if name and (part := self.parts.named(name)):
            return Explained(typed, [part.explanation], paper=self.paper, part=part)
        if cited := self._cited(typed):
            return Explained(typed, cited, paper=self.paper)
        if name and not name.number.isalpha():  # "Algorithm X" may be a term
            return Explained(typed, paper=self.paper, lack=self.parts.lack_of(name))
        is_sign = any(entry.called for entry in self.glossary.senses_of(typed))
        term = typed if is_sign else typed.strip("\"'“”(),;?")
        result = Explained(term, self._corrected(term), paper=self.paper)
        acronym = self._acronym(term, str)
        if symbol := [] if acronym else self._symbol(term):
            result.explanations += symbol
            return result
        known = acronym or self._acronym(term, folded) or self._elsewhere(term)
        defined = self._defined(term)
        result.explanations += sorted([*known, *defined], key=lambda one: one.origin != "paper")
        if not (defined or any(one.origin == "paper" for one in acronym)):
            result.first_use = self._first_use(term)
        result.explanations = result.explanations or self._in_figures(term)
        if not result.explanations:
            result.other_senses = [t.sense for t in self.glossary.senses_of(term) if t.sense]
        if not (result.explanations or result.first_use or result.other_senses):
            result.similar = self._spelled_like(term)
        return result

    def about_symbol(self, latex: str) -> list[Explanation]:
        """What the reader says of a symbol, and then what the paper does."""
        return self._corrected(latex) + self._symbol(latex)

    def needed_for(self, text: str, section: int | None) -> list[Explanation]:
        """The entries for what a text uses, and for the acronyms that a section brings in."""
        used = set(re.findall(r"[\w-]+", text)) | set(re.findall(r"\w+", text))
        needed = [
            explanation
            for acronym, explanation in zip(self.outline.acronyms, self.acronyms, strict=True)
            if used & {acronym.short, f"{acronym.short}s"}
            or (section is not None and acronym.section == section)
        ]
        return needed + self._terms_in(text)

    def _terms_in(self, text: str) -> list[Explanation]:
        return [_from_glossary(term) for term in self.glossary.words_in(text)]

    def _acronyms_in(self, text: str) -> list[Explanation]:
        """The paper's, and the glossary's that stand nowhere but in a figure or a table."""
        found = []
        for word in dict.fromkeys([*re.findall(r"[\w-]+", text), *re.findall(r"\w+", text)]):
            entry = self.glossary.exactly(word) if _TELLING_ACRONYM.fullmatch(word) else None
            found += self._acronym(word, str) or ([_from_glossary(entry)] if entry else [])
        return found

    def groundwork(self) -> list[Explanation]:
        """The terms that the paper leans on most, simplest first."""
        text = " ".join(passage.text for passage in self._main_text)
        used = [term for term, n in self.glossary.groundwork_in(text).most_common() if n > 1]
        terms = [term for term in used if (term.level or 0) <= _BASIC][:_MOST_BASICS]
        terms += [term for term in used if (term.level or 0) > _BASIC][:_MOST_OTHERS]
        return [_from_glossary(term) for term in sorted(terms, key=lambda term: term.level or 0)]

    def needed_acronyms(self) -> list[Explanation]:
        """Those that the main text uses most."""
        spans = (span for passage in self._main_text for span in passage.spans)
        uses = Counter(span.name for span in spans if span.kind == "acronym")
        needed = [own for own in self.acronyms if uses[own.term] >= _FEWEST_USES]
        return sorted(needed, key=lambda own: -uses[own.term])[:_MOST_ACRONYMS]

    @cached_property
    def _main_text(self) -> list[Passage]:
        return [
            passage
            for passage in self.content.passages
            if passage.kind in ("abstract", "paragraph", "item") and passage.trusted
            if not self.outline.is_in_appendix(passage.section)
        ]

    def _in_figures(self, term: str) -> list[Explanation]:
        """What the paper says of a diagram's box of this name."""
        figures = enumerate(self.outline.figures)
        holding = (n for n, f in figures if any(term.lower() in b.lower() for b in f.drawing.boxes))
        guides = (self.guide_to("figure", index) for index in holding)
        boxes = (box for guide in guides if guide for box in guide.boxes)
        return [box for box in boxes if box.term.lower() == term.lower()][:1]

    def _cited(self, citation: str) -> list[Explanation]:
        """A cited work's entry, and then the sentences that cite it."""
        explanations = []
        for work in cited_works(citation, self.outline.references):
            label = f"[{work.label}]" if " " not in work.label else work.label
            explanations.append(Explanation(label, "paper", work.text, "this paper's references"))
            explanations += [
                Explanation(label, "paper", _quoted(quote), "this paper", quote.page)
                for quote in work.cited_in
            ]
        return explanations

    def _acronym(self, term: str, cased: Callable[[str], str]) -> list[Explanation]:
        spellings = {cased(term), cased(term).removesuffix("s")}
        return [
            known
            for acronym, known in zip(self.outline.acronyms, self.acronyms, strict=True)
            if cased(known.term) in spellings
            or (acronym.origin in ("paper", "library") and cased(acronym.long) in spellings)
        ][:1]

    def _spelled_like(self, term: str) -> list[str]:
        known = {n.lower(): n for n in [*self.glossary.names(), *(a.term for a in self.acronyms)]}
        return [known[n] for n in get_close_matches(term.lower(), known, 3, 0.75)]

    def _defined(self, term: str) -> list[Explanation]:
        quote = self._uses.definition(term) if _WORDS.fullmatch(term) else None
        if not quote:
            return []
        return [Explanation(term, "paper", _quoted(quote), "this paper", quote.page or None)]

    def _first_use(self, term: str) -> Quote | None:
        uses = (u.first for u in self.outline.unexplained if u.short.lower() == term.lower())
        return next(uses, None) or (self._uses.first_use(term) if _WORDS.fullmatch(term) else None)

    def _corrected(self, term: str) -> list[Explanation]:
        fitting = [said for said in self.outline.corrections if may_mean(term, said.latex)]
        meant = SymbolNames(self.symbol_names.fitting(term) if fitting else ())
        return [
            Explanation(to_unicode(said.latex), "reader", said.words, "your notes")
            for said in fitting
            if said.latex in meant
        ]

    def _symbol(self, term: str) -> list[Explanation]:
        symbols = [symbol for equation in self.outline.equations for symbol in equation.symbols]
        symbols += self.outline.symbols
        symbols += [Symbol(value.latex, None, (value,)) for value in self.outline.values]
        names = [name for name in dict.fromkeys(s.latex for s in symbols) if may_mean(term, name)]
        matching = [symbol for symbol in symbols if symbol.latex in names]
        quotes = [symbol.definition for symbol in matching if symbol.definition][:20]
        quotes = list(dict.fromkeys(quotes))[:3]
        quotes += list(dict.fromkeys(v.quote for symbol in matching for v in symbol.values))[:3]
        phrases = {symbol.definition: symbol.meaning for symbol in reversed(matching)}
        name = to_unicode(matching[0].latex) if matching else ""
        return [
            Explanation(name, "paper", _quoted(q), "this paper", q.page, phrase=phrases.get(q))
            for q in dict.fromkeys(quotes)
        ] or self._computed(term)

    def _computed(self, typed: str) -> list[Explanation]:
        """A symbol that no sentence defines may be the left side of an equation."""
        for number, equation in zip(numbers_of(self.outline), self.outline.equations, strict=True):
            for symbol in equation.symbols:
                # "PE" finds PE_{(pos, 2i)}, whose subscript is only its arguments.
                names = {symbol.latex, symbol.latex.partition("_{(")[0]}
                if symbol.is_result and any(may_mean(typed, name) for name in names):
                    name = f"Equation {number}" if number else "an equation"
                    term, meaning = to_unicode(symbol.latex), "; ".join(equation.text.splitlines())
                    origin, source = whose_equation(equation, f"{name} of this paper")
                    return [Explanation(term, origin, meaning, source, equation.page or None)]
        return []

    def _elsewhere(self, term: str) -> list[Explanation]:
        entries = self.glossary.meant_by(term)
        entry = entries[0] if entries else None
        if entry and entry.called:
            return [_from_glossary(sign) for sign in entries]
        spellings = dict.fromkeys(
            [term, term.removesuffix("s"), entry.name if entry else term.upper()]
        )
        held = (
            acronyms.from_library(self.library, self.paper, self.outline, short)
            for short in spellings
        )
        found = next(filter(None, held), None)
        if found:
            return [acronyms.explanation(found, self.glossary)]
        return [_from_glossary(sense) for sense in entries]


def _quoted(quote: Quote) -> str:
    return joined(["“", quote.text, "”"])


def _from_glossary(term: Term) -> Explanation:
    name = term.long or (term.called and term.called[0].upper() + term.called[1:])
    sense = None if term.called else term.sense  # a sign's own sentence says where it holds
    means = f"{sense[0].upper()}{sense[1:]}: {term.means}" if sense else term.means
    meaning = f"{name}. {means}" if name else means
    example = term.example and plain_unicode(to_marked(term.example, text=True))
    return Explanation(term.name, "glossary", meaning, "the glossary", example=example)
