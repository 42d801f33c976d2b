"""paperread tag"""

from typing import TYPE_CHECKING, Annotated

import typer

from paperread.cli import ui
from paperread.cli.common import JsonOption, PaperOption, complete_paper, open_library
from paperread.model.text import one_line

if TYPE_CHECKING:
    from paperread.library.store import Library


def command(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="TAG",
            help="Tags to add. Before them may stand a paper's id, link or key.",
            autocompletion=complete_paper,
        ),
    ] = None,
    paper: PaperOption = None,
    remove: Annotated[
        list[str] | None, typer.Option("--remove", "-r", metavar="TAG", help="Take a tag away.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Tag a paper, or show its tags.

    \b
    Examples:
      paperread tag thesis to-read
      paperread tag 1706.03762 classic --remove to-read
      paperread list --tag thesis
    """
    from paperread.actions.tags import retag
    from paperread.cli.cards import paper_json
    from paperread.library.lookup import choose

    library = open_library()
    words = words or []
    if paper is None and words and _names_a_paper(library, words[0]):
        paper, *words = words
    held = retag(library, choose(library, paper), _tags(words), _tags(remove or []))
    if as_json:
        ui.say_json(paper_json(held, library.folder(held)))
    else:
        ui.paragraph(f"{held.key}: {', '.join(held.tags) or 'no tags'}")


def _names_a_paper(library: "Library", word: str) -> bool:
    """A word of a title does not count here, since it is just as likely meant as a tag."""
    from paperread.library.lookup import by_field
    from paperread.model.identifiers import parse

    word = one_line(word)
    return bool(parse(word) or library.get(word) or by_field(library, "key", word))


def _tags(words: list[str]) -> list[str]:
    return [tag for word in words for part in word.split(",") if (tag := one_line(part))]
