"""Finds the values that a paper gives to its symbols."""

import math
import re
from collections.abc import Sequence

from paperread.extract.draft import Heading
from paperread.extract.prose.names import SymbolName, Use, in_script
from paperread.extract.prose.sentences import Sentence
from paperread.model.notation import END, SUP, VARIABLE
from paperread.model.outline import Quote, Value

_POWER = f"{SUP}([−-]?\\d{{1,3}}){END}"
_NUMBER = (
    r"(?P<digits>[−-]?(?:\d{1,3}(?:, ?\d{3})+(?!\d)|\d{1,15})(?:\.\d{1,15})?)"
    rf"(?:e(?P<e>[−-]?\d{{1,3}})|{_POWER}| ?[×·] ?10{_POWER}"
    rf"|/(?P<over>\d{{1,9}}))?(?P<unit>%|[kKMB]\b)?"
)
# The equals signs of a chain, as in "d_k = d_v = d_model/h = 64".
_EQUALS = re.compile(rf" ?= ?(?:(?:[^ =,.;]|(?<=[/×·]) | (?=[/×·])){{1,30}} ?= ?){{0,3}}{_NUMBER}")
_SET_TO = re.compile(
    rf" (?:in Eq\w*\. ?\(?\d+\)? )?(?:is |was |are )?(?:(?:set|fixed) (?:to|at|as)"
    rf"|(?P<bare>to)) (?:be )?{_NUMBER}"
)
_GOES_ON = re.compile(
    rf" ?(?:[+−×·/∗=<>≤≥⊗√|(⟨{SUP}{VARIABLE}]|, ?(?:…|\.\.|⋯|\d+[,. ])|\.\.|…|\d)|[A-Za-z]"
)
_CONDITION = re.compile(
    r"(?i)\b(?:if|when|whenever|unless|until|case|cases|iff|at|suppose|then|since|because|implies"
    r"|hence|whence|thus|that|have|e\.g\.,?|from)\b[^.;]{0,25}$"
)
_PART_OF_MORE = re.compile(rf"(?:[+−×·/∗<>≤≥⊗√∂∇∑|∈≠^{VARIABLE}{END}] ?|[\d)\]])$")
_UNITS = {"%": 0.01, "k": 1e3, "K": 1e3, "M": 1e6, "B": 1e9}
_VARIED = re.compile(
    r"(?i)\bablati|sensitivity|\b(?:effects?|impact|influence) of\b"
    r"|hyper-?parameter (?:study|analysis)"
    r"|\bvar(?:y|ying|ied|iations?)\b"
)
_DEFAULT = re.compile(r"\bdefault\b|in (?:all|the rest|the remaining)")


def main_values(
    stated: list[tuple[SymbolName, Value]], sentences: list[Sentence], headings: Sequence[Heading]
) -> list[tuple[SymbolName, Value]]:
    """Each symbol's values once, with that of the main set-up first.

    What an ablation tries is left out, and an appendix counts only where the main text is silent.
    """
    varied = _varied_sentences(sentences, headings)
    tried = [(name, value) for name, value in stated if value.quote not in varied]

    def in_appendix(value: Value) -> bool:
        section = value.quote.section
        return bool(headings) and section is not None and headings[section].appendix

    in_main_text = {name.key for name, value in tried if not in_appendix(value)}
    kept: dict[tuple[str, str, str], dict[str, tuple[SymbolName, Value]]] = {}
    for name, value in tried:
        if not (in_appendix(value) and name.key in in_main_text):
            kept.setdefault(name.key, {}).setdefault(value.value, (name, value))
    return [
        pair
        for values in kept.values()
        for pair in sorted(
            values.values(), key=lambda pair: not _DEFAULT.search(pair[1].quote.text)
        )
    ]


def _varied_sentences(sentences: list[Sentence], headings: Sequence[Heading]) -> set[Quote]:
    """Those under a heading such as "Ablations", run-in or not, unless they name the default."""
    sections, level = set(), None
    for index, heading in enumerate(headings):
        if level is None or heading.level <= level:
            level = heading.level if _VARIED.search(heading.title) else None
        if level is not None:
            sections.add(index)
    varied, label, section = set(), False, None
    for sentence in sorted(sentences, key=lambda sentence: sentence.paragraph):
        if sentence.kind == "label" or sentence.section != section:
            label = sentence.kind == "label" and bool(_VARIED.search(sentence.text))
        section = sentence.section
        is_varied = label or section in sections or _VARIED.search(sentence.marked)
        if is_varied and not _DEFAULT.search(sentence.marked):
            varied.add(sentence.quote)
    return varied


def values_in(sentence: Sentence, uses: list[Use]) -> list[tuple[SymbolName, Value]]:
    text, found = sentence.marked, []
    for use in uses:
        before = text[max(use.start - 50, 0) : use.start]
        stated = _EQUALS.match(text, use.end) or _SET_TO.match(text, use.end)
        if not stated or use.power or _PART_OF_MORE.search(before):
            continue
        if stated.re is _SET_TO and stated["bare"] and not re.search(r"\b(set|fix)", before):
            continue
        if _GOES_ON.match(text, stated.end()) and not _is_footnote(text[stated.end() :]):
            continue
        if in_script(text, stated.start("digits")):
            continue
        printed, number = _read(stated)
        # Zero and one are mostly special cases and conditions, not settings.
        trivial = number in (0, 1, -1) and not re.search(r"\b[Ww]e (set|use|fix|cho)", before)
        if not trivial and not _CONDITION.search(before):
            found.append((use.name, Value(use.name.latex, printed, number, sentence.quote)))
    return found


def _is_footnote(rest: str) -> bool:
    return bool(re.match(r" \((?:[A-Za-z]{2}|[ie]\.)", rest))


def _read(stated: re.Match[str]) -> tuple[str, float | None]:
    start = stated.start("digits")
    printed = stated.string[start : stated.end()].replace(SUP, "^").replace(END, "")
    printed = printed.replace("−", "-").replace(", ", ",")
    parts = re.fullmatch(r"([-\d,.]+)(?:(\^|e| ?[×·] ?10\^|/)(-?\d+))?(\D?)", printed)
    if not parts:
        return printed, None
    number = float(parts[1].replace(",", ""))
    try:
        if parts[2] == "^":
            number **= int(parts[3])
        elif parts[2] == "/":
            number /= int(parts[3])
        elif parts[2]:
            number = float(f"{number:f}e{parts[3]}")
    except (OverflowError, ZeroDivisionError):
        return printed, None
    number *= _UNITS.get(parts[4], 1)
    return printed, number if math.isfinite(number) else None
