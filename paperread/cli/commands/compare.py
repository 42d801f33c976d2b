"""paperread compare"""

from itertools import groupby
from typing import Annotated

import typer

from paperread.actions.discover.compare import PaperComparison, ResultGroup, compare
from paperread.actions.discover.comparison_sheets import (
    CAUTION,
    FORMS,
    Entry,
    aspects,
    check_form,
    place_of,
    written,
)
from paperread.cli.commands.common import JsonOption, complete_paper, open_library
from paperread.cli.commands.filters import with_filters
from paperread.cli.output import ui
from paperread.model.selection import Selection
from paperread.model.text import one_line, printable

_BRIEF_ASPECTS = ("Title", "Authors", "Year")


@with_filters
def command(
    selection: Selection,
    papers: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="PAPER",
            help="Ids, links, keys or quoted words of a title. Or choose by the filters.",
            autocompletion=complete_paper,
        ),
    ] = None,
    results: Annotated[
        bool, typer.Option("--results", help="Gather the numbers of their tables too.")
    ] = False,
    form: Annotated[
        str | None, typer.Option("--format", "-f", metavar="FORMAT", help=f"{', '.join(FORMS)}.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Set papers side by side, for a related-work section.

    \b
    Examples:
      paperread compare 1606.07792 1703.04247 1803.05170
      paperread compare --tag ctr --results
      paperread compare --tag ctr --results --format latex > related.tex
    """
    check_form(form)
    library = open_library()
    comparison = compare(library, papers or [], selection)
    if as_json:
        ui.say_json(comparison)
    elif form:
        ui.write(printable(written(comparison, form, results, library.warn)))
    else:
        _show_papers(comparison)
        if results:
            _show_results(comparison.results)
        elif shared := [group.title for group in comparison.results if group.is_shared]:
            ui.paragraph(f"Several report {', '.join(shared)}. See the numbers with --results.")
    rough = [p.key for one in comparison.papers if (p := one.paper).provisional and p.url]
    if rough and ui.is_watched():
        ui.tell((f"For venues and citation counts: paperread fetch {' '.join(rough)}", "dim"))


def _show_papers(comparison: PaperComparison) -> None:
    """Aspect by aspect, since a terminal is too narrow for a column for each paper."""
    keys, rows = [one_line(one.paper.key) for one in comparison.papers], aspects(comparison)
    width = max(map(len, keys)) + 4
    brief = zip(*(rows.pop(name) for name in _BRIEF_ASPECTS if name in rows), strict=True)
    papers: list[Entry] = [[(" · ".join(e[0][0] for e in own if e),)] for own in brief]
    for name, entries in {"Papers": papers, **rows}.items():
        ui.say((name, "bold"))
        is_common = all(entry == entries[0] for entry in entries)
        for key, entry in zip(["all"] if is_common else keys, entries, strict=False):
            for number, line in enumerate(entry):
                label = f"  {'' if number else key}".ljust(width)
                ui.typed("".join(line), indent=" " * width, first=label)
        ui.say()


def _show_results(groups: list[ResultGroup]) -> None:
    if not any(group.is_shared for group in groups):
        ui.paragraph("No two of these papers' tables name the same data set and metric.", "yellow")
    else:
        ui.paragraph(CAUTION, "yellow")
    for group in groups:
        ui.say()
        ui.paragraph(group.title + ("" if group.is_shared else " (one paper only)"), "bold")
        width = max(len(number.cell.value) for number in group.numbers)
        for source, numbers in groupby(group.numbers, lambda n: f"{n.paper.key}, {place_of(n)}"):
            ui.paragraph(source, "cyan", "  ")
            for cell in (number.cell for number in numbers):
                setting = f" ({cell.setting})" if cell.setting else ""
                first = f"    {one_line(cell.value).ljust(width)}  "
                ui.paragraph(cell.method + setting, indent=" " * len(first), first=first)
