"""paperread fetch"""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from paperread.actions.collect.fetch import FetchedPaper, fetch
from paperread.actions.collect.wanted import LARGEST_LIST
from paperread.actions.results import Batch
from paperread.cli.commands.common import (
    JsonOption,
    complete_paper,
    open_library,
)
from paperread.cli.output import ui
from paperread.cli.output.cards import count_advice, field, show_card
from paperread.errors import AmbiguousError
from paperread.model.paper import Paper, scholar_name
from paperread.model.tex import plain
from paperread.model.text import counted, one_line


def command(
    papers: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="PAPER",
            help="Ids, links, DOIs, quoted titles, keys, PDFs or folders. Default: the current "
            "paper.",
            show_default=False,
            autocompletion=complete_paper,
        ),
    ] = None,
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
    to: Annotated[
        str | None,
        typer.Option(
            metavar="PAPER",
            help="Give the record to this held paper, whose own was guessed.",
            autocompletion=complete_paper,
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Get papers: the record, the PDF and the LaTeX source.

    The last one becomes the current paper. Only what is still unknown is asked for.

    \b
    Examples:
      paperread fetch 1706.03762
      paperread fetch https://arxiv.org/pdf/1706.03762v5 hep-th/9711200
      paperread fetch https://proceedings.mlr.press/v139/radford21a.html
      paperread fetch ~/Downloads/paper.pdf
      paperread fetch --from reading-list.txt
      paperread fetch 10.1038/nature14539 PMID:26017442
      paperread fetch "Deep Residual Learning for Image Recognition"
      paperread fetch --pick 2,5
      paperread fetch --refresh --all
    """
    names, paths = papers or [], lists or []
    is_implied = not (names or paths or pick or every) and sys.stdin and not sys.stdin.isatty()
    reads_input = is_implied or "-" in names or Path("-") in paths
    piped = sys.stdin.buffer.read(LARGEST_LIST + 1) if reads_input else None
    names, paths = [n for n in names if n != "-"], [p for p in paths if p != Path("-")]
    fetched = fetch(open_library(), names, paths, piped, pick, not no_pdf, refresh, to, every=every)
    (ui.say_json if as_json else _show_changes if every else _show)(fetched)
    for error in fetched.errors:
        if isinstance(error, AmbiguousError) and error.candidates:
            _show_candidates(error.candidates)
    ui.finish(fetched.errors)


def _show(fetched: Batch[FetchedPaper]) -> None:
    for result in fetched:
        show_card(result)
        if result.changes:
            field("Changed", "; ".join(result.changes))
        _show_way_on(result)
        if result.better_key:
            command = f"paperread key {result.paper.key} {result.better_key}"
            ui.say("Its key was made from a guess. For a better one: ", (command, "cyan"))
        if result.paper.citation_count is None and scholar_name(result.paper) and len(fetched) == 1:
            ui.paragraph(count_advice(result.paper), "dim")
        ui.say()
    if fetched and not fetched.errors:
        step = "paperread read" if fetched[-1].folder.held_notes else "paperread plan"
        if fetched[-1].notes_predate_pdf:
            step = "paperread plan --refresh"
        ui.say("Next: ", (step, "cyan"), " or ", ("paperread cite --append refs.bib", "cyan"))


def _show_way_on(result: FetchedPaper) -> None:
    """If a newer version is held than the one that is read."""
    paper, newest = result.paper, max(result.folder.versions, default=0)
    if paper.pdf_version and newest > paper.pdf_version:
        versions = " ".join(f"{paper.arxiv_id}v{own}" for own in (paper.pdf_version, newest))
        ui.say("See what changed: ", (f"paperread compare {versions}", "cyan"))
        command = f"paperread plan {paper.arxiv_id} --refresh --latest"
        ui.say(f"Move on to v{newest}, with your notes: ", (command, "cyan"))


def _show_candidates(papers: Sequence[Paper]) -> None:
    for number, paper in enumerate(papers, 1):
        facts = (f"{paper.byline} {paper.year or ''}".strip(), paper.arxiv_id or paper.doi)
        ui.tell(f"{number:3}  ", (one_line(plain(paper.title)), "bold"))
        ui.tell(("     " + one_line(" · ".join(filter(None, facts))), "dim"))


def _show_changes(fetched: Batch[FetchedPaper]) -> None:
    changed = [result for result in fetched if result.changes]
    for result in changed:
        ui.paragraph(f"{result.paper.key} ({result.paper.id}): {'; '.join(result.changes)}")
        _show_way_on(result)
    ui.say(f"Checked {counted(len(fetched), 'paper')}; {len(changed):,} changed.")
