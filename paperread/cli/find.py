"""paperread find"""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from paperread.cli import ui
from paperread.cli.common import JsonOption, open_library

if TYPE_CHECKING:
    from paperread.library.search import Hit

_PLACES = {"notes": "your notes"}


def command(
    words: Annotated[
        list[str], typer.Argument(metavar="WORDS", help='All must occur; "quotes" make a phrase.')
    ],
    limit: Annotated[
        int, typer.Option("--limit", "-n", min=1, metavar="N", help="Show at most so many papers.")
    ] = 20,
    as_json: JsonOption = False,
) -> None:
    """Search your library: records, full text and your own notes.

    Case, accents and punctuation do not matter.

    \b
    Examples:
      paperread find label smoothing
      paperread find '"vanishing gradient"' residual --limit 5
    """
    from paperread.actions.find import find
    from paperread.cli.cards import paper_json
    from paperread.cli.progress import watching
    from paperread.model.tex import plain

    library = open_library()
    with watching() as watcher:
        found = find(library, " ".join(words), min(limit, 2**31), watcher)
    if as_json:
        ui.say_json([paper_json(paper, library.folder(paper)) | _json(hit) for paper, hit in found])
        return
    for paper, hit in found:
        ui.paragraph(plain(paper.title), "bold")
        place = f"p. {hit.page}" if hit.page else _PLACES.get(hit.place, hit.place)
        about = (paper.id, paper.key, f"{paper.byline} {paper.year or ''}".strip(), place)
        ui.paragraph(" · ".join(filter(None, about)), "dim", "  ")
        _show_snippet(hit)
        ui.say()
    if not found:
        ui.tell("Nothing in the library has all these words. To ask arXiv: paperread search WORDS")
    elif len(found) == limit:
        ui.tell((f"These are the best {limit}. See more with --limit.", "dim"))


def _json(hit: "Hit") -> dict[str, object]:
    return {"where": hit.place, "page": hit.page, "snippet": "".join(t for t, _ in hit.snippet)}


def _show_snippet(hit: "Hit") -> None:
    """Without colour, asterisks mark the matches."""
    around = "" if ui.has_colour(sys.stdout) else "*"
    room = min(ui.width(), 100) if sys.stdout.isatty() else sys.maxsize
    line: list[ui.Piece] = ["  "]
    used = 2
    for text, matches in hit.snippet:
        for word in (
            [f"{around}{text}{around}"] if matches else text.replace(" ", "\0 ").split("\0")
        ):
            if used + len(word) > room - 12 * (word == " ") and word.startswith(" "):
                ui.say(*line)
                line, used, word = ["  "], 2, word[1:]
            line.append((word, "mark" if matches else ""))
            used += len(word)
    ui.say(*line)
