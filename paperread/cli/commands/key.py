"""paperread key"""

from typing import Annotated

import typer

from paperread.actions.manage.key import rename_key
from paperread.cli.commands.common import JsonOption, complete_paper, open_library
from paperread.cli.output import ui


def command(
    paper: Annotated[
        str,
        typer.Argument(
            metavar="PAPER",
            help="An id, a link, a key or quoted words of the title.",
            autocompletion=complete_paper,
        ),
    ],
    new: Annotated[str, typer.Argument(metavar="NEW", help="The key to cite it by.")],
    as_json: JsonOption = False,
) -> None:
    """Give a paper another citation key.

    The old key goes on naming it, unless another paper has that key too. No .bib file is changed.

    \b
    Examples:
      paperread key 1706.03762 transformer
    """
    renamed = rename_key(open_library(), paper, new)
    if as_json:
        ui.say_json(renamed)
        return
    old = "still names it too" if renamed.old_key_resolves else "now names only the other paper"
    remark = f" {renamed.old_key} {old}." if renamed.old_key != new else ""
    ui.paragraph(f"The key of {renamed.paper.id} is now {new}.{remark}")
