"""paperread fetch"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paperread.cli import ui
from paperread.cli.common import JsonOption, PapersArgument, open_library
from paperread.errors import PaperreadError, UsageError

if TYPE_CHECKING:
    from paperread.actions.fetch import Fetched
    from paperread.actions.naming import Named
    from paperread.library.store import Library

LARGEST_LIST = 2**20


def command(
    papers: PapersArgument = None,
    lists: Annotated[
        list[Path] | None,
        typer.Option(
            "--from", metavar="FILE", help="Read ids and links from a file; - is standard input."
        ),
    ] = None,
    no_pdf: Annotated[bool, typer.Option("--no-pdf", help="Store the record alone.")] = False,
    refresh: Annotated[
        bool, typer.Option("--refresh", help="Look for a new version and citation count.")
    ] = False,
    every: Annotated[
        bool, typer.Option("--all", help="Take every paper in the library; for --refresh.")
    ] = False,
    pick: Annotated[
        str | None,
        typer.Option(metavar="ROWS", help="Rows of the last search or related table: 2,5 or 1-3."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Get papers: the record, the PDF and the LaTeX source.

    The last one becomes the current paper. What is already held costs no request.

    \b
    Examples:
      paperread fetch 1706.03762
      paperread fetch https://arxiv.org/pdf/1706.03762v5 hep-th/9711200
      paperread fetch --from reading-list.txt
      paperread fetch 10.1038/nature14539
      paperread fetch --pick 2,5
      paperread fetch --refresh --all
    """
    from paperread.actions.fetch import fetch
    from paperread.actions.naming import identifiers_of
    from paperread.actions.picks import picked
    from paperread.cli.progress import watching

    library = open_library()
    if every:
        if not refresh or papers or lists or pick:
            raise UsageError("--all takes no papers. Use it as: paperread fetch --refresh --all")
        from paperread.cli.refreshing import refresh_all

        refresh_all(library, not no_pdf, as_json)
        return
    picks = picked(library, pick) if pick is not None else []
    named = _named(library, [*(papers or []), *picks], lists or [], refresh)
    with watching() as watcher:
        fetched = fetch(library, identifiers_of(named), watcher, pdf=not no_pdf, refresh=refresh)
    if fetched.papers:
        library.make_current([*fetched.papers.values()][-1])
    _report(library, fetched, as_json)
    ui.finish(named.errors + fetched.errors, fetched.warnings)


def _named(library: "Library", names: list[str], lists: list[Path], refresh: bool) -> "Named":
    from paperread.actions.naming import EXAMPLE, read_list_file, read_names
    from paperread.disk.text import read_bytes
    from paperread.library.lookup import current

    named = read_names(library, [name for name in names if name != "-"])
    piped = not names and not lists and sys.stdin is not None and not sys.stdin.isatty()
    for path in [*lists, *[Path("-")] * (piped or "-" in names)]:
        if str(path) != "-":
            read_list_file(read_bytes(path, LARGEST_LIST), str(path), named)
        elif len(data := sys.stdin.buffer.read(LARGEST_LIST + 1)) > LARGEST_LIST:
            raise PaperreadError("Standard input is larger than the limit of 1 MB. Split the list.")
        else:
            read_list_file(data, "standard input", named)
    if named.items or named.errors:
        return named
    if lists:
        raise PaperreadError(f"{lists[0]} names no paper. {EXAMPLE}")
    if not refresh and (piped or not library.current_id):
        raise UsageError(f"Nothing to fetch. {EXAMPLE}")
    named.items.append(current(library))
    return named


def _report(library: "Library", fetched: "Fetched", as_json: bool) -> None:
    from paperread.actions.refresh import differences
    from paperread.cli.cards import count_advice, field, paper_json, show_card

    papers = list({paper.id: paper for paper in fetched.papers.values()}.values())
    if as_json:
        ui.say_json([paper_json(paper, library.folder(paper)) for paper in papers])
        return
    for paper in papers:
        show_card(library.folder(paper))
        if changes := differences(fetched.before.get(paper.id, paper), paper):
            field("Changed", "; ".join(changes))
        if paper.citation_count is None and not fetched.warnings and len(papers) == 1:
            ui.paragraph(count_advice(paper), "dim")
        ui.say()
    if papers and not fetched.errors:
        has_notes = library.folder(papers[-1]).held_notes
        before = fetched.before.get(papers[-1].id, papers[-1])
        step = "paperread read" if has_notes else "paperread plan"
        if has_notes and papers[-1].pages and not before.pages:  # the notes predate the PDF
            step = "paperread plan --refresh"
        ui.say("Next: ", (step, "cyan"), " or ", ("paperread cite --append refs.bib", "cyan"))
