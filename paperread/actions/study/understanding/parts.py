"""Gives the card of a figure, a table, an algorithm, a section or an equation, also by its name."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from paperread.actions.results import Fields, Result
from paperread.actions.study.understanding.card import Card
from paperread.actions.study.understanding.text import section_paths
from paperread.errors import NotFoundError
from paperread.extract.float_names import FLOAT_NAMES, kind_named
from paperread.model.content import Area, Content, Passage
from paperread.model.equation_labels import numbers_of
from paperread.model.explanation import Explanation
from paperread.model.guide import Guide
from paperread.model.outline import Equation, Float, Origin, Outline
from paperread.model.text import shorten

_OPENING = 400  # characters of a section
_LISTED = 120  # characters of the numbers that a paper has
_UNREAD = "(Its words could not be read with certainty. See it in the PDF.)"
_NUMBER = r"(?P<number>(?:(?:[A-Z]|[IVX]+)[.-]?)?\d+(?:[.-]\d+)*|[IVX]+(?:[.-][A-Z])?|[A-Z])"
_NAME = re.compile(
    rf"(?:(?:(?P<float>{FLOAT_NAMES})|(?P<section>sec(?:tion|t)?|§)|(?P<appendix>app(?:endix)?)"
    r"|(?P<equation>eq(?:uation|n)?))(?:\.? ?(?=[\d(])|\. ?| |(?<=§))|(?=\(\d|\([A-Z]\.?\d))"
    rf"(?P<bracket>\()?{_NUMBER}(?: ?\(?(?P<panel>[a-z])\)?)??(?(bracket)\))[.,:;]?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class PartName:
    """Such as "Fig. 2b" or "(4)"."""

    kind: str  # figure, table, algorithm, listing, section, appendix or equation
    number: str
    panel: str = ""  # a letter after the number

    @classmethod
    def read(cls, text: str) -> "PartName | None":
        if not (found := _NAME.fullmatch(text)):
            return None
        named = next((kind for kind in ("section", "appendix") if found[kind]), "equation")
        kind = kind_named(found["float"]) if found["float"] else named
        return cls(kind, found["number"], found["panel"] or "")


@dataclass(frozen=True)
class PaperPart(Result):
    """A part's card, with what stands in for the page where that cannot be shown."""

    card: Card
    number: str
    page: int | None
    words: str | None  # its caption, its opening or its formula
    image: str | None = None
    equation: Equation | None = None

    @property
    def explanation(self) -> Explanation:
        title, words = self.card.title, self.words or _UNREAD
        origin, source = whose_equation(self.equation, "this paper")
        return Explanation(title, origin, words, source, self.page, phrase=self.card.meaning)

    def fields(self) -> Fields:
        card = self.card
        named = {"kind": card.kind, "number": self.number, "title": card.meaning}
        origin = self.equation.latex_origin if self.equation else None
        said = {"text": card.text, "latex": card.latex, "latex_origin": origin, "steps": card.steps}
        return named | said | {"page": self.page, "image": self.image, "guide": card.guide}


class PaperParts:
    def __init__(
        self, outline: Outline, content: Content, guide_to: Callable[[str, int], Guide | None]
    ) -> None:
        self._outline, self._content, self._guide_to = outline, content, guide_to
        self._printed: dict[tuple[str, int], Passage] = {
            (p.kind, p.target): p for p in reversed(content.passages) if p.target is not None
        }

    def printed(self, kind: str, index: int) -> Passage | None:
        return self._printed.get((kind, index))

    def named(self, name: PartName) -> PaperPart | None:
        """A panel stands for its figure, and an equation without its letter for the first."""
        numbers = self.numbers(name.kind)
        spellings = (name.number + name.panel, name.number, f"{name.number}a")
        for wanted in map(_comparable, spellings):
            fitting = (index for index, number in numbers.items() if _comparable(number) == wanted)
            if (index := next(fitting, None)) is not None:
                return _with_panel(self.part(name.kind, index), name.panel.lower())
        return None

    def lack_of(self, name: PartName) -> str:
        """Say that no such part was found, and which were."""
        listed = shorten(", ".join(dict.fromkeys(self.numbers(name.kind).values())), _LISTED)
        others = f" Those that were found are: {listed}." if listed else ""
        return f"No {name.kind.title()} {name.number}{name.panel} was found in the paper.{others}"

    def numbers(self, kind: str) -> dict[int, str]:
        """The numbers that parts of this kind have, by their index in the outline."""
        outline = self._outline
        if kind in ("section", "appendix"):
            paths = zip(section_paths(outline.sections), outline.sections, strict=True)
            numbers = [path if kind == "section" or one.appendix else "" for path, one in paths]
        elif kind in ("algorithm", "listing"):
            numbers = [one.number if one.kind == kind else "" for one in outline.algorithms]
        elif kind == "equation":
            numbers = numbers_of(outline)
        else:
            numbers = [one.number for one in self._floats(kind)]
        return {index: number for index, number in enumerate(numbers) if number}

    def part(self, kind: str, index: int) -> PaperPart:
        if kind in ("section", "appendix"):
            return self._section(index)
        if kind == "equation":
            return self._equation(index)
        return self._float("algorithm" if kind == "listing" else kind, index)

    def _floats(self, kind: str) -> Sequence[Float]:
        outline = self._outline
        return {"figure": outline.figures, "table": outline.tables}.get(kind, outline.algorithms)

    def _float(self, kind: str, index: int) -> PaperPart:
        found, printed = self._floats(kind)[index], self.printed(kind, index)
        name = self._outline.algorithms[index].kind if kind == "algorithm" else kind
        place = first_area(printed)
        picture = place if printed and len(printed.areas) > 1 else None
        title = f"{name.title()} {found.number}"
        card = Card(kind, title, text=text_of(printed), picture=picture, place=place)
        card = replace(card, guide=self._guide_to(kind, index))
        if name == "algorithm":
            from paperread.reproduce.boxes import stepped_through

            card = replace(
                card, steps=stepped_through(self._outline, self._outline.algorithms[index])
            )
        return PaperPart(card, found.number, found.page or None, card.text, found.image)

    def _equation(self, index: int) -> PaperPart:
        if not 0 <= index < len(self._outline.equations):
            raise NotFoundError("The paper has no such equation. Reload the page.")
        found, printed = self._outline.equations[index], self.printed("equation", index)
        number = numbers_of(self._outline)[index]
        title = equation_title(number)
        place = self._area_in_sentence(found) if found.in_sentence else first_area(printed)
        card = Card("equation", title, found.latex, picture=place, place=place, equation=index)
        card, words = replace(card, remark=found.remark or None), "; ".join(found.text.splitlines())
        return PaperPart(card, number, found.page or None, words, found.image, found)

    def _area_in_sentence(self, equation: Equation) -> Area | None:
        """The lines of its paragraph, which show it among its words."""
        own = (p for p in self._content.passages if p.paragraph == equation.paragraph)
        areas = (area for p in own if p.kind in ("paragraph", "item") for area in p.areas)
        return next((area for area in areas if area.page == equation.page), None)

    def _section(self, index: int) -> PaperPart:
        section, own = self._outline.sections[index], self._content.in_section(index)
        opening = next((p for p in own if p.kind in ("paragraph", "item") and p.trusted), None)
        card = Card(
            "section",
            f"{'Appendix' if section.appendix else 'Section'} {section.number}",
            meaning=section.title,
            text=shorten(opening.with_maths, _OPENING) if opening else None,
            place=first_area(own[0] if own else None),
        )
        path = section_paths(self._outline.sections)[index]
        return PaperPart(card, path, section.page or None, card.text or section.title)


def whose_equation(equation: Equation | None, source: str) -> tuple[Origin, str]:
    """The origin and the source of an explanation that may be an equation."""
    origin = equation.latex_origin if equation else None
    if origin == "reader":
        return "reader", f"{source}, as you typed it"
    return "paper", f"{source}, as read from the page" if origin == "page" else source


def equation_title(number: str) -> str:
    return f"Equation {number}" if number else "An equation without a number"


def first_area(passage: Passage | None) -> Area | None:
    return passage.areas[0] if passage and passage.areas else None


def text_of(passage: Passage | None) -> str | None:
    return passage.with_maths if passage and passage.trusted else None


def _with_panel(part: PaperPart, label: str) -> PaperPart:
    """Of a caption that is shared out, only that panel's words."""
    guide = part.card.guide
    if not guide or not (own := tuple(panel for panel in guide.panels if panel.label == label)):
        return part
    return replace(part, card=replace(part.card, guide=replace(guide, panels=own)))


def _comparable(number: str) -> str:
    """III-B is III.B, and A1 is A.1."""
    return re.sub(r"(?<=[a-z])\.(?=\d)", "", number.lower().replace("-", "."))
