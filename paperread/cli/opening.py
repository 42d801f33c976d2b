"""paperread open"""

from typing import Annotated

import typer

from paperread.cli import ui
from paperread.cli.common import PaperArgument, choose_paper, open_library
from paperread.errors import PaperreadError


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
    from paperread.cli.programs import edit, view

    library = open_library()
    folder = library.folder(choose_paper(library, paper))
    held = folder.paper
    if notes:
        if not (path := folder.held_notes):
            raise PaperreadError(f"There are no notes yet. Write them: paperread plan {held.key}")
        edit(path)
    else:
        if not (path := folder.held_pdf):
            raise PaperreadError(f"The PDF is not in the library. {folder.how_to_get_pdf}")
        view(path)
    ui.say(str(path))
