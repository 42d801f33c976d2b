"""paperread list"""

from paperread.actions.manage.listing import FIRST_STEP, list_papers, list_rows
from paperread.cli.commands.common import (
    JsonOption,
    open_library,
)
from paperread.cli.commands.filters import with_filters
from paperread.cli.output import ui
from paperread.cli.output.tables import count_cell, show_table
from paperread.model.selection import Selection


@with_filters
def command(
    selection: Selection,
    as_json: JsonOption = False,
) -> None:
    """List the library, with how far each paper is.

    A * marks the current paper, and a ? a citation count that is unknown.

    \b
    Examples:
      paperread list
      paperread list --tag thesis --progress unread --sort citations
      paperread list --author bengio --year 2015-
    """
    library = open_library()
    if as_json:
        ui.say_json(list_papers(library, selection))
    elif rows := list_rows(library, selection):
        marks = {library.current_id: "*"}
        cells = [
            (marks.get(name, ""), name, key, str(year or ""), count_cell(cited), summary, title)
            for _, name, key, year, cited, _, summary, title in rows
        ]
        header = ("", "Id", "Key", "Year", "Cited", "Progress", "Title")
        show_table(header, cells, right=["Cited"], optional=["Key"])
    elif selection.has_conditions:
        ui.tell("No paper fits. See them all with: paperread list")
    else:
        ui.tell(ui.worded("The library is empty.", FIRST_STEP))
