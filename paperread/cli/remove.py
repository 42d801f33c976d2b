"""paperread remove"""

from typing import Annotated

import typer

from paperread.cli import ui
from paperread.cli.common import JsonOption, PaperArgument, choose_paper, open_library
from paperread.errors import PaperreadError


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
    library = open_library()
    held = choose_paper(library, paper)
    question = f'Remove "{held.title}" ({held.key})?'
    if not yes and not ui.confirm(question, "Add --yes to remove it without being asked."):
        raise PaperreadError("Not removed. Answer y to remove it.")
    place = library.remove(held)
    if as_json:
        ui.say_json({"id": held.id, "key": held.key, "trash": place})
        return
    ui.say(f"Removed {held.key}. Its files and notes are now in")
    ui.say("  ", ui.short_path(place))
    ui.say("To get it back, move that folder into ", ui.short_path(library.papers))
