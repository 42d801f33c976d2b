"""paperread open"""

from typing import Annotated

import typer

from paperread.actions.manage.show import file_to_open
from paperread.cli.commands.common import (
    PaperArgument,
    open_library,
    paper_name,
)
from paperread.cli.output import ui
from paperread.cli.programs import edit, view


def command(
    paper: PaperArgument = None,
    notes: Annotated[
        bool, typer.Option("--notes", "-n", help="Open the notes, in $EDITOR if that is set.")
    ] = False,
) -> None:
    """Open a paper's PDF, or its notes.

    \b
    Examples:
      paperread open
      paperread open attention --notes
    """
    path = file_to_open(open_library(), paper_name(paper), notes)
    (edit if notes else view)(path)
    ui.say(str(path))
