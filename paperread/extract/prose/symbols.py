"""Finds the sentence that defines each symbol of an equation.

A letter means different things in different places, and a wrong definition is worse than none:
so the weaker the wording of a definition, the nearer to the equation it must stand.
"""

import re
from collections import defaultdict
from typing import NamedTuple

from paperread.extract.notation import END, STYLES, SUB, SUP, VARIABLE, styled
from paperread.extract.prose.names import Name, Use, find_uses, unstyled
from paperread.extract.prose.sentences import Sentence
from paperread.extract.prose.values import values_in
from paperread.model.outline import Symbol, Value

_NOUNS = (
    "matri(?:x|ces)|vectors?|tensors?|scalars?|functions?|functionals?|operators?|(?:hyper-?)?parameters?"
    "|constants?|coefficients?|variables?|dimensions?|dimensionality|size|length|width|depth|height"
    "|rate|factor|weights?|bias(?:es)?|loss|objective|inputs?|outputs?|labels?|targets?|examples?"
    "|samples?|datasets?|models?|networks?|layers?|features?|embeddings?|representations?|states?"
    "|distributions?|probabilit(?:y|ies)|threshold|temperature|index|integers?|numbers?|fields?"
    "|metric|mass(?:es)?|energy|momentum|velocity|radius|frequency|density|potential|action|charge"
    "|Lagrangian|Hamiltonian|spaces?|groups?|algebras?|modules?|maps?|mapping|polynomials?|elements?"
    "|sequences?|tokens?|tasks?|policy|reward|kernel|graph|scale|angle|coordinates?|curvature|spin"
    "|projection|error|scores?|logits?|gradients?|perturbations?|derivative|registers?|encoder"
    "|decoder|adapter|router|signal|channel|idempotent|category|manifold|residual|subset|time|step"
)
_DOMAIN = rf" ?(?:∈|⊂|⊆|:|>|≥) ?(?:[^a-z]|(?<=[{SUB}{SUP}])[a-z]+){{1,50}}?"
# What may stand between a symbol and its verb: arguments, its domain, and the rest of a list.
_ASIDE = re.compile(rf"(?:\([^()]{{0,40}}\))?(?:{_DOMAIN}(?= [a-z]{{2}}|, [a-z]|\.?$))?")
_ITEM = rf"[{VARIABLE}][^ ]{{0,24}}(?:, [^ ]{{1,9}}\))?(?: ∈ [^ ]{{1,40}})?"
_LATER_ITEMS = rf"(?:(?:,|,? and) {_ITEM}){{0,5}}"
_EARLIER_ITEMS = rf"(?:{_ITEM}(?:,|,? and) ){{0,4}}$"
_VERB = re.compile(
    rf"{_LATER_ITEMS},? (?:respectively |here |then )?"
    r"(?:(?:denote|represent|indicate|measure|count|control)s?\b|stands? for|refers? to"
    r"|(?:is|are|being) (?:called|defined|known as|referred)"
    r"|(?P<copula>(?:is|are|being) (?:given by|(?:the|an?|our|its|their|some|respectively)\b"
    rf"(?! same| only| case| result)|(?:[\w-]+ ){{0,2}}(?:{_NOUNS})\b)))"
)
_INTRODUCED = re.compile(
    r"\b(?:[Ll]et(?:ting)?|[Dd]enot(?:e|ed|es|ing)(?: [^.;]{0,60})? (?:by|as|with)|denoted?"
    r"|[Dd]efine|[Ww]rite|call(?:ed)?(?: it)?|(?:referred|refer) to (?:[\w ]{0,40})?as)"
    rf" {_EARLIER_ITEMS}"
)
_GLOSS = re.compile(rf"\b(?:[Ww]here|[Hh]ere|with|and),? {_EARLIER_ITEMS}|, $|^$")
_NAMED = re.compile(
    rf"\b(?:{_NOUNS}|(?:number|set|size|length|dimension) of (?:[\w-]+ ){{0,2}}[\w-]+s)"
    rf"(?: is| are|,)? \(?{_EARLIER_ITEMS}"
)
_COUNTED = re.compile(
    r" ?= ?[\d.]+ (?!and|for|in|to|is|with|as|on|or|the)(?:[a-z-]+ ){0,2}[a-z-]+s\b"
)
_UPRIGHT_INDEX = re.compile(f"(?<=[a-z]{{2}}{SUB})[a-z](?={END})")
_OPERAND_BEFORE = re.compile(
    rf"(?:[+−×·/∗=<>≤≥⊗√∂∇∑|∈≠→∼≡⟨{VARIABLE}{END}] ?|[\d)\]{SUB}{SUP}]|\S\(|\{{)$"
)
_OPERAND_AFTER = re.compile(rf" ?[+−×·/∗⊗|⟩{VARIABLE}]|-[a-z]")
_INDEX = re.compile(r"[ijlnt0-9,]{1,3}|[a-eα-ω]{2,4}|[μν]")
_CONSTANTS = frozenset("ℝℂℕℤℚ𝔼π")
_MOST = 12


class _Definition(NamedTuple):
    strength: int  # 3: "let x be", 2: "x is the", 1: "the input x"
    position: int


class Glossary:
    """Every definition and value in a paper, by symbol."""

    def __init__(self, sentences: list[Sentence]) -> None:
        self._sentences = sentences
        self._words = _multiletter_names(sentences)
        self._definitions: dict[tuple[str, str, str], list[_Definition]] = defaultdict(list)
        self._values: dict[tuple[str, str, str], list[Value]] = defaultdict(list)
        self.values: list[Value] = []
        for position, sentence in enumerate(sentences):
            uses = [] if sentence.marked.isascii() else find_uses(sentence.marked, self._words)
            uses = [use for use in uses if not _in_script(sentence.marked, use.start)]
            for use in uses:
                if strength := _strength(sentence.marked, use):
                    self._definitions[use.name.key].append(_Definition(strength, position))
            for name, value in values_in(sentence, uses):
                if all(value.value != other.value for other in self._values[name.key]):
                    self._values[name.key].append(value)
                    self.values.append(value)

    def symbols(self, marked: str, position: int, section: int | None) -> tuple[Symbol, ...]:
        """The symbols of an equation that stands just before the sentence at `position`."""
        found: dict[tuple[str, str, str], Symbol] = {}
        marked = _UPRIGHT_INDEX.sub(lambda letter: styled(letter[0], "italic"), marked)
        for use in find_uses(marked, self._words):
            name = use.name
            if name.key in found or (name.base in _CONSTANTS and not self._definitions[name.key]):
                continue
            index = self._defining(name, position, section)
            values = [
                v
                for v in self._values[name.key]
                if _is_specific(name) or v.quote.section == section
            ]
            if (
                index is not None
                or values
                or not (_in_script(marked, use.start) or _is_dummy(name))
            ):
                quote = None if index is None else self._sentences[index].quote
                found[name.key] = Symbol(name.latex, quote, tuple(values[:4]))
        ranked = sorted(found.values(), key=lambda s: not (s.definition or s.values))[:_MOST]
        return tuple(symbol for symbol in found.values() if symbol in ranked)

    def _defining(self, name: Name, position: int, section: int | None) -> int | None:
        base, sub, sup = name.key
        options = list(self._definitions[name.key])
        if not options and _INDEX.fullmatch(sub):
            # x_j is explained by what is said of x_i.
            for (other, script, label), definitions in self._definitions.items():
                if (
                    (other, label) == (base, sup)
                    and _INDEX.fullmatch(script)
                    and len(script) == len(sub)
                    and not (script + sub).isdigit()
                ):
                    options += definitions
        scored = []
        for strength, index in options:
            distance = index - position
            here = self._sentences[index].section == section
            if strength == 1 and _is_specific(name) and not (here and -1 <= distance <= 0):
                score = 5 - index / len(self._sentences) if distance < 4 or here else 1
            elif -8 <= distance <= 3 and here:
                score = 6 + strength * 2 - abs(distance + 0.25) * 0.3
            elif (
                here
                and -40 < distance < 12
                and (strength > 1 or distance < 0 or _is_specific(name))
            ):
                score = 2 + strength * 2 - abs(distance) * 0.05
            elif _is_dummy(name) or (distance > 0 and not _is_specific(name)):
                continue
            elif strength > 1 or _is_specific(name) or (distance > -40 and len(options) < 3):
                score = strength * 2 - min(abs(distance) * 0.005, 1.5) - (distance > 0)
            else:
                continue
            scored.append((score, -index))
        return -max(scored)[1] if scored else None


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


def _in_script(marked: str, offset: int) -> bool:
    return marked.count(SUB, 0, offset) + marked.count(SUP, 0, offset) > marked.count(
        END, 0, offset
    )


def _is_specific(name: Name) -> bool:
    """Whether a paper is unlikely to use this name for two things."""
    return len(name.base) > 2 or bool(name.sub and not re.fullmatch("[ijnt]", unstyled(name.sub)))


def _is_dummy(name: Name) -> bool:
    return not name.sub and not name.sup and unstyled(name.base) in ("i", "j", "d", "e")


def _strength(text: str, use: Use) -> int:
    before, after = text[max(use.start - 130, 0) : use.start], text[use.end :]
    if use.power or _OPERAND_BEFORE.search(before[-2:]) or _OPERAND_AFTER.match(after):
        return 0
    aside = _ASIDE.match(after)
    verb = _VERB.match(after, aside.end() if aside else 0)
    if re.search(r"\b(?:of|in|on|to|for|from|over|than|if|when|between|that) $", before):
        verb = None  # "the size of x is the …" is not about x
    if verb and (not verb["copula"] or _GLOSS.search(before)):
        return 3
    introduced = _INTRODUCED.search(before)
    if introduced and not re.match(r" ?= ?[\d−]|\)| (?:as|in) ", after):
        return 3
    if verb or (
        re.search(r"\b(?:[Ww]here|with) $", before)
        and re.match(r"(\([^()]*\))? ?(?::=|≡|≔|≜|= ?[^\d ])| the ", after)
    ):
        return 2
    if _NAMED.search(before) and not re.match(
        r" (?:times|[a-z]+s\b(?<! is)(?<! as)(?<! has))", after
    ):
        return 1
    return 1 if _COUNTED.match(after) else 0
