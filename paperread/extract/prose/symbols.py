"""Gathers a paper's definitions and values, and lists the symbols of each display."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace

from paperread.extract.draft import Display
from paperread.extract.prose.definitions import glosses_in, name_given_by
from paperread.extract.prose.names import SymbolName, Use, find_uses, in_script, unstyled
from paperread.extract.prose.scope import Scope, tensor_in
from paperread.extract.prose.sentences import Sentence
from paperread.extract.prose.values import main_values, values_in
from paperread.maths import SymbolNames, symbol_key
from paperread.model.notation import END, STYLES, SUB, SUP, styled
from paperread.model.outline import Clarity, Definition, Section, Symbol, TextPlace, Value
from paperread.model.tex import to_marked

_UPRIGHT_INDEX = re.compile(f"(?<=[a-z]{{2}}{SUB})[a-z](?={END})")
_UPRIGHT_SETTING = re.compile(r"(?<=[ (])[A-Z](?==\d)")  # "(L=12, H=768)", typed as text
_BINDER = re.compile(f"(?:[∑∏]|max|min) ?{SUB}$")
_SUBJECT = re.compile(r"(\([^=]{0,60}\))? ?(:?=|≡|≔|≜)")
_LEGEND = re.compile(r"[a-z]|Here\b|In (?:this|these|the above) (?:expression|equation|formula)")
_GREEK_LETTER = re.compile(r"(?:\\[a-z]+\{)?(\\[A-Za-z]+)(?![A-Za-z{])")  # under any accent
_BOLD = re.compile(r"\\(?:b[mf]|boldsymbol|mathbf|pmb)")
_CONSTANTS = frozenset("ℝℂℕℤℚ𝔼")
_NO_NAME_UNLESS_DEFINED = frozenset(("i", "j", "d", "e", r"\pi"))
_LONGEST_DISPLAY = 3000  # characters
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
        self._words = _multiletter_names(sentences)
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
        self._scope = Scope(self.definitions, self.values, sections)

    def defined(self) -> tuple[Symbol, ...]:
        """Every symbol that the text defines outright, each with the first of its clearest."""
        clearest = (max(own, key=lambda d: d.clarity) for own in self._by_name.values())
        return tuple(
            Symbol(definition.latex, definition.quote, meaning=definition.meaning)
            for definition in clearest
            if definition.clarity != Clarity.HINTED
        )

    def symbols(self, display: Display) -> tuple[Symbol, ...]:
        """Each name in a display, with what holds for it there."""
        marked, place = _marked(display), _place_of(display)
        printed = SymbolNames(
            [display.latex] if display.latex and _BOLD.search(display.latex) else []
        )
        found: dict[str, Symbol] = {}
        for symbol in self._symbols_in(marked, place):
            for latex in _as_printed(symbol.latex, printed):
                key = tensor_in(latex) or symbol_key(latex)
                if key not in found or symbol.is_result:
                    found[key] = replace(symbol, latex=latex)
        return tuple(found.values())

    def _symbols_in(self, marked: str, place: TextPlace) -> Iterator[Symbol]:
        """An index, or a letter within a script, counts only if the paper says what it is."""
        uses = find_uses(marked, self._words)
        bound = {use.name for use in uses if _is_bound(marked, use)}
        for use in uses:
            is_inner = in_script(marked, use.start)
            if use.name.base in _CONSTANTS or (is_inner and _may_transpose(marked, use)):
                continue
            symbol = self._scope.symbol(use.name.latex, place)
            is_whole = symbol.latex == use.name.latex
            is_minor = is_inner or use.name in bound or symbol.latex in _NO_NAME_UNLESS_DEFINED
            if symbol.definition or symbol.values or not is_minor:
                yield replace(symbol, is_result=_is_left_side(marked, use))
            if not is_whole:
                yield from self._symbols_in(f"{SUP}{use.name.sup}{END}", place)

    def _uses_in(self, marked: str) -> list[Use]:
        uses = [] if marked.isascii() else find_uses(marked, self._words)
        return [use for use in uses if not in_script(marked, use.start)]

    def _announced(self, displays: Sequence[Display], text: list[Sentence]) -> Iterator[Definition]:
        """The left sides that are named by the sentences which run into their displays."""
        paragraphs = [sentence.paragraph for sentence in text]
        leads = set()
        for display in displays:
            place = _place_of(display)
            at = bisect_right(paragraphs, place.paragraph) - 1
            if at < 0 or at in leads or text[at].section != display.section:
                continue
            leads.add(at)
            marked = _marked(display)
            left = next(iter(find_uses(marked, self._words)), None)
            if not left or left.start or not _is_left_side(marked, left):
                continue
            if meaning := name_given_by(text[at].marked, left.name):
                yield Definition(left.name.latex, meaning, text[at].quote, place, Clarity.NAMED)


def _place_of(display: Display) -> TextPlace:
    """A display stands with the paragraph that leads into it."""
    return TextPlace(display.section, -1 if display.after is None else display.after)


def _placed(
    sentences: list[Sentence], displays: Sequence[Display]
) -> Iterator[tuple[Sentence, TextPlace]]:
    """Each sentence with its place. The legend after a display counts from that display on."""
    shown = {_place_of(display) for display in displays}
    previous = None
    for sentence in sentences:
        place = TextPlace(sentence.section, sentence.paragraph)
        follows_display = previous in shown and previous != place and sentence.kind != "footnote"
        is_near = previous and previous.section == sentence.section
        is_legend = follows_display and is_near and _LEGEND.match(sentence.marked)
        yield sentence, previous if previous and is_legend else place
        previous = previous if sentence.kind == "footnote" else place


def _marked(display: Display) -> str:
    marked = (to_marked(display.latex) if display.latex else display.text)[:_LONGEST_DISPLAY]
    return _UPRIGHT_INDEX.sub(lambda letter: styled(letter[0], "italic"), marked)


def _as_printed(latex: str, printed: SymbolNames) -> list[str]:
    """A name as its display has it, since marked text does not show that a Greek letter is bold."""
    if not (letter := _GREEK_LETTER.match(latex)):
        return [latex]
    bold = f"{latex[: letter.start(1)]}\\boldsymbol{{{letter[1]}}}{latex[letter.end() :]}"
    return [name for name in (latex, bold) if name in printed] or [latex]


def _is_left_side(marked: str, use: Use) -> bool:
    """Whether a row gives this name. One that gives g⁻¹ or g² does not give g."""
    starts_row = use.start == 0 or marked[use.start - 1] == "\n"
    return (
        starts_row
        and not use.name.sup.strip("−").isdigit()
        and bool(_SUBJECT.match(marked, use.end))
    )


def _is_bound(marked: str, use: Use) -> bool:
    """Whether this is the index that a sum or a maximum runs over."""
    under = _BINDER.search(marked[: use.start][-len("max _") :])
    return bool(under) and marked[use.end :].lstrip()[:1] in ("=", "≠")


def _may_transpose(marked: str, use: Use) -> bool:
    """Whether this is a T alone above a name or a bracket, and not above a sum."""
    is_alone = marked[use.start - 1] == SUP and use.name == SymbolName(styled("T", "italic"))
    is_limit = re.search(f"[∑∏∫] ?(?:{SUB}[^{END}]*{END})?{SUP}$", marked[: use.start])
    return is_alone and not is_limit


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
