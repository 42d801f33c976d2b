"""Finds the sentence that defines each symbol of an equation.

A letter means different things in different places, and a wrong definition is worse than none:
so the weaker the wording of a definition, the nearer to the equation it must stand.
"""

import re
from collections import defaultdict
from typing import NamedTuple

from paperread.extract.notation import END, STYLES, SUB, SUP, styled
from paperread.extract.prose.definitions import strength_of
from paperread.extract.prose.names import Name, find_uses, in_script, unstyled
from paperread.extract.prose.sentences import Sentence
from paperread.extract.prose.values import values_in
from paperread.model.outline import Symbol, Value

_UPRIGHT_INDEX = re.compile(f"(?<=[a-z]{{2}}{SUB})[a-z](?={END})")
_SUBJECT = re.compile(r"(\([^=]{0,60}\))? ?(:?=|≡|≔|≜)")
_ANNOUNCES = re.compile(
    r"\b(?:(?:defined|formulated|computed|calculated|denoted|given)(?: as| by| as follows)"
    r"|(?:define|compute|calculate) (?:the|an?|our) .{3,60} (?:as|by))[:,]?$"
)
_INDEX = re.compile(r"[ijlnt0-9,]{1,3}|[a-eα-ω]{2,4}|[μν]")
_CONSTANTS = frozenset("ℝℂℕℤℚ𝔼π")
_MOST = 12

_Key = tuple[str, str, str]


class _Definition(NamedTuple):
    strength: int  # 3: "let x be", 2: "x is the", 1: "the input x"
    position: int


class Glossary:
    """Every definition and value in a paper, by symbol."""

    def __init__(self, sentences: list[Sentence]) -> None:
        self._sentences = sentences
        self._words = _multiletter_names(sentences)
        self._definitions: dict[_Key, list[_Definition]] = defaultdict(list)
        self._values: dict[_Key, list[Value]] = defaultdict(list)
        self.values: list[Value] = []
        for position, sentence in enumerate(sentences):
            uses = [] if sentence.marked.isascii() else find_uses(sentence.marked, self._words)
            uses = [use for use in uses if not in_script(sentence.marked, use.start)]
            for use in uses:
                if strength := strength_of(sentence.marked, use):
                    self._definitions[use.name.key].append(_Definition(strength, position))
            for name, value in values_in(sentence, uses):
                if all(value.value != other.value for other in self._values[name.key]):
                    self._values[name.key].append(value)
                    self.values.append(value)

    def symbols(self, marked: str, position: int, section: int | None) -> tuple[Symbol, ...]:
        """The symbols of an equation that stands just before the sentence at `position`."""
        found: dict[_Key, Symbol] = {}
        marked = _UPRIGHT_INDEX.sub(lambda letter: styled(letter[0], "italic"), marked)
        for use in find_uses(marked, self._words):
            name, inner = use.name, in_script(marked, use.start)
            transposed = inner and unstyled(name.base) == "T"
            if name.key in found or name.base in _CONSTANTS or transposed:
                continue
            index = self._defining(name, position, section)
            if index is None and _SUBJECT.match(marked, use.end) and use.start == 0:
                index = self._announcing(position, section)
            values = self._values.get(name.key, [])
            values = [v for v in values if _is_specific(name) or v.quote.section == section]
            if index is not None or values or not (inner or _is_dummy(name)):
                quote = None if index is None else self._sentences[index].quote
                found[name.key] = Symbol(name.latex, quote, tuple(values[:4]))
        ranked = sorted(found, key=lambda k: not (found[k].definition or found[k].values))[:_MOST]
        return tuple(symbol for key, symbol in found.items() if key in ranked)

    def _announcing(self, position: int, section: int | None) -> int | None:
        """In "the loss is defined as", the sentence before an equation names its left side."""
        lead = self._sentences[position - 1] if position else None
        named = lead and lead.section == section and _ANNOUNCES.search(lead.text)
        return position - 1 if named else None

    def _options(self, name: Name) -> list[_Definition]:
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

    def _defining(self, name: Name, position: int, section: int | None) -> int | None:
        scored = []
        for strength, index in self._options(name)[:200]:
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
            elif _is_specific(name) or distance > -40:
                score = 2 - index / len(self._sentences)
            else:
                continue
            if strength == 1 and _is_specific(name) and distance < -2:
                score = 5 - index / len(self._sentences)
            scored.append((score, -index))
        return -max(scored)[1] if scored else None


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


def _is_specific(name: Name) -> bool:
    """Whether a paper is unlikely to use this name for two things."""
    return len(name.base) > 2 or bool(name.sub and not re.fullmatch("[ijnt]", unstyled(name.sub)))


def _is_dummy(name: Name) -> bool:
    return not name.sub and unstyled(name.base) in ("i", "j", "d", "e")
