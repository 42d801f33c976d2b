"""paperread use"""

from paperread.cli import ui
from paperread.cli.common import JsonOption, PaperArgument, choose_paper, open_library


def command(paper: PaperArgument = None, as_json: JsonOption = False) -> None:
    """Make a paper the current one, or show which is.

    \b
    Examples:
      paperread use 1706.03762
      paperread use deep residual
    """
    from paperread.cli.cards import paper_json
    from paperread.model.tex import plain

    library = open_library()
    held = choose_paper(library, paper)
    library.make_current(held)
    if as_json:
        ui.say_json(paper_json(held, library.folder(held)))
    else:
        ui.paragraph(f"The current paper is {held.key}: {plain(held.title)}")
