"""paperread find"""

import re
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from paperread.actions.manage.find import LIMIT, FoundPaper, find, place_of
from paperread.cli.commands.common import (
    JsonOption,
    complete_paper,
    open_library,
)
from paperread.cli.commands.filters import with_filters
from paperread.cli.output import ui
from paperread.model.selection import ORDERS, Selection
from paperread.model.tex import plain

_ROOM_FOR_A_MATCH = 13


@with_filters
def command(
    selection: Selection,
    words: Annotated[
        list[str], typer.Argument(metavar="WORDS", help='Words, a question or a "phrase".')
    ],
    paper: Annotated[
        str | None,
        typer.Option(
            "--paper",
            "-p",
            metavar="PAPER",
            help="Give every passage of this paper.",
            autocompletion=complete_paper,
        ),
    ] = None,
    sort: Annotated[
        str | None,
        typer.Option(metavar="BY", help=f"{', '.join(ORDERS)}. Default: the best first."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Search your library: records, full text and your own notes.

    Every word must occur, in any of its forms, apart from words such as "what" and "the".
    OR allows either of two. Case, accents and punctuation do not matter.

    \b
    Examples:
      paperread find what is label smoothing
      paperread find criteo OR avazu
      paperread find '"vanishing gradient"' residual --tag thesis --limit 5
      paperread find dropout --paper 1706.03762
    """
    found = find(open_library(), " ".join(words), selection, paper, sort)
    if as_json:
        ui.say_json(found)
    elif paper is not None:
        _show_passages(found)
    else:
        _show_papers(found, selection)


def _show_papers(found: Sequence[FoundPaper], selection: Selection) -> None:
    for result in found:
        paper = result.paper
        ui.paragraph(plain(paper.title), "bold")
        about = (
            paper.id,
            paper.key,
            f"{paper.byline} {paper.year or ''}".strip(),
            place_of(result.hit),
        )
        ui.paragraph(" · ".join(filter(None, about)), "dim", "  ")
        _show_snippet(result.hit.snippet)
        if other := result.hit.in_paper:
            ui.paragraph(f"and in the paper: {place_of(other)}", "dim", "  ")
            _show_snippet(other.snippet)
        ui.say()
    if not found and selection.has_conditions:
        ui.tell("None of the papers that pass these filters has all these words.")
    elif not found:
        ui.tell("Nothing in the library has all these words. To ask arXiv: paperread search WORDS")
    elif len(found) == (selection.limit or LIMIT):
        ui.tell((f"These are the best {len(found)}. See more with --limit.", "dim"))


def _show_passages(found: Sequence[FoundPaper]) -> None:
    if not found:
        ui.tell("No passage of this paper has all these words close together.")
        return
    ui.paragraph(plain(found[0].paper.title), "bold")
    for result in found:
        ui.say()
        ui.say((place_of(result.hit), "dim"))
        _show_snippet(result.hit.snippet)


def _show_snippet(snippet: Sequence[tuple[str, bool]]) -> None:
    """Without colour, asterisks mark the matches."""
    around = "" if ui.has_colour(sys.stdout) else "*"
    room = min(ui.width(), 100) if sys.stdout.isatty() else sys.maxsize
    line: list[ui.Piece] = ["  "]
    used = 2
    for text, matches in snippet:
        for word in [f"{around}{text}{around}"] if matches else re.split("(?= )", text):
            needed = _ROOM_FOR_A_MATCH if word == " " else len(word)
            if used + needed > room and word.startswith(" "):
                ui.say(*line)
                line, used, word = ["  "], 2, word[1:]
            line.append((word, "mark" if matches else ""))
            used += len(word)
    ui.say(*line)
