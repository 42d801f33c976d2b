"""paperread list"""

from paperread.cli import ui
from paperread.cli.common import JsonOption, open_library


def command(as_json: JsonOption = False) -> None:
    """List the library. A * marks the current paper.

    \b
    Examples:
      paperread list
      paperread list --json
    """
    from paperread.cli.cards import paper_json
    from paperread.cli.tables import show_table

    library = open_library()
    papers = library.all()
    if as_json:
        ui.say_json([paper_json(paper, library.folder(paper)) for paper in papers])
    elif not papers:
        ui.tell("The library is empty. Start with: paperread fetch 1706.03762")
    else:
        current = library.current_id
        rows = [("*" * (p.id == current), p.id, p.key, p.title) for p in papers]
        show_table(("", "Id", "Key", "Title"), rows, optional=["Key"])
