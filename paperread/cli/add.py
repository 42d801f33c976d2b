"""paperread add"""

import re
from pathlib import Path
from typing import Annotated, Any

import typer

from paperread.cli import ui
from paperread.cli.common import JsonOption, complete_paper, open_library
from paperread.errors import UsageError
from paperread.model.text import one_line


def command(
    paths: Annotated[list[Path], typer.Argument(metavar="FILE", help="PDFs, or folders of them.")],
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="Correct the title.")] = None,
    author: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Correct the authors; repeat it for each."),
    ] = None,
    year: Annotated[
        int | None,
        typer.Option("--year", min=1000, max=2999, metavar="YEAR", help="Correct the year."),
    ] = None,
    to: Annotated[
        str | None,
        typer.Option(
            metavar="PAPER",
            help="Give the file to this held paper, which has no PDF.",
            autocompletion=complete_paper,
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Add PDFs from your disk, with no network.

    An arXiv stamp is recognised; otherwise the title and the authors are read from the first
    page. To correct them, add the file again with the options.

    \b
    Examples:
      paperread add paper.pdf ~/Downloads/papers
      paperread add scan.pdf --title "Computable Numbers" --author "A. M. Turing"
    """
    from paperread.actions.add import add, pdfs_in
    from paperread.cli.cards import paper_json, show_card
    from paperread.cli.progress import watching
    from paperread.library.lookup import by_name

    names = [
        one_line(n) for given in author or [] for n in re.split(r";| and ", given) if n.strip()
    ]
    given: dict[str, Any] = {"title": one_line(title or ""), "authors": tuple(names), "year": year}
    corrections = {name: value for name, value in given.items() if value}
    pdfs = list(pdfs_in([path.expanduser() for path in paths]))
    if len(pdfs) > 1 and (title or to):
        raise UsageError("--title and --to are for one file. Add the files one at a time.")
    library = open_library()
    with watching() as watcher:
        added = add(library, pdfs, corrections, watcher, by_name(library, to) if to else None)
    papers = list(added.papers.values())
    if papers:
        library.make_current(papers[-1])
    if as_json:
        ui.say_json([paper_json(paper, library.folder(paper)) for paper in papers])
    for paper in [] if as_json else papers:
        show_card(library.folder(paper))
        if paper.id in added.already:
            ui.say(("Corrected." if corrections else "Already in the library.", "green"))
        ui.say()
    if papers and not as_json and not added.errors:
        ui.say("Next: ", ("paperread plan", "cyan"))
    ui.finish(added.errors, added.warnings)
