"""paperread export"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from paperread.cli import filters, ui
from paperread.cli.common import JsonOption, open_library
from paperread.model.text import counted


def command(
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="FILE",
            help="Default: references.bib, or bib in config.toml. - is standard output.",
            show_default=False,
        ),
    ] = None,
    tag: filters.Tag = None,
    author: filters.Author = None,
    year: filters.Year = None,
    category: filters.Category = None,
    progress: filters.State = None,
    min_citations: filters.Cited = None,
    sort: filters.Sort = filters.Order.added,
    reverse: filters.Reverse = False,
    limit: filters.Limit = None,
    as_json: JsonOption = False,
) -> None:
    """Add the library, or a part of it, to a .bib file.

    Papers that the file already cites are not added again, and nothing in it is changed.

    \b
    Examples:
      paperread export
      paperread export thesis/refs.bib --tag thesis
    """
    from paperread.actions.export import entries_of, export
    from paperread.cli.citations import appended_json, appended_warnings
    from paperread.cli.quick.listing import summarise
    from paperread.library.catalogue import select

    library = open_library()
    given = (tag, author, year, category, progress, min_citations, sort, reverse, limit)
    needs_notes = progress or sort is filters.Order.progress
    rows = select(library, filters.selection(*given), summarise if needs_notes else None)
    if str(file) == "-" and not as_json:
        entries = entries_of(library, rows).values()
        sys.stdout.write(ui.styled(["\n".join(map(str, entries))], colour=False))
        return
    result = export(library, rows, file.expanduser() if file else library.config.bib)
    if as_json:
        ui.say_json(appended_json(result))
    elif not rows:
        ui.tell("There is no paper to export. See what is held with: paperread list")
    else:
        added = sum(cited.entry is not None for cited in result.cited)
        held = f"; {len(result.cited) - added:,} already there" if added < len(result.cited) else ""
        ui.say(f"Added {counted(added, 'entry', 'entries')} to {result.path}{held}.")
        for cited in result.cited:
            if cited.key != cited.paper.key:
                ui.say(f"For {cited.paper.key}, use ", (f"\\cite{{{cited.key}}}", "cyan"))
    ui.finish(warnings=appended_warnings(result))
