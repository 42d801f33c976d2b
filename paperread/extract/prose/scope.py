"""Says which definition and which value of a symbol hold at one place of a paper.

A letter means different things in different places, and a wrong meaning is worse than none. So
the nearest definition holds, and the less clear its wording is, the less far it reaches.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum
from functools import cache

from paperread.extract.prose.names import SymbolName, find_uses, unstyled
from paperread.extract.prose.words import is_content, singular
from paperread.maths import symbol_key
from paperread.model.outline import Clarity, Definition, Section, Symbol, TextPlace, Value
from paperread.model.tex import to_marked, to_unicode

_PARAGRAPHS_AHEAD = 2  # within which a definition that follows is still taken to be near
_RUNNING = r"[ijklnt]′?(?:[−+][\dijkn])?"
_RUNNING_INDICES = re.compile(rf"\(?(?:{_RUNNING},?){{1,3}}\)?")
_ONE_INDEX = re.compile(r"\(?(?:[A-Za-z]′?(?:[−+]\d)?|\d)\)?")
_ONE_MEMBER = re.compile(r"\(?(?:[1-9]|[mNKLT](?:[−+]\d)?)\)?")  # x_0 is often a thing apart
_TENSOR_INDICES = re.compile(r"[α-ω\[\]();,]{2,}|[a-f]{4}")
_SET_UP = re.compile(  # the titles under which a letter's value holds for the whole paper
    r"(?i)set-?up|setting|detail|parameter|implementation|configuration|training|experiment"
    r"|architecture|method"
)
_SCRATCH_LETTERS = frozenset("abcdeijk")  # each stands for one thing after another
_VARIANT = re.compile(r"t(?:[−+]\d)?|[θϕφ]")  # x_t is x at a time, and f_θ is f with weights


class _Nearness(IntEnum):
    HERE = 0
    EARLIER_IN_SECTION = 1
    JUST_AFTER = 2
    EARLIER_IN_CHAPTER = 3
    EARLIER = 4
    LATER_IN_SECTION = 5
    LATER = 6


class Scope:
    """The definitions and the values of one paper."""

    def __init__(
        self,
        definitions: Sequence[Definition],
        values: Sequence[Value],
        sections: Sequence[Section],
    ) -> None:
        self._chapters: dict[int | None, int | None] = {None: None}
        self._set_up = sections_on(_SET_UP, sections)
        chapter = None
        for index, section in enumerate(sections):
            chapter = index if section.level == 1 or chapter is None else chapter
            self._chapters[index] = chapter
        self._definitions: dict[str, list[Definition]] = defaultdict(list)
        self._families: dict[str, list[Definition]] = defaultdict(list)
        for definition in definitions:
            self._definitions[symbol_key(definition.latex)].append(definition)
            if definition.is_range or _stands_for_all(_name_in(definition.latex)):
                self._families[_family_of(definition.latex)].append(definition)
        self._values: dict[str, list[Value]] = defaultdict(list)
        for value in values:
            self._values[symbol_key(value.latex)].append(value)

    def symbol(self, latex: str, place: TextPlace) -> Symbol:
        """What is known of a name at a place. It keeps a superscript only if defined with it."""
        name = _name_in(latex)
        definition = self.definition(latex, place)
        if name.sup and not definition and not _is_tensor(name):
            return self.symbol(name._replace(sup="").latex, place)
        value = self._value(latex, definition, place)
        quote, meaning = (definition.quote, definition.meaning) if definition else (None, None)
        of_letter = None if meaning else self.definition(name.letter.latex, place)
        values, letter_meaning = (value,) if value else (), of_letter and of_letter.meaning
        return Symbol(latex, quote, values, meaning=meaning, letter_meaning=letter_meaning or None)

    def definition(self, latex: str, place: TextPlace) -> Definition | None:
        """The nearest that reaches a place: of the name itself, or else of x_i for x_j."""
        own = self._nearest(self._definitions.get(symbol_key(latex), []), place)
        if own and own.meaning:
            return own
        name = _name_in(latex)
        family = [d for d in self._families.get(_family_of(latex), []) if _covers(d, latex)]
        shared = self._nearest(family, place)
        if not shared and not name.sup and _VARIANT.fullmatch(unstyled(name.sub)):
            shared = self.definition(SymbolName(name.base).latex, place)
        return shared if shared and (shared.meaning or not own) else own

    def is_disputed(self, latex: str, place: TextPlace) -> bool:
        """Whether its definition is in another section, and the paper has others for it too."""
        found = self.definition(latex, place)
        if not found or found.place.section == place.section:
            return False
        others = self._definitions.get(symbol_key(latex), [])
        return any(not _agree(found, other) for other in others)

    def _nearest(self, definitions: list[Definition], place: TextPlace) -> Definition | None:
        def remoteness(definition: Definition) -> tuple[bool, int, int, int]:
            nearness = self._nearness(definition.place, place)
            order = definition.place.paragraph  # of passing names, the first introduces it
            if definition.clarity == Clarity.STATED:
                order = abs(order - place.paragraph)
            elif definition.clarity == Clarity.HINTED:  # it yields to a clearer or a fuller one
                is_lasting = is_specific(definition.latex)
                nearness = max(nearness, _Nearness.EARLIER if is_lasting else _Nearness.JUST_AFTER)
                order = -len(definition.meaning or "")
            is_new = definition.clarity == Clarity.STATED and nearness == _Nearness.HERE
            return not (definition.meaning or is_new), nearness, -definition.clarity, order

        earlier = [d for d in definitions if d.place.paragraph <= place.paragraph]
        reaching = [d for d in definitions if self._reaches(d, place, earlier)]
        ranked = sorted(reaching, key=remoteness)
        # In the paragraph that leads into a display, a later name replaces another one.
        ties = [d for d in ranked if d.place == place and remoteness(d) == remoteness(ranked[0])]
        if ties and not _agree(ties[0], ties[-1]):
            return ties[-1]
        # "The rate r" only recalls "r is the rate of decay", which says more.
        stated = (d for d in ranked if d.clarity == Clarity.STATED and _agree(d, ranked[0]))
        return next(stated, ranked[0]) if ranked else None

    def _nearness(self, source: TextPlace, place: TextPlace) -> _Nearness:
        ahead = source.paragraph - place.paragraph
        if source.section == place.section:
            if ahead <= 0:
                return _Nearness.EARLIER_IN_SECTION if ahead else _Nearness.HERE
            is_near = ahead <= _PARAGRAPHS_AHEAD
            return _Nearness.JUST_AFTER if is_near else _Nearness.LATER_IN_SECTION
        if ahead > 0:
            return _Nearness.LATER
        is_near = self._share_chapter(source, place)
        return _Nearness.EARLIER_IN_CHAPTER if is_near else _Nearness.EARLIER

    def _share_chapter(self, one: TextPlace, other: TextPlace) -> bool:
        return self._chapters.get(one.section) == self._chapters.get(other.section)

    def _reaches(self, definition: Definition, place: TextPlace, rivals: list[Definition]) -> bool:
        nearness = self._nearness(definition.place, place)
        if nearness <= _Nearness.JUST_AFTER:
            return True
        if not definition.meaning:
            return False
        if is_specific(definition.latex):
            return True
        is_stated = definition.clarity == Clarity.STATED
        if nearness >= _Nearness.LATER_IN_SECTION:
            return is_stated and nearness == _Nearness.LATER_IN_SECTION
        if definition.latex in _SCRATCH_LETTERS and not is_stated:
            return False
        if nearness == _Nearness.EARLIER_IN_CHAPTER:
            return True
        if definition.latex in _SCRATCH_LETTERS and not definition.meaning.startswith("the "):
            return False
        # A passing name holds in a later chapter only if nothing as clear says otherwise.
        return is_stated or all(
            _agree(definition, rival) for rival in rivals if rival.clarity >= definition.clarity
        )

    def _value(self, latex: str, definition: Definition | None, place: TextPlace) -> Value | None:
        """The one value that is stated for the symbol in this meaning, in the nearest set-up."""
        stated = [
            value
            for value in self._values.get(symbol_key(latex), [])
            if self._is_value_of(value, definition, place)
        ]
        home = definition.place if definition else place
        for chosen in (
            [value for value in stated if value.is_default],
            [value for value in stated if value.place.section == place.section],
            [value for value in stated if self._share_chapter(value.place, home)],
            stated,
        ):
            if chosen:
                return chosen[0] if len({v.number or v.value for v in chosen}) == 1 else None
        return None

    def _is_value_of(self, value: Value, definition: Definition | None, place: TextPlace) -> bool:
        """Whether the name means the same where the value is stated."""
        if is_specific(value.latex):
            return True
        is_set_up = value.is_default or value.place.section in self._set_up
        if not (is_set_up or self._share_chapter(value.place, place)):
            return False
        there = self.definition(value.latex, value.place)
        if definition and there and definition.meaning and there.meaning:
            return _agree(definition, there)
        return value.place.section == place.section


def sections_on(topic: re.Pattern[str], headings: Sequence[Section]) -> set[int]:
    """Those whose title names the topic, and all within them."""
    sections, level = set(), None
    for index, heading in enumerate(headings):
        if level is None or heading.level <= level:
            level = heading.level if topic.search(heading.title) else None
        if level is not None:
            sections.add(index)
    return sections


@cache
def _shown(latex: str) -> str:
    return to_unicode(latex)


def tensor_in(latex: str) -> str | None:
    """The same for R_{μν} and R^{ρσ}, and None for what is no tensor."""
    name = _name_in(latex)
    indices = sum(map(str.isalpha, name.sub + name.sup))
    return f"{name.base} with {indices} indices" if _is_tensor(name) else None


@cache
def _name_in(latex: str) -> SymbolName:
    marked = to_marked(latex)
    whole = (use.name for use in find_uses(marked) if (use.start, use.end) == (0, len(marked)))
    return next(whole, SymbolName(latex))


@cache
def _family_of(latex: str) -> str:
    """The same for x_1, x_i and x_{t-1}, and for R_{μν} and R_{ρσ}."""
    name = _name_in(latex)
    if _is_tensor(name):
        return f"{tensor_in(latex)}, {sum(map(str.isalpha, name.sup))} above"
    sub, sup = (_without_index(unstyled(script)) for script in (name.sub, name.sup))
    # A bare digit or capital above is a power or a transpose sooner than a member.
    is_raised = re.fullmatch(r"[\dA-Z]", unstyled(name.sup))
    return f"{name.base} {sub} {name.sup if is_raised else sup}"


def _without_index(script: str) -> str:
    if _ONE_INDEX.fullmatch(script) or _RUNNING_INDICES.fullmatch(script):
        return re.sub(r"\w′?(?:[−+]\w)?", "·", script).replace(",", "")
    return script


def _is_tensor(name: SymbolName) -> bool:
    return bool(_TENSOR_INDICES.fullmatch(unstyled(name.sub + name.sup)))


def _stands_for_all(name: SymbolName) -> bool:
    """Whether what is said of it holds for its whole family, as with x_i and not with x_1."""
    scripts = [unstyled(script) for script in (name.sub, name.sup)]
    running = [script for script in scripts if _RUNNING_INDICES.fullmatch(script)]
    labels = [s for s in scripts if s not in running and _ONE_INDEX.fullmatch(s)]
    return _is_tensor(name) or (bool(running) and not (labels and labels[0] == scripts[0]))


def _covers(definition: Definition, latex: str) -> bool:
    """Whether what is said of one name holds for another of its family."""
    if definition.is_range:
        return True
    if definition.clarity != Clarity.STATED and _shown(latex) in definition.quote.text:
        return False  # "The old example x_j is compared with x_i" sets the two apart.
    name = _name_in(latex)
    scripts = [unstyled(script) for script in (name.sub, name.sup) if script]
    return _stands_for_all(name) or all(map(_ONE_MEMBER.fullmatch, scripts))


@cache
def is_specific(latex: str) -> bool:
    """Whether a paper is unlikely to use this name for two things, as with d_model."""
    name = _name_in(latex)
    is_word = sum(map(str.isalpha, name.base)) > 1
    sub = unstyled(name.sub)
    return is_word or bool(sub and not _RUNNING_INDICES.fullmatch(sub) and not sub.isdigit())


def _agree(one: Definition, other: Definition) -> bool:
    """Whether two definitions may be of the same thing: their meanings have a word in common."""
    if not one.meaning or not other.meaning or one.meaning == other.meaning:
        return True
    return bool(_telling_words(one.meaning) & _telling_words(other.meaning))


@cache
def _telling_words(meaning: str) -> frozenset[str]:
    words = re.findall(r"[a-z]{3,}", meaning.lower())
    return frozenset(singular(word) for word in words if is_content(word)) - {"number"}
