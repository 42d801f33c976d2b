"""paperread use"""

from paperread.actions.manage.show import use
from paperread.cli.commands.common import (
    JsonOption,
    PaperArgument,
    open_library,
    paper_name,
)
from paperread.cli.output import ui
from paperread.model.tex import plain


def command(paper: PaperArgument = None, as_json: JsonOption = False) -> None:
    """Make a paper the current one, or show which is.

    \b
    Examples:
      paperread use 1706.03762
      paperread use deep residual
    """
    used = use(open_library(), paper_name(paper))
    if as_json:
        ui.say_json(used)
    else:
        ui.paragraph(f"The current paper is {used.paper.key}: {plain(used.paper.title)}")
