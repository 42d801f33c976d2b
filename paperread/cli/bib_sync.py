"""paperread bib sync"""

from pathlib import Path
from typing import Annotated

import typer

from paperread.cli import ui
from paperread.cli.common import JsonOption, open_library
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
    from paperread.actions.sync import sync
    from paperread.cli.progress import watching

    paths = [path.expanduser() for path in documents]
    with watching() as watcher:
        result = sync(open_library(), paths, bib and bib.expanduser(), published, watcher)
    missing = sorted(result.missing.items(), key=lambda item: item[0][1:])
    ui.finish(warnings=result.warnings)
    if as_json:
        ui.say_json(
            {
                "file": result.path.absolute(),
                "cited": result.cited,
                "added": [{"key": key, "id": paper.id} for key, paper in result.added.items()],
                "missing": [
                    {"key": key, "file": path.absolute(), "line": line, "reason": reason}
                    for (key, path, line), reason in missing
                ],
            }
        )
    else:
        for key in result.added:
            ui.say(("Added    ", "green"), key)
        for (key, path, line), reason in missing:
            ui.paragraph(f"{key} ({path}:{line}): {reason}", indent=" " * 9, first="Missing  ")
        there = result.cited - len(result.added) - len(missing)
        ui.paragraph(
            f"{counted(result.cited, 'key')} cited: {len(result.added):,} added to {result.path}, "
            f"{there:,} already there, {len(missing):,} missing."
        )
    if missing:
        raise typer.Exit(1)
