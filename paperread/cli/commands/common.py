"""The arguments that many commands share, and the library that they work on."""

from typing import Annotated

import typer

from paperread.actions import Library, completions, open_store
from paperread.cli.output import ui
from paperread.errors import PaperreadError, Remedy
from paperread.model.watcher import Watcher


class TerminalWatcher(Watcher):
    def __init__(self) -> None:
        self._warned: set[str] = set()

    def status(self, text: str) -> None:
        ui.activity.status(text)

    def downloaded(self, label: str, done: int, total: int | None) -> None:
        ui.activity.downloaded(label, done, total)

    def waiting(self, reason: str) -> None:
        ui.tell((reason, "dim"))

    def warn(self, message: str, remedy: Remedy | None = None) -> None:
        if message not in self._warned:
            self._warned.add(message)
            ui.problem(ui.worded(message, remedy), "Warning", "yellow")


def open_library() -> Library:
    return open_store(watcher=TerminalWatcher())


def paper_name(words: list[str] | None) -> str | None:
    """The words of a title need no quotes."""
    return " ".join(words) if words else None


def complete_paper(incomplete: str) -> list[tuple[str, str]]:
    try:
        return completions(open_store(), incomplete)
    except PaperreadError:
        return []


PaperArgument = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="PAPER",
        help="An id, a link, a key or words of the title. Default: the current paper.",
        show_default=False,
        autocompletion=complete_paper,
    ),
]
PapersArgument = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="PAPER",
        help="Ids, links, DOIs, keys or quoted words of a title. Default: the current paper.",
        show_default=False,
        autocompletion=complete_paper,
    ),
]
PaperOption = Annotated[
    str | None,
    typer.Option(
        "--paper",
        "-p",
        metavar="PAPER",
        help="An id, a link, a key or words of the title. Default: the current paper.",
        autocompletion=complete_paper,
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
