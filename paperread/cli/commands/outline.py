"""paperread outline"""

from collections import defaultdict
from typing import TYPE_CHECKING, Annotated

import typer

from paperread.actions.study.understanding.outline import Reasons, outline, why
from paperread.cli.commands.common import (
    JsonOption,
    PaperArgument,
    open_library,
    paper_name,
)
from paperread.cli.output import ui
from paperread.model.equation_labels import numbers_of
from paperread.model.outline import WHOSE_CODE, Float, Outline
from paperread.model.tex import plain
from paperread.model.text import one_line

if TYPE_CHECKING:
    from rich.text import Text

_WHOSE = {
    None: "(not read: see the page)",
    "page": "(from the page)",
    "reader": "(as you typed it)",
}


def command(
    paper: PaperArgument = None,
    asked: Annotated[
        str | None,
        typer.Option(
            "--why", metavar="TEXT", help="Say how the lines with TEXT were read, and why."
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Show a paper's sections, figures, tables, equations and acronyms.

    \b
    Examples:
      paperread outline
      paperread outline 1706.03762 --json
      paperread outline --why "Related Work"
    """
    library, name = open_library(), paper_name(paper)
    result = outline(library, name) if asked is None else why(library, name, asked)
    if as_json:
        ui.say_json(result)
    elif isinstance(result, Reasons):
        _show_reasons(result)
    else:
        _show_tree(plain(result.paper.title), result.outline)


def _show_reasons(reasons: Reasons) -> None:
    by_line = defaultdict(list)
    for decision in reasons.decisions:
        by_line[decision.page, decision.text].append(decision)
    for (page, text), decisions in by_line.items():
        ui.say((f"p. {page}  ", "dim"), (one_line(text), "bold"))
        for decision in sorted(decisions, key=lambda decision: bool(decision.reason)):
            ui.say(f"  {decision.verdict}", f": {decision.reason}" if decision.reason else "")


def _show_tree(title: str, outline: Outline) -> None:
    from rich.tree import Tree

    leaves: dict[int | None, list[tuple[int, Text]]] = defaultdict(list)
    floats: list[tuple[str, Float]] = [("Figure", figure) for figure in outline.figures]
    floats += [("Table", table) for table in outline.tables]
    floats += [(algorithm.kind.title(), algorithm) for algorithm in outline.algorithms]
    for kind, thing in floats:
        line = _line(f"{kind} {thing.number}", "cyan", thing.page, thing.caption)
        leaves[thing.section].append((thing.page, line))
    for number, equation in zip(numbers_of(outline), outline.equations, strict=True):
        name = f"Equation {number}" if number else "Display"
        maths = f"{_WHOSE.get(equation.latex_origin, '')} {equation.text}"
        leaves[equation.section].append((equation.page, _line(name, "green", equation.page, maths)))
    root = Tree(_line(title, "bold"), guide_style="dim")
    branches = [(0, root)]
    for index in [None, *range(len(outline.sections))]:
        if index is not None:
            section = outline.sections[index]
            while len(branches) > 1 and branches[-1][0] >= section.level:
                branches.pop()
            heading = _line(f"{section.number} {section.title}", "bold", section.page)
            branches.append((section.level, branches[-1][1].add(heading)))
        for _, line in sorted(leaves[index], key=lambda leaf: leaf[0]):
            branches[-1][1].add(line)
    lists = {
        "Acronyms": [
            _line(a.short, "yellow", None, f"({a.origin}) {a.long}") for a in outline.acronyms
        ],
        "Claims": [_line(c.kind, "yellow", c.quote.page, c.quote.text) for c in outline.claims],
        "Proofs": [_line(proof.title, "", proof.page) for proof in outline.proofs],
        "Code": [_line(link.url, "", link.page, WHOSE_CODE[link.kind]) for link in outline.code],
    }
    for name, lines in lists.items():
        if lines:
            root.add(_line(name, "bold")).children += [Tree(line) for line in lines]
    ui.say_rich(root)


def _line(name: str, style: str, page: int | None = None, text: str = "") -> "Text":
    from rich.text import Text

    parts = [(one_line(name), style), (f" p. {page}" if page else "", "dim")]
    return Text.assemble(*parts, f"  {one_line(text)}".rstrip(), no_wrap=True, overflow="ellipsis")
