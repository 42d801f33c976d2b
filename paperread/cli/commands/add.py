"""paperread add"""

from pathlib import Path
from typing import Annotated

import typer

from paperread.actions.collect.add import add
from paperread.cli.commands.common import (
    JsonOption,
    complete_paper,
    open_library,
)
from paperread.cli.output import ui
from paperread.cli.output.cards import show_card


def command(
    paths: Annotated[list[Path], typer.Argument(metavar="FILE", help="PDFs, or folders of them.")],
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="Correct the title.")] = None,
    author: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="Correct the authors. Repeat it, or list them. Brace a group."
        ),
    ] = None,
    year: Annotated[
        int | None,
        typer.Option("--year", metavar="YEAR", help="Correct the year."),
    ] = None,
    to: Annotated[
        str | None,
        typer.Option(
            metavar="PAPER",
            help="Give the file to this held paper, which has no PDF.",
            autocompletion=complete_paper,
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Add PDFs from your disk, with no network.

    An arXiv stamp is recognised; otherwise the title and the authors are read from the first
    page. To correct them, add the file again with the options.

    \b
    Examples:
      paperread add paper.pdf ~/Downloads/papers
      paperread add scan.pdf --title "Computable Numbers" --author "A. M. Turing"
    """
    added = add(open_library(), paths, title, author, year, to)
    if as_json:
        ui.say_json(added)
    else:
        for result in added:
            show_card(result)
            if result.corrected:
                ui.say((f"Corrected the {' and the '.join(result.corrected)}.", "green"))
            elif result.was_held:
                ui.say(("Already in the library.", "green"))
            if result.old_key:
                ui.paragraph(f"Its old key, {result.old_key}, still names it.")
            ui.say()
        if not added.errors:
            ui.say("Next: ", ("paperread plan", "cyan"))
    ui.finish(added.errors)
