"""Ranks a paper's equations, figures and tables by how much it turns on them."""

import re

from paperread.model.outline import Equation, Figure, Float, Outline
from paperread.model.own_work import own_among
from paperread.reproduce import method

_OF_RESULTS = re.compile(
    r"(?i)result|compar|accura|error|score|perform|outperform|baseline|state.of.the.art|ablation"
)
_OF_A_SIDE_ISSUE = re.compile(
    r"(?i)ablat|sensitiv|hyper-?param|(?:effect|impact|influence) of|w\.r\.t|statistics|examples"
)
_MOST_MENTIONS = 3  # that count


def equations_by_rank(outline: Outline) -> list[Equation]:
    """Those of the method first, as the third pass ranks them."""
    return sorted(
        outline.displays,
        key=lambda own: (not method.is_of_method(own, outline), -method.worth(own, outline)),
    )


def figures_by_rank(outline: Outline) -> list[Figure]:
    """The method's figure, the best of those with results, and then the others."""

    def rank(figure: Figure) -> tuple[bool, int]:
        names = (curve.name for curve in figure.drawing.legend)
        has_own = bool(own_among(names, outline.own_names))
        signs = has_own, figure is outline.figures[0], figure.kind != "picture"
        return outline.is_in_appendix(figure.section), -_weight(figure) - sum(signs)

    ranked = sorted(outline.figures, key=rank)
    chief = None if outline.method_figure is None else outline.figures[outline.method_figure]
    plots = (f for f in ranked if f.kind == "plot" and not outline.is_in_appendix(f.section))
    best_plot = next(plots, None)
    return sorted(ranked, key=lambda figure: (figure is not chief, figure is not best_plot))


def tables_by_rank(outline: Outline) -> list[Float]:
    def rank(index: int) -> tuple[bool, int]:
        table = outline.tables[index]
        has_own = bool(
            own_among((cell for row in table.rows or () for cell in row), outline.own_names)
        )
        return not holds_results(outline, table), -_weight(table) - 2 * has_own

    return [outline.tables[index] for index in sorted(range(len(outline.tables)), key=rank)]


def holds_results(outline: Outline, table: Float) -> bool:
    in_results = table.section is not None and outline.sections[table.section].role == "results"
    is_main = not outline.is_in_appendix(table.section)
    return is_main and (in_results or bool(_OF_RESULTS.search(table.caption)))


def _weight(thing: Float) -> int:
    is_aside = bool(_OF_A_SIDE_ISSUE.search(thing.caption.partition(". ")[0]))
    return min(thing.mentions, _MOST_MENTIONS) + 2 * (bool(thing.findings) - is_aside)
