"""What a paper and its reader say around one equation."""

from dataclasses import dataclass

from paperread.model.corrections import Correction
from paperread.model.outline import Equation, Outline, Symbol

_MOST_DISPLAYS = 24


@dataclass(frozen=True)
class Gloss:
    """What the text says of one symbol."""

    latex: str
    meaning: str | None = None
    value: float | None = None
    sentence: str = ""  # that defines it
    letter_meaning: str | None = None


@dataclass(frozen=True)
class Context:
    """Each list has the nearest first."""

    glosses: tuple[Gloss, ...] = ()
    nearby: tuple[str, ...] = ()  # the inline formulas of the paragraphs before and after
    displays: tuple[str, ...] = ()  # the paper's other displayed equations
    corrections: tuple[Correction, ...] = ()
    earlier: tuple[str, ...] = ()  # the inline formulas that stand before it
    acronyms: frozenset[str] = frozenset()
    topic: str = ""  # the paper's abstract and headings, which tell its field
    beside: str = ""  # the sentences just before and after
    defining: tuple[str, ...] = ()  # those of `displays` whose functions hold here

    @property
    def has_paper(self) -> bool:
        return bool(self.glosses or self.nearby or self.displays or self.topic)


def context_of(outline: Outline, index: int) -> Context:
    equation = outline.equations[index]
    place = _place_among_displays(outline, index)
    others = [n for n, other in enumerate(outline.displays) if n != index and other.latex]
    nearest = sorted(others, key=lambda n: abs(n - place + 0.5))[:_MOST_DISPLAYS]
    holding = (n for n in nearest if _holds_at(outline, n, equation, place))
    # A definition that is put in brings symbols of its own, as F = W₂σ(W₁x) brings σ.
    beside = (outline.equations[n] for n in nearest)
    brought = [s for other in beside if other.section == equation.section for s in other.symbols]
    brought += [
        s for s in outline.symbols if s.definition and s.definition.section == equation.section
    ]
    return Context(
        tuple(map(_gloss, (*equation.symbols, *brought))),
        equation.nearby,
        tuple(outline.equations[n].latex or "" for n in nearest),
        outline.corrections,
        tuple(dict.fromkeys(reversed(outline.formulas[: equation.formulas_before]))),
        frozenset([*(a.short for a in outline.acronyms), *(u.short for u in outline.unexplained)]),
        " ".join([outline.abstract or "", *(section.title for section in outline.sections)]),
        equation.beside,
        tuple(outline.equations[n].latex or "" for n in holding),
    )


def _place_among_displays(outline: Outline, index: int) -> float:
    """A display's own index. An equation in a sentence lies halfway between two."""
    equation = outline.equations[index]
    if not equation.in_sentence:
        return index
    return sum(display.paragraph < equation.paragraph for display in outline.displays) - 0.5


def _holds_at(outline: Outline, source: int, other: Equation, place: float) -> bool:
    """A much later display may be a special case, and another chapter may reuse its letters."""
    one = outline.equations[source]
    if source > place:
        return source <= place + 1 and one.section == other.section
    between = outline.sections[(one.section or 0) + 1 : (other.section or 0) + 1]
    return all(section.level > 1 for section in between)


def _gloss(symbol: Symbol) -> Gloss:
    value = symbol.values[0].number if symbol.values else None
    sentence = symbol.definition.text if symbol.definition else ""
    return Gloss(symbol.latex, symbol.meaning, value, sentence, symbol.letter_meaning)
