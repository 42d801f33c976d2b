"""paperread cite"""

from pathlib import Path
from typing import Annotated

import typer

from paperread.actions.cite.cite import FORMATS, FiledCitation, cite, cite_in_file, joined
from paperread.cli.commands.common import (
    JsonOption,
    PapersArgument,
    open_library,
)
from paperread.cli.output import ui
from paperread.model.text import printable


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
    published: Annotated[
        bool,
        typer.Option(
            "--published", help="Cite the journal or conference version, if there is one."
        ),
    ] = False,
    form: Annotated[
        str, typer.Option("--format", "-f", metavar="FORMAT", help=f"{', '.join(FORMATS)}.")
    ] = "bibtex",
    style: Annotated[
        Path | None,
        typer.Option(metavar="FILE.csl", help="Write it in this Citation Style Language style."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Print a paper's citation, or add it to a .bib file.

    A paper that is not held is looked up. An entry in the file changes only if you have
    corrected or completed its paper since.

    \b
    Examples:
      paperread cite
      paperread cite --append refs.bib
      paperread cite --published --format apa
      paperread cite 1706.03762 1810.04805 > new.bib
    """
    library, names = open_library(), papers or []
    if append:
        filed = cite_in_file(library, names, append, form, published, style)
        (ui.say_json if as_json else _show_filed)(filed)
        ui.finish(filed.errors)
        return
    citations = cite(library, names, form, published, style)
    if as_json:
        ui.say_json(citations)
    else:
        ui.write(printable(joined(citations, form)))
    ui.finish(citations.errors)


def _show_filed(filed: list[FiledCitation]) -> None:
    """End with the \\cite command, which is all that goes to standard output."""
    for cited in filed:
        paper = cited.paper
        if not cited.added:
            label = paper.arxiv_id or paper.id
            ui.tell(f"{cited.file} already cites {label} as {cited.key}, line {cited.line}.")
        elif cited.key == paper.key:
            ui.tell(f"Added {cited.key} to {cited.file}.")
        else:
            ui.tell(f"Added {cited.key} to {cited.file}, where {paper.key} is taken.")
    for key in dict.fromkeys(cited.key for cited in filed):
        ui.say((f"\\cite{{{key}}}", "cyan"))
