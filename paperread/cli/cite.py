"""paperread cite"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from paperread.cli import ui
from paperread.cli.common import JsonOption, PapersArgument, open_library


def command(
    papers: PapersArgument = None,
    append: Annotated[
        Path | None,
        typer.Option(
            "--append",
            "-a",
            metavar="FILE",
            help="Add to this .bib file, unless it is cited there.",
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Print a paper's BibTeX, or add it to a .bib file.

    A paper that is not held is looked up. Nothing that is in the file is ever changed.

    \b
    Examples:
      paperread cite
      paperread cite --append refs.bib
      paperread cite 1706.03762 1810.04805 > new.bib
    """
    from paperread.actions.naming import papers_named
    from paperread.bib.entries import entry_for
    from paperread.cli.progress import watching

    library = open_library()
    with watching() as watcher:
        chosen = papers_named(library, papers or [], watcher)
    if append and chosen.papers:
        from paperread.bib import appending
        from paperread.cli.citations import report_cited

        result = appending.append(append.expanduser(), chosen.papers)
        report_cited(result, chosen.errors, as_json)
        return
    entries = [entry_for(paper) for paper in chosen.papers]
    if as_json:
        pairs = zip(chosen.papers, entries, strict=True)
        ui.say_json([{"id": p.id, "key": e.key, "citation": str(e)} for p, e in pairs])
    else:
        sys.stdout.write(ui.styled(["\n".join(map(str, entries))], colour=False))
    ui.finish(chosen.errors, filter(None, (entry.warning for entry in entries)))
