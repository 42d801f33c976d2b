"""Ranks a paper's equations, figures and tables by how much it turns on them."""

import re

from paperread.model.outline import Algorithm, Equation, Figure, Float, Outline, Table
from paperread.model.own_work import own_among
from paperread.reproduce import method

_OF_RESULTS = re.compile(
    r"(?i)result|compar|accura|error|score|perform|outperform|baseline|state.of.the.art|ablation"
)
_OF_A_SIDE_ISSUE = re.compile(
    r"(?i)ablat|sensitiv|hyper-?param|(?:effect|impact|influence) of|w\.r\.t|statistics|examples"
    r"|varying"
)
_MOST_MENTIONS = 3  # that count


def equations_by_rank(outline: Outline) -> list[Equation]:
    """Those of the method first, as the third pass ranks them."""
    return sorted(
        outline.displays,
        key=lambda own: (not method.is_of_method(own, outline), -method.worth(own, outline)),
    )


def figures_by_rank(outline: Outline) -> list[Figure]:
    """The method's figure, the first of the main results, the opening one, and the others."""

    def rank(figure: Figure) -> tuple[bool, int]:
        names = (curve.name for curve in figure.drawing.legend)
        has_own = bool(own_among(names, outline.own_names))
        signs = has_own, figure.kind != "picture"
        return outline.is_in_appendix(figure.section), -_weight(figure) - sum(signs)

    ranked = sorted(outline.figures, key=rank)
    chief = None if outline.method_figure is None else outline.figures[outline.method_figure]
    main = [figure for figure in outline.figures if not outline.is_in_appendix(figure.section)]
    results = (f for f in main if _is_among_results(outline, f) and not _is_a_side_issue(f))
    first_result = next((f for f in results if f.findings and f.kind != "diagram"), None)
    first = (chief, first_result, *main[:1])
    return sorted(ranked, key=lambda figure: [figure is not own for own in first])


def algorithms_by_rank(outline: Outline) -> list[Algorithm]:
    """The paper's own mostly follow those that it starts from."""
    return sorted(outline.algorithms, key=lambda box: box.mentions)[::-1]


def tables_by_rank(outline: Outline) -> list[Table]:
    def rank(table: Table) -> tuple[bool, int]:
        has_own = bool(
            own_among((cell for row in table.rows or () for cell in row), outline.own_names)
        )
        return not holds_results(outline, table), -_weight(table) - 2 * has_own

    return sorted(outline.tables, key=rank)


def holds_results(outline: Outline, table: Float) -> bool:
    is_main = not outline.is_in_appendix(table.section)
    return is_main and (
        _is_among_results(outline, table) or bool(_OF_RESULTS.search(table.caption))
    )


def _is_among_results(outline: Outline, thing: Float) -> bool:
    return thing.section is not None and outline.sections[thing.section].role == "results"


def _is_a_side_issue(thing: Float) -> bool:
    return bool(_OF_A_SIDE_ISSUE.search(thing.caption.partition(". ")[0]))


def _weight(thing: Float) -> int:
    return min(thing.mentions, _MOST_MENTIONS) + 2 * (
        bool(thing.findings) - _is_a_side_issue(thing)
    )
