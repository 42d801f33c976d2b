"""paperread tag"""

from typing import Annotated

import typer

from paperread.actions.manage.tag import tag
from paperread.cli.commands.common import (
    JsonOption,
    PaperOption,
    complete_paper,
    open_library,
)
from paperread.cli.output import ui


def command(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="TAG",
            help="Tags to add. Before them may stand a paper's id, link or key.",
            autocompletion=complete_paper,
        ),
    ] = None,
    paper: PaperOption = None,
    remove: Annotated[
        list[str] | None, typer.Option("--remove", "-r", metavar="TAG", help="Take a tag away.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Tag a paper, or show its tags.

    \b
    Examples:
      paperread tag thesis to-read
      paperread tag 1706.03762 classic --remove to-read
      paperread list --tag thesis
    """
    tagged = tag(open_library(), words or [], paper, remove)
    if as_json:
        ui.say_json(tagged)
    else:
        ui.paragraph(f"{tagged.paper.key}: {', '.join(tagged.paper.tags) or 'no tags'}")
