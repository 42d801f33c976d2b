"""Finds the sentence that defines each symbol of an equation.

A letter means different things in different places, and a wrong definition is worse than none:
so the weaker the wording of a definition, the nearer to the equation it must stand.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from paperread.extract.draft import Heading
from paperread.extract.prose.definitions import strength_of
from paperread.extract.prose.meanings import Meanings
from paperread.extract.prose.names import SymbolName, Use, find_uses, in_script, unstyled
from paperread.extract.prose.sentences import Sentence
from paperread.extract.prose.values import main_values, values_in
from paperread.model.notation import END, STYLES, SUB, SUP, styled
from paperread.model.outline import Symbol, Value

_UPRIGHT_INDEX = re.compile(f"(?<=[a-z]{{2}}{SUB})[a-z](?={END})")
_UPRIGHT_SETTING = re.compile(r"(?<=[ (])[A-Z](?==\d)")  # "(L=12, H=768)", typed as text
_BINDER = re.compile(f"(?:[∑∏]|max|min) ?{SUB}$")
_TENSOR_INDICES = re.compile(r"[α-ω\[\]();,]{2,}")
_SUBJECT = re.compile(r"(\([^=]{0,60}\))? ?(:?=|≡|≔|≜)")
_ANNOUNCES = re.compile(
    r"\b(?:(?:defined|formulated|computed|calculated|denoted|given|written|expressed)"
    r"(?: as| by| as follows)|according to the (?:formula|equation|rule)"
    r"|(?:define|compute|calculate) (?:the|an?|our) .{3,60} (?:as|by))[:,]?$"
)
_INDEX = re.compile(r"[ijlnt0-9,]{1,3}|\([iklt]\)|[a-eα-ω]{2,4}|[μν]")
_CONSTANTS = frozenset("ℝℂℕℤℚ𝔼π")
_MOST = 12
_MOST_IN_A_PAPER = 1000
_WORTH_OF_A_MEANING = 1.5  # against 2 for each grade of strength

_Key = tuple[str, str, str]


class _Definition(NamedTuple):
    strength: int  # 3: "let x be", 2: "x is the", 1: "the input x"
    position: int
    meaning: str | None


class SymbolTable:
    """Every definition and value in a paper, by symbol."""

    def __init__(
        self,
        sentences: list[Sentence],
        headings: Sequence[Heading] = (),
        labels: Sequence[Sentence] = (),
    ) -> None:
        """`labels` are the headings that run into paragraphs."""
        self._sentences = sentences
        self._words = _multiletter_names(sentences)
        self._definitions: dict[_Key, list[_Definition]] = defaultdict(list)
        self._names: dict[_Key, SymbolName] = {}
        stated: list[tuple[SymbolName, Value]] = []
        for position, sentence in enumerate(sentences):
            if "=" in sentence.marked:
                marked = _UPRIGHT_SETTING.sub(lambda c: styled(c[0], "italic"), sentence.marked)
                sentence = replace(sentence, marked=marked)
            uses = [] if sentence.marked.isascii() else find_uses(sentence.marked, self._words)
            uses = [use for use in uses if not in_script(sentence.marked, use.start)]
            meanings = Meanings(sentence.marked)
            for use in uses:
                meaning = meanings.of(use)
                if strength := strength_of(sentence.marked, use) or int(bool(meaning)):
                    self._definitions[use.name.key].append(_Definition(strength, position, meaning))
                    self._names.setdefault(use.name.key, use.name)
            stated += values_in(sentence, uses)
        kept = main_values(stated, [*sentences, *labels], headings)
        self.values = [value for _, value in kept]
        self._values: dict[_Key, list[Value]] = defaultdict(list)
        for name, value in kept:
            self._values[name.key].append(value)

    def defined(self) -> tuple[Symbol, ...]:
        """Every symbol that has a definition, each with the first of its clearest."""
        symbols = []
        for key, name in list(self._names.items())[:_MOST_IN_A_PAPER]:
            best = max(self._definitions[key], key=lambda d: (bool(d.meaning), d.strength > 1))
            quote = self._sentences[best.position].quote
            symbols.append(Symbol(name.latex, quote, meaning=best.meaning))
        return tuple(symbols)

    def symbols(self, marked: str, position: int, section: int | None) -> tuple[Symbol, ...]:
        """The symbols of an equation that stands just before the sentence at `position`."""
        found: dict[_Key, Symbol] = {}
        marked = _UPRIGHT_INDEX.sub(lambda letter: styled(letter[0], "italic"), marked)
        uses = find_uses(marked, self._words)
        bound = {use.name.key for use in uses if _is_bound(marked, use)}
        for use in uses:
            name, inner = use.name, in_script(marked, use.start)
            transposed = inner and unstyled(name.base) == "T"
            known = found.get(_family(name))
            if (known and known.definition) or name.base in _CONSTANTS or transposed:
                continue
            best = self._defining(name, position, section)
            if known and not best:
                continue
            is_result = not use.power and _is_left_side(marked, use)
            if is_result and use.start == 0 and self._is_announced(position, section):
                best = self._announce(name, best, position)
            values = self._values.get(name.key, [])
            values = [v for v in values if _is_specific(name) or v.quote.section == section]
            if best or values or not (inner or _is_dummy(name) or name.key in bound):
                quote = self._sentences[best.position].quote if best else None
                meaning = best.meaning if best else None
                symbol = Symbol(name.latex, quote, tuple(values[:4]), is_result, meaning)
                found[_family(name)] = symbol
        ranked = sorted(found, key=lambda k: not (found[k].definition or found[k].values))[:_MOST]
        return tuple(symbol for key, symbol in found.items() if key in ranked)

    def _is_announced(self, position: int, section: int | None) -> bool:
        """In "the loss is defined as", the sentence before an equation names its left side."""
        lead = self._sentences[position - 1] if position else None
        return bool(lead and lead.section == section and _ANNOUNCES.search(lead.text))

    def _announce(self, name: SymbolName, best: _Definition | None, position: int) -> _Definition:
        """Only a definition beside the equation beats that sentence, which holds from here on."""
        lead = self._sentences[position - 1].marked
        uses = find_uses(lead, self._words)
        # "So x must be given by" tells the value of x, and not its meaning.
        restates = any(use.name.key == name.key for use in uses)
        if best and (restates or -2 <= best.position - position <= 1):
            return best
        announced = _Definition(1, position - 1, Meanings(lead).announced())
        self._definitions[name.key].append(announced)
        self._names.setdefault(name.key, name)
        return announced

    def _options(self, name: SymbolName) -> list[_Definition]:
        base, sub, sup = name.key
        if name.key in self._definitions or not (_INDEX.fullmatch(sub) or _INDEX.fullmatch(sup)):
            return self._definitions.get(name.key, [])
        # x_j is explained by what is said of x_i, but x_2 is not by what is said of x_1.
        return [
            definition
            for (other, lower, upper), definitions in self._definitions.items()
            if other == base and _same_index(sub, lower) and _same_index(sup, upper)
            for definition in definitions
        ]

    def _defining(self, name: SymbolName, position: int, section: int | None) -> _Definition | None:
        scored = []
        for definition in self._options(name)[:200]:
            strength, index, meaning = definition
            distance, here = index - position, self._sentences[index].section == section
            if here and (-8 if strength > 1 else -2) <= distance <= (3 if strength > 1 else 0):
                score = 6 + 2 * strength - 0.3 * abs(distance + (0.25 if strength > 1 else 1))
            elif here and -40 < distance < (12 if strength > 1 else 3):
                # Of several passing descriptions, the first is the one that introduces it.
                score = 2 + 2 * strength - 0.02 * (abs(distance) if strength > 1 else distance + 40)
            elif _is_dummy(name) or (distance > 0 and not (_is_specific(name) and strength > 1)):
                continue
            elif strength > 1:
                score = 2 * strength - min(0.005 * abs(distance), 1.5) - (distance > 0)
            elif _is_specific(name) or (distance > -40 and not _is_scratch(name)):
                score = 2 - index / len(self._sentences)
            else:
                continue
            if strength == 1 and _is_specific(name) and distance < -2:
                score = 5 - index / len(self._sentences)
            scored.append((score + (_WORTH_OF_A_MEANING if meaning else 0), -index, definition))
        return max(scored, key=lambda entry: entry[:2])[2] if scored else None


def _is_left_side(marked: str, use: Use) -> bool:
    starts_row = use.start == 0 or marked[use.start - 1] == "\n"
    return starts_row and bool(_SUBJECT.match(marked, use.end))


def _is_bound(marked: str, use: Use) -> bool:
    """Whether this is the index that a sum or a maximum runs over."""
    under = _BINDER.search(marked[max(use.start - 5, 0) : use.start])
    return bool(under) and marked[use.end :].lstrip()[:1] in ("=", "≠")


def _family(name: SymbolName) -> _Key:
    """R_{μν} and R^{ρσ} are one tensor."""
    base, sub, sup = name.key
    if _TENSOR_INDICES.fullmatch(sub + sup):
        return base, "·" * sum(map(str.isalpha, sub + sup)), ""
    return name.key


def _same_index(a: str, b: str) -> bool:
    indices = _INDEX.fullmatch(a) and _INDEX.fullmatch(b) and len(a) == len(b)
    return a == b or bool(indices and not (a + b).isdigit())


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


def _is_specific(name: SymbolName) -> bool:
    """Whether a paper is unlikely to use this name for two things."""
    return len(name.base) > 2 or bool(name.sub and not re.fullmatch("[ijnt]", unstyled(name.sub)))


def _is_scratch(name: SymbolName) -> bool:
    """The letters that stand for any number at all, and for another in the next section."""
    return not name.sub and unstyled(name.base) in ("a", "b", "c")


def _is_dummy(name: SymbolName) -> bool:
    return not name.sub and unstyled(name.base) in ("i", "j", "d", "e")
