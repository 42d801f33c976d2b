"""Finds inline formulas in marked text: those of the source, and those read from the page.

A formula is recognised by what it prints, so its LaTeX is never given to text that says otherwise.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from paperread.extract import limits
from paperread.extract.latex.standalone import standalone
from paperread.model.notation import END, STYLE_OF, SUB, SUP, VARIABLE, styled
from paperread.model.outline import LatexOrigin
from paperread.model.tex import to_marked
from paperread.model.tex.tokens import Stream, join, tokenize

_CLOSERS = {"$": "$", "\\(": "\\)"}
_LONGEST_TOKENS = 300
_SCRIPT = f"(?:[^{SUB}{SUP}{END}]|[{SUB}{SUP}][^{END}]*{END})*{END}"
_SUP_FIRST = re.compile(f"({SUP}{_SCRIPT})({SUB}{_SCRIPT})")
_RAISED_PRIMES = re.compile(f"{SUP}(′+){END}")
_IS_MATHS = re.compile(f"[{VARIABLE}{SUB}{SUP}√/∑∏∫∇∂ℏ\u0300-\u036f]")
_BROKEN = re.compile("[=<>≤≥≠≈≡∼≃≲≳≪≫∝∈⊂⊆→←+−±×·⊗⊕⊙∘∪∩] ?")
_IN_SCRIPT = re.compile(f"[{SUB}{SUP}]{_SCRIPT}")
_MORE_AFTER = re.compile(f"[{VARIABLE}{SUB}{SUP}′\u0300-\u036f]|(?<=[A-Za-z])[a-z]|(?<=\\d)\\.?\\d")
_MORE_BEFORE = re.compile(f"[{VARIABLE}][A-Za-z{VARIABLE}]|[A-Za-z]{{2}}|[\\d.]\\d")
# Each is one character for one, so that places are kept.
_ALIKE = str.maketrans("-*⋅∣∥ϵϕ⋯◦∙µ⊺", "−∗·|‖εφ…∘•μ⊤") | {
    ord(c): styled(letter, "italic") for c, (style, letter) in STYLE_OF.items() if "bold" in style
}
_UPRIGHT = {ord(c): letter for c, (_, letter) in STYLE_OF.items()}


Tokens = tuple[str, ...]


class InlineMaths(NamedTuple):
    start: int  # in the marked text
    end: int
    latex: str


class InlineFormulas:
    def __init__(self, written: Iterable[Tokens], printed: Iterable[str] = ()) -> None:
        """Where a formula of the source prints the same as one of the page, it is used."""
        written = list(written)
        self._written = frozenset(written)
        self._from_source: set[str] = set()  # the LaTeX of those that were found
        self._by_key: dict[str, dict[str, Tokens]] = defaultdict(dict)
        for formula in (*written, *(tuple(tokenize(latex)) for latex in printed)):
            marked = _SUP_FIRST.sub(r"\2\1", to_marked(join(list(formula)))).replace(" ", "")
            marked = marked.replace(f"{SUB}{END}", "").replace(f"{SUP}{END}", "")
            if _IS_MATHS.search(marked):
                self._by_key[_key(marked)].setdefault(marked, formula)
        self._by_start: dict[str, list[str]] = defaultdict(list)
        for key in sorted(self._by_key, key=len, reverse=True):
            self._by_start[key[0]].append(key)
        starts = "".join(map(re.escape, self._by_start))
        self._start = re.compile(f"[{starts}]") if starts else None
        self._latex = cache(lambda formula: standalone([list(formula)], {}))

    def find(self, marked: str) -> list[InlineMaths]:
        """The longest formulas that the text holds, from left to right."""
        if not self._start or not _IS_MATHS.search(marked):
            return []
        flat = _RAISED_PRIMES.sub(r" \1 ", marked)  # A page raises them, and a source does not.
        places = [index for index, character in enumerate(flat) if character != " "]
        tight = flat.replace(" ", "")
        keyed = _key(tight)
        found, done = [], 0
        for start in [match.start() for match in self._start.finditer(keyed)]:
            begin = places[start]
            if start < done or (begin and _MORE_BEFORE.match(marked, begin - 1)):
                continue
            for key in self._by_start[keyed[start]]:
                if not keyed.startswith(key, start):
                    continue
                end = places[start + len(key) - 1] + 1
                if marked.startswith(END, end) and flat[end] == " ":  # it ends in a prime
                    end += 1
                if _MORE_AFTER.match(marked, end) or _is_in_script(marked, begin):
                    continue
                spellings = self._by_key[key]
                formula = spellings.get(tight[start : start + len(key)]) or next(
                    iter(spellings.values())
                )
                if latex := self._latex(formula):
                    found.append(InlineMaths(begin, end, latex))
                    if formula in self._written:
                        self._from_source.add(latex)
                    done = start + len(key)
                    break
        return _rejoined(found, marked)

    def origin_of(self, latex: str) -> LatexOrigin:
        """Whose word a formula is that `find` has given."""
        return "source" if latex in self._from_source else "page"


def _rejoined(found: list[InlineMaths], marked: str) -> list[InlineMaths]:
    """The end of a line may have broken a formula after a sign."""
    joined: list[InlineMaths] = []
    for formula in found:
        if joined and _BROKEN.fullmatch(marked, joined[-1].end - 1, formula.start):
            start, _, latex = joined.pop()
            formula = InlineMaths(start, formula.end, f"{latex} {formula.latex}")
        joined.append(formula)
    return joined


def _is_in_script(marked: str, at: int) -> bool:
    return marked.count(SUB, 0, at) + marked.count(SUP, 0, at) > marked.count(END, 0, at)


def _key(tight: str) -> str:
    """What is the same in a PDF and in a source, though fonts and signs are named differently."""
    return _IN_SCRIPT.sub(lambda script: script[0].translate(_UPRIGHT), tight.translate(_ALIKE))


def inline_in(tokens: list[str]) -> list[Tokens]:
    """The different inline formulas of a source."""
    found: dict[Tokens, None] = {}
    done = 0
    for index in [i for i, token in enumerate(tokens) if token in ("$", "\\(", "\\ensuremath")]:
        if index < done or len(found) >= limits.INLINE_FORMULAS:
            continue
        stream = Stream(tokens[index + 1 : index + _LONGEST_TOKENS])
        size, closer = len(stream.stack), _CLOSERS.get(tokens[index])
        formula = stream.maths(closer) if closer else stream.argument()
        done = index + 1 + size - len(stream.stack)
        while formula and formula[-1] in (".", ",", " "):
            formula.pop()
        if any(not token.isdecimal() and token != "." for token in formula):
            found[tuple(formula)] = None
    return list(found)
