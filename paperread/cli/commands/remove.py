"""paperread remove"""

from typing import Annotated

import typer

from paperread.actions.manage.remove import remove
from paperread.cli.commands.common import (
    JsonOption,
    PaperArgument,
    open_library,
    paper_name,
)
from paperread.cli.output import ui
from paperread.model.paper import Paper


def command(
    paper: PaperArgument = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Move a paper and its notes to the library's trash.

    To get it back, move its folder from trash/ to papers/.

    \b
    Examples:
      paperread remove 1706.03762
      paperread remove attention --yes
    """

    def agrees(held: Paper) -> bool:
        question = f'Remove "{held.title}" ({held.key})?'
        return yes or ui.confirm(question, "Add --yes to remove it without being asked.")

    library = open_library()
    removed = remove(library, paper_name(paper), agrees)
    if as_json:
        ui.say_json(removed)
        return
    moved = "files" if removed.notes_elsewhere else "files and notes"
    ui.say(f"Removed {removed.paper.key}. Its {moved} are now in")
    ui.say("  ", ui.short_path(removed.trash))
    if removed.notes_elsewhere:
        ui.say("Its notes stay at ", ui.short_path(removed.notes_elsewhere))
    ui.say("To get it back, move that folder into ", ui.short_path(library.papers))
