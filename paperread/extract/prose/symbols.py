"""Gathers a paper's definitions and values."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace

from paperread.extract.draft import Display
from paperread.extract.prose.definitions import glosses_in
from paperread.extract.prose.display_symbols import DisplaySymbols, announced_by
from paperread.extract.prose.names import Use, find_uses, in_script, unstyled
from paperread.extract.prose.scope import Scope
from paperread.extract.prose.sentences import Sentence
from paperread.extract.prose.values import main_values, values_in
from paperread.maths import symbol_key
from paperread.model.notation import STYLES, SUB, SUP, styled
from paperread.model.outline import Clarity, Definition, Section, Symbol, TextPlace, Value

_UPRIGHT_SETTING = re.compile(r"(?<=[ (])[A-Z](?==\d)")  # "(L=12, H=768)", typed as text
_LEGEND = re.compile(r"[a-z]|Here\b|In (?:this|these|the above) (?:expression|equation|formula)")
_MOST_OF_ONE_NAME = 100  # definitions
_MOST_NAMES = 1000


class SymbolTable:
    """Every definition and value in a paper."""

    def __init__(
        self,
        sentences: list[Sentence],
        sections: Sequence[Section] = (),
        displays: Sequence[Display] = (),
        labels: Sequence[Sentence] = (),
    ) -> None:
        """`labels` are the headings that run into paragraphs."""
        self.long_names = _multiletter_names(sentences)
        found: list[Definition] = []
        stated: list[Value] = []
        for sentence, place in _placed(sentences, displays):
            marked = _UPRIGHT_SETTING.sub(lambda c: styled(c[0], "italic"), sentence.marked)
            uses = self._uses_in(marked)
            glosses = glosses_in(marked, uses)
            found += (
                Definition(name.latex, meaning, sentence.quote, place, clarity, is_range)
                for name, meaning, clarity, is_range in glosses
            )
            defined = {gloss.name for gloss in glosses}
            stated += values_in(replace(sentence, marked=marked), uses, defined, place.paragraph)
        found += self._announced(displays, [s for s in sentences if s.kind != "footnote"])
        self._by_name: dict[str, list[Definition]] = {}
        for definition in sorted(found, key=lambda definition: definition.place.paragraph):
            self._by_name.setdefault(symbol_key(definition.latex), []).append(definition)
        self._by_name = dict(list(self._by_name.items())[:_MOST_NAMES])
        self.definitions = [d for own in self._by_name.values() for d in own[:_MOST_OF_ONE_NAME]]
        self.values = main_values(stated, [*sentences, *labels], sections)
        scope = Scope(self.definitions, self.values, sections)
        self.in_displays = DisplaySymbols(scope, self.long_names)

    def defined(self) -> tuple[Symbol, ...]:
        """Every symbol that the text defines outright, each with the first of its clearest."""
        clearest = (max(own, key=lambda d: d.clarity) for own in self._by_name.values())
        return tuple(
            Symbol(definition.latex, definition.quote, meaning=definition.meaning)
            for definition in clearest
            if definition.clarity != Clarity.HINTED
        )

    def _uses_in(self, marked: str) -> list[Use]:
        uses = [] if marked.isascii() else find_uses(marked, self.long_names)
        return [use for use in uses if not in_script(marked, use.start)]

    def _announced(self, displays: Sequence[Display], text: list[Sentence]) -> Iterator[Definition]:
        """The left sides that are named by the sentences which run into their displays."""
        paragraphs = [sentence.paragraph for sentence in text]
        leads = set()
        for display in displays:
            place = display.place
            at = bisect_right(paragraphs, place.paragraph) - 1
            if at < 0 or at in leads or text[at].section != display.section:
                continue
            leads.add(at)
            lead, latex = text[at], display.latex or ""
            if found := announced_by(lead.marked, lead.quote, latex, place, self.long_names):
                yield found


def _placed(
    sentences: list[Sentence], displays: Sequence[Display]
) -> Iterator[tuple[Sentence, TextPlace]]:
    """Each sentence with its place. The legend after a display counts from that display on."""
    shown = {display.place for display in displays}
    previous = None
    for sentence in sentences:
        place = TextPlace(sentence.section, sentence.paragraph)
        follows_display = previous in shown and previous != place and sentence.kind != "footnote"
        is_near = previous and previous.section == sentence.section
        is_legend = follows_display and is_near and _LEGEND.match(sentence.marked)
        yield sentence, previous if previous and is_legend else place
        previous = previous if sentence.kind == "footnote" else place


def _multiletter_names(sentences: list[Sentence]) -> frozenset[str]:
    """Short names such as "pos" and "PE": some letter of theirs is never a symbol alone."""
    italic = "".join(STYLES["italic"].values())
    text = " ".join(sentence.marked for sentence in sentences)
    units = set(re.findall(f"(?<![{italic}{SUB}{SUP}])[{italic}]+", text))
    alone = {unit for unit in units if len(unit) == 1}
    return frozenset(
        unit
        for unit in units
        if len(unit) > 1 and (unstyled(unit).isupper() or len(unit) > 2)
        if sum(letter not in alone for letter in unit) * 2 > len(unit) - 1
    )
