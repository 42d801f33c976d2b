"""Lists the symbols of a display, each with what holds for it there."""

import re
from collections.abc import Iterator
from dataclasses import replace

from paperread.extract.prose.definitions import name_given_by
from paperread.extract.prose.names import SymbolName, Use, find_uses, in_script
from paperread.extract.prose.scope import Scope, tensor_in
from paperread.maths import symbol_key
from paperread.model.notation import END, SUB, SUP, styled
from paperread.model.outline import Clarity, Definition, Quote, Symbol, TextPlace
from paperread.model.tex import to_marked

_UPRIGHT_INDEX = re.compile(f"(?<=[a-z]{{2}}{SUB})[a-z](?={END})")
_BINDER = re.compile(f"(?:[∑∏]|max|min) ?{SUB}$")
_SUBJECT = re.compile(r"(\([^=]{0,60}\))? ?(:?=|≡|≔|≜)")
_CONSTANTS = frozenset("ℝℂℕℤℚ𝔼")
_NO_NAME_UNLESS_DEFINED = frozenset(("i", "j", "d", "e", r"\pi"))
_LONGEST_DISPLAY = 3000  # characters


class DisplaySymbols:
    def __init__(self, scope: Scope, long_names: frozenset[str]) -> None:
        self._scope, self._long_names = scope, long_names

    def symbols(self, latex: str, place: TextPlace) -> tuple[Symbol, ...]:
        """Each name in a display, with what holds for it there."""
        found: dict[str, Symbol] = {}
        for symbol in self._symbols_in(_marked(latex), place):
            key = tensor_in(symbol.latex) or symbol_key(symbol.latex)
            if key not in found or symbol.is_result:
                found[key] = symbol
        return tuple(found.values())

    def _symbols_in(self, marked: str, place: TextPlace) -> Iterator[Symbol]:
        """An index, or a letter within a script, counts only if the paper says what it is."""
        uses = find_uses(marked, self._long_names)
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


def announced_by(
    lead: str, quote: Quote, latex: str, place: TextPlace, long_names: frozenset[str]
) -> Definition | None:
    """What the sentence that runs into a display, in marked text, calls its left side."""
    marked = _marked(latex)
    left = next(iter(find_uses(marked, long_names)), None)
    if not left or left.start or not _is_left_side(marked, left):
        return None
    meaning = name_given_by(lead, left.name)
    return Definition(left.name.latex, meaning, quote, place, Clarity.NAMED) if meaning else None


def _marked(latex: str) -> str:
    marked = to_marked(latex)[:_LONGEST_DISPLAY]
    return _UPRIGHT_INDEX.sub(lambda letter: styled(letter[0], "italic"), marked)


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
