"""Runs `find` and shows its hits."""

import sys
from typing import TYPE_CHECKING

from paperread.cli import ui
from paperread.cli.quick import open_library
from paperread.library.sweep import Sweep
from paperread.settings import Settings

if TYPE_CHECKING:
    from paperread.library.search import Hit

LIMIT = 20
_PLACES = {"notes": "your notes"}


def run(words: list[str], limit: int = LIMIT, as_json: bool = False) -> None:
    sweep = Sweep(Settings.from_environment().home)  # first, so that it runs during the imports
    from paperread.actions.find import find
    from paperread.cli.progress import watching
    from paperread.model.tex import plain

    library = open_library()
    with watching() as watcher:
        found = find(library, sweep, " ".join(words), min(limit, 2**31), watcher)
    if as_json:
        from paperread.cli.cards import paper_json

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
