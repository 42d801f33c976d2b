"""paperread list"""

from paperread.cli import filters, ui
from paperread.cli.common import JsonOption, open_library


def command(
    tag: filters.Tag = None,
    author: filters.Author = None,
    year: filters.Year = None,
    category: filters.Category = None,
    progress: filters.State = None,
    min_citations: filters.Cited = None,
    sort: filters.Sort = filters.Order.added,
    reverse: filters.Reverse = False,
    limit: filters.Limit = None,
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
    from paperread.cli.cards import count_cell, paper_json
    from paperread.cli.tables import show_table

    library = open_library()
    given = filters.Given(
        tag, author, year, category, progress, min_citations, sort, reverse, limit
    )
    rows = filters.chosen_rows(library, given, with_progress=True)
    if as_json:
        held = ((row, paper) for row in rows if (paper := library.read(row.folder)))
        ui.say_json([paper_json(p, library.folder(p)) | {"progress": r.state} for r, p in held])
    elif rows:
        current = library.current_id
        cells = [
            (
                "*" * (row.id == current),
                row.id,
                row.key,
                str(row.year or ""),
                count_cell(row.citations),
                row.summary,
                row.title,
            )
            for row in rows
        ]
        header = ("", "Id", "Key", "Year", "Cited", "Progress", "Title")
        show_table(header, cells, right=["Cited"], optional=["Key"])
    elif any(given[:6]):
        ui.tell("No paper fits. See them all with: paperread list")
    else:
        ui.tell("The library is empty. Start with: paperread fetch 1706.03762")
