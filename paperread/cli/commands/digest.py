"""paperread digest"""

import sys

from paperread.actions.study.recall.digest import Digest, digest, heading_of
from paperread.cli.commands.common import JsonOption, PapersArgument, open_library
from paperread.cli.commands.filters import with_filters
from paperread.cli.output import ui
from paperread.model.selection import Selection
from paperread.model.tex import plain
from paperread.model.text import printable


@with_filters
def command(
    selection: Selection, papers: PapersArgument = None, as_json: JsonOption = False
) -> None:
    """Give back what you wrote and marked, and nothing else.

    Into a pipe or a file, it is Markdown.

    \b
    Examples:
      paperread digest
      paperread digest 1706.03762 1512.03385
      paperread digest --tag thesis > thesis-notes.md
    """
    digests = digest(open_library(), papers or [], selection)
    if as_json:
        ui.say_json(digests)
    elif not sys.stdout.isatty():
        ui.write(printable("\n".join(one.markdown for one in digests)))
    else:
        for one in digests:
            _show(one)
    if not as_json and not any(one.remarks for one in digests):
        ui.tell("You have written nothing here yet. To begin: paperread read")


def _show(one: Digest) -> None:
    ui.paragraph(plain(one.paper.full_title), "bold")
    ui.paragraph(one.facts, "dim")
    for remark in one.remarks:
        ui.say()
        ui.paragraph(heading_of(remark), "cyan")
        if remark.quote:
            ui.paragraph(remark.quote, indent="  │ ")
        for line in remark.text.split("\n") if remark.text else ():
            ui.typed(line, indent="  ")
    ui.say()
