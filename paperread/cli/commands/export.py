"""paperread export"""

from pathlib import Path
from typing import Annotated

import typer

from paperread.actions.cite.export import export, export_text
from paperread.cli.commands.common import (
    JsonOption,
    open_library,
)
from paperread.cli.commands.filters import with_filters
from paperread.cli.output import ui
from paperread.model.selection import Selection
from paperread.model.text import counted, printable


@with_filters
def command(
    selection: Selection,
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="FILE",
            help="Default: references.bib, or bib in config.toml. - is standard output.",
            show_default=False,
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Add the library, or a part of it, to a .bib file.

    Papers that the file already cites are not added again, and an entry changes only if you have
    corrected its paper since.

    \b
    Examples:
      paperread export
      paperread export thesis/refs.bib --tag thesis
    """
    if str(file) == "-" and not as_json:
        ui.write(printable(export_text(open_library(), selection)))
        return
    filed = export(open_library(), selection, file)
    if as_json:
        ui.say_json(filed)
    elif not filed:
        ui.tell("There is no paper to export. See what is held with: paperread list")
    else:
        added = sum(cited.added for cited in filed)
        held = f"; {len(filed) - added:,} already there" if added < len(filed) else ""
        ui.say(f"Added {counted(added, 'entry', 'entries')} to {filed[0].file}{held}.")
        for cited in filed:
            if cited.key != cited.paper.key:
                ui.say(f"For {cited.paper.key}, use ", (f"\\cite{{{cited.key}}}", "cyan"))
