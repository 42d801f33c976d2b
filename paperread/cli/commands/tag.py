"""paperread tag"""

from typing import Annotated

import typer

from paperread.actions.manage.tag import tag
from paperread.cli.commands.common import (
    JsonOption,
    complete_paper,
    open_library,
)
from paperread.cli.output import ui


def command(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="TAG",
            help="Tags to add, and the ids, links or keys of the papers to tag.",
            autocompletion=complete_paper,
        ),
    ] = None,
    paper: Annotated[
        list[str] | None,
        typer.Option(
            "--paper",
            "-p",
            metavar="PAPER",
            help="A paper by words of its title; repeatable. Default: the current paper.",
            autocompletion=complete_paper,
        ),
    ] = None,
    remove: Annotated[
        list[str] | None, typer.Option("--remove", "-r", metavar="TAG", help="Take a tag away.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Tag papers, or show their tags.

    \b
    Examples:
      paperread tag thesis to-read
      paperread tag 1706.03762 1512.03385 classic --remove to-read
      paperread list --tag thesis
    """
    tagged = tag(open_library(), words or [], paper, remove)
    if as_json:
        ui.say_json(tagged)
        return
    for result in tagged if isinstance(tagged, list) else [tagged]:
        ui.paragraph(f"{result.paper.key}: {', '.join(result.paper.tags) or 'no tags'}")
