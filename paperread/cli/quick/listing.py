"""Runs `list` and shows its table."""

from dataclasses import replace

from paperread.cli import ui
from paperread.cli.quick import open_library
from paperread.cli.tables import count_cell, show_table
from paperread.library.catalogue import Selection, select
from paperread.library.folders import Folder

EVERYTHING = Selection()


def run(selection: Selection = EVERYTHING, as_json: bool = False) -> None:
    library = open_library()
    rows = select(library, selection, summarise)
    if as_json:
        from paperread.cli.cards import paper_json

        held = ((row, paper) for row in rows if (paper := library.read(row.folder)))
        ui.say_json([paper_json(p, library.folder(p)) | {"progress": r.state} for r, p in held])
    elif rows:
        current = library.current_id
        cells = [
            ("*" * (name == current), name, key, str(year or ""), count_cell(cited), summary, title)
            for _, name, key, year, cited, _, summary, title in rows
        ]
        header = ("", "Id", "Key", "Year", "Cited", "Progress", "Title")
        show_table(header, cells, right=["Cited"], optional=["Key"])
    elif replace(selection, order=EVERYTHING.order, reverse=False, limit=None) != EVERYTHING:
        ui.tell("No paper fits. See them all with: paperread list")
    else:
        ui.tell("The library is empty. Start with: paperread fetch 1706.03762")


def summarise(folder: Folder) -> tuple[str, str, float]:
    from paperread.actions import progress  # only once some notes have changed

    return progress.summarise(folder)
