"""paperread bib sync"""

from pathlib import Path
from typing import Annotated

import typer

from paperread.actions.cite.bib_sync import bib_sync
from paperread.cli.commands.common import (
    JsonOption,
    open_library,
)
from paperread.cli.output import ui
from paperread.model.text import counted


def command(
    documents: Annotated[
        list[Path], typer.Argument(metavar="DOCUMENT", help="A LaTeX or Pandoc Markdown file.")
    ],
    bib: Annotated[
        Path | None,
        typer.Option("--bib", metavar="FILE", help="Add to this file, not the one that is named."),
    ] = None,
    published: Annotated[
        bool, typer.Option("--published", help="Cite journal and conference versions.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Add to a document's .bib file what it cites and lacks.

    A key is supplied if the library has it, or if it is itself an id, as in
    \\cite{arXiv:1706.03762}. The others are listed, and the exit code is then 1.

    \b
    Examples:
      paperread bib sync paper.tex
      paperread bib sync notes.md --bib refs.bib --published
    """
    result = bib_sync(open_library(), documents, bib, published)
    if as_json:
        ui.say_json(result)
    else:
        for key in result.added:
            ui.say(("Added    ", "green"), key)
        for (key, path, line), reason in result.missing_in_order:
            ui.paragraph(f"{key} ({path}:{line}): {reason}", indent=" " * 9, first="Missing  ")
        there = result.cited - len(result.added) - len(result.missing)
        ui.paragraph(
            f"{counted(result.cited, 'key')} cited: {len(result.added):,} added to {result.path}, "
            f"{there:,} already there, {len(result.missing):,} missing."
        )
    if result.missing:
        raise typer.Exit(1)
