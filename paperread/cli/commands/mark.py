"""paperread mark"""

from typing import Annotated

import typer

from paperread.actions.manage.mark import mark
from paperread.cli.commands.common import JsonOption, complete_paper, open_library
from paperread.cli.output import ui


def command(
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="[PAPER]... MARK",
            help="Papers, and then later, dropped, done or clear. Default: the current paper.",
            autocompletion=complete_paper,
        ),
    ],
    as_json: JsonOption = False,
) -> None:
    """Mark papers as for later, dropped or done, without opening them.

    The mark holds until you clear it, or tick a step of the paper in read.

    \b
    Examples:
      paperread mark 1706.03762 he2015deep later
      paperread list --progress later
    """
    marked = mark(open_library(), words)
    if as_json:
        ui.say_json(marked)
        return
    for result in marked:
        ui.paragraph(f"{result.paper.key}: {result.progress}")
