"""paperread cite"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from paperread.cli.common import JsonOption, PapersArgument


class Format(StrEnum):
    bibtex = "bibtex"
    biblatex = "biblatex"
    csl_json = "csl-json"
    ris = "ris"
    markdown = "markdown"
    apa = "apa"
    ieee = "ieee"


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
        Format,
        typer.Option(
            "--format",
            "-f",
            metavar="FORMAT",
            case_sensitive=False,
            help="bibtex, biblatex, csl-json, ris, markdown, apa or ieee.",
        ),
    ] = Format.bibtex,
    as_json: JsonOption = False,
) -> None:
    """Print a paper's citation, or add it to a .bib file.

    A paper that is not held is looked up. Nothing that is in the file is ever changed.

    \b
    Examples:
      paperread cite
      paperread cite --append refs.bib
      paperread cite --published --format apa
      paperread cite 1706.03762 1810.04805 > new.bib
    """
    from paperread.cli.quick.cite import run

    run(papers or [], append, published, form, as_json)
