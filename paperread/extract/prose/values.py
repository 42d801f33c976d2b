"""Finds the values that a paper gives to its symbols."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence

from paperread.extract.prose.names import SymbolName, Use, in_script
from paperread.extract.prose.scope import is_specific, sections_on
from paperread.extract.prose.sentences import Sentence
from paperread.maths import symbol_key
from paperread.model.notation import END, SUP, VARIABLE
from paperread.model.outline import Quote, Section, Value

_POWER = f"{SUP}([−-]?\\d{{1,3}}){END}"
_NUMBER = (
    r"(?P<digits>[−+-]?(?:\d{1,3}(?:, ?\d{3})+(?!\d)|\d{1,15})(?:\.\d{1,15})?)"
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
    r"| (?:min|max|log|exp|ln)\b"
)
_AND_ANOTHER = re.compile(r",? and [−+-]?\d")
_CONDITION = re.compile(
    r"(?i)\b(?:if|when|whenever|unless|until|case|cases|iff|at|suppose|then|since|because|implies"
    r"|hence|whence|thus|that|have|e\.g\.,?|from)\b[^.;]{0,25}$|\b(?:if|when)\b[^.;,]*$"
)
_PART_OF_MORE = re.compile(rf"(?:[+−×·/∗<>≤≥⊗√∂∇∑|∈≠^{VARIABLE}{END}] ?|[\d)\]])$")
_UNITS = {"%": 0.01, "k": 1e3, "K": 1e3, "M": 1e6, "B": 1e9}
_VARIED = re.compile(
    r"(?i)\bablati|sensitivity|\b(?:effects?|impact|influence) of\b"
    r"|hyper-?parameter (?:study|analysis)"
    r"|\bvar(?:y|ying|ied|iations?)\b"
)
_DEFAULT = re.compile(
    r"(?i)\b(?:default|throughout|unless (?:otherwise|stated|noted|specified)"
    r"|(?:in|for) (?:all|the rest|the remaining)(?: [\w-]+){0,3} (?:experiments|runs|paper|models))"
)
_CHOOSES = re.compile(
    r"(?i)\b(?:sets?|us(?:e|es|ed|ing)|fix(?:ed)?|cho(?:ose|se|sen)|takes?|employs?|adopts?"
    r"|train(?:ed)?|default)\b|^where\b"
)
_ONE_CASE = re.compile(r"(?i)\b(?:for|in|but|example,?|instance,?|particular,?) \(?$")
_DETAILS = re.compile(r"(?i)set-?up|setting|detail|parameter|implementation|configuration|training")


def main_values(
    stated: list[Value], sentences: list[Sentence], headings: Sequence[Section]
) -> list[Value]:
    """The values symbol by symbol, with a default first.

    What an ablation tries is left out. An appendix counts only where the main text is silent, and
    only in a legend or a section on the set-up.
    """
    varied = _varied_sentences(sentences, headings)
    tried = [value for value in stated if value.quote not in varied]
    appendices = {index for index, heading in enumerate(headings) if heading.appendix}
    set_up = sections_on(_DETAILS, headings)
    in_main_text = {symbol_key(v.latex) for v in tried if v.quote.section not in appendices}
    kept: dict[str, dict[tuple[str, int | None], Value]] = defaultdict(dict)
    for value in sorted(tried, key=lambda value: not value.is_default):
        key, section = symbol_key(value.latex), value.quote.section
        is_set_up = section in set_up or value.quote.text.startswith("where")
        if section not in appendices or (is_set_up and key not in in_main_text):
            kept[key].setdefault((value.value, section), value)
    names = dict.fromkeys(symbol_key(value.latex) for value in tried)
    return [value for key in names for value in kept[key].values()]


def _varied_sentences(sentences: list[Sentence], headings: Sequence[Section]) -> set[Quote]:
    """Those under a heading such as "Ablations", run-in or not, unless they name the default."""
    sections = sections_on(_VARIED, headings)
    varied, label, section = set(), False, None
    for sentence in sorted(sentences, key=lambda sentence: sentence.paragraph):
        if sentence.kind == "label" or sentence.section != section:
            label = sentence.kind == "label" and bool(_VARIED.search(sentence.text))
        section = sentence.section
        is_varied = label or section in sections or _VARIED.search(sentence.marked)
        if is_varied and not _DEFAULT.search(sentence.marked):
            varied.add(sentence.quote)
    return varied


def values_in(
    sentence: Sentence, uses: list[Use], defined: set[SymbolName], paragraph: int
) -> list[Value]:
    """The values that a sentence sets, and not those of a case that it only considers.

    A bare letter needs a word such as "use", or to be among those that the sentence has `defined`.
    """
    text, found = sentence.marked, []
    for use in uses:
        before = text[max(use.start - 50, 0) : use.start]
        stated = _EQUALS.match(text, use.end) or _SET_TO.match(text, use.end)
        if not stated or use.name.sup.strip("−").isdigit() or _PART_OF_MORE.search(before):
            continue
        if stated.re is _SET_TO and stated["bare"] and not re.search(r"\b(set|fix)", before):
            continue
        if _GOES_ON.match(text, stated.end()) and not _is_footnote(text[stated.end() :]):
            continue
        if before.endswith(" and ") and _AND_ANOTHER.match(text, stated.end()):
            continue  # In "a and b are set to 1 and 2", the 1 is not b's.
        if in_script(text, stated.start("digits")):
            continue
        printed, number = _read(stated)
        # Zero switches a term off, and one is mostly a special case or a condition.
        trivial = number in (1, -1) and not re.search(r"\b[Ww]e (set|use|fix|cho)|set to", before)
        if number == 0 or trivial or _CONDITION.search(before) or _ONE_CASE.search(before):
            continue
        latex, is_default = use.name.latex, bool(_DEFAULT.search(text))
        is_setting = bool(use.name.sub) or is_specific(latex) or use.name in defined
        if is_setting or is_default or _CHOOSES.search(text):
            found.append(Value(latex, printed, number, sentence.quote, paragraph, is_default))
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
