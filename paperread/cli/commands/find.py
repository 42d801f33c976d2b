"""paperread find"""

import re
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from paperread.actions.manage.find import LIMIT, find
from paperread.cli.commands.common import (
    JsonOption,
    open_library,
)
from paperread.cli.output import ui
from paperread.model.tex import plain

_ROOM_FOR_A_MATCH = 13


def command(
    words: Annotated[
        list[str], typer.Argument(metavar="WORDS", help='All must occur; "quotes" make a phrase.')
    ],
    limit: Annotated[
        int, typer.Option("--limit", "-n", min=1, metavar="N", help="Show at most so many papers.")
    ] = LIMIT,
    as_json: JsonOption = False,
) -> None:
    """Search your library: records, full text and your own notes.

    Case, accents and punctuation do not matter.

    \b
    Examples:
      paperread find label smoothing
      paperread find '"vanishing gradient"' residual --limit 5
    """
    found = find(open_library(), " ".join(words), limit)
    if as_json:
        ui.say_json(found)
        return
    for result in found:
        paper, hit = result.paper, result.hit
        ui.paragraph(plain(paper.title), "bold")
        place = (
            f"p. {hit.page}" if hit.page else "your notes" if hit.place == "notes" else hit.place
        )
        about = (paper.id, paper.key, f"{paper.byline} {paper.year or ''}".strip(), place)
        ui.paragraph(" · ".join(filter(None, about)), "dim", "  ")
        _show_snippet(hit.snippet)
        ui.say()
    if not found:
        ui.tell("Nothing in the library has all these words. To ask arXiv: paperread search WORDS")
    elif len(found) == limit:
        ui.tell((f"These are the best {limit}. See more with --limit.", "dim"))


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
