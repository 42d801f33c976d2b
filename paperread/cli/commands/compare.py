"""paperread compare"""

from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from paperread.actions.discover.compare import (
    LeftOut,
    PaperComparison,
    ReportedNumber,
    ResultGroup,
    compare,
)
from paperread.actions.discover.comparison_files import FORMS, check_form, written
from paperread.actions.discover.comparison_sheets import (
    AS_PRINTED,
    CAUTION,
    LEFT_OUT,
    Entry,
    aspects,
    place_of,
    text_of,
    what_is_left_out,
)
from paperread.actions.discover.versions.compare import (
    check_options,
    compare_versions,
    versions_named,
)
from paperread.cli.commands.common import JsonOption, complete_paper, open_library
from paperread.cli.commands.filters import with_filters
from paperread.cli.output import ui
from paperread.cli.output.versions import show_versions
from paperread.cli.reader.grid import table_rows
from paperread.model.selection import Selection
from paperread.model.steps import StepTable
from paperread.model.text import one_line, printable

_BRIEF_ASPECTS = ("Title", "Authors", "Year")
_INDENT = "    "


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
    bib: Annotated[
        Path | None,
        typer.Option(
            "--bib",
            metavar="FILE",
            help="The .bib file by whose keys the LaTeX cites. Default: the one in this folder.",
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Set papers side by side, for a related-work section, or show what changed between versions.

    \b
    Examples:
      paperread compare 1606.07792 1703.04247 1803.05170
      paperread compare 1706.03762v5 1706.03762v7
      paperread compare --tag ctr --results
      paperread compare --tag ctr --results --format latex > related.tex
    """
    if versions := versions_named(papers or [], selection):
        check_options(form, results, bib)
        show_versions(compare_versions(open_library(), versions), form, as_json)
        return
    check_form(form, bib)
    library = open_library()
    comparison = compare(library, papers or [], selection)
    if as_json:
        ui.say_json(comparison)
    elif form:
        ui.write(printable(written(library, comparison, form, results, bib)))
    else:
        _show_papers(comparison)
        if results:
            _show_results(comparison.results)
            _show_left_out(comparison.left_out)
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
    papers: list[Entry] = [[(" · ".join(text_of(e[0]) for e in own if e),)] for own in brief]
    for name, entries in {"Papers": papers, **rows}.items():
        ui.say((name, "bold"))
        is_common = all(entry == entries[0] for entry in entries)
        for key, entry in zip(["all"] if is_common else keys, entries, strict=False):
            for number, line in enumerate(entry):
                label = f"  {'' if number else key}".ljust(width)
                ui.typed(text_of(line), indent=" " * width, first=label)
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
        for source, numbers in groupby(group.numbers, _source):
            ui.paragraph(source, "cyan", "  ")
            for cell in (number.cell for number in numbers):
                words = f"{cell.method} ({cell.setting})" if cell.method and cell.setting else ""
                first = f"    {one_line(cell.value).ljust(width)}  "
                ui.paragraph(
                    words or cell.method or cell.setting, indent=" " * len(first), first=first
                )


def _source(number: ReportedNumber) -> str:
    return f"{number.paper.key}, {place_of(number.table, number.page)}: {number.subject}"


def _show_left_out(left_out: list[LeftOut]) -> None:
    for one in (one for one in left_out if one.is_shown):
        table = one.table
        ui.say()
        ui.paragraph(f"{AS_PRINTED}: {one.paper.key}, {place_of(table.number, table.page)}", "bold")
        ui.paragraph(table.caption, "cyan", "  ")
        for part in one.as_printed:
            if part.title:
                ui.paragraph(part.title, indent="  ")
            shown = StepTable(tuple(map(tuple, part.rows)), 1, frozenset())
            for line in table_rows(shown, ui.width() - len(_INDENT), part.labels):
                ui.say(_INDENT, *line)
    if left_out:
        ui.say()
        ui.paragraph(LEFT_OUT, "bold")
    for one in left_out:
        place = place_of(one.table.number, one.table.page)
        ui.paragraph(f"{one.paper.key}, {place}: {one.subject}".removesuffix(": "), "cyan", "  ")
        ui.paragraph(what_is_left_out(one), indent=_INDENT)
